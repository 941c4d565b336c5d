#include "base/charset.h"
#include "script/api/stat_parts.h"
#include "script/vm/forced_frames.h"

typedef int ReadButtons(const Machine *machine, int player);

static int held_buttons(const Machine *machine, int player)
{
    return machine->ram[MEM_BUTTONS + player];
}

static int pressed_buttons(const Machine *machine, int player)
{
    return input_pressed(&machine->input, machine->ram, player);
}

static void hint_at_named_button(lua_State *L)
{
    Fix number;
    size_t size;
    const char *name = lua_tolstring(L, 1, &size);
    if (!fix_parse(name, size, &number))
        script_notice_once(
            L, KABE_HINT, "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.",
            "a button is a number, not a name, so \"%.20s\" counts as 0, which is left", name);
}

/* Gives those of the wanted buttons that are down, counting presses that the cart was too busy to
 * see. */
static inline int ask_buttons(Machine *machine, ReadButtons *read, int player, int wanted)
{
    machine->input.asked[player] |= wanted;
    return (read(machine, player) | machine->input.carried[player]) & wanted;
}

static inline int push_buttons(lua_State *L, ReadButtons *read)
{
    Machine *machine = machine_of(L);
    int type = lua_type(L, 1);
    if (type == LUA_TNONE)
        return push_int(L, ask_buttons(machine, read, 0, UINT8_MAX) |
                               ask_buttons(machine, read, 1, UINT8_MAX) << 8);
    if (type == LUA_TSTRING)
        hint_at_named_button(L);
    int button = arg_int(L, 1), player = opt_int(L, 2, 0);
    bool exists = button >= 0 && button < BUTTON_COUNT && player >= 0 && player < KABE_PLAYERS;
    lua_pushboolean(L, exists && ask_buttons(machine, read, player, 1 << button));
    return 1;
}

int call_btn(lua_State *L)
{
    if (forced_before_polling(L))
        return forced_frames_retry(L, call_btn);
    return push_buttons(L, held_buttons);
}

int call_btnp(lua_State *L)
{
    if (forced_before_polling(L))
        return forced_frames_retry(L, call_btnp);
    return push_buttons(L, pressed_buttons);
}

/* On PICO-8, Shift and a letter type one of the glyphs. */
static int p8scii_for_key(const Buffer *spelling)
{
    int character;
    p8scii_decode(spelling->data, spelling->size, &character);
    if (character >= 'A' && character <= 'Z')
        return 128 + character - 'A';
    return spelling->size == 1 ? spelling->data[0] : character < 0 ? '?' : character;
}

static int push_typed(lua_State *L, int32_t code)
{
    char text[4];
    size_t size = 0;
    Buffer spelling = {0};
    if (code)
        utf8_append(&spelling, code);
    if (spelling.size > 0 && context_of(L)->dialect == DIALECT_PICO8)
        text[size++] = (char)p8scii_for_key(&spelling);
    else
        for (; size < spelling.size; size++)
            text[size] = spelling.data[size];
    buffer_free(&spelling);
    lua_pushlstring(L, text, size);
    return 1;
}

static int push_key_held(lua_State *L, const KabeInput *now)
{
    int key = arg_int(L, 2);
    lua_pushboolean(L, key >= 0 && key < 256 && now->keys[key / 8] >> key % 8 & 1);
    return 1;
}

static int push_device(lua_State *L, Input *input, int which)
{
    input->typing_read |= which == 30 || which == 31;
    switch (which) {
    case 28: return push_key_held(L, &input->now);
    case 30: lua_pushboolean(L, input->queue[0]); return 1;
    case 31: return push_typed(L, input_next_typed(input));
    case 32: return push_int(L, input->now.mouse_x);
    case 33: return push_int(L, input->now.mouse_y);
    case 34: return push_int(L, input->now.mouse_buttons);
    case 36: return push_int(L, input->now.wheel);
    case 35:
    case 37: return push_int(L, 0);
    case 38: return push_int(L, input->mouse_dx);
    case 39: return push_int(L, input->mouse_dy);
    default: return 0;
    }
}

int stat_push_input(lua_State *L, int which)
{
    Input *input = &machine_of(L)->input;
    int results = push_device(L, input, which);
    input->devices_read |= results > 0;
    return results;
}
