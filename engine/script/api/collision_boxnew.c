/* boxnew(): a plain box, with edges and a centre that its metatable works out. */
#include <string.h>

#include "script/api/collision_args.h"
#include "script/vm/state.h"

typedef struct {
    const char *name;
    int axis;
    double share; /* of the size, from the low edge */
} DerivedField;

static const DerivedField *find_derived(lua_State *L, int index)
{
    static const DerivedField fields[] = {{"left", AXIS_X, 0},  {"cx", AXIS_X, 0.5},
                                          {"right", AXIS_X, 1}, {"top", AXIS_Y, 0},
                                          {"cy", AXIS_Y, 0.5},  {"bottom", AXIS_Y, 1}};
    size_t size = 0;
    const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (key[0] == fields[i].name[0] && size == strlen(fields[i].name) &&
            strcmp(key, fields[i].name) == 0)
            return &fields[i];
    return NULL;
}

/* How far the edge or the centre lies from the box's x or y. */
static double reach_of(const BoxCall *call, const CartBox *box, const DerivedField *derived)
{
    double reach = box->offset[derived->axis] + box->size[derived->axis] * derived->share;
    return call->pico8 ? fix_to_double(fix_from_double(reach)) : reach;
}

static int get_derived(lua_State *L)
{
    const DerivedField *derived = find_derived(L, 2);
    if (!derived)
        return 0;
    BoxCall call;
    box_call_start(&call, L, derived->name, 2);
    CartBox box;
    box_read(&call, 1, (BoxName){"box", 0}, &box);
    box_push_number(&call, box.place[derived->axis] + reach_of(&call, &box, derived));
    return 1;
}

static int set_derived(lua_State *L)
{
    const DerivedField *derived = find_derived(L, 2);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    if (!derived) {
        lua_rawset(L, 1);
        return 0;
    }
    BoxCall call;
    box_call_start(&call, L, derived->name, 3);
    CartBox box;
    box_read(&call, 1, (BoxName){"box", 0}, &box);
    double value = box_number_arg(&call, 3, "the new value");
    box_write_number(&call, 1, FIELD_X + derived->axis, value - reach_of(&call, &box, derived));
    return 0;
}

int call_boxnew(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "boxnew", 5);
    double values[FIELD_DY + 1] = {0};
    values[FIELD_X] = box_number_arg(&call, 1, "x");
    values[FIELD_Y] = box_number_arg(&call, 2, "y");
    values[FIELD_W] = box_size_arg(&call, 3, "w", 8);
    values[FIELD_H] = box_size_arg(&call, 4, "h", values[FIELD_W]);
    for (int axis = AXIS_X; axis <= AXIS_Y && lua_toboolean(L, 5); axis++) {
        CartBox box = {.size = {values[FIELD_W], values[FIELD_H]}};
        values[axis] -= reach_of(&call, &box, &(DerivedField){"", axis, 0.5});
    }
    lua_createtable(L, 0, COUNT_OF(values));
    for (BoxField field = FIELD_X; field <= FIELD_DY; field++)
        box_write_number(&call, lua_gettop(L), field, values[field]);
    if (luaL_newmetatable(L, "box")) {
        const luaL_Reg methods[] = {
            {"__index", get_derived}, {"__newindex", set_derived}, {NULL, NULL}};
        luaL_setfuncs(L, methods, 0);
    }
    finaliser_set_metatable(L);
    return 1;
}
