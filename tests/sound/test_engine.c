/* The sound engine, judged by the samples that it makes. */
#include <stdlib.h>
#include <string.h>

#include "kabe.h"
#include "machine/sound.h"
#include "play.h"

enum { MOST_TICKS = 512 };

typedef struct {
    Sound sound;
    uint8_t ram[MEM_SIZE];
    int16_t samples[MOST_TICKS * TICK_SAMPLES];
} Rig;

static int set_up(void **state)
{
    Rig *rig = *state = calloc(1, sizeof *rig);
    sound_reset(&rig->sound);
    memset(rig->ram + MEM_MUSIC, PATTERN_MUTED, MEM_SFX - MEM_MUSIC);
    return 0;
}

static int tear_down(void **state)
{
    free(*state);
    return 0;
}

/* Makes sound `number` hold `count` copies of a note. */
static uint8_t *compose(Rig *rig, int number, int speed, int count, Note note)
{
    uint8_t *sfx = rig->ram + sfx_address(number);
    memset(sfx, 0, SFX_SIZE);
    sfx[SFX_SPEED] = speed;
    for (int i = 0; i < count; i++)
        sfx_set_note(sfx, i, note);
    return sfx;
}

static int start(Rig *rig, int number, int channel)
{
    return sound_sfx(&rig->sound, rig->ram, number, channel, 0, 0);
}

static void run(Rig *rig, int ticks)
{
    sound_render(&rig->sound, rig->ram, rig->samples, ticks * TICK_SAMPLES);
}

static void hear(Rig *rig, int number, int ticks)
{
    sound_reset(&rig->sound);
    start(rig, number, 0);
    run(rig, ticks);
}

static int stat_of(const Rig *rig, int id)
{
    int value = 0;
    assert_true(sound_stat(&rig->sound, rig->ram, id, &value));
    return value;
}

/* In tenths of a hertz, from the first and last upward crossing in those ticks. */
static int frequency(const Rig *rig, int tick, int ticks)
{
    int first = 0, last = 0, cycles = -1;
    for (int i = tick * TICK_SAMPLES + 1; i < (tick + ticks) * TICK_SAMPLES; i++) {
        if (rig->samples[i - 1] < 0 && rig->samples[i] >= 0) {
            first = cycles++ < 0 ? i : first;
            last = i;
        }
    }
    return cycles > 0 ? (int)(cycles * 10.0 * KABE_SAMPLE_RATE / (last - first) + 0.5) : 0;
}

static int peak(const Rig *rig, int tick, int ticks)
{
    int most = 0;
    for (int i = tick * TICK_SAMPLES; i < (tick + ticks) * TICK_SAMPLES; i++)
        most = max_int(most, abs(rig->samples[i]));
    return most;
}

/* The mean change from sample to sample: high for a bright sound. */
static int roughness(const Rig *rig, int ticks)
{
    int64_t sum = 0;
    for (int i = 1; i < ticks * TICK_SAMPLES; i++)
        sum += abs(rig->samples[i] - rig->samples[i - 1]);
    return (int)(sum / (ticks * TICK_SAMPLES));
}

static uint32_t digest(const Rig *rig, int ticks)
{
    uint32_t hash = 0;
    for (int i = 0; i < ticks * TICK_SAMPLES; i++)
        hash = hash * 31 + rig->samples[i];
    return hash;
}

#define assert_near(value, wanted, margin)                                                         \
    assert_in_range(value, (wanted) - (margin), (wanted) + (margin))

static void notes_are_in_tune(void **state)
{
    static const int tenths[][2] = {{0, 654}, {21, 2200}, {24, 2616}, {33, 4400}, {63, 24890}};
    for (size_t i = 0; i < COUNT_OF(tenths); i++) {
        compose(*state, 0, 16, 32, (Note){tenths[i][0], WAVE_TRIANGLE, 7, 0});
        hear(*state, 0, 240);
        assert_near(frequency(*state, 1, 239), tenths[i][1], 1);
    }
}

