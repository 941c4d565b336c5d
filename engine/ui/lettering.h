/* Text for the tools: UTF-8 in a mixed-case font, with accents, arrows and the console's glyphs.
 * Kabe's own words are translated here (see words.h), so the user's text goes to a literal call
 * or to letter_bytes(). Positions are of the top left of a line, which is LINE_HEIGHT high. */
#ifndef KABE_LETTERING_H
#define KABE_LETTERING_H

#include "ui/canvas.h"

/* The console's glyphs are wider than LETTER_WIDTH: measure text that may hold them. */
enum { LETTER_WIDTH = 6, LINE_HEIGHT = 12, KEYCAP_HEIGHT = 14 };

/* The first six draw one line, and return the x at which more could follow. */
int letter_text(Canvas *canvas, int x, int y, Colour colour, const char *text);
int letter_literal(Canvas *canvas, int x, int y, Colour colour, const char *text);
int letter_bytes(Canvas *canvas, int x, int y, Colour colour, const char *text, size_t size);
PRINTF_LIKE(5, 6)
int letter_printf(Canvas *canvas, int x, int y, Colour colour, const char *format, ...);
/* Twice the size, for headings. */
int letter_large(Canvas *canvas, int x, int y, Colour colour, const char *text);
/* Cut with an ellipsis if it is wider than `width`. */
int letter_fitted(Canvas *canvas, int x, int y, int width, Colour colour, const char *text);
void letter_centred(Canvas *canvas, Rect within, Colour colour, const char *text);

/* Breaks at newlines and between words, and returns the height. A NULL canvas only measures. */
int letter_wrapped(Canvas *canvas, int x, int y, int width, Colour colour, const char *text);
/* How many bytes letter_wrapped() puts on the first line. */
size_t letter_break(const char *text, int width);
int letter_width(const char *text);
/* The width of the first `count` characters. */
int letter_offset(const char *text, int count);

/* The same calls for the user's own text. */
int letter_literal_large(Canvas *canvas, int x, int y, Colour colour, const char *text);
int letter_literal_fitted(Canvas *canvas, int x, int y, int width, Colour colour, const char *text);
void letter_literal_centred(Canvas *canvas, Rect within, Colour colour, const char *text);
int letter_literal_wrapped(Canvas *canvas, int x, int y, int width, Colour colour,
                           const char *text);
int letter_literal_width(const char *text);

/* A key drawn as a key, then what it does (which may be ""). Returns the x for the next. */
int letter_keycap(Canvas *canvas, int x, int y, const char *key, const char *meaning);

#endif
