/* Text carts: sections, includes, folders, limits, and the forms in which people save them. */
#include <stdio.h>
#include <string.h>

#include "carts.h"

#define HEADER "pico-8 cartridge // http://www.pico-8.com\nversion 42\n"
#define CODE "-- nino\nlocal s = \"a b\"\nprinth(s .. #s .. 1 / 2)\n"
#define DATA                                                                                       \
    "__gfx__\n12ab\n00cf\n__gff__\n00a1\n__map__\n01fe\n0002\n__sfx__\n"                           \
    "010a0203189573f172\n__music__\n05 0a41423f\n"

static void assert_data(const uint8_t *rom)
{
    uint8_t wanted[ROM_SIZE];
    cart_blank_rom(wanted);
    static const int bytes[][2] = {{0, 0x21},      {1, 0xba},      {65, 0xfc},     {0x3001, 0xa1},
                                   {0x2000, 1},    {0x2001, 0xfe}, {0x2081, 2},    {0x3200, 0x58},
                                   {0x3201, 0xfa}, {0x3202, 0x7f}, {0x3203, 0x2e}, {0x3240, 1},
                                   {0x3241, 10},   {0x3242, 2},    {0x3243, 3},    {0x3100, 0x8a},
                                   {0x3101, 0x41}, {0x3102, 0xc2}, {0x3103, 0x3f}};
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        wanted[bytes[i][0]] = (uint8_t)bytes[i][1];
    assert_memory_equal(rom, wanted, ROM_SIZE);
}

typedef struct {
    const char *before, *from, *to, *after;
} Form;

static const Form forms[] = {
    {"", "", "", ""},
    {"", "\n", "\r\n", ""},
    {"", "\n", "\r", ""},
    {"", "\n", "\r\r\n", ""},
    {"", "\n", "\n\n", ""},
    {"", "\n", "  \t\n", ""},
    {"", "\n", "\xc2\xa0\n", ""},
    {"    ", "\n", "\n    ", ""},
    {"", " = ", "\xc2\xa0=\xe2\x80\xaf", ""},
    {"", "local", "\xe2\x80\x8blocal", ""},
    {"\n\n", "", "", "\n\n\n"},
    {"", "", "", "\x1a"},
    {"```lua\n", "", "", "```\n"},
    {"\n~~~\n", "", "", "~~~\nEnjoy it!\n"},
    {"", "nino", "niño 🎮", ""},
    {"", "12ab\n00cf", "12AB\n00CF", ""},
    {"", "__gfx__", "__GFX__", ""},
    {"", HEADER, "", ""},
    {"", "version 42\n", "", ""},
    {"", "05 0a41423f\n", "05 0a41423f", ""},
    {"", "05 0a41423f\n", "05 0a41423f intro\n-- a remark\n", ""},
    {"", "1 / 2)\n", "1 / 2)\n-->8\n", ""},
};

static const TextEncoding encodings[] = {
    {TEXT_UTF8, false},    {TEXT_UTF8, true},     {TEXT_UTF16LE, true}, {TEXT_UTF16BE, true},
    {TEXT_UTF16LE, false}, {TEXT_UTF16BE, false}, {TEXT_UTF32LE, true}, {TEXT_UTF32BE, true}};

static void check_form(const char *name, Span file, bool has_data)
{
    Play *play = shared_play();
    put_file(play, name, file);
    if (!play_load(play, name) || !play_frames(play, 1))
        fail_msg("%s in:\n%s", buffer_text(&play->error), file.at);
    assert_string_equal(buffer_text(&play->printed), "a b30.5\n");
    assert_string_equal(buffer_text(&play->notices), "");
    assert_int_equal(kabe_debug_cart_state(play->kabe).is_pico8, has_data);
    if (has_data)
        assert_data(kabe_debug_rom(play->kabe));
}

static void every_form_in_every_encoding_gives_the_same_cart(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        const Form *form = &forms[i / 2];
        bool is_p8 = i % 2;
        if (!is_p8 && !strstr(CODE, form->from))
            continue;
        Buffer text = {0};
        buffer_printf(&text, "%s%s", form->before, is_p8 ? HEADER "__lua__\n" CODE DATA : CODE);
        replace_all(&text, form->from, form->to);
        buffer_puts(&text, form->after);
        for (size_t e = 0; e < COUNT_OF(encodings); e++) {
            Buffer file = {0};
            text_encode(span_of(&text), encodings[e], &file);
            check_form(is_p8 ? "game.p8" : "game.lua", span_of(&file), is_p8);
            buffer_free(&file);
        }
        buffer_free(&text);
    }
}

