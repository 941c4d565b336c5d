#include "editors/code/code_sheet.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "editors/code/code_assist.h"
#include "editors/code/text_keys.h"
#include "editors/code/text_motion.h"

enum { STRIP_LINES = 3, TAB_LETTERS = 2, LINES_A_WINDOW = 40, WIDEST_LETTER = 48 };
enum {
    CURSOR_LINE = 0x171b2e,
    STOPPED_LINE = 0x40381a,
    SELECTED = 0x34467e,
    MATCHED = 0x54421e,
    LINE_NUMBER = 0x535c82
};

static const Colour inks[CODE_KINDS] = {
    [CODE_PLAIN] = THEME_TEXT,    [CODE_KEYWORD] = CODE_INK_KEYWORD,
    [CODE_CONSTANT] = 0xc7a4ff,   [CODE_NUMBER] = 0xc7a4ff,
    [CODE_STRING] = 0x8fe6a0,     [CODE_COMMENT] = 0x8590b8,
    [CODE_BUILT_IN] = THEME_INFO, [CODE_FUNCTION] = CODE_INK_FUNCTION,
    [CODE_SIGN] = 0xbcc3e0,       [CODE_DIRECTIVE] = CODE_INK_KEYWORD,
    [CODE_WRONG] = THEME_ERROR};

/* A walk along one line, a character at a time. */
typedef struct {
    int at, end; /* offsets */
    int x;       /* from the start of the line */
} Walk;

static Walk walk_line(const TextBuffer *text, int line)
{
    return (Walk){text_buffer_line_start(text, line), text_buffer_line_end(text, line), 0};
}

/* With a canvas, it also draws the character, for a line that starts at `left` and `top`. */
static void step(CodeEditor *editor, Walk *walk, Canvas *canvas, int left, int top, Colour ink)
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

/* Stops at the offset or past `most_x`, whichever comes first. */
static Walk walk_to(CodeEditor *editor, int line, int offset, int most_x)
{
    Walk walk = walk_line(code_text(editor), line);
    while (walk.at < min_int(offset, walk.end) && walk.x <= most_x)
        step(editor, &walk, NULL, 0, 0, 0);
    return walk;
}

int code_sheet_x(CodeEditor *editor, int offset)
{
    return walk_to(editor, text_buffer_line_at(code_text(editor), offset), offset, INT_MAX).x;
}

int code_sheet_offset(CodeEditor *editor, int line, int x)
{
    line = clamp_int(line, 0, text_buffer_line_count(code_text(editor)) - 1);
    return walk_to(editor, line, INT_MAX, x - editor->sheet.font.width / 2 - 1).at;
}

Rect code_sheet_caret(CodeEditor *editor, int offset)
{
    const Sheet *sheet = &editor->sheet;
    const SourceFile *file = code_file(editor);
    int row = text_buffer_line_at(&file->text, offset) - file->top;
    int width = max_int(sheet->font.width / 4, 1);
    return (Rect){sheet->text.x + code_sheet_x(editor, offset) - file->left - width,
                  sheet->text.y + row * sheet->font.height, width, sheet->font.height};
}

void code_sheet_scroll(CodeEditor *editor, int lines)
{
    SourceFile *file = code_file(editor);
    int last = text_buffer_line_count(&file->text) - editor->sheet.rows / 2;
    file->top = clamp_int(file->top + lines, 0, max_int(last, 0));
}

static void bring_cursor_into_view(CodeEditor *editor)
{
    SourceFile *file = code_file(editor);
    const Sheet *sheet = &editor->sheet;
    int line = code_line(editor), margin = editor->context->ui.held.w || sheet->rows < 8 ? 0 : 2;
    int top = clamp_int(file->top, line - sheet->rows + 1 + margin, line - margin);
    file->top =
        top != file->top && editor->scrolling == SCROLL_TO_CENTRE ? line - sheet->rows / 3 : top;
    int x = code_sheet_x(editor, file->text.cursor), room = 4 * sheet->font.width;
    file->left = x + room <= sheet->text.w
                     ? 0
                     : clamp_int(file->left, x + room - sheet->text.w, max_int(x - room, 0));
}

