#include "base/date.h"
#include "script/api/bind.h"
#include "script/api/stat_parts.h"
#include "script/api/storage_calls.h"
#include "script/vm/forced_frames.h"

enum {
    STAT_MEMORY = 0,
    STAT_CPU = 1,
    STAT_SYSTEM_CPU = 2,
    STAT_CLIPBOARD = 4,
    STAT_VERSION = 5,
    STAT_PARAMETER = 6,
    STAT_FRAME_RATE = 7,
    STAT_TARGET_RATE = 8,
    STAT_HOST_RATE = 9,
    STAT_DISPLAYS = 11,
    STAT_MENU_EDGES = 12,
    STAT_FIRST_DEVICE = 16,
    STAT_MUSIC_PLAYING = 57,
    STAT_UTC = 80,
    STAT_LOCAL_TIME = 90,
    STAT_RAW_MEMORY = 99,
    STAT_BREADCRUMB = 100,
    STAT_CART_ID = 101,
    STAT_PCM_QUEUED = 108,
    STAT_STEPPING = 110,
    STAT_DROPPED_FILE = 120,
    STAT_DROPPED_IMAGE = 121,
    STAT_SERIAL_INPUT = 122,
    STAT_FOLDER = 124
};

enum { PICO8_VERSION = 43 };

/* Pushes the size in KiB. */
static int push_memory(lua_State *L, size_t bytes)
{
    return push_fix(L, bytes < FIX_MAX / 64 ? (Fix)(bytes * 64) : FIX_MAX);
}

/* Lua's own instructions are not counted, so asking has a cost: a cart that works until the frame
 * is nearly used up must see the figure rise. */
static int push_cpu(lua_State *L)
{
    enum { CYCLES_TO_ASK = 128 };
    Machine *machine = machine_of(L);
    machine->cycles += CYCLES_TO_ASK;
    uint64_t cycles = machine->cycles + machine->cycles_carried;
    uint64_t share = cycles * context_of(L)->frame_rate / (CYCLES_PER_SECOND / FIX_ONE);
    return push_fix(L, share < FIX_MAX ? (Fix)share : FIX_MAX);
}

/* A run that was given no date starts at a fixed one, so that it can be repeated. */
static int push_date(lua_State *L, int field, bool is_local)
{
    enum { START_OF_2025 = 1735689600 };
    Context *context = context_of(L);
    WallClock *clock = &context->clock;
    clock->was_read = true;
    int fields[DATE_FIELDS];
    date_split(clock->is_set ? clock->sixtieths / 60 + (is_local ? clock->zone : 0)
                             : START_OF_2025 + max_int(fix_to_int(context->time), 0),
               fields);
    return push_int(L, fields[field]);
}

static int push_flag(lua_State *L, bool flag)
{
    lua_pushboolean(L, flag);
    return 1;
}

static int push_device_stat(lua_State *L, int which)
{
    const Machine *machine = machine_of(L);
    int value = 0, results = stat_push_input(L, which);
    if (results)
        return results;
    return push_int(L, sound_stat(&machine->sound, machine->ram, which, &value) ? value : 0);
}

/* A cart may wait for the sound, the mouse, the keyboard or the date to change. */
static bool changes_between_frames(int which)
{
    return (which >= STAT_FIRST_DEVICE && which < STAT_RAW_MEMORY) || which == STAT_PCM_QUEUED;
}

int call_stat(lua_State *L)
{
    int which = arg_int(L, 1);
    if (changes_between_frames(which) && forced_before_polling_stat(L))
        return forced_frames_retry(L, call_stat);
    if (which >= STAT_UTC && which < STAT_UTC + DATE_FIELDS)
        return push_date(L, which - STAT_UTC, false);
    if (which >= STAT_LOCAL_TIME && which < STAT_LOCAL_TIME + DATE_FIELDS)
        return push_date(L, which - STAT_LOCAL_TIME, true);
    if (which >= STAT_MENU_EDGES && which < STAT_FIRST_DEVICE)
        return stat_push_menu_edge(L, which - STAT_MENU_EDGES);
    switch (which) {
    case STAT_MEMORY: return push_memory(L, script_collect_and_count(L));
    case STAT_RAW_MEMORY:
        return push_memory(L, (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + lua_gc(L, LUA_GCCOUNTB));
    case STAT_CPU:
    case STAT_SYSTEM_CPU: return push_cpu(L);
    case STAT_VERSION: return push_int(L, PICO8_VERSION);
    case STAT_FRAME_RATE:
    case STAT_TARGET_RATE:
    case STAT_HOST_RATE: return push_int(L, context_of(L)->frame_rate);
    case STAT_DISPLAYS: return push_int(L, 1);
    case STAT_MUSIC_PLAYING: return push_flag(L, machine_of(L)->sound.music.playing);
    case STAT_STEPPING:
    case STAT_DROPPED_FILE:
    case STAT_DROPPED_IMAGE:
    case STAT_SERIAL_INPUT: return push_flag(L, false);
    case STAT_CLIPBOARD:
    case STAT_PARAMETER:
    case STAT_BREADCRUMB: return stat_push_storage(L, which);
    case STAT_FOLDER: lua_pushliteral(L, "/"); return 1;
    case STAT_CART_ID: lua_pushnil(L); return 1;
    default: return push_device_stat(L, which);
    }
}

int call_reset(lua_State *L)
{
    machine_reset_state(machine_of(L));
    return 0;
}
