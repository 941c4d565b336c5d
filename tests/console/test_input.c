/* Buttons, the keyboard and the pause menu, as a cart sees them. */
#include <string.h>

#include "console/console.h"
#include "play.h"

static Play *start(const char *code)
{
    Play *play = play_create();
    assert_true(play_load_code(play, DIALECT_PICO8, code));
    return play;
}

static void hold(Play *play, int buttons, int frames)
{
    play->input.buttons[0] = (uint8_t)buttons;
    assert_true(play_frames(play, frames));
}

static void tap(Play *play, int buttons)
{
    hold(play, buttons, 1);
    hold(play, 0, 1);
}

static void expect_printed(Play *play, const char *printed)
{
    assert_string_equal(buffer_text(&play->printed), printed);
    buffer_truncate(&play->printed, 0);
}

static void check_repeats(const char *setting, const char *update, int frames, const char *printed)
{
    Buffer code = {0};
    buffer_printf(&code, "%s n=0 function %s() n=n+1 if btnp(5) then printh(n) end end", setting,
                  update);
    Play *play = start(code.data);
    hold(play, KABE_X, frames);
    expect_printed(play, printed);
    play_destroy(play);
    buffer_free(&code);
}

static void btnp_repeats(void **state)
{
    (void)state;
    check_repeats("", "_update", 25, "1\n16\n20\n24\n");
    check_repeats("", "_update60", 50, "1\n31\n39\n47\n");
    check_repeats("poke(0x5f5c,3,2)", "_update", 8, "1\n4\n6\n8\n");
    check_repeats("poke(0x5f5c,255)", "_update", 300, "1\n");
}

static void btn_takes_any_arguments(void **state)
{
    (void)state;
    Play *play = start("printh(btn()) printh(btn(1)) printh(btn('1')) printh(btn(2,1))\n"
                       "printh(btn(99)) printh(btn(-1)) printh(btn(1,8))");
    play->input.buttons[1] = KABE_UP;
    hold(play, KABE_RIGHT, 1);
    expect_printed(play, "1026\ntrue\ntrue\ntrue\nfalse\nfalse\nfalse\n");
    assert_contains(buffer_text(&play->notices), "there is no button 99");
    assert_null(strstr(play->notices.data, "not a name"));
    play_destroy(play);
}

static void a_button_by_name_gets_one_hint(void **state)
{
    (void)state;
    Play *play = start("local name='left' function _update() held=btn(name) end");
    hold(play, 0, 3);
    const char *hint = "test.p8:4: hint: a button is a number, not a name";
    assert_contains(buffer_text(&play->notices), hint);
    assert_null(strstr(play->notices.data + strlen(hint), "hint:"));
    play_destroy(play);
}

static void typing_and_the_mouse_reach_stat(void **state)
{
    (void)state;
    Play *play = start("poke(0x5f2d,3) function _update()\n"
                       "while stat(30) do printh(ord(stat(31))) end\n"
                       "printh(stat(38)..' '..btn()) end");
    hold(play, 0, 1);
    play->input = (KabeInput){.typed = "aB\b", .mouse_x = 5, .mouse_buttons = 2};
    hold(play, 0, 1);
    expect_printed(play, "0 0\n97\n129\n8\n5 32\n");
    play_destroy(play);
}

static void a_cart_may_wait_without_flip(void **state)
{
    (void)state;
    Play *play = start("while t()<0.1 do end printh('later')\n"
                       "::wait:: if not btnp(5) then goto wait end printh('pressed')\n"
                       "function _update() while btn(5) do end printh('let go') end");
    hold(play, 0, 3);
    expect_printed(play, "");
    hold(play, 0, 5);
    expect_printed(play, "later\n");
    hold(play, KABE_X, 3);
    expect_printed(play, "pressed\n");
    hold(play, 0, 1);
    expect_printed(play, "let go\n");
    play_destroy(play);
    assert_prints(DIALECT_PICO8,
                  "function _draw() for i=1,999 do cls() t() end printh('whole') end", "whole\n");
}

static bool shows_menu(const Play *play)
{
    uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    kabe_pixels(play->kabe, pixels);
    for (int y = 0; y < KABE_HEIGHT; y++)
        if (pixels[y * KABE_WIDTH + 64])
            return true;
    return false;
}

static bool is_silent(const Play *play)
{
    size_t count;
    const int16_t *samples = kabe_samples(play->kabe, &count);
    while (count > 0 && samples[count - 1] == 0)
        count--;
    return count == 0;
}

static void the_menu_holds_time_and_sound_and_leaves_memory_alone(void **state)
{
    (void)state;
    Play *play = start("poke(0x3200,33,14) poke(0x3241,255) sfx(0)\n"
                       "function _update() printh(flr(t()*30+.5)..' '..btn()) end");
    hold(play, KABE_PAUSE, 40);
    assert_true(shows_menu(play) && is_silent(play));
    for (int y = 0; y < KABE_HEIGHT; y++)
        assert_int_equal(play_pixel(play, 64, y), 0);
    hold(play, KABE_O, 3);
    assert_false(shows_menu(play) || is_silent(play));
    tap(play, 0);
    hold(play, KABE_O, 1);
    expect_printed(play, "1 64\n2 0\n3 0\n4 0\n5 0\n6 16\n");
    play_destroy(play);
}

