/* menuitem(), and the frames in which the pause menu runs in place of the cart. */
#include <assert.h>
#include <string.h>

#include "script/api/stat_parts.h"
#include "script/storage_services.h"
#include "script/vm/state.h"

enum {
    MEM_SKIP_PAUSE = 0x5f30, /* A cart sets this to keep the next press of pause for itself. */
    PRESS = KABE_O | KABE_X | KABE_PAUSE
};

static const char callback_names[][8] = {"", "menu.1", "menu.2", "menu.3", "menu.4", "menu.5"};

int call_menuitem(lua_State *L)
{
    PauseMenu *menu = &context_of(L)->menu;
    bool numbered = !lua_isnoneornil(L, 1);
    int index = numbered ? arg_int(L, 1) : script_of(L)->menu_callback ? menu->selected : 0;
    int row = index & 0xff;
    if (row < MENU_FIRST_ITEM || row > MENU_LAST_ITEM)
        return 0;
    lua_settop(L, 3);
    bool removed = lua_isnil(L, 2);
    if (removed || lua_isfunction(L, 3))
        lua_setfield(L, LUA_REGISTRYINDEX, callback_names[row]);
    if (removed) {
        menu->rows[row] = (MenuRow){0};
        return 0;
    }
    size_t size;
    const char *label = arg_text(L, 2, &size);
    pause_menu_label(menu, row, label, size, !is_pico8(L));
    if (numbered)
        menu->rows[row].ignored_buttons = (uint8_t)(index >> 8);
    return 0;
}

static int pressed_by_anyone(const Machine *machine)
{
    int pressed = 0;
    for (int player = 0; player < KABE_PLAYERS; player++)
        pressed |= input_pressed(&machine->input, machine->ram, player);
    return pressed;
}

static void set_open(Context *context, bool open)
{
    context->menu.open = open;
    input_ignore_presses(&context->machine->input, context->machine->ram);
}

/* A cart can keep a press of the pause button for itself, but not a long hold. */
static bool player_asks_for_menu(Machine *machine)
{
    bool pressed = pressed_by_anyone(machine) & KABE_PAUSE, kept = machine->ram[MEM_SKIP_PAUSE];
    if (pressed)
        machine->ram[MEM_SKIP_PAUSE] = 0;
    return (pressed && !kept) || input_holds_pause(&machine->input);
}

static void add_console_rows(const Context *context, PauseMenu *menu)
{
    pause_menu_label(menu, MENU_CONTINUE, "continue", strlen("continue"), false);
    pause_menu_label(menu, MENU_RESET, "reset cart", strlen("reset cart"), false);
    const char *way_back = context->storage->text(context->console, STORAGE_BREADCRUMB);
    if (way_back)
        pause_menu_label(menu, MENU_GO_BACK, way_back, strlen(way_back),
                         context->dialect == DIALECT_LUA);
}

int stat_push_menu_edge(lua_State *L, int edge)
{
    PauseMenu menu = context_of(L)->menu;
    add_console_rows(context_of(L), &menu);
    Area area = pause_menu_area(&menu);
    const int edges[] = {area.x, area.y, area.x + area.width - 1, area.y + area.height - 1};
    assert(edge >= 0 && edge < (int)COUNT_OF(edges));
    return push_int(L, edges[edge]);
}

void menu_open_if_asked(Script *script)
{
    Context *context = &script->context;
    bool asked = context->pause_requested || player_asks_for_menu(context->machine);
    context->pause_requested = false;
    if (!asked)
        return;
    add_console_rows(context, &context->menu);
    context->menu.selected = MENU_CONTINUE;
    set_open(context, true);
}

/* Makes a coroutine for the selected row's function, if it has one. */
static int prepare_callback(lua_State *L)
{
    Script *script = script_of(L);
    int row = script->context.menu.selected;
    lua_State *thread = lua_newthread(L);
    lua_setfield(L, LUA_REGISTRYINDEX, "menu.running");
    if (row > MENU_LAST_ITEM) {
        lua_pushcfunction(L, call_extcmd);
        lua_pushstring(L, row == MENU_RESET ? "reset" : "go_back");
    } else if (lua_getfield(L, LUA_REGISTRYINDEX, callback_names[row]) == LUA_TFUNCTION) {
        lua_pushinteger(L, script->menu_buttons);
    } else {
        return 0;
    }
    lua_xmove(L, thread, 2);
    script->menu_callback = thread;
    return 0;
}

void menu_step(Script *script)
{
    PauseMenu *menu = &script->context.menu;
    input_forget_typing(&script->context.machine->input);
    int pressed = pressed_by_anyone(script->context.machine);
    if (pressed & (KABE_UP | KABE_DOWN)) {
        pause_menu_move(menu, pressed & KABE_UP ? -1 : 1);
        return;
    }
    pressed = (pressed & PRESS ? PRESS : pressed) & ~menu->rows[menu->selected].ignored_buttons;
    bool is_item = menu->selected >= MENU_FIRST_ITEM && menu->selected <= MENU_LAST_ITEM;
    if (!(is_item ? pressed : pressed & PRESS))
        return;
    script->menu_buttons = pressed;
    menu->open = false; /* The callback may show frames of its own. */
    lua_pushcfunction(script->main, prepare_callback);
    if (lua_pcall(script->main, 0, 0, 0) != LUA_OK)
        lua_pop(script->main, 1);
    if (!script->menu_callback)
        menu_end_callback(script, false);
}

void menu_end_callback(Script *script, bool stays_open)
{
    PauseMenu *menu = &script->context.menu;
    script->menu_callback = NULL;
    if (!menu->rows[menu->selected].exists)
        pause_menu_move(menu, -1);
    set_open(&script->context, stays_open || !(script->menu_buttons & PRESS));
}
