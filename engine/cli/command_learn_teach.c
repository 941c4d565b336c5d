/* What `kabe learn` does for a teacher. */
#include "cli/command_learn.h"
#include "cli/commands.h"
#include "course/authoring.h"
#include "course/course.h"
#include "course/marking.h"
#include "ui/terminal.h"

static int fail(const KabeMessage *error)
{
    terminal_message(error);
    return EXIT_CART;
}

static int print_marks(Marking *marking, bool as_csv)
{
    Buffer text = {0};
    while (!marking_step(marking))
        continue;
    (as_csv ? marking_csv : marking_table)(marking, &text);
    terminal_printf(STREAM_OUT, "%s", buffer_text(&text));
    terminal_printf(STREAM_ERROR, "%s", marking_refusals(marking));
    buffer_free(&text);
    return *marking_refusals(marking) ? EXIT_CART : 0;
}

static int mark(const Syllabus *syllabus, const LearnOptions *options)
{
    int lesson = options->lesson ? syllabus_find(syllabus, options->lesson) : -1;
    if (options->lesson && lesson < 0)
        return command_learn_refuse("--lesson needs the number of a lesson");
    Marking *marking = marking_create(syllabus, lesson);
    if (!marking)
        return command_learn_refuse("there is not enough memory");
    for (int i = 0; i < max_int(options->path_count, 1); i++)
        marking_add_path(marking, i == 0 ? command_learn_folder(options) : options->paths[i]);
    int status = print_marks(marking, options->csv);
    marking_destroy(marking);
    return status;
}

/* A pupil could change the judges in a copy, so only one's own copy is marked by them. */
int command_learn_check(const LearnOptions *options)
{
    KabeMessage error;
    Syllabus *syllabus = options->course || options->path_count > 0
                             ? syllabus_open(options->course, &error)
                             : course_syllabus(command_learn_folder(options), &error);
    int status = syllabus ? mark(syllabus, options) : fail(&error);
    syllabus_close(syllabus);
    return status;
}

int command_learn_new(const LearnOptions *options)
{
    char lesson[PATH_SIZE];
    KabeMessage error;
    if (options->path_count == 0)
        return command_learn_refuse("--new needs a folder for your course");
    const char *folder = options->paths[0];
    if (!authoring_add_lesson(folder, lesson, &error))
        return fail(&error);
    terminal_printf(STREAM_OUT,
                    "Made %s. Rename it if you like, and edit:\n"
                    "  lesson.md          the idea, the task and the hints\n"
                    "  main.lua           what the pupil starts from\n"
                    "  solution/main.lua  your answer\n"
                    "  judge.lua          the goals\n"
                    "Then check it with: kabe learn --verify %s\n",
                    lesson, folder);
    return 0;
}

int command_learn_verify(const LearnOptions *options)
{
    KabeMessage error;
    const char *folder = options->path_count > 0 ? options->paths[0] : options->course;
    Syllabus *syllabus = syllabus_open(folder ? folder : ".", &error);
    if (!syllabus)
        return fail(&error);
    bool good = true;
    for (int lesson = 0; lesson < syllabus->lesson_count; lesson++) {
        Buffer lines = {0};
        good &= authoring_verify(syllabus, lesson, &lines);
        terminal_printf(STREAM_OUT, "%s", buffer_text(&lines));
        buffer_free(&lines);
    }
    syllabus_close(syllabus);
    return good ? 0 : EXIT_CART;
}

int command_learn_give_out(const LearnOptions *options)
{
    if (!options->course || options->path_count == 0)
        return command_learn_refuse("write it as: kabe learn --give-out OUT --course FOLDER");
    const char *folder = options->paths[0];
    KabeMessage error;
    Course course = {0};
    Syllabus *syllabus = syllabus_open(options->course, &error);
    bool done = syllabus && course_give_out(syllabus, folder, &error) &&
                course_open(&course, folder, &error);
    course_close(&course);
    syllabus_close(syllabus);
    if (!done)
        return fail(&error);
    terminal_printf(STREAM_OUT, "Give each pupil a copy of %s. They start it with: kabe learn %s\n",
                    folder, path_name(folder));
    return 0;
}

int command_learn_answers(const LearnOptions *options)
{
    if (options->path_count == 0)
        return command_learn_refuse("--answers needs a new folder to put them in");
    KabeMessage error;
    Syllabus *syllabus = syllabus_open(options->course, &error);
    bool done = syllabus && authoring_write_answers(syllabus, options->paths[0], &error);
    syllabus_close(syllabus);
    if (!done)
        return fail(&error);
    terminal_printf(STREAM_OUT, "The answers are in %s.\n", options->paths[0]);
    return 0;
}
