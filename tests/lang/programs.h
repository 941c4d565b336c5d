/* Random whole programs, in which calls, closures and metamethods change variables in the middle of
 * expressions. Each prints all that it does, and always ends. */
#ifndef KABE_PROGRAMS_H
#define KABE_PROGRAMS_H

#include "play.h"

/* A program has this many parts. Each runs in a coroutine, so that it may fail alone, and then
 * prints "done" or "failed". */
enum { PROGRAM_PARTS = 20 };

Buffer program_generate(Dialect dialect, uint64_t seed);

#endif
