/* play/debugger.h on a timeline, in both dialects: its first use, its rows, and running back. */
#include <stdlib.h>
#include <string.h>

#include "play/debugger.h"
#include "seat.h"

static bool is_pico8;
static RunOptions options;
static Timeline timeline;
static Debugger debugger;

static int line_of(int line)
{
    return line + (is_pico8 ? 3 : 0);
}

static void start(const char *code)
{
    Buffer cart = {0};
    buffer_printf(&cart, "%s%s", is_pico8 ? "pico-8 cartridge\nversion 42\n__lua__\n" : "", code);
    options = run_options_default(is_pico8 ? "game.p8" : "game.lua");
    seat_put_file(options.cart, cart.data);
    buffer_free(&cart);
    timeline = (Timeline){0};
    assert_true(session_open(&timeline.session, &options, NULL));
    debugger_open(&debugger, &timeline);
    timeline_restart(&timeline);
}

static int finish(void **state)
{
    debugger_close(&debugger);
    timeline_close(&timeline);
    return seat_reset(state);
}

static void settle(void)
{
    while (debugger_tick(&debugger, 1) || timeline_is_replaying(&timeline))
        if (debugger.search.state == SEARCH_IDLE)
            timeline_catch_up(&timeline, 1);
}

/* Up to this frame, or to a stop. The right arrow is held in frame 20. */
static void play_to(int frame)
{
    do {
        timeline_step(&timeline,
                      &(KabeInput){.buttons = {timeline.session.frame == 19 ? KABE_RIGHT : 0}});
        settle();
    } while (timeline.session.frame < frame && timeline.session.status == KABE_RUNNING);
}

static int row_named(const char *name)
{
    debugger_read(&debugger);
    settle();
    debugger_read(&debugger);
    const DebugRow *row;
    for (int i = 0; (row = debug_rows_at(&debugger.rows, i)); i++)
        if (strcmp(row->name, name) == 0)
            return i;
    return -1;
}

static const char *value_of(const char *name)
{
    const DebugRow *row = debug_rows_at(&debugger.rows, row_named(name));
    return row ? row->value : "no such row";
}

static void run_back(const char *name)
{
    debugger_run_back(&debugger, row_named(name));
    settle();
    debugger_read(&debugger);
}

static void assert_stopped(int frame, int line, const char *status)
{
    debugger_read(&debugger);
    assert_true(debugger_is_stopped(&debugger));
    assert_string_equal(debugger.status, status);
    assert_int_equal(timeline.session.frame, frame);
    assert_int_equal(debugger.place.line, line_of(line));
}

static const char game[] = "local limit = 40\n"                             /* 1 */
                           "foes, lives, ticks = {}, 3, 0\n"                /* 2 */
                           "function hurt(foe)\n"                           /* 3 */
                           "  foe.hp -= 1\n"                                /* 4 */
                           "end\n"                                          /* 5 */
                           "function _update()\n"                           /* 6 */
                           "  ticks += 1\n"                                 /* 7 */
                           "  if ticks == 5 then add(foes, {hp = 2}) end\n" /* 8 */
                           "  if btn(1) then\n"                             /* 9 */
                           "    lives = 0\n"                                /* 10 */
                           "    lives = 3\n"                                /* 11 */
                           "    hurt(foes[1])\n"                            /* 12 */
                           "  end\n"                                        /* 13 */
                           "  if ticks > limit then printh(ticks) end\n"    /* 14 */
                           "end\n";

static void it_runs_back_to_each_change_in_turn(void **state)
{
    (void)state;
    start(game);
    play_to(100);
    size_t printed = strlen(seat_log(STREAM_OUT));
    run_back("lives");
    assert_stopped(20, 11, "This line changes lives from 0 to 3.");
    run_back("lives");
    assert_stopped(20, 10, "This line changes lives from 3 to 0.");
    run_back("lives");
    assert_stopped(1, 2, "This line changes lives from nil to 3.");
    assert_int_equal(strlen(seat_log(STREAM_OUT)), printed);
    play_to(30);
    assert_string_equal(value_of("ticks"), "30");
}

static void it_follows_a_field_to_the_table_s_making(void **state)
{
    (void)state;
    start(game);
    play_to(60);
    debugger_press_row(&debugger, row_named("foes"));
    debugger_press_row(&debugger, row_named("[1]"));
    run_back("hp");
    assert_stopped(20, 4, "This line changes hp from 2 to 1.");
    assert_string_equal(value_of("foe"), "{hp=2}");
    run_back("hp");
    assert_stopped(5, 8, "This line makes hp, as 2.");
}

static void it_follows_an_upvalue_to_its_declaration(void **state)
{
    (void)state;
    start(game);
    play_to(30);
    run_back("limit");
    assert_stopped(1, 1, "This line makes limit, as 40.");
}

static void it_runs_back_from_an_error(void **state)
{
    (void)state;
    start("hero = {x = 1}\n"
          "function _update()\n"
          "  if btn(1) then hero.x = nil end\n"
          "end\n"
          "function _draw() if time() > 1 then pset(hero.x + 1, 0) end end\n");
    play_to(100);
    assert_int_equal(timeline.session.status, KABE_FAILED);
    debugger_enter(&debugger, "hero.x");
    run_back("hero.x");
    assert_stopped(20, 3, "This line changes hero.x from 1 to nil.");
}

