#include "editors/map_picture.h"
#include "editors/paint_parts.h"

enum { MOST_ZOOM = 6, MARGIN = 16, PAN_STEP = 32 };

static int cell_size(const MapEditor *map)
{
    return TILE_PIXELS * map->zoom;
}

static Spot view_centre(const MapEditor *map)
{
    return (Spot){map->view.x + map->view.w / 2, map->view.y + map->view.h / 2};
}

static void scroll_to(MapEditor *map, int x, int y)
{
    int right = MAP_COLUMNS * cell_size(map) - map->view.w + MARGIN;
    int bottom = MAP_ROWS * cell_size(map) - map->view.h + MARGIN;
    map->scroll = (Spot){max_int(min_int(x, right), -MARGIN), max_int(min_int(y, bottom), -MARGIN)};
}

/* What is at `fixed` on the canvas stays there. */
static void zoom_to(MapEditor *map, int zoom, Spot fixed)
{
    int before = map->zoom, x = fixed.x - map->view.x, y = fixed.y - map->view.y;
    map->zoom = clamp_int(zoom, 1, MOST_ZOOM);
    scroll_to(map, (map->scroll.x + x) * map->zoom / before - x,
              (map->scroll.y + y) * map->zoom / before - y);
}

void map_show_change(Editors *editors, const uint8_t *before)
{
    MapEditor *map = &editors->map;
    Spot wanted = map->scroll;
    for (int y = 0; y < MAP_ROWS; y++) {
        for (int x = 0; x < MAP_COLUMNS; x++) {
            if (tile_at(before, x, y) == tile_at(editors->document.rom, x, y))
                continue;
            Rect cell = cells_on_canvas((Rect){x, y, 1, 1}, map_origin(map), cell_size(map));
            if (rect_holds(map->view, cell.x + cell.w / 2, cell.y + cell.h / 2))
                return;
            wanted = (Spot){x * cell.w - map->view.w / 2, y * cell.h - map->view.h / 2};
        }
    }
    scroll_to(map, wanted.x, wanted.y);
}

void map_choose_stamp(MapEditor *map, Rect tiles)
{
    Patch *brush = &map->painter.brush;
    map->stamp_source = tiles;
    brush->w = tiles.w;
    brush->h = tiles.h;
    for (int y = 0; y < tiles.h; y++)
        for (int x = 0; x < tiles.w; x++)
            brush->cells[y * tiles.w + x] = (tiles.y + y) * SHEET_TILES + tiles.x + x;
    if (map->painter.tool >= TOOL_PICKER)
        map->painter.tool = TOOL_PENCIL;
    painter_deselect(&map->painter);
}

/* Under the mouse, or failing that in the middle of the view. */
static Spot paste_place(const Editors *editors)
{
    const MapEditor *map = &editors->map;
    Spot origin = map_origin(map), centre = view_centre(map);
    if (rect_holds(map->view, editors->ui.x, editors->ui.y))
        return cell_under(&editors->ui, origin, cell_size(map));
    return (Spot){(centre.x - origin.x) / cell_size(map) - map->painter.clipboard.w / 2,
                  (centre.y - origin.y) / cell_size(map) - map->painter.clipboard.h / 2};
}

