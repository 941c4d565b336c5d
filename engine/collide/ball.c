/* A ball's move is a series of short straight legs. At each contact, what is left of the move and
 * the speed both turn by the normal of the surface. */
#include "collide/ball.h"

#include <string.h>

#include "collide/circle.h"

enum {
    /* Past these the move just ends, so that any move is quick. */
    MOST_LEGS = 8192,
    MOST_CONTACTS_IN_PLACE = 6,
    MOST_PUSHES = 12,
    NEARLY_TOUCHING = 3 * SLANT_SKIN
};

typedef struct {
    Surroundings around;
    const Mover *mover;
    Circle circle;
    BallResult result;
    Coord left[2];
    Coord slant[2]; /* the normal of the slope or corner that it slides on, or zeros */
    bool has_bounced;
    int contacts_in_place;
    Contact last_contact;
} BallState;

static Side side_facing(const Coord normal[2])
{
    int axis = coord_abs(normal[AXIS_X]) > coord_abs(normal[AXIS_Y]) ? AXIS_X : AXIS_Y;
    return side_towards(axis, -normal[axis]);
}

static Coord sign_of(Coord value)
{
    return (value > 0) - (value < 0);
}

static Coord longer_part(const Coord vector[2])
{
    return coord_max(coord_abs(vector[AXIS_X]), coord_abs(vector[AXIS_Y]));
}

static void halve(Coord vector[2])
{
    vector[AXIS_X] /= 2;
    vector[AXIS_Y] /= 2;
}

/* What lies round the ball */

static bool is_inside(const Surroundings *around, const Circle *circle)
{
    Hitbox square = circle_square(circle);
    WallCell cell;
    for (int i = 0; i < around->count; i++) {
        const Solid *solid = surroundings_solid(around, i);
        if (!solid->oneway && ball_overlaps(&square, solid))
            return true;
    }
    return ball_find_wall(around->walls, &square, &(WallQuery){.kind = FIND_SOLID}, &cell);
}

typedef struct {
    Circle circle;
    unsigned sides; /* that it lies against */
    Coord depth;    /* of the deepest overlap */
    Coord normal[2];
} Touches;

static void note_touch(void *user, const OutlinePart *part)
{
    Touches *touches = user;
    Coord gap, normal[2];
    if (!circle_gap(&touches->circle, part, &gap, normal))
        return;
    Coord leeway = normal[AXIS_X] && normal[AXIS_Y] ? NEARLY_TOUCHING : 0;
    Side side = side_facing(normal);
    if (gap <= leeway && (!part->oneway || (gap >= -leeway && side == SIDE_DOWN)))
        touches->sides |= 1U << side;
    if (-gap > touches->depth && !part->oneway) {
        touches->depth = -gap;
        memcpy(touches->normal, normal, sizeof normal);
    }
}

static Touches find_touches(const Surroundings *around, const Circle *circle)
{
    Touches touches = {.circle = *circle};
    Hitbox square = circle_square(circle), area = hitbox_grown(&square, NEARLY_TOUCHING);
    outline_visit(around, &area, note_touch, &touches);
    return touches;
}

/* Pushes it away from the deepest overlap, again and again. That fails if the centre is inside. */
static bool ease_out(const Surroundings *around, Circle *circle)
{
    Circle eased = *circle;
    for (int i = 0; i < MOST_PUSHES; i++) {
        Touches touches = find_touches(around, &eased);
        if (touches.depth == 0)
            return false;
        Coord *normal = touches.normal, scale = WHOLE_LEG / longer_part(normal);
        bool is_slanted = normal[AXIS_X] && normal[AXIS_Y];
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            normal[axis] *= scale;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            eased.centre[axis] += normal[axis] * touches.depth / vector_length(normal);
            eased.centre[axis] += is_slanted ? sign_of(normal[axis]) : 0;
            if (coord_abs(eased.centre[axis] - circle->centre[axis]) > 2 * circle->radius)
                return false;
        }
        if (!is_inside(around, &eased)) {
            *circle = eased;
            return true;
        }
    }
    return false;
}

/* A ball that cannot be pushed out can roll out, as edges block only what is in front of them. */
static bool push_out(const Surroundings *around, Circle *circle)
{
    Hitbox square = circle_square(circle);
    Coord way[2];
    if (ease_out(around, circle))
        return true;
    if (!surroundings_way_out(around, &square, way))
        return false;
    circle->centre[AXIS_X] += way[AXIS_X];
    circle->centre[AXIS_Y] += way[AXIS_Y];
    return true;
}

/* Legs */

static bool is_clear(const BallState *state, const Coord leg[2])
{
    const Surroundings *around = &state->around;
    Hitbox square = circle_square(&state->circle), way = hitbox_swept(&square, leg);
    for (int i = 0; i < around->count; i++)
        if (hitbox_overlaps(&surroundings_solid(around, i)->box, &way))
            return false;
    int first[2], last[2];
    return !walls_cells_under(around->walls, &way, first, last);
}

