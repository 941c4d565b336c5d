#include "script/api/collision_args.h"

#include <math.h>
#include <stdlib.h>

#include "script/api/cart_walls.h"

static const char *const field_names[FIELD_COUNT] = {
    "x",    "y",    "w",      "h",   "dx",    "dy",    "ox",   "oy",   "bounce", "nudge",
    "step", "drop", "oneway", "spr", "flipx", "flipy", "hitl", "hitr", "hitu",   "hitd"};
static const char spare_key[] = "kabe.solids";

static void push_new_settings(lua_State *L)
{
    *(WallSettings *)lua_newuserdatauv(L, sizeof(WallSettings), FIELD_COUNT) =
        walls_default_settings;
    for (int field = 0; field < FIELD_COUNT; field++) {
        lua_pushstring(L, field_names[field]);
        lua_setiuservalue(L, -2, field + 1);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, WALL_SETTINGS_KEY);
}

BoxCall box_call(lua_State *L, const char *name, int arguments)
{
    const Context *context = context_of(L);
    lua_settop(L, arguments);
    if (lua_getfield(L, LUA_REGISTRYINDEX, WALL_SETTINGS_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_settings(L);
    }
    return (BoxCall){L,
                     name,
                     context->dialect == DIALECT_PICO8,
                     context->collision_trace,
                     lua_touserdata(L, -1),
                     arguments + 1};
}

void box_fail(const BoxCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = lua_pushvfstring(call->L, format, arguments);
    va_end(arguments);
    luaL_error(call->L, "%s: %s", call->name, cause);
    abort(); /* luaL_error() does not return */
}

/* Numbers */

static const char *describe_value(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(L, index) ? "true" : "false";
    case LUA_TSTRING: return "text";
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index)))
            return "NaN (as 0/0 gives)";
        return isinf(lua_tonumber(L, index)) ? "infinity (as 1/0 gives)" : "a number";
    default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

static inline bool to_finite(lua_State *L, int index, double *value)
{
    int is_number;
    *value = lua_tonumberx(L, index, &is_number);
    return is_number && isfinite(*value);
}

double box_number_arg(const BoxCall *call, int index, const char *name)
{
    double value;
    if (!to_finite(call->L, index, &value))
        box_fail(call, "%s should be a number, but it is %s", name, describe_value(call->L, index));
    return call->pico8 ? fix_to_double(fix_from_double(value)) : value;
}

double box_size_arg(const BoxCall *call, int index, const char *name, double otherwise)
{
    double size = lua_isnoneornil(call->L, index) ? otherwise : box_number_arg(call, index, name);
    if (size < 0)
        box_fail(call, "%s should not be negative", name);
    return size;
}

int box_whole_arg(const BoxCall *call, int index, const char *name, int low, int high)
{
    double value = floor(box_number_arg(call, index, name));
    if (value < low || value > high) {
        box_push_number(call, value);
        box_fail(call, "%s should be from %d to %d, but it is %s", name, low, high,
                 lua_tostring(call->L, -1));
    }
    return (int)value;
}

void box_function_arg(const BoxCall *call, int index)
{
    if (lua_isfunction(call->L, index))
        return;
    if (luaL_getmetafield(call->L, index, "__call") == LUA_TNIL)
        box_fail(call, "fn should be a function, but it is %s", describe_value(call->L, index));
    lua_pop(call->L, 1);
}

void box_push_number(const BoxCall *call, double value)
{
    if (call->pico8)
        push_fix(call->L, fix_from_double(value));
    else if (fabs(value) < 0x1p62 && (double)(lua_Integer)value == value)
        lua_pushinteger(call->L, (lua_Integer)value);
    else
        lua_pushnumber(call->L, value);
}

/* Boxes */

static const char *name_text(lua_State *L, BoxName name)
{
    return lua_pushfstring(L, name.place ? "%s %I" : "the %s", name.noun, name.place);
}

static bool has_field(lua_State *L, int index, const char *field)
{
    bool found = lua_getfield(L, index, field) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

/* The field's value is on top of the stack. */
static _Noreturn void fail_field(const BoxCall *call, const CartBox *box, BoxField which)
{
    const char *field = field_names[which];
    lua_State *L = call->L;
    int value = lua_gettop(L);
    luaL_checkstack(L, 8, NULL);
    const char *name = name_text(L, box->name);
    if (!lua_isnil(L, value))
        box_fail(call, "%s of %s should be a number, but it is %s", field, name,
                 describe_value(L, value));
    const char *guesses[] = {lua_pushfstring(L, "%c%s", field[0] - 'a' + 'A', field + 1),
                             lua_pushfstring(L, "pos%s", field),
                             field[0] == 's'   ? "sprite"
                             : field[0] == 'x' ? "left"
                                               : "top"};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        lua_pushstring(L, guesses[i]);
        if (lua_rawget(L, box->index) != LUA_TNIL)
            box_fail(call, "%s has no %s (it has %s)", name, field, guesses[i]);
        lua_pop(L, 1);
    }
    box_fail(call, "%s has no %s", name, field);
}

