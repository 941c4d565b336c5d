/* A box to drive round the map, moved by the same code as boxmove(). */
#ifndef KABE_TEST_BOX_H
#define KABE_TEST_BOX_H

#include "collide/walls.h"

typedef struct {
    bool placed, gravity;
    int width, height;
    Coord place[2], fall;
    unsigned sides; /* that touch a wall, as in MoveResult */
    bool arrows[SIDE_COUNT];
} TestBox;

/* Sets up the cart's walls where their cells lie on the map rather than where the game puts them.
 * `moved` must outlive `walls`. */
void test_box_walls(Walls *walls, WallSettings *moved, const WallSettings *settings,
                    const uint8_t *rom);

/* Centres the box on that pixel of the map. */
void test_box_place(TestBox *box, int x, int y);
/* Runs the box for a sixtieth of a second. Returns whether it moved. */
bool test_box_step(TestBox *box, Walls *walls);

#endif
