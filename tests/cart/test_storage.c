/* Saved data, and games of several carts. */
#include <string.h>

#include "carts.h"

#define SAVE "data:cartdata/game.txt"

/* Runs a frame of the code, and checks all that it printed. */
static void assert_run(Play *play, const char *code, const char *printed)
{
    buffer_truncate(&play->printed, 0);
    if (play_load_code(play, DIALECT_LUA, code))
        play_frames(play, 1);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), printed);
}

static const char *file_text(const Play *play, const char *path)
{
    assert_non_null(play_find_file(play, path));
    return buffer_text(play_find_file(play, path));
}

static void numbers_last_from_run_to_run(void **state)
{
    (void)state;
    Play *play = play_create();
    assert_run(play, "printh(cartdata('game'))", "false\n");
    assert_null(play_find_file(play, SAVE));
    assert_run(play, "cartdata('game') dset(0, 1.5) dset(63, -2) dset(64, 9) poke(0x5e06, 7)", "");
    Buffer fixture = read_project_file("tests/cart/fixtures/saved-data-1.txt");
    assert_string_equal(file_text(play, SAVE), fixture.data);
    assert_run(play, "printh(cartdata('other')) printh(dget(0))", "false\n0\n");

    const char *reader = "assert(cartdata('GAME')) printh(dget(0)..' '..dget(1)..' '..dget(63))";
    play_file(play, SAVE, fixture.data);
    assert_run(play, reader, "1.5 7 -2\n");
    replace_all(&fixture, "kabe saved data 1\n", ""); /* as PICO-8 writes it */
    replace_all(&fixture, " ", "");
    replace_all(&fixture, "\n", "\r\n");
    play_file(play, SAVE, fixture.data);
    assert_run(play, reader, "1.5 7 -2\n");
    assert_string_equal(buffer_text(&play->notices), "");
    buffer_free(&fixture);
    play_destroy(play);
}

static void the_last_change_is_saved_however_the_run_ends(void **state)
{
    (void)state;
    static const char *const endings[] = {"", "error('oops')", "extcmd('shutdown')", "run()"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Play *play = play_create();
        Buffer code = {0};
        buffer_printf(&code,
                      "cartdata('game') if dget(0) == 0 then dset(0, 1) flip() dset(0, 2) %s "
                      "end while true do flip() end",
                      endings[i]);
        assert_true(play_load_code(play, DIALECT_LUA, code.data));
        play_frames(play, 2);
        if (i == 0)
            assert_true(play_load_code(play, DIALECT_LUA, "cls()"));
        assert_contains(file_text(play, SAVE), "\n00020000 ");
        buffer_free(&code);
        play_destroy(play);
    }
}

static void data_that_cannot_be_read_is_not_lost(void **state)
{
    (void)state;
    Play *play = play_create();
    play_file(play, SAVE, "kabe saved data 2\nnew things");
    assert_run(play, "printh(cartdata('game')) dset(0, 1)", "false\n");
    assert_contains(buffer_text(&play->notices), "a later version of Kabe");
    assert_string_equal(file_text(play, SAVE), "kabe saved data 2\nnew things");
    play_file(play, SAVE, "kabe saved data 1\n0001");
    assert_run(play, "cartdata('game') printh(dget(0)) dset(0, 1)", "0\n");
    assert_contains(buffer_text(&play->notices), "is damaged");
    assert_string_equal(file_text(play, SAVE ".damaged"), "kabe saved data 1\n0001");
    play_destroy(play);
}

static void names_stay_in_the_data_folder(void **state)
{
    (void)state;
    assert_fails(DIALECT_LUA, "cartdata('../x')", "test.lua:1: cartdata() cannot use the id");
    assert_fails(DIALECT_LUA, "cartdata(('x'):rep(65))", "up to 64");
    assert_fails(DIALECT_LUA, "printh('x', '../x')", "stay in Kabe's data folder");
    assert_fails(DIALECT_LUA, "printh('x', '/x')", "stay in Kabe's data folder");
    Play *play = play_create();
    assert_run(
        play, "printh(1, 'log') printh(2, 'log') printh(3, 'a/.b.txt') printh(4, 'a/.b.txt', true)",
        "");
    assert_string_equal(file_text(play, "data:logs/log.p8l"), "1\n2\n");
    assert_string_equal(file_text(play, "data:logs/a_.b.txt"), "4\n");
    play_destroy(play);
}

static const char *write_nowhere(void *user, const char *path, const void *bytes, size_t size,
                                 bool append)
{
    (void)user, (void)path, (void)bytes, (void)size, (void)append;
    return NULL;
}

static void writing_has_limits_that_a_restart_does_not_lift(void **state)
{
    (void)state;
    static const char *const carts[] = {
        "printh(('x'):rep(1 << 20), 'log', true) printh('.') run()",
        "for i = 1, 2000 do printh('', 'log' .. i) end",
        "for i = 1, 2000 do poke(0x1fff, 1) cstore(0, 0, 0x2000, 'copy' .. i) end"};
    for (size_t i = 0; i < COUNT_OF(carts); i++) {
        Play *play = play_create_with((KabeHost){.write = write_nowhere}, NULL);
        assert_true(play_load_code(play, DIALECT_LUA, carts[i]));
        assert_false(play_frames(play, 20));
        assert_contains(buffer_text(&play->error), "test.lua:1: cannot write");
        assert_contains(buffer_text(&play->error), "16 MiB");
        assert_int_equal(play->printed.size, i ? 0 : 15 * 2);
        play_destroy(play);
    }
}

