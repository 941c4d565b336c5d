#include "base/hash.h"
#include "base/text.h"
#include "testing.h"

static void hashes_are_fnv_1a(void **state)
{
    (void)state;
    assert_int_equal(hash_fnv32("", 0), 0x811c9dc5);
    assert_int_equal(hash_fnv32("foobar", 6), 0xbf9cf968);
    assert_int_equal(hash_fnv32("\xff", 1), 0x7a0b824e);
    assert_int_equal(hash_fnv64("foobar", 6), 0x85944171f73967e8);
}

static void a_prefix_gives_the_rest(void **state)
{
    (void)state;
    assert_string_equal(text_after_prefix("--seed", "--"), "seed");
    assert_string_equal(text_after_prefix("--", "--"), "");
    assert_null(text_after_prefix("-", "--"));
    assert_true(text_starts_with("", ""));
    assert_false(text_starts_with("Kabe", "k"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_are_fnv_1a),
        cmocka_unit_test(a_prefix_gives_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
