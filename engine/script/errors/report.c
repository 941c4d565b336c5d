#include "script/errors/report.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "base/text.h"
#include "script/errors/call_frame.h"
#include "script/errors/reword.h"
#include "script/vm/kept_globals.h"

enum { CALLS_SHOWN = 8, LEVELS_SEARCHED = 64, RUNAWAY_DEPTH = 50000 };

/* These registry keys hold the latest coroutine to fail (or its KabeMessage, once it is closed) and
 * its error. */
static const char FAILED_IN, FAILED_WITH;

/* Lua names a function by how it was called, which says nothing for a callback. */
static const char *global_name(lua_State *thread, lua_Debug *call)
{
    const char *name = NULL;
    if (!lua_checkstack(thread, 4))
        return NULL;
    lua_getinfo(thread, "f", call);
    lua_pushglobaltable(thread);
    for (lua_pushnil(thread); lua_next(thread, -2); lua_pop(thread, 1)) {
        if (lua_type(thread, -2) == LUA_TSTRING && lua_rawequal(thread, -1, -4)) {
            const char *key = lua_tostring(thread, -2);
            name = !name || strcmp(key, name) < 0 ? key : name;
        }
    }
    lua_pop(thread, 1);
    kept_globals_push_holder(thread);
    const char *kept;
    for (int n = 1; (kept = lua_getupvalue(thread, -1, n)); n++, lua_pop(thread, 1))
        if (lua_rawequal(thread, -1, -3) && (!name || strcmp(kept, name) < 0))
            name = kept;
    lua_pop(thread, 2);
    return name;
}

static bool called_by_cart(lua_State *thread, int level)
{
    lua_Debug caller;
    return lua_getstack(thread, level + 1, &caller) && lua_getinfo(thread, "Sl", &caller) &&
           site_of_call(script_of(thread), &caller).chunk;
}

/* Returns the function's name as the author would write it, or an empty phrase. */
static Phrase function_name(lua_State *thread, int level, lua_Debug *call)
{
    bool is_usable = call->name && call->name[0] != '?' &&
                     strcmp(call->namewhat, "metamethod") != 0 && !strchr(call->name, ' ') &&
                     called_by_cart(thread, level);
    const char *name = is_usable ? call->name : global_name(thread, call);
    return phrase_of_name(call_frame_authors_name(name ? name : "").text,
                          context_of(thread)->dialect);
}

static void list_calls(lua_State *thread, Buffer *out)
{
    lua_Debug call;
    char line[400], last[sizeof line] = "";
    for (int level = 0, shown = 0; level < LEVELS_SEARCHED; level++) {
        if (!lua_getstack(thread, level, &call) || !lua_getinfo(thread, "Sln", &call))
            return;
        Site site = site_of_call(script_of(thread), &call);
        if (!site.chunk)
            continue;
        Place place = source_place(&site.chunk->source, site_source_range(site).offset);
        Phrase name = function_name(thread, level, &call);
        const char *slash = strrchr(place.file, '/');
        const char *file = slash ? slash + 1 : place.file;
        if (name.text[0])
            snprintf(line, sizeof line, "in %s(), at %s:%d", name.text, file, place.line);
        else
            snprintf(line, sizeof line, "at %s:%d", file, place.line);
        if (strcmp(line, last) == 0)
            continue;
        if (++shown > CALLS_SHOWN)
            break;
        buffer_printf(out, "%s\n", line);
        memcpy(last, line, sizeof line);
    }
    buffer_puts(out, "...\n");
}

static void point_at(const Script *script, Site site, KabeMessage *message)
{
    if (site.chunk) {
        source_point(&site.chunk->source, site_source_range(site).offset, 0, message);
        return;
    }
    for (const Chunk *chunk = script->chunks; chunk; chunk = chunk->next)
        snprintf(message->file, sizeof message->file, "%s", source_place(&chunk->source, 0).file);
}

static void mark_built_in(lua_State *thread, KabeMessage *message)
{
    lua_Debug call;
    if (lua_getstack(thread, 0, &call) && lua_getinfo(thread, "Sn", &call) && call.name &&
        call.what[0] == 'C')
        spelling_mark_word(message, call.name);
}