void code_sheet_lay_out(CodeEditor *editor, Rect place)
{
    Sheet *sheet = &editor->sheet;
    const SourceFile *file = code_file(editor);
    sheet->place = place;
    sheet->scale = max_int(editor->context->screen->magnification, 1);
    int usual =
        max_int(editor->context->bounds.h * sheet->scale / LINES_A_WINDOW / 2, LETTER_WIDTH);
    int letter = clamp_int(usual + sheet->zoom, LETTER_WIDTH, min_int(3 * usual, WIDEST_LETTER));
    sheet->zoom = letter - usual;
    fine_font_resize(&sheet->font, letter);

    Rect area = {0, 0, place.w * sheet->scale, place.h * sheet->scale};
    int strip = max_int(STRIP_LINES * sheet->font.height + letter, sheet->corner * sheet->scale);
    sheet->strip =
        ui_cut_bottom(&area, max_int(strip, editor->assist.shows_example ? area.h / 2 : 0), 0);
    sheet->scroll_bar = ui_cut_right(&area, 5 * sheet->scale, 0);
    ui_cut_top(&area, letter / 2, 0);
    int digits = snprintf(NULL, 0, "%d", file->first_line + text_buffer_line_count(&file->text));
    sheet->gutter = ui_cut_left(&area, (max_int(digits, 2) + 2) * letter + letter / 2, letter);
    sheet->text = area;
    sheet->rows = max_int(area.h / sheet->font.height, 1);
}

/* Drawing */

typedef struct {
    int line;
    int left, top; /* where its first character would be */
    int most_x;    /* the furthest along it that is in view */
} Row;

static Rect part_of_row(CodeEditor *editor, const Row *row, int from, int to)
{
    Walk last = walk_to(editor, row->line, to, row->most_x);
    int x = walk_to(editor, row->line, from, row->most_x).x;
    int newline = to > last.end ? editor->sheet.font.width / 2 : 0;
    return (Rect){row->left + x, row->top, last.x - x + newline, editor->sheet.font.height};
}

static void draw_highlights(CodeEditor *editor, const Row *row, Walk seen)
{
    const TextBuffer *text = code_text(editor);
    Canvas *canvas = &editor->sheet.canvas;
    int start = text_buffer_line_start(text, row->line);
    Span wanted = span_of(&editor->bar.fields[FIELD_FIND].bytes);
    if (editor->bar.kind == BAR_FIND || editor->bar.kind == BAR_REPLACE)
        for (int at = walk_to(editor, row->line, seen.at, code_file(editor)->left - 1).at;
             at < seen.at; at++)
            if (text_motion_matches(text, at, wanted))
                canvas_fill(canvas, part_of_row(editor, row, at, at + (int)wanted.size), MATCHED);
    int from = text_buffer_from(text), to = text_buffer_to(text);
    if (from < to && from <= seen.end && to > start)
        canvas_fill(canvas, part_of_row(editor, row, from, to), SELECTED);
}

static void draw_characters(CodeEditor *editor, const Row *row, Walk seen)
{
    enum { LONGEST_NAME = 64 }; /* A word at the edge gets its colour from all its letters. */
    TextBuffer *text = code_text(editor);
    Walk walk = walk_line(text, row->line);
    Span line = text_buffer_span(text, walk.at, min_int(seen.at + LONGEST_NAME, walk.end));
    Buffer kinds = {0};
    if (!buffer_extend(&kinds, line.size))
        return;
    code_colour_line(text->language, text_buffer_state(text, row->line), line,
                     (uint8_t *)kinds.data);
    for (int start = walk.at; walk.at < seen.at;)
        step(editor, &walk, &editor->sheet.canvas, row->left, row->top,
             inks[(uint8_t)kinds.data[walk.at - start]]);
    buffer_free(&kinds);
}

