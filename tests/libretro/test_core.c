/* The libretro core, as a frontend sees it. */
#define _XOPEN_SOURCE 700

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "hashes.h"
#include "play/cart_files.h"
#include "play/recording.h"
#include "rig.h"
#include "testing.h"

#define PAD(name) (1 << RETRO_DEVICE_ID_JOYPAD_##name)
#define COUNTER "n=0 function _update60() n+=1 printh(n) end"

static void assert_printed(const char *text)
{
    assert_string_equal(buffer_text(&rig.printed), text);
    buffer_truncate(&rig.printed, 0);
}

static void hold(const KabeInput *input)
{
    static const uint16_t pad[] = {PAD(LEFT), PAD(RIGHT), PAD(UP),   PAD(DOWN),
                                   PAD(B),    PAD(A),     PAD(START)};
    memset(rig.pads, 0, sizeof rig.pads);
    for (int player = 0; player < KABE_PLAYERS; player++)
        for (size_t i = 0; i < COUNT_OF(pad); i++)
            rig.pads[player] |= input->buttons[player] >> i & 1 ? pad[i] : 0;
}

/* A console beside the core tells how many of the frontend's frames each of the cart's lasts. */
static void play_row(HashRow *row)
{
    Recording script = {0};
    KabeMessage error;
    Buffer text = {0};
    assert_null(platform_read(row->input, &text));
    assert_true(recording_parse(&script, row->input, text.data, text.size, &error));
    assert_int_equal(script.seed, 1);
    CartFiles files = {0};
    Kabe *beside = kabe_create(&(KabeHost){.user = &files, .read = cart_files_read_without_saves});
    assert_true(rig_load(row->cart) && kabe_load(beside, row->cart, script.seed));
    for (int frame = 1; frame <= row->frames; frame++) {
        KabeInput input = recording_input(&script, frame);
        kabe_step(beside, &input);
        hold(&input);
        buffer_truncate(&rig.samples, 0);
        rig_run(1);
        hold(&(KabeInput){0});
        rig_run(kabe_frame_rate(beside) == 30);
        hashes_add_picture(row, rig.pixels);
        hashes_add_sound(row, (const int16_t *)(void *)rig.samples.data, rig.samples.size / 2);
    }
    kabe_destroy(beside);
    cart_files_free(&files);
    recording_free(&script);
    buffer_free(&text);
}

static void frames_and_sound_are_as_listed(void **state)
{
    (void)state;
    hashes_check(play_row);
}

static void every_player_has_a_pad_and_no_tap_is_missed(void **state)
{
    (void)state;
    assert_true(rig_load_code("function _update() for p=0,7 do for b=0,5 do "
                              "if btn(b,p) then printh(p..':'..b) end end end end"));
    rig_run(1);
    rig.pads[7] = PAD(A);
    rig.pads[1] = PAD(B) | PAD(UP);
    rig.sticks[0][0] = 30000;
    rig_run(1); /* between two of the cart's frames */
    rig.pads[7] = rig.pads[1] = rig.sticks[0][0] = 0;
    rig_run(4);
    assert_printed("0:1\n1:2\n1:4\n7:5\n");
}

static void the_mouse_follows_pointer_movement_and_stick(void **state)
{
    (void)state;
    assert_true(rig_load_code("poke(0x5f2d,1) function _update60() "
                              "printh(stat(32)..' '..stat(33)..' '..stat(34)..' '..stat(36)) end"));
    memcpy(rig.pointer, (int16_t[]){-16384, 32767, 1}, sizeof rig.pointer);
    rig_run(1);
    assert_printed("32 127 1 0\n");
    rig.pointer[RETRO_DEVICE_ID_POINTER_PRESSED] = 0;
    memcpy(rig.mouse, (int16_t[]){-5, 9, 0, 1, 1}, 5 * sizeof(int16_t));
    rig_run(1);
    assert_printed("27 127 2 1\n");
    memset(rig.mouse, 0, sizeof rig.mouse);
    rig.sticks[1][1] = INT16_MIN;
    rig.pads[0] = PAD(L);
    rig_run(1);
    assert_printed("27 125 1 0\n");
}

static void saves_lie_in_the_frontends_folder(void **state)
{
    (void)state;
    for (int run = 0; run < 2; run++) {
        assert_true(rig_load_code("cartdata('count') dset(0,dget(0)+1) printh(dget(0)|0)"));
        rig_run(1);
    }
    assert_printed("1\n2\n");
    assert_int_equal(platform_kind("saves/kabe/cartdata/count.txt"), ENTRY_FILE);
}

static void a_state_has_one_size_and_restores_half_a_frame(void **state)
{
    (void)state;
    assert_true(rig_load_code("t={} function _update() add(t,('x'):rep(9000)) printh(#t) end"));
    size_t size = rig.serialize_size();
    char *saved = malloc(size);
    rig_run(3);
    assert_true(rig.serialize(saved, size));
    rig_run(4);
    assert_int_equal(rig.serialize_size(), size);
    assert_true(rig.unserialize(saved, size));
    rig_run(1);
    assert_printed("1\n2\n3\n4\n");
    rig_run(1);
    assert_printed("3\n");
    free(saved);
}

