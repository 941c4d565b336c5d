/* The pusher makes an ordinary move. Each time that a movable blocks it, the train of movables
 * ahead is first moved as far as the pusher will follow, from the front backwards. */
#include "collide/shove.h"

#include "collide/box_tree.h"
#include "collide/surroundings.h"

typedef struct {
    const ShoveJob *job;
    const WallSettings *pusher_walls;
    Solid *seen; /* the movables and the solids, as the pusher meets them */
    Obstacles all;
    bool reaches_downhill;
    BoxFinder movables, solids;
    Solid *nearby;
    int *found, *found_ahead;
    int *train; /* the movables that are pushed, the first `touched` by the pusher itself */
    int train_count, touched;
    bool may_climb; /* one of the train has a step */
} Shoving;

/* The pusher or a movable, about to move. */
typedef struct {
    Hitbox box;
    Coord step;
    bool drop;
    const WallSettings *walls;
} Body;

static Body pusher_at(const Shoving *shoving, const Hitbox *box)
{
    const Mover *pusher = shoving->job->pusher;
    return (Body){*box, pusher->step, pusher->drop, shoving->pusher_walls};
}

static Body body_of(const Shoving *shoving, const Movable *movable)
{
    return (Body){movable->body.box, coord_max(movable->step, shoving->job->pusher->step),
                  movable->drop, movable->walls};
}

/* Sliding one body */

/* How far up or down slopes may take a body that goes so far. */
static Coord climb_over(const Body *body, Side side, Coord distance)
{
    if (body->step == 0 || side_axis(side) != AXIS_X)
        return 0;
    return coord_min(coord_scale(body->step, (distance >> COORD_SHIFT) + 2, 1, NULL), COORD_LIMIT);
}

/* All that could matter to the slide. The margin is for a body that starts inside something. */
static Hitbox reach_of(const Body *body, Side side, Coord distance)
{
    Coord move[2] = {0, 0};
    move[side_axis(side)] = side_sign(side) * distance;
    Hitbox reach = hitbox_swept(&body->box, move);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord margin = hitbox_size(&body->box, axis) + 2;
        margin += axis == AXIS_Y ? climb_over(body, side, distance) : 0;
        reach.low[axis] -= margin;
        reach.high[axis] += margin;
    }
    return reach;
}

/* Where the body ends among the solids, and the first `count` of `nearby`. */
static Hitbox slide(Shoving *shoving, const Body *body, Side side, Coord distance, int count)
{
    const Obstacles *fixed = shoving->job->obstacles;
    Hitbox reach = reach_of(body, side, distance);
    int found = box_finder_find(&shoving->solids, &reach, shoving->found);
    for (int i = 0; i < found; i++)
        shoving->nearby[count++] = fixed->solids[shoving->found[i]];
    Mover mover = {.box = body->box, .step = body->step, .drop = body->drop};
    mover.move[side_axis(side)] = side_sign(side) * distance;
    walls_use(fixed->walls, body->walls);
    Hitbox end = collide_slide(&(Obstacles){fixed->walls, shoving->nearby, count}, &mover).box;
    walls_use(fixed->walls, shoving->pusher_walls);
    return end;
}

static Coord distance_gone(const Hitbox *from, const Hitbox *to, Side side)
{
    return (hitbox_edge(to, side) - hitbox_edge(from, side)) * side_sign(side);
}

/* How far the body goes before it pushes the other, or -1 if not within `most`. On a steep slope
 * the two are not level, so what counts is whether the body would walk into the other's place. */
static Coord gap_before_pushing(Shoving *shoving, const Body *body, const Solid *other, Side side,
                                Coord most)
{
    const Hitbox *box = &other->box;
    Coord gap =
        (hitbox_edge(box, side_opposite(side)) - hitbox_edge(&body->box, side)) * side_sign(side);
    if (gap < 0 || gap >= most || hitbox_is_empty(box) ||
        (other->oneway && (side != SIDE_DOWN || body->drop)))
        return -1;
    if (hitbox_spans_meet(&body->box, box, !side_axis(side)))
        return gap;
    Coord walk = coord_min(gap + hitbox_size(box, AXIS_X), COORD_LIMIT);
    Hitbox climbed = hitbox_grown(&body->box, climb_over(body, side, walk));
    if (side_axis(side) != AXIS_X || !hitbox_spans_meet(&climbed, box, AXIS_Y))
        return -1;
    Hitbox end = slide(shoving, body, side, walk, 0);
    return hitbox_overlaps(&end, box) ? gap : -1;
}

