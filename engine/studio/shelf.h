/* The launcher's screen: a grid of carts with their pictures. */
#ifndef KABE_SHELF_H
#define KABE_SHELF_H

#include "base/paths.h"
#include "kabe.h"
#include "ui/screen.h"

typedef struct {
    char cart[PATH_SIZE]; /* what to run */
    char name[64], about[160];
    char home[PATH_SIZE]; /* the whole path of a cart that is not bundled */
    bool bundled;
    Colour *picture; /* KABE_WIDTH by KABE_HEIGHT, or NULL */
} ShelfItem;

typedef struct Shelf Shelf;

typedef enum { SHELF_PLAY, SHELF_EDIT, SHELF_NEW, SHELF_LEARN } ShelfAction;

/* Called when a cart is picked or dropped on the shelf, or a button is pressed. `cart` lasts until
 * the next call. */
typedef void ShelfPick(Shelf *shelf, ShelfAction action, const char *cart);

struct Shelf {
    Screen screen;
    ShelfPick *on_pick;
    ShelfItem *items;
    int count, selected;
    int columns, rows, top_row; /* as last drawn */
    Rect grid;
    int mouse_x, mouse_y;
    const char *problem; /* shown in place of the heading, unless it is NULL */
    char picked[PATH_SIZE];
};

void shelf_init(Shelf *shelf, ShelfItem *items, int count, ShelfPick *on_pick);
bool shelf_shows(const Shelf *shelf, int index);

#endif