static void each_wave_has_its_level(void **state)
{
    static const int peaks[] = {16128, 16128, 10533, 8064, 8064, 10752, 0, 16128};
    for (int wave = 0; wave < WAVE_CUSTOM; wave++) {
        compose(*state, 0, 16, 32, (Note){24, wave, 7, 0});
        hear(*state, 0, 200);
        if (wave == WAVE_NOISE)
            assert_in_range(peak(*state, 1, 199), 8000, 32767);
        else
            assert_near(peak(*state, 1, 199), peaks[wave], 200);
    }
    sfx_set_filters(compose(*state, 0, 16, 32, (Note){24, WAVE_ORGAN, 7, 0}),
                    (SfxFilters){.buzz = 1});
    hear(*state, 0, 200);
    assert_near(peak(*state, 1, 199), 8960, 200);
    compose(*state, 0, 16, 32, (Note){24, WAVE_SQUARE, 2, 0});
    hear(*state, 0, 8);
    assert_near(peak(*state, 1, 7), 8064 * 2 / 7, 4);
}

static void play_effect(Rig *rig, NoteEffect effect, int speed)
{
    uint8_t *sfx = compose(rig, 0, speed, 4, (Note){45, WAVE_TRIANGLE, 7, effect});
    sfx_set_note(sfx, 0, (Note){33, WAVE_TRIANGLE, 7, 0});
    sfx_set_note(sfx, 2, (Note){57, WAVE_TRIANGLE, 7, 0});
    hear(rig, 0, speed * 2);
}

static void effects_bend_pitch_and_volume(void **state)
{
    play_effect(*state, EFFECT_SLIDE, 128);
    assert_near(frequency(*state, 191, 3), 6223, 30);
    play_effect(*state, EFFECT_DROP, 128);
    assert_near(frequency(*state, 191, 3), 4400, 40);
    play_effect(*state, EFFECT_VIBRATO, 128);
    assert_near(frequency(*state, 132, 2), 8937, 35);
    assert_near(frequency(*state, 140, 2), 8662, 35);
    play_effect(*state, EFFECT_FADE_IN, 128);
    assert_near(peak(*state, 160, 1), 4032, 100);
    play_effect(*state, EFFECT_FADE_OUT, 128);
    assert_near(peak(*state, 160, 1), 12096, 200);
    play_effect(*state, EFFECT_FAST_ARPEGGIO, 32);
    assert_near(frequency(*state, 33, 3), 4400, 20);
    assert_near(frequency(*state, 41, 3), 17600, 50);
    play_effect(*state, EFFECT_SLOW_ARPEGGIO, 32);
    assert_near(frequency(*state, 41, 7), 8800, 20);
    play_effect(*state, EFFECT_SLOW_ARPEGGIO, 8);
    assert_near(frequency(*state, 9, 3), 17600, 50);
}

static void a_sound_ends_at_its_last_note_or_length(void **state)
{
    Rig *rig = *state;
    uint8_t *sfx = compose(rig, 3, 10, 5, (Note){33, 0, 7, 0});
    hear(rig, 3, 49);
    assert_int_equal(stat_of(rig, 46), 3);
    assert_int_equal(stat_of(rig, 20), 4);
    run(rig, 3);
    assert_int_equal(stat_of(rig, 46), -1);
    assert_int_equal(stat_of(rig, 50), -1);
    assert_int_equal(peak(rig, 2, 1), 0);

    sound_sfx(&rig->sound, rig->ram, 3, 1, 2, 1);
    assert_int_equal(stat_of(rig, 51), 2);
    run(rig, 10);
    assert_int_equal(stat_of(rig, 47), -1);

    sfx[SFX_LOOP_START] = 2;
    hear(rig, 3, 20);
    assert_int_equal(stat_of(rig, 46), -1);
}