/* A movable up or down the slope ahead is shown to the pusher stretched to the pusher's level. */
static void show_movables(Shoving *shoving, const Hitbox *box, Coord move)
{
    const ShoveJob *job = shoving->job;
    Body pusher = pusher_at(shoving, box);
    for (int i = 0; i < job->movable_count; i++) {
        Solid *seen = &shoving->seen[i];
        *seen = job->movables[i].body;
        if (pusher.step == 0 || hitbox_spans_meet(&seen->box, box, AXIS_Y) ||
            (seen->box.low[AXIS_Y] > box->low[AXIS_Y] && !shoving->reaches_downhill) ||
            gap_before_pushing(shoving, &pusher, seen, side_towards(AXIS_X, move),
                               coord_abs(move)) < 0)
            continue;
        seen->box.low[AXIS_Y] = coord_min(seen->box.low[AXIS_Y], box->low[AXIS_Y]);
        seen->box.high[AXIS_Y] = coord_max(seen->box.high[AXIS_Y], box->high[AXIS_Y]);
    }
}

/* The train */

static void join_train(Shoving *shoving, int index, Coord slack)
{
    Movable *movable = &shoving->job->movables[index];
    if (!movable->in_train)
        shoving->train[shoving->train_count++] = index;
    movable->slack = movable->in_train ? coord_min(movable->slack, slack) : slack;
    movable->in_train = true;
}

static void join_touched(void *user, const Contact *contact)
{
    Shoving *shoving = user;
    if (contact->solid != CONTACT_WALL)
        join_train(shoving, contact->solid, 0);
}

/* Brings the rearmost of the train's rest to the place `at`. Nothing left can push that one, so its
 * slack is final. */
static Movable *take_rearmost(Shoving *shoving, int at, Side side)
{
    Movable *movables = shoving->job->movables;
    int *train = shoving->train;
    for (int i = at + 1; at >= shoving->touched && i < shoving->train_count; i++) {
        if (distance_gone(&movables[train[at]].body.box, &movables[train[i]].body.box, side) < 0) {
            int other = train[i];
            train[i] = train[at];
            train[at] = other;
        }
    }
    return &movables[train[at]];
}

/* Adds to the train what the body pushes on its way. One that covers the body's whole face will
 * push whatever lies beyond, so the search starts short and stops there. */
static void join_ahead(Shoving *shoving, const Body *body, Side side, Coord way, Coord slack)
{
    int across = !side_axis(side);
    for (Coord length = 2 * COORD_CELL;; length *= 4) {
        bool is_covered = false;
        length = coord_min(length, way);
        Hitbox reach = reach_of(body, side, length);
        int count = box_finder_find(&shoving->movables, &reach, shoving->found_ahead);
        for (int i = 0; i < count; i++) {
            const Solid *other = &shoving->job->movables[shoving->found_ahead[i]].body;
            Coord gap = gap_before_pushing(shoving, body, other, side, length);
            if (gap < 0)
                continue;
            join_train(shoving, shoving->found_ahead[i], slack + gap);
            is_covered |= !other->oneway && other->box.low[across] <= body->box.low[across] &&
                          other->box.high[across] >= body->box.high[across] &&
                          shoving->job->movables[shoving->found_ahead[i]].drop == body->drop;
        }
        if (is_covered || length == way)
            return;
    }
}

/* Finds all that the touched movables push in turn. Returns how much of `distance` they allow. */
static Coord plan_train(Shoving *shoving, Side side, Coord distance)
{
    const ShoveJob *job = shoving->job;
    shoving->movables.count = shoving->movables.searches = 0;
    shoving->may_climb = false;
    for (int i = 0; i < job->movable_count; i++)
        box_finder_add(&shoving->movables, &job->movables[i].body.box, i);
    for (int at = 0; at < shoving->train_count; at++) {
        const Movable *movable = take_rearmost(shoving, at, side);
        if (movable->slack >= distance)
            continue;
        Body body = body_of(shoving, movable);
        Hitbox end = slide(shoving, &body, side, distance - movable->slack, 0);
        Coord way = distance_gone(&body.box, &end, side);
        distance = movable->slack + way;
        join_ahead(shoving, &body, side, way, movable->slack);
        shoving->may_climb |= climb_over(&body, side, way) > 0;
    }
    return distance;
}

