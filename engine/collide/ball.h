/* Circles. A ball is given as the square that it fits in. */
#ifndef KABE_BALL_H
#define KABE_BALL_H

#include "collide/collide.h"

/* In pixels. The square of two radii together must fit in a Coord, twice over. */
enum { LARGEST_RADIUS = 8192 };

/* Touching is not overlapping, and what has no size overlaps nothing. */
bool ball_overlaps(const Hitbox *ball, const Solid *other);
/* As walls_find() does. */
bool ball_find_wall(Walls *walls, const Hitbox *ball, const WallQuery *query, WallCell *found);

typedef struct {
    MoveResult move;
    bool turned;    /* by a slope or a corner, so that `stopped` and `bounces` do not tell all */
    Coord speed[2]; /* afterwards */
} BallResult;

/* Pushes out, then moves, sliding and bouncing. The mover's nudge and step do not count. */
BallResult collide_ball(const Obstacles *obstacles, const Mover *mover);

#endif