static void a_loop_goes_on_until_released(void **state)
{
    Rig *rig = *state;
    uint8_t *sfx = compose(rig, 0, 2, 8, (Note){33, 0, 7, 0});
    sfx[SFX_LOOP_START] = 2;
    sfx[SFX_LOOP_END] = 4;
    hear(rig, 0, 402);
    assert_int_equal(stat_of(rig, 50), 3);
    start(rig, SFX_RELEASE, 0);
    run(rig, 9);
    assert_int_equal(stat_of(rig, 50), 7);
    run(rig, 1);
    assert_int_equal(stat_of(rig, 46), -1);
}

static void sounds_pick_the_channel_that_loses_least(void **state)
{
    Rig *rig = *state;
    for (int i = 0; i < 8; i++)
        compose(rig, i, i == 2 ? 4 : 16, 32, (Note){33, 0, 7, 0});
    rig->ram[MEM_MUSIC] = 7;
    rig->ram[MEM_MUSIC + 1] = 7;
    sound_music(&rig->sound, rig->ram, 0, 0, 1);
    assert_int_equal(start(rig, 1, CHANNEL_ANY), 2);
    assert_int_equal(start(rig, 1, CHANNEL_ANY), 2);
    assert_int_equal(start(rig, 2, CHANNEL_ANY), 3);
    assert_int_equal(start(rig, 3, CHANNEL_ANY), 1);
    assert_int_equal(start(rig, 4, CHANNEL_ANY), 3);
    assert_int_equal(start(rig, 5, 0), 0);
    start(rig, 4, CHANNEL_NONE);
    assert_int_equal(stat_of(rig, 49), -1);
    assert_int_equal(stat_of(rig, 48), 1);

    run(rig, 40);
    start(rig, SFX_STOP, CHANNEL_ANY);
    assert_int_equal(stat_of(rig, 48), -1);
    assert_int_equal(stat_of(rig, 46), 7);
    assert_int_equal(stat_of(rig, 50), 2);
}

static void music_follows_its_marks(void **state)
{
    Rig *rig = *state;
    compose(rig, 0, 9, 32, (Note){33, 0, 7, 0})[SFX_LOOP_END] = 4;
    compose(rig, 1, 2, 32, (Note){33, 0, 7, 0})[SFX_LOOP_START] = 5;
    for (int i = 0; i < 4; i++)
        memcpy(rig->ram + pattern_address(i), (uint8_t[]){0, 1}, 2);
    rig->ram[pattern_address(1) + MARK_LOOP_START] |= PATTERN_MARKED;
    rig->ram[pattern_address(2) + MARK_LOOP_BACK] |= PATTERN_MARKED;
    sound_music(&rig->sound, rig->ram, 0, 0, 0);
    run(rig, 33);
    assert_int_equal(stat_of(rig, 54), 1);
    assert_int_equal(stat_of(rig, 55), 3);
    assert_int_equal(stat_of(rig, 26), 3);

    rig->ram[pattern_address(1) + MARK_STOP] |= PATTERN_MARKED;
    run(rig, 7);
    assert_int_equal(stat_of(rig, 54), -1);

    sound_music(&rig->sound, rig->ram, 3, 0, 0);
    run(rig, 10);
    assert_false(rig->sound.music.playing);
}

static void music_fades_in_and_out(void **state)
{
    Rig *rig = *state;
    compose(rig, 0, 32, 32, (Note){33, WAVE_SQUARE, 7, 0});
    rig->ram[MEM_MUSIC] = 0;
    sound_music(&rig->sound, rig->ram, 0, 1000, 0);
    run(rig, 130);
    assert_near(peak(rig, 60, 1), 4032, 70);
    assert_int_equal(peak(rig, 125, 1), 8064);
    sound_music(&rig->sound, rig->ram, -1, 500, 0);
    run(rig, 59);
    assert_near(peak(rig, 30, 1), 4032, 140);
    assert_true(rig->sound.music.playing);
    run(rig, 1);
    assert_false(rig->sound.music.playing);
}

