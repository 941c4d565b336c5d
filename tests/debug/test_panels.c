/* The debugger, the profile, the prompt and the cards in the window, as a person meets them. */
#include <string.h>

#include "seat.h"

enum { CTRL = SEAT_CTRL, SHIFT = SEAT_SHIFT, NAVY = 0x1d2b53, RED = 0xff004d };

static Seat seat;

static const char game[] = "hero = {x = 4700, name = 'rabbit'}\n"
                           "function walk(body)\n"
                           "  local stride = 2\n"
                           "  body.x += stride\n"
                           "end\n"
                           "function _update()\n"
                           "  if btnp(1) then walk(hero) end\n"
                           "end\n"
                           "function _draw()\n"
                           "  cls(1)\n"
                           "  if btn(4) then breakpoint() end\n"
                           "  pset(0, 0, 8)\n"
                           "end\n";

static void open_game(StudioMode mode, const char *code)
{
    seat_put_file("game/main.lua", code);
    seat_play(&seat, mode, "game");
}

static int close_seat(void **state)
{
    seat_close(&seat);
    return seat_reset(state);
}

static void press(int key)
{
    seat_press(&seat, key);
    seat_wait(&seat, 4);
}

static void press_z(void)
{
    enum { POSITION_Z = 29 };
    seat_send(&seat, (UiEvent){.type = UI_KEY_DOWN, .key = 'z', .position = POSITION_Z});
    seat_send(&seat, (UiEvent){.type = UI_KEY_UP, .key = 'z', .position = POSITION_Z});
}

static void assert_game_is_uncovered(void)
{
    const StudioLayer *tools = &seat.frame.tools;
    Rect place = seat.frame.picture.place;
    assert_true(place.w >= KABE_WIDTH && tools->pixels && tools->place.w == tools->width);
    for (int y = place.y; y < place.y + place.h; y++)
        for (int x = place.x; x < place.x + place.w; x++)
            assert_true(tools->pixels[y * tools->width + x] == COLOUR_CLEAR);
}

static void a_stop_shows_the_half_drawn_frame_and_steps_go_on(void **state)
{
    (void)state;
    open_game(STUDIO_PLAY, game);
    press_z();
    assert_true(seat_reads(&seat, "Stopped") && seat_reads(&seat, "main.lua:11"));
    assert_int_equal(seat_game_pixel(&seat, 0, 0), NAVY);
    assert_game_is_uncovered();
    press(KEY_F10);
    assert_true(seat_reads(&seat, "main.lua:12"));
    press(KEY_F10);
    assert_true(seat_reads(&seat, "main.lua:7"));
    assert_int_equal(seat_game_pixel(&seat, 0, 0), RED);
    press(KEY_F8);
    assert_true(seat_reads(&seat, "Playing"));
    press(CTRL | 'i');
    assert_null(seat.frame.tools.pixels);
}

static void the_keys_add_a_watch_and_run_back(void **state)
{
    (void)state;
    open_game(STUDIO_PLAY, game);
    press(KEY_RIGHT);
    seat_wait(&seat, 40);
    press(CTRL | 'i');
    press(KEY_TAB);
    seat_type(&seat, "her");
    press(KEY_TAB);
    seat_type(&seat, ".x");
    press(KEY_ENTER);
    assert_true(seat_reads(&seat, "hero.x") && seat_reads(&seat, "4702"));
    press(KEY_DOWN);
    press(KEY_DOWN);
    press(CTRL | KEY_F7);
    assert_true(seat_reads(&seat, "This line changes hero.x from 4700"));
    assert_true(seat_reads(&seat, "main.lua:4") && seat_reads(&seat, "stride"));
    press(KEY_F4);
    seat_type(&seat, "stride = 30");
    press(KEY_ENTER);
    press(SHIFT | KEY_F10);
    assert_true(seat_reads(&seat, "4730"));
    assert_game_is_uncovered();
}

static void a_breakpoint_in_the_code_editor_stops_the_game_beside_it(void **state)
{
    (void)state;
    open_game(STUDIO_EDIT, game);
    press(KEY_F4);
    for (int line = 1; line < 12; line++)
        seat_press(&seat, KEY_DOWN);
    press(KEY_F9);
    assert_true(seat_reads(&seat, "Stopped") && seat_reads(&seat, "main.lua:12"));
    assert_int_equal(seat_game_pixel(&seat, 0, 0), NAVY);
    press(KEY_F9);
    press(KEY_F10);
    assert_true(seat_reads(&seat, "main.lua:7"));
    press(KEY_F8);
    seat_wait(&seat, 10);
    assert_true(seat_reads(&seat, "Playing"));
}

static void the_overlay_names_the_dearest_function(void **state)
{
    (void)state;
    open_game(STUDIO_PLAY, "function ponder()\n"
                           "  for i = 1, 100 do pset(i, sqrt(i)) end\n"
                           "end\n"
                           "function _update() ponder() end\n");
    press(KEY_F3);
    assert_true(seat_reads(&seat, "Dearest functions") && seat_reads(&seat, "ponder"));
    assert_true(seat_reads(&seat, "update"));
    assert_game_is_uncovered();
}

static void the_overlay_is_whole_beside_the_debugger(void **state)
{
    (void)state;
    open_game(STUDIO_PLAY, game);
    press(KEY_F3);
    press(CTRL | 'i');
    assert_true(seat_reads(&seat, "Paused") && seat_reads(&seat, "Dearest functions"));
    assert_true(seat_reads(&seat, "camera") && seat_reads(&seat, "0,0"));
    assert_game_is_uncovered();
}

static void a_card_and_the_prompt_leave_the_game_in_view(void **state)
{
    (void)state;
    open_game(STUDIO_PLAY, "walker, walls = 1, 2\nfunction _draw() cls(1) sfx(0) end\n");
    assert_true(seat_reads(&seat, "Hint"));
    assert_game_is_uncovered();
    press(KEY_F4);
    seat_type(&seat, "walk");
    press(KEY_TAB);
    assert_true(seat_reads(&seat, "walker") && seat_reads(&seat, "Hint"));
    press(KEY_ENTER);
    seat_type(&seat, "wall");
    press(KEY_TAB);
    assert_true(seat_reads(&seat, "walls") && seat_reads(&seat, "wallcheck"));
    assert_game_is_uncovered();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_stop_shows_the_half_drawn_frame_and_steps_go_on, close_seat),
        cmocka_unit_test_teardown(the_keys_add_a_watch_and_run_back, close_seat),
        cmocka_unit_test_teardown(a_breakpoint_in_the_code_editor_stops_the_game_beside_it,
                                  close_seat),
        cmocka_unit_test_teardown(the_overlay_names_the_dearest_function, close_seat),
        cmocka_unit_test_teardown(the_overlay_is_whole_beside_the_debugger, close_seat),
        cmocka_unit_test_teardown(a_card_and_the_prompt_leave_the_game_in_view, close_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
