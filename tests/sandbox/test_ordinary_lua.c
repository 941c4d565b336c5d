/* What code that was written for plain Lua expects of a cart's Lua. */
#include <stdio.h>

#include "play.h"

static void assert_frames_print(Dialect dialect, const char *code, const char *printed)
{
    Play *play = play_create();
    assert_true(play_load_code(play, dialect, code));
    play_frames(play, 2);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), printed);
    play_destroy(play);
}

static void a_guard_on_the_globals_stops_only_the_carts_own_mistakes(void **state)
{
    (void)state;
    static const char guarded[] =
        "function _draw() printh('draw') end\n"
        "local function refuse(_, name) assert(false, 'undeclared ' .. name) end\n"
        "setmetatable(_ENV, {__index = refuse, __newindex = refuse})\n";
    assert_frames_print(DIALECT_LUA, guarded, "draw\ndraw\n");
    assert_frames_print(DIALECT_PICO8, guarded, "draw\ndraw\n");
    assert_fails(DIALECT_LUA,
                 "setmetatable(_G, {__index = function(_, n) error('no ' .. n, 2) end})\n"
                 "function _update()\nprinth(scroe) end",
                 "test.lua:3: no scroe");
}

static void the_globals_may_inherit_callbacks(void **state)
{
    (void)state;
    assert_frames_print(DIALECT_LUA,
                        "local scene = {_update = function() printh('update') end}\n"
                        "setmetatable(_G, {__index = function(_, name) return scene[name] end})",
                        "update\nupdate\n");
}

static void the_deprecated_math_functions_are_there(void **state)
{
    (void)state;
    assert_prints(
        DIALECT_LUA,
        "local function near(a, b) assert(math.abs(a - b) < 1e-12) end\n"
        "near(math.atan2(1, -1), 0.75 * math.pi) near(math.log10(1000), 3)\n"
        "near(math.cosh(1) + math.sinh(1), math.exp(1)) near(math.tanh(math.log(2)), .6)\n"
        "printh(table.concat({math.pow(2, 10), math.ldexp(3, -1), math.frexp(48)}, ' '))\n"
        "printh(math.ldexp(1, 1 << 40) == math.huge)",
        "1024.0 1.5 0.75 6\ntrue\n");
}

static void assert_requires(const char *module, const char *main_code, const char *printed)
{
    Play *play = play_create();
    play_file(play, "game/main.lua", main_code);
    play_file(play, "game/parts/a.lua", module);
    assert_true(play_load(play, "game"));
    play_frames(play, 2);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), printed);
    play_destroy(play);
}

static void require_passes_and_returns_what_luas_does(void **state)
{
    (void)state;
    static const char twice[] = "for i = 1, 2 do local results = pack(require 'parts.a')\n"
                                "printh(results.n .. tostr(results[1]) .. tostr(results[2])) end";
    assert_requires("printh(table.concat({...}, ' ')) flip() return 7, 8", twice,
                    "parts.a parts/a.lua\n27parts/a.lua\n17[nil]\n");
    assert_requires("", twice, "2trueparts/a.lua\n1true[nil]\n");
    assert_requires("return false", twice, "2falseparts/a.lua\n2falseparts/a.lua\n");
}

static void a_module_that_failed_may_be_required_again(void **state)
{
    (void)state;
    assert_requires("return assert(ready)",
                    "assert(not pcall(require, 'parts.a'))\n"
                    "assert(not coresume(cocreate(require), 'parts.a'))\n"
                    "ready = 'yes' printh((require 'parts.a'))",
                    "yes\n");
    assert_requires("require 'parts.a'", "printh(select(2, pcall(require, 'parts.a')))",
                    "parts/a.lua:1: require(\"parts.a\") goes round in a circle\n");
}

static void load_says_that_it_is_not_luas(void **state)
{
    (void)state;
    static const char *const arguments[] = {"'return 1'", "'x = 1 / 2'", "'f(\"../../a\")'",
                                            "('x=1 '):rep(500)", "function() end"};
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        char code[128];
        snprintf(code, sizeof code, "assert(load(%s))", arguments[i]);
        assert_fails(DIALECT_LUA, code, "load() is not Lua's here");
    }
    Play *play = play_code(DIALECT_LUA, "\nload('return 1')");
    assert_contains(buffer_text(&play->notices), "test.lua:2: warning: load() is not Lua's here");
    play_destroy(play);
    assert_fails(DIALECT_LUA, "assert(load('level (2).p8'))", "cannot read the cart");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_on_the_globals_stops_only_the_carts_own_mistakes),
        cmocka_unit_test(the_globals_may_inherit_callbacks),
        cmocka_unit_test(the_deprecated_math_functions_are_there),
        cmocka_unit_test(require_passes_and_returns_what_luas_does),
        cmocka_unit_test(a_module_that_failed_may_be_required_again),
        cmocka_unit_test(load_says_that_it_is_not_luas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
