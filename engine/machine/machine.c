#include "machine/machine.h"

#include <string.h>

#include "machine/draw.h"
#include "machine/nibbles.h"
#include "machine/registers.h"

static void set_defaults(Machine *machine)
{
    uint8_t *ram = machine->ram;
    draw_reset_palettes(machine);
    draw_set_clip(machine, WHOLE_SCREEN);
    ram[REG_PEN] = DEFAULT_PEN;
    ram[REG_SCREEN_PAGE] = MEM_SCREEN >> 8;
    ram[REG_MAP_PAGE] = MEM_MAP >> 8;
    ram[REG_MAP_WIDTH] = 128;
    ram[REG_PLANES] = 0xff;
    machine->tline_precision = 13;
}

void machine_boot(Machine *machine, const uint8_t rom[ROM_SIZE])
{
    memset(machine, 0, sizeof *machine);
    memcpy(machine->ram, rom, ROM_SIZE);
    set_defaults(machine);
    sound_reset(&machine->sound);
}

void machine_reset_state(Machine *machine)
{
    uint8_t *ram = machine->ram;
    uint64_t random = load_word(ram + MEM_RANDOM);
    memset(ram + MEM_DRAW_STATE, 0, REG_MARGIN - MEM_DRAW_STATE);
    memset(ram + REG_CAMERA, 0, REG_END - REG_CAMERA);
    store_word(ram + MEM_RANDOM, random * 6364136223846793005u + 1442695040888963407u);
    set_defaults(machine);
}
