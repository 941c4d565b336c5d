/* The shortest way out. Its horizontal part is nothing, or lines the box up with an edge; given
 * that, the vertical part follows from the bounds of what the box still overlaps. */
#include "collide/surroundings.h"

/* These bound the work for enormous boxes and crowds. Straight ways out are always tried. */
enum { MOST_LINES = 64, MOST_SOLIDS = 128 };

typedef struct {
    /* Its seams are open, because the way out of a floor may cross several of its parts. */
    Surroundings around;
    const Hitbox *box;
    bool found;
    Coord way[2];
} WayOutSearch;

static double squared_length(Coord x, Coord y)
{
    return (double)x * (double)x + (double)y * (double)y;
}

/* Of two ways that are equally long, the order of preference is up, left, right, down. */
static bool is_better(const WayOutSearch *search, Coord x, Coord y)
{
    const Coord *best = search->way;
    if (coord_abs(x) > hitbox_size(search->box, AXIS_X) ||
        coord_abs(y) > hitbox_size(search->box, AXIS_Y))
        return false;
    if (!search->found)
        return true;
    double length = squared_length(x, y), best_length = squared_length(best[0], best[1]);
    if (length != best_length)
        return length < best_length;
    return y != best[AXIS_Y] ? y < best[AXIS_Y] : x < best[AXIS_X];
}

static void try_way(WayOutSearch *search, Coord x, Coord y)
{
    if (!is_better(search, x, y))
        return;
    const Coord way[2] = {x, y};
    Hitbox end = *search->box;
    hitbox_shift(&end, AXIS_X, x);
    hitbox_shift(&end, AXIS_Y, y);
    Sweep sweep;
    if (surroundings_overlaps(&search->around, &end) ||
        surroundings_sweep(&search->around, search->box, way, &sweep))
        return;
    search->found = true;
    search->way[AXIS_X] = x;
    search->way[AXIS_Y] = y;
}

/* Returns false if no way that goes so far across could be the best. */
static bool try_across(WayOutSearch *search, Coord x)
{
    if (coord_abs(x) > hitbox_size(search->box, AXIS_X) ||
        (search->found && squared_length(x, 0) > squared_length(search->way[0], search->way[1])))
        return false;
    Hitbox box = *search->box, bounds;
    hitbox_shift(&box, AXIS_X, x);
    if (surroundings_overlap_bounds(&search->around, &box, &bounds)) {
        try_way(search, x, bounds.low[AXIS_Y] - box.high[AXIS_Y]);
        try_way(search, x, bounds.high[AXIS_Y] - box.low[AXIS_Y]);
    } else {
        try_way(search, x, 0);
    }
    return true;
}

static void try_wall_lines(WayOutSearch *search)
{
    const Walls *walls = search->around.walls;
    Coord spacing = (Coord)1 << walls->grain, origin = walls->area.low[AXIS_X];
    Coord right = spacing - ((search->box->low[AXIS_X] - origin) & (spacing - 1));
    Coord left = spacing - ((origin - search->box->high[AXIS_X]) & (spacing - 1));
    bool worthwhile = true;
    for (int i = 0; worthwhile && i < MOST_LINES; i++) {
        worthwhile = try_across(search, -left - i * spacing);
        worthwhile |= try_across(search, right + i * spacing);
    }
}

static void try_solid_edges(WayOutSearch *search)
{
    const Hitbox *box = search->box;
    Hitbox reach = *box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        reach.low[axis] -= hitbox_size(box, axis);
        reach.high[axis] += hitbox_size(box, axis);
    }
    for (int i = 0, tried = 0; i < search->around.count && tried < MOST_SOLIDS; i++) {
        const Solid *solid = surroundings_solid(&search->around, i);
        if (solid->oneway || !hitbox_overlaps(&solid->box, &reach))
            continue;
        try_across(search, solid->box.low[AXIS_X] - box->high[AXIS_X]);
        try_across(search, solid->box.high[AXIS_X] - box->low[AXIS_X]);
        tried++;
    }
}

bool surroundings_way_out(const Surroundings *around, const Hitbox *box, Coord way[2])
{
    Hitbox bounds;
    way[AXIS_X] = way[AXIS_Y] = 0;
    if (!surroundings_overlap_bounds(around, box, &bounds))
        return true;
    WayOutSearch search = {.around = *around, .box = box};
    search.around.open_wall_seams[AXIS_X] = search.around.open_wall_seams[AXIS_Y] = true;
    search.around.open_solid_seams = true;
    try_across(&search, 0);
    try_way(&search, bounds.low[AXIS_X] - box->high[AXIS_X], 0);
    try_way(&search, bounds.high[AXIS_X] - box->low[AXIS_X], 0);
    try_solid_edges(&search);
    if (around->walls)
        try_wall_lines(&search);
    way[AXIS_X] = search.way[AXIS_X];
    way[AXIS_Y] = search.way[AXIS_Y];
    return search.found;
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
