#include "cart/p8_rows.h"

#include <string.h>

const SectionShape p8_section_shapes[SECTION_OTHER] = {
    {"__lua__", 0, 0},    {"__gfx__", 128, 128}, {"__label__", 128, 128}, {"__gff__", 256, 2},
    {"__map__", 256, 32}, {"__sfx__", 168, 64},  {"__music__", 10, 64}};

enum { NOTES = 32, SFX_HEAD = 4, NOTE_DIGITS = 5, CHANNELS = 4 };

static int row_address(Section section, int row)
{
    switch (section) {
    case SECTION_GFX: return MEM_SPRITES + row * 64;
    case SECTION_LABEL: return row * SHEET_SIDE;
    case SECTION_GFF: return MEM_FLAGS + row * 128;
    case SECTION_MAP: return cart_map_address(0, row);
    case SECTION_SFX: return MEM_SFX + row * SFX_SIZE;
    default: return MEM_MUSIC + row * CHANNELS;
    }
}

static void store_bytes(const uint8_t *digits, uint8_t *bytes, int count)
{
    for (int i = 0; i < count; i++)
        bytes[i] = digits[2 * i] << 4 | digits[2 * i + 1];
}

static void fetch_bytes(const uint8_t *bytes, uint8_t *digits, int count)
{
    for (int i = 0; i < 2 * count; i++)
        digits[i] = bytes[i / 2] >> (i % 2 ? 0 : 4) & 15;
}

/* A note is written as pitch (two digits), waveform, volume and effect. In memory, from the lowest
 * bit: 6 of pitch, 3 of waveform, 3 of volume, 3 of effect, and the waveform's fourth. */
static void store_sfx(const uint8_t *digits, uint8_t *bytes)
{
    store_bytes(digits, bytes + 2 * NOTES, SFX_HEAD);
    for (int i = 0; i < NOTES; i++) {
        const uint8_t *note = digits + 2 * SFX_HEAD + i * NOTE_DIGITS;
        int bits = (note[0] & 3) << 4 | note[1] | (note[2] & 7) << 6 | (note[3] & 7) << 9 |
                   (note[4] & 7) << 12 | (note[2] & 8) << 12;
        bytes[2 * i] = bits & 0xff;
        bytes[2 * i + 1] = bits >> 8;
    }
}

static void fetch_sfx(const uint8_t *bytes, uint8_t *digits)
{
    fetch_bytes(bytes + 2 * NOTES, digits, SFX_HEAD);
    for (int i = 0; i < NOTES; i++) {
        uint8_t *note = digits + 2 * SFX_HEAD + i * NOTE_DIGITS;
        int bits = bytes[2 * i] | bytes[2 * i + 1] << 8;
        note[0] = bits >> 4 & 3;
        note[1] = bits & 15;
        note[2] = (bits >> 6 & 7) | (bits >> 12 & 8);
        note[3] = bits >> 9 & 7;
        note[4] = bits >> 12 & 7;
    }
}

/* A pattern's flags are written first, and live in the top bit of each channel. */
static void store_pattern(const uint8_t *digits, uint8_t *bytes)
{
    store_bytes(digits + 2, bytes, CHANNELS);
    for (int i = 0; i < CHANNELS; i++)
        bytes[i] |= (digits[1] >> i & 1) << 7;
}

static void fetch_pattern(const uint8_t *bytes, uint8_t *digits)
{
    digits[0] = digits[1] = 0;
    fetch_bytes(bytes, digits + 2, CHANNELS);
    for (int i = 0; i < CHANNELS; i++) {
        digits[1] |= (bytes[i] >> 7) << i;
        digits[2 + 2 * i] &= 7;
    }
}

void p8_row_store(Section section, int row, const uint8_t *digits, uint8_t *data)
{
    uint8_t *bytes = data + row_address(section, row);
    switch (section) {
    case SECTION_GFX:
        for (int i = 0; i < 64; i++)
            bytes[i] = digits[2 * i] | digits[2 * i + 1] << 4;
        break;
    case SECTION_LABEL: memcpy(bytes, digits, SHEET_SIDE); break;
    case SECTION_SFX: store_sfx(digits, bytes); break;
    case SECTION_MUSIC: store_pattern(digits, bytes); break;
    default: store_bytes(digits, bytes, 128);
    }
}

void p8_row_fetch(Section section, int row, const uint8_t *data, uint8_t *digits)
{
    const uint8_t *bytes = data + row_address(section, row);
    switch (section) {
    case SECTION_GFX:
        for (int i = 0; i < SHEET_SIDE; i++)
            digits[i] = bytes[i / 2] >> (i % 2 * 4) & 15;
        break;
    case SECTION_LABEL: memcpy(digits, bytes, SHEET_SIDE); break;
    case SECTION_SFX: fetch_sfx(bytes, digits); break;
    case SECTION_MUSIC: fetch_pattern(bytes, digits); break;
    default: fetch_bytes(bytes, digits, 128);
    }
}

bool p8_row_equal(Section section, int row, const uint8_t *a, const uint8_t *b)
{
    uint8_t first[ROW_DIGITS_MAX], second[ROW_DIGITS_MAX];
    p8_row_fetch(section, row, a, first);
    p8_row_fetch(section, row, b, second);
    return memcmp(first, second, (size_t)p8_section_shapes[section].digits) == 0;
}

void p8_row_format(Section section, int row, const uint8_t *data, Buffer *out)
{
    uint8_t digits[ROW_DIGITS_MAX];
    p8_row_fetch(section, row, data, digits);
    for (int i = 0; i < p8_section_shapes[section].digits; i++) {
        if (section == SECTION_MUSIC && i == 2)
            buffer_put(out, ' ');
        buffer_put(out, "0123456789abcdefghijklmnopqrstuv"[digits[i] & 31]);
    }
}
