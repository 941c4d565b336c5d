/* require(), with the arguments and results that the Lua 5.4 manual gives it. */
#include "script/vm/chunk.h"

/* The stack of require(). STARTED is a table that gives, for each module that has begun to run and
 * not finished, its function and the coroutine that ran it. */
enum { NAME = 1, LOADED, STARTED, FILE_NAME };

static bool is_on_call_stack(lua_State *L, lua_State *thread, const void *function)
{
    bool is_alive = lua_status(thread) == LUA_OK || lua_status(thread) == LUA_YIELD, found = false;
    lua_Debug call;
    for (int level = 0; is_alive && !found && lua_getstack(thread, level, &call); level++) {
        if (!lua_checkstack(thread, 1))
            break;
        lua_getinfo(thread, "f", &call);
        found = lua_topointer(thread, -1) == function;
        lua_pop(thread, 1);
        script_poll_overdue(L);
    }
    return found;
}

/* A module that an error stopped has not finished either, but it may be tried again. */
static bool is_still_running(lua_State *L)
{
    bool is_running = false;
    if (lua_getfield(L, STARTED, lua_tostring(L, NAME)) != LUA_TNIL) {
        lua_rawgeti(L, -1, 1);
        lua_rawgeti(L, -2, 2);
        is_running = is_on_call_stack(L, lua_tothread(L, -1), lua_topointer(L, -2));
    }
    lua_settop(L, STARTED);
    return is_running;
}

/* The module's function is on top of the stack. */
static void note_started(lua_State *L)
{
    lua_createtable(L, 2, 0);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 1);
    lua_pushthread(L);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, STARTED, lua_tostring(L, NAME));
}

static void push_module_function(lua_State *L)
{
    Context *context = context_of(L);
    Source code = {0};
    KabeMessage error;
    bool found = context->read_module(context->console, lua_tostring(L, NAME), &code, &error);
    bool loaded = found && chunk_load(L, &code, lua_tostring(L, FILE_NAME), &error);
    source_free(&code);
    if (!found)
        luaL_error(L, "%s", error.text);
    if (!loaded) {
        script_of(L)->stop = error;
        script_raise_stop(L);
    }
}

static int finish_require(lua_State *L, int outcome, lua_KContext context)
{
    (void)outcome, (void)context;
    lua_pushnil(L);
    lua_setfield(L, STARTED, lua_tostring(L, NAME));
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, lua_tostring(L, NAME));
    lua_pushvalue(L, FILE_NAME);
    return 2;
}

int call_require(lua_State *L)
{
    const char *name = luaL_checkstring(L, NAME);
    lua_settop(L, NAME);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, LOADED, name);
    if (lua_toboolean(L, -1))
        return 1;
    lua_pop(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "started modules");
    if (is_still_running(L))
        return luaL_error(L, "require(\"%s\") goes round in a circle", name);
    lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/"));
    lua_remove(L, -2);
    push_module_function(L);
    note_started(L);
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, FILE_NAME);
    lua_callk(L, 2, 1, 0, finish_require);
    return finish_require(L, LUA_OK, 0);
}
