/* The cart's own coroutines. They differ from Lua's in that flip() passes up through them to the
 * host, and an interrupt follows them down. */
#include "script/errors/report.h"
#include "script/vm/state.h"

typedef enum { AS_RESUME, AS_WRAP } Manner;

/* Before 5.4.6, Lua does not count the C stack that closing a coroutine uses. */
enum { CLOSING_MAX = 8 };

static const char *status_of(lua_State *L, lua_State *thread)
{
    lua_Debug call;
    if (thread == L)
        return "running";
    if (lua_status(thread) == LUA_YIELD)
        return "suspended";
    if (lua_status(thread) != LUA_OK)
        return "dead";
    if (lua_getstack(thread, 0, &call))
        return "normal";
    return lua_gettop(thread) ? "suspended" : "dead";
}

static lua_State *arg_thread(lua_State *L, const char *caller)
{
    lua_State *thread = lua_tothread(L, 1);
    if (!thread)
        luaL_error(L, "%s needs a coroutine, not %s", caller, luaL_typename(L, 1));
    return thread;
}

/* The error is on top of the stack. */
static int resume_failed(lua_State *L, Manner manner)
{
    if (manner == AS_RESUME) {
        lua_pushboolean(L, false);
        lua_insert(L, -2);
        return 2;
    }
    if (lua_type(L, -1) == LUA_TSTRING) {
        luaL_where(L, 1);
        lua_pushvalue(L, -2);
        lua_concat(L, 2);
        report_mark_reworded(L);
    }
    return lua_error(L);
}

/* Runs the thread's pending __close functions. Pushes the error that it ends with, if any. */
static bool close_thread(lua_State *L, lua_State *thread)
{
    Script *script = script_of(L);
    if (script->closing == CLOSING_MAX)
        return luaL_error(L, "C stack overflow");
    script->closing++;
    thread_set_running(script, thread);
#if LUA_VERSION_RELEASE_NUM >= 50406
    int outcome = lua_closethread(thread, L);
#else
    int outcome = lua_resetthread(thread);
#endif
    thread_set_running(script, L);
    script->closing--;
    script_poll_overdue(L);
    lua_xmove(thread, L, outcome != LUA_OK);
    return outcome == LUA_OK;
}

static int run_thread(lua_State *L, int arguments, Manner manner);

static int after_flip(lua_State *L, int outcome, lua_KContext manner)
{
    (void)outcome;
    return run_thread(L, 0, (Manner)manner);
}

/* The coroutine is alone on the stack, and holds its arguments. */
static int run_thread(lua_State *L, int arguments, Manner manner)
{
    lua_State *thread = lua_tothread(L, 1);
    int results = 0;
    int outcome = thread_resume(thread, L, arguments, &results);
    thread_check_caught(L, thread, outcome);
    if (outcome == LUA_YIELD && script_of(L)->frame_ending) {
        script_of(L)->frame_ending = false;
        return scheduler_end_frame(L, manner, after_flip);
    }
    if (outcome != LUA_OK && outcome != LUA_YIELD) {
        report_take(L, 1);
        if (manner == AS_WRAP && lua_status(thread) == outcome) {
            report_keep(L, outcome);
            close_thread(L, thread);
        }
        return resume_failed(L, manner);
    }
    luaL_checkstack(L, results + 1, "too many results from a coroutine");
    if (manner == AS_RESUME)
        lua_pushboolean(L, true);
    lua_xmove(thread, L, results);
    return results + (manner == AS_RESUME);
}

static int resume(lua_State *L, Manner manner)
{
    lua_State *thread = arg_thread(L, "coresume");
    int arguments = lua_gettop(L) - 1;
    const char *status = status_of(L, thread);
    if (status[0] != 's') {
        lua_pushfstring(L, "cannot resume %s coroutine",
                        status[0] == 'd' ? "dead" : "non-suspended");
        return resume_failed(L, manner);
    }
    if (!lua_checkstack(thread, arguments))
        return luaL_error(L, "too many arguments for a coroutine");
    lua_xmove(L, thread, arguments);
    return run_thread(L, arguments, manner);
}

int call_cocreate(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    return 1;
}

int call_coresume(lua_State *L)
{
    return resume(L, AS_RESUME);
}

int call_costatus(lua_State *L)
{
    lua_pushstring(L, status_of(L, arg_thread(L, "costatus")));
    return 1;
}

/* Outside the cart's own coroutines this reaches the host, and so ends the frame. */
int call_yield(lua_State *L)
{
    return lua_yield(L, lua_gettop(L));
}

static int resume_wrapped(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return resume(L, AS_WRAP);
}

static int coroutine_wrap(lua_State *L)
{
    call_cocreate(L);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

static int coroutine_close(lua_State *L)
{
    lua_State *thread = arg_thread(L, "coroutine.close");
    const char *status = status_of(L, thread);
    if (status[0] == 'r' || status[0] == 'n')
        return luaL_error(L, "cannot close a %s coroutine", status);
    if (!close_thread(L, thread))
        return resume_failed(L, AS_RESUME);
    lua_pushboolean(L, true);
    return 1;
}

static int coroutine_running(lua_State *L)
{
    lua_pushthread(L);
    lua_pushboolean(L, L == script_of(L)->cart);
    return 2;
}

/* In the `coroutine` table, the cart's own thread passes for Lua's main one. */
static int coroutine_yield(lua_State *L)
{
    if (L == script_of(L)->cart)
        return luaL_error(L, "attempt to yield from outside a coroutine");
    return call_yield(L);
}

static int coroutine_isyieldable(lua_State *L)
{
    lua_State *thread = lua_isnone(L, 1) ? L : arg_thread(L, "coroutine.isyieldable");
    lua_pushboolean(L, thread != script_of(L)->cart && lua_isyieldable(thread));
    return 1;
}

void stdlib_push_coroutines(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"create", call_cocreate},
        {"resume", call_coresume},
        {"status", call_costatus},
        {"yield", coroutine_yield},
        {"wrap", coroutine_wrap},
        {"close", coroutine_close},
        {"running", coroutine_running},
        {"isyieldable", coroutine_isyieldable},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
}
