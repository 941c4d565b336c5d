#include "script/vm/chunk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lang/diagnose/spelling.h"
#include "script/errors/cart_check.h"

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static Buffer copy_to(char **space, const Buffer *from)
{
    Buffer copy = {.data = *space, .size = from->size};
    memcpy(copy.data, buffer_text(from), from->size + 1);
    *space += from->size + 1;
    return copy;
}

typedef struct {
    const Source *code;
    const char *name;
    Compiled compiled;
} Loading;

static Chunk *remember(lua_State *L, const Loading *loading)
{
    const Source *code = loading->code;
    const Buffer *line_sources = &loading->compiled.line_sources;
    size_t size = sizeof(Chunk) + line_sources->size + code->text.size + code->origins.size + 3;
    Chunk *chunk = lua_newuserdatauv(L, size, 0);
    luaL_ref(L, LUA_REGISTRYINDEX);
    char *space = (char *)(chunk + 1);
    chunk->line_sources = copy_to(&space, line_sources);
    chunk->source.text = copy_to(&space, &code->text);
    chunk->source.origins = copy_to(&space, &code->origins);
    /* Brackets mark a chunk whose line numbers are not the author's. */
    snprintf(chunk->name, sizeof chunk->name, line_sources->size ? "[%s]" : "%s", loading->name);
    chunk->next = script_of(L)->chunks;
    return script_of(L)->chunks = chunk;
}

static int load_protected(lua_State *L)
{
    const Loading *loading = lua_touserdata(L, 1);
    const Buffer *lua = &loading->compiled.lua;
    const char *label = lua_pushfstring(L, "=%s", remember(L, loading)->name);
    if (luaL_loadbufferx(L, buffer_text(lua), lua->size, label, "t") != LUA_OK)
        return lua_error(L);
    if (is_pico8(L)) {
        operators_push(L);
        lua_call(L, 1, 1);
    }
    return 1;
}

static const struct {
    const char *lua_says, *text, *fix;
} refusals[] = {
    {"break outside", "this 'break' is not inside a loop", "To leave a function, write 'return'."},
    {"no visible label", "this 'goto' cannot see a label of that name",
     "A label is written ::name:: in the same block, or in one round it."},
    {"jumps into the scope", "this 'goto' jumps over a 'local' line",
     "Move the 'local' above the 'goto', or put what it skips inside do ... end."},
    {"already defined", "there is a label of this name already", "Give one of them another name."},
    {"assign to const", "this variable was made with <const> or <close>, so it cannot change",
     "Use another variable, or take out the <const>."},
    {"stack overflow", "this is nested too deeply for Lua",
     "Work out the inner parts first, and keep them in variables."},
    {"too many local", "a function, or a file, can have only 200 local variables",
     "Keep some of them together in a table."},
};

/* Lua found what only it can: too many locals, say, or no memory. */
static bool refuse(lua_State *L, const Loading *loading, KabeMessage *error)
{
    const Source *code = loading->code;
    const char *text = lua_tostring(L, -1);
    Site site = site_from_text(script_of(L), &text);
    const char *detail = strstr(text, " in function at line"), *jump = strstr(text, " at line ");
    int size = detail ? (int)(detail - text) : (int)strlen(text);
    if (jump && !detail) /* it is noticed only where its block ends */
        site.line = (int)strtol(jump + strlen(" at line "), NULL, 10);
    message_fail(error, source_place(code, 0).file, 0, "%.*s", size, text);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (strstr(text, refusals[i].lua_says)) {
            message_fail(error, error->file, 0, "%s", refusals[i].text);
            message_set_fix(error, "%s", refusals[i].fix);
        }
    }
    if (site.chunk)
        source_point(code, site_source_range(site).offset, 0, error);
    else if (strstr(text, "stack overflow"))
        source_point(code, loading->compiled.deepest, 1, error);
    if (jump && !detail)
        spelling_mark_word(error, strstr(text, "break outside") ? "break" : "goto");
    lua_pop(L, 1);
    return false;
}

typedef struct {
    Script *script;
    bool is_main, wants_breakpoint;
    uint32_t taken_calls;
} CodeSurvey;

static void survey_code(const struct Tree *tree, void *user)
{
    CodeSurvey *survey = user;
    survey->wants_breakpoint = sandbox_is_breakpoint_called(tree);
    survey->taken_calls = sandbox_find_taken_calls(tree);
    if (survey->is_main)
        cart_check_at_start(tree, survey->script);
}

bool chunk_load(lua_State *L, const Source *code, const char *name, KabeMessage *error)
{
    Script *script = script_of(L);
    Loading loading = {code, name ? name : base_name(source_place(code, 0).file), {.lua = {0}}};
    CodeSurvey survey = {.script = script, .is_main = !name};
    LangOptions options = {.dialect = script->context.dialect,
                           .open_globals = script->open_globals,
                           .is_fragment = name != NULL,
                           .is_debugged = script->is_debugged,
                           .inspect = survey_code,
                           .user = &survey};
    bool loaded = lang_compile(code, options, &loading.compiled, error);
    if (loaded) {
        lua_pushcfunction(L, load_protected);
        lua_pushlightuserdata(L, &loading);
        loaded = lua_pcall(L, 1, 1, 0) == LUA_OK || refuse(L, &loading, error);
    }
    lang_compiled_free(&loading.compiled);
    if (loaded && survey.wants_breakpoint)
        sandbox_offer_breakpoint(L);
    if (loaded && survey.taken_calls)
        sandbox_withdraw_calls(L, survey.taken_calls);
    return loaded;
}

SourceRange site_source_range(Site site)
{
    const Chunk *chunk = site.chunk;
    int lines = (int)(chunk->line_sources.size / sizeof(SourceRange));
    if (lines == 0)
        return (SourceRange){(uint32_t)source_line_offset(&chunk->source, site.line), 0};
    SourceRange range =
        ((const SourceRange *)chunk->line_sources.data)[clamp_int(site.line, 1, lines) - 1];
    return (SourceRange){range.offset, range.size & ~LANG_AFTER_BLOCK};
}

Site site_of_call(const Script *script, const lua_Debug *call)
{
    const Chunk *chunk = script->chunks;
    while (chunk && (call->currentline < 1 || strcmp(chunk->name, call->short_src) != 0))
        chunk = chunk->next;
    return (Site){chunk, call->currentline};
}

Site site_of_thread(lua_State *thread)
{
    Site site = {0};
    lua_Debug call;
    for (int level = 0; !site.chunk && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "Sl", &call);
        site = site_of_call(script_of(thread), &call);
    }
    return site;
}

/* The line number, or 0 if the text does not start with this name. */
static int take_position(const char *name, const char **text)
{
    const char *colon = text_after_prefix(*text, name);
    if (!colon || *colon != ':')
        return 0;
    char *end;
    long line = strtol(colon + 1, &end, 10);
    if (line < 1 || line > INT32_MAX || !text_starts_with(end, ": "))
        return 0;
    *text = end + 2;
    return (int)line;
}

Site site_from_text(const Script *script, const char **text)
{
    take_position(RUNTIME_CHUNK, text);
    for (const Chunk *chunk = script->chunks; chunk; chunk = chunk->next) {
        int line = take_position(chunk->name, text);
        if (line)
            return (Site){chunk, line};
    }
    return (Site){0};
}