static void toolbox(Editors *editors, Rect area, Cells *cells)
{
    static const Control filled = {"Filled", ICON_FILLED, WITH_SHIFT | 'f',
                                   "Fill the inside of rectangles and ellipses"},
                         eraser = {"Eraser", ICON_ERASER, '0', "Paint with tile 0, which is empty"};
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    Painter *painter = &map->painter;
    for (PaintTool tool = TOOL_PENCIL; tool <= TOOL_TEST_BOX; tool++)
        tool_button(ui, &area, painter, tool);
    cut_top(&area, GAP, 0);
    ui_toggle(ui, toolbox_slot(&area), filled, &painter->filled);
    bool erasing = painter->brush.w * painter->brush.h == 1 && !painter->brush.cells[0];
    if (ui_button(ui, toolbox_slot(&area), eraser, erasing ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
        Rect source = map->stamp_source;
        map_choose_stamp(map, erasing ? source : (Rect){0, 0, 1, 1});
        map->stamp_source = source;
    }
    cut_top(&area, GAP, 0);
    clipboard_buttons(ui, &area, painter, cells, paste_place(editors));
}

static void arrow_keys(Editors *editors, Cells *cells)
{
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    int dx, dy;
    ui_hint(ui, "Arrows", "Pan, move or drive");
    if (map->painter.tool != TOOL_TEST_BOX && ui_arrow(ui, 0, &dx, &dy)) {
        if (map->painter.selection.w)
            painter_move(&map->painter, cells, dx, dy);
        else
            scroll_to(map, map->scroll.x + dx * PAN_STEP, map->scroll.y + dy * PAN_STEP);
    }
    ui_hint(ui, "Shift+Arrows", "Next tile");
    if (ui_arrow(ui, WITH_SHIFT, &dx, &dy)) {
        Rect tiles = map->stamp_source;
        tiles.x = clamp_int(tiles.x + dx, 0, SHEET_TILES - tiles.w);
        tiles.y = clamp_int(tiles.y + dy, 0, SHEET_TILES - tiles.h);
        map_choose_stamp(map, tiles);
    }
}

static void draw_stamp(Canvas *canvas, const uint8_t *rom, const Patch *brush, Spot at, int zoom)
{
    for (int y = 0; y < brush->h; y++) {
        for (int x = 0; x < brush->w; x++) {
            Rect cell = cells_on_canvas((Rect){x, y, 1, 1}, at, TILE_PIXELS * zoom);
            if (!brush->cells[y * brush->w + x])
                canvas_fill(canvas, cell, 0);
            else if (rect_overlap(cell, canvas->clip).w)
                draw_tile(canvas, rom, brush->cells[y * brush->w + x], (Spot){cell.x, cell.y},
                          zoom);
        }
    }
}

static void draw_cursor(Editors *editors, Spot at)
{
    const MapEditor *map = &editors->map;
    const Painter *painter = &map->painter;
    const uint8_t *rom = editors->document.rom;
    bool stamps = painter->tool == TOOL_PENCIL && !editors->ui.held.w;
    Rect cells = {at.x, at.y, stamps ? painter->brush.w : 1, stamps ? painter->brush.h : 1};
    Rect shown = cells_on_canvas(cells, map_origin(map), cell_size(map));
    if (stamps)
        draw_stamp(editors->ui.canvas, rom, &painter->brush, (Spot){shown.x, shown.y}, map->zoom);
    if (painter->tool < TOOL_PAN)
        draw_marker(editors->ui.canvas, shown, THEME_TEXT);
    editors_detail(editors, "mget(%d, %d) = %d", at.x, at.y, tile_at(rom, at.x, at.y));
}

static void work_view(Editors *editors, Cells *cells, Touch touch)
{
    const Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    Spot origin = map_origin(map);
    PaintTool tool = touch.button == MOUSE_MIDDLE  ? TOOL_PAN
                     : touch.button == MOUSE_RIGHT ? TOOL_PICKER
                                                   : map->painter.tool;
    if (touch.wheel) {
        zoom_to(map, map->zoom + (touch.wheel > 0 ? 1 : -1), (Spot){ui->x, ui->y});
    } else if (tool == TOOL_PAN && touch.pressed) {
        map->grip = (Spot){map->scroll.x + ui->x, map->scroll.y + ui->y};
    } else if (tool == TOOL_PAN && touch.dragged) {
        scroll_to(map, map->grip.x - ui->x, map->grip.y - ui->y);
    } else if (tool == TOOL_TEST_BOX && touch.dragged) {
        Spot pixel = cell_under(ui, origin, map->zoom);
        test_box_place(&map->box, pixel.x, pixel.y);
    } else if (tool < TOOL_PAN) {
        work_painter(&map->painter, cells, touch, cell_under(ui, origin, cell_size(map)));
    }
}

static void view(Editors *editors, Cells *cells)
{
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    Touch touch = map->painter.tool == TOOL_TEST_BOX
                      ? ui_area(ui, map->view, "Arrows", "drive the box. A click puts it there")
                      : ui_area(ui, map->view, "Right drag",
                                "picks up a stamp. The middle button pans, the wheel zooms");
    work_view(editors, cells, touch);
    if (!ui->drawing)
        return;
    canvas_frame(ui->canvas, rect_inset(map->view, -1), THEME_HOVER);
    Rect clip = canvas_clip(ui->canvas, map->view);
    map_draw_view(editors);
    Spot at = cell_under(ui, map_origin(map), cell_size(map));
    if (touch.hovered && rect_holds(cells->bounds, at.x, at.y))
        draw_cursor(editors, at);
    if (map->painter.selection.w)
        draw_selection(ui->canvas,
                       cells_on_canvas(map->painter.selection, map_origin(map), cell_size(map)),
                       editors->ticks);
    ui->canvas->clip = clip;
}

static void sheet(Editors *editors, Rect area)
{
    static const Rect all_tiles = {0, 0, SHEET_TILES, SHEET_TILES};
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    const Patch *brush = &map->painter.brush;
    int size = area.w / SHEET_TILES;
    Spot origin = {area.x, area.y}, at = cell_under(ui, origin, size);
    Touch touch =
        ui_area(ui, area, "Shift+Arrows", "Choose a tile, or drag for a stamp of several");
    if (touch.pressed)
        map->sheet_anchor = at;
    if (touch.dragged)
        map_choose_stamp(map, rect_overlap(rect_between(map->sheet_anchor, at), all_tiles));
    if (!ui->drawing)
        return;
    if (touch.hovered && rect_holds(all_tiles, at.x, at.y))
        editors_detail(editors, "tile %d", at.y * SHEET_TILES + at.x);
    canvas_frame(ui->canvas, rect_inset(area, -1), THEME_HOVER);
    draw_sheet(ui->canvas, editors->document.rom, (Rect){0, 0, SHEET_PIXELS, SHEET_PIXELS}, origin,
               size / TILE_PIXELS);
    Rect first = {brush->cells[0] % SHEET_TILES, brush->cells[0] / SHEET_TILES, 1, 1};
    Rect source = map->stamp_source;
    bool from_sheet =
        source.x == first.x && source.y == first.y && source.w == brush->w && source.h == brush->h;
    if (from_sheet || brush->w * brush->h == 1)
        draw_marker(ui->canvas, cells_on_canvas(from_sheet ? source : first, origin, size),
                    THEME_TEXT);
}

static void overview(Editors *editors, Rect area)
{
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    if (ui_area(ui, area, "Arrows", "The whole map: click to go there").dragged)
        scroll_to(map, (ui->x - area.x) * cell_size(map) - map->view.w / 2,
                  (ui->y - area.y) * cell_size(map) - map->view.h / 2);
    if (ui->drawing)
        map_draw_overview(editors, area);
}

static void view_controls(Editors *editors, Rect *area)
{
    static const Control walls = {"Walls", ICON_WALLS, 'w',
                                  "Show the walls as collision sees them: red is solid, blue is "
                                  "one-way"},
                         grid = {"Grid", ICON_GRID, 'g', "Show the cells, and each screenful"};
    static const Stepper zoom = {
        "Zoom", 'z', 'x', 1, MOST_ZOOM, "Zoom out or in, as the wheel does", "Zoom"};
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    Rect row = cut_top(area, BUTTON_HEIGHT, 3);
    ui_toggle(ui, column_of(row, 0, 2, 2), walls, &map->show_walls);
    ui_toggle(ui, column_of(row, 1, 2, 2), grid, &map->grid);
    zoom_to(map, ui_stepper(ui, cut_top(area, BUTTON_HEIGHT, GAP), zoom, map->zoom),
            view_centre(map));
}

static void test_box_controls(Editors *editors, Rect area)
{
    static const Control gravity = {"Gravity", ICON_NONE, 'y',
                                    "The box falls and climbs slopes. Up jumps, and down drops "
                                    "through one-way tiles"};
    static const Stepper width = {"W", WITH_SHIFT | 'q',  WITH_SHIFT | 'w', 1,
                                  32,  "The box's width", "Box width"},
                         height = {"H", WITH_SHIFT | 'a',   WITH_SHIFT | 's', 1,
                                   32,  "The box's height", "Box height"};
    Ui *ui = &editors->ui;
    MapEditor *map = &editors->map;
    TestBox *box = &map->box;
    ui_toggle(ui, cut_top(&area, BUTTON_HEIGHT, 3), gravity, &box->gravity);
    Rect row = cut_top(&area, BUTTON_HEIGHT, 0);
    box->width = ui_stepper(ui, column_of(row, 0, 2, GAP), width, box->width);
    box->height = ui_stepper(ui, column_of(row, 1, 2, GAP), height, box->height);
    if (!box->placed)
        test_box_place(box, (map->scroll.x + map->view.w / 2) / map->zoom,
                       (map->scroll.y + map->view.h / 2) / map->zoom);
    editors_detail(editors, "box at %d, %d", (int)(box->place[AXIS_X] >> COORD_SHIFT),
                   (int)(box->place[AXIS_Y] >> COORD_SHIFT));
}

static void stamp_picture(Editors *editors, Rect area)
{
    Canvas *canvas = editors->ui.canvas;
    const Patch *brush = &editors->map.painter.brush;
    Rect words = cut_left(&area, 70, 0);
    letter_text(canvas, words.x, words.y + 2, THEME_DIM, "Stamp");
    if (brush->w * brush->h == 1)
        letter_printf(canvas, words.x, words.y + 16, THEME_TEXT, "tile %d", brush->cells[0]);
    else
        letter_printf(canvas, words.x, words.y + 16, THEME_TEXT, "%d by %d", brush->w, brush->h);
    int zoom = clamp_int(min_int(area.w / brush->w, area.h / brush->h) / TILE_PIXELS, 1, 4);
    Rect clip = canvas_clip(canvas, area);
    draw_stamp(canvas, editors->document.rom, brush, (Spot){area.x, area.y}, zoom);
    canvas->clip = clip;
}

void map_editor(Editors *editors, Rect area)
{
    MapEditor *map = &editors->map;
    Cells cells = {editors->document.rom, .is_map = true, .bounds = {0, 0, MAP_COLUMNS, MAP_ROWS},
                   .guarded = !map->shared_allowed};
    int sheet_side = area.w >= 850 && area.h >= 440 ? 2 * SHEET_PIXELS : SHEET_PIXELS;
    Rect tools = cut_left(&area, TOOLBOX_WIDTH, 8), side = cut_right(&area, sheet_side, 8);
    map->view = rect_inset(area, 1);
    toolbox(editors, tools, &cells);
    arrow_keys(editors, &cells);
    view(editors, &cells);

    side.y++;
    sheet(editors, cut_top(&side, sheet_side, GAP));
    overview(editors, rect_centred(cut_top(&side, MAP_ROWS, GAP), MAP_COLUMNS, MAP_ROWS));
    view_controls(editors, &side);
    if (map->painter.tool == TOOL_TEST_BOX)
        test_box_controls(editors, side);
    else if (editors->ui.drawing)
        stamp_picture(editors, side);

    map->trespassed |= cells.refused;
    if (map->trespassed && !editors->ui.held.w) {
        map->trespassed = false;
        editors->question = ASK_SHARED;
    }
}

void map_editor_tick(Editors *editors)
{
    MapEditor *map = &editors->map;
    if (map->painter.tool != TOOL_TEST_BOX || !map->box.placed || editors->ui.held.w)
        return;
    WallSettings settings;
    Walls walls;
    walls_on_map(&walls, &settings, &editors->walls, editors->document.rom);
    if (!test_box_step(&map->box, &walls))
        return;
    /* The view follows it. */
    int x = (int)(map->box.place[AXIS_X] >> COORD_SHIFT) * map->zoom;
    int y = (int)(map->box.place[AXIS_Y] >> COORD_SHIFT) * map->zoom;
    scroll_to(map, clamp_int(map->scroll.x, x - map->view.w * 3 / 4, x - map->view.w / 5),
              clamp_int(map->scroll.y, y - map->view.h * 3 / 4, y - map->view.h / 5));
}
