/* The card that F1 shows. */
#ifndef KABE_KEY_LIST_H
#define KABE_KEY_LIST_H

#include "ui/canvas.h"

typedef struct {
    const char *key; /* NULL for a heading */
    const char *meaning;
} KeyHelp;

void key_list_draw(Canvas *canvas, Rect area, const KeyHelp *rows, size_t count);

#endif
