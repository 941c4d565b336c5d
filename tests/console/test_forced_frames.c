/* Carts that draw or wait without ending their frames. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

/* Enough drawing to use up the patience for a cart without _update or _draw, and for one with. */
#define LONG_START "for i=1,8000 do cls() end "
#define LONGER_START "for i=1,32000 do cls() end "

static int questions_left;

/* A console that polls asks this every few hundred instructions, so a runaway needs no clock. */
static const char *stop_runaway(void *user)
{
    (void)user;
    return --questions_left < 0 ? "runaway" : NULL;
}

static Play *start_with(const char *code, bool polls, bool open_globals)
{
    Play *play =
        play_create_with((KabeHost){.overdue = stop_runaway}, &(KabeOptions){.polls = polls});
    kabe_debug_allow_assignments(play->kabe, open_globals);
    questions_left = 200000;
    assert_true(play_load_code(play, DIALECT_PICO8, code));
    return play;
}

static Play *start(const char *code)
{
    return start_with(code, true, false);
}

static void run(Play *play, int buttons, int frames)
{
    play->input.buttons[0] = (uint8_t)buttons;
    if (!play_frames(play, frames))
        fail_msg("%s", buffer_text(&play->error));
}

static void assert_same_picture(const Play *a, const Play *b, bool same)
{
    static uint32_t pixels[2][KABE_WIDTH * KABE_HEIGHT];
    kabe_pixels(a->kabe, pixels[0]);
    kabe_pixels(b->kabe, pixels[1]);
    assert_int_equal(memcmp(pixels[0], pixels[1], sizeof pixels[0]) == 0, same);
}

/* The picture moves, and is the same however the cart was compiled and watched. */
static void assert_animates(const char *code)
{
    Play *polled = start(code), *timed = start_with(code, false, true);
    run(polled, 0, 3);
    run(timed, 0, 3);
    assert_same_picture(polled, timed, true);
    run(polled, 0, 1);
    assert_same_picture(polled, timed, false);
    assert_int_equal(polled->status, KABE_RUNNING);
    play_destroy(polled);
    play_destroy(timed);
}

/* Counts, at 0x8000, the turns of a loop that makes this many unseen calls for each pixel. */
static int turns_in_30_frames(int calls)
{
    char code[256];
    snprintf(code, sizeof code,
             "for i=1,8000 do rectfill(0,0,127,127) end n=0 "
             "::_:: for i=1,%d do poke(0x4300+rnd(9),peek(i)) end "
             "n+=1 poke2(0x8000,n) pset(0,0,n) goto _",
             calls / 3);
    Play *play = start_with(code, false, false);
    const uint8_t *count = kabe_debug_memory(play->kabe) + 0x8000;
    while (count[0] == 0 && count[1] == 0)
        run(play, 0, 1);
    int before = count[0] | count[1] << 8;
    run(play, 0, 30);
    int turns = (count[0] | count[1] << 8) - before;
    play_destroy(play);
    return turns;
}

/* A second is 524,288 such calls, however seldom the cart draws. */
static void unseen_calls_are_paid_for(void **state)
{
    (void)state;
    assert_in_range(turns_in_30_frames(300), 1650, 1800);
    assert_in_range(turns_in_30_frames(90000), 5, 6);
}

static void a_long_start_of_unseen_calls_stays_whole(void **state)
{
    (void)state;
    Play *play = start_with("cls() for j=1,40 do for i=1,20000 do poke(0x4300,i) end end "
                            "pset(0,0,7) printh('ready')",
                            false, false);
    play_frames(play, 1);
    assert_string_equal(buffer_text(&play->printed), "ready\n");
    play_destroy(play);
}

static void every_way_of_drawing_gets_frames(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "pset(x,y,c)",
        "line(x,y,64,64,c)",
        "rect(x,y,64,64,c)",
        "rectfill(x,y,64,64,c)",
        "rrect(x,y,9,9,2,c)",
        "rrectfill(x,y,9,9,2,c)",
        "circ(x,y,9,c)",
        "circfill(x,y,9,c)",
        "oval(x,y,64,64,c)",
        "ovalfill(x,y,64,64,c)",
        "sset(0,0,c) spr(0,x,y)",
        "sset(0,0,c) sspr(0,0,1,1,x,y,9,9)",
        "sset(8,0,c) mset(0,0,1) map(0,0,x,y,1,1)",
        "sset(8,0,c) mset(0,0,1) tline(x,y,x,y,0,0)",
        "print(c,x,y,c)",
        "cls(n) n+=1",
        "poke(0x6000+x*64,c)",
        "poke2(0x6000+x*63,c)",
        "poke4(0x6000+x*63,c)",
        "poke(0x4300,c) memcpy(0x6000+x*64,0x4300,1)",
        "memset(0x6000+x*64,c,1)",
        "poke(0x5f10,n) n+=1",
        "pal(0,n,1) n+=1",
        "sset(x,y,c)",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bool draws_on_sheet = i == COUNT_OF(ways) - 1;
        char code[256];
        snprintf(code, sizeof code,
                 LONG_START "%s n=0 ::_:: x,y,c=rnd(128),rnd(128),rnd(16) %s goto _",
                 draws_on_sheet ? "poke(0x5f54,0x60)" : "", ways[i]);
        assert_animates(code);
    }
}

static void the_loop_may_be_anywhere(void **state)
{
    (void)state;
    static const char *const places[] = {
        "flip() art()",
        "_init=art",
        "_update=art",
        "_update60=art",
        "_draw=art",
        "coresume(cocreate(function() coresume(cocreate(art)) end))",
        "foreach({1},art)",
        "x=setmetatable({},{__index=art}).x",
        "local real=flip function flip() real() end flip() art()",
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char code[256];
        snprintf(code, sizeof code,
                 "function art() while true do rectfill(0,0,127,rnd(128),rnd(16)) end end %s",
                 places[i]);
        assert_animates(code);
    }
}

