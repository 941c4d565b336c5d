/* For a teacher who writes lessons: the template, the self-check, and the answers. */
#ifndef KABE_AUTHORING_H
#define KABE_AUTHORING_H

#include "base/paths.h"
#include "course/syllabus.h"

/* Starts a course in a new or empty folder, or adds a lesson to one. Gives the lesson's folder. */
bool authoring_add_lesson(const char *folder, char lesson[PATH_SIZE], KabeMessage *error);
/* Checks that the lesson's starter fails, that its solution and each right/NAME.lua pass, and that
 * each wrong/NAME.lua fails. Appends a line for each, and returns whether all is so. */
bool authoring_verify(const Syllabus *syllabus, int lesson, Buffer *out);
/* Fills a new or empty folder with every lesson's solution, as a cart that runs. */
bool authoring_write_answers(const Syllabus *syllabus, const char *folder, KabeMessage *error);

#endif
