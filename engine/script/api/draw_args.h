/* Arguments that the drawing calls have in common. */
#ifndef KABE_DRAW_ARGS_H
#define KABE_DRAW_ARGS_H

#include <math.h>

#include "collide/collide_trace.h"
#include "machine/draw.h"
#include "script/api/bind.h"
#include "script/vm/forced_frames.h"

/* Tells whether an optional argument is among the `count` that were passed. On PICO-8 a nil counts
 * as passed, with the value 0. In a .lua cart it asks for the default, as it does elsewhere in Lua.
 */
static inline bool is_given(lua_State *L, int index, int count)
{
    return index <= count && (context_of(L)->dialect == DIALECT_PICO8 || !lua_isnil(L, index));
}

/* This is a faster arg_int(), as a drawing call has many such arguments. */
static inline int arg_int_fast(lua_State *L, int index)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number);
    if (!is_number || !(fabs(value) < 32767))
        return fix_to_int(arg_fix_slowly(L, index));
    return (int)(value + 32768) - 32768; /* A cast rounds down only positive numbers. */
}

static inline Pixel arg_pixel(lua_State *L, int index)
{
    return (Pixel){arg_int_fast(L, index), arg_int_fast(L, index + 1)};
}

static inline Area arg_area(lua_State *L, int index)
{
    return (Area){arg_int_fast(L, index), arg_int_fast(L, index + 1), arg_int_fast(L, index + 2),
                  arg_int_fast(L, index + 3)};
}

/* Sets the pen from an optional colour argument. Returns whether a filled shape should fill its
 * inside or its outside. */
static inline ShapePart arg_set_pen(lua_State *L, int index, int count)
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
