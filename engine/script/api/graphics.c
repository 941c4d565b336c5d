#include "machine/ram.h"
#include "script/api/draw_args.h"

int call_cls(lua_State *L)
{
    if (forced_before_clearing(L))
        return forced_frames_retry(L, call_cls);
    draw_clear(machine_of(L), lua_gettop(L) ? arg_int_fast(L, 1) : 0);
    return 0;
}

int call_pset(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_pset);
    arg_set_pen(L, 3, lua_gettop(L));
    draw_pixel(machine_of(L), arg_int_fast(L, 1), arg_int_fast(L, 2));
    return 0;
}

int call_pget(lua_State *L)
{
    forced_note_unseen_call(L);
    return push_int(L, draw_get_pixel(machine_of(L), arg_int_fast(L, 1), arg_int_fast(L, 2)));
}

int call_line(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_line);
    Machine *machine = machine_of(L);
    int count = lua_gettop(L);
    if (is_given(L, 4, count)) {
        arg_set_pen(L, 5, count);
        draw_line(machine, arg_pixel(L, 1), arg_pixel(L, 3));
    } else if (is_given(L, 2, count)) {
        arg_set_pen(L, 3, count);
        draw_line_to(machine, arg_pixel(L, 1));
    } else {
        arg_set_pen(L, 1, count);
        draw_end_line(machine);
    }
    return 0;
}

static inline Area arg_corners(lua_State *L)
{
    return area_between(arg_int_fast(L, 1), arg_int_fast(L, 2), arg_int_fast(L, 3),
                        arg_int_fast(L, 4));
}

static ShapePart arg_set_outline_pen(lua_State *L, int index)
{
    arg_set_pen(L, index, lua_gettop(L));
    return SHAPE_OUTLINE;
}

int call_rect(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_rect);
    draw_rectangle(machine_of(L), arg_corners(L), arg_set_outline_pen(L, 5));
    return 0;
}

int call_rectfill(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_rectfill);
    draw_rectangle(machine_of(L), arg_corners(L), arg_set_pen(L, 5, lua_gettop(L)));
    return 0;
}

int call_rrect(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_rrect);
    draw_rounded_rectangle(machine_of(L), arg_area(L, 1), arg_int_fast(L, 5),
                           arg_set_outline_pen(L, 6));
    return 0;
}

int call_rrectfill(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_rrectfill);
    draw_rounded_rectangle(machine_of(L), arg_area(L, 1), arg_int_fast(L, 5),
                           arg_set_pen(L, 6, lua_gettop(L)));
    return 0;
}

static Fix arg_radius(lua_State *L, int count)
{
    return is_given(L, 3, count) ? arg_fix(L, 3) : fix_from_int(4);
}

int call_circ(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_circ);
    draw_circle(machine_of(L), arg_pixel(L, 1), arg_radius(L, lua_gettop(L)),
                arg_set_outline_pen(L, 4));
    return 0;
}

int call_circfill(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_circfill);
    int count = lua_gettop(L);
    draw_circle(machine_of(L), arg_pixel(L, 1), arg_radius(L, count), arg_set_pen(L, 4, count));
    return 0;
}

int call_oval(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_oval);
    draw_oval(machine_of(L), arg_corners(L), arg_set_outline_pen(L, 5));
    return 0;
}

int call_ovalfill(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_ovalfill);
    draw_oval(machine_of(L), arg_corners(L), arg_set_pen(L, 5, lua_gettop(L)));
    return 0;
}

/* Converts a size in sprites, which may have a fraction, to pixels. */
static int arg_sprite_size(lua_State *L, int index, int count)
{
    return is_given(L, index, count) ? arg_fix(L, index) >> 13 : 8;
}

static bool arg_flip(lua_State *L, int index, int count)
{
    return index <= count && lua_toboolean(L, index);
}

int call_spr(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_spr);
    int count = lua_gettop(L), sprite = arg_int_fast(L, 1);
    if (sprite < 0)
        return 0;
    int width = arg_sprite_size(L, 4, count), height = arg_sprite_size(L, 5, count);
    draw_sprite(machine_of(L), (Area){sprite % 16 * 8, sprite / 16 * 8, width, height},
                (Area){arg_int_fast(L, 2), arg_int_fast(L, 3), width, height},
                arg_flip(L, 6, count), arg_flip(L, 7, count));
    return 0;
}

int call_sspr(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_sspr);
    int count = lua_gettop(L);
    Area source = arg_area(L, 1);
    Area target = {arg_int_fast(L, 5), arg_int_fast(L, 6),
                   is_given(L, 7, count) ? arg_int_fast(L, 7) : source.width,
                   is_given(L, 8, count) ? arg_int_fast(L, 8) : source.height};
    draw_sprite(machine_of(L), source, target, arg_flip(L, 9, count), arg_flip(L, 10, count));
    return 0;
}

int call_sget(lua_State *L)
{
    forced_note_unseen_call(L);
    const Machine *machine = machine_of(L);
    Pixel at = arg_pixel(L, 1);
    return push_int(L, in_picture(at.x, at.y) ? sheet_get(machine, at.x, at.y)
                                              : outside_value(machine, REG_OUTSIDE_SHEET));
}

