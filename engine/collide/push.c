/* The shortest way out. Its horizontal part is nothing, or lines the box up with an edge; given
 * that, the vertical part follows from the bounds of what the box still overlaps. */
#include "collide/sweep.h"

/* Bounds the work for enormous boxes and crowds. Straight ways out are always tried. */
enum { MOST_LINES = 64, MOST_SOLIDS = 128 };

typedef struct {
    Surroundings
        around; /* with open seams: leaving a floor may pass from one of its parts to the next */
    const Hitbox *box;
    bool found;
    Coord way[2];
} Escape;

static double squared_length(Coord x, Coord y)
{
    return (double)x * (double)x + (double)y * (double)y;
}

/* Among equals: up, left, right, down. */
static bool is_better(const Escape *escape, Coord x, Coord y)
{
    const Coord *best = escape->way;
    if (coord_abs(x) > hitbox_size(escape->box, AXIS_X) ||
        coord_abs(y) > hitbox_size(escape->box, AXIS_Y))
        return false;
    if (!escape->found)
        return true;
    double length = squared_length(x, y), best_length = squared_length(best[0], best[1]);
    if (length != best_length)
        return length < best_length;
    return y != best[AXIS_Y] ? y < best[AXIS_Y] : x < best[AXIS_X];
}

static void try_way(Escape *escape, Coord x, Coord y)
{
    if (!is_better(escape, x, y))
        return;
    const Coord way[2] = {x, y};
    Hitbox end = *escape->box;
    hitbox_shift(&end, AXIS_X, x);
    hitbox_shift(&end, AXIS_Y, y);
    Sweep sweep;
    if (surroundings_overlaps(&escape->around, &end) ||
        surroundings_sweep(&escape->around, escape->box, way, &sweep))
        return;
    escape->found = true;
    escape->way[AXIS_X] = x;
    escape->way[AXIS_Y] = y;
}

/* Returns false if no way that goes so far across could be the best. */
static bool try_across(Escape *escape, Coord x)
{
    if (coord_abs(x) > hitbox_size(escape->box, AXIS_X) ||
        (escape->found && squared_length(x, 0) > squared_length(escape->way[0], escape->way[1])))
        return false;
    Hitbox box = *escape->box, bounds;
    hitbox_shift(&box, AXIS_X, x);
    if (surroundings_overlap_bounds(&escape->around, &box, &bounds)) {
        try_way(escape, x, bounds.low[AXIS_Y] - box.high[AXIS_Y]);
        try_way(escape, x, bounds.high[AXIS_Y] - box.low[AXIS_Y]);
    } else {
        try_way(escape, x, 0);
    }
    return true;
}

static void try_wall_lines(Escape *escape)
{
    const Walls *walls = escape->around.walls;
    Coord spacing = (Coord)1 << walls->grain, origin = walls->area.low[AXIS_X];
    Coord right = spacing - ((escape->box->low[AXIS_X] - origin) & (spacing - 1));
    Coord left = spacing - ((origin - escape->box->high[AXIS_X]) & (spacing - 1));
    bool worthwhile = true;
    for (int i = 0; worthwhile && i < MOST_LINES; i++) {
        worthwhile = try_across(escape, -left - i * spacing);
        worthwhile |= try_across(escape, right + i * spacing);
    }
}

static void try_solid_edges(Escape *escape)
{
    const Hitbox *box = escape->box;
    Hitbox reach = *box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        reach.low[axis] -= hitbox_size(box, axis);
        reach.high[axis] += hitbox_size(box, axis);
    }
    for (int i = 0, tried = 0; i < escape->around.count && tried < MOST_SOLIDS; i++) {
        const Solid *solid = surroundings_solid(&escape->around, i);
        if (solid->oneway || !hitbox_overlaps(&solid->box, &reach))
            continue;
        try_across(escape, solid->box.low[AXIS_X] - box->high[AXIS_X]);
        try_across(escape, solid->box.high[AXIS_X] - box->low[AXIS_X]);
        tried++;
    }
}

bool surroundings_way_out(const Surroundings *around, const Hitbox *box, Coord way[2])
{
    Hitbox bounds;
    way[AXIS_X] = way[AXIS_Y] = 0;
    if (!surroundings_overlap_bounds(around, box, &bounds))
        return true;
    Escape escape = {.around = *around, .box = box};
    escape.around.open_wall_seams[AXIS_X] = escape.around.open_wall_seams[AXIS_Y] = true;
    escape.around.open_solid_seams = true;
    try_across(&escape, 0);
    try_way(&escape, bounds.low[AXIS_X] - box->high[AXIS_X], 0);
    try_way(&escape, bounds.high[AXIS_X] - box->low[AXIS_X], 0);
    try_solid_edges(&escape);
    if (around->walls)
        try_wall_lines(&escape);
    way[AXIS_X] = escape.way[AXIS_X];
    way[AXIS_Y] = escape.way[AXIS_Y];
    return escape.found;
}

bool collide_push_out(const Obstacles *obstacles, Hitbox *box, bool drop)
{
    Surroundings around;
    Coord way[2];
    surroundings_init(&around, obstacles, drop);
    bool found = surroundings_way_out(&around, box, way);
    hitbox_shift(box, AXIS_X, way[AXIS_X]);
    hitbox_shift(box, AXIS_Y, way[AXIS_Y]);
    return found;
}
