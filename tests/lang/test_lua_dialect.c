/* A .lua cart is Lua 5.4: valid code compiles to the same instructions, and the shorthand works. */
#include <lauxlib.h>
#include <string.h>

#include "lang/lang.h"
#include "play.h"

static int append_bytes(lua_State *L, const void *bytes, size_t size, void *out)
{
    (void)L;
    buffer_append(out, bytes, size);
    return 0;
}

/* With line numbers and names. */
static Buffer instructions_of(const Buffer *code)
{
    size_t skipped = code->data[0] == '#' ? strcspn(code->data, "\n") : 0;
    lua_State *L = luaL_newstate();
    if (luaL_loadbuffer(L, code->data + skipped, code->size - skipped, "=code") != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
    Buffer dumped = {0};
    lua_dump(L, append_bytes, &dumped, false);
    lua_close(L);
    return dumped;
}

static void assert_unchanged(const char *name, Buffer text)
{
    Source source = {.text = text};
    Compiled compiled = {0};
    KabeMessage error;
    if (!lang_compile(&source, (LangOptions){.dialect = DIALECT_LUA}, &compiled, &error))
        fail_msg("%s:%d: %s", name, error.line, error.text);
    Buffer wanted = instructions_of(&text), got = instructions_of(&compiled.lua);
    assert_int_equal(got.size, wanted.size);
    assert_memory_equal(got.data, wanted.data, wanted.size);
    buffer_free(&wanted);
    buffer_free(&got);
    lang_compiled_free(&compiled);
    source_free(&source);
}

static void valid_lua_is_left_alone(void **state)
{
    (void)state;
    static const char *const samples[] = {
        "#!/usr/bin/env kabe\nreturn 7//2, 7%2, ~5, 5~3, 1<<2>>1, 1e3, 0x.8p-1, 0xA., 3 .. 4",
        "local a <const>, b <close> = 1, nil goto done ::done::",
        "if (a) then b() end if (a)(b) then end while (a) do end if (a) and (b)\nthen end",
        "x = 'a+=1 \\u{48} \\z\n ⬅️ != ?' .. [==[ ]] \\ ]==] --[=[ a+=1\n]=] y = - -1 -- ?x",
        "f\n(g)\n{h}\n'i' ; a.b.c:d[[e]] ; (f or g)(...) return function(...) return ... end;",
        "for i = 1, 2 do repeat local z = i until z end for k, v in next, {[1]=2; 3,} do break end",
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Buffer text = {0};
        buffer_puts(&text, samples[i]);
        assert_unchanged(samples[i], text);
    }
}

static void the_runtime_and_test_scripts_are_left_alone(void **state)
{
    (void)state;
    static const char *const paths[] = {"engine/script/runtime/lists.lua",
                                        "engine/script/runtime/main.lua",
                                        "engine/script/runtime/show.lua",
                                        "tests/sandbox/same_as_lua.lua", "tests/sandbox/walks.lua"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_unchanged(paths[i], read_project_file(paths[i]));
}

static void the_shorthand_works(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"n=7 n+=1 n*=2+1 n\\=5 n//=2 n^=2 n-=-1 n%=3 printh(n)", "2\n"},
        {"n=6 n|=1 n&=5 n<<=2 n>>=1 n/=4 n..='!' printh(n)", "2.5!\n"},
        {"t={{v=1}} c=0 function k() c+=1 return 1 end t[k()].v+=4 t[1].v*=2 t[k()]['v']+=1\n"
         "printh(t[1].v..' '..c)",
         "11 2\n"},
        {"n=1\nn+=1\n(printh)(n)", "2\n"},
        {"n=0 while (n<3) n+=1 -- up\nif (n!=3) printh'no' else printh(7\\2)", "3\n"},
        {"function f(x) if (x) return\nprinth'on' end f(true) f()", "on\n"},
        {"if (true) if (false) printh(1) else printh(2)\nif 1 do printh(3) end", "2\n3\n"},
        {"print=printh\n?⬆️+❎\n?▒", "7\n23130.5\n"},
        {"printh(32767+1) printh(0.1+0.2==0.3) printh(('é'):len())", "32768\nfalse\n2\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_prints(DIALECT_LUA, cases[i][0], cases[i][1]);
    assert_fails(DIALECT_LUA, "if (true) x=1\nt={}\nt[1+\n1]=0 t.n+=1", "test.lua:4: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_lua_is_left_alone),
        cmocka_unit_test(the_runtime_and_test_scripts_are_left_alone),
        cmocka_unit_test(the_shorthand_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
