/* A cart's code, running in its own Lua state. */
#ifndef KABE_SCRIPT_H
#define KABE_SCRIPT_H

#include "base/span.h"
#include "kabe_debug.h"
#include "script/context.h"

typedef struct Script Script;

/* `heap_limit` is in bytes, and KabeOptions explains `polls`. NULL when memory runs out. */
Script *script_create(size_t heap_limit, bool polls);
void script_destroy(Script *script);
/* Its first fields are the caller's to fill, before script_start(). */
Context *script_context(Script *script);

/* Drops the old state and compiles the code. With `open_globals`, script_eval() may assign. */
bool script_start(Script *script, const Source *code, uint32_t seed, bool open_globals,
                  KabeMessage *error);
/* For a cart that has started and not yet run: see kabe_debug_watch_calls(). */
void script_watch_calls(Script *script, const KabeCallWatch *watch);
/* Runs the cart to the end of its next frame. */
KabeStatus script_step(Script *script, KabeMessage *error);
/* See kabe_interrupt() and kabe_cancel(). */
void script_interrupt(Script *script);
void script_cancel(Script *script);

/* For a snapshot from the middle of a frame, once it is restored: nothing runs in it any more. */
void script_leave_stopped(Script *script);

/* Runs code among the cart's globals, its top-level locals and the variables of the call at this
 * level, if there is one, and appends the values of an expression to `shown`. */
KabeEval script_eval(Script *script, int level, const char *code, Buffer *shown,
                     KabeMessage *error);
/* The userdata that a call keeps under this name in the registry, or NULL. Changes nothing. */
void *script_userdata(Script *script, const char *name);

typedef struct {
    size_t size;
    char bytes[];
} KeptBytes;

/* Copies the bytes to such a userdata, a KeptBytes, which snapshots then hold. False if they do not
 * fit in the heap. */
bool script_keep(Script *script, const char *name, Span bytes);

/* A snapshot can be restored only to a script whose heap is at the same address. */
uintptr_t script_heap_address(const Script *script);
size_t script_snapshot_size(const Script *script);
void script_snapshot(const Script *script, void *bytes);
void script_restore(Script *script, const void *bytes, size_t size);

#endif
