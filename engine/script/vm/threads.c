/* Which Lua thread is running, and how the host stops it. A hook slows Lua by half, so none is set
 * until the host says that the frame is overdue, unless the host has no timer to say it with. */
#include "script/debug/tools.h"
#include "script/errors/report.h"
#include "script/vm/chunk.h"

/* How many instructions, or turns of a loop in C, a polling script runs between two questions. */
enum { POLL_SPACING = 256 };
/* The same for the profiler's samples. It is prime, so as not to keep step with a loop. */
enum { SAMPLE_SPACING = 251 };

static void on_hook(lua_State *L, lua_Debug *where);

static void on_tools_hook(lua_State *L, lua_Debug *where);

/* The events that the debugger and the profiler want. */
static int tools_mask(const Script *script)
{
    const Tools *tools = script->context.tools;
    return tools && tools->mask ? tools->mask | (script->polls_host ? LUA_MASKCOUNT : 0) : 0;
}

static void disarm(lua_State *thread)
{
    if (tools_mask(script_of(thread)))
        lua_sethook(thread, on_tools_hook, tools_mask(script_of(thread)), SAMPLE_SPACING);
    else if (script_of(thread)->polls_host)
        lua_sethook(thread, on_hook, LUA_MASKCOUNT, POLL_SPACING);
    else
        lua_sethook(thread, NULL, 0, 0);
}

static void on_hook(lua_State *L, lua_Debug *where)
{
    (void)where;
    Script *script = script_of(L);
    if (script->status == KABE_RUNNING && lua_gethookcount(L) != POLL_SPACING)
        disarm(L);
    if (script->polls_host)
        script->interrupted = 1;
    script_poll_overdue(L);
}

static void on_tools_hook(lua_State *L, lua_Debug *where)
{
    Script *script = script_of(L);
    int mask = tools_mask(script);
    if (script->status == KABE_RUNNING && (!mask || lua_gethookcount(L) != SAMPLE_SPACING))
        disarm(L);
    if (script->status == KABE_RUNNING && mask)
        tools_on_event(L, where);
    if (script->polls_host && where->event == LUA_HOOKCOUNT)
        script->interrupted = 1;
    script_poll_overdue(L);
}

/* Calls count too, since one built-in can be made to call another without end. */
static void arm(lua_State *thread)
{
    int mask = tools_mask(script_of(thread));
    lua_sethook(thread, mask ? on_tools_hook : on_hook, mask | LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void thread_poll_calls(lua_State *L, bool on)
{
    /* The tools' hook must stay, and it asks at calls anyway. */
    if (script_of(L)->polls_host && script_of(L)->status == KABE_RUNNING &&
        !tools_mask(script_of(L)))
        lua_sethook(L, on_hook, LUA_MASKCOUNT | (on ? LUA_MASKCALL : 0), POLL_SPACING);
}

void script_interrupt(Script *script)
{
    lua_State *thread = script->running;
    if (thread) {
        script->interrupted = 1;
        arm(thread);
    }
}

void script_cancel(Script *script)
{
    if (script->running && script->status == KABE_RUNNING) {
        script->status = KABE_INTERRUPTED;
        arm(script->running);
    }
}

void thread_set_running(Script *script, lua_State *thread)
{
    script->running = thread;
    if (!thread)
        script->interrupted = 0;
    else if (script->interrupted || script->status != KABE_RUNNING)
        arm(thread);
    else if (tools_mask(script) ? lua_gethookmask(thread) != tools_mask(script)
                                : script->polls_host && !lua_gethook(thread))
        disarm(thread);
}

int thread_resume(lua_State *thread, lua_State *from, int arguments, int *results)
{
    Script *script = script_of(thread);
    thread_set_running(script, thread);
    bool is_barrier = from && !lua_isyieldable(from);
    script->yield_barriers += is_barrier;
    if (script->resumed_count < MOST_RESUMED)
        script->resumed[script->resumed_count] = thread;
    script->resumed_count++;
    int outcome = lua_resume(thread, from, arguments, results);
    script->resumed_count--;
    script->yield_barriers -= is_barrier;
    if (tools_mask(script) && !(outcome == LUA_YIELD && script->frame_ending))
        stepper_on_thread_left(thread, outcome != LUA_YIELD);
    thread_set_running(script, from);
    return outcome;
}

bool thread_call_aside(lua_State *L, lua_CFunction function)
{
    Script *script = script_of(L);
    lua_State *thread = lua_newthread(L), *was_running = script->running;
    lua_insert(L, -2);
    lua_pushcfunction(thread, function);
    lua_xmove(L, thread, 1);
    int results = 0;
    thread_set_running(script, thread);
    script->yield_barriers++;
    tools_step_aside(script, 1); /* When a finaliser runs is not the same in every run. */
    int outcome = lua_resume(thread, L, 1, &results);
    tools_step_aside(script, -1);
    script->yield_barriers--;
    thread_set_running(script, was_running);
    if (outcome == LUA_OK && results == 0)
        lua_pushnil(thread);
    lua_xmove(thread, L, 1);
    lua_remove(L, -2);
    return outcome == LUA_OK;
}

/* The hook stays on, so that whatever catches this error raises it again at its next step. */
static int unwind(lua_State *L)
{
    arm(L);
    lua_pushnil(L);
    return lua_error(L);
}

int script_raise_stop(lua_State *L)
{
    script_of(L)->status = KABE_FAILED;
    return unwind(L);
}

int script_raise_no_host_memory(lua_State *L)
{
    message_fail(&script_of(L)->stop, "", 0, "out of memory: the computer has no more to give");
    report_locate(L, &script_of(L)->stop);
    return script_raise_stop(L);
}

int script_end_cart(lua_State *L, KabeStatus status)
{
    script_of(L)->status = status;
    return unwind(L);
}

void script_poll_overdue(lua_State *L)
{
    Script *script = script_of(L);
    if (script->polls_host && ++script->polls_by_c % POLL_SPACING == 0 && script->running)
        script->interrupted = 1;
    if (script->status == KABE_RUNNING && !script->interrupted)
        return;
    if (script->status == KABE_FAILED && script->stop.line == 0)
        report_locate(L, &script->stop); /* it stopped in a thread of built-ins alone */
    if (script->status != KABE_RUNNING)
        unwind(L);
    script->interrupted = 0;
    const KabeHost *host = script->context.host;
    const char *reason = host->overdue ? host->overdue(host->user) : NULL;
    if (script->status == KABE_INTERRUPTED)
        unwind(L);
    if (!reason)
        return;
    message_fail(&script->stop, "", 0, "%s", reason);
    message_set_fix(&script->stop, "Look here for a loop that never ends. A loop that is meant to "
                                   "go on must call flip() each time round.");
    if (site_of_thread(L).chunk)
        report_locate(L, &script->stop);
    script_raise_stop(L);
}

/* A cart that catches a lack of memory but lets go of little would only crawl from one full
 * collection to the next. */
void thread_check_caught(lua_State *L, lua_State *thread, int outcome)
{
    script_poll_overdue(L);
    if (outcome != LUA_ERRMEM)
        return;
    lua_gc(L, LUA_GCCOLLECT);
    script_poll_overdue(L);
    if (lua_gc(L, LUA_GCCOUNT) < (int)(heap_limit(script_of(L)->heap) / 1024 / 2))
        return;
    report_describe(thread, outcome, &script_of(L)->stop);
    script_raise_stop(L);
}
