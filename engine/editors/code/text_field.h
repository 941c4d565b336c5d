/* A text of one short line, in a box. */
#ifndef KABE_TEXT_FIELD_H
#define KABE_TEXT_FIELD_H

#include "editors/code/text_buffer.h"
#include "ui/screen.h"

enum { TEXT_FIELD_LIMIT = 255 }; /* bytes */

/* Returns whether it used the event. */
bool text_field_event(TextBuffer *field, const UiEvent *event);
/* `composing` is an input method's unfinished text, or NULL unless the field has the keys. The
 * prompt shows while it is empty. Returns where the cursor is. */
Rect text_field_draw(const TextBuffer *field, Canvas *canvas, Rect box, const char *prompt,
                     const char *composing);

#endif
