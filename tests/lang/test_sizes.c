/* Code at the edges of what Lua can hold, and errors on the author's own lines. */
#include "play.h"

static Buffer repeated(const char *start, const char *open, const char *middle, const char *close,
                       int count)
{
    Buffer code = {0};
    buffer_puts(&code, start);
    for (int i = 0; i < count; i++)
        buffer_puts(&code, open);
    buffer_puts(&code, middle);
    for (int i = 0; i < count; i++)
        buffer_puts(&code, close);
    buffer_puts(&code, "\nprinth(x)");
    return code;
}

static void assert_both_print(Buffer code, const char *printed)
{
    assert_prints(DIALECT_PICO8, code.data, printed);
    assert_prints(DIALECT_LUA, code.data, printed);
    buffer_free(&code);
}

static void assert_both_fail(Buffer code, const char *part)
{
    assert_fails(DIALECT_PICO8, code.data, part);
    assert_fails(DIALECT_LUA, code.data, part);
    buffer_free(&code);
}

#define ONE "t={n=1} "

static void a_hundred_levels_run(void **state)
{
    (void)state;
    assert_both_print(repeated("x=", "(", "1", ")", 100), "1\n");
    assert_both_print(repeated(ONE "x=", "t.n+(", "1", ")", 90), "91\n");
    assert_both_print(repeated(ONE "x=t and ", "t.n*(", "1", ")", 90), "1\n");
    assert_both_print(repeated(ONE, "if t.n+1>0 and t.n-1<1 then ", "x=1", " end", 100), "1\n");
    assert_both_print(repeated(ONE "l={1}", "for v in all(l) do ", "x=v", " end", 30), "1\n");
}

static void deeper_is_refused(void **state)
{
    (void)state;
    const char *said = "nested more than 100 levels";
    assert_both_fail(repeated("x=", "(", "1", ")", 101), said);
    assert_both_fail(repeated("x=", "{", "", "}", 100000), said);
    assert_both_fail(repeated("", "do ", "", " end", 100000), said);
    assert_both_fail(repeated("x=", "not ", "1", "", 100000), said);
    assert_both_fail(repeated("x=", "2^", "1", "", 100000), said);
    assert_both_fail(repeated("x=", "1+", "1", "", 100000), "operations in a row");
    assert_both_fail(repeated("x=t", ".t", "", "", 100000), "operations in a row");
}

static void long_code_runs(void **state)
{
    (void)state;
    assert_both_print(repeated(ONE "x=", "t.n+", "0", "", 900), "900\n");
    assert_both_print(repeated(ONE "x=", "t.n*t.n+", "0", "", 300), "300\n");
    assert_both_print(
        repeated(ONE "if nil then ", "elseif t.n+1<0 then ", "else x=1 end", "", 2000), "1\n");
    assert_both_print(repeated(ONE "x=#{", "t.n+1,", "}", "", 5000), "5000\n");
}

/* Each link leaves x at 1. After `t and`, no part of the chain can become a statement. */
static void a_thousand_operations_in_a_row_run_and_more_are_refused(void **state)
{
    (void)state;
    static const char *const both[] = {"*t.n",  "\\t.n", "%t.m",     "+t.z",    "-t.z",
                                       "&t.n",  "|t.n",  "~t.z",     "<<t.z",   ">>t.z",
                                       "..t.s", "..''",  " and t.n", " or t.n", "/t.n"};
    static const char *const pico8_only[] = {">>>t.z", "<<>t.z", ">><t.z", "^^t.z",
                                             "*n",     "<<8>>8", "&-1&255"};
    static const char *const starts[] = {
        "t={n=1,m=2,z=0,s=''} local n=1 n=n x=flr(t.n", "t={n=1,m=2,z=0,s=''} n=1 x=t and flr(t.n",
        "t=setmetatable({n=1,m=2,z=0,s=''},{__add=max,__mul=max}) n=1 x=t and flr(t.n"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (size_t j = 0; j < COUNT_OF(both); j++) {
            assert_both_print(repeated(starts[i], both[j], ")", "", 1000), "1\n");
            assert_both_fail(repeated(starts[i], both[j], ")", "", 1001),
                             "1000 operations in a row");
        }
        for (size_t j = 0; j < COUNT_OF(pico8_only); j++) {
            Buffer code = repeated(starts[i], pico8_only[j], ")", "", j < 5 ? 1000 : 500);
            assert_prints(DIALECT_PICO8, code.data, "1\n");
            buffer_free(&code);
        }
    }
}

static void a_thousand_suffixes_in_a_row_run_and_more_are_refused(void **state)
{
    (void)state;
    static const char *const suffixes[] = {".t", "[1]", "()", ":f()"};
    const char *start = "t=setmetatable({},{__call=function() return t end}) "
                        "t.t,t[1],t.f,t.n=t,t,t,1 x=t";
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        assert_both_print(repeated(start, suffixes[i], ".n", "", 999), "1\n");
        assert_both_fail(repeated(start, suffixes[i], ".n", "", 1000), "operations in a row");
    }
}

static void long_chains_keep_their_order_and_their_errors(void **state)
{
    (void)state;
    Buffer code = repeated("o=setmetatable({},{__concat=function(a,b) return #b..'' end}) x='<'..o",
                           "..'ab'", "", "", 300);
    assert_both_print(code, "<600\n");
    assert_both_fail(repeated(ONE "x=t.n", "*t.n", "*t.gone", "", 500), "'t.gone' is nil");
    assert_both_fail(repeated(ONE "x=t.n", "*t.n", "*t.gone", "*t.n", 400), "'t.gone' is nil");
    assert_both_fail(repeated(ONE "x=t.n", "..t.n", "..t.gone", "..t.n", 400), "'t.gone' is nil");
}

static void the_emitter_leaves_the_author_all_200_locals(void **state)
{
    (void)state;
    for (int count = 175; count <= 200; count++)
        assert_both_print(repeated(ONE, "local v=t.n*t.n+t.n/t.n ", "x=v+v*v", "", count), "6\n");
}

static void errors_carry_the_authors_line(void **state)
{
    (void)state;
    assert_fails(DIALECT_PICO8, "t={a=1}\nx=t.a*t.a+\n t.a/\n t.a+\n t.b*t.a", "test.p8:8: ");
    assert_fails(DIALECT_PICO8, "s='a'..1\nfor v in all(5) do\nend", "test.p8:5: ");
    assert_fails(DIALECT_PICO8, "x=1\ngoto nowhere", "test.p8:5: ");
    assert_fails(DIALECT_PICO8, "c=cocreate(function()\nx=1*y end)\nassert(coresume(c))",
                 "test.p8:5: ");

    Play *play = play_create();
    play_file(play, "lib.lua", "function f(v)\n return 'a'..v*2\nend\n");
    play_load_code(play, DIALECT_PICO8, "#include lib.lua\nf(1)\nf()");
    assert_false(play_frames(play, 1));
    assert_contains(play->error.data, "lib.lua:2: ");
    assert_contains(play->error.data, "test.p8:6");
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_levels_run),
        cmocka_unit_test(deeper_is_refused),
        cmocka_unit_test(long_code_runs),
        cmocka_unit_test(a_thousand_operations_in_a_row_run_and_more_are_refused),
        cmocka_unit_test(a_thousand_suffixes_in_a_row_run_and_more_are_refused),
        cmocka_unit_test(long_chains_keep_their_order_and_their_errors),
        cmocka_unit_test(the_emitter_leaves_the_author_all_200_locals),
        cmocka_unit_test(errors_carry_the_authors_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
