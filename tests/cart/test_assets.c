/* sprites.png and map.csv in their many forms, and writing a part back where it came from. */
#include <png.h>
#include <string.h>

#include "cart/cart_parts.h"
#include "cart/p8_text.h"
#include "carts.h"

static Play *folder_with(const char *name, Span file)
{
    Play *play = shared_play();
    play_file(play, "main.lua", "cls()");
    play_file(play, "assets.p8", "__gfx__\n9999999999\n__map__\n0909090909\n__gff__\n07\n");
    put_file(play, name, file);
    return play;
}

static const char *const same_maps[] = {
    "1,0,200\n0,0,0\n0,3,0\n",
    "1,-1,200\r\n-1,-1,-1\r\n-1,3,-1",
    "1,0,200,\n0,0,0,\n0,3,0\n",
    "1;;200\r\n;;\r\n;3;\r\n;;\r\n;;\r\n\r\n",
    "sep=;\n1;0;200\n0;0;0\n0;3;0\n",
    "1\t\t200\n\t\t\n\t3\t\n",
    "1|0|200\n0\n0|3\n",
    "  1  0 200\n  0  0   0\n  0  3   0\n",
    "1, 0, 200\n0, 0, 0\n0, 3, 0 \n",
    "\"1\",\"\",\"200\"\n\"\",\"\",\"\"\n\"\",\"3\",\"\"\n",
    "1.0,0.0,200.00\n0,0,0\n0,3.0,0\n",
    "1,0;0,0;200,0\n0;0;0\n0;3,00;0\n",
    "001,000,200\r000,000,000\r000,003,000\r",
    "1,0,200\r0,0,0\r0,3\n",
    "\n# level one\n1,0,200\n\n0,0,0\n\n0,+3,\xe2\x88\x92\x31\n",
    "```csv\n1,0,200\n0,0,0\n0,3\xc2\xa0,0\n```\n",
    "\n~~~\n1,0,200\n0,0,0\n0,3,0\n~~~\nThat is the first level.\n",
    "1.00E+00,-1.0e0,2e2\n0\n0,3\n",
    "=\"1\",'0,200\n0\n0,3\n",
};

static void every_form_of_csv_gives_the_same_map(void **state)
{
    (void)state;
    static const TextEncoding encodings[] = {
        {TEXT_UTF8, false}, {TEXT_UTF8, true}, {TEXT_UTF16LE, true}};
    const uint8_t wanted[MEM_FLAGS - MEM_MAP] = {1, 0, 200, [257] = 3};
    for (size_t i = 0; i < COUNT_OF(same_maps) * COUNT_OF(encodings); i++) {
        Buffer file = {0}, saved = {0};
        text_encode(text_span(same_maps[i / 3]), encodings[i % 3], &file);
        Play *play = folder_with("map.csv", span_of(&file));
        const Cart *cart = load_cart(play, "main.lua");
        assert_memory_equal(cart->rom + MEM_MAP, wanted, sizeof wanted);
        assert_int_equal(cart->rom[0], 0x99);
        KabeMessage error;
        assert_true(
            cart_part_rewrite(cart, PART_MAP, file.data, file.size, cart->rom, &saved, &error));
        assert_int_equal(saved.size, file.size);
        assert_memory_equal(saved.data, file.data, file.size);
        /* An edit is refused unless it reads back. */
        uint8_t edited[ROM_SIZE];
        memcpy(edited, cart->rom, ROM_SIZE);
        edited[MEM_MAP + 257] = 7;
        assert_true(
            cart_part_rewrite(cart, PART_MAP, file.data, file.size, edited, &saved, &error));
        buffer_free(&file);
        buffer_free(&saved);
    }
}

static void a_doubtful_csv_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"a,b\n1,2", "map.csv:1: 'a' in column 1"},
                                           {"1,2\n3,256", "map.csv:2: '256' in column 2"},
                                           {"#REF!,2\n3,4", "map.csv:1: '#REF!'"},
                                           {"1,-2", "'-2'"},
                                           {"1.5,2", "'1.5'"},
                                           {"1.000;2", "'1.000'"},
                                           {"1,2\n3;4", "map.csv:2: '3;4'"},
                                           {"1,-2147483645", "flipped"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Play *play = folder_with("map.csv", text_span(cases[i][0]));
        assert_refused(play, "main.lua", cases[i][1]);
    }
}

static void rows_below_the_32nd_share_the_sprites(void **state)
{
    (void)state;
    Buffer file = {0};
    for (int y = 0; y < 64; y++)
        buffer_puts(&file, y == 33 ? "0,5\n" : "0,0\n");
    Play *play = folder_with("map.csv", span_of(&file));
    assert_int_equal(load_cart(play, "main.lua")->rom[MEM_SHARED + 129], 5);
    buffer_puts(&file, "0,0\n0,1\n");
    put_file(play, "map.csv", span_of(&file));
    assert_refused(play, "main.lua", "map.csv:66: the tile in row 66, column 2 lies beyond");
    buffer_free(&file);
}

typedef struct {
    int type, depth;
    const char *row;
    int colours; /* of its two pixels, as the sheet stores them */
    bool warns;
} PngForm;

