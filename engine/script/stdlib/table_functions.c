/* A length can be far beyond the items that a table holds, so every loop here watches the clock. */
#include <limits.h>
#include <string.h>

#include "script/stdlib/library.h"

static lua_Integer arg_length(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    return luaL_len(L, 1);
}

static lua_Integer wrapping_sum(lua_Integer a, lua_Integer b)
{
    return (lua_Integer)((lua_Unsigned)a + (lua_Unsigned)b);
}

/* From the first argument to the table at `target`. */
static void copy_item(lua_State *L, lua_Integer from, int target, lua_Integer to)
{
    lua_geti(L, 1, from);
    lua_seti(L, target, to);
    if ((from & 0xff) == 0)
        script_poll_overdue(L);
}

static int table_insert(lua_State *L)
{
    lua_Integer place = wrapping_sum(arg_length(L), 1);
    if (lua_gettop(L) == 3) {
        lua_Integer wanted = luaL_checkinteger(L, 2), free_place = place;
        luaL_argcheck(L, (lua_Unsigned)wanted - 1 < (lua_Unsigned)place, 2,
                      "position out of bounds");
        for (place = wanted; free_place > wanted; free_place--)
            copy_item(L, free_place - 1, 1, free_place);
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    lua_seti(L, 1, place);
    return 0;
}

static int table_remove(lua_State *L)
{
    lua_Integer last = arg_length(L), gap = luaL_optinteger(L, 2, last);
    luaL_argcheck(L, gap == last || (lua_Unsigned)gap - 1 <= (lua_Unsigned)last, 2,
                  "position out of bounds");
    lua_geti(L, 1, gap);
    for (; gap < last; gap++)
        copy_item(L, gap + 1, 1, gap);
    lua_pushnil(L);
    lua_seti(L, 1, gap);
    return 1;
}

static int table_move(lua_State *L)
{
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, target, LUA_TTABLE);
    if (first <= last) {
        luaL_argcheck(L, (lua_Unsigned)last - (lua_Unsigned)first < LUA_MAXINTEGER, 3,
                      "too many elements to move");
        lua_Integer span = last - first;
        luaL_argcheck(L, to <= LUA_MAXINTEGER - span, 4, "destination wrap around");
        bool overlaps = to > first && to <= last && lua_compare(L, 1, target, LUA_OPEQ);
        for (lua_Integer done = 0; done <= span; done++) {
            lua_Integer offset = overlaps ? span - done : done;
            copy_item(L, first + offset, target, to + offset);
        }
    }
    lua_pushvalue(L, target);
    return 1;
}

/* Lua's sort picks its pivots by the clock, so equal items land differently in each run. This one
 * is a merge sort, which keeps them in the order they had. It sorts the places of the items and
 * moves the items last, so an error in a comparison loses none. */

enum { SORT_LIST = 1, SORT_ORDER, SORT_ITEMS };

static bool comes_before(lua_State *L, int place, int other_place)
{
    script_poll_overdue(L);
    bool has_order = !lua_isnil(L, SORT_ORDER);
    if (has_order)
        lua_pushvalue(L, SORT_ORDER);
    lua_rawgeti(L, SORT_ITEMS, place);
    lua_rawgeti(L, SORT_ITEMS, other_place);
    if (has_order)
        lua_call(L, 2, 1);
    bool before = has_order ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, has_order ? 1 : 2);
    return before;
}

static void sort_places(lua_State *L, int *places, int count, int *spare)
{
    int half = count / 2;
    if (half == 0)
        return;
    sort_places(L, places, half, spare);
    sort_places(L, places + half, count - half, spare);
    if (count > 2 && !comes_before(L, places[half], places[half - 1]))
        return;
    memcpy(spare, places, (size_t)half * sizeof *places);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool from_right = right < count && comes_before(L, places[right], spare[left]);
        places[out] = from_right ? places[right++] : spare[left++];
    }
}

static int table_sort(lua_State *L)
{
    lua_Integer length = arg_length(L);
    if (length < 2)
        return 0;
    luaL_argcheck(L, length < INT_MAX, SORT_LIST, "array too big");
    if (!lua_isnoneornil(L, SORT_ORDER))
        luaL_checktype(L, SORT_ORDER, LUA_TFUNCTION);
    int count = (int)length;
    lua_settop(L, SORT_ORDER);
    lua_createtable(L, count, 0);
    int *places = lua_newuserdatauv(L, ((size_t)count + (size_t)count / 2) * sizeof *places, 0);
    for (int i = 0; i < count; i++) {
        places[i] = i + 1;
        copy_item(L, i + 1, SORT_ITEMS, i + 1);
    }
    sort_places(L, places, count, places + count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_ITEMS, places[i]);
        lua_seti(L, SORT_LIST, i + 1);
        script_poll_overdue(L);
    }
    return 0;
}

/* With a built-in as its __index, a list can be endless without running one instruction. */
static int table_concat(lua_State *L)
{
    if (lua_gethookmask(L) & LUA_MASKCALL || !lua_istable(L, 1) || !lua_getmetatable(L, 1))
        return run_original(L);
    lua_pop(L, 1);
    thread_poll_calls(L, true);
    int results = run_original(L);
    thread_poll_calls(L, false);
    return results;
}

void stdlib_replace_table_functions(lua_State *L)
{
    static const luaL_Reg ours[] = {
        {"insert", table_insert},
        {"remove", table_remove},
        {"move", table_move},
        {"sort", table_sort},
        {NULL, NULL},
    };
    luaL_setfuncs(L, ours, 0);
    guard_function(L, "concat", table_concat);
}
