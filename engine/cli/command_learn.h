/* What the parts of `kabe learn` share. Each function returns the exit status. */
#ifndef KABE_COMMAND_LEARN_H
#define KABE_COMMAND_LEARN_H

#include "base/base.h"

typedef struct {
    const char **paths; /* the words that are no options */
    int path_count;
    const char *course, *lesson, *pupil; /* NULL unless they are given */
    bool headless, hint, csv;
} LearnOptions;

int command_learn_check(const LearnOptions *options);
int command_learn_new(const LearnOptions *options);
int command_learn_verify(const LearnOptions *options);
int command_learn_give_out(const LearnOptions *options);
int command_learn_answers(const LearnOptions *options);

/* The learner's folder: the one that is named, the course round the current one, or the usual. */
const char *command_learn_folder(const LearnOptions *options);
/* Says what is wrong with the command. */
int command_learn_refuse(const char *wrong);

#endif
