/* The bytes here are written out from the encodings' definitions, not made by text_encode(). */
#include "base/plain_text.h"
#include "testing.h"

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

static void assert_decodes(Span file, const char *wanted)
{
    Buffer text = {0};
    text_decode(file, &text);
    assert_false(text.failed);
    assert_string_equal(buffer_text(&text), wanted);
    buffer_free(&text);
}

static void each_encoding_goes_both_ways(void **state)
{
    (void)state;
    const Span files[] = {BYTES("\xef\xbb\xbfx=é🐱"), BYTES("\xff\xfex\0=\0\xe9\0\x3d\xd8\x31\xdc"),
                          BYTES("\xfe\xff\0x\0=\0\xe9\xd8\x3d\xdc\x31"),
                          BYTES("\xff\xfe\0\0x\0\0\0=\0\0\0\xe9\0\0\0\x31\xf4\x01\0"),
                          BYTES("\0\0\xfe\xff\0\0\0x\0\0\0=\0\0\0\xe9\0\x01\xf4\x31")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_decodes(files[i], "x=é🐱");
        Buffer again = {0};
        text_encode(BYTES("x=é🐱"), text_encoding(files[i]), &again);
        assert_int_equal(again.size, files[i].size);
        assert_memory_equal(again.data, files[i].at, again.size);
        buffer_free(&again);
    }
    assert_decodes(BYTES("x\0=\0y\0\n\0"), "x=y\n");
    assert_decodes(BYTES("\0x\0=\0y\0\n"), "x=y\n");
}

static void a_long_text_is_converted_whole(void **state)
{
    (void)state;
    Buffer file = {0}, wanted = {0};
    buffer_puts(&file, "\xff\xfe");
    for (int i = 0; i < 5000; i++) {
        buffer_append(&file, "x\0\x3d\xd8\x31\xdc", 6);
        buffer_puts(&wanted, "x🐱");
    }
    assert_decodes(span_of(&file), wanted.data);
    buffer_free(&file);
    buffer_free(&wanted);
}

static void a_damaged_file_is_read_but_not_rewritten(void **state)
{
    (void)state;
    const Span lone_half = BYTES("\xff\xfex\0\x3d\xd8y\0");
    assert_decodes(lone_half, "x\ufffdy");
    assert_decodes(BYTES("\xff\xfex\0\x3d\xd8"), "x\ufffd");
    assert_decodes(BYTES("\xff\xfex\0y"), "x");
    assert_decodes(BYTES("\xff\xfe\0\0\0\0\x11\0y\0\0\0"), "\ufffdy");
    Buffer out = {0};
    KabeMessage error;
    assert_false(text_replace(lone_half, BYTES("z"), "game.p8", &out, &error));
    assert_contains(error.text, "damaged");
}

static void windows_1252_has_a_character_for_every_byte(void **state)
{
    (void)state;
    Buffer text = {0};
    for (const char *byte = "\x80\x81\x93\x9f\xe9\xff"; *byte; byte++)
        text_decode_windows_1252(*byte, &text);
    assert_string_equal(buffer_text(&text), "€\xc2\x81“Ÿéÿ");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_encoding_goes_both_ways),
        cmocka_unit_test(a_long_text_is_converted_whole),
        cmocka_unit_test(a_damaged_file_is_read_but_not_rewritten),
        cmocka_unit_test(windows_1252_has_a_character_for_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
