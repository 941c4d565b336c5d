/* The keys that any text has, be it the code or a field such as Find. */
#ifndef KABE_TEXT_KEYS_H
#define KABE_TEXT_KEYS_H

#include "editors/code/text_buffer.h"
#include "ui/screen.h"

/* Moves along the line, selects, erases and uses the clipboard. Returns whether it used the key. */
bool text_keys_edit(TextBuffer *text, const UiEvent *key);
/* Moves the cursor, and the anchor too unless the selection `extends`. */
void text_keys_move(TextBuffer *text, int offset, bool extends);
/* Appends part of the text as UTF-8, reading other bytes as the cart's language does. */
void text_keys_as_utf8(const TextBuffer *text, Span part, Buffer *out);

#endif
