#include "play/debugger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/lang.h"

/* In seconds, for all the watches together. */
#define READING_LIMIT 0.5

static Kabe *console_of(const Debugger *debugger)
{
    return debugger->timeline->session.kabe;
}

PRINTF_LIKE(3, 4) static void say(Debugger *debugger, bool is_problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(debugger->status, sizeof debugger->status, format, arguments);
    va_end(arguments);
    debugger->is_problem = is_problem;
}

void debugger_open(Debugger *debugger, Timeline *timeline)
{
    *debugger = (Debugger){.timeline = timeline, .is_stale = true};
    kabe_debug_attach(console_of(debugger), KABE_DEBUGGER_WAITING);
}

void debugger_close(Debugger *debugger)
{
    debugger_cancel(debugger);
    debug_rows_free(&debugger->rows);
}

void debugger_switch_on(Debugger *debugger)
{
    timeline_attach_debugger(debugger->timeline);
}

bool debugger_is_stopped(const Debugger *debugger)
{
    return debugger->timeline->session.status == KABE_STOPPED;
}

static void explain_stop(Debugger *debugger, const KabeStop *stop)
{
    if (stop->reason == KABE_STOP_BAD_CONDITION)
        say(debugger, true, "This breakpoint's condition failed: %.400s", stop->problem.text);
    else if (stop->reason == KABE_STOP_BREAKPOINT)
        say(debugger, false, "At a breakpoint. The marked line runs next.");
    else if (stop->reason == KABE_STOP_CALL)
        say(debugger, false, "The cart has called breakpoint().");
}

static void notice_movement(Debugger *debugger)
{
    if (debugger->revision == debugger->timeline->revision)
        return;
    debugger->revision = debugger->timeline->revision;
    debugger->is_stale = debugger->has_moved = true;
    debugger->status[0] = '\0';
    debugger->place.line = 0;
    const KabeStop *stop = kabe_debug_stop(console_of(debugger));
    if (stop) {
        debugger->stops++;
        explain_stop(debugger, stop);
    }
}

/* Running back */

static int take_slot(void *slot, const KabeVariable *variable)
{
    *(KabeSlot *)slot = variable->slot;
    return 0;
}

/* The variable is older than the function that the search knew it by, so it goes on by name. */
static void search_before_capture(Debugger *debugger)
{
    KabeSlot slot = {0};
    KabeMessage error;
    kabe_debug_watch(console_of(debugger), 0, debugger->searched, (KabeVisitor){take_slot, &slot},
                     &error);
    change_search_begin(&debugger->search, debugger->timeline, &slot);
}

static void report_search(Debugger *debugger)
{
    ChangeSearch *search = &debugger->search;
    const char *name = debugger->searched;
    const KabeChange *change = &search->change;
    notice_movement(debugger);
    if (search->state == SEARCH_BY_HAND)
        say(debugger, false, "You changed %s yourself, in frame %d.", name, search->frame);
    else if (search->state == SEARCH_UNCHANGED)
        say(debugger, false, "%s has not changed since frame %d, where the history begins.", name,
            search->frame);
    else if (search->state == SEARCH_FOUND && change->is_new)
        say(debugger, false, "This line makes %s, as %s.", name, change->after);
    else if (search->state == SEARCH_FOUND)
        say(debugger, false, "This line changes %s from %s to %s.", name, change->before,
            change->after);
    search->state = SEARCH_IDLE;
}

static bool continue_search(Debugger *debugger, double seconds)
{
    ChangeSearch *search = &debugger->search;
    change_search_continue(search, debugger->timeline, seconds);
    if (search->state == SEARCH_FOUND && search->change.is_captured) {
        search_before_capture(debugger);
        return true;
    }
    if (search->state != SEARCH_RUNNING) {
        report_search(debugger);
        return false;
    }
    say(debugger, false, "Looking for the last change of %s…", debugger->searched);
    return true;
}

void debugger_run_back(Debugger *debugger, int row)
{
    const DebugRow *chosen = debug_rows_at(&debugger->rows, row);
    if (!chosen || debugger->search.state != SEARCH_IDLE)
        return;
    if (!chosen->slot.kind) {
        say(debugger, true, "Choose a variable or a field, to find the line that last changed it.");
        return;
    }
    memcpy(debugger->searched, chosen->name, sizeof debugger->searched);
    change_search_begin(&debugger->search, debugger->timeline, &chosen->slot);
}

