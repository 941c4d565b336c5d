/* Plays carts that would never end, with a timer that stops them as a host does. */
#ifndef KABE_RUNAWAY_H
#define KABE_RUNAWAY_H

#include "play.h"

/* One frame of the code. It is overdue soon after its first printh(). A console that polls is
 * never interrupted: the timer is then only its clock. */
Play *play_overdue(Dialect dialect, const char *code, bool polls);

#endif
