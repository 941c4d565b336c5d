#include "editors/map_viewport.h"

#include "base/palette.h"
#include "editors/paint_parts.h"
#include "kabe.h"

enum { SCREEN_CELLS = KABE_WIDTH / TILE_PIXELS, MARGIN = 16 };

static const Rect whole_map = {0, 0, MAP_COLUMNS, MAP_ROWS};

Spot map_viewport_origin(const MapViewport *viewport)
{
    return (Spot){viewport->area.x - viewport->scroll.x, viewport->area.y - viewport->scroll.y};
}

int map_viewport_cell_size(const MapViewport *viewport)
{
    return TILE_PIXELS * viewport->zoom;
}

Spot map_viewport_centre(const MapViewport *viewport)
{
    return (Spot){viewport->area.x + viewport->area.w / 2, viewport->area.y + viewport->area.h / 2};
}

void map_viewport_scroll_to(MapViewport *viewport, int x, int y)
{
    int right = MAP_COLUMNS * map_viewport_cell_size(viewport) - viewport->area.w + MARGIN;
    int bottom = MAP_ROWS * map_viewport_cell_size(viewport) - viewport->area.h + MARGIN;
    viewport->scroll =
        (Spot){max_int(min_int(x, right), -MARGIN), max_int(min_int(y, bottom), -MARGIN)};
}

void map_viewport_zoom_to(MapViewport *viewport, int zoom, Spot fixed)
{
    int before = viewport->zoom, x = fixed.x - viewport->area.x, y = fixed.y - viewport->area.y;
    viewport->zoom = clamp_int(zoom, 1, MAP_MOST_ZOOM);
    map_viewport_scroll_to(viewport, (viewport->scroll.x + x) * viewport->zoom / before - x,
                           (viewport->scroll.y + y) * viewport->zoom / before - y);
}

void map_viewport_show_change(MapViewport *viewport, const uint8_t *before, const uint8_t *rom)
{
    Spot wanted = viewport->scroll;
    for (int y = 0; y < MAP_ROWS; y++) {
        for (int x = 0; x < MAP_COLUMNS; x++) {
            if (cells_tile_at(before, x, y) == cells_tile_at(rom, x, y))
                continue;
            Rect cell = paint_on_canvas((Rect){x, y, 1, 1}, map_viewport_origin(viewport),
                                        map_viewport_cell_size(viewport));
            if (rect_holds(viewport->area, cell.x + cell.w / 2, cell.y + cell.h / 2))
                return;
            wanted = (Spot){x * cell.w - viewport->area.w / 2, y * cell.h - viewport->area.h / 2};
        }
    }
    map_viewport_scroll_to(viewport, wanted.x, wanted.y);
}

static Rect cells_in_view(const MapViewport *viewport)
{
    int size = map_viewport_cell_size(viewport);
    Spot first = {viewport->scroll.x / size, viewport->scroll.y / size};
    Spot last = {(viewport->scroll.x + viewport->area.w - 1) / size,
                 (viewport->scroll.y + viewport->area.h - 1) / size};
    return rect_overlap(cells_between(first, last), whole_map);
}

/* Gives the strip of that thickness just inside one side of the rectangle. */
static Rect edge_of(Rect rect, Side side, int thickness)
{
    switch (side) {
    case SIDE_LEFT: return ui_cut_left(&rect, thickness, 0);
    case SIDE_RIGHT: return ui_cut_right(&rect, thickness, 0);
    case SIDE_UP: return ui_cut_top(&rect, thickness, 0);
    default: return ui_cut_bottom(&rect, thickness, 0);
    }
}

/* A wall is tinted, and outlined where it meets open space. A one-way tile has only a top. */
static void draw_wall_square(Canvas *canvas, Rect square, WallKind kind,
                             const bool open[SIDE_COUNT])
{
    Colour colour = kind == WALL_SOLID ? COLOUR_WALL : COLOUR_ONEWAY;
    canvas_tint(canvas, square, colour, 56);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (open[side] && (kind == WALL_SOLID || side == SIDE_UP))
            canvas_fill(canvas, edge_of(square, side, 1), colour);
}

/* Works in the largest squares that walls are made of: whole tiles, in most carts. */
static void draw_cell_walls(Canvas *canvas, Walls *walls, Spot cell, Spot at, int zoom)
{
    int unit = min_int(1 << walls->grain, TILE_PIXELS), count = TILE_PIXELS / unit;
    WallKind kinds[TILE_PIXELS + 2][TILE_PIXELS + 2]; /* with its neighbours' edges */
    for (int y = 0; y < count + 2; y++)
        for (int x = 0; x < count + 2; x++)
            kinds[y][x] = walls_at(walls, cell.x * TILE_PIXELS + (x - 1) * unit,
                                   cell.y * TILE_PIXELS + (y - 1) * unit);
    for (int y = 1; y <= count; y++) {
        for (int x = 1; x <= count; x++) {
            WallKind kind = kinds[y][x];
            bool open[SIDE_COUNT] = {kinds[y][x - 1] != kind, kinds[y][x + 1] != kind,
                                     kinds[y - 1][x] != kind || (kind == WALL_ONEWAY && y == 1),
                                     kinds[y + 1][x] != kind};
            Rect square = paint_on_canvas((Rect){x - 1, y - 1, 1, 1}, at, unit * zoom);
            if (kind != WALL_NONE)
                draw_wall_square(canvas, square, kind, open);
        }
    }
}

