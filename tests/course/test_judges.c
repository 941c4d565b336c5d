/* Every judge against decorated right answers and near-miss wrong ones, with no timer. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "course/judge.h"
#include "play.h"
#include "testing.h"

typedef struct {
    const char *file;
    int lesson, line;
    char verdict[200]; /* a part of it, or "" for a right answer */
    Buffer code;
} Case;

static Syllabus *syllabus;
static int failures;

static void judge_code(int lesson, const char *name, const char *code, const char *verdict)
{
    FileSet cart = {0};
    file_set_add(&cart, "", "main.lua", (Span){code, strlen(code)});
    syllabus_solution(syllabus, lesson, &cart);
    LessonReport report = judge_finish(judge_create_for(syllabus, lesson, &cart));
    bool passes = report.verdict == VERDICT_PASSED;
    if (*verdict ? !passes && strstr(report.problem, verdict) : passes)
        return;
    print_error("%s, %s: %s\n", name, syllabus->lessons[lesson].name,
                passes ? "it passes" : report.problem);
    failures++;
}

static void put_solution(int lesson, Buffer *code)
{
    const EmbeddedFile *solution = syllabus_file(syllabus, lesson, "solution/main.lua");
    buffer_puts(code, (solution ? solution : syllabus_file(syllabus, lesson, "main.lua"))->bytes);
}

/* The files of answers */

static void apply_edit(Case *answer, char *edit)
{
    for (char *at = edit; (at = strstr(at, "\\n"));) {
        *at = '\n';
        memmove(at + 1, at + 2, strlen(at + 1));
    }
    const char *arrow = strstr(edit, "=>");
    assert_non_null(arrow);
    Span old = span_trim((Span){edit, (size_t)(arrow - edit)});
    char wanted[200];
    snprintf(wanted, sizeof wanted, "%.*s", (int)old.size, old.at);
    const char *code = buffer_text(&answer->code);
    const char *at = old.size > 0 ? strstr(code, wanted) : code + answer->code.size;
    if (!at)
        fail_msg("%s:%d: the solution has no '%s'", answer->file, answer->line, wanted);
    Buffer edited = {0};
    buffer_printf(&edited, "%.*s%s%s", (int)(at - code), code, arrow + 2, at + old.size);
    buffer_free(&answer->code);
    answer->code = edited;
}

static void finish_case(Case *answer)
{
    char name[100];
    snprintf(name, sizeof name, "%s:%d", answer->file, answer->line);
    if (answer->code.size > 0)
        judge_code(answer->lesson, name, answer->code.data, answer->verdict);
    buffer_free(&answer->code);
}

static void put_released_solution(int lesson, Buffer *code)
{
    char path[100];
    snprintf(path, sizeof path, "tests/course/release/%s.lua", syllabus->lessons[lesson].name);
    *code = read_project_file(path);
}

/* Judges a file's answers, and counts each lesson's right and wrong ones. */
static void judge_answers(const char *file, void (*put_start)(int lesson, Buffer *code), int *right,
                          int *wrong)
{
    Buffer text = read_project_file(file);
    int number = 0;
    Case answer = {.file = file};
    failures = 0;
    for (Span rest = span_of(&text), span; span_take_line(&rest, &span, false);) {
        char line[400];
        snprintf(line, sizeof line, "%.*s", (int)span.size, span.at);
        number++;
        if (line[0] == ' ') {
            apply_edit(&answer, line);
            continue;
        }
        finish_case(&answer);
        const char *verdict = text_after_prefix(line, "wrong ");
        if (verdict || text_starts_with(line, "right ")) {
            (verdict ? wrong : right)[answer.lesson]++;
            answer.line = number;
            snprintf(answer.verdict, sizeof answer.verdict, "%s", verdict ? verdict : "");
            put_start(answer.lesson, &answer.code);
        } else if (line[0] && line[0] != '#') {
            answer.lesson = syllabus_find(syllabus, line);
            assert_true(answer.lesson >= 0);
        }
    }
    finish_case(&answer);
    buffer_free(&text);
    assert_int_equal(failures, 0);
}

static void each_listed_answer_gets_its_verdict(void **state)
{
    (void)state;
    int right[MOST_LESSONS] = {0}, wrong[MOST_LESSONS] = {0};
    judge_answers("tests/course/answers.txt", put_solution, right, wrong);
    judge_answers("tests/course/answers_from_release.txt", put_released_solution, right, wrong);
    for (int i = 0; i < syllabus->lesson_count; i++)
        assert_true(syllabus->lessons[i].exports.size > 0 || (right[i] >= 1 && wrong[i] >= 2));
}

/* What any cart may have added */

