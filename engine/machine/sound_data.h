/* How sounds and music patterns lie in memory. */
#ifndef KABE_SOUND_DATA_H
#define KABE_SOUND_DATA_H

#include "base/base.h"
#include "base/layout.h"

enum { SOUND_CHANNELS = 4, SFX_COUNT = 64, SFX_NOTES = 32, PATTERN_COUNT = 64 };
enum { PITCH_COUNT = 64, PITCH_C2 = 24, VOLUME_MAX = 7 };

/* The bytes after a sound's notes. */
enum { SFX_FILTERS = 64, SFX_SPEED, SFX_LOOP_START, SFX_LOOP_END };

typedef enum {
    WAVE_TRIANGLE,
    WAVE_TILTED_SAW,
    WAVE_SAW,
    WAVE_SQUARE,
    WAVE_PULSE,
    WAVE_ORGAN,
    WAVE_NOISE,
    WAVE_PHASER,
    WAVE_CUSTOM /* plus 0 to 7: that sound is the instrument */
} Wave;

typedef enum {
    EFFECT_PLAIN,
    EFFECT_SLIDE,
    EFFECT_VIBRATO,
    EFFECT_DROP,
    EFFECT_FADE_IN,
    EFFECT_FADE_OUT,
    EFFECT_FAST_ARPEGGIO,
    EFFECT_SLOW_ARPEGGIO
} NoteEffect;

typedef struct {
    uint8_t pitch, wave, volume, effect;
} Note;

typedef struct {
    uint8_t noise, buzz;            /* 0 or 1 */
    uint8_t detune, reverb, dampen; /* 0 to 2 */
} SfxFilters;

static inline int sfx_address(int number)
{
    return MEM_SFX + number * SFX_SIZE;
}

static inline Note sfx_note(const uint8_t *sfx, int index)
{
    int bits = sfx[index * 2] | sfx[index * 2 + 1] << 8;
    return (Note){bits & 63, (bits >> 6 & 7) | (bits >> 12 & 8), bits >> 9 & 7, bits >> 12 & 7};
}

static inline void sfx_set_note(uint8_t *sfx, int index, Note note)
{
    int bits = (note.pitch & 63) | (note.wave & 7) << 6 | (note.volume & 7) << 9 |
               (note.effect & 7) << 12 | (note.wave & 8) << 12;
    sfx[index * 2] = bits;
    sfx[index * 2 + 1] = bits >> 8;
}

static inline SfxFilters sfx_filters(const uint8_t *sfx)
{
    int byte = sfx[SFX_FILTERS];
    return (SfxFilters){byte >> 1 & 1, byte >> 2 & 1, byte / 8 % 3, byte / 24 % 3, byte / 72 % 3};
}

/* The lowest bit, which is PICO-8's choice of editor view, stays as it is. */
static inline void sfx_set_filters(uint8_t *sfx, SfxFilters filters)
{
    sfx[SFX_FILTERS] = (sfx[SFX_FILTERS] & 1) + filters.noise * 2 + filters.buzz * 4 +
                       filters.detune * 8 + filters.reverb * 24 + filters.dampen * 72;
}

/* Gives the number of ticks that each note lasts. */
static inline int sfx_speed(const uint8_t *sfx)
{
    return max_int(sfx[SFX_SPEED], 1);
}

/* A waveform instrument holds 64 signed samples in place of notes. */
static inline bool sfx_is_waveform(const uint8_t *sfx)
{
    return sfx[SFX_LOOP_START] & 0x80;
}

static inline int sfx_sample(const uint8_t *sfx, int index)
{
    return (sfx[index] ^ 0x80) - 0x80;
}

static inline bool sfx_loops(const uint8_t *sfx)
{
    return sfx[SFX_LOOP_END] > sfx[SFX_LOOP_START] && !sfx_is_waveform(sfx);
}

/* Gives the length in notes. A loop start without a loop end is a length, and may be over 32. */
static inline int sfx_length(const uint8_t *sfx)
{
    if (sfx_is_waveform(sfx))
        return 0;
    return sfx[SFX_LOOP_START] && !sfx[SFX_LOOP_END] ? sfx[SFX_LOOP_START] : SFX_NOTES;
}

/* A pattern is one byte a channel. The top bits of the first three are its marks. */
typedef enum { MARK_LOOP_START, MARK_LOOP_BACK, MARK_STOP } PatternMark;
enum { PATTERN_MUTED = 0x40, PATTERN_MARKED = 0x80 };

static inline int pattern_address(int number)
{
    return MEM_MUSIC + number * SOUND_CHANNELS;
}

/* Gives the sound that a channel plays, or -1 if it is muted. */
static inline int pattern_sfx(const uint8_t *pattern, int channel)
{
    return pattern[channel] & PATTERN_MUTED ? -1 : pattern[channel] & (SFX_COUNT - 1);
}

static inline bool pattern_has(const uint8_t *pattern, PatternMark mark)
{
    return pattern[mark] & PATTERN_MARKED;
}

#endif
