/* The languages that Kabe speaks, and the user's choice among them. A program that never calls
 * these is linked without the translations. */
#ifndef KABE_LANGUAGES_H
#define KABE_LANGUAGES_H

#include "base/base.h"

typedef struct {
    const char *code, *own_name;
} Language;

enum { LANGUAGE_COUNT = 4 };

/* English is the first. */
extern const Language languages_all[LANGUAGE_COUNT];

/* For a tag such as "ja", "es-MX" or "ko_KR.UTF-8". NULL if Kabe does not speak it. */
const Language *language_named(const char *tag);
const Language *language_in_use(void);
/* NULL stands for English. */
void language_use(const Language *language);
/* Uses the language that the user has chosen, or else the system's. */
void language_start(void);
/* Uses a language now and in later runs. NULL goes back to the system's. Returns NULL, or why the
 * choice could not be saved. */
const char *language_choose(const Language *language);
/* If the choice cannot be saved, it still holds for this run. */
void language_choose_next(void);

#endif
