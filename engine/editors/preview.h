/* Plays what is being edited, on a sound chip of its own. */
#ifndef KABE_PREVIEW_H
#define KABE_PREVIEW_H

#include "kabe.h"
#include "machine/sound.h"

typedef struct {
    Sound sound;
    uint8_t ram[MEM_SIZE];
    bool sampling; /* One note is playing, from a copy in the last sound's slot of `ram`. */
    int16_t samples[KABE_SAMPLE_RATE / 30];
} Preview;

void preview_stop(Preview *preview);
void preview_sfx(Preview *preview, const uint8_t *rom, int number);
void preview_music(Preview *preview, const uint8_t *rom, int pattern);
/* Plays one note of a sound, unless a whole sound or the music is playing. */
void preview_note(Preview *preview, const uint8_t *rom, int number, int index);
/* The note that sound `number` has reached on that channel, or -1. */
int preview_place(const Preview *preview, int channel, int number);
/* Fills `samples` from the data as it is now, so that edits are heard at once. */
void preview_render(Preview *preview, const uint8_t *rom, size_t count);

#endif
