/* `kabe learn`: the course, in the window or in the terminal. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "course/course.h"
#include "studio/lesson_view.h"
#include "studio/panel.h"
#include "ui/terminal.h"

typedef struct {
    const char *folder;
    int lesson; /* -1 for the first that is unfinished */
    bool headless, hint;
} LearnOptions;

/* In the window */

typedef struct {
    Panel panel;
    Course *course;
    LessonView view;
    Trial trial;
    char cart[PATH_SIZE];
} LessonPanel;

static void on_loaded(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    self->view.judging = trial_start(&self->trial, self->view.lesson, self->cart);
    if (self->view.judging && self->view.report.goal_count == 0)
        self->view.report = *judge_report(self->trial.judge);
}

static void on_tick(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    LessonView *view = &self->view;
    if (!view->judging || !trial_step(&self->trial))
        return;
    view->report = *judge_report(self->trial.judge);
    view->judging = false;
    trial_end(&self->trial);
    if (view->report.verdict == VERDICT_PASSED) {
        view->passed[view->lesson] = true;
        view->hint = 0;
        course_note_pass(self->course, view->lesson);
    }
}

static void on_draw(Panel *panel, Canvas *canvas, Rect area)
{
    lesson_view_draw(&((LessonPanel *)panel)->view, canvas, area);
}

static bool on_event(Panel *panel, const UiEvent *event)
{
    LessonView *view = &((LessonPanel *)panel)->view;
    bool used = lesson_view_event(view, event);
    panel->leave |= used && view->wanted != view->lesson;
    return used;
}

/* Returns the lesson to show next, or -1 to stop. */
static int show_lesson(Window *window, Course *course, int lesson)
{
    LessonPanel self = {
        .panel = {.width = LESSON_VIEW_WIDTH,
                  .draw = on_draw,
                  .event = on_event,
                  .loaded = on_loaded,
                  .tick = on_tick},
        .course = course,
        .view = {.lesson = lesson, .lesson_count = lesson_count(), .wanted = lesson}};
    char folder[PATH_SIZE];
    course_path(course->folder, lesson, NULL, folder);
    course_path(course->folder, lesson, "main.lua", self.cart);
    self.view.file = self.cart;
    for (int i = 0; i < lesson_count(); i++)
        self.view.passed[i] = course_has_passed(course, i);
    terminal_printf(stderr, "Lesson %d: edit %s\n", lesson + 1, self.cart);
    RunOptions options = options_default(folder);
    Played played = play_in_window(window, &options, &self.panel, false);
    trial_end(&self.trial);
    return played.outcome == SCREEN_LEAVE && self.view.wanted != lesson ? self.view.wanted : -1;
}

/* In the terminal */

static void print_lesson(Course *course, int lesson, bool with_hints)
{
    char cart[PATH_SIZE];
    course_path(course->folder, lesson, "main.lua", cart);
    LessonReport report = trial_run(lesson, cart);
    terminal_printf(stdout, "Lesson %d of %d: %s\nEdit %s\n\n%s\n\n", lesson + 1, lesson_count(),
                    report.title, cart, report.task);
    for (int i = 0; i < report.goal_count; i++)
        terminal_printf(stdout, "[%c] %s\n", i < report.goals_met ? 'x' : ' ', report.goals[i]);
    if (report.verdict == VERDICT_PASSED) {
        course_note_pass(course, lesson);
        terminal_printf(stdout, "\nWell done! %s\n", report.after);
        return;
    }
    terminal_printf(stdout, "\nNot yet: %s\n", report.problem);
    for (int i = 0; with_hints && i < report.hint_count; i++)
        terminal_printf(stdout, "\nHint %d:\n%s\n", i + 1, report.hints[i]);
}

/* The command */

/* A lesson that was solved while no window was open counts as finished. */
static int first_unfinished(Course *course)
{
    char cart[PATH_SIZE];
    for (int lesson = 0; lesson < lesson_count(); lesson++) {
        if (course_has_passed(course, lesson))
            continue;
        course_path(course->folder, lesson, "main.lua", cart);
        if (trial_run(lesson, cart).verdict != VERDICT_PASSED)
            return lesson;
        course_note_pass(course, lesson);
        terminal_printf(stderr, "Lesson %d passes.\n", lesson + 1);
    }
    return lesson_count() - 1;
}

static int learn(const LearnOptions *options)
{
    Course course;
    KabeMessage error;
    bool opened = course_open(&course, options->folder, &error);
    if (opened) {
        char cart[PATH_SIZE];
        int lesson = options->lesson >= 0 ? options->lesson : first_unfinished(&course);
        course_path(course.folder, lesson, NULL, cart);
        Window *window = options->headless ? NULL : window_open(0, true, cart);
        if (!window)
            print_lesson(&course, lesson, options->hint);
        while (window && lesson >= 0)
            lesson = show_lesson(window, &course, lesson);
        if (window)
            window_close(window);
    } else {
        terminal_message(&error);
    }
    course_close(&course);
    return opened ? 0 : EXIT_CART;
}

/* Returns NULL, or what is wrong with the command. */
static const char *parse(int argc, char **argv, LearnOptions *options)
{
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (strcmp(word, "--headless") == 0) {
            options->headless = true;
        } else if (strcmp(word, "--hint") == 0) {
            options->headless = options->hint = true;
        } else if (strcmp(word, "--lesson") == 0) {
            char *end = NULL;
            long number = ++i < argc ? strtol(argv[i], &end, 10) : 0;
            if (number < 1 || number > lesson_count() || *end)
                return "--lesson needs the number of a lesson";
            options->lesson = (int)number - 1;
        } else if (word[0] == '-') {
            return "the options are --lesson N, --headless and --hint, or --check FOLDER...";
        } else if (options->folder || !*word) {
            return "it takes one folder; put quotes round a name with spaces";
        } else {
            options->folder = word;
        }
    }
    return NULL;
}

int command_learn(int argc, char **argv)
{
    LearnOptions options = {.lesson = -1};
    bool checks = argc > 1 && strcmp(argv[1], "--check") == 0;
    if (checks && argc > 2)
        return course_check(argc - 2, (const char *const *)argv + 2);
    const char *wrong = checks ? NULL : parse(argc, argv, &options);
    if (wrong) {
        terminal_printf(stderr, "kabe learn: %s\n", wrong);
        return EXIT_USAGE;
    }
    if (!options.folder)
        options.folder = course_is_in(".") ? "." : course_is_in("..") ? ".." : COURSE_FOLDER;
    return checks ? course_check(1, &options.folder) : learn(&options);
}
