/* Shows a stopped cart's calls and values. Apart from a watch's own expression, this runs none of
 * the cart's code, but it does allocate: the caller restores a snapshot afterwards. */
#ifndef KABE_INSPECT_H
#define KABE_INSPECT_H

#include "script/debug/scope.h"

/* A value in one short line. */
void inspect_describe(lua_State *L, int index, char text[KABE_VALUE_SIZE]);

/* See the functions of kabe_debug.h that have the same ends to their names. */
bool inspect_call(Script *script, int level, KabeCall *call);
void inspect_variables(Script *script, int level, KabeVariables which, KabeVisitor visitor);
bool inspect_watch(Script *script, int level, const char *expression, KabeVisitor visitor,
                   KabeMessage *error);

#endif
