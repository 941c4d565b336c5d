/* Looking for the cart's callbacks when its globals have a metatable. A guard against undeclared
 * names raises an error for a callback that the cart does without, which must not stop the cart. An
 * __index that supplies callbacks must still be asked. */
#include "script/vm/state.h"

enum { FINDER = 1, GLOBALS, METATABLE, CALLBACK_COUNT = 4 };

int guarded_globals_find_callbacks(lua_State *L)
{
    lua_settop(L, FINDER);
    lua_pushglobaltable(L);
    if (!lua_getmetatable(L, GLOBALS))
        lua_pushnil(L);
    lua_pushvalue(L, FINDER);
    int outcome = lua_pcall(L, 0, CALLBACK_COUNT, 0);
    if (outcome == LUA_OK)
        return CALLBACK_COUNT;
    thread_check_caught(L, L, outcome);
    lua_pushnil(L);
    lua_setmetatable(L, GLOBALS);
    lua_pushvalue(L, FINDER);
    outcome = lua_pcall(L, 0, CALLBACK_COUNT, 0);
    lua_pushvalue(L, METATABLE);
    lua_setmetatable(L, GLOBALS);
    return outcome == LUA_OK ? CALLBACK_COUNT : lua_error(L);
}
