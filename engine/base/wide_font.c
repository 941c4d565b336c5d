#include "base/wide_font.h"

#include <stdlib.h>

enum { CODE_SIZE = 2 };

static int compare_code(const void *wanted, const void *glyph)
{
    const uint8_t *code = glyph;
    return *(const int32_t *)wanted - (code[0] << 8 | code[1]);
}

bool wide_font_find(const WideFont *font, int32_t code, uint16_t *rows)
{
    size_t size = CODE_SIZE + (size_t)(font->side * font->side + 7) / 8;
    const uint8_t *glyph =
        font->count ? bsearch(&code, font->glyphs, (size_t)font->count, size, compare_code) : NULL;
    for (int row = 0, bit = 0; glyph && row < font->side; row++) {
        rows[row] = 0;
        for (int column = 0; column < font->side; column++, bit++)
            rows[row] |= (glyph[CODE_SIZE + bit / 8] >> (7 - bit % 8) & 1) << column;
    }
    return glyph;
}
