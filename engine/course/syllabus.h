/* A course as its author wrote it: Kabe's own, or a teacher's. It has chapters and lessons, with
 * their starters, judges and solutions. Lessons and chapters count from 0. */
#ifndef KABE_SYLLABUS_H
#define KABE_SYLLABUS_H

#include "course/file_set.h"
#include "course/lesson.h"

/* The lessons/ folder. */
extern const EmbeddedFile lesson_files[];

enum { MOST_LESSONS = 100 };

typedef struct {
    const char *title; /* "" if the first lesson names no chapter */
    int first, count;
} Chapter;

typedef struct {
    Lesson lessons[MOST_LESSONS];
    Chapter chapters[MOST_LESSONS];
    int lesson_count, chapter_count;
    FileSet files;
} Syllabus;

/* Reads a teacher's folder of lessons, one lesson's folder, or a zip from syllabus_pack(). With a
 * NULL path, it gives Kabe's own course. Returns NULL if it fails. */
Syllabus *syllabus_open(const char *path, KabeMessage *error);
/* The same for a zip in memory. The name appears in messages. */
Syllabus *syllabus_unpack(const char *name, Span zip, KabeMessage *error);
void syllabus_close(Syllabus *syllabus);
/* Whether the folder is an author's, with a lesson.md in it or in one of its folders. */
bool syllabus_is_in(const char *folder);
/* Makes the zip that pupils get, which has no solutions. `out` must be empty. */
void syllabus_pack(const Syllabus *syllabus, Buffer *out);

/* The lesson with this number or folder, such as "1a" or "01a-words"; or -1. */
int syllabus_find(const Syllabus *syllabus, const char *name);
/* A lesson's own file, or else the one that its course, or Kabe's, shares; or NULL. */
const EmbeddedFile *syllabus_file(const Syllabus *syllabus, int lesson, const char *name);
/* These add a lesson's cart to the set: as the learner gets it, and with the task done. The second
 * returns whether the lesson has a solution. */
void syllabus_starter(const Syllabus *syllabus, int lesson, FileSet *cart);
bool syllabus_solution(const Syllabus *syllabus, int lesson, FileSet *cart);

#endif
