/* The whole machine as plain data, without pointers: a copy of it is a snapshot. */
#ifndef KABE_MACHINE_H
#define KABE_MACHINE_H

#include "base/fix.h"
#include "base/layout.h"
#include "machine/input.h"
#include "machine/sound.h"

/* PICO-8's speed, which Machine.cycles is measured against. */
enum { CYCLES_PER_SECOND = 1 << 23 };

typedef struct Machine {
    uint8_t ram[MEM_SIZE]; /* as stored; ram.h gives it as a cart has mapped it */
    Input input;
    Sound sound;
    uint64_t cycles;         /* what this frame's calls would have cost on PICO-8 */
    uint64_t cycles_carried; /* the same for earlier frames that the cart did not end itself */
    int tline_precision;     /* how many of a texture coordinate's 32 bits lie below one pixel */
} Machine;

/* Power on: the cart's data in memory, and every other part as a new cart finds it. */
void machine_boot(Machine *machine, const uint8_t rom[ROM_SIZE]);
/* What reset() does: the draw and hardware state as at power on, but for the text cursor. The
 * random numbers jump to a new sequence that depends on the old one. */
void machine_reset_state(Machine *machine);
/* The screen as shown, through the display palette and the screen mode, as 0xRRGGBB. */
void machine_pixels(const Machine *machine, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT]);

#endif
