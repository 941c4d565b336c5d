#include "collide/walls.h"

#include <assert.h>
#include <string.h>

#define LEFT_COLUMN ((TileMask)0x0101010101010101)

enum { FARTHEST_CELL = 1 << 30 };

const WallSettings walls_default_settings = {.wall_flags = 1, .cell_count = {-1, -1}};

void walls_init(Walls *walls, const MapView *map, const WallSettings *settings)
{
    const int map_size[2] = {map->width, map->height};
    walls->map = *map;
    walls->settings = settings;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int count = settings->cell_count[axis];
        if (count < 0)
            count = max_int(map_size[axis] - settings->first_cell[axis], 0);
        walls->cell_count[axis] =
            min_int(count, max_int(map_size[axis] - settings->first_cell[axis], 0));
        walls->area.low[axis] = settings->origin[axis];
        walls->area.high[axis] = settings->origin[axis] + (Coord)count * COORD_CELL;
    }
    walls->grain = settings->pixel_flags || settings->colors ? COORD_SHIFT : COORD_SHIFT + 3;
    memset(walls->known, 0, sizeof walls->known);
}

void walls_use(Walls *walls, const WallSettings *settings)
{
    MapView map = walls->map;
    if (walls->settings != settings)
        walls_init(walls, &map, settings);
}

static bool has_bit(const uint8_t *bits, int index)
{
    return bits[index / 8] >> index % 8 & 1;
}

bool walls_are_defined(const Walls *walls)
{
    const WallSettings *settings = walls->settings;
    int flags = settings->wall_flags | settings->oneway_flags | settings->pixel_flags;
    if (settings->colors || settings->solid_outside)
        return true;
    for (int tile = 1; tile < 256; tile++)
        if (walls->map.flags[tile] & flags || has_bit(settings->tiles, tile))
            return true;
    return false;
}

/* Shapes */

static TileMask pixels_in_colors(const MapView *map, int tile, unsigned colors)
{
    const uint8_t *art = map->sprites + tile / 16 * 8 * 64 + tile % 16 * 4;
    TileMask mask = 0;
    for (int y = 7; colors && y >= 0; y--) {
        for (int pair = 3; pair >= 0; pair--) {
            unsigned both = art[y * 64 + pair];
            mask = mask << 2 | (colors >> (both >> 4) & 1) << 1 | (colors >> (both & 15) & 1);
        }
    }
    return mask;
}

static void read_art(Walls *walls, int tile)
{
    if (has_bit(walls->known, tile))
        return;
    walls->known[tile / 8] |= 1 << tile % 8;
    bool by_pixel = walls->map.flags[tile] & walls->settings->pixel_flags;
    walls->art[tile].opaque = pixels_in_colors(&walls->map, tile, by_pixel ? 0xfffe : 0);
    walls->art[tile].colored = pixels_in_colors(&walls->map, tile, walls->settings->colors);
}

static inline TileShape shape_of(Walls *walls, int tile)
{
    const WallSettings *settings = walls->settings;
    int flags = walls->map.flags[tile];
    bool whole =
        flags & (settings->wall_flags | settings->oneway_flags) || has_bit(settings->tiles, tile);
    TileMask body = whole ? WHOLE_TILE : 0, colored = 0;
    if (flags & settings->pixel_flags || settings->colors) {
        read_art(walls, tile);
        colored = walls->art[tile].colored;
        if (flags & settings->pixel_flags)
            body = walls->art[tile].opaque;
    }
    return flags & settings->oneway_flags ? (TileShape){colored, body}
                                          : (TileShape){body | colored, 0};
}

/* The column and row count from the walls' own corner. */
static inline int tile_at(const Walls *walls, int column, int row)
{
    const MapView *map = &walls->map;
    const int *first = walls->settings->first_cell;
    int index = (first[AXIS_Y] + row) * map->width + first[AXIS_X] + column;
    return index < map->split ? map->cells[index] : map->more_cells[index - map->split];
}

/* The tile that a box whose `side` leads crosses just before this one. */
static TileMask solid_before(Walls *walls, int column, int row, Side side)
{
    int cell[2] = {column, row}, axis = side_axis(side);
    cell[axis] -= side_sign(side);
    if (cell[axis] < 0 || cell[axis] >= walls->cell_count[axis])
        return walls->settings->solid_outside ? WHOLE_TILE : 0;
    int tile = tile_at(walls, cell[AXIS_X], cell[AXIS_Y]);
    return tile ? shape_of(walls, tile).solid : 0;
}

