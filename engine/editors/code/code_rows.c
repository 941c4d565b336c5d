#include "editors/code/code_rows.h"

#include <limits.h>

#include "editors/code/text_keys.h"
#include "editors/code/text_motion.h"

enum { TAB_LETTERS = 2, LONGEST_WRAPPED = 400 };

void code_rows_step(CodeEditor *editor, RowWalk *walk, Canvas *canvas, int left, int top,
                    Colour ink)
{
    const TextBuffer *text = code_text(editor);
    FineFont *font = &editor->sheet.font;
    int next = text_motion_character(text, walk->at, 1), tab = TAB_LETTERS * font->width;
    Span character = text_buffer_span(text, walk->at, next);
    Buffer spelling = {0};
    if (character.size == 1 && (uint8_t)*character.at >= 0x80) {
        text_keys_as_utf8(text, character, &spelling);
        character = span_of(&spelling);
    }
    walk->x = *character.at == '\t'
                  ? (walk->x / tab + 1) * tab
                  : fine_span(font, canvas, left + walk->x, top, ink, character) - left;
    walk->at = next;
    buffer_free(&spelling);
}

RowWalk code_rows_walk(CodeEditor *editor, const CodeRow *row, int offset, int most_x)
{
    RowWalk walk = {row->start, 0};
    while (walk.at < min_int(offset, row->end) && walk.x <= most_x)
        code_rows_step(editor, &walk, NULL, 0, 0, 0);
    return walk;
}

static bool scrolls_sideways(const CodeEditor *editor, int line)
{
    return text_buffer_line(code_text(editor), line).size > LONGEST_WRAPPED;
}

/* A row ends after a space where it can, and later rows stand further in than the first. */
static CodeRow row_from(CodeEditor *editor, int line, int start)
{
    const TextBuffer *text = code_text(editor);
    const Sheet *sheet = &editor->sheet;
    int indent = (int)text_buffer_indent(text, line).size, letter = sheet->font.width;
    int line_start = text_buffer_line_start(text, line);
    CodeRow row = {line, start, text_buffer_line_end(text, line), 0, start == line_start, true};
    if (scrolls_sideways(editor, line)) {
        row.left = -code_file(editor)->left;
        return row;
    }
    if (!row.is_first)
        row.left = min_int((indent + 4) * letter, sheet->text.w / 2);
    int end =
        code_rows_walk(editor, &row, INT_MAX, max_int(sheet->text.w - row.left - 2 * letter, 0)).at;
    row.is_last = end == row.end;
    row.end = end;
    for (int least = max_int(start, line_start + indent); !row.is_last && end > least; end--)
        if (text->bytes.data[end - 1] == ' ') {
            row.end = end;
            break;
        }
    return row;
}

CodeRow code_rows_at(CodeEditor *editor, int offset)
{
    int line = text_buffer_line_at(code_text(editor), offset);
    CodeRow row = row_from(editor, line, text_buffer_line_start(code_text(editor), line));
    while (!row.is_last && row.end <= offset)
        row = row_from(editor, line, row.end);
    return row;
}

CodeRow code_rows_top(CodeEditor *editor)
{
    return code_rows_at(editor, text_buffer_line_start(code_text(editor), code_file(editor)->top));
}

bool code_rows_move(CodeEditor *editor, CodeRow *row, int count)
{
    const TextBuffer *text = code_text(editor);
    for (; count < 0 && row->start > 0; count++)
        *row = code_rows_at(editor, row->start - 1);
    for (; count > 0 && (!row->is_last || row->line + 1 < text_buffer_line_count(text)); count--)
        *row = row->is_last
                   ? row_from(editor, row->line + 1, text_buffer_line_start(text, row->line + 1))
                   : row_from(editor, row->line, row->end);
    return count == 0;
}

int code_rows_x(CodeEditor *editor, int offset)
{
    CodeRow row = code_rows_at(editor, offset);
    return row.left + code_rows_walk(editor, &row, offset, INT_MAX).x;
}

int code_rows_offset(CodeEditor *editor, CodeRow row, int count, int x)
{
    const TextBuffer *text = code_text(editor);
    if (!code_rows_move(editor, &row, count))
        return count < 0 ? 0 : text_buffer_size(text);
    int last = row.is_last ? row.end : text_motion_character(text, row.end, -1);
    return code_rows_walk(editor, &row, last, x - row.left - editor->sheet.font.width / 2 - 1).at;
}

Rect code_rows_caret(CodeEditor *editor, int offset)
{
    const Sheet *sheet = &editor->sheet;
    CodeRow row = code_rows_top(editor), wanted = code_rows_at(editor, offset);
    int down = wanted.start < row.start ? -2 : 0, width = max_int(sheet->font.width / 4, 1);
    while (row.start < wanted.start && down <= sheet->rows && code_rows_move(editor, &row, 1))
        down++;
    return (Rect){sheet->text.x + code_rows_x(editor, offset) - width,
                  sheet->text.y + down * sheet->font.height, width, sheet->font.height};
}

void code_rows_scroll(CodeEditor *editor, int lines)
{
    SourceFile *file = code_file(editor);
    int last = text_buffer_line_count(&file->text) - 1;
    file->top = clamp_int(file->top + lines, 0, last);
}

/* The first line that may be at the top if this row is to be at most `count` rows down. */
static int top_for(CodeEditor *editor, CodeRow row, int count)
{
    int line = row.line;
    code_rows_move(editor, &row, -count);
    return min_int(row.line + !row.is_first, line);
}

void code_rows_show_cursor(CodeEditor *editor, bool centres)
{
    SourceFile *file = code_file(editor);
    const Sheet *sheet = &editor->sheet;
    CodeRow row = code_rows_at(editor, file->text.cursor);
    int margin = editor->context->ui.held.w || sheet->rows < 8 ? 0 : 2;
    int least = top_for(editor, row, sheet->rows - 1 - margin);
    int top = clamp_int(file->top, least, max_int(row.line - margin, least));
    file->top = top != file->top && centres ? top_for(editor, row, sheet->rows / 3) : top;
    int x = code_rows_x(editor, file->text.cursor) - row.left, room = 4 * sheet->font.width;
    if (scrolls_sideways(editor, row.line))
        file->left = max_int(clamp_int(file->left, x + room - sheet->text.w, x - room), 0);
    else
        file->left = 0;
}
