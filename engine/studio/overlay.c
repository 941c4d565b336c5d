#include "studio/overlay.h"

#include <math.h>
#include <stdio.h>

#include "kabe_debug.h"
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

enum { X, Y };

typedef struct {
    Canvas *canvas;
    int zoom;
    int camera[2];
} View;

static int place(const View *view, double position, int axis)
{
    double on_screen = fmax(-FAR_AWAY, fmin(FAR_AWAY, position - view->camera[axis]));
    return (int)floor(on_screen * view->zoom);
}

/* The mark's box on the canvas, after this share of its move. */
static Rect rect_of(const View *view, const KabeMark *mark, int share)
{
    int low[2], high[2];
    for (int axis = X; axis <= Y; axis++) {
        low[axis] = place(view, mark->low[axis] + share * mark->move[axis], axis);
        high[axis] = place(view, mark->high[axis] + share * mark->move[axis], axis);
    }
    return (Rect){low[X], low[Y], high[X] - low[X], high[Y] - low[Y]};
}

static Rect edge_of(Rect rect, KabeSide side, int thickness)
{
    switch (side) {
    case KABE_SIDE_LEFT: return (Rect){rect.x, rect.y, thickness, rect.h};
    case KABE_SIDE_RIGHT: return (Rect){rect.x + rect.w - thickness, rect.y, thickness, rect.h};
    case KABE_SIDE_UP: return (Rect){rect.x, rect.y, rect.w, thickness};
    default: return (Rect){rect.x, rect.y + rect.h - thickness, rect.w, thickness};
    }
}

static void mark_walls(const View *view, Kabe *kabe)
{
    uint8_t kinds[KABE_HEIGHT + 2][KABE_WIDTH + 2]; /* with a border, to find the edges */
    kabe_debug_walls(kabe, view->camera[X] - 1, view->camera[Y] - 1, KABE_WIDTH + 2,
                     KABE_HEIGHT + 2, (uint8_t *)kinds);
    for (int i = 0; i < KABE_WIDTH * KABE_HEIGHT; i++) {
        int x = i % KABE_WIDTH + 1, y = i / KABE_WIDTH + 1, kind = kinds[y][x];
        if (kind == KABE_WALL_NONE)
            continue;
        Colour colour = kind == KABE_WALL_SOLID ? WALL_COLOUR : ONEWAY_COLOUR;
        Rect pixel = {(x - 1) * view->zoom, (y - 1) * view->zoom, view->zoom, view->zoom};
        canvas_tint(view->canvas, pixel, colour, 70);
        const int beside[] = {kinds[y][x - 1], kinds[y][x + 1], kinds[y - 1][x], kinds[y + 1][x]};
        for (KabeSide side = KABE_SIDE_LEFT; side <= KABE_SIDE_DOWN; side++)
            if (beside[side] != kind && (kind == KABE_WALL_SOLID || side == KABE_SIDE_UP))
                canvas_fill(view->canvas, edge_of(pixel, side, 1 + view->zoom / 4), colour);
    }
}

/* Tints the circle that fits the square, from its rim inwards by `thickness`. */
static void tint_ring(Canvas *canvas, Rect square, int thickness, Colour colour, int strength)
{
    double outer = square.w / 2.0, inner = outer - thickness;
    Rect shown = rect_overlap(square, canvas->clip);
    for (int y = shown.y; y < shown.y + shown.h; y++) {
        double height = y + 0.5 - square.y - outer;
        int start = (int)lround(outer - sqrt(fmax(outer * outer - height * height, 0)));
        int end = (int)lround(outer - sqrt(fmax(inner * inner - height * height, 0)));
        canvas_tint(canvas, (Rect){square.x + start, y, end - start, 1}, colour, strength);
        canvas_tint(canvas, (Rect){square.x + square.w - end, y, end - start, 1}, colour, strength);
    }
}

static void outline(const View *view, Rect rect, bool round, int thickness, Colour colour)
{
    if (round)
        tint_ring(view->canvas, rect, thickness, colour, 255);
    for (int i = 0; i < thickness && !round; i++)
        canvas_frame(view->canvas, rect_inset(rect, i), colour);
}

static void mark_move(const View *view, const KabeMark *mark, Colour colour)
{
    Rect from = rect_of(view, mark, 0), to = rect_of(view, mark, 1);
    int x = to.x + to.w / 2, y = to.y + to.h / 2;
    outline(view, from, mark->round, 1, colour);
    outline(view, to, mark->round, 1, colour);
    canvas_line(view->canvas, from.x + from.w / 2, from.y + from.h / 2, x, y, colour);
    canvas_fill(view->canvas, (Rect){x - 2, y - 2, 5, 5}, colour);
}

