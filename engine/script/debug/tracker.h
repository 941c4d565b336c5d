/* Follows one variable through frames that are run again, to find where it changes. A slot names
 * its table, function or coroutine by its number in order of creation, which every run repeats. */
#ifndef KABE_TRACKER_H
#define KABE_TRACKER_H

#include "script/debug/code_map.h"
#include "script/debug/scope.h"

typedef struct {
    KabeSlot slot;     /* of kind 0 while nothing is tracked */
    bool has_searched; /* in this frame, for the slot's owner */
    bool was_there;    /* The variable existed when it was last looked at. */
    KabeChange change; /* the last in this frame */
} Tracker;

/* The slot is of kind 0 if the object is no table, or the key is an object or a very long text. */
KabeSlot slot_of_field(lua_State *L, int object, int key);
/* What holds the local or the upvalue is on top of the stack. */
KabeSlot slot_of_binding(lua_State *L, const ScopeBinding *binding);

void tracker_begin_frame(Script *script);
/* Notes a change, if there is one, as made at this position. */
void tracker_look(lua_State *L, int64_t position, bool is_by_hand);
void tracker_look_between_frames(Script *script);

#endif
