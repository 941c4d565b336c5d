/* Kabe's own words, in the language that the user reads. */
#ifndef KABE_WORDS_H
#define KABE_WORDS_H

#include "base/span.h"

/* Takes a catalogue (see catalogue.h) that outlives its use, or an empty span for English. */
void words_use(Span chosen);
/* The translation of a finished text, or the text itself. It lasts for the next hundred calls. */
const char *words_for(const char *english);
/* The same for a lesson's text. Only whole lines are replaced, so code and a teacher's own words
 * stay as they are. */
const char *words_for_prose(const char *english);
/* The translation of a format whose values the caller puts in, or the format itself. */
const char *words_format(const char *format);

#endif
