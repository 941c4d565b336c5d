/* Calls that would harm a console are refused, and it goes on unharmed. */
#include <stdlib.h>
#include <string.h>

#include "play.h"

static const char counter[] = "cartdata('id') n = 0\n"
                              "function _update() n += 1 dset(0, n) end";

static Kabe *start(const KabeHost *host, const KabeOptions *options, const char *code)
{
    Kabe *kabe = kabe_create_with(host, options);
    assert_true(kabe_load_bytes(kabe, "a.lua", code, strlen(code), 1));
    return kabe;
}

static Buffer take_snapshot(const Kabe *kabe)
{
    Buffer snapshot = {0};
    size_t size = kabe_snapshot(kabe, NULL, 0);
    assert_int_equal(kabe_snapshot(kabe, buffer_extend(&snapshot, size), size), size);
    return snapshot;
}

static void assert_counted(Kabe *kabe, const char *count)
{
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval(kabe, "n", &shown, &error), KABE_EVAL_EXPRESSION);
    assert_string_equal(shown, count);
    free(shown);
}

/* A new console often has the address of the one just destroyed. */
static void a_destroyed_consoles_snapshot_is_refused(void **state)
{
    (void)state;
    Buffer snapshot = {0};
    for (int i = 0; i < 8; i++) {
        Kabe *kabe = start(NULL, NULL, counter);
        assert_false(kabe_restore(kabe, snapshot.data, snapshot.size));
        assert_int_equal(kabe_step(kabe, NULL), KABE_RUNNING);
        assert_counted(kabe, "1");
        buffer_free(&snapshot);
        snapshot = take_snapshot(kabe);
        kabe_destroy(kabe);
    }
    buffer_free(&snapshot);
}

static void a_snapshot_serves_its_own_console_after_another_cart(void **state)
{
    (void)state;
    Kabe *kabe = start(NULL, NULL, counter), *other = start(NULL, NULL, counter);
    kabe_step(kabe, NULL);
    Buffer snapshot = take_snapshot(kabe);
    assert_false(kabe_restore(other, snapshot.data, snapshot.size));
    assert_true(kabe_load_bytes(kabe, "b.lua", "n = 50", 6, 1));
    assert_true(kabe_restore(kabe, snapshot.data, snapshot.size));
    kabe_step(kabe, NULL);
    assert_counted(kabe, "2");
    buffer_free(&snapshot);
    kabe_destroy(kabe);
    kabe_destroy(other);
}

enum { READ = 1, WRITE = 2, PRINT = 4, NOTICE = 8, COMMAND = 16, OVERDUE = 32, EVERY_ONE = 63 };

typedef struct {
    Kabe *kabe, *other;
    Buffer snapshot;
    int functions_called;
} ReenteringHost;

static void try_forbidden_calls(ReenteringHost *host, int function)
{
    Kabe *kabe = host->kabe;
    if (!kabe)
        return;
    host->functions_called |= function;
    assert_null(kabe_error(kabe));
    assert_false(kabe_load_bytes(kabe, "b.lua", "n = 50", 6, 1));
    assert_contains(kabe_error(kabe)->text, "inside one of the host's functions");
    assert_false(kabe_load(kabe, "b.lua", 1));
    assert_int_equal(kabe_step(kabe, NULL), KABE_FAILED);
    assert_false(kabe_restore(kabe, host->snapshot.data, host->snapshot.size));
    assert_int_equal(kabe_snapshot(kabe, NULL, 0), 0);
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval(kabe, "n = 50", &shown, &error), KABE_EVAL_FAILED);
    assert_int_equal(kabe_debug_check(kabe).errors, 1);
    kabe_destroy(kabe);
    assert_int_equal(kabe_step(host->other, NULL), KABE_RUNNING);
}

static KabeRead on_read(void *host, KabeFileUse use, const char *path, KabeFile *file)
{
    (void)use, (void)path, (void)file;
    try_forbidden_calls(host, READ);
    return KABE_READ_MISSING;
}

static const char *on_write(void *host, const char *path, const void *bytes, size_t size, bool more)
{
    (void)path, (void)bytes, (void)size, (void)more;
    try_forbidden_calls(host, WRITE);
    return NULL;
}

static void on_print(void *host, const char *text, size_t size)
{
    (void)text, (void)size;
    try_forbidden_calls(host, PRINT);
}

static void on_notice(void *host, const KabeMessage *message)
{
    (void)message;
    try_forbidden_calls(host, NOTICE);
}

static void on_command(void *host, const char *name, const char *argument)
{
    (void)name, (void)argument;
    try_forbidden_calls(host, COMMAND);
}

static const char *on_overdue(void *host)
{
    try_forbidden_calls(host, OVERDUE);
    return NULL;
}

static void a_hosts_function_cannot_disturb_its_console(void **state)
{
    (void)state;
    ReenteringHost host = {.other = start(NULL, NULL, counter)};
    host.kabe =
        start(&(KabeHost){&host, on_read, on_write, on_print, on_notice, on_command, on_overdue},
              &(KabeOptions){.polls = true},
              "cartdata('id') n = 0 load('missing.p8')\n"
              "function _update()\n"
              "  n += 1 dset(0, n) printh(n) extcmd('screen') for i = 1, 999 do end\n"
              "end");
    host.snapshot = take_snapshot(host.kabe);
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(kabe_step(host.kabe, NULL), KABE_RUNNING);
    assert_null(kabe_error(host.kabe));
    assert_counted(host.kabe, "3");
    kabe_destroy(host.kabe);
    assert_int_equal(host.functions_called, EVERY_ONE);
    kabe_destroy(host.other);
    buffer_free(&host.snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_destroyed_consoles_snapshot_is_refused),
        cmocka_unit_test(a_snapshot_serves_its_own_console_after_another_cart),
        cmocka_unit_test(a_hosts_function_cannot_disturb_its_console),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
