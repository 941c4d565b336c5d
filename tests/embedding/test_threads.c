/* Consoles on threads of their own, and the stack that such a thread needs. */
#define _XOPEN_SOURCE 700

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

#define P8_HEADER "pico-8 cartridge\nversion 42\n__lua__\n"

enum { THREADS = 6, FRAMES = 60 };

/* cmocka's assertions are for the main thread, so a run only records what happened. */
typedef struct {
    const char *name, *code;
    uint32_t seed;
    int frames;
    Buffer seen;
    KabeMessage error;
} Run;

static void keep_text(void *run, const char *text, size_t size)
{
    buffer_append(&((Run *)run)->seen, text, size);
}

static void keep_frame(Run *run, Kabe *kabe)
{
    size_t count;
    const int16_t *samples = kabe_samples(kabe, &count);
    buffer_append(&run->seen, samples, count * sizeof *samples);
    uint32_t *pixels = malloc(sizeof *pixels * KABE_WIDTH * KABE_HEIGHT);
    kabe_pixels(kabe, pixels);
    buffer_append(&run->seen, pixels, sizeof *pixels * KABE_WIDTH * KABE_HEIGHT);
    free(pixels);
}

static void snapshot_and_restore(Kabe *kabe)
{
    size_t size = kabe_snapshot(kabe, NULL, 0);
    void *bytes = malloc(size);
    kabe_snapshot(kabe, bytes, size);
    if (!kabe_restore(kabe, bytes, size))
        abort();
    free(bytes);
}

static void *play_run(void *user)
{
    Run *run = user;
    Kabe *kabe = kabe_create_with(&(KabeHost){.user = run, .print = keep_text},
                                  &(KabeOptions){.polls = run->seed % 3 == 0});
    kabe_load_bytes(kabe, run->name, run->code, strlen(run->code), run->seed);
    for (int frame = 0; frame < run->frames; frame++) {
        kabe_step(kabe, &(KabeInput){.buttons = {(uint8_t)(frame % 32)}});
        keep_frame(run, kabe);
        snapshot_and_restore(kabe);
    }
    if (kabe_error(kabe))
        run->error = *kabe_error(kabe);
    kabe_destroy(kabe);
    return NULL;
}

#define BUSY_CART                                                                                  \
    "for i = 0, 63 do poke(0x3200 + i, rnd(256)) end poke(0x3241, 4) things = {}\n"                \
    "local walker = cocreate(function() while true do\n"                                           \
    "  for name, r in pairs(things) do circfill(rnd(128), rnd(128), r, #name) end yield()\n"       \
    "end end)\n"                                                                                   \
    "function _draw()\n"                                                                           \
    "  for i = 1, 40 do things['n' .. rnd(99)] = rnd(9) end\n"                                     \
    "  assert(coresume(walker)) print(btn() / 3) printh(next(things)) sfx(0)\n"                    \
    "  if t() > 1.9 then thnigs.x = 1 end\n"                                                       \
    "end"

static Run busy_run(int number)
{
    bool is_lua = number % 2;
    return (Run){.name = is_lua ? "a.lua" : "a.p8",
                 .code = is_lua ? BUSY_CART : P8_HEADER BUSY_CART,
                 .seed = (uint32_t)number,
                 .frames = FRAMES};
}

