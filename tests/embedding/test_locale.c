/* The host's locale changes nothing in a cart, and a cart changes nothing in the host's locale. */
#define _XOPEN_SOURCE 700

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

enum { SKIPPED = 77 };

/* This locale has a decimal comma, letters above 127, a dotless i and a dictionary's order. */
#define MAKE_LOCALE "localedef -i tr_TR -f ISO-8859-9 ./host_locale"

static void assert_in_hosts_locale(void)
{
    char text[8];
    snprintf(text, sizeof text, "%.1f", 1.5);
    assert_string_equal(text, "1,5");
}

static void numbers_have_a_point(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "printh(1.5) printh(2.25 .. ' ' .. 3.0 .. ' ' .. tostring(0.5))\n"
                  "printh(('%.2f %g %e %a %q'):format(1.5, 1.5, 1.5, 1.5, 1.5))\n"
                  "printh(table.concat{0.5}) printh(tonumber('1,5')) printh('1.5' + 1)\n"
                  "printh(tonumber('1.' .. ('5'):rep(300)) > 1.5)",
                  "1.5\n2.25 3.0 0.5\n1.50 1.5 1.500000e+00 0x1.8p+0 0x1.8p+0\n0.5\n[nil]\n2.5\n"
                  "true\n");
    assert_prints(DIALECT_PICO8, "printh(1.5 * 3 .. '') printh(flr('1,5')) printh(tonum('2.5'))",
                  "4.5\n0\n2.5\n");
    assert_fails(DIALECT_LUA, "error(1.5)", "error 1.5");
    assert_in_hosts_locale();
}

static void strings_are_ordered_by_their_bytes(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "t = {'b', 'A', 'a', '_', 'B'} table.sort(t) printh(table.concat(t))", "AB_ab\n");
    assert_prints(DIALECT_PICO8, "printh(chr(66) < chr(97))", "true\n");
}

static void only_ascii_has_letters_and_case(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "assert(('i\\xe4'):upper() == 'I\\xe4' and ('I\\xc4'):lower() == 'i\\xc4')\n"
                  "assert(not ('\\xe4\\xc4\\xa0\\xbf\\x85'):find('[%a%l%u%w%p%s%c%g]'))\n"
                  "assert(('%q'):format('\\x85') == '\"\\x85\"') printh(tonumber('i', 36))",
                  "18\n");
}

static void the_prompt_has_the_carts_numbers(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "function _draw() end");
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval(play->kabe, "3 / 2", &shown, &error), KABE_EVAL_EXPRESSION);
    assert_string_equal(shown, "1.5");
    free(shown);
    play_destroy(play);
}

static void print_in_hosts_locale(void *user, const char *text, size_t size)
{
    assert_in_hosts_locale();
    buffer_append(user, text, size);
}

static void the_hosts_functions_run_in_its_locale(void **state)
{
    (void)state;
    static const char code[] = "printh(0.5) printh(1.5)";
    Buffer printed = {0};
    Kabe *kabe = kabe_create(&(KabeHost){.user = &printed, .print = print_in_hosts_locale});
    assert_true(kabe_load_bytes(kabe, "a.lua", code, strlen(code), 1));
    assert_in_hosts_locale();
    kabe_step(kabe, NULL);
    assert_string_equal(buffer_text(&printed), "0.51.5");
    kabe_destroy(kabe);
    assert_in_hosts_locale();
    buffer_free(&printed);
}

int main(void)
{
    /* NOLINTNEXTLINE(cert-env33-c): only this program can make a locale. */
    if (system(MAKE_LOCALE) != 0 || setenv("LOCPATH", ".", 1) != 0 ||
        !setlocale(LC_ALL, "host_locale")) {
        puts("skipped, as this failed: " MAKE_LOCALE);
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_a_point),
        cmocka_unit_test(strings_are_ordered_by_their_bytes),
        cmocka_unit_test(only_ascii_has_letters_and_case),
        cmocka_unit_test(the_prompt_has_the_carts_numbers),
        cmocka_unit_test(the_hosts_functions_run_in_its_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
