/* A slope is drawn as a stair of pixels, off which a ball would bounce at random. Its outline has
 * an edge from the tip of each step to the tip of the next, and those edges have the slope's true
 * normal. Where two walls meet there is no edge and no corner, so seams never snag. */
#include "collide/outline.h"

typedef struct {
    const Surroundings *around;
    const Hitbox *area;
    OutlineVisitor *visit;
    void *user;
    OutlinePart part; /* whose it is stays set from one part to the next */
} Tracing;

static bool touches(const Hitbox *a, const Hitbox *b)
{
    return a->low[AXIS_X] <= b->high[AXIS_X] && b->low[AXIS_X] <= a->high[AXIS_X] &&
           a->low[AXIS_Y] <= b->high[AXIS_Y] && b->low[AXIS_Y] <= a->high[AXIS_Y];
}

static void offer(Tracing *tracing, bool is_corner, const Hitbox *bounds, int x, int y)
{
    OutlinePart *part = &tracing->part;
    if (!touches(bounds, tracing->area) || (part->oneway && y >= 0 && part->radius == 0))
        return;
    part->is_corner = is_corner;
    part->bounds = *bounds;
    part->facing[AXIS_X] = x;
    part->facing[AXIS_Y] = y;
    tracing->visit(tracing->user, part);
}

static void offer_side(Tracing *tracing, const Hitbox *box, Side side)
{
    Hitbox edge = *box;
    int axis = side_axis(side), sign = side_sign(side);
    edge.low[axis] = edge.high[axis] = hitbox_edge(box, side);
    offer(tracing, false, &edge, axis == AXIS_X ? sign : 0, axis == AXIS_Y ? sign : 0);
}

static Hitbox corner_of(const Hitbox *box, Side across, Side upright)
{
    Coord x = hitbox_edge(box, across), y = hitbox_edge(box, upright);
    return (Hitbox){{x, y}, {x, y}};
}

static void offer_corner(Tracing *tracing, const Hitbox *box, Side across, Side upright)
{
    Hitbox point = corner_of(box, across, upright);
    offer(tracing, true, &point, side_sign(across), side_sign(upright));
}

