/* Ways round walls, for a box that walks in straight lines. */
#ifndef KABE_PATH_H
#define KABE_PATH_H

#include "collide/path_map.h"

typedef enum { PATH_NONE, PATH_STRAIGHT, PATH_NEEDS_MAP } PathKind;

/* Places are those of the box's low corner. A start that is inside something is moved out. */
PathKind path_begin(const Walker *walker, Coord start[2], const Coord goal[2]);

typedef void TurnListener(void *user, const Coord place[2]);

/* Tells the listener where to turn, between the start and the goal. Returns false, having told it
 * nothing, if there is no way. The map must serve the walker. It remembers its last few goals, so
 * that a crowd of chasers pays for one search, but what it remembers never changes a path. */
bool path_find(PathMap *map, const Walker *walker, const Coord start[2], const Coord goal[2],
               TurnListener *listener, void *user);

#endif
