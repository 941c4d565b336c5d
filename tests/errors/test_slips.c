/* Beginners' mistakes, in slips/. Each case is a heading and a cart. The heading gives the line
 * that the first message names, and some words of it; "lua:" or "p8:" keeps it to one kind of cart.
 * A run and an editor's review must both say so. The carts of right.txt get no message at all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "console/review.h"
#include "play.h"
#include "script/api/call_table.h"

static const char wrapper[] = "pico-8 cartridge\nversion 42\n__lua__\n#include game.lua\n";

static int polls_left;

static const char *give_up(void *user)
{
    (void)user;
    return polls_left-- > 0 ? NULL : "this frame is too long";
}

static void run(Dialect dialect, const char *code, Buffer *said)
{
    polls_left = 50;
    Play *play = play_create_with((KabeHost){.overdue = give_up}, &(KabeOptions){.polls = true});
    play_file(play, "game.lua", code);
    play_file(play, "game.p8", wrapper);
    if (play_load(play, dialect == DIALECT_LUA ? "game.lua" : "game.p8"))
        play_frames(play, 3);
    buffer_printf(said, "%s%s", buffer_text(&play->notices), buffer_text(&play->error));
    play_destroy(play);
}

static void review(Dialect dialect, const char *code, Buffer *said)
{
    static Cart blank;
    static ReviewNote notes[4];
    cart_init(&blank);
    CodeFile file = {dialect == DIALECT_LUA ? "game.lua" : "game.p8", {code, strlen(code)}};
    ReviewRequest request = {{{dialect, call_docs}, &file, 1}, NULL, blank.rom};
    int count = review_cart(&request, notes, COUNT_OF(notes));
    for (int i = 0; i < count; i++)
        message_format(&notes[i].message, said);
}

static bool is_as_wanted(const char *said, const char *heading)
{
    char *words;
    long line = strtol(heading, &words, 10);
    if (line == 0)
        return !*said;
    const char *colon = strchr(said, ':');
    return colon && strtol(colon + 1, NULL, 10) == line && strstr(said, words + 1);
}

static int faults_in(Dialect dialect, const char *heading, const char *code)
{
    int faults = 0;
    for (int is_review = 0; is_review < 2; is_review++) {
        Buffer said = {0};
        (is_review ? review : run)(dialect, code, &said);
        if (!is_as_wanted(buffer_text(&said), heading) && ++faults)
            print_error("== %s: the %s of a %s cart says:\n%s", heading,
                        is_review ? "review" : "run", dialect == DIALECT_LUA ? ".lua" : ".p8",
                        buffer_text(&said));
        buffer_free(&said);
    }
    return faults;
}

static void try_cases(void **name)
{
    char path[64];
    snprintf(path, sizeof path, "tests/errors/slips/%s.txt", (const char *)*name);
    Buffer file = read_project_file(path);
    int faults = 0;
    for (char *heading = file.data, *next; heading; heading = next ? next + 1 : NULL) {
        if ((next = strstr(heading, "\n== ")))
            *next = '\0';
        char *code = strchr(heading, '\n');
        *code++ = '\0';
        heading += strlen("== ");
        bool only_lua = !strncmp(heading, "lua: ", 5), only_p8 = !strncmp(heading, "p8: ", 4);
        heading += only_lua ? 5 : only_p8 ? 4 : 0;
        faults += only_p8 ? 0 : faults_in(DIALECT_LUA, heading, code);
        faults += only_lua ? 0 : faults_in(DIALECT_PICO8, heading, code);
    }
    buffer_free(&file);
    assert_int_equal(faults, 0);
}

static void a_review_without_data_says_nothing_of_sprites(void **state)
{
    (void)state;
    static ReviewNote note;
    CodeFile file = {"game.lua", {"spr(1, 8, 8)", 12}};
    ReviewRequest request = {{{DIALECT_LUA, call_docs}, &file, 1}, NULL, NULL};
    assert_int_equal(review_cart(&request, &note, 1), 0);
}

static void the_mark_stands_under_wide_characters(void **state)
{
    (void)state;
    assert_fails(DIALECT_LUA, "s = '点' .. ６４",
                 "    1 | s = '点' .. ６４\n"
                 "      |             ^^^^\n");
}

int main(void)
{
    static char kinds[][12] = {"unseen", "state",     "conditions", "arguments",
                               "habits", "keyboards", "right"};
    struct CMUnitTest tests[2 + COUNT_OF(kinds)] = {
        cmocka_unit_test(a_review_without_data_says_nothing_of_sprites),
        cmocka_unit_test(the_mark_stands_under_wide_characters)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        tests[2 + i] = (struct CMUnitTest){kinds[i], try_cases, .initial_state = kinds[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
