/* What plays on which channel, and when. */
#include "machine/sound.h"

#include <assert.h>
#include <string.h>

#include "kabe.h"

/* A cart that streams samples should keep this many queued, which is nearly three frames' worth. */
enum { PCM_WANTED = 512 };

void sound_reset(Sound *sound)
{
    memset(sound, 0, sizeof *sound);
    for (int i = 0; i < SOUND_CHANNELS; i++)
        sound->channels[i].oscillator.random = 0x9e3779b9U * (i + 1);
}

const Track *sound_heard(const Sound *sound, int channel)
{
    assert(channel >= 0 && channel < SOUND_CHANNELS);
    const SoundChannel *both = &sound->channels[channel];
    return both->effect.playing ? &both->effect : &both->music;
}

/* Rates how much is lost by taking the channel for sound `number`. The cheapest one is taken. */
static int cost_of_taking(const SoundChannel *channel, const uint8_t *ram, int number)
{
    const Track *effect = &channel->effect;
    if (!effect->playing)
        return channel->music.playing ? 2 : 1;
    /* A fast sound would soon have been over anyway. */
    return effect->head.sfx == number ? 0 : 2 + sfx_speed(ram + sfx_address(effect->head.sfx));
}

static int pick_channel(const Sound *sound, const uint8_t *ram, int number)
{
    int best = -1, best_cost = INT32_MAX;
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        int cost = cost_of_taking(&sound->channels[i], ram, number);
        if (!(sound->music.reserved >> i & 1) && cost < best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

static void end_effects(Sound *sound, int number, int channel)
{
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        Track *effect = &sound->channels[i].effect;
        if (channel >= 0 && channel != i)
            continue;
        if (number == SFX_RELEASE)
            effect->released = true;
        else if (number == SFX_STOP || number == effect->head.sfx)
            effect->playing = false;
    }
}

int sound_sfx(Sound *sound, const uint8_t ram[MEM_SIZE], int number, int channel, int offset,
              int length)
{
    if (number >= SFX_COUNT || channel >= SOUND_CHANNELS || offset >= SFX_NOTES)
        return -1;
    if (number < 0 || channel == CHANNEL_NONE) {
        end_effects(sound, number, channel);
        return -1;
    }
    if (channel < 0)
        channel = pick_channel(sound, ram, number);
    if (channel >= 0)
        track_start(&sound->channels[channel].effect, ram, number, max_int(offset, 0),
                    clamp_int(length, 0, INT16_MAX));
    return channel;
}

static void stop_music(Sound *sound)
{
    sound->music = (Music){0};
    for (int i = 0; i < SOUND_CHANNELS; i++)
        sound->channels[i].music.playing = false;
}

/* A pattern lasts as long as its first sound without a loop, or else its slowest sound. */
static void measure_pattern(Music *music, const uint8_t *ram)
{
    music->length = 0;
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        int number = pattern_sfx(ram + pattern_address(music->pattern), i);
        if (number < 0)
            continue;
        const uint8_t *sfx = ram + sfx_address(number);
        int length = sfx_length(sfx) * sfx_speed(sfx);
        bool decides = !sfx_loops(sfx) && length > 0;
        if (decides || length > music->length) {
            music->length = length;
            music->leader = i;
        }
        if (decides)
            return;
    }
}

static void start_pattern(Sound *sound, const uint8_t *ram, int pattern)
{
    assert(pattern >= 0 && pattern < PATTERN_COUNT);
    Music *music = &sound->music;
    music->pattern = pattern;
    music->tick = 0;
    measure_pattern(music, ram);
    if (!music->length) {
        stop_music(sound);
        return;
    }
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        Track *track = &sound->channels[i].music;
        int number = pattern_sfx(ram + pattern_address(pattern), i);
        track->playing = false;
        if (number >= 0)
            track_start(track, ram, number, 0, 0);
        track->in_music = true;
    }
}

