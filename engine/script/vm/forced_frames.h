/* Frames for a .p8 cart that does not end them itself, because it draws or waits without calling
 * flip(). Only the cart's calls are counted. Lua's instructions vary with how the cart was
 * compiled, and the clock with the machine, so either would make a run unrepeatable. */
#ifndef KABE_FORCED_FRAMES_H
#define KABE_FORCED_FRAMES_H

#include "machine/ram.h"
#include "script/api/bind.h"

typedef enum {
    PACE_OWN,       /* The cart ends its own frames, and a heavy one stays whole. */
    PACE_FORCED,    /* It has drawn for so long that each frame's worth of drawing ends a frame. */
    PACE_AFTER_FLIP /* It has flipped since then, but may well go back to its endless loop. */
} Pace;

/* What starts afresh in each frame. */
typedef struct {
    bool is_running;
    bool was_forced;   /* It is ending, or has ended, without the cart's asking. */
    bool has_cleared;  /* The cart has called cls(). */
    bool was_extended; /* It has been given more than its first budget. */
    uint64_t polls, stat_polls;
} FrameWork;

typedef struct {
    Pace pace;
    bool ends_frames; /* The cart has begun an update or has called flip(). */
    bool has_updated;
    FrameWork frame;
} ForcedFrames;

/* The scheduler calls these before and after it runs the cart for one frame. */
void forced_frames_begin(Context *context, ForcedFrames *forced);
void forced_frames_end(Context *context, ForcedFrames *forced);
/* Notes that an update is about to run. */
void forced_frames_note_update(Context *context, ForcedFrames *forced);

/* For the calls. When one of the tests below is true, the call must do nothing yet but
 * `return forced_frames_retry(L, itself)`, which ends the frame and calls it again in the next. */
int forced_frames_retry(lua_State *L, lua_CFunction call);

bool forced_frames_is_over_budget(lua_State *L);

enum { CYCLES_PER_DRAWING_CALL = 64, CYCLES_PER_UNSEEN_CALL = 16 };

/* Counts a call such as peek() or rnd(). It ends no frame, but the next drawing call pays for it.
 */
static inline void forced_note_unseen_call(lua_State *L)
{
    context_of(L)->unseen_calls++;
}

void forced_frames_pay_for_unseen_calls(lua_State *L);

/* Counts a call that changes the picture. The charge stands for the Lua that leads up to it. */
static inline bool forced_before_drawing(lua_State *L)
{
    Context *context = context_of(L);
    context->drawing_budget -= CYCLES_PER_DRAWING_CALL;
    if (context->unseen_calls > CYCLES_PER_DRAWING_CALL / CYCLES_PER_UNSEEN_CALL)
        forced_frames_pay_for_unseen_calls(L);
    else
        context->unseen_calls = 0;
    return (int64_t)context->machine->cycles > context->drawing_budget &&
           forced_frames_is_over_budget(L);
}

/* The same for a write to memory, which is an unseen call if it cannot change the picture. */
static inline bool forced_before_writing(lua_State *L, unsigned address, int size)
{
    if (ram_is_shown(machine_of(L), address, size))
        return forced_before_drawing(L);
    forced_note_unseen_call(L);
    return false;
}

/* The same for cls(), before which the picture is most likely to be complete. */
bool forced_before_clearing(lua_State *L);
/* Counts a question about the time or the buttons, which a cart may ask until the answer changes.
 */
bool forced_before_polling(lua_State *L);
/* The same for a question through stat(). */
bool forced_before_polling_stat(lua_State *L);

#endif
