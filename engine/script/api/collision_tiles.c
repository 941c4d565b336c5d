/* Tiles as boxes, for mapboxes() and boxhits(). */
#include "machine/ram.h"
#include "script/api/collision_lists.h"

typedef struct {
    const BoxCall *call;
    const Walls *walls;
    int fill, count;
} TileList;

static void set_whole_field(lua_State *L, const char *name, int value)
{
    push_int(L, value);
    lua_setfield(L, -2, name);
}

static bool add_tile(void *user, const WallCell *cell)
{
    TileList *list = user;
    lua_State *L = list->call->L;
    const WallSettings *settings = list->walls->settings;
    box_trace(list->call, TRACE_OVERLAP, &cell->part);
    lua_createtable(L, 0, 5);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord offset = (Coord)(cell->cell[axis] - settings->first_cell[axis]) * COORD_CELL;
        box_write_number(list->call, lua_gettop(L), FIELD_X + axis,
                         coord_to_number(settings->origin[axis] + offset));
    }
    set_whole_field(L, "tile", cell->tile);
    set_whole_field(L, "cellx", cell->cell[AXIS_X]);
    set_whole_field(L, "celly", cell->cell[AXIS_Y]);
    lua_rawseti(L, -2, ++list->count);
    if (list->fill >= 0)
        map_set(machine_of(L), cell->cell[AXIS_X], cell->cell[AXIS_Y], list->fill);
    return false;
}

void box_push_tiles(const BoxCall *call, const Hitbox *area, const WallQuery *query, int fill)
{
    Walls walls;
    box_walls(call, &walls);
    lua_newtable(call->L);
    walls_visit(&walls, area ? area : &walls.area, query, add_tile,
                &(TileList){call, &walls, fill, 0});
}

int call_mapboxes(lua_State *L)
{
    enum { ARG_TILES = 1, ARG_FILL, ARG_AREA };
    BoxCall call;
    box_call_start(&call, L, "mapboxes", ARG_AREA);
    uint8_t tiles[32] = {0};
    WallQuery query = {.kind = FIND_TILES, .tiles = tiles};
    if (lua_istable(L, ARG_TILES))
        box_bits_arg(&call, ARG_TILES, "the tiles", 255, tiles);
    else if (lua_isnumber(L, ARG_TILES) && lua_tonumber(L, ARG_TILES) < 8)
        query = (WallQuery){.kind = FIND_FLAGS,
                            .value = 1 << box_whole_arg(&call, ARG_TILES, "the sprite flag", 0, 7)};
    else
        box_fail(&call, "give a list of tiles, as in mapboxes({9}), or a sprite flag from 0 to 7");
    int fill = lua_toboolean(L, ARG_FILL) ? box_whole_arg(&call, ARG_FILL, "fill", 0, 255) : -1;
    CartBox area;
    bool has_area = lua_toboolean(L, ARG_AREA);
    if (has_area)
        box_read(&call, ARG_AREA, (BoxName){"area", 0}, &area);
    box_push_tiles(&call, has_area ? &area.box : NULL, &query, fill);
    return 1;
}