static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static Buffer make_png(const PngForm *form, int width, int interlace)
{
    static const png_color palette[] = {{255, 0, 77}, {255, 241, 232}, {41, 173, 255}};
    static const png_byte alphas[] = {255, 255, 0};
    static png_byte row[8 * 5000];
    memcpy(row, form->row, 16);
    Buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, put_bytes, NULL);
    png_set_IHDR(png, info, width, 1, form->depth, form->type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0); /* which must not shift the colours */
    if (form->type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, form->depth > 1 ? 3 : 2);
        png_set_tRNS(png, info, alphas, form->depth > 1 ? 3 : 2, NULL);
    }
    png_write_info(png, info);
    png_write_image(png, &(png_bytep){row});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

#define ROW(bytes) bytes "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

static const PngForm png_forms[] = {
    {PNG_COLOR_TYPE_RGB, 8, ROW("\xff\x00\x4d\xff\xf1\xe8"), 0x78, false},
    {PNG_COLOR_TYPE_RGB, 8, ROW("\xf0\x10\x40\xff\xff\xff"), 0x78, true},
    {PNG_COLOR_TYPE_RGB, 16, ROW("\xff\xff\0\0\x4d\x4d\xff\xff\xf1\xf1\xe8\xe8"), 0x78, false},
    {PNG_COLOR_TYPE_RGBA, 8, ROW("\xff\x00\x4d\xff\xff\xff\xff\x00"), 0x08, false},
    {PNG_COLOR_TYPE_RGBA, 16, ROW("\xff\xff\0\0\x4d\x4d\xff\xff\1\2\3\4\5\6"), 0x08, false},
    {PNG_COLOR_TYPE_PALETTE, 1, ROW("\x40"), 0x78, false},
    {PNG_COLOR_TYPE_PALETTE, 2, ROW("\x10"), 0x78, false},
    {PNG_COLOR_TYPE_PALETTE, 4, ROW("\x21"), 0x70, false},
    {PNG_COLOR_TYPE_PALETTE, 8, ROW("\0\1"), 0x78, false},
    {PNG_COLOR_TYPE_GRAY, 1, ROW("\x40"), 0x70, true},
    {PNG_COLOR_TYPE_GRAY, 8, ROW("\xc3\x55"), 0x56, true},
    {PNG_COLOR_TYPE_GRAY, 16, ROW("\xc3\xc3"), 0x06, true},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, ROW("\xc3\xff\xff\x10"), 0x06, true},
};

static void every_form_of_png_gives_its_colours(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(png_forms); i++) {
        const PngForm *form = &png_forms[i / 2];
        Buffer file = make_png(form, 2, (int)(i % 2));
        Play *play = folder_with("sprites.png", span_of(&file));
        const Cart *cart = load_cart(play, "main.lua");
        const uint8_t wanted[MEM_MAP] = {(uint8_t)form->colours};
        assert_memory_equal(cart->rom, wanted, sizeof wanted);
        assert_int_equal(cart->rom[MEM_MAP], 9);
        const char *notices = buffer_text(&play->notices);
        assert_int_equal(strstr(notices, "nearest colour") != NULL, form->warns);
        assert_ptr_equal(strchr(notices, '\n'), strrchr(notices, '\n'));
        buffer_free(&file);
    }
}

static void assert_png_refused(Span file, const char *part)
{
    Play *play = folder_with("sprites.png", file);
    assert_refused(play, "main.lua", part);
}

static void a_doubtful_png_is_refused(void **state)
{
    (void)state;
    Buffer wide = make_png(png_forms, 256, 0), huge = make_png(png_forms, 4097, 0);
    Buffer small = make_png(png_forms, 2, 0);
    assert_png_refused(span_of(&wide), "256x1, and the sprite sheet is at most 128x128");
    assert_png_refused(span_of(&huge), "4097x1, and the limit is 4096x4096");
    assert_png_refused((Span){small.data, small.size - 24},
                       "sprites.png: this PNG picture is damaged");
    assert_png_refused(text_span("GIF89a"), "not a PNG picture");
    buffer_free(&wide);
    buffer_free(&huge);
    buffer_free(&small);
}

static void save_part(Play *play, const Cart *cart, CartPart part, const uint8_t *rom)
{
    char path[PATH_SIZE];
    KabeMessage error;
    Buffer saved = {0};
    assert_true(cart_part_path(cart, part, path));
    const Buffer *file = play_find_file(play, path);
    assert_true(cart_part_rewrite(cart, part, file ? file->data : NULL, file ? file->size : 0, rom,
                                  &saved, &error));
    put_file(play, path, span_of(&saved));
    buffer_free(&saved);
}

static void assert_saved_as(const char *before, int address, const char *after)
{
    Play *play = shared_play();
    const char *name = before[0] == '1' ? "map.csv" : "a.p8";
    play_file(play, "main.lua", "cls()");
    play_file(play, name, before);
    const Cart *cart = load_cart(play, before[0] == '1' ? "main.lua" : name);
    uint8_t rom[ROM_SIZE];
    memcpy(rom, cart->rom, ROM_SIZE);
    for (int edited = 0; edited < 2; edited++, rom[address] = 7) {
        for (CartPart part = 0; part < PART_COUNT; part++)
            save_part(play, cart, part, rom);
        assert_string_equal(buffer_text(play_find_file(play, name)), edited ? after : before);
    }
}

