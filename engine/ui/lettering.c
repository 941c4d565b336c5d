#include "ui/lettering.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "ui/line_break.h"
#include "ui/theme.h"
#include "ui/typeface.h"
#include "ui/words.h"

static size_t next_letter(const char *text, size_t size, Letterform *letter)
{
    int32_t code;
    size_t used = utf8_decode(text, size, &code);
    *letter = typeface_letter(code);
    return used;
}

static void draw_letter(Canvas *canvas, int x, int y, Colour colour, const Letterform *letter,
                        int zoom)
{
    for (int row = 0; row < LETTER_ROWS; row++)
        for (int column = 0; letter->rows[row] >> column; column++)
            if (letter->rows[row] >> column & 1)
                canvas_fill(canvas, (Rect){x + column * zoom, y + row * zoom, zoom, zoom}, colour);
}

static int draw_line(Canvas *canvas, int x, int y, Colour colour, const char *text, size_t size,
                     int zoom)
{
    for (size_t at = 0; at < size;) {
        Letterform letter;
        at += next_letter(text + at, size - at, &letter);
        if (canvas)
            draw_letter(canvas, x, y, colour, &letter, zoom);
        x += letter.advance * zoom;
    }
    return x;
}

/* How many bytes of the text's first line fit. */
static size_t fitting(const char *text, int width)
{
    size_t size = strcspn(text, "\n"), at = 0;
    while (at < size) {
        Letterform letter;
        size_t used = next_letter(text + at, size - at, &letter);
        width -= letter.advance;
        if (width < 0 && at > 0)
            break;
        at += used;
    }
    return at;
}

int letter_bytes(Canvas *canvas, int x, int y, Colour colour, const char *text, size_t size)
{
    return draw_line(canvas, x, y, colour, text, size, 1);
}

int letter_literal(Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return draw_line(canvas, x, y, colour, text, strlen(text), 1);
}

int letter_text(Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return letter_literal(canvas, x, y, colour, words_for(text));
}

int letter_literal_large(Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return draw_line(canvas, x, y, colour, text, strlen(text), 2);
}

int letter_large(Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    return letter_literal_large(canvas, x, y, colour, words_for(text));
}

int letter_printf(Canvas *canvas, int x, int y, Colour colour, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return letter_text(canvas, x, y, colour, text);
}

int letter_literal_fitted(Canvas *canvas, int x, int y, int width, Colour colour, const char *text)
{
    if (!text[fitting(text, width)])
        return letter_literal(canvas, x, y, colour, text);
    x = letter_bytes(canvas, x, y, colour, text, fitting(text, width - LETTER_WIDTH));
    return letter_literal(canvas, x, y, colour, "…");
}

int letter_fitted(Canvas *canvas, int x, int y, int width, Colour colour, const char *text)
{
    return letter_literal_fitted(canvas, x, y, width, colour, words_for(text));
}

void letter_literal_centred(Canvas *canvas, Rect within, Colour colour, const char *text)
{
    Rect place =
        rect_centred(within, min_int(letter_literal_width(text) - 1, within.w), LETTER_ROWS);
    letter_literal_fitted(canvas, place.x, place.y, within.w + 1, colour, text);
}

void letter_centred(Canvas *canvas, Rect within, Colour colour, const char *text)
{
    letter_literal_centred(canvas, within, colour, words_for(text));
}

size_t letter_break(const char *text, int width)
{
    return line_break_before(text, fitting(text, width));
}

int letter_literal_wrapped(Canvas *canvas, int x, int y, int width, Colour colour, const char *text)
{
    int height = 0;
    for (; *text; height += LINE_HEIGHT) {
        size_t size = letter_break(text, width);
        if (canvas && y + height < canvas->height && y + height > -LINE_HEIGHT)
            letter_bytes(canvas, x, y + height, colour, text, size);
        text += size + (text[size] == ' ' || text[size] == '\n');
    }
    return height;
}

int letter_wrapped(Canvas *canvas, int x, int y, int width, Colour colour, const char *text)
{
    return letter_literal_wrapped(canvas, x, y, width, colour, words_for(text));
}

int letter_literal_width(const char *text)
{
    return letter_literal(NULL, 0, 0, 0, text);
}

int letter_width(const char *text)
{
    return letter_text(NULL, 0, 0, 0, text);
}

int letter_offset(const char *text, int count)
{
    int x = 0;
    for (size_t at = 0, size = strlen(text); count > 0; count--) {
        Letterform letter = {.advance = LETTER_WIDTH};
        if (at < size)
            at += next_letter(text + at, size - at, &letter);
        x += letter.advance;
    }
    return x;
}

int letter_keycap(Canvas *canvas, int x, int y, const char *key, const char *meaning)
{
    Rect cap = {x, y - 1, letter_width(key) + 7, KEYCAP_HEIGHT - 1};
    if (canvas) {
        canvas_round(canvas, (Rect){cap.x, cap.y + 1, cap.w, cap.h}, THEME_WELL);
        canvas_round(canvas, cap, THEME_HOVER);
    }
    letter_text(canvas, x + 4, y, THEME_TEXT, key);
    x += cap.w + 4;
    return *meaning ? letter_text(canvas, x, y, THEME_DIM, meaning) + 10 : x;
}
