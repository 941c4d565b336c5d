#include "script/stdlib/key_index.h"

/* nil is an empty list that cannot change, as on PICO-8. */
static bool has_list(lua_State *L, const char *caller)
{
    if (lua_istable(L, 1))
        return true;
    if (!lua_isnoneornil(L, 1) && !is_pico8(L))
        luaL_error(L, "%s needs a table first, not a %s", caller, luaL_typename(L, 1));
    return false;
}

static lua_Integer list_size(lua_State *L)
{
    return (lua_Integer)lua_rawlen(L, 1);
}

static lua_Integer arg_place(lua_State *L, int index)
{
    return !is_pico8(L) && lua_isinteger(L, index) ? lua_tointeger(L, index) : arg_int(L, index);
}

/* A list with holes can claim a length far beyond its items, so these loops check the timeout. */
static void move_item(lua_State *L, lua_Integer from, lua_Integer to)
{
    lua_rawgeti(L, 1, from);
    lua_rawseti(L, 1, to);
    if ((to & 0xffff) == 0)
        script_poll_overdue(L);
}

static bool item_equals(lua_State *L, lua_Integer place, int index)
{
    lua_rawgeti(L, 1, place);
    bool equal = lua_compare(L, -1, index, LUA_OPEQ);
    lua_pop(L, 1);
    if ((place & 0xffff) == 0)
        script_poll_overdue(L);
    return equal;
}

static int remove_item(lua_State *L, lua_Integer place, lua_Integer size)
{
    key_index_note_range(L, 1, place, size - 1); /* Moving the items may fill holes. */
    lua_rawgeti(L, 1, place);
    for (; place < size; place++)
        move_item(L, place + 1, place);
    lua_pushnil(L);
    lua_rawseti(L, 1, size);
    return 1;
}

int call_add(lua_State *L)
{
    if (!has_list(L, "add") || (lua_isnone(L, 2) && is_pico8(L)))
        return 0;
    lua_Integer last = list_size(L), place = last + 1;
    if (!lua_isnoneornil(L, 3)) {
        lua_Integer wanted = arg_place(L, 3);
        for (; place > wanted && place > 1; place--)
            move_item(L, place - 1, place);
    }
    lua_settop(L, 2);
    key_index_note_range(L, 1, place, last + 1);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 1, place);
    return 1;
}

int call_del(lua_State *L)
{
    if (!has_list(L, "del"))
        return 0;
    lua_settop(L, 2);
    for (lua_Integer place = 1, size = list_size(L); place <= size; place++)
        if (item_equals(L, place, 2))
            return remove_item(L, place, size);
    return 0;
}

int call_deli(lua_State *L)
{
    if (!has_list(L, "deli"))
        return 0;
    bool takes_last = is_pico8(L) ? lua_isnone(L, 2) : lua_isnoneornil(L, 2);
    lua_Integer size = list_size(L), place = takes_last ? size : arg_place(L, 2);
    return place >= 1 && place <= size ? remove_item(L, place, size) : 0;
}

int call_count(lua_State *L)
{
    lua_Integer size = has_list(L, "count") ? list_size(L) : 0, equal = 0;
    lua_settop(L, 2);
    for (lua_Integer place = 1; place <= size; place++)
        equal += item_equals(L, place, 2);
    return push_int(L, lua_isnil(L, 2) ? size - equal : equal);
}

int call_pack(lua_State *L)
{
    int count = lua_gettop(L);
    lua_createtable(L, count, 1);
    lua_insert(L, 1);
    for (int i = count; i >= 1; i--)
        lua_rawseti(L, 1, i);
    lua_pushinteger(L, count);
    lua_setfield(L, 1, "n");
    return 1;
}

int call_unpack(lua_State *L)
{
    if (!has_list(L, "unpack"))
        return 0;
    lua_Integer first = lua_isnoneornil(L, 2) ? 1 : arg_place(L, 2);
    lua_Integer last = lua_isnoneornil(L, 3) ? luaL_len(L, 1) : arg_place(L, 3);
    if (first > last)
        return 0;
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= INT32_MAX || !lua_checkstack(L, (int)span + 1))
        return luaL_error(L, "too many results to unpack");
    for (lua_Unsigned i = 0; i <= span; i++)
        lua_geti(L, 1, first + (lua_Integer)i);
    return (int)span + 1;
}

int call_inext(lua_State *L)
{
    lua_Integer place = (lua_Integer)((lua_Unsigned)lua_tointeger(L, 2) + 1);
    if (lua_isnoneornil(L, 1))
        return 0;
    lua_pushinteger(L, place);
    return lua_geti(L, 1, place) == LUA_TNIL ? 1 : 2;
}

int call_ipairs(lua_State *L)
{
    lua_settop(L, 1);
    if (!is_pico8(L) && lua_isnil(L, 1))
        luaL_typeerror(L, 1, "table");
    lua_pushcfunction(L, call_inext);
    lua_insert(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

int call_setmetatable(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");
    finaliser_set_metatable(L);
    return 1;
}
