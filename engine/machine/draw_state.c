#include "machine/surface.h"

enum {
    COLOUR_HAS_SETTINGS = 0x10000000,
    COLOUR_INVERTED = COLOUR_HAS_SETTINGS | 0x08000000,
    TRANSPARENT_BIT = 0x10
};

static void set_pattern(Machine *machine, int pattern, int mode)
{
    machine->ram[REG_PATTERN] = (uint8_t)pattern;
    machine->ram[REG_PATTERN + 1] = (uint8_t)(pattern >> 8);
    machine->ram[REG_PATTERN_MODE] = mode & 7;
}

bool draw_set_pen(Machine *machine, Fix colour)
{
    machine->ram[REG_PEN] = (uint8_t)fix_to_int(colour);
    if (!(colour & COLOUR_HAS_SETTINGS))
        return false;
    int mode = machine->ram[REG_COLOUR_MODE];
    if (mode & COLOUR_SETS_PATTERN)
        set_pattern(machine, colour, colour >> 24);
    return (mode & COLOUR_INVERTS) && (colour & COLOUR_INVERTED) == COLOUR_INVERTED;
}

/* fillp() has the three mode bits after the point, in the opposite order to the register. */
static int reverse_mode(int mode)
{
    return (mode & 1) << 2 | (mode & 2) | (mode & 4) >> 2;
}

Fix draw_get_pattern(const Machine *machine)
{
    return fix_from_int(ram_read(machine, REG_PATTERN, 2)) |
           reverse_mode(machine->ram[REG_PATTERN_MODE]) << 13;
}

void draw_set_pattern(Machine *machine, Fix pattern)
{
    set_pattern(machine, fix_to_int(pattern), reverse_mode(pattern >> 13));
}

Pixel draw_get_camera(const Machine *machine)
{
    return read_position(machine, REG_CAMERA);
}

void draw_set_camera(Machine *machine, Pixel camera)
{
    write_position(machine, REG_CAMERA, camera);
}

Area draw_get_clip(const Machine *machine)
{
    return read_clip(machine);
}

void draw_set_clip(Machine *machine, Area clip)
{
    uint8_t *edges = machine->ram + REG_CLIP;
    edges[0] = clamp_int(clip.x, 0, KABE_WIDTH);
    edges[1] = clamp_int(clip.y, 0, KABE_HEIGHT);
    edges[2] = clamp_int(clip.x + clip.width, edges[0], KABE_WIDTH);
    edges[3] = clamp_int(clip.y + clip.height, edges[1], KABE_HEIGHT);
}

void draw_set_cursor(Machine *machine, Pixel cursor)
{
    machine->ram[REG_MARGIN] = machine->ram[REG_CURSOR] = (uint8_t)max_int(cursor.x, 0);
    machine->ram[REG_CURSOR + 1] = (uint8_t)max_int(cursor.y, 0);
}

static uint8_t *palette_entries(Machine *machine, PaletteKind palette)
{
    static const int starts[] = {REG_DRAW_PALETTE, REG_DISPLAY_PALETTE, REG_SECOND_PALETTE};
    return machine->ram + starts[palette];
}

int draw_map_colour(Machine *machine, PaletteKind palette, int colour, int to)
{
    uint8_t *entry = palette_entries(machine, palette) + (colour & 15);
    int before = *entry;
    if (palette != PALETTE_DRAW) {
        *entry = (uint8_t)to;
        return before;
    }
    *entry = (before & TRANSPARENT_BIT) | (to & 15);
    return before & 15;
}

void draw_reset_palette(Machine *machine, PaletteKind palette)
{
    /* The second palette pairs each colour with a darker one. */
    static const uint8_t defaults[][16] = {
        {TRANSPARENT_BIT, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e,
         0xef}};
    memcpy(palette_entries(machine, palette), defaults[palette], 16);
}

void draw_reset_palettes(Machine *machine)
{
    draw_reset_palette(machine, PALETTE_DRAW);
    draw_reset_palette(machine, PALETTE_DISPLAY);
    draw_reset_palette(machine, PALETTE_SECOND);
}

bool draw_set_transparent(Machine *machine, int colour, bool transparent)
{
    uint8_t *entry = machine->ram + REG_DRAW_PALETTE + (colour & 15);
    bool before = *entry > 15;
    *entry = (*entry & 15) | (transparent ? TRANSPARENT_BIT : 0);
    return before;
}
