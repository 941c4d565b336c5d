#include "machine/sound_wave.h"

#include <assert.h>
#include <string.h>

/* These are the steps for the octave from pitch 84: 440 * 2^((pitch - 33) / 12) Hz, times 2^31 /
 * 22050. */
static const uint32_t top_octave[13] = {815363807,  863847862,  915214929,  969636441,  1027294024,
                                        1088380105, 1153098554, 1221665363, 1294309365, 1371273005,
                                        1452813141, 1539201906, 1630727614};

enum { TOP_OCTAVE = 7, OCTAVES_BELOW_ZERO = 4, OCTAVE = 12 * 256 };
enum { FADE_SAMPLES = 64, BLOCK = 16 };

uint32_t wave_step(int pitch)
{
    int raised = clamp_int(pitch + OCTAVES_BELOW_ZERO * OCTAVE, 0,
                           (OCTAVES_BELOW_ZERO + TOP_OCTAVE + 1) * OCTAVE - 1);
    const uint32_t *below = &top_octave[raised % OCTAVE / 256];
    uint32_t step = below[0] + (below[1] - below[0]) / 256 * (raised % 256);
    return step >> (OCTAVES_BELOW_ZERO + TOP_OCTAVE - raised / OCTAVE);
}

/* Shapes. Each takes a place in the cycle, 0 to 65535. The loudest reach 16384 either way. They
 * keep to 16 bits, so that a compiler can work on eight samples at once. */

static inline int16_t scale(int16_t sample, int16_t gain_65536ths)
{
    return sample * gain_65536ths >> 16;
}

static inline int16_t triangle(uint16_t at)
{
    return (at < 0x8000 ? at : (uint16_t)~at) - 0x4000;
}

/* Rises until `peak`, which is past the middle, then falls. */
static inline int16_t tilted_saw(uint16_t at, uint16_t peak)
{
    uint16_t rising = (uint32_t)at * (uint16_t)(0x80000000U / peak) >> 16;
    uint16_t falling = (uint16_t)~at * (uint16_t)(0x8000 / (0x10000 - peak));
    return (at < peak ? rising : falling) - 0x4000;
}

static inline int16_t saw(uint16_t at)
{
    return scale((int16_t)at, 21400);
}

static inline int16_t pulse(uint16_t at, uint16_t width)
{
    return at < width ? 0x2000 : -0x2000;
}

/* The organ has a tall peak, and then one of two thirds its height. */
static inline int16_t organ(uint16_t at)
{
    int16_t height = triangle(at * 2) + 0x4000;
    return scale(height, at < 0x8000 ? 21845 : 14563) * 2 - 10922;
}

/* The tall peak is cut down to a low one with steep sides. This scales the height, which is never
 * negative: GCC 12 vectorises the scaling of organ()'s result as if that had no sign. */
static inline int16_t buzzing_organ(uint16_t at)
{
    int16_t height = triangle(at * 2) + 0x4000;
    if (at >= 0x8000)
        return organ(at) + 1820;
    return height < 3072 ? height + scale(height, 21845) - 9102 : scale(height, 17476) - 5825;
}

/* Runs `shape` over `count` samples, a block at a time: a loop of known length is vectorised. */
#define FILL(shape)                                                                                \
    for (int16_t *block = out; block < out + count; block += BLOCK)                                \
        for (int i = 0; i < BLOCK; i++, phase += step) {                                           \
            uint16_t at = phase >> 15;                                                             \
            block[i] = (shape);                                                                    \
        }

static void fill_plain(Wave wave, uint32_t phase, uint32_t step, int16_t *out, int count)
{
    switch (wave) {
    case WAVE_TILTED_SAW: FILL(tilted_saw(at, 0xe000)) break;
    case WAVE_SAW: FILL(saw(at)) break;
    case WAVE_SQUARE: FILL(pulse(at, 0x8000)) break;
    case WAVE_PULSE: FILL(pulse(at, 0x5000)) break;
    case WAVE_ORGAN: FILL(organ(at)) break;
    default: FILL(triangle(at)) break;
    }
}

static void fill_buzzing(Wave wave, uint32_t phase, uint32_t step, int16_t *out, int count)
{
    switch (wave) {
    case WAVE_TRIANGLE: FILL(triangle(at) / 4 * 3 + tilted_saw(at, 0xe000) / 4) break;
    case WAVE_TILTED_SAW: FILL(tilted_saw(at, 0xf800)) break;
    case WAVE_SAW: FILL(saw(at) / 6 * 5 + pulse((phase >> 16) + 0x4000, 0x8000) / 9) break;
    case WAVE_SQUARE: FILL(pulse(at, 0x6800)) break;
    case WAVE_PULSE: FILL(pulse(at, 0x4000)) break;
    case WAVE_ORGAN: FILL(buzzing_organ(at)) break;
    default: FILL(triangle(at) - triangle(at * 2) / 8 + triangle(at * 4) / 16) break;
    }
}

/* Interpolates between two of a waveform instrument's 64 samples. */
static inline int16_t drawn_sample(const uint8_t *sfx, uint16_t at)
{
    int left = sfx_sample(sfx, at >> 10), right = sfx_sample(sfx, ((at >> 10) + 1) & 63);
    return (left * 1024 + (right - left) * (at & 1023)) / 8;
}

