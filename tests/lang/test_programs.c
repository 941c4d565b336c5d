/* Random programs must do the same unoptimised, optimised, and optimised as the window does it.
 * KABE_LONG_TESTS=1 runs a hundred times as many. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kabe_debug.h"
#include "programs.h"
#include "unoptimised.h"

enum { PICO8_PROGRAMS = 200, LUA_PROGRAMS = 40 };

static Play *play_optimised(Dialect dialect, const char *code, bool as_window)
{
    Play *play = play_create();
    kabe_debug_allow_assignments(play->kabe, as_window);
    if (!play_load_code(play, dialect, code))
        fail_msg("%s", play->error.data);
    play_frames(play, 1);
    return play;
}

static int count_lines(const char *text, const char *end, const char *line)
{
    int count = 0;
    for (; (text = strstr(text, line)) && text < end; text++)
        count++;
    return count;
}

/* Says which part of the program first went wrong, and prints the program. */
static void assert_same(const Play *got, const Play *wanted, const char *code, const char *how)
{
    const char *a = buffer_text(&got->printed), *b = buffer_text(&wanted->printed);
    if (strcmp(a, b) == 0 && got->status == wanted->status)
        return;
    size_t line = 0;
    for (size_t at = 0; a[at] && a[at] == b[at]; at++)
        line = a[at] == '\n' ? at + 1 : line;
    printf("%s\n", code);
    fail_msg("%s, part%d printed \"%.*s\" for \"%.*s\"", how,
             count_lines(a, a + line, "done\n") + count_lines(a, a + line, "failed\n"),
             (int)strcspn(a + line, "\n"), a + line, (int)strcspn(b + line, "\n"), b + line);
}

static void compare_programs(Dialect dialect, int count)
{
    count *= getenv("KABE_LONG_TESTS") ? 100 : 1;
    int done = 0, lines = 0;
    for (int seed = 0; seed < count; seed++) {
        Buffer code = program_generate(dialect, (uint64_t)seed);
        Play *wanted = play_unoptimised(dialect, code.data);
        for (int as_window = 0; as_window < 2; as_window++) {
            char how[64];
            snprintf(how, sizeof how, "program %d%s", seed, as_window ? " in the window" : "");
            Play *got = play_optimised(dialect, code.data, as_window);
            assert_same(got, wanted, code.data, how);
            play_destroy(got);
        }
        const char *printed = buffer_text(&wanted->printed), *end = printed + wanted->printed.size;
        done += count_lines(printed, end, "done\n");
        lines += count_lines(printed, end, "\n");
        play_destroy(wanted);
        buffer_free(&code);
    }
    printf("%d programs, %d of %d parts ran to their end, %d lines compared\n", count, done,
           count * PROGRAM_PARTS, lines);
    assert_true(done > count * PROGRAM_PARTS / 2);
}

static void pico8_programs_do_the_same(void **state)
{
    (void)state;
    compare_programs(DIALECT_PICO8, PICO8_PROGRAMS);
}

static void lua_programs_do_the_same(void **state)
{
    (void)state;
    compare_programs(DIALECT_LUA, LUA_PROGRAMS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pico8_programs_do_the_same),
        cmocka_unit_test(lua_programs_do_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
