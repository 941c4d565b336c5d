/* The two compressions, .p8.rom and .p8.png. */
#include <string.h>

#include "base/charset.h"
#include "cart/cart_packed.h"
#include "cart/p8_text.h"
#include "cart/packed_code.h"
#include "cart/png_picture.h"
#include "carts.h"

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

/* These streams are worked out from the formats' descriptions, not made by the packers. */
static void known_streams_unpack(void **state)
{
    (void)state;
    /* "a" (rank 97), "b" (rank 98), four from two back, then "!" as a plain byte. */
    const Span pxa = BYTES("\0pxa\0\x07\0\x10\x17\x9f\xec\x10\x01\x10\x02\x00");
    assert_string_equal(load_bytes("tiny.rom", pxa)->code.text.data, "ababab!\n");
    /* "a", "b", two from two back, then "A" after a zero. */
    const Span old = BYTES(":c:\0\0\x05\0\0\x0d\x0e\x3c\x02\0A");
    assert_string_equal(load_bytes("tiny.rom", old)->code.text.data, "ababA\n");

    assert_bytes_refused("a.rom", (Span){pxa.at, 11}, "compressed code is damaged");
    assert_bytes_refused("a.rom", (Span){old.at, 11}, "compressed code is damaged");
    assert_bytes_refused("a.rom", BYTES(":c:\0\0\x05\0\0\x0d\x3c\x22"), "damaged");
}

/* Words, long repeats and noise, which the packer stores in three different ways. */
static void make_code(Buffer *code, Dice *dice, size_t size)
{
    static const char *const words[] = {"function ", "end\n", "x", "+=1", "local ", "spr(", ")"};
    while (code->size < size) {
        int kind = dice_between(dice, 0, 40), count = dice_between(dice, 1, 300);
        if (kind == 0 && code->size)
            packed_repeat(code, (size_t)dice_between(dice, 1, (int)code->size), (size_t)count);
        for (; kind == 1 && count > 0; count -= 3)
            buffer_put(code, dice_between(dice, 14, 255));
        buffer_puts(code, words[kind % COUNT_OF(words)]);
    }
    buffer_truncate(code, size);
}

static void both_compressions_give_back_any_code(void **state)
{
    (void)state;
    Dice dice = {1};
    for (size_t round = 0; round < 120; round++) {
        Buffer code = {0}, packed = {0}, again = {0};
        make_code(&code, &dice, round == 119 ? PACKED_CHARACTERS : round * round / 6);
        (round % 2 ? pxa_pack : old_code_pack)(span_of(&code), &packed);
        assert_true((round % 2 ? pxa_unpack : old_code_unpack)(span_of(&packed), &again));
        assert_string_equal(buffer_text(&again), buffer_text(&code));
        buffer_free(&code);
        buffer_free(&packed);
        buffer_free(&again);
    }
}

static void every_form_holds_the_whole_cart(void **state)
{
    (void)state;
    Dice dice = {2};
    static Cart cart;
    fill_cart(&cart, &dice);
    cart.version = 36;
    buffer_puts(&cart.other_sections, "__meta:title__\nA game ★\n");
    for (int character = 1; character < 256; character++)
        buffer_puts(&cart.code.text, p8scii_spelling((uint8_t)character));
    buffer_puts(&cart.code.text, "\n\n");
    for (int form = 0; form < 7; form++) {
        Buffer file = {0};
        KabeMessage error;
        bool is_rom = form < 3;
        if (form == 6)
            p8_write(&cart, span_of(&cart.code.text), &file);
        else
            assert_true((is_rom ? rom_write : cart_png_write)(&cart, form % 3, &file, &error));
        const Cart *again = load_bytes("misnamed.lua", span_of(&file));
        assert_int_equal(again->dialect, DIALECT_PICO8);
        assert_memory_equal(again->rom, cart.rom, ROM_SIZE);
        assert_string_equal(again->code.text.data, cart.code.text.data);
        if (is_rom) {
            assert_int_equal(file.size, 32768);
        } else {
            assert_memory_equal(again->label, cart.label, sizeof cart.label);
            assert_int_equal(again->version, 36);
            assert_string_equal(again->other_sections.data, cart.other_sections.data);
        }
        buffer_free(&file);
    }
    cart_free(&cart);
}

static void the_shim_of_old_carts_is_dropped(void **state)
{
    (void)state;
    Buffer file = {0};
    old_code_pack(text_span("x=1\nif(_update60)_update=function()_update60()_update60()end"),
                  &file);
    assert_string_equal(load_bytes("a.rom", span_of(&file))->code.text.data, "x=1\n\n");
    buffer_free(&file);
}

static void assert_does_not_fit(Span code, CodePacking packing, int line, const char *part)
{
    Buffer file = {0};
    KabeMessage error;
    assert_false(cart_png_write(load_bytes("a.p8", code), packing, &file, &error));
    assert_contains(error.text, part);
    assert_int_equal(error.line, line);
    assert_int_equal(file.size, 0);
}

static void what_does_not_fit_is_refused(void **state)
{
    (void)state;
    assert_does_not_fit(text_span("x=1\n-- niño"), PACK_PXA, 2, "no such character");
    Dice dice = {3};
    Buffer code = {0};
    while (code.size < 24000)
        buffer_put(&code, dice_between(&dice, '0', 'z'));
    assert_does_not_fit(span_of(&code), PACK_PXA, 0, "compressed, and this form of cart has room");
    assert_does_not_fit(span_of(&code), PACK_PLAIN, 0, "uncompressed");
    packed_repeat(&code, 1, 65536 - code.size);
    assert_does_not_fit(span_of(&code), PACK_OLD, 0, "65536 characters");
    buffer_free(&code);
}