static void an_instrument_restarts_only_for_a_new_pitch(void **state)
{
    Rig *rig = *state;
    uint8_t *instrument = compose(rig, 1, 8, 32, (Note){36, WAVE_SQUARE, 1, 0});
    sfx_set_note(instrument, 0, (Note){36, WAVE_SQUARE, 7, 0});
    uint8_t *sfx = compose(rig, 8, 16, 4, (Note){21, WAVE_CUSTOM + 1, 7, 0});
    sfx_set_note(sfx, 2, (Note){21, WAVE_CUSTOM + 1, 7, EFFECT_DROP});
    sfx_set_note(sfx, 3, (Note){33, WAVE_CUSTOM + 1, 7, 0});
    hear(rig, 8, 64);
    assert_near(frequency(rig, 1, 46), 4400, 5);
    assert_int_equal(peak(rig, 2, 4), 8064);
    assert_int_equal(peak(rig, 18, 4), 1152);
    assert_int_equal(peak(rig, 34, 4), 8064);
    assert_int_equal(peak(rig, 50, 4), 8064);
}

static void a_waveform_instrument_plays_its_samples(void **state)
{
    Rig *rig = *state;
    uint8_t *waveform = compose(rig, 2, 0, 0, (Note){0});
    memset(waveform, 64, 32);
    memset(waveform + 32, -64, 32);
    waveform[SFX_LOOP_START] = 0x80;
    compose(rig, 8, 16, 32, (Note){33, WAVE_CUSTOM + 2, 7, 0});
    hear(rig, 8, 100);
    assert_near(frequency(rig, 1, 99), 4400, 2);
    assert_int_equal(peak(rig, 1, 99), 8064);
    waveform[SFX_SPEED] = 1;
    hear(rig, 8, 100);
    assert_near(frequency(rig, 1, 99), 2200, 2);
}

static void every_filter_changes_every_wave(void **state)
{
    static const SfxFilters settings[] = {{0},           {.buzz = 1},   {.reverb = 1},
                                          {.reverb = 2}, {.dampen = 1}, {.dampen = 2},
                                          {.detune = 1}, {.detune = 2}};
    for (int wave = 0; wave < WAVE_CUSTOM; wave++) {
        uint32_t heard[COUNT_OF(settings)];
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            SfxFilters filters = settings[i];
            if (wave == WAVE_NOISE && filters.detune)
                filters = (SfxFilters){.noise = 1, .dampen = filters.detune - 1};
            sfx_set_filters(compose(*state, 0, 16, 1, (Note){30, wave, 5, 0}), filters);
            hear(*state, 0, 12);
            heard[i] = digest(*state, 12);
            for (size_t j = 0; j < i; j++)
                assert_int_not_equal(heard[i], heard[j]);
        }
    }
}

/* The figure is the same unoptimised and vectorised, from GCC and from Clang. Change it only with
 * a change that is meant to be heard. */
static void every_build_makes_the_same_samples(void **state)
{
    Rig *rig = *state;
    for (int i = 0; i < SFX_SIZE; i++)
        rig->ram[MEM_SFX + i] = i * 37 | 0x80 * (i == SFX_LOOP_START);
    uint32_t all = 0;
    for (int wave = 0; wave <= WAVE_CUSTOM; wave++) {
        for (int filters = 0; filters < 216; filters += 2) {
            uint8_t *sfx = compose(rig, 9, 2, 0, (Note){0});
            sfx[SFX_FILTERS] = filters;
            for (int i = 0; i < 8; i++)
                sfx_set_note(sfx, i, (Note){i * 9, wave, 7 - i % 3, i});
            sound_reset(&rig->sound);
            for (int channel = 0; channel < 3; channel++)
                start(rig, 9, channel);
            run(rig, 16);
            all = all * 33 + digest(rig, 16);
        }
    }
    assert_int_equal(all, 0xfb65b853);
}

