/* The tab in which sprites are drawn, flagged and animated. */
#include <stdio.h>

#include "base/palette.h"
#include "editors/editor_tab.h"
#include "editors/paint_parts.h"
#include "ui/words.h"

enum { MOST_TILES = 4, SHEET_ZOOM = 2, SHEET_SHOWN = SHEET_PIXELS * SHEET_ZOOM };
enum { HEADER_HEIGHT = 15, FOOTER_HEIGHT = 40, COLOURS = 16, FLAGS = 8, FIRST_SHARED_ROW = 8 };
enum { FLAG_LABEL_SIZE = 48 };

typedef struct {
    EditContext *context;
    Painter painter;
    int tiles; /* along each side of what is edited */
    bool grid;
    bool animating;
    int first_frame, frames, frame_rate;
} SpriteEditor;

/* The tiles of the sheet that a sprite of the current size covers. */
static Rect tiles_of(const SpriteEditor *sprites, int sprite)
{
    int side = sprites->tiles;
    return (Rect){min_int(sprite % SHEET_TILES, SHEET_TILES - side),
                  min_int(sprite / SHEET_TILES, SHEET_TILES - side), side, side};
}

static Rect pixels_of(const SpriteEditor *sprites, int sprite)
{
    return paint_on_canvas(tiles_of(sprites, sprite), (Spot){0}, TILE_PIXELS);
}

static void choose_sprite(SpriteEditor *sprites, int column, int row)
{
    int last = SHEET_TILES - sprites->tiles;
    sprites->context->place.sprite =
        clamp_int(row, 0, last) * SHEET_TILES + clamp_int(column, 0, last);
    painter_deselect(&sprites->painter);
    Rect tiles = tiles_of(sprites, sprites->context->place.sprite);
    edit_context_post(sprites->context, (EditMessage){EDIT_TILES_CHOSEN, .tiles = tiles});
}

static void toolbox(SpriteEditor *sprites, Rect area, Cells *cells)
{
    static const Control filled = {"Filled", ICON_FILLED, WITH_SHIFT | 'f',
                                   "Fill the inside of rectangles and ellipses"};
    static const Control turns[] = {
        [TURN_FLIP_ACROSS] = {"Mirror", ICON_FLIP_ACROSS, 'h', "Flip left to right"},
        [TURN_FLIP_DOWN] = {"Flip", ICON_FLIP_DOWN, 'v', "Flip top to bottom"},
        [TURN_CLOCKWISE] = {"Rotate", ICON_ROTATE, 't', "Turn a quarter clockwise"}};
    Ui *ui = &sprites->context->ui;
    Painter *painter = &sprites->painter;
    for (PaintTool tool = TOOL_PENCIL; tool <= TOOL_SELECT; tool++)
        paint_tool_button(ui, &area, painter, tool);
    ui_cut_top(&area, GAP, 0);
    ui_toggle(ui, paint_toolbox_slot(&area), filled, &painter->filled);
    ui_cut_top(&area, GAP, 0);
    for (Turn turn = 0; turn < COUNT_OF(turns); turn++)
        if (ui_button(ui, paint_toolbox_slot(&area), turns[turn], BUTTON_PLAIN))
            painter_turn(painter, cells, turn);
    ui_cut_top(&area, GAP, 0);
    paint_clipboard_buttons(ui, &area, painter, cells, (Spot){cells->bounds.x, cells->bounds.y});
}

static void arrow_keys(SpriteEditor *sprites, Cells *cells)
{
    Ui *ui = &sprites->context->ui;
    Painter *painter = &sprites->painter;
    Rect tiles = tiles_of(sprites, sprites->context->place.sprite);
    int dx, dy;
    ui_hint(ui, "Arrows", "Next sprite, or move");
    if (ui_arrow(ui, 0, &dx, &dy)) {
        if (painter->selection.w)
            painter_move(painter, cells, dx, dy);
        else
            choose_sprite(sprites, tiles.x + dx * tiles.w, tiles.y + dy * tiles.h);
    }
    ui_hint(ui, "Ctrl+A", "Select all");
    if (ui_key(ui, WITH_CTRL | 'a')) {
        painter->tool = TOOL_SELECT;
        painter_select(painter, cells->bounds);
    }
}

