/* What the code editor does to files: their bytes, changes from outside, and drafts. */
#include <stdio.h>
#include <string.h>

#include "base/plain_text.h"
#include "play/disk.h"
#include "seat.h"

#define BYTES(text) ((Span){text, sizeof(text) - 1})
#define DRAFTS NULL_DATA_FOLDER "/drafts"

static Seat seat;

static void edit(const char *cart)
{
    seat_play(&seat, STUDIO_EDIT, cart);
    seat_press(&seat, KEY_F4);
}

static void save(void)
{
    seat_press(&seat, SEAT_CTRL | 's');
}

static void assert_file(const char *path, Span wanted)
{
    Buffer file = {0};
    assert_null(platform_read(path, &file));
    assert_string_equal(buffer_text(&file), wanted.at);
    assert_int_equal(file.size, wanted.size);
    assert_memory_equal(file.data, wanted.at, wanted.size);
    buffer_free(&file);
}

/* Adds a line after the first, and then takes it back. */
static void check_round_trip(const char *path, Span before, Span after)
{
    assert_null(platform_write(path, before.at, before.size));
    uint64_t stamp = platform_stamp(path);
    edit(path);
    save();
    assert_true(platform_stamp(path) == stamp);
    seat_press(&seat, KEY_END);
    seat_press(&seat, KEY_ENTER);
    seat_type(&seat, "z=1");
    save();
    assert_file(path, after);
    seat_press(&seat, SEAT_CTRL | 'z');
    seat_press(&seat, SEAT_CTRL | 'z');
    save();
    assert_file(path, before);
    seat_close(&seat);
}

static void bytes_that_are_not_touched_stay(void **state)
{
    (void)state;
    check_round_trip("bom.lua", BYTES("\xef\xbb\xbfx=1\r\ny=2 \t\r\n"),
                     BYTES("\xef\xbb\xbfx=1\r\nz=1\r\ny=2 \t\r\n"));
    check_round_trip("mixed.lua", BYTES("x=1\ny=2\r\nw=3"), BYTES("x=1\nz=1\ny=2\r\nw=3"));
    check_round_trip("mac.lua", BYTES("x=1\ry=2\r"), BYTES("x=1\rz=1\ry=2\r"));
    check_round_trip("mac2.lua", BYTES("x=1\ry=2\n"), BYTES("x=1\rz=1\ry=2\n"));
    check_round_trip("ansi.lua", BYTES("--caf\xe9\n--\x80\xa0"),
                     BYTES("--caf\xe9\nz=1\n--\x80\xa0"));
    check_round_trip("wide.lua", BYTES("\xff\xfe-\0-\0\xe9\0\r\0\n\0"),
                     BYTES("\xff\xfe-\0-\0\xe9\0\r\0\n\0z\0=\0001\0\r\0\n\0"));
    check_round_trip("fenced.lua", BYTES("```lua\nx=1\n```\n"), BYTES("```lua\nx=1\nz=1\n```\n"));
    check_round_trip("game.p8",
                     BYTES("pico-8 cartridge\r\n__lua__\r\nx=1\r\n__gfx__\r\nAB\r\n\r\n"),
                     BYTES("pico-8 cartridge\r\n__lua__\r\nx=1\r\nz=1\r\n__gfx__\r\nAB\r\n\r\n"));
}

static void code_goes_into_an_empty_section_and_cannot_start_another(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\n__lua__\n__gfx__\n01\n");
    edit("game.p8");
    seat_type(&seat, "x=1");
    save();
    assert_string_equal(seat_file("game.p8"), "pico-8 cartridge\n__lua__\nx=1\n__gfx__\n01\n");
    seat_press(&seat, KEY_ENTER);
    seat_type(&seat, "__map__");
    save();
    assert_true(seat_reads(&seat, "game.p8:4: the code has a line"));
    assert_string_equal(seat_file("game.p8"), "pico-8 cartridge\n__lua__\nx=1\n__gfx__\n01\n");
    seat_close(&seat);
}

static void code_and_sprites_are_saved_into_one_file(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\n__lua__\nx=1\n");
    seat_play(&seat, STUDIO_EDIT, "game.p8");
    seat_click(&seat, 150, 150);
    seat_press(&seat, KEY_F4);
    seat_type(&seat, "y");
    save();
    assert_contains(seat_file("game.p8"), "__lua__\nyx=1\n__gfx__\n");
    assert_false(seat_reads(&seat, "(unsaved)"));
    seat_close(&seat);
}