static void reverb_echoes_and_dies_away(void **state)
{
    Rig *rig = *state;
    sfx_set_filters(compose(rig, 0, 1, 1, (Note){45, WAVE_SQUARE, 7, 0}),
                    (SfxFilters){.reverb = 2});
    hear(rig, 0, 80);
    assert_int_equal(peak(rig, 2, 2), 0);
    assert_int_equal(peak(rig, 4, 1), 4032);
    assert_int_equal(peak(rig, 8, 1), 2016);
    assert_int_equal(peak(rig, 60, 20), 0);
}

static void pokes_change_one_channel(void **state)
{
    Rig *rig = *state;
    compose(rig, 0, 4, 32, (Note){45, WAVE_TRIANGLE, 7, 0});
    rig->ram[MEM_SOUND_SLOW] = 0x02;
    hear(rig, 0, 40);
    assert_near(frequency(rig, 1, 39), 8800, 3);
    int bright = roughness(rig, 40);
    rig->ram[MEM_SOUND_SLOW] = 0x01;
    hear(rig, 0, 40);
    assert_near(frequency(rig, 1, 39), 4400, 3);
    assert_int_equal(stat_of(rig, 50), 5);
    rig->ram[MEM_SOUND_SLOW] = 0x10;
    hear(rig, 0, 40);
    assert_near(frequency(rig, 1, 39), 4400, 3);
    assert_int_equal(stat_of(rig, 50), 10);
    rig->ram[MEM_SOUND_SLOW] = 0;

    rig->ram[MEM_SOUND_DAMPEN] = 0x11;
    hear(rig, 0, 40);
    assert_true(roughness(rig, 40) < bright / 3);
    rig->ram[MEM_SOUND_DAMPEN] = 0;
    rig->ram[MEM_SOUND_DISTORT] = 0x01;
    hear(rig, 0, 40);
    assert_int_equal(peak(rig, 0, 40), 0x3000);

    rig->ram[MEM_SOUND_PAUSE] = 1;
    run(rig, 40);
    assert_int_equal(peak(rig, 0, 40), 0);
    assert_int_equal(stat_of(rig, 50), 10);
}

static void pcm_plays_at_a_quarter_of_the_rate(void **state)
{
    Rig *rig = *state;
    for (int i = 0; i < 1000; i++)
        rig->ram[(0xff00 + i) % MEM_SIZE] = i % 10 < 5 ? 192 : 64;
    assert_int_equal(sound_queue_pcm(&rig->sound, rig->ram, 0xff00, 1000), 1000);
    run(rig, 16);
    assert_int_equal(stat_of(rig, 108), 1000 - 4 * TICK_SAMPLES);
    assert_near(frequency(rig, 0, 16), 5512, 2);
    assert_int_equal(peak(rig, 0, 16), 8192);
    run(rig, 16);
    assert_int_equal(peak(rig, 8, 8), 0);
    assert_int_equal(sound_queue_pcm(&rig->sound, rig->ram, 0, 50000), PCM_CAPACITY);
}

static size_t say_code(Rig *rig, const char *text)
{
    return sound_play_code(&rig->sound, rig->ram, (const uint8_t *)text, strlen(text));
}

static void print_code_writes_and_plays_a_tune(void **state)
{
    Rig *rig = *state;
    assert_int_equal(say_code(rig, "sal12i3c1e-.v7x5g#2 hi"), 20);
    const uint8_t *sfx = rig->ram + sfx_address(stat_of(rig, 46));
    assert_memory_equal(sfx + SFX_SPEED, ((uint8_t[]){10, 1, 2}), 3);
    const Note wanted[] = {{12, 3, 5, 0}, {15, 3, 5, 0}, {0}, {32, 3, 7, 5}, {0}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        Note note = sfx_note(sfx, i);
        assert_memory_equal(&note, &wanted[i], sizeof note);
    }
    assert_int_equal(say_code(rig, ""), 0);
    assert_in_range(stat_of(rig, 47), 60, 62);

    sfx = compose(rig, 12, 9, 1, (Note){40, 1, 2, 0});
    assert_int_equal(say_code(rig, "12"), 2);
    assert_int_equal(stat_of(rig, 48), 12);
    assert_int_equal(sfx_note(sfx, 0).pitch, 40);
}

