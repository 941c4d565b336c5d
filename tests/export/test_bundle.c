/* What goes into a bundle, and how it plays once the files that it was made of are gone. */
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "play/disk.h"
#include "play/headless.h"
#include "ports/null/null.h"
#include "project/export_web.h"
#include "studio/studio.h"
#include "testing.h"

#define P8 "pico-8 cartridge\nversion 42\n__lua__\n"

static Buffer packed, text;
static Bundle bundle;
static KabeMessage error;

static int reset(void **state)
{
    (void)state;
    null_reset();
    bundle_close(&bundle);
    buffer_free(&packed);
    buffer_free(&text);
    return 0;
}

static void put(const char *path, const char *content)
{
    assert_null(disk_make_parent(path));
    assert_null(platform_write(path, content, strlen(content)));
}

static bool make(const char *cart)
{
    CartFiles files = {0};
    bundle_close(&bundle);
    buffer_free(&packed);
    bool made = bundle_make(&(BundleRequest){.cart = cart, .files = &files}, &packed, &error);
    cart_files_free(&files);
    return made && bundle_open(&bundle, span_of(&packed));
}

static const char *files_of(const char *cart)
{
    assert_true(make(cart));
    buffer_truncate(&text, 0);
    for (const EmbeddedFile *file = bundle.files; file->path; file++)
        buffer_printf(&text, "%s ", file->path);
    return buffer_text(&text);
}

static const char *printed_in_play(void)
{
    buffer_truncate(&null_system.log[STREAM_OUT], 0);
    assert_int_equal(headless_run(&(RunOptions){.bundle = &bundle, .headless = true, .frames = 99}),
                     0);
    return buffer_text(&null_system.log[STREAM_OUT]);
}

static void it_holds_what_the_cart_names_and_nothing_else(void **state)
{
    (void)state;
    put("game/main.lua", "local m = require 'lib.Moves'\n"
                         "function _update() if t() > 3 then printh(m) load('cave') end end");
    put("game/lib/moves.lua", "return require('deep') .. ' moves'");
    put("game/deep.lua", "return 'deep'");
    put("game/map.csv", "1,2\n");
    put("game/cave.p8", P8 "#include ../shared.lua\nreload(0,0,1,'art.p8') printh(word..peek(0))");
    put("game/art.p8", P8 "__gfx__\n70\n");
    put("shared.lua", "word='cave'");
    put("game/diary.lua", "private");
    put("game/old.p8", P8 "private=1");
    assert_string_equal(files_of("game"),
                        "main.lua map.csv lib/Moves.lua deep.lua cave.p8 ../shared.lua art.p8 ");
    null_forget_files();
    assert_string_equal(printed_in_play(), "deep moves\ncave7\n");
}

static void computed_names_are_found_from_the_words_in_the_code(void **state)
{
    (void)state;
    put("g/main.lua", "function later(n, name)\n"
                      "  load('level' .. n) load(('boss_%02d.p8'):format(n))\n"
                      "  load(split('town,well')[n] .. '.p8')\n"
                      "  pcall(require, 'foes.' .. name)\n"
                      "  print('you found a secret')\n"
                      "end");
    const char *const others[] = {"boss_07.p8", "level1.p8", "level12.p8",   "level_notes.p8",
                                  "secret.p8",  "well.p8",   "foes/bat.lua", "drafts/level3.p8"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        char path[PATH_SIZE];
        assert_true(path_join(path, "g", others[i]));
        put(path, "x=1");
    }
    put("g/level2.txt", "private");
    assert_string_equal(files_of("g"),
                        "main.lua boss_07.p8 foes/bat.lua level1.p8 level12.p8 well.p8 ");
}

static void a_menu_of_carts_lists_the_same_in_a_bundle(void **state)
{
    (void)state;
    put("menu.p8", P8 "for n in all(ls('games')) do printh(n) end\nfunction go(n) load(n) end");
    put("games/b.p8", P8 "x=1");
    put("games/a.p8", P8 "x=1");
    put("games/todo.txt", "private");
    assert_string_equal(files_of("menu.p8"), "menu.p8 games/a.p8 games/b.p8 ");
    null_forget_files();
    assert_string_equal(printed_in_play(), "a.p8\nb.p8\n");
}

static void a_syntax_error_in_any_file_is_refused(void **state)
{
    (void)state;
    put("g/main.lua", "function f() require 'part' load 'next' end");
    put("g/part.lua", "\nx = = 1");
    put("g/next.p8", P8 "if x then");
    assert_false(make("g"));
    assert_string_equal(error.file, "g/part.lua");
    assert_int_equal(error.line, 2);
    put("g/part.lua", "x = 1");
    assert_false(make("g"));
    assert_string_equal(error.file, "g/next.p8");
}

