#include "editors/code/text_commands.h"

#include <string.h>

#include "editors/code/text_motion.h"

typedef struct {
    int first, last;
} LineRange;

/* Frees `with`. */
static bool replace_with(TextBuffer *text, int from, int to, Buffer *with)
{
    text->refused |= with->failed;
    bool done = !with->failed && text_buffer_replace(text, from, to, span_of(with));
    buffer_free(with);
    return done;
}

static void replace_selection(TextBuffer *text, int from, Buffer *with)
{
    int end = from + (int)with->size;
    if (replace_with(text, from, text_buffer_to(text), with))
        text_buffer_select(text, end, end);
}

void text_command_insert(TextBuffer *text, Span typed)
{
    Buffer clean = {0};
    for (size_t i = 0; i < typed.size; i++) {
        if (typed.at[i] != '\n' && typed.at[i] != '\r')
            buffer_put(&clean, typed.at[i]);
        else if (!span_starts(span_after(typed, i), "\r\n"))
            buffer_puts(&clean, text->newline);
    }
    replace_selection(text, text_buffer_from(text), &clean);
}

Span text_command_indent_step(const TextBuffer *text)
{
    enum { LINES_LOOKED_AT = 500 };
    static const char spaces[] = "    ";
    for (int line = 0; line < min_int(text_buffer_line_count(text), LINES_LOOKED_AT); line++) {
        Span indent = text_buffer_indent(text, line);
        bool follows_opening =
            line > 0 && code_indent_line(text->language, 0, text_buffer_line(text, line - 1)).opens;
        if (indent.size && indent.size < sizeof spaces && follows_opening)
            return indent.at[0] == '\t' ? (Span){"\t", 1} : (Span){spaces, indent.size};
    }
    return (Span){spaces, 2};
}

static CodeIndent indent_of(TextBuffer *text, int line)
{
    return code_indent_line(text->language, text_buffer_state(text, line),
                            text_buffer_line(text, line));
}

/* Indents the line by what the nearest code above it asks for. */
static void align_line(TextBuffer *text, int line)
{
    int above = line - 1;
    while (above > 0 && !span_trim(text_buffer_line(text, above)).size)
        above--;
    if (above < 0)
        return;
    Span step = text_command_indent_step(text), indent = text_buffer_indent(text, above);
    Buffer wanted = {0};
    buffer_append(&wanted, indent.at, indent.size);
    if (indent_of(text, above).opens)
        buffer_append(&wanted, step.at, step.size);
    if (indent_of(text, line).closes)
        buffer_truncate(&wanted, wanted.size > step.size ? wanted.size - step.size : 0);
    int start = text_buffer_line_start(text, line);
    replace_with(text, start, start + (int)text_buffer_indent(text, line).size, &wanted);
}

void text_command_type(TextBuffer *text, Span typed)
{
    int line = text_buffer_line_at(text, text_buffer_from(text));
    bool closed = indent_of(text, line).closes;
    text_command_insert(text, typed);
    bool closes = indent_of(text, line).closes;
    /* `else` stops closing for one key on its way to `elseif`, and then closes again. */
    if (closes != closed && text->cursor == text_buffer_line_end(text, line))
        align_line(text, line);
}

void text_command_new_line(TextBuffer *text)
{
    int from = text_buffer_from(text), line = text_buffer_line_at(text, from);
    int start = text_buffer_line_start(text, line);
    Span before = text_buffer_span(text, start, from), indent = text_buffer_indent(text, line);
    bool in_indent = before.size <= indent.size;
    Buffer added = {0};
    buffer_puts(&added, text->newline);
    buffer_append(&added, indent.at, in_indent ? before.size : indent.size);
    if (code_indent_line(text->language, text_buffer_state(text, line), before).opens) {
        Span step = text_command_indent_step(text);
        buffer_append(&added, step.at, step.size);
    }
    replace_selection(text, in_indent ? start : from, &added);
    if (!in_indent && !text->refused && indent_of(text, line + 1).closes)
        align_line(text, line + 1);
}

void text_command_erase(TextBuffer *text, int other)
{
    if (text->anchor != text->cursor)
        other = text->anchor;
    text_buffer_replace(text, min_int(other, text->cursor), max_int(other, text->cursor),
                        (Span){"", 0});
}

/* A selection that ends at the start of a line leaves that line out. */
static LineRange selected_lines(const TextBuffer *text)
{
    int from = text_buffer_from(text), to = text_buffer_to(text);
    return (LineRange){text_buffer_line_at(text, from),
                       text_buffer_line_at(text, to > from ? to - 1 : to)};
}

/* At one column of each line that is not blank, takes away what `removed` counts and adds `added`.
 * It is one change, as a change for each line would take the square of the time. */
