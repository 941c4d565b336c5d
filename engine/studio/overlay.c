#include "studio/overlay.h"

#include <stdio.h>

#include "console/console.h"
#include "machine/draw.h"
#include "machine/ram.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum {
    WALL_COLOUR = 0xff4060,
    ONEWAY_COLOUR = 0xffa030,
    BOX_COLOUR = 0x50ff80,
    SOLID_COLOUR = 0xd090ff,
    SWEEP_COLOUR = 0x50d0ff,
    CONTACT_COLOUR = 0xffff40,
    FAR_AWAY = 1 << 20 /* pixels; what lies further is drawn as if it were here */
};

typedef struct {
    Canvas *canvas;
    int zoom;
    const int *camera;
} View;

static int place(const View *view, Coord position, int axis)
{
    Coord on_screen = position - (Coord)view->camera[axis] * COORD_PIXEL;
    Coord limit = (Coord)FAR_AWAY * COORD_PIXEL;
    return (int)(coord_clamp(on_screen, -limit, limit) * view->zoom >> COORD_SHIFT);
}

static Rect rect_of(const View *view, const Hitbox *box)
{
    int x = place(view, box->low[AXIS_X], AXIS_X), y = place(view, box->low[AXIS_Y], AXIS_Y);
    return (Rect){x, y, place(view, box->high[AXIS_X], AXIS_X) - x,
                  place(view, box->high[AXIS_Y], AXIS_Y) - y};
}

static Rect edge_of(Rect rect, Side side, int thickness)
{
    if (side_axis(side) == AXIS_X)
        return (Rect){side == SIDE_LEFT ? rect.x : rect.x + rect.w - thickness, rect.y, thickness,
                      rect.h};
    return (Rect){rect.x, side == SIDE_UP ? rect.y : rect.y + rect.h - thickness, rect.w,
                  thickness};
}

static void mark_walls(const View *view, Kabe *kabe)
{
    Walls walls;
    collision_walls(kabe, &walls);
    uint8_t kinds[KABE_HEIGHT + 2][KABE_WIDTH + 2]; /* with a border, to find the edges */
    for (int y = 0; y < KABE_HEIGHT + 2; y++)
        for (int x = 0; x < KABE_WIDTH + 2; x++)
            kinds[y][x] =
                walls_at(&walls, view->camera[AXIS_X] + x - 1, view->camera[AXIS_Y] + y - 1);
    for (int i = 0; i < KABE_WIDTH * KABE_HEIGHT; i++) {
        int x = i % KABE_WIDTH + 1, y = i / KABE_WIDTH + 1, kind = kinds[y][x];
        if (kind == WALL_NONE)
            continue;
        Colour colour = kind == WALL_SOLID ? WALL_COLOUR : ONEWAY_COLOUR;
        Rect pixel = {(x - 1) * view->zoom, (y - 1) * view->zoom, view->zoom, view->zoom};
        canvas_tint(view->canvas, pixel, colour, 70);
        const int beside[] = {kinds[y][x - 1], kinds[y][x + 1], kinds[y - 1][x], kinds[y + 1][x]};
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (beside[side] != kind && (kind == WALL_SOLID || side == SIDE_UP))
                canvas_fill(view->canvas, edge_of(pixel, side, 1 + view->zoom / 4), colour);
    }
}

static void mark_box(const View *view, const Hitbox *box, Colour colour)
{
    Rect rect = rect_of(view, box);
    canvas_frame(view->canvas, rect, colour);
    canvas_frame(view->canvas, rect_inset(rect, view->zoom >= 4), colour);
}

static void mark_move(const View *view, const TraceMark *mark)
{
    Hitbox end = mark->box;
    hitbox_shift(&end, AXIS_X, mark->move[AXIS_X]);
    hitbox_shift(&end, AXIS_Y, mark->move[AXIS_Y]);
    Rect from = rect_of(view, &mark->box), to = rect_of(view, &end);
    int x = to.x + to.w / 2, y = to.y + to.h / 2;
    canvas_frame(view->canvas, from, SWEEP_COLOUR);
    canvas_frame(view->canvas, to, SWEEP_COLOUR);
    canvas_line(view->canvas, from.x + from.w / 2, from.y + from.h / 2, x, y, SWEEP_COLOUR);
    canvas_fill(view->canvas, (Rect){x - 2, y - 2, 5, 5}, SWEEP_COLOUR);
}

static void draw_mark(const View *view, const TraceMark *mark)
{
    Rect rect = rect_of(view, &mark->box);
    switch (mark->kind) {
    case TRACE_SOLID: mark_box(view, &mark->box, SOLID_COLOUR); break;
    case TRACE_BOX: mark_box(view, &mark->box, BOX_COLOUR); break;
    case TRACE_SWEEP:
    case TRACE_RAY: mark_move(view, mark); break;
    case TRACE_OVERLAP: canvas_tint(view->canvas, rect, CONTACT_COLOUR, 110); break;
    case TRACE_CONTACT:
        canvas_fill(view->canvas, edge_of(rect, mark->side, max_int(view->zoom * 3 / 4, 1)),
                    CONTACT_COLOUR);
        break;
    }
}

static bool is_on_screen(int x, int y)
{
    return rect_holds((Rect){0, 0, KABE_WIDTH, KABE_HEIGHT}, x, y);
}