int call_sset(lua_State *L)
{
    if (sheet_address(machine_of(L)) != MEM_SCREEN)
        forced_note_unseen_call(L);
    else if (forced_before_drawing(L))
        return forced_frames_retry(L, call_sset);
    Machine *machine = machine_of(L);
    int colour = is_given(L, 3, lua_gettop(L)) ? arg_int_fast(L, 3) : machine->ram[REG_PEN];
    sheet_set(machine, arg_int_fast(L, 1), arg_int_fast(L, 2), colour);
    return 0;
}

static int arg_flag(lua_State *L, int index)
{
    int flag = arg_int_fast(L, index);
    return flag >= 0 && flag < 8 ? 1 << flag : 0;
}

int call_fget(lua_State *L)
{
    int flags = flags_get(machine_of(L), arg_int_fast(L, 1));
    if (!is_given(L, 2, lua_gettop(L)))
        return push_int(L, flags);
    lua_pushboolean(L, flags & arg_flag(L, 2));
    return 1;
}

int call_fset(lua_State *L)
{
    Machine *machine = machine_of(L);
    int count = lua_gettop(L), sprite = arg_int_fast(L, 1), flags = flags_get(machine, sprite);
    if (count >= 3)
        flags = lua_toboolean(L, 3) ? flags | arg_flag(L, 2) : flags & ~arg_flag(L, 2);
    else if (count == 2)
        flags = arg_int_fast(L, 2);
    flags_set(machine, sprite, flags);
    return 0;
}

int call_color(lua_State *L)
{
    Machine *machine = machine_of(L);
    int before = machine->ram[REG_PEN];
    draw_set_pen(machine,
                 is_given(L, 1, lua_gettop(L)) ? arg_bits(L, 1) : fix_from_int(DEFAULT_PEN));
    return push_int(L, before);
}

int call_camera(lua_State *L)
{
    Machine *machine = machine_of(L);
    Pixel before = draw_get_camera(machine);
    draw_set_camera(machine, arg_pixel(L, 1));
    note_camera(L, false);
    return push_pixel(L, before);
}

int call_clip(lua_State *L)
{
    Machine *machine = machine_of(L);
    Area before = draw_get_clip(machine);
    Area clip = is_given(L, 4, lua_gettop(L)) ? arg_area(L, 1) : WHOLE_SCREEN;
    draw_set_clip(machine, lua_toboolean(L, 5) ? area_overlap(clip, before) : clip);
    push_pixel(L, (Pixel){before.x, before.y});
    push_pixel(L, (Pixel){before.width, before.height});
    return 4;
}

static PaletteKind arg_palette(lua_State *L, int index)
{
    int kind = arg_int_fast(L, index);
    return kind == PALETTE_DISPLAY || kind == PALETTE_SECOND ? (PaletteKind)kind : PALETTE_DRAW;
}

/* Where several keys name one colour, such as 0 and 16, the highest wins, in whatever order Lua
 * happens to keep them. */
static void map_colours(lua_State *L, PaletteKind palette)
{
    Fix winners[16];
    unsigned seen = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TNUMBER)
            continue;
        int value = lua_gettop(L);
        Fix key = arg_fix(L, value - 1);
        int colour = fix_to_int(key) & 15;
        if ((seen >> colour & 1) && winners[colour] > key)
            continue;
        seen |= 1u << colour;
        winners[colour] = key;
        draw_map_colour(machine_of(L), palette, colour, arg_int_fast(L, value));
    }
}

int call_pal(lua_State *L)
{
    Machine *machine = machine_of(L);
    int count = lua_gettop(L), first = lua_type(L, 1);
    int palette_index = first == LUA_TTABLE ? 2 : 3;
    PaletteKind palette = count >= palette_index ? arg_palette(L, palette_index) : PALETTE_DRAW;
    if (palette != PALETTE_DRAW && forced_before_drawing(L))
        return forced_frames_retry(L, call_pal);
    if (first == LUA_TTABLE) {
        map_colours(L, palette);
    } else if (is_given(L, 2, count)) {
        int colour = arg_int_fast(L, 1), to = arg_int_fast(L, 2);
        return push_int(L, draw_map_colour(machine, palette, colour, to));
    } else if (first == LUA_TNONE || first == LUA_TNIL) {
        draw_reset_palettes(machine);
        draw_set_pattern(machine, 0);
    } else if ((unsigned)arg_int_fast(L, 1) <= PALETTE_SECOND) {
        draw_reset_palette(machine, arg_palette(L, 1));
    }
    return 0;
}

int call_palt(lua_State *L)
{
    Machine *machine = machine_of(L);
    int count = lua_gettop(L);
    if (count >= 2) {
        lua_pushboolean(L, draw_set_transparent(machine, arg_int_fast(L, 1), lua_toboolean(L, 2)));
        return 1;
    }
    int wanted = is_given(L, 1, count) ? fix_to_int(arg_bits(L, 1)) : 0x8000, before = 0;
    for (int colour = 0; colour < 16; colour++)
        before = before << 1 | draw_set_transparent(machine, colour, wanted & 0x8000 >> colour);
    return push_int(L, before);
}

int call_fillp(lua_State *L)
{
    Machine *machine = machine_of(L);
    Fix before = draw_get_pattern(machine);
    draw_set_pattern(machine, arg_bits(L, 1));
    return push_fix(L, before);
}
