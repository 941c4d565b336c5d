#include "script/api/storage_calls.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "base/paths.h"
#include "base/text.h"
#include "script/storage_services.h"
#include "script/vm/forced_frames.h"

enum { NAME_SIZE = 512, CARTDATA_NUMBERS = 64 };

static const StorageServices *services_of(lua_State *L)
{
    return context_of(L)->storage;
}

static void *console_of(lua_State *L)
{
    return context_of(L)->console;
}

/* Appends the argument as UTF-8. */
static void arg_utf8(lua_State *L, int index, Buffer *out)
{
    size_t size;
    const char *text = arg_text(L, index, &size);
    if (context_of(L)->dialect == DIALECT_PICO8)
        p8scii_to_utf8(out, text, size);
    else
        buffer_append(out, text, size);
    require_whole(L, out);
}

/* Gives NULL for an argument that is empty, or is neither a string nor a number. */
static const char *opt_name(lua_State *L, int index, char name[NAME_SIZE])
{
    if (!lua_isstring(L, index))
        return NULL;
    Buffer text = {0};
    arg_utf8(L, index, &text);
    snprintf(name, NAME_SIZE, "%s", buffer_text(&text));
    buffer_free(&text);
    return name[0] ? name : NULL;
}

static const char *opt_text(lua_State *L, int index)
{
    size_t size;
    return lua_isstring(L, index) ? arg_text(L, index, &size) : "";
}

/* Raises a refusal, passes on a warning, and says whether the work was done. */
static bool was_done(lua_State *L, StorageResult result, const KabeMessage *why)
{
    if (result == STORAGE_REFUSED)
        luaL_error(L, "%s", why->text);
    if (result == STORAGE_NOT_DONE && why->text[0])
        script_notice_once(L, KABE_WARNING, why->fix, "%s", why->text);
    return result == STORAGE_DONE;
}

int call_cartdata(lua_State *L)
{
    char name[NAME_SIZE];
    const char *id = opt_name(L, 1, name);
    KabeMessage why = {0};
    lua_pushboolean(
        L, id && was_done(L, services_of(L)->open_cartdata(console_of(L), id, &why), &why));
    return 1;
}

/* Gives the bytes of a saved number, or NULL for a place that does not exist. */
static uint8_t *arg_saved_number(lua_State *L, int index)
{
    int place = arg_int(L, index);
    if (place < 0 || place >= CARTDATA_NUMBERS)
        return NULL;
    return machine_of(L)->ram + MEM_CARTDATA + place * 4;
}

