#include "script/debug/inspect.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "script/debug/eval.h"
#include "script/debug/peek.h"
#include "script/debug/tools.h"
#include "script/errors/call_frame.h"
#include "script/stdlib/table_keys.h"
#include "script/vm/kept_globals.h"

enum { FIELDS_IN_BRIEF = 6, LARGEST_IN_BRIEF = 64 };

/* Values as text */

/* Cuts the text, between two characters, if it does not fit. Frees the buffer. */
static void finish_text(Buffer *from, char *text, size_t capacity)
{
    static const char ellipsis[] = "…";
    if (from->size >= capacity) {
        size_t size = capacity - sizeof ellipsis;
        while (size > 0 && (from->data[size] & 0xc0) == 0x80)
            size--;
        buffer_truncate(from, size);
        buffer_puts(from, ellipsis);
    }
    snprintf(text, capacity, "%s", buffer_text(from));
    buffer_free(from);
}

static void put_characters(lua_State *L, Buffer *out, const char *text, size_t size)
{
    for (size_t at = 0; at < size && at < KABE_VALUE_SIZE; at++) {
        uint8_t byte = (uint8_t)text[at];
        if (byte == '\n')
            buffer_puts(out, "\\n");
        else if (byte < (is_pico8(L) ? 16 : ' '))
            buffer_printf(out, "\\%d", byte);
        else if (is_pico8(L))
            buffer_puts(out, p8scii_spelling(byte));
        else
            buffer_put(out, byte);
    }
}

static void put_function(lua_State *L, int index, Buffer *out)
{
    lua_Debug about;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &about);
    about.currentline = about.linedefined;
    CodeSpot spot = code_map_spot(&tools_of(L)->maps, script_of(L), &about);
    buffer_puts(out, "function");
    if (spot.map && spot.map->lines[spot.function].is_header)
        buffer_printf(out, " %s", code_map_function_name(spot.map, spot.function));
}

static void put_value(lua_State *L, int index, Buffer *out)
{
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
    case LUA_TBOOLEAN:
        buffer_puts(out, script_push_text(L, index, NULL));
        lua_pop(L, 1);
        break;
    case LUA_TSTRING:
        buffer_put(out, '"');
        put_characters(L, out, lua_tostring(L, index), lua_rawlen(L, index));
        buffer_put(out, '"');
        break;
    case LUA_TTABLE: buffer_puts(out, "{…}"); break;
    case LUA_TFUNCTION: put_function(L, index, out); break;
    case LUA_TTHREAD: buffer_puts(out, "coroutine"); break;
    default: buffer_puts(out, luaL_typename(L, index));
    }
}

void inspect_describe(lua_State *L, int index, char text[KABE_VALUE_SIZE])
{
    Buffer out = {0};
    put_value(L, index, &out);
    finish_text(&out, text, KABE_VALUE_SIZE);
}

static bool is_plain_name(const char *text, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        uint8_t byte = (uint8_t)text[at], lower = byte | 0x20;
        bool is_letter = (lower >= 'a' && lower <= 'z') || byte == '_' || byte >= 0x80;
        if (!is_letter && (at == 0 || byte < '0' || byte > '9'))
            return false;
    }
    return size > 0;
}

static void put_key(lua_State *L, int index, Buffer *out)
{
    size_t size = 0;
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    if (is_plain_name(text, size)) {
        put_characters(L, out, text, size);
        return;
    }
    buffer_put(out, '[');
    put_value(L, index, out);
    buffer_put(out, ']');
}

/* Pushes a key from the list of keys on top of the stack, and then its value. */
static void push_pair(lua_State *L, int table, int place)
{
    lua_rawgeti(L, -1, place);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
}

static int count_fields(lua_State *L, int table)
{
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    return count;
}

static void put_table_in_brief(lua_State *L, int table, int count, Buffer *out)
{
    int shown = count > LARGEST_IN_BRIEF ? 0 : min_int(count, FIELDS_IN_BRIEF);
    if (count > LARGEST_IN_BRIEF || lua_rawlen(L, table) > 1)
        buffer_printf(out, "(%d) ", count);
    buffer_put(out, '{');
    if (shown > 0)
        table_keys_push_sorted(L, table, 0);
    for (int place = 1; place <= shown; place++) {
        push_pair(L, table, place);
        buffer_puts(out, place > 1 ? ", " : "");
        if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) != place) {
            put_key(L, -2, out);
            buffer_put(out, '=');
        }
        put_value(L, -1, out);
        lua_pop(L, 2);
    }
    buffer_puts(out, shown == count ? "}" : shown > 0 ? ", …}" : "…}");
    lua_settop(L, table);
}