static void other_forms_give_the_same_cart(void **state)
{
    (void)state;
    check_form("GAME.P8", text_span(HEADER DATA "__lua__\n" CODE), true);
    check_form("mí juego.lua", text_span(HEADER "__lua__\n" CODE DATA), true);
    check_form("game.txt", text_span("It's mine:\n```\n" HEADER "__lua__\n" CODE DATA "```"), true);
    check_form("game.p8", text_span(CODE DATA), true);
    check_form("game.p8", text_span("__lua__\n-- ni\xf1o\n" CODE DATA), true);
    check_form("game.lua", text_span("-- ni\xf1o\nlocal\xa0x\n" CODE), false);
    check_form("game", text_span("#!/usr/bin/env kabe\n" CODE), false);
    check_form("game.lua", text_span("local p8 = [[\n__lua__\n]]\n" CODE), false);
}

static void assert_code(const char *name, const char *file, const char *code)
{
    assert_string_equal(buffer_text(&load_bytes(name, text_span(file))->code.text), code);
}

static void stray_bytes_and_spaces_in_strings_keep_their_meaning(void **state)
{
    (void)state;
    assert_code("old.p8", "__lua__\ns='\x97\xa0' b=\x8b", "s='❎き' b=⬅\ufe0f\n");
    assert_code("ansi.lua", "s='ni\xf1o \x80'", "s='niño €'\n");
    assert_code("a.lua", "s\xc2\xa0='\xc2\xa0'", "s ='\xc2\xa0'\n");
    assert_code("a.p8", "s\xc2\xa0='\xc2\xa0'", "s =' '\n");
}

static void the_first_line_can_ask_for_pico8(void **state)
{
    (void)state;
    const Cart *cart = load_bytes("main.lua", text_span(CART_PICO8_LINE "\nx=1\n"));
    assert_int_equal(cart->dialect, DIALECT_PICO8);
    assert_int_equal(source_place(&cart->code, 0).line, 2);
}

static void what_is_no_cart_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "a.p8: this file is empty"},
        {"\xef\xbb\xbf \r\n\n", "a.p8: this file is empty"},
        {HEADER, "ends after its header"},
        {HEADER "__gfx__\n00\n0z\n", "a.p8:5: 'z' cannot stand in the __gfx__ section"},
        {"__lua__\nx=1\n__map__\n__lua__\n", "a.p8:4: this is a second __lua__"},
        {"\n<!DOCTYPE html>", "a web page"},
        {"{\\rtf1", "rich text"},
        {"\xff\xd8\xff\xe0", "JPEG"},
        {"\033Lua", "compiled Lua"},
        {"\x89PNG\r\n\x1a\n", "damaged: the file is cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_bytes_refused("a.p8", text_span(cases[i][0]), cases[i][1]);
    assert_bytes_refused("a.p8", (Span){"\1\0\0\2\3", 5}, "neither text");
    assert_bytes_refused("a.p8.rom", (Span){"\1\0\0\2\3", 5}, "32768 bytes");

    Play *play = shared_play();
    play_file(play, "game/other.lua", "x=1");
    assert_refused(play, "gone.p8", "gone.p8: there is no such file");
    assert_refused(play, "game", "game: this folder has no main.lua");
}

static void data_beyond_a_section_warns_once(void **state)
{
    (void)state;
    Play *play = shared_play();
    play_file(play, "a.p8", "__gff__\n01\n02\n03\n04\n");
    assert_int_equal(load_cart(play, "a.p8")->rom[MEM_MUSIC], 0x41);
    assert_string_equal(buffer_text(&play->notices), "a.p8:4: warning: __gff__ holds 2 rows of 256 "
                                                     "digits; what lies beyond them is ignored\n");
}

static void assert_place(const Cart *cart, const char *word, const char *file, int line)
{
    const char *text = buffer_text(&cart->code.text);
    assert_contains(text, word);
    Place place = source_place(&cart->code, (size_t)(strstr(text, word) - text));
    assert_string_equal(place.file, file);
    assert_int_equal(place.line, line);
}

