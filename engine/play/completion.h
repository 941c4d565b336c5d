/* The names that could end a word at the prompt: those of the cart's code, of the console, and of
 * the variables and fields that exist just now. */
#ifndef KABE_COMPLETION_H
#define KABE_COMPLETION_H

#include "play/timeline.h"

enum { MOST_COMPLETIONS = 64, COMPLETION_SIZE = 64 };

typedef struct {
    size_t typed; /* how much of each name stands before the cursor */
    char names[MOST_COMPLETIONS][COMPLETION_SIZE];
    int count;
    char shared[COMPLETION_SIZE]; /* what they all start with, those that did not fit included */
} Completions;

/* For the word that ends at `cursor`, among the variables of the call at this level. */
void completions_find(Completions *found, Timeline *timeline, int level, const char *line,
                      size_t cursor);

#endif
