/* The controls round the code. Each function handles and draws its part, as widgets.h describes. */
#ifndef KABE_CODE_PARTS_H
#define KABE_CODE_PARTS_H

#include "editors/code/code_state.h"

/* A button for each file, and for each tab of a .p8 file. */
void code_tabs_work(CodeEditor *editor, Rect row);
/* The game, and under or beside it the problems or the stage's panel. Takes its room from `area`.
 */
void code_side_work(CodeEditor *editor, Rect *area);
/* Beside a tall panel, the game stands in the corner of the code. Call it once that is drawn. */
void code_side_work_corner(CodeEditor *editor);
/* The box in which one of the console's characters is chosen. Returns true when it closes. */
bool code_glyphs_ask(CodeEditor *editor);

#endif