void report_locate(lua_State *thread, KabeMessage *message)
{
    point_at(script_of(thread), site_of_thread(thread), message);
    mark_built_in(thread, message);
    Buffer calls = {0};
    list_calls(thread, &calls);
    /* A lone nameless call only repeats the place. */
    const char *text = buffer_text(&calls);
    bool tells_more = text_starts_with(text, "in ") || strchr(text, '\n') != strrchr(text, '\n');
    snprintf(message->calls, sizeof message->calls, "%s", tells_more ? text : "");
    buffer_free(&calls);
}

/* An error passed on from a coroutine is best explained where it began. */
static lua_State *origin_of(lua_State *thread, const KabeMessage **kept)
{
    if (!lua_checkstack(thread, 2))
        return thread;
    lua_rawgetp(thread, LUA_REGISTRYINDEX, &FAILED_IN);
    lua_rawgetp(thread, LUA_REGISTRYINDEX, &FAILED_WITH);
    bool same = lua_rawequal(thread, -1, -3);
    lua_State *origin = same ? lua_tothread(thread, -2) : NULL;
    *kept = same ? lua_touserdata(thread, -2) : NULL;
    lua_pop(thread, 2);
    return origin && lua_gettop(origin) > 0 ? origin : thread;
}

static bool is_same_site(Site a, Site b)
{
    return a.chunk == b.chunk && a.line == b.line;
}

static void describe_text(lua_State *thread, const char *text, KabeMessage *error)
{
    const Script *script = script_of(thread);
    Site site = site_from_text(script, &text);
    Buffer readable = {0};
    if (is_pico8(thread))
        p8scii_to_utf8(&readable, text, strlen(text));
    message_fail(error, "", 0, "%s", readable.size ? readable.data : text);
    buffer_free(&readable);
    const char *misnomer =
        lua_checkstack(thread, 2) ? kept_globals_find_misnomer(thread, text) : NULL;
    if (misnomer)
        message_fail(error, "", 0, "%.*sglobal%s", (int)(misnomer - text), text,
                     misnomer + strlen("upvalue"));
    report_locate(thread, error);
    if (site.chunk && !is_same_site(site, site_of_thread(thread)))
        point_at(script, site, error); /* it was raised elsewhere, or blames a caller */
    else
        reword_error(thread, text, error);
}

static int text_by_metamethod(lua_State *L)
{
    return luaL_callmeta(L, 1, "__tostring");
}

static int text_aside(lua_State *L)
{
    return thread_call_aside(L, text_by_metamethod);
}

/* An error that is a table may say what it is by __tostring. */
static void describe_object(lua_State *thread, KabeMessage *error)
{
    lua_State *L = script_of(thread)->main;
    message_fail(error, "", 0, "error() was given a %s, not a message", luaL_typename(thread, -1));
    if (!lua_istable(thread, -1) || !lua_checkstack(thread, 1) || !lua_checkstack(L, 2))
        return;
    lua_pushvalue(thread, -1);
    lua_xmove(thread, L, 1);
    lua_pushcfunction(L, text_aside);
    lua_insert(L, -2);
    if (lua_pcall(L, 1, 1, 0) == LUA_OK && lua_type(L, -1) == LUA_TSTRING)
        message_fail(error, "", 0, "%s", lua_tostring(L, -1));
    lua_pop(L, 1);
}

static bool is_very_deep(lua_State *thread)
{
    lua_Debug call;
    return lua_getstack(thread, RUNAWAY_DEPTH, &call);
}

static void describe_overflow(KabeMessage *error)
{
    message_fail(error, "", 0,
                 "stack overflow: these calls go deeper and deeper, and never return");
    message_set_fix(error, "A function that calls itself, or calls one that calls it back, needs "
                           "an 'if' that tells it when to stop.");
}

static bool says_overflow(lua_State *thread)
{
    const char *text = lua_type(thread, -1) == LUA_TSTRING ? lua_tostring(thread, -1) : "";
    site_from_text(script_of(thread), &text);
    return text_starts_with(text, "stack overflow") || strcmp(text, "C stack overflow") == 0;
}

