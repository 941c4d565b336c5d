/* A strip beside the running game, such as a lesson's task. */
#ifndef KABE_PANEL_H
#define KABE_PANEL_H

#include "ui/screen.h"

/* Make it the first member of the strip's own struct. */
typedef struct Panel Panel;
struct Panel {
    int width; /* on a canvas of at least WIDE_WIDTH by WIDE_HEIGHT */
    void (*draw)(Panel *panel, Canvas *canvas, Rect area);
    /* Sees each event first, and returns whether it used it. */
    bool (*event)(Panel *panel, const UiEvent *event);
    /* Called many times a second, never in the middle of a frame. */
    void (*tick)(Panel *panel);
    /* The cart was read, at the start or after a save, whether or not it compiled. */
    void (*loaded)(Panel *panel);
    bool leave;          /* asks the player to end with SCREEN_LEAVE; the player clears it */
    bool is_beside_code; /* The author was in the code editor when it asked to leave. */
};

#endif
