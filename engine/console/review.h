/* Errors and hints for code that is not saved yet. They are the ones that `kabe check` gives. */
#ifndef KABE_REVIEW_H
#define KABE_REVIEW_H

#include "lang/services/services.h"

typedef struct {
    /* The file is -1 if it is not one of the cart's. A message about a whole line marks that line.
     */
    CodeRange place;
    KabeMessage message; /* its lines count from the start of the text that was given */
} ReviewNote;

typedef struct {
    CodeCart cart;
    /* Reads what #include and require name, if that is not among the cart's files. May be NULL. */
    const KabeHost *host;
    /* The cart's ROM_SIZE bytes of data, or NULL for no hints about sprites, the map and sounds. */
    const uint8_t *rom;
} ReviewRequest;

/* Writes up to `most` notes and returns how many. It compiles the whole cart and runs none of it,
 * so call it when the typing pauses, and not for each key. */
int review_cart(const ReviewRequest *request, ReviewNote *notes, int most);
/* The same where the main file's text starts at a later line, as the code of a .p8 file does. Its
 * messages then count the file's own lines. */
int review_cart_from(const ReviewRequest *request, int first_line, ReviewNote *notes, int most);

#endif
