/* A sweep asks, for each line that a leading edge crosses and on which a face could lie, whether
 * one does. Moments are exact fractions of the move, so ties between the axes are exact too. */
#include <assert.h>

#include "collide/surroundings.h"

typedef struct {
    const Surroundings *around;
    const Hitbox *box;
    const Coord *move;
    /* The earliest block so far comes after part / whole of the move. */
    Coord part, whole;
    bool found, by_face;
    Sweep *sweep;
} SweepSearch;

/* Negative if an edge on `axis` has gone `distance` before the earliest block, 0 if just then. */
static int compare_with_earliest(const SweepSearch *search, int axis, Coord distance)
{
    if (!search->found)
        return -1;
    return coord_compare_products(distance, search->whole, search->part,
                                  coord_abs(search->move[axis]));
}

static void keep_block(SweepSearch *search, int axis, Coord distance, Coord across,
                       const Hitbox *probe, bool by_face)
{
    Sweep *sweep = search->sweep;
    bool earlier = compare_with_earliest(search, axis, distance) < 0;
    if (!earlier && search->by_face && !by_face)
        return;
    if (earlier || by_face != search->by_face)
        sweep->blocked[AXIS_X] = sweep->blocked[AXIS_Y] = false;
    search->part = distance;
    search->whole = coord_abs(search->move[axis]);
    search->found = true;
    search->by_face = by_face;
    sweep->blocked[axis] = true;
    sweep->moved[axis] = search->move[axis] < 0 ? -distance : distance;
    sweep->moved[!axis] = across;
    sweep->probe[axis] = *probe;
}

/* Looks at the moment when the leading edge on `axis` has gone `distance`. `solid`, if given, is
 * the one that has a face on that line. */
static bool try_line(SweepSearch *search, int axis, Coord distance, const Solid *solid)
{
    const Coord *move = search->move;
    Side side = side_towards(axis, move[axis]);
    bool exact = true;
    Coord across =
        move[!axis] ? coord_scale(move[!axis], distance, coord_abs(move[axis]), &exact) : 0;
    Hitbox probe = *search->box;
    hitbox_shift(&probe, axis, side_sign(side) * distance);
    hitbox_shift(&probe, !axis, across);
    Hitbox wider = probe;
    if (move[!axis] > 0)
        wider.high[!axis]++;
    else
        wider.low[!axis]--;
    if (solid && !hitbox_spans_meet(&solid->box, &wider, !axis))
        return false;
    const Hitbox *face = exact ? &probe : &wider;
    bool certain =
        solid && !search->around->open_solid_seams && hitbox_spans_meet(&solid->box, face, !axis);
    if (certain || surroundings_blocks(search->around, face, side)) {
        keep_block(search, axis, distance, across, face, true);
        return true;
    }
    /* An exact corner counts on one axis only, so that a box lands on top of it. */
    if (axis == AXIS_Y && exact && move[AXIS_X] &&
        surroundings_blocks(search->around, &wider, side)) {
        keep_block(search, axis, distance, across, &wider, false);
        return true;
    }
    return false;
}

static void try_solids(SweepSearch *search, int axis)
{
    Side side = side_towards(axis, search->move[axis]);
    Coord lead = hitbox_edge(search->box, side), length = coord_abs(search->move[axis]);
    for (int i = 0; i < search->around->count; i++) {
        const Solid *solid = surroundings_solid(search->around, i);
        Coord distance = (hitbox_edge(&solid->box, side_opposite(side)) - lead) * side_sign(side);
        if (distance < 0 || distance >= length || hitbox_is_empty(&solid->box) ||
            (solid->oneway && (side != SIDE_DOWN || search->around->drop)))
            continue;
        int order = compare_with_earliest(search, axis, distance);
        if (order < 0 || (order == 0 && !search->sweep->blocked[axis]))
            try_line(search, axis, distance, solid);
    }
}

/* Only the lines within the map are tried, so a move of any length is quick. */
static void try_walls(SweepSearch *search, int axis)
{
    const Walls *walls = search->around->walls;
    Side side = side_towards(axis, search->move[axis]);
    Coord spacing = (Coord)1 << walls->grain, size = (Coord)walls->cell_count[axis] * COORD_CELL;
    Coord lead = hitbox_edge(search->box, side) - walls->area.low[axis];
    if (side_sign(side) < 0)
        lead = size - lead;
    Coord end = coord_min(lead + coord_abs(search->move[axis]), size);
    for (Coord line = coord_max((lead + spacing - 1) & -spacing, 0); line < end; line += spacing)
        if (compare_with_earliest(search, axis, line - lead) > 0 ||
            try_line(search, axis, line - lead, NULL))
            return;
}

bool surroundings_sweep(const Surroundings *around, const Hitbox *box, const Coord move[2],
                        Sweep *sweep)
{
    SweepSearch search = {.around = around, .box = box, .move = move, .sweep = sweep};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        sweep->blocked[axis] = false;
        sweep->moved[axis] = move[axis];
    }
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (move[axis] == 0)
            continue;
        try_solids(&search, axis);
        if (around->walls)
            try_walls(&search, axis);
    }
    return search.found;
}

Coord surroundings_room(const Surroundings *around, const Hitbox *box, Side side, Coord most)
{
    assert(most >= 0);
    Coord move[2] = {0, 0};
    move[side_axis(side)] = side_sign(side) * most;
    Sweep sweep;
    surroundings_sweep(around, box, move, &sweep);
    return coord_abs(sweep.moved[side_axis(side)]);
}