/* `strayed` holds how far the other movables may be from where the finder has them. */
static Hitbox slide_among_all(Shoving *shoving, int index, Side side, Coord distance,
                              const Hitbox *strayed)
{
    const Movable *movables = shoving->job->movables;
    Body body = body_of(shoving, &movables[index]);
    Hitbox reach = reach_of(&body, side, distance);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        reach.low[axis] -= strayed->high[axis];
        reach.high[axis] -= strayed->low[axis];
    }
    int found = box_finder_find(&shoving->movables, &reach, shoving->found), count = 0;
    for (int i = 0; i < found; i++)
        if (shoving->found[i] != index)
            shoving->nearby[count++] = movables[shoving->found[i]].body;
    return slide(shoving, &body, side, distance, count);
}

/* The plan is exact unless something may climb. Returns whether any of the touched gave way. */
static bool move_train(Shoving *shoving, Side side, Coord distance)
{
    bool gave_way = false;
    Hitbox strayed = {{0, 0}, {0, 0}};
    for (int at = shoving->train_count - 1; at >= 0; at--) {
        Movable *movable = &shoving->job->movables[shoving->train[at]];
        Hitbox *box = &movable->body.box, start = *box;
        movable->in_train = false;
        if (movable->slack >= distance)
            continue;
        if (shoving->may_climb)
            *box = slide_among_all(shoving, shoving->train[at], side, distance - movable->slack,
                                   &strayed);
        else
            hitbox_shift(box, side_axis(side), side_sign(side) * (distance - movable->slack));
        Coord x = box->low[AXIS_X] - start.low[AXIS_X], y = box->low[AXIS_Y] - start.low[AXIS_Y];
        hitbox_include(&strayed, &(Hitbox){{x, y}, {x, y}});
        gave_way |= at < shoving->touched && distance_gone(&start, box, side) > 0;
    }
    return gave_way;
}

/* The pusher */

/* How far a pusher that also moves across goes before it slips off the end of `other`. */
static Coord distance_on_face(const Hitbox *box, const Hitbox *other, int axis, const Coord move[2])
{
    if (move[!axis] == 0)
        return COORD_LIMIT;
    Side aside = side_towards(!axis, move[!axis]);
    Coord across = coord_abs(hitbox_edge(other, aside) - hitbox_edge(box, side_opposite(aside)));
    bool exact;
    Coord along = coord_scale(across, coord_abs(move[axis]), coord_abs(move[!axis]), &exact);
    return along + !exact;
}

/* Hides from the pusher a movable that it touches, and those that this one would meet first. */
static void hide_lane(Shoving *shoving, int touched, Side side)
{
    const Hitbox *box = &shoving->job->movables[touched].body.box;
    for (int i = 0; i < shoving->job->movable_count; i++) {
        const Solid *other = &shoving->job->movables[i].body;
        Coord gap = hitbox_edge(&other->box, side_opposite(side)) - hitbox_edge(box, side);
        if (i == touched || (!other->oneway && gap * side_sign(side) >= 0 &&
                             hitbox_spans_meet(box, &other->box, !side_axis(side))))
            shoving->seen[i] = (Solid){0};
    }
}

/* How far the pusher would go on if the touched movables gave way. Too little only costs another
 * turn, whereas too much would leave a gap. */
static Coord distance_to_push(Shoving *shoving, const Hitbox *box, Side side, const Coord left[2])
{
    const Mover *pusher = shoving->job->pusher;
    int axis = side_axis(side);
    Coord move[2] = {left[AXIS_X], left[AXIS_Y]}, distance = coord_abs(left[axis]);
    Surroundings around;
    surroundings_init(&around, shoving->job->obstacles, pusher->drop);
    if (move[!axis] && surroundings_blocks(&around, box, side_towards(!axis, move[!axis])))
        move[!axis] = pusher->bounce > 0 ? -move[!axis] : 0;
    for (int i = 0; i < shoving->touched; i++) {
        const Hitbox *seen = &shoving->seen[shoving->train[i]].box;
        distance = coord_min(distance, distance_on_face(box, seen, axis, move));
    }
    for (int i = 0; i < shoving->touched; i++)
        hide_lane(shoving, shoving->train[i], side);
    surroundings_init(&around, &shoving->all, pusher->drop);
    around.step = pusher->step;
    Sweep sweep;
    surroundings_sweep(&around, box, move, &sweep);
    /* In a corner between two movables, each would otherwise wait for the other, unit by unit. */
    if (sweep.blocked[!axis] && coord_abs(sweep.moved[axis]) < COORD_PIXEL / 4) {
        move[!axis] = 0;
        surroundings_sweep(&around, box, move, &sweep);
    }
    if (sweep.moved[axis] != 0)
        return coord_min(coord_abs(sweep.moved[axis]), distance);
    /* It may be at a step, which it will take once the way is clear. */
    Mover stepper = {.box = *box, .step = pusher->step, .drop = pusher->drop};
    stepper.move[axis] = side_sign(side) * coord_min(distance, COORD_PIXEL);
    Hitbox end = collide_slide(&shoving->all, &stepper).box;
    return distance_gone(box, &end, side);
}

