/* Random programs must do the same unoptimised, optimised, and optimised as the window does it.
 * KABE_LONG_TESTS=1 runs a hundred times as many. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kabe_debug.h"
#include "programs.h"
#include "unoptimised.h"

enum { PICO8_PROGRAMS = 150, LUA_PROGRAMS = 30 };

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

static void print_part(const char *code, int part)
{
    char heading[32];
    snprintf(heading, sizeof heading, part < PROGRAM_PARTS ? "function part%d(" : "-- top", part);
    const char *start = strstr(code, heading), *end = strstr(start, "\ntry(");
    printf("%.*s\n\n", (int)(end ? end - start : (int)strlen(start)), start);
}

/* If they differ, it prints the first line that does and the part of the program that wrote it. */
static bool is_same(const Play *got, const Play *wanted, const char *code, const char *how)
{
    const char *a = buffer_text(&got->printed), *b = buffer_text(&wanted->printed);
    if (strcmp(a, b) == 0 && got->status == wanted->status)
        return true;
    size_t line = 0;
    for (size_t at = 0; a[at] && a[at] == b[at]; at++)
        line = a[at] == '\n' ? at + 1 : line;
    printf("%s printed \"%.*s\" for \"%.*s\" in:\n", how, (int)strcspn(a + line, "\n"), a + line,
           (int)strcspn(b + line, "\n"), b + line);
    print_part(code, count_lines(a, a + line, "done\n") + count_lines(a, a + line, "failed\n"));
    return false;
}

static void compare_programs(Dialect dialect, int count)
{
    count *= getenv("KABE_LONG_TESTS") ? 100 : 1;
    int done = 0, lines = 0, differences = 0, endless = 0;
    for (int seed = 0; seed < count; seed++) {
        Buffer code = program_generate(dialect, (uint64_t)seed);
        Play *wanted = play_unoptimised(dialect, code.data);
        bool is_endless = strstr(buffer_text(&wanted->error), UNOPTIMISED_ENDLESS);
        endless += is_endless;
        for (int as_window = 0; as_window < 2 && !is_endless; as_window++) {
            char how[64];
            snprintf(how, sizeof how, "program %d%s", seed, as_window ? " in the window" : "");
            Play *got = play_optimised(dialect, code.data, as_window);
            differences += !is_same(got, wanted, code.data, how);
            play_destroy(got);
        }
        const char *printed = buffer_text(&wanted->printed), *end = printed + wanted->printed.size;
        done += count_lines(printed, end, "done\n");
        lines += is_endless ? 0 : count_lines(printed, end, "\n");
        play_destroy(wanted);
        buffer_free(&code);
    }
    printf(
        "%d programs, %d left out as endless, %d of %d parts ran to their end, %d lines compared\n",
        count, endless, done, count * PROGRAM_PARTS, lines);
    assert_int_equal(differences, 0);
    assert_true(endless <= count / 100);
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
