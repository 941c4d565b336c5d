#include "script/api/collision_lists.h"

#include <string.h>

/* Lists */

static bool has_field(lua_State *L, int index, const char *field)
{
    bool found = lua_getfield(L, index, field) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

enum { DEEPEST_LIST = 8, LONGEST_LIST = 1 << 24 };

/* For the value on top of the stack. A table with other fields and no items is a faulty box. */
static bool is_inner_list(const BoxCall *call, int type)
{
    lua_State *L = call->L;
    if (type != LUA_TTABLE)
        return false;
    box_push_name(call, FIELD_X);
    bool has_x = lua_gettable(L, -2) != LUA_TNIL;
    lua_pop(L, 1);
    if (has_x || lua_rawlen(L, -1) > 0)
        return !has_x;
    lua_pushnil(L);
    bool has_fields = lua_next(L, -2);
    lua_pop(L, has_fields ? 2 : 0);
    return !has_fields;
}

static int length_of(lua_State *L, int index)
{
    lua_Unsigned length = lua_rawlen(L, index);
    return (int)(length < LONGEST_LIST ? length : LONGEST_LIST);
}

static bool holds_lists(const BoxCall *call, const BoxList *list)
{
    bool found = false;
    for (int i = 1; i <= list->count && !found; i++, lua_pop(call->L, 1))
        found = is_inner_list(call, lua_rawgeti(call->L, list->index, i));
    return found;
}

typedef struct {
    const BoxCall *call;
    const char *argument;
    int flat, count; /* the new list's stack index and length */
    unsigned visits;
} Flattening;

static void flatten(Flattening *job, int index, int depth)
{
    lua_State *L = job->call->L;
    if (depth == DEEPEST_LIST)
        box_fail(job->call, "%s has lists in lists more than %d deep (is one inside itself?)",
                 job->argument, DEEPEST_LIST);
    luaL_checkstack(L, 8, NULL);
    for (int i = 1, length = length_of(L, index); i <= length; i++) {
        if (++job->visits % 1024 == 0)
            script_poll_overdue(L);
        if (is_inner_list(job->call, lua_rawgeti(L, index, i))) {
            flatten(job, lua_gettop(L), depth + 1);
            lua_pop(L, 1);
        } else {
            job->count += job->count < LONGEST_LIST;
            lua_rawseti(L, job->flat, job->count);
        }
    }
}

BoxList box_list(const BoxCall *call, int index, const char *argument, const char *noun)
{
    lua_State *L = call->L;
    BoxList list = {index, noun, 0, false};
    if (!lua_toboolean(L, index))
        return list;
    if (lua_type(L, index) != LUA_TTABLE)
        box_fail(call, "%s should be a box or a list of boxes, but it is %s", argument,
                 box_describe(L, index));
    lua_Unsigned length = lua_rawlen(L, index);
    if (length == 0) {
        list.single =
            has_field(L, index, "x") || has_field(L, index, "y") || has_field(L, index, "X");
    } else { /* A box may have a list part of its own, and a list of boxes may have a place. */
        list.single = lua_rawgeti(L, index, 1) != LUA_TTABLE && has_field(L, index, "x");
        lua_pop(L, 1);
    }
    list.count = list.single ? 1 : length_of(L, index);
    if (!list.single && holds_lists(call, &list)) {
        lua_createtable(L, 16, 0);
        Flattening job = {call, argument, lua_gettop(L), 0, 0};
        flatten(&job, index, 0);
        lua_replace(L, index);
        list.count = job.count;
    }
    return list;
}

void box_list_push(const BoxCall *call, const BoxList *list, int item)
{
    if (list->single)
        lua_pushvalue(call->L, list->index);
    else
        lua_rawgeti(call->L, list->index, item + 1);
}

bool box_list_read(const BoxCall *call, const BoxList *list, int item, int skip, CartBox *box)
{
    lua_State *L = call->L;
    if (item % 1024 == 1023)
        script_poll_overdue(L);
    box_list_push(call, list, item);
    if (!lua_toboolean(L, -1) || (skip && lua_rawequal(L, -1, skip)))
        return false;
    box_read(call, lua_gettop(L), (BoxName){list->noun, list->single ? 0 : item + 1}, box);
    return true;
}

size_t box_identities_memory(int count)
{
    return (2 * (size_t)count + 1) * sizeof(struct IdentitySlot);
}

BoxIdentities box_identities_start(void *memory, int count)
{
    memset(memory, 0, box_identities_memory(count));
    return (BoxIdentities){memory, 2 * (size_t)count + 1};
}

int box_identify(lua_State *L, BoxIdentities *identities, int item)
{
    const void *table = lua_topointer(L, -1);
    uint32_t hash = (uint32_t)((uint64_t)(uintptr_t)table * 0x9e3779b97f4a7c15U >> 32);
    size_t at = (uint64_t)hash * identities->size >> 32;
    for (; identities->slots[at].table; at = at + 1 < identities->size ? at + 1 : 0)
        if (identities->slots[at].table == table)
            return identities->slots[at].item;
    if (item >= 0)
        identities->slots[at] = (struct IdentitySlot){table, item};
    return -1;
}

/* Memory */

/* The block leaves its slot while it is in use, because reading a field may run a cart's __index,
 * and that may make another collision call. */
void *box_borrow(const BoxCall *call, SpareSlot slot, size_t size, BoxMemory *memory)
{
    lua_State *L = call->L;
    memory->slot = slot;
    if (size <= sizeof memory->small) {
        lua_pushnil(L);
        memory->index = 0;
        return memory->small;
    }
    memory->index = lua_gettop(L) + 1;
    int value = FIELD_COUNT + (int)slot + 1;
    if (lua_getiuservalue(L, call->names, value) != LUA_TUSERDATA || lua_rawlen(L, -1) < size) {
        lua_pop(L, 1);
        return lua_newuserdatauv(L, size + size / 4, 0);
    }
    lua_pushnil(L);
    lua_setiuservalue(L, call->names, value);
    return lua_touserdata(L, -1);
}

void box_give_back(const BoxCall *call, const BoxMemory *memory)
{
    if (memory->index) {
        lua_pushvalue(call->L, memory->index);
        lua_setiuservalue(call->L, call->names, FIELD_COUNT + (int)memory->slot + 1);
    }
}

/* Obstacles */

void obstacles_read(const BoxCall *call, int index, int skip, CartObstacles *out)
{
    out->list = box_list(call, index, "solids", "solid");
    out->movables.count = 0;
    int count = out->list.count;
    Solid *solids = box_borrow(call, SPARE_SOLIDS, count * sizeof(Solid), &out->memory);
    for (int i = 0; i < count; i++, lua_pop(call->L, 1)) {
        CartBox solid;
        solids[i] = (Solid){0};
        if (box_list_read(call, &out->list, i, skip, &solid)) {
            solids[i] = (Solid){solid.box, box_switch(call, &solid, FIELD_ONEWAY), solid.round};
            box_trace_shape(call, TRACE_SOLID, &solid);
        }
    }
    box_walls(call, &out->walls);
    out->solids = solids;
    out->obstacles = (Obstacles){&out->walls, solids, count};
}

void obstacles_push_thing(const BoxCall *call, const CartObstacles *obstacles,
                          const Contact *contact)
{
    if (contact->solid == CONTACT_WALL)
        lua_pushinteger(call->L, contact->wall.tile);
    else if (contact->solid < obstacles->movables.count)
        box_list_push(call, &obstacles->movables, contact->solid);
    else
        box_list_push(call, &obstacles->list, contact->solid - obstacles->movables.count);
}

void box_push_cell(lua_State *L, const Contact *contact)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (contact->solid == CONTACT_WALL)
            push_int(L, contact->wall.cell[axis]);
        else
            lua_pushnil(L);
    }
}
