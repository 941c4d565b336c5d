/* Boxes that cover the editors until the author answers. Like the widgets, each function both
 * handles and draws its box. */
#ifndef KABE_DIALOG_H
#define KABE_DIALOG_H

#include "editors/edit_context.h"

enum { DIALOG_NO_ANSWER = -1, DIALOG_PADDING = 12 };

/* Draws an empty box with room of this height under its title, and returns that room. */
Rect dialog_open_box(EditContext *context, int width, int height, const char *title);
/* Returns the index of the answer that was chosen, or DIALOG_NO_ANSWER. */
int dialog_ask(EditContext *context, const char *title, const char *text, const Control *answers,
               int count);
/* Lists the shortcuts of the controls under the box. Returns true when the author closes it. */
bool dialog_list_keys(EditContext *context);

#endif
