/* The Lua in pico8/, which stands in on PICO-8 for what it lacks. A piece is one statement of it.
 */
#ifndef KABE_PICO8_LIBRARY_H
#define KABE_PICO8_LIBRARY_H

#include "project/pico8_names.h"
#include "project/pico8_text.h"

enum { MOST_PIECES = 128 };

typedef struct {
    char name[PICO8_NAME_SIZE]; /* that it defines */
    Node *statement;
    bool is_wanted, is_asked_for; /* the second, by the cart itself */
} LibraryPiece;

typedef struct {
    Source source;
    Tree tree;
    LibraryPiece pieces[MOST_PIECES];
    int piece_count;
    const Tree *const *cart;
    int file_count;
} Pico8Library;

/* Start from {0}, and call pico8_library_close() either way. The cart's files must outlive it. */
bool pico8_library_open(Pico8Library *library, const Tree *const *cart, int file_count,
                        KabeMessage *error);
void pico8_library_close(Pico8Library *library);
/* Wants the piece of that name, and all that it needs. False if there is none. */
bool pico8_library_want(Pico8Library *library, const char *name);
bool pico8_library_wants(const Pico8Library *library, const char *name);
/* Writes the pieces that are wanted. */
void pico8_library_write(const Pico8Library *library, Buffer *out, CodeLayout layout);
int pico8_piece_tokens(const Pico8Library *library, const LibraryPiece *piece);

#endif
