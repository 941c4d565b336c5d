/* What an editor is told. In each text here, | stands for the cursor. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "console/review.h"
#include "lang/services/lua_docs.h"
#include "play.h"
#include "script/api/call_table.h"

static const CodeLanguage lua = {DIALECT_LUA, call_docs}, pico8 = {DIALECT_PICO8, call_docs};

typedef struct {
    char text[1024], answer[2048];
    CodeFile files[2];
    CodeCart cart;
    CodeCursor cursor;
} Desk;

static Desk desk;

static Span span(const char *text)
{
    return (Span){text, strlen(text)};
}

static void lay_out(CodeLanguage language, const char *main, const char *part)
{
    int at = (int)strcspn(main, "|");
    snprintf(desk.text, sizeof desk.text, "%.*s%s", at, main, main + at + (main[at] != '\0'));
    desk.files[0] = (CodeFile){"game/main.lua", span(desk.text)};
    desk.files[1] = (CodeFile){"game/lib/part.lua", span(part)};
    desk.cart = (CodeCart){language, desk.files, 2};
    desk.cursor = (CodeCursor){0, (uint32_t)at};
    desk.answer[0] = '\0';
}

/* Returns a letter for each byte's kind. */
static const char *colours(CodeLanguage language, const char *text)
{
    CodeState state = 0;
    char *out = desk.answer;
    for (Span rest = span(text), line; span_take_line(&rest, &line, false); *out++ = '\n') {
        CodeState quick = code_colour_line(language, state, line, NULL);
        state = code_colour_line(language, state, line, (uint8_t *)out);
        assert_int_equal(quick, state);
        for (size_t i = 0; i < line.size; i++, out++)
            *out = " kcns-bf.d!"[(int)*out];
    }
    out[-1] = '\0';
    return desk.answer;
}

static void each_piece_of_a_line_has_its_colour(void **state)
{
    (void)state;
    assert_string_equal(colours(lua, "if btn(0) then go(1e-3, 'a', nil) end -- hi"),
                        "kk bbb.n. kkkk ff.nnnn. sss. ccc. kkk -----");
    assert_string_equal(colours(lua, "p.map = math.pi // 2"), " .    . bbbb.bb .. n");
    assert_string_equal(colours(pico8, "x=1do math() // no"), " .nkk ffff.. -----");
    assert_string_equal(colours(pico8, "#include a.lua"), "dddddddddddddd");
    assert_string_equal(colours(lua, "f(★、)"), "f.ccc!!!.");
}

static void half_typed_code_colours_only_what_it_must(void **state)
{
    (void)state;
    assert_string_equal(colours(lua, "a = \"op\nb = 1"), "  . sss\n  . n");
    assert_string_equal(colours(lua, "--[=[ a\n]] b\n]=] 1"), "-------\n----\n--- n");
    assert_string_equal(colours(lua, "'a\\\nb' 1 'c\\z\n\n d' 2"), "sss\nss n ssss\n\nsss n");
}

static void a_line_says_how_to_indent(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        bool closes, opens;
    } cases[] = {{"if a then", false, true},
                 {"elseif b then -- end", true, true},
                 {"if (a) b() else c()", 0, 0},
                 {"end)", true, false},
                 {"each(function(x)", false, true},
                 {"for i=1,2 do f() end", false, false},
                 {"else", true, true},
                 {"s = 'do'", false, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CodeIndent indent = code_indent_line(lua, 0, span(cases[i].line));
        assert_int_equal(indent.closes, cases[i].closes);
        assert_int_equal(indent.opens, cases[i].opens);
    }
}

static const char *choices(CodeLanguage language, const char *main, const char *part)
{
    CodeChoice found[8];
    CodeRange replaced;
    lay_out(language, main, part);
    int count = code_complete(&desk.cart, desk.cursor, &replaced, found, COUNT_OF(found));
    for (int i = 0, size = 0; i < count; i++)
        size += sprintf(desk.answer + size, "%s%s", i ? " " : "", found[i].name);
    return desk.answer;
}

static void completion_offers_what_is_in_scope(void **state)
{
    (void)state;
    assert_string_equal(choices(lua, "spot=1 function f(speed) local spin=2 if sp|", "spawn=1"),
                        "speed spin spawn spot split spr sprhit");
    assert_string_equal(choices(lua, "function f(zed) local zip zip=1 end z|", "local zoo"), "");
    assert_string_equal(choices(lua, "#include lib/part.lua\nz|", "local zoo"), "zoo");
    assert_string_equal(choices(lua, "function f(zed)\n if a then\nfunction g(zip) z|", ""), "zip");
    assert_string_equal(choices(lua, "for zi,zv in pairs(t) do g(z|", ""), "zi zv");
    assert_string_equal(choices(lua, "if a then local zed else z|", ""), "");
    assert_string_equal(choices(pico8, "do local zed\nif (a) b() else c()\nz|", ""), "zed");
    assert_string_equal(choices(lua, "local zed = z|", ""), "");
    assert_string_equal(choices(lua, "ending = 1 end|", ""), "end ending");
    assert_string_equal(choices(lua, "function _u|", ""), "_update _update60");
    assert_string_equal(choices(lua, "CIRC|", ""), "circ circfill");
    assert_string_equal(choices(pico8, "requ|", ""), "");
    assert_string_equal(choices(lua, "-- sp|", ""), "");
    assert_string_equal(choices(lua, "print('sp|", ""), "");
    assert_string_equal(choices(lua, "local sp|", ""), "");
}