static void an_outside_edit_is_taken_in_or_asked_about(void **state)
{
    (void)state;
    seat_put_file("game.lua", "first = 1\n");
    edit("game.lua");
    seat_put_file("game.lua", "second = 1\n");
    seat_wait(&seat, 25);
    assert_true(seat_reads(&seat, "second"));
    seat_press(&seat, KEY_HOME | SEAT_CTRL);
    seat_type(&seat, "my_");
    seat_put_file("game.lua", "third = 1\n");
    save();
    assert_true(seat_reads(&seat, "Changed here and on the disk"));
    seat_press(&seat, KEY_ESCAPE);
    save();
    seat_press(&seat, 'd');
    assert_string_equal(seat_file("game.lua"), "third = 1\n");
    seat_press(&seat, SEAT_CTRL | 'z');
    seat_put_file("game.lua", "fourth = 1\n");
    save();
    seat_press(&seat, 'm');
    assert_string_equal(seat_file("game.lua"), "my_second = 1\n");
    seat_close(&seat);
}

static void a_failed_save_keeps_the_work(void **state)
{
    (void)state;
    seat_put_file("game.lua", "x = 1\n");
    edit("game.lua");
    seat_type(&seat, "y");
    null_system.write_error = "the disk is full";
    save();
    assert_true(seat_reads(&seat, "the disk is full"));
    seat_press(&seat, KEY_ENTER);
    null_system.write_error = NULL;
    save();
    assert_string_equal(seat_file("game.lua"), "yx = 1\n");
    seat_close(&seat);
}

static void a_paste_past_the_limit_is_refused(void **state)
{
    (void)state;
    seat_put_file("game.lua", "x = 1\n");
    edit("game.lua");
    memset(buffer_extend(&null_system.clipboard, TEXT_FILE_LIMIT), 'a', TEXT_FILE_LIMIT);
    seat_press(&seat, SEAT_CTRL | 'v');
    assert_true(seat_reads(&seat, "limit of 4 MiB"));
    assert_false(seat_reads(&seat, "(unsaved)"));
    seat_close(&seat);
}

static void a_p8_file_that_has_gone_is_not_replaced_by_its_code(void **state)
{
    (void)state;
    seat_put_file("game.p8", "pico-8 cartridge\n__lua__\nx=1\n__gfx__\n01\n");
    edit("game.p8");
    seat_type(&seat, "y");
    assert_null(platform_remove("game.p8"));
    save();
    assert_true(seat_reads(&seat, "Not saved"));
    assert_int_equal(platform_kind("game.p8"), ENTRY_MISSING);
    seat_close(&seat);
}

