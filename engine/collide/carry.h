/* Lifts and crushers: solids that move whatever happens, and move bodies to suit. */
#ifndef KABE_CARRY_H
#define KABE_CARRY_H

#include "collide/collide.h"

/* What a lift, or a body that it moves, asks of another body. */
typedef struct {
    Coord move[2];
    bool pressed[2]; /* on that axis, the body is crushed if it cannot go so far */
    Hitbox presser;  /* where the thing that presses it ends */
} CarryDemand;

typedef struct {
    Solid start;
    bool drop;
    const WallSettings *walls;
    /* collide_carry() sets the rest, which start as zeros. */
    bool carried, crushed;
    Hitbox end;
    CarryDemand demand;
    bool queued;
    int turns;
} CarriedBody;

typedef struct {
    Solid lift;
    Coord move[2];
    CarriedBody *bodies;
    int body_count;
    const Obstacles *obstacles;
    const int *body_of_solid; /* for each solid, the body that it is too, or -1 */
    void *memory;             /* of collide_carry_memory() bytes */
} CarryJob;

size_t collide_carry_memory(int body_count, int solid_count);
/* Finds where the bodies end, those that stand on other bodies among them. */
void collide_carry(const CarryJob *job);

#endif
