#include "studio/debug_view.h"

#include <stdio.h>
#include <string.h>

#include "editors/code/code_sheet.h"
#include "script/api/call_table.h"

enum {
    MARGIN = 5,
    ROW_HEIGHT = LINE_HEIGHT + 1,
    INDENT = 8,
    SMALL_BUTTON = 15,
    STOPPED_LINE = 0x40381a,
    LONGEST_LINE = 256
};

/* The cart's own text is never translated. */
static int write_cut(Canvas *canvas, int x, int y, int right, Colour colour, const char *text)
{
    bool fits = letter_literal(NULL, x, y, 0, text) <= right;
    int end = fits ? right : right - LETTER_WIDTH;
    Rect before = canvas_clip(canvas, (Rect){x, y, end - x, ROW_HEIGHT});
    x = min_int(letter_literal(canvas, x, y, colour, text), end);
    canvas->clip = before;
    return fits ? x : letter_literal(canvas, x, y, colour, "…");
}

/* The head of the panel */

static void work_title(DebugPanel *panel, Ui *ui, Rect row)
{
    static const Control close = {"×", ICON_NONE, WITH_CTRL | 'i', "Close the debugger, and go on"};
    const Session *session = &panel->debugger.timeline->session;
    if (ui_button(ui, ui_cut_right(&row, SMALL_BUTTON, GAP), close, BUTTON_PLAIN))
        debug_panel_hide(panel);
    const char *state = panel->keys->paused ? "‖ Paused" : "▶ Playing";
    Colour colour = THEME_ACCENT;
    if (panel->debugger.search.state != SEARCH_IDLE) {
        state = "◀◀ Running back";
    } else if (timeline_is_replaying(panel->debugger.timeline)) {
        state = "▶▶ Replaying";
    } else if (session->status == KABE_STOPPED || session_has_error(session)) {
        state = session_has_error(session) ? "■ Failed" : "■ Stopped";
        colour = session_has_error(session) ? THEME_ERROR : THEME_WARNING;
    }
    int x = letter_text(ui->canvas, row.x, row.y + 2, colour, state) + 2 * LETTER_WIDTH;
    letter_printf(ui->canvas, x, row.y + 2, THEME_DIM, "frame %d", session->frame);
}

static void work_moves(DebugPanel *panel, Ui *ui, Rect row)
{
    static const Control moves[] = {
        [KABE_GO_ON] = {"Go on", ICON_NONE, KEY_F8, "Play on, to the next breakpoint"},
        [KABE_STEP_OVER] = {"Over", ICON_NONE, KEY_F10, "Run this line, and stop at the next"},
        [KABE_STEP_INTO] = {"Into", ICON_NONE, WITH_CTRL | KEY_F10,
                            "Go into the function that this line calls"},
        [KABE_STEP_OUT] = {"Out", ICON_NONE, WITH_SHIFT | KEY_F10,
                           "Run to the end of this function"}};
    static const KabeMove order[] = {KABE_GO_ON, KABE_STEP_OVER, KABE_STEP_INTO, KABE_STEP_OUT};
    bool has_failed = session_has_error(&panel->debugger.timeline->session);
    for (int i = 0; i < (int)COUNT_OF(order); i++) {
        Rect cell = ui_column(row, i, COUNT_OF(order), 2);
        Control control = moves[order[i]];
        bool is_idle = has_failed || (order[i] == KABE_GO_ON && !panel->keys->paused);
        if (ui_button(ui, ui_cut_top(&cell, SMALL_BUTTON + 1, 1), control,
                      is_idle ? BUTTON_DISABLED : BUTTON_PLAIN))
            debug_panel_ask(panel, DEBUG_MOVE, (int)order[i]);
        char keys[KEYS_SIZE];
        ui_shortcut_name(control.shortcut, keys);
        letter_centred(ui->canvas, cell, THEME_FAINT, keys);
    }
}