/* Visiting */

typedef struct {
    CallScope scope;
    KabeVariables which;
    const char *text; /* of a watch */
    Expression expression;
    KabeVisitor visitor;
    KabeMessage *error;
    bool has_value;
} Inspection;

static void visit(lua_State *L, const Inspection *job, KabeVariable variable);

/* The key and its value are on top of the stack. Pops both. */
static void visit_field(lua_State *L, const Inspection *job, int table, int depth)
{
    KabeVariable field = {.depth = depth, .slot = slot_of_field(L, table, -2)};
    Buffer name = {0};
    put_key(L, -2, &name);
    finish_text(&name, field.name, sizeof field.name);
    visit(L, job, field);
    lua_pop(L, 1);
}

/* Shows the value on top of the stack, and pops it. */
static void visit(lua_State *L, const Inspection *job, KabeVariable variable)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int value = lua_gettop(L);
    Buffer text = {0};
    if (lua_istable(L, value)) {
        variable.field_count = count_fields(L, value);
        put_table_in_brief(L, value, variable.field_count, &text);
    } else {
        put_value(L, value, &text);
    }
    finish_text(&text, variable.value, sizeof variable.value);
    variable.type = luaL_typename(L, value);
    int wanted = min_int(job->visitor.visit(job->visitor.user, &variable), variable.field_count);
    if (wanted > 0 && variable.depth < KABE_DEEPEST_FIELD) {
        table_keys_push_sorted(L, value, 0);
        for (int place = 1; place <= wanted; place++) {
            push_pair(L, value, place);
            visit_field(L, job, value, variable.depth + 1);
        }
    }
    lua_settop(L, value - 1);
}

/* What holds the local or the upvalue is on top of the stack. */
static void visit_bound(lua_State *L, const Inspection *job, const char *name,
                        const ScopeBinding *binding)
{
    KabeVariable variable = {.slot = slot_of_binding(L, binding)};
    snprintf(variable.name, sizeof variable.name, "%.*s", (int)sizeof variable.name - 1,
             phrase_of_name(name, context_of(L)->dialect).text);
    scope_push_bound(L, binding);
    visit(L, job, variable);
}

/* Shows a local or an upvalue, unless it is the compiler's, or is hidden by another of its name. */
static void visit_named(lua_State *L, const Inspection *job, const char *compiled,
                        ScopeBinding wanted)
{
    Phrase name = call_frame_authors_name(compiled);
    ScopeBinding found;
    int top = lua_gettop(L);
    if (name.text[0] && name.text[0] != '(' &&
        scope_bind(L, &job->scope, name.text, true, &found) && found.kind == wanted.kind &&
        found.index == wanted.index)
        visit_bound(L, job, name.text, &found);
    lua_settop(L, top);
}

static void visit_locals(lua_State *L, const Inspection *job)
{
    lua_State *thread = job->scope.thread;
    const char *name;
    for (int n = 1; (name = lua_getlocal(thread, &job->scope.call, n)); n++) {
        lua_pop(thread, 1);
        visit_named(L, job, name, (ScopeBinding){.kind = BOUND_LOCAL, .index = n});
    }
    lua_newtable(L);
    int count = 0;
    while (lua_getlocal(thread, &job->scope.call, -count - 1)) {
        lua_xmove(thread, L, 1);
        lua_rawseti(L, -2, ++count);
    }
    if (count > 0)
        visit(L, job, (KabeVariable){.name = "..."});
}

/* What was made before the cart's coroutine is the console's. */
static bool is_built_in(lua_State *L, int index)
{
    const Script *script = script_of(L);
    uint32_t first = heap_birth(script->heap, lua_getextraspace(script->cart));
    return lua_type(L, index) >= LUA_TTABLE && script_object_birth(L, index) < first;
}

static void visit_upvalues(lua_State *L, const Inspection *job)
{
    lua_Debug call = job->scope.call;
    lua_getinfo(job->scope.thread, "f", &call);
    lua_xmove(job->scope.thread, L, 1);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, -1, n)); n++) {
        bool is_authors = !is_built_in(L, -1);
        lua_pop(L, 1);
        if (is_authors)
            visit_named(L, job, name, (ScopeBinding){.kind = BOUND_UPVALUE, .index = n});
    }
}

