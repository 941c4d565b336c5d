/* Where the code lies on the sheet. A line that is too wide for it goes on in further rows, unless
 * it is so long that it must be data: such a line scrolls sideways. Lines count from 0. */
#ifndef KABE_CODE_ROWS_H
#define KABE_CODE_ROWS_H

#include "editors/code/code_state.h"

typedef struct {
    int line;
    int start, end; /* offsets */
    int left;       /* where it starts, from the left of the sheet's text */
    bool is_first, is_last;
} CodeRow;

/* A walk along a row, a character at a time. Start from {row.start}. */
typedef struct {
    int at;
    int x; /* from the start of the row */
} RowWalk;

CodeRow code_rows_at(CodeEditor *editor, int offset);
CodeRow code_rows_top(CodeEditor *editor);
/* Moves down, or up if `count` is negative. False if the text ends first. */
bool code_rows_move(CodeEditor *editor, CodeRow *row, int count);

/* With a canvas, it also draws the character, for a row that starts at `left` and `top`. */
void code_rows_step(CodeEditor *editor, RowWalk *walk, Canvas *canvas, int left, int top,
                    Colour ink);
/* Stops at the offset or past `most_x`, whichever comes first. */
RowWalk code_rows_walk(CodeEditor *editor, const CodeRow *row, int offset, int most_x);

/* How far from the left of the sheet's text a place lies. */
int code_rows_x(CodeEditor *editor, int offset);
/* The place at that distance, `count` rows from this one. */
int code_rows_offset(CodeEditor *editor, CodeRow row, int count, int x);
/* Where the cursor would be drawn at this place, in the sheet's pixels. */
Rect code_rows_caret(CodeEditor *editor, int offset);

void code_rows_scroll(CodeEditor *editor, int lines);
void code_rows_show_cursor(CodeEditor *editor, bool centres);

#endif
