/* What a cart can reach, and that it behaves as Lua's own does. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

static const Dialect dialects[] = {DIALECT_PICO8, DIALECT_LUA};

static void nothing_reachable_leads_out(void **state)
{
    (void)state;
    static const char search[] =
        "local banned, seen = {}, {}\n"
        "for name in all(split('io,os,debug,package,dump,dofile,loadfile,loadstring,loadlib,'..\n"
        "    'open,execute,getenv,sethook,getregistry,setupvalue')) do banned[name] = true end\n"
        "local function search(value)\n"
        "  if type(value) == 'userdata' then printh('userdata') end\n"
        "  if type(value) ~= 'table' or seen[value] then return end\n"
        "  seen[value] = true\n"
        "  search(getmetatable(value))\n"
        "  for key, item in pairs(value) do\n"
        "    if banned[key] then printh(key) end\n"
        "    search(item)\n"
        "  end\n"
        "end\n"
        "search(_ENV) search(getmetatable('')) search(getmetatable(cls))\n"
        "printh(seen[_ENV] and ('').dump == nil)";
    for (size_t kind = 0; kind < COUNT_OF(dialects); kind++)
        assert_prints(dialects[kind], search, "true\n");
    assert_prints(DIALECT_LUA,
                  "for name in all{'io', 'os', 'debug', 'package', '_G', 'base'} do\n"
                  "  assert(not pcall(require, name)) end",
                  "");
}

static int add_to_buffer(lua_State *L, const void *bytes, size_t size, void *buffer)
{
    (void)L;
    buffer_append(buffer, bytes, size);
    return 0;
}

static void bytecode_never_runs(void **state)
{
    (void)state;
    static const char *const carts[] = {"", "require('part')", "load('part.lua')"};
    lua_State *L = luaL_newstate();
    assert_int_equal(luaL_loadstring(L, "printh('ran')"), LUA_OK);
    for (size_t i = 0; i < COUNT_OF(carts); i++) {
        Play *play = play_create();
        play_file(play, "part.lua", "");
        lua_dump(L, add_to_buffer, &play->files[0].bytes, true);
        if (i == 0 ? play_load(play, "part.lua") : play_load_code(play, DIALECT_LUA, carts[i]))
            play_frames(play, 3);
        assert_string_equal(buffer_text(&play->printed), "");
        assert_true(play->status == KABE_FAILED || i == 2);
        play_destroy(play);
    }
    lua_close(L);
}

static int keep_line(lua_State *L)
{
    buffer_printf(lua_touserdata(L, lua_upvalueindex(1)), "%s\n", lua_tostring(L, 1));
    return 0;
}

static void assert_same_lines(const char *ours, const char *theirs)
{
    size_t at = 0;
    while (ours[at] && ours[at] == theirs[at])
        at++;
    size_t from = at > 200 ? at - 200 : 0;
    if (ours[at] != theirs[at])
        fail_msg("a cart says\n%.300s\nwhere Lua says\n%.300s", ours + from, theirs + from);
}

static void the_library_agrees_with_stock_lua(void **state)
{
    (void)state;
    Buffer code = read_project_file("tests/sandbox/same_as_lua.lua"), expected = {0};
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_pushlightuserdata(L, &expected);
    lua_pushcclosure(L, keep_line, 1);
    lua_setglobal(L, "printh");
    if (luaL_loadbuffer(L, code.data, code.size, "=test.lua") || lua_pcall(L, 0, 0, 0))
        fail_msg("%s", lua_tostring(L, -1));
    lua_close(L);
    Play *play = play_code(DIALECT_LUA, code.data);
    assert_string_equal(buffer_text(&play->error), "");
    assert_same_lines(buffer_text(&play->printed), expected.data);
    play_destroy(play);
    buffer_free(&code);
    buffer_free(&expected);
}

static void sorting_keeps_equal_items_in_order(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "local list = {}\n"
                  "for i = 1, 3000 do list[i] = {y = math.random(9), born = i} end\n"
                  "table.sort(list, function(a, b) return a.y < b.y end)\n"
                  "for i = 2, #list do local a, b = list[i - 1], list[i]\n"
                  "  assert(a.y < b.y or a.y == b.y and a.born < b.born) end\n"
                  "list = {3, 2, 'x', 1}\n"
                  "assert(not pcall(table.sort, list))\n"
                  "printh(table.concat(list))",
                  "32x1\n");
}

static void a_failed_finaliser_is_a_warning(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "setmetatable({}, {__gc = function() error('oh') end})\n"
                                        "collectgarbage() printh('on')");
    assert_contains(buffer_text(&play->notices), "a __gc function failed: test.lua:1: oh");
    assert_string_equal(buffer_text(&play->printed), "on\n");
    play_destroy(play);
}

static void flip_passes_through_protected_calls(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "printh(select(2, xpcall(coroutine.wrap(function()\n"
                                        "  pcall(flip) error('late', 0) end), string.upper)))");
    assert_string_equal(buffer_text(&play->printed), "");
    play_frames(play, 1);
    assert_string_equal(buffer_text(&play->printed), "LATE\n");
    play_destroy(play);
}

static void walks_survive_changes(void **state)
{
    (void)state;
    Buffer code = read_project_file("tests/sandbox/walks.lua");
    for (size_t kind = 0; kind < COUNT_OF(dialects); kind++)
        assert_prints(dialects[kind], code.data, "walked\n");
    buffer_free(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reachable_leads_out),
        cmocka_unit_test(bytecode_never_runs),
        cmocka_unit_test(the_library_agrees_with_stock_lua),
        cmocka_unit_test(sorting_keeps_equal_items_in_order),
        cmocka_unit_test(a_failed_finaliser_is_a_warning),
        cmocka_unit_test(flip_passes_through_protected_calls),
        cmocka_unit_test(walks_survive_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
