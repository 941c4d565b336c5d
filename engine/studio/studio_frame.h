/* What the studio gives a port to show and to play. Its pointers last until the next call. */
#ifndef KABE_STUDIO_FRAME_H
#define KABE_STUDIO_FRAME_H

#include "kabe.h"
#include "ui/canvas.h"

typedef struct {
    const Colour *pixels; /* NULL when it is hidden */
    int width, height;
    Rect place; /* in the window's pixels, to be filled without smoothing */
} StudioLayer;

/* A locked pointer cannot leave the window, and the input's mouse then adds up its movements. */
typedef enum { POINTER_SHOWN, POINTER_HIDDEN, POINTER_LOCKED } Pointer;

typedef struct {
    /* Paint black, then the code editor's fine text, then the game's picture, then the tools, which
     * can be transparent. */
    StudioLayer fine, picture, tools;
    Rect caret;                /* in the window's pixels; see Screen */
    int min_width, min_height; /* that the tools need; a port may grow its window for them */
    const int16_t *samples;
    size_t sample_count;
    const char *title;
    const KabeMessage *error; /* the one that has stopped a STUDIO_GAME, which `tools` shows too */
    Pointer pointer;
    bool toggles_full_screen;
    bool reads_text, keeps_awake; /* see Screen */
} StudioFrame;

#endif
