/* A move is a series of straight sweeps. After each, the box steps up, slips round the corner,
 * bounces or stops on the axis that was blocked. */
#include "collide/surroundings.h"

enum {
    SLOWEST_REBOUND = COORD_PIXEL / 4,
    /* Past these a blocked axis just ends its move, so that any move is quick. */
    MOST_BOUNCES = 1000,
    MOST_SLIPS = 4096
};

typedef struct {
    Surroundings around;
    const Mover *mover;
    MoveResult result;
    Coord left[2], speed[2];
    Coord nudge_left;
    int slips;
    Coord last_bounce[2]; /* where the box was on that axis when it last bounced */
} MoveState;

/* Stuck boxes */

static bool can_walk_out(const Surroundings *around, const Hitbox *box)
{
    Hitbox bounds;
    surroundings_overlap_bounds(around, box, &bounds);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Coord needed =
            coord_abs(hitbox_edge(&bounds, side) - hitbox_edge(box, side_opposite(side)));
        if (needed <= COORD_LIMIT && surroundings_room(around, box, side, needed) == needed)
            return true;
    }
    return false;
}

static void start_inside(Surroundings *around, Hitbox *box, bool push_out)
{
    Coord way[2];
    if (!surroundings_way_out(around, box, way)) {
        /* The box is buried, so it may cross seams. Those between solids stay closed if it has
         * another way out, since otherwise a crushed box would fall through its floor. */
        around->open_wall_seams[AXIS_X] = around->open_wall_seams[AXIS_Y] = true;
        around->open_solid_seams = !can_walk_out(around, box);
        return;
    }
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (push_out)
            hitbox_shift(box, axis, way[axis]);
        else /* Partly sunk in a floor or a wall, it slides along that. */
            around->open_wall_seams[axis] =
                way[axis] == 0 && coord_abs(way[!axis]) < hitbox_size(box, !axis);
    }
}

/* Slipping past */

/* How far the box must go towards `aside` to be free to go on towards `ahead`, or -1 if that is
 * more than `most` or something is in the way. */
static Coord clearance(const Surroundings *around, const Hitbox *box, Side ahead, Side aside,
                       Coord most)
{
    Hitbox moved = *box, bounds;
    Coord distance = 0;
    while (surroundings_face_bounds(around, &moved, ahead, &bounds)) {
        Coord more =
            coord_abs(hitbox_edge(&bounds, aside) - hitbox_edge(&moved, side_opposite(aside)));
        distance += more;
        if (distance > most)
            return -1;
        hitbox_shift(&moved, side_axis(aside), side_sign(aside) * more);
    }
    return surroundings_room(around, box, aside, distance) == distance ? distance : -1;
}

/* What is left of the move in the same direction counts towards the slip. */
static void slip(MoveState *state, Side aside, Coord distance)
{
    int axis = side_axis(aside), sign = side_sign(aside);
    hitbox_shift(&state->result.box, axis, sign * distance);
    if (state->left[axis] * sign > 0)
        state->left[axis] = sign * coord_max(state->left[axis] * sign - distance, 0);
    state->slips++;
}

static bool step_up(MoveState *state, Side ahead)
{
    if (state->mover->step <= 0 || side_axis(ahead) != AXIS_X)
        return false;
    Coord rise = clearance(&state->around, &state->result.box, ahead, SIDE_UP, state->mover->step);
    if (rise > 0)
        slip(state, SIDE_UP, rise);
    return rise > 0;
}

/* A box is never nudged against the way that it is going. */
static bool nudge_round(MoveState *state, Side ahead)
{
    int across = !side_axis(ahead);
    Coord shortest = -1;
    Side best = ahead;
    for (int sign = -1; sign <= 1 && state->nudge_left > 0; sign += 2) {
        Side aside = side_towards(across, sign);
        if (state->speed[across] * sign < 0)
            continue;
        Coord distance =
            clearance(&state->around, &state->result.box, ahead, aside, state->nudge_left);
        if (distance > 0 && (shortest < 0 || distance < shortest)) {
            shortest = distance;
            best = aside;
        }
    }
    if (shortest < 0)
        return false;
    state->nudge_left -= shortest;
    slip(state, best, shortest);
    return true;
}

/* Being blocked */

static Coord rebound(Coord value, Coord bounce)
{
    if (bounce == COORD_PIXEL)
        return -value;
    return coord_clamp(-coord_scale(value, bounce, COORD_PIXEL, NULL), -COORD_LIMIT, COORD_LIMIT);
}

static void bounce_or_stop(MoveState *state, Side side)
{
    MoveResult *result = &state->result;
    int axis = side_axis(side);
    Coord bounce = state->mover->bounce, place = result->box.low[axis];
    Coord speed = bounce > 0 ? rebound(state->speed[axis], bounce) : 0;
    if (bounce < COORD_PIXEL && coord_abs(speed) < SLOWEST_REBOUND) {
        result->stopped[axis] = true;
        state->left[axis] = 0;
        return;
    }
    bool wedged = result->bounces[axis] > 0 && state->last_bounce[axis] == place;
    result->bounces[axis]++;
    result->sides |= 1U << side;
    state->last_bounce[axis] = place;
    state->speed[axis] = speed;
    bool goes_on = !wedged && result->bounces[axis] < MOST_BOUNCES;
    state->left[axis] = goes_on ? rebound(state->left[axis], bounce) : 0;
}

