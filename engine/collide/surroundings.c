/* What a box overlaps, and what it lies against. */
#include "collide/surroundings.h"

static const WallQuery solid_pixels = {.kind = FIND_SOLID};

void surroundings_init(Surroundings *around, const Obstacles *obstacles, bool drop)
{
    Walls *walls = obstacles->walls;
    around->walls = walls;
    around->solids = obstacles->solids;
    around->count = around->solid_count = obstacles->solid_count;
    around->drop = drop;
    around->step = 0;
    around->open_wall_seams[AXIS_X] = around->open_wall_seams[AXIS_Y] = false;
    around->open_solid_seams = false;
    if (!walls || !walls->settings->solid_outside)
        return;
    const Coord far = 8 * COORD_LIMIT;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Hitbox beyond = {{-far, -far}, {far, far}};
        Coord *inner_edges = side_sign(side) > 0 ? beyond.low : beyond.high;
        inner_edges[side_axis(side)] = hitbox_edge(&walls->area, side);
        around->fence[side] = (Solid){.box = beyond};
    }
    around->count += SIDE_COUNT;
}

static bool solid_overlaps(const Solid *solid, const Hitbox *box)
{
    return !solid->oneway && hitbox_overlaps(&solid->box, box);
}

bool surroundings_overlaps(const Surroundings *around, const Hitbox *box)
{
    for (int i = 0; i < around->count; i++)
        if (solid_overlaps(surroundings_solid(around, i), box))
            return true;
    return around->walls && walls_visit(around->walls, box, &solid_pixels, NULL, NULL);
}

static bool include_cell(void *bounds, const WallCell *cell)
{
    hitbox_include(bounds, &cell->part);
    return false;
}

bool surroundings_overlap_bounds(const Surroundings *around, const Hitbox *box, Hitbox *bounds)
{
    *bounds = hitbox_nothing();
    for (int i = 0; i < around->count; i++)
        if (solid_overlaps(surroundings_solid(around, i), box))
            hitbox_include(bounds, &surroundings_solid(around, i)->box);
    if (around->walls)
        walls_visit(around->walls, box, &solid_pixels, include_cell, bounds);
    return !hitbox_is_empty(bounds);
}

static void name_solid(const Surroundings *around, int index, const Hitbox *area, Contact *contact)
{
    contact->solid = index < around->solid_count ? index : CONTACT_WALL;
    if (contact->solid == CONTACT_WALL)
        contact->wall = walls_outside_cell(around->walls, area);
}

bool surroundings_first_overlap(const Surroundings *around, const Hitbox *box, Contact *contact)
{
    *contact = (Contact){.solid = CONTACT_WALL, .box = *box};
    for (int i = 0; i < around->count; i++) {
        if (solid_overlaps(surroundings_solid(around, i), box)) {
            name_solid(around, i, box, contact);
            return true;
        }
    }
    return around->walls && walls_find(around->walls, box, &solid_pixels, &contact->wall);
}

/* Faces */

/* The strip, one unit thick, just beyond a side of the box. */
static inline Hitbox strip_beyond(const Hitbox *box, Side side)
{
    Coord edge = hitbox_edge(box, side) - (side_sign(side) < 0);
    if (side_axis(side) == AXIS_X)
        return (Hitbox){{edge, box->low[AXIS_Y]}, {edge + 1, box->high[AXIS_Y]}};
    return (Hitbox){{box->low[AXIS_X], edge}, {box->high[AXIS_X], edge + 1}};
}

static bool is_seam(const Surroundings *around, const Hitbox *solid, const Hitbox *box, Side side)
{
    int across = !side_axis(side);
    Hitbox before = strip_beyond(solid, side_opposite(side));
    before.low[across] = coord_max(before.low[across], box->low[across]);
    before.high[across] = coord_min(before.high[across], box->high[across]);
    return surroundings_overlaps(around, &before);
}

static bool solid_blocks(const Surroundings *around, const Solid *solid, const Hitbox *box,
                         Side side)
{
    if (hitbox_edge(&solid->box, side_opposite(side)) != hitbox_edge(box, side) ||
        !hitbox_spans_meet(&solid->box, box, !side_axis(side)) || hitbox_is_empty(&solid->box))
        return false;
    if (solid->oneway)
        return side == SIDE_DOWN && !around->drop;
    return !around->open_solid_seams || !is_seam(around, &solid->box, box, side);
}

/* One-way slopes */

static const WallQuery slope_pixels = {.kind = FIND_ONEWAY_SLOPE};

