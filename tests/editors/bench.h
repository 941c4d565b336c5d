/* Works the editors by events, without a window. Places are on a canvas of 640 by 360. */
#ifndef KABE_BENCH_H
#define KABE_BENCH_H

#include "editors/workbench.h"
#include "testing.h"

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

/* Where a pixel of the sprite being edited is, or a cell of the map. */
Spot at_pixel(const Editors *editors, int x, int y);
Spot at_cell(const Editors *editors, int x, int y);

#endif
