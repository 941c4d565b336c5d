/* The built-in font, and how text in UTF-8 is spelt with it. */
#ifndef KABE_FONT_H
#define KABE_FONT_H

#include "base/base.h"

enum { FONT_WIDTH = 4, FONT_WIDE_WIDTH = 8, FONT_HEIGHT = 6, FIRST_WIDE_CHARACTER = 128 };
enum { FONT_TALL_HEIGHT = 8 }; /* of a line with kanji or Hangul in it */

/* A shape is 8x8 pixels: one byte a row from the lowest, and the lowest bit on the left. */
extern const uint64_t font_shapes[256];

/* How to draw one character of UTF-8 text. */
typedef struct {
    uint8_t character; /* in P8SCII, or 0 when there is only a shape, or nothing to draw */
    uint8_t follower;  /* a kana's voicing mark, drawn after it, or 0 */
    uint64_t shape;    /* to draw in the character's place, or 0 */
    uint64_t accent;   /* a shape that starts one row above the letter, or 0 */
    int32_t missing;   /* the code of a character that the font lacks, or 0 */
    bool is_tall;      /* The shape is a kanji, Hangul, or a kana of their size. */
} FontLetter;

/* Reads one character, and any accent that combines with it, from text[0..size), size > 0. Returns
 * the bytes used. A byte that is not UTF-8 is taken as P8SCII. Among tall letters, kana are tall
 * too. */
size_t font_read_letter(const char *text, size_t size, bool among_tall, FontLetter *letter);
bool font_has_tall_letters(const char *text, size_t size);

#endif
