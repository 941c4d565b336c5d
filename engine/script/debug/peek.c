#include "script/debug/peek.h"

#include <string.h>

#include "script/debug/tracker.h"
#include "script/errors/call_frame.h"

enum { TALLEST = 24 };

typedef struct {
    lua_State *L;
    const CallScope *scope;
    const Tree *tree;
    bool quickly;
} Peeker;

void expression_parse(Expression *expression, const char *text, Dialect dialect)
{
    KabeMessage unused;
    source_mark(&expression->source, PROMPT_FILE, 0);
    buffer_printf(&expression->source.text, "return\n%s\n", text);
    if (!tree_parse(&expression->tree, &expression->source, dialect, &unused))
        return;
    const Node *values = expression->tree.main->body->statements->values;
    expression->node = values && !values->next && values->height <= TALLEST ? values : NULL;
}

void expression_free(Expression *expression)
{
    tree_free(&expression->tree);
    source_free(&expression->source);
    *expression = (Expression){0};
}

/* Each of these leaves its value on top of whatever else it pushes. */

static bool peek(const Peeker *peeker, const Node *node, KabeSlot *slot);

/* The object and the key are on top of the stack. */
static bool peek_field(lua_State *L, KabeSlot *slot)
{
    if (slot)
        *slot = slot_of_field(L, -2, -1);
    return call_frame_peek_field(L) != LUA_TNONE;
}

static bool peek_name(const Peeker *peeker, const char *name, KabeSlot *slot)
{
    lua_State *L = peeker->L;
    ScopeBinding binding;
    if (!scope_bind(L, peeker->scope, name, peeker->quickly, &binding))
        return false;
    if (binding.kind == BOUND_FIELD) {
        lua_pushstring(L, name);
        return peek_field(L, slot);
    }
    if (slot)
        *slot = slot_of_binding(L, &binding);
    scope_push_bound(L, &binding);
    return true;
}

static bool peek_literal(const Peeker *peeker, const Node *node)
{
    lua_State *L = peeker->L;
    const char *text = peeker->tree->source->text.data + node->start;
    size_t size = node->end - node->start;
    if (node->kind == N_NUMBER)
        return is_pico8(L) ? push_fix(L, node->number)
                           : lua_stringtonumber(L, node_text(peeker->tree, node).text) > 0;
    if (is_pico8(L))
        return lua_pushlstring(L, node->string->bytes, node->string->size);
    return text[0] != '[' && !memchr(text, '\\', size) && lua_pushlstring(L, text + 1, size - 2);
}

static bool peek_comparison(const Peeker *peeker, const Node *node)
{
    lua_State *L = peeker->L;
    if (!peek(peeker, node->lhs, NULL) || !peek(peeker, node->rhs, NULL))
        return false;
    if (node->op == T_EQUAL || node->op == T_UNEQUAL) {
        bool is_same = lua_rawequal(L, -2, -1);
        bool may_have_eq = !is_same && lua_istable(L, -2) && lua_istable(L, -1) &&
                           (lua_getmetatable(L, -2) || lua_getmetatable(L, -1));
        lua_pushboolean(L, is_same == (node->op == T_EQUAL));
        return !may_have_eq;
    }
    if (lua_type(L, -2) != LUA_TNUMBER || lua_type(L, -1) != LUA_TNUMBER)
        return false;
    if (node->op == T_GREATER || node->op == T_AT_LEAST)
        lua_insert(L, -2);
    bool is_strict = node->op == T_LESS || node->op == T_GREATER;
    lua_pushboolean(L, lua_compare(L, -2, -1, is_strict ? LUA_OPLT : LUA_OPLE));
    return true;
}

static bool peek_operation(const Peeker *peeker, const Node *node)
{
    lua_State *L = peeker->L;
    if (node->op >= T_EQUAL && node->op <= T_AT_LEAST)
        return peek_comparison(peeker, node);
    if (!peek(peeker, node->lhs, NULL))
        return false;
    if (node->op == T_AND || node->op == T_OR)
        return lua_toboolean(L, -1) == (node->op == T_OR) || peek(peeker, node->rhs, NULL);
    if (node->op == T_NOT) {
        lua_pushboolean(L, !lua_toboolean(L, -1));
        return true;
    }
    if (node->op == T_HASH && lua_istable(L, -1) && !lua_getmetatable(L, -1))
        return push_int(L, (int64_t)lua_rawlen(L, -1));
    /* In 16.16, the lowest number is its own opposite. */
    if (node->op != T_MINUS || node->rhs || lua_type(L, -1) != LUA_TNUMBER ||
        lua_tonumber(L, -1) == INT16_MIN)
        return false;
    lua_arith(L, LUA_OPUNM);
    return true;
}

static bool peek_leaving_extras(const Peeker *peeker, const Node *node, KabeSlot *slot)
{
    lua_State *L = peeker->L;
    switch (node->kind) {
    case N_NIL: lua_pushnil(L); return true;
    case N_TRUE:
    case N_FALSE: lua_pushboolean(L, node->kind == N_TRUE); return true;
    case N_NUMBER:
    case N_STRING: return peek_literal(peeker, node);
    case N_NAME: return peek_name(peeker, node->variable->name->text, slot);
    case N_PAREN: return peek(peeker, node->operand, slot);
    case N_FIELD:
        return peek(peeker, node->object, NULL) && lua_pushstring(L, node->name->text) &&
               peek_field(L, slot);
    case N_INDEX:
        return peek(peeker, node->object, NULL) && peek(peeker, node->key, NULL) &&
               peek_field(L, slot);
    case N_UNARY:
    case N_BINARY: return peek_operation(peeker, node);
    default: return false;
    }
}

static bool peek(const Peeker *peeker, const Node *node, KabeSlot *slot)
{
    lua_State *L = peeker->L;
    int result = lua_gettop(L) + 1;
    bool is_known =
        node && lua_checkstack(L, LUA_MINSTACK) && peek_leaving_extras(peeker, node, slot);
    if (is_known)
        lua_copy(L, -1, result);
    lua_settop(L, result);
    return is_known;
}

bool peek_quickly(lua_State *L, const CallScope *scope, const Expression *expression)
{
    return peek(&(Peeker){L, scope, &expression->tree, true}, expression->node, NULL);
}

bool peek_with_slot(lua_State *L, const CallScope *scope, const Expression *expression,
                    KabeSlot *slot)
{
    return peek(&(Peeker){L, scope, &expression->tree, false}, expression->node, slot);
}
