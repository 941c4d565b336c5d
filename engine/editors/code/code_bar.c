#include "editors/code/code_bar.h"

#include <stdio.h>
#include <string.h>

#include "editors/code/text_commands.h"
#include "editors/code/text_field.h"
#include "editors/code/text_keys.h"
#include "editors/code/text_motion.h"

static Span field_text(const CodeEditor *editor, FieldKind field)
{
    return span_of(&editor->bar.fields[field].bytes);
}

static void close_bar(CodeEditor *editor)
{
    editor->bar.kind = BAR_CLOSED;
    editor->bar.focus = NULL;
}

static void count_matches(CodeEditor *editor)
{
    const TextBuffer *text = code_text(editor);
    CodeBar *bar = &editor->bar;
    Span wanted = field_text(editor, FIELD_FIND);
    bar->matches = bar->match = 0;
    for (int at = 0; (at = text_motion_find(text, at, 1, wanted)) >= 0; at += (int)wanted.size) {
        bar->matches++;
        bar->match += at <= text_buffer_from(text);
    }
}

/* Goes on from the other end if need be. */
static void find_from(CodeEditor *editor, int offset, int direction)
{
    TextBuffer *text = code_text(editor);
    Span wanted = field_text(editor, FIELD_FIND);
    int at = text_motion_find(text, offset, direction, wanted);
    if (at < 0)
        at = text_motion_find(text, direction > 0 ? 0 : text_buffer_size(text), direction, wanted);
    if (at >= 0)
        text_buffer_select(text, at, at + (int)wanted.size);
    text_buffer_end_step(text);
    count_matches(editor);
    code_touch(editor, SCROLL_TO_CENTRE);
}

/* After a file's last match comes the first of the next file that has one. */
void code_bar_find(CodeEditor *editor, int direction)
{
    const Sources *sources = editor->sources;
    const TextBuffer *text = code_text(editor);
    Span wanted = field_text(editor, FIELD_FIND);
    int offset = direction > 0 ? text_buffer_to(text) : text_buffer_from(text) - 1;
    for (int i = 0; i < sources->count && text_motion_find(text, offset, direction, wanted) < 0;
         i++) {
        editor->file = (editor->file + direction + sources->count) % sources->count;
        text = code_text(editor);
        offset = direction > 0 ? 0 : text_buffer_size(text);
    }
    editor->assist.choice_count = 0;
    find_from(editor, offset, direction);
}

static void replace_one(CodeEditor *editor)
{
    TextBuffer *text = code_text(editor);
    Span wanted = field_text(editor, FIELD_FIND);
    if (text_buffer_selected(text).size == wanted.size &&
        text_motion_matches(text, text_buffer_from(text), wanted))
        text_command_insert(text, field_text(editor, FIELD_REPLACE));
    find_from(editor, text_buffer_to(text), 1);
}

static void replace_all(CodeEditor *editor)
{
    TextBuffer *text = code_text(editor);
    int line = code_line(editor);
    text_buffer_end_step(text);
    int count = text_command_replace_all(text, field_text(editor, FIELD_FIND),
                                         field_text(editor, FIELD_REPLACE));
    text_keys_move(text, text_buffer_line_start(text, line), false);
    count_matches(editor);
    edit_context_say(editor->context, "Replaced in this file: %d", count);
}

static void go_to_line(CodeEditor *editor, const char *typed)
{
    char *end;
    long line = strtol(typed, &end, 10);
    if (end == typed || line < 1) {
        edit_context_say(editor->context, "Type the number of a line");
        return;
    }
    code_go_to_line(editor, editor->file, line < TEXT_FILE_LIMIT ? (int)line : TEXT_FILE_LIMIT);
    close_bar(editor);
}

static void make_file(CodeEditor *editor, const char *typed)
{
    char stem[64], name[sizeof stem + 4], path[PATH_SIZE], first_line[2 * sizeof name];
    snprintf(stem, sizeof stem, "%.*s", (int)strlen(typed) - 4 * path_ends_with(typed, ".lua"),
             typed);
    snprintf(name, sizeof name, "%s.lua", stem);
    if (!*stem || strlen(typed) >= sizeof stem || strpbrk(stem, "/\\:*?\"<>|. ") ||
        !path_beside(path, editor->sources->files[0]->path, name)) {
        edit_context_say(editor->context,
                         "Use a short name of letters and digits, such as enemies");
        return;
    }
    snprintf(first_line, sizeof first_line, "-- Use this file with: require(\"%s\")\n", stem);
    KabeMessage error;
    const char *why = platform_kind(path) == ENTRY_MISSING
                          ? platform_write(path, first_line, strlen(first_line))
                          : NULL;
    int index = why ? -1 : sources_add(editor->sources, path, false, &error);
    if (index < 0) {
        edit_context_say(editor->context, "Cannot make %s: %s", name, why ? why : error.text);
        return;
    }
    code_go_to_line(editor, index, 2);
    close_bar(editor);
}

static void confirm(CodeEditor *editor, bool backwards)
{
    CodeBar *bar = &editor->bar;
    const char *typed = field_text(editor, FIELD_OTHER).at;
    if (bar->kind == BAR_LINE) {
        go_to_line(editor, typed);
    } else if (bar->kind == BAR_NEW_FILE) {
        make_file(editor, typed);
    } else if (bar->kind == BAR_CONDITION) {
        code_set_breakpoint(editor, code_line(editor), typed);
        close_bar(editor);
    } else if (bar->focus == &bar->fields[FIELD_REPLACE]) {
        replace_one(editor);
    } else {
        code_bar_find(editor, backwards ? -1 : 1);
    }
}

