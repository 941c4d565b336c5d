/* The inside of a console, for this layer alone. Tools use kabe.h and kabe_debug.h. */
#ifndef KABE_CONSOLE_H
#define KABE_CONSOLE_H

#include "base/c_locale.h"
#include "cart/cart.h"
#include "collide/collide_trace.h"
#include "console/storage.h"
#include "kabe_debug.h"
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
    /* Starting a cart clears every field before this one, so it must stay last. */
    Storage storage;
} ConsoleState;

struct Kabe {
    KabeHost given_host;
    KabeHost host; /* calls given_host through host_boundary.c */
    CLocale *locale;
    bool is_busy;     /* between console_enter() and console_leave() */
    bool has_refused; /* a call from the host's function that is now running */
    unsigned serial;  /* differs from that of every other console that the process has made */
    Script *script;
    bool open_globals;           /* see kabe_debug_allow_assignments() */
    CollisionTrace *trace;       /* NULL unless a tool has asked for it */
    struct Debugging *debugging; /* likewise */
    const KabeCallWatch *call_watch;
    ConsoleState state;
    Source code; /* the running cart's, for run(); snapshots hold it too */
};

/* Resets the machine and starts a cart of the same game, whose storage and seed stay. `is_fresh`
 * says that the cart was just read. The cart is not kept. */
bool console_boot(Kabe *kabe, const Cart *cart, bool is_fresh);
bool console_restore(Kabe *kabe, const void *bytes, size_t size);
/* Puts a snapshot of the state as it is, even at a stop, in the buffer. */
bool console_keep(const Kabe *kabe, Buffer *snapshot);
void console_clear_trace(Kabe *kabe);
/* kabe_step(), with no debugger round it. */
KabeStatus console_step(Kabe *kabe, const KabeInput *input);

/* debug_stops.c, for a console that has its `debugging` */

KabeStatus debugging_step(Kabe *kabe, const KabeInput *input);
/* At a stop, the snapshot of the frame's start; otherwise NULL. */
const Buffer *debugging_frame_start(const Kabe *kabe);
/* A statement has run at the stop, and must run there each time that the frame does. */
void debugging_note_edit(Kabe *kabe, int level, const char *code);
void debugging_forget_step(Kabe *kabe);
void debugging_forget_cart(Kabe *kabe);
void debugging_free(struct Debugging *debugging);

/* host_boundary.c */

void console_set_host(Kabe *kabe, const KabeHost *host);
/* Every public call that runs Lua, compiles or calls the host does so between these two. Entering
 * fails inside a function of the host, and the call must then change nothing. */
bool console_enter(Kabe *kabe);
void console_leave(Kabe *kabe);
/* The message for a call that could not enter. */
const KabeMessage *console_refusal(void);

#endif
