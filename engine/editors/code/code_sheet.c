#include "editors/code/code_sheet.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "editors/code/code_assist.h"
#include "editors/code/code_rows.h"
#include "editors/code/text_motion.h"

enum { STRIP_LINES = 3, LINES_A_WINDOW = 40, WIDEST_LETTER = 48 };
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

Colour code_sheet_ink(CodeKind kind)
{
    return inks[kind];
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
    CodeRow code;
    int left, top; /* where its first character would be */
    RowWalk seen;  /* to the end of what is in view */
} Row;

static Rect part_of_row(CodeEditor *editor, const Row *row, int from, int to)
{
    int left = code_rows_walk(editor, &row->code, from, row->seen.x).x;
    int right = code_rows_walk(editor, &row->code, to, row->seen.x).x;
    if (to > row->code.end && row->code.is_last)
        right += editor->sheet.font.width / 2;
    return (Rect){row->left + left, row->top, right - left, editor->sheet.font.height};
}

static void draw_highlights(CodeEditor *editor, const Row *row)
{
    const TextBuffer *text = code_text(editor);
    Canvas *canvas = &editor->sheet.canvas;
    Span wanted = span_of(&editor->bar.fields[FIELD_FIND].bytes);
    if (editor->bar.kind == BAR_FIND || editor->bar.kind == BAR_REPLACE)
        for (int at = code_rows_walk(editor, &row->code, INT_MAX, -row->code.left - 1).at;
             at < row->seen.at; at++)
            if (text_motion_matches(text, at, wanted))
                canvas_fill(canvas, part_of_row(editor, row, at, at + (int)wanted.size), MATCHED);
    int from = text_buffer_from(text), to = text_buffer_to(text);
    if (from < to && from <= row->seen.at && to > row->code.start)
        canvas_fill(canvas, part_of_row(editor, row, from, to), SELECTED);
}

static void draw_characters(CodeEditor *editor, const Row *row)
{
    enum { LONGEST_NAME = 64 }; /* A word at the edge gets its colour from all its letters. */
    TextBuffer *text = code_text(editor);
    int line = row->code.line, start = text_buffer_line_start(text, line);
    Span coloured = text_buffer_span(
        text, start, min_int(row->seen.at + LONGEST_NAME, text_buffer_line_end(text, line)));
    Buffer kinds = {0};
    if (!buffer_extend(&kinds, coloured.size))
        return;
    code_colour_line(text->language, text_buffer_state(text, line), coloured,
                     (uint8_t *)kinds.data);
    for (RowWalk walk = {row->code.start, 0}; walk.at < row->seen.at;)
        code_rows_step(editor, &walk, &editor->sheet.canvas, row->left, row->top,
                       inks[(uint8_t)kinds.data[walk.at - start]]);
    buffer_free(&kinds);
}

static void underline_note(CodeEditor *editor, const Row *row, const ReviewNote *note)
{
    Sheet *sheet = &editor->sheet;
    int from = (int)note->place.start, to = max_int((int)note->place.end, from + 1);
    if (to <= row->code.start || from >= row->code.end + row->code.is_last)
        return;
    Rect marked = part_of_row(editor, row, from, to);
    int dot = max_int(sheet->font.width / 6, 1);
    for (int x = 0; x < marked.w; x++) {
        int wave = abs(x / dot % 4 - 2) * dot;
        canvas_fill(&sheet->canvas, (Rect){marked.x + x, marked.y + marked.h - dot - wave, 1, dot},
                    code_severity_colour(note->message.severity));
    }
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
    int size =
        snprintf(number, sizeof number, "%d", code_file(editor)->first_line + row->code.line);
    fine_text(font, &sheet->canvas, sheet->gutter.w - size * font->width, row->top, number_ink,
              number);
    const Breakpoint *point = code_breakpoint(editor, row->code.line);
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

/* On the cursor's line a note's words would be in the way, and the strip has them. */
static void draw_remark(CodeEditor *editor, const Row *row, const ReviewNote *note, bool is_stop)
{
    Sheet *sheet = &editor->sheet;
    Canvas *canvas = &sheet->canvas;
    int x = row->left + row->seen.x + 3 * sheet->font.width;
    if (is_stop)
        fine_text(&sheet->font, canvas, x, row->top, THEME_WARNING, "stopped here");
    else if (note && row->code.line != code_line(editor))
        fine_text(&sheet->font, canvas, x, row->top,
                  colour_blend(THEME_WELL, code_severity_colour(note->message.severity), 170),
                  note->message.text);
    else if (span_is(text_buffer_line(code_text(editor), row->code.line), "-->8"))
        canvas_fill(canvas, (Rect){x, row->top + sheet->font.height / 2, sheet->text.w, 1},
                    THEME_HOVER);
}

static void draw_row(CodeEditor *editor, CodeRow code, int top, bool is_stop)
{
    Sheet *sheet = &editor->sheet;
    Canvas *canvas = &sheet->canvas;
    const TextBuffer *text = code_text(editor);
    const ReviewNote *note = code_assist_note(editor, code.line);
    Row row = {code, sheet->text.x + code.left, top,
               code_rows_walk(editor, &code, INT_MAX, sheet->text.w - code.left)};
    bool has_cursor = code.line == code_line(editor);
    if (is_stop || (has_cursor && text->anchor == text->cursor))
        canvas_fill(canvas, (Rect){0, top, sheet->scroll_bar.x, sheet->font.height},
                    is_stop ? STOPPED_LINE : CURSOR_LINE);
    Colour number_ink = has_cursor || is_stop ? THEME_DIM : LINE_NUMBER;
    if (code.is_first)
        draw_gutter(editor, &row, note ? code_severity_colour(note->message.severity) : number_ink,
                    is_stop);
    Rect clip = canvas_clip(canvas, (Rect){sheet->text.x, top, sheet->text.w, sheet->font.height});
    draw_highlights(editor, &row);
    draw_characters(editor, &row);
    if (note)
        underline_note(editor, &row, note);
    if (code.is_last)
        draw_remark(editor, &row, note, is_stop);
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
    Rect caret = code_rows_caret(editor, code_text(editor)->cursor);
    if (editor->stage->has_keys || editor->bar.focus || caret.x < sheet->gutter.w)
        return;
    Rect composed = {caret.x + caret.w, caret.y,
                     fine_literal(&sheet->font, NULL, 0, 0, 0, editor->composing), caret.h};
    canvas_fill(&sheet->canvas, composed, THEME_CONTROL);
    fine_literal(&sheet->font, &sheet->canvas, composed.x, composed.y, THEME_TEXT,
                 editor->composing);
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
    code_rows_scroll(editor, 0);
    if (editor->scrolling != SCROLL_STAYS)
        code_rows_show_cursor(editor, editor->scrolling == SCROLL_TO_CENTRE);
    editor->scrolling = SCROLL_STAYS;
    canvas_fill(canvas, canvas->clip, THEME_WELL);
    bool has_stop = stage->stopped_line && !strcmp(stage->stopped_file, file->path);
    CodeRow row = code_rows_top(editor);
    for (int i = 0; i <= sheet->rows && code_rows_move(editor, &row, i > 0); i++)
        draw_row(editor, row, sheet->text.y + i * sheet->font.height,
                 has_stop && file->first_line + row.line == stage->stopped_line);
    draw_cursor(editor);
    draw_scroll_bar(editor);
    return true;
}