void debugger_cancel(Debugger *debugger)
{
    if (debugger->search.state == SEARCH_IDLE)
        return;
    change_search_cancel(&debugger->search, debugger->timeline);
    debugger->search.state = SEARCH_IDLE;
    debugger->status[0] = '\0';
}

bool debugger_tick(Debugger *debugger, double seconds)
{
    if (debugger->search.state != SEARCH_IDLE)
        return continue_search(debugger, seconds);
    if (kabe_debug_cart_state(console_of(debugger)).wants_debugger)
        debugger_switch_on(debugger);
    notice_movement(debugger);
    return false;
}

/* Looking */

static void read_rows(void *user)
{
    Debugger *debugger = user;
    debug_rows_read(&debugger->rows, console_of(debugger), debugger->has_moved);
}

void debugger_read(Debugger *debugger)
{
    debugger_switch_on(debugger);
    if (debugger->search.state != SEARCH_IDLE || timeline_is_replaying(debugger->timeline))
        return;
    notice_movement(debugger);
    if (!debugger->is_stale)
        return;
    timeline_run_aside(debugger->timeline, READING_LIMIT, read_rows, debugger);
    KabeCall call = {.function = "", .file = ""};
    kabe_debug_call(console_of(debugger), debugger->rows.level, &call);
    DebugPlace *place = &debugger->place;
    snprintf(place->function, sizeof place->function, "%s", call.function);
    snprintf(place->file, sizeof place->file, "%s", call.file);
    place->line = call.line;
    debugger->is_stale = debugger->has_moved = false;
}

/* Commands */

void debugger_set_breakpoints(Debugger *debugger, const KabeBreakpoint *breakpoints, int count)
{
    debugger_cancel(debugger);
    if (count > 0)
        debugger_switch_on(debugger);
    kabe_debug_set_breakpoints(console_of(debugger), breakpoints, count);
}

void debugger_move(Debugger *debugger, KabeMove move)
{
    debugger_cancel(debugger);
    if (move != KABE_GO_ON)
        debugger_switch_on(debugger);
    kabe_debug_move(console_of(debugger), move);
}

void debugger_press_row(Debugger *debugger, int row)
{
    debug_rows_press(&debugger->rows, row);
    debugger->is_stale = true;
}

void debugger_add_watch(Debugger *debugger, const char *expression)
{
    if (!debug_rows_add_watch(&debugger->rows, expression))
        say(debugger, true, "There can be at most %d watches.", MOST_WATCHES);
    debugger->is_stale = true;
}

void debugger_remove_watch(Debugger *debugger, int watch)
{
    debug_rows_remove_watch(&debugger->rows, watch);
    debugger->is_stale = true;
}

/* Brings the cart back to the present, and gives the level of the chosen call. */
static int present_level(Debugger *debugger)
{
    debugger_cancel(debugger);
    notice_movement(debugger);
    return debugger->has_moved ? 0 : debugger->rows.level;
}

bool debugger_evaluate(Debugger *debugger, const char *code, char **shown, KabeMessage *error)
{
    debugger->is_stale = true;
    return timeline_evaluate_in(debugger->timeline, present_level(debugger), code, shown, error);
}

void debugger_complete(Debugger *debugger, const char *line, size_t cursor, Completions *found)
{
    completions_find(found, debugger->timeline, present_level(debugger), line, cursor);
}

static bool is_expression(Debugger *debugger, const char *line)
{
    bool is_pico8 = kabe_debug_cart_state(console_of(debugger)).is_pico8;
    Source source = {0};
    Compiled compiled = {0};
    KabeMessage error;
    buffer_printf(&source.text, "return\n%s\n", line);
    LangOptions options = {.dialect = is_pico8 ? DIALECT_PICO8 : DIALECT_LUA, .is_fragment = true};
    bool compiles = lang_compile(&source, options, &compiled, &error);
    lang_compiled_free(&compiled);
    source_free(&source);
    return compiles;
}

/* An expression that has no value here may have one at another stop. */
void debugger_enter(Debugger *debugger, const char *line)
{
    char *shown = NULL;
    KabeMessage error;
    if (is_expression(debugger, line))
        debugger_add_watch(debugger, line);
    else if (!debugger_evaluate(debugger, line, &shown, &error))
        say(debugger, true, "%.500s", error.text);
    else if (debugger->is_problem)
        debugger->status[0] = '\0';
    free(shown);
}
