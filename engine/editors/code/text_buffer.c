#include "editors/code/text_buffer.h"

#include <assert.h>
#include <string.h>

typedef struct {
    int start;
    CodeState state; /* known for the first `lines_scanned` */
} TextLine;

/* The log holds the removed bytes at `logged`, and the added ones after them. */
typedef struct {
    int at, removed, added;
    size_t logged;
    int anchor, cursor; /* before it */
    bool starts_step;
} TextEdit;

static TextLine *lines_of(const TextBuffer *text)
{
    return (TextLine *)(void *)text->lines.data;
}

static TextEdit *edits_of(const TextBuffer *text)
{
    return (TextEdit *)(void *)text->edits.data;
}

int text_buffer_size(const TextBuffer *text)
{
    return (int)text->bytes.size;
}

Span text_buffer_span(const TextBuffer *text, int from, int to)
{
    assert(from >= 0 && from <= to && to <= text_buffer_size(text));
    return (Span){buffer_text(&text->bytes) + from, (size_t)(to - from)};
}

int text_buffer_line_count(const TextBuffer *text)
{
    return (int)(text->lines.size / sizeof(TextLine));
}

int text_buffer_line_at(const TextBuffer *text, int offset)
{
    int low = 0, high = text_buffer_line_count(text) - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (lines_of(text)[middle].start <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int text_buffer_line_start(const TextBuffer *text, int line)
{
    assert(line >= 0);
    return line < text_buffer_line_count(text) ? lines_of(text)[line].start
                                               : text_buffer_size(text);
}

int text_buffer_line_end(const TextBuffer *text, int line)
{
    if (line + 1 >= text_buffer_line_count(text))
        return text_buffer_size(text);
    int end = lines_of(text)[line + 1].start - 1;
    return end - (end > 0 && text->bytes.data[end - 1] == '\r');
}

Span text_buffer_line(const TextBuffer *text, int line)
{
    return text_buffer_span(text, text_buffer_line_start(text, line),
                            text_buffer_line_end(text, line));
}

Span text_buffer_indent(const TextBuffer *text, int line)
{
    const char *start = text_buffer_line(text, line).at;
    return (Span){start, strspn(start, " \t")};
}

CodeState text_buffer_state(TextBuffer *text, int line)
{
    assert(line >= 0 && line < text_buffer_line_count(text));
    TextLine *lines = lines_of(text);
    for (; text->lines_scanned <= line; text->lines_scanned++) {
        int last = text->lines_scanned - 1;
        lines[last + 1].state =
            code_colour_line(text->language, lines[last].state, text_buffer_line(text, last), NULL);
    }
    return lines[line].state;
}

int text_buffer_from(const TextBuffer *text)
{
    return min_int(text->anchor, text->cursor);
}

int text_buffer_to(const TextBuffer *text)
{
    return max_int(text->anchor, text->cursor);
}

Span text_buffer_selected(const TextBuffer *text)
{
    return text_buffer_span(text, text_buffer_from(text), text_buffer_to(text));
}

/* A place is never inside a CRLF. */
static int settled(const TextBuffer *text, int offset)
{
    offset = max_int(offset, 0);
    return min_int(offset, text_buffer_line_end(text, text_buffer_line_at(text, offset)));
}

void text_buffer_select(TextBuffer *text, int anchor, int cursor)
{
    text->anchor = settled(text, anchor);
    text->cursor = settled(text, cursor);
}

int text_change_move(const TextChange *change, int offset)
{
    if (offset >= change->at + change->removed)
        return offset + change->added - change->removed;
    return min_int(offset, change->at);
}

int text_change_move_line(const TextChange *change, int line)
{
    int last = change->line + change->lines_removed;
    if (line < change->line || change->lines_added == change->lines_removed)
        return line;
    if (line > last || (line == last && change->ends_in_indent))
        return line + change->lines_added - change->lines_removed;
    if (line == change->line && !change->starts_in_indent)
        return line;
    return line < change->line + change->lines_added ? line : -1;
}

/* Makes room for `more` bytes without using it, so that what follows cannot fail halfway. */
static bool reserve(Buffer *buffer, size_t more)
{
    size_t size = buffer->size;
    bool has_room = buffer_extend(buffer, more);
    buffer->failed = false;
    buffer_truncate(buffer, size);
    return has_room;
}

static void resize_part(Buffer *buffer, size_t at, size_t removed, size_t added)
{
    size_t size = buffer->size;
    buffer_extend(buffer, added > removed ? added - removed : 0);
    memmove(buffer->data + at + added, buffer->data + at + removed, size - at - removed);
    buffer_truncate(buffer, size + added - removed);
}

static bool is_in_indent(const TextBuffer *text, int offset)
{
    int line = text_buffer_line_at(text, offset);
    return offset - text_buffer_line_start(text, line) <= (int)text_buffer_indent(text, line).size;
}

static bool splice(TextBuffer *text, int from, int to, Span with)
{
    TextChange change = {from, to - from, (int)with.size, .line = text_buffer_line_at(text, from)};
    change.lines_removed = text_buffer_line_at(text, to) - change.line;
    change.starts_in_indent = is_in_indent(text, from);
    change.ends_in_indent = is_in_indent(text, to);
    for (size_t i = 0; i < with.size; i++)
        change.lines_added += with.at[i] == '\n';
    if (!reserve(&text->bytes, with.size + 1) ||
        !reserve(&text->lines, (change.lines_added + 1) * sizeof(TextLine)))
        return false;
    resize_part(&text->bytes, from, change.removed, with.size);
    memcpy(text->bytes.data + from, with.at, with.size);
    int line = change.line + 1;
    resize_part(&text->lines, line * sizeof(TextLine), change.lines_removed * sizeof(TextLine),
                change.lines_added * sizeof(TextLine));
    text->lines_scanned = min_int(text->lines_scanned, line);
    for (int i = 0; i < change.added; i++)
        if (with.at[i] == '\n')
            lines_of(text)[line++].start = from + i + 1;
    for (int count = text_buffer_line_count(text); line < count; line++)
        lines_of(text)[line].start += change.added - change.removed;
    text_buffer_select(text, text_change_move(&change, text->anchor),
                       text_change_move(&change, text->cursor));
    text->revision++;
    if (text->on_change)
        text->on_change(text->user, text, &change);
    return true;
}

bool text_buffer_open(TextBuffer *text, Span bytes, CodeLanguage language)
{
    *text = (TextBuffer){.language = language, .newline = text_newline(bytes), .lines_scanned = 1};
    buffer_append(&text->lines, &(TextLine){0}, sizeof(TextLine));
    bool opened = !text->lines.failed && splice(text, 0, 0, bytes);
    text->anchor = text->cursor = 0;
    return opened;
}

void text_buffer_free(TextBuffer *text)
{
    buffer_free(&text->bytes);
    buffer_free(&text->lines);
    buffer_free(&text->edits);
    buffer_free(&text->log);
}

static void forget_undone(TextBuffer *text)
{
    if (!text_buffer_can_step(text, 1))
        return;
    buffer_truncate(&text->log, edits_of(text)[text->edits_done].logged);
    buffer_truncate(&text->edits, text->edits_done * sizeof(TextEdit));
}

bool text_buffer_replace(TextBuffer *text, int from, int to, Span with)
{
    Span old = text_buffer_span(text, from, to);
    if (old.size == with.size && memcmp(old.at, with.at, old.size) == 0)
        return true;
    if (text->bytes.size - old.size + with.size > TEXT_FILE_LIMIT ||
        !reserve(&text->log, old.size + with.size) || !reserve(&text->edits, sizeof(TextEdit))) {
        text->refused = true;
        return false;
    }
    forget_undone(text);
    TextEdit edit = {from,         to - from,    (int)with.size, text->log.size,
                     text->anchor, text->cursor, !text->in_step};
    buffer_append(&text->log, old.at, old.size);
    buffer_append(&text->log, with.at, with.size);
    if (!splice(text, from, to, with)) {
        text->refused = true;
        return false;
    }
    buffer_append(&text->edits, &edit, sizeof edit);
    text->edits_done++;
    text->in_step = true;
    return true;
}

bool text_buffer_become(TextBuffer *text, Span bytes)
{
    const char *old = buffer_text(&text->bytes);
    int from = 0, to = text_buffer_size(text), end = (int)bytes.size;
    while (from < to && from < end && old[from] == bytes.at[from])
        from++;
    /* Whole lines are replaced, so that no place falls inside a character. */
    from = text_buffer_line_start(text, text_buffer_line_at(text, from));
    int same = 0;
    while (to - same > from && end - same > from && old[to - same - 1] == bytes.at[end - same - 1])
        same++;
    while (same > 0 && to - same > from && old[to - same - 1] != '\n')
        same--;
    text_buffer_end_step(text);
    bool done = text_buffer_replace(text, from, to - same,
                                    (Span){bytes.at + from, (size_t)(end - same - from)});
    text_buffer_end_step(text);
    return done;
}

void text_buffer_end_step(TextBuffer *text)
{
    text->in_step = false;
}

bool text_buffer_can_step(const TextBuffer *text, int direction)
{
    return direction < 0 ? text->edits_done > 0
                         : text->edits_done * sizeof(TextEdit) < text->edits.size;
}

/* Neither of these needs memory, as the buffers have been this large before. */

static void undo_edit(TextBuffer *text)
{
    const TextEdit *edit = &edits_of(text)[--text->edits_done];
    splice(text, edit->at, edit->at + edit->added,
           (Span){text->log.data + edit->logged, edit->removed});
    bool was_near = text_buffer_line_at(text, max_int(edit->anchor, edit->cursor)) + 1 >=
                        text_buffer_line_at(text, edit->at) &&
                    text_buffer_line_at(text, min_int(edit->anchor, edit->cursor)) <=
                        text_buffer_line_at(text, edit->at + edit->removed);
    text_buffer_select(text, was_near ? edit->anchor : edit->at,
                       was_near ? edit->cursor : edit->at);
}

static void redo_edit(TextBuffer *text)
{
    const TextEdit *edit = &edits_of(text)[text->edits_done++];
    splice(text, edit->at, edit->at + edit->removed,
           (Span){text->log.data + edit->logged + edit->removed, edit->added});
    text_buffer_select(text, edit->at + edit->added, edit->at + edit->added);
}

void text_buffer_step(TextBuffer *text, int direction)
{
    text_buffer_end_step(text);
    while (text_buffer_can_step(text, direction)) {
        (direction < 0 ? undo_edit : redo_edit)(text);
        if (!text_buffer_can_step(text, 1) || edits_of(text)[text->edits_done].starts_step)
            break;
    }
}