/* Returns false for a leg that is too long to sweep, which is only chosen where nothing is near. */
static bool choose_leg(const BallState *state, Coord leg[2])
{
    memcpy(leg, state->left, sizeof state->left);
    while (longer_part(leg) > LONGEST_LEG) {
        if (is_clear(state, leg))
            return false;
        halve(leg);
    }
    return true;
}

/* Rounding may have turned the leg a little into the surface that the ball slides on. */
static void steer_clear(const Coord slant[2], Coord leg[2])
{
    while (vector_dot(leg, slant) < 0)
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            leg[axis] += sign_of(slant[axis]);
}

typedef struct {
    const Circle *circle;
    const Coord *leg;
    Coord handicap; /* of corners, as a time: faces win, so that seams never deflect */
    bool found;
    Coord rank;
    CircleHit hit;
    OutlinePart part;
    Touches *at_end; /* it saves a search if the leg is the last and meets nothing */
} FirstHit;

static void keep_earliest(void *user, const OutlinePart *part)
{
    FirstHit *first = user;
    CircleHit hit;
    if (!first->found)
        note_touch(first->at_end, part);
    if (!circle_sweep(first->circle, first->leg, part, &hit))
        return;
    if (part->is_corner && first->handicap == 0)
        first->handicap = 4 * (Coord)WHOLE_LEG / longer_part(first->leg);
    Coord time = hit.time + (part->is_corner ? first->handicap : 0);
    Coord rank = 2 * time + side_axis(side_facing(hit.normal));
    if (first->found && rank >= first->rank)
        return;
    first->found = true;
    first->rank = rank;
    first->hit = hit;
    first->part = *part;
}

static void advance(BallState *state, const Coord move[2])
{
    Hitbox square = circle_square(&state->circle);
    mover_tell_leg(state->mover, &square, move[AXIS_X], move[AXIS_Y]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        state->circle.centre[axis] += move[axis];
}

/* Contacts */

static void report(BallState *state, const OutlinePart *part, Side side)
{
    const Surroundings *around = &state->around;
    Contact contact = {.solid = part->solid, .side = side, .box = circle_square(&state->circle)};
    if (part->solid == CONTACT_WALL) {
        contact.wall = walls_cell(around->walls, part->cell[AXIS_X], part->cell[AXIS_Y]);
    } else if (part->solid >= around->solid_count) {
        Hitbox beyond =
            circle_square(&(Circle){{state->circle.centre[0], state->circle.centre[1]}, 1});
        hitbox_shift(&beyond, side_axis(side), side_sign(side) * state->circle.radius);
        contact.solid = CONTACT_WALL;
        contact.wall = walls_outside_cell(around->walls, &beyond);
    }
    const Contact *last = &state->last_contact;
    if (last->side != side || last->solid != contact.solid ||
        memcmp(last->wall.cell, contact.wall.cell, sizeof last->wall.cell) != 0)
        state->mover->listener(state->mover->user, &contact);
    state->last_contact = contact;
}

/* The part of the vector that lies along the normal. */
static void project(const Coord vector[2], const Coord normal[2], Coord part[2])
{
    if (!normal[AXIS_X] || !normal[AXIS_Y]) {
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            part[axis] = normal[axis] ? vector[axis] : 0;
        return;
    }
    Coord whole = vector_dot(normal, normal), mixed = normal[AXIS_X] * normal[AXIS_Y];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        part[axis] = coord_scale(vector[axis], normal[axis] * normal[axis], whole, NULL) +
                     coord_scale(vector[!axis], coord_abs(mixed), whole, NULL) * sign_of(mixed);
}

static void turn(Coord vector[2], const Coord inward[2], Coord bounce)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord back = bounce == COORD_PIXEL || bounce == 0
                         ? inward[axis] * (bounce != 0)
                         : coord_scale(inward[axis], bounce, COORD_PIXEL, NULL);
        vector[axis] = coord_clamp(vector[axis] - inward[axis] - back, -COORD_LIMIT, COORD_LIMIT);
    }
}

static Coord bounce_for(Coord bounce, const Coord inward[2])
{
    if (bounce == 0 || bounce >= COORD_PIXEL || longer_part(inward) > WHOLE_LEG)
        return bounce;
    return vector_length(inward) * bounce >> COORD_SHIFT < SLOWEST_REBOUND ? 0 : bounce;
}

/* Whether sliding has turned it back on its move, as in the bottom of a hollow. */
static bool has_turned_back(const BallState *state)
{
    Coord now[2] = {state->left[AXIS_X], state->left[AXIS_Y]};
    Coord first[2] = {state->mover->move[AXIS_X], state->mover->move[AXIS_Y]};
    while (longer_part(now) > WHOLE_LEG)
        halve(now);
    while (longer_part(first) > WHOLE_LEG)
        halve(first);
    return !state->has_bounced && vector_dot(now, first) < 0;
}

static void come_to_rest(BallState *state)
{
    BallResult *result = &state->result;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        state->left[axis] = 0;
        result->speed[axis] = state->has_bounced ? result->speed[axis] : 0;
    }
    result->turned = true;
}

