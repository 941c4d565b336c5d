#include "machine/ram.h"
#include "script/api/draw_args.h"

int call_mget(lua_State *L)
{
    forced_note_unseen_call(L);
    const Machine *machine = machine_of(L);
    Pixel cell = arg_pixel(L, 1);
    MapShape shape = map_shape(machine);
    return push_int(L, map_holds(shape, cell.x, cell.y) ? map_cell(machine, shape, cell.x, cell.y)
                                                        : outside_value(machine, REG_OUTSIDE_MAP));
}

int call_mset(lua_State *L)
{
    forced_note_unseen_call(L);
    map_set(machine_of(L), arg_int_fast(L, 1), arg_int_fast(L, 2), arg_int_fast(L, 3));
    return 0;
}

int call_map(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_map);
    Machine *machine = machine_of(L);
    MapShape shape = map_shape(machine);
    Area cells = {opt_int(L, 1, 0), opt_int(L, 2, 0), opt_int(L, 5, shape.width),
                  opt_int(L, 6, shape.height)};
    note_camera(L, true);
    draw_map(machine, cells, (Pixel){opt_int(L, 3, 0), opt_int(L, 4, 0)}, opt_int(L, 7, 0));
    return 0;
}

int call_tline(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_tline);
    Machine *machine = machine_of(L);
    int count = lua_gettop(L);
    if (count == 1) {
        machine->tline_precision = clamp_int(arg_int_fast(L, 1), 0, 31);
        return 0;
    }
    Texture texture = {arg_fix(L, 5), arg_fix(L, 6),
                       is_given(L, 7, count) ? arg_fix(L, 7) : FIX_ONE / 8,
                       count >= 8 ? arg_fix(L, 8) : 0, count >= 9 ? arg_int_fast(L, 9) : 0};
    draw_textured_line(machine, arg_pixel(L, 1), arg_pixel(L, 3), &texture);
    return 0;
}
