/* The code editor as a person uses it: typing, finding, the language services and the game. */
#include <string.h>

#include "seat.h"

enum { CTRL = SEAT_CTRL, SHIFT = SEAT_SHIFT, RED = 0xff004d, GREEN = 0x00e436 };
/* Where the first line is drawn, in a file of under 100 lines. */
enum { GUTTER_X = 14, TEXT_X = 41, TEXT_Y = 48, LETTER = 6, LINE = 12, GAME_X = 560, GAME_Y = 90 };

static Seat seat;

static void edit_cart(const char *cart)
{
    seat_play(&seat, STUDIO_EDIT, cart);
    seat_press(&seat, KEY_F4);
}

static void edit(const char *code)
{
    seat_put_file("game/main.lua", code);
    edit_cart("game");
}

static void press(int key)
{
    seat_press(&seat, key);
}

/* Sends a key and its text for each character, as a keyboard does. */
static void type(const char *text)
{
    for (; *text; text++) {
        press(*text == '\n' ? KEY_ENTER : *text);
        if (*text != '\n' && *text != '\t')
            seat_type(&seat, (char[]){*text, 0});
    }
}

static const char *saved(void)
{
    press(CTRL | 's');
    return seat_file("game/main.lua");
}

static void go_to_line(const char *line)
{
    press(CTRL | 'g');
    type(line);
    press(KEY_ENTER);
}

static void pause_typing(void)
{
    seat_wait(&seat, 45);
}

static int tear_down(void **state)
{
    seat_close(&seat);
    return seat_reset(state);
}

static void blocks_are_indented_as_they_are_typed(void **state)
{
    (void)state;
    edit("-- new\n");
    press(CTRL | KEY_END);
    type("function f(a)\nif a then\nending = 1\nelseif b then\nt = {\n1,\n}\nend\nend\n");
    assert_string_equal(saved(), "-- new\nfunction f(a)\n  if a then\n    ending = 1\n"
                                 "  elseif b then\n    t = {\n      1,\n    }\n  end\nend\n");
}

static void a_file_of_tabs_gets_tabs(void **state)
{
    (void)state;
    edit("do\n\tx = 1\nend\n");
    press(KEY_END);
    type("\ny = 2");
    assert_string_equal(saved(), "do\n\ty = 2\n\tx = 1\nend\n");
}

static void lines_are_shifted_commented_moved_and_doubled(void **state)
{
    (void)state;
    edit("a = 1\n\n  b = 2\nc = 3");
    for (int i = 0; i < 3; i++)
        press(SHIFT | KEY_DOWN);
    press(KEY_TAB);
    assert_string_equal(saved(), "  a = 1\n\n    b = 2\nc = 3");
    press(CTRL | '/');
    assert_string_equal(saved(), "  -- a = 1\n\n  --   b = 2\nc = 3");
    press(CTRL | 'b');
    press(SHIFT | KEY_TAB);
    assert_string_equal(saved(), "a = 1\n\n  b = 2\nc = 3");
    press(CTRL | KEY_END);
    press(CTRL | KEY_UP);
    press(CTRL | 'd');
    assert_string_equal(saved(), "a = 1\n\nc = 3\nc = 3\n  b = 2");
    press(CTRL | KEY_DOWN);
    assert_string_equal(saved(), "a = 1\n\nc = 3\n  b = 2\nc = 3");
}

static void undo_takes_a_word_at_a_time_and_redo_returns_it(void **state)
{
    (void)state;
    edit("--");
    press(KEY_END);
    type(" one two");
    press(CTRL | 'z');
    assert_string_equal(saved(), "-- one");
    press(CTRL | 'z');
    assert_string_equal(saved(), "--");
    press(CTRL | 'y');
    press(CTRL | SHIFT | 'z');
    type("!");
    assert_string_equal(saved(), "-- one two!");
}

