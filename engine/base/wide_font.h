/* Kanji, kana and Hangul, from the font Galmuri by Lee Minseo (SIL Open Font License 1.1).
 * scripts/font-source makes the two tables. */
#ifndef KABE_WIDE_FONT_H
#define KABE_WIDE_FONT_H

#include "base/base.h"

enum { WIDE_FONT_MOST_ROWS = 9 };

/* Glyphs are sorted by code. Each is two bytes of code, then its square's pixels row by row, from
 * the highest bit, padded to a whole byte. */
typedef struct {
    int side, count;
    const uint8_t *glyphs;
} WideFont;

/* Of 7 pixels, for carts, and of 9, for the studio. */
extern const WideFont wide_font_small, wide_font_large;

/* Fills the first `side` rows, with the lowest bit on the left. False if there is no such glyph. */
bool wide_font_find(const WideFont *font, int32_t code, uint16_t *rows);

#endif
