/* The whole machine as plain data, without pointers: a copy of it is a snapshot. */
#ifndef KABE_MACHINE_H
#define KABE_MACHINE_H

#include "base/fix.h"
#include "base/layout.h"
#include "machine/input.h"
#include "machine/sound.h"

/* Machine.cycles is measured against this, which is PICO-8's speed. */
enum { CYCLES_PER_SECOND = 1 << 23 };

typedef struct Machine {
    uint8_t ram[MEM_SIZE]; /* These are the bytes as stored. ram.h applies the cart's remapping. */
    Input input;
    Sound sound;
    uint64_t cycles;         /* This frame's calls would have cost so much on PICO-8. */
    uint64_t cycles_carried; /* The forced frames just before it cost so much. */
    int tline_precision;     /* So many of a texture coordinate's 32 bits are a pixel's fraction. */
} Machine;

/* Puts the cart's data in memory, and resets everything else. */
void machine_boot(Machine *machine, const uint8_t rom[ROM_SIZE]);
/* Does what reset() does: it resets the draw and hardware state, except for the text cursor. The
 * random numbers jump to a new sequence that depends on the old one. */
void machine_reset_state(Machine *machine);
/* Gives the screen as it is shown, through the display palette and the screen mode, as 0xRRGGBB. */
void machine_pixels(const Machine *machine, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT]);

#endif
