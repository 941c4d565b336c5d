/* What the player tells the author over a running game: a passing line, and a queue of cards. */
#ifndef KABE_NOTICES_H
#define KABE_NOTICES_H

#include "base/base.h"
#include "kabe.h"

/* Start from {0}. The first card is the one on show. */
typedef struct {
    char flash[160];
    double flash_until;
    KabeMessage cards[8];
    int card_count;
    double card_until;
} Notices;

/* Shows a line for a moment. */
PRINTF_LIKE(2, 3) void notices_flash(Notices *notices, const char *format, ...);
bool notices_are_flashing(const Notices *notices);
void notices_add_card(Notices *notices, const KabeMessage *message);
/* Takes the first card away: now, or if it has shown for long enough. */
void notices_dismiss_card(Notices *notices);
void notices_expire_card(Notices *notices);

#endif
