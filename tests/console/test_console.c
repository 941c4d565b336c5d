/* The promises of kabe.h. */
#include <stdlib.h>
#include <string.h>

#include "play.h"

static const Dialect dialects[] = {DIALECT_PICO8, DIALECT_LUA};

static void assert_frames_print(const char *code, int frames, const char *printed, int rate)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        Play *play = play_create();
        assert_true(play_load_code(play, dialects[i], code));
        play_frames(play, frames);
        assert_string_equal(buffer_text(&play->error), "");
        assert_string_equal(buffer_text(&play->printed), printed);
        assert_int_equal(kabe_frame_rate(play->kabe), rate);
        play_destroy(play);
    }
}

static void a_frame_is_one_update_and_one_draw(void **state)
{
    (void)state;
    assert_frames_print("function _init() printh('i') end function _update() printh('u') end "
                        "function _draw() printh('d') end printh('top')",
                        2, "top\ni\nu\nd\nu\nd\n", 30);
    assert_frames_print("function _update60() printh(flr(t()*60+0.5)) end", 3, "1\n2\n3\n", 60);
}

static void flip_ends_a_frame_from_anywhere(void **state)
{
    (void)state;
    assert_frames_print("for i=1,9 do printh(i) flip() end", 3, "1\n2\n3\n", 30);
    assert_frames_print("foreach({1,2,3},function(i) printh(i) flip() end)", 2, "1\n2\n", 30);
    assert_frames_print("local inner=cocreate(function() printh('a') flip() yield('b') end)\n"
                        "local outer=cocreate(function() return select(2,coresume(inner)) end)\n"
                        "printh(select(2,coresume(outer))) flip() printh('late')",
                        2, "a\nb\n", 30);
}

static void a_second_is_22050_samples_at_either_rate(void **state)
{
    (void)state;
    const char *carts[] = {"function _update() end", "function _update60() end"};
    for (int i = 0; i < 2; i++) {
        Play *play = play_create();
        play_load_code(play, DIALECT_LUA, carts[i]);
        size_t total = 0, count;
        for (int frame = 0; frame < 30 << i; frame++, total += count) {
            play_frames(play, 1);
            kabe_samples(play->kabe, &count);
        }
        assert_int_equal(total, KABE_SAMPLE_RATE);
        play_destroy(play);
    }
}

static void a_cart_with_nothing_left_to_do_has_ended(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "pcall(stop) printh('never')");
    assert_int_equal(play->status, KABE_ENDED);
    assert_null(kabe_error(play->kabe));
    assert_int_equal(play->printed.size, 0);
    play_destroy(play);
}

static void a_restored_console_plays_on_the_same(void **state)
{
    (void)state;
    const char *code = "local n,junk=0,{} local co=cocreate(function() while true do n=n+rnd(9) "
                       "junk[#junk%50+1]={n} yield() end end) "
                       "function _update() coresume(co) printh(n) assert(t()<10) end";
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        Play *play = play_create();
        play_load_code(play, dialects[i], code);
        play_frames(play, 20);
        size_t size = kabe_snapshot(play->kabe, NULL, 0);
        void *snapshot = malloc(size);
        assert_int_equal(kabe_snapshot(play->kabe, snapshot, size), size);
        play->printed.size = 0;
        assert_false(play_frames(play, 400));
        Buffer first = play->printed;
        play->printed = (Buffer){0};
        assert_false(kabe_restore(play->kabe, snapshot, size - 1));
        assert_true(kabe_restore(play->kabe, snapshot, size));
        assert_null(kabe_error(play->kabe));
        assert_false(play_frames(play, 400));
        assert_true(first.size > 1000);
        assert_string_equal(first.data, play->printed.data);
        buffer_free(&first);
        free(snapshot);
        play_destroy(play);
    }
}

static void assert_shows(Play *play, const char *code, KabeEval result, const char *text)
{
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval(play->kabe, code, &shown, &error), result);
    if (result == KABE_EVAL_FAILED)
        assert_contains(error.text, text);
    else
        assert_string_equal(shown ? shown : "", text);
    free(shown);
}

static void the_prompt_sees_locals_and_only_assignments_last(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        Play *play = play_create();
        kabe_debug_allow_assignments(play->kabe, true);
        play_load_code(play, dialects[i],
                       "local p={7,x=1.5,name='a'} local lives=3 score=0\n"
                       "function _update() lives=lives-1 printh(lives..' '..p.x..' '..score) end");
        play_frames(play, 1);
        assert_shows(play, "p,lives,nothing", KABE_EVAL_EXPRESSION,
                     "{7, name=\"a\", x=1.5}, 2, nil");
        assert_shows(play, "add(p,8)", KABE_EVAL_EXPRESSION, "8");
        assert_shows(play, "#p", KABE_EVAL_EXPRESSION, "1");
        assert_shows(play, "lives=9 p.x=2 score=4", KABE_EVAL_STATEMENT, "");
        assert_shows(play, "lives=0 missing()", KABE_EVAL_FAILED, "missing");
        play_frames(play, 1);
        assert_string_equal(play->printed.data, "2 1.5 0\n8 2 4\n");
        play_destroy(play);
    }
}

static void modules_load_once_and_errors_name_their_file(void **state)
{
    (void)state;
    Play *play = play_create();
    play_file(play, "game/main.lua",
              "local a=require'parts.a' assert(a==require'parts.a')\na.go()");
    play_file(play, "game/parts/a.lua", "printh('once')\nreturn {go=function()\nerror('oh') end}");
    assert_true(play_load(play, "game"));
    assert_false(play_frames(play, 1));
    assert_string_equal(play->printed.data, "once\n");
    assert_contains(play->error.data, "game/parts/a.lua:3: oh");
    assert_contains(play->error.data, "main.lua:2");
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_one_update_and_one_draw),
        cmocka_unit_test(flip_ends_a_frame_from_anywhere),
        cmocka_unit_test(a_second_is_22050_samples_at_either_rate),
        cmocka_unit_test(a_cart_with_nothing_left_to_do_has_ended),
        cmocka_unit_test(a_restored_console_plays_on_the_same),
        cmocka_unit_test(the_prompt_sees_locals_and_only_assignments_last),
        cmocka_unit_test(modules_load_once_and_errors_name_their_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