int call_dget(lua_State *L)
{
    const uint8_t *bytes = arg_saved_number(L, 1);
    uint32_t bits = 0;
    for (int i = 0; bytes && i < 4; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    return push_fix(L, (Fix)bits);
}

int call_dset(lua_State *L)
{
    uint8_t *bytes = arg_saved_number(L, 1);
    uint32_t bits = (uint32_t)arg_fix(L, 2);
    for (int i = 0; bytes && i < 4; i++)
        bytes[i] = bits >> 8 * i & 0xff;
    double given = lua_tonumber(L, 2);
    if (!services_of(L)->has_cartdata(console_of(L)))
        script_notice_once(
            L, KABE_HINT, "Call cartdata(\"my_game\") first, with a name of your own.",
            "dset() keeps nothing for the next run until cartdata() has been called");
    else if (context_of(L)->dialect == DIALECT_LUA && (given < -32768 || given >= 32768))
        script_notice_once(
            L, KABE_WARNING, "Split it over two places, as n // 10000 and n % 10000.",
            "dset() keeps numbers from -32768 to 32767, so %.0f was cut to fit", given);
    return 0;
}

/* With no arguments, the range is the whole ROM. */
static RomRange arg_range(lua_State *L, int ram, int rom)
{
    return (RomRange){(uint32_t)arg_bits(L, ram) >> 16, (int)((uint32_t)arg_bits(L, rom) >> 16),
                      opt_int(L, 3, ROM_SIZE)};
}

int call_reload(lua_State *L)
{
    RomRange range = arg_range(L, 1, 2);
    if (forced_before_writing(L, range.ram, range.size))
        return forced_frames_retry(L, call_reload);
    char name[NAME_SIZE];
    const char *cart = opt_name(L, 4, name);
    KabeMessage why = {0};
    was_done(L, services_of(L)->reload(console_of(L), cart, range, &why), &why);
    return 0;
}

int call_cstore(lua_State *L)
{
    char name[NAME_SIZE];
    const char *cart = opt_name(L, 4, name);
    KabeMessage why = {0};
    was_done(L, services_of(L)->cstore(console_of(L), cart, arg_range(L, 2, 1), &why), &why);
    return 0;
}

/* Lua's load() takes a function or code. Almost all code has a sign that carts' names lack. */
static bool is_meant_for_luas_load(lua_State *L, const char *name)
{
    if (!name)
        return lua_isfunction(L, 1);
    if (path_ends_with(name, ".p8") || path_ends_with(name, ".png") ||
        path_ends_with(name, ".rom") || path_ends_with(name, ".lua"))
        return false;
    return strpbrk(name, "=(\"{\n") || text_starts_with(name + strspn(name, " "), "return ");
}

int call_load(lua_State *L)
{
    char name[NAME_SIZE];
    const char *cart = opt_name(L, 1, name), *breadcrumb = opt_text(L, 2);
    const char *parameter = opt_text(L, 3);
    KabeMessage why = {0};
    StorageResult result =
        cart ? services_of(L)->load(console_of(L), cart, breadcrumb, parameter, &why)
             : STORAGE_NOT_DONE;
    if (result != STORAGE_DONE && is_meant_for_luas_load(L, cart)) {
        message_fail(
            &why, "", 0,
            "load() is not Lua's here: it starts another cart, and cannot run text as code");
        message_set_fix(&why, "Write the code as a function, or put it in a file and use %s.",
                        context_of(L)->dialect == DIALECT_LUA ? "require()" : "#include");
    }
    if (was_done(L, result, &why))
        return script_end_cart(L, KABE_ENDED);
    lua_pushboolean(L, false);
    lua_pushstring(L, why.text[0] ? why.text : "load() takes the name of a cart");
    return 2;
}

int call_ls(lua_State *L)
{
    char name[NAME_SIZE];
    const char *folder = opt_name(L, 1, name) ? name : "";
    KabeMessage why = {0};
    Buffer names = {0}, spelt = {0};
    StorageResult result = services_of(L)->list(console_of(L), folder, &names, &why);
    p8scii_from_utf8(&spelt, buffer_text(&names), names.size);
    spelt.failed |= names.failed;
    buffer_free(&names);
    require_whole(L, &spelt);
    const char *rest = lua_pushstring(L, buffer_text(&spelt));
    buffer_free(&spelt);
    was_done(L, result, &why);
    lua_newtable(L);
    for (int i = 1; *rest; i++) {
        size_t size = strcspn(rest, "\n");
        lua_pushlstring(L, rest, size);
        lua_rawseti(L, -2, i);
        rest += size + (rest[size] != '\0');
    }
    return 1;
}

static int restart(lua_State *L, const char *parameter)
{
    KabeMessage why = {0};
    services_of(L)->load(console_of(L), NULL, "", parameter, &why);
    return script_end_cart(L, KABE_ENDED);
}

int call_run(lua_State *L)
{
    return restart(L, opt_text(L, 1));
}

int call_extcmd(lua_State *L)
{
    char name[NAME_SIZE], argument[NAME_SIZE];
    Context *context = context_of(L);
    if (!opt_name(L, 1, name))
        return 0;
    if (!strcmp(name, "shutdown"))
        return script_end_cart(L, KABE_QUIT);
    if (!strcmp(name, "reset"))
        return restart(L, context->storage->text(context->console, STORAGE_PARAMETER));
    if (!strcmp(name, "go_back") || !strcmp(name, "breadcrumb"))
        return context->storage->go_back(context->console) ? script_end_cart(L, KABE_ENDED) : 0;
    if (!strcmp(name, "pause"))
        context->pause_requested = true;
    else if (context->host->command)
        context->host->command(context->host->user, name, opt_name(L, 2, argument) ? argument : "");
    return 0;
}

int stat_push_storage(lua_State *L, int which)
{
    StorageText wanted;
    switch (which) {
    case 4: wanted = STORAGE_CLIPBOARD; break;
    case 6: wanted = STORAGE_PARAMETER; break;
    case 100: wanted = STORAGE_BREADCRUMB; break;
    default: return 0;
    }
    lua_pushstring(L, services_of(L)->text(console_of(L), wanted));
    return 1;
}

int storage_printh(lua_State *L)
{
    char name[NAME_SIZE] = "";
    opt_name(L, 2, name);
    Buffer text = {0};
    arg_utf8(L, 1, &text);
    KabeMessage why = {0};
    StorageResult result = STORAGE_DONE;
    if (!strcmp(name, "@clip")) {
        services_of(L)->copy(console_of(L), buffer_text(&text), text.size);
    } else {
        buffer_put(&text, '\n');
        require_whole(L, &text);
        result = services_of(L)->write_log(console_of(L), name, buffer_text(&text), text.size,
                                           lua_toboolean(L, 3), &why);
    }
    buffer_free(&text);
    was_done(L, result, &why);
    return 0;
}
