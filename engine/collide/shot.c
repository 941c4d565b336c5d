/* A shot makes one straight sweep. It is never pushed out, as that could put it beyond a wall. */
#include "collide/surroundings.h"

/* A point travels as the smallest box there is. On an edge it takes a side that is free, so that
 * it can leave a wall or skim along one. Returns false if it is inside something. */
static bool find_body(const Surroundings *around, const Hitbox *shot, Hitbox *body)
{
    for (int before = 0; before < 4; before++) {
        bool is_new = true;
        *body = *shot;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            int is_before = before >> axis & 1, is_thin = hitbox_size(shot, axis) == 0;
            is_new &= is_thin || !is_before;
            body->low[axis] -= is_thin && is_before;
            body->high[axis] += is_thin && !is_before;
        }
        if (is_new && !surroundings_overlaps(around, body))
            return true;
    }
    *body = *shot;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        body->high[axis] += hitbox_size(shot, axis) == 0;
    return false;
}

MoveResult collide_shoot(const Obstacles *obstacles, const Mover *mover)
{
    Surroundings around;
    Hitbox body;
    Contact contact = {0};
    MoveResult result = {.box = mover->box};
    surroundings_init(&around, obstacles, mover->drop);
    bool starts_free = find_body(&around, &mover->box, &body);
    mover_tell_leg(mover, &body, 0, 0);
    if (starts_free) {
        Sweep sweep;
        bool blocked = surroundings_sweep(&around, &body, mover->move, &sweep);
        mover_tell_leg(mover, &body, sweep.moved[AXIS_X], sweep.moved[AXIS_Y]);
        result.box = hitbox_moved(&mover->box, sweep.moved);
        if (!blocked)
            return result;
        int axis = sweep.blocked[AXIS_X] ? AXIS_X : AXIS_Y;
        Side side = side_towards(axis, mover->move[axis]);
        hitbox_shift(&result.box, axis, hitbox_edge(&body, side) - hitbox_edge(&mover->box, side));
        surroundings_contacts(&around, &sweep.probe[axis], side, contact_keep_first, &contact);
        result.sides = 1U << side;
    } else {
        surroundings_first_overlap(&around, &body, &contact);
        contact.side = SIDE_INSIDE;
    }
    if (mover->listener)
        mover->listener(mover->user, &contact);
    return result;
}
