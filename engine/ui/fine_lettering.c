#include "ui/fine_lettering.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "ui/lettering.h"
#include "ui/typeface.h"
#include "ui/words.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    Letterform form;
    uint8_t *ink;
    int width, height;
    double unit; /* the size of one of the typeface's pixels */
    int stroke;  /* in whole pixels, so that stems are sharp */
} Pen;

static bool is_set(const Pen *pen, int column, int row)
{
    return row >= 0 && row < LETTER_ROWS && column >= 0 && column < pen->form.advance &&
           pen->form.rows[row] >> column & 1;
}

/* Stems and bars lie on whole pixels. Slopes do not, so that they stay straight. */
static Point point_of(const Pen *pen, int column, int row)
{
    enum { MIDDLE_COLUMN = 2, MIDDLE_ROW = 4 };
    bool in_stem = is_set(pen, column, row - 1) || is_set(pen, column, row + 1);
    bool in_bar = is_set(pen, column - 1, row) || is_set(pen, column + 1, row);
    double x = (column - MIDDLE_COLUMN) * pen->unit, y = (row - MIDDLE_ROW) * pen->unit;
    double edge = pen->stroke / 2.0;
    return (Point){round((MIDDLE_COLUMN + 0.5) * pen->unit - edge) + edge +
                       (in_stem || column % 2 == 0 ? round(x * 0.99) : x),
                   round((MIDDLE_ROW + 0.5) * pen->unit - edge) + edge +
                       (in_bar || row % 2 == 0 ? round(y * 0.99) : y)};
}

static void stroke(const Pen *pen, Point from, Point to, double radius)
{
    double dx = to.x - from.x, dy = to.y - from.y, square = fmax(dx * dx + dy * dy, 1e-9);
    int reach = (int)(pen->unit + radius) + 2;
    Rect near = rect_overlap((Rect){(int)from.x - reach, (int)from.y - reach, 2 * reach, 2 * reach},
                             (Rect){0, 0, pen->width, pen->height});
    for (int y = near.y; y < near.y + near.h; y++)
        for (int x = near.x; x < near.x + near.w; x++) {
            double across = x + 0.5 - from.x, down = y + 0.5 - from.y;
            double along = fmin(fmax((across * dx + down * dy) / square, 0), 1);
            double cover = radius + 0.5 - hypot(across - along * dx, down - along * dy);
            uint8_t *ink = &pen->ink[y * pen->width + x];
            *ink = max_int(*ink, clamp_int((int)(cover * 255), 0, 255));
        }
}

/* Joins a pixel to those after it. A diagonal is left out where a corner already joins the two. */
static void join_pixel(const Pen *pen, int column, int row)
{
    Point here = point_of(pen, column, row);
    double radius = pen->stroke / 2.0 + 0.2;
    bool right = is_set(pen, column + 1, row), below = is_set(pen, column, row + 1);
    stroke(pen, here, right ? point_of(pen, column + 1, row) : here, radius);
    if (below)
        stroke(pen, here, point_of(pen, column, row + 1), radius);
    for (int side = -1; side <= 1; side += 2)
        if (is_set(pen, column + side, row + 1) && is_set(pen, column + side, row) == below)
            stroke(pen, here, point_of(pen, column + side, row + 1), radius);
}

/* The console's glyphs are pictures, whose holes would fill up unless each pixel stays square. */
static bool is_picture(int32_t code)
{
    for (int glyph = FIRST_GLYPH; glyph <= LAST_GLYPH; glyph++) {
        const char *spelling = p8scii_spelling(glyph);
        int32_t first;
        utf8_decode(spelling, strlen(spelling), &first);
        if (first == code)
            return true;
    }
    return false;
}

static void copy_pixel(const Pen *pen, int column, int row)
{
    enum { MIDDLE_ROW = 5 };
    int side = (int)pen->unit,
        top = pen->height * MIDDLE_ROW / LINE_HEIGHT + (row - MIDDLE_ROW) * side;
    for (int y = max_int(top, 0); y < min_int(top + side, pen->height); y++)
        memset(pen->ink + y * pen->width + column * side, 255, side);
}

static void make_letter(const FineFont *font, FineLetter *letter, int32_t code)
{
    Pen pen = {typeface_letter(code), .height = font->height,
               .unit = (double)font->width / LETTER_WIDTH};
    bool is_square = font->width == LETTER_WIDTH || is_picture(code);
    if (is_square)
        pen.unit = round(pen.unit);
    pen.width = (int)lround(pen.form.advance * pen.unit);
    pen.stroke = (int)lround(pen.unit * 0.8);
    free(letter->ink);
    pen.ink = calloc((size_t)pen.width * pen.height + 1, 1);
    *letter = (FineLetter){code, pen.width, pen.ink};
    for (int row = 0; pen.ink && row < LETTER_ROWS; row++)
        for (int column = 0; column < pen.form.advance; column++) {
            if (!is_set(&pen, column, row))
                continue;
            if (is_square)
                copy_pixel(&pen, column, row);
            else
                join_pixel(&pen, column, row);
        }
}

void fine_font_resize(FineFont *font, int width)
{
    if (width == font->width)
        return;
    fine_font_free(font);
    font->width = width;
    font->height = width * LINE_HEIGHT / LETTER_WIDTH;
}

void fine_font_free(FineFont *font)
{
    for (int i = 0; i < FINE_LETTERS_KEPT; i++)
        free(font->letters[i].ink);
    memset(font, 0, sizeof *font);
}

int fine_letter(FineFont *font, Canvas *canvas, int x, int y, Colour colour, int32_t code)
{
    FineLetter *letter = &font->letters[(uint32_t)code % FINE_LETTERS_KEPT];
    if (!letter->ink || letter->code != code)
        make_letter(font, letter, code);
    if (canvas && letter->ink && code != ' ')
        canvas_stencil(canvas, (Rect){x, y, letter->advance, font->height}, letter->ink, colour);
    return x + letter->advance;
}

int fine_span(FineFont *font, Canvas *canvas, int x, int y, Colour colour, Span text)
{
    for (int32_t code; text.size; x = fine_letter(font, canvas, x, y, colour, code))
        text = span_after(text, utf8_decode(text.at, text.size, &code));
    return x;
}

int fine_literal(FineFont *font, Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return fine_span(font, canvas, x, y, colour, (Span){text, strlen(text)});
}

int fine_text(FineFont *font, Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return fine_literal(font, canvas, x, y, colour, words_for(text));
}

int fine_wrapped(FineFont *font, Canvas *canvas, int x, int y, int width, Colour colour,
                 const char *text)
{
    int height = 0;
    for (; *text; height += font->height) {
        size_t size = letter_break(text, width * LETTER_WIDTH / font->width);
        fine_span(font, canvas, x, y + height, colour, (Span){text, size});
        text += size + (text[size] == ' ' || text[size] == '\n');
    }
    return height;
}
