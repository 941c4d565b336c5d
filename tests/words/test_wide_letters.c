/* Kanji and Hangul, in a cart's print() and in the studio. */
#include <string.h>

#include "play.h"
#include "ui/typeface.h"

static void print_draws_their_shapes(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA,
                           "cls() local x, y = print('十口한a', 0, 0, 7) printh(x .. ' ' .. y)");
    assert_string_equal(buffer_text(&play->notices), "");
    assert_string_equal(buffer_text(&play->printed), "28 8\n");
    for (int y = 0; y < 7; y++)
        assert_int_equal(play_pixel(play, 3, y), 7);
    assert_int_equal(play_pixel(play, 0, 0), 0);
    assert_int_equal(play_pixel(play, 8 + 3, 3), 0);
    /* The small letter stands on the same line. */
    assert_int_equal(play_pixel(play, 24, 1), 0);
    assert_int_equal(play_pixel(play, 24, 6), 7);
    play_destroy(play);
}

static void kana_alone_keep_the_consoles_font(void **state)
{
    (void)state;
    assert_prints(
        DIALECT_LUA,
        "printh(select(2, print('かな', 0, 0))) printh(select(2, print('かな字\\nかな', 0, 0)))",
        "6\n16\n");
}

static void the_studio_has_a_shape_for_each(void **state)
{
    (void)state;
    static const int32_t codes[] = {U'漢', U'字', U'한', U'글', U'が', U'、', 0x10ffff};
    for (size_t i = 0; i + 1 < COUNT_OF(codes); i++) {
        Letterform letter = typeface_letter(codes[i]), next = typeface_letter(codes[i + 1]);
        assert_int_equal(letter.advance, 10);
        assert_memory_not_equal(letter.rows, next.rows, sizeof letter.rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(print_draws_their_shapes),
        cmocka_unit_test(kana_alone_keep_the_consoles_font),
        cmocka_unit_test(the_studio_has_a_shape_for_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