static void handle_hit(BallState *state, const FirstHit *first)
{
    BallResult *result = &state->result;
    const Coord *normal = first->hit.normal;
    Side side = side_facing(normal);
    bool is_slanted = normal[AXIS_X] && normal[AXIS_Y];
    if (state->mover->listener)
        report(state, &first->part, side);
    Coord inward[2];
    project(result->speed, normal, inward);
    Coord bounce = bounce_for(state->mover->bounce, inward);
    turn(result->speed, inward, bounce);
    project(state->left, normal, inward);
    /* A ball that is wedged between two walls slides on along them. */
    turn(state->left, inward, state->contacts_in_place < 2 ? bounce : 0);

    state->has_bounced |= bounce > 0;
    result->turned |= is_slanted;
    result->move.stopped[side_axis(side)] |= bounce == 0;
    result->move.bounces[side_axis(side)] += bounce > 0;
    result->move.sides |= (unsigned)(bounce > 0 || is_slanted) << side;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        state->slant[axis] = is_slanted ? normal[axis] : 0;
    state->contacts_in_place =
        longer_part(first->hit.moved) > NEARLY_TOUCHING ? 0 : state->contacts_in_place + 1;
    if (state->contacts_in_place > MOST_CONTACTS_IN_PLACE || has_turned_back(state))
        come_to_rest(state);
}

/* Returns whether it has also found what the ball now touches. */
static bool follow_leg(BallState *state, Touches *touches)
{
    Coord share[2], leg[2];
    FirstHit first = {.circle = &state->circle, .leg = leg, .at_end = touches};
    bool is_short = choose_leg(state, share);
    memcpy(leg, share, sizeof leg);
    if (is_short) {
        steer_clear(state->slant, leg);
        Hitbox square = circle_square(&state->circle), way = hitbox_swept(&square, leg);
        way = hitbox_grown(&way, NEARLY_TOUCHING);
        *touches = (Touches){.circle = state->circle};
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            touches->circle.centre[axis] += leg[axis];
        outline_visit(&state->around, &way, keep_earliest, &first);
    }
    advance(state, first.found ? first.hit.moved : leg);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        state->left[axis] -= first.found ? first.hit.moved[axis] : share[axis];
    if (first.found)
        handle_hit(state, &first);
    return is_short && !first.found;
}

/* Whether no wall lies on the way or against its end, as for most moves. */
static bool is_open_ground(const BallState *state)
{
    Walls *walls = state->around.walls;
    Hitbox square = circle_square(&state->circle), way = hitbox_swept(&square, state->left);
    /* A slope's edges lie within a pixel of what is drawn. */
    way = hitbox_grown(&way, walls->grain == COORD_SHIFT ? COORD_PIXEL + NEARLY_TOUCHING
                                                         : NEARLY_TOUCHING + 1);
    return state->around.count == 0 && !state->mover->leg_listener &&
           longer_part(state->left) <= LONGEST_LEG && !walls_lie_near(walls, &way);
}

static void follow_move(BallState *state)
{
    const Surroundings *around = &state->around;
    Circle *circle = &state->circle;
    bool starts_free = !is_inside(around, circle) || push_out(around, circle);
    Circle start = *circle;
    advance(state, (const Coord[2]){0, 0});
    Touches touches;
    bool has_touches = false;
    for (int legs = 0; legs < MOST_LEGS && longer_part(state->left) > 0; legs++)
        has_touches = follow_leg(state, &touches);
    if (!has_touches)
        touches = find_touches(around, circle);
    /* Rounding can leave it a unit or two inside a corner that it grazed. */
    if (touches.depth > 0 && starts_free && is_inside(around, circle)) {
        if (!ease_out(around, circle))
            *circle = start;
        touches = find_touches(around, circle);
    }
    state->result.move.sides |= touches.sides;
}

BallResult collide_ball(const Obstacles *obstacles, const Mover *mover)
{
    BallState state;
    surroundings_init(&state.around, obstacles, mover->drop);
    Circle start = circle_in(&mover->box);
    state.mover = mover;
    state.circle = start;
    /* A point travels as the smallest ball there is, or it would slip through seams. */
    state.circle.radius = coord_max(start.radius, 1);
    state.result = (BallResult){.speed = {mover->move[AXIS_X], mover->move[AXIS_Y]}};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        state.left[axis] = mover->move[axis];
        state.slant[axis] = 0;
    }
    state.has_bounced = false;
    state.contacts_in_place = 0;
    state.last_contact = (Contact){.side = SIDE_INSIDE};
    if (is_open_ground(&state))
        advance(&state, mover->move);
    else
        follow_move(&state);
    const Coord moved[2] = {state.circle.centre[AXIS_X] - start.centre[AXIS_X],
                            state.circle.centre[AXIS_Y] - start.centre[AXIS_Y]};
    state.result.move.box = hitbox_moved(&mover->box, moved);
    return state.result;
}
