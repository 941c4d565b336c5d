/* Stopping in the middle of a frame, without waiting there. At a stop the console takes a snapshot,
 * cuts the frame short, and restores the snapshot: the calls and their variables are then there to
 * be read, though they can never run on. To go on, it runs the frame again from its start, past the
 * stop. Unlike a yield, this works in any callback, and it can go backwards too. */
#include <stdlib.h>
#include <string.h>

#include "console/debugging.h"
#include "script/debug/eval.h"

/* A statement that the author ran at a stop. */
typedef struct {
    int64_t position;
    int level;
    size_t size;
} Edit;

Debugging *debugging_of(Kabe *kabe)
{
    if (!kabe->debugging && (kabe->debugging = calloc(1, sizeof *kabe->debugging))) {
        kabe->debugging->tools.cart_path = kabe->state.path;
        script_context(kabe->script)->tools = &kabe->debugging->tools;
    }
    return kabe->debugging;
}

static bool is_tracking(const Debugging *debugging)
{
    return debugging->tools.tracker.slot.kind;
}

/* What the stepper asks for */

static void cut_frame_short(Kabe *kabe)
{
    journal_cut(&kabe->debugging->journal);
    kabe->debugging->journal.is_muted = true;
    script_cancel(kabe->script);
}

/* Gives the offset of the first edit that lies after this position. */
static size_t edits_up_to(const Buffer *edits, int64_t position)
{
    size_t at = 0;
    for (Edit edit; at < edits->size; at += sizeof edit + edit.size) {
        memcpy(&edit, edits->data + at, sizeof edit);
        if (edit.position > position)
            break;
    }
    return at;
}

static void on_stop(void *console, KabeStopReason reason, const KabeMessage *problem)
{
    Kabe *kabe = console;
    Debugging *debugging = kabe->debugging;
    int64_t position = debugging->tools.stepper.position;
    debugging->has_stopped = console_keep(kabe, &debugging->frozen);
    if (!is_tracking(debugging))
        debugging->stop = (KabeStop){reason, position, problem ? *problem : (KabeMessage){0}};
    buffer_truncate(&debugging->edits, edits_up_to(&debugging->edits, position));
    cut_frame_short(kabe);
}

static void on_follow(void *console)
{
    Kabe *kabe = console;
    if (kabe->debugging->is_suspended || kabe->debugging->start.size == 0)
        return;
    kabe->debugging->must_follow = true;
    cut_frame_short(kabe);
}

static bool on_test(void *console, const char *condition, bool *holds, KabeMessage *error)
{
    Kabe *kabe = console;
    Debugging *debugging = kabe->debugging;
    if (!console_keep(kabe, &debugging->undo))
        return message_fail(error, "", 0, "out of memory");
    debugging->journal.is_muted = true;
    bool has_value = eval_condition(kabe->script, condition, holds, error);
    debugging->journal.is_muted = false;
    console_restore(kabe, debugging->undo.data, debugging->undo.size);
    return has_value;
}

static bool on_edit(void *console, int64_t position)
{
    Kabe *kabe = console;
    Debugging *debugging = kabe->debugging;
    const Buffer *edits = &debugging->edits;
    size_t first = edits_up_to(edits, position - 1), end = edits_up_to(edits, position);
    Edit edit;
    for (size_t at = first; at < end; at += sizeof edit + edit.size) {
        memcpy(&edit, edits->data + at, sizeof edit);
        Buffer shown = {0};
        KabeMessage error;
        debugging->journal.is_muted = true;
        script_eval(kabe->script, edit.level, edits->data + at + sizeof edit, &shown, &error);
        debugging->journal.is_muted = false;
        buffer_free(&shown);
    }
    return first < end;
}

static const StepperHost stepper_host = {on_stop, on_follow, on_test, on_edit};

void debugging_note_edit(Kabe *kabe, int level, const char *code)
{
    Debugging *debugging = kabe->debugging;
    Edit edit = {debugging->stop.position, level, strlen(code) + 1};
    char *room = buffer_extend(&debugging->edits, sizeof edit + edit.size);
    if (room) {
        memcpy(room, &edit, sizeof edit);
        memcpy(room + sizeof edit, code, edit.size);
    }
}

/* Running a frame */

static void run_with_tools(Kabe *kabe, const KabeInput *input)
{
    tools_begin_frame(kabe->script, !kabe->debugging->is_suspended);
    console_step(kabe, input);
    tools_end_frame(kabe->script);
}

static void run_from_start(Kabe *kabe)
{
    Debugging *debugging = kabe->debugging;
    debugging->has_stopped = debugging->must_follow = false;
    journal_open(&debugging->journal, &kabe->host);
    run_with_tools(kabe, &debugging->input);
    journal_close(&debugging->journal, &kabe->host);
    if (debugging->has_stopped &&
        console_restore(kabe, debugging->frozen.data, debugging->frozen.size)) {
        script_leave_stopped(kabe->script);
        kabe->state.status = KABE_STOPPED;
    }
}

static void run_again(Kabe *kabe)
{
    Debugging *debugging = kabe->debugging;
    debugging->tools.stepper.follows = true;
    if (console_restore(kabe, debugging->start.data, debugging->start.size))
        run_from_start(kabe);
}

static void go_on_from_stop(Kabe *kabe)
{
    Debugging *debugging = kabe->debugging;
    FrameStepper *stepper = &debugging->tools.stepper;
    stepper->last_edit = debugging->edits.size ? debugging->stop.position : 0;
    if (is_tracking(debugging))
        stepper->stop_at = debugging->stop.position;
    stepper->resume_at = stepper->stop_at ? 0 : debugging->stop.position;
    run_again(kabe);
}

