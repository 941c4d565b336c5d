/* Lays out the sheet, and draws the code on it. */
#ifndef KABE_CODE_SHEET_H
#define KABE_CODE_SHEET_H

#include "editors/code/code_state.h"

enum { CODE_INK_KEYWORD = 0xff86b4, CODE_INK_FUNCTION = 0xffd27a };

Colour code_sheet_ink(CodeKind kind);

/* `place` is on the screen's canvas. */
void code_sheet_lay_out(CodeEditor *editor, Rect place);
/* False when memory runs out. */
bool code_sheet_draw(CodeEditor *editor);

#endif
