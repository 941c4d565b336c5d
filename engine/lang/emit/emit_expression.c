/* Expressions other than arithmetic. */
#include <assert.h>
#include <string.h>

#include "lang/emit/emitter.h"

void emit_list(Emitter *emitter, Node *list, bool raw)
{
    for (Node *node = list; node; node = node->next) {
        emit_text(emitter, node == list ? "" : ",");
        emit_expression(emitter, node, BINDS_ANY, raw);
    }
}

void emit_single(Emitter *emitter, Node *node, bool raw)
{
    emit_text(emitter, node_is_multiple(node) ? "(" : "");
    emit_expression(emitter, node, BINDS_ANY, raw);
    emit_text(emitter, node_is_multiple(node) ? ")" : "");
}

bool emit_is_read_late(const Emitter *emitter, const Node *node)
{
    return node_is_shared_local(node) && node->variable->function == emitter->frame.node;
}

static void emit_variable(Emitter *emitter, const Variable *variable)
{
    if (variable->is_global && !emit_is_lua_name(variable->name)) {
        emit_text(emitter, "_ENV");
        emit_field(emitter, variable->name);
    } else {
        emit_name(emitter, variable->name);
    }
}

static void emit_call(Emitter *emitter, Node *node)
{
    emit_expression(emitter, node->callee, BINDS_PREFIX, false);
    emit_text(emitter, "(");
    emit_list(emitter, node->arguments, node->plan.raw_operands);
    emit_text(emitter, ")");
}

/* A name that Lua would not accept is looked up by a helper, before the arguments as in Lua. */
static void emit_method_call(Emitter *emitter, Node *node)
{
    if (emit_is_lua_name(node->name)) {
        emit_expression(emitter, node->object, BINDS_PREFIX, false);
        emit_line_of(emitter, node);
        emit_text(emitter, ":");
        emit_text(emitter, node->name->text);
    } else {
        emit_text(emitter, "(function(self)local " LANG_PREFIX "method=self");
        emit_field(emitter, node->name);
        emit_text(emitter, " return function(...)return " LANG_PREFIX "method(self,...)end end)(");
        emit_single(emitter, node->object, false);
        emit_text(emitter, ")");
    }
    emit_text(emitter, "(");
    emit_list(emitter, node->arguments, false);
    emit_text(emitter, ")");
}

static void emit_pair(Emitter *emitter, Node *pair)
{
    if (pair->pair_key) {
        emit_text(emitter, "[");
        emit_expression(emitter, pair->pair_key, BINDS_ANY, false);
        emit_text(emitter, "]");
    } else if (emit_is_lua_name(pair->name)) {
        emit_text(emitter, pair->name->text);
    } else {
        emit_field(emitter, pair->name);
    }
    emit_text(emitter, "=");
    emit_expression(emitter, pair->value, BINDS_ANY, false);
}

static bool joins_only_strings(const Node *concat)
{
    for (const Node *part = concat->parts; part; part = part->next)
        if (part->plan.facts.types != MAY_BE_STRING)
            return false;
    return true;
}

static void emit_concat(Emitter *emitter, Node *node)
{
    if (chain_is_long_concat(node)) {
        chain_emit_concat(emitter, node);
        return;
    }
    bool native = joins_only_strings(node);
    if (!native) {
        emit_site_of(emitter, node);
        emit_text(emitter, LANG_PREFIX "join(");
    }
    for (Node *part = node->parts; part; part = part->next) {
        if (native)
            emit_expression(emitter, part, BINDS_SUM, false);
        else
            emit_single(emitter, part, false);
        emit_text(emitter, !part->next ? "" : native ? " .. " : ",");
    }
    emit_text(emitter, native ? "" : ")");
}

static void emit_enclosed(Emitter *emitter, const char *opener, Node *list, const char *closer)
{
    emit_text(emitter, opener);
    emit_list(emitter, list, false);
    emit_text(emitter, closer);
}

/* Lua reads a global before the key and the value, but an upvalue after them. Brackets make it read
 * a kept global first too. */
void emit_indexing(Emitter *emitter, Node *node, bool may_change)
{
    Node *table = node->object;
    may_change |= node->key && node->key->plan.effect == DOES_WRITE;
    if (may_change && table->kind == N_NAME && table->variable->known.is_kept)
        emit_enclosed(emitter, "(", table, ")");
    else
        emit_expression(emitter, table, BINDS_PREFIX, false);
    if (node->key) {
        emit_enclosed(emitter, "[", node->key, "]");
    } else {
        emit_line_of(emitter, node);
        emit_field(emitter, node->name);
    }
}