static bool has_oneway_slopes(const Surroundings *around)
{
    return around->walls && around->walls->settings->oneway_flags &&
           around->walls->settings->pixel_flags && !around->drop;
}

/* Whether such a slope lies just above `level`, within the width of `span`. */
static bool is_slope_above(const Surroundings *around, const Hitbox *span, Coord level,
                           WallCell *found)
{
    Hitbox strip = {{span->low[AXIS_X], level - 1}, {span->high[AXIS_X], level}};
    return walls_find(around->walls, &strip, &slope_pixels, found);
}

/* How far the slope goes up from the bottom of `span`, or 0 if that is more than `most`. */
static Coord slope_height(const Surroundings *around, const Hitbox *span, Coord most, WallCell *top)
{
    Coord height = 0;
    while (height <= most && is_slope_above(around, span, span->high[AXIS_Y] - height, top))
        height = span->high[AXIS_Y] - top->part.low[AXIS_Y];
    return height <= most ? height : 0;
}

/* The step counts only if the box is above the slope before and after it, so that a box can still
 * walk through the slope from behind. */
static bool find_slope_step(const Surroundings *around, const Hitbox *box, const Hitbox *ahead,
                            WallCell *step)
{
    Coord rise = slope_height(around, ahead, around->step, step), feet = box->high[AXIS_Y];
    WallCell other;
    return rise > 0 && !is_slope_above(around, box, feet, &other) &&
           !is_slope_above(around, box, feet - rise, &other);
}

Coord surroundings_depth_in_slope(const Surroundings *around, const Hitbox *box, Coord most)
{
    WallCell cell;
    if (!has_oneway_slopes(around) || !is_slope_above(around, box, box->high[AXIS_Y] + 1, &cell))
        return 0;
    return slope_height(around, box, most, &cell);
}

/* Faces of walls and solids together */

static bool visit_wall_faces(const Surroundings *around, const Hitbox *box, Side side,
                             WallVisitor *visit, void *user)
{
    Walls *walls = around->walls;
    int axis = side_axis(side);
    if (!walls ||
        (hitbox_edge(box, side) - walls->area.low[axis]) & (((Coord)1 << walls->grain) - 1))
        return false;
    Hitbox strip = strip_beyond(box, side);
    if (!walls_lie_near(walls, &strip))
        return false;
    WallQuery faces = {.kind = FIND_FACES,
                       .side = side,
                       .drop = around->drop,
                       .open_seams = around->open_wall_seams[axis]};
    if (walls_visit(walls, &strip, &faces, visit, user))
        return true;
    WallCell step;
    return around->step > 0 && axis == AXIS_X && has_oneway_slopes(around) &&
           find_slope_step(around, box, &strip, &step) && (!visit || visit(user, &step));
}

bool surroundings_blocks(const Surroundings *around, const Hitbox *box, Side side)
{
    for (int i = 0; i < around->count; i++)
        if (solid_blocks(around, surroundings_solid(around, i), box, side))
            return true;
    return visit_wall_faces(around, box, side, NULL, NULL);
}

bool surroundings_face_bounds(const Surroundings *around, const Hitbox *box, Side side,
                              Hitbox *bounds)
{
    *bounds = hitbox_nothing();
    for (int i = 0; i < around->count; i++)
        if (solid_blocks(around, surroundings_solid(around, i), box, side))
            hitbox_include(bounds, &surroundings_solid(around, i)->box);
    visit_wall_faces(around, box, side, include_cell, bounds);
    return !hitbox_is_empty(bounds);
}

void contact_keep_first(void *user, const Contact *contact)
{
    Contact *first = user;
    if (hitbox_is_empty(&first->box))
        *first = *contact;
}

typedef struct {
    Contact contact;
    ContactListener *listener;
    void *user;
} ContactReport;

static bool report_cell(void *user, const WallCell *cell)
{
    ContactReport *report = user;
    report->contact.solid = CONTACT_WALL;
    report->contact.wall = *cell;
    report->listener(report->user, &report->contact);
    return false;
}

void surroundings_contacts(const Surroundings *around, const Hitbox *box, Side side,
                           ContactListener *listener, void *user)
{
    ContactReport report = {{.side = side, .box = *box}, listener, user};
    Hitbox strip = strip_beyond(box, side);
    for (int i = 0; i < around->count; i++) {
        if (solid_blocks(around, surroundings_solid(around, i), box, side)) {
            name_solid(around, i, &strip, &report.contact);
            listener(user, &report.contact);
        }
    }
    visit_wall_faces(around, box, side, report_cell, &report);
}
