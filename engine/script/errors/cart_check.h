/* Looking over a cart's code, with all that it requires, without running it. */
#ifndef KABE_CART_CHECK_H
#define KABE_CART_CHECK_H

#include "script/script.h"

struct Tree;

/* Sends the host the hints for a cart that is starting. It suits LangOptions.inspect. */
void cart_check_at_start(const struct Tree *main, void *script);

typedef struct {
    int errors; /* the number of errors in the files that it requires */
    int tokens; /* of the main code, by PICO-8's rules */
} Findings;

/* For a script that has started with this code and not been stepped: sends the host every hint,
 * and the errors of the files that it requires. */
Findings cart_check_thoroughly(Script *script, const Source *code);

#endif
