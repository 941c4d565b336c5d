/* The parts of Lua's own library that a .lua cart gets. */
#include <lualib.h>

#include "lang/diagnose/spelling.h"
#include "script/stdlib/library.h"

static int open_coroutine(lua_State *L)
{
    stdlib_push_coroutines(L);
    return 1;
}

/* With no argument, Lua's own would ask the clock. The upvalues are Lua's own and math.random. */
static int math_randomseed(lua_State *L)
{
    if (lua_gettop(L) == 0) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_pushinteger(L, 0);
        lua_call(L, 1, 1);
    }
    luaL_checknumber(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static void seed_math(lua_State *L, uint32_t seed)
{
    lua_getfield(L, -1, "randomseed");
    lua_getfield(L, -2, "random");
    lua_pushcclosure(L, math_randomseed, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "randomseed");
    lua_pushinteger(L, seed);
    lua_call(L, 1, 0);
}

/* Pushes the library, less whatever this release of Lua has beyond the names, which have a space
 * on either side. */
static void open_allowed(lua_State *L, const char *library, lua_CFunction open, const char *names)
{
    luaL_requiref(L, library, open, true);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        if (!spelling_is_among(lua_tostring(L, -1), names)) {
            lua_pushvalue(L, -1);
            lua_pushnil(L);
            lua_rawset(L, -4);
        }
    }
}

static void open_base(lua_State *L)
{
    static const char *const names[] = {"error", "tonumber", "warn", "collectgarbage", "_VERSION"};
    lua_getfield(L, LUA_REGISTRYINDEX, "base");
    lua_pushglobaltable(L);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        lua_getfield(L, -2, names[i]);
        lua_setfield(L, -2, names[i]);
    }
    stdlib_add_protected_calls(L);
    lua_setglobal(L, "_G");
}

void stdlib_open(lua_State *L, uint32_t seed)
{
    int top = lua_gettop(L);
    open_base(L);
    /* This table is also where strings find their methods. */
    open_allowed(L, "string", luaopen_string,
                 " byte char find format gmatch gsub len lower match pack packsize rep reverse sub "
                 "unpack upper ");
    stdlib_replace_string_searches(L);
    stdlib_replace_string_builders(L);
    open_allowed(L, "table", luaopen_table, " concat insert move pack remove sort unpack ");
    stdlib_replace_table_functions(L);
    open_allowed(L, "math", luaopen_math,
                 " abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min "
                 "mininteger modf pi rad random randomseed sin sqrt tan tointeger type ult ");
    stdlib_add_old_math(L);
    seed_math(L, seed);
    open_allowed(L, "utf8", luaopen_utf8, " char charpattern codepoint codes len offset ");
    luaL_requiref(L, "coroutine", open_coroutine, true);
    lua_settop(L, top);
}
