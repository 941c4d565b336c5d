#include "script/api/collision_args.h"

#include <float.h>
#include <stdlib.h>

#include "collide/ball.h"
#include "script/api/cart_walls.h"

static const char *const field_names[FIELD_COUNT] = {
    "x",    "y",      "w",   "h",     "dx",    "dy", "ox",    "oy",   "bounce", "nudge", "step",
    "drop", "oneway", "spr", "flipx", "flipy", "r",  "walls", "hitl", "hitr",   "hitu",  "hitd"};

static void push_new_state(lua_State *L)
{
    CollisionState *state = lua_newuserdatauv(L, sizeof *state, FIELD_COUNT + SPARE_COUNT);
    *state = (CollisionState){.settings = walls_default_settings};
    for (int field = 0; field < FIELD_COUNT; field++) {
        lua_pushstring(L, field_names[field]);
        lua_setiuservalue(L, -2, field + 1);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, WALL_SETTINGS_KEY);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, field_names); /* which is quicker to find */
}

void box_call_start(BoxCall *call, lua_State *L, const char *name, int arguments)
{
    const Context *context = context_of(L);
    lua_settop(L, arguments);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, field_names) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_state(L);
    }
    call->L = L;
    call->name = name;
    call->pico8 = context->dialect == DIALECT_PICO8;
    call->trace = context->collision_trace;
    call->state = lua_touserdata(L, -1);
    call->settings = &call->state->settings;
    call->names = arguments + 1;
    call->has_remote_box = call->has_balls = false;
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

const char *box_describe(lua_State *L, int index)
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
        box_fail(call, "%s should be a number, but it is %s", name, box_describe(call->L, index));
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
        box_fail(call, "fn should be a function, but it is %s", box_describe(call->L, index));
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
                 box_describe(L, value));
    const char *guesses[] = {lua_pushfstring(L, "%c%s", field[0] - 'a' + 'A', field + 1),
                             lua_pushfstring(L, "pos%s", field),
                             field[0] == 's'   ? "sprite"
                             : field[0] == 'r' ? "radius"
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

static inline double take_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    double value;
    box_take_field(call, box, field);
    if (!to_finite(call->L, -1, &value))
        fail_field(call, box, field);
    return value;
}

static inline double take_field_or(const BoxCall *call, const CartBox *box, BoxField field,
                                   double otherwise)
{
    if (box_take_field(call, box, field) != LUA_TNIL && !to_finite(call->L, -1, &otherwise))
        fail_field(call, box, field);
    return otherwise;
}

double box_required_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    double value = take_field(call, box, field);
    lua_pop(call->L, 1);
    return value;
}

double box_option_value(const BoxCall *call, const CartBox *box, BoxField field, int type)
{
    double value = 0;
    if (!to_finite(call->L, -1, &value) && type != LUA_TFUNCTION && lua_toboolean(call->L, -1))
        fail_field(call, box, field);
    if (value < 0)
        box_fail(call, "%s of %s should not be negative", field_names[field],
                 name_text(call->L, box->name));
    return value;
}

/* From here on, a Lua number is coarser than a Coord. */
static const double coarse_from = 0x1p36;

/* Rounds the box's edges outwards to what the cart's numbers can tell apart so far from 0. Then the
 * place where it lies flush is a number that the cart can hold. */
static void measure_far_axis(CartBox *box, int axis)
{
    double place = box->place[axis], offset = box->offset[axis], size = box->size[axis];
    double distance = fmax(fabs(place), fabs(place + box->speed[axis])) + fabs(offset) + size;
    int exponent;
    frexp(fmin(distance, coord_to_number(COORD_LIMIT)), &exponent);
    Coord grid = (Coord)1 << max_int(exponent + COORD_SHIFT - DBL_MANT_DIG, 0);
    Coord start = coord_from_number(place), low = coord_from_number(offset);
    Coord length = coord_from_number(size), high = length ? low + length + grid - 1 : low;
    box->box.low[axis] = start + (low & -grid);
    box->box.high[axis] = start + (high & -grid);
    if (length == COORD_LIMIT)
        box->box.high[axis] =
            coord_max(box->box.low[axis], coord_from_number(place + offset + size));
}

void box_measure(CartBox *box)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        box->speed[axis] = 0;
        box->move[axis] = 0;
        if (fabs(box->place[axis]) + fabs(box->offset[axis]) + box->size[axis] >= coarse_from) {
            measure_far_axis(box, axis);
            continue;
        }
        Coord low = coord_from_number(box->place[axis]) + coord_from_number(box->offset[axis]);
        box->box.low[axis] = low;
        box->box.high[axis] = low + coord_from_number(box->size[axis]);
    }
}

