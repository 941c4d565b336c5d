/* pairs() and next(), in the order of table_keys.h. A walk sorts the table's keys when it begins.
 * A large table that is sorted again and again for very short walks gets a key index instead. */
#include "script/stdlib/key_index.h"
#include "script/stdlib/table_keys.h"

/* Pushes the first key after `*place` in the list that still has a value, and that value. */
static bool push_next_pair(lua_State *L, int table, int list, lua_Integer *place)
{
    while (lua_rawgeti(L, list, ++*place) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        int type = lua_rawget(L, table);
        if (type != LUA_TNIL && (type != LUA_TFUNCTION || !key_index_is_hook(L, -1)))
            return true;
        lua_pop(L, 2);
    }
    return false;
}

/* A walk that gets an eighth of the way through its sorted keys was worth the sorting. */
static void note_progress(lua_State *L, int table, int list, lua_Integer place)
{
    if (place % 8 == 0 && (lua_Unsigned)place / 8 == lua_rawlen(L, list) / 64)
        key_index_clear_cost(L, table);
}

/* Pushes a key before which lua_next() has only keys up to `size` to give, or else nil. A table
 * with no hash part gives its keys in order. The loop may have deleted the last few. */
static void push_search_start(lua_State *L, int table, lua_Integer size)
{
    bool is_in_order = hash_part_is_absent(&script_of(L)->hash_part, lua_topointer(L, table));
    for (; is_in_order && size > 0; size--) {
        bool is_key = lua_rawgeti(L, table, size) != LUA_TNIL;
        lua_pop(L, 1);
        if (is_key) {
            lua_pushinteger(L, size);
            return;
        }
    }
    lua_pushnil(L);
}

/* Whether the keys are 1 to `size` at most. It allocates nothing, unlike sorting. */
static bool is_plain_list(lua_State *L, int table, lua_Integer size)
{
    int top = lua_gettop(L);
    for (push_search_start(L, table, size); lua_next(L, table); lua_pop(L, 1)) {
        if (!table_key_is_within(L, -2, size)) {
            lua_settop(L, top);
            return false;
        }
    }
    return true;
}

/* The upvalues of step_pairs(). KEYS is nil during the list part, and then either a list of the
 * other keys or a key index. PLACE counts along either list, or is a place in the index. */
#define PAIRS_TABLE lua_upvalueindex(1)
#define PAIRS_PLACE lua_upvalueindex(2)
#define PAIRS_KEYS lua_upvalueindex(3)

/* Prepares to walk the keys that follow 1 to `*place`. Returns false if there are none. */
static bool leave_list_part(lua_State *L, lua_Integer *place)
{
    if (key_index_push(L, PAIRS_TABLE)) {
        *place = key_index_place_after_list(L, -1, *place);
    } else if (is_plain_list(L, PAIRS_TABLE, *place)) {
        return false;
    } else {
        key_index_add_cost(L, PAIRS_TABLE, table_keys_push_sorted(L, PAIRS_TABLE, *place));
        *place = 0;
    }
    lua_replace(L, PAIRS_KEYS);
    return true;
}

static int step_pairs(lua_State *L)
{
    lua_Integer place = lua_tointeger(L, PAIRS_PLACE);
    if (lua_isnil(L, PAIRS_KEYS)) {
        lua_pushinteger(L, place + 1);
        if (lua_rawgeti(L, PAIRS_TABLE, place + 1) != LUA_TNIL) {
            lua_copy(L, -2, PAIRS_PLACE);
            return 2;
        }
        if (!leave_list_part(L, &place))
            return 1;
    }
    if (lua_istable(L, PAIRS_KEYS)) {
        if (!push_next_pair(L, PAIRS_TABLE, PAIRS_KEYS, &place))
            return 1;
        note_progress(L, PAIRS_TABLE, PAIRS_KEYS, place);
    } else if (!key_index_push_pair_after_place(L, PAIRS_TABLE, PAIRS_KEYS, &place)) {
        return 1;
    }
    lua_pushinteger(L, place);
    lua_replace(L, PAIRS_PLACE);
    return 2;
}

static void push_stepper(lua_State *L, lua_Integer done)
{
    lua_pushvalue(L, 1);
    lua_pushinteger(L, done);
    lua_pushnil(L);
    lua_pushcclosure(L, step_pairs, 3);
}

static int step_nothing(lua_State *L)
{
    (void)L;
    return 0;
}

static int finish_pairs(lua_State *L, int outcome, lua_KContext context)
{
    (void)L, (void)outcome, (void)context;
    return 3;
}