/* A frame is followed only if something may stop it, or once it has called breakpoint(). */
static void begin_frame(Kabe *kabe, const KabeInput *input)
{
    Debugging *debugging = kabe->debugging;
    FrameStepper *stepper = &debugging->tools.stepper;
    bool may_stop = stepper->breakpoint_count > 0 || stepper->goal.move != KABE_GO_ON;
    debugging->input = input ? *input : (KabeInput){0};
    journal_clear(&debugging->journal);
    buffer_free(&debugging->edits);
    stepper->follows = console_keep(kabe, &debugging->start) && (may_stop || stepper->stop_at);
    run_from_start(kabe);
    if (debugging->must_follow)
        run_again(kabe);
}

KabeStatus debugging_step(Kabe *kabe, const KabeInput *input)
{
    Debugging *debugging = kabe->debugging;
    FrameStepper *stepper = &debugging->tools.stepper;
    bool heeds_stops = stepper->stop_at || (!debugging->is_suspended && !is_tracking(debugging));
    stepper->waits = debugging->mode == KABE_DEBUGGER_WAITING && heeds_stops;
    if (kabe->state.status == KABE_STOPPED) {
        go_on_from_stop(kabe);
    } else if (debugging->mode == KABE_DEBUGGER_ON && heeds_stops) {
        begin_frame(kabe, input);
    } else {
        stepper->follows = is_tracking(debugging);
        buffer_truncate(&debugging->start, is_tracking(debugging) ? debugging->start.size : 0);
        run_with_tools(kabe, input);
    }
    stepper->resume_at = stepper->stop_at = stepper->last_edit = 0;
    stepper->next_move = KABE_GO_ON;
    return kabe->state.status;
}

const Buffer *debugging_frame_start(const Kabe *kabe)
{
    return kabe->state.status == KABE_STOPPED ? &kabe->debugging->start : NULL;
}

void debugging_forget_step(Kabe *kabe)
{
    FrameStepper *stepper = &kabe->debugging->tools.stepper;
    stepper->goal = (StepGoal){0};
    stepper->stop_at = 0;
}

void debugging_forget_cart(Kabe *kabe)
{
    Tools *tools = &kabe->debugging->tools;
    debugging_forget_step(kabe);
    /* The host may have abandoned a step or a watch. */
    journal_close(&kabe->debugging->journal, &kabe->host);
    journal_close(&kabe->debugging->silence, &kabe->host);
    tools_forget_cart(tools);
}

void debugging_free(Debugging *debugging)
{
    if (!debugging)
        return;
    tools_free(&debugging->tools);
    journal_clear(&debugging->journal);
    buffer_free(&debugging->start);
    buffer_free(&debugging->frozen);
    buffer_free(&debugging->undo);
    buffer_free(&debugging->present);
    buffer_free(&debugging->edits);
    free(debugging);
}

/* What kabe_debug.h promises */

bool kabe_debug_attach(Kabe *kabe, KabeDebugger mode)
{
    Debugging *debugging = debugging_of(kabe);
    if (!debugging)
        return false;
    debugging->mode = mode;
    debugging->tools.stepper.host = &stepper_host;
    debugging->tools.stepper.is_on = mode == KABE_DEBUGGER_ON;
    debugging->tools.stepper.was_asked_for = false;
    return true;
}

void kabe_debug_suspend(Kabe *kabe, bool suspended)
{
    if (kabe->debugging)
        kabe->debugging->is_suspended = suspended;
}

bool kabe_debug_set_breakpoints(Kabe *kabe, const KabeBreakpoint *breakpoints, int count)
{
    return debugging_of(kabe) &&
           stepper_set_breakpoints(&kabe->debugging->tools, breakpoints, count);
}

void kabe_debug_move(Kabe *kabe, KabeMove move)
{
    if (!kabe->debugging)
        return;
    FrameStepper *stepper = &kabe->debugging->tools.stepper;
    stepper->stop_at = 0;
    if (kabe->state.status == KABE_STOPPED)
        stepper->next_move = move;
    else
        stepper->goal = (StepGoal){.move = move == KABE_GO_ON ? KABE_GO_ON : KABE_STEP_INTO};
}

void kabe_debug_run_to(Kabe *kabe, int64_t position)
{
    if (kabe->debugging)
        kabe->debugging->tools.stepper.stop_at = position;
}

const KabeStop *kabe_debug_stop(const Kabe *kabe)
{
    return kabe->state.status == KABE_STOPPED ? &kabe->debugging->stop : NULL;
}

bool kabe_debug_track(Kabe *kabe, const KabeSlot *slot)
{
    Debugging *debugging = debugging_of(kabe);
    if (!debugging || !console_enter(kabe))
        return false;
    if (is_tracking(debugging))
        console_restore(kabe, debugging->present.data, debugging->present.size);
    debugging->tools.tracker = (Tracker){0};
    if (slot && slot->kind && console_keep(kabe, &debugging->present)) {
        debugging->tools.tracker.slot = *slot;
        tracker_begin_frame(kabe->script);
    }
    console_leave(kabe);
    return is_tracking(debugging);
}

KabeChange kabe_debug_change(const Kabe *kabe)
{
    return kabe->debugging ? kabe->debugging->tools.tracker.change : (KabeChange){0};
}
