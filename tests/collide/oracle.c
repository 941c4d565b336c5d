#include "oracle.h"

#include <stdlib.h>

__extension__ typedef __int128 Big;

enum { PIXEL = 65536 };
enum { EMPTY, SCENERY, BY_FLAG, BY_NUMBER, LEDGE, BY_PIXEL, PAINTED, TILE_KINDS };

/* Scenes */

int64_t room_length(const Room *room, Dice *dice, int low, int high)
{
    int grid = (int)room->grid;
    return (int64_t)dice_between(dice, low * PIXEL / grid, high * PIXEL / grid) * grid;
}

Hitbox room_box(const Room *room, Dice *dice)
{
    Hitbox box;
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] = room_length(room, dice, -8, 56);
        box.high[axis] = box.low[axis] + room->grid + room_length(room, dice, 0, 12);
    }
    return box;
}

static void add_block(Room *room, int64_t x, int64_t y, int64_t w, int64_t h, bool oneway)
{
    room->blocks[room->block_count++] = (Block){x, y, x + w, y + h, oneway};
}

static void list_tile(Room *room, int tile, int64_t x, int64_t y)
{
    if (tile == BY_FLAG || tile == BY_NUMBER || tile == LEDGE)
        add_block(room, x, y, 8 * PIXEL, 8 * PIXEL, tile == LEDGE);
    for (int row = 0; row < 8 && tile >= BY_PIXEL; row++) {
        for (int column = 0; column < 8; column++) {
            int pair = room->sprites[row * 64 + tile * 4 + column / 2];
            int color = column % 2 ? pair / 16 : pair % 16;
            if (tile == BY_PIXEL ? color != 0 : color == 8)
                add_block(room, x + column * PIXEL, y + row * PIXEL, PIXEL, PIXEL, false);
        }
    }
}

static void shuffle_map(Room *room, Dice *dice)
{
    static const uint8_t pairs[] = {0, 0, 0, 0, 0, 0, 0x88, 0x80, 0x08, 0x33, 0x83};
    bool pixels = dice_between(dice, 0, 3) == 0;
    WallSettings *settings = &room->settings;
    *settings = (WallSettings){.wall_flags = 1,
                               .oneway_flags = 2,
                               .pixel_flags = pixels ? 4 : 0,
                               .tiles = {1 << BY_NUMBER},
                               .colors = pixels ? 1 << 8 : 0,
                               .first_cell = {dice_between(dice, 0, 2), dice_between(dice, 0, 2)},
                               .cell_count = {ROOM_CELLS, ROOM_CELLS},
                               .solid_outside = dice_between(dice, 0, 5) == 0};
    for (int axis = 0; axis < 2; axis++)
        settings->origin[axis] = room_length(room, dice, -4, 4);
    room->flags[EMPTY] = room->flags[BY_FLAG] = 1;
    room->flags[LEDGE] = 2;
    room->flags[BY_PIXEL] = 4;
    for (int i = 0; i < 64; i++)
        room->sprites[i / 8 * 64 + BY_PIXEL * 4 + i % 8] = pairs[dice_between(dice, 0, 10)];
    int crowding = dice_between(dice, 0, 5);
    for (int i = 0; i < 64; i++)
        room->cells[i] = dice_between(dice, 0, 9) < crowding
                             ? dice_between(dice, SCENERY, pixels ? PAINTED : LEDGE)
                             : EMPTY;
    MapView map = {room->cells, room->cells + 20, 20, 8, 8, room->sprites, room->flags};
    walls_init(&room->walls, &map, settings);
}

void room_shuffle(Room *room, Dice *dice)
{
    static const int grids[] = {4 * PIXEL, 2 * PIXEL, PIXEL, PIXEL / 4, 1};
    room->grid = grids[dice_between(dice, 0, 4)];
    room->block_count = 0;
    shuffle_map(room, dice);
    const int *first = room->settings.first_cell;
    int64_t x = room->settings.origin[0], y = room->settings.origin[1];
    for (int row = 0; row < ROOM_CELLS; row++)
        for (int column = 0; column < ROOM_CELLS; column++)
            list_tile(room, room->cells[(first[1] + row) * 8 + first[0] + column],
                      x + column * 8 * PIXEL, y + row * 8 * PIXEL);
    if (room->settings.solid_outside) {
        const int64_t far = 5000L * PIXEL, size = ROOM_CELLS * 8 * PIXEL;
        add_block(room, x - far, -far, far, 2 * far, false);
        add_block(room, x + size, -far, far, 2 * far, false);
        add_block(room, -far, y - far, 2 * far, far, false);
        add_block(room, -far, y + size, 2 * far, far, false);
    }
    int count = dice_between(dice, 0, ROOM_SOLIDS);
    for (int i = 0; i < count; i++) {
        Hitbox box = room_box(room, dice);
        room->solids[i] = (Solid){.box = box, .oneway = dice_between(dice, 0, 4) == 0};
        room->blocks[room->block_count++] =
            (Block){box.low[0], box.low[1], box.high[0], box.high[1], room->solids[i].oneway};
    }
    room->obstacles = (Obstacles){&room->walls, room->solids, count};
}

