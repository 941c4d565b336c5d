/* A stand-alone game is a player's program, then a bundle, then a mark: the bundle's size and its
 * CRC-32, each in four bytes with the lowest first, and the text "kabe game 1\n". */
#ifndef KABE_ATTACHED_GAME_H
#define KABE_ATTACHED_GAME_H

#include "base/span.h"

void attached_game_put(Buffer *program, Span packed);
/* False if the program has no bundle, or a damaged one. A signature may follow the mark. */
bool attached_game_find(Span program, Span *packed);

#endif
