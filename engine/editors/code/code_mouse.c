#include "editors/code/code_assist.h"
#include "editors/code/code_bar.h"
#include "editors/code/code_input.h"
#include "editors/code/code_rows.h"
#include "editors/code/text_keys.h"
#include "editors/code/text_motion.h"

enum { LINES_A_NOTCH = 3, DOUBLE_CLICK_TICKS = EDITOR_RATE * 2 / 5, POINTING_TICKS = 12 };

/* The mouse, in the sheet's pixels. */
static Rect mouse_on_sheet(const CodeEditor *editor)
{
    const Sheet *sheet = &editor->sheet;
    const Ui *ui = &editor->context->ui;
    return (Rect){(ui->x - sheet->place.x) * sheet->scale, (ui->y - sheet->place.y) * sheet->scale,
                  1, 1};
}

static Rect on_screen(const Sheet *sheet, Rect part)
{
    return (Rect){sheet->place.x + part.x / sheet->scale, sheet->place.y + part.y / sheet->scale,
                  part.w / sheet->scale, part.h / sheet->scale};
}

/* How many rows from the top. Beyond the view, it is the row just outside. */
static int row_under_mouse(const CodeEditor *editor)
{
    const Sheet *sheet = &editor->sheet;
    int y = mouse_on_sheet(editor).y - sheet->text.y;
    return y < -sheet->text.y ? -1 : min_int(y / sheet->font.height, sheet->rows);
}

static int offset_under_mouse(CodeEditor *editor)
{
    return code_rows_offset(editor, code_rows_top(editor), row_under_mouse(editor),
                            mouse_on_sheet(editor).x - editor->sheet.text.x);
}

static int edge_for_clicks(const CodeEditor *editor, int offset, int direction)
{
    const TextBuffer *text = code_text(editor);
    if (editor->clicks == 3)
        return text_buffer_line_start(text, text_buffer_line_at(text, offset) + (direction > 0));
    return editor->clicks == 2 ? text_motion_word_edge(text, offset, direction) : offset;
}

/* After a double or a triple click, a drag takes whole words or lines. */
static void drag_selection(CodeEditor *editor)
{
    int offset = offset_under_mouse(editor);
    int start = min_int(editor->clicked_offset, text_buffer_size(code_text(editor)));
    int direction = offset < start ? -1 : 1;
    text_buffer_select(code_text(editor), edge_for_clicks(editor, start, -direction),
                       edge_for_clicks(editor, offset, direction));
    code_touch(editor, SCROLL_TO_CURSOR);
}

static void take_keys(CodeEditor *editor)
{
    editor->bar.focus = NULL;
    editor->stage->has_keys = editor->is_typing = false;
    editor->assist.choice_count = 0;
    editor->goal_x = -1;
    text_buffer_end_step(code_text(editor));
}

static void press_in_text(CodeEditor *editor, const UiEvent *event)
{
    int offset = offset_under_mouse(editor);
    unsigned now = editor->context->ticks;
    bool again = offset == editor->clicked_offset && now - editor->clicked_at < DOUBLE_CLICK_TICKS;
    editor->clicks = again && !event->shift ? editor->clicks % 3 + 1 : 1;
    editor->clicked_at = now;
    editor->clicked_offset = event->shift ? code_text(editor)->anchor : offset;
    take_keys(editor);
    drag_selection(editor);
    if (event->ctrl) {
        code_assist_go_to_definition(editor);
        editor->context->ui.held = (Rect){0};
    }
}

static void point_at_word(CodeEditor *editor, bool in_text)
{
    const TextBuffer *text = code_text(editor);
    int offset = in_text ? offset_under_mouse(editor) : text_buffer_size(text);
    int word = text_motion_is_word(buffer_text(&text->bytes)[offset])
                   ? text_motion_word_edge(text, offset, -1)
                   : -1;
    if (word != editor->assist.pointed)
        editor->assist.help_due = editor->context->ticks + POINTING_TICKS;
    editor->assist.pointed = word;
}

static void turn_wheel(CodeEditor *editor, int notches, const UiEvent *event)
{
    SourceFile *file = code_file(editor);
    if (event->ctrl)
        editor->sheet.zoom += notches;
    else if (event->shift)
        file->left = max_int(file->left - notches * 8 * editor->sheet.font.width, 0);
    else
        code_rows_scroll(editor, -notches * LINES_A_NOTCH);
    editor->assist.choice_count = 0;
}

static void press_in_gutter(CodeEditor *editor, int button)
{
    CodeRow row = code_rows_top(editor);
    if (!code_rows_move(editor, &row, row_under_mouse(editor)))
        return;
    int line = row.line;
    if (button == MOUSE_LEFT) {
        code_toggle_breakpoint(editor, line);
        return;
    }
    text_keys_move(code_text(editor), text_buffer_line_start(code_text(editor), line), false);
    code_bar_open(editor, BAR_CONDITION);
}

static void drag_scroll_bar(CodeEditor *editor)
{
    const Sheet *sheet = &editor->sheet;
    SourceFile *file = code_file(editor);
    int64_t line = (int64_t)mouse_on_sheet(editor).y * text_buffer_line_count(&file->text) /
                   max_int(sheet->scroll_bar.h, 1);
    code_rows_scroll(editor, (int)line - sheet->rows / 2 - file->top);
}

static bool click_choice(CodeEditor *editor, const UiEvent *event)
{
    Assist *assist = &editor->assist;
    Rect mouse = mouse_on_sheet(editor), list = editor->sheet.choices;
    if (event->type != UI_MOUSE_DOWN || !rect_holds(list, mouse.x, mouse.y))
        return false;
    assist->chosen = assist->first_choice + (mouse.y - list.y) / editor->sheet.font.height;
    if (assist->chosen < assist->choice_count)
        code_assist_take_choice(editor);
    return true;
}

void code_input_mouse(CodeEditor *editor)
{
    Ui *ui = &editor->context->ui;
    const Sheet *sheet = &editor->sheet;
    const UiEvent *event = ui->event;
    if (event && !ui->covered && click_choice(editor, event))
        return;
    Rect beside_gutter = {sheet->gutter.w, 0, sheet->scroll_bar.x - sheet->gutter.w,
                          sheet->strip.y};
    Touch gutter = ui_area(ui, on_screen(sheet, sheet->gutter), "F9",
                           "Stop the game at this line. The right button gives that a condition");
    Touch text = ui_area(ui, on_screen(sheet, beside_gutter), "F1", "List this editor's keys");
    Touch bar = ui_area(ui, on_screen(sheet, sheet->scroll_bar), "PgUp PgDn", "Scroll");
    if (!event)
        return;
    if (gutter.pressed)
        press_in_gutter(editor, gutter.button);
    if (bar.dragged)
        drag_scroll_bar(editor);
    if (text.pressed && text.button == MOUSE_LEFT)
        press_in_text(editor, event);
    else if (text.dragged && text.button == MOUSE_LEFT)
        drag_selection(editor);
    else if (event->type == UI_MOUSE_MOVE)
        point_at_word(editor, text.hovered);
    editor->is_dragging = text.hovered && ui->held.w && text.button == MOUSE_LEFT;
    if (gutter.wheel + text.wheel + bar.wheel)
        turn_wheel(editor, gutter.wheel + text.wheel + bar.wheel, event);
}

void code_input_tick(CodeEditor *editor)
{
    const Ui *ui = &editor->context->ui;
    if (editor->is_dragging && ui->held.w && !rect_holds(ui->held, ui->x, ui->y))
        drag_selection(editor);
}
