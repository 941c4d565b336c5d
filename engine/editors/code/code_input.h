/* What the keys and the mouse do in the code itself. */
#ifndef KABE_CODE_INPUT_H
#define KABE_CODE_INPUT_H

#include "editors/code/code_state.h"

/* These handle the event, if there is one, and list their keys, as widgets.h describes. */
void code_input_keys(CodeEditor *editor);
void code_input_mouse(CodeEditor *editor);
/* Goes on selecting while a drag is held above or below the code. */
void code_input_tick(CodeEditor *editor);
/* Puts in UTF-8 as if it had been typed. */
void code_input_type(CodeEditor *editor, const char *typed);

#endif
