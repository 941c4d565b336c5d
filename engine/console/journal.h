/* Stands between a console and its host while a frame may be run more than once. What the frame has
 * already said is not said again, and what it has already asked gets the same answer. */
#ifndef KABE_JOURNAL_H
#define KABE_JOURNAL_H

#include "base/buffer.h"
#include "kabe.h"

/* Start from {0}. */
typedef struct {
    KabeHost real;
    Buffer answers; /* to the reads and writes, in order */
    size_t answered;
    uint64_t calls, calls_known;
    bool is_muted; /* Nothing is said, written or noted. */
} Journal;

/* Puts the journal in the place of `host`, for a run of the frame from its start. */
void journal_open(Journal *journal, KabeHost *host);
void journal_close(Journal *journal, KabeHost *host);
/* Forgets what lies beyond the point that this run has reached. */
void journal_cut(Journal *journal);
void journal_clear(Journal *journal);

#endif
