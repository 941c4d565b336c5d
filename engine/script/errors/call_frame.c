#include "script/errors/call_frame.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { LEVELS_SEARCHED = 8, MOST_INHERITED = 32, MOST_PEEKS = 20000 };

bool call_frame_open(CallFrame *frame, lua_State *L, lua_State *thread, int level)
{
    frame->L = L;
    frame->peeks_left = MOST_PEEKS;
    frame->thread = thread;
    for (frame->level = level; frame->level < level + LEVELS_SEARCHED; frame->level++) {
        if (!lua_getstack(thread, frame->level, &frame->call))
            return false;
        lua_getinfo(thread, "Slt", &frame->call);
        frame->site = site_of_call(script_of(L), &frame->call);
        if (frame->site.chunk)
            break;
    }
    if (!frame->site.chunk || !lua_checkstack(thread, 2))
        return false;
    const Source *source = &frame->site.chunk->source;
    const char *text = buffer_text(&source->text);
    uint32_t start = site_source_range(frame->site).offset;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    frame->line_start = start;
    frame->line_end = start + (uint32_t)strcspn(text + start, "\n");
    KabeMessage unused;
    return tree_parse(&frame->tree, source, context_of(L)->dialect, &unused);
}

bool call_frame_is_on_line(CallFrame *frame, const Node *node)
{
    return node->start <= frame->line_end && node->end > frame->line_start;
}

static void visit_tree(CallFrame *frame, const Node *node, void (*visit)(const Node *, void *),
                       void *user)
{
    if ((node->kind >= N_BLOCK || node->kind == N_FUNCTION) && !call_frame_is_on_line(frame, node))
        return;
    for (size_t i = 0; i < CHILD_LISTS; i++)
        for (const Node *child = node->children[i]; child; child = child->next)
            visit_tree(frame, child, visit, user);
    visit(node, user);
}

void call_frame_each_node(CallFrame *frame, void (*visit)(const Node *node, void *user), void *user)
{
    visit_tree(frame, frame->tree.main, visit, user);
}

Phrase call_frame_authors_name(const char *name)
{
    Phrase phrase = {{0}};
    const char *digits = text_after_prefix(name, LANG_HEX_NAME_PREFIX);
    if (!text_starts_with(name, LANG_PREFIX)) {
        snprintf(phrase.text, sizeof phrase.text, "%s", name);
    } else if (digits) {
        for (size_t i = 0; digits[0] && digits[1] && i + 1 < sizeof phrase.text; digits += 2)
            phrase.text[i++] = (char)(hex_value(digits[0]) * 16 + hex_value(digits[1]));
    }
    return phrase;
}

static int push_unknown(lua_State *L)
{
    lua_pushnil(L);
    return LUA_TNONE;
}

/* Pushes the local or upvalue of that name, if the call has one. */
static bool push_variable(CallFrame *frame, const char *name)
{
    lua_State *L = frame->L, *thread = frame->thread;
    lua_Debug call = frame->call;
    const char *found;
    int innermost = 0;
    for (int n = 1; (found = lua_getlocal(thread, &call, n)); n++) {
        innermost = strcmp(call_frame_authors_name(found).text, name) == 0 ? n : innermost;
        lua_pop(thread, 1);
    }
    if (innermost)
        lua_getlocal(thread, &call, innermost);
    else
        lua_getinfo(thread, "f", &call);
    lua_xmove(thread, L, 1);
    for (int n = 1; !innermost; n++) {
        found = lua_getupvalue(L, -1, n);
        bool matches = found && strcmp(call_frame_authors_name(found).text, name) == 0;
        lua_remove(L, matches ? -2 : -1);
        if (matches || !found)
            return matches;
    }
    return true;
}

int call_frame_peek_field(lua_State *L)
{
    int object = lua_gettop(L) - 1, key = object + 1, type = LUA_TNONE;
    for (int step = 0; step < MOST_INHERITED; step++) {
        bool is_table = lua_istable(L, object);
        lua_pushvalue(L, key);
        if (is_table && (type = lua_rawget(L, object)) != LUA_TNIL)
            break;
        int parent = luaL_getmetafield(L, object, "__index");
        type = parent == LUA_TNIL && is_table ? LUA_TNIL : LUA_TNONE;
        if (parent != LUA_TTABLE)
            break;
        lua_replace(L, object);
        lua_settop(L, key);
    }
    if (type <= LUA_TNIL)
        lua_pushnil(L);
    lua_replace(L, object);
    lua_settop(L, object);
    return type;
}

