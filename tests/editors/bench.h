/* Works the editors by events, without a window. Places are on a canvas of 640 by 360. */
#ifndef KABE_BENCH_H
#define KABE_BENCH_H

#include "editors/cells.h"
#include "editors/editors.h"
#include "testing.h"

enum { TAB_SPRITES, TAB_MAP, TAB_SOUND, TAB_MUSIC, TAB_COUNT };

/* A store in memory. */
typedef struct {
    EditStore store;
    uint8_t disk[ROM_SIZE];
    bool changed, full;
    Buffer draft;
    Editors *editors;
} Bench;

int bench_set_up(void **state);
int bench_tear_down(void **state);
/* Opens the editors afresh on what the disk holds. */
void bench_reopen(Bench *bench);

void send_event(Editors *editors, UiEvent event);
/* A shortcut, as widgets.h writes it. */
void press(Editors *editors, int shortcut);
void drag_with(Editors *editors, int button, Spot from, Spot to);
void drag(Editors *editors, Spot from, Spot to);
void click(Editors *editors, Spot at);
void wait_ticks(Editors *editors, int ticks);

/* What the foot of the screen says with the mouse at that place. */
const char *detail_at(Editors *editors, Spot at);

/* Where a pixel of a sprite of 8 by 8 is. */
Spot at_pixel(int x, int y);
/* Where a cell of the map is, found by pointing at the map and reading the foot of the screen. */
Spot at_cell(Editors *editors, int x, int y);

#endif
