/* The course in the browser studio. The current folder is the learner's copy. */
#include "course/hand_in.h"
#include "course/marking.h"
#include "ports/web/studio_reply.h"
#include "ui/words.h"

#define SLICE 0.1 /* Judging stops this often, in seconds, so that the page hears from it. */

static const char *reply_failure(const KabeMessage *error)
{
    reply_begin();
    reply_message("error", error);
    return reply_end();
}

static void reply_prose(const char *key, const char *english)
{
    reply_text(key, words_for_prose(english));
}

/* Learning */

static void reply_lesson(const Course *course, int place)
{
    const Lesson *lesson = &course->syllabus->lessons[place];
    reply_object(NULL);
    reply_text("name", lesson->name);
    reply_text("number", lesson->number);
    reply_prose("chapter", course->syllabus->chapters[lesson->chapter].title);
    reply_prose("title", buffer_text(&lesson->title));
    reply_prose("idea", buffer_text(&lesson->idea));
    reply_prose("task", buffer_text(&lesson->task));
    reply_prose("after", buffer_text(&lesson->after));
    reply_flag("exports", lesson->exports.size > 0);
    reply_flag("hasPassed", course_has_passed(course, place));
    reply_list("hints");
    for (int i = 0; i < lesson->hint_count; i++)
        reply_prose(NULL, buffer_text(&lesson->hints[i]));
    reply_close();
    reply_close();
}

STUDIO_CALL(course_is_here, void)
{
    reply_begin();
    reply_flag("isCourse", course_is_in("."));
    return reply_end();
}

/* Writes the starters that are missing, and notes a pass of `passed` unless that is -1. */
STUDIO_CALL(course_open, int passed)
{
    Course course;
    KabeMessage error;
    bool opened = course_open(&course, ".", &error);
    if (opened && passed >= 0 && passed < course.syllabus->lesson_count)
        course_note_pass(&course, passed);
    reply_begin();
    if (!opened)
        reply_message("error", &error);
    reply_list("lessons");
    for (int i = 0; opened && i < course.syllabus->lesson_count; i++)
        reply_lesson(&course, i);
    course_close(&course);
    return reply_end();
}

STUDIO_CALL(course_export, int lesson)
{
    Course course;
    KabeMessage error;
    bool done = course_open(&course, ".", &error) && course_export(&course, lesson, &error);
    course_close(&course);
    return done ? reply_nothing() : reply_failure(&error);
}

/* Writes the file in the current folder. */
STUDIO_CALL(course_hand_in, const char *pupil)
{
    Course course;
    KabeMessage error;
    char path[PATH_SIZE];
    bool done = course_open(&course, ".", &error) && hand_in_save(&course, pupil, "", path, &error);
    course_close(&course);
    if (!done)
        return reply_failure(&error);
    reply_begin();
    reply_text("path", path);
    return reply_end();
}

/* Judging and marking, one at a time */

static Syllabus *syllabus;
static Judge *judge;
static Marking *marking;

static bool open_syllabus(KabeMessage *error)
{
    if (judge)
        judge_destroy(judge);
    if (marking)
        marking_destroy(marking);
    judge = NULL;
    marking = NULL;
    syllabus_close(syllabus);
    return (syllabus = course_syllabus(".", error));
}

STUDIO_CALL(judge_begin, int lesson)
{
    KabeMessage error;
    if (!open_syllabus(&error))
        return reply_failure(&error);
    if (lesson < syllabus->lesson_count)
        judge = judge_create(syllabus, lesson, syllabus->lessons[lesson].name);
    return judge ? reply_nothing() : NULL;
}

static void reply_verdict(const char *key, Verdict verdict)
{
    static const char *const names[] = {[VERDICT_PENDING] = "pending",
                                        [VERDICT_PASSED] = "passed",
                                        [VERDICT_NOT_YET] = "not-yet",
                                        [VERDICT_BROKEN] = "broken"};
    reply_text(key, names[verdict]);
}

STUDIO_CALL(judge_go_on, void)
{
    for (double end = platform_now() + SLICE; !judge_step(judge) && platform_now() < end;)
        continue;
    const LessonReport *report = judge_report(judge);
    reply_begin();
    reply_verdict("verdict", report->verdict);
    reply_number("goalsMet", report->goals_met);
    reply_words("problem", report->problem);
    reply_list("goals");
    for (int i = 0; i < report->goal_count; i++)
        reply_prose(NULL, report->goals[i]);
    return reply_end();
}

STUDIO_CALL(marking_begin, void)
{
    KabeMessage error;
    if (!open_syllabus(&error))
        return reply_failure(&error);
    marking = marking_create(syllabus, -1);
    return marking ? reply_nothing() : NULL;
}

STUDIO_CALL(marking_add, const char *path)
{
    marking_add_path(marking, path);
    return reply_nothing();
}

static void reply_pupil(const PupilMarks *pupil)
{
    reply_object(NULL);
    reply_text("name", buffer_text(&pupil->name));
    reply_number("passed", pupil->passed);
    reply_number("stuckAt", pupil->stuck_at);
    reply_words("problem", buffer_text(&pupil->problem));
    reply_list("verdicts");
    for (int i = 0; i < syllabus->lesson_count; i++)
        reply_verdict(NULL, pupil->verdicts[i]);
    reply_close();
    reply_close();
}

STUDIO_CALL(marking_go_on, void)
{
    bool is_done = false;
    for (double end = platform_now() + SLICE; !is_done && platform_now() < end;)
        is_done = marking_step(marking);
    int count;
    const PupilMarks *pupils = marking_rows(marking, &count);
    reply_begin();
    reply_flag("isDone", is_done);
    reply_number("share", marking_share_done(marking));
    reply_words("refusals", marking_refusals(marking));
    reply_list("pupils");
    for (int i = 0; is_done && i < count; i++)
        reply_pupil(&pupils[i]);
    return reply_end();
}

STUDIO_CALL(marking_csv, void)
{
    static Buffer csv;
    buffer_free(&csv);
    marking_csv(marking, &csv);
    reply_begin();
    reply_bytes("bytes", csv.data, csv.size);
    return csv.failed ? NULL : reply_end();
}