static void the_first_use_keeps_what_the_prompt_changed(void **state)
{
    (void)state;
    start(game);
    play_to(25);
    debugger_enter(&debugger, "lives = 9");
    play_to(45);
    size_t printed = strlen(seat_log(STREAM_OUT));
    assert_string_equal(value_of("lives"), "9");
    run_back("lives");
    assert_string_equal(debugger.status, "You changed lives yourself, in frame 25.");
    assert_int_equal(timeline.session.frame, 45);
    assert_int_equal(strlen(seat_log(STREAM_OUT)), printed);
    assert_true(timeline_rewind(&timeline, 25));
    assert_string_equal(value_of("lives"), "3");
}

static void an_unchanged_variable_leaves_the_stop_as_it_was(void **state)
{
    (void)state;
    start(game);
    play_to(HISTORY_FRAMES + 100);
    debugger_set_breakpoints(&debugger, &(KabeBreakpoint){options.cart, line_of(14), NULL}, 1);
    settle();
    play_to(HISTORY_FRAMES + 101);
    debugger_enter(&debugger, "ticks = 41");
    run_back("lives");
    assert_contains(debugger.status, "lives has not changed since frame");
    assert_true(debugger_is_stopped(&debugger));
    play_to(0);
    assert_string_equal(value_of("ticks"), "41");
    assert_true(timeline_step(&timeline, &(KabeInput){0}) && timeline_rewind(&timeline, 1));
    assert_string_equal(value_of("ticks"), "41");
}

static void the_breakpoint_call_switches_it_on(void **state)
{
    (void)state;
    start("n = 0\n"
          "function _update()\n"
          "  n += 1\n"
          "  printh('a' .. n)\n"
          "  if btn(1) then breakpoint() end\n"
          "  printh('b' .. n)\n"
          "end\n");
    play_to(19);
    assert_false(kabe_debug_cart_state(timeline.session.kabe).is_followed);
    size_t printed = strlen(seat_log(STREAM_OUT));
    play_to(30);
    assert_stopped(20, 5, "The cart has called breakpoint().");
    assert_string_equal(seat_log(STREAM_OUT) + printed, "a20\n");
    play_to(21);
    assert_string_equal(seat_log(STREAM_OUT) + printed, "a20\nb20\na21\nb21\n");
}

static void long_tables_unfold_in_parts_and_watches_stay(void **state)
{
    (void)state;
    start("list = {}\nfor i = 1, 120 do list[i] = i end\nfunction _update() list[1] += 1 end\n");
    play_to(2);
    debugger_enter(&debugger, "list[1] * 10");
    debugger_enter(&debugger, "absent.x");
    debugger_press_row(&debugger, row_named("list"));
    assert_int_equal(row_named("[51]"), -1);
    debugger_press_row(&debugger, row_named("70 more…"));
    assert_string_equal(value_of("[100]"), "100");
    assert_contains(value_of("absent.x"), "absent");
    play_to(3);
    assert_string_equal(value_of("list[1] * 10"), "40");
    assert_true(debug_rows_at(&debugger.rows, row_named("[1]"))->has_changed);
    assert_false(debug_rows_at(&debugger.rows, row_named("[2]"))->has_changed);
}

static void a_watch_that_never_ends_is_given_up(void **state)
{
    (void)state;
    start("function spin() while true do end end\nx = 1\nfunction _update() end\n");
    play_to(2);
    row_named("x");
    null_system.seconds_a_reading = 0.01;
    debugger_enter(&debugger, "spin()");
    assert_contains(value_of("spin()"), "more than");
    assert_int_equal(timeline.session.status, KABE_RUNNING);
}

static const char *completed(const char *line)
{
    static Completions found;
    debugger_complete(&debugger, line, strlen(line), &found);
    return found.shared;
}

static void names_are_completed(void **state)
{
    (void)state;
    start(game);
    debugger_set_breakpoints(&debugger, &(KabeBreakpoint){options.cart, line_of(4), ""}, 1);
    play_to(30);
    assert_string_equal(completed("1 + lim"), "limit");
    assert_string_equal(completed("hur"), "hurt");
    assert_string_equal(completed("circf"), "circfill");
    assert_string_equal(completed("foe"), "foe");
    assert_string_equal(completed("foe."), "hp");
    assert_string_equal(completed("foes[1].h"), "hp");
    assert_string_equal(completed("qq"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_runs_back_to_each_change_in_turn, finish),
        cmocka_unit_test_teardown(it_follows_a_field_to_the_table_s_making, finish),
        cmocka_unit_test_teardown(it_follows_an_upvalue_to_its_declaration, finish),
        cmocka_unit_test_teardown(it_runs_back_from_an_error, finish),
        cmocka_unit_test_teardown(the_first_use_keeps_what_the_prompt_changed, finish),
        cmocka_unit_test_teardown(an_unchanged_variable_leaves_the_stop_as_it_was, finish),
        cmocka_unit_test_teardown(the_breakpoint_call_switches_it_on, finish),
        cmocka_unit_test_teardown(long_tables_unfold_in_parts_and_watches_stay, finish),
        cmocka_unit_test_teardown(a_watch_that_never_ends_is_given_up, finish),
        cmocka_unit_test_teardown(names_are_completed, finish),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    is_pico8 = true;
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
