/* What `kabe` alone shows: the bundled games, the user's carts, New and Learn. */
#ifndef KABE_LAUNCHER_H
#define KABE_LAUNCHER_H

#include "studio/window.h"

/* NULL when memory runs out. */
Screen *launcher_open(Window *window);
/* Returns the exit status. */
int launcher_close(Screen *screen);

#endif
