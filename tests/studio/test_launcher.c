/* From the launcher alone, a person makes a game, finds it again, and takes the course. */
#include "project/own_carts.h"
#include "seat.h"

static Seat seat;

static void make_game(const char *name)
{
    seat_press(&seat, 'n');
    seat_type(&seat, name);
    seat_press(&seat, KEY_ENTER);
}

static void a_new_game_opens_at_its_code_and_is_found_again(void **state)
{
    (void)state;
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    make_game("moon base");
    seat_type(&seat, "-- Mine.");
    seat_press(&seat, KEY_ENTER);
    seat_press(&seat, SEAT_CTRL | 's');
    assert_contains(seat_file("moon base/main.lua"), "-- Mine.\n-- A new game");
    seat_press(&seat, KEY_EDITORS);
    seat_press(&seat, KEY_ESCAPE);
    assert_true(seat_reads(&seat, "Yours: 1"));
    assert_true(seat_reads(&seat, "Mine."));
    seat_close(&seat);
}

static void a_name_that_is_taken_or_wrong_is_refused(void **state)
{
    (void)state;
    seat_put_file("old/notes.txt", "keep");
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    make_game("old");
    assert_true(seat_reads(&seat, "That name is taken"));
    seat_press(&seat, KEY_ESCAPE);
    make_game("../up");
    assert_true(seat_reads(&seat, "A name cannot have"));
    seat_press(&seat, KEY_ESCAPE);
    null_system.write_error = "the disk is full";
    make_game("fine");
    assert_true(seat_reads(&seat, "disk"));
    assert_string_equal(seat_file("old/main.lua"), "");
    seat_close(&seat);
}

static void a_cart_that_was_edited_elsewhere_is_listed_while_it_exists(void **state)
{
    (void)state;
    seat_put_file("/far/away/rocket.lua", "lift = 1\n");
    seat_play(&seat, STUDIO_EDIT, "/far/away/rocket.lua");
    seat_close(&seat);
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    assert_true(seat_reads(&seat, "/far/away/rocket.lua"));
    seat_press(&seat, KEY_EDITORS);
    assert_true(seat_reads(&seat, "lift"));
    seat_close(&seat);
    assert_null(platform_remove("/far/away/rocket.lua"));
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    assert_false(seat_reads(&seat, "rocket"));
    seat_close(&seat);
}

static void a_lesson_is_solved_in_the_window(void **state)
{
    (void)state;
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    seat_press(&seat, 'l');
    seat_wait(&seat, 30);
    seat_press(&seat, KEY_EDITORS);
    seat_press(&seat, SEAT_CTRL | 'a');
    platform_copy("function _draw() cls(12) circfill(100, 24, 12, 10) end");
    seat_press(&seat, SEAT_CTRL | 'v');
    seat_press(&seat, SEAT_CTRL | 's');
    seat_wait(&seat, 60);
    assert_true(seat_reads(&seat, "Well done!"));
    assert_contains(seat_file("kabe-course/progress.txt"), "passed 01-draw\n");
    seat_press(&seat, SEAT_CTRL | 'n');
    seat_wait(&seat, 3);
    assert_non_null(seat.frame.fine.pixels);
    seat_type(&seat, "-- next");
    seat_press(&seat, KEY_EDITORS);
    assert_contains(seat_file("kabe-course/01a-words/main.lua"), "-- next");
    seat_press(&seat, KEY_ESCAPE);
    assert_true(seat_reads(&seat, "a fantasy console"));
    seat_close(&seat);
}

static void a_course_that_cannot_be_written_leaves_the_launcher_open(void **state)
{
    (void)state;
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    null_system.write_error = "the disk is full";
    seat_press(&seat, 'l');
    assert_true(seat_reads(&seat, "folder cannot be read or written"));
    seat_close(&seat);
}

static void a_game_goes_in_the_data_folder_if_it_cannot_go_here(void **state)
{
    (void)state;
    char path[PATH_SIZE];
    KabeMessage error;
    seat_put_file("blocked", "a file stands in the folder's way");
    assert_true(own_carts_start("blocked", path, &error));
    assert_string_equal(path, NULL_DATA_FOLDER "/carts/blocked");
    assert_contains(seat_file(NULL_DATA_FOLDER "/carts/blocked/main.lua"), "_draw");
}

#define TEST(name) cmocka_unit_test_teardown(name, seat_reset)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_new_game_opens_at_its_code_and_is_found_again),
        TEST(a_name_that_is_taken_or_wrong_is_refused),
        TEST(a_cart_that_was_edited_elsewhere_is_listed_while_it_exists),
        TEST(a_lesson_is_solved_in_the_window),
        TEST(a_course_that_cannot_be_written_leaves_the_launcher_open),
        TEST(a_game_goes_in_the_data_folder_if_it_cannot_go_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
