/* wallset{} and wallnew{}, and the map as they make collision see it. */
#include <string.h>

#include "machine/ram.h"
#include "script/api/cart_walls.h"
#include "script/api/collision_args.h"
#include "script/vm/state.h"

MapView machine_map_view(const Machine *machine)
{
    const uint8_t *ram = machine->ram;
    MapShape shape = map_shape(machine);
    /* What would lie over the flags and the sound is in the memory shared with the sprites. */
    return (MapView){.cells = ram + map_index(shape, 0, 0),
                     .more_cells = ram + MEM_SHARED,
                     .split = shape.start < MEM_FLAGS ? MEM_FLAGS - shape.start : MEM_SIZE,
                     .width = shape.width,
                     .height = shape.height,
                     .sprites = ram + sheet_address(machine),
                     .flags = ram + MEM_FLAGS};
}

void box_walls(const BoxCall *call, Walls *walls)
{
    MapView map = machine_map_view(machine_of(call->L));
    walls_init(walls, &map, call->settings);
}

static bool is_setting(lua_State *L, int index)
{
    static const char *const names[] = {"flag", "tiles",   "oneway", "pixel", "colors",
                                        "mapx", "mapy",    "w",      "h",     "x",
                                        "y",    "outside", "trigger"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(lua_tostring(L, index), names[i]) == 0)
            return true;
    return false;
}

/* Names the first wrong key in the alphabet, since lua_next()'s order differs between runs. */
static void refuse_unknown_settings(const BoxCall *call)
{
    lua_State *L = call->L;
    const char *unknown = NULL;
    bool unnamed = false;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            unnamed = true;
        else if (!is_setting(L, -2) && (!unknown || strcmp(lua_tostring(L, -2), unknown) < 0))
            unknown = lua_tostring(L, -2);
    }
    if (unnamed)
        box_fail(call, "each setting needs its name, as in %s{tiles={3,4}}", call->name);
    if (unknown)
        box_fail(call,
                 "there is no setting %s (there are flag, tiles, oneway, pixel, colors, "
                 "trigger, mapx, mapy, w, h, x, y and outside)",
                 unknown);
}

/* Each of these leaves its value on the stack. */

static int whole_setting(const BoxCall *call, const char *name, int most, int otherwise)
{
    if (lua_getfield(call->L, 1, name) == LUA_TNIL)
        return otherwise;
    return box_whole_arg(call, lua_gettop(call->L), name, 0, most);
}

static Coord place_setting(const BoxCall *call, const char *name)
{
    if (lua_getfield(call->L, 1, name) == LUA_TNIL)
        return 0;
    Coord place = coord_from_number(box_number_arg(call, lua_gettop(call->L), name));
    if (coord_abs(place) >= COORD_LIMIT / 2)
        box_fail_remote(call, name);
    return place;
}

static uint8_t flag_setting(const BoxCall *call, const char *name, uint8_t otherwise)
{
    if (lua_getfield(call->L, 1, name) == LUA_TNIL)
        return otherwise;
    if (!lua_toboolean(call->L, -1))
        return 0;
    return 1 << box_whole_arg(call, lua_gettop(call->L), name, 0, 7);
}

void box_bits_arg(const BoxCall *call, int index, const char *name, int most, uint8_t *bits)
{
    lua_State *L = call->L;
    bool is_list = lua_istable(L, index);
    lua_Unsigned count = is_list ? lua_rawlen(L, index) : (lua_Unsigned)lua_toboolean(L, index);
    const char *item_name = lua_pushfstring(L, "each of %s", name);
    int top = lua_gettop(L);
    for (lua_Unsigned i = 1; i <= count; i++) {
        if (is_list)
            lua_rawgeti(L, index, (lua_Integer)i);
        int number = box_whole_arg(call, is_list ? top + 1 : index, item_name, 0, most);
        bits[number / 8] |= 1 << number % 8;
        lua_settop(L, top);
    }
    lua_pop(L, 1);
}

static void list_setting(const BoxCall *call, const char *name, int most, uint8_t *bits)
{
    lua_getfield(call->L, 1, name);
    box_bits_arg(call, lua_gettop(call->L), name, most, bits);
}