static void draw_mark(const View *view, const KabeMark *mark)
{
    Rect rect = rect_of(view, mark, 0);
    int thickness = view->zoom >= 4 ? 2 : 1;
    switch (mark->kind) {
    case KABE_MARK_SOLID: outline(view, rect, mark->round, thickness, SOLID_COLOUR); break;
    case KABE_MARK_BOX: outline(view, rect, mark->round, thickness, BOX_COLOUR); break;
    case KABE_MARK_PATH: mark_move(view, mark, BOX_COLOUR); break;
    case KABE_MARK_SWEEP:
    case KABE_MARK_RAY: mark_move(view, mark, SWEEP_COLOUR); break;
    case KABE_MARK_OVERLAP:
        if (mark->round)
            tint_ring(view->canvas, rect, rect.w / 2, CONTACT_COLOUR, 110);
        else
            canvas_tint(view->canvas, rect, CONTACT_COLOUR, 110);
        break;
    case KABE_MARK_CONTACT:
        canvas_fill(view->canvas, edge_of(rect, mark->side, max_int(view->zoom * 3 / 4, 1)),
                    CONTACT_COLOUR);
        break;
    }
}

static bool is_on_screen(int x, int y)
{
    return rect_holds((Rect){0, 0, KABE_WIDTH, KABE_HEIGHT}, x, y);
}

static void mark_cell(const View *view, Kabe *kabe, int x, int y)
{
    KabeCell cell = kabe_debug_cell_at(kabe, x + view->camera[X], y + view->camera[Y]);
    Rect square = {place(view, cell.corner[X], X), place(view, cell.corner[Y], Y), 8 * view->zoom,
                   8 * view->zoom};
    Rect pixel = {x * view->zoom, y * view->zoom, view->zoom, view->zoom};
    canvas_frame(view->canvas, rect_inset(square, -1), THEME_WELL);
    canvas_frame(view->canvas, square, THEME_TEXT);
    canvas_frame(view->canvas, rect_inset(pixel, -1), THEME_TEXT);
}

void overlay_mark(Canvas *picture, Kabe *kabe, int mouse_x, int mouse_y)
{
    static const KabeMarkKind back_to_front[] = {
        KABE_MARK_SOLID, KABE_MARK_PATH,    KABE_MARK_SWEEP,  KABE_MARK_RAY,
        KABE_MARK_BOX,   KABE_MARK_OVERLAP, KABE_MARK_CONTACT};
    View view = {.canvas = picture, .zoom = picture->width / KABE_WIDTH};
    kabe_debug_camera(kabe, view.camera);
    mark_walls(&view, kabe);
    KabeMark mark;
    for (size_t layer = 0; layer < COUNT_OF(back_to_front); layer++)
        for (int i = 0; kabe_debug_mark(kabe, i, &mark); i++)
            if (mark.kind == back_to_front[layer])
                draw_mark(&view, &mark);
    if (is_on_screen(mouse_x, mouse_y))
        mark_cell(&view, kabe, mouse_x, mouse_y);
}

static int write_figure(Canvas *canvas, int x, int y, const char *name, const char *value)
{
    x = letter_text(canvas, x, y, THEME_DIM, name) + 5;
    return letter_text(canvas, x, y, THEME_TEXT, value) + 9;
}

static void write_pointed(Canvas *canvas, int x, int y, Kabe *kabe, int world_x, int world_y)
{
    KabeCell cell = kabe_debug_cell_at(kabe, world_x, world_y);
    char text[48];
    snprintf(text, sizeof text, "%d,%d", world_x, world_y);
    x = write_figure(canvas, x, y, "pixel", text);
    snprintf(text, sizeof text, "%d,%d", cell.cell[X], cell.cell[Y]);
    x = write_figure(canvas, x, y, "cell", text);
    snprintf(text, sizeof text, "%d", cell.tile);
    x = write_figure(canvas, x, y, "tile", text);
    int size = 0;
    for (int flag = 0; flag < 8; flag++)
        if (cell.flags >> flag & 1)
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
        x = letter_text(canvas, letter_literal(canvas, x, y, legend[i].colour, "■ "), y,
                        legend[i].colour, legend[i].name) +
            LETTER_WIDTH;
}

void overlay_explain(Canvas *canvas, Rect area, Kabe *kabe, int mouse_x, int mouse_y,
                     double seconds)
{
    area.h = OVERLAY_HEIGHT;
    canvas_fill(canvas, area, THEME_BACKDROP);
    int left = area.x + 6, x = left, y = area.y + 2, camera[2];
    kabe_debug_camera(kabe, camera);
    char text[48];
    snprintf(text, sizeof text, "%.2f ms", seconds * 1000);
    x = write_figure(canvas, x, y, "frame", text);
    snprintf(text, sizeof text, "%.2f", kabe_debug_cart_state(kabe).load);
    x = write_figure(canvas, x, y, "stat(1)", text);
    snprintf(text, sizeof text, "%d,%d", camera[X], camera[Y]);
    write_figure(canvas, x, y, "camera", text);
    if (is_on_screen(mouse_x, mouse_y))
        write_pointed(canvas, left, y + LINE_HEIGHT, kabe, mouse_x + camera[X],
                      mouse_y + camera[Y]);
    else
        write_legend(canvas, left, y + LINE_HEIGHT);
}
