/* A learner's copy of the course, on the disk. */
#ifndef KABE_COURSE_H
#define KABE_COURSE_H

#include "base/paths.h"
#include "course/judge.h"
#include "course/progress.h"
#include "play/cart_files.h"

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
/* The path of a lesson's folder, or of a `file` in it. False if it is too long. */
bool course_path(const char *folder, int lesson, const char *file, char path[PATH_SIZE]);

/* A judge with its own access to files, and a time limit. Start from {0}. */
typedef struct {
    Files files;
    Judge *judge;
    double seconds; /* that the cart has taken */
} Trial;

/* Ends any trial under way. False when memory runs out. */
bool trial_start(Trial *trial, int lesson, const char *cart);
/* Plays a little more. Returns whether there is a verdict. */
bool trial_step(Trial *trial);
void trial_end(Trial *trial);
/* A whole trial at once. */
LessonReport trial_run(int lesson, const char *cart);

/* `kabe learn --check`. Returns the exit status. */
int course_check(int count, const char *const *folders);

#endif
