#include "base/charset.h"
#include "script/api/storage_calls.h"
#include "script/errors/report.h"

int call_assert(lua_State *L)
{
    if (lua_toboolean(L, 1))
        return lua_gettop(L);
    if (lua_isnoneornil(L, 2))
        return luaL_error(L, "assertion failed");
    lua_settop(L, 2);
    return lua_error(L);
}

int call_stop(lua_State *L)
{
    if (!lua_isnoneornil(L, 1)) {
        lua_pushcfunction(L, call_print);
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 0);
    }
    return script_end_cart(L, KABE_ENDED);
}

int call_trace(lua_State *L)
{
    lua_State *thread = lua_tothread(L, 1);
    int message = thread ? 2 : 1;
    lua_settop(L, message);
    if (!lua_isnil(L, message)) {
        script_push_text(L, message, NULL);
        lua_pushliteral(L, "\n");
    }
    report_push_calls(L, thread ? thread : L);
    lua_concat(L, lua_gettop(L) - message);
    return 1;
}

/* PICO-8's own loop uses these, and carts that replace it call them. Kabe shows only whole frames
 * and reads the buttons between them, which is what they ask for. */
int call_do_nothing(lua_State *L)
{
    (void)L;
    return 0;
}

int call_type(lua_State *L)
{
    if (lua_isnone(L, 1) && is_pico8(L))
        return 0;
    luaL_checkany(L, 1);
    lua_pushstring(L, luaL_typename(L, 1));
    return 1;
}

int call_printh(lua_State *L)
{
    if (lua_type(L, 2) == LUA_TSTRING && lua_rawlen(L, 2))
        return storage_printh(L);
    const KabeHost *host = context_of(L)->host;
    size_t size;
    const char *text = arg_text(L, 1, &size);
    if (!host->print || (lua_isnone(L, 1) && is_pico8(L)))
        return 0;
    Buffer line = {0};
    if (is_pico8(L))
        p8scii_to_utf8(&line, text, size);
    require_whole(L, &line);
    host->print(host->user, line.data ? line.data : text, line.data ? line.size : size);
    buffer_free(&line);
    return 0;
}

int call_unsupported(lua_State *L)
{
    script_notice_once(L, KABE_WARNING, "",
                       "this call is for PICO-8 itself, and does nothing in Kabe");
    return 0;
}