static Binding logic_binding(const Node *node)
{
    return node->op == T_OR ? BINDS_OR : node->op == T_AND ? BINDS_AND : BINDS_COMPARISON;
}

static void emit_logic(Emitter *emitter, Node *node)
{
    Binding binding = logic_binding(node);
    emit_expression(emitter, node->lhs, binding, false);
    emit_line_of(emitter, node);
    emit_text(emitter, " ");
    emit_text(emitter, token_spelling(node->op));
    emit_text(emitter, " ");
    /* Lua takes `1 and a` for the local itself. This copies it, whatever the left side became. */
    bool copies = binding != BINDS_COMPARISON && emit_is_read_late(emitter, node->rhs);
    emit_text(emitter, copies ? "(" : "");
    emit_expression(emitter, node->rhs, binding + 1, false);
    if (copies)
        emit_enclosed(emitter, " or ", node->rhs, ")");
}

static void emit_plain(Emitter *emitter, Node *node)
{
    switch (node->kind) {
    case N_NIL: emit_text(emitter, "nil"); break;
    case N_TRUE: emit_text(emitter, "true"); break;
    case N_FALSE: emit_text(emitter, "false"); break;
    case N_VARARG: emit_text(emitter, "..."); break;
    case N_STRING: emit_string(emitter, *node->string); break;
    case N_NAME:
        emit_line_of(emitter, node);
        emit_variable(emitter, node->variable);
        break;
    case N_FIELD:
    case N_INDEX: emit_indexing(emitter, node, false); break;
    case N_CALL: emit_call(emitter, node); break;
    case N_METHOD: emit_method_call(emitter, node); break;
    case N_FUNCTION:
        emit_line_of(emitter, node);
        emit_text(emitter, "function");
        emit_function(emitter, node);
        break;
    case N_TABLE: emit_enclosed(emitter, "{", node->items, "}"); break;
    case N_PAIR: emit_pair(emitter, node); break;
    case N_PAREN: emit_enclosed(emitter, "(", node->operand, ")"); break;
    case N_CONCAT: emit_concat(emitter, node); break;
    case N_BINARY: emit_logic(emitter, node); break;
    default:
        assert(node->kind == N_UNARY && node->op == T_NOT);
        emit_text(emitter, "not ");
        emit_expression(emitter, node->operand, BINDS_UNARY, false);
    }
}

static Binding plain_binding(const Node *node)
{
    switch (node->kind) {
    case N_NAME:
    case N_FIELD:
    case N_INDEX:
    case N_CALL:
    case N_METHOD:
    case N_PAREN: return BINDS_PREFIX;
    case N_UNARY: return BINDS_UNARY;
    case N_BINARY: return logic_binding(node);
    case N_CONCAT: return BINDS_CONCAT;
    default: return BINDS_LITERAL;
    }
}

void emit_expression(Emitter *emitter, Node *node, Binding needed, bool raw)
{
    if (node->plan.temporary) {
        emit_temporary(emitter, node->plan.temporary);
        return;
    }
    bool plain = node->plan.form == FORM_PLAIN || node->plan.form == FORM_COMPARISON,
         wraps = !raw && !plan_is_wrapped(node);
    if (chain_needs_flattening(emitter, node, wraps)) {
        chain_emit_operators(emitter, node);
        return;
    }
    emitter->expression_depth++;
    Binding binding = plain ? plain_binding(node) : emit_operation_binding(node);
    bool bracketed = (wraps ? BINDS_SUM : binding) < needed;
    emit_text(emitter, bracketed ? "(" : "");
    if (plain) {
        emit_plain(emitter, node);
    } else if (wraps && node->plan.form == FORM_OBJECT) {
        emit_text(emitter, LANG_PREFIX "wrap(");
        emit_operation(emitter, node);
        emit_text(emitter, ")");
    } else if (wraps) {
        emit_text(emitter, "(");
        emit_expression(emitter, node, BINDS_SUM, true);
        emit_text(emitter, "+32768)%65536-32768");
    } else {
        emit_operation(emitter, node);
    }
    emit_text(emitter, bracketed ? ")" : "");
    emitter->expression_depth--;
}
