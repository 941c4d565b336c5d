#include "editors/painter.h"

#include <assert.h>

static Spot corner(Rect rect)
{
    return (Spot){rect.x, rect.y};
}

static Rect target(const Painter *painter, const Cells *cells)
{
    return painter->selection.w ? painter->selection : cells->bounds;
}

void painter_select(Painter *painter, Rect area)
{
    painter->selection = area.w && area.h ? area : (Rect){0};
    painter->floating = false;
}

void painter_deselect(Painter *painter)
{
    painter_select(painter, (Rect){0});
}

static void remember_beneath(Painter *painter, const Cells *cells)
{
    cells_take(cells, cells->bounds, &painter->beneath);
}

static void restore_beneath(const Painter *painter, Cells *cells)
{
    cells_put(cells, corner(cells->bounds), &painter->beneath, true);
}

static void lift(Painter *painter, Cells *cells)
{
    if (painter->floating)
        return;
    painter->selection = target(painter, cells);
    cells_take(cells, painter->selection, &painter->lifted);
    cells_clear(cells, painter->selection);
    remember_beneath(painter, cells);
    painter->floating = true;
    painter->opaque = false;
}

static void set_down(Painter *painter, Cells *cells, Spot at)
{
    assert(painter->floating);
    painter->selection = (Rect){at.x, at.y, painter->lifted.w, painter->lifted.h};
    restore_beneath(painter, cells);
    cells_put(cells, at, &painter->lifted, painter->opaque);
}

void painter_move(Painter *painter, Cells *cells, int dx, int dy)
{
    lift(painter, cells);
    set_down(painter, cells, (Spot){painter->selection.x + dx, painter->selection.y + dy});
}

void painter_turn(Painter *painter, Cells *cells, Turn turn)
{
    bool had_selection = painter->selection.w;
    lift(painter, cells);
    patch_turn(&painter->lifted, turn);
    Rect old = painter->selection;
    set_down(painter, cells, corner(rect_centred(old, painter->lifted.w, painter->lifted.h)));
    if (!had_selection)
        painter_deselect(painter);
}

void painter_copy(Painter *painter, const Cells *cells)
{
    if (painter->floating)
        painter->clipboard = painter->lifted;
    else
        cells_take(cells, target(painter, cells), &painter->clipboard);
}

void painter_erase(Painter *painter, Cells *cells)
{
    if (painter->floating)
        restore_beneath(painter, cells);
    else
        cells_clear(cells, target(painter, cells));
    painter_deselect(painter);
}

void painter_paste(Painter *painter, Cells *cells, Spot at)
{
    remember_beneath(painter, cells);
    painter->lifted = painter->clipboard;
    painter->floating = painter->opaque = true;
    set_down(painter, cells, at);
    /* A paste that fills the whole sprite cannot be moved, so it is not left selected. */
    if (painter->lifted.w == cells->bounds.w && painter->lifted.h == cells->bounds.h)
        painter_deselect(painter);
    else
        painter->tool = TOOL_SELECT;
}

void painter_press(Painter *painter, Cells *cells, Spot at, bool picking)
{
    painter->drag_tool = picking ? TOOL_PICKER : painter->tool;
    painter->start = painter->last = at;
    painter->moving =
        painter->drag_tool == TOOL_SELECT && rect_holds(painter->selection, at.x, at.y);
    if (painter->moving)
        return;
    painter_deselect(painter);
    remember_beneath(painter, cells);
    if (painter->drag_tool == TOOL_FILL)
        cells_flood(cells, at, &painter->brush);
    else
        painter_drag(painter, cells, at);
}

/* On the map, a drag picks up a stamp of several tiles. */
static void pick(Painter *painter, const Cells *cells, Spot to)
{
    Rect area = rect_overlap(cells_between(cells->is_map ? painter->start : to, to), cells->bounds);
    if (area.w && area.h)
        cells_take(cells, area, &painter->brush);
    if (cells->is_map)
        painter_select(painter, area);
}

void painter_drag(Painter *painter, Cells *cells, Spot to)
{
    Spot start = painter->start, last = painter->last;
    bool moved = to.x != last.x || to.y != last.y;
    painter->last = to;
    switch (painter->drag_tool) {
    case TOOL_PENCIL: cells_stroke(cells, start, last, to, &painter->brush); break;
    case TOOL_LINE:
        restore_beneath(painter, cells);
        cells_line(cells, start, to, &painter->brush);
        break;
    case TOOL_RECTANGLE:
    case TOOL_ELLIPSE:
        restore_beneath(painter, cells);
        cells_shape(cells, start, to, &painter->brush, painter->drag_tool == TOOL_ELLIPSE,
                    painter->filled);
        break;
    case TOOL_PICKER: pick(painter, cells, to); break;
    case TOOL_SELECT:
        if (moved && painter->moving)
            painter_move(painter, cells, to.x - last.x, to.y - last.y);
        else if (moved)
            painter_select(painter, rect_overlap(cells_between(start, to), cells->bounds));
        break;
    default: break;
    }
}

void painter_release(Painter *painter)
{
    if (painter->drag_tool != TOOL_PICKER)
        return;
    painter_deselect(painter);
    if (painter->tool >= TOOL_PICKER)
        painter->tool = TOOL_PENCIL;
}
