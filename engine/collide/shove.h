/* A move that pushes other boxes out of its way. */
#ifndef KABE_SHOVE_H
#define KABE_SHOVE_H

#include "collide/collide.h"

typedef struct {
    Solid body; /* collide_shove() moves it */
    Coord step; /* it climbs by this or by the pusher's, whichever is more */
    bool drop;
    const WallSettings *walls;
    /* collide_shove() uses the rest, which start as zeros. */
    bool in_train;
    Coord slack;     /* how far the pusher goes before this one must */
    unsigned pushed; /* bit 1 << side: the listener has heard that the pusher met it there */
} Movable;

typedef struct {
    const Mover *pusher; /* its contacts count the movables first, and then the solids */
    Movable *movables;
    int movable_count;
    const Obstacles *obstacles; /* what does not give way */
    void *memory;               /* of collide_shove_memory() bytes */
} ShoveJob;

size_t collide_shove_memory(int movable_count, int solid_count);
MoveResult collide_shove(const ShoveJob *job);

#endif
