/* Trees to Lua 5.4. */
#ifndef KABE_EMIT_H
#define KABE_EMIT_H

#include "lang/parse/tree.h"

void emit_lua(const Tree *tree, Compiled *out);
/* The tree must have been through analysis_run(). */
void emit_pico8(Tree *tree, Compiled *out);

#endif
