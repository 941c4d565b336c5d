/* From the text of one of Lua's errors to the expression that caused it. */
#ifndef KABE_CULPRIT_H
#define KABE_CULPRIT_H

#include "script/errors/call_frame.h"

typedef enum {
    FAULT_NONE,
    FAULT_INDEX,
    FAULT_CALL,
    FAULT_ARITHMETIC,
    FAULT_JOIN,
    FAULT_COMPARE,
    FAULT_LENGTH,
    FAULT_BOUND,    /* of a counting loop */
    FAULT_ITERATOR, /* of a `for ... in` loop */
    FAULT_KEY,      /* nil as a key to store under */
    FAULT_ARGUMENT  /* of a built-in */
} FaultKind;

typedef struct {
    FaultKind kind;
    int type;       /* of the value at fault, or LUA_TNONE if Lua does not say */
    int other_type; /* of what it was compared with, or of what a built-in wanted */
    int position;   /* among the operands or arguments, from 1; or 0 */
    Phrase name;    /* of the value, or of the built-in; may be empty */

    /* Filled by culprit_find(). */
    const Node *operation;
    const Node *culprit; /* for a method, its N_METHOD; NULL for an argument that was left out */
} Fault;

/* Reads the text of one of Lua's errors. Set `in_runtime` if it arose in a built-in that is written
 * in Lua. */
Fault culprit_read_error(lua_State *L, const char *text, bool in_runtime);
bool culprit_find(Fault *fault, CallFrame *frame);

/* suggest_fix.c: sets the message's fix, to say why the culprit has that value. `caller` may be
 * NULL. */
void suggest_fix(const Fault *fault, CallFrame *frame, CallFrame *caller, KabeMessage *message);
/* Returns "nil", "a number" and so on. */
const char *phrase_of_type(int type);
bool culprit_is_built_in(lua_State *L, const char *name);
/* The call in `caller` that led to `frame`, or NULL. */
const Node *call_frame_call_between(CallFrame *caller, CallFrame *frame);

#endif
