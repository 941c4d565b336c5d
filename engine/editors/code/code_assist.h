/* The code editor's use of the language services. */
#ifndef KABE_CODE_ASSIST_H
#define KABE_CODE_ASSIST_H

#include "editors/code/code_state.h"

/* Looks for problems and for help once the typing has paused. */
void code_assist_tick(CodeEditor *editor);
/* The gravest note on a line of the file that is shown, or NULL. */
const ReviewNote *code_assist_note(const CodeEditor *editor, int line);
void code_assist_go_to_note(CodeEditor *editor, const ReviewNote *note);
void code_assist_next_note(CodeEditor *editor);
void code_assist_go_to_definition(CodeEditor *editor);

/* Unless the author `asked`, names are offered only in a word or after a dot. */
void code_assist_complete(CodeEditor *editor, bool asked);
void code_assist_take_choice(CodeEditor *editor);
/* Works the list of names, if it is open. Returns whether it used the key. */
bool code_assist_key(CodeEditor *editor, const UiEvent *key);

#endif
