/* Lays out and draws the code, and finds places in it. Lines count from 0. */
#ifndef KABE_CODE_SHEET_H
#define KABE_CODE_SHEET_H

#include "editors/code/code_state.h"

enum { CODE_INK_KEYWORD = 0xff86b4, CODE_INK_FUNCTION = 0xffd27a };

/* `place` is on the screen's canvas. */
void code_sheet_lay_out(CodeEditor *editor, Rect place);
/* False when memory runs out. */
bool code_sheet_draw(CodeEditor *editor);
void code_sheet_scroll(CodeEditor *editor, int lines);

/* How far along its line a place lies, in the sheet's pixels; and the reverse. */
int code_sheet_x(CodeEditor *editor, int offset);
int code_sheet_offset(CodeEditor *editor, int line, int x);
/* Where the cursor would be drawn at this place. */
Rect code_sheet_caret(CodeEditor *editor, int offset);

#endif
