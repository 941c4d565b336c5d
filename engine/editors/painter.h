/* The drawing tools and the selection, driven by a press, a drag and a release. */
#ifndef KABE_PAINTER_H
#define KABE_PAINTER_H

#include "editors/cells.h"

typedef enum {
    TOOL_PENCIL,
    TOOL_FILL,
    TOOL_LINE,
    TOOL_RECTANGLE,
    TOOL_ELLIPSE,
    TOOL_PICKER,
    TOOL_SELECT,
    TOOL_PAN, /* The map editor handles the last two itself. */
    TOOL_TEST_BOX
} PaintTool;

typedef struct {
    PaintTool tool;
    bool filled;
    Patch brush, clipboard;
    Rect selection; /* empty for none */

    /* A selection that was moved, turned or pasted floats, so it can move again without
     * erasing the cells that it covered. */
    bool floating, opaque;
    Patch lifted;
    Patch beneath; /* all the cells as they are under it, or under a shape being dragged */

    PaintTool drag_tool; /* the tool of the drag under way */
    bool moving;
    Spot start, last;
} Painter;

/* With `picking`, the drag uses the picker whatever the tool. */
void painter_press(Painter *painter, Cells *cells, Spot at, bool picking);
void painter_drag(Painter *painter, Cells *cells, Spot to);
void painter_release(Painter *painter);

void painter_select(Painter *painter, Rect area);
/* Call this when the cells change by other means. */
void painter_deselect(Painter *painter);

/* Without a selection, these act on all the cells. */
void painter_move(Painter *painter, Cells *cells, int dx, int dy);
void painter_turn(Painter *painter, Cells *cells, Turn turn);
void painter_copy(Painter *painter, const Cells *cells);
void painter_erase(Painter *painter, Cells *cells);
void painter_paste(Painter *painter, Cells *cells, Spot at);

#endif
