/* The debugger of a timeline, with no screen. Nothing in it waits. Its user plays as ever, calling
 * debugger_tick() first; timeline_step() goes on from a stop, so a stopped cart must be held. */
#ifndef KABE_DEBUGGER_H
#define KABE_DEBUGGER_H

#include "play/change_search.h"
#include "play/completion.h"
#include "play/debug_rows.h"

typedef struct {
    char function[KABE_VALUE_SIZE], file[PATH_SIZE];
    int line; /* 0 for nowhere */
} DebugPlace;

typedef struct {
    Timeline *timeline;
    DebugRows rows;
    char status[512]; /* a sentence on why the cart is where it is, or empty */
    bool is_problem;  /* That sentence is a complaint. */
    DebugPlace place; /* of the chosen call */
    unsigned stops;   /* goes up each time that the cart stops */

    ChangeSearch search;
    char searched[KABE_VALUE_SIZE];
    bool is_stale, has_moved;
    unsigned revision; /* of the timeline, when it was last looked at */
} Debugger;

/* Call it once the session is open. From then on breakpoint() stops the cart. */
void debugger_open(Debugger *debugger, Timeline *timeline);
void debugger_close(Debugger *debugger);
/* Whatever needs the debugger calls this itself. The first call may leave the timeline replaying.
 */
void debugger_switch_on(Debugger *debugger);

/* Does the waiting work for about this long at most, and returns whether there is more. Until there
 * is none, the timeline must be left alone, or else debugger_cancel() called. */
bool debugger_tick(Debugger *debugger, double seconds);
void debugger_cancel(Debugger *debugger);
bool debugger_is_stopped(const Debugger *debugger);
/* Brings `rows` and `place` up to date. It costs little if nothing has changed. */
void debugger_read(Debugger *debugger);

void debugger_set_breakpoints(Debugger *debugger, const KabeBreakpoint *breakpoints, int count);
/* Says where the frames that are played next are to stop. */
void debugger_move(Debugger *debugger, KabeMove move);
/* See debug_rows.h. */
void debugger_press_row(Debugger *debugger, int row);
void debugger_add_watch(Debugger *debugger, const char *expression);
void debugger_remove_watch(Debugger *debugger, int watch);
/* Runs the line if it is a statement, and otherwise watches it. */
void debugger_enter(Debugger *debugger, const char *line);
/* Starts to run back to the line that last changed this row's variable. */
void debugger_run_back(Debugger *debugger, int row);
/* timeline_evaluate() among the variables of the chosen call. */
bool debugger_evaluate(Debugger *debugger, const char *code, char **shown, KabeMessage *error);
/* completions_find() there. */
void debugger_complete(Debugger *debugger, const char *line, size_t cursor, Completions *found);

#endif
