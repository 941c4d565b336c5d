/* A learner's copy of the course, on the disk. */
#ifndef KABE_COURSE_H
#define KABE_COURSE_H

#include "base/paths.h"
#include "course/judge.h"
#include "course/progress.h"
#include "platform/platform.h"

/* Where it goes unless the learner names a folder. */
#define COURSE_FOLDER "kabe-course"

typedef struct {
    const char *folder;
    Progress progress;
} Course;

/* Whether the folder holds any lesson. */
bool course_is_in(const char *folder);
/* Copies what is missing of the course into the folder, and reads the progress. Call
 * course_close() either way. */
bool course_open(Course *course, const char *folder, KabeMessage *error);
void course_close(Course *course);

bool course_has_passed(const Course *course, int lesson);
/* Says so on stderr if that cannot be saved. */
void course_note_pass(Course *course, int lesson);
/* A lesson that was solved while no window was open counts as finished. Past the last lesson, it
 * gives the last. */
int course_first_unfinished(Course *course);
/* The path of a lesson's folder, or of a `file` in it. False if it is too long. */
bool course_path(const char *folder, int lesson, const char *file, char path[PATH_SIZE]);

#endif