static void saving_leaves_every_other_byte_alone(void **state)
{
    (void)state;
    assert_saved_as("__lua__\r\nx='\x97' \r\n__music__\r\n 00 0A424344 \r\n00 01020304 end\r\n",
                    MEM_MUSIC + 5,
                    "__lua__\r\nx='\x97' \r\n__music__\r\n 00 0A424344 \r\n00 01070304 end\r\n");
    assert_saved_as("```\n__lua__\nx=1\n__gfx__\nAB\n__meta:t__\nhi\n```", MEM_MUSIC + 4,
                    "```\n__lua__\nx=1\n__gfx__\nAB\n__music__\n00 41424344\n00 07424344\n"
                    "__meta:t__\nhi\n```");
    assert_saved_as("x=1", MEM_MUSIC, "x=1\n__music__\n00 07424344");
    assert_saved_as("1; -1\r\n-1;02\r\n", MEM_MAP + 1, "1; 7\r\n-1;02\r\n");
    assert_saved_as("1,2\x1a", MEM_MAP + 1, "1,7\x1a");
    assert_saved_as("1,-1\n-1,2\n", MEM_MAP + 258, "1,-1,-1\n-1,2,-1\n-1,-1,7\n");
}

static void an_edit_that_would_not_be_seen_is_refused(void **state)
{
    (void)state;
    Span file = text_span("--[[ left open\n");
    const Cart *cart = load_bytes("a.p8", file);
    const uint8_t rom[ROM_SIZE] = {1};
    Buffer saved = {0};
    KabeMessage error;
    assert_false(cart_part_rewrite(cart, PART_SPRITES, file.at, file.size, rom, &saved, &error));
    assert_contains(error.text, "cannot save the sprites");
    buffer_free(&saved);
}

static void damaged_utf16_is_never_written_again(void **state)
{
    (void)state;
    static const char stray_byte[] = "\xff\xfe"
                                     "1\0,\0"
                                     "2\0\n";
    Span file = {stray_byte, sizeof stray_byte - 1};
    const Cart *cart = load_cart(folder_with("map.csv", file), "main.lua");
    uint8_t rom[ROM_SIZE];
    memcpy(rom, cart->rom, ROM_SIZE);
    assert_int_equal(rom[MEM_MAP + 1], 2);
    Buffer saved = {0};
    KabeMessage error;
    assert_true(cart_part_rewrite(cart, PART_MAP, file.at, file.size, rom, &saved, &error));
    assert_int_equal(saved.size, file.size);
    assert_memory_equal(saved.data, file.at, file.size);
    rom[MEM_MAP] = 7;
    assert_false(cart_part_rewrite(cart, PART_MAP, file.at, file.size, rom, &saved, &error));
    assert_contains(error.text, "UTF-16 or UTF-32 is damaged");
    buffer_free(&saved);
}

static void any_edit_is_read_back(void **state)
{
    (void)state;
    Dice dice = {5};
    Buffer png = make_png(&png_forms[1], 2, 0), tall = {0};
    buffer_puts(&tall, "__lua__\ncls()\n__map__\n");
    for (int y = 0; y < 40; y++)
        buffer_puts(&tall, "0102\n");
    for (int round = 0; round < 24; round++) {
        Play *play = shared_play();
        const char *name = round % 3 ? "main.lua" : "a.p8";
        play_file(play, name, round % 3 ? "cls()\n" : tall.data);
        if (round % 3 == 2) {
            put_file(play, "sprites.png", span_of(&png));
            play_file(play, "map.csv", same_maps[round % COUNT_OF(same_maps)]);
        }
        const Cart *cart = load_cart(play, name);
        uint8_t rom[ROM_SIZE];
        memcpy(rom, cart->rom, ROM_SIZE);
        for (int edits = dice_between(&dice, 1, 200); edits > 0; edits--)
            rom[dice_between(&dice, 0, ROM_SIZE - 1)] = (uint8_t)dice_bits(&dice);
        for (CartPart part = 0; part < PART_COUNT; part++)
            save_part(play, cart, part, rom);
        cart = load_cart(play, name);
        assert_memory_equal(cart->rom, rom, ROM_SIZE);
        assert_string_equal(cart->code.text.data, "cls()\n");
    }
    buffer_free(&png);
    buffer_free(&tall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_csv_gives_the_same_map),
        cmocka_unit_test(a_doubtful_csv_is_refused_with_its_line),
        cmocka_unit_test(rows_below_the_32nd_share_the_sprites),
        cmocka_unit_test(every_form_of_png_gives_its_colours),
        cmocka_unit_test(a_doubtful_png_is_refused),
        cmocka_unit_test(saving_leaves_every_other_byte_alone),
        cmocka_unit_test(an_edit_that_would_not_be_seen_is_refused),
        cmocka_unit_test(damaged_utf16_is_never_written_again),
        cmocka_unit_test(any_edit_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
