/* The box in which the launcher's New asks for a name, and then makes the game. */
#ifndef KABE_NEW_GAME_H
#define KABE_NEW_GAME_H

#include "base/paths.h"
#include "editors/code/text_buffer.h"
#include "ui/screen.h"

typedef struct {
    Screen screen;
    Screen *below;
    TextBuffer name;
    char composing[128];
    char problem[512];
    char made[PATH_SIZE]; /* Once the screen has ended, this is the game's folder, or empty. */
    Rect make_button, cancel_button;
} NewGame;

/* The box is drawn over `below`. Call new_game_close() once it has ended. */
Screen *new_game_open(NewGame *box, Screen *below);
void new_game_close(NewGame *box);

#endif
