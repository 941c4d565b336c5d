/* `kabe learn`: its options, and the course in the window or in the terminal. */
#include "cli/command_learn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "course/hand_in.h"
#include "ui/line_break.h"
#include "ui/terminal.h"
#include "ui/words.h"

typedef int TeacherCommand(const LearnOptions *options);

int command_learn_refuse(const char *wrong)
{
    terminal_say(STREAM_ERROR, "kabe learn: %s\n", wrong);
    return EXIT_USAGE;
}

const char *command_learn_folder(const LearnOptions *options)
{
    if (options->path_count > 0)
        return options->paths[0];
    return course_is_in(".") ? "." : course_is_in("..") ? ".." : COURSE_FOLDER;
}

/* In the terminal */

/* Lines do not break within backticks, so the spaces there are hidden meanwhile. */
static void put_wrapped(Buffer *out, Span paragraph)
{
    enum { WIDTH = 79 };
    Buffer glued = {0};
    bool in_code = false;
    for (size_t i = 0; i < paragraph.size; i++) {
        in_code ^= paragraph.at[i] == '`';
        buffer_append(&glued, in_code && paragraph.at[i] == ' ' ? "_" : paragraph.at + i, 1);
    }
    for (size_t at = 0; at < glued.size;) {
        const char *rest = glued.data + at;
        size_t size = line_break_before(rest, terminal_fitting(rest, WIDTH));
        buffer_printf(out, "%.*s\n", (int)size, paragraph.at + at);
        at += size + (rest[size] == ' ');
    }
    buffer_free(&glued);
}

static void print_prose(const Buffer *prose)
{
    const char *text = words_for_prose(buffer_text(prose));
    Buffer out = {0};
    for (Span rest = {text, strlen(text)}, line; span_take_line(&rest, &line, false);) {
        if (line.size == 0 || span_starts(line, "  "))
            buffer_printf(&out, "%.*s\n", (int)line.size, line.at);
        else
            put_wrapped(&out, line);
    }
    terminal_printf(STREAM_OUT, "\n%s", buffer_text(&out));
    buffer_free(&out);
}

static void print_lesson(Course *course, int place, bool with_hints)
{
    const Lesson *lesson = &course->syllabus->lessons[place];
    char cart[PATH_SIZE];
    course_path(course, place, "main.lua", cart);
    LessonReport report = judge_finish(course_judge(course, place));
    terminal_say(STREAM_OUT, "Lesson %s (%d of %d):", lesson->number, place + 1,
                 course->syllabus->lesson_count);
    terminal_printf(STREAM_OUT, " %s\n%s %s\n", words_for_prose(buffer_text(&lesson->title)),
                    words_for("Edit"), cart);
    print_prose(&lesson->idea);
    terminal_say(STREAM_OUT, "\nYour task:");
    print_prose(&lesson->task);
    for (int i = 0; i < report.goal_count; i++)
        terminal_printf(STREAM_OUT, "%s[%c] %s\n", i == 0 ? "\n" : "",
                        i < report.goals_met ? 'x' : ' ', words_for_prose(report.goals[i]));
    if (report.verdict == VERDICT_PASSED) {
        course_note_pass(course, place);
        terminal_printf(STREAM_OUT, "\n%s %s\n", words_for("Well done!"),
                        words_for_prose(buffer_text(&lesson->after)));
        return;
    }
    terminal_printf(STREAM_OUT, "\n%s: %s\n", words_for("Not yet"), words_for(report.problem));
    for (int i = 0; with_hints && i < lesson->hint_count; i++) {
        terminal_say(STREAM_OUT, "\nHint %d:", i + 1);
        print_prose(&lesson->hints[i]);
    }
}

/* Learning */

/* Without a display, the lesson is shown in the terminal. */
static int show_lesson(const Invocation *invocation, const LearnOptions *options, Course *course)
{
    char cart[PATH_SIZE];
    int lesson = options->lesson ? syllabus_find(course->syllabus, options->lesson)
                                 : course_first_unfinished(course);
    if (lesson < 0)
        return command_learn_refuse("--lesson needs the number of a lesson, such as 3 or 1a");
    course_path(course, lesson, NULL, cart);
    StudioOptions studio = {.mode = STUDIO_LEARN, .course = course->folder, .lesson = lesson};
    int status = 0;
    if (options->headless || !command_run_studio(invocation, &studio, cart, &status))
        print_lesson(course, lesson, options->hint);
    return status;
}

