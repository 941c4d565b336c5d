/* A move is a series of straight sweeps. After each, the box steps up, slips round the corner,
 * bounces or stops on the axis that was blocked. */
#include "collide/surroundings.h"

enum {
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

static void advance(MoveState *state, Coord x, Coord y)
{
    mover_tell_leg(state->mover, &state->result.box, x, y);
    state->result.box = hitbox_moved(&state->result.box, (const Coord[2]){x, y});
}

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
    advance(state, axis == AXIS_X ? sign * distance : 0, axis == AXIS_Y ? sign * distance : 0);
    if (state->left[axis] * sign > 0)
        state->left[axis] = sign * coord_max(state->left[axis] * sign - distance, 0);
    state->slips++;
}

/* It is positive if the box can step onto what it lies against. */
static Coord step_height(const MoveState *state, Side ahead)
{
    if (state->mover->step <= 0 || side_axis(ahead) != AXIS_X)
        return 0;
    return clearance(&state->around, &state->result.box, ahead, SIDE_UP, state->mover->step);
}

static bool step_up(MoveState *state, Side ahead)
{
    Coord rise = step_height(state, ahead);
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

typedef struct {
    const MoveState *state;
    Side ahead;
} StepBlock;

static void report_as_ahead(void *user, const Contact *contact)
{
    const StepBlock *block = user;
    Contact ahead = *contact;
    ahead.side = block->ahead;
    ahead.box = block->state->result.box;
    block->state->mover->listener(block->state->mover->user, &ahead);
}

/* A box at a step that is low enough was stopped by whatever is in the way of its rising. Returns
 * false if it is not at such a step. */
static bool report_step_blocker(const MoveState *state, Side ahead)
{
    const Surroundings *around = &state->around;
    Hitbox box = state->result.box, face;
    if (!state->mover->listener || state->mover->step <= 0 || side_axis(ahead) != AXIS_X ||
        !surroundings_face_bounds(around, &box, ahead, &face))
        return false;
    Coord rise = box.high[AXIS_Y] - face.low[AXIS_Y];
    if (rise > state->mover->step || rise >= hitbox_size(&box, AXIS_Y))
        return false;
    Coord room = surroundings_room(around, &box, SIDE_UP, rise);
    Side side = room < rise ? SIDE_UP : ahead;
    hitbox_shift(&box, AXIS_Y, -room);
    surroundings_contacts(around, &box, side, report_as_ahead, &(StepBlock){state, ahead});
    return surroundings_blocks(around, &box, side);
}

static bool have_way_made(MoveState *state, const Hitbox *probe, Side side)
{
    const Mover *mover = state->mover;
    if (!mover->way_maker ||
        !mover->way_maker(mover->user, &state->result.box, probe, side, state->left))
        return false;
    state->slips++;
    return true;
}

static void handle_block(MoveState *state, const Sweep *sweep)
{
    Side sides[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        sides[axis] = side_towards(axis, state->left[axis]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (sweep->blocked[axis] && state->slips < MOST_SLIPS &&
            have_way_made(state, &sweep->probe[axis], sides[axis]))
            return;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (sweep->blocked[axis] && state->slips < MOST_SLIPS &&
            (step_up(state, sides[axis]) || nudge_round(state, sides[axis])))
            return;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (sweep->blocked[axis]) {
            if (!report_step_blocker(state, sides[axis]))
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
    advance(state, 0, fall);
    state->result.stopped[AXIS_Y] = true;
    report(state, box, SIDE_DOWN);
}

/* A box that jumped up into a one-way slope lands with its uphill foot in it. From there it could
 * not walk on up, so it is stood on top. */
static void stand_on_slope(MoveState *state)
{
    const Hitbox *box = &state->result.box;
    Coord most = coord_scale(state->mover->step, hitbox_size(box, AXIS_X), COORD_PIXEL, NULL);
    Coord depth = surroundings_depth_in_slope(&state->around, box, most);
    if (depth > 0 && surroundings_room(&state->around, box, SIDE_UP, depth) == depth)
        advance(state, 0, -depth);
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
        advance(state, sweep.moved[AXIS_X], sweep.moved[AXIS_Y]);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            state->left[axis] -= sweep.moved[axis];
        if (blocked)
            handle_block(state, &sweep);
    }
    if (walking && state->result.bounces[AXIS_Y] == 0)
        stick_to_ground(state, box->low[AXIS_X] - start);
    if (mover->step > 0 && mover->move[AXIS_Y] > 0 && state->result.stopped[AXIS_Y])
        stand_on_slope(state);
}

/* Whether no wall lies on the way or against its end, as for most moves. */
static bool is_open_ground(const Obstacles *obstacles, const Mover *mover)
{
    const Coord longest = 2 * COORD_CELL; /* a long diagonal would cover much of the map */
    Walls *walls = obstacles->walls;
    if (obstacles->solid_count > 0 || !walls || walls->settings->solid_outside ||
        mover->leg_listener)
        return false;
    Hitbox way = mover->box;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (coord_abs(mover->move[axis]) > longest)
            return false;
        way.low[axis] += coord_min(mover->move[axis], 0) - 1;
        way.high[axis] += coord_max(mover->move[axis], 0) + 2;
    }
    return !walls_lie_near(walls, &way);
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
    state.around.step = mover->step;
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
    mover_tell_leg(mover, box, 0, 0);
    follow_move(&state);

    unsigned against = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (surroundings_blocks(&state.around, box, side) && step_height(&state, side) <= 0)
            against |= 1U << side;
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
