/* Code of either dialect, written out in PICO-8's. */
#ifndef KABE_PICO8_TEXT_H
#define KABE_PICO8_TEXT_H

#include "base/span.h"
#include "lang/parse/tree.h"

typedef enum { LAYOUT_AS_WRITTEN, LAYOUT_WITHOUT_COMMENTS, LAYOUT_TIGHT } CodeLayout;

typedef struct {
    Buffer *out;
    CodeLayout layout;
    /* Hears of what cannot be written. It may be NULL. */
    void (*complain)(void *user, const KabeMessage *message);
    void *user;
} Pico8Writer;

/* Writes a node from its first token to its last, and ends the line. For `tree->main`, that takes
 * in the comments after it too. */
void pico8_write_node(const Pico8Writer *writer, const Tree *tree, Node *node);
/* Writes the comments that come before the first token. */
void pico8_write_heading(const Pico8Writer *writer, const Tree *tree);
/* These return false, having written the nearest thing, if PICO-8 has no such value. */
bool pico8_write_number(Buffer *out, double number);
bool pico8_write_string(Buffer *out, const char *text);

enum { PICO8_TOKENS = 8192 };

typedef struct {
    size_t characters;
    size_t packed; /* in bytes; 0 if the code cannot be packed */
} Pico8Size;

Pico8Size pico8_measure(Span text);
/* -1, with the error, if this is not valid PICO-8 code. */
int pico8_count_tokens(const Source *code, KabeMessage *error);

#endif
