/* The editors on real files. */
#define _XOPEN_SOURCE 700

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"
#include "cart/cart_assets.h"
#include "editors/cart_editors.h"
#include "play/demos.h"
#include "play/disk.h"
#include "project/cart_save.h"

#define HEADER "pico-8 cartridge // http://www.pico-8.com\r\nversion 8\r\n"
#define DATA "__gfx__\r\n00000000AB\r\n\r\n__meta:mine__\r\nkeep me"

enum { SAVE = WITH_CTRL | 's' };

typedef struct {
    char folder[32];
    CartEditors *editing;
    Buffer text;
} Desk;

static int set_up(void **state)
{
    Desk *desk = *state = calloc(1, sizeof *desk);
    snprintf(desk->folder, sizeof desk->folder, "/tmp/kabe-edit-XXXXXX");
    return !mkdtemp(desk->folder) || chdir(desk->folder) ||
           setenv("XDG_DATA_HOME", desk->folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int tear_down(void **state)
{
    Desk *desk = *state;
    cart_editors_close(desk->editing);
    int failed = chdir("/") || nftw(desk->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_free(&desk->text);
    free(desk);
    return failed;
}

static void put(const char *path, const char *text)
{
    assert_null(disk_make_parent(path));
    assert_null(platform_write(path, text, strlen(text)));
}

static const char *text_of(Desk *desk, const char *path)
{
    buffer_free(&desk->text);
    assert_null(platform_read(path, &desk->text));
    return buffer_text(&desk->text);
}

static Editors *open_cart(Desk *desk, const char *cart)
{
    KabeMessage error = {0};
    cart_editors_close(desk->editing);
    desk->editing = cart_editors_open(cart, NULL, &error);
    if (!desk->editing)
        fail_msg("%s: %s", error.file, error.text);
    return (Editors *)cart_editors_screen(desk->editing);
}

static void save(Editors *editors)
{
    press(editors, SAVE);
    assert_int_equal(editors_question(editors), QUESTION_NONE);
    assert_false(document_is_unsaved(&editors_context(editors)->document));
}

static void edit_every_part(Editors *editors)
{
    click(editors, at_pixel(2, 0));
    press(editors, WITH_CTRL | '1');
    press(editors, KEY_F6);
    click(editors, at_cell(editors, 1, 0));
    press(editors, KEY_F7);
    press(editors, 'z');
    press(editors, KEY_F8);
    press(editors, '0');
}

static void saving_no_change_writes_nothing(void **state)
{
    put("game.p8", HEADER "__lua__\r\nx=1\r\n" DATA);
    uint64_t stamp = platform_stamp("game.p8");
    save(open_cart(*state, "game.p8"));
    assert_int_equal(platform_stamp("game.p8"), stamp);

    put("bare/main.lua", "x=1");
    save(open_cart(*state, "bare"));
    assert_int_equal(platform_kind("bare/assets.p8"), ENTRY_MISSING);
}

static void code_that_changed_meanwhile_is_left_alone(void **state)
{
    put("game.p8", HEADER "__lua__\r\n#include gone.lua\r\nif (\r\n" DATA);
    Editors *editors = open_cart(*state, "game.p8");
    edit_every_part(editors);
    put("game.p8", HEADER "__lua__\r\nnewer = 2 \r\n" DATA);
    save(editors);
    const char *text = text_of(*state, "game.p8");
    assert_contains(text, HEADER "__lua__\r\nnewer = 2 \r\n__gfx__\r\n00000000");
    assert_contains(text, "__meta:mine__\r\nkeep me");

    uint8_t saved[ROM_SIZE];
    memcpy(saved, editors_context(editors)->document.rom, ROM_SIZE);
    assert_memory_equal(editors_context(open_cart(*state, "game.p8"))->document.rom, saved,
                        ROM_SIZE);
}

static void each_part_goes_back_to_its_file(void **state)
{
    uint8_t rom[ROM_SIZE] = {0x21};
    Buffer picture = {0};
    KabeMessage error;
    put("game/main.lua", "");
    put("game/map.csv", "5;0;7\r\n");
    assert_true(sprites_png_rewrite(rom, "sprites.png", (Span){"", 0}, &picture, &error));
    assert_null(platform_write("game/sprites.png", picture.data, picture.size));
    buffer_free(&picture);

    Editors *editors = open_cart(*state, "game");
    edit_every_part(editors);
    save(editors);
    assert_string_equal(text_of(*state, "game/main.lua"), "");
    assert_string_equal(text_of(*state, "game/map.csv"), "5;1;7\r\n");
    const char *assets = text_of(*state, "game/assets.p8");
    assert_contains(assets, "__gff__\n0002");
    assert_contains(assets, "__sfx__\n0001000018050");
    assert_contains(assets, "__music__\n00 01424344");
    assert_null(strstr(assets, "__gfx__"));
    assert_null(strstr(assets, "__map__"));
    assert_memory_equal(editors_context(open_cart(*state, "game"))->document.rom,
                        "\x21\0\0\0\0\x07", 6);
}

static void a_part_changed_on_both_sides_waits_for_an_answer(void **state)
{
    put("game/main.lua", "x=1");
    put("game/map.csv", "0,0\n");
    Editors *editors = open_cart(*state, "game");
    edit_every_part(editors);
    put("game/map.csv", "9,0\n");
    press(editors, SAVE);
    assert_int_equal(editors_question(editors), QUESTION_CONFLICT);
    assert_int_equal(platform_kind("game/assets.p8"), ENTRY_MISSING);
    press(editors, 'd');
    assert_string_equal(text_of(*state, "game/map.csv"), "9,0\n");
    assert_int_equal(platform_kind("game/assets.p8"), ENTRY_FILE);
}

static void a_file_that_cannot_be_read_is_never_written_over(void **state)
{
    put("game/main.lua", "x=1");
    put("game/map.csv", "0,0\n");
    Editors *editors = open_cart(*state, "game");
    edit_every_part(editors);
    put("game/map.csv", "0,0\n1,oops\n");
    press(editors, SAVE);
    assert_int_equal(editors_question(editors), QUESTION_SAVE_FAILED);
    assert_string_equal(editors_save_failure(editors)->file, "game/map.csv");
    assert_string_equal(text_of(*state, "game/map.csv"), "0,0\n1,oops\n");
    assert_true(document_is_unsaved(&editors_context(editors)->document));
}

static void a_packed_cart_is_copied_first(void **state)
{
    Desk *desk = *state;
    static const char text[] = HEADER "__lua__\r\nx=1\r\n" DATA;
    Cart *cart = malloc(sizeof *cart);
    KabeMessage error;
    assert_true(cart_load_bytes(cart, NULL, "in.p8", text, strlen(text), &error));
    assert_true(cart_save(cart, "game.p8.png", PACK_PXA, &error));
    cart_free(cart);
    free(cart);
    put("game.p8", "taken");
    uint64_t stamp = platform_stamp("game.p8.png");

    Editors *editors = open_cart(desk, "game.p8.png");
    assert_string_equal(cart_editors_cart(desk->editing), "game-2.p8");
    assert_int_equal(cells_sheet_pixel(editors_context(editors)->document.rom, 8, 0), 10);

    /* Neither looking again, nor coming back after a crash, makes another copy. */
    editors = open_cart(desk, "game.p8.png");
    click(editors, at_pixel(5, 5));
    save(editors);
    edit_every_part(editors);
    wait_ticks(editors, EDITOR_RATE);
    editors = open_cart(desk, "game.p8.png");
    assert_int_equal(editors_question(editors), QUESTION_RESTORE);
    press(editors, KEY_ENTER);
    save(editors);
    assert_int_equal(platform_kind("game-3.p8"), ENTRY_MISSING);
    assert_contains(text_of(desk, "game-2.p8"), "__lua__\nx=1\n");
    assert_string_equal(text_of(desk, "game.p8"), "taken");
    assert_int_equal(platform_stamp("game.p8.png"), stamp);
}

static void each_bundled_game_is_copied_first(void **state)
{
    Desk *desk = *state;
    Demo demo;
    int count = 0;
    for (; demo_at(count, &demo); count++) {
        Editors *editors = open_cart(desk, demo.name);
        edit_every_part(editors);
        save(editors);
        assert_int_not_equal(platform_kind(cart_editors_cart(desk->editing)), ENTRY_MISSING);
        if (strchr(demo.code->path, '/'))
            assert_string_equal(text_of(desk, demo.code->path), demo.code->bytes);
    }
    assert_true(count > 0);
}

static void a_draft_is_found_under_any_name_of_its_cart(void **state)
{
    put("game/main.lua", "x=1");
    put("other/main.lua", "x=1");
    Editors *editors = open_cart(*state, "game");
    edit_every_part(editors);
    wait_ticks(editors, EDITOR_RATE);
    assert_int_equal(editors_question(open_cart(*state, "other")), QUESTION_NONE);
    assert_int_equal(editors_question(open_cart(*state, "game/")), QUESTION_RESTORE);
    editors = open_cart(*state, "other/../game/main.lua");
    assert_int_equal(editors_question(editors), QUESTION_RESTORE);
    press(editors, 'd');
    assert_int_equal(editors_question(open_cart(*state, "game")), QUESTION_NONE);
}

static void put_tiled_map(int tile)
{
    char text[400];
    snprintf(text, sizeof text,
             "<map tilewidth='8' tileheight='8'><tileset firstgid='1' tilewidth='8' tileheight='8'>"
             "<image source='a.png'/></tileset><layer width='1' height='1'><data encoding='csv'>%d"
             "</data></layer><layer offsety='256' width='1' height='1'><data encoding='csv'>35"
             "</data></layer></map>",
             tile + 1);
    put("game/map.tmx", text);
}

static void a_tiled_map_is_followed_and_never_written(void **state)
{
    put("game/main.lua", "");
    put_tiled_map(5);
    uint64_t stamp = platform_stamp("game/map.tmx");
    Editors *editors = open_cart(*state, "game");
    const uint8_t *rom = editors_context(editors)->document.rom;
    edit_every_part(editors);
    assert_memory_equal(rom + MEM_MAP, "\5\0", 2);
    assert_int_equal(rom[MEM_SHARED], 34);
    save(editors);
    assert_int_equal(platform_stamp("game/map.tmx"), stamp);
    assert_null(strstr(text_of(*state, "game/assets.p8"), "__map__"));
    assert_null(strstr(text_of(*state, "game/assets.p8"), "\n22"));

    put_tiled_map(16);
    wait_ticks(editors, EDITOR_RATE);
    assert_int_equal(rom[MEM_MAP], 16);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(saving_no_change_writes_nothing),
        TEST(code_that_changed_meanwhile_is_left_alone),
        TEST(each_part_goes_back_to_its_file),
        TEST(a_part_changed_on_both_sides_waits_for_an_answer),
        TEST(a_file_that_cannot_be_read_is_never_written_over),
        TEST(a_tiled_map_is_followed_and_never_written),
        TEST(a_packed_cart_is_copied_first),
        TEST(each_bundled_game_is_copied_first),
        TEST(a_draft_is_found_under_any_name_of_its_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
