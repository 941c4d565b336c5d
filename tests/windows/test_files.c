/* What Windows does to files in its own way. */
#include "ports/windows/win32.h"

#include "scratch.h"
#include "testing.h"

static void assert_holds(const char *path, const char *text)
{
    Buffer content = {0};
    assert_null(platform_read(path, &content));
    assert_string_equal(buffer_text(&content), text);
    buffer_free(&content);
}

static void a_file_that_cannot_be_replaced_stays_whole(void **state)
{
    (void)state;
    assert_null(platform_write("held", "old", 3));
    HANDLE holder =
        CreateFileW(L"held", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_string_equal(platform_write("held", "new", 3), "another program has it open");
    assert_holds("held", "old");
    WIN32_FIND_DATAW entry;
    assert_true(FindFirstFileW(L".kabe-*", &entry) == INVALID_HANDLE_VALUE);

    CloseHandle(holder);
    uint64_t stamp = platform_stamp("held");
    assert_null(platform_write("held", "new", 3));
    assert_holds("held", "new");
    assert_true(platform_stamp("held") != stamp);
}

static void a_name_that_means_something_else_is_refused(void **state)
{
    (void)state;
    static const char *const names[] = {
        "CON",  "aux.txt", "Com1 .p8", "lpt¹", "a/nul/b", "a:stream:$DATA",
        "ab:c", "a.",      "a ",       "a*",   "//./C:"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        wchar_t wide[WIN32_PATH_SIZE];
        assert_int_not_equal(win32_literal_path(names[i], wide), 0);
    }
    assert_null(platform_write("console.p8", "a", 1));
    assert_null(platform_write("com10", "a", 1));
}

static void a_path_resolves_to_one_spelling(void **state)
{
    (void)state;
    char real[PLATFORM_PATH_SIZE], other[PLATFORM_PATH_SIZE];
    assert_null(platform_make_folder("My Games/Été"));
    assert_true(platform_resolve("My Games/Été/new.p8", real));
    assert_true(platform_resolve("MY GAMES/../my games/éTÉ/new.p8", other));
    assert_string_equal(real, other);
}

static void a_lock_has_one_holder(void **state)
{
    (void)state;
    PlatformLock *first, *second;
    assert_true(platform_lock("lock", false, &first));
    assert_false(platform_lock("lock", false, &second));
    platform_unlock(first);
    assert_int_equal(platform_kind("lock"), ENTRY_MISSING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_cannot_be_replaced_stays_whole),
        cmocka_unit_test(a_name_that_means_something_else_is_refused),
        cmocka_unit_test(a_path_resolves_to_one_spelling),
        cmocka_unit_test(a_lock_has_one_holder),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
