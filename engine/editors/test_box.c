#include "editors/test_box.h"

#include "base/layout.h"
#include "collide/collide.h"
#include "editors/cells.h"

/* A jump clears three tiles. */
enum { WALK = COORD_PIXEL, PULL = COORD_PIXEL / 8, JUMP = COORD_PIXEL * 11 / 4, FALL = 3 * WALK };

void test_box_walls(Walls *walls, const WallSettings *settings, const uint8_t *rom)
{
    MapView map = {.cells = rom + MEM_MAP,
                   .more_cells = rom + MEM_SHARED,
                   .split = MAP_COLUMNS * MAP_OWN_ROWS,
                   .width = MAP_COLUMNS,
                   .height = MAP_ROWS,
                   .sprites = rom + MEM_SPRITES,
                   .flags = rom + MEM_FLAGS};
    walls_init(walls, &map, settings);
}

WallSettings test_box_level(const TestBox *box, const LevelWalls *levels)
{
    int x = (int)(box->place[AXIS_X] >> COORD_SHIFT) + box->width / 2;
    int y = (int)(box->place[AXIS_Y] >> COORD_SHIFT) + box->height / 2;
    return level_walls_at(levels, x / TILE_PIXELS, y / TILE_PIXELS);
}

void test_box_place(TestBox *box, int x, int y)
{
    box->place[AXIS_X] = (Coord)(x - box->width / 2) * COORD_PIXEL;
    box->place[AXIS_Y] = (Coord)(y - box->height / 2) * COORD_PIXEL;
    box->fall = 0;
    box->placed = true;
}

static Coord vertical_move(TestBox *box)
{
    if (!box->gravity)
        return (box->arrows[SIDE_DOWN] - box->arrows[SIDE_UP]) * WALK;
    bool jumps = box->arrows[SIDE_UP] && box->sides >> SIDE_DOWN & 1;
    box->fall = jumps ? -JUMP : coord_min(box->fall + PULL, FALL);
    return box->fall;
}

bool test_box_step(TestBox *box, Walls *walls)
{
    Coord x = box->place[AXIS_X], y = box->place[AXIS_Y];
    Coord width = (Coord)box->width * COORD_PIXEL, height = (Coord)box->height * COORD_PIXEL;
    Mover mover = {
        .box = {{x, y}, {x + width, y + height}},
        .move = {(box->arrows[SIDE_RIGHT] - box->arrows[SIDE_LEFT]) * WALK, vertical_move(box)},
        .step = box->gravity ? COORD_PIXEL : 0,
        .drop = box->gravity && box->arrows[SIDE_DOWN]};
    MoveResult result = collide_move(&(Obstacles){.walls = walls}, &mover);

    /* The edges of the map stop the box too, so that it cannot be lost. */
    Coord floor = (Coord)MAP_ROWS * COORD_CELL - height;
    box->place[AXIS_X] = coord_clamp(result.box.low[AXIS_X], 0, MAP_COLUMNS * COORD_CELL - width);
    box->place[AXIS_Y] = coord_clamp(result.box.low[AXIS_Y], 0, floor);
    box->sides = result.sides | (box->place[AXIS_Y] == floor) << SIDE_DOWN;
    if (result.stopped[AXIS_Y])
        box->fall = 0;
    return box->place[AXIS_X] != x || box->place[AXIS_Y] != y;
}