static void trace_solid(Tracing *tracing, int index)
{
    const Solid *solid = surroundings_solid(tracing->around, index);
    if (!touches(&solid->box, tracing->area) || hitbox_is_empty(&solid->box) ||
        (solid->oneway && tracing->around->drop))
        return;
    tracing->part = (OutlinePart){.oneway = solid->oneway, .solid = index};
    if (solid->round) {
        tracing->part.radius = hitbox_size(&solid->box, AXIS_X) / 2;
        offer(tracing, true, &solid->box, 0, 0);
        return;
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        offer_side(tracing, &solid->box, side);
    for (Side upright = SIDE_UP; upright <= SIDE_DOWN; upright++)
        for (Side across = SIDE_LEFT; across <= SIDE_RIGHT; across++)
            offer_corner(tracing, &solid->box, across, upright);
}

/* Tiles */

/* One tile and its neighbours. A one-way tile joins up with solid ones, but they not with it. */
typedef struct {
    Tracing *tracing;
    Hitbox box;
    TileMask own, masks[3][3];
    unsigned known;
} TileView;

/* The tile that is `x` and `y` away, each from -1 to 1. */
static inline TileMask mask_beside(TileView *view, int x, int y)
{
    const OutlinePart *part = &view->tracing->part;
    unsigned bit = 1U << (y * 3 + x + 4);
    if (!(view->known & bit)) {
        TileShape shape = walls_shape(view->tracing->around->walls, part->cell[AXIS_X] + x,
                                      part->cell[AXIS_Y] + y);
        view->masks[y + 1][x + 1] = part->oneway ? shape.solid | shape.oneway : shape.solid;
        view->known |= bit;
    }
    return view->masks[y + 1][x + 1];
}

/* The pixels that have nothing next to them on that side. As for boxes, the top row of a one-way
 * tile always counts. */
static TileMask bare_pixels(TileView *view, Side side)
{
    int axis = side_axis(side), sign = side_sign(side);
    TileMask next = view->tracing->part.oneway && side == SIDE_UP
                        ? 0
                        : mask_beside(view, axis == AXIS_X ? sign : 0, axis == AXIS_Y ? sign : 0);
    return view->own & ~tile_neighbours(mask_beside(view, 0, 0), next, side);
}

static void trace_whole_tile(TileView *view)
{
    bool is_bare[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Coord edge = hitbox_edge(&view->box, side);
        is_bare[side] = edge >= view->tracing->area->low[side_axis(side)] &&
                        edge <= view->tracing->area->high[side_axis(side)] &&
                        bare_pixels(view, side);
        if (is_bare[side])
            offer_side(view->tracing, &view->box, side);
    }
    for (Side upright = SIDE_UP; upright <= SIDE_DOWN; upright++)
        for (Side across = SIDE_LEFT; across <= SIDE_RIGHT; across++)
            if (is_bare[across] && is_bare[upright])
                offer_corner(view->tracing, &view->box, across, upright);
}

static Hitbox pixel_box(const TileView *view, int pixel)
{
    Coord x = view->box.low[AXIS_X] + (Coord)(pixel % 8) * COORD_PIXEL;
    Coord y = view->box.low[AXIS_Y] + (Coord)(pixel / 8) * COORD_PIXEL;
    return (Hitbox){{x, y}, {x + COORD_PIXEL, y + COORD_PIXEL}};
}

/* A stair, seen from the pixel at the tip of one step. */
typedef struct {
    TileView *view;
    int pixel[2];
    int axis;     /* along which its treads lie */
    int signs[2]; /* the way that the tip points */
} Stair;

/* Whether a pixel is set that lies so many steps down, and so far out along the tread. */
static inline bool stair_has(const Stair *stair, int out, int down)
{
    int at[2] = {stair->pixel[AXIS_X] + 8, stair->pixel[AXIS_Y] + 8}, axis = stair->axis;
    at[axis] += out * stair->signs[axis];
    at[!axis] -= down * stair->signs[!axis];
    at[axis] = clamp_int(at[axis], 0, 23);
    TileMask mask = mask_beside(stair->view, (at[AXIS_X] >> 3) - 1, (at[AXIS_Y] >> 3) - 1);
    return mask >> ((at[AXIS_Y] & 7) * 8 + (at[AXIS_X] & 7)) & 1;
}

/* The length of the tip's own tread, or 0 if no further step rises behind it. */
static int own_tread(const Stair *stair)
{
    for (int length = 1; length <= LONGEST_TREAD; length++) {
        if (stair_has(stair, -length, -1))
            return length;
        if (!stair_has(stair, -length, 0))
            break;
    }
    return 0;
}

/* How far out the slope goes in coming down one pixel from the tip, or 0 if this is no slope. At
 * its foot there is no next tip to aim for, so it keeps the angle that it had. */
static int slope_run(const Stair *stair)
{
    int length = 0;
    while (length < LONGEST_TREAD && stair_has(stair, length + 1, 1) &&
           !stair_has(stair, length + 1, 0))
        length++;
    if (length == 0)
        return 0;
    bool ends_in_tip = !stair_has(stair, length + 1, 1) && !stair_has(stair, length + 1, 0);
    if (ends_in_tip && (length == 1 || stair_has(stair, length + 1, 2)))
        return length;
    return min_int(length, own_tread(stair));
}

/* An edge from the tip, `run` pixels out along the treads and one down. */
static Hitbox edge_from_tip(const Stair *stair, const Hitbox *tip, int run)
{
    Coord down[2];
    down[stair->axis] = (Coord)run * stair->signs[stair->axis] * COORD_PIXEL;
    down[!stair->axis] = (Coord)-stair->signs[!stair->axis] * COORD_PIXEL;
    return hitbox_swept(tip, down);
}

static void trace_tip(TileView *view, int pixel, Side across, Side upright)
{
    Hitbox box = pixel_box(view, pixel), tip = corner_of(&box, across, upright);
    Stair stair = {view, {pixel % 8, pixel / 8}, AXIS_X, {side_sign(across), side_sign(upright)}};
    offer_corner(view->tracing, &box, across, upright);
    for (; stair.axis <= AXIS_Y; stair.axis++) {
        Hitbox edge = edge_from_tip(&stair, &tip, LONGEST_TREAD);
        int run = touches(&edge, view->tracing->area) ? slope_run(&stair) : 0;
        if (run == 0)
            continue;
        edge = edge_from_tip(&stair, &tip, run);
        offer(view->tracing, false, &edge, stair.signs[AXIS_X] * (stair.axis == AXIS_Y ? run : 1),
              stair.signs[AXIS_Y] * (stair.axis == AXIS_X ? run : 1));
    }
}

/* Pixels side by side in a row or a column share one edge. */
static void trace_bare_runs(TileView *view, TileMask bare, Side side)
{
    int along = !side_axis(side), stride = along == AXIS_X ? 1 : 8;
    while (bare) {
        int pixel = tile_first_pixel(bare), place = pixel / stride % 8;
        Hitbox run = pixel_box(view, pixel);
        run.high[along] = run.low[along];
        for (; place < 8 && bare >> pixel & 1; place++, pixel += stride) {
            bare ^= (TileMask)1 << pixel;
            run.high[along] += COORD_PIXEL;
        }
        offer_side(view->tracing, &run, side);
    }
}

/* The tile's columns, or its rows, that touch the area. */
static TileMask band_near(const TileView *view, int axis)
{
    const Hitbox *area = view->tracing->area;
    Coord corner = view->box.low[axis];
    int first = (int)coord_clamp((area->low[axis] - 1 - corner) >> COORD_SHIFT, 0, 8);
    int end = (int)coord_clamp(((area->high[axis] - corner) >> COORD_SHIFT) + 1, 0, 8);
    if (first >= end)
        return 0;
    if (axis == AXIS_Y)
        return WHOLE_TILE >> (8 - end + first) * 8 << first * 8;
    return (TileMask)(0xff >> (8 - end + first) << first) * 0x0101010101010101;
}

static void trace_pixels(TileView *view)
{
    TileMask columns = band_near(view, AXIS_X), rows = band_near(view, AXIS_Y);
    /* A slope's edge can reach the area only from a tip that is in line with it. */
    view->own &= columns | rows;
    TileMask bare[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        bare[side] = view->own ? bare_pixels(view, side) : 0;
        trace_bare_runs(view, bare[side] & columns & rows, side);
    }
    for (Side upright = SIDE_UP; upright <= SIDE_DOWN; upright++)
        for (Side across = SIDE_LEFT; across <= SIDE_RIGHT; across++)
            for (TileMask tips = bare[across] & bare[upright]; tips; tips &= tips - 1)
                trace_tip(view, tile_first_pixel(tips), across, upright);
}

static void trace_tile(Tracing *tracing, int column, int row, TileMask mask, bool oneway)
{
    const Walls *walls = tracing->around->walls;
    Coord x = walls->area.low[AXIS_X] + (Coord)column * COORD_CELL;
    Coord y = walls->area.low[AXIS_Y] + (Coord)row * COORD_CELL;
    TileView view = {
        .tracing = tracing, .box = {{x, y}, {x + COORD_CELL, y + COORD_CELL}}, .own = mask};
    tracing->part = (OutlinePart){.oneway = oneway, .solid = CONTACT_WALL, .cell = {column, row}};
    if (walls->grain == COORD_SHIFT)
        trace_pixels(&view);
    else
        trace_whole_tile(&view);
}

void outline_visit(const Surroundings *around, const Hitbox *area, OutlineVisitor *visit,
                   void *user)
{
    Tracing tracing = {.around = around, .area = area, .visit = visit, .user = user};
    for (int i = 0; i < around->count; i++)
        trace_solid(&tracing, i);
    Walls *walls = around->walls;
    /* A slope's edge may reach into the next tile. */
    Hitbox nearby =
        hitbox_grown(area, walls->grain == COORD_SHIFT ? LONGEST_TREAD * COORD_PIXEL : 1);
    int first[2], last[2];
    if (!walls_cells_under(walls, &nearby, first, last))
        return;
    for (int row = first[AXIS_Y]; row <= last[AXIS_Y]; row++) {
        for (int column = first[AXIS_X]; column <= last[AXIS_X]; column++) {
            TileShape shape = walls_shape(walls, column, row);
            if (shape.solid)
                trace_tile(&tracing, column, row, shape.solid, false);
            if (shape.oneway && !around->drop)
                trace_tile(&tracing, column, row, shape.oneway, true);
        }
    }
}
