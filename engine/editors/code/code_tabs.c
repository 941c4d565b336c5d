#include <stdio.h>
#include <string.h>

#include "editors/code/code_bar.h"
#include "editors/code/code_parts.h"
#include "editors/code/text_commands.h"

enum { MOST_TABS = MOST_SOURCES + 64, WIDEST_TAB = 96, TAB_PADDING = 12 };

typedef struct {
    int file, line;
    char label[48];
} Tab;

typedef struct {
    Tab at[MOST_TABS];
    int count, current;
} Tabs;

/* A tab that starts with a comment is named by it, as in PICO-8. */
static void add_p8_tab(Tabs *tabs, int file, const TextBuffer *text, int line, int number)
{
    Tab *tab = &tabs->at[tabs->count++];
    Span first = span_trim(text_buffer_line(text, line));
    Span name = span_starts(first, "--") ? span_trim(span_after(first, 2)) : (Span){"", 0};
    *tab = (Tab){file, line, ""};
    snprintf(tab->label, sizeof tab->label, "%d%s%.*s", number, name.size ? " " : "",
             (int)name.size, name.at);
}

static void list_tabs(const CodeEditor *editor, Tabs *tabs)
{
    const Sources *sources = editor->sources;
    tabs->count = tabs->current = 0;
    for (int file = 0; file < sources->count; file++) {
        const TextBuffer *text = &sources->files[file]->text;
        int first = tabs->count++, lines = text_buffer_line_count(text);
        tabs->at[first] = (Tab){file, 0, ""};
        snprintf(tabs->at[first].label, sizeof tabs->at[first].label, "%s%s",
                 source_file_is_unsaved(sources->files[file]) ? "•" : "",
                 sources_name(sources, file));
        for (int line = 0; file == 0 && line + 1 < lines; line++) {
            Span mark = text_buffer_line(text, line);
            if (mark.size == 4 && span_is(mark, "-->8") && tabs->count < MOST_TABS - MOST_SOURCES)
                add_p8_tab(tabs, file, text, line + 1, tabs->count);
        }
    }
    for (int i = 0, line = code_line(editor); i < tabs->count; i++)
        if (tabs->at[i].file == editor->file && tabs->at[i].line <= line)
            tabs->current = i;
}

static void show_tab(CodeEditor *editor, const Tabs *tabs, int index)
{
    const Tab *tab = &tabs->at[(index + tabs->count) % tabs->count];
    SourceFile *file = editor->sources->files[tab->file];
    bool has_tabs = tab->file == 0 && tabs->count > editor->sources->count;
    if (has_tabs) {
        code_go_to_line(editor, tab->file, file->first_line + tab->line);
        file->top = max_int(tab->line - 2, 0);
    } else {
        code_go_to(editor, (CodeRange){tab->file, file->text.cursor, file->text.anchor});
    }
}

static void add_tab(CodeEditor *editor)
{
    static const char mark[] = "\n-->8\n-- ";
    if (!path_ends_with(editor->sources->files[0]->path, ".p8")) {
        code_bar_open(editor, BAR_NEW_FILE);
        return;
    }
    uint32_t end = text_buffer_size(&editor->sources->files[0]->text);
    code_go_to(editor, (CodeRange){0, end, end});
    text_command_insert(code_text(editor), (Span){mark, sizeof mark - 1});
}

static int width_of(const Tab *tab)
{
    return min_int(letter_width(tab->label), WIDEST_TAB) + TAB_PADDING;
}

static bool work_tab(Ui *ui, Rect rect, const Tab *tab, bool is_current)
{
    Touch touch = ui_area(ui, rect, "Ctrl+Tab", "Show this part of the code");
    if (is_current || touch.hovered)
        canvas_fill(ui->canvas, rect, is_current ? THEME_WELL : THEME_PANEL);
    if (is_current)
        canvas_fill(ui->canvas, (Rect){rect.x, rect.y, rect.w, 1}, THEME_ACCENT);
    letter_literal_fitted(ui->canvas, rect.x + TAB_PADDING / 2, rect.y + 3, rect.w - TAB_PADDING,
                          is_current ? THEME_TEXT : THEME_DIM, tab->label);
    return touch.pressed;
}

/* Which way the arrows or the keys go through the tabs, or 0. */
static int work_arrows(Ui *ui, Rect *row, bool overflows)
{
    static const Control before = {"◀", ICON_NONE, WITH_CTRL | KEY_PAGE_UP, "The tab before"},
                         next = {"▶", ICON_NONE, WITH_CTRL | KEY_PAGE_DOWN, "The next tab"};
    int step = ui_key(ui, WITH_CTRL | KEY_TAB) + ui_key(ui, next.shortcut) -
               ui_key(ui, WITH_CTRL | WITH_SHIFT | KEY_TAB) - ui_key(ui, before.shortcut);
    ui_hint(ui, "Ctrl+Tab", "Next file or tab");
    Rect buttons = {row->x, row->y, row->w, row->h - 2};
    if (overflows) {
        step += ui_choice(ui, ui_cut_right(&buttons, 14, 1), next, false);
        step -= ui_choice(ui, ui_cut_right(&buttons, 14, 1), before, false);
    }
    row->w = buttons.w;
    return step;
}

void code_tabs_work(CodeEditor *editor, Rect row)
{
    static const Control add = {"+", ICON_NONE, WITH_CTRL | 't',
                                "Add a file to the cart, or a tab to a .p8 file"};
    Ui *ui = &editor->context->ui;
    Tabs tabs;
    list_tabs(editor, &tabs);
    Rect button = ui_cut_right(&row, 16, 1);
    button.h -= 2;
    ui_hint(ui, "Ctrl+T", "New file or tab");
    if (ui_choice(ui, button, add, false))
        add_tab(editor);
    int width = 0, first = 0;
    for (int i = 0; i < tabs.count; i++)
        width += width_of(&tabs.at[i]);
    int step = work_arrows(ui, &row, width > row.w);
    if (step)
        show_tab(editor, &tabs, tabs.current + step);
    /* The row starts late enough to show the current tab and the one after. */
    for (int i = min_int(tabs.current + 1, tabs.count - 1), used = 0; i >= 0 && !first; i--)
        if ((used += width_of(&tabs.at[i])) > row.w)
            first = min_int(i + 1, tabs.current);
    for (int i = first; i < tabs.count && row.w > 2 * TAB_PADDING; i++)
        if (work_tab(ui, ui_cut_left(&row, min_int(width_of(&tabs.at[i]), row.w), 0), &tabs.at[i],
                     i == tabs.current))
            show_tab(editor, &tabs, i);
}
