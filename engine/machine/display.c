/* From screen memory to the picture that the player sees. */
#include "machine/machine.h"

#include "base/palette.h"
#include "machine/nibbles.h"
#include "machine/registers.h"

enum { LAST = KABE_WIDTH - 1 };

typedef enum { AXIS_PLAIN, AXIS_STRETCH, AXIS_MIRROR, AXIS_FLIP } AxisMode;

typedef struct {
    AxisMode x, y;
    bool transposed;
} ScreenMode;

static ScreenMode screen_mode(int mode)
{
    switch (mode & ~0x40) {
    case 0x01: return (ScreenMode){AXIS_STRETCH, AXIS_PLAIN, false};
    case 0x02: return (ScreenMode){AXIS_PLAIN, AXIS_STRETCH, false};
    case 0x03: return (ScreenMode){AXIS_STRETCH, AXIS_STRETCH, false};
    case 0x05: return (ScreenMode){AXIS_MIRROR, AXIS_PLAIN, false};
    case 0x06: return (ScreenMode){AXIS_PLAIN, AXIS_MIRROR, false};
    case 0x07: return (ScreenMode){AXIS_MIRROR, AXIS_MIRROR, false};
    case 0x81: return (ScreenMode){AXIS_FLIP, AXIS_PLAIN, false};
    case 0x82: return (ScreenMode){AXIS_PLAIN, AXIS_FLIP, false};
    case 0x83:
    case 0x86: return (ScreenMode){AXIS_FLIP, AXIS_FLIP, false};
    case 0x85: return (ScreenMode){AXIS_PLAIN, AXIS_FLIP, true};
    case 0x87: return (ScreenMode){AXIS_FLIP, AXIS_PLAIN, true};
    default: return (ScreenMode){AXIS_PLAIN, AXIS_PLAIN, false};
    }
}

static int source_of(AxisMode mode, int shown)
{
    switch (mode) {
    case AXIS_STRETCH: return shown / 2;
    case AXIS_MIRROR: return min_int(shown, LAST - shown);
    case AXIS_FLIP: return LAST - shown;
    default: return shown;
    }
}

static uint32_t rgb_of(uint8_t entry)
{
    return palette_rgb[(entry & 15) | (entry >> 7) << 4];
}

/* Raster mode 0x10 shows the marked rows in the second palette. Mode 0x30 plus a colour replaces
 * that colour with a gradient: each band of 8 rows takes the next entry of the second palette, and
 * a marked row takes the entry of the band below. */
static void row_palette(const uint8_t *ram, int y, uint32_t rgb[16])
{
    int mode = ram[REG_RASTER_MODE];
    int marked = ram[REG_RASTER_ROWS + y / 8] >> y % 8 & 1;
    const uint8_t *entries =
        ram + (mode == 0x10 && marked ? REG_SECOND_PALETTE : REG_DISPLAY_PALETTE);
    for (int colour = 0; colour < 16; colour++)
        rgb[colour] = rgb_of(entries[colour]);
    if (mode >> 4 == 3)
        rgb[mode & 15] = rgb_of(ram[REG_SECOND_PALETTE + (y / 8 + marked) % 16]);
}

/* Raster mode 0x20 is for a screen stretched across: where its hidden right half is not black, the
 * left half takes the second palette. */
static void apply_hidden_half(const uint8_t *ram, int y, uint32_t *pixels)
{
    for (int x = 0; x < KABE_WIDTH; x++)
        if (get_nibble(ram + MEM_SCREEN, KABE_WIDTH / 2 + x / 2, y))
            pixels[x] = rgb_of(ram[REG_SECOND_PALETTE + get_nibble(ram + MEM_SCREEN, x / 2, y)]);
}

void machine_pixels(const Machine *machine, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT])
{
    ScreenMode mode = screen_mode(machine->ram[REG_SCREEN_MODE]);
    int across = mode.transposed ? KABE_WIDTH : 1, down = mode.transposed ? 1 : KABE_WIDTH;
    uint8_t columns[KABE_WIDTH];
    for (int x = 0; x < KABE_WIDTH; x++)
        columns[x] = source_of(mode.x, x);
    for (int y = 0; y < KABE_HEIGHT; y++) {
        uint32_t rgb[16];
        int row = source_of(mode.y, y);
        row_palette(machine->ram, row, rgb);
        for (int x = 0; x < KABE_WIDTH; x++)
            pixels[y * down + x * across] =
                rgb[get_nibble(machine->ram + MEM_SCREEN, columns[x], row)];
        if (machine->ram[REG_RASTER_MODE] == 0x20 && mode.x == AXIS_STRETCH)
            apply_hidden_half(machine->ram, row, pixels + y * KABE_WIDTH);
    }
}
