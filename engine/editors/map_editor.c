/* The tab in which the map is painted, and its walls are tried with a box. */
#include <assert.h>
#include <string.h>

#include "editors/dialog.h"
#include "editors/editor_tab.h"
#include "editors/map_viewport.h"
#include "editors/paint_parts.h"
#include "editors/tile_picker.h"

enum { PAN_STEP = 32 };
/* Large tiles need an area this wide, and leave this much height for the controls below them. */
enum { LARGE_TILES_WIDTH = 560, CONTROLS_HEIGHT = 4 * BUTTON_HEIGHT + 2 * 3 + GAP + 4 };

typedef struct {
    EditContext *context;
    Painter painter;
    MapViewport viewport;
    Rect stamp_source;   /* the tiles of the sheet that were last chosen */
    Spot pan_anchor;     /* the point of the map that stays under the mouse while panning */
    bool shared_refused; /* The present drag tried to paint on the rows shared with sprites. */
    bool large_tiles;
    TilePicker picker;
    TestBox box;
} MapEditor;

static void choose_stamp(MapEditor *map, Rect tiles)
{
    assert(tiles.x >= 0 && tiles.x + tiles.w <= SHEET_TILES);
    assert(tiles.y >= 0 && tiles.y + tiles.h <= SHEET_TILES);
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

/* A paste lands under the mouse, or in the middle of the view if the mouse is outside it. */
static Spot paste_place(const MapEditor *map)
{
    Spot origin = map_viewport_origin(&map->viewport), centre = map_viewport_centre(&map->viewport);
    if (rect_holds(map->viewport.area, map->context->ui.x, map->context->ui.y))
        return paint_cell_under(&map->context->ui, origin, map_viewport_cell_size(&map->viewport));
    return (Spot){(centre.x - origin.x) / map_viewport_cell_size(&map->viewport) -
                      map->painter.clipboard.w / 2,
                  (centre.y - origin.y) / map_viewport_cell_size(&map->viewport) -
                      map->painter.clipboard.h / 2};
}

static void toolbox(MapEditor *map, Rect area, Cells *cells)
{
    static const Control filled = {"Filled", ICON_FILLED, WITH_SHIFT | 'f',
                                   "Fill the inside of rectangles and ellipses"},
                         eraser = {"Eraser", ICON_ERASER, '0', "Paint with tile 0, which is empty"},
                         large = {"Big tiles", ICON_NONE, 't',
                                  "Show the sheet of tiles twice as large, where there is room"};
    Ui *ui = &map->context->ui;
    Painter *painter = &map->painter;
    for (PaintTool tool = TOOL_PENCIL; tool <= TOOL_TEST_BOX; tool++)
        paint_tool_button(ui, &area, painter, tool);
    ui_cut_top(&area, GAP, 0);
    ui_toggle(ui, paint_toolbox_slot(&area), filled, &painter->filled);
    bool erasing = painter->brush.w * painter->brush.h == 1 && !painter->brush.cells[0];
    if (ui_button(ui, paint_toolbox_slot(&area), eraser, erasing ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
        Rect source = map->stamp_source;
        choose_stamp(map, erasing ? source : (Rect){0, 0, 1, 1});
        map->stamp_source = source;
    }
    ui_cut_top(&area, GAP, 0);
    paint_clipboard_buttons(ui, &area, painter, cells, paste_place(map));
    ui_cut_top(&area, 2, 0);
    ui_toggle(ui, paint_toolbox_slot(&area), large, &map->large_tiles);
}

static void arrow_keys(MapEditor *map, Cells *cells)
{
    Ui *ui = &map->context->ui;
    int dx, dy;
    ui_hint(ui, "Arrows", "Pan, move or drive");
    if (map->painter.tool != TOOL_TEST_BOX && ui_arrow(ui, 0, &dx, &dy)) {
        if (map->painter.selection.w)
            painter_move(&map->painter, cells, dx, dy);
        else
            map_viewport_scroll_to(&map->viewport, map->viewport.scroll.x + dx * PAN_STEP,
                                   map->viewport.scroll.y + dy * PAN_STEP);
    }
    ui_hint(ui, "Shift+Arrows", "Next tile");
    if (ui_arrow(ui, WITH_SHIFT, &dx, &dy)) {
        Rect tiles = map->stamp_source;
        tiles.x = clamp_int(tiles.x + dx, 0, SHEET_TILES - tiles.w);
        tiles.y = clamp_int(tiles.y + dy, 0, SHEET_TILES - tiles.h);
        choose_stamp(map, tiles);
    }
}

static void draw_stamp(Canvas *canvas, const uint8_t *rom, const Patch *brush, Spot at, int zoom)
{
    for (int y = 0; y < brush->h; y++) {
        for (int x = 0; x < brush->w; x++) {
            Rect cell = paint_on_canvas((Rect){x, y, 1, 1}, at, TILE_PIXELS * zoom);
            if (!brush->cells[y * brush->w + x])
                canvas_fill(canvas, cell, 0);
            else if (rect_overlap(cell, canvas->clip).w)
                paint_draw_tile(canvas, rom, brush->cells[y * brush->w + x], (Spot){cell.x, cell.y},
                                zoom);
        }
    }
}

static void draw_cursor(MapEditor *map, Spot at)
{
    const Painter *painter = &map->painter;
    const uint8_t *rom = map->context->document.rom;
    bool stamps = painter->tool == TOOL_PENCIL && !map->context->ui.held.w;
    Rect cells = {at.x, at.y, stamps ? painter->brush.w : 1, stamps ? painter->brush.h : 1};
    Rect shown = paint_on_canvas(cells, map_viewport_origin(&map->viewport),
                                 map_viewport_cell_size(&map->viewport));
    if (stamps)
        draw_stamp(map->context->ui.canvas, rom, &painter->brush, (Spot){shown.x, shown.y},
                   map->viewport.zoom);
    if (painter->tool < TOOL_PAN)
        paint_draw_marker(map->context->ui.canvas, shown, THEME_TEXT);
    edit_context_detail(map->context, "mget(%d, %d) = %d", at.x, at.y,
                        cells_tile_at(rom, at.x, at.y));
}

static void work_view(MapEditor *map, Cells *cells, Touch touch)
{
    const Ui *ui = &map->context->ui;
    Spot origin = map_viewport_origin(&map->viewport);
    PaintTool tool = touch.button == MOUSE_MIDDLE  ? TOOL_PAN
                     : touch.button == MOUSE_RIGHT ? TOOL_PICKER
                                                   : map->painter.tool;
    if (touch.wheel) {
        map_viewport_zoom_to(&map->viewport, map->viewport.zoom + (touch.wheel > 0 ? 1 : -1),
                             (Spot){ui->x, ui->y});
    } else if (tool == TOOL_PAN && touch.pressed) {
        map->pan_anchor = (Spot){map->viewport.scroll.x + ui->x, map->viewport.scroll.y + ui->y};
    } else if (tool == TOOL_PAN && touch.dragged) {
        map_viewport_scroll_to(&map->viewport, map->pan_anchor.x - ui->x,
                               map->pan_anchor.y - ui->y);
    } else if (tool == TOOL_TEST_BOX && touch.dragged) {
        Spot pixel = paint_cell_under(ui, origin, map->viewport.zoom);
        test_box_place(&map->box, pixel.x, pixel.y);
    } else if (tool < TOOL_PAN) {
        paint_with_mouse(&map->painter, cells, touch,
                         paint_cell_under(ui, origin, map_viewport_cell_size(&map->viewport)));
    }
}

static WallSettings level_in_view(const MapEditor *map)
{
    if (map->painter.tool == TOOL_TEST_BOX && map->box.placed)
        return test_box_level(&map->box, &map->context->levels);
    Spot origin = map_viewport_origin(&map->viewport), centre = map_viewport_centre(&map->viewport);
    int size = map_viewport_cell_size(&map->viewport);
    return level_walls_at(&map->context->levels, (centre.x - origin.x) / size,
                          (centre.y - origin.y) / size);
}

static void view(MapEditor *map, Cells *cells)
{
    Ui *ui = &map->context->ui;
    Touch touch =
        map->painter.tool == TOOL_TEST_BOX
            ? ui_area(ui, map->viewport.area, "Arrows", "drive the box. A click puts it there")
            : ui_area(ui, map->viewport.area, "Right drag",
                      "picks up a stamp. The middle button pans, the wheel zooms");
    work_view(map, cells, touch);
    if (!ui->drawing)
        return;
    canvas_frame(ui->canvas, rect_inset(map->viewport.area, -1), THEME_HOVER);
    Rect clip = canvas_clip(ui->canvas, map->viewport.area);
    map_viewport_draw(&map->viewport, ui->canvas, cells->rom, &map->context->levels);
    WallSettings level = level_in_view(map);
    map_viewport_draw_fence(&map->viewport, ui->canvas, &level);
    if (map->painter.tool == TOOL_TEST_BOX && map->box.placed)
        map_viewport_draw_box(&map->viewport, ui->canvas, &map->box);
    Spot at = paint_cell_under(ui, map_viewport_origin(&map->viewport),
                               map_viewport_cell_size(&map->viewport));
    if (touch.hovered && rect_holds(cells->bounds, at.x, at.y))
        draw_cursor(map, at);
    if (map->painter.selection.w)
        paint_draw_selection(ui->canvas,
                             paint_on_canvas(map->painter.selection,
                                             map_viewport_origin(&map->viewport),
                                             map_viewport_cell_size(&map->viewport)),
                             map->context->ticks);
    ui->canvas->clip = clip;
}

static void sheet(MapEditor *map, Rect area)
{
    const Patch *brush = &map->painter.brush;
    Rect first = {brush->cells[0] % SHEET_TILES, brush->cells[0] / SHEET_TILES, 1, 1};
    Rect source = map->stamp_source;
    bool from_sheet =
        source.x == first.x && source.y == first.y && source.w == brush->w && source.h == brush->h;
    Rect marked = from_sheet ? source : brush->w * brush->h == 1 ? first : (Rect){0};
    Rect chosen = tile_picker_work(&map->picker, map->context, area, marked);
    if (chosen.w && chosen.h)
        choose_stamp(map, chosen);
}

static void overview(MapEditor *map, Rect area)
{
    Ui *ui = &map->context->ui;
    if (ui_area(ui, area, "Arrows", "The whole map: click to go there").dragged)
        map_viewport_scroll_to(
            &map->viewport,
            (ui->x - area.x) * map_viewport_cell_size(&map->viewport) - map->viewport.area.w / 2,
            (ui->y - area.y) * map_viewport_cell_size(&map->viewport) - map->viewport.area.h / 2);
    if (ui->drawing)
        map_viewport_draw_overview(&map->viewport, ui->canvas, map->context->document.rom, area);
}

static void view_controls(MapEditor *map, Rect *area)
{
    static const Control walls = {"Walls", ICON_WALLS, 'w',
                                  "Show the walls as collision sees them: red is solid, blue is "
                                  "one-way"},
                         grid = {"Grid", ICON_GRID, 'g', "Show the cells, and each screenful"};
    static const Stepper zoom = {
        "Zoom", 'z', 'x', 1, MAP_MOST_ZOOM, "Zoom out or in, as the wheel does", "Zoom"};
    Ui *ui = &map->context->ui;
    Rect row = ui_cut_top(area, BUTTON_HEIGHT, 3);
    ui_toggle(ui, ui_column(row, 0, 2, 2), walls, &map->viewport.show_walls);
    ui_toggle(ui, ui_column(row, 1, 2, 2), grid, &map->viewport.grid);
    map_viewport_zoom_to(
        &map->viewport,
        ui_stepper(ui, ui_cut_top(area, BUTTON_HEIGHT, GAP), zoom, map->viewport.zoom),
        map_viewport_centre(&map->viewport));
}

static void test_box_controls(MapEditor *map, Rect area)
{
    static const Control gravity = {"Gravity", ICON_NONE, 'y',
                                    "The box falls and climbs slopes. Up jumps, and down drops "
                                    "through one-way tiles"};
    static const Stepper width = {"W", WITH_SHIFT | 'q',  WITH_SHIFT | 'w', 1,
                                  32,  "The box's width", "Box width"},
                         height = {"H", WITH_SHIFT | 'a',   WITH_SHIFT | 's', 1,
                                   32,  "The box's height", "Box height"};
    Ui *ui = &map->context->ui;
    TestBox *box = &map->box;
    ui_toggle(ui, ui_cut_top(&area, BUTTON_HEIGHT, 3), gravity, &box->gravity);
    Rect row = ui_cut_top(&area, BUTTON_HEIGHT, 0);
    box->width = ui_stepper(ui, ui_column(row, 0, 2, GAP), width, box->width);
    box->height = ui_stepper(ui, ui_column(row, 1, 2, GAP), height, box->height);
    if (!box->placed)
        test_box_place(box,
                       (map->viewport.scroll.x + map->viewport.area.w / 2) / map->viewport.zoom,
                       (map->viewport.scroll.y + map->viewport.area.h / 2) / map->viewport.zoom);
    edit_context_detail(map->context, "box at %d, %d", (int)(box->place[AXIS_X] >> COORD_SHIFT),
                        (int)(box->place[AXIS_Y] >> COORD_SHIFT));
}

static void stamp_picture(MapEditor *map, Rect area)
{
    Canvas *canvas = map->context->ui.canvas;
    const Patch *brush = &map->painter.brush;
    Rect words = ui_cut_left(&area, 70, 0);
    letter_text(canvas, words.x, words.y + 2, THEME_DIM, "Stamp");
    if (brush->w * brush->h == 1)
        letter_printf(canvas, words.x, words.y + 16, THEME_TEXT, "tile %d", brush->cells[0]);
    else
        letter_printf(canvas, words.x, words.y + 16, THEME_TEXT, "%d by %d", brush->w, brush->h);
    int zoom = clamp_int(min_int(area.w / brush->w, area.h / brush->h) / TILE_PIXELS, 1, 4);
    Rect clip = canvas_clip(canvas, area);
    draw_stamp(canvas, map->context->document.rom, brush, (Spot){area.x, area.y}, zoom);
    canvas->clip = clip;
}

/* Beside large tiles there is room for the overview and the controls to stand side by side. */
static Rect sheet_and_overview(MapEditor *map, Rect side)
{
    int size = side.w / SHEET_TILES;
    bool is_wide = side.w > SHEET_PIXELS;
    int rows = is_wide ? clamp_int((side.h - CONTROLS_HEIGHT) / size, 1, SHEET_TILES) : SHEET_TILES;
    sheet(map, ui_cut_top(&side, rows * size, GAP));
    Rect place = is_wide ? ui_cut_left(&side, MAP_COLUMNS, GAP) : ui_cut_top(&side, MAP_ROWS, GAP);
    overview(map, (Rect){place.x, place.y, MAP_COLUMNS, MAP_ROWS});
    return side;
}

static void on_work(void *state, Rect area)
{
    MapEditor *map = state;
    Cells cells = {map->context->document.rom, .is_map = true,
                   .bounds = {0, 0, MAP_COLUMNS, MAP_ROWS},
                   .guarded = !map->viewport.shared_allowed, .locked = map->context->map_is_tiled};
    int sheet_side = SHEET_PIXELS * (map->large_tiles && area.w >= LARGE_TILES_WIDTH ? 2 : 1);
    Rect tools = ui_cut_left(&area, TOOLBOX_WIDTH, 8), side = ui_cut_right(&area, sheet_side, 8);
    map->viewport.area = rect_inset(area, 1);
    toolbox(map, tools, &cells);
    arrow_keys(map, &cells);
    view(map, &cells);

    side.y++;
    side = sheet_and_overview(map, side);
    view_controls(map, &side);
    if (map->painter.tool == TOOL_TEST_BOX)
        test_box_controls(map, side);
    else if (map->context->ui.drawing)
        stamp_picture(map, side);

    if (cells.refused && cells.locked)
        edit_context_say(
            map->context,
            "This map comes from map.tmx. Change it in Tiled, and it shows here at once");
    map->shared_refused |= cells.refused && !cells.locked;
    if (map->shared_refused && !map->context->ui.held.w) {
        map->shared_refused = false;
        map->context->tab_has_question = true;
    }
}

static void on_tick(void *state, bool covered)
{
    MapEditor *map = state;
    if (covered || map->painter.tool != TOOL_TEST_BOX || !map->box.placed ||
        map->context->ui.held.w)
        return;
    WallSettings settings = test_box_level(&map->box, &map->context->levels);
    Walls walls;
    test_box_walls(&walls, &settings, map->context->document.rom);
    if (!test_box_step(&map->box, &walls))
        return;
    /* The view follows the box. */
    int x = (int)(map->box.place[AXIS_X] >> COORD_SHIFT) * map->viewport.zoom;
    int y = (int)(map->box.place[AXIS_Y] >> COORD_SHIFT) * map->viewport.zoom;
    map_viewport_scroll_to(&map->viewport,
                           clamp_int(map->viewport.scroll.x, x - map->viewport.area.w * 3 / 4,
                                     x - map->viewport.area.w / 5),
                           clamp_int(map->viewport.scroll.y, y - map->viewport.area.h * 3 / 4,
                                     y - map->viewport.area.h / 5));
}

static bool ask_about_shared_rows(void *state)
{
    enum { ALLOW };
    static const Control answers[] = {
        [ALLOW] = {"Allow it", ICON_NONE, 'a', "Let the tools paint on rows 32 to 63 from now on"},
        {"Leave them", ICON_NONE, KEY_ESCAPE, "Keep to rows 0 to 31"}};
    MapEditor *map = state;
    int answer = dialog_ask(
        map->context, "These rows are also sprites",
        "Rows 32 to 63 of the map and sprites 128 to 255 are the same memory, so painting "
        "there overwrites those sprites. Nothing has been painted there yet.",
        answers, COUNT_OF(answers));
    map->viewport.shared_allowed |= answer == ALLOW;
    return answer != DIALOG_NO_ANSWER;
}

static void track_arrow_keys(TestBox *box, const UiEvent *event)
{
    static const Side sides[] = {SIDE_LEFT, SIDE_RIGHT, SIDE_UP, SIDE_DOWN};
    bool is_key = event->type == UI_KEY_DOWN || event->type == UI_KEY_UP;
    if (is_key && event->key >= KEY_LEFT && event->key <= KEY_DOWN)
        box->arrows[sides[event->key - KEY_LEFT]] = event->type == UI_KEY_DOWN;
}

static bool on_message(void *state, const EditMessage *message)
{
    MapEditor *map = state;
    switch (message->type) {
    case EDIT_ENTERED: memset(map->box.arrows, 0, sizeof map->box.arrows); break;
    case EDIT_INPUT: track_arrow_keys(&map->box, message->event); break;
    case EDIT_DESELECT: painter_deselect(&map->painter); break;
    case EDIT_TILES_CHOSEN: choose_stamp(map, message->tiles); break;
    case EDIT_HISTORY_MOVED:
        map_viewport_show_change(&map->viewport, message->before, map->context->document.rom);
        break;
    default: break;
    }
    return false;
}

static void on_open(void *state, EditContext *context)
{
    MapEditor *map = state;
    map->context = context;
    map->viewport = (MapViewport){.zoom = 2, .grid = true, .show_walls = true};
    map->large_tiles = true;
    map->box.width = map->box.height = TILE_PIXELS;
    choose_stamp(map, (Rect){1, 0, 1, 1});
}

const EditorTab map_editor_tab = {
    .button = {"Map", ICON_NONE, KEY_F6, "Paint the map with sprites"},
    .state_size = sizeof(MapEditor),
    .open = on_open,
    .work = on_work,
    .tick = on_tick,
    .receive = on_message,
    .ask = ask_about_shared_rows,
};
