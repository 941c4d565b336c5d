#include "script/vm/forced_frames.h"

#include <assert.h>

#include "script/vm/state.h"

/* How long, by PICO-8's speed, a frame may draw before the cart is taken to draw for ever. */
enum {
    PATIENCE = 2 * CYCLES_PER_SECOND,
    PATIENCE_WITH_CALLBACKS = 8 * CYCLES_PER_SECOND,
    PATIENCE_AFTER_FLIP = CYCLES_PER_SECOND / 4
};

enum { FRAMES_TO_AWAIT_CLS = 3, CYCLES_PER_POLL = 32, MOST_POLLS = 100000 };

#define UNLIMITED INT64_MAX

static int cycles_per_frame(const Context *context)
{
    return CYCLES_PER_SECOND / context->frame_rate;
}

static int64_t first_budget(const Context *context, Pace pace)
{
    if (context->dialect != DIALECT_PICO8)
        return UNLIMITED;
    if (pace == PACE_FORCED)
        return cycles_per_frame(context);
    return pace == PACE_AFTER_FLIP ? PATIENCE_AFTER_FLIP : PATIENCE;
}

void forced_frames_begin(Context *context, ForcedFrames *forced)
{
    forced->frame = (FrameWork){.is_running = true};
    context->drawing_budget = first_budget(context, forced->pace);
    if (forced->pace != PACE_FORCED)
        context->unseen_calls = 0;
}

void forced_frames_end(Context *context, ForcedFrames *forced)
{
    Machine *machine = context->machine;
    bool goes_on = forced->pace == PACE_FORCED && forced->frame.was_forced;
    if (forced->pace == PACE_FORCED && !goes_on)
        forced->pace = PACE_AFTER_FLIP;
    machine->cycles_carried = goes_on ? machine->cycles_carried + machine->cycles : 0;
    input_carry_presses(&machine->input, machine->ram, goes_on);
    forced->frame.is_running = false;
}

/* A long start says nothing about the frames that follow it, so the patience begins anew. */
void forced_frames_note_update(Context *context, ForcedFrames *forced)
{
    Machine *machine = context->machine;
    forced->ends_frames = forced->has_updated = true;
    forced->pace = PACE_OWN;
    forced->frame.was_extended = false;
    if (context->dialect == DIALECT_PICO8)
        context->drawing_budget = (int64_t)machine->cycles + PATIENCE;
    machine->cycles_carried = 0;
    input_carry_presses(&machine->input, machine->ram, false);
}

static int call_again(lua_State *L, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    lua_CFunction call = lua_tocfunction(L, -1);
    assert(call);
    lua_pop(L, 1);
    return call(L);
}

int forced_frames_retry(lua_State *L, lua_CFunction call)
{
    script_of(L)->forced.frame.was_forced = true;
    lua_pushcfunction(L, call);
    return scheduler_end_frame(L, 0, call_again);
}

/* The prompt runs between frames, and a yield cannot pass through a finaliser or a __tostring. */
static bool can_end_frame(lua_State *L)
{
    const Script *script = script_of(L);
    return is_pico8(L) && script->forced.frame.is_running && script->yield_barriers == 0 &&
           lua_isyieldable(L);
}

static bool is_carts_function(lua_State *L, const char *name)
{
    lua_pushglobaltable(L);
    lua_pushstring(L, name);
    bool found = lua_rawget(L, -2) == LUA_TFUNCTION && !lua_iscfunction(L, -1);
    lua_pop(L, 2);
    return found;
}

static bool has_callbacks(lua_State *L)
{
    return script_of(L)->forced.has_updated || is_carts_function(L, "_update") ||
           is_carts_function(L, "_update60") || is_carts_function(L, "_draw");
}

/* How much more a frame may draw once its first budget is spent. */
static int64_t extension(lua_State *L)
{
    const ForcedFrames *forced = &script_of(L)->forced;
    if (forced->pace == PACE_OWN && has_callbacks(L))
        return PATIENCE_WITH_CALLBACKS - PATIENCE;
    return forced->frame.has_cleared ? FRAMES_TO_AWAIT_CLS * cycles_per_frame(context_of(L)) : 0;
}

/* Test and benchmark harnesses replace flip() so as to play many frames within one. */
static bool has_taken_over_flip(lua_State *L)
{
    return !script_of(L)->forced.ends_frames && is_carts_function(L, "flip");
}

/* One drawing call pays for a frame's worth at most, so a long start that draws little stays whole.
 * Once frames are forced, the rest is owed, and the call waits for as many frames as that takes. */
void forced_frames_pay_for_unseen_calls(lua_State *L)
{
    Context *context = context_of(L);
    int64_t most = cycles_per_frame(context) / CYCLES_PER_UNSEEN_CALL + 1;
    int64_t paid = context->unseen_calls < most ? context->unseen_calls : most;
    context->drawing_budget -= paid * CYCLES_PER_UNSEEN_CALL - CYCLES_PER_DRAWING_CALL;
    context->unseen_calls =
        script_of(L)->forced.pace == PACE_FORCED ? context->unseen_calls - paid : 0;
}

bool forced_frames_is_over_budget(lua_State *L)
{
    Context *context = context_of(L);
    ForcedFrames *forced = &script_of(L)->forced;
    if (!can_end_frame(L))
        return false;
    if (!forced->frame.was_extended) {
        forced->frame.was_extended = true;
        context->drawing_budget =
            has_taken_over_flip(L) ? UNLIMITED : context->drawing_budget + extension(L);
        if ((int64_t)context->machine->cycles <= context->drawing_budget)
            return false;
    }
    if (forced->pace == PACE_OWN && forced->has_updated)
        script_notice_once(L, KABE_HINT,
                           "If a loop here is not meant to go on for ever, check how it ends.",
                           "_update or _draw has drawn for a long time without returning, so Kabe "
                           "shows the picture as it is drawn");
    forced->pace = PACE_FORCED;
    return true;
}

bool forced_before_clearing(lua_State *L)
{
    ForcedFrames *forced = &script_of(L)->forced;
    bool was_awaited = forced->pace == PACE_FORCED && forced->frame.was_extended;
    if ((was_awaited && can_end_frame(L)) || forced_before_drawing(L))
        return true;
    forced->frame.has_cleared = true;
    return false;
}

/* A cart that has never ended a frame gets one for each frame's worth of cycles. For the others, a
 * frame that is merely slow must stay whole. */
bool forced_before_polling(lua_State *L)
{
    Context *context = context_of(L);
    ForcedFrames *forced = &script_of(L)->forced;
    if (!is_pico8(L) || forced->frame.polls++ == 0)
        return false;
    if (forced->ends_frames)
        return forced->frame.polls > MOST_POLLS && can_end_frame(L);
    context->machine->cycles += CYCLES_PER_POLL;
    return context->machine->cycles * context->frame_rate >= CYCLES_PER_SECOND && can_end_frame(L);
}

bool forced_before_polling_stat(lua_State *L)
{
    return ++script_of(L)->forced.frame.stat_polls > MOST_POLLS && can_end_frame(L);
}