void box_fail_remote(const BoxCall *call, const char *what)
{
    box_fail(call, "%s is too far out: collision reaches 2^40 pixels each way", what);
}

/* A ball is read as the square that it fits in. The first argument of its calls must be one. */
static bool read_radius(const BoxCall *call, CartBox *box)
{
    bool has_radius = box_take_field(call, box, FIELD_R) != LUA_TNIL;
    lua_pop(call->L, 1);
    if (!has_radius && box->index != 1)
        return false;
    double radius = box_required_field(call, box, FIELD_R);
    if (radius < 0 || radius > LARGEST_RADIUS)
        box_fail(call, "r of %s should be from 0 to %d", name_text(call->L, box->name),
                 LARGEST_RADIUS);
    radius = coord_to_number(coord_from_number(radius));
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        box->size[axis] = 2 * radius;
        box->offset[axis] -= radius;
    }
    return true;
}

void box_read(const BoxCall *call, int index, BoxName name, CartBox *box)
{
    lua_State *L = call->L;
    box->index = index;
    box->name = name;
    if (lua_type(L, index) != LUA_TTABLE) {
        const char *found = box_describe(L, index);
        box_fail(call, "%s should be a table such as {x=0,y=0}, but it is %s", name_text(L, name),
                 found);
    }
    box->is_plain = !lua_getmetatable(L, index);
    box->place[AXIS_X] = take_field(call, box, FIELD_X);
    box->place[AXIS_Y] = take_field(call, box, FIELD_Y);
    box->offset[AXIS_X] = take_field_or(call, box, FIELD_OX, 0);
    box->offset[AXIS_Y] = take_field_or(call, box, FIELD_OY, 0);
    box->round = call->has_balls && read_radius(call, box);
    if (!box->round) {
        box->size[AXIS_X] = take_field_or(call, box, FIELD_W, 8);
        box->size[AXIS_Y] = take_field_or(call, box, FIELD_H, 8);
    }
    lua_pop(L, (box->round ? 4 : 6) + !box->is_plain);
    if (box->size[AXIS_X] < 0 || box->size[AXIS_Y] < 0)
        box_fail(call, "%s of %s should not be negative", box->size[AXIS_X] < 0 ? "w" : "h",
                 name_text(L, name));
    box_measure(box);
    if (call->has_remote_box && box_is_remote(&box->box))
        box_fail_remote(call, name_text(L, name));
}

/* The move ends where the cart's own sum rounds to, so the next one starts from the same unit. An
 * absurdly long one is shortened along its line. */
void box_measure_move(CartBox *box)
{
    const double longest = coord_to_number(COORD_LIMIT / 2);
    double x = fabs(box->speed[AXIS_X]), y = fabs(box->speed[AXIS_Y]);
    double share = x > longest || y > longest ? longest / fmax(x, y) : 1;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double end = box->place[axis] + box->speed[axis] * share;
        box->move[axis] = coord_from_number(end) - coord_from_number(box->place[axis]);
        if (fabs(end) >= coarse_from)
            measure_far_axis(box, axis);
    }
}

void box_read_subject(BoxCall *call, const char *noun, bool moves, CartBox *box)
{
    box_read(call, 1, (BoxName){noun, 0}, box);
    if (moves) {
        box->speed[AXIS_X] = take_field_or(call, box, FIELD_DX, 0);
        box->speed[AXIS_Y] = take_field_or(call, box, FIELD_DY, 0);
        lua_pop(call->L, 2);
        box_measure_move(box);
    }
    if (call->state->has_own_walls)
        call->settings = box_wall_settings(call, box, &call->own_walls);
    Hitbox end = hitbox_moved(&box->box, box->move);
    call->has_remote_box = box_is_remote(&box->box) || box_is_remote(&end);
}

double box_end_place(const CartBox *box, const Hitbox *end, int axis)
{
    if (box_went_freely(box, end, axis))
        return box->place[axis] + box->speed[axis];
    Coord offset = box->box.low[axis] - coord_from_number(box->place[axis]);
    Coord place = end->low[axis] - offset;
    double number = coord_to_number(place);
    Coord error = (Coord)(double)place - place, gone = end->low[axis] - box->box.low[axis];
    if (error == 0)
        return number;
    /* No number is so fine. A box that was stopped ends short of the place, and one that was pushed
     * ends past it. */
    bool was_stopped = box->move[axis] != 0 && (box->move[axis] > 0) == (gone > 0);
    bool upwards = (gone > 0) != was_stopped;
    return upwards == (error > 0) ? number : nextafter(number, upwards ? INFINITY : -INFINITY);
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
