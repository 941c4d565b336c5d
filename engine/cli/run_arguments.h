/* The words after `kabe run` and `kabe edit`. */
#ifndef KABE_RUN_ARGUMENTS_H
#define KABE_RUN_ARGUMENTS_H

#include "cli/arguments.h"
#include "play/run_options.h"

/* Says what is wrong with them, if anything. */
bool run_arguments_parse(Arguments *arguments, RunOptions *options);
/* The same, on top of options that are already set. */
bool run_arguments_add(Arguments *arguments, RunOptions *options);

/* A line for each option. */
extern const char run_arguments_help[];

#endif
