/* Small .p8 carts whose results the optimiser could easily change. */
#include "console/console.h"
#include "kabe_debug.h"
#include "play.h"
#include "script/vm/state.h"

/* Each case is code and what it prints, both as it runs headless and as it does in the window. */
static void assert_cases(const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        Play *play = play_create();
        kabe_debug_allow_assignments(play->kabe, i % 2);
        if (play_load_code(play, DIALECT_PICO8, cases[i / 2][0]))
            play_frames(play, 1);
        assert_string_equal(buffer_text(&play->error), "");
        assert_string_equal(buffer_text(&play->printed), cases[i / 2][1]);
        play_destroy(play);
    }
}

#define GROWS "local x=4 local function grow() x+=8 return 2 end "

static void a_call_reads_a_local_at_once_and_an_operator_reads_it_last(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {GROWS "printh(min(x,grow()+9))", "4\n"},
        {GROWS "printh(bor(x,grow()))", "6\n"},
        {GROWS "printh(flr(x)+grow())", "6\n"},
        {GROWS "printh(x..grow())", "42\n"},
        {GROWS "printh(x+grow())", "14\n"},
        {GROWS "printh(x^grow())", "144\n"},
        {GROWS "x/=grow() printh(x)", "6\n"},
        {"x=4 function grow() x+=8 return 2 end printh(x*grow())", "8\n"},
        {"t={5} old=t function swap() t={7} return 1 end t[swap()]+=1 printh(old[1]..t[1])",
         "67\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

#define COUNTS "n=10 function tick() n+=10 return 1 end "

static void metamethods_run_in_the_order_of_the_text(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {COUNTS "o=setmetatable({},{__index=tick}) printh(o.a..n+1)", "121\n"},
        {COUNTS "o=setmetatable({},{__lt=tick}) a,b=o<o,n*2 printh(b)", "40\n"},
        {COUNTS "m={__eq=tick} a,b=setmetatable({},m)==setmetatable({},m),n*2 printh(b)", "40\n"},
        {COUNTS
         "o=setmetatable({},{__index=function() tick() return function(_,v) printh(v) end end})"
         "o:say(n+1) o:★(n+1)",
         "21\n31\n"},
        {COUNTS "coresume(cocreate(function() local no a,b=tick(),no*2 end)) printh(n)", "20\n"},
        {"o=setmetatable({},{__mul=max}) printh(coresume(cocreate(function() x=o<<1 end))or "
         "'fails')",
         "fails\n"},
        {"function deep(n) return n>0 and deep(n-1)+1 or 0 end "
         "printh(setmetatable({},{__concat=function() return deep(500) end})..'')",
         "500\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

#define USES_SUB "o=setmetatable({},m) printh((o-1).v)"
#define GIVES "f=function() return {v=8} end m={} "

static void a_metamethod_may_have_a_name_that_is_built(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {GIVES "m[chr(95,95,115,117,98)]=f " USES_SUB, "8\n"},
        {GIVES "k='_' k..=k m={[k..'sub']=f} " USES_SUB, "8\n"},
        {GIVES "rawset(m,split('_'..'_sub,x')[1],f) " USES_SUB, "8\n"},
        {GIVES "_ENV['raw'..'set'](m,'_'..'_sub',f) " USES_SUB, "8\n"},
        {GIVES "o=setmetatable({},m) getmetatable(o)['_'..'_sub']=f printh((o-1).v)", "8\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

static void loops_in_line_do_what_the_functions_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"for v in all(setmetatable({},{__index={1}})) do printh(v) end", ""},
        {"for v in all(setmetatable({1},{__index={0,2}})) do printh(v) end", "1\n2\n"},
        {"for v in all(false) do end foreach(false,printh) printh(all(false)()==nil)", "true\n"},
        {"t={1} for k,v in pairs(t) do setmetatable(t,{__index={0,2}}) printh(v) end", "1\n"},
        {"for k,v in pairs{-1} do for i=2,1,v do printh(i) end end", "2\n1\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

static void nothing_is_assumed_of_lengths_or_of_callbacks(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"s='x' for i=1,15 do s..=s end local n=#s printh(n<0 and #sub(s,2)+1<0)", "true\n"},
        {"local function _init(n) printh(max(n,-1)) end _init(5)", "5\n0\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

static void numbers_seem_to_have_no_metatable(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"printh(getmetatable(1)==nil and getmetatable(setmetatable({},{__metatable=5})))", "5\n"},
        {"o=setmetatable({},{__le=function(a) return a==1 end}) printh(1<=o) printh(o<=1)",
         "true\nfalse\n"},
        {"o=setmetatable({},{__lt=function(a) return a==1 end}) printh(1<=o) printh(o<=1)",
         "true\nfalse\n"},
        {"o=setmetatable({},{__add=function() end,__mul=type}) a,b=o+1,'2'*o printh(tostr(a)..b)",
         "[nil]string\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
    assert_fails(DIALECT_PICO8, "x=1 x=x<=gone", "'gone' is nil");
    assert_fails(DIALECT_PICO8, "x=1 x=gone<=x", "'gone' is nil");
}

static void a_one_line_condition_needs_only_to_start_with_a_bracket(void **state)
{
    (void)state;
    const char *code = "n=1\nwhile (n)<4 n+=1\nif (n+1)%2==1 and n>3 printh(n) else printh'no'\n"
                       "if (n)>9 printh'no'\nprinth'end'";
    for (Dialect dialect = 0; dialect < 2; dialect++) {
        assert_prints(dialect, code, "4\nend\n");
        assert_fails(dialect, "if n<4 n=1", "'then' is missing");
        assert_fails(dialect, "if (n)<4 than n=1 end", "did you mean 'then'");
        assert_fails(dialect, "if (n)<4 than\nn=1 end", "did you mean 'then'");
        assert_fails(dialect, "if (n)=4 then end", "'=='");
        assert_fails(dialect, "if (n)+1=4 then end", "'=='");
    }
}

#define RENEWS "t={1} old=t function renew() t={2} return 1 end function f() "

static void a_global_table_is_read_before_its_key_and_its_value(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {RENEWS "printh(t[renew()]) end f()", "1\n"},
        {RENEWS "t.x=renew() printh(old.x) end f()", "1\n"},
        {RENEWS "t[renew()]=5 printh(old[1]..t[1]) end f()", "52\n"},
        {"function f() t.x=1 end function g() t={} end local ok,e=coresume(cocreate(f)) "
         "printh(sub(e,-12))",
         "(global 't')\n"},
        {"local a=1 local a,b=2,a printh(a..b)", "21\n"},
        {"a=1 local a,b=2,function() return a end printh(a..b())", "21\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

static void a_local_copy_of_a_built_in_is_that_built_in(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"local flr,least=flr,min printh(flr(7/2)..least(3,2)..flr(nil))", "320\n"},
        {"local flr,ceil=ceil,flr printh(flr(0.5)..ceil(0.5))", "10\n"},
        {"local flr=flr flr=ceil printh(flr(0.5))", "1\n"},
        {"local each,walk=all,pairs for v in each{4} do for k,w in walk{v} do printh(k..w) end end",
         "14\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
}

#define SHOWS "for k,v in pairs(t) do printh(k) "

static void pairs_finds_what_lies_beyond_a_list(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"t={1,2,nil,4} " SHOWS "end", "1\n2\n4\n"},
        {"t={1,2,nil,4} " SHOWS "t[k]=nil end", "1\n2\n4\n"},
        {"t={1,2,3} " SHOWS "deli(t) end", "1\n2\n"},
        {"t={1,2,x=3} " SHOWS "end", "1\n2\nx\n"},
        {"t={nil,2} " SHOWS "end", "2\n"},
    };
    assert_cases(cases, COUNT_OF(cases));
    /* Without this the results would be the same, but each such loop slower. */
    Play *play = play_code(DIALECT_PICO8, "");
    assert_non_null(play->kabe->script->hash_part.none);
    play_destroy(play);
}

/* Lua allows a function 255 upvalues, which these locals nearly use up. */
static void a_function_may_use_very_many_globals_and_locals(void **state)
{
    (void)state;
    Buffer code = {0};
    for (int i = 0; i < 400; i++)
        buffer_printf(&code, i < 180 ? "local v%d=rnd(0)+1 " : "v%d=rnd(0)+1 ", i);
    buffer_puts(&code, "function sum() local n=0 ");
    for (int i = 0; i < 400; i++)
        buffer_printf(&code, "n+=v%d ", i);
    buffer_puts(&code, "return n end printh(sum())");
    const char *const cases[][2] = {{code.data, "400\n"}};
    assert_cases(cases, COUNT_OF(cases));
    buffer_free(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_reads_a_local_at_once_and_an_operator_reads_it_last),
        cmocka_unit_test(metamethods_run_in_the_order_of_the_text),
        cmocka_unit_test(a_metamethod_may_have_a_name_that_is_built),
        cmocka_unit_test(loops_in_line_do_what_the_functions_do),
        cmocka_unit_test(nothing_is_assumed_of_lengths_or_of_callbacks),
        cmocka_unit_test(a_global_table_is_read_before_its_key_and_its_value),
        cmocka_unit_test(a_function_may_use_very_many_globals_and_locals),
        cmocka_unit_test(a_local_copy_of_a_built_in_is_that_built_in),
        cmocka_unit_test(pairs_finds_what_lies_beyond_a_list),
        cmocka_unit_test(numbers_seem_to_have_no_metatable),
        cmocka_unit_test(a_one_line_condition_needs_only_to_start_with_a_bracket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
