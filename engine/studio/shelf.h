/* The launcher's screen: a grid of carts with their pictures. */
#ifndef KABE_SHELF_H
#define KABE_SHELF_H

#include "base/paths.h"
#include "kabe.h"
#include "ui/screen.h"

typedef struct {
    char cart[PATH_SIZE]; /* what to run */
    char name[64], about[160];
    bool bundled;
    Colour *picture; /* KABE_WIDTH by KABE_HEIGHT, or NULL */
} ShelfItem;

/* Picking a cart, or dropping one on it, sets `picked` and SCREEN_LEAVE. */
typedef struct {
    Screen screen;
    ShelfItem *items;
    int count, selected;
    int columns, rows, top_row; /* as last drawn */
    Rect grid;
    char picked[PATH_SIZE];
} Shelf;

void shelf_init(Shelf *shelf, ShelfItem *items, int count);
bool shelf_shows(const Shelf *shelf, int index);

#endif
