/* The running game, as the code editor shows it beside the code. The player implements it. */
#ifndef KABE_EDIT_STAGE_H
#define KABE_EDIT_STAGE_H

#include "editors/breakpoints.h"
#include "editors/widgets.h"
#include "play/cart_files.h"

/* What the code editor asks of the game. Each waits for the next tick(). */
typedef enum { STAGE_RELOAD, STAGE_RESTART, STAGE_PAUSE } StageRequest;

typedef struct EditStage EditStage;
struct EditStage {
    void *user;
    /* Called EDITOR_RATE times a second while the code is shown. It may set the screen's sound. */
    void (*tick)(EditStage *stage, Screen *screen);
    /* Shows the game's picture in this part of the canvas. */
    void (*draw)(EditStage *stage, Canvas *canvas, Rect area);
    void (*request)(EditStage *stage, StageRequest request);
    /* Sees each event first while the code is shown, and returns whether it used it. May be NULL.
     */
    bool (*event)(EditStage *stage, const UiEvent *event);
    /* Handles and draws a side panel, as widgets.h describes, while `panel_width` is not 0. */
    void (*work_panel)(EditStage *stage, Ui *ui, Rect area);

    /* The player sets these. */
    const CartFiles *files;   /* the game's, for the folders that it may read */
    const KabeMessage *error; /* the one that has stopped the game, or NULL */
    bool is_paused;
    bool saves_to_play; /* Going to the game saves first, as a lesson judges what is saved. */
    bool wants_window;  /* The editors are to end as they do for Play. They clear this. */
    int panel_width;
    bool panel_is_tall; /* It has a column of its own, and does not stand under the game. */
    char stopped_file[PATH_SIZE];
    int stopped_line; /* It is marked as where the cart has stopped, unless it is 0. */

    /* The editor sets these. */
    bool has_keys; /* The keyboard plays the game. */
    Breakpoints breakpoints;
};

#endif
