#include "script/api/collision_lists.h"

#include <string.h>

/* Lists */

static bool has_field(lua_State *L, int index, const char *field)
{
    bool found = lua_getfield(L, index, field) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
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
    list.count = list.single ? 1 : (int)(length < 1 << 24 ? length : 1 << 24);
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
    int count = out->list.count;
    Solid *solids = box_borrow(call, SPARE_SOLIDS, count * sizeof(Solid), &out->memory);
    for (int i = 0; i < count; i++, lua_pop(call->L, 1)) {
        CartBox solid;
        solids[i] = (Solid){0};
        if (box_list_read(call, &out->list, i, skip, &solid)) {
            solids[i] = (Solid){.box = solid.box, .oneway = box_switch(call, &solid, FIELD_ONEWAY)};
            box_trace(call, TRACE_SOLID, &solid.box);
        }
    }
    box_walls(call, &out->walls);
    out->obstacles = (Obstacles){&out->walls, solids, count};
}

void obstacles_push_thing(const BoxCall *call, const CartObstacles *obstacles,
                          const Contact *contact)
{
    if (contact->solid == CONTACT_WALL)
        lua_pushinteger(call->L, contact->wall.tile);
    else
        box_list_push(call, &obstacles->list, contact->solid);
}
