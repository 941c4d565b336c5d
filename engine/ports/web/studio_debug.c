/* The debugger, the profiler and the prompt, for the browser studio's tools. */
#include <stdlib.h>
#include <string.h>

#include "editors/breakpoints.h"
#include "ports/web/studio_play.h"
#include "ports/web/studio_reply.h"

static Debugger *const debugger = &web_game.debugger;

/* The prompt */

STUDIO_CALL(prompt_evaluate, const char *code)
{
    char *shown = NULL;
    KabeMessage error;
    bool done = debugger_evaluate(debugger, code, &shown, &error);
    reply_begin();
    reply_text("value", shown ? shown : "");
    if (!done)
        reply_message("error", &error);
    free(shown);
    return reply_end();
}

/* For the word at the end of the line. */
STUDIO_CALL(prompt_complete, const char *line)
{
    static Completions found;
    debugger_complete(debugger, line, strlen(line), &found);
    reply_begin();
    reply_text("rest", strlen(found.shared) > found.typed ? found.shared + found.typed : "");
    reply_list("names");
    for (int i = 0; i < found.count; i++)
        reply_text(NULL, found.names[i]);
    return reply_end();
}

/* The debugger */

/* Each of `packed` is a file, a line's number and a condition, all ending in a zero byte. */
STUDIO_CALL(debug_breakpoints, const char *packed, int count)
{
    KabeBreakpoint breakpoints[MOST_BREAKPOINTS];
    count = min_int(count, MOST_BREAKPOINTS);
    for (int i = 0; i < count; i++) {
        const char *line = packed + strlen(packed) + 1, *condition = line + strlen(line) + 1;
        breakpoints[i] = (KabeBreakpoint){packed, (int)strtol(line, NULL, 10), condition};
        packed = condition + strlen(condition) + 1;
    }
    debugger_set_breakpoints(debugger, breakpoints, count);
    return reply_nothing();
}

STUDIO_CALL(debug_move, int move)
{
    debugger_move(debugger, (KabeMove)move);
    web_game.is_paused = false;
    return reply_nothing();
}

STUDIO_CALL(debug_press, int row)
{
    debugger_press_row(debugger, row);
    return reply_nothing();
}

STUDIO_CALL(debug_enter, const char *line)
{
    debugger_enter(debugger, line);
    return reply_nothing();
}

STUDIO_CALL(debug_unwatch, int watch)
{
    if (watch < debugger->rows.watch_count)
        debugger_remove_watch(debugger, watch);
    return reply_nothing();
}

STUDIO_CALL(debug_run_back, int row)
{
    debugger_run_back(debugger, row);
    web_game.is_paused = true;
    return reply_nothing();
}

static void reply_row(const DebugRow *row)
{
    static const char *const kinds[] = {[DEBUG_ROW_HEADING] = "heading",
                                        [DEBUG_ROW_CALL] = "call",
                                        [DEBUG_ROW_VARIABLE] = "variable",
                                        [DEBUG_ROW_FAILED] = "failed",
                                        [DEBUG_ROW_MORE] = "more"};
    bool is_worded = row->kind == DEBUG_ROW_HEADING || row->kind == DEBUG_ROW_MORE;
    reply_object(NULL);
    reply_text("kind", kinds[row->kind]);
    reply_number("depth", row->depth);
    (is_worded ? reply_words : reply_text)("name", row->name);
    (row->kind == DEBUG_ROW_FAILED ? reply_words : reply_text)("value", row->value);
    reply_flag("canUnfold", row->can_unfold);
    reply_flag("isUnfolded", row->is_unfolded);
    reply_flag("hasChanged", row->has_changed);
    reply_flag("isChosen", row->kind == DEBUG_ROW_CALL && row->index == debugger->rows.level);
    reply_flag("canRunBack", row->slot.kind != 0);
    reply_number("watch", row->is_watch ? row->index : -1);
    reply_close();
}

STUDIO_CALL(debug_read, void)
{
    debugger_read(debugger);
    reply_begin();
    reply_words("status", debugger->status);
    reply_flag("isProblem", debugger->is_problem);
    reply_text("file", debugger->place.file);
    reply_number("line", debugger->place.line);
    reply_list("rows");
    for (int i = 0; i < debug_rows_count(&debugger->rows); i++)
        reply_row(debug_rows_at(&debugger->rows, i));
    return reply_end();
}

/* The profiler */

STUDIO_CALL(profile_switch, bool is_on)
{
    Timeline *timeline = &web_game.timeline;
    debugger_cancel(debugger);
    profile_switch(&timeline->profile, timeline->session.kabe, is_on);
    return reply_nothing();
}

static void reply_ranking(const char *key, const ProfileList *list)
{
    reply_list(key);
    for (const ProfileRow *row = list->rows; row < list->rows + list->count; row++) {
        reply_object(NULL);
        reply_text("name", row->name);
        reply_text("place", row->place);
        reply_number("seconds", row->seconds);
        reply_number("share", row->share);
        reply_close();
    }
    reply_close();
}

STUDIO_CALL(profile_read, void)
{
    const Profile *profile = &web_game.timeline.profile;
    reply_begin();
    reply_ranking("functions", &profile->functions);
    reply_ranking("lines", &profile->lines);
    reply_list("frames");
    for (int back = PROFILE_FRAMES - 1; back >= 0; back--) {
        KabeFrameTime time = profile_frame(profile, back);
        reply_object(NULL);
        reply_number("update", time.update + time.other);
        reply_number("draw", time.draw);
        reply_close();
    }
    return reply_end();
}
