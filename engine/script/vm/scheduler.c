/* Frames. The whole cart runs in one coroutine, which yields to the host when a frame ends. */
#include "script/errors/report.h"
#include "script/vm/state.h"

static void advance_clock(Script *script)
{
    script->ticks += 60 / script->context.frame_rate;
    script->context.time = fix_wrap((int64_t)script->ticks * FIX_ONE / 60);
}

int scheduler_end_frame(lua_State *L, lua_KContext context, lua_KFunction resume)
{
    if (!lua_isyieldable(L))
        return luaL_error(L, "a frame cannot end inside this kind of callback");
    script_of(L)->frame_ending = true;
    return lua_yieldk(L, 0, context, resume);
}

static void choose_rate(Script *script, bool has_update60)
{
    int by_callback = has_update60 ? 60 : 30;
    script->context.frame_rate = script->chosen_rate ? script->chosen_rate : by_callback;
}

/* For runtime/main.lua, before each update. The first is one frame's time after _init. */
static int begin_update(lua_State *L)
{
    Script *script = script_of(L);
    script->phase = PHASE_UPDATE;
    forced_frames_note_update(&script->context, &script->forced);
    choose_rate(script, lua_toboolean(L, 1));
    if (script->ticks == 0)
        advance_clock(script);
    return 0;
}

static int begin_draw(lua_State *L)
{
    script_of(L)->phase = PHASE_DRAW;
    return 0;
}

int call_flip(lua_State *L)
{
    script_of(L)->forced.ends_frames = true;
    if (script_of(L)->context.frame_rate == 30) {
        lua_pushglobaltable(L);
        lua_pushliteral(L, "_update60");
        choose_rate(script_of(L), lua_rawget(L, -2) != LUA_TNIL);
    }
    return scheduler_end_frame(L, 0, NULL);
}

int call_set_fps(lua_State *L)
{
    Script *script = script_of(L);
    script->chosen_rate = script->context.frame_rate = arg_int(L, 1) > 30 ? 60 : 30;
    return 0;
}

int call_time(lua_State *L)
{
    if (forced_before_polling(L))
        return forced_frames_retry(L, call_time);
    if (is_pico8(L))
        return push_fix(L, context_of(L)->time);
    lua_pushnumber(L, script_of(L)->ticks / 60.0);
    return 1;
}

static int finish_frame(lua_State *L)
{
    script_of(L)->phase = PHASE_UPDATE;
    return scheduler_end_frame(L, 0, NULL);
}

void scheduler_start(lua_State *L)
{
    lua_State *cart = script_of(L)->cart = lua_newthread(L);
    luaL_ref(L, LUA_REGISTRYINDEX);
    script_load_runtime(L, "main.lua");
    lua_insert(L, -2);
    lua_pushboolean(L, is_pico8(L));
    lua_pushcfunction(L, begin_update);
    lua_pushcfunction(L, finish_frame);
    lua_pushcfunction(L, guarded_globals_find_callbacks);
    lua_pushcfunction(L, begin_draw);
    lua_xmove(L, cart, 7);
}

/* Runs a thread up to the end of the frame, and returns whether its function returned. What it
 * yields or returns counts as true or false in `answer`. */
static bool run_thread(Script *script, lua_State *thread, bool *answer, KabeMessage *error)
{
    int arguments = lua_status(thread) == LUA_OK ? lua_gettop(thread) - 1 : 0, results = 0;
    script->frame_ending = false;
    forced_frames_begin(&script->context, &script->forced);
    int outcome = thread_resume(thread, NULL, arguments, &results);
    forced_frames_end(&script->context, &script->forced);
    if (script->status != KABE_RUNNING && script->status != KABE_FAILED)
        return false;
    if (script->status == KABE_FAILED || (outcome != LUA_OK && outcome != LUA_YIELD)) {
        report_describe(thread, outcome, error);
        script->status = KABE_FAILED;
        return false;
    }
    *answer = results > 0 && lua_toboolean(thread, -results);
    lua_pop(thread, results);
    return outcome == LUA_OK;
}

KabeStatus script_step(Script *script, KabeMessage *error)
{
    if (script->status != KABE_RUNNING)
        return script->status;
    bool answer;
    if (script->context.menu.open || script->menu_callback) {
        if (script->context.menu.open)
            menu_step(script);
        if (script->menu_callback && run_thread(script, script->menu_callback, &answer, error))
            menu_end_callback(script, answer);
        return script->status;
    }
    if (script->context.frame++ > 0)
        advance_clock(script);
    if (run_thread(script, script->cart, &answer, error))
        script->status = KABE_ENDED;
    if (script->status == KABE_RUNNING)
        menu_open_if_asked(script);
    return script->status;
}
