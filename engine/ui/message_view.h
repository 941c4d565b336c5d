/* Errors, warnings and hints as the window shows them. */
#ifndef KABE_MESSAGE_VIEW_H
#define KABE_MESSAGE_VIEW_H

#include "kabe.h"
#include "ui/canvas.h"

/* The error screen: the place, the cause, the marked line, the fix, the calls and a last word. */
void message_view_full(Canvas *canvas, Rect area, const KabeMessage *message, const char *advice);
/* A small card at the bottom of the area, which says how many more are waiting. */
void message_view_card(Canvas *canvas, Rect area, const KabeMessage *message, int waiting);
int message_view_card_height(const KabeMessage *message, int width);

#endif