static void keys_and_mouse_select_for_the_clipboard(void **state)
{
    (void)state;
    edit("alpha = beta\ngamma = 3\n");
    press(CTRL | SHIFT | KEY_RIGHT);
    press(CTRL | 'c');
    assert_string_equal(buffer_text(&null_system.clipboard), "alpha");
    seat_click(&seat, TEXT_X + 10 * LETTER, TEXT_Y);
    seat_click(&seat, TEXT_X + 10 * LETTER, TEXT_Y);
    press(CTRL | 'v');
    assert_string_equal(saved(), "alpha = alpha\ngamma = 3\n");
    UiEvent mouse = {UI_MOUSE_DOWN, .button = MOUSE_LEFT, .x = TEXT_X + 8 * LETTER, .y = TEXT_Y};
    seat_send(&seat, mouse);
    mouse.type = UI_MOUSE_MOVE;
    mouse.y += LINE;
    seat_send(&seat, mouse);
    mouse.type = UI_MOUSE_UP;
    seat_send(&seat, mouse);
    press(CTRL | 'x');
    assert_string_equal(buffer_text(&null_system.clipboard), "alpha\ngamma = ");
    assert_string_equal(saved(), "alpha = 3\n");
}

static void find_and_replace(void **state)
{
    (void)state;
    edit("hp = 1\nHP = hp\nhp += 2\n");
    press(CTRL | 'h');
    type("hp");
    assert_true(seat_reads(&seat, "1 of 4"));
    press(KEY_ENTER);
    type("\thp2\n");
    assert_string_equal(saved(), "hp = 1\nhp2 = hp\nhp += 2\n");
    press(CTRL | KEY_ENTER);
    assert_string_equal(saved(), "hp2 = 1\nhp22 = hp2\nhp2 += 2\n");
    press(KEY_ESCAPE);
    press(CTRL | 'z');
    go_to_line("3");
    type("--");
    assert_string_equal(saved(), "hp = 1\nhp2 = hp\n--hp += 2\n");
}

static void names_are_completed_and_explained(void **state)
{
    (void)state;
    edit("hero = {speed = 1}\n");
    press(CTRL | KEY_END);
    type("circf\t(hero.s\t, ");
    pause_typing();
    assert_true(seat_reads(&seat, "[radius]"));
    type("2)\nx = her\n");
    assert_string_equal(saved(), "hero = {speed = 1}\ncircfill(hero.speed, 2)\nx = her\n");
}

static void a_mistake_shows_as_it_is_typed_and_is_one_key_away(void **state)
{
    (void)state;
    edit("x = 1\n\n\n");
    pause_typing();
    assert_true(seat_reads(&seat, "No problems seen"));
    go_to_line("3");
    type("y = = 2");
    press(CTRL | KEY_HOME);
    pause_typing();
    assert_true(seat_reads(&seat, "main.lua:3"));
    press(CTRL | 'e');
    assert_true(seat_reads(&seat, "Line 3"));
}

static void the_games_error_is_one_key_away_in_any_file(void **state)
{
    (void)state;
    seat_put_file("game/main.lua", "require('parts.foe')\nfunction _update() move() end\n");
    seat_put_file("game/parts/foe.lua", "function move()\n\n  error('stuck')\nend\n");
    seat_play(&seat, STUDIO_PLAY, "game");
    seat_wait(&seat, 3);
    press(KEY_EDITORS);
    pause_typing();
    assert_true(seat_reads(&seat, "foe.lua:3"));
    type("-- ");
    press(CTRL | 's');
    assert_string_equal(seat_file("game/parts/foe.lua"),
                        "function move()\n\n  -- error('stuck')\nend\n");
    assert_false(seat_reads(&seat, "Stopped"));
}

static void a_definition_is_found_in_an_included_file(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\nversion 42\n__lua__\njump()\n#include lib.lua\n");
    seat_put_file("lib.lua", "\nfunction jump() end\n");
    edit_cart("game.p8");
    pause_typing();
    press(KEY_F12);
    type("hop");
    press(SHIFT | KEY_F12);
    assert_true(seat_reads(&seat, "Line 4"));
    press(CTRL | 's');
    assert_string_equal(seat_file("lib.lua"), "\nfunction hop() end\n");
}

static void tabs_of_a_p8_file_are_listed_and_added(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\n__lua__\na=1\n-->8\n-- foes\nb=2\n__gfx__\n01\n");
    edit_cart("game.p8");
    assert_true(seat_reads(&seat, "1 foes"));
    press(CTRL | KEY_TAB);
    assert_true(seat_reads(&seat, "Line 5"));
    press(CTRL | 't');
    type("boss");
    press(CTRL | 's');
    assert_string_equal(seat_file("game.p8"), "pico-8 cartridge\n__lua__\na=1\n-->8\n-- foes\nb=2\n"
                                              "-->8\n-- boss\n__gfx__\n01\n");
}