static void draw_cells(const MapViewport *viewport, Canvas *canvas, const uint8_t *rom,
                       const LevelWalls *levels)
{
    Rect seen = cells_in_view(viewport);
    Spot origin = map_viewport_origin(viewport);
    int size = map_viewport_cell_size(viewport);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            Spot at = {origin.x + x * size, origin.y + y * size};
            if (!cells_tile_at(rom, x, y))
                continue;
            paint_draw_tile(canvas, rom, cells_tile_at(rom, x, y), at, viewport->zoom);
            Hitbox area = {{x * COORD_CELL, y * COORD_CELL},
                           {(x + 1) * COORD_CELL, (y + 1) * COORD_CELL}};
            WallSettings settings = level_walls_at(levels, x, y);
            Walls walls;
            test_box_walls(&walls, &settings, rom);
            WallQuery any = {.kind = FIND_SOLID_OR_ONEWAY};
            if (viewport->show_walls && walls_visit(&walls, &area, &any, NULL, NULL))
                draw_cell_walls(canvas, &walls, (Spot){x, y}, at, viewport->zoom);
        }
    }
}

void map_viewport_draw_fence(const MapViewport *viewport, Canvas *canvas, const WallSettings *level)
{
    Rect cells = {level->first_cell[AXIS_X], level->first_cell[AXIS_Y],
                  level->cell_count[AXIS_X] < 0 ? MAP_COLUMNS : level->cell_count[AXIS_X],
                  level->cell_count[AXIS_Y] < 0 ? MAP_ROWS : level->cell_count[AXIS_Y]};
    Rect fence = paint_on_canvas(rect_overlap(cells, whole_map), map_viewport_origin(viewport),
                                 map_viewport_cell_size(viewport));
    if (viewport->show_walls && level->solid_outside)
        canvas_frame(canvas, rect_inset(fence, -1), COLOUR_WALL);
}

static void draw_shared_half(Canvas *canvas, const MapViewport *viewport)
{
    Rect rows = {0, MAP_OWN_ROWS, MAP_COLUMNS, MAP_ROWS - MAP_OWN_ROWS};
    Rect half = paint_on_canvas(rows, map_viewport_origin(viewport), TILE_PIXELS * viewport->zoom);
    if (!viewport->shared_allowed)
        canvas_tint(canvas, half, THEME_BACKDROP, 110);
    canvas_fill(canvas, (Rect){half.x, half.y, half.w, 1}, THEME_WARNING);
    if (viewport->shared_allowed)
        return;
    const char *words = "Rows 32-63 share their memory with sprites 128-255";
    Rect tag = {max_int(half.x, viewport->area.x), max_int(half.y, viewport->area.y),
                letter_width(words) + 8, LINE_HEIGHT + 1};
    canvas_fill(canvas, tag, THEME_WARNING);
    letter_centred(canvas, tag, THEME_WELL, words);
}

/* A side that touches a wall lights up. */
void map_viewport_draw_box(const MapViewport *viewport, Canvas *canvas, const TestBox *box)
{
    Rect pixels = {(int)(box->place[AXIS_X] >> COORD_SHIFT),
                   (int)(box->place[AXIS_Y] >> COORD_SHIFT), box->width, box->height};
    Rect shown = paint_on_canvas(pixels, map_viewport_origin(viewport), viewport->zoom);
    canvas_tint(canvas, shown, THEME_GOOD, 150);
    canvas_frame(canvas, shown, THEME_GOOD);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (box->sides >> side & 1)
            canvas_fill(canvas, edge_of(shown, side, 2), THEME_TEXT);
}

void map_viewport_draw(const MapViewport *viewport, Canvas *canvas, const uint8_t *rom,
                       const LevelWalls *levels)
{
    int size = map_viewport_cell_size(viewport);
    Rect all = paint_on_canvas(whole_map, map_viewport_origin(viewport), size);
    canvas_fill(canvas, viewport->area, THEME_PANEL);
    canvas_fill(canvas, all, palette_rgb[0]);
    draw_cells(viewport, canvas, rom, levels);
    if (viewport->grid) {
        paint_draw_grid(canvas, all, size, 30);
        paint_draw_grid(canvas, all, size * SCREEN_CELLS, 170);
    }
    draw_shared_half(canvas, viewport);
}

static Colour commonest_colour(const uint8_t *rom, int tile)
{
    int counts[16] = {0}, best = 0;
    for (int i = 0; i < TILE_PIXELS * TILE_PIXELS; i++) {
        int colour = cells_sheet_pixel(rom, tile % SHEET_TILES * TILE_PIXELS + i % TILE_PIXELS,
                                       tile / SHEET_TILES * TILE_PIXELS + i / TILE_PIXELS);
        if (colour && ++counts[colour] > counts[best])
            best = colour;
    }
    return palette_rgb[best];
}

void map_viewport_draw_overview(const MapViewport *viewport, Canvas *canvas, const uint8_t *rom,
                                Rect area)
{
    Colour colours[SHEET_TILES * SHEET_TILES] = {0};
    for (size_t tile = 1; tile < COUNT_OF(colours); tile++)
        colours[tile] = commonest_colour(rom, tile);
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < MAP_COLUMNS; x++)
            canvas_plot(canvas, area.x + x, area.y + y, colours[cells_tile_at(rom, x, y)]);
    canvas_tint(canvas, (Rect){area.x, area.y + MAP_OWN_ROWS, area.w, 1}, THEME_WARNING, 90);
    canvas_frame(canvas, rect_inset(area, -1), THEME_HOVER);
    canvas_frame(canvas, paint_on_canvas(cells_in_view(viewport), (Spot){area.x, area.y}, 1),
                 THEME_TEXT);
}