static void view_buttons(SpriteEditor *sprites, Rect row)
{
    static const char *const sizes[MOST_TILES] = {"8x8", "16x16", "24x24", "32x32"};
    static const Control grid = {"Grid", ICON_GRID, 'g', "Show a line round each pixel"};
    Ui *ui = &sprites->context->ui;
    ui_toggle(ui, ui_cut_right(&row, ui_button_width(grid, 48), 0), grid, &sprites->grid);
    ui_hint(ui, "Ctrl+Shift+1-4", "Sprite size");
    for (int i = 0; i < MOST_TILES; i++) {
        Control size = {sizes[i], ICON_NONE, WITH_CTRL | WITH_SHIFT | ('1' + i),
                        "How much of the sheet to draw on at once"};
        if (ui_choice(ui, ui_cut_left(&row, 40, 1), size, sprites->tiles == i + 1)) {
            Rect tiles = tiles_of(sprites, sprites->context->place.sprite);
            sprites->tiles = i + 1;
            choose_sprite(sprites, tiles.x, tiles.y);
        }
    }
}

static void drawing_area(SpriteEditor *sprites, Rect area, Cells *cells)
{
    Ui *ui = &sprites->context->ui;
    Canvas *canvas = ui->canvas;
    Painter *painter = &sprites->painter;
    int zoom = area.w / cells->bounds.w;
    Rect shown = rect_centred(area, cells->bounds.w * zoom, cells->bounds.h * zoom);
    Spot origin = {shown.x - cells->bounds.x * zoom, shown.y - cells->bounds.y * zoom};
    Spot at = paint_cell_under(ui, origin, zoom);
    Touch touch = ui_area(ui, shown, "Right click", "picks a colour. The left button paints");
    if (touch.button != MOUSE_MIDDLE)
        paint_with_mouse(painter, cells, touch, at);
    if (!ui->drawing)
        return;

    canvas_frame(canvas, rect_inset(shown, -1), THEME_HOVER);
    Rect clip = canvas_clip(canvas, shown);
    paint_draw_sheet(canvas, cells->rom, cells->bounds, (Spot){shown.x, shown.y}, zoom);
    if (sprites->grid) {
        paint_draw_grid(canvas, shown, zoom, 50);
        paint_draw_grid(canvas, shown, zoom * TILE_PIXELS, 130);
    }
    if (touch.hovered && rect_holds(cells->bounds, at.x, at.y)) {
        paint_draw_marker(canvas,
                          rect_inset(paint_on_canvas(cells_between(at, at), origin, zoom), 1),
                          THEME_TEXT);
        edit_context_detail(sprites->context, "sget(%d, %d) = %d", at.x, at.y,
                            cells_sheet_pixel(cells->rom, at.x, at.y));
    }
    if (painter->selection.w)
        paint_draw_selection(canvas, paint_on_canvas(painter->selection, origin, zoom),
                             sprites->context->ticks);
    canvas->clip = clip;
}

static void palette(SpriteEditor *sprites, Rect row)
{
    static const char *const names[COLOURS] = {"Colour 0: black, and see-through in a sprite",
                                               "Colour 1: dark blue",
                                               "Colour 2: dark purple",
                                               "Colour 3: dark green",
                                               "Colour 4: brown",
                                               "Colour 5: dark grey",
                                               "Colour 6: light grey",
                                               "Colour 7: white",
                                               "Colour 8: red",
                                               "Colour 9: orange",
                                               "Colour 10: yellow",
                                               "Colour 11: green",
                                               "Colour 12: blue",
                                               "Colour 13: lavender",
                                               "Colour 14: pink",
                                               "Colour 15: peach"};
    Ui *ui = &sprites->context->ui;
    Painter *painter = &sprites->painter;
    ui_hint(ui, "0-7", "Colours 0 to 7");
    ui_hint(ui, "Shift+0-7", "Colours 8 to 15");
    canvas_frame(ui->canvas, rect_inset(row, -1), THEME_HOVER);
    for (int colour = 0; colour < COLOURS; colour++) {
        Rect swatch = ui_column(row, colour, COLOURS, 0);
        Control control = {"", ICON_NONE, (colour < 8 ? 0 : WITH_SHIFT) | ('0' + colour % 8),
                           names[colour]};
        if (ui_choice(ui, swatch, control, false)) {
            patch_single(&painter->brush, colour);
            painter->tool = painter->tool >= TOOL_PICKER ? TOOL_PENCIL : painter->tool;
        }
        canvas_fill(ui->canvas, swatch, palette_rgb[colour]);
    }
    Rect chosen = ui_column(row, painter->brush.cells[0], COLOURS, 0);
    canvas_frame(ui->canvas, chosen, THEME_WELL);
    paint_draw_marker(ui->canvas, chosen, THEME_TEXT);
}

/* Labels a flag's button with the meaning that the cart's wallset{} gives the flag. */
static Control flag_control(const WallSettings *walls, int flag, char label[FLAG_LABEL_SIZE])
{
    const char *meaning = "", *tip = "A flag for the game to read with fget()";
    if (walls->pixel_flags >> flag & 1) {
        meaning = " pixel";
        tip = "In this cart, a tile with this flag is solid wherever it is not colour 0";
    } else if (walls->oneway_flags >> flag & 1) {
        meaning = " one-way";
        tip = "In this cart, a tile with this flag blocks only from above";
    } else if (walls->wall_flags >> flag & 1) {
        meaning = " wall";
        tip = "In this cart, a tile with this flag is a wall";
    }
    snprintf(label, FLAG_LABEL_SIZE, "%d%s", flag, words_for(meaning));
    return (Control){label, ICON_NONE, WITH_CTRL | ('0' + flag), tip};
}