/* The truth */

/* A box whose edges are these numbers divided by `scale`. */
typedef struct {
    Big left, top, right, bottom, scale;
} Exact;

static Exact exactly(Hitbox box, Big scale)
{
    return (Exact){box.low[0] * scale, box.low[1] * scale, box.high[0] * scale, box.high[1] * scale,
                   scale};
}

static Exact moved(Exact box, Big x, Big y)
{
    return (Exact){box.left + x, box.top + y, box.right + x, box.bottom + y, box.scale};
}

static bool is_inside(Exact box, const Block *block)
{
    return box.left < block->right * box.scale && box.right > block->left * box.scale &&
           box.top < block->bottom * box.scale && box.bottom > block->top * box.scale;
}

static bool enters(Exact from, Exact to, const Block *block, bool drop)
{
    if (block->oneway && (drop || from.bottom != block->top * from.scale))
        return false;
    return is_inside(to, block);
}

static bool enters_any(const Room *room, Exact from, Big x, Big y, bool drop)
{
    for (int i = 0; i < room->block_count; i++)
        if (enters(from, moved(from, x, y), &room->blocks[i], drop))
            return true;
    return false;
}

bool oracle_overlaps(const Room *room, Hitbox box)
{
    return enters_any(room, exactly(box, 1), 0, 0, true);
}

bool oracle_against(const Room *room, Hitbox box, Side side, bool drop)
{
    return enters_any(room, exactly(box, 2), (side == SIDE_RIGHT) - (side == SIDE_LEFT),
                      (side == SIDE_DOWN) - (side == SIDE_UP), drop);
}

/* The box goes x, y in each of `ticks` ticks, and two edges line up only on an even tick. Returns
 * the last tick before it would be inside something. */
static Big last_free_tick(const Room *room, Exact box, Big x, Big y, Big ticks, bool drop)
{
    for (int i = 0; i < room->block_count; i++) {
        const Block *block = &room->blocks[i];
        Big meets[2] = {-1, -1};
        if (x)
            meets[0] = (x > 0 ? block->left * box.scale - box.right
                              : block->right * box.scale - box.left) /
                       x;
        if (y)
            meets[1] = (y > 0 ? block->top * box.scale - box.bottom
                              : block->bottom * box.scale - box.top) /
                       y;
        for (int j = 0; j < 2; j++) {
            Exact then = moved(box, x * meets[j], y * meets[j]);
            if (meets[j] >= 0 && meets[j] < ticks && enters(then, moved(then, x, y), block, drop))
                ticks = meets[j];
        }
    }
    return ticks;
}

Hitbox oracle_move(const Room *room, Hitbox box, const int64_t move[2], bool drop, bool blocked[2])
{
    Big x = move[0], y = move[1];
    Big ticks = (Big)2 * (x ? llabs(move[0]) : 1) * (y ? llabs(move[1]) : 1);
    Big tick = last_free_tick(room, exactly(box, ticks), x, y, ticks, drop);
    Exact now = moved(exactly(box, ticks), x * tick, y * tick);
    blocked[0] = tick < ticks && enters_any(room, now, x, 0, drop);
    blocked[1] = tick < ticks && (enters_any(room, now, 0, y, drop) || !blocked[0]);
    if (blocked[0] != blocked[1]) {
        int free_axis = blocked[0];
        Big slide_x = blocked[0] ? 0 : x, slide_y = blocked[1] ? 0 : y;
        Big more = last_free_tick(room, now, slide_x, slide_y, ticks - tick, drop);
        now = moved(now, slide_x * more, slide_y * more);
        blocked[free_axis] = more < ticks - tick;
    }
    return (Hitbox){{(int64_t)(now.left / ticks), (int64_t)(now.top / ticks)},
                    {(int64_t)(now.right / ticks), (int64_t)(now.bottom / ticks)}};
}
