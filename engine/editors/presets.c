#include "editors/presets.h"

#include <string.h>

/* Notes whose pitch and volume go evenly from one value to another. */
typedef struct {
    int notes;
    Wave wave;
    int pitch[2], volume[2];
} NoteRun;

static const struct {
    const char *name;
    int speed;
    NoteRun runs[4];
} presets[PRESET_COUNT] = {
    {"Jump", 1, {{20, WAVE_SQUARE, {20, 43}, {5, 2}}}},
    {"Coin", 3, {{3, WAVE_SQUARE, {45, 45}, {5, 5}}, {12, WAVE_SQUARE, {52, 52}, {5, 1}}}},
    {"Hit", 1, {{3, WAVE_NOISE, {48, 36}, {7, 6}}, {11, WAVE_SAW, {24, 5}, {7, 2}}}},
    {"Laser", 1, {{22, WAVE_PULSE, {60, 20}, {5, 1}}}},
    {"Boom", 3, {{4, WAVE_NOISE, {40, 22}, {7, 7}}, {24, WAVE_NOISE, {20, 2}, {6, 1}}}},
    {"Bonus",
     3,
     {{4, WAVE_ORGAN, {24, 36}, {5, 5}},
      {4, WAVE_ORGAN, {31, 43}, {5, 5}},
      {4, WAVE_ORGAN, {36, 48}, {5, 5}},
      {8, WAVE_ORGAN, {52, 52}, {5, 1}}}},
    {"Blip", 2, {{4, WAVE_TRIANGLE, {43, 43}, {6, 2}}}},
    {"Lose",
     5,
     {{4, WAVE_TILTED_SAW, {29, 29}, {5, 3}},
      {4, WAVE_TILTED_SAW, {26, 26}, {5, 3}},
      {4, WAVE_TILTED_SAW, {23, 23}, {5, 3}},
      {12, WAVE_TILTED_SAW, {20, 14}, {5, 1}}}},
};

const char *preset_name(int preset)
{
    return presets[preset].name;
}

static int partway(const int ends[2], int index, int count)
{
    int last = max_int(count - 1, 1);
    return (ends[0] * (last - index) + ends[1] * index + last / 2) / last;
}

void preset_make(uint8_t *sfx, int preset, int variation)
{
    static const int transposes[] = {0, 5, -4, 2, -7, 8, -2};
    static const Wave tones[] = {WAVE_PULSE, WAVE_TRIANGLE, WAVE_SAW, WAVE_ORGAN, WAVE_SQUARE};
    memset(sfx, 0, SFX_SIZE);
    sfx[SFX_SPEED] = presets[preset].speed + (variation % 3 == 2);
    int index = 0;
    for (size_t r = 0; r < COUNT_OF(presets[preset].runs); r++) {
        const NoteRun *run = &presets[preset].runs[r];
        bool keeps_wave = !variation || run->wave == WAVE_NOISE;
        for (int i = 0; i < run->notes; i++) {
            int pitch = partway(run->pitch, i, run->notes);
            pitch += transposes[variation % COUNT_OF(transposes)];
            Note note = {clamp_int(pitch, 0, PITCH_COUNT - 1),
                         keeps_wave ? run->wave : tones[variation % COUNT_OF(tones)],
                         partway(run->volume, i, run->notes), EFFECT_PLAIN};
            sfx_set_note(sfx, index++, note);
        }
    }
}