static void set_flag(uint8_t *rom, Rect tiles, int flag, bool on)
{
    for (int y = tiles.y; y < tiles.y + tiles.h; y++) {
        for (int x = tiles.x; x < tiles.x + tiles.w; x++) {
            uint8_t *flags = rom + MEM_FLAGS + y * SHEET_TILES + x;
            *flags = (*flags & ~(1 << flag)) | on << flag;
        }
    }
}

static void flag_buttons(SpriteEditor *sprites, Rect row)
{
    Ui *ui = &sprites->context->ui;
    uint8_t *rom = sprites->context->document.rom;
    char labels[FLAGS][FLAG_LABEL_SIZE];
    Control controls[FLAGS];
    int spare = row.w;
    for (int flag = 0; flag < FLAGS; flag++) {
        controls[flag] = flag_control(&sprites->context->walls, flag, labels[flag]);
        spare -= letter_width(labels[flag]);
    }
    if (spare > 100) {
        Rect label = ui_cut_left(&row, letter_width("Flags"), 4);
        letter_centred(ui->canvas, label, THEME_DIM, "Flags");
        spare -= label.w + 4;
    }
    ui_hint(ui, "Ctrl+0-7", "Flags");
    for (int flag = 0; flag < FLAGS; flag++) {
        int padding = ui_column((Rect){.w = spare}, flag, FLAGS, 1).w;
        bool on = rom[MEM_FLAGS + sprites->context->place.sprite] >> flag & 1;
        if (ui_choice(ui, ui_cut_left(&row, letter_width(labels[flag]) + padding, 1),
                      controls[flag], on))
            set_flag(rom, tiles_of(sprites, sprites->context->place.sprite), flag, !on);
    }
}

/* Frames follow each other along the sheet, and on into the next row that they fit in. */
static int frame_sprite(const SpriteEditor *sprites, int frame)
{
    int sprite = sprites->first_frame, side = sprites->tiles;
    for (; frame > 0; frame--) {
        bool fits = sprite % SHEET_TILES + 2 * side <= SHEET_TILES;
        sprite += fits ? side : SHEET_TILES * side - sprite % SHEET_TILES;
    }
    return sprite % (SHEET_TILES * SHEET_TILES);
}

static void sheet_heading(SpriteEditor *sprites, Rect row)
{
    int sprite = sprites->context->place.sprite;
    Rect tiles = tiles_of(sprites, sprite);
    Canvas *canvas = sprites->context->ui.canvas;
    int x = letter_printf(canvas, row.x, row.y + 2, THEME_TEXT, "Sprite %d", sprite) + 10;
    if (tiles.y + tiles.h > FIRST_SHARED_ROW)
        letter_text(canvas, x, row.y + 2, THEME_WARNING, "shared with map rows 32-63");
    else if (sprites->context->walls.tiles[sprite / 8] >> sprite % 8 & 1)
        letter_text(canvas, x, row.y + 2, COLOUR_WALL, "a wall in this cart, by number");
    else if (sprite == 0)
        letter_text(canvas, x, row.y + 2, THEME_DIM, "empty on the map");
}

static void sheet(SpriteEditor *sprites, Rect area)
{
    enum { TILE = TILE_PIXELS * SHEET_ZOOM };
    Ui *ui = &sprites->context->ui;
    Spot origin = {area.x, area.y}, at = paint_cell_under(ui, origin, TILE);
    Touch touch = ui_area(ui, area, "Arrows", "Choose the sprite to draw on");
    if (touch.dragged)
        choose_sprite(sprites, at.x, at.y);
    if (!ui->drawing)
        return;
    if (touch.hovered && rect_holds(area, ui->x, ui->y))
        edit_context_detail(sprites->context, "spr(%d)", at.y * SHEET_TILES + at.x);
    canvas_frame(ui->canvas, rect_inset(area, -1), THEME_HOVER);
    paint_draw_sheet(ui->canvas, sprites->context->document.rom,
                     (Rect){0, 0, SHEET_PIXELS, SHEET_PIXELS}, origin, SHEET_ZOOM);
    paint_draw_grid(ui->canvas, area, TILE, 30);
    canvas_tint(ui->canvas, (Rect){area.x, area.y + FIRST_SHARED_ROW * TILE, area.w, 1},
                THEME_WARNING, 90);
    for (int i = 0; sprites->animating && i < sprites->frames; i++) {
        Rect frame = paint_on_canvas(tiles_of(sprites, frame_sprite(sprites, i)), origin, TILE);
        canvas_frame(ui->canvas, frame, THEME_GOOD);
    }
    paint_draw_marker(
        ui->canvas,
        paint_on_canvas(tiles_of(sprites, sprites->context->place.sprite), origin, TILE),
        THEME_TEXT);
}

