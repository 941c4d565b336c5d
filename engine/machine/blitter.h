/* Sprites and the map both copy from the sprite sheet with these, sixteen pixels at a time. */
#ifndef KABE_BLITTER_H
#define KABE_BLITTER_H

#include "machine/surface.h"

enum { SPRITE_PIXELS_PER_CYCLE = 2 };

typedef enum {
    SHADE_KEYED,    /* No colour is remapped, and at most one is transparent. */
    SHADE_PALETTE,  /* The draw palette and the bit planes may be anything. */
    SHADE_BY_PIXEL, /* There is a fill pattern, or the sheet is also the screen. */
} Shading;

typedef struct {
    Machine *machine;
    Surface surface;
    const uint8_t *sheet;
    Shading shading;
    /* For SHADE_KEYED, each pixel of `key` is the transparent colour. If there is none, each pixel
     * of `opaque` is 1. */
    uint64_t key, opaque;
} Blitter;

/* Chooses SHADE_KEYED if the draw palette allows it. */
static inline void find_key(Blitter *blitter, const uint8_t *palette)
{
    const uint64_t low_nibbles = 0x0f0f0f0f0f0f0f0f;
    uint64_t left = load_word(palette), right = load_word(palette + 8);
    if ((left & low_nibbles) != 0x0706050403020100 || (right & low_nibbles) != 0x0f0e0d0c0b0a0908)
        return;
    bool usual = (left & ~low_nibbles) == 0x10 && !(right & ~low_nibbles);
    uint64_t transparent = usual ? 1 : nonzero_pixels(pack_nibbles(left >> 4, right >> 4));
    if (transparent & (transparent - 1))
        return;
    blitter->shading = SHADE_KEYED;
    /* `transparent` is 16 to the power of that colour, so multiplying by it shifts the colour's
     * number into the top nibble. */
    blitter->key = (transparent * 0x0123456789abcdef >> 60) * EACH_NIBBLE;
    blitter->opaque = transparent ? 0 : EACH_NIBBLE;
}

SPECIALISED Blitter blitter_of(Machine *machine)
{
    Blitter blitter = {.machine = machine,
                       .surface = surface_of(machine),
                       .sheet = machine->ram + sheet_address(machine),
                       .shading = SHADE_PALETTE};
    if (blitter.sheet == blitter.surface.screen ||
        (machine->ram[REG_PATTERN_MODE] & PATTERN_ON_SPRITES))
        blitter.shading = SHADE_BY_PIXEL;
    else if (machine->ram[REG_PLANES] == 0xff)
        find_key(&blitter, machine->ram + REG_DRAW_PALETTE);
    return blitter;
}

/* Gives the draw palette's entries for the first eight pixels, a byte each. */
SPECIALISED uint64_t look_up_eight(const uint8_t *palette, uint64_t pixels)
{
    uint64_t entries = 0;
    UNROLLED
    for (int i = 0; i < 8; i++)
        entries |= (uint64_t)palette[pixels >> 4 * i & 15] << 8 * i;
    return entries;
}

/* Turns the first `count` pixels of a word of the sheet into the colours and bits to put on the
 * screen. The caller must mask off the rest. */
SPECIALISED RowBrush shade(const Blitter *blitter, Shading shading, uint64_t pixels, int count)
{
    if (shading == SHADE_KEYED)
        return (RowBrush){pixels, (nonzero_pixels(pixels ^ blitter->key) | blitter->opaque) * 15};
    const uint8_t *palette = blitter->machine->ram + REG_DRAW_PALETTE;
    uint64_t entries = look_up_eight(palette, pixels);
    uint64_t colours = pack_eight(entries), hidden = pack_eight(entries >> 4);
    if (count > 8) {
        entries = look_up_eight(palette, pixels >> 32);
        colours |= pack_eight(entries) << 32;
        hidden |= pack_eight(entries >> 4) << 32;
    }
    uint64_t opaque = nonzero_pixels(hidden) ^ EACH_NIBBLE;
    return (RowBrush){colours & blitter->surface.read_planes * EACH_NIBBLE,
                      opaque * blitter->surface.write_planes};
}

