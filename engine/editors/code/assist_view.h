/* Draws what the language services say: the strip under the code, and the list of names. */
#ifndef KABE_ASSIST_VIEW_H
#define KABE_ASSIST_VIEW_H

#include "editors/code/code_state.h"

void assist_view_draw(CodeEditor *editor);

#endif
