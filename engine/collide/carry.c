/* Lifts and crushers: solids that move whatever happens, and move bodies to suit. */
#include "collide/sweep.h"

/* A body left inside by an earlier crush goes on being pressed, if it is in the leading half. */
static bool press_on(const Hitbox *lift, const Coord move[2], const Hitbox *body, Shove *shove)
{
    int axis = coord_abs(move[AXIS_X]) > coord_abs(move[AXIS_Y]) ? AXIS_X : AXIS_Y;
    Side side = side_towards(axis, move[axis]);
    Coord lead = body->low[axis] + body->high[axis] - lift->low[axis] - lift->high[axis];
    if (move[axis] == 0 || lead * side_sign(side) < 0)
        return false;
    shove->move[axis] = hitbox_edge(&shove->lift, side) - hitbox_edge(body, side_opposite(side));
    shove->pressed[axis] = true;
    return true;
}

/* Seen from the lift, it is the body that moves, the other way. */
static bool run_into(const Surroundings *lift, const Coord move[2], const Hitbox *body,
                     Shove *shove)
{
    const Coord backwards[2] = {-move[AXIS_X], -move[AXIS_Y]};
    Sweep sweep;
    if (!surroundings_sweep(lift, body, backwards, &sweep))
        return false;
    int axis = sweep.blocked[AXIS_Y] ? AXIS_Y : AXIS_X;
    shove->move[axis] = move[axis] + sweep.moved[axis];
    shove->pressed[axis] = !lift->solids->oneway;
    return true;
}

bool collide_shove(const Solid *lift, const Coord move[2], const Hitbox *body, bool drop,
                   Shove *shove)
{
    Surroundings alone;
    surroundings_init(&alone, &(Obstacles){.solids = lift, .solid_count = 1}, drop);
    *shove = (Shove){.lift = lift->box};
    hitbox_shift(&shove->lift, AXIS_X, move[AXIS_X]);
    hitbox_shift(&shove->lift, AXIS_Y, move[AXIS_Y]);
    if (surroundings_blocks(&alone, body, SIDE_DOWN)) {
        shove->move[AXIS_X] = move[AXIS_X];
        shove->move[AXIS_Y] = move[AXIS_Y];
        shove->pressed[AXIS_Y] = move[AXIS_Y] < 0 && !lift->oneway;
        return true;
    }
    if (surroundings_overlaps(&alone, body))
        return press_on(&lift->box, move, body, shove);
    return run_into(&alone, move, body, shove);
}

bool collide_carry(const Obstacles *obstacles, const Shove *shove, Hitbox *body, bool drop)
{
    Mover mover = {.box = *body, .move = {shove->move[AXIS_X], shove->move[AXIS_Y]}, .drop = drop};
    MoveResult result = collide_slide(obstacles, &mover);
    *body = result.box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (shove->pressed[axis] && result.stopped[axis] &&
            hitbox_spans_meet(body, &shove->lift, !axis))
            return true;
    return false;
}
