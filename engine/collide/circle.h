/* One circle against one part of an outline, which must lie near it. */
#ifndef KABE_CIRCLE_H
#define KABE_CIRCLE_H

#include "collide/outline.h"

enum {
    LONGEST_LEG = 16 * COORD_PIXEL, /* on each axis, so that products fit */
    WHOLE_LEG = 1 << 30,            /* the time that a leg takes */
    /* A circle stops this far from a slanted edge. Rounding then never takes it into the edge, nor
     * into the corners at its ends. */
    SLANT_SKIN = 8
};

typedef struct {
    Coord centre[2], radius;
} Circle;

static inline Circle circle_in(const Hitbox *square)
{
    Coord radius = hitbox_size(square, AXIS_X) / 2;
    return (Circle){{square->low[AXIS_X] + radius, square->low[AXIS_Y] + radius}, radius};
}

static inline Hitbox circle_square(const Circle *circle)
{
    const Coord *centre = circle->centre;
    return hitbox_grown(&(Hitbox){{centre[0], centre[1]}, {centre[0], centre[1]}}, circle->radius);
}

static inline Coord vector_dot(const Coord a[2], const Coord b[2])
{
    return a[AXIS_X] * b[AXIS_X] + a[AXIS_Y] * b[AXIS_Y];
}

/* Rounded down. */
Coord vector_length(const Coord vector[2]);

typedef struct {
    Coord time; /* out of WHOLE_LEG */
    Coord moved[2];
    Coord normal[2]; /* of any length */
} CircleHit;

/* Where the circle first meets the part on a straight leg. Reaching it at the very end is no hit.
 */
bool circle_sweep(const Circle *circle, const Coord leg[2], const OutlinePart *part,
                  CircleHit *hit);
/* How far the circle is from the part, which is negative if it overlaps, and the way that leads
 * away. False if the centre is not in front of the part. */
bool circle_gap(const Circle *circle, const OutlinePart *part, Coord *gap, Coord normal[2]);

#endif