static uint32_t next_random(uint32_t *seed, size_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

static void act_at_random(uint32_t *seed)
{
    static const int keys[] = {KEY_LEFT,      KEY_RIGHT,   KEY_UP,        KEY_DOWN,   KEY_HOME,
                               KEY_END,       KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_ENTER,  KEY_TAB,
                               KEY_BACKSPACE, KEY_DELETE,  KEY_ESCAPE,    KEY_ESCAPE, KEY_F3,
                               KEY_F9,        KEY_F12};
    static const char shortcuts[] = "abcdefghjtuvxyz =-";
    static const char *const words[] = {"end", "if x then", " ", "ci", "hero.", "[[", "]]", "--",
                                        "\"",  "⬅️",    "é", "猫", "(",     "}",  "x"};
    static const UiEventType mouse[] = {UI_MOUSE_DOWN, UI_MOUSE_MOVE, UI_MOUSE_UP, UI_WHEEL};
    UiEvent event = {UI_KEY_DOWN, .shift = next_random(seed, 4) == 0};
    uint32_t kind = next_random(seed, 10);
    if (kind < 4)
        event = (UiEvent){UI_KEY_DOWN, keys[next_random(seed, COUNT_OF(keys))], .ctrl = kind == 0,
                          .shift = event.shift};
    else if (kind < 6)
        event = (UiEvent){UI_KEY_DOWN, shortcuts[next_random(seed, sizeof shortcuts - 1)],
                          .ctrl = true};
    else if (kind < 9)
        event = (UiEvent){UI_TEXT, .text = words[next_random(seed, COUNT_OF(words))]};
    else
        event = (UiEvent){mouse[next_random(seed, COUNT_OF(mouse))], .button = MOUSE_LEFT,
                          .x = (int)next_random(seed, 480), .y = 40 + (int)next_random(seed, 300),
                          .wheel = -1};
    studio_event(seat.studio, &event);
    seat_wait(&seat, next_random(seed, 50) ? 1 : 35);
}

static void undo_returns_from_any_keys_to_the_very_bytes(void **state)
{
    static const char cart[] =
        "pico-8 cartridge\r\n__lua__\r\nhero={x=1}\r\n\tif btn(⬅️) then\n"
        "  ?\"\x97\"\r\nend\r\n-->8\r\n-- more\r\n__gfx__\r\n01\r\n";
    enum { ACTS = 300 };
    for (uint32_t run = 1; run <= (getenv("KABE_LONG_TESTS") ? 100 : 3); run++) {
        uint32_t seed = run;
        seat_put_file("game.p8", cart);
        edit("game.p8");
        for (int i = 0; i < ACTS; i++)
            act_at_random(&seed);
        seat_click(&seat, 300, 350);
        seat_press(&seat, KEY_ESCAPE);
        save();
        assert_string_not_equal(seat_file("game.p8"), cart);
        for (int i = 0; i < 2 * ACTS; i++)
            studio_event(seat.studio, &(UiEvent){UI_KEY_DOWN, 'z', .ctrl = true});
        save();
        assert_string_equal(seat_file("game.p8"), cart);
        seat_close(&seat);
        seat_reset(state);
    }
}

/* Closing without an answer leaves what a kill would. Gives the draft's path. */
static void leave_draft(char path[PLATFORM_PATH_SIZE])
{
    seat_put_file("game/main.lua", "x = 1\n");
    seat_put_file("game/more.lua", "y = 2\r\n");
    edit("game");
    seat_press(&seat, SEAT_CTRL | KEY_TAB);
    seat_type(&seat, "my_");
    seat_wait(&seat, 20);
    seat_close(&seat);
    Listing drafts;
    platform_list(DRAFTS, &drafts);
    assert_int_equal(drafts.count, 1);
    snprintf(path, PLATFORM_PATH_SIZE, DRAFTS "/%s", drafts.names[0]);
    listing_free(&drafts);
}

static void a_draft_outlasts_a_kill(void **state)
{
    (void)state;
    char draft[PLATFORM_PATH_SIZE];
    leave_draft(draft);
    assert_string_equal(seat_file(draft),
                        "kabe code draft 1\n968fe74a 0000000a more.lua\nmy_y = 2\r\n\nend\n");
    seat_play(&seat, STUDIO_EDIT, "game/main.lua");
    seat_wait(&seat, 30);
    assert_true(seat_reads(&seat, "Restore unsaved work?"));
    seat_press(&seat, KEY_ENTER);
    save();
    assert_string_equal(seat_file("game/more.lua"), "my_y = 2\r\n");
    assert_int_equal(platform_kind(draft), ENTRY_MISSING);
    seat_close(&seat);
}

static void a_draft_does_not_overwrite_a_later_edit(void **state)
{
    (void)state;
    char draft[PLATFORM_PATH_SIZE];
    leave_draft(draft);
    seat_put_file("game/more.lua", "y = 3\n");
    seat_play(&seat, STUDIO_EDIT, "game");
    seat_press(&seat, KEY_ENTER);
    save();
    assert_true(seat_reads(&seat, "Changed here and on the disk"));
    assert_string_equal(seat_file("game/more.lua"), "y = 3\n");
    seat_close(&seat);
}

static void a_draft_that_cannot_be_read_is_set_aside(void **state)
{
    static const char *const drafts[][2] = {
        {"kabe code draft 1\n00000000 000000ff more.lua\ncut sh", "it is damaged"},
        {"kabe code draft 2\nend\n", "a later version"},
        {"kabe code draft 1\n00000000 00000001 ../../../x.lua\nx\nend\n", "cannot be opened"}};
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        char draft[PLATFORM_PATH_SIZE], aside[PLATFORM_PATH_SIZE];
        leave_draft(draft);
        seat_put_file(draft, drafts[i][0]);
        seat_play(&seat, STUDIO_EDIT, "game");
        assert_contains(seat_log(STREAM_ERROR), drafts[i][1]);
        snprintf(aside, sizeof aside, "%s.unread", draft);
        assert_string_equal(seat_file(aside), drafts[i][0]);
        seat_close(&seat);
        seat_reset(state);
    }
}

#define TEST(name) cmocka_unit_test_teardown(name, seat_reset)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bytes_that_are_not_touched_stay),
        TEST(code_goes_into_an_empty_section_and_cannot_start_another),
        TEST(code_and_sprites_are_saved_into_one_file),
        TEST(an_outside_edit_is_taken_in_or_asked_about),
        TEST(a_failed_save_keeps_the_work),
        TEST(a_paste_past_the_limit_is_refused),
        TEST(a_p8_file_that_has_gone_is_not_replaced_by_its_code),
        TEST(undo_returns_from_any_keys_to_the_very_bytes),
        TEST(a_draft_outlasts_a_kill),
        TEST(a_draft_does_not_overwrite_a_later_edit),
        TEST(a_draft_that_cannot_be_read_is_set_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
