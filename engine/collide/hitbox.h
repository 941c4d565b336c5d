/* Collision geometry, in integers so that every machine gets the same answers. */
#ifndef KABE_HITBOX_H
#define KABE_HITBOX_H

#include "base/base.h"

/* A position or a length, in 1/65536 of a pixel. */
typedef int64_t Coord;

enum { COORD_SHIFT = 16, COORD_PIXEL = 1 << COORD_SHIFT, COORD_CELL = 8 * COORD_PIXEL };
/* Inputs stay within this, so that sums of several never overflow. */
#define COORD_LIMIT ((Coord)1 << 58)

enum { AXIS_X, AXIS_Y };

/* A side of a box, and also the direction in which that side leads. */
typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_UP, SIDE_DOWN, SIDE_COUNT } Side;

/* On each axis it covers `low` up to but not including `high`. */
typedef struct {
    Coord low[2], high[2];
} Hitbox;

static inline Coord coord_min(Coord a, Coord b)
{
    return a < b ? a : b;
}

static inline Coord coord_max(Coord a, Coord b)
{
    return a > b ? a : b;
}

static inline Coord coord_clamp(Coord value, Coord low, Coord high)
{
    return coord_min(coord_max(value, low), high);
}

static inline Coord coord_abs(Coord value)
{
    return value < 0 ? -value : value;
}

/* value * part / whole, rounded towards zero and held within 4 * COORD_LIMIT. `part` is not
 * negative and `whole` is positive. `exact` may be NULL. */
Coord coord_scale(Coord value, Coord part, Coord whole, bool *exact);
/* The sign of a * b - c * d, none of which is negative. */
int coord_compare_products(Coord a, Coord b, Coord c, Coord d);

static inline int side_axis(Side side)
{
    return (int)side >> 1;
}

static inline int side_sign(Side side)
{
    return side & 1 ? 1 : -1;
}

static inline Side side_opposite(Side side)
{
    return (Side)(side ^ 1);
}

static inline Side side_towards(int axis, Coord direction)
{
    return (Side)(axis * 2 + (direction > 0));
}

static inline Coord hitbox_edge(const Hitbox *box, Side side)
{
    return side & 1 ? box->high[side_axis(side)] : box->low[side_axis(side)];
}

static inline Coord hitbox_size(const Hitbox *box, int axis)
{
    return box->high[axis] - box->low[axis];
}

static inline bool hitbox_is_empty(const Hitbox *box)
{
    return box->high[AXIS_X] <= box->low[AXIS_X] || box->high[AXIS_Y] <= box->low[AXIS_Y];
}

static inline void hitbox_shift(Hitbox *box, int axis, Coord distance)
{
    box->low[axis] += distance;
    box->high[axis] += distance;
}

static inline bool hitbox_spans_meet(const Hitbox *a, const Hitbox *b, int axis)
{
    return coord_max(a->low[axis], b->low[axis]) < coord_min(a->high[axis], b->high[axis]);
}

/* Touching is not overlapping, and an empty box overlaps nothing. */
static inline bool hitbox_overlaps(const Hitbox *a, const Hitbox *b)
{
    return hitbox_spans_meet(a, b, AXIS_X) && hitbox_spans_meet(a, b, AXIS_Y);
}

static inline Hitbox hitbox_moved(const Hitbox *box, const Coord move[2])
{
    return (Hitbox){{box->low[0] + move[0], box->low[1] + move[1]},
                    {box->high[0] + move[0], box->high[1] + move[1]}};
}

/* The bounds of all the places that the box passes on a straight move. */
static inline Hitbox hitbox_swept(const Hitbox *box, const Coord move[2])
{
    return (Hitbox){{box->low[0] + coord_min(move[0], 0), box->low[1] + coord_min(move[1], 0)},
                    {box->high[0] + coord_max(move[0], 0), box->high[1] + coord_max(move[1], 0)}};
}

static inline Hitbox hitbox_grown(const Hitbox *box, Coord margin)
{
    return (Hitbox){{box->low[0] - margin, box->low[1] - margin},
                    {box->high[0] + margin, box->high[1] + margin}};
}

/* Bounds that hold nothing yet, for hitbox_include() to widen. */
static inline Hitbox hitbox_nothing(void)
{
    return (Hitbox){{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};
}

static inline void hitbox_include(Hitbox *bounds, const Hitbox *box)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        bounds->low[axis] = coord_min(bounds->low[axis], box->low[axis]);
        bounds->high[axis] = coord_max(bounds->high[axis], box->high[axis]);
    }
}

#endif
