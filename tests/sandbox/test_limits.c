/* No cart can outlast the timeout, outgrow its memory or get round stop(). */
#include <stdio.h>
#include <string.h>

#include "runaway.h"

static const Dialect dialects[] = {DIALECT_PICO8, DIALECT_LUA};

/* The setup is the cart's second line, and must be named if `ends_in_setup`; else the third.
 * The message and the line must be the same with a timer and with polling. */
static void assert_times_out(Dialect dialect, const char *setup, const char *code, bool in_setup)
{
    char cart[1024], expected[64];
    snprintf(cart, sizeof cart,
             "local function go() printh('go') end\n%s\ngo() %s\nprinth('escaped')", setup, code);
    snprintf(expected, sizeof expected,
             dialect == DIALECT_LUA ? "test.lua:%d: too slow" : "test.p8:%d: too slow",
             (dialect == DIALECT_LUA ? 3 : 6) - in_setup);
    for (int polls = 0; polls < 2; polls++) {
        Play *play = play_overdue(dialect, cart, polls);
        if (!strstr(buffer_text(&play->error), expected) || strstr(play->printed.data, "escaped"))
            fail_msg("%s\ngave%s: %s%s", cart, polls ? " when polling" : "", play->printed.data,
                     buffer_text(&play->error));
        play_destroy(play);
    }
}

#define SPIN "local function spin() while true do end end"

static void loops_time_out_in_both_kinds_of_cart(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "spin()",
        "foreach({1}, spin)",
        "while true do coresume(cocreate(spin)) end",
        "coresume(cocreate(function() while true do coresume(cocreate(spin)) end end))",
        "x = setmetatable({}, {__index = spin}).x",
        "x = setmetatable({}, {__add = spin}) + 1",
        "x = setmetatable({}, {__concat = spin}) .. 'a'",
        "x = tostr(setmetatable({}, {__tostring = spin}))",
        "del({setmetatable({}, {__eq = spin})}, {})",
        "for k in pairs(setmetatable({}, {__pairs = spin})) do end",
        "for i = 1, 30000 do for j = 1, 30000 do setmetatable({}, {__gc = spin}) end end",
    };
    for (size_t kind = 0; kind < COUNT_OF(dialects); kind++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_times_out(dialects[kind], SPIN, cases[i], true);
        assert_times_out(dialects[kind], "", "::again:: goto again", false);
        assert_times_out(dialects[kind], "local function f() return f() end", "f()", true);
    }
}

static void nothing_catches_the_timeout(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "while true do pcall(spin) end",
        "while true do pcall(pcall, pcall, spin) end",
        "while true do xpcall(spin, spin) end",
        "while true do xpcall(error, spin) end",
        "xpcall(spin, function() printh('escaped') end)",
        "table.sort({1, 2, 3}, function() while true do pcall(spin) end end)",
        "table.sort({1, 2, 3}, function() xpcall(spin, spin) end)",
        "string.gsub('a', '.', function() xpcall(spin, spin) end)",
        "while true do pcall(coroutine.wrap(spin)) end",
        "do local x <close> = setmetatable({}, {__close = spin}) end",
        "pcall(function() local x <close> = setmetatable({}, {__close = spin}) spin() end)",
        "pcall(function() local x <close> = setmetatable({}, {__close = spin}) error() end)",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = spin}) spin() "
         "end)()"),
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = spin}) error() "
         "end)()"),
        ("local c = cocreate(function() local x <close> = setmetatable({}, {__close = spin}) "
         "yield() end) coresume(c) coroutine.close(c)"),
        "setmetatable({}, {__gc = spin}) collectgarbage()",
        "getmetatable(boxnew(0, 0, 1, 1)).__gc = spin boxnew(0, 0, 1, 1) collectgarbage()",
        "setmetatable({}, {__gc = function() xpcall(spin, spin) end}) collectgarbage()",
        "local m = {__gc = true} setmetatable({}, m) m.__gc = spin collectgarbage()",
        "setmetatable(setmetatable({}, {__gc = true}), {__gc = spin}) collectgarbage()",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_times_out(DIALECT_LUA, SPIN, cases[i], true);
}