static void edit_lines(TextBuffer *text, size_t column, Span added,
                       size_t (*removed)(Span rest, size_t most), size_t most)
{
    LineRange range = selected_lines(text);
    int from = text_buffer_line_start(text, range.first);
    int to = text_buffer_line_start(text, range.last + 1), places[] = {text->anchor, text->cursor};
    int moved[] = {0, 0};
    Buffer lines = {0};
    for (int line = range.first; line <= range.last; line++) {
        int start = text_buffer_line_start(text, line);
        Span whole = text_buffer_span(text, start, text_buffer_line_start(text, line + 1));
        bool skipped = range.first < range.last && !span_trim(text_buffer_line(text, line)).size;
        size_t indent = text_buffer_indent(text, line).size, at = column < indent ? column : indent;
        size_t taken = removed ? removed(span_after(whole, at), most) : 0;
        size_t given = skipped ? 0 : added.size;
        buffer_append(&lines, whole.at, at);
        buffer_append(&lines, added.at, given);
        buffer_append(&lines, whole.at + at + taken, whole.size - at - taken);
        for (int i = 0; i < 2; i++) {
            int past = places[i] - start - (int)at;
            if (past > 0 || (past == 0 && places[0] == places[1]))
                moved[i] += (int)given - min_int((int)taken, past);
        }
    }
    if (replace_with(text, from, to, &lines))
        text_buffer_select(text, places[0] + moved[0], places[1] + moved[1]);
}

static size_t count_indent(Span rest, size_t most)
{
    size_t spaces = strspn(rest.at, " ");
    return *rest.at == '\t' ? 1 : spaces < most ? spaces : most;
}

static size_t count_comment_mark(Span rest, size_t most)
{
    return span_starts(rest, "-- ") ? most : span_starts(rest, "--") ? most - 1 : 0;
}

void text_command_shift_lines(TextBuffer *text, int direction)
{
    Span step = text_command_indent_step(text);
    if (direction > 0)
        edit_lines(text, 0, step, NULL, 0);
    else
        edit_lines(text, 0, (Span){"", 0}, count_indent, step.size);
}

void text_command_comment(TextBuffer *text)
{
    static const Span mark = {"-- ", 3};
    LineRange range = selected_lines(text);
    size_t column = SIZE_MAX;
    bool all_comments = true;
    for (int line = range.first; line <= range.last; line++) {
        Span code = span_trim(text_buffer_line(text, line));
        size_t indent = text_buffer_indent(text, line).size;
        if (!code.size && range.first < range.last)
            continue;
        all_comments &= span_starts(code, "--");
        column = indent < column ? indent : column;
    }
    if (all_comments)
        edit_lines(text, SIZE_MAX, (Span){"", 0}, count_comment_mark, mark.size);
    else
        edit_lines(text, column, mark, NULL, 0);
}

static Span lines_span(const TextBuffer *text, LineRange range)
{
    return text_buffer_span(text, text_buffer_line_start(text, range.first),
                            text_buffer_line_end(text, range.last));
}

/* Adds a copy of some lines before another, which may be past the last. */
static bool copy_lines(TextBuffer *text, LineRange range, int before)
{
    bool at_end = before >= text_buffer_line_count(text);
    Span lines = lines_span(text, range);
    Buffer copy = {0};
    buffer_puts(&copy, at_end ? text->newline : "");
    buffer_append(&copy, lines.at, lines.size);
    buffer_puts(&copy, at_end ? "" : text->newline);
    int at = text_buffer_line_start(text, before);
    return replace_with(text, at, at, &copy);
}

void text_command_duplicate(TextBuffer *text)
{
    LineRange range = selected_lines(text);
    copy_lines(text, range, range.first);
}

/* It is the neighbour that moves, so the lines keep their breakpoints. */
void text_command_move_lines(TextBuffer *text, int direction)
{
    LineRange range = selected_lines(text);
    int other = direction < 0 ? range.first - 1 : range.last + 1;
    int start = text_buffer_line_start(text, range.first);
    int anchor = text->anchor - start, cursor = text->cursor - start;
    if (other < 0 || other >= text_buffer_line_count(text) ||
        !copy_lines(text, (LineRange){other, other}, direction < 0 ? range.last + 1 : range.first))
        return;
    other += direction > 0;
    bool is_last = other + 1 == text_buffer_line_count(text);
    text_buffer_replace(
        text, is_last ? text_buffer_line_end(text, other - 1) : text_buffer_line_start(text, other),
        text_buffer_line_start(text, other + 1), (Span){"", 0});
    start = text_buffer_line_start(text, range.first + direction);
    text_buffer_select(text, start + anchor, start + cursor);
}

int text_command_replace_all(TextBuffer *text, Span wanted, Span with)
{
    int first = text_motion_find(text, 0, 1, wanted), end = first, count = 0;
    Buffer replaced = {0};
    for (int at = first; at >= 0 && replaced.size <= TEXT_FILE_LIMIT; count++) {
        buffer_append(&replaced, text->bytes.data + end, at - end);
        buffer_append(&replaced, with.at, with.size);
        end = at + (int)wanted.size;
        at = text_motion_find(text, end, 1, wanted);
    }
    return count && replace_with(text, first, end, &replaced) ? count : 0;
}
