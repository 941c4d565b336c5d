/* Finished English put through a catalogue, and where lines of each language may end. */
#include <string.h>

#include "testing.h"
#include "ui/catalogue.h"
#include "ui/languages.h"
#include "ui/line_break.h"

/* Sorted, as msgfmt leaves them. */
static const char *const entries[][2] = {
    {"", "the header"},
    {"%d%% done", "hecho el %d%%"},
    {"%s is %s, so it has no field '%s'", "'%3$s' no existe: %1$s es %2$s"},
    {"Give it a value. Then try again.", "Dale un valor y reintenta."},
    {"Save", "Guardar"},
    {"Try a dot.", "Prueba un punto."},
    {"a table", "una tabla"},
    {"frame %d", "cuadro %d"},
    {"map", "mapa"},
    {"the %s", "el %s"},
};

static void put_number(Buffer *out, size_t number)
{
    for (int i = 0; i < 4; i++)
        buffer_put(out, (uint8_t)(number >> 8 * i));
}

static Buffer make_mo(void)
{
    enum { COUNT = COUNT_OF(entries), HEADER = 20, TEXTS = HEADER + 16 * COUNT };
    const size_t header[] = {0x950412de, 0, COUNT, HEADER, HEADER + 8 * COUNT};
    Buffer mo = {0}, texts = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put_number(&mo, header[i]);
    for (int i = 0; i < 2 * COUNT; i++) {
        const char *text = entries[i % COUNT][i / COUNT];
        put_number(&mo, strlen(text));
        put_number(&mo, TEXTS + texts.size);
        buffer_append(&texts, text, strlen(text) + 1);
    }
    buffer_append(&mo, texts.data, texts.size);
    buffer_free(&texts);
    return mo;
}

static void finished_text_is_translated(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Save", "Guardar"},
        {"Saved", "Saved"},
        {"  frame -12  Save ", "  cuadro -12  Guardar "},
        {"frame rate", "frame rate"},
        {"50% done", "hecho el 50%"},
        {"'p' is a table, so it has no field 'x'", "'x' no existe: 'p' es una tabla"},
        {"Save is nil, so it has no field 'a table'", "'a table' no existe: Save es nil"},
        {"p is %s%n, so it has no field 'x'", "'x' no existe: p es %s%n"},
        {"Try a dot. Give it a value. Then try again.\nOdd. Save",
         "Prueba un punto. Dale un valor y reintenta.\nOdd. Guardar"},
        {"\"n is 1\" is a table, so it has no field 'x'", "'x' no existe: \"n is 1\" es una tabla"},
        {"the map", "el mapa"},
        {"main.lua:3: frame 2. Try a dot.", "main.lua:3: cuadro 2. Prueba un punto."},
        {"the door is locked", "the door is locked"},
    };
    Buffer mo = make_mo();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer out = {0};
        catalogue_translate(span_of(&mo), (Span){cases[i][0], strlen(cases[i][0])}, &out);
        assert_string_equal(buffer_text(&out), cases[i][1]);
        buffer_free(&out);
    }
    buffer_free(&mo);
}

static void a_language_is_known_by_any_of_its_tags(void **state)
{
    (void)state;
    assert_string_equal(language_named("ja_JP.UTF-8")->code, "ja");
    assert_string_equal(language_named("es-419")->code, "es");
    assert_string_equal(language_named("ko:en")->code, "ko");
    assert_null(language_named("est"));
    assert_null(language_named(""));
}

/* `fitting` is the part of the text that there is room for. */
static void assert_first_line(const char *text, const char *fitting, const char *line)
{
    assert_int_equal(line_break_before(text, strlen(fitting)), strlen(line));
}

static void lines_end_where_each_language_allows(void **state)
{
    (void)state;
    assert_first_line("one two three", "one two th", "one two");
    assert_first_line("unbroken", "unb", "unb");
    assert_first_line("x に数を入れます", "x に数を", "x に数を");
    assert_first_line("入れます。次", "入れます", "入れま");
    assert_first_line("これは「数」です", "これは「", "これは");
    assert_first_line("関数はcircfillです", "関数はcirc", "関数は");
    assert_first_line("변수에 숫자를 넣어요", "변수에 숫자", "변수에");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finished_text_is_translated),
        cmocka_unit_test(a_language_is_known_by_any_of_its_tags),
        cmocka_unit_test(lines_end_where_each_language_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
