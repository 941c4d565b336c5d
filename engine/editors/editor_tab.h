/* One tab of the editors. To add a tab, define an EditorTab in a file of its own, declare it
 * below, and list it in editors.c. */
#ifndef KABE_EDITOR_TAB_H
#define KABE_EDITOR_TAB_H

#include "editors/edit_context.h"

/* Each function gets the tab's private state, which starts as `state_size` zero bytes. Only open()
 * and work() are required. */
typedef struct {
    Control button;
    size_t state_size;
    /* The context outlives the state. */
    void (*open)(void *state, EditContext *context);
    /* Frees what the state points to. */
    void (*close)(void *state);
    /* Handles and draws the tab's controls within `area`, as widgets.h describes. */
    void (*work)(void *state, Rect area);
    /* Runs while the tab is shown. `covered` says that a question is open over it. */
    void (*tick)(void *state, bool covered);
    /* Returns true if the tab should now be the one shown. */
    bool (*receive)(void *state, const EditMessage *message);
    /* Handles and draws the tab's own question, and returns true once it is answered. */
    bool (*ask)(void *state);
    /* For a tab with a history of its own. The direction is -1 for undo and 1 for redo. */
    bool (*can_step)(void *state, int direction);
    void (*step)(void *state, int direction);
} EditorTab;

extern const EditorTab sprite_editor_tab, map_editor_tab, sound_editor_tab, music_editor_tab,
    code_editor_tab;

#endif
