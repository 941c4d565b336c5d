/* The oscillators: one steady tone in, one tick of samples out. */
#ifndef KABE_SOUND_WAVE_H
#define KABE_SOUND_WAVE_H

#include "machine/sound_data.h"

enum {
    TICK_SAMPLES = 183,
    TICK_ROOM = 192, /* a tick rounded up to whole vectors, so that loops need no remainder */
    TONE_FULL = VOLUME_MAX * 256
};

/* What a channel sounds like for one tick. All zeros is silence. */
typedef struct {
    uint32_t step;   /* of the phase, each sample; two cycles are 2^32 */
    uint16_t volume; /* to TONE_FULL */
    uint8_t wave;    /* from WAVE_CUSTOM on, a sound that holds samples */
    uint8_t pitch;   /* the nearest note, which colours noise */
    SfxFilters filters;
} Tone;

typedef struct {
    uint32_t phase, second_phase;
    uint32_t random;
    int32_t noise; /* the last noise sample */
    uint32_t noise_age;
} Oscillator;

/* Gives the phase's step for a pitch, which is in 256ths of a semitone. */
uint32_t wave_step(int pitch);
/* Plays `tone`, fading over from `before` where the two differ. */
void wave_render(Oscillator *oscillator, const Tone *before, const Tone *tone, const uint8_t *ram,
                 int16_t out[TICK_ROOM]);

#endif
