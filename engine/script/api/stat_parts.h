/* The parts of stat() that other files answer. Each returns the number of its results. */
#ifndef KABE_STAT_PARTS_H
#define KABE_STAT_PARTS_H

#include "script/api/bind.h"

/* The keyboard and the mouse, which are 28 and 30 to 39. Any other number has no results. */
int stat_push_input(lua_State *L, int which);
/* The pause menu's left, top, right or bottom edge, for 0 to 3. */
int stat_push_menu_edge(lua_State *L, int edge);

#endif