static void messages_about_a_p8_file_count_its_own_lines(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\nversion 42\n__lua__\nx = 1\n");
    edit_cart("game.p8");
    press(CTRL | KEY_END);
    type("function _update() circ(9, 9) end\nfunction _draw() cls() end");
    press(KEY_ESCAPE);
    press(CTRL | 'e');
    assert_true(seat_reads(&seat, "Line 5"));
    assert_true(seat_reads(&seat, "line 6"));
}

static void a_file_is_added_and_searched(void **state)
{
    (void)state;
    edit("needle = 1\n");
    press(CTRL | 't');
    type("../out\n");
    assert_true(seat_reads(&seat, "Use a short name"));
    press(CTRL | 'a');
    type("foes\nz = 2");
    press(CTRL | 'f');
    type("needle\n");
    press(KEY_ESCAPE);
    type("pin");
    assert_string_equal(saved(), "pin = 1\n");
    assert_contains(seat_file("game/foes.lua"), "require(\"foes\")\nz = 2");
}

static void an_input_method_alt_gr_and_glyphs_type(void **state)
{
    (void)state;
    edit("--");
    press(KEY_END);
    seat_send(&seat, (UiEvent){UI_COMPOSING, .text = "neko"});
    assert_true(seat_reads(&seat, "neko"));
    press(KEY_BACKSPACE);
    seat_type(&seat, "猫");
    assert_false(seat_reads(&seat, "neko"));
    /* Windows sends AltGr as Ctrl first. */
    seat_send(&seat, (UiEvent){UI_KEY_DOWN, .position = 224, .ctrl = true});
    seat_send(&seat, (UiEvent){UI_KEY_DOWN, '7', .position = 36});
    seat_type(&seat, "{");
    for (int i = 0; i < 2; i++) {
        press(CTRL | 'k');
        press('l');
    }
    assert_string_equal(saved(), "--猫{⬅️⬅️");
    press(KEY_BACKSPACE);
    /* X11 makes text of some shortcuts. */
    seat_send(&seat, (UiEvent){UI_KEY_DOWN, '-', .ctrl = true});
    seat_type(&seat, "-");
    assert_string_equal(saved(), "--猫{⬅️");
}

static void saving_reloads_the_game_beside_the_code(void **state)
{
    (void)state;
    edit("c = 8\nfunction _draw() cls(btn(1) and 11 or c) end\n");
    assert_int_equal(seat_game_pixel(&seat, 0, 0), RED);
    press(KEY_RIGHT);
    press(SHIFT | KEY_END);
    assert_int_equal(seat_game_pixel(&seat, 0, 0), RED);
    type(" = 0");
    saved();
    assert_int_equal(seat_game_pixel(&seat, 0, 0), 0);
    seat_click(&seat, GAME_X, GAME_Y);
    press(KEY_BACKSPACE);
    seat_send(&seat, (UiEvent){UI_KEY_DOWN, KEY_RIGHT, .position = 79});
    assert_int_equal(seat_game_pixel(&seat, 0, 0), GREEN);
    press(KEY_ESCAPE);
    type("8");
    assert_contains(saved(), "c = 08\n");
}

static void unsaved_code_is_played_and_the_disk_is_left(void **state)
{
    (void)state;
    edit("function _draw() cls(c) end\n");
    type("c = 8 ");
    press(KEY_EDITORS);
    seat_wait(&seat, 3);
    assert_null(seat.frame.fine.pixels);
    assert_int_equal(seat_game_pixel(&seat, 0, 0), RED);
    seat_send(&seat, (UiEvent){.type = UI_QUIT});
    assert_true(seat_reads(&seat, "Save before leaving?"));
    press('d');
    assert_true(seat.has_ended);
    assert_string_equal(seat_file("game/main.lua"), "function _draw() cls(c) end\n");
}

static void a_replay_leaves_out_the_time_spent_typing(void **state)
{
    (void)state;
    edit("n = 0 function _draw() n += 1 cls(n < 30 and 8 or 11) end\n");
    seat_wait(&seat, 100);
    assert_int_equal(seat_game_pixel(&seat, 0, 0), GREEN);
    press(KEY_EDITORS);
    seat_wait(&seat, 3);
    assert_int_equal(seat_game_pixel(&seat, 0, 0), RED);
}