static void draw_note(CodeEditor *editor, const Row *row, const ReviewNote *note, int line_width)
{
    Sheet *sheet = &editor->sheet;
    Colour colour = code_severity_colour(note->message.severity);
    Rect marked = part_of_row(editor, row, (int)note->place.start, (int)note->place.end);
    int dot = max_int(sheet->font.width / 6, 1);
    for (int x = 0; x < max_int(marked.w, sheet->font.width); x++) {
        int wave = abs(x / dot % 4 - 2) * dot;
        canvas_fill(&sheet->canvas, (Rect){marked.x + x, marked.y + marked.h - dot - wave, 1, dot},
                    colour);
    }
    if (row->line != code_line(editor))
        fine_text(&sheet->font, &sheet->canvas, row->left + line_width + 3 * sheet->font.width,
                  row->top, colour_blend(THEME_WELL, colour, 170), note->message.text);
}

static void draw_disc(Canvas *canvas, int x, int y, int radius, Colour colour)
{
    for (int down = -radius - 1; down <= radius; down++)
        for (int across = -radius - 1; across <= radius; across++) {
            double cover = radius + 0.5 - hypot(across + 0.5, down + 0.5);
            canvas_tint(canvas, (Rect){x + across, y + down, 1, 1}, colour,
                        clamp_int((int)(cover * 255), 0, 255));
        }
}

static void draw_gutter(CodeEditor *editor, const Row *row, Colour number_ink, bool is_stop)
{
    Sheet *sheet = &editor->sheet;
    FineFont *font = &sheet->font;
    const Ui *ui = &editor->context->ui;
    char number[16];
    int size = snprintf(number, sizeof number, "%d", code_file(editor)->first_line + row->line);
    fine_text(font, &sheet->canvas, sheet->gutter.w - size * font->width, row->top, number_ink,
              number);
    const Breakpoint *point = code_breakpoint(editor, row->line);
    bool is_pointed = !ui->covered && rect_holds((Rect){0, row->top, sheet->gutter.w, font->height},
                                                 (ui->x - sheet->place.x) * sheet->scale,
                                                 (ui->y - sheet->place.y) * sheet->scale);
    int x = font->width * 5 / 4, y = row->top + font->height * 11 / 24,
        radius = font->width * 2 / 3;
    if (point || is_pointed)
        draw_disc(&sheet->canvas, x, y, radius, point ? THEME_ERROR : 0x4d2434);
    if (point && *point->condition)
        draw_disc(&sheet->canvas, x, y, radius / 2, THEME_WELL);
    if (is_stop)
        fine_text(font, &sheet->canvas, x - font->width / 3, row->top, THEME_WARNING, "▶");
}

static void draw_row(CodeEditor *editor, const Row *row, int stopped_line)
{
    Sheet *sheet = &editor->sheet;
    Canvas *canvas = &sheet->canvas;
    const TextBuffer *text = code_text(editor);
    const ReviewNote *note = code_assist_note(editor, row->line);
    bool has_cursor = row->line == code_line(editor), is_stop = row->line == stopped_line;
    Rect whole = {0, row->top, sheet->scroll_bar.x, sheet->font.height};
    if (is_stop || (has_cursor && text->anchor == text->cursor))
        canvas_fill(canvas, whole, is_stop ? STOPPED_LINE : CURSOR_LINE);
    Colour number_ink = has_cursor || is_stop ? THEME_DIM : LINE_NUMBER;
    draw_gutter(editor, row, note ? code_severity_colour(note->message.severity) : number_ink,
                is_stop);

    int overhang = sheet->font.width / 2;
    Rect clip = canvas_clip(
        canvas, (Rect){sheet->text.x - overhang, whole.y, sheet->text.w + overhang, whole.h});
    Walk seen = walk_to(editor, row->line, INT_MAX, row->most_x);
    draw_highlights(editor, row, seen);
    draw_characters(editor, row, seen);
    int after = row->left + seen.x + 3 * sheet->font.width;
    if (note)
        draw_note(editor, row, note, seen.x);
    else if (is_stop)
        fine_text(&sheet->font, canvas, after, row->top, THEME_WARNING, "stopped here");
    else if (span_is(text_buffer_line(text, row->line), "-->8"))
        canvas_fill(canvas, (Rect){after, whole.y + whole.h / 2, whole.w, 1}, THEME_HOVER);
    canvas->clip = clip;
}

