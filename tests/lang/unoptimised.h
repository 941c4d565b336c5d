/* A second compiler, as plain as it can be, for the real one to be compared with. It knows nothing
 * of values: each operator of a .p8 cart becomes a call, and each loop stays as it was written. */
#ifndef KABE_UNOPTIMISED_H
#define KABE_UNOPTIMISED_H

#include "play.h"

/* The error of a program that ran for tens of millions of instructions. */
#define UNOPTIMISED_ENDLESS "this program is endless"

/* Returns a new Play after one frame of the code, as play_code() does. */
Play *play_unoptimised(Dialect dialect, const char *code);

#endif
