/* pcall and xpcall catch the cart's errors, but not the console's reasons to stop it. */
#include "script/stdlib/library.h"

/* Below `flag` on the stack is what the caller must not see; at it is `true`. */
static int finish_call(lua_State *L, int outcome, lua_KContext flag)
{
    if (outcome != LUA_OK && outcome != LUA_YIELD) {
        thread_check_caught(L, L, outcome);
        lua_pushboolean(L, false);
        lua_replace(L, (int)flag);
    }
    return lua_gettop(L) - (int)flag + 1;
}

/* The function and its arguments follow the handler, which is at 1, or at 0 for none. */
static int call_protected(lua_State *L, int handler)
{
    int flag = handler + 1, arguments = lua_gettop(L) - flag;
    lua_pushboolean(L, true);
    lua_insert(L, flag);
    return finish_call(L, lua_pcallk(L, arguments, LUA_MULTRET, handler, flag, finish_call), flag);
}

static int base_pcall(lua_State *L)
{
    luaL_checkany(L, 1);
    return call_protected(L, 0);
}

/* Lua would run the handler of a hook's error with hooks off, where nothing could stop it. */
static int handle_unless_stopped(lua_State *L)
{
    if (script_of(L)->status == KABE_RUNNING) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 1);
    }
    return 1;
}

static int base_xpcall(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_remove(L, 2);
    lua_pushcclosure(L, handle_unless_stopped, 1);
    lua_insert(L, 1);
    return call_protected(L, 1);
}

void stdlib_add_protected_calls(lua_State *L)
{
    static const luaL_Reg ours[] = {{"pcall", base_pcall}, {"xpcall", base_xpcall}, {NULL, NULL}};
    luaL_setfuncs(L, ours, 0);
}
