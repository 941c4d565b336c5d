/* Arithmetic as an expression, in the form that operations.c chose. */
#include <assert.h>
#include <math.h>

#include "lang/emit/emitter.h"

const char *emit_helper_name(const Node *node)
{
    static const char *const binary[] = {
        [T_PLUS] = "add",       [T_MINUS] = "sub",   [T_STAR] = "mul",  [T_SLASH] = "div",
        [T_BACKSLASH] = "idiv", [T_PERCENT] = "mod", [T_CARET] = "pow", [T_AMPERSAND] = "band",
        [T_BAR] = "bor",        [T_XOR] = "bxor",    [T_SHL] = "shl",   [T_SHR] = "shr",
        [T_LSHR] = "lshr",      [T_ROTL] = "rotl",   [T_ROTR] = "rotr",
    };
    static const char *const unary[] = {
        [T_TILDE] = "complement", [T_AT] = "peek", [T_PERCENT] = "peek2", [T_DOLLAR] = "peek4"};
    assert(node->op < (node->rhs ? COUNT_OF(binary) : COUNT_OF(unary)));
    return node->rhs ? binary[node->op] : unary[node->op];
}

static Binding native_binding(const Node *node)
{
    switch (node->op) {
    case T_MINUS: return node->rhs ? BINDS_SUM : BINDS_UNARY;
    case T_HASH: return BINDS_UNARY;
    case T_PLUS:
    case T_TILDE: return BINDS_SUM;
    case T_AMPERSAND: return BINDS_BIT_AND;
    case T_XOR: return BINDS_BIT_XOR;
    case T_BAR: return BINDS_BIT_OR;
    default: return BINDS_PRODUCT;
    }
}

Binding emit_operation_binding(const Node *node)
{
    switch ((Form)node->plan.form) {
    case FORM_CONSTANT: return BINDS_UNARY;
    case FORM_NATIVE:
    case FORM_OBJECT:
    case FORM_MASK: return native_binding(node);
    case FORM_ROUNDED:
    case FORM_SCALED_BITS:
    case FORM_SHIFT: return BINDS_PRODUCT;
    default: return BINDS_PREFIX;
    }
}

static void emit_operand(Emitter *emitter, const Node *node, Node *operand, Binding needed)
{
    emit_expression(emitter, operand, needed, node->plan.raw_operands);
}

static void put_operator(Emitter *emitter, const Node *node)
{
    emit_line_of(emitter, node);
    emit_text(emitter, node->op == T_BACKSLASH ? "//"
                       : node->op == T_XOR     ? "~"
                                               : token_spelling(node->op));
    emit_text(emitter, node->op == T_MINUS ? " " : ""); /* two together would start a comment */
}

void emit_native(Emitter *emitter, Node *node)
{
    Binding binding = native_binding(node);
    if (node->rhs) {
        emit_operand(emitter, node, node->lhs, binding);
        put_operator(emitter, node);
        emit_operand(emitter, node, node->rhs, binding + 1);
        /* Lua 5.4.4 compiles `a | (b or 1)` wrongly. */
        if (binding < BINDS_SUM && node->rhs->kind == N_BINARY &&
            !operation_is_arithmetic(node->rhs))
            emit_text(emitter, "+0");
    } else if (node->op == T_BACKSLASH) {
        emit_operand(emitter, node, node->lhs, BINDS_PRODUCT);
        bool is_needed =
            node->lhs->plan.facts.range.places || emit_is_read_late(emitter, node->lhs);
        emit_text(emitter, is_needed ? "//1" : "");
    } else {
        emit_text(emitter, node->op == T_TILDE ? "-0x1p-16- " : node->op == T_HASH ? "#" : "- ");
        emit_operand(emitter, node, node->lhs, BINDS_UNARY);
    }
}

/* Whether it is a rounded result, or a sum of such, that has still to be written. */
static bool ends_in_rounding(const Node *node)
{
    if (node->plan.temporary || node->plan.form == FORM_ROUNDED)
        return !node->plan.temporary;
    bool is_sum = node->kind == N_BINARY && (node->op == T_PLUS || node->op == T_MINUS);
    return is_sum && node->plan.form == FORM_NATIVE && node->plan.raw_operands &&
           node->rhs->plan.form == FORM_ROUNDED && ends_in_rounding(node->rhs) &&
           ends_in_rounding(node->lhs);
}