/* Copies a strip that fits in a word. `source` is its top left pixel on the sheet, or its
 * bottom left with flip_y. Both ends are in bounds. */
SPECIALISED void copy_strip(const Blitter *blitter, Shading shading, Pixel source, Area target,
                            bool flip_x, bool flip_y)
{
    unsigned from_byte = word_start_for(source.x), from_shift = (source.x - 2 * from_byte) * 4;
    unsigned to_byte = word_start_for(target.x), to_shift = (target.x - 2 * to_byte) * 4;
    unsigned spare = 64 - target.width * 4;
    uint64_t strip = UINT64_MAX >> spare;
    const uint8_t *from = blitter->sheet + source.y * ROW_BYTES + from_byte;
    uint8_t *to = blitter->surface.screen + target.y * ROW_BYTES + to_byte;
    ptrdiff_t step = flip_y ? -ROW_BYTES : ROW_BYTES;
    Blitter local = *blitter; /* A copy can stay in registers while the screen is written. */
    for (ptrdiff_t y = 0; y < target.height; y++) {
        uint64_t pixels = load_word(from + y * step) >> from_shift;
        if (flip_x)
            pixels = reverse_pixels(pixels) >> spare;
        RowBrush stroke = shade(&local, shading, pixels, target.width);
        blend_word(to + y * ROW_BYTES, stroke.colours << to_shift,
                   (stroke.bits & strip) << to_shift);
    }
}

/* Draws the part `shown` of an unstretched sprite that is wholly on the sheet. */
SPECIALISED void copy_sprite(const Blitter *blitter, Shading shading, Pixel source, Area target,
                             Area shown, bool flip_x, bool flip_y)
{
    int above = shown.y - target.y, end = shown.x + shown.width;
    /* A strip that starts in the middle of a byte, at either end, fits one pixel less. */
    int odd = shown.x | source.x | target.x | (flip_x ? target.width : 0);
    int widest = WORD_PIXELS - (odd & 1);
    int source_y = source.y + (flip_y ? target.height - 1 - above : above);
    for (int x = shown.x; x < end; x += widest) {
        Area strip = {x, shown.y, min_int(widest, end - x), shown.height};
        int before = x - target.x, after = target.width - before - strip.width;
        if (flip_x)
            copy_strip(blitter, shading, (Pixel){source.x + after, source_y}, strip, true, flip_y);
        else
            copy_strip(blitter, shading, (Pixel){source.x + before, source_y}, strip, false,
                       flip_y);
    }
}

/* Draws the part `shown` of any sprite. */
void draw_stretched_sprite(const Blitter *blitter, Area source, Area target, Area shown,
                           bool flip_x, bool flip_y);

SPECIALISED void blit(const Blitter *blitter, Area source, Area target, bool flip_x, bool flip_y)
{
    Area shown = area_overlap(target, blitter->surface.clip);
    if (area_is_empty(shown))
        return;
    blitter->machine->cycles += (unsigned)(shown.width * shown.height) / SPRITE_PIXELS_PER_CYCLE;
    Pixel corner = {source.x, source.y};
    bool copies = source.width == target.width && source.height == target.height &&
                  in_picture(source.x, source.y) &&
                  in_picture(source.x + source.width - 1, source.y + source.height - 1);
    if (copies && blitter->shading == SHADE_KEYED)
        copy_sprite(blitter, SHADE_KEYED, corner, target, shown, flip_x, flip_y);
    else if (copies && blitter->shading == SHADE_PALETTE)
        copy_sprite(blitter, SHADE_PALETTE, corner, target, shown, flip_x, flip_y);
    else
        draw_stretched_sprite(blitter, source, target, shown, flip_x, flip_y);
}

#endif