static void focus_on(CodeBar *bar, FieldKind field)
{
    bar->focus = &bar->fields[field];
    text_buffer_select(bar->focus, 0, text_buffer_size(bar->focus));
}

void code_bar_open(CodeEditor *editor, BarKind kind)
{
    CodeBar *bar = &editor->bar;
    bool finds = kind == BAR_FIND || kind == BAR_REPLACE;
    Span selected = text_buffer_selected(code_text(editor));
    const Breakpoint *point = code_breakpoint(editor, code_line(editor));
    const char *condition = kind == BAR_CONDITION && point ? point->condition : "";
    if (!finds)
        text_buffer_become(&bar->fields[FIELD_OTHER], (Span){condition, strlen(condition)});
    else if (selected.size && selected.size <= TEXT_FIELD_LIMIT &&
             !memchr(selected.at, '\n', selected.size))
        text_buffer_become(&bar->fields[FIELD_FIND], selected);
    bar->kind = kind;
    focus_on(bar, finds ? FIELD_FIND : FIELD_OTHER);
    editor->assist.choice_count = 0;
    editor->stage->has_keys = false;
    count_matches(editor);
}

static void edit_field(CodeEditor *editor, const UiEvent *event)
{
    TextBuffer *field = editor->bar.focus;
    uint32_t revision = field->revision;
    if (!text_field_event(field, event))
        return;
    editor->context->ui.event = NULL;
    if (field == &editor->bar.fields[FIELD_FIND] && field->revision != revision)
        find_from(editor, text_buffer_from(code_text(editor)), 1);
}

static void work_field(CodeEditor *editor, Rect box, FieldKind kind, const char *prompt)
{
    Ui *ui = &editor->context->ui;
    TextBuffer *field = &editor->bar.fields[kind];
    if (ui_area(ui, box, "Enter", prompt).pressed)
        focus_on(&editor->bar, kind);
    if (editor->bar.focus == field)
        editor->context->screen->caret =
            text_field_draw(field, ui->canvas, box, prompt, editor->composing);
    else
        text_field_draw(field, ui->canvas, box, prompt, NULL);
}

static void work_finding(CodeEditor *editor, Rect row)
{
    static const Control before = {"↑", ICON_NONE, WITH_SHIFT | KEY_F3, "Find the match before"},
                         next = {"↓", ICON_NONE, KEY_F3, "Find the next match, in any file"},
                         all = {"All", ICON_NONE, WITH_CTRL | KEY_ENTER,
                                "Replace every match in this file"},
                         replace = {"Replace", ICON_NONE, WITH_CTRL | 'h', "Replace what is found"};
    Ui *ui = &editor->context->ui;
    CodeBar *bar = &editor->bar;
    if (bar->kind == BAR_FIND) {
        if (ui_choice(ui, ui_cut_right(&row, 52, 3), replace, false))
            code_bar_open(editor, BAR_REPLACE);
    } else {
        if (ui_choice(ui, ui_cut_right(&row, 26, 1), all, false))
            replace_all(editor);
        work_field(editor, ui_cut_right(&row, (row.w - 90) / 2, 3), FIELD_REPLACE, "Replace with");
        if (bar->focus && (ui_key(ui, KEY_TAB) || ui_key(ui, WITH_SHIFT | KEY_TAB)))
            focus_on(bar, bar->focus == &bar->fields[FIELD_FIND] ? FIELD_REPLACE : FIELD_FIND);
    }
    if (ui_choice(ui, ui_cut_right(&row, 16, 1), next, false))
        code_bar_find(editor, 1);
    if (ui_choice(ui, ui_cut_right(&row, 16, 1), before, false))
        code_bar_find(editor, -1);
    char count[32];
    snprintf(count, sizeof count, "%d of %d", bar->match, bar->matches);
    letter_centred(ui->canvas, ui_cut_right(&row, letter_width(count) + 10, 0),
                   bar->matches ? THEME_DIM : THEME_FAINT, count);
    work_field(editor, row, FIELD_FIND, "Find");
}

void code_bar_work(CodeEditor *editor, Rect row)
{
    static const Control close = {"×", ICON_NONE, KEY_ESCAPE, "Go back to the code"};
    static const char *const prompts[] = {[BAR_LINE] = "Go to line",
                                          [BAR_CONDITION] =
                                              "Stop at this line only if, for example, lives < 1",
                                          [BAR_NEW_FILE] = "Name of the new file"};
    Ui *ui = &editor->context->ui;
    CodeBar *bar = &editor->bar;
    bool closes = ui_choice(ui, ui_cut_right(&row, 16, 3), close, false);
    if (bar->kind == BAR_FIND || bar->kind == BAR_REPLACE)
        work_finding(editor, row);
    else
        work_field(editor, row, FIELD_OTHER, prompts[bar->kind]);
    if (closes || (!bar->focus && prompts[bar->kind]))
        close_bar(editor);
    else if (bar->focus && ui_key(ui, REPEATING | KEY_ENTER))
        confirm(editor, false);
    else if (bar->focus && ui_key(ui, REPEATING | WITH_SHIFT | KEY_ENTER))
        confirm(editor, true);
    else if (bar->focus && ui->event && !ui->covered)
        edit_field(editor, ui->event);
}