static void report(const MoveState *state, const Hitbox *probe, Side side)
{
    if (state->mover->listener)
        surroundings_contacts(&state->around, probe, side, state->mover->listener,
                              state->mover->user);
}

static void handle_block(MoveState *state, const Sweep *sweep)
{
    Side sides[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        sides[axis] = side_towards(axis, state->left[axis]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (sweep->blocked[axis] && state->slips < MOST_SLIPS &&
            (step_up(state, sides[axis]) || nudge_round(state, sides[axis])))
            return;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (sweep->blocked[axis]) {
            report(state, &sweep->probe[axis], sides[axis]);
            bounce_or_stop(state, sides[axis]);
        }
    }
}

/* Keeps a walking box on a slope that falls away. */
static void stick_to_ground(MoveState *state, Coord walked)
{
    Hitbox *box = &state->result.box;
    Coord pixels = (coord_abs(walked) + COORD_PIXEL - 1) >> COORD_SHIFT;
    Coord reach = coord_scale(state->mover->step, pixels, 1, NULL);
    Coord fall = surroundings_room(&state->around, box, SIDE_DOWN, reach + 1);
    if (fall == 0 || fall > reach)
        return;
    hitbox_shift(box, AXIS_Y, fall);
    state->result.stopped[AXIS_Y] = true;
    report(state, box, SIDE_DOWN);
}

static void follow_move(MoveState *state)
{
    const Mover *mover = state->mover;
    Hitbox *box = &state->result.box;
    Coord start = box->low[AXIS_X];
    bool walking = mover->step > 0 && mover->move[AXIS_Y] >= 0 &&
                   surroundings_blocks(&state->around, box, SIDE_DOWN);
    while (state->left[AXIS_X] || state->left[AXIS_Y]) {
        Sweep sweep;
        bool blocked = surroundings_sweep(&state->around, box, state->left, &sweep);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            hitbox_shift(box, axis, sweep.moved[axis]);
            state->left[axis] -= sweep.moved[axis];
        }
        if (blocked)
            handle_block(state, &sweep);
    }
    if (walking && state->result.bounces[AXIS_Y] == 0)
        stick_to_ground(state, box->low[AXIS_X] - start);
}

/* Whether no wall lies on the way or against its end, as for most moves. */
static bool is_open_ground(const Obstacles *obstacles, const Mover *mover)
{
    static const WallQuery any_wall = {.kind = FIND_SOLID_OR_ONEWAY};
    const Coord longest = 2 * COORD_CELL; /* a long diagonal would cover much of the map */
    Walls *walls = obstacles->walls;
    if (obstacles->solid_count > 0 || !walls || walls->settings->solid_outside)
        return false;
    Hitbox way = mover->box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (coord_abs(mover->move[axis]) > longest)
            return false;
        way.low[axis] += coord_min(mover->move[axis], 0) - 1;
        way.high[axis] += coord_max(mover->move[axis], 0) + 2;
    }
    return !walls_visit(walls, &way, &any_wall, NULL, NULL);
}

static MoveResult move_freely(const Mover *mover)
{
    MoveResult result = {.box = mover->box};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        hitbox_shift(&result.box, axis, mover->move[axis]);
    return result;
}

static MoveResult move_box(const Obstacles *obstacles, const Mover *mover, bool push_out)
{
    if (is_open_ground(obstacles, mover))
        return move_freely(mover);
    MoveState state;
    surroundings_init(&state.around, obstacles, mover->drop);
    state.mover = mover;
    state.result = (MoveResult){.box = mover->box};
    state.nudge_left = mover->nudge;
    state.slips = 0;
    Hitbox *box = &state.result.box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        state.left[axis] = state.speed[axis] = mover->move[axis];
        state.last_bounce[axis] = 0;
        /* A point travels as the smallest box there is, or it would slip through seams. */
        box->high[axis] += hitbox_size(box, axis) == 0;
    }
    if (surroundings_overlaps(&state.around, box))
        start_inside(&state.around, box, push_out || hitbox_is_empty(&mover->box));
    follow_move(&state);

    unsigned against = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        against |= (unsigned)surroundings_blocks(&state.around, box, side) << side;
    state.result.sides |= against;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (hitbox_size(&mover->box, axis) == 0) {
            box->low[axis] += against >> side_towards(axis, 1) & 1;
            box->high[axis] = box->low[axis];
        }
    }
    return state.result;
}

MoveResult collide_move(const Obstacles *obstacles, const Mover *mover)
{
    return move_box(obstacles, mover, true);
}

MoveResult collide_slide(const Obstacles *obstacles, const Mover *mover)
{
    return move_box(obstacles, mover, false);
}
