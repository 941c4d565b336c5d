/* The regions of the machine's memory. A cart's data has the same layout, up to ROM_SIZE. */
#ifndef KABE_LAYOUT_H
#define KABE_LAYOUT_H

enum {
    MEM_SPRITES = 0x0000,
    MEM_SHARED = 0x1000, /* sprites 128 to 255, and also map rows 32 to 63 */
    MEM_MAP = 0x2000,
    MEM_FLAGS = 0x3000,
    MEM_MUSIC = 0x3100,
    MEM_SFX = 0x3200,
    MEM_USER = 0x4300,
    MEM_FONT = 0x5600,
    MEM_CARTDATA = 0x5e00,
    MEM_DRAW_STATE = 0x5f00,
    MEM_RANDOM = 0x5f44,
    MEM_BUTTONS = 0x5f4c,
    MEM_SCREEN = 0x6000,
    MEM_UPPER = 0x8000,
    MEM_SIZE = 0x10000,

    ROM_SIZE = MEM_USER,
    SFX_SIZE = 68
};

/* The map as a cart stores it. The rows after its own lie in MEM_SHARED. */
enum { MAP_COLUMNS = 128, MAP_ROWS = 64, MAP_OWN_ROWS = 32 };

#endif