static inline int push_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    box_push_name(call, field);
    return lua_gettable(call->L, box->index);
}

/* These two leave the value on the stack, so that several are popped at once. */

static inline double take_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    double value;
    push_field(call, box, field);
    if (!to_finite(call->L, -1, &value))
        fail_field(call, box, field);
    return value;
}

static inline double take_field_or(const BoxCall *call, const CartBox *box, BoxField field,
                                   double otherwise)
{
    if (push_field(call, box, field) != LUA_TNIL && !to_finite(call->L, -1, &otherwise))
        fail_field(call, box, field);
    return otherwise;
}

double box_required_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    double value = take_field(call, box, field);
    lua_pop(call->L, 1);
    return value;
}

double box_option(const BoxCall *call, const CartBox *box, BoxField field)
{
    double value = 0;
    int type = push_field(call, box, field);
    if (type != LUA_TNIL && type != LUA_TFUNCTION && lua_toboolean(call->L, -1) &&
        !to_finite(call->L, -1, &value))
        fail_field(call, box, field);
    if (value < 0)
        box_fail(call, "%s of %s should not be negative", field_names[field],
                 name_text(call->L, box->name));
    lua_pop(call->L, 1);
    return value;
}

bool box_switch(const BoxCall *call, const CartBox *box, BoxField field)
{
    int type = push_field(call, box, field);
    bool on = type != LUA_TNIL && type != LUA_TFUNCTION && lua_toboolean(call->L, -1);
    lua_pop(call->L, 1);
    return on;
}

void box_measure(CartBox *box)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord low = coord_from_number(box->place[axis]) + coord_from_number(box->offset[axis]);
        Coord size = coord_from_number(box->size[axis]);
        box->box.low[axis] = low;
        box->box.high[axis] = low + size;
        if (size == COORD_LIMIT) {
            double end = box->place[axis] + box->offset[axis] + box->size[axis];
            box->box.high[axis] = coord_max(low, coord_from_number(end));
        }
        box->speed[axis] = 0;
        box->move[axis] = 0;
    }
}

void box_read(const BoxCall *call, int index, BoxName name, CartBox *box)
{
    lua_State *L = call->L;
    box->index = index;
    box->name = name;
    if (lua_type(L, index) != LUA_TTABLE) {
        const char *found = describe_value(L, index);
        box_fail(call, "%s should be a table such as {x=0,y=0}, but it is %s", name_text(L, name),
                 found);
    }
    box->place[AXIS_X] = take_field(call, box, FIELD_X);
    box->place[AXIS_Y] = take_field(call, box, FIELD_Y);
    box->size[AXIS_X] = take_field_or(call, box, FIELD_W, 8);
    box->size[AXIS_Y] = take_field_or(call, box, FIELD_H, 8);
    box->offset[AXIS_X] = take_field_or(call, box, FIELD_OX, 0);
    box->offset[AXIS_Y] = take_field_or(call, box, FIELD_OY, 0);
    lua_pop(L, 6);
    if (box->size[AXIS_X] < 0 || box->size[AXIS_Y] < 0)
        box_fail(call, "%s of %s should not be negative", box->size[AXIS_X] < 0 ? "w" : "h",
                 name_text(L, name));
    box_measure(box);
}

/* The move ends where the cart's own sum rounds to, so the next one starts from the same unit. An
 * absurdly long one is shortened along its line. */
void box_measure_move(CartBox *box)
{
    const double longest = coord_to_number(COORD_LIMIT / 2);
    double x = fabs(box->speed[AXIS_X]), y = fabs(box->speed[AXIS_Y]);
    double share = x > longest || y > longest ? longest / fmax(x, y) : 1;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        box->move[axis] = coord_from_number(box->place[axis] + box->speed[axis] * share) -
                          coord_from_number(box->place[axis]);
}

void box_read_speed(const BoxCall *call, CartBox *box)
{
    box->speed[AXIS_X] = take_field_or(call, box, FIELD_DX, 0);
    box->speed[AXIS_Y] = take_field_or(call, box, FIELD_DY, 0);
    lua_pop(call->L, 2);
    box_measure_move(box);
}

