/* Four channels of sound, played from the sound and music regions of memory. Time passes in ticks
 * of 183 samples. All of it is integer arithmetic, so every machine makes the same samples. */
#ifndef KABE_SOUND_H
#define KABE_SOUND_H

#include "machine/sound_track.h"

enum { ECHO_TICKS = 4, PCM_CAPACITY = 0x8000, MUSIC_FULL = 1 << 24 };

/* Addresses that carts poke. In the four effects, bits 0 to 3 and 4 to 7 each name a channel. */
enum {
    MEM_SOUND_PAUSE = 0x5f2f, /* 1 holds all sound; 2 asks the pause menu to let it play on */
    MEM_SOUND_SLOW = 0x5f40,
    MEM_SOUND_REVERB = 0x5f41,
    MEM_SOUND_DISTORT = 0x5f42,
    MEM_SOUND_DAMPEN = 0x5f43
};

typedef struct {
    Track music, effect; /* While an effect plays, the music advances silently. */
    Tone tone;           /* of the last tick */
    Oscillator oscillator;
    int32_t dampened;
    uint8_t reverb, reverb_ticks_left;
    int16_t echoes[ECHO_TICKS][TICK_ROOM];
} SoundChannel;

typedef struct {
    bool playing;
    uint8_t pattern;
    uint8_t reserved; /* a bit for each channel that sfx() may not pick */
    uint8_t leader;   /* the channel that sets the pattern's length */
    int32_t tick, length, patterns_played;
    int32_t volume, fade; /* to MUSIC_FULL, and its change each tick */
} Music;

/* Raw samples from the cart: unsigned bytes at a quarter of the sample rate. */
typedef struct {
    uint32_t first, count;
    int32_t from, to, quarter; /* the two samples being played, and how far between them */
    uint8_t queue[PCM_CAPACITY];
} Pcm;

/* This detects a cart that starts the same music in frame after frame. */
typedef struct {
    uint32_t frame, streak;
    int32_t pattern;
} MusicRestarts;

typedef struct {
    SoundChannel channels[SOUND_CHANNELS];
    Music music;
    MusicRestarts restarts;
    uint32_t ticks;
    uint32_t unread; /* samples at the end of `mix` */
    int16_t mix[TICK_ROOM];
    Pcm pcm;
} Sound;

void sound_reset(Sound *sound);
/* Makes the next `count` samples. */
void sound_render(Sound *sound, const uint8_t ram[MEM_SIZE], int16_t *samples, size_t count);

enum { SFX_STOP = -1, SFX_RELEASE = -2, CHANNEL_ANY = -1, CHANNEL_NONE = -2 };

/* Does what sfx() does. Returns the channel that the sound starts on, or -1. */
int sound_sfx(Sound *sound, const uint8_t ram[MEM_SIZE], int number, int channel, int offset,
              int length);
/* Does what music() does. */
void sound_music(Sound *sound, const uint8_t ram[MEM_SIZE], int pattern, int fade_ms, int reserved);
/* Moves the music and every track on by one tick. */
void sound_advance(Sound *sound, const uint8_t ram[MEM_SIZE]);
/* Gives the channel's audible track, which is the effect if one is playing. */
const Track *sound_heard(const Sound *sound, int channel);

/* Gives stat(16) to stat(26), stat(46) to stat(56), stat(108), stat(109) and stat(111), and
 * returns false for any other. stat(57) is `sound->music.playing`. */
bool sound_stat(const Sound *sound, const uint8_t ram[MEM_SIZE], int id, int *value);

/* Does what serial(0x808, address, size) does. Returns how many samples there was room for. */
int sound_queue_pcm(Sound *sound, const uint8_t ram[MEM_SIZE], int address, int size);

/* Plays print's \a code, given the text after it. Returns how many bytes belong to the code. */
size_t sound_play_code(Sound *sound, uint8_t ram[MEM_SIZE], const uint8_t *text, size_t size);

#endif