/* It always has room for two lines, so that the rows stay still from one step to the next. */
static void draw_status(const Debugger *debugger, Canvas *canvas, Rect *area)
{
    const char *text = debugger->status;
    Colour colour = debugger->is_problem ? THEME_ERROR : THEME_TEXT;
    if (!text[0]) {
        text = "Choose a variable, and run back to the line that last changed it.";
        colour = THEME_FAINT;
    }
    int needed = letter_wrapped(NULL, 0, 0, area->w, 0, text);
    Rect room = ui_cut_top(area, clamp_int(needed, 2 * LINE_HEIGHT, 5 * LINE_HEIGHT), 3);
    Rect before = canvas_clip(canvas, room);
    letter_wrapped(canvas, room.x, room.y, room.w, colour, text);
    canvas->clip = before;
}

/* Rows */

static void draw_fold_mark(Canvas *canvas, int x, int y, bool is_unfolded, Colour colour)
{
    for (int i = 0; i < 3; i++)
        canvas_fill(canvas,
                    is_unfolded ? (Rect){x + i, y + 5 + i, 5 - 2 * i, 1}
                                : (Rect){x + 1 + i, y + 4 + i, 1, 5 - 2 * i},
                    colour);
}

static Colour ink_of_value(const DebugRow *row)
{
    if (row->kind == DEBUG_ROW_FAILED)
        return THEME_FAINT;
    if (row->has_changed)
        return THEME_WARNING;
    if (!strcmp(row->type, "table") || !strcmp(row->type, "function"))
        return THEME_DIM;
    return code_sheet_ink(strcmp(row->type, "string") ? CODE_NUMBER : CODE_STRING);
}

static void draw_row(const DebugPanel *panel, Canvas *canvas, const DebugRow *row, Rect place)
{
    int x = place.x + 3 + max_int(row->depth - 1, 0) * INDENT, y = place.y + 1;
    int right = place.x + place.w - 3;
    if (row->can_unfold)
        draw_fold_mark(canvas, x, place.y, row->is_unfolded, THEME_FAINT);
    if (row->kind == DEBUG_ROW_CALL && row->index == panel->debugger.rows.level)
        letter_literal(canvas, x, y, THEME_WARNING, "▶");
    x += INDENT;
    if (row->kind == DEBUG_ROW_HEADING) {
        x = letter_text(canvas, x, y, THEME_ACCENT, row->name) + 4;
        canvas_fill(canvas, (Rect){x, y + 6, right - x, 1}, THEME_CONTROL);
    } else if (row->kind == DEBUG_ROW_MORE) {
        letter_text(canvas, x, y, THEME_INFO, row->name);
    } else if (row->kind == DEBUG_ROW_CALL) {
        int start = max_int(right - letter_literal(NULL, 0, 0, 0, row->value), x + 60);
        write_cut(canvas, x, y, start - 4, CODE_INK_FUNCTION, row->name);
        write_cut(canvas, start, y, right, THEME_DIM, row->value);
    } else {
        x = write_cut(canvas, x, y, x + (right - x) * 2 / 3, THEME_TEXT, row->name);
        write_cut(canvas, x + LETTER_WIDTH + 2, y, right, ink_of_value(row), row->value);
    }
}

static void work_row(DebugPanel *panel, Ui *ui, int index, Rect place)
{
    const DebugRow *row = debug_rows_at(&panel->debugger.rows, index);
    bool is_chosen = debug_row_identity(row) == panel->chosen;
    bool is_hovered = rect_holds(place, ui->x, ui->y) && !ui->covered;
    if (is_chosen || is_hovered)
        canvas_fill(ui->canvas, place, is_chosen ? THEME_CONTROL : THEME_PANEL);
    if (row->is_watch && (is_chosen || is_hovered)) {
        Rect cross = ui_cut_right(&place, ROW_HEIGHT, 0);
        Touch touch = ui_area(ui, cross, "Del", "Remove this watch");
        letter_centred(ui->canvas, cross, touch.hovered ? THEME_TEXT : THEME_DIM, "×");
        if (touch.pressed)
            debug_panel_ask(panel, DEBUG_UNWATCH, index);
    }
    if (ui_area(ui, place, "", "Click a call to see its variables, or a table to unfold it")
            .pressed) {
        panel->chosen = debug_row_identity(row);
        debug_panel_ask(panel, DEBUG_PRESS, index);
    }
    if (ui->drawing)
        draw_row(panel, ui->canvas, row, place);
}

