/* UTF-8, and P8SCII (PICO-8's 256 characters) with its Unicode spellings. */
#ifndef KABE_CHARSET_H
#define KABE_CHARSET_H

#include "base/buffer.h"

/* Reads one character from text[0..size), size > 0, and returns the bytes used. A byte that starts
 * no valid character gives 1 and a code of -1. */
size_t utf8_decode(const char *text, size_t size, int32_t *code);
void utf8_append(Buffer *out, int32_t code);
/* Returns the ASCII character that a full-width form stands for, or else the same code. */
int32_t charset_plain_form(int32_t code);
/* Whether a terminal gives the character two cells, as it does those of East Asia. */
bool charset_is_wide(int32_t code);

/* How .p8 files write this character. Character 0 gives an empty string. */
const char *p8scii_spelling(uint8_t character);
/* Reads one spelling like utf8_decode. A character that P8SCII lacks gives -1. */
size_t p8scii_decode(const char *text, size_t size, int *character);
void p8scii_to_utf8(Buffer *out, const char *text, size_t size);
/* Characters that P8SCII lacks keep their bytes. Returns whether there were none. */
bool p8scii_from_utf8(Buffer *out, const char *text, size_t size);

/* Characters 128 to 153 are also names: six for the buttons, and twenty for fillp() patterns. */
enum { FIRST_GLYPH = 128, LAST_GLYPH = 153 };
/* The bits of the 16.16 number that such a name stands for. */
int32_t glyph_value(int character);

#endif
