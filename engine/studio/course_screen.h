/* The course in the window: each lesson is a player with the lesson's panel beside it. */
#ifndef KABE_COURSE_SCREEN_H
#define KABE_COURSE_SCREEN_H

#include "studio/window.h"

/* Lessons count from 0; -1 is the first that is unfinished. If it `can_leave`, Escape ends it with
 * SCREEN_LEAVE. NULL when memory runs out. */
Screen *course_screen_open(Window *window, const char *folder, int lesson, bool can_leave);
/* Returns the exit status. */
int course_screen_close(Screen *screen);

#endif
