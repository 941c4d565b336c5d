/* The pause menu. It is drawn over the finished picture, so a cart's memory never holds it. */
#ifndef KABE_PAUSE_MENU_H
#define KABE_PAUSE_MENU_H

#include "machine/draw.h"

/* The rows in order. A cart's own are 1 to 5, as menuitem() numbers them. */
enum {
    MENU_CONTINUE,
    MENU_FIRST_ITEM,
    MENU_LAST_ITEM = 5,
    MENU_RESET,
    MENU_GO_BACK,
    MENU_ROWS,

    MENU_LABEL_LETTERS = 16
};

typedef struct {
    bool exists;
    uint8_t ignored_buttons;
    uint8_t label[MENU_LABEL_LETTERS + 1]; /* P8SCII */
} MenuRow;

/* Start from {0}. */
typedef struct {
    bool open;
    int selected;
    MenuRow rows[MENU_ROWS];
} PauseMenu;

/* Makes the row exist. A long label is cut, and loses its control codes. */
void pause_menu_label(PauseMenu *menu, int row, const char *label, size_t size, bool utf8);
/* Moves up (-1) or down (1), round the ends. */
void pause_menu_move(PauseMenu *menu, int direction);
/* Where the menu is shown, with its border. */
Area pause_menu_area(const PauseMenu *menu);
/* Draws the menu if it is open. */
void pause_menu_draw(const PauseMenu *menu, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT]);

#endif
