#include "editors/paint_parts.h"

#include "base/palette.h"

static const Control tools[] = {
    [TOOL_PENCIL] = {"Pencil", ICON_PENCIL, 'p', "Paint where you drag"},
    [TOOL_FILL] = {"Fill", ICON_FILL, 'f', "Fill an area that is all the same"},
    [TOOL_LINE] = {"Line", ICON_LINE, 'l', "Drag a straight line"},
    [TOOL_RECTANGLE] = {"Rectangle", ICON_RECTANGLE, 'r', "Drag a rectangle"},
    [TOOL_ELLIPSE] = {"Ellipse", ICON_ELLIPSE, 'e', "Drag an ellipse or a circle"},
    [TOOL_PICKER] = {"Picker", ICON_PICKER, 'i',
                     "Pick up what to paint with. The right button does this with any tool"},
    [TOOL_SELECT] = {"Select", ICON_SELECT, 's',
                     "Drag to select, then drag the selection or move it with the arrow keys"},
    [TOOL_PAN] = {"Pan", ICON_PAN, 'h', "Drag the map. The middle button does this with any tool"},
    [TOOL_TEST_BOX] = {"Test box", ICON_TEST_BOX, 'b',
                       "Click to place a box, then drive it into the walls with the arrow keys"},
};

Rect paint_toolbox_slot(Rect *toolbox)
{
    return ui_cut_top(toolbox, BUTTON_HEIGHT, 1);
}

void paint_tool_button(Ui *ui, Rect *toolbox, Painter *painter, PaintTool tool)
{
    ButtonState state = painter->tool == tool ? BUTTON_CHOSEN : BUTTON_PLAIN;
    if (!ui_button(ui, paint_toolbox_slot(toolbox), tools[tool], state))
        return;
    painter->tool = tool;
    if (tool != TOOL_PAN)
        painter_deselect(painter);
}

void paint_clipboard_buttons(Ui *ui, Rect *toolbox, Painter *painter, Cells *cells, Spot paste_at)
{
    static const Control copy = {"Copy", ICON_COPY, WITH_CTRL | 'c', "Copy the selection"},
                         cut = {"Cut", ICON_CUT, WITH_CTRL | 'x',
                                "Copy the selection and clear it"},
                         paste = {"Paste", ICON_PASTE, WITH_CTRL | 'v',
                                  "Paste, then drag it into place"},
                         clear = {"Clear", ICON_CLEAR, KEY_DELETE, "Clear the selection"};
    /* A whole sprite counts as selected. The whole map does not. */
    ButtonState state = cells->is_map && !painter->selection.w ? BUTTON_DISABLED : BUTTON_PLAIN;
    if (ui_button(ui, paint_toolbox_slot(toolbox), copy, state))
        painter_copy(painter, cells);
    if (ui_button(ui, paint_toolbox_slot(toolbox), cut, state)) {
        painter_copy(painter, cells);
        painter_erase(painter, cells);
    }
    if (ui_button(ui, paint_toolbox_slot(toolbox), paste,
                  painter->clipboard.w ? BUTTON_PLAIN : BUTTON_DISABLED))
        painter_paste(painter, cells, paste_at);
    if (ui_button(ui, paint_toolbox_slot(toolbox), clear, state) ||
        (state == BUTTON_PLAIN && ui_key(ui, KEY_BACKSPACE)))
        painter_erase(painter, cells);
    ui_hint(ui, "Esc", "Select nothing");
    if (ui_key(ui, KEY_ESCAPE))
        painter_deselect(painter);
}

void paint_with_mouse(Painter *painter, Cells *cells, Touch touch, Spot at)
{
    if (touch.pressed)
        painter_press(painter, cells, at, touch.button == MOUSE_RIGHT);
    else if (touch.dragged)
        painter_drag(painter, cells, at);
    else if (touch.released)
        painter_release(painter);
}

static int divide_down(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

Spot paint_cell_under(const Ui *ui, Spot origin, int size)
{
    return (Spot){divide_down(ui->x - origin.x, size), divide_down(ui->y - origin.y, size)};
}

Rect paint_on_canvas(Rect cells, Spot origin, int size)
{
    return (Rect){origin.x + cells.x * size, origin.y + cells.y * size, cells.w * size,
                  cells.h * size};
}

void paint_draw_sheet(Canvas *canvas, const uint8_t *rom, Rect source, Spot at, int zoom)
{
    Colour row[SHEET_PIXELS];
    source = rect_overlap(source, (Rect){0, 0, SHEET_PIXELS, SHEET_PIXELS});
    for (int y = 0; y < source.h; y++) {
        for (int x = 0; x < source.w; x++)
            row[x] = palette_rgb[cells_sheet_pixel(rom, source.x + x, source.y + y)];
        canvas_blit(canvas, at.x, at.y + y * zoom, row, source.w, 1, zoom);
    }
}

void paint_draw_tile(Canvas *canvas, const uint8_t *rom, int tile, Spot at, int zoom)
{
    Rect place = {tile % SHEET_TILES, tile / SHEET_TILES, 1, 1};
    paint_draw_sheet(canvas, rom, paint_on_canvas(place, (Spot){0}, TILE_PIXELS), at, zoom);
}

void paint_draw_grid(Canvas *canvas, Rect rect, int spacing, int strength)
{
    for (int x = spacing; x < rect.w; x += spacing)
        canvas_tint(canvas, (Rect){rect.x + x, rect.y, 1, rect.h}, THEME_FAINT, strength);
    for (int y = spacing; y < rect.h; y += spacing)
        canvas_tint(canvas, (Rect){rect.x, rect.y + y, rect.w, 1}, THEME_FAINT, strength);
}

void paint_draw_marker(Canvas *canvas, Rect rect, Colour colour)
{
    canvas_frame(canvas, rect_inset(rect, -2), THEME_WELL);
    canvas_frame(canvas, rect_inset(rect, -1), colour);
}

void paint_draw_selection(Canvas *canvas, Rect rect, unsigned ticks)
{
    enum { DASH = 3, TICKS_A_PIXEL = 8 };
    int shift = ticks / TICKS_A_PIXEL % (2 * DASH);
    canvas_frame(canvas, rect, THEME_WELL);
    for (int i = 0; i < max_int(rect.w, rect.h); i++) {
        if ((i + shift) / DASH % 2)
            continue;
        int x = rect.x + min_int(i, rect.w - 1), y = rect.y + min_int(i, rect.h - 1);
        canvas_plot(canvas, x, rect.y, THEME_TEXT);
        canvas_plot(canvas, x, rect.y + rect.h - 1, THEME_TEXT);
        canvas_plot(canvas, rect.x, y, THEME_TEXT);
        canvas_plot(canvas, rect.x + rect.w - 1, y, THEME_TEXT);
    }
}
