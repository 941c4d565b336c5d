/* Shows a tool the arguments of the console's calls. */
#include "script/script.h"
#include "script/vm/state.h"

enum { WATCH = 1, PLACE, ORIGINAL };

/* The original runs on this same stack, so it may yield, and its errors are unchanged. */
static int watched_call(lua_State *L)
{
    const KabeCallWatch *watch = lua_touserdata(L, lua_upvalueindex(WATCH));
    KabeArgument arguments[KABE_WATCHED_ARGUMENTS] = {0};
    for (int i = 1; i <= min_int(lua_gettop(L), KABE_WATCHED_ARGUMENTS); i++) {
        int type = lua_type(L, i);
        arguments[i - 1] = (KabeArgument){.is_given = type != LUA_TNIL,
                                          .is_true = lua_toboolean(L, i),
                                          .number = lua_tonumber(L, i),
                                          .text = type == LUA_TSTRING ? lua_tostring(L, i) : NULL,
                                          .is_number = type == LUA_TNUMBER};
    }
    watch->seen(watch->user, (int)lua_tointeger(L, lua_upvalueindex(PLACE)), arguments);
    return lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
}

static int replace_calls(lua_State *L)
{
    const KabeCallWatch *watch = lua_touserdata(L, 1);
    for (int i = 0; watch->names[i]; i++) {
        lua_settop(L, WATCH);
        lua_pushvalue(L, WATCH);
        lua_pushinteger(L, i);
        lua_getglobal(L, watch->names[i]);
        if (lua_iscfunction(L, -1) && !lua_getupvalue(L, -1, 1)) {
            lua_pushcclosure(L, watched_call, ORIGINAL);
            lua_setglobal(L, watch->names[i]);
        }
    }
    return 0;
}

void script_watch_calls(Script *script, const KabeCallWatch *watch)
{
    lua_pushcfunction(script->main, replace_calls);
    lua_pushlightuserdata(script->main, (void *)watch);
    if (lua_pcall(script->main, 1, 0, 0) != LUA_OK)
        lua_pop(script->main, 1);
}
