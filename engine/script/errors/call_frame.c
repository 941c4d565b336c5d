#include "script/errors/call_frame.h"

#include <stdio.h>
#include <string.h>

enum { LEVELS_SEARCHED = 8, MOST_INHERITED = 32, MOST_PEEKS = 20000 };

#define COMPILERS "_k_"

bool scene_open(Scene *scene, lua_State *L, lua_State *thread, int level)
{
    scene->L = L;
    scene->peeks_left = MOST_PEEKS;
    scene->thread = thread;
    for (scene->level = level; scene->level < level + LEVELS_SEARCHED; scene->level++) {
        if (!lua_getstack(thread, scene->level, &scene->call))
            return false;
        lua_getinfo(thread, "Slt", &scene->call);
        scene->site = site_of_call(script_of(L), &scene->call);
        if (scene->site.chunk)
            break;
    }
    if (!scene->site.chunk || !lua_checkstack(thread, 2))
        return false;
    const Source *source = &scene->site.chunk->source;
    const char *text = buffer_text(&source->text);
    uint32_t start = site_span(scene->site).offset;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    scene->line_start = start;
    scene->line_end = start + (uint32_t)strcspn(text + start, "\n");
    KabeMessage unused;
    return tree_parse(&scene->tree, source, context_of(L)->dialect, &unused);
}

bool scene_is_on_line(Scene *scene, const Node *node)
{
    return node->start <= scene->line_end && node->end > scene->line_start;
}

static void visit_tree(Scene *scene, const Node *node, void (*visit)(const Node *, void *),
                       void *user)
{
    if ((node->kind >= N_BLOCK || node->kind == N_FUNCTION) && !scene_is_on_line(scene, node))
        return;
    const Node *lists[] = {node->a, node->b, node->c};
    for (size_t i = 0; i < CHILD_LISTS; i++)
        for (const Node *child = lists[i]; child; child = child->next)
            visit_tree(scene, child, visit, user);
    visit(node, user);
}

void scene_each_node(Scene *scene, void (*visit)(const Node *node, void *user), void *user)
{
    visit_tree(scene, scene->tree.main, visit, user);
}

Phrase authors_name(const char *name)
{
    Phrase phrase = {{0}};
    if (strncmp(name, COMPILERS, strlen(COMPILERS)) != 0) {
        snprintf(phrase.text, sizeof phrase.text, "%s", name);
    } else if (name[strlen(COMPILERS)] == 'x') { /* a name with glyphs, in hexadecimal */
        const char *digits = name + strlen(COMPILERS "x");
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
static bool push_variable(Scene *scene, const char *name)
{
    lua_State *L = scene->L, *thread = scene->thread;
    lua_Debug call = scene->call;
    const char *found;
    int innermost = 0;
    for (int n = 1; (found = lua_getlocal(thread, &call, n)); n++) {
        innermost = strcmp(authors_name(found).text, name) == 0 ? n : innermost;
        lua_pop(thread, 1);
    }
    if (innermost)
        lua_getlocal(thread, &call, innermost);
    else
        lua_getinfo(thread, "f", &call);
    lua_xmove(thread, L, 1);
    for (int n = 1; !innermost; n++) {
        found = lua_getupvalue(L, -1, n);
        bool matches = found && strcmp(authors_name(found).text, name) == 0;
        lua_remove(L, matches ? -2 : -1);
        if (matches || !found)
            return matches;
    }
    return true;
}

int peek_field(lua_State *L)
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

static int peek_name(Scene *scene, const Variable *variable)
{
    lua_State *L = scene->L;
    /* The compiler keeps some built-ins in locals. */
    if ((!variable->is_global || (is_pico8(L) && !variable->assigned)) &&
        push_variable(scene, variable->name->text))
        return lua_type(L, -1);
    if (!variable->is_global)
        return push_unknown(L);
    if (!push_variable(scene, "_ENV"))
        lua_pushglobaltable(L);
    lua_pushstring(L, variable->name->text);
    return peek_field(L);
}

static int peek_literal(Scene *scene, const Node *node)
{
    lua_State *L = scene->L;
    const char *text = scene->tree.source->text.data + node->start;
    size_t size = node->end - node->start;
    if (node->kind == N_STRING && is_pico8(L))
        lua_pushlstring(L, node->string->bytes, node->string->size);
    else if (node->kind == N_STRING) /* escapes stay as written, which is near enough */
        lua_pushlstring(L, text + 1, size - 2);
    else if (is_pico8(L) || !lua_stringtonumber(L, node_text(&scene->tree, node).text))
        push_fix(L, node->number);
    return lua_type(L, -1);
}

static int peek_index(Scene *scene, const Node *node)
{
    lua_State *L = scene->L;
    bool known = scene_peek(scene, node->a) != LUA_TNONE;
    if (node->kind == N_INDEX)
        known &= scene_peek(scene, node->b) != LUA_TNONE;
    else
        lua_pushstring(L, node->name->text);
    if (known)
        return peek_field(L);
    lua_pop(L, 2);
    return push_unknown(L);
}

/* Only what is common in an index, such as list[#list + 1], or that decides a type. */
static int peek_operation(Scene *scene, const Node *node)
{
    lua_State *L = scene->L;
    int type = scene_peek(scene, node->a);
    if (type != LUA_TNONE && (node->op == T_AND || node->op == T_OR)) {
        if (lua_toboolean(L, -1) == (node->op == T_OR))
            return type;
        lua_pop(L, 1);
        return scene_peek(scene, node->b);
    }
    if (node->op == T_NOT || is_comparison(node)) {
        lua_pushboolean(L, false);
    } else if (node->op == T_HASH && (type == LUA_TTABLE || type == LUA_TSTRING)) {
        lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    } else if (node->op >= T_PLUS && node->op <= T_STAR && type == LUA_TNUMBER &&
               (!node->b || scene_peek(scene, node->b) == LUA_TNUMBER)) {
        lua_arith(L, node->b ? LUA_OPADD + (int)(node->op - T_PLUS) : LUA_OPUNM);
    } else {
        return push_unknown(L);
    }
    return lua_type(L, -1);
}

static int peek_untidily(Scene *scene, const Node *node)
{
    lua_State *L = scene->L;
    switch (node->kind) {
    case N_NIL: lua_pushnil(L); return LUA_TNIL;
    case N_TRUE:
    case N_FALSE: lua_pushboolean(L, node->kind == N_TRUE); return LUA_TBOOLEAN;
    case N_TABLE: lua_newtable(L); return LUA_TTABLE;
    case N_NUMBER:
    case N_STRING: return peek_literal(scene, node);
    case N_NAME: return peek_name(scene, node->variable);
    case N_FIELD:
    case N_INDEX: return peek_index(scene, node);
    case N_PAREN: return scene_peek(scene, node->a);
    case N_UNARY:
    case N_BINARY: return peek_operation(scene, node);
    default: return push_unknown(L);
    }
}

int scene_peek(Scene *scene, const Node *node)
{
    lua_State *L = scene->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int result = lua_gettop(L) + 1;
    bool is_too_much = scene->peeks_left-- <= 0 || node->height > MAX_NESTING / 4;
    int type = is_too_much ? push_unknown(L) : peek_untidily(scene, node);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return type;
}

int scene_type(Scene *scene, const Node *node)
{
    int type = scene_peek(scene, node);
    lua_pop(scene->L, 1);
    return type;
}
