/* The launcher, the player, the editors and the course, as a person meets them. */
#include <string.h>

#include "play.h"
#include "seat.h"

enum { NAVY = 0x1d2b53, RED = 0xff004d, WHITE = 0xfff1e8 };

static const char walker[] = "x = 0 printh('start')\n"
                             "function _update() if btn(1) then x += 1 end end\n"
                             "function _draw() cls(1) pset(x, 0, 7) end\n";

static void the_launcher_plays_a_cart_and_comes_back(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("walker.lua", walker);
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    assert_string_equal(seat.frame.title, "Kabe");
    assert_true(seat_reads(&seat, "hopper"));
    assert_false(seat.frame.keeps_awake);
    seat_press(&seat, KEY_END);
    seat_press(&seat, KEY_ENTER);
    assert_contains(seat.frame.title, "walker");
    assert_int_equal(seat_game_pixel(&seat, 0, 0), WHITE);
    seat_press(&seat, KEY_ESCAPE);
    assert_string_equal(seat.frame.title, "Kabe");
    assert_true(seat_reads(&seat, "walker.lua"));
    seat_send(&seat, (UiEvent){.type = UI_QUIT});
    assert_true(seat.has_ended);
    assert_int_equal(seat_close(&seat), 0);
}

static void the_player_takes_keys_rewinds_and_answers_the_prompt(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("walker.lua", walker);
    seat_play(&seat, STUDIO_PLAY, "walker.lua");
    assert_true(seat.frame.keeps_awake && !seat.frame.reads_text);
    seat_press(&seat, KEY_RIGHT);
    seat_press(&seat, KEY_RIGHT);
    assert_int_equal(seat_game_pixel(&seat, 2, 0), WHITE);
    seat_press(&seat, KEY_F7);
    seat_press(&seat, KEY_F7);
    assert_int_equal(seat_game_pixel(&seat, 1, 0), WHITE);
    assert_false(seat.frame.keeps_awake);
    seat_press(&seat, KEY_F4);
    seat_type(&seat, "x + 4700");
    seat_press(&seat, KEY_ENTER);
    assert_true(seat_reads(&seat, "4701"));
    assert_false(seat_reads(&seat, "4702"));
    seat_press(&seat, KEY_F10);
    assert_contains(buffer_text(&null_system.handed_over), "walker_0.png");
    assert_int_equal(seat_close(&seat), 0);
}

static void a_save_reloads_and_a_broken_one_shows_its_error(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("game.lua", walker);
    seat_play(&seat, STUDIO_PLAY, "game.lua");
    seat_put_file("game.lua", "function _draw()\n  cls(8\nend\n");
    seat_wait(&seat, 3);
    assert_true(seat_reads(&seat, "Save a fix"));
    assert_contains(seat_log(STREAM_ERROR), "game.lua:");
    seat_put_file("game.lua",
                  "poke(0x3200, 33, 14) poke(0x3241, 99) sfx(0) function _draw() cls(8) end");
    seat_wait(&seat, 5);
    assert_int_equal(seat_game_pixel(&seat, 9, 9), RED);
    assert_true(seat.loud_samples > 1000);
    assert_int_equal(seat_close(&seat), 0);
}

static void only_a_cart_that_reads_typing_gets_text_input(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("game.lua", "poke(0x5f2d, 1) function _update() x = stat(32) end");
    seat_play(&seat, STUDIO_PLAY, "game.lua");
    seat_wait(&seat, 2);
    assert_false(seat.frame.reads_text);
    seat_put_file("game.lua",
                  "poke(0x5f2d, 1) function _update() if (stat(30)) printh(stat(31)) \nend");
    seat_wait(&seat, 4);
    seat_type(&seat, "k");
    assert_contains(seat_log(STREAM_OUT), "k");
    seat_close(&seat);
}

static void shortcuts_go_by_place_where_letters_are_not_latin(void **state)
{
    (void)state;
    enum { AT_R = 21, CYRILLIC_KA = 0x43a };
    Seat seat;
    seat_put_file("walker.lua", walker);
    seat_play(&seat, STUDIO_PLAY, "walker.lua");
    UiEvent key = {.type = UI_KEY_DOWN, .key = 'p', .position = AT_R, .ctrl = true};
    seat_send(&seat, key);
    assert_string_equal(seat_log(STREAM_OUT), "start\n");
    key.key = CYRILLIC_KA;
    seat_send(&seat, key);
    assert_string_equal(seat_log(STREAM_OUT), "start\nstart\n");
    seat_close(&seat);
}

static void a_runaway_is_stopped_by_polling(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("busy.lua", "function _update()\n  while true do n = 1 end\nend\n");
    null_system.seconds_a_reading = 0.01;
    seat_play(&seat, STUDIO_PLAY, "busy.lua");
    seat_wait(&seat, 2);
    assert_contains(seat_log(STREAM_ERROR), "busy.lua:2: this frame has taken more than 5 seconds");
    assert_true(seat_reads(&seat, "Save a fix"));
    assert_int_equal(seat_close(&seat), EXIT_CART);
}

