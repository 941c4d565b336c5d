/* The small pictures on the editors' buttons. */
#ifndef KABE_ICONS_H
#define KABE_ICONS_H

#include "ui/canvas.h"

enum { ICON_SIZE = 9 };

typedef enum {
    ICON_NONE,
    ICON_PENCIL,
    ICON_FILL,
    ICON_LINE,
    ICON_RECTANGLE,
    ICON_ELLIPSE,
    ICON_PICKER,
    ICON_SELECT,
    ICON_PAN,
    ICON_TEST_BOX,

    ICON_FILLED,
    ICON_FLIP_ACROSS,
    ICON_FLIP_DOWN,
    ICON_ROTATE,
    ICON_COPY,
    ICON_CUT,
    ICON_PASTE,
    ICON_CLEAR,
    ICON_GRID,

    ICON_PLAY,
    ICON_STOP,
    ICON_UNDO,
    ICON_REDO,
    ICON_LESS,
    ICON_MORE,
    ICON_LOOP_START,
    ICON_LOOP_BACK,
    ICON_WALLS,

    ICON_SLIDE, /* the effects, in their order */
    ICON_VIBRATO,
    ICON_DROP,
    ICON_FADE_IN,
    ICON_FADE_OUT,
    ICON_FAST_ARPEGGIO,
    ICON_SLOW_ARPEGGIO,
    ICON_ERASER
} Icon;

void icon_draw(Canvas *canvas, int x, int y, Icon icon, Colour colour);

#endif