int call_pairs(lua_State *L)
{
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return 3;
    }
    if (lua_isnil(L, 1) && is_pico8(L)) {
        lua_pushcfunction(L, step_nothing);
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    push_stepper(L, 0);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

/* Compiled .p8 code walks the list part itself. key_order_walk(t) gives it the table to do that on,
 * and key_order_walk_more(list, step, place) takes over where that ends: it gives the list and step
 * for next time, then a key and its value. */

int key_order_walk(lua_State *L)
{
    if (!lua_isnil(L, 1) && !lua_istable(L, 1))
        return luaL_error(L, "bad argument #1 to 'pairs' (table expected, got %s)",
                          luaL_typename(L, 1));
    if (lua_istable(L, 1) && !lua_getmetatable(L, 1))
        return 1;
    /* Indexing it might give what it inherits, so the walk is all in here. */
    lua_pushvalue(L, lua_upvalueindex(1));
    if (lua_isnil(L, 1))
        return 1;
    push_stepper(L, 0);
    return 2;
}

int key_order_walk_more(lua_State *L)
{
    if (lua_isnil(L, 2)) {
        lua_Integer done = lua_tointeger(L, 3) - 1;
        if (is_plain_list(L, 1, done))
            return 0;
        push_stepper(L, done);
        lua_replace(L, 2);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 2);
    lua_call(L, 0, 2);
    return 4;
}

/* The stack of next(). WALKS keeps the sorted keys of each table that is being walked, with the
 * place reached under index 0. */
enum { NEXT_TABLE = 1, NEXT_KEY, NEXT_WALKS, NEXT_KEYS };

static const char WALKS_KEY; /* Its address is a key of the registry. */

static void keep_walk(lua_State *L, bool keep)
{
    lua_pushvalue(L, NEXT_TABLE);
    if (keep)
        lua_pushvalue(L, NEXT_KEYS);
    else
        lua_pushnil(L);
    lua_rawset(L, NEXT_WALKS);
}

/* Where the given key is among the sorted ones, or would be if it has just been deleted. */
static lua_Integer find_place(lua_State *L)
{
    lua_Integer place = 0;
    TableKey given = table_key_at(L, NEXT_KEY);
    for (; lua_rawgeti(L, NEXT_KEYS, place + 1) != LUA_TNIL; place++) {
        TableKey other = table_key_at(L, -1);
        if (table_key_compare(&other, &given) > 0)
            break;
        lua_pop(L, 1);
    }
    lua_settop(L, NEXT_KEYS);
    return place;
}

/* Pushes the sorted keys, and returns the place of the given key among them. */
static lua_Integer push_walk(lua_State *L)
{
    lua_pushvalue(L, NEXT_TABLE);
    if (lua_rawget(L, NEXT_WALKS) != LUA_TNIL) {
        lua_rawgeti(L, NEXT_KEYS, 0);
        lua_Integer place = lua_tointeger(L, -1);
        lua_rawgeti(L, NEXT_KEYS, place);
        bool goes_on = lua_rawequal(L, -1, NEXT_KEY);
        lua_settop(L, NEXT_KEYS);
        if (goes_on) {
            note_progress(L, NEXT_TABLE, NEXT_KEYS, place);
            return place;
        }
    }
    lua_pop(L, 1);
    key_index_add_cost(L, NEXT_TABLE, table_keys_push_sorted(L, NEXT_TABLE, 0));
    keep_walk(L, true);
    return find_place(L);
}

/* This does not sort, as next(t) is mostly asked whether a table is empty. */
static int push_first_pair(lua_State *L)
{
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, NEXT_TABLE, 1) != LUA_TNIL)
        return 2;
    TableKey first = {0};
    int count = 0;
    for (lua_pushnil(L); lua_next(L, NEXT_TABLE); lua_pop(L, 1), count++) {
        TableKey key = table_key_at(L, -2);
        if ((lua_isnil(L, NEXT_KEY) || table_key_compare(&key, &first) < 0) &&
            !key_index_is_hook(L, -1)) {
            first = key;
            lua_copy(L, -2, NEXT_KEY);
        }
    }
    lua_pushvalue(L, NEXT_KEY);
    lua_pushvalue(L, NEXT_KEY);
    int results = lua_rawget(L, NEXT_TABLE) == LUA_TNIL ? 1 : 2;
    key_index_add_cost(L, NEXT_TABLE, count);
    return results;
}

int call_next(lua_State *L)
{
    luaL_checktype(L, NEXT_TABLE, LUA_TTABLE);
    lua_settop(L, NEXT_KEY);
    script_push_weak_registry_table(L, &WALKS_KEY);
    if (key_index_push(L, NEXT_TABLE)) {
        keep_walk(L, false);
        return key_index_push_pair_after_key(L, NEXT_TABLE, NEXT_KEYS, NEXT_KEY) ? 2 : 1;
    }
    if (lua_isnil(L, NEXT_KEY)) {
        keep_walk(L, false);
        return push_first_pair(L);
    }
    lua_Integer place = push_walk(L);
    if (!push_next_pair(L, NEXT_TABLE, NEXT_KEYS, &place)) {
        keep_walk(L, false);
        return 1;
    }
    lua_pushinteger(L, place);
    lua_rawseti(L, NEXT_KEYS, 0);
    return 2;
}