void report_describe(lua_State *thread, int outcome, KabeMessage *error)
{
    const Script *script = script_of(thread);
    if (script->status == KABE_INTERRUPTED) {
        message_fail(error, "", 0, "this was stopped before it ended");
        return;
    }
    const KabeMessage *kept = script->status == KABE_FAILED ? &script->stop : NULL;
    thread = kept ? thread : origin_of(thread, &kept);
    if (kept) {
        *error = *kept;
        return;
    }
    if (outcome == LUA_ERRMEM ? is_very_deep(thread) : says_overflow(thread)) {
        describe_overflow(error);
    } else if (outcome == LUA_ERRMEM) {
        message_fail(error, "", 0, "out of memory: a cart may use %d MiB",
                     (int)(heap_limit(script->heap) >> 20));
        message_set_fix(error, "Look for a list or a string that grows and never shrinks.");
    } else if (lua_type(thread, -1) == LUA_TSTRING) {
        describe_text(thread, lua_tostring(thread, -1), error);
        return;
    } else if (lua_type(thread, -1) == LUA_TNUMBER) {
        message_fail(error, "", 0, "error %.14g", lua_tonumber(thread, -1));
    } else {
        describe_object(thread, error);
    }
    report_locate(thread, error);
}

/* Rewrites the position in the error on top of the stack, since the lines of compiled .p8 code are
 * not the author's. */
static void use_authors_line(lua_State *L)
{
    const char *text = lua_tostring(L, -1);
    Site site = site_from_text(script_of(L), &text);
    if (!site.chunk)
        return;
    Place place = source_place(&site.chunk->source, site_source_range(site).offset);
    const char *slash = strrchr(place.file, '/');
    lua_pushfstring(L, "%s:%d: ", slash ? slash + 1 : place.file, place.line);
    lua_pushlstring(L, text, reword_size_without_internals(text));
    lua_concat(L, 2);
    lua_remove(L, -2);
    if (kept_globals_find_misnomer(L, lua_tostring(L, -1))) {
        luaL_gsub(L, lua_tostring(L, -1), "upvalue '", "global '");
        lua_remove(L, -2);
    }
}

/* Whether the value at the index is the error of the latest coroutine to fail. */
static bool is_latest(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &FAILED_WITH);
    bool same = lua_rawequal(L, -1, index);
    lua_pop(L, 1);
    return same;
}

/* Whether a built-in raised the error, as assert() and coroutine.wrap do when they pass on another
 * coroutine's. */
static bool raised_by_built_in(lua_State *thread)
{
    lua_Debug call;
    return lua_getstack(thread, 0, &call) && lua_getinfo(thread, "l", &call) &&
           call.currentline < 0;
}

void report_take(lua_State *L, int index)
{
    lua_State *thread = lua_tothread(L, index);
    lua_xmove(thread, L, 1);
    if (lua_status(thread) == LUA_OK || lua_status(thread) == LUA_YIELD)
        return; /* it could not be resumed at all */
    lua_pushvalue(L, -1);
    lua_xmove(L, thread, 1); /* it stays there too, for report_describe() */
    if (is_latest(L, -1) && raised_by_built_in(thread))
        return;
    if (is_pico8(L) && lua_type(L, -1) == LUA_TSTRING)
        use_authors_line(L);
    lua_pushvalue(L, index);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &FAILED_IN);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &FAILED_WITH);
}

void report_keep(lua_State *L, int outcome)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &FAILED_IN);
    lua_State *thread = lua_tothread(L, -1);
    if (thread && !lua_istable(L, -2)) { /* to describe a table is to run its __tostring */
        report_describe(thread, outcome, lua_newuserdatauv(L, sizeof(KabeMessage), 0));
        lua_rawsetp(L, LUA_REGISTRYINDEX, &FAILED_IN);
    }
    lua_pop(L, 1);
}

void report_mark_reworded(lua_State *L)
{
    if (is_latest(L, -2)) {
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &FAILED_WITH);
    }
}

void report_push_calls(lua_State *L, lua_State *thread)
{
    KabeMessage message = {0};
    report_locate(thread, &message);
    lua_pushstring(L, message.calls);
}
