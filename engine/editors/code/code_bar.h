/* The row under the files: find, replace, go to line, a breakpoint's condition, a new file. */
#ifndef KABE_CODE_BAR_H
#define KABE_CODE_BAR_H

#include "editors/code/code_state.h"

void code_bar_open(CodeEditor *editor, BarKind kind);
/* Handles and draws the bar, which must be open. */
void code_bar_work(CodeEditor *editor, Rect row);
/* Selects the next match, or for -1 the one before. */
void code_bar_find(CodeEditor *editor, int direction);

#endif