static void a_frame_has_a_fixed_amount_of_drawing(void **state)
{
    (void)state;
    Play *play = start(LONG_START "n=0 while true do pset(0,0) n+=1 end");
    run(play, 0, 10);
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval(play->kabe, "n=0", &shown, &error), KABE_EVAL_STATEMENT);
    run(play, 0, 1);
    /* The prompt may draw too, without being asked to wait for a frame. */
    assert_int_equal(kabe_debug_eval(play->kabe, "pset(0,0) or n", &shown, &error),
                     KABE_EVAL_EXPRESSION);
    assert_string_equal(shown, "4236");
    free(shown);
    play_destroy(play);
}

static void a_forced_frame_ends_before_cls(void **state)
{
    (void)state;
    Play *play = start(LONG_START "::_:: cls() for i=0,9999 do pset(i%100,i\\100,7) end goto _");
    run(play, 0, 8);
    for (int frame = 0; frame < 5; frame++) {
        run(play, 0, 1);
        assert_int_equal(play_pixel(play, 99, 99), 7);
    }
    play_destroy(play);
}

static void a_short_press_is_seen_once_by_a_slow_loop(void **state)
{
    (void)state;
    Play *play = start("flip() " LONG_START "while true do for i=1,30000 do pset(0,0) end\n"
                       "if btnp(4) then printh('o') end if btn(5) then printh('x') flip() end end");
    run(play, 0, 10);
    for (int press = 0; press < 3; press++) {
        run(play, KABE_O | KABE_X, 1);
        run(play, 0, 16);
    }
    assert_string_equal(buffer_text(&play->printed), "o\nx\no\nx\no\nx\n");
    play_destroy(play);
}

static void a_cart_may_wait_on_stat(void **state)
{
    (void)state;
    Play *play = start("while stat(34)==0 do end printh('clicked')");
    run(play, 0, 2);
    assert_string_equal(buffer_text(&play->printed), "");
    play->input.mouse_buttons = 1;
    run(play, 0, 1);
    assert_string_equal(buffer_text(&play->printed), "clicked\n");
    play_destroy(play);

    play = start(LONG_START "while stat(1)<70 do pset(0,0) end printh('spent')");
    run(play, 0, 30);
    assert_string_equal(buffer_text(&play->printed), "spent\n");
    play_destroy(play);
}

static void a_heavy_frame_stays_whole(void **state)
{
    (void)state;
    static const char *const carts[] = {
        "for i=1,7000 do cls() end printh('whole')",
        "function _draw() for i=1,30000 do cls() end printh('whole') end",
        "function _init() for i=1,30000 do cls() end end function _draw() printh('whole') end",
        "function flip() end for j=1,3 do " LONGER_START "flip() end printh('whole')",
        "tostr(setmetatable({},{__tostring=function() coresume(cocreate(function() " LONG_START
        "printh('whole') end)) return '' end}))",
    };
    for (size_t i = 0; i < COUNT_OF(carts); i++)
        assert_prints(DIALECT_PICO8, carts[i], "whole\n");
    assert_prints(DIALECT_LUA, "for i=1,99999 do cls() end printh('whole')", "whole\n");
}

static void frames_are_whole_again_after_a_long_start(void **state)
{
    (void)state;
    Play *play = start(LONG_START "function _draw() for i=1,3000 do cls() end printh('') end");
    run(play, 0, 20);
    size_t before = play->printed.size;
    run(play, 0, 5);
    assert_int_equal(play->printed.size, before + 5);
    assert_int_equal(play->notices.size, 0);
    play_destroy(play);
}

static void an_endless_draw_gets_a_hint(void **state)
{
    (void)state;
    Play *play = start("function _draw()\nwhile true do cls() end\nend");
    run(play, 0, 2);
    assert_contains(buffer_text(&play->notices), "test.p8:5: hint: _update or _draw has drawn");
    play_destroy(play);
}

static void a_loop_that_draws_nothing_is_a_runaway(void **state)
{
    (void)state;
    static const char *const carts[] = {
        "while true do x=rnd() end",
        "while true do poke(0x4300,1) poke(0x8000,1) sset(0,0,1) mset(0,0,1) pal(1,2) end",
        LONG_START "while true do memcpy(0,0x6000,64) end",
    };
    for (size_t i = 0; i < COUNT_OF(carts); i++) {
        Play *play = start(carts[i]);
        questions_left = 1000;
        assert_false(play_frames(play, 20));
        assert_contains(buffer_text(&play->error), "test.p8:4: runaway");
        play_destroy(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_drawing_gets_frames),
        cmocka_unit_test(the_loop_may_be_anywhere),
        cmocka_unit_test(a_frame_has_a_fixed_amount_of_drawing),
        cmocka_unit_test(a_forced_frame_ends_before_cls),
        cmocka_unit_test(a_short_press_is_seen_once_by_a_slow_loop),
        cmocka_unit_test(a_cart_may_wait_on_stat),
        cmocka_unit_test(a_heavy_frame_stays_whole),
        cmocka_unit_test(frames_are_whole_again_after_a_long_start),
        cmocka_unit_test(an_endless_draw_gets_a_hint),
        cmocka_unit_test(unseen_calls_are_paid_for),
        cmocka_unit_test(a_long_start_of_unseen_calls_stays_whole),
        cmocka_unit_test(a_loop_that_draws_nothing_is_a_runaway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
