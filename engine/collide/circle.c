#include "collide/circle.h"

#include <math.h>

#include "collide/ball.h"

/* The double is only a first guess, so every machine gets the same root. */
static Coord square_root(Coord value)
{
    Coord root = (Coord)sqrt((double)value);
    while (root * root > value)
        root--;
    while ((root + 1) * (root + 1) <= value)
        root++;
    return root;
}

Coord vector_length(const Coord vector[2])
{
    return square_root(vector_dot(vector, vector));
}

/* Overlaps */

/* `core` is a box, or the point at a circle's centre. */
static bool is_within(const Coord centre[2], const Hitbox *core, Coord reach)
{
    Coord apart[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        apart[axis] = centre[axis] - coord_clamp(centre[axis], core->low[axis], core->high[axis]);
        if (coord_abs(apart[axis]) >= reach)
            return false;
    }
    return vector_dot(apart, apart) < reach * reach;
}

bool ball_overlaps(const Hitbox *ball, const Solid *other)
{
    if (!hitbox_overlaps(ball, &other->box))
        return false;
    Circle circle = circle_in(ball);
    Coord rounding = other->round ? hitbox_size(&other->box, AXIS_X) / 2 : 0;
    Hitbox core = hitbox_grown(&other->box, -rounding);
    return is_within(circle.centre, &core, circle.radius + rounding);
}

typedef struct {
    Walls *walls;
    const Hitbox *ball;
    const WallQuery *query;
    WallCell *found;
} WallSearch;

static bool meets_part(void *user, const WallCell *cell)
{
    return ball_overlaps(((const WallSearch *)user)->ball, &(Solid){.box = cell->part});
}

/* The cell's part only bounds its pixels. In each half of a row, though, the nearest pixel to the
 * centre is at an end of the bounds. */
static bool meets_cell(void *user, const WallCell *cell)
{
    WallSearch *search = user;
    if (!meets_part(search, cell))
        return false;
    bool meets = search->walls->grain != COORD_SHIFT;
    Coord middle = coord_clamp(circle_in(search->ball).centre[AXIS_X], cell->part.low[AXIS_X],
                               cell->part.high[AXIS_X]);
    for (Coord y = cell->part.low[AXIS_Y]; !meets && y < cell->part.high[AXIS_Y];
         y += COORD_PIXEL) {
        const Hitbox left = {{cell->part.low[AXIS_X], y}, {middle, y + 1}};
        const Hitbox right = {{middle, y}, {cell->part.high[AXIS_X], y + 1}};
        meets = walls_visit(search->walls, &left, search->query, meets_part, search) ||
                walls_visit(search->walls, &right, search->query, meets_part, search);
    }
    if (meets)
        *search->found = *cell;
    return meets;
}

bool ball_find_wall(Walls *walls, const Hitbox *ball, const WallQuery *query, WallCell *found)
{
    return walls_visit(walls, ball, query, meets_cell, &(WallSearch){walls, ball, query, found}) ||
           walls_find_outside(walls, ball, query, found);
}

/* Edges */

/* An edge as one circle sees it. Distances across it are multiplied by the normal's length. */
typedef struct {
    Coord normal[2];
    bool is_slanted;
    Coord length; /* of the normal, in units */
    Coord height; /* of the centre above the edge */
    Coord reach;  /* the height at which the circle stops */
} EdgeView;

static EdgeView view_edge(const Circle *circle, const OutlinePart *edge)
{
    EdgeView view = {.normal = {edge->facing[AXIS_X], edge->facing[AXIS_Y]},
                     .is_slanted = edge->facing[AXIS_X] && edge->facing[AXIS_Y],
                     .length = COORD_PIXEL,
                     .reach = circle->radius};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord middle = edge->bounds.low[axis] + hitbox_size(&edge->bounds, axis) / 2;
        view.height += view.normal[axis] ? (circle->centre[axis] - middle) * view.normal[axis] : 0;
    }
    if (view.is_slanted) {
        view.length = square_root(vector_dot(view.normal, view.normal) << 2 * COORD_SHIFT) + 1;
        view.reach = (circle->radius + SLANT_SKIN) * view.length >> COORD_SHIFT;
    }
    return view;
}

/* Whether the nearest point of the edge's line to `point` is on the edge. */
static bool is_over_edge(const OutlinePart *edge, const EdgeView *view, const Coord point[2])
{
    const Coord along[2] = {-view->normal[AXIS_Y], view->normal[AXIS_X]};
    Coord past_start = 0, past_end = 0;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Side side = side_towards(axis, along[axis]);
        past_start += (point[axis] - hitbox_edge(&edge->bounds, side_opposite(side))) * along[axis];
        past_end += (point[axis] - hitbox_edge(&edge->bounds, side)) * along[axis];
    }
    return past_start >= 0 && past_end <= 0;
}