static void fill_wave(const Tone *tone, const uint8_t *ram, uint32_t phase, uint32_t step,
                      int16_t *out, int count)
{
    if (tone->wave >= WAVE_CUSTOM) {
        const uint8_t *sfx = ram + sfx_address(tone->wave - WAVE_CUSTOM);
        FILL(drawn_sample(sfx, at))
    } else if (tone->filters.buzz) {
        fill_buzzing(tone->wave, phase, step, out, count);
    } else {
        fill_plain(tone->wave, phase, step, out, count);
    }
}

static inline int16_t next_random(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (int16_t)(*state >> 16);
}

/* Noise is random samples through a low-pass filter that opens with the pitch. Buzz makes it
 * darker. */
static void fill_noise(Oscillator *oscillator, const Tone *tone, int16_t *out, int count)
{
    uint64_t step = tone->filters.buzz ? tone->step / 4 : tone->step;
    int follow = (int)(step * 4096 / (step + wave_step((PITCH_COUNT - 1) * 256)));
    int depth = PITCH_COUNT - 1 - tone->pitch;
    int gain = (384 + depth * depth * 384 / (63 * 63)) * (tone->filters.buzz ? 3 : 2) / 2;
    int level = oscillator->noise;
    uint32_t random = oscillator->random;
    for (int i = 0; i < count; i++) {
        level += (next_random(&random) - level) * follow >> 12;
        out[i] = clamp_int(level * gain >> 8, INT16_MIN, INT16_MAX);
    }
    oscillator->noise = level;
    oscillator->random = random;
}

/* White noise has no filter. The lower the pitch, the longer each random sample is held. */
static void fill_white_noise(Oscillator *oscillator, const Tone *tone, int16_t *out, int count)
{
    for (int i = 0; i < count; i++) {
        if (++oscillator->noise_age >= (uint32_t)(PITCH_COUNT - tone->pitch)) {
            oscillator->noise = next_random(&oscillator->random) / 3;
            oscillator->noise_age = 0;
        }
        out[i] = oscillator->noise;
    }
}

/* Gives the frequency of the quieter second voice in 256ths of the first one's, or 0 for none. */
static int second_voice(const Tone *tone)
{
    static const int triangle_ratios[] = {0, 193, 384}, phaser_ratios[] = {254, 250, 508},
                     other_ratios[] = {0, 255, 510};
    switch (tone->wave) {
    case WAVE_NOISE: return 0;
    case WAVE_TRIANGLE: return triangle_ratios[tone->filters.detune];
    case WAVE_PHASER: return phaser_ratios[tone->filters.detune];
    default: return other_ratios[tone->filters.detune];
    }
}

static void add_second_voice(Oscillator *oscillator, const Tone *tone, const uint8_t *ram,
                             int16_t *out, int count)
{
    int16_t second[TICK_ROOM];
    uint32_t step = tone->step / 256 * second_voice(tone);
    fill_wave(tone, ram, oscillator->second_phase, step, second, count);
    oscillator->second_phase += step * TICK_SAMPLES;
    /* The voices are mixed as two thirds and one third, and the thinner waves are made a quarter
     * louder. */
    int16_t third = tone->wave > WAVE_TRIANGLE && tone->wave < WAVE_NOISE ? 27306 : 21845;
    for (int start = 0; start < count; start += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            out[start + i] = scale(out[start + i], third) * 2 + scale(second[start + i], third);
}

/* Makes `count` samples, a multiple of BLOCK, and moves the oscillator on by a tick. */
static void render_tone(Oscillator *oscillator, const Tone *tone, const uint8_t *ram, int16_t *out,
                        int count)
{
    assert(count % BLOCK == 0 && count <= TICK_ROOM);
    if (!tone->volume) {
        memset(out, 0, count * sizeof *out);
        return;
    }
    if (tone->wave != WAVE_NOISE)
        fill_wave(tone, ram, oscillator->phase, tone->step, out, count);
    else if (tone->filters.noise)
        fill_white_noise(oscillator, tone, out, count);
    else
        fill_noise(oscillator, tone, out, count);
    oscillator->phase += tone->step * TICK_SAMPLES;
    if (second_voice(tone))
        add_second_voice(oscillator, tone, ram, out, count);

    int16_t half_gain = tone->volume * 18;
    for (int16_t *block = out; block < out + count; block += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            block[i] = scale(block[i], half_gain) * 2;
}

static bool sound_alike(const Tone *a, const Tone *b)
{
    return a->step == b->step && a->volume == b->volume && a->wave == b->wave &&
           memcmp(&a->filters, &b->filters, sizeof a->filters) == 0;
}

void wave_render(Oscillator *oscillator, const Tone *before, const Tone *tone, const uint8_t *ram,
                 int16_t out[TICK_ROOM])
{
    Oscillator old_oscillator = *oscillator;
    render_tone(oscillator, tone, ram, out, TICK_ROOM);
    if (sound_alike(before, tone))
        return;
    /* A sudden change would click, so the old tone fades into the new. */
    int16_t old[FADE_SAMPLES];
    render_tone(&old_oscillator, before, ram, old, FADE_SAMPLES);
    for (int i = 0; i < FADE_SAMPLES; i++)
        out[i] = (old[i] * (FADE_SAMPLES - i) + out[i] * i) / FADE_SAMPLES;
}