static void an_endless_loop_beside_the_code_can_be_mended(void **state)
{
    (void)state;
    edit("function _draw() cls(8) end\n");
    type("while true do x = 1 end ");
    null_system.seconds_a_reading = 0.01;
    seat.while_slow = (UiEvent){UI_KEY_DOWN, .key = 'b', .ctrl = true};
    saved();
    pause_typing();
    assert_true(seat_reads(&seat, "Stopped"));
    assert_contains(saved(), "-- while true");
    assert_false(seat_reads(&seat, "Stopped"));
}

static void a_wide_line_wraps_and_a_very_long_one_scrolls(void **state)
{
    (void)state;
    Buffer code = {0};
    buffer_printf(&code, "-- %066d wrapped\n-- %0900d far\n", 0, 0);
    edit(code.data);
    buffer_free(&code);
    assert_true(seat_reads(&seat, "wrapped"));
    press(KEY_DOWN);
    type("un");
    press(KEY_DOWN);
    assert_false(seat_reads(&seat, "far"));
    press(KEY_END);
    assert_true(seat_reads(&seat, "far"));
    assert_contains(saved(), "0 unwrapped\n");
}

static bool has_breakpoint(int line)
{
    const StudioLayer *sheet = &seat.frame.fine;
    int x = GUTTER_X - sheet->place.x, y = TEXT_Y + (line - 1) * LINE - sheet->place.y;
    return sheet->pixels[(y - 4) * sheet->width + x] == 0xff6680;
}

static void breakpoints_move_with_their_lines_and_keep_a_condition(void **state)
{
    (void)state;
    edit("function never()\n  a = 1\n  b = 2\nend\n");
    seat_click(&seat, GUTTER_X, TEXT_Y + LINE);
    go_to_line("3");
    press(SHIFT | KEY_F9);
    type("a > 70\n");
    assert_true(has_breakpoint(2) && has_breakpoint(3));
    go_to_line("2");
    type("\n");
    assert_true(!has_breakpoint(2) && has_breakpoint(3) && has_breakpoint(4));
    press(CTRL | 'x');
    assert_true(has_breakpoint(3) && !has_breakpoint(4));
    press(SHIFT | KEY_F9);
    press(KEY_END);
    assert_true(seat_reads(&seat, "a > 7"));
    press(KEY_ESCAPE);
    press(KEY_F9);
    assert_false(has_breakpoint(3));
}

static void a_port_can_leave_the_code_editor_out(void **state)
{
    (void)state;
    seat_put_file("game/main.lua", "x = 1\n");
    seat_open(&seat, (StudioOptions){.mode = STUDIO_EDIT,
                                     .run = run_options_default("game"),
                                     .has_own_code_editor = true});
    press(KEY_F4);
    assert_true(seat_reads(&seat, "Pencil"));
    assert_false(seat_reads(&seat, "Code"));
}

#define TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(blocks_are_indented_as_they_are_typed),
        TEST(a_file_of_tabs_gets_tabs),
        TEST(lines_are_shifted_commented_moved_and_doubled),
        TEST(undo_takes_a_word_at_a_time_and_redo_returns_it),
        TEST(keys_and_mouse_select_for_the_clipboard),
        TEST(find_and_replace),
        TEST(names_are_completed_and_explained),
        TEST(a_mistake_shows_as_it_is_typed_and_is_one_key_away),
        TEST(the_games_error_is_one_key_away_in_any_file),
        TEST(a_definition_is_found_in_an_included_file),
        TEST(tabs_of_a_p8_file_are_listed_and_added),
        TEST(messages_about_a_p8_file_count_its_own_lines),
        TEST(a_file_is_added_and_searched),
        TEST(an_input_method_alt_gr_and_glyphs_type),
        TEST(saving_reloads_the_game_beside_the_code),
        TEST(unsaved_code_is_played_and_the_disk_is_left),
        TEST(breakpoints_move_with_their_lines_and_keep_a_condition),
        TEST(a_replay_leaves_out_the_time_spent_typing),
        TEST(an_endless_loop_beside_the_code_can_be_mended),
        TEST(a_wide_line_wraps_and_a_very_long_one_scrolls),
        TEST(a_port_can_leave_the_code_editor_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
