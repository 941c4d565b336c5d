/* The cells that a moving box enters. It can enter one only as a leading edge crosses a line of
 * the grid, so the lines of both axes are taken in the order in which they are crossed. */
#include "collide/walls.h"

/* How far the leading edge goes to the next line on one axis, and where the lines end. */
typedef struct {
    Coord distance, end;
} Crossings;

static Crossings crossings_of(const Walls *walls, const Hitbox *box, int axis, Coord move)
{
    Side side = side_towards(axis, move);
    Coord size = (Coord)walls->cell_count[axis] * COORD_CELL;
    Coord lead = hitbox_edge(box, side) - walls->area.low[axis];
    if (side_sign(side) < 0)
        lead = size - lead;
    Coord line = coord_max((lead + COORD_CELL - 1) & -(Coord)COORD_CELL, 0);
    return (Crossings){line - lead, coord_min(coord_abs(move), size - lead)};
}

/* The leading edge, just after it has gone `distance`. */
static Hitbox edge_after(const Hitbox *box, const Coord move[2], int axis, Coord distance)
{
    Side side = side_towards(axis, move[axis]);
    Hitbox edge = *box;
    edge.low[axis] = hitbox_edge(box, side) + side_sign(side) * distance - (move[axis] < 0);
    edge.high[axis] = edge.low[axis] + 1;
    hitbox_shift(&edge, !axis, coord_scale(move[!axis], distance, coord_abs(move[axis]), NULL));
    edge.low[!axis] -= move[!axis] < 0;
    edge.high[!axis] += move[!axis] > 0;
    return edge;
}

void walls_visit_entered(Walls *walls, const Hitbox *box, const Coord move[2],
                         const WallQuery *query, WallVisitor *visit, void *user)
{
    Crossings lines[2] = {crossings_of(walls, box, AXIS_X, move[AXIS_X]),
                          crossings_of(walls, box, AXIS_Y, move[AXIS_Y])};
    for (;;) {
        bool has_x = lines[AXIS_X].distance < lines[AXIS_X].end;
        bool has_y = lines[AXIS_Y].distance < lines[AXIS_Y].end;
        if (!has_x && !has_y)
            return;
        int axis = has_x ? AXIS_X : AXIS_Y;
        if (has_x && has_y &&
            coord_compare_products(lines[AXIS_X].distance, coord_abs(move[AXIS_Y]),
                                   lines[AXIS_Y].distance, coord_abs(move[AXIS_X])) > 0)
            axis = AXIS_Y;
        Hitbox edge = edge_after(box, move, axis, lines[axis].distance);
        walls_visit(walls, &edge, query, visit, user);
        lines[axis].distance += COORD_CELL;
    }
}
