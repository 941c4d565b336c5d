/* A free box can slide left until it meets the right edge of something, and up likewise. So a grid
 * with a line at each such edge has a way wherever there is one at all, however tight it is. */
#include "collide/path_map.h"

#include <stdlib.h>
#include <string.h>

enum { SHEET_BYTES = 128 * 64, SMALL_MAP = 1 << 15 /* places; a larger one has one flood */ };

/* Obstacles */

/* For an obstacle, the places that the box's corner cannot take lie strictly inside `bar`. For a
 * one-way one, the corner cannot go down through the top of `bar`. */
typedef void BarVisitor(void *user, const Hitbox *bar, bool oneway);

typedef struct {
    const Walker *walker;
    BarVisitor *visit;
    void *user;
} BarSearch;

static void visit_box(const BarSearch *search, Hitbox box, bool oneway)
{
    if (hitbox_is_empty(&box) || (oneway && search->walker->drop))
        return;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        box.low[axis] -= search->walker->size[axis];
    search->visit(search->user, &box, oneway);
}

/* Covers the pixels with few rectangles. */
static void visit_pixels(const BarSearch *search, int column, int row, TileMask mask, bool oneway)
{
    const Coord *origin = search->walker->obstacles->walls->area.low;
    while (mask) {
        int first = tile_first_pixel(mask), size[2] = {1, 1};
        const int place[2] = {column * 8 + first % 8, row * 8 + first / 8};
        while (first % 8 + size[AXIS_X] < 8 && mask >> (first + size[AXIS_X]) & 1)
            size[AXIS_X]++;
        TileMask run = (((TileMask)1 << size[AXIS_X]) - 1) << first;
        for (mask ^= run; (run <<= 8) && (mask & run) == run; mask ^= run)
            size[AXIS_Y]++;
        Hitbox box;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            box.low[axis] = origin[axis] + (Coord)place[axis] * COORD_PIXEL;
            box.high[axis] = box.low[axis] + (Coord)size[axis] * COORD_PIXEL;
        }
        visit_box(search, box, oneway);
    }
}

static void visit_tiles(const BarSearch *search)
{
    Walls *walls = search->walker->obstacles->walls;
    for (int row = 0; row < walls->cell_count[AXIS_Y]; row++) {
        for (int column = 0; column < walls->cell_count[AXIS_X]; column++) {
            TileShape shape = walls_shape(walls, column, row);
            TileMask tops = shape.oneway & ~tile_neighbours(shape.oneway, 0, SIDE_UP);
            visit_pixels(search, column, row, shape.solid, false);
            visit_pixels(search, column, row, tops, true);
        }
    }
}

static void visit_solids(const BarSearch *search)
{
    const Obstacles *obstacles = search->walker->obstacles;
    for (int i = 0; i < obstacles->solid_count; i++)
        visit_box(search, obstacles->solids[i].box, obstacles->solids[i].oneway);
}

/* Lines */

/* Tiles ask for the same few lines over and over, so theirs are first marked by the pixel. */
enum { AT_PIXEL = 1, BELOW_LEDGE = 2 };

typedef struct {
    const Walker *walker;
    PathLines lines;
    uint8_t *marks[2];
    Coord lowest[2];
} LineSearch;

static int pixel_count(const Walker *walker, int axis)
{
    return walker->obstacles->walls->cell_count[axis] * 8 + 1;
}

static int most_lines(const Walker *walker, int axis)
{
    return 2 * pixel_count(walker, axis) + walker->obstacles->solid_count + 1;
}

static void mark_lines(void *user, const Hitbox *bar, bool oneway)
{
    LineSearch *search = user;
    const Coord *origin = search->walker->obstacles->walls->area.low;
    Coord y = oneway ? bar->low[AXIS_Y] + search->walker->size[AXIS_Y] : bar->high[AXIS_Y];
    search->marks[AXIS_X][(bar->high[AXIS_X] - origin[AXIS_X]) >> COORD_SHIFT] |= AT_PIXEL;
    search->marks[AXIS_Y][(y - origin[AXIS_Y]) >> COORD_SHIFT] |= oneway ? BELOW_LEDGE : AT_PIXEL;
}

static void add_line(LineSearch *search, int axis, Coord place)
{
    const Walls *walls = search->walker->obstacles->walls;
    if (!walls->settings->solid_outside ||
        (place >= walls->area.low[axis] &&
         place <= walls->area.high[axis] - search->walker->size[axis]))
        search->lines.at[axis][search->lines.count[axis]++] = place;
}

