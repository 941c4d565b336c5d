/* boxnew(): a plain box, with edges and a centre that its metatable works out. */
#include <string.h>

#include "script/api/collision_args.h"
#include "script/vm/state.h"

typedef struct {
    const char *name;
    int axis;
    double share; /* of the size, from the low edge */
} Mark;

static const Mark *find_mark(lua_State *L, int index)
{
    static const Mark marks[] = {{"left", AXIS_X, 0}, {"cx", AXIS_X, 0.5}, {"right", AXIS_X, 1},
                                 {"top", AXIS_Y, 0},  {"cy", AXIS_Y, 0.5}, {"bottom", AXIS_Y, 1}};
    size_t size = 0;
    const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (key[0] == marks[i].name[0] && size == strlen(marks[i].name) &&
            strcmp(key, marks[i].name) == 0)
            return &marks[i];
    return NULL;
}

/* How far the mark lies from the box's x or y. */
static double reach_of(const BoxCall *call, const CartBox *box, const Mark *mark)
{
    double reach = box->offset[mark->axis] + box->size[mark->axis] * mark->share;
    return call->pico8 ? fix_to_double(fix_from_double(reach)) : reach;
}

static int get_mark(lua_State *L)
{
    const Mark *mark = find_mark(L, 2);
    if (!mark)
        return 0;
    BoxCall call = box_call(L, mark->name, 2);
    CartBox box;
    box_read(&call, 1, (BoxName){"box", 0}, &box);
    box_push_number(&call, box.place[mark->axis] + reach_of(&call, &box, mark));
    return 1;
}

static int set_mark(lua_State *L)
{
    const Mark *mark = find_mark(L, 2);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    if (!mark) {
        lua_rawset(L, 1);
        return 0;
    }
    BoxCall call = box_call(L, mark->name, 3);
    CartBox box;
    box_read(&call, 1, (BoxName){"box", 0}, &box);
    double value = box_number_arg(&call, 3, "the new value");
    box_write_number(&call, 1, FIELD_X + mark->axis, value - reach_of(&call, &box, mark));
    return 0;
}

int call_boxnew(lua_State *L)
{
    BoxCall call = box_call(L, "boxnew", 5);
    double values[FIELD_DY + 1] = {0};
    values[FIELD_X] = box_number_arg(&call, 1, "x");
    values[FIELD_Y] = box_number_arg(&call, 2, "y");
    values[FIELD_W] = box_size_arg(&call, 3, "w", 8);
    values[FIELD_H] = box_size_arg(&call, 4, "h", values[FIELD_W]);
    for (int axis = AXIS_X; axis <= AXIS_Y && lua_toboolean(L, 5); axis++) {
        CartBox box = {.size = {values[FIELD_W], values[FIELD_H]}};
        values[axis] -= reach_of(&call, &box, &(Mark){"", axis, 0.5});
    }
    lua_createtable(L, 0, COUNT_OF(values));
    for (BoxField field = FIELD_X; field <= FIELD_DY; field++)
        box_write_number(&call, lua_gettop(L), field, values[field]);
    if (luaL_newmetatable(L, "box")) {
        const luaL_Reg methods[] = {{"__index", get_mark}, {"__newindex", set_mark}, {NULL, NULL}};
        luaL_setfuncs(L, methods, 0);
    }
    finaliser_set_metatable(L);
    return 1;
}