static int wheel_over(const Ui *ui, Rect area)
{
    bool is_over = ui->event && !ui->covered && rect_holds(area, ui->x, ui->y);
    return is_over && ui->event->type == UI_WHEEL ? ui->event->wheel * 3 : 0;
}

static void work_rows(DebugPanel *panel, Ui *ui, Rect area)
{
    int count = debug_rows_count(&panel->debugger.rows), shown = max_int(area.h / ROW_HEIGHT, 1);
    int first = panel->first_row - wheel_over(ui, area);
    if (panel->follows_choice) {
        int chosen = debug_panel_chosen_row(panel);
        first = clamp_int(first, chosen - shown + 1, chosen);
    }
    panel->follows_choice = false;
    first = panel->first_row = clamp_int(first, 0, max_int(count - shown, 0));
    canvas_fill(ui->canvas, area, THEME_WELL);
    if (count > shown) {
        Rect track = ui_cut_right(&area, 2, 0);
        canvas_fill(ui->canvas,
                    (Rect){track.x, track.y + track.h * first / count, track.w,
                           max_int(track.h * shown / count, 4)},
                    THEME_HOVER);
    }
    for (int i = first; i < count && i < first + shown; i++)
        work_row(panel, ui, i, ui_cut_top(&area, ROW_HEIGHT, 0));
}

/* The foot of the panel */

static void work_run_back(DebugPanel *panel, Ui *ui, Rect place)
{
    static const Control back = {"◀◀ Run back to its last change", ICON_NONE, WITH_CTRL | KEY_F7,
                                 "Go back to the frame and line that last changed this variable"};
    int chosen = debug_panel_chosen_row(panel);
    const DebugRow *row = debug_rows_at(&panel->debugger.rows, chosen);
    if (ui_button(ui, place, back, row && row->slot.kind ? BUTTON_PLAIN : BUTTON_DISABLED))
        debug_panel_ask(panel, DEBUG_RUN_BACK, chosen);
}

static void work_field(DebugPanel *panel, Ui *ui, Rect place)
{
    if (ui_area(ui, place, "", "Type an expression to watch it, or an assignment to make it")
            .pressed)
        panel->is_typing = true;
    if (panel->is_typing) {
        prompt_draw_line(&panel->field, ui->canvas, place);
    } else {
        canvas_fill(ui->canvas, place, THEME_WELL);
        letter_fitted(ui->canvas, place.x + MARGIN, place.y + 3, place.w - MARGIN, THEME_FAINT,
                      "Add a watch, or set a value");
    }
    canvas_frame(ui->canvas, place, panel->is_typing ? THEME_ACCENT : THEME_CONTROL);
}

void debug_view_panel(DebugPanel *panel, Ui *ui, Rect area)
{
    canvas_fill(ui->canvas, area, THEME_BACKDROP);
    area = rect_inset(area, MARGIN - 2);
    work_title(panel, ui, ui_cut_top(&area, SMALL_BUTTON, 4));
    work_moves(panel, ui, ui_cut_top(&area, SMALL_BUTTON + 2 + LINE_HEIGHT, 3));
    draw_status(&panel->debugger, ui->canvas, &area);
    Rect field = ui_cut_bottom(&area, PROMPT_FIELD_HEIGHT, 3);
    work_run_back(panel, ui, ui_cut_bottom(&area, SMALL_BUTTON + 1, 3));
    work_rows(panel, ui, area);
    work_field(panel, ui, field);
}

/* The code */

