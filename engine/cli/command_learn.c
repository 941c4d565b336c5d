/* `kabe learn`: the course, in the window or in the terminal. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "course/course.h"
#include "ui/terminal.h"

typedef struct {
    const char *folder;
    int lesson; /* -1 for the first that is unfinished */
    bool headless, hint;
} LearnOptions;

static void print_lesson(Course *course, int lesson, bool with_hints)
{
    char cart[PATH_SIZE];
    course_path(course->folder, lesson, "main.lua", cart);
    LessonReport report = judge_run(lesson, cart);
    terminal_printf(STREAM_OUT, "Lesson %d of %d: %s\nEdit %s\n\n%s\n\n", lesson + 1,
                    lesson_count(), report.title, cart, report.task);
    for (int i = 0; i < report.goal_count; i++)
        terminal_printf(STREAM_OUT, "[%c] %s\n", i < report.goals_met ? 'x' : ' ', report.goals[i]);
    if (report.verdict == VERDICT_PASSED) {
        course_note_pass(course, lesson);
        terminal_printf(STREAM_OUT, "\nWell done! %s\n", report.after);
        return;
    }
    terminal_printf(STREAM_OUT, "\nNot yet: %s\n", report.problem);
    for (int i = 0; with_hints && i < report.hint_count; i++)
        terminal_printf(STREAM_OUT, "\nHint %d:\n%s\n", i + 1, report.hints[i]);
}

/* Without a display, the lesson is shown in the terminal. */
static int show_lesson(const Invocation *invocation, const LearnOptions *options, Course *course)
{
    char cart[PATH_SIZE];
    int lesson = options->lesson >= 0 ? options->lesson : course_first_unfinished(course);
    course_path(course->folder, lesson, NULL, cart);
    StudioOptions studio = {.mode = STUDIO_LEARN, .course = course->folder, .lesson = lesson};
    int status = 0;
    if (options->headless || !command_run_studio(invocation, &studio, cart, &status))
        print_lesson(course, lesson, options->hint);
    return status;
}

static int learn(const Invocation *invocation, const LearnOptions *options)
{
    Course course;
    KabeMessage error;
    int status = EXIT_CART;
    if (course_open(&course, options->folder, &error))
        status = show_lesson(invocation, options, &course);
    else
        terminal_message(&error);
    course_close(&course);
    return status;
}

/* Returns NULL, or what is wrong with the command. */
static const char *parse(Arguments *arguments, LearnOptions *options)
{
    for (const char *value; arguments_next(arguments);) {
        if (arguments_is_flag(arguments, "--headless")) {
            options->headless = true;
        } else if (arguments_is_flag(arguments, "--hint")) {
            options->headless = options->hint = true;
        } else if (arguments_take_option(arguments, "--lesson", &value)) {
            char *end;
            long number = strtol(value, &end, 10);
            if (number < 1 || number > lesson_count() || *end)
                return "--lesson needs the number of a lesson";
            options->lesson = (int)number - 1;
        } else if (arguments->is_option) {
            return "the options are --lesson N, --headless and --hint, or --check FOLDER...";
        } else if (options->folder || !*arguments->word) {
            return "it takes one folder; put quotes round a name with spaces";
        } else {
            options->folder = arguments->word;
        }
    }
    return NULL;
}

int command_learn(Invocation *invocation)
{
    Arguments *arguments = &invocation->arguments;
    LearnOptions options = {.lesson = -1};
    bool checks = arguments->count > 0 && strcmp(arguments->words[0], "--check") == 0;
    if (checks && arguments->count > 1)
        return command_learn_check(arguments->count - 1, (const char *const *)arguments->words + 1);
    const char *wrong = checks ? NULL : parse(arguments, &options);
    if (wrong) {
        terminal_printf(STREAM_ERROR, "kabe learn: %s\n", wrong);
        return EXIT_USAGE;
    }
    if (!options.folder)
        options.folder = course_is_in(".") ? "." : course_is_in("..") ? ".." : COURSE_FOLDER;
    return checks ? command_learn_check(1, &options.folder) : learn(invocation, &options);
}
