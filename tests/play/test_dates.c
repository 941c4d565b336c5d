/* The date that a cart sees: real in a window, and the same again in a replay. */
#include <string.h>

#include "play/headless.h"
#include "play/timeline.h"
#include "ports/null/null.h"
#include "testing.h"

/* Prints the day, hour and second in UTC and the local day and hour, once a second. */
static const char clock_cart[] =
    "n = 0 function _update() if n % 30 == 0 then\n"
    "printh(stat(82)..' '..stat(83)..' '..stat(85)..' '..stat(92)..' '..stat(93)) end n += 1 end";

static void save(const char *path, const char *text)
{
    assert_null(platform_write(path, text, strlen(text)));
}

static int set_up(void **state)
{
    (void)state;
    null_reset();
    null_system.date = (PlatformDate){1773529200, 2 * 3600}; /* 23:00 on 14 March 2026 in UTC */
    save("clock.lua", clock_cart);
    return 0;
}

static void expect_printed(const char *printed)
{
    assert_string_equal(buffer_text(&null_system.log[STREAM_OUT]), printed);
    buffer_truncate(&null_system.log[STREAM_OUT], 0);
}

static void play_a_second(Timeline *timeline)
{
    for (int frame = 0; frame < 30; frame++)
        assert_true(timeline_step(timeline, &(KabeInput){0}));
    null_system.now += 1;
}

static RunOptions headless(const char *input)
{
    RunOptions options = run_options_default("clock.lua");
    options.headless = true;
    options.input = input;
    options.frames = 90;
    return options;
}

static void a_window_follows_the_real_date_and_records_it(void **state)
{
    (void)state;
    static Timeline timeline;
    RunOptions options = run_options_default("clock.lua");
    options.record = "run.input";
    assert_true(session_open(&timeline.session, &options, NULL));
    timeline_restart(&timeline);
    play_a_second(&timeline);
    play_a_second(&timeline);
    null_system.now += 10;
    play_a_second(&timeline);
    expect_printed("14 23 0 15 1\n14 23 1 15 1\n14 23 12 15 1\n");
    assert_true(timeline_rewind(&timeline, 30));
    null_system.now += 3600;
    play_a_second(&timeline);
    expect_printed("15 0 13 15 2\n");
    assert_int_equal(timeline_close(&timeline), 0);

    Buffer text = {0};
    assert_null(platform_read("run.input", &text));
    assert_contains(text.data, "frames 90\ndate 2026-03-15T01:00:00+02:00\n"
                               "date 2026-03-15T02:00:13+02:00 61\n");
    buffer_free(&text);
    null_system.date = (PlatformDate){0};
    options = headless("run.input");
    assert_int_equal(headless_run(&options), 0);
    expect_printed("14 23 0 15 1\n14 23 1 15 1\n15 0 13 15 2\n");
}

static void a_run_without_a_date_starts_in_2025(void **state)
{
    (void)state;
    save("old.input", "kabe recording 1\nseed 1\nframes 90\n");
    const RunOptions runs[] = {headless(NULL), headless("old.input")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(headless_run(&runs[i]), 0);
        expect_printed("1 0 0 1 0\n1 0 1 1 0\n1 0 2 1 0\n");
    }
}

static void the_date_is_recorded_only_if_it_is_read(void **state)
{
    (void)state;
    save("clock.lua", "function _update() end");
    RunOptions options = headless(NULL);
    options.record = "run.input";
    assert_int_equal(headless_run(&options), 0);
    Buffer text = {0};
    assert_null(platform_read("run.input", &text));
    assert_string_equal(text.data, "kabe recording 1\nseed 0\nframes 90\n");
    buffer_free(&text);
}

static void a_wrong_date_names_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\ndate 14/03/2026", "bad.input:2: \"14/03/2026\" is not a date"},
        {"date 2026-03-14 9\ndate 2026-03-15", "bad.input:2: a date for frame 1 comes after"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save("bad.input", cases[i][0]);
        RunOptions options = headless("bad.input");
        assert_int_equal(headless_run(&options), EXIT_CART);
        assert_contains(buffer_text(&null_system.log[STREAM_ERROR]), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_window_follows_the_real_date_and_records_it, set_up),
        cmocka_unit_test_setup(a_run_without_a_date_starts_in_2025, set_up),
        cmocka_unit_test_setup(the_date_is_recorded_only_if_it_is_read, set_up),
        cmocka_unit_test_setup(a_wrong_date_names_its_line, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
