/* Tells which of the files that reach a teacher are answers, to which lesson, and whose. */
#ifndef KABE_ANSWERS_H
#define KABE_ANSWERS_H

#include "course/syllabus.h"

typedef struct {
    const EmbeddedFile *code;
    int lesson;
    size_t owner; /* So many bytes of the code's path name the pupil's folder, or the file. */
} Answer;

/* Whether a file of this name may be an answer, or be needed by one. */
bool answers_may_use(const char *name);
/* Appends an Answer for each one in the sorted set. Code whose lesson neither its folder nor its
 * name gives is of `lesson`, or with -1 of the lesson whose starter it resembles. */
void answers_find(const Syllabus *syllabus, const FileSet *files, int lesson, Buffer *answers);
/* Adds the code as main.lua, and the files beside it. */
void answers_cart(const FileSet *files, const Answer *answer, FileSet *cart);

#endif