static void draw_scroll_bar(CodeEditor *editor)
{
    Sheet *sheet = &editor->sheet;
    const SourceFile *file = code_file(editor);
    Rect track = rect_inset(sheet->scroll_bar, sheet->scale), thumb = track;
    int64_t lines = max_int(text_buffer_line_count(&file->text), file->top + sheet->rows);
    thumb.h = max_int((int)(track.h * sheet->rows / lines), 3 * track.w);
    thumb.y += min_int((int)((int64_t)track.h * file->top / lines), track.h - thumb.h);
    if (lines > sheet->rows)
        canvas_round(&sheet->canvas, thumb, THEME_CONTROL);
    for (int i = 0; i < editor->assist.note_count; i++) {
        const ReviewNote *note = &editor->assist.notes[i];
        int64_t line = text_buffer_line_at(&file->text, (int)note->place.start);
        Rect mark = {track.x, track.y + (int)(track.h * line / lines), track.w, 2 * sheet->scale};
        if (note->place.file == editor->file)
            canvas_fill(&sheet->canvas, mark, code_severity_colour(note->message.severity));
    }
}

static void draw_cursor(CodeEditor *editor)
{
    Sheet *sheet = &editor->sheet;
    Rect caret = code_sheet_caret(editor, code_text(editor)->cursor);
    if (editor->stage->has_keys || editor->bar.focus || caret.x < sheet->gutter.w)
        return;
    Rect composed = {caret.x + caret.w, caret.y,
                     fine_text(&sheet->font, NULL, 0, 0, 0, editor->composing), caret.h};
    canvas_fill(&sheet->canvas, composed, THEME_CONTROL);
    fine_text(&sheet->font, &sheet->canvas, composed.x, composed.y, THEME_TEXT, editor->composing);
    canvas_fill(&sheet->canvas, ui_cut_bottom(&composed, caret.w, 0), THEME_ACCENT);
    caret.x += composed.w;
    canvas_fill(&sheet->canvas, caret, THEME_ACCENT);
}

bool code_sheet_draw(CodeEditor *editor)
{
    Sheet *sheet = &editor->sheet;
    const SourceFile *file = code_file(editor);
    const EditStage *stage = editor->stage;
    Canvas *canvas = &sheet->canvas;
    if (!canvas_resize(canvas, sheet->place.w * sheet->scale, sheet->place.h * sheet->scale))
        return false;
    if (editor->scrolling != SCROLL_STAYS)
        bring_cursor_into_view(editor);
    editor->scrolling = SCROLL_STAYS;
    code_sheet_scroll(editor, 0);
    canvas_fill(canvas, canvas->clip, THEME_WELL);
    bool has_stop = stage->stopped_line && !strcmp(stage->stopped_file, file->path);
    int end = min_int(file->top + sheet->rows + 1, text_buffer_line_count(&file->text));
    Row row = {file->top, sheet->text.x - file->left, sheet->text.y, file->left + sheet->text.w};
    for (; row.line < end; row.line++, row.top += sheet->font.height)
        draw_row(editor, &row, has_stop ? stage->stopped_line - file->first_line : -1);
    draw_cursor(editor);
    draw_scroll_bar(editor);
    return true;
}
