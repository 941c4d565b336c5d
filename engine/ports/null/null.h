/* A port with no system under it: files lie in memory and the clock is turned by hand. It has no
 * timer, so its consoles poll. The studio's tests run on it. */
#ifndef KABE_NULL_H
#define KABE_NULL_H

#include "platform/platform.h"

/* The current folder, the one for saved data, and the program's own file. */
#define NULL_WORK_FOLDER "/home/pupil/games"
#define NULL_DATA_FOLDER "/home/pupil/data/kabe"
#define NULL_PROGRAM "/home/pupil/bin/kabe"

typedef struct {
    double now;
    /* Each reading of the clock adds this much, so that time can pass within a cart's frame. */
    double seconds_a_reading;
    PlatformDate date; /* at time 0 */
    Buffer log[2];     /* for each Stream */
    Buffer clipboard;
    const char *language;    /* or NULL */
    Buffer handed_over;      /* paths, a line each */
    const char *write_error; /* If it is not NULL, every write fails for this reason. */
} NullSystem;

/* For its user to read and to set. */
extern NullSystem null_system;

/* Visits each file that has changed since this stamp was the latest, and returns the latest. */
uint64_t null_visit_files_since(uint64_t stamp,
                                void (*visit)(const char *path, const void *bytes, size_t size));

/* Forgets all of that, and every file. */
void null_reset(void);
void null_forget_files(void);

#endif
