/* A game as it is given to players: its cart with every file that it reads, as one run of bytes.
 *
 * The bytes are the line "kabe bundle 1" and then records. A record is a name, a zero byte, a size
 * in four bytes with the lowest first, that many bytes, and a zero byte. The first four records
 * hold the cart's name, the title, the id and the icon. The others are the files. */
#ifndef KABE_BUNDLE_H
#define KABE_BUNDLE_H

#include "base/embedded.h"
#include "base/plain_text.h"

enum { BUNDLE_LIMIT = 32 << 20, BUNDLE_ID_SIZE = 65 };

typedef struct Bundle {
    const char *cart;  /* the file that starts the game */
    const char *title; /* UTF-8, on one line */
    const char *id;    /* names the folder of its saved data; see bundle_is_id() */
    Span icon;         /* a PNG of 128 by 128 pixels */
    /* Each is named from the cart's folder, as the cart names it. */
    EmbeddedFile *files;
} Bundle;

/* Starts the bytes with all but the files. */
void bundle_put_head(Buffer *out, const Bundle *bundle);
void bundle_put_file(Buffer *out, const char *path, Span content);
/* Takes the first record off `rest`. False if there is no whole one. */
bool bundle_take_file(Span *rest, EmbeddedFile *file);

/* The bundle points into the bytes, which must outlive it. False if they are damaged, or memory
 * runs out. Call bundle_close() either way. To play it, set RunOptions.bundle. */
bool bundle_open(Bundle *bundle, Span bytes);
void bundle_close(Bundle *bundle);

/* Whether the text is from 1 to 64 of a to z, 0 to 9, - and _. */
bool bundle_is_id(const char *text);

#endif