static void long_work_inside_the_library_times_out(void **state)
{
    (void)state;
    static const char setup[] =
        "local a, most = ('a'):rep(4e6), math.maxinteger - 1 "
        "local liar = setmetatable({}, {__len = function() return most end}) "
        "local endless = setmetatable({}, {__index = rawlen})";
    static const char *const cases[] = {
        "a:find(('a*'):rep(20) .. 'b')",
        "a:match(('a?'):rep(90) .. 'b')",
        "a:gsub('(.-)(.-)%1%2b', '')",
        "for w in a:gmatch('.-b') do end",
        "a:find('%bab')",
        "a:find('[' .. ('b'):rep(1e6) .. 'a]*c')",
        "a:find(('a'):rep(2e6) .. 'b', 1, true)",
        "a:gsub('(b*)', ('%1'):rep(1e6))",
        "coroutine.wrap(string.find)(a, '.-b')",
        "table.move({}, 1, most, 1)",
        "table.move({}, 1, most - 1, 2)",
        "table.insert(liar, 1, 0)",
        "table.remove(liar, 1)",
        "table.concat(setmetatable({}, {__index = table.concat}), '', 1, most)",
        ("table.sort(setmetatable({}, {__len = function() return 1e5 end, __index = "
         "function() return a end}))"),
        "while true do table.unpack(endless, 1, 9e5) end",
        "while true do utf8.len(a) utf8.offset(a, most) end",
        "while true do x = ('ab'):rep(1e5, ',') end",
        "while true do x = ('%s%p'):format(a, a) end",
        "while true do collectgarbage() end",
        "while true do pcall(string.rep, 'x', 1e12) end",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_times_out(DIALECT_LUA, setup, cases[i], false);
}

static void an_errors_own_description_times_out(void **state)
{
    (void)state;
    static const char code[] = SPIN " printh('go')\nerror(setmetatable({}, {__tostring = spin}))";
    for (int polls = 0; polls < 2; polls++) {
        Play *play = play_overdue(DIALECT_LUA, code, polls);
        assert_contains(buffer_text(&play->error), "test.lua:2: error() was given a table");
        play_destroy(play);
    }
}

static void a_guard_on_the_globals_times_out(void **state)
{
    (void)state;
    for (int polls = 0; polls < 2; polls++) {
        Play *play = play_overdue(
            DIALECT_LUA, "printh('go')\n" SPIN "\nsetmetatable(_G, {__index = spin})", polls);
        assert_contains(buffer_text(&play->error), "test.lua:2: too slow");
        play_destroy(play);
    }
}

static void a_frame_that_is_let_go_on_is_unharmed(void **state)
{
    (void)state;
    static const char code[] = "local sum = 0\n"
                               "for i = 1, 3e5 do\n"
                               "  sum = sum + select(2, pcall(coroutine.wrap(abs), 1))\n"
                               "end printh(sum)";
    for (int polls = 0; polls < 2; polls++) {
        Play *play = play_overdue(DIALECT_LUA, code, polls);
        assert_string_equal(buffer_text(&play->printed), "300000\n");
        play_destroy(play);
    }
}

static void huge_requests_are_answered_at_once(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA, "printh(#(''):rep(math.maxinteger, ''))", "0\n");
    assert_fails(DIALECT_LUA, "x = ('x'):rep(1e10)", "test.lua:1: out of memory");
    assert_fails(DIALECT_LUA, "x = (''):rep(1e10, 'x')", "test.lua:1: out of memory");
    assert_fails(DIALECT_LUA, "table.unpack({}, 1, 1e12)", "too many results");
    assert_fails(DIALECT_LUA, "table.concat({}, '', 1, 1e12)", "test.lua:1: ");
    assert_fails(DIALECT_LUA, "utf8.codepoint(('a'):rep(2e6), 1, -1)", "test.lua:1: ");
    assert_fails(DIALECT_LUA, "table.sort(setmetatable({}, {__len = function() return 1e9 end}))",
                 "test.lua:1: out of memory");
    assert_fails(DIALECT_LUA, "x = ('a'):rep(300):find(('a?'):rep(300))", "too complex");
}