static void decorate(const char *file, const char *lessons)
{
    Buffer decoration = read_project_file(file);
    for (int i = 0; i < syllabus->lesson_count; i++) {
        char number[20];
        snprintf(number, sizeof number, " %s ", syllabus->lessons[i].number);
        if (syllabus->lessons[i].exports.size > 0 || (lessons && !strstr(lessons, number)))
            continue;
        Buffer solved = {0}, unsolved = {0};
        put_solution(i, &solved);
        buffer_puts(&solved, decoration.data);
        judge_code(i, file, solved.data, "");
        buffer_printf(&unsolved, "%s%s", syllabus_file(syllabus, i, "main.lua")->bytes,
                      decoration.data);
        /* These tasks are done in the editors, and the solution's pictures go with any code. */
        if (!strstr(" 2g 13 ", number))
            judge_code(i, file, unsolved.data, " ");
        buffer_free(&solved);
        buffer_free(&unsolved);
    }
    buffer_free(&decoration);
}

static void decoration_changes_no_verdict(void **state)
{
    (void)state;
    static const char games[] = " 2 3 4 4b 4e 5 6 6a 6b 6d 7 8 9 10 11 12 13 ";
    failures = 0;
    decorate("tests/course/decorations/weather.lua", NULL);
    decorate("tests/course/decorations/scoreboard.lua", games);
    decorate("tests/course/decorations/bobbing.lua", " 3 4 5 6 6b 7 8 10 11 12 ");
    decorate("tests/course/decorations/title.lua", games);
    assert_int_equal(failures, 0);
}

/* The words */

static void assert_code_fits(const Buffer *text)
{
    enum { WIDEST = 2 + 42 };
    for (Span rest = span_of(text), line; span_take_line(&rest, &line, false);)
        if (span_starts(line, "  ") && line.size > WIDEST)
            fail_msg("this is too wide for the panel: %.*s", (int)line.size, line.at);
}

static void each_lesson_has_an_example_and_three_hints(void **state)
{
    (void)state;
    for (int i = 0; i < syllabus->lesson_count; i++) {
        const Lesson *lesson = &syllabus->lessons[i];
        assert_contains(buffer_text(&lesson->idea), "\n\n  ");
        assert_code_fits(&lesson->idea);
        assert_int_equal(lesson->hint_count, 3);
        assert_null(strstr(buffer_text(&lesson->hints[0]), "\n  "));
        assert_null(strstr(buffer_text(&lesson->hints[1]), "\n  "));
        assert_code_fits(&lesson->hints[2]);
    }
}

/* Whether the code has the word outside its comments and strings. */
static bool uses(const char *code, const char *word)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz_";
    size_t size = strlen(word);
    bool is_name = strchr(letters, word[0]);
    for (const char *at = code; *at;) {
        size_t run = strspn(at, letters);
        if (text_starts_with(at, "--"))
            at += strcspn(at, "\n");
        else if (*at == '"')
            at = strchr(at + 1, '"') + 1;
        else if (text_starts_with(at, word) && (!is_name || run == size))
            return true;
        else
            at += run > 0 ? run : 1;
    }
    return false;
}

static void nothing_is_used_before_it_is_taught(void **state)
{
    (void)state;
    static const char *const words[] = {
        "if",     "else",      "elseif",  "and",    "or",    "not",   "for",     "while",  "local",
        "return", "true",      "nil",     "all",    "#",     "..",    "//",      "==",     "~=",
        "<=",     ">=",        "{",       "[",      "*",     "%",     "print",   "btn",    "btnp",
        "rnd",    "flr",       "ceil",    "spr",    "sfx",   "map",   "mget",    "mset",   "add",
        "del",    "wallcheck", "boxmove", "boxhit", "_init", "false", "_update", "wallset"};
    Buffer taught = {0};
    for (int i = 0; i < syllabus->lesson_count; i++) {
        Buffer code = {0};
        buffer_puts(&taught, buffer_text(&syllabus->lessons[i].idea));
        buffer_puts(&code, syllabus_file(syllabus, i, "main.lua")->bytes);
        put_solution(i, &code);
        for (size_t w = 0; w < COUNT_OF(words); w++) {
            char quoted[20], called[20], in_code[20];
            snprintf(quoted, sizeof quoted, "`%s`", words[w]);
            snprintf(called, sizeof called, "%s(", words[w]);
            snprintf(in_code, sizeof in_code, "%s", strchr("{[", words[w][0]) ? words[w] : quoted);
            if (uses(code.data, words[w]) && !strstr(taught.data, in_code) &&
                !strstr(taught.data, called))
                fail_msg("%s uses %s, which is not taught yet", syllabus->lessons[i].name, quoted);
        }
        buffer_free(&code);
    }
    buffer_free(&taught);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_listed_answer_gets_its_verdict),
                                       cmocka_unit_test(decoration_changes_no_verdict),
                                       cmocka_unit_test(each_lesson_has_an_example_and_three_hints),
                                       cmocka_unit_test(nothing_is_used_before_it_is_taught)};
    KabeMessage error;
    syllabus = syllabus_open(NULL, &error);
    int status = syllabus ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    syllabus_close(syllabus);
    return status;
}
