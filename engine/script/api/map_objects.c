/* mapobjects(): the objects of a Tiled map, as new tables. */
#include "cart/map_objects.h"

#include <math.h>
#include <string.h>

#include "base/charset.h"
#include "script/api/bind.h"
#include "script/script.h"

static void push_text(lua_State *L, const char *text)
{
    if (context_of(L)->dialect != DIALECT_PICO8) {
        lua_pushstring(L, text);
        return;
    }
    luaL_Buffer spelt;
    luaL_buffinit(L, &spelt);
    for (Span rest = {text, strlen(text)}; rest.size;) {
        int character;
        size_t size = p8scii_decode(rest.at, rest.size, &character);
        luaL_addchar(&spelt, character < 0 ? rest.at[0] : (char)character);
        rest = span_after(rest, character < 0 ? 1 : size);
    }
    luaL_pushresult(&spelt);
}

static void push_number(lua_State *L, double number)
{
    if (context_of(L)->dialect == DIALECT_PICO8)
        push_fix(L, fix_from_double(number));
    else if (number == floor(number) && fabs(number) < 0x1p53)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

/* Pushes a table of the fields up to the next MAP_FIELD_END, or up to the last. */
static void push_table(lua_State *L, Span *rest)
{
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    for (MapField field; map_field_take(rest, &field) && field.kind != MAP_FIELD_END;) {
        if (*field.name)
            push_text(L, field.name);
        else
            lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1) + 1);
        switch (field.kind) {
        case MAP_FIELD_TABLE: push_table(L, rest); break;
        case MAP_FIELD_TEXT: push_text(L, field.text); break;
        case MAP_FIELD_NUMBER: push_number(L, field.number); break;
        default: lua_pushboolean(L, field.number != 0); break;
        }
        lua_rawset(L, -3);
    }
}

/* The object is on top of the stack, and the wanted type is the first argument. */
static bool has_wanted_type(lua_State *L)
{
    lua_getfield(L, -1, "type");
    bool is_wanted = lua_isnil(L, 1) || lua_rawequal(L, 1, -1);
    lua_pop(L, 1);
    return is_wanted;
}

int call_mapobjects(lua_State *L)
{
    lua_settop(L, 1);
    if (!lua_isnil(L, 1) && lua_type(L, 1) != LUA_TSTRING)
        return luaL_error(L, "mapobjects() takes nothing, or a type in quotes, such as \"coin\"");
    lua_getfield(L, LUA_REGISTRYINDEX, MAP_OBJECTS_KEY);
    const KeptBytes *kept = lua_touserdata(L, -1);
    if (!kept)
        script_notice_once(
            L, KABE_HINT,
            "Put them on an object layer in Tiled, and save the map as map.tmx beside main.lua.",
            "mapobjects() gives an empty list, as this cart has no objects");
    lua_newtable(L);
    Span rest = kept ? (Span){kept->bytes, kept->size} : (Span){"", 0};
    for (MapField start; map_field_take(&rest, &start); script_poll_overdue(L)) {
        push_table(L, &rest);
        if (has_wanted_type(L))
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        else
            lua_pop(L, 1);
    }
    return 1;
}
