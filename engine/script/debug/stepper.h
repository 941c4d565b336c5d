/* Decides where a frame stops. It counts positions: each start of a statement, and each return
 * into the cart's code. A frame that is run again from its start passes the same positions, which
 * is how the console goes on from a stop; see console/debug_stops.c. */
#ifndef KABE_STEPPER_H
#define KABE_STEPPER_H

#include "script/debug/tracker.h"

struct Tools;

typedef struct PlacedBreakpoint PlacedBreakpoint;

/* What needs the console's snapshots. Each is called from the hook, with Context.console. */
typedef struct {
    /* Keeps the state as it is, and cuts the frame short. */
    void (*stop)(void *console, KabeStopReason reason, const KabeMessage *problem);
    /* Cuts the frame short, to be run again and followed. */
    void (*follow)(void *console);
    /* Evaluates a condition and undoes what that changed. False if it fails. */
    bool (*test)(void *console, const char *condition, bool *holds, KabeMessage *error);
    /* Does again what the author changed at this position. Returns whether there was anything. */
    bool (*edit)(void *console, int64_t position);
} StepperHost;

/* A step ends at a statement in this thread that is at most this many calls deep. */
typedef struct {
    KabeMove move;
    lua_State *thread;
    int depth;
} StepGoal;

typedef struct {
    const StepperHost *host;
    bool is_on;
    bool waits; /* breakpoint() is to ask for the debugger */
    bool was_asked_for;
    PlacedBreakpoint *breakpoints;
    int breakpoint_count;

    /* The console sets these for each run of a frame. */
    bool follows;
    int64_t resume_at; /* Nothing stops the frame up to here, where `next_move` begins. */
    int64_t stop_at;   /* or 0; nothing else stops the frame before it */
    int64_t last_edit; /* the position of the last edit, or 0 */
    KabeMove next_move;
    StepGoal goal;

    int64_t position;
    CodeSpot previous;
    int previous_statement;
    bool has_left_block, was_called;
} FrameStepper;

bool stepper_set_breakpoints(struct Tools *tools, const KabeBreakpoint *breakpoints, int count);
/* Whether the frame has run before, at least in part. */
bool stepper_is_retracing(const struct Tools *tools);
void stepper_begin_frame(Script *script);
void stepper_on_event(lua_State *L, lua_Debug *event);
/* A coroutine has yielded to the cart, or has ended or failed. */
void stepper_on_thread_left(lua_State *thread, bool has_ended);
void stepper_free(FrameStepper *stepper);

#endif
