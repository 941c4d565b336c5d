#include <string.h>

#include "base/charset.h"
#include "editors/code/code_assist.h"
#include "editors/code/code_bar.h"
#include "editors/code/code_input.h"
#include "editors/code/code_rows.h"
#include "editors/code/text_commands.h"
#include "editors/code/text_keys.h"

void code_input_type(CodeEditor *editor, const char *typed)
{
    TextBuffer *text = code_text(editor);
    /* Undo takes back a word at a time. */
    if (!editor->is_typing || *typed == ' ')
        text_buffer_end_step(text);
    text_command_type(text, (Span){typed, strlen(typed)});
    editor->is_typing = true;
    editor->goal_x = -1;
    code_touch(editor, SCROLL_TO_CURSOR);
    code_assist_complete(editor, false);
}

static void move_by_rows(CodeEditor *editor, int rows, bool extends)
{
    TextBuffer *text = code_text(editor);
    if (editor->goal_x < 0)
        editor->goal_x = code_rows_x(editor, text->cursor);
    CodeRow row = code_rows_at(editor, text->cursor);
    text_keys_move(text, code_rows_offset(editor, row, rows, editor->goal_x), extends);
}

static bool move_up_or_down(CodeEditor *editor, const UiEvent *key)
{
    int direction = key->key == KEY_UP || key->key == KEY_PAGE_UP ? -1 : 1;
    bool pages = key->key == KEY_PAGE_UP || key->key == KEY_PAGE_DOWN;
    if (key->ctrl || !(pages || key->key == KEY_UP || key->key == KEY_DOWN))
        return false;
    int line = code_line(editor);
    move_by_rows(editor, direction * (pages ? editor->sheet.rows : 1), key->shift);
    if (pages && code_line(editor) + 1 < text_buffer_line_count(code_text(editor)))
        code_rows_scroll(editor, code_line(editor) - line);
    return true;
}

static void press_tab(TextBuffer *text, bool backwards)
{
    Span selected = text_buffer_selected(text);
    if (backwards || memchr(selected.at, '\n', selected.size))
        text_command_shift_lines(text, backwards ? -1 : 1);
    else
        text_command_insert(text, text_command_indent_step(text));
}

/* In the indentation, Backspace takes a whole step. */
static bool erase_indent(TextBuffer *text, int line)
{
    int column = text->cursor - text_buffer_line_start(text, line);
    if (text->anchor != text->cursor || column == 0 ||
        column > (int)strspn(text_buffer_line(text, line).at, " "))
        return false;
    int step = (int)text_command_indent_step(text).size;
    text_command_erase(text, text->cursor - (column - 1) % step - 1);
    return true;
}

static bool edit_by_key(CodeEditor *editor, const UiEvent *key)
{
    TextBuffer *text = code_text(editor);
    bool plain = !key->ctrl;
    if (plain && (key->key == KEY_ENTER || key->key == KEY_TAB))
        text_buffer_end_step(text);
    if (plain && key->key == KEY_ENTER)
        text_command_new_line(text);
    else if (plain && key->key == KEY_TAB)
        press_tab(text, key->shift);
    else if (key->key == KEY_ESCAPE)
        text_keys_move(text, text->cursor, false);
    else if (!(plain && key->key == KEY_BACKSPACE && erase_indent(text, code_line(editor))))
        return text_keys_edit(text, key);
    return true;
}

static void press_key(CodeEditor *editor, const UiEvent *key)
{
    Assist *assist = &editor->assist;
    bool was_completing = assist->choice_count > 0;
    if (code_assist_key(editor, key)) {
        code_touch(editor, SCROLL_TO_CURSOR);
        return;
    }
    if (editor->is_typing && (key->key == KEY_BACKSPACE || key->key == KEY_DELETE))
        text_buffer_end_step(code_text(editor));
    if (!move_up_or_down(editor, key)) {
        if (!edit_by_key(editor, key))
            return;
        editor->goal_x = -1;
    }
    editor->is_typing = false;
    assist->choice_count = 0;
    assist->shows_example &= key->key != KEY_ESCAPE;
    code_touch(editor, SCROLL_TO_CURSOR);
    if (was_completing && key->key == KEY_BACKSPACE)
        code_assist_complete(editor, false);
}

typedef enum {
    DO_FIND,
    DO_REPLACE,
    DO_FIND_NEXT,
    DO_FIND_BEFORE,
    DO_GO_TO_LINE,
    DO_NEXT_NOTE,
    DO_DEFINITION,
    DO_GO_BACK,
    DO_EXAMPLE,
    DO_BREAKPOINT,
    DO_CONDITION,
    DO_LARGER,
    DO_SMALLER,
    /* These change the code, so they wait while a field has the keys. */
    DO_COMPLETE,
    DO_COMMENT,
    DO_DUPLICATE,
    DO_MOVE_UP,
    DO_MOVE_DOWN
} Action;

