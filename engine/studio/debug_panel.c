#include "studio/debug_panel.h"

#include <string.h>

/* In seconds. A search stops this often to look at the keys. */
#define SEARCH_SLICE 0.03

void debug_panel_open(DebugPanel *panel, Timeline *timeline, PlayerKeys *keys, EditStage *stage)
{
    *panel = (DebugPanel){.keys = keys, .stage = stage};
    debugger_open(&panel->debugger, timeline);
}

void debug_panel_close(DebugPanel *panel)
{
    debugger_close(&panel->debugger);
    prompt_free(&panel->field);
}

/* Ticks */

static void pass_on_breakpoints(DebugPanel *panel)
{
    const Breakpoints *list = &panel->stage->breakpoints;
    if (panel->breakpoints_seen == list->revision)
        return;
    panel->breakpoints_seen = list->revision;
    KabeBreakpoint copies[MOST_BREAKPOINTS];
    for (int i = 0; i < list->count; i++)
        copies[i] = (KabeBreakpoint){list->at[i].file, list->at[i].line, list->at[i].condition};
    debugger_set_breakpoints(&panel->debugger, copies, list->count);
}

static void obey(DebugPanel *panel, DebugCommand command)
{
    Debugger *debugger = &panel->debugger;
    const DebugRow *row = debug_rows_at(&debugger->rows, command.with);
    if (command.verb == DEBUG_MOVE) {
        debugger_move(debugger, (KabeMove)command.with);
        panel->keys->paused = false;
    } else if (command.verb == DEBUG_PRESS) {
        debugger_press_row(debugger, command.with);
    } else if (command.verb == DEBUG_RUN_BACK) {
        debugger_run_back(debugger, command.with);
        panel->keys->paused = true;
    } else if (row && row->is_watch) {
        debugger_remove_watch(debugger, row->index);
    }
}

static void serve_field(DebugPanel *panel)
{
    char line[PROMPT_LINE_SIZE];
    while (prompt_take(&panel->field, line))
        debugger_enter(&panel->debugger, line);
    prompt_complete(&panel->field, &panel->debugger);
}

bool debug_panel_tick(DebugPanel *panel)
{
    pass_on_breakpoints(panel);
    serve_field(panel);
    /* Each command is for the state that the one before leads to. */
    if (panel->command_count > 0 && !timeline_is_replaying(panel->debugger.timeline)) {
        obey(panel, panel->commands[0]);
        panel->command_count--;
        memmove(panel->commands, panel->commands + 1,
                (size_t)panel->command_count * sizeof *panel->commands);
    }
    if (panel->keys->steps != 0 || !panel->keys->paused)
        debugger_cancel(&panel->debugger);
    return debugger_tick(&panel->debugger, SEARCH_SLICE);
}

bool debug_panel_look(DebugPanel *panel)
{
    Debugger *debugger = &panel->debugger;
    EditStage *stage = panel->stage;
    if (panel->is_open || debugger_is_stopped(debugger))
        debugger_read(debugger);
    bool is_new_stop = panel->stops_seen != debugger->stops;
    panel->stops_seen = debugger->stops;
    if (is_new_stop) {
        panel->is_open = panel->keys->paused = true;
        panel->keys->steps = 0;
        stage->has_keys = false;
    }
    DebugPlace place = panel->is_open && panel->keys->paused ? debugger->place : (DebugPlace){0};
    bool is_new_line = place.line && (is_new_stop || place.line != stage->stopped_line ||
                                      strcmp(place.file, stage->stopped_file) != 0);
    stage->stopped_line = place.line;
    memcpy(stage->stopped_file, place.file, sizeof stage->stopped_file);
    if (is_new_line)
        panel->code_scroll = 0;
    return is_new_line;
}

/* Events */

void debug_panel_ask(DebugPanel *panel, DebugVerb verb, int with)
{
    if (panel->command_count < MOST_DEBUG_COMMANDS)
        panel->commands[panel->command_count++] = (DebugCommand){verb, with};
}

void debug_panel_hide(DebugPanel *panel)
{
    panel->is_open = panel->is_typing = false;
    debug_panel_ask(panel, DEBUG_MOVE, KABE_GO_ON);
}

int debug_panel_chosen_row(const DebugPanel *panel)
{
    const DebugRows *rows = &panel->debugger.rows;
    const DebugRow *row;
    for (int i = 0; (row = debug_rows_at(rows, i)); i++)
        if (debug_row_identity(row) == panel->chosen)
            return i;
    return -1;
}

static bool on_list_key(DebugPanel *panel, int key)
{
    const DebugRows *rows = &panel->debugger.rows;
    int at = debug_panel_chosen_row(panel);
    const DebugRow *row = debug_rows_at(rows, at);
    if (key == KEY_UP || key == KEY_DOWN) {
        row = debug_rows_at(rows, at + (key == KEY_UP ? -1 : 1));
        panel->chosen = row ? debug_row_identity(row) : panel->chosen;
        panel->follows_choice = true;
    } else if (key == KEY_ENTER || key == KEY_LEFT || key == KEY_RIGHT) {
        if (row && (key == KEY_ENTER || row->is_unfolded == (key == KEY_LEFT)))
            debug_panel_ask(panel, DEBUG_PRESS, at);
    } else if (key == KEY_DELETE) {
        debug_panel_ask(panel, DEBUG_UNWATCH, at);
    } else if (key == KEY_TAB) {
        panel->is_typing = true;
    } else if (key == KEY_ESCAPE) {
        debug_panel_hide(panel);
    } else {
        return false;
    }
    return true;
}

static bool on_command_key(DebugPanel *panel, const UiEvent *event)
{
    if (event->key == KEY_F10) {
        KabeMove move = event->shift ? KABE_STEP_OUT : KABE_STEP_OVER;
        debug_panel_ask(panel, DEBUG_MOVE, (int)(event->ctrl ? KABE_STEP_INTO : move));
    } else if (event->key == KEY_F8 && panel->keys->paused) {
        debug_panel_ask(panel, DEBUG_MOVE, KABE_GO_ON);
    } else if (event->key == KEY_F8) {
        panel->keys->paused = true;
    } else if (event->key == KEY_F7 && event->ctrl) {
        debug_panel_ask(panel, DEBUG_RUN_BACK, debug_panel_chosen_row(panel));
    } else {
        return false;
    }
    return true;
}

static bool on_field_event(DebugPanel *panel, const UiEvent *event)
{
    bool is_key = event->type == UI_KEY_DOWN;
    if (event->type == UI_MOUSE_DOWN || (is_key && event->key == KEY_ESCAPE)) {
        panel->is_typing = false;
        return is_key;
    }
    if (event->type != UI_TEXT && (!is_key || event->ctrl || event->key >= KEY_F1))
        return false;
    if (prompt_event(&panel->field, event))
        panel->is_typing = false;
    return true;
}

bool debug_panel_event(DebugPanel *panel, const UiEvent *event, bool has_arrows)
{
    bool is_key = event->type == UI_KEY_DOWN;
    if (is_key && event->ctrl && event->key == 'i' && !event->repeat) {
        if (panel->is_open)
            debug_panel_hide(panel);
        else
            panel->is_open = panel->keys->paused = true;
        return true;
    }
    if (!panel->is_open)
        return false;
    if (panel->is_typing && on_field_event(panel, event))
        return true;
    return is_key && (on_command_key(panel, event) ||
                      (has_arrows && panel->keys->paused && on_list_key(panel, event->key)));
}
