/* A record of one frame's collision calls, for the overlay. Plain data, outside the cart. */
#ifndef KABE_COLLIDE_TRACE_H
#define KABE_COLLIDE_TRACE_H

#include "collide/hitbox.h"

typedef enum {
    TRACE_BOX,     /* a box that was asked about */
    TRACE_SOLID,   /* a box that it was held against */
    TRACE_SWEEP,   /* `box` moved by `move` */
    TRACE_RAY,     /* from the corner of `box`, which is empty, along `move` */
    TRACE_CONTACT, /* `box` met something with its `side` */
    TRACE_OVERLAP, /* a box, or the part of a wall, that was found to overlap */
    TRACE_PATH     /* a stretch of a path, given as a ray is */
} TraceKind;

typedef struct {
    TraceKind kind;
    Side side;
    bool round; /* it is the circle that fits `box` */
    Hitbox box; /* in the world: shift by COORD_SHIFT for pixels */
    Coord move[2];
} TraceMark;

/* Marks that do not fit are left out, solids first, since each
 * call marks them all again. */
typedef struct {
    int count;
    int camera[2]; /* the one that the world was probably drawn with */
    bool drew_map;
    TraceMark marks[4096];
} CollisionTrace;

static inline void trace_clear(CollisionTrace *trace)
{
    trace->count = trace->camera[AXIS_X] = trace->camera[AXIS_Y] = 0;
    trace->drew_map = false;
}

/* map() and camera() call this. Carts reset the camera to draw their score, so the world's is taken
 * to be the last that is not 0, 0, and one that a map was drawn with if there was a map. */
static inline void trace_camera(CollisionTrace *trace, int x, int y, bool drawing_map)
{
    if (!trace || (trace->drew_map && !drawing_map))
        return;
    if (x || y || (drawing_map && !trace->drew_map)) {
        trace->camera[AXIS_X] = x;
        trace->camera[AXIS_Y] = y;
    }
    trace->drew_map |= drawing_map;
}

/* The trace may be NULL. */
static inline void trace_add(CollisionTrace *trace, const TraceMark *mark)
{
    if (trace && trace->count < (int)COUNT_OF(trace->marks) / (mark->kind == TRACE_SOLID ? 2 : 1))
        trace->marks[trace->count++] = *mark;
}

#endif
