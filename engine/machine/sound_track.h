/* One sound being played: from its notes, effects and instruments to a tone for each tick. */
#ifndef KABE_SOUND_TRACK_H
#define KABE_SOUND_TRACK_H

#include "machine/sound_wave.h"

/* A place in a sound. */
typedef struct {
    int32_t tick;
    uint8_t sfx;
    Note previous; /* the note played before this one; a slide starts from it */
} Playhead;

/* All zeros is a track at rest. */
typedef struct {
    bool playing;
    bool released;      /* from its loop */
    bool in_music;      /* it lasts as long as its pattern, even when silent */
    int32_t ticks_left; /* 0 for no limit */
    Playhead head;
    Playhead instrument; /* in the sound that the current note uses as its instrument */
    bool has_instrument;
} Track;

/* Starts at note `offset`, for `length` notes, or to the end if that is 0. */
void track_start(Track *track, const uint8_t *ram, int sfx, int offset, int length);
Tone track_tone(const Track *track, const uint8_t *ram);
/* Moves on by one tick. */
void track_advance(Track *track, const uint8_t *ram);
/* The note being played, from 0. */
int track_place(const Track *track, const uint8_t *ram);

#endif
