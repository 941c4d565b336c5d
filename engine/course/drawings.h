/* What a cart drew in its last picture, and the sounds that it began. A judge that knows this can
 * tell a ball from the ground of the same colour, and a sprite at any size. */
#ifndef KABE_DRAWINGS_H
#define KABE_DRAWINGS_H

#include "base/buffer.h"
#include "kabe_debug.h"

typedef struct {
    Kabe *kabe;
    KabeCallWatch watch;
    Buffer drawn;  /* of Drawing */
    Buffer sounds; /* a line for each: the call and its number. Its reader empties it. */
    bool is_stale; /* the next drawing starts a new picture */
} Drawings;

/* Watches the carts that the console loads from now on. */
void drawings_watch(Drawings *drawings, Kabe *kabe);
/* Call these after each load, and before each step. */
void drawings_forget(Drawings *drawings);
void drawings_begin_step(Drawings *drawings);
void drawings_free(Drawings *drawings);

/* These append a line for each, which judging.lua reads as a Drawing. The first lists the calls
 * that `names` has, between spaces. The second includes the map's cells. */
void drawings_list(const Drawings *drawings, const char *names, Buffer *out);
void drawings_list_sprite(const Drawings *drawings, int sprite, Buffer *out);

#endif
