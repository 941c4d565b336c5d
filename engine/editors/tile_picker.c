#include "editors/tile_picker.h"

#include <string.h>

#include "editors/paint_parts.h"

static const Rect all_tiles = {0, 0, SHEET_TILES, SHEET_TILES};

/* Tiles that were chosen in some other way are brought into view. */
static void scroll(TilePicker *picker, int rows, int wheel, Rect marked)
{
    if (marked.w && memcmp(&marked, &picker->marked, sizeof marked) != 0)
        picker->top_row = min_int(max_int(picker->top_row, marked.y + marked.h - rows), marked.y);
    picker->marked = marked;
    picker->top_row = clamp_int(picker->top_row - wheel, 0, SHEET_TILES - rows);
}

static void draw(const TilePicker *picker, EditContext *context, Rect area, Spot origin)
{
    Canvas *canvas = context->ui.canvas;
    int size = area.w / SHEET_TILES, rows = area.h / size;
    canvas_frame(canvas, rect_inset(area, -1), THEME_HOVER);
    paint_draw_sheet(canvas, context->document.rom,
                     (Rect){0, picker->top_row * TILE_PIXELS, SHEET_PIXELS, rows * TILE_PIXELS},
                     (Spot){area.x, area.y}, size / TILE_PIXELS);
    if (rows < SHEET_TILES)
        canvas_fill(canvas,
                    (Rect){area.x + area.w + 2, area.y + area.h * picker->top_row / SHEET_TILES, 2,
                           area.h * rows / SHEET_TILES},
                    THEME_DIM);
    Rect clip = canvas_clip(canvas, rect_inset(area, -2));
    if (picker->marked.w)
        paint_draw_marker(canvas, paint_on_canvas(picker->marked, origin, size), THEME_TEXT);
    canvas->clip = clip;
}

Rect tile_picker_work(TilePicker *picker, EditContext *context, Rect area, Rect marked)
{
    Ui *ui = &context->ui;
    int size = area.w / SHEET_TILES;
    Touch touch =
        ui_area(ui, area, "Shift+Arrows", "Choose a tile, or drag for a stamp of several");
    scroll(picker, area.h / size, (touch.wheel > 0) - (touch.wheel < 0), marked);
    Spot origin = {area.x, area.y - picker->top_row * size},
         at = paint_cell_under(ui, origin, size);
    if (touch.pressed)
        picker->anchor = at;
    if (ui->drawing)
        draw(picker, context, area, origin);
    if (ui->drawing && touch.hovered && rect_holds(all_tiles, at.x, at.y))
        edit_context_detail(context, "tile %d", at.y * SHEET_TILES + at.x);
    return touch.dragged ? rect_overlap(cells_between(picker->anchor, at), all_tiles) : (Rect){0};
}
