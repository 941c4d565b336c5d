/* What every tab of the editors is given to work with. It holds no tab's own state: tabs reach
 * each other only by messages. */
#ifndef KABE_EDIT_CONTEXT_H
#define KABE_EDIT_CONTEXT_H

#include "collide/level_walls.h"
#include "editors/code/sources.h"
#include "editors/document.h"
#include "editors/edit_stage.h"
#include "editors/preview.h"
#include "editors/widgets.h"

enum { EDITOR_RATE = 60 }; /* ticks a second */

typedef enum {
    EDIT_NO_MESSAGE,
    EDIT_ENTERED,       /* The screen is about to be shown again. */
    EDIT_INPUT,         /* `event` has arrived, whichever tab is shown. */
    EDIT_DESELECT,      /* The data or the shown tab has changed, so selections must end. */
    EDIT_HISTORY_MOVED, /* Undo or redo changed the data from `before`. Only the shown tab is told.
                         */
    EDIT_TILES_CHOSEN,  /* The author chose `tiles` of the sprite sheet. */
    EDIT_OPEN_CODE,     /* The author wants the code: at `line` of `file`, if that is not NULL. */
    EDIT_OPEN_SOUND     /* The author wants to edit the sound `sfx`. */
} EditMessageType;

typedef struct {
    EditMessageType type;
    const UiEvent *event;
    const uint8_t *before;
    Rect tiles;
    int sfx;
    const char *file;
    int line;
} EditMessage;

typedef struct {
    Ui ui;
    Rect bounds; /* of the whole screen */
    Screen *screen;
    Sources *sources; /* This and the stage are NULL where there is no code editor. */
    EditStage *stage;
    Document document;
    EditPlace place;
    WallSettings walls; /* the cart's last wallset{} */
    LevelWalls levels;  /* and those of every level that was played */
    bool map_is_tiled;  /* so it cannot be changed here */
    Preview preview;
    unsigned ticks;
    bool tab_has_question; /* The shown tab sets this to have its ask() called. */

    /* The functions below set these, and editors.c shows or delivers them. */
    char status[256];
    int status_ticks_left;
    char detail[64];
    EditMessage posted;
} EditContext;

/* Shows a line at the foot of the screen for a few seconds. */
PRINTF_LIKE(2, 3) void edit_context_say(EditContext *context, const char *format, ...);
/* Describes what is under the mouse, at the foot of the picture that is being drawn. */
PRINTF_LIKE(2, 3) void edit_context_detail(EditContext *context, const char *format, ...);
/* Every tab gets the message once the present event has been handled. One event may post only one
 * type of message, and the last one posted is delivered. */
void edit_context_post(EditContext *context, EditMessage message);

#endif
