/* How to run a cart. These are the options of `kabe run`. */
#ifndef KABE_RUN_OPTIONS_H
#define KABE_RUN_OPTIONS_H

#include "base/base.h"
#include "kabe.h"

enum { EXIT_CART = 1, EXIT_USAGE = 2 };
enum { MOST_ALLOWED = 16 };

typedef enum { DATE_USUAL, DATE_NOW, DATE_GIVEN } DateChoice;

typedef struct {
    const char *cart; /* a path, or the name of a bundled game */
    /* If this is not NULL, its game is played in place of `cart`, with its own saved data. */
    const struct Bundle *bundle;
    const char *input, *record, *screenshot, *gif, *wav;
    const char *allowed[MOST_ALLOWED]; /* further folders that the cart may read, then NULLs */
    bool headless, has_seed, profiles;
    bool saves_at_once; /* in every frame that changes the saved data, and not once in 30 */
    uint32_t seed;
    DateChoice date_choice;
    KabeDate date;     /* for DATE_GIVEN */
    int frames, scale; /* 0 when not given */
    double timeout;    /* in seconds; 0 for no limit */
} RunOptions;

static inline RunOptions run_options_default(const char *cart)
{
    enum { DEFAULT_TIMEOUT = 5 };
    return (RunOptions){.cart = cart, .timeout = DEFAULT_TIMEOUT};
}

#endif