static void completion_offers_a_tables_fields(void **state)
{
    (void)state;
    const char *part = "hero = {x = 1, bag = {gold = 0}} hero.y = 2 bat = {wing = 1}\n"
                       "function hero:jump() self.air = true end";
    assert_string_equal(choices(lua, "f(hero.|", part), "air bag jump x y");
    assert_string_equal(choices(lua, "hero.|\nfoo()", part), "air bag jump x y");
    assert_string_equal(choices(lua, "hero.bag.|", part), "gold");
    assert_string_equal(choices(lua, "hero:|", part), "jump");
    assert_string_equal(choices(lua, "function bat:fly() self.|", part), "fly wing");
    assert_string_equal(choices(lua, "for e in all(es) do e.w|", part), "wing");
    assert_string_equal(choices(lua, "math.fl|", part), "floor");
}

/* Returns the signature, with < and > round the current parameter. */
static const char *signature(const char *main, const char *part)
{
    CodeHelp help;
    lay_out(lua, main, part);
    if (code_signature(&desk.cart, desk.cursor, &help))
        sprintf(desk.answer, "%.*s<%.*s>%s", (int)help.parameter_start, help.signature,
                (int)(help.parameter_end - help.parameter_start),
                help.signature + help.parameter_start, help.signature + help.parameter_end);
    return desk.answer;
}

static void a_call_shows_its_current_argument(void **state)
{
    (void)state;
    const char *part = "function go(dx, ...) end function a:hit(by) end a.fly = function(me, to)";
    assert_string_equal(signature("circ(f(1, 2), {3, 4}, (|", ""),
                        "circ(x, y, <[radius]>, [colour])");
    assert_string_equal(signature("pset('a,b|", ""), "pset(<x>, y, [colour])");
    assert_string_equal(signature("go(1, 2, 3|)", part), "go(dx, <...>)");
    assert_string_equal(signature("a:hit(|", part), "hit(<by>)");
    assert_string_equal(signature("a:fly(|", part), "fly(me, <to>)");
    assert_string_equal(signature("cls(1, |", ""), "<>cls([colour])");
    assert_string_equal(signature("cls(1)|", ""), "");
    assert_string_equal(signature("foreach(t, function() |", ""), "");
    assert_string_equal(signature("local function cls(mine) end cls(|", ""), "cls(<mine>)");
}

static void a_word_has_help(void **state)
{
    (void)state;
    CodeHelp help;
    lay_out(lua, "x = fl|r(1)", "");
    assert_true(code_help(&desk.cart, desk.cursor, &help));
    assert_string_equal(help.summary, call_find(call_docs, span("flr"), DIALECT_LUA)->summary);
    assert_true(help.name.start == 4 && help.name.end == 7);
    lay_out(lua, "|hop()", "-- No.\n\n-- Leaves the\n-- ground.\nfunction hop(high) end");
    assert_true(code_help(&desk.cart, desk.cursor, &help));
    assert_string_equal(help.summary, "Leaves the ground.");
    lay_out(lua, "elseif|", "");
    assert_true(code_help(&desk.cart, desk.cursor, &help));
    assert_contains(help.example, "elseif");
}

static void assert_defined_at(const char *main, const char *part, int file, const char *text)
{
    CodeRange found;
    lay_out(lua, main, part);
    assert_true(code_definition(&desk.cart, desk.cursor, &found));
    assert_int_equal(found.file, file);
    assert_memory_equal(desk.files[file].text.at + found.start, text, strlen(text));
}

static void a_name_leads_to_its_definition(void **state)
{
    (void)state;
    assert_defined_at("x = 1 function f(x) return |x end", "", 0, "x) return");
    assert_defined_at("local x = 1 do local x = x| + 1", "", 0, "x = 1");
    assert_defined_at("function f() n = 2 end g(|n)", "function _init() n = 0 end", 1, "n = 0");
    assert_defined_at("a = {hp = 1} g(b.h|p)", "b = {hp = 2}", 1, "hp = 2");
    assert_defined_at("require 'lib.pa|rt'", "first", 1, "first");
    assert_defined_at("#include lib/pa|rt.lua", "first", 1, "first");
}

