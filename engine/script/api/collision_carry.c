/* boxcarry(): reads the lift and its bodies, and writes back where they end. */
#include "collide/carry.h"
#include "script/api/collision_lists.h"

enum { ARG_LIFT = 1, ARG_BODIES, ARG_SOLIDS };

typedef struct {
    CartBox box;
    int item; /* in the cart's list */
    WallSettings own_walls;
} CartBody;

/* Holes, the lift itself and a body that is listed again are left out. Returns how many remain. */
static int read_bodies(const BoxCall *call, const BoxList *list, BoxIdentities *identities,
                       CartBody *originals, CarriedBody *bodies)
{
    int count = 0;
    for (int i = 0; i < list->count; i++, lua_pop(call->L, 1)) {
        CartBody *original = &originals[count];
        if (!box_list_read(call, list, i, ARG_LIFT, &original->box) ||
            box_identify(call->L, identities, count) >= 0)
            continue;
        original->item = i;
        bodies[count++] =
            (CarriedBody){.start = {.box = original->box.box,
                                    .oneway = box_switch(call, &original->box, FIELD_ONEWAY)},
                          .drop = box_switch(call, &original->box, FIELD_DROP),
                          .walls = box_wall_settings(call, &original->box, &original->own_walls)};
    }
    return count;
}

/* Pushes the first body that was crushed, or nil. */
static void write_bodies(const BoxCall *call, const BoxList *list, CartBody *originals,
                         const CarryJob *job)
{
    lua_State *L = call->L;
    lua_pushnil(L);
    for (int i = 0; i < job->body_count; i++) {
        const CarriedBody *body = &job->bodies[i];
        if (!body->carried)
            continue;
        box_list_push(call, list, originals[i].item);
        originals[i].box.index = lua_gettop(L);
        box_trace_move(call, &originals[i].box, &body->end);
        box_write_place(call, &originals[i].box, &body->end);
        if (body->crushed && lua_isnil(L, -2))
            lua_replace(L, -2);
        else
            lua_pop(L, 1);
    }
}

int call_boxcarry(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "boxcarry", ARG_SOLIDS);
    CartBox lift;
    CartObstacles obstacles;
    BoxMemory memory;
    box_read_subject(&call, "lift", true, &lift);
    BoxList list = box_list(&call, ARG_BODIES, "bodies", "body");
    obstacles_read(&call, ARG_SOLIDS, ARG_LIFT, &obstacles);

    int most = list.count, solid_count = obstacles.list.count;
    size_t size = most * (sizeof(CartBody) + sizeof(CarriedBody)) + box_identities_memory(most) +
                  collide_carry_memory(most, solid_count) + solid_count * sizeof(int);
    CartBody *originals = box_borrow(&call, SPARE_BODIES, size, &memory);
    CarriedBody *bodies = (CarriedBody *)(originals + most);
    BoxIdentities identities = box_identities_start(bodies + most, most);
    char *work = (char *)(identities.slots + identities.size);
    int *body_of_solid = (int *)(work + collide_carry_memory(most, solid_count));

    CarryJob job = {.lift = {.box = lift.box, .oneway = box_switch(&call, &lift, FIELD_ONEWAY)},
                    .move = {lift.move[AXIS_X], lift.move[AXIS_Y]},
                    .bodies = bodies,
                    .obstacles = &obstacles.obstacles,
                    .body_of_solid = body_of_solid,
                    .memory = work};
    job.body_count = read_bodies(&call, &list, &identities, originals, bodies);
    for (int i = 0; i < solid_count; i++, lua_pop(L, 1)) {
        box_list_push(&call, &obstacles.list, i);
        body_of_solid[i] = box_identify(L, &identities, -1);
    }
    collide_carry(&job);
    write_bodies(&call, &list, originals, &job);
    box_give_back(&call, &obstacles.memory);
    box_give_back(&call, &memory);
    Hitbox end = hitbox_moved(&lift.box, lift.move);
    box_trace_move(&call, &lift, &end);
    box_write_place(&call, &lift, &end);
    return 1;
}