static void add_solid_lines(void *user, const Hitbox *bar, bool oneway)
{
    LineSearch *search = user;
    add_line(search, AXIS_X, bar->high[AXIS_X]);
    add_line(search, AXIS_Y, oneway ? bar->low[AXIS_Y] + 1 : bar->high[AXIS_Y]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        search->lowest[axis] = coord_min(search->lowest[axis], bar->low[axis]);
}

static int compare_places(const void *a, const void *b)
{
    return (*(const Coord *)a > *(const Coord *)b) - (*(const Coord *)a < *(const Coord *)b);
}

/* Every cell has its line, needed or not, so that paths across open ground are straight. */
static void finish_lines(LineSearch *search, int axis)
{
    const Walker *walker = search->walker;
    add_line(search, axis, search->lowest[axis]);
    for (int pixel = 0; pixel < pixel_count(walker, axis); pixel++) {
        Coord place = walker->obstacles->walls->area.low[axis] + (Coord)pixel * COORD_PIXEL;
        if (pixel % 8 == 0 || search->marks[axis][pixel] & AT_PIXEL)
            add_line(search, axis, place);
        if (search->marks[axis][pixel] & BELOW_LEDGE)
            add_line(search, axis, place - walker->size[axis] + 1);
    }
    Coord *at = search->lines.at[axis];
    int kept = 0;
    qsort(at, search->lines.count[axis], sizeof *at, compare_places);
    for (int i = 0; i < search->lines.count[axis]; i++)
        if (kept == 0 || at[i] != at[kept - 1])
            at[kept++] = at[i];
    search->lines.count[axis] = kept;
}

size_t path_lines_memory(const Walker *walker)
{
    return ((size_t)most_lines(walker, AXIS_X) + most_lines(walker, AXIS_Y)) * sizeof(Coord) +
           pixel_count(walker, AXIS_X) + pixel_count(walker, AXIS_Y);
}

PathLines path_lines_find(const Walker *walker, void *memory)
{
    const Coord *origin = walker->obstacles->walls->area.low;
    Coord *x = memory, *y = x + most_lines(walker, AXIS_X);
    uint8_t *marks = (uint8_t *)(y + most_lines(walker, AXIS_Y));
    LineSearch search = {
        .walker = walker,
        .lines = {.at = {x, y}},
        .marks = {marks, marks + pixel_count(walker, AXIS_X)},
        .lowest = {origin[AXIS_X] - walker->size[AXIS_X], origin[AXIS_Y] - walker->size[AXIS_Y]}};
    const Walls *walls = walker->obstacles->walls;
    memset(marks, 0, pixel_count(walker, AXIS_X) + pixel_count(walker, AXIS_Y));
    if (walls->grain == COORD_SHIFT || walls->settings->oneway_flags)
        visit_tiles(&(BarSearch){walker, mark_lines, &search});
    visit_solids(&(BarSearch){walker, add_solid_lines, &search});
    finish_lines(&search, AXIS_X);
    finish_lines(&search, AXIS_Y);
    return search.lines;
}

int path_line_before(const PathLines *lines, int axis, Coord place)
{
    const Coord *at = lines->at[axis];
    int before = -1;
    for (int count = lines->count[axis]; count > 0; count /= 2)
        before += at[before + (count + 1) / 2] <= place ? (count + 1) / 2 : 0;
    return before;
}

/* Ways */

static void close_ways(PathMap *map, const int first[2], const int last[2], Side side)
{
    int columns = map->lines.count[AXIS_X];
    for (int row = max_int(first[AXIS_Y], 0); row <= last[AXIS_Y]; row++)
        for (int column = max_int(first[AXIS_X], 0); column <= last[AXIS_X]; column++)
            map->ways[row * columns + column] &= ~(1U << side);
}

static void close_bar(void *user, const Hitbox *bar, bool oneway)
{
    PathMap *map = user;
    int inner_first[2], inner_last[2]; /* the lines strictly inside it */
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        inner_first[axis] = path_line_before(&map->lines, axis, bar->low[axis]) + 1;
        inner_last[axis] = path_line_before(&map->lines, axis, bar->high[axis] - 1);
    }
    for (Side side = oneway ? SIDE_DOWN : SIDE_LEFT; side < SIDE_COUNT; side++) {
        int axis = side_axis(side);
        int first[2] = {inner_first[0], inner_first[1]}, last[2] = {inner_last[0], inner_last[1]};
        if (side_sign(side) > 0)
            first[axis]--;
        else
            last[axis] = min_int(last[axis] + 1, map->lines.count[axis] - 1);
        if (oneway)
            last[axis] = first[axis];
        close_ways(map, first, last, side);
    }
}