/* The pixels of `mask` that such a box meets straight from an empty one. */
static TileMask faces_of(TileMask mask, TileMask before, Side side)
{
    return mask & ~tile_neighbours(mask, before, side_opposite(side));
}

static inline TileMask wanted_pixels(Walls *walls, int tile, int column, int row,
                                     const WallQuery *query)
{
    if (query->kind == FIND_FLAGS)
        return walls->map.flags[tile] & query->value ? WHOLE_TILE : 0;
    if (query->kind == FIND_TILES)
        return has_bit(query->tiles, tile) ? WHOLE_TILE : 0;
    if (query->kind == FIND_COLOR)
        return pixels_in_colors(&walls->map, tile, 1U << query->value);
    TileShape shape = shape_of(walls, tile);
    if (query->kind == FIND_ONEWAY_SLOPE)
        return walls->map.flags[tile] & walls->settings->pixel_flags ? shape.oneway : 0;
    if (query->kind != FIND_FACES)
        return query->kind == FIND_SOLID ? shape.solid : shape.solid | shape.oneway;
    TileMask before = query->open_seams ? solid_before(walls, column, row, query->side) : 0;
    TileMask faces = faces_of(shape.solid, before, query->side);
    if (query->side == SIDE_DOWN && !query->drop)
        faces |= faces_of(shape.oneway, 0, SIDE_DOWN);
    return faces;
}

TileShape walls_shape(Walls *walls, int column, int row)
{
    if ((unsigned)column >= (unsigned)walls->cell_count[AXIS_X] ||
        (unsigned)row >= (unsigned)walls->cell_count[AXIS_Y])
        return (TileShape){0, 0};
    int tile = tile_at(walls, column, row);
    return tile ? shape_of(walls, tile) : (TileShape){0, 0};
}

/* Searching */

/* The pixels of a cell from `first` to `last`, which count from the walls' corner. */
static TileMask window_of(const int first[2], const int last[2], int column, int row)
{
    int left = max_int(first[AXIS_X] - column * 8, 0), top = max_int(first[AXIS_Y] - row * 8, 0);
    int right = min_int(last[AXIS_X] - column * 8, 7), bottom = min_int(last[AXIS_Y] - row * 8, 7);
    TileMask columns = (0xffU << left & 0xffU >> (7 - right)) * LEFT_COLUMN;
    return columns & WHOLE_TILE << top * 8 & WHOLE_TILE >> (7 - bottom) * 8;
}

static WallCell describe_cell(const Walls *walls, int tile, int column, int row, TileMask pixels)
{
    assert(pixels != 0);
    const int place[2] = {column, row};
    TileMask columns = pixels, rows = pixels;
    for (int shift = 1; shift < 8; shift *= 2) {
        columns |= columns >> shift * 8;
        rows |= rows >> shift;
    }
    /* The product gathers the lowest bit of each row into the top byte. */
    const unsigned lines[2] = {columns & 0xff, (rows & LEFT_COLUMN) * 0x0102040810204080 >> 56};
    WallCell cell = {.tile = tile};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int low = 0, high = 8;
        while (!(lines[axis] >> low & 1))
            low++;
        while (!(lines[axis] >> (high - 1) & 1))
            high--;
        Coord corner = walls->area.low[axis] + (Coord)place[axis] * COORD_CELL;
        cell.cell[axis] = walls->settings->first_cell[axis] + place[axis];
        cell.part.low[axis] = corner + (Coord)low * COORD_PIXEL;
        cell.part.high[axis] = corner + (Coord)high * COORD_PIXEL;
    }
    return cell;
}

WallCell walls_cell(const Walls *walls, int column, int row)
{
    return describe_cell(walls, tile_at(walls, column, row), column, row, WHOLE_TILE);
}

static inline bool pixels_under(const Walls *walls, const Hitbox *area, int first[2], int last[2])
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord low = coord_max(area->low[axis] - walls->area.low[axis], 0);
        Coord high = coord_min(area->high[axis] - walls->area.low[axis],
                               (Coord)walls->cell_count[axis] * COORD_CELL);
        if (low >= high)
            return false;
        first[axis] = (int)(low >> COORD_SHIFT);
        last[axis] = (int)((high - 1) >> COORD_SHIFT);
    }
    return true;
}

