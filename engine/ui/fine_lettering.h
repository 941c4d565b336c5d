/* The tools' lettering at any size, for a canvas at the window's own resolution. Each letter's
 * pixels are joined into smooth strokes, so it has every character that lettering.h has. */
#ifndef KABE_FINE_LETTERING_H
#define KABE_FINE_LETTERING_H

#include "base/span.h"
#include "ui/canvas.h"

enum { FINE_LETTERS_KEPT = 1024 };

typedef struct {
    int32_t code;
    int advance;
    uint8_t *ink; /* `advance` by the font's `height`; NULL until the letter is made */
} FineLetter;

/* Start from {0}, then set a size. */
typedef struct {
    int width, height; /* of an ordinary letter and of a line, in pixels */
    FineLetter letters[FINE_LETTERS_KEPT];
} FineFont;

/* A width of LETTER_WIDTH gives the very pixels of lettering.h. */
void fine_font_resize(FineFont *font, int width);
void fine_font_free(FineFont *font);

/* These return the x at which more could follow. A NULL canvas only measures. */
int fine_letter(FineFont *font, Canvas *canvas, int x, int y, Colour colour, int32_t code);
int fine_span(FineFont *font, Canvas *canvas, int x, int y, Colour colour, Span text);
int fine_text(FineFont *font, Canvas *canvas, int x, int y, Colour colour, const char *text);
/* For the user's own text, which is not to be translated. */
int fine_literal(FineFont *font, Canvas *canvas, int x, int y, Colour colour, const char *text);
/* Breaks at newlines and between words, and returns the height. It does not translate. */
int fine_wrapped(FineFont *font, Canvas *canvas, int x, int y, int width, Colour colour,
                 const char *text);

#endif
