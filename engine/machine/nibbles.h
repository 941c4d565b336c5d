/* Pictures of 128x128 pixels at four bits each, one pixel or one word of sixteen at a time. In a
 * byte and in a word alike, the leftmost pixel is the lowest nibble. */
#ifndef KABE_NIBBLES_H
#define KABE_NIBBLES_H

#include <string.h>

#include "base/base.h"

enum { PICTURE_SIDE = 128, ROW_BYTES = 64, PICTURE_BYTES = 0x2000, WORD_PIXELS = 16 };

#define EACH_NIBBLE UINT64_C(0x1111111111111111)

static inline bool in_picture(int x, int y)
{
    return (unsigned)(x | y) < PICTURE_SIDE;
}

static inline int get_nibble(const uint8_t *picture, unsigned x, unsigned y)
{
    return picture[y * ROW_BYTES + x / 2] >> x % 2 * 4 & 15;
}

/* Changes only the bits of the pixel that are in `bits`. */
static inline void put_nibble(uint8_t *picture, unsigned x, unsigned y, int colour, int bits)
{
    uint8_t *byte = picture + y * ROW_BYTES + x / 2;
    *byte ^= (*byte ^ colour * 0x11) & bits << x % 2 * 4;
}

/* Compilers turn this into a single instruction. */
static inline uint64_t reverse_bytes(uint64_t word)
{
    word = word << 32 | word >> 32;
    word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
    return (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
}

static inline uint64_t reverse_pixels(uint64_t word)
{
    return reverse_bytes((word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f));
}

static inline uint64_t little_endian(uint64_t word)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one ? word : reverse_bytes(word);
}

static inline uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

static inline void store_word(uint8_t *bytes, uint64_t word)
{
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/* Changes only the bits of the word that are in `bits`. */
static inline void blend_word(uint8_t *bytes, uint64_t colours, uint64_t bits)
{
    uint64_t old = load_word(bytes);
    store_word(bytes, old ^ ((old ^ colours) & bits));
}

/* Gives a word in which each pixel that was not 0 is 1. */
static inline uint64_t nonzero_pixels(uint64_t word)
{
    word |= word >> 2;
    return (word | word >> 1) & EACH_NIBBLE;
}

static inline uint64_t pack_eight(uint64_t bytes)
{
    bytes &= 0x0f0f0f0f0f0f0f0f;
    bytes = (bytes | bytes >> 4) & 0x00ff00ff00ff00ff;
    bytes = (bytes | bytes >> 8) & 0x0000ffff0000ffff;
    return (uint32_t)(bytes | bytes >> 16);
}

/* Makes a word of pixels from the low nibbles of sixteen bytes. */
static inline uint64_t pack_nibbles(uint64_t left, uint64_t right)
{
    return pack_eight(left) | pack_eight(right) << 32;
}

/* Gives the byte of a row at which to load a word that holds column x. Near the right edge it
 * starts earlier, so that the word stays within the row. */
static inline unsigned word_start_for(unsigned x)
{
    return min_int(x / 2, ROW_BYTES - 8);
}

/* These give a mask of a word's pixels from column x onwards, or up to and including it. */
static inline uint64_t pixels_from(unsigned x)
{
    return UINT64_MAX << x % WORD_PIXELS * 4;
}

static inline uint64_t pixels_until(unsigned x)
{
    return UINT64_MAX >> (60 - x % WORD_PIXELS * 4);
}

#endif
