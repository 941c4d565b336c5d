#ifndef KABE_INPUT_STAT_H
#define KABE_INPUT_STAT_H

#include "script/api/bind.h"

/* Answers stat() about the keyboard and the mouse (28 and 30 to 39), and returns the number of
 * results. For any other value it returns 0. */
int stat_push_input(lua_State *L, int which);

#endif
