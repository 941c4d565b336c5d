/* The lift makes demands of the bodies that it touches, and each body that moves makes demands of
 * those on top of it. A body follows the largest, so the order of the list does not matter. */
#include "collide/carry.h"

#include <assert.h>

#include "collide/box_tree.h"
#include "collide/surroundings.h"

/* A body is moved again when a larger demand reaches it, but no more often than this. */
enum { MOST_TURNS = 16 };

typedef struct {
    const CarryJob *job;
    BoxFinder feet, solids;
    Solid *nearby;
    int *found;
    int *queue; /* a ring of the bodies whose demand has grown */
    int queue_start, queue_count;
} Carrying;

/* Demands */

/* A body left inside by an earlier crush goes on being pressed, if it is in the leading half. */
static bool press_on(const Hitbox *lift, const Coord move[2], const Hitbox *body,
                     CarryDemand *demand)
{
    int axis = coord_abs(move[AXIS_X]) > coord_abs(move[AXIS_Y]) ? AXIS_X : AXIS_Y;
    Side side = side_towards(axis, move[axis]);
    Coord lead = body->low[axis] + body->high[axis] - lift->low[axis] - lift->high[axis];
    if (move[axis] == 0 || lead * side_sign(side) < 0)
        return false;
    demand->move[axis] =
        hitbox_edge(&demand->presser, side) - hitbox_edge(body, side_opposite(side));
    demand->pressed[axis] = true;
    return true;
}

/* Seen from the lift, it is the body that moves, the other way. */
static bool run_into(const Surroundings *lift, const Coord move[2], const Hitbox *body,
                     CarryDemand *demand)
{
    const Coord backwards[2] = {-move[AXIS_X], -move[AXIS_Y]};
    Sweep sweep;
    if (!surroundings_sweep(lift, body, backwards, &sweep))
        return false;
    int axis = sweep.blocked[AXIS_Y] ? AXIS_Y : AXIS_X;
    demand->move[axis] = move[axis] + sweep.moved[axis];
    demand->pressed[axis] = !lift->solids->oneway;
    return true;
}

/* Returns false if the lift neither carries the body nor meets it. */
static bool find_demand(const Solid *lift, const Coord move[2], const Hitbox *body, bool drop,
                        CarryDemand *demand)
{
    Surroundings alone;
    surroundings_init(&alone, &(Obstacles){.solids = lift, .solid_count = 1}, drop);
    *demand = (CarryDemand){.presser = hitbox_moved(&lift->box, move)};
    if (surroundings_blocks(&alone, body, SIDE_DOWN)) {
        demand->move[AXIS_X] = move[AXIS_X];
        demand->move[AXIS_Y] = move[AXIS_Y];
        demand->pressed[AXIS_Y] = move[AXIS_Y] < 0 && !lift->oneway;
        return true;
    }
    if (surroundings_overlaps(&alone, body))
        return press_on(&lift->box, move, body, demand);
    return run_into(&alone, move, body, demand);
}

static void make_demand(Carrying *carrying, int index, const CarryDemand *demand)
{
    CarriedBody *body = &carrying->job->bodies[index];
    bool grew = body->turns == 0;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord more = coord_abs(demand->move[axis]) - coord_abs(body->demand.move[axis]);
        if (more < 0 || (more == 0 && (body->demand.pressed[axis] || !demand->pressed[axis])))
            continue;
        grew = true;
        body->demand.move[axis] = demand->move[axis];
        body->demand.pressed[axis] = demand->pressed[axis];
        if (demand->pressed[axis])
            body->demand.presser = demand->presser;
    }
    body->carried = true;
    if (!grew || body->queued || body->turns == MOST_TURNS)
        return;
    int size = carrying->job->body_count;
    assert(carrying->queue_count < size);
    body->queued = true;
    carrying->queue[(carrying->queue_start + carrying->queue_count++) % size] = index;
}

/* A body is a one-way lift to the others: it carries those on it, and picks up those that it
 * rises into. It presses them only if it is pressed itself. */
static void pass_demand_up(Carrying *carrying, const CarriedBody *support)
{
    const Hitbox *start = &support->start.box;
    if (hitbox_is_empty(start))
        return;
    const Coord move[2] = {support->end.low[AXIS_X] - start->low[AXIS_X],
                           support->end.low[AXIS_Y] - start->low[AXIS_Y]};
    Hitbox above = hitbox_swept(start, move);
    above.high[AXIS_Y] = start->low[AXIS_Y] + 1;
    int count = box_finder_find(&carrying->feet, &above, carrying->found);
    for (int i = 0; i < count; i++) {
        const CarriedBody *rider = &carrying->job->bodies[carrying->found[i]];
        CarryDemand demand;
        if (!find_demand(&(Solid){.box = *start, .oneway = true}, move, &rider->start.box,
                         rider->drop && support->start.oneway, &demand))
            continue;
        demand.pressed[AXIS_Y] =
            move[AXIS_Y] < 0 && support->demand.pressed[AXIS_Y] && !support->start.oneway;
        make_demand(carrying, carrying->found[i], &demand);
    }
}

