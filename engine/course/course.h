/* A learner's copy of a course, in a folder: a cart for each lesson, and the progress. */
#ifndef KABE_COURSE_H
#define KABE_COURSE_H

#include "base/paths.h"
#include "course/judge.h"
#include "course/progress.h"
#include "platform/platform.h"

/* Where it goes unless the learner names a folder. */
#define COURSE_FOLDER "kabe-course"
/* A copy of a teacher's course has its lessons in this file, from syllabus_pack(). */
#define COURSE_LESSONS_FILE "kabe-lessons.zip"

typedef struct {
    const char *folder;
    Syllabus *syllabus;
    Progress progress;
} Course;

/* Whether the folder is a learner's copy of any course. */
bool course_is_in(const char *folder);
/* Makes a new or empty folder a copy of this teacher's course, or brings the lessons of an earlier
 * copy up to date. course_open() then adds the carts. */
bool course_give_out(const Syllabus *syllabus, const char *folder, KabeMessage *error);
/* The course that the folder is a copy of, which is Kabe's own unless it was given out. */
Syllabus *course_syllabus(const char *folder, KabeMessage *error);
/* Copies what is missing of the course into the folder, and reads the progress. Call
 * course_close() either way. */
bool course_open(Course *course, const char *folder, KabeMessage *error);
void course_close(Course *course);

/* The path of a lesson's folder, or of a `file` in it. False if it is too long. */
bool course_path(const Course *course, int lesson, const char *file, char path[PATH_SIZE]);
/* Starts judging the lesson as it is saved. */
Judge *course_judge(const Course *course, int lesson);

bool course_has_passed(const Course *course, int lesson);
int course_count_passed(const Course *course);
/* Says so on stderr if that cannot be saved. */
void course_note_pass(Course *course, int lesson);
/* A lesson that was solved while no window was open counts as finished, so this judges some. Past
 * the last lesson, it gives the last. */
int course_first_unfinished(Course *course);

/* Where a lesson that `exports` wants the page. Its judge is content with any page saved there. */
bool course_export_path(const Course *course, int lesson, char path[PATH_SIZE]);
/* Exports that lesson's game there, and hands it over. */
bool course_export(const Course *course, int lesson, KabeMessage *error);

#endif