static void unsaved_text_gets_errors_and_hints_at_their_bytes(void **state)
{
    (void)state;
    ReviewNote notes[4];
    lay_out(lua, "require 'lib.part'\nscore = 1", "\n\tprint('é',\tscroe)");
    ReviewRequest request = {.cart = desk.cart};
    assert_int_equal(review_cart(&request, notes, 4), 1);
    assert_int_equal(notes[0].message.severity, KABE_HINT);
    assert_true(notes[0].place.file == 1 && notes[0].place.start == 14 && notes[0].place.end == 19);
    lay_out(pico8, "x = 1\nif x = 2 then end", "");
    request.cart = desk.cart;
    assert_int_equal(review_cart(&request, notes, 4), 1);
    assert_int_equal(notes[0].message.severity, KABE_ERROR);
    assert_true(notes[0].place.file == 0 && notes[0].place.start == 11 && notes[0].place.end == 12);
    lay_out(lua, "", "");
    request.cart = desk.cart;
    assert_int_equal(review_cart(&request, notes, 4), 0);
}

static void ask_everything(const CodeCart *cart, CodeCursor cursor)
{
    CodeChoice found[4];
    CodeRange range;
    CodeHelp help;
    size_t size = cart->files[0].text.size;
    code_complete(cart, cursor, &range, found, COUNT_OF(found));
    assert_true(range.start <= cursor.offset && cursor.offset <= range.end && range.end <= size);
    if (code_signature(cart, cursor, &help) || code_help(cart, cursor, &help))
        assert_true(help.name.end <= size && help.parameter_end <= strlen(help.signature));
    if (code_definition(cart, cursor, &range))
        assert_true(range.end <= size);
}

/* The text has a block of its own, so that a sanitizer sees any read beyond it. */
static void any_text_gets_answers_inside_it(void **state)
{
    (void)state;
    static const char *const pieces[] = {"function ",
                                         "local ",
                                         "for ",
                                         "do ",
                                         "end ",
                                         "if ",
                                         "else ",
                                         "a",
                                         "self",
                                         "spr",
                                         ".",
                                         ":",
                                         ",",
                                         "=",
                                         "(",
                                         ")",
                                         "{",
                                         "}",
                                         "'",
                                         "\\",
                                         "\n",
                                         "[[",
                                         "--",
                                         "0x",
                                         "<",
                                         "★",
                                         "\xe3",
                                         " ",
                                         "\nfunction a",
                                         "require",
                                         "#include "};
    Dice dice = {7};
    for (int trial = 0; trial < 4000; trial++) {
        Buffer text = {0};
        for (int count = dice_between(&dice, 1, 20); count > 0; count--)
            buffer_puts(&text, pieces[dice_between(&dice, 0, COUNT_OF(pieces) - 1)]);
        char *exact = malloc(text.size);
        assert_non_null(exact);
        CodeFile file = {"a.lua", {memcpy(exact, text.data, text.size), text.size}};
        ask_everything(&(CodeCart){trial % 2 ? lua : pico8, &file, 1},
                       (CodeCursor){0, (uint32_t)dice_between(&dice, 0, (int)text.size)});
        free(exact);
        buffer_free(&text);
    }
}

static void the_help_on_lua_is_true(void **state)
{
    (void)state;
    for (const LanguageTopic *topic = language_topics; topic->name; topic++) {
        for (Dialect dialect = DIALECT_PICO8; dialect <= DIALECT_LUA; dialect++) {
            Play *play = play_code(dialect, topic->example);
            assert_string_equal(buffer_text(&play->error), "");
            assert_string_equal(buffer_text(&play->notices), "");
            play_destroy(play);
        }
    }
    Buffer code = {0};
    buffer_puts(&code, "local listed = {}\n");
    for (const CallDoc *row = lua_library_docs; row->summary; row++)
        buffer_printf(&code, "listed['%s'] = assert(%s)\n", row->name, row->name);
    buffer_puts(&code, "for library in all{'math', 'string', 'table', 'utf8', 'coroutine'} do\n"
                       "  for name in pairs(_G[library]) do\n"
                       "    if not listed[library .. '.' .. name] then printh(name) end\n"
                       "  end\n"
                       "end");
    assert_prints(DIALECT_LUA, code.data, "");
    buffer_free(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_of_a_line_has_its_colour),
        cmocka_unit_test(half_typed_code_colours_only_what_it_must),
        cmocka_unit_test(a_line_says_how_to_indent),
        cmocka_unit_test(completion_offers_what_is_in_scope),
        cmocka_unit_test(completion_offers_a_tables_fields),
        cmocka_unit_test(a_call_shows_its_current_argument),
        cmocka_unit_test(a_word_has_help),
        cmocka_unit_test(a_name_leads_to_its_definition),
        cmocka_unit_test(unsaved_text_gets_errors_and_hints_at_their_bytes),
        cmocka_unit_test(any_text_gets_answers_inside_it),
        cmocka_unit_test(the_help_on_lua_is_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