/* One without a name is another key for the same, for other layouts and for PICO-8's habits. */
static const struct {
    Action action;
    int shortcut;
    const char *name;
} shortcuts[] = {
    {DO_FIND, WITH_CTRL | 'f', "Find"},
    {DO_REPLACE, WITH_CTRL | 'h', "Replace"},
    {DO_FIND_NEXT, REPEATING | KEY_F3, "Find next"},
    {DO_FIND_BEFORE, REPEATING | WITH_SHIFT | KEY_F3, NULL},
    {DO_GO_TO_LINE, WITH_CTRL | 'g', "Go to line"},
    {DO_GO_TO_LINE, WITH_CTRL | 'l', NULL},
    {DO_NEXT_NOTE, WITH_CTRL | 'e', "Go to the next problem"},
    {DO_DEFINITION, KEY_F12, "Go to definition"},
    {DO_GO_BACK, WITH_SHIFT | KEY_F12, "Go back"},
    {DO_EXAMPLE, WITH_CTRL | 'u', "Help with an example"},
    {DO_BREAKPOINT, KEY_F9, "Breakpoint"},
    {DO_CONDITION, WITH_SHIFT | KEY_F9, "Its condition"},
    {DO_LARGER, REPEATING | WITH_CTRL | '=', "Larger letters"},
    {DO_LARGER, REPEATING | WITH_CTRL | '+', NULL},
    {DO_LARGER, REPEATING | WITH_CTRL | WITH_SHIFT | '=', NULL},
    {DO_SMALLER, REPEATING | WITH_CTRL | '-', "Smaller letters"},
    {DO_COMPLETE, WITH_CTRL | ' ', "Offer names"},
    {DO_COMMENT, WITH_CTRL | '/', "Comment out, or in"},
    {DO_COMMENT, WITH_CTRL | 'b', NULL},
    {DO_DUPLICATE, REPEATING | WITH_CTRL | 'd', "Duplicate lines"},
    {DO_MOVE_UP, REPEATING | WITH_CTRL | KEY_UP, "Move lines up"},
    {DO_MOVE_DOWN, REPEATING | WITH_CTRL | KEY_DOWN, "Move lines down"},
};

static void act(CodeEditor *editor, Action action)
{
    TextBuffer *text = code_text(editor);
    editor->is_typing = false;
    editor->assist.choice_count = 0;
    text_buffer_end_step(text);
    switch (action) {
    case DO_FIND: code_bar_open(editor, BAR_FIND); break;
    case DO_REPLACE: code_bar_open(editor, BAR_REPLACE); break;
    case DO_FIND_NEXT: code_bar_find(editor, 1); break;
    case DO_FIND_BEFORE: code_bar_find(editor, -1); break;
    case DO_GO_TO_LINE: code_bar_open(editor, BAR_LINE); break;
    case DO_NEXT_NOTE: code_assist_next_note(editor); break;
    case DO_DEFINITION: code_assist_go_to_definition(editor); break;
    case DO_GO_BACK: code_go_back(editor); break;
    case DO_EXAMPLE: editor->assist.shows_example = !editor->assist.shows_example; break;
    case DO_BREAKPOINT: code_toggle_breakpoint(editor, code_line(editor)); break;
    case DO_CONDITION: code_bar_open(editor, BAR_CONDITION); break;
    case DO_LARGER: editor->sheet.zoom++; break;
    case DO_SMALLER: editor->sheet.zoom--; break;
    case DO_COMPLETE: code_assist_complete(editor, true); break;
    case DO_COMMENT: text_command_comment(text); break;
    case DO_DUPLICATE: text_command_duplicate(text); break;
    case DO_MOVE_UP: text_command_move_lines(text, -1); break;
    case DO_MOVE_DOWN: text_command_move_lines(text, 1); break;
    }
    text_buffer_end_step(text);
    code_touch(editor, SCROLL_TO_CURSOR);
}

void code_input_keys(CodeEditor *editor)
{
    Ui *ui = &editor->context->ui;
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        char keys[KEYS_SIZE];
        ui_shortcut_name(shortcuts[i].shortcut, keys);
        if (shortcuts[i].name)
            ui_hint(ui, keys, shortcuts[i].name);
        if ((!editor->bar.focus || shortcuts[i].action < DO_COMPLETE) &&
            ui_key(ui, shortcuts[i].shortcut))
            act(editor, shortcuts[i].action);
    }
    ui_hint(ui, "Tab", "Take a name, or indent");
    ui_hint(ui, "Shift+Tab", "Unindent");
    const UiEvent *event = ui->event;
    if (!event || ui->covered || editor->bar.focus)
        return;
    if (event->type == UI_TEXT)
        code_input_type(editor, event->text);
    else if (event->type == UI_KEY_DOWN)
        press_key(editor, event);
}
