/* From each channel's tone to the samples that are heard. */
#include <assert.h>
#include <string.h>

#include "machine/sound.h"

/* The tail is long enough for twelve echoes, each half as loud as the last. */
enum { REVERB_TAIL_TICKS = 12 * ECHO_TICKS };
enum { MEM_PCM_OPTIONS = 0x5f36, PCM_UNSMOOTHED = 0x20 };
/* Above the knee the mix is compressed, so that four loud channels still fit. */
enum { KNEE = 24576 };

/* An effect's byte has two bits for each channel. The level is 1 if the high one is set, 2 if the
 * low one is, and 3 if both are. */
static int poked_level(const uint8_t *ram, int address, int channel)
{
    return (ram[address] >> (channel + 4) & 1) | (ram[address] >> channel & 1) << 1;
}

static Tone tone_of(const Sound *sound, const uint8_t *ram, int channel)
{
    const Track *track = sound_heard(sound, channel);
    Tone tone = track_tone(track, ram);
    if (track->in_music)
        tone.volume = (int64_t)tone.volume * sound->music.volume / MUSIC_FULL;
    /* One bit halves the clock and the other drops an octave: each halves the frequency. */
    tone.step >>= (poked_level(ram, MEM_SOUND_SLOW, channel) + 1) / 2;
    tone.filters.reverb =
        max_int(tone.filters.reverb, min_int(poked_level(ram, MEM_SOUND_REVERB, channel), 2));
    tone.filters.dampen = max_int(tone.filters.dampen, poked_level(ram, MEM_SOUND_DAMPEN, channel));
    return tone;
}

/* Echoes go on for a while after the note that made them. */
static void update_reverb(SoundChannel *channel, const Tone *tone)
{
    if (tone->volume && tone->filters.reverb) {
        if (!channel->reverb_ticks_left)
            memset(channel->echoes, 0, sizeof channel->echoes);
        channel->reverb = tone->filters.reverb;
        channel->reverb_ticks_left = REVERB_TAIL_TICKS;
    } else if (tone->volume) {
        channel->reverb_ticks_left = 0;
    } else if (channel->reverb_ticks_left) {
        channel->reverb_ticks_left--;
    }
}

static void add_echo(SoundChannel *channel, uint32_t tick, int16_t *restrict samples)
{
    const int16_t *echo = channel->echoes[(tick - channel->reverb * 2) % ECHO_TICKS];
    for (int i = 0; i < TICK_ROOM; i++)
        samples[i] = clamp_int(samples[i] + echo[i] / 2, INT16_MIN, INT16_MAX);
    memcpy(channel->echoes[tick % ECHO_TICKS], samples, sizeof *channel->echoes);
}

/* Distortion reduces the samples to sixteen levels. Rounding down, not towards zero, makes even
 * quiet notes rasp. */
static void distort(int16_t *samples, bool round_down)
{
    for (int i = 0; i < TICK_ROOM; i++)
        samples[i] = round_down ? samples[i] & ~0xfff : samples[i] / 0x1000 * 0x1000;
}

static void dampen(SoundChannel *channel, int level, int16_t *samples)
{
    static const int shifts[] = {0, 1, 2, 4};
    assert(level >= 0 && level < (int)COUNT_OF(shifts));
    int smooth = channel->dampened;
    for (int i = 0; i < TICK_SAMPLES; i++) {
        smooth += (samples[i] - smooth) >> shifts[level];
        samples[i] = smooth;
    }
}

/* Returns false, with nothing written, when the channel is silent. */
static bool render_channel(Sound *sound, const uint8_t *ram, int index, int16_t samples[TICK_ROOM])
{
    SoundChannel *channel = &sound->channels[index];
    if (!sound_heard(sound, index)->playing && !channel->tone.volume && !channel->reverb_ticks_left)
        return false;
    Tone before = channel->tone, tone = tone_of(sound, ram, index);
    channel->tone = tone;
    update_reverb(channel, &tone);
    if (!tone.volume && !before.volume && !channel->reverb_ticks_left)
        return false;

    wave_render(&channel->oscillator, &before, &tone, ram, samples);
    if (channel->reverb_ticks_left)
        add_echo(channel, sound->ticks, samples);
    int distortion = poked_level(ram, MEM_SOUND_DISTORT, index);
    if (distortion)
        distort(samples, distortion == 1);
    if (tone.filters.dampen)
        dampen(channel, tone.filters.dampen, samples);
    channel->dampened = samples[TICK_SAMPLES - 1];
    return true;
}

static int next_pcm_sample(Pcm *pcm)
{
    if (!pcm->count)
        return 0;
    int byte = pcm->queue[pcm->first];
    pcm->first = (pcm->first + 1) % PCM_CAPACITY;
    pcm->count--;
    return (byte - 128) * 128;
}

static bool add_pcm(Pcm *pcm, const uint8_t *ram, int32_t sum[TICK_ROOM])
{
    if (!pcm->count && !pcm->from && !pcm->to)
        return false;
    bool smooth = !(ram[MEM_PCM_OPTIONS] & PCM_UNSMOOTHED);
    for (int i = 0; i < TICK_SAMPLES; i++) {
        if (!pcm->quarter) {
            pcm->from = pcm->to;
            pcm->to = next_pcm_sample(pcm);
        }
        sum[i] += smooth ? pcm->from + (pcm->to - pcm->from) * pcm->quarter / 4 : pcm->to;
        pcm->quarter = (pcm->quarter + 1) % 4;
    }
    return true;
}

static void compress(const int32_t *restrict sum, int16_t *restrict mix)
{
    int loudest = 0;
    for (int i = 0; i < TICK_ROOM; i++) {
        mix[i] = (int16_t)sum[i];
        loudest |= sum[i] > KNEE || sum[i] < -KNEE;
    }
    for (int i = 0; loudest && i < TICK_ROOM; i++) {
        int within = clamp_int(sum[i], -KNEE, KNEE);
        mix[i] = clamp_int(within + (sum[i] - within) / 5, INT16_MIN, INT16_MAX);
    }
}

static void mix_tick(Sound *sound, const uint8_t *ram)
{
    int32_t sum[TICK_ROOM] = {0};
    bool audible = add_pcm(&sound->pcm, ram, sum);
    for (int channel = 0; channel < SOUND_CHANNELS; channel++) {
        int16_t samples[TICK_ROOM];
        if (!render_channel(sound, ram, channel, samples))
            continue;
        audible = true;
        for (int i = 0; i < TICK_ROOM; i++)
            sum[i] += samples[i];
    }
    if (audible)
        compress(sum, sound->mix);
    else
        memset(sound->mix, 0, sizeof sound->mix);
}

void sound_render(Sound *sound, const uint8_t ram[MEM_SIZE], int16_t *samples, size_t count)
{
    if (ram[MEM_SOUND_PAUSE] == 1) {
        memset(samples, 0, count * sizeof *samples);
        return;
    }
    while (count) {
        if (!sound->unread) {
            mix_tick(sound, ram);
            sound_advance(sound, ram);
            sound->unread = TICK_SAMPLES;
        }
        size_t part = count < sound->unread ? count : sound->unread;
        memcpy(samples, sound->mix + TICK_SAMPLES - sound->unread, part * sizeof *samples);
        sound->unread -= part;
        samples += part;
        count -= part;
    }
}