/* Cells lie where wallset{} put the map. */
static int cell_at(const WallSettings *settings, const CollisionTrace *trace, int pixel, int axis)
{
    return (int)((pixel + trace->camera[axis] - (settings->origin[axis] >> COORD_SHIFT)) >> 3);
}

static void mark_cell(const View *view, Kabe *kabe, const CollisionTrace *trace, int x, int y)
{
    WallSettings settings = collision_settings(kabe);
    Hitbox cell;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord index = cell_at(&settings, trace, axis == AXIS_X ? x : y, axis);
        cell.low[axis] = settings.origin[axis] + index * COORD_CELL;
        cell.high[axis] = cell.low[axis] + COORD_CELL;
    }
    Rect pixel = {x * view->zoom, y * view->zoom, view->zoom, view->zoom};
    canvas_frame(view->canvas, rect_inset(rect_of(view, &cell), -1), THEME_WELL);
    canvas_frame(view->canvas, rect_of(view, &cell), THEME_TEXT);
    canvas_frame(view->canvas, rect_inset(pixel, -1), THEME_TEXT);
}

void overlay_mark(Canvas *picture, Kabe *kabe, const CollisionTrace *trace, int mouse_x,
                  int mouse_y)
{
    static const TraceKind back_to_front[] = {TRACE_SOLID, TRACE_SWEEP,   TRACE_RAY,
                                              TRACE_BOX,   TRACE_OVERLAP, TRACE_CONTACT};
    View view = {picture, picture->width / KABE_WIDTH, trace->camera};
    mark_walls(&view, kabe);
    for (size_t layer = 0; layer < COUNT_OF(back_to_front); layer++)
        for (int i = 0; i < trace->count; i++)
            if (trace->marks[i].kind == back_to_front[layer])
                draw_mark(&view, &trace->marks[i]);
    if (is_on_screen(mouse_x, mouse_y))
        mark_cell(&view, kabe, trace, mouse_x, mouse_y);
}

static int write_figure(Canvas *canvas, int x, int y, const char *name, const char *value)
{
    x = letter_text(canvas, x, y, THEME_DIM, name) + 5;
    return letter_text(canvas, x, y, THEME_TEXT, value) + 9;
}

static void write_pointed(Canvas *canvas, int x, int y, Kabe *kabe, const CollisionTrace *trace,
                          Pixel mouse)
{
    Machine *machine = &kabe->state.machine;
    WallSettings settings = collision_settings(kabe);
    int cell_x = settings.first_cell[AXIS_X] + cell_at(&settings, trace, mouse.x, AXIS_X);
    int cell_y = settings.first_cell[AXIS_Y] + cell_at(&settings, trace, mouse.y, AXIS_Y);
    int tile = map_get(machine, cell_x, cell_y);
    char text[48];
    snprintf(text, sizeof text, "%d,%d", mouse.x + trace->camera[AXIS_X],
             mouse.y + trace->camera[AXIS_Y]);
    x = write_figure(canvas, x, y, "pixel", text);
    snprintf(text, sizeof text, "%d,%d", cell_x, cell_y);
    x = write_figure(canvas, x, y, "cell", text);
    snprintf(text, sizeof text, "%d", tile);
    x = write_figure(canvas, x, y, "tile", text);
    int size = 0;
    for (int flag = 0; flag < 8; flag++)
        if (flags_get(machine, tile) >> flag & 1)
            size += snprintf(text + size, sizeof text - size, "%s%d", size ? "," : "", flag);
    write_figure(canvas, x, y, "flags", size ? text : "none");
}

static void write_legend(Canvas *canvas, int x, int y)
{
    static const struct {
        Colour colour;
        const char *name;
    } legend[] = {{WALL_COLOUR, "wall"},   {ONEWAY_COLOUR, "one-way"}, {BOX_COLOUR, "box"},
                  {SOLID_COLOUR, "other"}, {SWEEP_COLOUR, "move"},     {CONTACT_COLOUR, "hit"}};
    for (size_t i = 0; i < COUNT_OF(legend); i++)
        x = letter_printf(canvas, x, y, legend[i].colour, "■ %s", legend[i].name) + LETTER_WIDTH;
}

void overlay_explain(Canvas *canvas, Rect area, Kabe *kabe, const CollisionTrace *trace,
                     int mouse_x, int mouse_y, double seconds)
{
    area.h = OVERLAY_HEIGHT;
    canvas_fill(canvas, area, THEME_BACKDROP);
    int left = area.x + 6, x = left, y = area.y + 2;
    char text[48];
    snprintf(text, sizeof text, "%.2f ms", seconds * 1000);
    x = write_figure(canvas, x, y, "frame", text);
    snprintf(text, sizeof text, "%.2f",
             (double)kabe->state.machine.cycles * kabe_frame_rate(kabe) / CYCLES_PER_SECOND);
    x = write_figure(canvas, x, y, "stat(1)", text);
    snprintf(text, sizeof text, "%d,%d", trace->camera[AXIS_X], trace->camera[AXIS_Y]);
    write_figure(canvas, x, y, "camera", text);
    if (is_on_screen(mouse_x, mouse_y))
        write_pointed(canvas, left, y + LINE_HEIGHT, kabe, trace, (Pixel){mouse_x, mouse_y});
    else
        write_legend(canvas, left, y + LINE_HEIGHT);
}