static void draw_code_line(Canvas *canvas, int x, int y, Span line, Dialect dialect)
{
    uint8_t kinds[LONGEST_LINE];
    line.size = line.size < LONGEST_LINE ? line.size : LONGEST_LINE;
    code_colour_line((CodeLanguage){dialect, call_docs}, 0, line, kinds);
    for (size_t at = 0, end; at < line.size; at = end) {
        for (end = at + 1; end < line.size && (line.at[end] & 0xc0) == 0x80;)
            end++;
        x = line.at[at] == '\t'
                ? x + 2 * LETTER_WIDTH
                : letter_bytes(canvas, x, y, code_sheet_ink(kinds[at]), line.at + at, end - at);
    }
}

static void work_gutter(DebugPanel *panel, Ui *ui, Rect gutter, const char *file, int line)
{
    Breakpoints *list = &panel->stage->breakpoints;
    const Breakpoint *point = breakpoints_find(list, file, line);
    Touch touch = ui_area(ui, gutter, "", "Set or clear a breakpoint");
    Rect dot = {gutter.x + 3, gutter.y + 2, 7, 7};
    if (point || touch.hovered)
        canvas_round(ui->canvas, dot, point ? THEME_ERROR : THEME_HOVER);
    if (point && point->condition[0])
        canvas_fill(ui->canvas, rect_inset(dot, 2), THEME_WELL);
    char number[16];
    snprintf(number, sizeof number, "%4d", line);
    letter_literal(ui->canvas, gutter.x + 10, gutter.y, THEME_FAINT, number);
    if (touch.pressed && point)
        breakpoints_remove(list, file, line);
    else if (touch.pressed)
        breakpoints_set(list, file, line, "");
}

static void draw_code_head(const DebugPlace *place, Canvas *canvas, Rect head)
{
    canvas_fill(canvas, head, THEME_PANEL);
    int right = head.x + head.w - letter_keycap(NULL, 0, 0, "Ctrl+E", "edit");
    int x =
        write_cut(canvas, head.x + MARGIN, head.y + 3, right, CODE_INK_FUNCTION, place->function);
    write_cut(canvas, x + 2 * LETTER_WIDTH, head.y + 3, right - GAP, THEME_DIM,
              path_name(place->file));
    letter_keycap(canvas, right, head.y + 2, "Ctrl+E", "edit");
}

void debug_view_code(DebugPanel *panel, Ui *ui, Rect area)
{
    Kabe *kabe = panel->debugger.timeline->session.kabe;
    const DebugPlace *place = &panel->debugger.place;
    canvas_fill(ui->canvas, area, THEME_WELL);
    if (!place->line) {
        Rect room = rect_inset(area, 4 * MARGIN);
        letter_wrapped(ui->canvas, room.x, room.y, room.w, THEME_DIM,
                       "F10 stops at the next line that runs. For a breakpoint, click beside a "
                       "line in the code editor (Ctrl+E), or call breakpoint().");
        return;
    }
    draw_code_head(place, ui->canvas, ui_cut_top(&area, KEYCAP_HEIGHT + 3, 3));
    int shown = area.h / LINE_HEIGHT, middle = place->line - shown / 2;
    int first = max_int(middle + panel->code_scroll - wheel_over(ui, area), 1);
    if (wheel_over(ui, area))
        panel->code_scroll = first - middle;
    Dialect dialect = kabe_debug_cart_state(kabe).is_pico8 ? DIALECT_PICO8 : DIALECT_LUA;
    Rect before = canvas_clip(ui->canvas, area);
    for (int line = first; line < first + shown; line++) {
        Rect row = ui_cut_top(&area, LINE_HEIGHT, 0);
        Span text;
        if (!(text.at = kabe_debug_line(kabe, place->file, line, &text.size)))
            continue;
        if (line == place->line)
            canvas_fill(ui->canvas, row, STOPPED_LINE);
        work_gutter(panel, ui, ui_cut_left(&row, 10 + 4 * LETTER_WIDTH, 2), place->file, line);
        if (line == place->line)
            letter_literal(ui->canvas, row.x, row.y, THEME_WARNING, "▶");
        if (ui->drawing)
            draw_code_line(ui->canvas, row.x + 8, row.y, text, dialect);
    }
    ui->canvas->clip = before;
}
