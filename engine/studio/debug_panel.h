/* The debugger's panel, beside the game or beside the code: its buttons, its rows and its field for
 * watches. Events can come in the middle of a slow frame, so they only ask; debug_panel_tick()
 * acts.
 */
#ifndef KABE_DEBUG_PANEL_H
#define KABE_DEBUG_PANEL_H

#include "editors/edit_stage.h"
#include "play/debugger.h"
#include "studio/player_keys.h"
#include "studio/prompt.h"

enum { DEBUG_PANEL_WIDTH = 232, MOST_DEBUG_COMMANDS = 16 };

typedef enum {
    DEBUG_MOVE,  /* with a KabeMove */
    DEBUG_PRESS, /* with a row, as are the next two */
    DEBUG_RUN_BACK,
    DEBUG_UNWATCH
} DebugVerb;

typedef struct {
    DebugVerb verb;
    int with;
} DebugCommand;

typedef struct {
    Debugger debugger;
    PlayerKeys *keys;
    EditStage *stage; /* has the breakpoints, and is told where the cart has stopped */
    bool is_open;

    DebugCommand commands[MOST_DEBUG_COMMANDS];
    int command_count;
    uint32_t breakpoints_seen;
    unsigned stops_seen;

    uint64_t chosen; /* the key of a row */
    int first_row;
    bool follows_choice; /* The list is to scroll to that row. */
    int code_scroll;     /* lines from where the call is */
    Prompt field;
    bool is_typing;
} DebugPanel;

void debug_panel_open(DebugPanel *panel, Timeline *timeline, PlayerKeys *keys, EditStage *stage);
void debug_panel_close(DebugPanel *panel);

/* Call it before the cart moves. It returns whether the debugger is busy with the timeline. */
bool debug_panel_tick(DebugPanel *panel);
/* Call it afterwards. It holds a cart that has stopped, and returns whether the line to show is
 * new.
 */
bool debug_panel_look(DebugPanel *panel);

/* Sees each event first, and returns whether it used it. With `has_arrows`, nothing else needs the
 * arrow keys, Enter or Tab. */
bool debug_panel_event(DebugPanel *panel, const UiEvent *event, bool has_arrows);

void debug_panel_ask(DebugPanel *panel, DebugVerb verb, int with);
/* The chosen row's place in the list, or -1. */
int debug_panel_chosen_row(const DebugPanel *panel);
void debug_panel_hide(DebugPanel *panel);

#endif
