/* The code editor's tab: it lays out the parts, and passes events to them. */
#include <stdio.h>

#include "editors/code/assist_view.h"
#include "editors/code/code_assist.h"
#include "editors/code/code_bar.h"
#include "editors/code/code_input.h"
#include "editors/code/code_parts.h"
#include "editors/code/code_rows.h"
#include "editors/code/code_sheet.h"
#include "editors/editor_tab.h"

enum { ROW_HEIGHT = 16 };

static void on_open(void *state, EditContext *context)
{
    CodeEditor *editor = state;
    Sources *sources = context->sources;
    editor->context = context;
    editor->sources = sources;
    editor->stage = context->stage;
    editor->goal_x = editor->assist.pointed = editor->clicked_offset = -1;
    editor->assist.review_due = 1;
    sources_observe(sources, code_follow_change, editor);
    for (int i = 0; i < FIELD_COUNT; i++)
        text_buffer_open(&editor->bar.fields[i], (Span){"", 0}, sources->language);
}

static void on_close(void *state)
{
    CodeEditor *editor = state;
    for (int i = 0; i < FIELD_COUNT; i++)
        text_buffer_free(&editor->bar.fields[i]);
    canvas_free(&editor->sheet.canvas);
    fine_font_free(&editor->sheet.font);
}

/* Keeps from the controls what is meant for the game or for an input method. */
static void filter_event(CodeEditor *editor)
{
    Ui *ui = &editor->context->ui;
    const UiEvent *event = ui->event;
    bool is_key = event->type == UI_KEY_DOWN, is_text = event->type == UI_TEXT;
    bool is_shortcut = is_key && (event->ctrl || event->key >= KEY_F1);
    if (event->type == UI_COMPOSING || is_text || event->type == UI_FOCUS_LOST)
        snprintf(editor->composing, sizeof editor->composing, "%s",
                 event->type == UI_COMPOSING ? event->text : "");
    if (editor->stage->has_keys && (is_text || (is_key && !is_shortcut))) {
        editor->stage->has_keys = event->key != KEY_ESCAPE;
        ui->event = NULL;
    }
    if ((is_key && *editor->composing) || (is_text && editor->used_shortcut))
        ui->event = NULL;
}

static void work_tools(CodeEditor *editor, Rect row)
{
    static const Control find = {"Find", ICON_NONE, WITH_CTRL | 'f', "Find, and replace"},
                         glyphs = {"♥", ICON_NONE, WITH_CTRL | 'k',
                                   "Type one of the console's own characters"},
                         game = {"Game", ICON_NONE, WITH_CTRL | 'j',
                                 "Show the game beside the code, or hide it"};
    Ui *ui = &editor->context->ui;
    Rect buttons = {row.x, row.y, row.w, row.h - 2};
    ui_hint(ui, "Ctrl+J", "Show or hide the game");
    editor->hides_side ^=
        ui_choice(ui, ui_cut_right(&buttons, ui_button_width(game, 32), 1), game, false);
    if (ui_choice(ui, ui_cut_right(&buttons, ui_button_width(find, 32), 1), find, false))
        code_bar_open(editor, BAR_FIND);
    ui_hint(ui, "Ctrl+K", "Type a glyph, such as ❎");
    if (ui_choice(ui, ui_cut_right(&buttons, 16, 1), glyphs, false))
        editor->context->tab_has_question = true;
    row.w = buttons.w;
    code_tabs_work(editor, row);
}

static void draw_sheet(CodeEditor *editor)
{
    Screen *screen = editor->context->screen;
    Sheet *sheet = &editor->sheet;
    const TextBuffer *text = code_text(editor);
    if (!code_sheet_draw(editor))
        return;
    assist_view_draw(editor);
    canvas_fill(editor->context->ui.canvas, sheet->place, COLOUR_CLEAR);
    screen->fine = &sheet->canvas;
    screen->fine_place = sheet->place;
    Rect caret = code_rows_caret(editor, text->cursor);
    if (!editor->bar.focus)
        screen->caret = (Rect){sheet->place.x + caret.x / sheet->scale,
                               sheet->place.y + caret.y / sheet->scale, 1, caret.h / sheet->scale};
    edit_context_detail(editor->context, "Line %d",
                        code_file(editor)->first_line + code_line(editor));
}

static void on_work(void *state, Rect area)
{
    CodeEditor *editor = state;
    EditContext *context = editor->context;
    Ui *ui = &context->ui;
    if (ui->event && !ui->covered)
        filter_event(editor);
    bool is_shortcut = ui->event && ui->event->type == UI_KEY_DOWN && ui->event->ctrl;
    code_side_work(editor, &area);
    work_tools(editor, ui_cut_top(&area, ROW_HEIGHT, 0));
    if (editor->bar.kind != BAR_CLOSED) {
        Rect row = ui_cut_top(&area, ROW_HEIGHT + 4, 0);
        canvas_fill(ui->canvas, row, THEME_PANEL);
        code_bar_work(editor, rect_inset(row, 2));
    }
    code_sheet_lay_out(editor, area);
    code_input_mouse(editor);
    code_input_keys(editor);
    editor->used_shortcut |= is_shortcut && !ui->event;
    if (code_text(editor)->refused)
        edit_context_say(context, "That would take this file over the limit of 4 MiB");
    code_text(editor)->refused = false;
    if (ui->drawing) {
        draw_sheet(editor);
        context->screen->reads_text = !ui->covered && !editor->stage->has_keys;
    }
    code_side_work_corner(editor);
}

static void on_tick(void *state, bool covered)
{
    CodeEditor *editor = state;
    editor->stage->has_keys &= !covered;
    editor->stage->tick(editor->stage, editor->context->screen);
    code_input_tick(editor);
    code_assist_tick(editor);
}

static bool show_place(CodeEditor *editor, const char *path, int line)
{
    KabeMessage error;
    int index = path && line ? sources_add(editor->sources, path, false, &error) : -1;
    if (index >= 0)
        code_go_to_line(editor, index, line);
    return true;
}

static bool on_message(void *state, const EditMessage *message)
{
    CodeEditor *editor = state;
    if (message->type == EDIT_INPUT &&
        (message->event->type == UI_KEY_DOWN || message->event->type == UI_KEY_UP))
        editor->used_shortcut = false;
    if (message->type == EDIT_ENTERED || message->type == EDIT_DESELECT) {
        editor->stage->has_keys = false;
        editor->assist.choice_count = 0;
        *editor->composing = 0;
        editor->assist.review_due = editor->context->ticks + 1;
    }
    return message->type == EDIT_OPEN_CODE && show_place(editor, message->file, message->line);
}

static bool on_ask(void *state)
{
    return code_glyphs_ask(state);
}

static bool can_step(void *state, int direction)
{
    return text_buffer_can_step(code_text(state), direction);
}

static void step(void *state, int direction)
{
    CodeEditor *editor = state;
    text_buffer_step(code_text(editor), direction);
    editor->is_typing = false;
    code_touch(editor, SCROLL_TO_CENTRE);
}

const EditorTab code_editor_tab = {
    .button = {"Code", ICON_NONE, KEY_F4, "Write the game's code"},
    .state_size = sizeof(CodeEditor),
    .open = on_open,
    .close = on_close,
    .work = on_work,
    .tick = on_tick,
    .receive = on_message,
    .ask = on_ask,
    .can_step = can_step,
    .step = step,
};
