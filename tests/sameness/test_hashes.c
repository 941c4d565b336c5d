/* Plays each row of hashes.txt, and prints the rows that come out otherwise. */
#include "hashes.h"
#include "play/session.h"
#include "scratch.h"
#include "testing.h"

static void play_row(HashRow *row)
{
    static uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    RunOptions options = {.cart = row->cart, .input = row->input, .headless = true};
    Session session;
    assert_true(session_open(&session, &options, NULL) && session_restart(&session));
    while (session.frame < row->frames) {
        KabeInput held = recording_input(&session.script, session.frame + 1);
        session_step(&session, &held);
        kabe_pixels(session.kabe, pixels);
        hashes_add_picture(row, pixels);
        size_t count;
        const int16_t *samples = kabe_samples(session.kabe, &count);
        hashes_add_sound(row, samples, count);
    }
    assert_int_equal(session_close(&session), 0);
}

static void frames_and_sound_are_as_listed(void **state)
{
    (void)state;
    hashes_check(play_row);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_and_sound_are_as_listed)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