static bool sweep_edge(const Circle *circle, const Coord leg[2], const OutlinePart *edge,
                       CircleHit *hit)
{
    Coord approach = -(leg[AXIS_X] * edge->facing[AXIS_X] + leg[AXIS_Y] * edge->facing[AXIS_Y]);
    if (approach <= 0)
        return false;
    EdgeView view = view_edge(circle, edge);
    Coord room = view.height - view.reach;
    Coord sunk_most = view.is_slanted ? SLANT_SKIN * view.length >> COORD_SHIFT : 0;
    if (room >= approach || view.height <= 0 || (edge->oneway && room < -sunk_most))
        return false;
    room = coord_max(room, 0);
    Coord place[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        hit->moved[axis] = leg[axis] * room / approach;
        hit->normal[axis] = view.normal[axis];
        place[axis] = circle->centre[axis] + hit->moved[axis];
    }
    hit->time = room * WHOLE_LEG / approach;
    return is_over_edge(edge, &view, place);
}

/* Corners */

static void away_from_corner(const Circle *circle, const OutlinePart *corner, Coord away[2])
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        away[axis] = circle->centre[axis] - corner->bounds.low[axis] - corner->radius;
}

static bool is_before_corner(const OutlinePart *corner, const Coord away[2])
{
    return away[AXIS_X] * corner->facing[AXIS_X] >= 0 && away[AXIS_Y] * corner->facing[AXIS_Y] >= 0;
}

/* How much of the leg, out of WHOLE_LEG, takes a point at `away` to within `reach` of 0, 0. */
static bool time_to_reach(const Coord away[2], const Coord leg[2], Coord reach, Coord *time)
{
    /* A direction this long is as fine as the leg's length allows. */
    Coord scale = WHOLE_LEG / coord_max(coord_abs(leg[AXIS_X]), coord_abs(leg[AXIS_Y]));
    const Coord way[2] = {leg[AXIS_X] * scale, leg[AXIS_Y] * scale};
    const Coord end[2] = {away[AXIS_X] + leg[AXIS_X], away[AXIS_Y] + leg[AXIS_Y]};
    Coord length = vector_length(way);
    Coord aside = (away[AXIS_X] * way[AXIS_Y] - away[AXIS_Y] * way[AXIS_X]) / length;
    bool passes_through = coord_abs(aside) < reach && vector_dot(end, leg) > 0;
    if (!passes_through && vector_dot(end, end) >= reach * reach)
        return false;
    Coord half_chord = square_root(coord_max(reach * reach - aside * aside, 0));
    Coord distance = -vector_dot(away, way) / length - half_chord;
    distance -= aside == 0 && !(leg[AXIS_X] && leg[AXIS_Y]) ? 0 : 2; /* for the rounding */
    distance = coord_clamp(distance, 0, length / scale);
    *time = coord_min((distance * scale * WHOLE_LEG + length - 1) / length, WHOLE_LEG - 1);
    return true;
}

static bool sweep_corner(const Circle *circle, const Coord leg[2], const OutlinePart *corner,
                         CircleHit *hit)
{
    Coord away[2], reach = circle->radius + corner->radius;
    away_from_corner(circle, corner, away);
    if (vector_dot(away, leg) >= 0)
        return false;
    hit->time = 0;
    if (vector_dot(away, away) < reach * reach) {
        Coord sunk = reach - vector_length(away);
        if (sunk > SLANT_SKIN && (corner->oneway || !is_before_corner(corner, away)))
            return false;
    } else if (!time_to_reach(away, leg, reach, &hit->time)) {
        return false;
    }
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        hit->moved[axis] = leg[axis] * hit->time / WHOLE_LEG;
        hit->normal[axis] = away[axis] + hit->moved[axis];
    }
    if (corner->oneway && -hit->normal[AXIS_Y] < coord_abs(hit->normal[AXIS_X]))
        return false;
    return vector_dot(hit->normal, leg) < 0;
}

bool circle_sweep(const Circle *circle, const Coord leg[2], const OutlinePart *part, CircleHit *hit)
{
    return part->is_corner ? sweep_corner(circle, leg, part, hit)
                           : sweep_edge(circle, leg, part, hit);
}

bool circle_gap(const Circle *circle, const OutlinePart *part, Coord *gap, Coord normal[2])
{
    if (part->is_corner) {
        away_from_corner(circle, part, normal);
        *gap = vector_length(normal) - circle->radius - part->radius;
        return is_before_corner(part, normal) && (normal[AXIS_X] || normal[AXIS_Y]);
    }
    EdgeView view = view_edge(circle, part);
    normal[AXIS_X] = view.normal[AXIS_X];
    normal[AXIS_Y] = view.normal[AXIS_Y];
    *gap = view.height - view.reach;
    if (view.is_slanted)
        *gap = *gap * COORD_PIXEL / view.length + SLANT_SKIN;
    return view.height > 0 && is_over_edge(part, &view, circle->centre);
}