static void quitting_in_a_slow_frame_is_no_error(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("busy.lua", "function work() end\n"
                              "function _update() while btn(1) do work() end end");
    seat_play(&seat, STUDIO_PLAY, "busy.lua");
    null_system.seconds_a_reading = 0.01;
    seat.while_slow = (UiEvent){.type = UI_KEY_DOWN, .key = 'q', .ctrl = true};
    seat_press(&seat, KEY_RIGHT);
    assert_true(seat.has_ended);
    assert_string_equal(seat_log(STREAM_ERROR), "");
    assert_int_equal(seat_close(&seat), 0);
}

static void a_cart_cannot_pass_its_error_off_as_an_interruption(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("game.lua", "error('the frame was stopped from the window', 0)");
    seat_play(&seat, STUDIO_PLAY, "game.lua");
    assert_contains(seat_log(STREAM_ERROR), "the frame was stopped from the window");
    assert_int_equal(seat_close(&seat), EXIT_CART);
}

static const char shows_sprite_1[] = "function _draw() cls(1) spr(1, 0, 0) end";

/* The editors open on sprite 1, with a colour chosen. */
static void paint_a_pixel(Seat *seat)
{
    seat_click(seat, 150, 150);
    seat_wait(seat, 30);
}

static bool shows_paint(const Seat *seat)
{
    for (int i = 0; i < 64; i++)
        if (seat_game_pixel(seat, i % 8, i / 8) != NAVY)
            return true;
    return false;
}

static void the_editors_change_the_game_and_ask_before_it_quits(void **state)
{
    (void)state;
    Seat seat;
    seat_put_file("game/main.lua", shows_sprite_1);
    seat_play(&seat, STUDIO_PLAY, "game");
    assert_false(shows_paint(&seat));
    seat_press(&seat, KEY_EDITORS);
    assert_false(seat.frame.keeps_awake);
    paint_a_pixel(&seat);
    seat_press(&seat, KEY_EDITORS);
    seat_wait(&seat, 2);
    assert_true(shows_paint(&seat));
    assert_string_equal(seat_file("game/assets.p8"), "");
    seat_send(&seat, (UiEvent){.type = UI_QUIT});
    assert_false(seat.has_ended);
    seat_press(&seat, KEY_ENTER);
    assert_true(seat.has_ended);
    assert_contains(seat_file("game/assets.p8"), "__gfx__");
    assert_int_equal(seat_close(&seat), 0);
}

static size_t count_drafts(void)
{
    Listing drafts;
    platform_list(NULL_DATA_FOLDER "/drafts", &drafts);
    size_t count = drafts.count;
    listing_free(&drafts);
    return count;
}

static void a_second_window_leaves_the_first_ones_draft_alone(void **state)
{
    (void)state;
    Seat first, second;
    seat_put_file("game/main.lua", shows_sprite_1);
    seat_play(&first, STUDIO_EDIT, "game");
    paint_a_pixel(&first);
    seat_play(&second, STUDIO_EDIT, "game/main.lua");
    assert_false(seat_reads(&second, "Discard"));
    assert_true(seat_reads(&second, "open in another window"));
    seat_wait(&second, 30);
    assert_int_equal(count_drafts(), 1);
    paint_a_pixel(&second);
    assert_int_equal(count_drafts(), 2);
    seat_close(&first);
    seat_close(&second);

    for (size_t left = 2; left > 0; left--) {
        seat_play(&first, STUDIO_EDIT, "game");
        assert_true(seat_reads(&first, "Discard"));
        seat_press(&first, 'd');
        seat_close(&first);
        assert_int_equal(count_drafts(), left - 1);
    }
}

static void solve(const char *answer, const char *cart)
{
    Buffer text = read_project_file(answer);
    seat_put_file(cart, text.data);
    buffer_free(&text);
}

static void the_course_judges_a_save_and_goes_on(void **state)
{
    (void)state;
    Seat seat;
    seat_open(&seat, (StudioOptions){.mode = STUDIO_LEARN, .course = "course", .lesson = -1});
    seat_wait(&seat, 30);
    assert_contains(seat.frame.title, "01-draw");
    assert_string_equal(seat_file("course/progress.txt"), "");
    solve("lessons/01-draw/solution/main.lua", "course/01-draw/main.lua");
    seat_wait(&seat, 60);
    assert_contains(seat_file("course/progress.txt"), "passed 01-draw\n");
    seat_press(&seat, SEAT_CTRL | 'n');
    assert_contains(seat.frame.title, "01a-words");
    assert_int_equal(seat_close(&seat), 0);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_teardown(name, seat_reset)
    const struct CMUnitTest tests[] = {
        TEST(the_launcher_plays_a_cart_and_comes_back),
        TEST(the_player_takes_keys_rewinds_and_answers_the_prompt),
        TEST(a_save_reloads_and_a_broken_one_shows_its_error),
        TEST(only_a_cart_that_reads_typing_gets_text_input),
        TEST(shortcuts_go_by_place_where_letters_are_not_latin),
        TEST(a_runaway_is_stopped_by_polling),
        TEST(quitting_in_a_slow_frame_is_no_error),
        TEST(a_cart_cannot_pass_its_error_off_as_an_interruption),
        TEST(the_editors_change_the_game_and_ask_before_it_quits),
        TEST(a_second_window_leaves_the_first_ones_draft_alone),
        TEST(the_course_judges_a_save_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