static void an_altered_picture_is_refused_with_the_cause(void **state)
{
    (void)state;
    Buffer file = {0}, altered = {0};
    KabeMessage error;
    PngPicture picture;
    assert_true(cart_png_write(load_bytes("a.p8", text_span("x=1")), PACK_PXA, &file, &error));
    assert_true(png_picture_read(&picture, span_of(&file), 205, "a.png", &error));
    for (int i = 0; i < picture.width * picture.height; i++)
        picture.rgba[i * 4 + 3] = 255;
    png_picture_write(&picture, &altered);
    assert_bytes_refused("a.p8.png", span_of(&altered), "without its alpha channel");
    buffer_truncate(&altered, 0);
    picture.width = 80;
    png_picture_write(&picture, &altered);
    assert_bytes_refused("a.p8.png", span_of(&altered),
                         "80x205, and a cart is 160x205: it was resized");
    png_picture_free(&picture);
    buffer_free(&file);
    buffer_free(&altered);
}

static void a_short_rom_is_code_alone_or_is_padded(void **state)
{
    (void)state;
    const Cart *cart = load_bytes("tiny.p8.rom", BYTES("?\"\x87\""));
    assert_string_equal(cart->code.text.data, "?\"♥\"\n");
    assert_int_equal(cart->dialect, DIALECT_PICO8);
    assert_string_equal(load_bytes("tiny.rom", BYTES("x=1\0\0\0"))->code.text.data, "x=1\n");
    cart = load_bytes("text.p8.rom", text_span("__lua__\nx=1\n__gfx__\n12\n"));
    assert_int_equal(cart->rom[0], 0x21);

    for (CodePacking packing = PACK_PXA; packing <= PACK_PLAIN; packing++) {
        Buffer file = {0};
        KabeMessage error;
        const char *code = "for i=1,9 do print(i*i,i,i) end\n";
        Cart whole = *load_bytes("a.p8", text_span(code));
        whole.rom[5] = whole.rom[ROM_SIZE - 1] = 7;
        assert_true(rom_write(&whole, packing, &file, &error));
        while (!file.data[file.size - 1])
            file.size--;
        cart = load_bytes("a.p8.rom", span_of(&file));
        assert_string_equal(cart->code.text.data, code);
        assert_memory_equal(cart->rom, whole.rom, ROM_SIZE);
        if (packing != PACK_PLAIN)
            assert_bytes_refused("a.p8.rom", (Span){file.data, ROM_SIZE + 12}, "damaged");

        cart = load_bytes("a.p8.rom", (Span){file.data, PACKED_ROOM + 1});
        assert_int_equal(cart->rom[5], 7);
        assert_int_equal(cart->rom[ROM_SIZE - 1], 0);
        assert_bytes_refused("a.p8.rom", (Span){file.data, PACKED_ROOM}, "code alone");
        buffer_free(&file);
    }
}

/* The checksums of these chunks were worked out with zlib's crc32(). */
#define TITLE_CHUNK "\000\000\000\043tEXtPICO-8 sections\0__meta:title__\nhop\n\256\142\203\235"
#define AUTHOR_CHUNK "\000\000\000\011tEXtAuthor\0me\006\040\160\372"

static void text_chunks_are_kept_wherever_they_stand(void **state)
{
    (void)state;
    enum { AFTER_HEADER = 33, END_SIZE = 12, AUTHORS = 40 };
    Buffer plain = {0};
    KabeMessage error;
    assert_true(cart_png_write(load_bytes("a.p8", text_span("x=1")), PACK_PXA, &plain, &error));
    const size_t places[] = {AFTER_HEADER, plain.size - END_SIZE, plain.size};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Buffer file = {0}, again = {0};
        buffer_append(&file, plain.data, places[i]);
        for (int author = 0; author < AUTHORS; author++)
            buffer_append(&file, AUTHOR_CHUNK, sizeof AUTHOR_CHUNK - 1);
        buffer_append(&file, TITLE_CHUNK, sizeof TITLE_CHUNK - 1);
        buffer_append(&file, plain.data + places[i], plain.size - places[i]);
        assert_true(cart_png_write(load_bytes("a.png", span_of(&file)), PACK_PXA, &again, &error));
        const Cart *cart = load_bytes("b.png", span_of(&again));
        assert_string_equal(buffer_text(&cart->other_sections), "__meta:title__\nhop\n");
        assert_int_equal(cart->png_texts.size, AUTHORS * (sizeof AUTHOR_CHUNK - 1));
        assert_memory_equal(cart->png_texts.data, AUTHOR_CHUNK, sizeof AUTHOR_CHUNK - 1);

        PngPicture picture;
        file.data[places[i] + cart->png_texts.size + 30] ^= 1;
        assert_true(png_picture_read(&picture, span_of(&file), 205, "a.png", &error));
        assert_true(picture.lost_sections);
        png_picture_free(&picture);
        buffer_free(&file);
        buffer_free(&again);
    }
    buffer_free(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_streams_unpack),
        cmocka_unit_test(both_compressions_give_back_any_code),
        cmocka_unit_test(every_form_holds_the_whole_cart),
        cmocka_unit_test(the_shim_of_old_carts_is_dropped),
        cmocka_unit_test(a_short_rom_is_code_alone_or_is_padded),
        cmocka_unit_test(text_chunks_are_kept_wherever_they_stand),
        cmocka_unit_test(what_does_not_fit_is_refused),
        cmocka_unit_test(an_altered_picture_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
