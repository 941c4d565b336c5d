/* What a cart prints and saves. Run-ahead plays frames on a guess at the input and then undoes
 * them, so what such frames send waits here, and is dropped with them. */
#ifndef KABE_OUTBOX_H
#define KABE_OUTBOX_H

#include "play/cart_files.h"

typedef struct {
    CartFiles *files;
    int frames_to_hold; /* 0 while everything goes straight out */
    Buffer held;
} Outbox;

void outbox_print(Outbox *outbox, Stream stream, const char *text, size_t size);
/* As KabeHost.write. */
const char *outbox_write(Outbox *outbox, const char *path, const void *bytes, size_t size,
                         bool append);

/* Sends what is waiting, and holds what comes next for a few frames at most. */
void outbox_hold(Outbox *outbox);
void outbox_end_frame(Outbox *outbox);
/* Each of these ends the holding. */
void outbox_send(Outbox *outbox);
void outbox_drop(Outbox *outbox);

#endif
