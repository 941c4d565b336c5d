/* Walls and solids as a ball meets them: straight edges, and the corners between them. */
#ifndef KABE_OUTLINE_H
#define KABE_OUTLINE_H

#include "collide/surroundings.h"

/* The longest tread of a stair of pixels that counts as part of a slope. */
enum { LONGEST_TREAD = 8 };

typedef struct {
    bool is_corner, oneway;
    Hitbox bounds; /* an edge runs between two opposite corners of it; a corner is its middle */
    /* An edge's normal, in the smallest whole numbers. The signs of the way that a corner points,
     * or zeros for a round solid. */
    int facing[2];
    Coord radius; /* of a round solid */
    int solid;    /* its index, which may be the fence's, or CONTACT_WALL */
    int cell[2];  /* for CONTACT_WALL, as a column and a row of the walls */
} OutlinePart;

typedef void OutlineVisitor(void *user, const OutlinePart *part);

/* Visits each part whose bounds touch the area: solids in their order, then cells row by row. */
void outline_visit(const Surroundings *around, const Hitbox *area, OutlineVisitor *visit,
                   void *user);

#endif
