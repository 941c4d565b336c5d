/* pairs() and next() in an order that is the same in every run, which Lua's own is not: whole
 * numbers from 1 up, then the other numbers, booleans, strings, and objects by age. It does not
 * depend on what else the table holds, so deleting keys during a walk cannot change it. */
#include <stdlib.h>
#include <string.h>

#include "script/vm/state.h"

typedef enum { RANK_LIST, RANK_NUMBER, RANK_BOOLEAN, RANK_STRING, RANK_OBJECT } Rank;

typedef struct {
    Rank rank;
    int slot; /* where the key itself is kept */
    double number;
    lua_Integer whole; /* tells apart integers that are one double */
    const char *text;
    size_t size;
} Key;

enum { KEYS_ON_STACK = 32 };

static const char NEXT_CACHE; /* a registry key */

static Key key_at(lua_State *L, int index)
{
    Key key = {.rank = RANK_OBJECT};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(L, index);
        key.whole = lua_tointeger(L, index);
        key.rank = key.whole >= 1 ? RANK_LIST : RANK_NUMBER;
        break;
    case LUA_TBOOLEAN: key = (Key){.rank = RANK_BOOLEAN, .whole = lua_toboolean(L, index)}; break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(L, index, &key.size);
        break;
    default:
        /* Built-in functions have no age, but keep their order in the program. */
        key.number = script_object_birth(L, index);
        key.whole = (lua_Integer)(uintptr_t)lua_topointer(L, index);
    }
    return key;
}

static int compare_keys(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->rank == RANK_STRING) {
        int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
        return order ? order : (a->size > b->size) - (a->size < b->size);
    }
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->whole > b->whole) - (a->whole < b->whole);
}

static bool within(lua_State *L, int index, lua_Integer last)
{
    return lua_isinteger(L, index) &&
           (lua_Unsigned)lua_tointeger(L, index) - 1 < (lua_Unsigned)last;
}

/* Moves the list on top of the stack into the order of `keys`, one cycle of moves at a time. */
static void permute(lua_State *L, Key *keys, int count)
{
    for (int start = 1; start <= count; start++) {
        if (keys[start - 1].slot == start)
            continue;
        lua_rawgeti(L, -1, start);
        int to = start;
        for (int from; (from = keys[to - 1].slot) != start; to = from) {
            lua_rawgeti(L, -2, from);
            lua_rawseti(L, -3, to);
            keys[to - 1].slot = to;
        }
        lua_rawseti(L, -2, to);
        keys[to - 1].slot = to;
    }
}

/* Pushes the table's keys in order, as a list, leaving out 1 to `done`. */
static void push_sorted_keys(lua_State *L, int table, lua_Integer done)
{
    int count = 0;
    lua_createtable(L, 8, 0);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (!within(L, -1, done)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, ++count);
        }
    }
    Key few[KEYS_ON_STACK];
    Key *keys = count > KEYS_ON_STACK ? malloc((size_t)count * sizeof *keys) : few;
    if (!keys) {
        luaL_error(L, "not enough memory");
        return;
    }
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].slot = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    permute(L, keys, count);
    if (keys != few)
        free(keys);
}

/* Pushes the first key after `*place` in the list that still has a value, and that value. */
static bool push_next_pair(lua_State *L, int table, int list, lua_Integer *place)
{
    while (lua_rawgeti(L, list, ++*place) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return true;
        lua_pop(L, 2);
    }
    return false;
}

/* Whether the keys are 1 to `size` at most. It allocates nothing, unlike sorting. */
static bool is_plain_list(lua_State *L, int table, lua_Integer size)
{
    int top = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!within(L, -2, size)) {
            lua_settop(L, top);
            return false;
        }
    }
    return true;
}

/* Upvalues: the table, how far the walk has got, and the sorted keys once the list part is done. */
static int step_pairs(lua_State *L)
{
    const int table = lua_upvalueindex(1), progress = lua_upvalueindex(2);
    const int sorted = lua_upvalueindex(3);
    lua_Integer place = lua_tointeger(L, progress);
    if (lua_isnil(L, sorted)) {
        lua_pushinteger(L, place + 1);
        if (lua_rawgeti(L, table, place + 1) != LUA_TNIL) {
            lua_copy(L, -2, progress);
            return 2;
        }
        if (is_plain_list(L, table, place))
            return 1;
        push_sorted_keys(L, table, place);
        lua_replace(L, sorted);
        place = 0;
    }
    if (!push_next_pair(L, table, sorted, &place))
        return 1;
    lua_pushinteger(L, place);
    lua_replace(L, progress);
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

/* Pushes the table that keeps, for each table that next() is walking, its sorted keys, with the
 * place reached under index 0. */
static void push_next_cache(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &NEXT_CACHE) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &NEXT_CACHE);
}

enum { NEXT_TABLE = 1, NEXT_KEY, NEXT_WALKS, NEXT_KEYS };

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
    Key given = key_at(L, NEXT_KEY);
    for (; lua_rawgeti(L, NEXT_KEYS, place + 1) != LUA_TNIL; place++) {
        Key other = key_at(L, -1);
        if (compare_keys(&other, &given) > 0)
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
        if (goes_on)
            return place;
    }
    lua_pop(L, 1);
    push_sorted_keys(L, NEXT_TABLE, 0);
    keep_walk(L, true);
    return find_place(L);
}

/* Without sorting, as next(t) is mostly asked whether a table is empty. */
static int push_first_pair(lua_State *L)
{
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, NEXT_TABLE, 1) != LUA_TNIL)
        return 2;
    Key first = {0};
    for (lua_pushnil(L); lua_next(L, NEXT_TABLE); lua_pop(L, 1)) {
        Key key = key_at(L, -2);
        if (lua_isnil(L, NEXT_KEY) || compare_keys(&key, &first) < 0) {
            first = key;
            lua_copy(L, -2, NEXT_KEY);
        }
    }
    lua_pushvalue(L, NEXT_KEY);
    lua_pushvalue(L, NEXT_KEY);
    return lua_rawget(L, NEXT_TABLE) == LUA_TNIL ? 1 : 2;
}

int call_next(lua_State *L)
{
    luaL_checktype(L, NEXT_TABLE, LUA_TTABLE);
    lua_settop(L, NEXT_KEY);
    push_next_cache(L);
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