static void a_damaged_state_or_one_of_another_load_is_refused(void **state)
{
    (void)state;
    assert_true(rig_load_code(COUNTER));
    assert_true(rig.quirks & RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION);
    size_t size = rig.serialize_size();
    char *saved = malloc(size);
    assert_true(rig.serialize(saved, size));
    assert_false(rig.unserialize(saved, 1000));
    saved[90000] ^= 1;
    assert_false(rig.unserialize(saved, size));
    assert_contains(buffer_text(&rig.told), "damaged");
    saved[90000] ^= 1;
    assert_true(rig_load_code(COUNTER));
    rig_run(1);
    assert_false(rig.unserialize(saved, size));
    assert_contains(buffer_text(&rig.told), "earlier run");
    rig_run(1);
    assert_printed("1\n2\n");
    free(saved);
}

static void a_game_too_large_for_a_state_plays_and_says_so(void **state)
{
    (void)state;
    assert_true(rig_load_code("t={} for i=1,20 do t[i]=('x'):rep(1<<20) end " COUNTER));
    size_t size = rig.serialize_size();
    char *saved = malloc(size);
    rig_run(1);
    assert_false(rig.serialize(saved, size));
    assert_false(rig.unserialize(saved, size));
    assert_contains(buffer_text(&rig.told), "Raise their size");
    rig_run(1);
    assert_printed("1\n2\n");
    free(saved);
}

static void frames_that_run_ahead_undoes_neither_print_nor_save(void **state)
{
    (void)state;
    assert_true(rig_load_code("cartdata('lives') n=0 function _update60() n+=1 printh(n) "
                              "if btn(4) then dset(0,1) end end"));
    size_t size = rig.serialize_size();
    char *saved = malloc(size);
    rig.runs_ahead = true;
    for (int frame = 0; frame < 3; frame++) {
        rig_run(1);
        assert_true(rig.serialize(saved, size));
        rig.pads[0] = PAD(B);
        rig_run(2);
        rig.pads[0] = 0;
        assert_true(rig.unserialize(saved, size));
    }
    assert_printed("1\n2\n3\n");
    assert_int_equal(platform_kind("saves/kabe/cartdata/lives.txt"), ENTRY_MISSING);

    /* Frames that are not undone after all lose nothing. */
    assert_true(rig.serialize(saved, size));
    rig.pads[0] = PAD(B);
    rig_run(1);
    assert_true(rig.serialize(saved, size));
    assert_printed("4\n");
    assert_int_equal(platform_kind("saves/kabe/cartdata/lives.txt"), ENTRY_FILE);
    free(saved);
}

static void errors_are_logged_and_shown(void **state)
{
    (void)state;
    assert_false(rig_load_code("x = = 1"));
    assert_contains(buffer_text(&rig.warned), "game.lua:1:");
    assert_true(rig.told.size > 0);
    assert_true(rig_load_code("function _update60()\nprinth(nothing.x) end"));
    rig_run(3);
    assert_contains(buffer_text(&rig.warned), "game.lua:2:");
    assert_true(rig.width > KABE_WIDTH);
    assert_true(rig.samples.size / 2 >= 3 * KABE_SAMPLE_RATE / 60);
}

static void reset_restarts_and_a_cart_can_quit(void **state)
{
    (void)state;
    assert_true(rig_load_code(COUNTER " function _draw() if n==3 then extcmd('shutdown') end end"));
    rig_run(2);
    rig.reset();
    rig_run(2);
    assert_printed("1\n2\n1\n2\n");
    assert_false(rig.was_shut_down);
    rig_run(2);
    assert_true(rig.was_shut_down);
}

static void an_endless_loop_is_stopped_without_a_signal(void **state)
{
    (void)state;
    rig.timeout = "1";
    assert_true(rig_load_code("printh('saved','log')\nwhile true do end"));
    rig_run(1);
    assert_contains(buffer_text(&rig.warned), "game.lua:2: this frame has taken too long");
    const int signals[] = {SIGALRM, SIGVTALRM, SIGPROF, SIGXFSZ, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        assert_true(action.sa_handler == SIG_DFL);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

int main(void)
{
    signal(SIGXFSZ, SIG_DFL); /* Some test runners leave it ignored. */
    const struct CMUnitTest tests[] = {TEST(frames_and_sound_are_as_listed),
                                       TEST(every_player_has_a_pad_and_no_tap_is_missed),
                                       TEST(the_mouse_follows_pointer_movement_and_stick),
                                       TEST(saves_lie_in_the_frontends_folder),
                                       TEST(a_state_has_one_size_and_restores_half_a_frame),
                                       TEST(a_damaged_state_or_one_of_another_load_is_refused),
                                       TEST(a_game_too_large_for_a_state_plays_and_says_so),
                                       TEST(frames_that_run_ahead_undoes_neither_print_nor_save),
                                       TEST(errors_are_logged_and_shown),
                                       TEST(reset_restarts_and_a_cart_can_quit),
                                       TEST(an_endless_loop_is_stopped_without_a_signal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