double box_end_place(const CartBox *box, const Hitbox *end, int axis)
{
    if (box_went_freely(box, end, axis))
        return box->place[axis] + box->speed[axis];
    return coord_to_number(end->low[axis] - coord_from_number(box->offset[axis]));
}

void box_write_number(const BoxCall *call, int index, BoxField field, double value)
{
    box_push_name(call, field);
    box_push_number(call, value);
    lua_settable(call->L, index);
}

void box_write_place(const BoxCall *call, const CartBox *box, const Hitbox *end)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        box_write_number(call, box->index, FIELD_X + axis, box_end_place(box, end, axis));
}

/* Lists */

BoxList box_list(const BoxCall *call, int index, const char *argument, const char *noun)
{
    lua_State *L = call->L;
    BoxList list = {index, noun, 0, false};
    if (!lua_toboolean(L, index))
        return list;
    if (lua_type(L, index) != LUA_TTABLE)
        box_fail(call, "%s should be a box or a list of boxes, but it is %s", argument,
                 describe_value(L, index));
    lua_Unsigned length = lua_rawlen(L, index);
    if (length == 0) {
        list.single =
            has_field(L, index, "x") || has_field(L, index, "y") || has_field(L, index, "X");
    } else { /* A box may have a list part of its own, and a list of boxes may have a place. */
        list.single = lua_rawgeti(L, index, 1) != LUA_TTABLE && has_field(L, index, "x");
        lua_pop(L, 1);
    }
    list.count = list.single ? 1 : (int)(length < 1 << 24 ? length : 1 << 24);
    return list;
}

void box_list_push(const BoxCall *call, const BoxList *list, int item)
{
    if (list->single)
        lua_pushvalue(call->L, list->index);
    else
        lua_rawgeti(call->L, list->index, item + 1);
}

bool box_list_read(const BoxCall *call, const BoxList *list, int item, int skip, CartBox *box)
{
    lua_State *L = call->L;
    if (item % 1024 == 1023)
        script_poll_overdue(L);
    box_list_push(call, list, item);
    if (!lua_toboolean(L, -1) || (skip && lua_rawequal(L, -1, skip)))
        return false;
    box_read(call, lua_gettop(L), (BoxName){list->noun, list->single ? 0 : item + 1}, box);
    return true;
}

/* Obstacles */

/* It leaves the registry while in use, since reading a field may run a cart's __index, and that
 * may call us again. */
static Solid *borrow_solids(lua_State *L, int count)
{
    size_t size = count * sizeof(Solid);
    if (lua_getfield(L, LUA_REGISTRYINDEX, spare_key) != LUA_TUSERDATA ||
        lua_rawlen(L, -1) < size) {
        lua_pop(L, 1);
        return lua_newuserdatauv(L, size + size / 4, 0);
    }
    lua_pushboolean(L, false);
    lua_setfield(L, LUA_REGISTRYINDEX, spare_key);
    return lua_touserdata(L, -1);
}

void obstacles_read(const BoxCall *call, int index, int skip, CartObstacles *out)
{
    lua_State *L = call->L;
    out->list = box_list(call, index, "solids", "solid");
    out->solids = out->few;
    out->spare = 0;
    if (out->list.count > (int)COUNT_OF(out->few)) {
        out->solids = borrow_solids(L, out->list.count);
        out->spare = lua_gettop(L);
    } else {
        lua_pushnil(L);
    }
    for (int i = 0; i < out->list.count; i++) {
        CartBox solid;
        out->solids[i] = (Solid){0};
        if (box_list_read(call, &out->list, i, skip, &solid)) {
            out->solids[i] = (Solid){solid.box, box_switch(call, &solid, FIELD_ONEWAY)};
            box_trace(call, TRACE_SOLID, &solid.box);
        }
        lua_pop(L, 1);
    }
    box_walls(call, &out->walls);
    out->obstacles = (Obstacles){&out->walls, out->solids, out->list.count};
}

void obstacles_release(const BoxCall *call, const CartObstacles *obstacles)
{
    if (obstacles->spare) {
        lua_pushvalue(call->L, obstacles->spare);
        lua_setfield(call->L, LUA_REGISTRYINDEX, spare_key);
    }
}

void obstacles_push_thing(const BoxCall *call, const CartObstacles *obstacles,
                          const Contact *contact)
{
    if (contact->solid == CONTACT_WALL)
        lua_pushinteger(call->L, contact->wall.tile);
    else
        box_list_push(call, &obstacles->list, contact->solid);
}
