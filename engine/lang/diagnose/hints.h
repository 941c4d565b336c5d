/* Mistakes that can be seen without running the code, and that Lua would let pass. */
#ifndef KABE_HINTS_H
#define KABE_HINTS_H

#include "lang/call_doc.h"
#include "lang/parse/tree.h"

typedef struct {
    const Tree *const *trees; /* the main code, then what it requires */
    int tree_count;
    bool is_whole; /* no other code runs in the cart */
    const char *const *built_ins;
    int built_in_count;
    /* Also report the mistakes that running the cart would report anyway. */
    bool is_thorough;
    const KabeHost *host;
    const CallDoc *calls;
    const uint8_t *rom; /* the cart's data, or NULL if it is not known */
} HintRequest;

/* Sends each hint to the host's notice(). */
void hints_give(const HintRequest *request);
/* The part of that which is in logic.c. */
void hints_give_on_logic(const HintRequest *request, bool globals_are_known, int most);

#endif
