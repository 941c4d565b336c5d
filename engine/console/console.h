/* The inside of a console, and what the tools in dev/ may do beyond kabe.h. */
#ifndef KABE_CONSOLE_H
#define KABE_CONSOLE_H

#include "cart/cart.h"
#include "console/storage.h"
#include "kabe.h"
#include "script/script.h"

enum { MAX_FRAME_SAMPLES = KABE_SAMPLE_RATE / 30 };

/* Plain data, all of which a snapshot copies. */
typedef struct {
    Machine machine;
    KabeStatus status;
    KabeMessage error;
    Dialect dialect;
    char path[512]; /* of the running cart's code */
    uint8_t rom[ROM_SIZE];
    int spare_samples; /* sixtieths of a sample left over from the last frame */
    size_t sample_count;
    int16_t samples[MAX_FRAME_SAMPLES];
    Storage storage; /* last, as it alone outlives a cart */
} ConsoleState;

struct Kabe {
    KabeHost host;
    Script *script;
    /* Set before loading if console_eval() may assign; the cart then compiles a little slower
     * code, with the same results. */
    bool open_globals;
    ConsoleState state;
    Source code; /* the running cart's, for run(); snapshots hold it too */
};

/* Resets the machine and starts a cart that is already read. The cart is not kept. */
bool console_start(Kabe *kabe, const Cart *cart, uint32_t seed);
/* The same within one game, whose storage and seed stay. `is_fresh` if it was just read. */
bool console_boot(Kabe *kabe, const Cart *cart, bool is_fresh);

/* Evaluates Lua among the cart's variables, between steps. An expression's values are appended
 * to `shown`, and leave the console as it was; only a statement that succeeds changes it. */
EvalResult console_eval(Kabe *kabe, const char *code, Buffer *shown, KabeMessage *error);

#endif
