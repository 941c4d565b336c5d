#include "lang/emit/product_sum.h"

/* A product is exact below 2^21, and so many terms of this size cannot bring that into range. */
#define LARGEST_TERM 0x1p18

static bool is_raw_sum(const Node *node)
{
    return node->kind == N_BINARY && (node->op == T_PLUS || node->op == T_MINUS) &&
           node->plan.form == FORM_NATIVE && node->plan.raw_operands && node->plan.has_check;
}

static bool add_terms(ProductSum *sum, Node *node, bool is_subtracted, int depth)
{
    if (depth == MOST_TERMS || sum->count == MOST_TERMS || node->plan.raw.low < -LARGEST_TERM ||
        node->plan.raw.high > LARGEST_TERM)
        return false;
    if (is_raw_sum(node))
        return add_terms(sum, node->lhs, is_subtracted, depth + 1) &&
               add_terms(sum, node->rhs, is_subtracted != (node->op == T_MINUS), depth + 1);
    sum->terms[sum->count++] = (Term){.node = node,
                                      .is_subtracted = is_subtracted,
                                      .is_product = node->plan.form == FORM_PRODUCT};
    return true;
}

/* Whether the term is a product that may take the sum far up, or else far down. */
static bool may_push(const Term *term, bool up)
{
    const NodePlan *plan = &term->node->plan;
    return term->is_product && (up != term->is_subtracted ? plan->may_rise : plan->may_fall);
}

static double lowest_of(const Term *term)
{
    const Node *node = term->node;
    if (term->is_product) {
        bool is_square = node->lhs->kind == N_NAME && node->rhs->kind == N_NAME &&
                         node->lhs->variable == node->rhs->variable;
        return is_square && !term->is_subtracted ? 0 : -LARGEST_TERM * MOST_TERMS;
    }
    Range range = plan_is_wrapped(node) ? range_as_operand(node->plan.facts) : node->plan.raw;
    return term->is_subtracted ? -range.high : range.low;
}

bool product_sum_gather(Node *node, ProductSum *sum)
{
    *sum = (ProductSum){0};
    if (!is_raw_sum(node) || node->plan.effect == DOES_WRITE || !add_terms(sum, node, false, 0))
        return false;
    int products = 0, falling = 0;
    double lowest = 0;
    for (int i = 0; i < sum->count; i++) {
        products += sum->terms[i].is_product;
        falling += may_push(&sum->terms[i], false);
        lowest += lowest_of(&sum->terms[i]);
    }
    for (Term *term = sum->terms; term < sum->terms + sum->count; term++)
        term->is_tested = may_push(term, true) && falling > may_push(term, false);
    sum->may_fall = lowest < LOWEST;
    return products > 0;
}

static bool is_named(const Node *node, const Name *name)
{
    return node->kind == N_NAME && node->variable->name == name;
}

bool product_sum_names(const ProductSum *sum, const Name *name)
{
    for (int i = 0; i < sum->count; i++) {
        const Node *node = sum->terms[i].node;
        if (sum->terms[i].is_product ? is_named(node->lhs, name) || is_named(node->rhs, name)
                                     : is_named(node, name))
            return true;
    }
    return false;
}

/* The products are added up as counts of 65536ths, and scaled back once. */
static void emit_products(Emitter *emitter, const Term *first, const Term *end)
{
    emit_text(emitter, "(");
    for (const Term *term = first; term < end; term++) {
        if (!term->is_product)
            continue;
        if (term != first)
            emit_text(emitter, term->is_subtracted == first->is_subtracted ? "+" : "- ");
        if (term->is_tested)
            emit_temporary(emitter, term->unrounded);
        else
            emit_native(emitter, term->node);
        emit_text(emitter, "//0x1p-16");
    }
    emit_text(emitter, ")*0x1p-16");
}

void product_sum_emit(Emitter *emitter, const ProductSum *sum)
{
    const Term *end = sum->terms + sum->count;
    bool has_products = false;
    for (const Term *term = sum->terms; term < end; term++) {
        if (term->is_product && has_products)
            continue;
        emit_text(emitter, term == sum->terms ? "" : term->is_subtracted ? "- " : "+");
        if (term->is_product)
            emit_products(emitter, term, end);
        else
            emit_expression(emitter, term->node, BINDS_PRODUCT, true);
        has_products |= term->is_product;
    }
}

void product_sum_emit_tests(Emitter *emitter, const ProductSum *sum)
{
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (!term->is_tested)
            continue;
        emit_temporary(emitter, term->unrounded);
        emit_text(emitter, term->is_subtracted ? "<" : ">=");
        emit_limit(emitter, !term->is_subtracted);
        emit_text(emitter, " or ");
    }
}
