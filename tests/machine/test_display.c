/* What reaches the player's eyes: the display palettes, the screen modes, and text in UTF-8. */
#include <stdio.h>
#include <string.h>

#include "base/palette.h"
#include "play.h"

typedef struct {
    uint32_t rgb[KABE_HEIGHT][KABE_WIDTH];
} Picture;

static void take_picture(Dialect dialect, const char *code, Picture *picture)
{
    Play *play = play_code(dialect, code);
    assert_null(kabe_error(play->kabe));
    assert_int_equal(play->notices.size, 0);
    kabe_pixels(play->kabe, (uint32_t *)picture->rgb);
    play_destroy(play);
}

static void screen_modes_move_pixels(void **state)
{
    (void)state;
    /* Where the pixel at 3, 5 shows, and how many times in all. */
    static const struct {
        int mode, x, y, times;
    } cases[] = {{0, 3, 5, 1},     {1, 7, 5, 2},       {2, 3, 11, 2},    {3, 6, 10, 4},
                 {5, 124, 5, 2},   {6, 3, 122, 2},     {7, 124, 122, 4}, {129, 124, 5, 1},
                 {130, 3, 122, 1}, {131, 124, 122, 1}, {133, 122, 3, 1}, {134, 124, 122, 1},
                 {135, 5, 124, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char code[64];
        Picture picture;
        snprintf(code, sizeof code, "pset(3, 5, 8) poke(0x5f2c, %d)", cases[i].mode);
        take_picture(DIALECT_LUA, code, &picture);
        int times = 0;
        for (int at = 0; at < KABE_WIDTH * KABE_HEIGHT; at++)
            times += picture.rgb[at / KABE_WIDTH][at % KABE_WIDTH] == palette_rgb[8];
        assert_int_equal(picture.rgb[cases[i].y][cases[i].x], palette_rgb[8]);
        assert_int_equal(times, cases[i].times);
    }
}

static void palettes_recolour_the_picture(void **state)
{
    (void)state;
    Picture picture;
    take_picture(DIALECT_LUA, "cls(2) pal(2, 140, 1) pal(2, 9, 2) poke(0x5f5f, 16) poke(0x5f70, 2)",
                 &picture);
    assert_int_equal(picture.rgb[0][0], palette_rgb[16 + 12]);
    assert_int_equal(picture.rgb[1][0], palette_rgb[9]);

    take_picture(DIALECT_LUA, "cls(2) poke(0x5f5f, 0x32, 8, 9, 10) poke(0x5f71, 2)", &picture);
    assert_int_equal(picture.rgb[7][0], palette_rgb[8]);
    assert_int_equal(picture.rgb[8][0], palette_rgb[9]);
    assert_int_equal(picture.rgb[9][0], palette_rgb[10]);

    take_picture(DIALECT_LUA, "cls(2) pset(64, 0, 0) poke(0x5f2c, 1) poke(0x5f5f, 32, 0, 0, 11)",
                 &picture);
    assert_int_equal(picture.rgb[0][1], palette_rgb[2]);
    assert_int_equal(picture.rgb[0][2], palette_rgb[11]);
}

static bool print_alike(const char *one, const char *other, int y)
{
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        char code[128];
        snprintf(code, sizeof code, "print('%s', 0, %d)", i ? other : one, y);
        take_picture(DIALECT_LUA, code, &pictures[i]);
    }
    return memcmp(&pictures[0], &pictures[1], sizeof *pictures) == 0;
}

static void accents_show_on_their_letters(void **state)
{
    (void)state;
    static const char *const letters[] = {"a", "A", "á", "à", "â", "ã", "ä", "å", "ą", "ñ", "N",
                                          "ü", "U", "ç", "c", "¡", "!", "¿", "?", "ß", "ø", "o"};
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        for (size_t j = 0; j < i; j++)
            assert_false(print_alike(letters[i], letters[j], i % 2 * 20));
    assert_true(print_alike("über", "u\\u{308}ber", 20));
    assert_prints(DIALECT_LUA, "printh((print('¡niño!', 0, 0)))", "24\n");
}

static void other_characters_are_spelt_with_the_font(void **state)
{
    (void)state;
    assert_true(print_alike("あ❎⬅\\u{fe0f}", "\\154\\151\\139", 0));
    assert_true(print_alike("がパ", "か゛ハ゜", 0));
    assert_true(print_alike("“a” – b", "\"a\" - b", 0));
    assert_true(print_alike("\\0013é", "ééé", 9));
}

static void a_missing_character_is_a_box_and_one_warning(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "print('अ', 0, 0, 7)\nprint('क')");
    assert_int_equal(play_pixel(play, 0, 0), 7);
    assert_int_equal(play_pixel(play, 4, 4), 7);
    assert_int_equal(play_pixel(play, 2, 2), 0);
    assert_contains(play->notices.data, "test.lua:1: warning: the font has no character U+0905");
    assert_null(strstr(play->notices.data, "test.lua:2"));
    play_destroy(play);
}

static void lua_carts_have_lua_habits(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA, "color(9) pset(0, 0, nil) printh(pget(0, 0))", "9\n");
    assert_prints(DIALECT_LUA, "sset(0, 0, 8) spr(0, 0, 0, nil, nil, true) printh(pget(7, 0))",
                  "8\n");
    assert_prints(DIALECT_LUA, "circfill(0, 0, 1e9, 7) printh(pget(127, 127))", "7\n");
    assert_prints(DIALECT_LUA, "pset(65536, 0, 7) pset(0/0, 1/0) printh(pget(0, 0))", "0\n");
    assert_prints(DIALECT_LUA, "memset(0x8000, 5, 0x8000) printh(peek(0xffff))", "5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(screen_modes_move_pixels),
        cmocka_unit_test(palettes_recolour_the_picture),
        cmocka_unit_test(accents_show_on_their_letters),
        cmocka_unit_test(other_characters_are_spelt_with_the_font),
        cmocka_unit_test(a_missing_character_is_a_box_and_one_warning),
        cmocka_unit_test(lua_carts_have_lua_habits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