/* Gives the change of volume in each tick that covers `distance` within the fade's time. */
static int fade_rate(int distance, int fade_ms)
{
    int64_t ticks = (int64_t)fade_ms * KABE_SAMPLE_RATE / TICK_SAMPLES / 1000;
    return (int)(distance / (ticks ? ticks : 1)) + 1;
}

void sound_music(Sound *sound, const uint8_t ram[MEM_SIZE], int pattern, int fade_ms, int reserved)
{
    Music *music = &sound->music;
    if (pattern >= PATTERN_COUNT)
        return;
    if (pattern >= 0) {
        *music = (Music){.playing = true, .reserved = reserved & 15, .volume = MUSIC_FULL};
        if (fade_ms > 0) {
            music->volume = 0;
            music->fade = fade_rate(MUSIC_FULL, fade_ms);
        }
        start_pattern(sound, ram, pattern);
    } else if (fade_ms > 0 && music->playing) {
        music->fade = -fade_rate(music->volume, fade_ms);
    } else {
        stop_music(sound);
    }
}

/* Gives the next pattern to play, or PATTERN_COUNT if the music ends here. */
static int pattern_after(const uint8_t *ram, int pattern)
{
    if (pattern_has(ram + pattern_address(pattern), MARK_STOP))
        return PATTERN_COUNT;
    if (!pattern_has(ram + pattern_address(pattern), MARK_LOOP_BACK))
        return pattern + 1;
    while (pattern > 0 && !pattern_has(ram + pattern_address(pattern), MARK_LOOP_START))
        pattern--;
    return pattern;
}

/* A slowed channel advances only on every other tick. */
static bool advances_this_tick(const Sound *sound, const uint8_t *ram, int channel)
{
    return !(ram[MEM_SOUND_SLOW] >> channel & 1) || sound->ticks % 2;
}

static void advance_music(Sound *sound, const uint8_t *ram)
{
    Music *music = &sound->music;
    music->volume = clamp_int(music->volume + music->fade, 0, MUSIC_FULL);
    music->tick += advances_this_tick(sound, ram, music->leader);
    bool finished = music->tick >= music->length;
    int next = finished ? pattern_after(ram, music->pattern) : music->pattern;
    if (!music->volume || next == PATTERN_COUNT) {
        stop_music(sound);
    } else if (finished) {
        music->patterns_played = (music->patterns_played + 1) & INT16_MAX;
        start_pattern(sound, ram, next);
    }
}

void sound_advance(Sound *sound, const uint8_t ram[MEM_SIZE])
{
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        if (advances_this_tick(sound, ram, i)) {
            track_advance(&sound->channels[i].music, ram);
            track_advance(&sound->channels[i].effect, ram);
        }
    }
    if (sound->music.playing)
        advance_music(sound, ram);
    sound->ticks++;
}

bool sound_stat(const Sound *sound, const uint8_t ram[MEM_SIZE], int id, int *value)
{
    const Music *music = &sound->music;
    if (id >= 16 && id <= 26)
        id += 30; /* 16 to 26 are older numbers for the same figures. */
    if (id >= 46 && id <= 53) {
        const Track *track = sound_heard(sound, (id - 46) % SOUND_CHANNELS);
        *value = !track->playing ? -1 : id < 50 ? track->head.sfx : track_place(track, ram);
        return true;
    }
    switch (id) {
    case 54: *value = music->playing ? music->pattern : -1; return true;
    case 55: *value = music->playing ? music->patterns_played : -1; return true;
    case 56: *value = music->playing ? music->tick : -1; return true;
    case 108: *value = min_int(sound->pcm.count, INT16_MAX); return true;
    case 109:
    case 111: *value = PCM_WANTED; return true;
    default: return false;
    }
}

int sound_queue_pcm(Sound *sound, const uint8_t ram[MEM_SIZE], int address, int size)
{
    Pcm *pcm = &sound->pcm;
    size = clamp_int(size, 0, PCM_CAPACITY - pcm->count);
    for (int i = 0; i < size; i++)
        pcm->queue[(pcm->first + pcm->count++) % PCM_CAPACITY] = ram[(uint16_t)(address + i)];
    return size;
}
