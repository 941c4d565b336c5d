/* Each of a console's allocations is made to fail in turn. The run must then either go as usual or
 * say that memory ran out, and must leak nothing. The linker sends malloc() and its kind here. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

static long allocations, failing_allocation, blocks_held;
static bool keeps_failing;

static bool may_allocate(void)
{
    allocations++;
    return !failing_allocation || allocations < failing_allocation ||
           (allocations > failing_allocation && !keeps_failing);
}

static void *count_block(void *block)
{
    blocks_held += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker names these. */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? count_block(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? count_block(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return may_allocate() ? __real_realloc(block, size) : NULL;
}

void __wrap_free(void *block)
{
    blocks_held -= block != NULL;
    __real_free(block);
}

static void *allocate_for_host(size_t size)
{
    return count_block(__real_malloc(size));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define P8_HEADER "pico-8 cartridge\nversion 42\n__lua__\n"

static const struct {
    const char *path, *text;
} files[] = {
    {"game/main.lua", "local part = require 'part' cartdata('id') local t = {}\n"
                      "for i = 1, 50 do t['k' .. i] = i end\n"
                      "function _update()\n"
                      "  for key, value in pairs(t) do part.sum += value end\n"
                      "  dset(0, dget(0) + 1) printh(part.sum .. ' ' .. dget(0)) printh(1, 'log')\n"
                      "  print('h\xc3\xa9llo') printh(pget(0, 0))\n"
                      "  local box = {x = 0, y = 0, w = 4, h = 4, dx = 20}\n"
                      "  boxmove(box, {{x = 9, y = 0, w = 4, h = 4}}) printh(box.x)\n"
                      "end"},
    {"game/part.lua", "return {sum = 0}"},
    {"game/assets.p8", P8_HEADER "__gfx__\n0123\n"},
    {"first.p8", P8_HEADER "#include shared.lua\n"
                           "printh(twice(1.5) .. '\xe2\x99\xa5') printh('copied', '@clip')\n"
                           "printh(stat(4)) printh(#ls()) reload(0, 0, 2, 'second.p8')\n"
                           "printh(peek(0)) cstore(0, 0, 2) extcmd('set_title', 'a') flip()\n"
                           "load('second', 'back', 'given')"},
    {"shared.lua", "function twice(n) for i in all{1} do n *= 2 end return n end"},
    {"second.p8", P8_HEADER "printh(stat(6)) if (stat(6) == 'given') run('again')\n"
                            "__gfx__\n4567\n"},
    {"*", "first.p8\nsecond.p8\n"},
    {"fails.p8", P8_HEADER "player = {}\nfunction _draw() plyer.x = 1 end"},
    {"unfinished.lua", "function _draw()\nif x then\nend"},
};

/* Everything that the host is given, in a fixed space so that keeping it cannot fail. */
static char seen[4096];

static void see(const char *text, size_t size)
{
    size_t used = strlen(seen);
    snprintf(seen + used, sizeof seen - used, "%.*s\n", (int)size, text);
}

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    (void)user, (void)use;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].path, path) == 0) {
            file->size = strlen(files[i].text);
            file->bytes = memcpy(allocate_for_host(file->size), files[i].text, file->size);
            return KABE_READ_OK;
        }
    }
    return strcmp(path, "game") == 0 ? KABE_READ_FOLDER : KABE_READ_MISSING;
}

static const char *on_write(void *user, const char *path, const void *bytes, size_t size, bool more)
{
    (void)user, (void)bytes, (void)more;
    char line[200];
    see(line, (size_t)snprintf(line, sizeof line, "%zu bytes to %s", size, path));
    return NULL;
}

static void on_print(void *user, const char *text, size_t size)
{
    (void)user;
    see(text, size);
}

static void on_notice(void *user, const KabeMessage *message)
{
    (void)user;
    if (message->severity != KABE_HINT)
        see(message->text, strlen(message->text));
}

static void on_command(void *user, const char *name, const char *argument)
{
    (void)user;
    see(name, strlen(name));
    see(argument, strlen(argument));
}

static void use_the_tools(Kabe *kabe)
{
    char *shown;
    KabeMessage error;
    /* Without memory to compile an expression, the prompt tries it as a statement. */
    kabe_debug_eval(kabe, "{1, 'two'}", &shown, &error);
    free(shown);
    if (!kabe_debug_trace_collision(kabe, true))
        see("no memory for a trace", 21);
}

/* An error's advice may be lost for lack of memory, but not its line. */
static void play_cart(const char *path)
{
    seen[0] = '\0';
    allocations = 0;
    Kabe *kabe =
        kabe_create(&(KabeHost){NULL, on_read, on_write, on_print, on_notice, on_command, NULL});
    if (!kabe) {
        see("no memory for a console", 23);
        return;
    }
    if (kabe_load(kabe, path, 1)) {
        kabe_debug_check(kabe);
        for (int frame = 0; frame < 4 && kabe_step(kabe, NULL) == KABE_RUNNING; frame++)
            use_the_tools(kabe);
    }
    const KabeMessage *error = kabe_error(kabe);
    char line[600];
    if (error && strstr(error->text, "memory"))
        see(error->text, strlen(error->text));
    else if (error)
        see(line, (size_t)snprintf(line, sizeof line, "failed at %s:%d", error->file, error->line));
    kabe_destroy(kabe);
}

static int count_faults(const char *path, const char *usual, long count)
{
    int faults = 0;
    for (failing_allocation = 1; failing_allocation <= count; failing_allocation++) {
        long held = blocks_held;
        play_cart(path);
        if (blocks_held != held || (strcmp(seen, usual) != 0 && !strstr(seen, "memory"))) {
            printf("With allocation %ld%s failing, %s leaked %ld blocks and gave:\n%s\n",
                   failing_allocation, keeps_failing ? " and all later ones" : "", path,
                   blocks_held - held, seen);
            faults++;
        }
    }
    failing_allocation = 0;
    return faults;
}

static void assert_survives_each_failure(const char *path, const char *usual_part)
{
    char usual[sizeof seen];
    play_cart(path);
    memcpy(usual, seen, sizeof seen);
    assert_contains(usual, usual_part);
    assert_null(strstr(usual, "memory"));
    long count = allocations;
    assert_true(count > 5);
    int faults = 0;
    for (int mode = 0; mode < 2; mode++) {
        keeps_failing = mode;
        faults += count_faults(path, usual, count);
    }
    if (faults)
        fail_msg("%s usually gives:\n%s", path, usual);
}

static void a_lua_game_survives(void **state)
{
    (void)state;
    assert_survives_each_failure("game", "5100 4\n");
}

static void carts_that_load_each_other_survive(void **state)
{
    (void)state;
    assert_survives_each_failure("first.p8", "again\n");
}

static void explaining_a_mistake_survives(void **state)
{
    (void)state;
    assert_survives_each_failure("fails.p8", "failed at fails.p8:5");
    assert_survives_each_failure("unfinished.lua", "failed at unfinished.lua:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lua_game_survives),
        cmocka_unit_test(carts_that_load_each_other_survive),
        cmocka_unit_test(explaining_a_mistake_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