static void animation(SpriteEditor *sprites, Rect area)
{
    static const Stepper frames = {"Frames",
                                   WITH_SHIFT | 'q',
                                   WITH_SHIFT | 'w',
                                   2,
                                   16,
                                   "How many sprites the animation runs through",
                                   "Frames to animate"},
                         rate = {"Per second",
                                 WITH_SHIFT | 'a',
                                 WITH_SHIFT | 's',
                                 1,
                                 30,
                                 "How many frames it shows each second",
                                 "Animation speed"};
    Ui *ui = &sprites->context->ui;
    Rect preview_box = ui_cut_left(&area, area.h, GAP), top = ui_cut_top(&area, BUTTON_HEIGHT, 4);
    Control play = {"Animate", sprites->animating ? ICON_STOP : ICON_PLAY, ' ',
                    "Show this sprite and the next ones in turn, while you draw on any of them"};
    if (!sprites->animating)
        sprites->first_frame = sprites->context->place.sprite;
    ui_toggle(ui, ui_cut_left(&top, 70, 0), play, &sprites->animating);
    sprites->frames = ui_stepper(ui, ui_cut_right(&top, 85, 0), frames, sprites->frames);
    sprites->frame_rate = ui_stepper(ui, ui_cut_right(&area, 109, 0), rate, sprites->frame_rate);

    unsigned frame = sprites->context->ticks * sprites->frame_rate / EDITOR_RATE % sprites->frames;
    Rect source = pixels_of(sprites, frame_sprite(sprites, sprites->animating ? frame : 0));
    int zoom = MOST_TILES / sprites->tiles;
    Rect shown = rect_centred(preview_box, source.w * zoom, source.h * zoom);
    canvas_round(ui->canvas, preview_box, palette_rgb[0]);
    paint_draw_sheet(ui->canvas, sprites->context->document.rom, source, (Spot){shown.x, shown.y},
                     zoom);
}

static void on_work(void *state, Rect area)
{
    SpriteEditor *sprites = state;
    enum { SPACE = 16, STEP = MOST_TILES * TILE_PIXELS };
    enum { BESIDE = TOOLBOX_WIDTH + SHEET_SHOWN + 2 * SPACE };
    enum { ABOVE_AND_BELOW = HEADER_HEIGHT + 3 + FOOTER_HEIGHT + 4 };
    int side = min_int(area.w - BESIDE, area.h - ABOVE_AND_BELOW) / STEP * STEP;
    area = rect_centred(area, side + BESIDE, side + ABOVE_AND_BELOW);
    Cells cells = {sprites->context->document.rom,
                   .bounds = pixels_of(sprites, sprites->context->place.sprite)};
    toolbox(sprites, ui_cut_left(&area, TOOLBOX_WIDTH, SPACE), &cells);
    arrow_keys(sprites, &cells);

    Rect middle = ui_cut_left(&area, side, SPACE);
    view_buttons(sprites, ui_cut_top(&middle, HEADER_HEIGHT, 3));
    drawing_area(sprites, ui_cut_top(&middle, side, 4), &cells);
    palette(sprites, ui_cut_top(&middle, BUTTON_HEIGHT, 4));
    flag_buttons(sprites, middle);

    sheet_heading(sprites, ui_cut_top(&area, HEADER_HEIGHT, 3));
    sheet(sprites, ui_cut_top(&area, SHEET_SHOWN, 4));
    animation(sprites, ui_cut_top(&area, FOOTER_HEIGHT, 0));
}

static void on_open(void *state, EditContext *context)
{
    SpriteEditor *sprites = state;
    sprites->context = context;
    sprites->tiles = 1;
    sprites->grid = true;
    sprites->frames = 2;
    sprites->frame_rate = 6;
    patch_single(&sprites->painter.brush, 7);
    context->place.sprite = 1;
}

static bool on_message(void *state, const EditMessage *message)
{
    SpriteEditor *sprites = state;
    if (message->type == EDIT_DESELECT)
        painter_deselect(&sprites->painter);
    return false;
}

const EditorTab sprite_editor_tab = {
    .button = {"Sprites", ICON_NONE, KEY_F5, "Draw sprites and set their flags"},
    .state_size = sizeof(SpriteEditor),
    .open = on_open,
    .work = on_work,
    .receive = on_message,
};