static int hand_in(const Course *course, const char *pupil)
{
    char path[PATH_SIZE];
    KabeMessage error;
    if (!hand_in_save(course, pupil, "", path, &error)) {
        terminal_message(&error);
        return EXIT_CART;
    }
    terminal_say(STREAM_OUT, "Give this file to your teacher: %s\n", path);
    return 0;
}

/* An author's folder is never worked in. The work goes in a copy, by default one beside it. */
static const char *prepare_folder(const LearnOptions *options, char copy[PLATFORM_PATH_SIZE],
                                  KabeMessage *error)
{
    const char *folder = command_learn_folder(options), *source = options->course;
    bool is_source = !source && syllabus_is_in(folder) && (options->path_count || *folder == '.');
    if (!source && !is_source)
        return folder;
    source = is_source ? folder : source;
    if (is_source || options->path_count == 0) {
        platform_resolve(source, copy);
        snprintf(copy + strlen(copy), PLATFORM_PATH_SIZE - strlen(copy), "-work");
        folder = copy;
    }
    Syllabus *syllabus = syllabus_open(source, error);
    bool done = syllabus && course_give_out(syllabus, folder, error);
    syllabus_close(syllabus);
    return done ? folder : NULL;
}

static int learn(const Invocation *invocation, const LearnOptions *options)
{
    char copy[PLATFORM_PATH_SIZE] = "";
    Course course = {0};
    KabeMessage error;
    int status = EXIT_CART;
    const char *folder = prepare_folder(options, copy, &error);
    if (folder && options->pupil && !course_is_in(folder))
        terminal_say(STREAM_ERROR, "%s: there is no course here to hand in\n", folder);
    else if (!folder || !course_open(&course, folder, &error))
        terminal_message(&error);
    else
        status = options->pupil ? hand_in(&course, options->pupil)
                                : show_lesson(invocation, options, &course);
    course_close(&course);
    return status;
}

/* The options */

static TeacherCommand *teacher_command(const Arguments *arguments)
{
    static const struct {
        const char *flag;
        TeacherCommand *run;
    } commands[] = {{"--check", command_learn_check},       {"--csv", command_learn_check},
                    {"--new", command_learn_new},           {"--verify", command_learn_verify},
                    {"--give-out", command_learn_give_out}, {"--answers", command_learn_answers}};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (arguments_is_flag(arguments, commands[i].flag))
            return commands[i].run;
    return NULL;
}

/* These two return NULL, or what is wrong with the command. */

static const char *parse_option(Arguments *arguments, LearnOptions *options)
{
    if (arguments_take_option(arguments, "--lesson", &options->lesson))
        return NULL;
    if (arguments_take_option(arguments, "--course", &options->course))
        return *options->course ? NULL : "--course needs the folder of a teacher's course";
    if (arguments_take_option(arguments, "--hand-in", &options->pupil))
        return *options->pupil ? NULL : "--hand-in needs your name, in quotes if it has spaces";
    options->hint |= arguments_is_flag(arguments, "--hint");
    options->headless = true;
    if (arguments_is_flag(arguments, "--hint") || arguments_is_flag(arguments, "--headless"))
        return NULL;
    return "the options are --lesson N, --headless, --hint and --hand-in NAME.\n"
           "  For a teacher: --check FILE..., --csv, --answers FOLDER, --new FOLDER,\n"
           "  --verify FOLDER, --give-out FOLDER and --course FOLDER";
}

static const char *parse(Arguments *arguments, LearnOptions *options, TeacherCommand **command)
{
    while (arguments_next(arguments)) {
        TeacherCommand *named = teacher_command(arguments);
        const char *wrong = NULL;
        options->csv |= arguments_is_flag(arguments, "--csv");
        if (named && *command && named != *command)
            wrong = "it does one thing at a time";
        else if (named)
            *command = named;
        else if (arguments->is_option)
            wrong = parse_option(arguments, options);
        else
            options->paths[options->path_count++] = arguments->word;
        if (wrong)
            return wrong;
    }
    if (*command != command_learn_check &&
        (options->path_count > 1 || (options->path_count == 1 && !*options->paths[0])))
        return "it takes one folder; put quotes round a name with spaces";
    return NULL;
}

int command_learn(Invocation *invocation)
{
    size_t words = (size_t)invocation->arguments.count + 1;
    LearnOptions options = {.paths = (const char **)calloc(words, sizeof *options.paths)};
    TeacherCommand *command = NULL;
    const char *wrong = options.paths ? parse(&invocation->arguments, &options, &command)
                                      : "there is not enough memory";
    int status = wrong     ? command_learn_refuse(wrong)
                 : command ? command(&options)
                           : learn(invocation, &options);
    free((void *)options.paths);
    return status;
}
