/* The inside of a Script, for this layer alone. */
#ifndef KABE_STATE_H
#define KABE_STATE_H

#include <signal.h>

#include "script/api/bind.h"
#include "script/script.h"
#include "script/stdlib/hash_part.h"
#include "script/vm/forced_frames.h"
#include "script/vm/heap.h"

/* Lua lets fewer coroutines than MOST_RESUMED resume one another. */
enum { NOTICES_KEPT = 32, MOST_RESUMED = 200 };

typedef enum { PHASE_OTHER, PHASE_UPDATE, PHASE_DRAW } FramePhase;

typedef struct Chunk Chunk;
struct Tree;

/* What script_collect_and_count() has done in one frame. */
typedef struct {
    uint32_t frame;
    uint64_t calls, next_collecting_call;
    uint64_t bytes_searched;
    size_t last_answer;
} MemoryQueries;

/* Every pointer in here leads into the heap or to something that outlives it, so a copy of this
 * and of the heap is a snapshot. */
struct Script {
    Context context; /* This comes first, so that script_of() can cast from it. */
    Heap *heap;
    lua_State *main; /* runs no cart code */
    lua_State *cart; /* the coroutine that the whole cart runs in */
    Chunk *chunks;
    bool open_globals, is_debugged; /* see LangOptions */

    uint32_t ticks;    /* sixtieths of a second */
    int chosen_rate;   /* by _set_fps(), or 0 */
    bool frame_ending; /* the yield under way is for the host, not for the cart's own resume */
    KabeStatus status; /* once it is not KABE_RUNNING, no more of the cart's code may run */
    KabeMessage stop;  /* why, for KABE_FAILED */

    FramePhase phase;
    ForcedFrames forced;
    int yield_barriers; /* This many resumes under way could not pass a yield up to the host. */

    lua_State *menu_callback; /* an item's function, while it runs in place of the cart */
    int menu_buttons;         /* that chose it */

    lua_State *resumed[MOST_RESUMED]; /* the threads that run, each inside the one before */
    int resumed_count;
    bool
        is_returning; /* The innermost call has ended, and the debugger is looking at its caller. */

    lua_State *volatile running;
    volatile sig_atomic_t interrupted;
    bool polls_host;     /* no timer interrupts it, so it must ask whether it is overdue */
    unsigned polls_by_c; /* counts the turns of loops in C, for polls_host */
    int closing;         /* how many coroutines are being closed, one inside another */

    HashPartProbe hash_part;
    bool has_key_indexes;    /* a table has had an index since the cart started; see key_index.h */
    uint32_t finalisers_run; /* since the cart started */
    MemoryQueries memory_queries;

    const char *noticed[NOTICES_KEPT];
};

static inline Script *script_of(lua_State *L)
{
    return (Script *)context_of(L);
}

static inline bool is_pico8(lua_State *L)
{
    return context_of(L)->dialect == DIALECT_PICO8;
}

static inline int script_resumed_count(const Script *script)
{
    return min_int(script->resumed_count, MOST_RESUMED);
}

/* state.c */

/* Pushes a file of runtime/ as a function. Its _ENV is the cart's. */
void script_load_runtime(lua_State *L, const char *file);
/* Gives the table on top of the stack a metatable with this __mode. */
void script_make_weak(lua_State *L, const char *mode);
/* Pushes the weakly keyed table that the registry has under this address, making it if need be. */
void script_push_weak_registry_table(lua_State *L, const void *key);

/* threads.c */

/* lua_resume, with the interrupt following into the coroutine and back. */
int thread_resume(lua_State *thread, lua_State *from, int arguments, int *results);
/* Names the thread that an interrupt must stop. NULL between steps. */
void thread_set_running(Script *script, lua_State *thread);
/* Fails the cart with script->stop, past every pcall and resume. */
int script_raise_stop(lua_State *L);
/* Fails the cart because malloc() did, which is not for the cart to catch. */
int script_raise_no_host_memory(lua_State *L);
/* For whatever has caught an error of `thread`: raises again if the cart must not go on. */
void thread_check_caught(lua_State *L, lua_State *thread, int outcome);
/* Makes a polling script ask the host at each call too, for a built-in that calls others. */
void thread_poll_calls(lua_State *L, bool on);
/* Calls a function on a fresh thread, where the timeout holds even if L has its hooks off. Its
 * argument is on top of the stack, and gives way to its result, or on failure to its error. */
bool thread_call_aside(lua_State *L, lua_CFunction function);

/* finalisers.c: lua_setmetatable(L, -2), for any metatable that a cart can reach. */
void finaliser_set_metatable(lua_State *L);

/* guarded_globals.c: for runtime/main.lua. It calls its argument, which gives _init, _update,
 * _update60 and _draw. If the globals' metatable raises an error, it asks again without that. */
int guarded_globals_find_callbacks(lua_State *L);

/* scheduler.c */

/* Pops the cart's main function and makes the coroutine that runs it. */
void scheduler_start(lua_State *L);

/* sandbox.c: fills the globals with what a cart may use. */
void sandbox_open(lua_State *L, uint32_t seed);
/* Only a cart that calls breakpoint(), and never assigns it, is given it. To any other, the name is
 * its own, and starts as nil. */
bool sandbox_is_breakpoint_called(const struct Tree *tree);
void sandbox_offer_breakpoint(lua_State *L);
/* Likewise a cart that takes the name of a later release's call loses that call. One bit a call. */
uint32_t sandbox_find_taken_calls(const struct Tree *tree);
void sandbox_withdraw_calls(lua_State *L, uint32_t taken);
/* lua_library.c: adds the parts of Lua's own library that a .lua cart may use. */
void stdlib_open(lua_State *L, uint32_t seed);
/* coroutines.c: pushes the `coroutine` table. */
void stdlib_push_coroutines(lua_State *L);
/* operators.c: pushes the functions that compiled .p8 code calls, and teaches strings PICO-8's
 * arithmetic and indexing. */
void operators_push(lua_State *L);
void operators_open_strings(lua_State *L);
/* Gives numbers the metatable that compiled .p8 code relies on. */
void operators_open_numbers(lua_State *L);

/* key_order.c: pairs() for compiled .p8 code. Their upvalue is a table that stays empty. */
int key_order_walk(lua_State *L);
int key_order_walk_more(lua_State *L);

/* bind.c */

/* A number that is the same in every run for a table, function or coroutine. */
uint32_t script_object_birth(lua_State *L, int index);
/* Pushes the value as tostr() writes it. */
const char *script_push_text(lua_State *L, int index, size_t *size);

/* api/menu.c */

/* After each of the cart's frames. */
void menu_open_if_asked(Script *script);
/* One frame of the open menu. It may leave a menu_callback, with one argument, to be run. */
void menu_step(Script *script);
void menu_end_callback(Script *script, bool stays_open);

/* api/maths.c */
void random_seed(Machine *machine, Fix seed);

#endif
