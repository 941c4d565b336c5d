/* A command's words, read one at a time. `--name=value` is `--name value`, and after `--` nothing
 * is an option. */
#ifndef KABE_ARGUMENTS_H
#define KABE_ARGUMENTS_H

#include "base/base.h"

/* Start from {count, words}. */
typedef struct {
    int count; /* of the words not yet read */
    char **words;
    const char *word; /* the one last read */
    bool is_option, options_have_ended;
} Arguments;

/* Reads the next word. False at the end. */
bool arguments_next(Arguments *arguments);
/* Whether the word is this option, which takes no value. */
bool arguments_is_flag(const Arguments *arguments, const char *name);
/* If the word is this option, takes its value, which is "" if it is missing. */
bool arguments_take_option(Arguments *arguments, const char *name, const char **value);

#endif
