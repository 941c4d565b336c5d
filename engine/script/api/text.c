#include "machine/print.h"
#include "machine/registers.h"
#include "script/api/draw_args.h"

/* A print() that waits keeps its text and its Printer at these places on the stack. */
enum { TEXT = 1, KEPT_PRINTER };

static int print_rest(lua_State *L, Printer *printer, bool kept, const char *text, size_t size);

static int resume_print(lua_State *L, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    size_t size;
    const char *text = lua_tolstring(L, TEXT, &size);
    lua_settop(L, KEPT_PRINTER);
    return print_rest(L, lua_touserdata(L, KEPT_PRINTER), true, text, size);
}

static int wait_a_frame(lua_State *L, Printer *printer, bool kept)
{
    printer->wait--;
    if (!kept) {
        lua_settop(L, TEXT);
        *(Printer *)lua_newuserdatauv(L, sizeof *printer, 0) = *printer;
    }
    return scheduler_end_frame(L, 0, resume_print);
}

static int print_rest(lua_State *L, Printer *printer, bool kept, const char *text, size_t size)
{
    while (!printer->wait && !print_some(machine_of(L), printer, text, size))
        script_poll_overdue(L);
    if (printer->wait)
        return wait_a_frame(L, printer, kept);
    if (printer->missing)
        script_notice_once(L, KABE_WARNING, "Draw it as a sprite, or write another character.",
                           "the font has no character U+%04X, so print draws a box",
                           (unsigned)printer->missing);
    return push_pixel(L, printer->reach);
}

int call_print(lua_State *L)
{
    if (forced_before_drawing(L))
        return forced_frames_retry(L, call_print);
    int count = lua_gettop(L);
    if (count == 0)
        return 0;
    size_t size;
    const char *text = arg_text(L, TEXT, &size);
    bool placed = is_given(L, 3, count);
    Pixel at = placed ? arg_pixel(L, 2) : (Pixel){0, 0};
    arg_set_pen(L, placed || count > 3 ? 4 : 2, count);
    Printer printer;
    print_begin(machine_of(L), &printer, placed ? &at : NULL,
                context_of(L)->dialect != DIALECT_PICO8);
    return print_rest(L, &printer, false, text, size);
}

int call_cursor(lua_State *L)
{
    Machine *machine = machine_of(L);
    Pixel before = {machine->ram[REG_CURSOR], machine->ram[REG_CURSOR + 1]};
    int pen = machine->ram[REG_PEN];
    arg_set_pen(L, 3, lua_gettop(L));
    draw_set_cursor(machine, arg_pixel(L, 1));
    push_pixel(L, before);
    push_int(L, pen);
    return 3;
}
