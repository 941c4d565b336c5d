/* Turning a Lua error into a message in the author's terms. */
#ifndef KABE_REPORT_H
#define KABE_REPORT_H

#include "script/vm/state.h"

/* For the error on top of a thread's stack; `outcome` is what Lua returned. */
void report_describe(lua_State *thread, int outcome, KabeMessage *error);
/* Sets a message's place and calls from where the thread is now. */
void report_locate(lua_State *thread, KabeMessage *message);
/* Moves a failed coroutine's error to L, with the author's file and line in it, and remembers the
 * coroutine in case the cart raises that error again. The coroutine is at `index`. */
void report_take(lua_State *L, int index);
/* Describes that failure now, as the coroutine is about to be closed. */
void report_keep(lua_State *L, int outcome);
/* Says that the error on top of the stack is another wording of the one below it. */
void report_mark_reworded(lua_State *L);
/* Pushes the calls on a thread's stack as text. */
void report_push_calls(lua_State *L, lua_State *thread);

#endif
