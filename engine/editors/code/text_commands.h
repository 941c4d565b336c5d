/* What the author does to code, at the cursor or on the selected lines. */
#ifndef KABE_TEXT_COMMANDS_H
#define KABE_TEXT_COMMANDS_H

#include "editors/code/text_buffer.h"

/* Puts UTF-8 in place of the selection, with the text's own line endings. */
void text_command_insert(TextBuffer *text, Span typed);
/* The same for a key: a line steps out when it comes to start with `end` or the like. */
void text_command_type(TextBuffer *text, Span typed);
void text_command_new_line(TextBuffer *text);
/* Removes the selection or, if there is none, the text from the cursor to `other`. */
void text_command_erase(TextBuffer *text, int other);
/* One step of indentation, as the text's first indented line has it. It lasts for ever. */
Span text_command_indent_step(const TextBuffer *text);

/* The direction is -1 for out or up, and 1 for in or down. */
void text_command_shift_lines(TextBuffer *text, int direction);
void text_command_move_lines(TextBuffer *text, int direction);
/* Comments the lines out or, if they all are, back in. */
void text_command_comment(TextBuffer *text);
void text_command_duplicate(TextBuffer *text);
/* Returns how many it replaced. */
int text_command_replace_all(TextBuffer *text, Span wanted, Span with);

#endif
