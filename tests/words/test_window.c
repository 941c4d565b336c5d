/* The studio's window in each language. */
#include <string.h>

#include "base/charset.h"
#include "base/embedded.h"
#include "course/syllabus.h"
#include "seat.h"
#include "ui/languages.h"
#include "ui/typeface.h"
#include "ui/words.h"

extern const EmbeddedFile language_catalogues[];

static const char *const tags[] = {"es_ES.UTF-8", "ja_JP.UTF-8", "ko_KR.UTF-8"};
static Seat seat;

static void set_system_language(const char *tag)
{
    seat_reset(NULL);
    null_system.language = tag;
    language_start();
}

/* A line may break anywhere in the translation, so this looks only for its start. */
static void assert_shows_translated(const char *english)
{
    enum { CHARACTERS = 12 };
    const char *text = words_format(english);
    assert_string_not_equal(text, english);
    char start[4 * CHARACTERS + 1] = "";
    size_t size = 0, whole = strcspn(text, "`");
    for (int i = 0; i < CHARACTERS && size < whole; i++) {
        int32_t code;
        size += utf8_decode(text + size, whole - size, &code);
    }
    memcpy(start, text, size);
    assert_true(seat_reads(&seat, start));
}

static void errors_and_hints_follow_the_system(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        set_system_language(tags[i]);
        seat_put_file("wrong.lua", "if x = 1 then end\n");
        seat_play(&seat, STUDIO_PLAY, "wrong.lua");
        assert_shows_translated("one '=' gives a value, which cannot be done here");
        seat_close(&seat);
        seat_put_file("unseen.lua", "function _draw() cls() circfill(300, 300, 4, 7) end\n");
        seat_play(&seat, STUDIO_PLAY, "unseen.lua");
        seat_wait(&seat, 5);
        assert_shows_translated("this is drawn off the screen, where nobody can see it");
        seat_close(&seat);
    }
}

static void a_lesson_follows_the_system(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        set_system_language(tags[i]);
        seat_open(&seat, (StudioOptions){.mode = STUDIO_LEARN, .course = "course"});
        assert_shows_translated(
            "An order is a name, then numbers in brackets. This one fills a circle:");
        seat_press(&seat, SEAT_CTRL | 'h');
        seat_wait(&seat, 30);
        assert_shows_translated("Add a yellow sun to the sky. Yellow is colour 10.");
        assert_shows_translated("It is high in the sky");
        assert_shows_translated("There is no sun yet. Add a `circfill` line, and save.");
        seat_close(&seat);
    }
}

static void what_the_user_writes_is_not_translated(void **state)
{
    (void)state;
    set_system_language("ja");
    seat_put_file("game.lua", "function _draw() end\n");
    seat_play(&seat, STUDIO_PLAY, "game.lua");
    seat_press(&seat, KEY_F4);
    seat_type(&seat, "printh(('reset CART'):lower())");
    seat_press(&seat, KEY_ENTER);
    assert_true(seat_reads(&seat, "reset cart"));
    seat_close(&seat);
}

static void the_launcher_switches_and_remembers(void **state)
{
    (void)state;
    seat_play(&seat, STUDIO_LAUNCHER, NULL);
    assert_true(seat_reads(&seat, "English"));
    seat_press(&seat, SEAT_CTRL | SEAT_SHIFT | 'l');
    assert_true(seat_reads(&seat, "Español"));
    seat_click(&seat, WIDE_WIDTH - 40, 18);
    assert_true(seat_reads(&seat, "日本語"));
    assert_shows_translated("Bundled games");
    seat_close(&seat);
    language_use(NULL);
    language_start();
    assert_string_equal(language_in_use()->code, "ja");
}

static void assert_prose_is_known(const Buffer *prose)
{
    for (Span rest = span_of(prose), line; span_take_line(&rest, &line, false);) {
        Buffer english = {0};
        buffer_append(&english, line.at, line.size);
        if (line.size && !span_starts(line, "  ") && words_format(english.data) == english.data)
            fail_msg("no translation of: %s", english.data);
        buffer_free(&english);
    }
}

/* scripts/words has a reader of its own for lesson.md. */
static void every_paragraph_of_the_course_is_an_original(void **state)
{
    (void)state;
    KabeMessage error;
    Syllabus *syllabus = syllabus_open(NULL, &error);
    set_system_language("ja");
    for (int i = 0; i < syllabus->lesson_count; i++) {
        const Lesson *lesson = &syllabus->lessons[i];
        const Buffer texts[] = {lesson->title, lesson->opens_chapter, lesson->idea, lesson->task,
                                lesson->after};
        for (size_t text = 0; text < COUNT_OF(texts); text++)
            assert_prose_is_known(&texts[text]);
        for (int hint = 0; hint < lesson->hint_count; hint++)
            assert_prose_is_known(&lesson->hints[hint]);
    }
    syllabus_close(syllabus);
}

static void the_font_has_every_character_of_the_translations(void **state)
{
    (void)state;
    const Letterform box = typeface_letter(0x10ffff);
    int missing = 0;
    for (const EmbeddedFile *file = language_catalogues; file->path; file++) {
        /* The texts follow the tables of a .mo file, and the first is the header. */
        size_t at = 0;
        while (strncmp(file->bytes + at, "Content-Type", strlen("Content-Type")) != 0)
            at++;
        for (int32_t code; at < file->size;) {
            at += utf8_decode(file->bytes + at, file->size - at, &code);
            Letterform letter = typeface_letter(code);
            if (code > '~' && !memcmp(letter.rows, box.rows, sizeof box.rows)) {
                print_error("%s uses U+%04X\n", file->path, (unsigned)code);
                missing++;
            }
        }
    }
    assert_int_equal(missing, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(errors_and_hints_follow_the_system, seat_reset),
        cmocka_unit_test_teardown(a_lesson_follows_the_system, seat_reset),
        cmocka_unit_test_teardown(what_the_user_writes_is_not_translated, seat_reset),
        cmocka_unit_test_teardown(the_launcher_switches_and_remembers, seat_reset),
        cmocka_unit_test_teardown(every_paragraph_of_the_course_is_an_original, seat_reset),
        cmocka_unit_test(the_font_has_every_character_of_the_translations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
