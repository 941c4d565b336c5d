/* The walls of each level of a cart, for a tool that shows the whole map at once. */
#ifndef KABE_LEVEL_WALLS_H
#define KABE_LEVEL_WALLS_H

#include "collide/walls.h"

enum { LEVEL_WALLS_KEPT = 32 };

/* The last wallset{} for each part of the map, the newest first. Start from {0}. */
typedef struct LevelWalls {
    WallSettings settings[LEVEL_WALLS_KEPT];
    int count;
} LevelWalls;

void level_walls_note(LevelWalls *levels, const WallSettings *settings);
/* The settings for the level that holds this cell, with its walls where its cells lie on the map.
 * A level that has not been played is taken to be like the newest. */
WallSettings level_walls_at(const LevelWalls *levels, int x, int y);

#endif