static void the_title_and_the_id_come_from_the_cart(void **state)
{
    (void)state;
    static const char *const rows[][4] = {
        {"snake.lua", "-- Eat the apples.\nx=1", "snake", "snake"},
        {"Snake_v1.2.p8", P8 "-- big snake --\n-- by me\nx=1", "big snake", "snake"},
        {"snake2/main.lua", "extcmd('set_title', 'Snake II')", "Snake II", "snake2"},
        {"s.p8", P8 "-- no\nx=1\n__meta:title__\nyes\nby me\n", "yes", "s"},
        {"a.lua", "x=1", "a", "a"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        put(rows[i][0], rows[i][1]);
        assert_true(make(rows[i][0]));
        assert_string_equal(bundle.title, rows[i][2]);
        assert_string_equal(bundle.id, rows[i][3]);
    }
    put("壁.lua", "x=1");
    put("窓.lua", "x=1");
    assert_true(make("壁.lua"));
    buffer_puts(&text, bundle.id);
    assert_true(make("窓.lua"));
    assert_string_not_equal(bundle.id, buffer_text(&text));
}

static void each_game_has_its_own_saved_data(void **state)
{
    (void)state;
    const char *counter = "cartdata('score') dset(0, dget(0) + 1) printh(dget(0))";
    put("one.lua", counter);
    put("two.lua", counter);
    assert_true(make("one.lua"));
    assert_string_equal(printed_in_play(), "1\n");
    assert_string_equal(printed_in_play(), "2\n");
    assert_true(make("two.lua"));
    assert_string_equal(printed_in_play(), "1\n");
    assert_int_equal(platform_kind(NULL_DATA_FOLDER "/games/two/cartdata/score.txt"), ENTRY_FILE);
}

static void a_bundle_that_is_cut_short_loses_the_file_or_is_refused(void **state)
{
    (void)state;
    put("a.lua", "x=1");
    assert_true(make("a.lua"));
    for (size_t size = 0; size < packed.size; size++) {
        Bundle cut;
        assert_true(!bundle_open(&cut, (Span){packed.data, size}) || !cut.files->path);
        bundle_close(&cut);
    }
}

static void the_title_stays_text_in_a_page(void **state)
{
    (void)state;
    Bundle odd = {.title = "</title>{{id}}\"&", .id = "odd", .icon = {"\xfb\xff\x00\x41", 4}};
    export_web_fill(&text, "{{{title}}} {{id}} {{icon}} {{other}}", &odd, (Span){"", 0});
    assert_string_equal(buffer_text(&text),
                        "{&#60;/title&#62;{{id}}&#34;&#38;} odd +/8AQQ== {{other}}");
}

static void press(Studio *studio, int key, int position, StudioFrame *frame)
{
    studio_event(studio, &(UiEvent){.type = UI_KEY_DOWN, .key = key, .position = position});
    studio_event(studio, &(UiEvent){.type = UI_KEY_UP, .key = key, .position = position});
    null_system.now += 0.04;
    assert_true(studio_frame(studio, null_system.now, 512, 512, frame));
}

static void a_game_has_no_tools_and_starts_again_after_an_error(void **state)
{
    (void)state;
    enum { AT_X = 27 };
    put("g.lua", "-- My game\nprinth('start')\nfunction _update() if btn(5) then boom() end end");
    assert_true(make("g.lua"));
    Studio *studio = studio_open(&(StudioOptions){.mode = STUDIO_GAME, .run.bundle = &bundle});
    StudioFrame frame;
    for (int key = KEY_F1; key <= KEY_F12; key++) {
        press(studio, key, 0, &frame);
        assert_null(frame.tools.pixels);
        assert_int_equal(frame.toggles_full_screen, key == KEY_F11);
    }
    assert_string_equal(frame.title, "My game");
    press(studio, 'x', AT_X, &frame);
    assert_non_null(frame.tools.pixels);
    assert_string_equal(frame.error->file, "g.lua");
    assert_int_equal(frame.error->line, 3);
    press(studio, KEY_ENTER, 0, &frame);
    assert_null(frame.error);
    assert_string_equal(buffer_text(&null_system.log[STREAM_OUT]), "start\nstart\n");
    assert_int_equal(studio_close(studio), 0);
}

static void a_page_has_each_change_saved_before_the_game_ends(void **state)
{
    (void)state;
    put("count.lua", "cartdata('n') function _update() dset(0, dget(0) + 1) end");
    assert_true(make("count.lua"));
    StudioOptions options = {.mode = STUDIO_GAME,
                             .run = {.bundle = &bundle, .saves_at_once = true}};
    Studio *studio = studio_open_game(&options);
    StudioFrame frame;
    for (int second = 1; second <= 3; second++)
        assert_true(studio_frame(studio, second, 128, 128, &frame));
    assert_null(platform_read(NULL_DATA_FOLDER "/games/count/cartdata/n.txt", &text));
    assert_non_null(strstr(buffer_text(&text), "\n00030000 "));
    assert_int_equal(studio_close(studio), 0);
}

#define TEST(name) cmocka_unit_test_teardown(name, reset)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_holds_what_the_cart_names_and_nothing_else),
        TEST(computed_names_are_found_from_the_words_in_the_code),
        TEST(a_menu_of_carts_lists_the_same_in_a_bundle),
        TEST(a_syntax_error_in_any_file_is_refused),
        TEST(the_title_and_the_id_come_from_the_cart),
        TEST(each_game_has_its_own_saved_data),
        TEST(a_bundle_that_is_cut_short_loses_the_file_or_is_refused),
        TEST(a_page_has_each_change_saved_before_the_game_ends),
        TEST(the_title_stays_text_in_a_page),
        TEST(a_game_has_no_tools_and_starts_again_after_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
