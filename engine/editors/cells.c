#include "editors/cells.h"

#include <assert.h>
#include <stdlib.h>

#include "cart/cart.h"

int cells_sheet_pixel(const uint8_t *rom, int x, int y)
{
    return rom[MEM_SPRITES + (y * SHEET_PIXELS + x) / 2] >> x % 2 * 4 & 15;
}

int cells_tile_at(const uint8_t *rom, int x, int y)
{
    assert(x >= 0 && x < MAP_COLUMNS && y >= 0 && y < MAP_ROWS);
    return rom[cart_map_address(x, y)];
}

Rect cells_between(Spot a, Spot b)
{
    return (Rect){min_int(a.x, b.x), min_int(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1};
}

static int get(const Cells *cells, int x, int y)
{
    if (!rect_holds(cells->bounds, x, y))
        return 0;
    return cells->is_map ? cells_tile_at(cells->rom, x, y) : cells_sheet_pixel(cells->rom, x, y);
}

static void set(Cells *cells, int x, int y, int value)
{
    int change = get(cells, x, y) ^ value;
    if (!change || !rect_holds(cells->bounds, x, y))
        return;
    if (!cells->is_map)
        cells->rom[MEM_SPRITES + (y * SHEET_PIXELS + x) / 2] ^= (change & 15) << x % 2 * 4;
    else if (cells->locked || (cells->guarded && y >= MAP_OWN_ROWS))
        cells->refused = true;
    else
        cells->rom[cart_map_address(x, y)] = value;
}

void cells_take(const Cells *cells, Rect area, Patch *patch)
{
    assert(area.w <= SHEET_PIXELS && area.h <= SHEET_PIXELS);
    patch->w = area.w;
    patch->h = area.h;
    for (int y = 0; y < area.h; y++)
        for (int x = 0; x < area.w; x++)
            patch->cells[y * area.w + x] = get(cells, area.x + x, area.y + y);
}

void cells_put(Cells *cells, Spot at, const Patch *patch, bool opaque)
{
    for (int y = 0; y < patch->h; y++)
        for (int x = 0; x < patch->w; x++)
            if (opaque || patch->cells[y * patch->w + x])
                set(cells, at.x + x, at.y + y, patch->cells[y * patch->w + x]);
}

void cells_clear(Cells *cells, Rect area)
{
    for (int y = area.y; y < area.y + area.h; y++)
        for (int x = area.x; x < area.x + area.w; x++)
            set(cells, x, y, 0);
}

static int wrap(int value, int size)
{
    return (value % size + size) % size;
}

static void put_repeated(Cells *cells, Spot at, Spot anchor, const Patch *brush)
{
    int x = wrap(at.x - anchor.x, brush->w), y = wrap(at.y - anchor.y, brush->h);
    set(cells, at.x, at.y, brush->cells[y * brush->w + x]);
}

static int line_steps(Spot from, Spot to)
{
    return max_int(max_int(abs(to.x - from.x), abs(to.y - from.y)), 1);
}

static int part_of(int distance, int step, int steps)
{
    return (2 * distance * step + (distance < 0 ? -steps : steps)) / (2 * steps);
}

static Spot along(Spot from, Spot to, int step)
{
    int steps = line_steps(from, to);
    return (Spot){from.x + part_of(to.x - from.x, step, steps),
                  from.y + part_of(to.y - from.y, step, steps)};
}

void cells_line(Cells *cells, Spot from, Spot to, const Patch *brush)
{
    for (int step = 0; step <= line_steps(from, to); step++)
        put_repeated(cells, along(from, to, step), from, brush);
}

void cells_stroke(Cells *cells, Spot anchor, Spot from, Spot to, const Patch *brush)
{
    for (int step = 0; step <= line_steps(from, to); step++) {
        Spot at = along(from, to, step);
        at.x -= wrap(at.x - anchor.x, brush->w);
        at.y -= wrap(at.y - anchor.y, brush->h);
        cells_put(cells, at, brush, true);
    }
}

static bool is_inside(Rect box, bool round, int x, int y)
{
    if (!round || !rect_holds(box, x, y))
        return rect_holds(box, x, y);
    /* Distances are from the centre, in eighths of a cell. The radii are a little short, which
     * rounds off the corners of even the smallest circle; the middle rows and columns always reach
     * the edge. */
    int64_t dx = 4 * abs(2 * (x - box.x) + 1 - box.w), dy = 4 * abs(2 * (y - box.y) + 1 - box.h);
    int64_t a = 4 * box.w - 1, b = 4 * box.h - 1;
    return dx <= 4 || dy <= 4 || dx * dx * b * b + dy * dy * a * a <= a * a * b * b;
}

void cells_shape(Cells *cells, Spot from, Spot to, const Patch *brush, bool round, bool filled)
{
    Rect box = cells_between(from, to), seen = rect_overlap(box, cells->bounds);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            bool enclosed = is_inside(box, round, x - 1, y) && is_inside(box, round, x + 1, y) &&
                            is_inside(box, round, x, y - 1) && is_inside(box, round, x, y + 1);
            if (is_inside(box, round, x, y) && (filled || !enclosed))
                put_repeated(cells, (Spot){x, y}, from, brush);
        }
    }
}

void cells_flood(Cells *cells, Spot from, const Patch *brush)
{
    static const Spot sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    /* A fill keeps to its half of the map, so that it never runs on into the sprites' memory. */
    Rect half = {0, from.y / MAP_OWN_ROWS * MAP_OWN_ROWS, MAP_COLUMNS, MAP_OWN_ROWS};
    Rect area = cells->is_map ? half : cells->bounds;
    if (!rect_holds(rect_overlap(area, cells->bounds), from.x, from.y))
        return;
    bool reached[SHEET_PIXELS][SHEET_PIXELS] = {0};
    uint16_t waiting[SHEET_PIXELS * SHEET_PIXELS];
    int count = 0, old = get(cells, from.x, from.y);
    waiting[count++] = from.y * SHEET_PIXELS + from.x;
    reached[from.y][from.x] = true;
    while (count--) {
        Spot at = {waiting[count] % SHEET_PIXELS, waiting[count] / SHEET_PIXELS};
        put_repeated(cells, at, from, brush);
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            int x = at.x + sides[i].x, y = at.y + sides[i].y;
            if (rect_holds(area, x, y) && !reached[y][x] && get(cells, x, y) == old) {
                reached[y][x] = true;
                waiting[count++] = y * SHEET_PIXELS + x;
            }
        }
    }
}

void patch_single(Patch *patch, int value)
{
    patch->w = patch->h = 1;
    patch->cells[0] = value;
}

void patch_turn(Patch *patch, Turn turn)
{
    Patch old = *patch;
    if (turn == TURN_CLOCKWISE) {
        patch->w = old.h;
        patch->h = old.w;
    }
    for (int y = 0; y < old.h; y++) {
        for (int x = 0; x < old.w; x++) {
            Spot to = turn == TURN_FLIP_ACROSS ? (Spot){old.w - 1 - x, y}
                      : turn == TURN_FLIP_DOWN ? (Spot){x, old.h - 1 - y}
                                               : (Spot){old.h - 1 - y, x};
            patch->cells[to.y * patch->w + to.x] = old.cells[y * old.w + x];
        }
    }
}
