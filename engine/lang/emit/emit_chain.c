/* Lua allows about 200 levels of nesting and 250 values at once. A long chain of operators would
 * pass those limits if it became calls within calls, so it is written flat. */
#include "lang/emit/emitter.h"

enum { FLATTEN_DEPTH = 32, MOST_PARTS_AS_ARGUMENTS = 32 };

/* Whether the node is an operator whose left operand is one too, and is still to be written. */
static bool is_link(const Node *node)
{
    for (int i = 0; i < 2; i++, node = node->lhs)
        if (node->kind != N_BINARY || !operation_is_arithmetic(node) || node->name ||
            node->plan.temporary || node->plan.form == FORM_CONSTANT)
            return false;
    return true;
}

bool chain_needs_flattening(const Emitter *emitter, const Node *node, bool wraps)
{
    bool nests = wraps || (node->plan.form != FORM_NATIVE && node->plan.form != FORM_OBJECT &&
                           node->plan.form != FORM_ROUNDED);
    return nests && emitter->depth + emitter->expression_depth > FLATTEN_DEPTH && is_link(node) &&
           is_link(node->lhs);
}

static void emit_links(Emitter *emitter, Node *node)
{
    if (!is_link(node)) {
        emit_text(emitter, LANG_PREFIX "chain(");
        emit_expression(emitter, node, BINDS_ANY, false);
        emit_text(emitter, ")");
        return;
    }
    emit_links(emitter, node->lhs);
    emit_text(emitter, "(" LANG_PREFIX);
    emit_text(emitter, emit_helper_name(node));
    emit_text(emitter, ",");
    emit_single(emitter, node->rhs, false);
    emit_text(emitter, ")");
}

void chain_emit_operators(Emitter *emitter, Node *node)
{
    emit_links(emitter, node);
    emit_text(emitter, "()");
}

bool chain_is_long_concat(const Node *node)
{
    return node_count(node->parts) > MOST_PARTS_AS_ARGUMENTS;
}

void chain_emit_concat(Emitter *emitter, Node *node)
{
    emit_site_of(emitter, node);
    emit_text(emitter, LANG_PREFIX "join(" LANG_PREFIX "unpack({");
    emit_list(emitter, node->parts, false);
    emit_text(emitter, "},1,");
    emit_number(emitter, node_count(node->parts));
    emit_text(emitter, "))");
}