/* The listener hears once of each movable, however many turns it takes to push it. */
static void pass_contact(void *user, const Contact *contact)
{
    const ShoveJob *job = ((Shoving *)user)->job;
    if (contact->solid != CONTACT_WALL && contact->solid < job->movable_count) {
        Movable *movable = &job->movables[contact->solid];
        if (movable->pushed >> contact->side & 1)
            return;
        movable->pushed |= 1U << contact->side;
    }
    if (job->pusher->listener)
        job->pusher->listener(job->pusher->user, contact);
}

static void pass_leg(void *user, const Hitbox *from, const Coord move[2])
{
    mover_tell_leg(((Shoving *)user)->job->pusher, from, move[AXIS_X], move[AXIS_Y]);
}

static bool make_way(void *user, const Hitbox *box, const Hitbox *probe, Side side,
                     const Coord left[2])
{
    Shoving *shoving = user;
    const ShoveJob *job = shoving->job;
    Surroundings movables;
    surroundings_init(&movables, &(Obstacles){NULL, shoving->seen, job->movable_count},
                      job->pusher->drop);
    shoving->train_count = 0;
    surroundings_contacts(&movables, probe, side, join_touched, shoving);
    shoving->touched = shoving->train_count;
    if (shoving->touched == 0)
        return false;
    bool is_downhill = false;
    for (int i = 0; i < shoving->touched && side_axis(side) == AXIS_X; i++)
        is_downhill |= job->movables[shoving->train[i]].body.box.low[AXIS_Y] >= probe->high[AXIS_Y];

    Coord distance = plan_train(shoving, side, distance_to_push(shoving, box, side, left));
    bool gave_way = move_train(shoving, side, distance);
    for (int i = 0; i < shoving->touched && gave_way; i++)
        pass_contact(shoving, &(Contact){.solid = shoving->train[i], .side = side, .box = *box});
    /* One that is stuck below the pusher's feet can be walked onto. */
    bool walks_on = !gave_way && is_downhill && shoving->reaches_downhill;
    shoving->reaches_downhill &= !walks_on;
    show_movables(shoving, box, left[AXIS_X]);
    return gave_way || walks_on;
}

size_t collide_shove_memory(int movable_count, int solid_count)
{
    size_t each = sizeof(BoxTreeItem) + 2 * sizeof(BoxTreeNode) + 2 * sizeof(Solid) + sizeof(int);
    return movable_count * (each + 2 * sizeof(int)) + solid_count * each;
}

static Shoving lay_out_memory(const ShoveJob *job)
{
    int movables = job->movable_count, count = movables + job->obstacles->solid_count;
    BoxTreeItem *items = job->memory;
    BoxTreeNode *nodes = (BoxTreeNode *)(items + count);
    Solid *seen = (Solid *)(nodes + 2 * count);
    int *found = (int *)(seen + 2 * count);
    return (Shoving){.job = job,
                     .pusher_walls = job->obstacles->walls->settings,
                     .seen = seen,
                     .all = {job->obstacles->walls, seen, count},
                     .reaches_downhill = true,
                     .movables = {.tree = {items, nodes, 0}},
                     .solids = {.tree = {items + movables, nodes + 2 * movables, 0}},
                     .nearby = seen + count,
                     .found = found,
                     .found_ahead = found + count,
                     .train = found + count + movables};
}

MoveResult collide_shove(const ShoveJob *job)
{
    Shoving shoving = lay_out_memory(job);
    for (int i = 0; i < job->obstacles->solid_count; i++) {
        shoving.seen[job->movable_count + i] = job->obstacles->solids[i];
        box_finder_add(&shoving.solids, &job->obstacles->solids[i].box, i);
    }
    Mover mover = *job->pusher;
    mover.listener = pass_contact;
    mover.leg_listener = mover.leg_listener ? pass_leg : NULL;
    mover.way_maker = make_way;
    mover.user = &shoving;
    show_movables(&shoving, &mover.box, mover.move[AXIS_X]);
    return collide_move(&shoving.all, &mover);
}