bool walls_cells_under(const Walls *walls, const Hitbox *area, int first[2], int last[2])
{
    if (!pixels_under(walls, area, first, last))
        return false;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        first[axis] >>= 3;
        last[axis] >>= 3;
    }
    return true;
}

bool walls_lie_near(const Walls *walls, const Hitbox *area)
{
    int first[2], last[2];
    if (!pixels_under(walls, area, first, last))
        return false;
    const WallSettings *settings = walls->settings;
    int flags = settings->wall_flags | settings->oneway_flags | settings->pixel_flags;
    for (int row = first[AXIS_Y] >> 3; row <= last[AXIS_Y] >> 3; row++) {
        for (int column = first[AXIS_X] >> 3; column <= last[AXIS_X] >> 3; column++) {
            int tile = tile_at(walls, column, row);
            if (tile && (walls->map.flags[tile] & flags || has_bit(settings->tiles, tile) ||
                         settings->colors))
                return true;
        }
    }
    return false;
}

bool walls_visit(Walls *walls, const Hitbox *area, const WallQuery *query, WallVisitor *visit,
                 void *user)
{
    int first[2], last[2];
    if (!pixels_under(walls, area, first, last))
        return false;
    for (int row = first[AXIS_Y] >> 3; row <= last[AXIS_Y] >> 3; row++) {
        for (int column = first[AXIS_X] >> 3; column <= last[AXIS_X] >> 3; column++) {
            int tile = tile_at(walls, column, row);
            if (tile == 0)
                continue;
            TileMask pixels = wanted_pixels(walls, tile, column, row, query) &
                              window_of(first, last, column, row);
            if (pixels == 0)
                continue;
            if (!visit)
                return true;
            WallCell cell = describe_cell(walls, tile, column, row, pixels);
            if (visit(user, &cell))
                return true;
        }
    }
    return false;
}

static bool reaches_outside(const Walls *walls, const Hitbox *area, int axis)
{
    return area->low[axis] < walls->area.low[axis] || area->high[axis] > walls->area.high[axis];
}

WallCell walls_outside_cell(const Walls *walls, const Hitbox *area)
{
    WallCell cell = {.part = *area};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord place = area->low[axis];
        if (place >= walls->area.low[axis] && reaches_outside(walls, area, axis))
            place = coord_max(place, walls->area.high[axis]);
        Coord count = (place - walls->area.low[axis]) >> (COORD_SHIFT + 3);
        cell.cell[axis] = walls->settings->first_cell[axis] +
                          (int)coord_clamp(count, -FARTHEST_CELL, FARTHEST_CELL);
    }
    return cell;
}

static bool keep_cell(void *found, const WallCell *cell)
{
    *(WallCell *)found = *cell;
    return true;
}

bool walls_find(Walls *walls, const Hitbox *area, const WallQuery *query, WallCell *found)
{
    return walls_visit(walls, area, query, keep_cell, found) ||
           walls_find_outside(walls, area, query, found);
}

bool walls_find_outside(const Walls *walls, const Hitbox *area, const WallQuery *query,
                        WallCell *found)
{
    if (query->kind != FIND_SOLID_OR_ONEWAY || !walls->settings->solid_outside ||
        hitbox_is_empty(area))
        return false;
    *found = walls_outside_cell(walls, area);
    return reaches_outside(walls, area, AXIS_X) || reaches_outside(walls, area, AXIS_Y);
}

WallKind walls_at(Walls *walls, int x, int y)
{
    Coord left = (Coord)x * COORD_PIXEL, top = (Coord)y * COORD_PIXEL;
    Hitbox point = {{left, top}, {left + 1, top + 1}};
    WallCell cell;
    if (!walls_find(walls, &point, &(WallQuery){.kind = FIND_SOLID_OR_ONEWAY}, &cell))
        return WALL_NONE;
    bool solid =
        cell.tile == 0 || walls_visit(walls, &point, &(WallQuery){.kind = FIND_SOLID}, NULL, NULL);
    return solid ? WALL_SOLID : WALL_ONEWAY;
}
