/* A box to drive round the map, moved by the same code as boxmove(). */
#ifndef KABE_TEST_BOX_H
#define KABE_TEST_BOX_H

#include "collide/level_walls.h"

typedef struct {
    bool placed, gravity;
    int width, height;
    Coord place[2], fall;
    unsigned sides; /* that touch a wall, as in MoveResult */
    bool arrows[SIDE_COUNT];
} TestBox;

/* Sets up the walls of the edited map. The settings must outlive them. */
void test_box_walls(Walls *walls, const WallSettings *settings, const uint8_t *rom);
/* The settings of the level that the box's middle is in. */
WallSettings test_box_level(const TestBox *box, const LevelWalls *levels);

/* Centres the box on that pixel of the map. */
void test_box_place(TestBox *box, int x, int y);
/* Runs the box for a sixtieth of a second. Returns whether it moved. */
bool test_box_step(TestBox *box, Walls *walls);

#endif
