/* pairs() and next() on large tables, which get an index of their keys. */
#include <stdio.h>

#include "console/console.h"
#include "play.h"
#include "script/vm/state.h"

static void an_indexed_table_behaves_as_any_other(void **state)
{
    (void)state;
    Buffer code = read_project_file("tests/sandbox/indexed_walks.lua");
    assert_prints(DIALECT_LUA, code.data, "walked\n");
    assert_prints(DIALECT_PICO8, code.data, "walked\n");
    buffer_free(&code);
}

static void assert_indexes(const char *code, const char *printed, bool is_indexed)
{
    Play *play = play_code(DIALECT_LUA, code);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), printed);
    assert_int_equal(play->kabe->script->has_key_indexes, is_indexed);
    play_destroy(play);
}

/* Without an index, each of these would pass over hundreds of millions of keys. */
static void short_walks_of_a_large_table_use_an_index(void **state)
{
    (void)state;
    static const char *const kinds_of_key[] = {"'k' .. i", "-i", "i + 0.5", "i + 1", "{}"};
    static const char *const loops[] = {
        "for i = 1, n do t[key(i)] = i if next(t) then done = done + 1 end end",
        "for i = 1, n do t[key(i)] = i for _ in pairs(t) do done = done + 1 break end end",
        "for i = 1, n do t[key(i)] = i next(t, (next(t))) done = done + 1 end",
        "fill() while next(t) do t[next(t)] = nil done = done + 1 end",
        "fill() for k in next, t do next(t) next(t, k) done = done + 1 end",
        "fill() for i = n + 1, 2 * n do t[next(t)] = nil t[key(i)] = i done = done + 1 end",
    };
    for (size_t kind = 0; kind < COUNT_OF(kinds_of_key); kind++) {
        for (size_t loop = 0; loop < COUNT_OF(loops); loop++) {
            char code[512];
            snprintf(code, sizeof code,
                     "local t, n, done = {}, 20000, 0 local function key(i) return %s end\n"
                     "local function fill() for i = 1, n do t[key(i)] = i end end\n"
                     "%s printh(done)",
                     kinds_of_key[kind], loops[loop]);
            assert_indexes(code, "20000\n", true);
        }
    }
}

static void whole_walks_and_small_tables_need_none(void **state)
{
    (void)state;
    assert_indexes("local large, small = {}, {a = 1, b = 2}\n"
                   "for i = 1, 500 do large['k' .. i] = i end\n"
                   "for i = 1, 300 do for _ in pairs(large) do end end\n"
                   "for i = 1, 300 do for _ in next, large do end end\n"
                   "for i = 1, 1e5 do next(small) end",
                   "", false);
}

#define INDEXED_OBJECTS                                                                            \
    "local t, kept = setmetatable({}, {__mode = 'k'}), {}\n"                                       \
    "for i = 1, 500 do kept[i] = {i} t[kept[i]] = i end\n"                                         \
    "for i = 1, 500 do next(t) end\n"

static void an_index_keeps_no_object_alive(void **state)
{
    (void)state;
    assert_indexes(INDEXED_OBJECTS "kept = {kept[300]} collectgarbage()\n"
                                   "for _, i in pairs(t) do printh(i) end",
                   "300\n", true);
}

static void a_key_that_a_finaliser_brings_back_is_found(void **state)
{
    (void)state;
    assert_indexes(INDEXED_OBJECTS "setmetatable(kept[1], {__gc = function(o) back = o end})\n"
                                   "kept[1] = nil collectgarbage() printh(next(t) == back)",
                   "true\n", true);
}

static void a_bad_key_gets_the_usual_error(void **state)
{
    (void)state;
    assert_indexes(INDEXED_OBJECTS "printh(select(2, pcall(function() t[nil] = 1 end)))\n"
                                   "printh(select(2, pcall(function() t[0/0] = 1 end)))",
                   "test.lua:4: table index is nil\ntest.lua:5: table index is NaN\n", true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_indexed_table_behaves_as_any_other),
        cmocka_unit_test(short_walks_of_a_large_table_use_an_index),
        cmocka_unit_test(whole_walks_and_small_tables_need_none),
        cmocka_unit_test(an_index_keeps_no_object_alive),
        cmocka_unit_test(a_key_that_a_finaliser_brings_back_is_found),
        cmocka_unit_test(a_bad_key_gets_the_usual_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
