/* What moving, pushing and rays are built from: one straight sweep, and what lies at a face. */
#ifndef KABE_SURROUNDINGS_H
#define KABE_SURROUNDINGS_H

#include "collide/collide.h"

/* The obstacles as one box meets them. */
typedef struct {
    Walls *walls; /* may be NULL */
    const Solid *solids;
    int solid_count;
    int count;      /* of the solids and the fence together */
    Solid fence[4]; /* the four sides of the map, when its outside is solid */
    bool drop;
    Coord step; /* a box that can step meets one-way slopes from the side, and so walks up them */
    /* An open seam between two obstacles has no face, so that a stuck box can cross it. */
    bool open_wall_seams[2], open_solid_seams;
} Surroundings;

void surroundings_init(Surroundings *around, const Obstacles *obstacles, bool drop);

static inline const Solid *surroundings_solid(const Surroundings *around, int index)
{
    return index < around->solid_count ? &around->solids[index]
                                       : &around->fence[index - around->solid_count];
}

/* One-way obstacles never count as overlapping. */
bool surroundings_overlaps(const Surroundings *around, const Hitbox *box);
/* The bounds of all that the box overlaps; false if that is nothing. */
bool surroundings_overlap_bounds(const Surroundings *around, const Hitbox *box, Hitbox *bounds);
/* The first thing that it overlaps. */
bool surroundings_first_overlap(const Surroundings *around, const Hitbox *box, Contact *contact);

/* Whether the box lies against a face with its `side`. */
bool surroundings_blocks(const Surroundings *around, const Hitbox *box, Side side);
/* The bounds of what it lies against there. */
bool surroundings_face_bounds(const Surroundings *around, const Hitbox *box, Side side,
                              Hitbox *bounds);
/* Tells the listener of each of those things: solids in their order, then cells row by row. */
void surroundings_contacts(const Surroundings *around, const Hitbox *box, Side side,
                           ContactListener *listener, void *user);

/* A listener that keeps the first contact in `user`, a Contact that starts as zeros. */
void contact_keep_first(void *user, const Contact *contact);
/* How far a box that stands on a one-way slope must rise to be wholly above it. */
Coord surroundings_depth_in_slope(const Surroundings *around, const Hitbox *box, Coord most);

typedef struct {
    bool blocked[2];
    Coord moved[2];
    /* For each blocked axis, the box to ask for contacts with. It is up to one unit wider than
     * the moved box, whose true place may lie between two units, or at an exact corner. */
    Hitbox probe[2];
} Sweep;

/* Follows the move to the first face in its way. Reaching one at the very end is not a block. */
bool surroundings_sweep(const Surroundings *around, const Hitbox *box, const Coord move[2],
                        Sweep *sweep);
/* How far, up to `most`, the box can go straight towards `side`. */
Coord surroundings_room(const Surroundings *around, const Hitbox *box, Side side, Coord most);

/* The shortest way out, within the box's own size, of what it overlaps. */
bool surroundings_way_out(const Surroundings *around, const Hitbox *box, Coord way[2]);

#endif