static void items_are_called(void **state)
{
    (void)state;
    Play *play =
        start("menuitem(1,'gone',function() printh('gone') end) menuitem(1)\n"
              "menuitem(2,'stay',function(b) printh(b) menuitem(nil,'new') return true end)\n"
              "menuitem(0x304,'wait',function() flip() flip() printh('waited') end)\n"
              "printh('start') function _draw() end");
    tap(play, KABE_PAUSE);
    const int keys[] = {KABE_DOWN, KABE_LEFT, KABE_RIGHT, KABE_X, KABE_DOWN, KABE_LEFT};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        tap(play, keys[i]);
    expect_printed(play, "start\n1\n2\n112\n");
    assert_string_equal((char *)script_context(play->kabe->script)->menu.rows[2].label, "new");
    tap(play, KABE_O);
    expect_printed(play, "");
    hold(play, 0, 1);
    expect_printed(play, "waited\n");
    assert_false(shows_menu(play));

    tap(play, KABE_PAUSE);
    tap(play, KABE_UP); /* round to "reset cart" */
    tap(play, KABE_PAUSE);
    expect_printed(play, "start\n");
    assert_false(shows_menu(play));
    play_destroy(play);
}

static void a_cart_can_open_the_menu_or_keep_it_shut(void **state)
{
    (void)state;
    Play *play = start("menuitem(1,'fail',function()\nnothing()\nend)\n"
                       "function _update() if btn(6) then poke(0x5f30,1) end\n"
                       "if btn(2) then extcmd('pause') end end");
    tap(play, KABE_PAUSE);
    assert_false(shows_menu(play));
    tap(play, KABE_UP);
    assert_true(shows_menu(play));
    tap(play, KABE_DOWN);
    play->input.buttons[0] = KABE_X;
    assert_false(play_frames(play, 1));
    assert_contains(buffer_text(&play->error), "test.p8:5:");
    play_destroy(play);
}

static void holding_pause_opens_the_menu_whatever_the_cart_pokes(void **state)
{
    (void)state;
    for (int rate = 30; rate <= 60; rate += 30) {
        Play *play = start(rate == 30 ? "function _update() poke(0x5f30,1) end"
                                      : "function _update60() poke(0x5f30,1) end");
        hold(play, KABE_PAUSE, rate / 2);
        assert_false(shows_menu(play));
        hold(play, KABE_PAUSE, 1);
        assert_true(shows_menu(play));
        hold(play, KABE_PAUSE, rate);
        assert_true(shows_menu(play));
        play_destroy(play);
    }
}

static void stat_tells_where_the_menu_is(void **state)
{
    (void)state;
    Play *play =
        start("function show() printh(stat(12)..' '..stat(13)..' '..stat(14)..' '..stat(15)) end\n"
              "show() menuitem(1,'more') show() function _draw() cls(7) end");
    tap(play, KABE_PAUSE);
    expect_printed(play, "22 51 104 76\n22 46 104 80\n");
    uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    kabe_pixels(play->kabe, pixels);
    assert_true(!pixels[46 * KABE_WIDTH + 22] && pixels[45 * KABE_WIDTH + 22] &&
                pixels[46 * KABE_WIDTH + 21]);
    assert_true(!pixels[80 * KABE_WIDTH + 104] && pixels[81 * KABE_WIDTH + 104] &&
                pixels[80 * KABE_WIDTH + 105]);
    play_destroy(play);
}

static void typing_in_the_menu_does_not_reach_the_cart(void **state)
{
    (void)state;
    Play *play = start("function _update() if stat(30) then printh(stat(31)) end end");
    tap(play, KABE_PAUSE);
    play->input.typed[0] = 'z';
    hold(play, KABE_O, 1);
    play->input.typed[0] = 'a';
    hold(play, 0, 1);
    expect_printed(play, "a\n");
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(btnp_repeats),
        cmocka_unit_test(btn_takes_any_arguments),
        cmocka_unit_test(a_button_by_name_gets_one_hint),
        cmocka_unit_test(typing_and_the_mouse_reach_stat),
        cmocka_unit_test(the_menu_holds_time_and_sound_and_leaves_memory_alone),
        cmocka_unit_test(a_cart_may_wait_without_flip),
        cmocka_unit_test(items_are_called),
        cmocka_unit_test(a_cart_can_open_the_menu_or_keep_it_shut),
        cmocka_unit_test(holding_pause_opens_the_menu_whatever_the_cart_pokes),
        cmocka_unit_test(stat_tells_where_the_menu_is),
        cmocka_unit_test(typing_in_the_menu_does_not_reach_the_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
