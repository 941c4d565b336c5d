/* "Did you mean": the nearest of the names on offer, and what to use for those of other languages.
 */
#ifndef KABE_SPELLING_H
#define KABE_SPELLING_H

#include "base/source.h"

enum { WORD_SIZE = 64 };

/* Start from {.typed = ...}. The result does not depend on the order of the offers. */
typedef struct {
    const char *typed;
    char best[WORD_SIZE]; /* empty while nothing is near */
    int cost;
} Guess;

/* The author's own names win a tie with the console's. */
void spelling_offer(Guess *guess, const char *name, bool is_authors);

/* Whether the word is in the list, in which each word has a space on either side. */
bool spelling_is_among(const char *word, const char *words);
/* foreign_names.c: these return a sentence of advice for a name that exists elsewhere but not in
 * this kind of cart, or NULL. `after` is the code that follows the name. */
const char *spelling_foreign_advice(const char *name, const char *after, Dialect dialect);
const char *spelling_foreign_method_advice(const char *name);

/* Text for a message. It is returned by value, so `.text` lasts until the end of the statement. */
typedef struct {
    char text[4 * WORD_SIZE];
} Phrase;

/* Returns a name as its author typed it, in UTF-8. Names in a .p8 cart are kept in P8SCII. */
Phrase phrase_of_name(const char *name, Dialect dialect);
/* A stretch of source, cut short with "..." if it is long or has several lines. */
Phrase phrase_excerpt(const Source *source, uint32_t start, uint32_t end);
/* "line 5", with its file if that is not `from_file`. */
Phrase phrase_of_line(const Source *source, uint32_t offset, const char *from_file);
/* Puts the mark under this word, if the message's excerpt has it just once. */
void spelling_mark_word(KabeMessage *message, const char *word);

#endif