/* Moving */

/* The margin is for a body that starts inside something, and looks for its way out. */
static Obstacles obstacles_near(Carrying *carrying, const CarriedBody *body)
{
    const Obstacles *all = carrying->job->obstacles;
    const Hitbox *start = &body->start.box;
    Hitbox reach = hitbox_swept(start, body->demand.move);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        reach.low[axis] -= hitbox_size(start, axis) + 1;
        reach.high[axis] += hitbox_size(start, axis) + 2;
    }
    int count = box_finder_find(&carrying->solids, &reach, carrying->found);
    for (int i = 0; i < count; i++)
        carrying->nearby[i] = all->solids[carrying->found[i]];
    walls_use(all->walls, body->walls);
    return (Obstacles){all->walls, carrying->nearby, count};
}

static void move_body(Carrying *carrying, CarriedBody *body)
{
    const CarryDemand *demand = &body->demand;
    Obstacles obstacles = obstacles_near(carrying, body);
    Mover mover = {.box = body->start.box,
                   .move = {demand->move[AXIS_X], demand->move[AXIS_Y]},
                   .drop = body->drop};
    MoveResult result = collide_slide(&obstacles, &mover);
    body->end = result.box;
    body->crushed = false;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        body->crushed |= demand->pressed[axis] && result.stopped[axis] &&
                         hitbox_spans_meet(&body->end, &demand->presser, !axis);
}

static void spread_demands(Carrying *carrying, bool among_obstacles)
{
    const CarryJob *job = carrying->job;
    for (int i = 0; i < job->body_count; i++) {
        CarriedBody *body = &job->bodies[i];
        CarryDemand demand;
        *body = (CarriedBody){.start = body->start, .drop = body->drop, .walls = body->walls};
        if (find_demand(&job->lift, job->move, &body->start.box, body->drop, &demand))
            make_demand(carrying, i, &demand);
    }
    while (carrying->queue_count > 0) {
        CarriedBody *body = &job->bodies[carrying->queue[carrying->queue_start]];
        carrying->queue_start = (carrying->queue_start + 1) % job->body_count;
        carrying->queue_count--;
        body->queued = false;
        body->turns++;
        if (among_obstacles)
            move_body(carrying, body);
        else
            body->end = hitbox_moved(&body->start.box, body->demand.move);
        pass_demand_up(carrying, body);
    }
}

size_t collide_carry_memory(int body_count, int solid_count)
{
    size_t each = sizeof(BoxTreeItem) + 2 * sizeof(BoxTreeNode) + sizeof(int);
    return body_count * (each + sizeof(int)) + solid_count * (each + sizeof(Solid));
}

static Carrying lay_out_memory(const CarryJob *job)
{
    int bodies = job->body_count, solids = job->obstacles->solid_count;
    BoxTreeItem *items = job->memory;
    BoxTreeNode *nodes = (BoxTreeNode *)(items + bodies + solids);
    Solid *nearby = (Solid *)(nodes + 2 * (bodies + solids));
    int *queue = (int *)(nearby + solids);
    return (Carrying){.job = job,
                      .feet = {.tree = {items, nodes, 0}},
                      .solids = {.tree = {items + bodies, nodes + 2 * bodies, 0}},
                      .nearby = nearby,
                      .queue = queue,
                      .found = queue + bodies};
}

void collide_carry(const CarryJob *job)
{
    Carrying carrying = lay_out_memory(job);
    for (int i = 0; i < job->body_count; i++) {
        Hitbox feet = job->bodies[i].start.box;
        feet.low[AXIS_Y] = feet.high[AXIS_Y]++;
        box_finder_add(&carrying.feet, &feet, i);
    }
    /* Bodies that move together are not in each other's way, though they may be among the solids.
     * A first pass, through empty space, finds which they are. */
    if (job->obstacles->solid_count > 0)
        spread_demands(&carrying, false);
    for (int i = 0; i < job->obstacles->solid_count; i++)
        if (job->body_of_solid[i] < 0 || !job->bodies[job->body_of_solid[i]].carried)
            box_finder_add(&carrying.solids, &job->obstacles->solids[i].box, i);
    spread_demands(&carrying, true);
}
