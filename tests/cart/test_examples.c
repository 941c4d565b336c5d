/* Each row of the table of calls is complete, and its example runs in each kind of cart. */
#include <string.h>

#include "carts.h"
#include "project/call_docs.h"

static bool example_runs(const CallDoc *call, Dialect dialect)
{
    Play *play = shared_play();
    bool should_warn = strstr(call->summary, "warns and goes on");
    /* An example has no sounds or objects of its own, and a hint says so. */
    should_warn |= strcmp(call->name, "sfx") == 0 || strcmp(call->name, "music") == 0 ||
                   strcmp(call->name, "mapobjects") == 0;
    bool runs = play_load_code(play, dialect, call->example) && play_frames(play, 5) &&
                (play->notices.size > 0) == should_warn;
    if (!runs)
        print_error("the example of %s: %s%s", call->name, buffer_text(&play->error),
                    buffer_text(&play->notices));
    return runs;
}

static void every_example_runs_as_described(void **state)
{
    (void)state;
    int failures = 0, runs = 0;
    for (const CallDoc *call = call_docs; call->summary; call++, runs++) {
        failures += (call->carts & DOC_PICO8) && !example_runs(call, DIALECT_PICO8);
        failures += (call->carts & DOC_LUA) && !example_runs(call, DIALECT_LUA);
    }
    assert_int_equal(failures, 0);
    assert_true(runs > 100);
}

static void every_row_is_complete(void **state)
{
    (void)state;
    for (const CallDoc *call = call_docs; call->summary; call++) {
        if (!call->name)
            continue;
        assert_contains(call->example, call->name);
        assert_contains(call->summary, ".");
        CallField field;
        for (const char *list = call->parameters; call_take_field(&list, &field);)
            assert_true(field.name.size && field.type.size);
        for (const char *list = call->results; call_take_field(&list, &field);)
            assert_true(field.name.size && field.type.size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_runs_as_described),
        cmocka_unit_test(every_row_is_complete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
