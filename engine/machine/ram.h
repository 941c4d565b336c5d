/* Memory as a cart sees it. A cart can point the sprite sheet, the screen and the map at other
 * parts of Machine.ram; everything here follows that mapping, and takes any argument. */
#ifndef KABE_RAM_H
#define KABE_RAM_H

#include "machine/machine.h"
#include "machine/nibbles.h"
#include "machine/registers.h"

/* Gives the address that a page register chooses for the screen or the sprite sheet. If the page is
 * not allowed, or overlaps a map in upper memory, it gives `otherwise`. */
static inline int picture_address(const Machine *machine, int page, int otherwise)
{
    if (page == MEM_SPRITES >> 8 || page == MEM_SCREEN >> 8)
        return page << 8;
    int map = machine->ram[REG_MAP_PAGE];
    bool under_map = map >= 0x80 && map < page + 0x20;
    return (page & 0x9f) == 0x80 && !under_map ? page << 8 : otherwise;
}

static inline int sheet_address(const Machine *machine)
{
    return picture_address(machine, machine->ram[REG_SHEET_PAGE], MEM_SPRITES);
}

static inline int screen_address(const Machine *machine)
{
    return picture_address(machine, machine->ram[REG_SCREEN_PAGE], MEM_SCREEN);
}

/* Gives the index in Machine.ram of an address. Addresses wrap at 64 KiB. */
static inline int ram_index(const Machine *machine, unsigned address)
{
    int block = address & 0xe000, within = address & 0x1fff;
    if (block == MEM_SPRITES)
        return sheet_address(machine) + within;
    return (block == MEM_SCREEN ? screen_address(machine) : block) + within;
}

static inline int ram_peek(const Machine *machine, unsigned address)
{
    return machine->ram[ram_index(machine, address)];
}

static inline void ram_poke(Machine *machine, unsigned address, unsigned value)
{
    machine->ram[ram_index(machine, address)] = (uint8_t)value;
}

/* These read and write little-endian numbers of 1 to 4 bytes. */
static inline uint32_t ram_read(const Machine *machine, unsigned address, int size)
{
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)ram_peek(machine, address + i) << 8 * i;
    return value;
}

static inline void ram_write(Machine *machine, unsigned address, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        ram_poke(machine, address + i, value >> 8 * i);
}

/* Writing to a range can change the picture if it reaches the draw state, the screen, or a
 * sprite sheet that has been pointed at the screen. */
static inline bool ram_is_shown(const Machine *machine, unsigned address, int size)
{
    int first = (uint16_t)address, end = first + size;
    if (first >= MEM_SCREEN)
        return first < MEM_SCREEN + PICTURE_BYTES;
    return end > MEM_SCREEN || (first < REG_END && end > MEM_DRAW_STATE) ||
           (first < PICTURE_BYTES && machine->ram[REG_SHEET_PAGE] == MEM_SCREEN >> 8);
}

/* The ranges may overlap. A size beyond MEM_SIZE counts as MEM_SIZE. */
void ram_copy(Machine *machine, unsigned to, unsigned from, int size);
void ram_fill(Machine *machine, unsigned to, int value, int size);

/* The sprite sheet and the sprites' flags. Outside them, reading gives 0 and writing does nothing.
 */

static inline int sheet_get(const Machine *machine, int x, int y)
{
    return in_picture(x, y) ? get_nibble(machine->ram + sheet_address(machine), x, y) : 0;
}

static inline void sheet_set(Machine *machine, int x, int y, int colour)
{
    if (in_picture(x, y))
        put_nibble(machine->ram + sheet_address(machine), x, y, colour & 15, 15);
}

static inline int flags_get(const Machine *machine, int sprite)
{
    return (unsigned)sprite < 256 ? machine->ram[MEM_FLAGS + sprite] : 0;
}

static inline void flags_set(Machine *machine, int sprite, int flags)
{
    if ((unsigned)sprite < 256)
        machine->ram[MEM_FLAGS + sprite] = (uint8_t)flags;
}

/* The map. To read many cells, take its shape once and use map_cell(). */

typedef struct {
    int start;
    int width, height; /* in cells */
} MapShape;

static inline MapShape map_shape(const Machine *machine)
{
    int page = machine->ram[REG_MAP_PAGE], width = machine->ram[REG_MAP_WIDTH];
    if (page == MEM_MAP >> 8 && width == 128)
        return (MapShape){MEM_MAP, 128, 64};
    if (page < 0x10 || (page >= 0x40 && page < 0x80))
        page = MEM_MAP >> 8;
    else if (page >= MEM_FLAGS >> 8 && page < 0x40)
        page -= (MEM_FLAGS - MEM_SHARED) >> 8;
    int end = page >= 0x80 ? 0x100 : page >= 0x20 ? 0x40 : 0x30;
    width = width ? width : 256;
    return (MapShape){page << 8, width, ((end - page) << 8) / width};
}

static inline bool map_holds(MapShape shape, int x, int y)
{
    return (unsigned)x < (unsigned)shape.width && (unsigned)y < (unsigned)shape.height;
}

/* A map that runs past 0x3000 goes on at 0x1000, in the memory that it shares with the sprites.
 */
static inline uint16_t map_fold(uint16_t index)
{
    return (index & 0xf000) == MEM_FLAGS ? index - (MEM_FLAGS - MEM_SHARED) : index;
}

/* Gives the index in Machine.ram of a cell, which must be within the map. */
static inline int map_index(MapShape shape, int x, int y)
{
    return map_fold(shape.start + y * shape.width + x);
}

static inline int map_cell(const Machine *machine, MapShape shape, int x, int y)
{
    return map_holds(shape, x, y) ? machine->ram[map_index(shape, x, y)] : 0;
}

static inline int map_get(const Machine *machine, int x, int y)
{
    return map_cell(machine, map_shape(machine), x, y);
}

static inline void map_set(Machine *machine, int x, int y, int tile)
{
    MapShape shape = map_shape(machine);
    if (map_holds(shape, x, y))
        machine->ram[map_index(shape, x, y)] = (uint8_t)tile;
}

/* Beyond the edge, sget(), mget() and pget() give 0, or a REG_OUTSIDE_ register if the cart has
 * asked for that. */
static inline int outside_value(const Machine *machine, int reg)
{
    return machine->ram[REG_OPTIONS] & OPTION_OUTSIDE_VALUES ? machine->ram[reg] : 0;
}

#endif