static void includes_keep_their_own_files_and_lines(void **state)
{
    (void)state;
    Play *play = shared_play();
    play_file(play, "g/a.p8",
              HEADER "__lua__\nfirst()\n  #INCLUDE lib\\my file.txt -- why\nthen_()\n"
                     "#include tabs.p8:1\n--[[\n#include no\n]]\ns='\\z\n#include no'\n"
                     "n=\n#include\nlast()\n");
    play_file(play, "g/lib/my file.txt", "\r\nlibrary()\r\n#include near.lua\r\n#include far.lua");
    play_file(play, "g/lib/near.lua", "near()");
    play_file(play, "g/far.lua", "far()");
    play_file(play, "g/tabs.p8",
              HEADER "__lua__\nzero()\n-->8\n\none()\n-->8\ntwo()\n__gfx__\n11\n");
    const Cart *cart = load_cart(play, "g/a.p8");
    assert_place(cart, "first", "g/a.p8", 4);
    assert_place(cart, "library", "g/lib/my file.txt", 2);
    assert_place(cart, "near", "g/lib/near.lua", 1);
    assert_place(cart, "far", "g/far.lua", 1);
    assert_place(cart, "then_", "g/a.p8", 6);
    assert_place(cart, "one", "g/tabs.p8", 7);
    assert_place(cart, "last", "g/a.p8", 15);
    assert_null(strstr(cart->code.text.data, "zero"));
    assert_null(strstr(cart->code.text.data, "two"));
    assert_int_equal(cart->rom[0], 0);
}

static void bad_includes_name_the_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\n#include gone.lua", "a.p8:2: cannot include gone.lua: there is no such file"},
        {"#include a.p8", "a.p8:1: cannot include a.p8: it is already being included"},
        {"#include b.lua", "c.lua:1: cannot include ./x/../b.lua: it is already being included"},
        {"#include plain.lua:1", "no such tab"},
        {"#include x", "it is a folder"},
        {"#include .", "it is a folder"},
        {"#include binary", "it is not a text file"},
        {"#include many.lua", "1000 includes"}};
    Play *play = shared_play();
    play_file(play, "b.lua", "#include c.lua");
    play_file(play, "c.lua", "#include ./x/../b.lua");
    play_file(play, "x/y", "");
    play_file(play, "plain.lua", "");
    put_file(play, "binary", (Span){"\x7f\0\0\0", 4});
    Buffer many = {0};
    for (int i = 0; i < 1000; i++)
        buffer_puts(&many, "#include plain.lua\n");
    put_file(play, "many.lua", span_of(&many));
    buffer_free(&many);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        play_file(play, "a.p8", cases[i][0]);
        assert_refused(play, "a.p8", cases[i][1]);
    }
}

static void a_source_file_may_have_4_mib(void **state)
{
    (void)state;
    Buffer text = {0};
    memset(buffer_extend(&text, TEXT_FILE_LIMIT), '-', TEXT_FILE_LIMIT);
    assert_int_equal(load_bytes("a.lua", span_of(&text))->code.text.size, TEXT_FILE_LIMIT + 1);
    buffer_put(&text, '-');
    assert_bytes_refused("a.lua", span_of(&text), "the limit is 4 MiB");
    Play *play = shared_play();
    put_file(play, "big.lua", span_of(&text));
    play_file(play, "a.p8", "#include big.lua");
    assert_refused(play, "a.p8", "a.p8:1: cannot include big.lua: it is over the limit of 4 MiB");
    play_file(play, "a.lua", "require('big')");
    assert_false(play_load(play, "a.lua") && play_frames(play, 1));
    assert_contains(buffer_text(&play->error), "the limit is 4 MiB");
    buffer_free(&text);
}

static void a_folder_has_assets_and_modules(void **state)
{
    (void)state;
    Play *play = shared_play();
    play_file(play, "g/main.lua",
              "printh(require('a.b') .. require('c') .. require('a/d.lua')) require('gone')");
    play_file(play, "g/a/b.lua", "\xef\xbb\xbfreturn 1");
    play_file(play, "g/c/init.lua", "return 2");
    play_file(play, "g/a/d.lua", "return 3");
    play_file(play, "g/assets.p8", HEADER "__lua__\n#include ignored\n" DATA);
    assert_true(play_load(play, "g"));
    assert_data(kabe_debug_rom(play->kabe));
    assert_false(play_frames(play, 1));
    assert_string_equal(buffer_text(&play->printed), "123\n");
    assert_contains(buffer_text(&play->error), "g/main.lua:1: cannot require 'gone'");
    play_file(play, "g/assets.p8", "sprites go here");
    assert_refused(play, "g", "g/assets.p8: this file has no sections");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_in_every_encoding_gives_the_same_cart),
        cmocka_unit_test(other_forms_give_the_same_cart),
        cmocka_unit_test(stray_bytes_and_spaces_in_strings_keep_their_meaning),
        cmocka_unit_test(the_first_line_can_ask_for_pico8),
        cmocka_unit_test(what_is_no_cart_is_refused_with_the_cause),
        cmocka_unit_test(data_beyond_a_section_warns_once),
        cmocka_unit_test(includes_keep_their_own_files_and_lines),
        cmocka_unit_test(bad_includes_name_the_line),
        cmocka_unit_test(a_source_file_may_have_4_mib),
        cmocka_unit_test(a_folder_has_assets_and_modules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
