/* Marking a class. Every cart is judged afresh, whatever its progress says, and nothing is written.
 * Add what has arrived, take steps until the marking is done, then read the rows. */
#ifndef KABE_MARKING_H
#define KABE_MARKING_H

#include "course/judge.h"

typedef struct {
    Buffer name;                    /* the one that the pupil handed in, or else the source */
    Buffer source;                  /* the file or folder */
    Verdict verdicts[MOST_LESSONS]; /* VERDICT_PENDING for a lesson that is missing */
    int passed;
    int stuck_at;   /* the first lesson that is there and does not pass, or -1 */
    Buffer problem; /* what is off in that one */
} PupilMarks;

typedef struct Marking Marking;

/* The syllabus must outlive it. `lesson` is that of code which does not say its own, or -1 to go by
 * resemblance. NULL when memory runs out. */
Marking *marking_create(const Syllabus *syllabus, int lesson);
void marking_destroy(Marking *marking);

/* Adds a handed-in file, a zip, a folder or a file of code. It may hold any number of pupils. */
void marking_add_path(Marking *marking, const char *path);
/* The same for one file in memory. */
void marking_add_file(Marking *marking, const char *name, Span content);
/* The same for a folder in memory, whose files are named from it. */
void marking_add_folder(Marking *marking, const char *name, const EmbeddedFile *files);

/* Takes one judge_step(). Returns whether all is marked. */
bool marking_step(Marking *marking);
/* From 0 to 1. */
double marking_share_done(const Marking *marking);

const Syllabus *marking_syllabus(const Marking *marking);
/* One for each pupil. They last until more is added. */
const PupilMarks *marking_rows(const Marking *marking, int *count);
/* What could not be marked, as a line of `file: cause` each; or "". */
const char *marking_refusals(const Marking *marking);

/* Appends the table for a terminal, with each pupil's problem under it. */
void marking_table(const Marking *marking, Buffer *out);
/* Appends it as CSV in UTF-8, with a byte-order mark. No cell is a formula. */
void marking_csv(const Marking *marking, Buffer *out);

#endif