static bool outside_setting(const BoxCall *call)
{
    int type = lua_getfield(call->L, 1, "outside");
    const char *text = type == LUA_TSTRING ? lua_tostring(call->L, -1) : "";
    bool solid = strcmp(text, "solid") == 0;
    if (type != LUA_TNIL && !solid && strcmp(text, "open") != 0)
        box_fail(call, "outside should be \"open\" or \"solid\"");
    return solid;
}

static void read_settings(const BoxCall *call, WallSettings *settings)
{
    static const char *const names[2][3] = {{"mapx", "w", "x"}, {"mapy", "h", "y"}};
    uint8_t colors[2] = {0, 0};
    luaL_checkstack(call->L, 24, NULL);
    refuse_unknown_settings(call);
    settings->wall_flags = flag_setting(call, "flag", settings->wall_flags);
    settings->oneway_flags = flag_setting(call, "oneway", 0);
    settings->pixel_flags = flag_setting(call, "pixel", 0);
    settings->trigger_flags = flag_setting(call, "trigger", 0);
    list_setting(call, "tiles", 255, settings->tiles);
    list_setting(call, "colors", 15, colors);
    settings->colors = colors[0] | colors[1] << 8;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        settings->first_cell[axis] = whole_setting(call, names[axis][0], INT16_MAX, 0);
        settings->cell_count[axis] = whole_setting(call, names[axis][1], INT16_MAX, -1);
        settings->origin[axis] = place_setting(call, names[axis][2]);
    }
    settings->solid_outside = outside_setting(call);
}

static WallSettings settings_arg(const BoxCall *call)
{
    WallSettings settings = walls_default_settings;
    if (lua_istable(call->L, 1))
        read_settings(call, &settings);
    else if (!lua_isnoneornil(call->L, 1))
        box_fail(call, "the settings go in a table, as in %s{flag=1}", call->name);
    return settings;
}

int call_wallset(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "wallset", 1);
    call.state->settings = settings_arg(&call);
    level_walls_note(&context_of(L)->levels, &call.state->settings);
    return 0;
}

/* Walls for one box. Only a table that wallnew{} has returned counts as a box's `walls`, since a
 * cart may use that name for its own ends. */

typedef struct {
    WallSettings settings;
    bool has_place, has_outside; /* or else these follow wallset{} */
} OwnWalls;

static const char own_walls_key;

static bool has_setting(lua_State *L, const char *name)
{
    bool found = lua_getfield(L, 1, name) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

int call_wallnew(lua_State *L)
{
    static const char *const place_names[] = {"mapx", "mapy", "w", "h", "x", "y"};
    BoxCall call;
    box_call_start(&call, L, "wallnew", 1);
    if (lua_isnil(L, 1)) {
        lua_newtable(L);
        lua_replace(L, 1);
    }
    OwnWalls own = {.settings = settings_arg(&call)};
    lua_settop(L, 1);
    own.has_outside = has_setting(L, "outside");
    for (size_t i = 0; i < COUNT_OF(place_names); i++)
        own.has_place |= has_setting(L, place_names[i]);
    script_push_weak_registry_table(L, &own_walls_key);
    lua_pushvalue(L, 1);
    *(OwnWalls *)lua_newuserdatauv(L, sizeof own, 0) = own;
    lua_rawset(L, -3);
    call.state->has_own_walls = true;
    lua_settop(L, 1);
    return 1;
}

const WallSettings *box_wall_settings(const BoxCall *call, const CartBox *box, WallSettings *own)
{
    lua_State *L = call->L;
    const WallSettings *common = &call->state->settings;
    if (!call->state->has_own_walls)
        return common;
    script_push_weak_registry_table(L, &own_walls_key);
    box_push_name(call, FIELD_WALLS);
    lua_gettable(L, box->index);
    lua_rawget(L, -2);
    const OwnWalls *found = lua_touserdata(L, -1);
    if (found) {
        const WallSettings *place = found->has_place ? &found->settings : common;
        *own = found->settings;
        own->solid_outside = (found->has_outside ? own : common)->solid_outside;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            own->first_cell[axis] = place->first_cell[axis];
            own->cell_count[axis] = place->cell_count[axis];
            own->origin[axis] = place->origin[axis];
        }
    }
    lua_pop(L, 2);
    return found ? own : common;
}