static int peek_name(CallFrame *frame, const Variable *variable)
{
    lua_State *L = frame->L;
    /* The compiler keeps some built-ins in locals. */
    if ((!variable->is_global || (is_pico8(L) && !variable->assigned)) &&
        push_variable(frame, variable->name->text))
        return lua_type(L, -1);
    if (!variable->is_global)
        return push_unknown(L);
    if (!push_variable(frame, "_ENV"))
        lua_pushglobaltable(L);
    lua_pushstring(L, variable->name->text);
    return call_frame_peek_field(L);
}

static int peek_literal(CallFrame *frame, const Node *node)
{
    lua_State *L = frame->L;
    const char *text = frame->tree.source->text.data + node->start;
    size_t size = node->end - node->start;
    if (node->kind == N_STRING && is_pico8(L))
        lua_pushlstring(L, node->string->bytes, node->string->size);
    else if (node->kind == N_STRING) /* escapes stay as written, which is near enough */
        lua_pushlstring(L, text + 1, size - 2);
    else if (is_pico8(L) || !lua_stringtonumber(L, node_text(&frame->tree, node).text))
        push_fix(L, node->number);
    return lua_type(L, -1);
}

static int peek_index(CallFrame *frame, const Node *node)
{
    lua_State *L = frame->L;
    bool known = call_frame_peek(frame, node->object) != LUA_TNONE;
    if (node->kind == N_INDEX)
        known &= call_frame_peek(frame, node->key) != LUA_TNONE;
    else
        lua_pushstring(L, node->name->text);
    if (known)
        return call_frame_peek_field(L);
    lua_pop(L, 2);
    return push_unknown(L);
}

/* Works out only the operations that are common in an index, such as list[#list + 1], or that
 * decide a type. */
static int peek_operation(CallFrame *frame, const Node *node)
{
    lua_State *L = frame->L;
    int type = call_frame_peek(frame, node->lhs);
    if (type != LUA_TNONE && (node->op == T_AND || node->op == T_OR)) {
        if (lua_toboolean(L, -1) == (node->op == T_OR))
            return type;
        lua_pop(L, 1);
        return call_frame_peek(frame, node->rhs);
    }
    if (node->op == T_NOT || node_is_comparison(node)) {
        lua_pushboolean(L, false);
    } else if (node->op == T_HASH && (type == LUA_TTABLE || type == LUA_TSTRING)) {
        lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    } else if (node->op >= T_PLUS && node->op <= T_STAR && type == LUA_TNUMBER &&
               (!node->rhs || call_frame_peek(frame, node->rhs) == LUA_TNUMBER)) {
        lua_arith(L, node->rhs ? LUA_OPADD + (int)(node->op - T_PLUS) : LUA_OPUNM);
    } else {
        return push_unknown(L);
    }
    return lua_type(L, -1);
}

static int peek_leaving_extras(CallFrame *frame, const Node *node)
{
    lua_State *L = frame->L;
    switch (node->kind) {
    case N_NIL: lua_pushnil(L); return LUA_TNIL;
    case N_TRUE:
    case N_FALSE: lua_pushboolean(L, node->kind == N_TRUE); return LUA_TBOOLEAN;
    case N_TABLE: lua_newtable(L); return LUA_TTABLE;
    case N_NUMBER:
    case N_STRING: return peek_literal(frame, node);
    case N_NAME: return peek_name(frame, node->variable);
    case N_FIELD:
    case N_INDEX: return peek_index(frame, node);
    case N_PAREN: return call_frame_peek(frame, node->operand);
    case N_UNARY:
    case N_BINARY: return peek_operation(frame, node);
    default: return push_unknown(L);
    }
}

int call_frame_peek(CallFrame *frame, const Node *node)
{
    lua_State *L = frame->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int result = lua_gettop(L) + 1;
    bool is_too_much = frame->peeks_left-- <= 0 || node->height > MAX_NESTING / 4;
    int type = is_too_much ? push_unknown(L) : peek_leaving_extras(frame, node);
    assert(lua_gettop(L) >= result);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return type;
}

int call_frame_type(CallFrame *frame, const Node *node)
{
    int type = call_frame_peek(frame, node);
    lua_pop(frame->L, 1);
    return type;
}