static void disturb(Rig *rig, Dice *dice)
{
    for (int i = 0; i < 400; i++)
        rig->ram[dice_between(dice, MEM_MUSIC, MEM_USER - 1)] = dice_bits(dice) >> (i % 3 * 14);
    rig->ram[dice_between(dice, MEM_SOUND_SLOW, MEM_SOUND_DAMPEN)] = dice_bits(dice);
    int values[4];
    for (int i = 0; i < 4; i++)
        values[i] = dice_between(dice, 0, 9) ? dice_between(dice, -3, i ? 4 : 65)
                                             : (int16_t)dice_bits(dice);
    switch (dice_between(dice, 0, 5)) {
    case 0: sound_music(&rig->sound, rig->ram, values[0], values[1], values[2]); break;
    case 1: sound_queue_pcm(&rig->sound, rig->ram, values[1], values[0]); break;
    case 2:
        sound_play_code(&rig->sound, rig->ram, rig->ram + MEM_SFX + (values[0] & 255), 80);
        break;
    default: sound_sfx(&rig->sound, rig->ram, values[0], values[1], values[2], values[3]);
    }
}

/* Under the sanitisers this also shows that no memory contents can lead the engine astray. */
static void any_memory_sounds_the_same_however_it_is_cut(void **state)
{
    Rig *rig = *state;
    Sound *twin = malloc(sizeof *twin);
    Dice dice = {2};
    for (int round = 0; round < 4000; round++) {
        disturb(rig, &dice);
        *twin = rig->sound;
        int16_t pieces[735];
        int cut = dice_between(&dice, 0, COUNT_OF(pieces));
        sound_render(&rig->sound, rig->ram, rig->samples, COUNT_OF(pieces));
        sound_render(twin, rig->ram, pieces, cut);
        sound_render(twin, rig->ram, pieces + cut, COUNT_OF(pieces) - cut);
        assert_memory_equal(pieces, rig->samples, sizeof pieces);
    }
    free(twin);
}

static bool hints(const char *code)
{
    Play *play = play_create();
    assert_true(play_load_code(play, DIALECT_PICO8, code) && play_frames(play, 40));
    const char *hint = strstr(buffer_text(&play->notices), "restarts in every frame");
    bool hinted = hint;
    assert_true(!hint || !strstr(hint + 1, "restarts in every frame"));
    play_destroy(play);
    return hinted;
}

static void music_restarted_every_frame_gets_one_hint(void **state)
{
    (void)state;
    assert_true(hints("function _update() music(0) end"));
    assert_false(hints("function _update() music(-1) end"));
    assert_false(hints("for i=1,50 do music(0) end function _update() end"));
    assert_false(hints("n=0 function _update() n+=1 if (n%2==0) music(0)\nend"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(notes_are_in_tune),
        TEST(each_wave_has_its_level),
        TEST(effects_bend_pitch_and_volume),
        TEST(a_sound_ends_at_its_last_note_or_length),
        TEST(a_loop_goes_on_until_released),
        TEST(sounds_pick_the_channel_that_loses_least),
        TEST(music_follows_its_marks),
        TEST(music_fades_in_and_out),
        TEST(an_instrument_restarts_only_for_a_new_pitch),
        TEST(a_waveform_instrument_plays_its_samples),
        TEST(every_filter_changes_every_wave),
        TEST(every_build_makes_the_same_samples),
        TEST(reverb_echoes_and_dies_away),
        TEST(pokes_change_one_channel),
        TEST(pcm_plays_at_a_quarter_of_the_rate),
        TEST(print_code_writes_and_plays_a_tune),
        TEST(music_restarted_every_frame_gets_one_hint),
        TEST(any_memory_sounds_the_same_however_it_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
