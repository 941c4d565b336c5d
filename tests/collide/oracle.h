/* Random scenes, and a slow account of what should happen in them. It shares no code with the
 * engine: it lists every obstacle as a rectangle, and samples exact moments of the move. */
#ifndef KABE_ORACLE_H
#define KABE_ORACLE_H

#include "collide/collide.h"
#include "testing.h"

enum { ROOM_CELLS = 6, ROOM_SOLIDS = 6, ROOM_BLOCKS = ROOM_CELLS * ROOM_CELLS * 64 + 16 };

typedef struct {
    int64_t left, top, right, bottom;
    bool oneway;
} Block;

typedef struct {
    uint8_t cells[8 * 8], sprites[128 * 64], flags[256];
    WallSettings settings;
    Walls walls;
    Solid solids[ROOM_SOLIDS];
    Obstacles obstacles;
    Block blocks[ROOM_BLOCKS];
    int block_count;
    int64_t grid; /* every coordinate is a multiple of it: a coarse one makes many exact ties */
} Room;

/* The room starts from {0}, and may be shuffled again and again. */
void room_shuffle(Room *room, Dice *dice);
/* From `low` to `high` pixels, on the room's grid. */
int64_t room_length(const Room *room, Dice *dice, int low, int high);
Hitbox room_box(const Room *room, Dice *dice);

bool oracle_overlaps(const Room *room, Hitbox box);
/* Whether the box lies against something with that side. */
bool oracle_against(const Room *room, Hitbox box, Side side, bool drop);
/* Where a box that starts free ends, and on which axes it is blocked. */
Hitbox oracle_move(const Room *room, Hitbox box, const int64_t move[2], bool drop, bool blocked[2]);

#endif
