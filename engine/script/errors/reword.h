/* Lua's run-time errors, said again for a beginner and in the author's own names. */
#ifndef KABE_REWORD_H
#define KABE_REWORD_H

#include "script/vm/state.h"

/* Improves a message that holds Lua's own `text`, less its position, for a thread that is still as
 * it was when that error was raised. What is not one of Lua's errors stays as it is. */
void reword_error(lua_State *thread, const char *text, KabeMessage *message);
/* The size of `text` without a last part that names one of the compiler's own variables. */
size_t reword_size_without_internals(const char *text);

#endif