static void memory_ends_at_64_mib(void **state)
{
    (void)state;
    static const char refusal[] = "out of memory: a cart may use 64 MiB";
    for (size_t kind = 0; kind < COUNT_OF(dialects); kind++) {
        assert_fails(dialects[kind], "s = 'x' while true do s = s .. s end", refusal);
        assert_fails(dialects[kind],
                     "coresume(cocreate(function() while true do l = {l, 1, 2, 3, 4, 5} end end))",
                     refusal);
    }
    assert_fails(DIALECT_LUA,
                 "collectgarbage('stop') local keep = {}\n"
                 "while true do pcall(function() add(keep, ('x'):rep(1e6)) end) end",
                 "test.lua:2: out of memory");
    assert_prints(DIALECT_LUA, "t = {} for i = 1, 60 do t[i] = ('x'):rep(2^20) end printh(#t)",
                  "60\n");
    assert_prints(DIALECT_LUA, "printh(select(2, pcall(string.rep, 'x', 1e9)))",
                  "not enough memory\n");
}

static void endless_recursion_is_an_error(void **state)
{
    (void)state;
    static const char told[] = "stack overflow: these calls go deeper and deeper";
    for (size_t kind = 0; kind < COUNT_OF(dialects); kind++) {
        assert_fails(dialects[kind], "function f() f() end f()", told);
        assert_fails(dialects[kind], "function f(a, b, c) return 1 + f(a, b, c) end f()", told);
        assert_fails(dialects[kind],
                     "x = setmetatable({}, {__index = function(t, k) return t[k] end}).x", told);
        assert_fails(dialects[kind], "function f() assert(coresume(cocreate(f))) end f()",
                     "stack overflow");
    }
    assert_fails(DIALECT_LUA, "function f() ('a'):gsub('.', f) end f()", told);
    assert_prints(DIALECT_LUA, "function f() f() end printh(pcall(f) == false)", "true\n");
    assert_prints(DIALECT_LUA,
                  "local last = cocreate(function() end)\n"
                  "for i = 1, 20000 do\n"
                  "  local before = last\n"
                  "  last = cocreate(function()\n"
                  "    local x <close> = setmetatable({}, {__close = function()\n"
                  "      assert(coroutine.close(before)) end})\n"
                  "    yield() end)\n"
                  "  coresume(last)\n"
                  "end\n"
                  "printh(select(2, coroutine.close(last)):match('C stack overflow'))",
                  "C stack overflow\n");
}

static void nothing_catches_stop(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "pcall(stop) printh('escaped')",
        "xpcall(stop, function() printh('escaped') end)",
        "coresume(cocreate(stop)) printh('escaped')",
        "local x <close> = setmetatable({}, {__close = function() printh('escaped') end}) stop()",
        "setmetatable({}, {__gc = function() stop() end}) collectgarbage() printh('escaped')",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Play *play = play_code(DIALECT_LUA, cases[i]);
        assert_int_equal(play->status, KABE_ENDED);
        assert_string_equal(buffer_text(&play->printed), "");
        play_destroy(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_time_out_in_both_kinds_of_cart),
        cmocka_unit_test(nothing_catches_the_timeout),
        cmocka_unit_test(long_work_inside_the_library_times_out),
        cmocka_unit_test(an_errors_own_description_times_out),
        cmocka_unit_test(a_guard_on_the_globals_times_out),
        cmocka_unit_test(a_frame_that_is_let_go_on_is_unharmed),
        cmocka_unit_test(huge_requests_are_answered_at_once),
        cmocka_unit_test(memory_ends_at_64_mib),
        cmocka_unit_test(endless_recursion_is_an_error),
        cmocka_unit_test(nothing_catches_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