static void consoles_on_threads_play_as_each_does_alone(void **state)
{
    (void)state;
    Run together[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        together[i] = busy_run(i);
        assert_int_equal(pthread_create(&threads[i], NULL, play_run, &together[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++) {
        Run alone = busy_run(i);
        play_run(&alone);
        assert_int_equal(together[i].seen.size, alone.seen.size);
        assert_true(memcmp(together[i].seen.data, alone.seen.data, alone.seen.size) == 0);
        assert_contains(together[i].error.text, "thnigs");
        assert_string_equal(together[i].error.fix, alone.error.fix);
        buffer_free(&alone.seen);
        buffer_free(&together[i].seen);
    }
}

/* Runs the cart on a stack that is filled with a pattern, and sees how much of that is left. */
static size_t stack_used_by(Run *run)
{
    enum { ROOM = 8 * KABE_STACK_SIZE, PATTERN = 0xa5 };
    uint8_t *stack = aligned_alloc(1 << 16, ROOM);
    assert_non_null(stack);
    memset(stack, PATTERN, ROOM);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, ROOM), 0);
    assert_int_equal(pthread_create(&thread, &attributes, play_run, run), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PATTERN)
        untouched++;
    free(stack);
    buffer_free(&run->seen);
    return ROOM - untouched;
}

static void assert_fits_the_stack(const char *name, const char *code, const char *error)
{
    Run run = {.name = name, .code = code, .seed = 1, .frames = 1};
    size_t used = stack_used_by(&run);
    const char *after_header = strstr(code, P8_HEADER) ? code + strlen(P8_HEADER) : code;
    printf("%5zu KiB: %s, %.70s\n", used / 1024, name, after_header);
    assert_contains(run.error.text, error);
#ifndef __SANITIZE_ADDRESS__ /* It puts guards round every local variable. */
    assert_in_range(used, 1, KABE_STACK_SIZE);
#endif
}

static void the_deepest_calls_fit_the_stated_stack(void **state)
{
    (void)state;
    static const char *const carts[] = {
        "function f() ('a'):gsub('.', f) end f()",
        "t = setmetatable({}, {__index = function() return ('a'):gsub('.', t) end}) x = t.x",
        "function f() table.sort({1, 2}, f) end f()",
        ("t = {} for i = 1, 2^20 do t[i] = i end\n"
         "function f() n = (n or 0) + 1 table.sort(n < 3 and t or {1, 2}, f) end f()"),
        "function f() assert(coresume(cocreate(f))) end f()",
        "t = setmetatable({}, {__tostring = function() return ('%s'):format(t) end}) print(t)",
        "t = setmetatable({}, {__tostring = function() print(t) end}) print(t)",
        "t = setmetatable({}, {__tostring = function() printh(t, 'log') end}) print(t)",
        "t = setmetatable({}, {__index = function() return table.concat(t, '', 1, 1) end}) x = t.x",
        "t = setmetatable({}, {__index = function() boxmove(t, 1, 1) end}) x = t.x",
        "t = setmetatable({}, {__index = function() boxshove(t, {}) end}) x = t.x",
        ("t = setmetatable({}, {__index = function() ballmove({x = 0, y = 0, r = 1}, {t}) end}) x "
         "= "
         "t.x"),
        ("t = setmetatable({}, {__index = function() wallpath({x = 0, y = 0}, 9, 9, {t}) end}) x = "
         "t.x"),
        "function f() ('a'):gsub('.', f) end assert(xpcall(f, f) and false, 'stack overflow')",
        ("function f() local c = cocreate(function()\n"
         "  local x <close> = setmetatable({}, {__close = function() g(0) end}) yield() end)\n"
         "  coresume(c) assert(coroutine.close(c)) end\n"
         "function g(n) if n < 180 then ('a'):gsub('.', function() g(n + 1) end) else f() end end\n"
         "g(0)"),
    };
    assert_fits_the_stack("a.p8", P8_HEADER "function _draw() cls() print('hello') end", "");
    for (size_t i = 0; i < COUNT_OF(carts); i++)
        assert_fits_the_stack("a.lua", carts[i], "stack overflow");
}

static void the_deepest_code_compiles_in_the_stated_stack(void **state)
{
    (void)state;
    static const struct {
        const char *before, *after;
        int times;
    } shapes[] = {{"(", ")", 95},      {"{", "}", 95},    {"function() return ", " end", 45},
                  {"", "+x", 990},     {"", "..x", 990},  {"", "*x", 990},
                  {"", " and x", 990}, {"", ".x", 990},   {"", "()", 990},
                  {"(", ")", 100000},  {"-", "", 100000}, {"", "^x", 100000}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Buffer code = {0};
        buffer_puts(&code, P8_HEADER "y=");
        for (int n = 0; n < shapes[i].times; n++)
            buffer_printf(&code, "%s ", shapes[i].before);
        buffer_puts(&code, "x");
        for (int n = 0; n < shapes[i].times; n++)
            buffer_puts(&code, shapes[i].after);
        assert_fits_the_stack("a.p8", code.data, "");
        assert_fits_the_stack("a.lua", code.data + strlen(P8_HEADER), "");
        buffer_free(&code);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(consoles_on_threads_play_as_each_does_alone),
        cmocka_unit_test(the_deepest_calls_fit_the_stated_stack),
        cmocka_unit_test(the_deepest_code_compiles_in_the_stated_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
