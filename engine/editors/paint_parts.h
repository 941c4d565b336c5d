/* The controls and pictures that the sprite and map editors share. */
#ifndef KABE_PAINT_PARTS_H
#define KABE_PAINT_PARTS_H

#include "editors/painter.h"
#include "editors/widgets.h"

enum { TOOLBOX_WIDTH = 80 };
enum { COLOUR_WALL = THEME_ERROR, COLOUR_ONEWAY = THEME_INFO };

/* Takes the next button's place from the top of a toolbox. */
Rect paint_toolbox_slot(Rect *toolbox);
void paint_tool_button(Ui *ui, Rect *toolbox, Painter *painter, PaintTool tool);
/* Adds the buttons for copy, cut, paste and clear. What is pasted lands at `paste_at`. */
void paint_clipboard_buttons(Ui *ui, Rect *toolbox, Painter *painter, Cells *cells, Spot paste_at);
/* Hands the mouse to the painter. The right button is the picker with any tool. */
void paint_with_mouse(Painter *painter, Cells *cells, Touch touch, Spot at);

/* The cell under the mouse, when cell 0, 0 starts at `origin` and each is `size` wide. */
Spot paint_cell_under(const Ui *ui, Spot origin, int size);
Rect paint_on_canvas(Rect cells, Spot origin, int size);

/* `source` is in pixels of the sheet. */
void paint_draw_sheet(Canvas *canvas, const uint8_t *rom, Rect source, Spot at, int zoom);
void paint_draw_tile(Canvas *canvas, const uint8_t *rom, int tile, Spot at, int zoom);
/* Draws lines at each multiple of `spacing` within the rectangle. */
void paint_draw_grid(Canvas *canvas, Rect rect, int spacing, int strength);
/* Draws a frame round the rectangle that shows on any colour. */
void paint_draw_marker(Canvas *canvas, Rect rect, Colour colour);
void paint_draw_selection(Canvas *canvas, Rect rect, unsigned ticks);

#endif
