/* The lines at which the author wants the cart to stop. */
#ifndef KABE_BREAKPOINTS_H
#define KABE_BREAKPOINTS_H

#include "base/paths.h"

enum { MOST_BREAKPOINTS = 64, CONDITION_SIZE = 256 };

typedef struct {
    char file[PATH_SIZE];           /* as a KabeMessage names it */
    int line;                       /* of the file, from 1 */
    char condition[CONDITION_SIZE]; /* a Lua expression, or empty */
} Breakpoint;

/* Start from {0}. */
typedef struct {
    Breakpoint at[MOST_BREAKPOINTS];
    int count;
    uint32_t revision; /* goes up with each change */
} Breakpoints;

/* NULL if that line has none. */
const Breakpoint *breakpoints_find(const Breakpoints *list, const char *file, int line);
/* Adds one, or changes its condition. False if the list is full. */
bool breakpoints_set(Breakpoints *list, const char *file, int line, const char *condition);
void breakpoints_remove(Breakpoints *list, const char *file, int line);

#endif