static void slips_with_dset_are_pointed_out(void **state)
{
    (void)state;
    Play *play = play_create();
    assert_run(play, "dset(0, 1) cartdata('game') dset(0, 50000)", "");
    assert_contains(buffer_text(&play->notices), "until cartdata() has been called");
    assert_contains(buffer_text(&play->notices), "50000 was cut to fit");
    play_destroy(play);
}

static void reload_reads_this_cart_or_another(void **state)
{
    (void)state;
    Play *play = play_create();
    play_file(play, "assets.p8", "__map__\n0102\n");
    play_file(play, "level.p8", "__lua__\n#include gone\n__map__\n0304\n");
    assert_run(play,
               "mset(0, 0, 9) reload() printh(mget(0, 0))\n"
               "reload(0x8000, 0x2001, 1, 'level') printh(peek(0x8000))\n"
               "poke(0x9001, 5) reload(0x9000, 0x42ff, 100) printh(peek(0x9001))\n"
               "reload(0x2000, 0x2000, 1, 'gone.p8') printh(mget(0, 0))",
               "1\n4\n5\n1\n");
    assert_contains(buffer_text(&play->notices),
                    "test.lua:4: warning: cannot read the cart 'gone.p8'");
    play_destroy(play);
}

static void cstore_keeps_a_copy_until_the_cart_is_edited(void **state)
{
    (void)state;
    const char *code = "printh(mget(0, 0)) mset(0, 0, mget(0, 0) + 1) cstore()";
    Play *play = play_create();
    play_file(play, "assets.p8", "__map__\n01\n");
    assert_run(play, code, "1\n");
    assert_run(play, code, "2\n");
    assert_string_equal(file_text(play, "assets.p8"), "__map__\n01\n");
    play_file(play, "assets.p8", "__map__\n07\n");
    assert_run(play, code, "7\n");

    play_file(play, "next.p8", "__lua__\nprinth(mget(0, 0) .. mget(1, 0))\n__map__\n0102\n");
    assert_run(play, "poke(0, 9) cstore(0x2001, 0, 1, 'next.p8') load('next')", "19\n");

    Buffer fixture = read_project_file("tests/cart/fixtures/cstore-1.p8");
    play_file(play, "data:cstore/slot-3c440c7a.p8", fixture.data);
    assert_run(play, "reload(0, 0x2000, 2, 'slot.p8') printh(peek(1))", "42\n");
    buffer_free(&fixture);
    play_destroy(play);
}

static void load_hands_on_a_parameter_memory_and_a_way_back(void **state)
{
    (void)state;
    Play *play = play_create();
    play_file(play, "cave.p8",
              "printh(stat(6) .. stat(100) .. peek(0x4300) .. peek(0x8000) .. peek(0x2000))\n"
              "flip() extcmd('go_back')");
    assert_run(play,
               "printh(stat(100)) if peek(0x4300) == 1 then return end\n"
               "printh((load('gone'))) extcmd('go_back')\n"
               "poke(0x4300, 1) poke(0x8000, 2) poke(0x2000, 3)\n"
               "coresume(cocreate(function() load('#cave', 'back', 'p=') end)) printh('never')",
               "[nil]\nfalse\np=back120\n");
    buffer_truncate(&play->printed, 0);
    assert_true(play_frames(play, 1));
    assert_string_equal(buffer_text(&play->printed), "[nil]\n");

    play_file(play, "cave.p8", "\nx = = 1");
    assert_false(play_load_code(play, DIALECT_LUA, "load('cave')") && play_frames(play, 1));
    assert_contains(buffer_text(&play->error), "cave.p8:2:");
    play_destroy(play);
}

static void a_press_that_restarts_the_cart_counts_once(void **state)
{
    (void)state;
    Play *play = play_create();
    play->input.buttons[0] = KABE_X;
    assert_run(play, "printh(btn(5)) function _update() if btnp(5) then run() end end",
               "true\ntrue\n");
    assert_true(play_frames(play, 5));
    assert_string_equal(buffer_text(&play->printed), "true\ntrue\n");
    play_destroy(play);
}

static void the_clipboard_is_read_only_after_ctrl_v(void **state)
{
    (void)state;
    Play *play = play_create();
    play_file(play, "data:pasted/1", "secret");
    play_file(play, "data:pasted/2", "pasted");
    assert_run(play,
               "printh(stat(4)) printh('mine', '@clip') printh(stat(4)) extcmd('screen', 2)\n"
               "flip() printh(stat(4))",
               "\nmine\n");
    assert_string_equal(buffer_text(&play->commands), "set_clipboard mine\nscreen 2\n");
    play->input.keys[25 / 8] = 1 << 25 % 8;
    play->input.keys[224 / 8] = 1;
    assert_true(play_frames(play, 1));
    assert_string_equal(buffer_text(&play->printed), "\nmine\npasted\n");
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_last_from_run_to_run),
        cmocka_unit_test(the_last_change_is_saved_however_the_run_ends),
        cmocka_unit_test(data_that_cannot_be_read_is_not_lost),
        cmocka_unit_test(names_stay_in_the_data_folder),
        cmocka_unit_test(writing_has_limits_that_a_restart_does_not_lift),
        cmocka_unit_test(slips_with_dset_are_pointed_out),
        cmocka_unit_test(reload_reads_this_cart_or_another),
        cmocka_unit_test(cstore_keeps_a_copy_until_the_cart_is_edited),
        cmocka_unit_test(load_hands_on_a_parameter_memory_and_a_way_back),
        cmocka_unit_test(a_press_that_restarts_the_cart_counts_once),
        cmocka_unit_test(the_clipboard_is_read_only_after_ctrl_v),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
