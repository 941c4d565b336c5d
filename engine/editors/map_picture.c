#include "editors/map_picture.h"

#include "base/palette.h"
#include "editors/paint_parts.h"

enum { SCREEN_CELLS = KABE_WIDTH / TILE_PIXELS };

static const Rect whole_map = {0, 0, MAP_COLUMNS, MAP_ROWS};

Spot map_origin(const MapEditor *map)
{
    return (Spot){map->view.x - map->scroll.x, map->view.y - map->scroll.y};
}

static Rect cells_in_view(const MapEditor *map)
{
    int size = TILE_PIXELS * map->zoom;
    Spot first = {map->scroll.x / size, map->scroll.y / size};
    Spot last = {(map->scroll.x + map->view.w - 1) / size,
                 (map->scroll.y + map->view.h - 1) / size};
    return rect_overlap(rect_between(first, last), whole_map);
}

/* The strip of that thickness just inside one side. */
static Rect edge_of(Rect rect, Side side, int thickness)
{
    switch (side) {
    case SIDE_LEFT: return cut_left(&rect, thickness, 0);
    case SIDE_RIGHT: return cut_right(&rect, thickness, 0);
    case SIDE_UP: return cut_top(&rect, thickness, 0);
    default: return cut_bottom(&rect, thickness, 0);
    }
}

/* A wall is tinted, and outlined where it meets the open. A one-way tile has only a top. */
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
            Rect square = cells_on_canvas((Rect){x - 1, y - 1, 1, 1}, at, unit * zoom);
            if (kind != WALL_NONE)
                draw_wall_square(canvas, square, kind, open);
        }
    }
}

static void draw_cells(Editors *editors)
{
    const MapEditor *map = &editors->map;
    const uint8_t *rom = editors->document.rom;
    Canvas *canvas = editors->ui.canvas;
    WallSettings settings;
    Walls walls;
    walls_on_map(&walls, &settings, &editors->walls, rom);
    Rect seen = cells_in_view(map);
    Spot origin = map_origin(map);
    int size = TILE_PIXELS * map->zoom;
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            Spot at = {origin.x + x * size, origin.y + y * size};
            if (!tile_at(rom, x, y))
                continue;
            draw_tile(canvas, rom, tile_at(rom, x, y), at, map->zoom);
            Hitbox area = {{x * COORD_CELL, y * COORD_CELL},
                           {(x + 1) * COORD_CELL, (y + 1) * COORD_CELL}};
            WallQuery any = {.kind = FIND_SOLID_OR_ONEWAY};
            if (map->show_walls && walls_visit(&walls, &area, &any, NULL, NULL))
                draw_cell_walls(canvas, &walls, (Spot){x, y}, at, map->zoom);
        }
    }
    if (map->show_walls && settings.solid_outside) {
        Rect fence = {settings.first_cell[AXIS_X], settings.first_cell[AXIS_Y],
                      walls.cell_count[AXIS_X], walls.cell_count[AXIS_Y]};
        canvas_frame(canvas, rect_inset(cells_on_canvas(fence, origin, size), -1), COLOUR_WALL);
    }
}

static void draw_shared_half(Canvas *canvas, const MapEditor *map)
{
    Rect rows = {0, MAP_OWN_ROWS, MAP_COLUMNS, MAP_ROWS - MAP_OWN_ROWS};
    Rect half = cells_on_canvas(rows, map_origin(map), TILE_PIXELS * map->zoom);
    if (!map->shared_allowed)
        canvas_tint(canvas, half, THEME_BACKDROP, 110);
    canvas_fill(canvas, (Rect){half.x, half.y, half.w, 1}, THEME_WARNING);
    if (map->shared_allowed)
        return;
    const char *words = "Rows 32-63 share their memory with sprites 128-255";
    Rect tag = {max_int(half.x, map->view.x), max_int(half.y, map->view.y), letter_width(words) + 8,
                LINE_HEIGHT + 1};
    canvas_fill(canvas, tag, THEME_WARNING);
    letter_centred(canvas, tag, THEME_WELL, words);
}

/* A side that touches a wall lights up. */
static void draw_test_box(Canvas *canvas, const MapEditor *map)
{
    const TestBox *box = &map->box;
    Rect pixels = {(int)(box->place[AXIS_X] >> COORD_SHIFT),
                   (int)(box->place[AXIS_Y] >> COORD_SHIFT), box->width, box->height};
    Rect shown = cells_on_canvas(pixels, map_origin(map), map->zoom);
    canvas_tint(canvas, shown, THEME_GOOD, 150);
    canvas_frame(canvas, shown, THEME_GOOD);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (box->sides >> side & 1)
            canvas_fill(canvas, edge_of(shown, side, 2), THEME_TEXT);
}

void map_draw_view(Editors *editors)
{
    const MapEditor *map = &editors->map;
    Canvas *canvas = editors->ui.canvas;
    int size = TILE_PIXELS * map->zoom;
    Rect all = cells_on_canvas(whole_map, map_origin(map), size);
    canvas_fill(canvas, map->view, THEME_PANEL);
    canvas_fill(canvas, all, palette_rgb[0]);
    draw_cells(editors);
    if (map->grid) {
        draw_grid(canvas, all, size, 30);
        draw_grid(canvas, all, size * SCREEN_CELLS, 170);
    }
    draw_shared_half(canvas, map);
    if (map->painter.tool == TOOL_TEST_BOX && map->box.placed)
        draw_test_box(canvas, map);
}

static Colour commonest_colour(const uint8_t *rom, int tile)
{
    int counts[16] = {0}, best = 0;
    for (int i = 0; i < TILE_PIXELS * TILE_PIXELS; i++) {
        int colour = sheet_pixel(rom, tile % SHEET_TILES * TILE_PIXELS + i % TILE_PIXELS,
                                 tile / SHEET_TILES * TILE_PIXELS + i / TILE_PIXELS);
        if (colour && ++counts[colour] > counts[best])
            best = colour;
    }
    return palette_rgb[best];
}

void map_draw_overview(Editors *editors, Rect area)
{
    const uint8_t *rom = editors->document.rom;
    Canvas *canvas = editors->ui.canvas;
    Colour colours[SHEET_TILES * SHEET_TILES] = {0};
    for (size_t tile = 1; tile < COUNT_OF(colours); tile++)
        colours[tile] = commonest_colour(rom, tile);
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < MAP_COLUMNS; x++)
            canvas_plot(canvas, area.x + x, area.y + y, colours[tile_at(rom, x, y)]);
    canvas_tint(canvas, (Rect){area.x, area.y + MAP_OWN_ROWS, area.w, 1}, THEME_WARNING, 90);
    canvas_frame(canvas, rect_inset(area, -1), THEME_HOVER);
    canvas_frame(canvas, cells_on_canvas(cells_in_view(&editors->map), (Spot){area.x, area.y}, 1),
                 THEME_TEXT);
}