/* Writes such a result as a count of 65536ths, so that a sum is scaled back only once. */
static void emit_steps(Emitter *emitter, Node *node)
{
    if (node->plan.form != FORM_ROUNDED) {
        emit_steps(emitter, node->lhs);
        put_operator(emitter, node);
        emit_steps(emitter, node->rhs);
    } else if (node->op != T_STAR && node->rhs->plan.form == FORM_CONSTANT) {
        emit_operand(emitter, node, node->lhs, BINDS_PRODUCT);
        emit_line_of(emitter, node);
        emit_text(emitter, "//(0x1p-16*");
        emit_operand(emitter, node, node->rhs, BINDS_UNARY);
        emit_text(emitter, ")");
    } else {
        emit_native(emitter, node);
        emit_text(emitter, "//0x1p-16");
    }
}

static void emit_rounded(Emitter *emitter, Node *node)
{
    bool is_sum = node->plan.form != FORM_ROUNDED;
    emit_text(emitter, is_sum ? "(" : "");
    emit_steps(emitter, node);
    emit_text(emitter, is_sum ? ")*0x1p-16" : "*0x1p-16");
}

static void emit_scaled(Emitter *emitter, const Node *node, Node *operand)
{
    if (operand->plan.form == FORM_CONSTANT) {
        emit_number(emitter, operand->plan.raw.low * 65536);
        return;
    }
    emit_operand(emitter, node, operand, BINDS_PRODUCT);
    emit_text(emitter, "*65536");
}

static void emit_shift(Emitter *emitter, Node *node)
{
    assert(node->rhs->plan.form == FORM_CONSTANT);
    int count = (int)floor(node->rhs->plan.raw.low);
    Range a = range_as_operand(node->lhs->plan.facts);
    emit_operand(emitter, node, node->lhs, BINDS_PRODUCT);
    emit_line_of(emitter, node);
    if (node->op == T_LSHR && a.low < 0)
        emit_text(emitter, "%65536");
    bool rounds = node->op != T_SHL && a.places + count > 16;
    emit_text(emitter, node->op == T_SHL ? "*" : rounds ? "//" : "/");
    emit_number(emitter, ldexp(1, rounds ? count - 16 : count));
    emit_text(emitter, rounds ? "*0x1p-16" : "");
}

bool emit_reads_lhs_last(const Emitter *emitter, const Node *node)
{
    return node->kind == N_BINARY && !node->name && node->rhs->plan.effect == DOES_WRITE &&
           emit_is_read_late(emitter, node->lhs);
}

static void emit_helper_call(Emitter *emitter, Node *node)
{
    emit_site_of(emitter, node);
    emit_text(emitter, node->name ? "" : LANG_PREFIX);
    emit_text(emitter, node->name ? node->name->text : emit_helper_name(node));
    emit_text(emitter, "(");
    bool raw = node->plan.raw_operands ||
               (plan_needs_check(node) && node->plan.form != FORM_OBJECT_PRODUCT &&
                node->plan.form != FORM_OBJECT_QUOTIENT);
    if (emit_reads_lhs_last(emitter, node)) {
        emit_text(emitter, LANG_PREFIX "swap(");
        emit_expression(emitter, node->rhs, BINDS_ANY, raw);
        emit_text(emitter, ",");
        emit_expression(emitter, node->lhs, BINDS_ANY, raw);
        emit_text(emitter, "))");
        return;
    }
    if (node->rhs) {
        emit_expression(emitter, node->lhs, BINDS_ANY, raw);
        emit_text(emitter, ",");
    }
    emit_single(emitter, node->rhs ? node->rhs : node->lhs, raw);
    emit_text(emitter, ")");
}

void emit_operation(Emitter *emitter, Node *node)
{
    switch ((Form)node->plan.form) {
    case FORM_CONSTANT: emit_number(emitter, node->plan.raw.low); break;
    case FORM_NATIVE:
    case FORM_ROUNDED:
        if (ends_in_rounding(node))
            emit_rounded(emitter, node);
        else
            emit_native(emitter, node);
        break;
    case FORM_MASK:
        emit_operand(emitter, node, node->lhs, BINDS_PRODUCT);
        emit_text(emitter, "//1&");
        emit_operand(emitter, node, node->rhs, BINDS_ANY);
        break;
    case FORM_SCALED_BITS:
        emit_text(emitter, "(");
        emit_scaled(emitter, node, node->lhs);
        put_operator(emitter, node);
        emit_scaled(emitter, node, node->rhs);
        emit_text(emitter, ")*0x1p-16");
        break;
    case FORM_SHIFT: emit_shift(emitter, node); break;
    case FORM_OBJECT: emit_native(emitter, node); break;
    default: emit_helper_call(emitter, node);
    }
}