static bool is_consoles_constant(lua_State *L, int key)
{
    const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    uint8_t first = (uint8_t)name[0];
    return is_pico8(L) ? first >= FIRST_GLYPH && first <= LAST_GLYPH && !name[1]
                       : strcmp(name, "_VERSION") == 0;
}

static void visit_globals(lua_State *L, const Inspection *job)
{
    kept_globals_publish(L);
    lua_pushglobaltable(L);
    int globals = lua_gettop(L), count = table_keys_push_sorted(L, globals, 0);
    for (int place = 1; place <= count; place++) {
        push_pair(L, globals, place);
        if (lua_isfunction(L, -1) || is_built_in(L, -1) || is_consoles_constant(L, -2))
            lua_pop(L, 2);
        else
            visit_field(L, job, globals, 0);
    }
}

/* Notes the name of an upvalue that holds data, as a key of the table at the index given. */
static bool note_kept_local(lua_State *L, int upvalue, void *names)
{
    Phrase name = call_frame_authors_name(lua_getupvalue(L, -1, upvalue));
    if (name.text[0] && !lua_isfunction(L, -1) && !is_built_in(L, -1)) {
        lua_pushboolean(L, true);
        lua_setfield(L, *(int *)names, name.text);
    }
    lua_pop(L, 1);
    return false;
}

static void visit_kept_locals(lua_State *L, const Inspection *job)
{
    lua_newtable(L);
    int names = lua_gettop(L);
    scope_find_kept_local(L, note_kept_local, &names);
    int count = table_keys_push_sorted(L, names, 0), sorted = lua_gettop(L);
    for (int place = 1; place <= count; place++) {
        lua_rawgeti(L, sorted, place);
        const char *name = lua_tostring(L, -1);
        ScopeBinding binding;
        scope_bind(L, &(CallScope){0}, name, false, &binding);
        if (binding.kind == BOUND_UPVALUE)
            visit_bound(L, job, name, &binding);
        lua_settop(L, sorted);
    }
}

static int visit_variables(lua_State *L)
{
    const Inspection *job = lua_touserdata(L, 1);
    if (job->which == KABE_GLOBALS)
        visit_globals(L, job);
    else if (job->which == KABE_TOP_LEVEL_LOCALS)
        visit_kept_locals(L, job);
    else if (job->scope.thread)
        (job->which == KABE_LOCALS ? visit_locals : visit_upvalues)(L, job);
    return 0;
}

void inspect_variables(Script *script, int level, KabeVariables which, KabeVisitor visitor)
{
    Inspection job = {scope_at(script, level), which, .visitor = visitor};
    if (script->cart)
        eval_aside(script, visit_variables, &job);
}

static int visit_watch(lua_State *L)
{
    Inspection *job = lua_touserdata(L, 1);
    KabeVariable variable = {0};
    snprintf(variable.name, sizeof variable.name, "%s", job->text);
    job->has_value = peek_with_slot(L, &job->scope, &job->expression, &variable.slot) ||
                     eval_push(L, &job->scope, job->text, job->error);
    if (job->has_value)
        visit(L, job, variable);
    return 0;
}

bool inspect_watch(Script *script, int level, const char *expression, KabeVisitor visitor,
                   KabeMessage *error)
{
    message_fail(error, PROMPT_FILE, 0, script->cart ? "out of memory" : "no cart is running");
    if (!script->cart)
        return false;
    Inspection job = {scope_at(script, level), .text = expression, .visitor = visitor,
                      .error = error};
    expression_parse(&job.expression, expression, script->context.dialect);
    eval_aside(script, visit_watch, &job);
    expression_free(&job.expression);
    return job.has_value;
}

bool inspect_call(Script *script, int level, KabeCall *call)
{
    CallScope scope = scope_at(script, level);
    if (!scope.thread)
        return false;
    CodeSpot spot = tools_spot(scope.thread, scope.level);
    *call = (KabeCall){"(unnamed)", PROMPT_FILE, 1, scope.thread != script->cart};
    if (spot.map) {
        int statement = code_map_statement(spot);
        bool is_beginning = level == 0 && script->resumed_count > 0 && !script->is_returning;
        Place place = spot.map->lines[is_beginning && statement ? statement : spot.line].place;
        call->function = code_map_function_name(spot.map, spot.function);
        call->file = place.file;
        call->line = place.line;
    }
    return true;
}