static void find_ways(PathMap *map, const Walker *walker)
{
    const int *count = map->lines.count;
    memset(map->ways, (1 << SIDE_COUNT) - 1, (size_t)count[AXIS_X] * count[AXIS_Y]);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        int first[2] = {0, 0}, last[2] = {count[AXIS_X] - 1, count[AXIS_Y] - 1};
        int axis = side_axis(side);
        first[axis] = last[axis] = side_sign(side) > 0 ? last[axis] : min_int(last[axis], 0);
        close_ways(map, first, last, side);
    }
    visit_tiles(&(BarSearch){walker, close_bar, map});
    visit_solids(&(BarSearch){walker, close_bar, map});
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const Coord *at = map->lines.at[axis];
        for (int i = 0; i + 1 < count[axis]; i++) {
            Coord pixels = (at[i + 1] >> COORD_SHIFT) - (at[i] >> COORD_SHIFT);
            map->lengths[axis][i] = (uint8_t)coord_clamp(pixels, 1, PATH_BUCKETS - 1);
        }
    }
}

/* The source */

/* One pass over the source measures it, copies it, or compares it with the copy. */
typedef struct {
    uint8_t *copy_to;
    const PathMap *compare_with;
    size_t size;
    bool differs;
} SourcePass;

static void pass_bytes(SourcePass *pass, const void *bytes, size_t size)
{
    const PathMap *map = pass->compare_with;
    if (pass->copy_to)
        memcpy(pass->copy_to + pass->size, bytes, size);
    if (map && !pass->differs)
        pass->differs = pass->size + size > map->source_size ||
                        memcmp(map->source + pass->size, bytes, size) != 0;
    pass->size += size;
}

static void pass_source(SourcePass *pass, const Walker *walker)
{
    const Obstacles *obstacles = walker->obstacles;
    const MapView *map = &obstacles->walls->map;
    const WallSettings *settings = obstacles->walls->settings;
    const Coord facts[] = {walker->size[AXIS_X],
                           walker->size[AXIS_Y],
                           walker->drop,
                           obstacles->solid_count,
                           map->width,
                           map->height,
                           settings->wall_flags,
                           settings->oneway_flags,
                           settings->pixel_flags,
                           settings->colors,
                           settings->first_cell[0],
                           settings->first_cell[1],
                           settings->solid_outside};
    pass_bytes(pass, facts, sizeof facts);
    pass_bytes(pass, &obstacles->walls->area, sizeof(Hitbox));
    pass_bytes(pass, settings->tiles, sizeof settings->tiles);
    for (int i = 0; i < obstacles->solid_count; i++) {
        pass_bytes(pass, &obstacles->solids[i].box, sizeof(Hitbox));
        pass_bytes(pass, &obstacles->solids[i].oneway, sizeof(bool));
    }
    int cells = map->width * map->height, early_cells = min_int(cells, map->split);
    pass_bytes(pass, map->flags, 256);
    pass_bytes(pass, map->cells, early_cells);
    pass_bytes(pass, map->more_cells, cells - early_cells);
    if (obstacles->walls->grain == COORD_SHIFT)
        pass_bytes(pass, map->sprites, SHEET_BYTES);
}

bool path_map_serves(const PathMap *map, const Walker *walker)
{
    SourcePass pass = {.compare_with = map};
    pass_source(&pass, walker);
    return !pass.differs;
}

/* Memory */

static int flood_count(size_t places)
{
    return places <= SMALL_MAP ? PATH_FLOODS : 1;
}

size_t path_map_memory(const Walker *walker, const PathLines *lines)
{
    if ((int64_t)lines->count[AXIS_X] * lines->count[AXIS_Y] > MOST_PATH_PLACES)
        return 0;
    size_t places = (size_t)lines->count[AXIS_X] * lines->count[AXIS_Y];
    SourcePass pass = {0};
    pass_source(&pass, walker);
    return sizeof(PathMap) + (lines->count[AXIS_X] + lines->count[AXIS_Y]) * (sizeof(Coord) + 1) +
           places * ((2 * flood_count(places) + 1) * sizeof(int) + 1) + pass.size;
}

static void *take(char **memory, size_t size)
{
    *memory += size;
    return *memory - size;
}

PathMap *path_map_make(const Walker *walker, const PathLines *lines, void *memory)
{
    size_t places = (size_t)lines->count[AXIS_X] * lines->count[AXIS_Y];
    char *rest = memory;
    PathMap *map = take(&rest, sizeof *map);
    *map = (PathMap){.lines = *lines, .flood_count = flood_count(places)};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        size_t size = lines->count[axis] * sizeof(Coord);
        map->lines.at[axis] = memcpy(take(&rest, size), lines->at[axis], size);
    }
    for (int i = 0; i < map->flood_count; i++) {
        map->floods[i].goal = -1;
        map->floods[i].distance = take(&rest, places * sizeof(uint32_t));
        map->floods[i].next = take(&rest, places * sizeof(int));
    }
    map->turns = take(&rest, places * sizeof(int));
    map->ways = take(&rest, places);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        map->lengths[axis] = take(&rest, lines->count[axis]);
    SourcePass pass = {.copy_to = map->source = (uint8_t *)rest};
    pass_source(&pass, walker);
    map->source_size = pass.size;
    find_ways(map, walker);
    return map;
}
