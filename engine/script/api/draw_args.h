/* Arguments that the drawing calls have in common. */
#ifndef KABE_DRAW_ARGS_H
#define KABE_DRAW_ARGS_H

#include <math.h>

#include "collide/collide_trace.h"
#include "machine/draw.h"
#include "script/api/bind.h"
#include "script/vm/forced_frames.h"

/* Whether an optional argument is there, of `count` in all. On PICO-8 a nil is, and counts as 0. In
 * a .lua cart it asks for the default, as it does elsewhere in Lua. */
static inline bool is_given(lua_State *L, int index, int count)
{
    return index <= count && (context_of(L)->dialect == DIALECT_PICO8 || !lua_isnil(L, index));
}

/* arg_int() in fewer steps, as a drawing call has many such arguments. */
static inline int quick_int(lua_State *L, int index)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number);
    if (!is_number || !(fabs(value) < 32767))
        return fix_to_int(arg_fix_slowly(L, index));
    return (int)(value + 32768) - 32768; /* a cast rounds down only what is positive */
}

static inline Pixel arg_pixel(lua_State *L, int index)
{
    return (Pixel){quick_int(L, index), quick_int(L, index + 1)};
}

static inline Area arg_area(lua_State *L, int index)
{
    return (Area){quick_int(L, index), quick_int(L, index + 1), quick_int(L, index + 2),
                  quick_int(L, index + 3)};
}

/* Makes an optional colour the pen's. Returns what a filled shape should then fill. */
static inline ShapePart take_pen(lua_State *L, int index, int count)
{
    bool inverted = is_given(L, index, count) && draw_set_pen(machine_of(L), arg_bits(L, index));
    return inverted ? SHAPE_OUTSIDE : SHAPE_INSIDE;
}

/* Tells the collision overlay where the camera is. */
static inline void note_camera(lua_State *L, bool for_map)
{
    Context *context = context_of(L);
    if (context->collision_trace) {
        Pixel camera = draw_get_camera(context->machine);
        trace_camera(context->collision_trace, camera.x, camera.y, for_map);
    }
}

static inline int push_pixel(lua_State *L, Pixel pixel)
{
    push_int(L, pixel.x);
    push_int(L, pixel.y);
    return 2;
}

#endif
