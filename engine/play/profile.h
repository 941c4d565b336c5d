/* What the profiler has found, for a table or for a graph. It needs no window. */
#ifndef KABE_PROFILE_H
#define KABE_PROFILE_H

#include "base/buffer.h"
#include "base/paths.h"
#include "kabe_debug.h"

enum { PROFILE_FRAMES = 120, PROFILE_ROWS = 8 };

typedef struct {
    char name[96];  /* of the function, or the text of the line */
    char place[96]; /* file:line */
    double seconds; /* in an average frame */
    double share;   /* of all the cart's time, from 0 to 1 */
} ProfileRow;

typedef struct {
    ProfileRow rows[PROFILE_ROWS];
    int count;
} ProfileList;

/* Start from {0}. */
typedef struct {
    bool is_on;
    KabeFrameTime recent[PROFILE_FRAMES]; /* a ring; see profile_frame() */
    int noted;
    KabeFrameTime sum; /* since the start, or the last ranking */
    int summed;
    ProfileList functions, lines; /* from the last ranking */
} Profile;

void profile_switch(Profile *profile, Kabe *kabe, bool on);
/* Call it after each frame. */
void profile_note_frame(Profile *profile, const Kabe *kabe);
/* The frame that lies so many before the last; all zeros before the first. */
KabeFrameTime profile_frame(const Profile *profile, int back);
double profile_seconds(KabeFrameTime time);
/* Fills the two lists from the frames since the last ranking, and starts to count afresh. */
void profile_rank(Profile *profile, Kabe *kabe);
/* Appends the table that --profile prints. */
void profile_format(const Profile *profile, const Kabe *kabe, Buffer *out);

#endif
