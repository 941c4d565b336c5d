/* A cart's collision, seen from outside. Nothing here changes the cart's state. */
#include <stdlib.h>

#include "console/console.h"
#include "machine/ram.h"
#include "script/api/cart_walls.h"

bool kabe_debug_trace_collision(Kabe *kabe, bool on)
{
    free(kabe->trace);
    kabe->trace = on ? calloc(1, sizeof *kabe->trace) : NULL;
    script_context(kabe->script)->collision_trace = kabe->trace;
    return kabe->trace || !on;
}

static double in_pixels(Coord coord)
{
    return (double)coord / COORD_PIXEL;
}

bool kabe_debug_mark(const Kabe *kabe, int index, KabeMark *mark)
{
    static const KabeMarkKind kinds[] = {
        [TRACE_BOX] = KABE_MARK_BOX,         [TRACE_SOLID] = KABE_MARK_SOLID,
        [TRACE_SWEEP] = KABE_MARK_SWEEP,     [TRACE_RAY] = KABE_MARK_RAY,
        [TRACE_CONTACT] = KABE_MARK_CONTACT, [TRACE_OVERLAP] = KABE_MARK_OVERLAP,
        [TRACE_PATH] = KABE_MARK_PATH};
    static const KabeSide sides[] = {[SIDE_LEFT] = KABE_SIDE_LEFT,
                                     [SIDE_RIGHT] = KABE_SIDE_RIGHT,
                                     [SIDE_UP] = KABE_SIDE_UP,
                                     [SIDE_DOWN] = KABE_SIDE_DOWN};
    if (!kabe->trace || index < 0 || index >= kabe->trace->count)
        return false;
    const TraceMark *noted = &kabe->trace->marks[index];
    *mark =
        (KabeMark){.kind = kinds[noted->kind], .side = sides[noted->side], .round = noted->round};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mark->low[axis] = in_pixels(noted->box.low[axis]);
        mark->high[axis] = in_pixels(noted->box.high[axis]);
        mark->move[axis] = in_pixels(noted->move[axis]);
    }
    return true;
}

void kabe_debug_camera(const Kabe *kabe, int camera[2])
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        camera[axis] = kabe->trace ? kabe->trace->camera[axis] : 0;
}

const WallSettings *kabe_debug_wall_settings(Kabe *kabe)
{
    const WallSettings *settings = script_userdata(kabe->script, WALL_SETTINGS_KEY);
    return settings ? settings : &walls_default_settings;
}

const LevelWalls *kabe_debug_level_walls(const Kabe *kabe)
{
    return &script_context(kabe->script)->levels;
}

void kabe_debug_walls(Kabe *kabe, int x, int y, int width, int height, uint8_t *walls)
{
    static const uint8_t kinds[] = {[WALL_NONE] = KABE_WALL_NONE,
                                    [WALL_SOLID] = KABE_WALL_SOLID,
                                    [WALL_ONEWAY] = KABE_WALL_ONEWAY};
    MapView map = machine_map_view(&kabe->state.machine);
    Walls world;
    walls_init(&world, &map, kabe_debug_wall_settings(kabe));
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            *walls++ = kinds[walls_at(&world, x + column, y + row)];
}

KabeCell kabe_debug_cell_at(Kabe *kabe, int x, int y)
{
    const WallSettings *settings = kabe_debug_wall_settings(kabe);
    const int pixel[] = {x, y};
    KabeCell found;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord cells_in = (pixel[axis] - (settings->origin[axis] >> COORD_SHIFT)) >> 3;
        found.cell[axis] = (int)(settings->first_cell[axis] + cells_in);
        found.corner[axis] = in_pixels(settings->origin[axis] + cells_in * COORD_CELL);
    }
    found.tile = map_get(&kabe->state.machine, found.cell[AXIS_X], found.cell[AXIS_Y]);
    found.flags = flags_get(&kabe->state.machine, found.tile);
    return found;
}
