/* What the editors ask the author about saving and leaving, and what each answer does. */
#ifndef KABE_QUESTIONS_H
#define KABE_QUESTIONS_H

#include "editors/saving.h"

typedef enum {
    QUESTION_NONE,
    QUESTION_KEYS, /* the list of shortcuts */
    QUESTION_QUIT,
    QUESTION_CONFLICT,
    QUESTION_RESTORE,
    QUESTION_SAVE_FAILED,
    QUESTION_OF_TAB /* The shown tab asks this one itself. */
} Question;

/* Start from {context, saving}. */
typedef struct {
    EditContext *context;
    Saving *saving;
    Question open;
    bool quit_after_saving;
    bool quit; /* The answers have ended in leaving. The caller clears this. */
} Questions;

/* Saves, or opens the question that must be answered first. */
void questions_save(Questions *questions);
/* Handles and draws the open question over everything else. */
void questions_work(Questions *questions);

#endif
