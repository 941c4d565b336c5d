/* The one file that a pupil hands in: a zip of the course's folder, with the pupil's name in it. */
#ifndef KABE_HAND_IN_H
#define KABE_HAND_IN_H

#include "course/course.h"

#define PUPIL_FILE "pupil.txt"

/* `out` must be empty. */
bool hand_in_pack(const Course *course, const char *pupil, Buffer *out, KabeMessage *error);
/* What to call the file: the name, without what a system would refuse, and ".kabe.zip". */
void hand_in_file_name(const char *pupil, char name[PATH_SIZE]);
/* Writes it in the folder, gives its path, and hands it over. */
bool hand_in_save(const Course *course, const char *pupil, const char *folder, char path[PATH_SIZE],
                  KabeMessage *error);
/* Appends the name that a PUPIL_FILE gives, if it gives one. */
void hand_in_read_name(Span file, Buffer *name);

#endif
