/* boxshove(): reads the movables, and writes back where they end. */
#include "collide/shove.h"
#include "script/api/collision_contacts.h"

enum { ARG_PUSHER = 1, ARG_MOVABLES, ARG_SOLIDS, ARG_CALLBACK };

typedef struct {
    CartBox box;
    WallSettings own_walls;
} CartMovable;

/* Holes, the pusher itself and a movable that is listed again are left empty. */
static void read_movables(const BoxCall *call, const BoxList *list, BoxIdentities *identities,
                          CartMovable *originals, Movable *movables)
{
    for (int i = 0; i < list->count; i++, lua_pop(call->L, 1)) {
        CartBox *box = &originals[i].box;
        movables[i] = (Movable){0};
        if (!box_list_read(call, list, i, ARG_PUSHER, box) ||
            box_identify(call->L, identities, i) >= 0)
            continue;
        movables[i].body =
            (Solid){.box = box->box, .oneway = box_take_switch(call, box, FIELD_ONEWAY)};
        movables[i].step = coord_from_number(box_take_option(call, box, FIELD_STEP));
        movables[i].drop = box_take_switch(call, box, FIELD_DROP);
        lua_pop(call->L, 3);
        movables[i].walls = box_wall_settings(call, box, &originals[i].own_walls);
        box_trace(call, TRACE_SOLID, &box->box);
    }
}

/* A cart may well pass one list of everything as the solids. */
static void leave_movables_out(const BoxCall *call, BoxIdentities *identities,
                               CartObstacles *obstacles)
{
    for (int i = 0; i < obstacles->list.count; i++, lua_pop(call->L, 1)) {
        box_list_push(call, &obstacles->list, i);
        if (box_identify(call->L, identities, -1) >= 0)
            obstacles->solids[i] = (Solid){0};
    }
}

static void write_movables(const BoxCall *call, const BoxList *list, CartMovable *originals,
                           const Movable *movables)
{
    for (int i = 0; i < list->count; i++) {
        CartBox *box = &originals[i].box;
        const Hitbox *end = &movables[i].body.box;
        if (hitbox_is_empty(end) ||
            (box_went_freely(box, end, AXIS_X) && box_went_freely(box, end, AXIS_Y)))
            continue;
        box_list_push(call, list, i);
        box->index = lua_gettop(call->L);
        box_trace_move(call, box, end);
        box_write_place(call, box, end);
        lua_pop(call->L, 1);
    }
}

int call_boxshove(lua_State *L)
{
    CartMove move;
    BoxMemory memory;
    cart_move_start(&move, L, "boxshove", ARG_CALLBACK);
    cart_move_read(&move, "box", true, ARG_SOLIDS);
    const BoxCall *call = &move.call;
    BoxList list = move.obstacles.movables = box_list(call, ARG_MOVABLES, "movables", "movable");

    size_t size = list.count * (sizeof(CartMovable) + sizeof(Movable)) +
                  box_identities_memory(list.count) +
                  collide_shove_memory(list.count, move.obstacles.list.count);
    CartMovable *originals = box_borrow(call, SPARE_BODIES, size, &memory);
    Movable *movables = (Movable *)(originals + list.count);
    BoxIdentities identities = box_identities_start(movables + list.count, list.count);
    read_movables(call, &list, &identities, originals, movables);
    leave_movables_out(call, &identities, &move.obstacles);

    MoveResult result = collide_shove(&(ShoveJob){.pusher = &move.mover,
                                                  .movables = movables,
                                                  .movable_count = list.count,
                                                  .obstacles = &move.obstacles.obstacles,
                                                  .memory = identities.slots + identities.size});
    write_movables(call, &list, originals, movables);
    box_give_back(call, &memory);
    cart_move_write_speed(&move, &result);
    return cart_move_finish(&move, &result);
}
