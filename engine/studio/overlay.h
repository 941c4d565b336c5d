/* Shows what collision sees, over the game. It only reads the console, whose collision must be
 * traced. */
#ifndef KABE_OVERLAY_H
#define KABE_OVERLAY_H

#include "kabe.h"
#include "ui/canvas.h"

enum { OVERLAY_HEIGHT = 29 }; /* of the writing */

/* Marks walls, boxes, sweeps and contacts on the game's picture, which fills the canvas at a whole
 * zoom, and the cell under the mouse. The mouse is in the console's pixels. */
void overlay_mark(Canvas *picture, Kabe *kabe, int mouse_x, int mouse_y);
/* Writes the frame's cost, what is under the mouse and the colours' meanings, at the top. */
void overlay_explain(Canvas *canvas, Rect area, Kabe *kabe, int mouse_x, int mouse_y,
                     double seconds);

#endif
