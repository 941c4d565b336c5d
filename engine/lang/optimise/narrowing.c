#include "lang/optimise/narrowing.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "lang/optimise/analysis.h"

static bool is_followed(const CodePoint *point, const Variable *variable)
{
    int place = variable->known.followed_at;
    return place < point->count && point->locals[place].variable == variable;
}

void narrowing_declare(CodePoint *point, Variable *variable, Facts value)
{
    if (point->count == MOST_FOLLOWED)
        return;
    variable->known.followed_at = (uint8_t)point->count;
    point->locals[point->count].variable = variable;
    point->locals[point->count++].facts = value;
}

void narrowing_assign(CodePoint *point, const Variable *variable, Facts value)
{
    if (is_followed(point, variable))
        point->locals[variable->known.followed_at].facts = value;
}

Facts narrowing_facts(const CodePoint *point, const Variable *variable)
{
    return is_followed(point, variable) ? point->locals[variable->known.followed_at].facts
                                        : variable->known.value.facts;
}

/* Conditions */

/* A variable that cannot be within the bounds is left alone: that code is never reached. */
static void bound_variable(CodePoint *point, const Variable *variable, double low, double high)
{
    Facts facts = narrowing_facts(point, variable);
    double steps = 1 << facts.range.places;
    facts.range.low = fmax(facts.range.low, ceil(low * steps) / steps);
    facts.range.high = fmin(facts.range.high, floor(high * steps) / steps);
    if (facts.range.low <= facts.range.high)
        narrowing_assign(point, variable, facts);
}

static bool is_plain_number(const Node *node)
{
    return node->plan.facts.types == MAY_BE_NUMBER && plan_is_wrapped(node);
}

/* Whether the node is a sum, a difference or a product of numbers, in which nothing wraps. */
static bool is_plain_arithmetic(const Node *node)
{
    return node->kind == N_BINARY && node->op >= T_PLUS && node->op <= T_STAR &&
           (node->plan.form == FORM_NATIVE || node->plan.form == FORM_ROUNDED) &&
           plan_is_wrapped(node) && is_plain_number(node->lhs) && is_plain_number(node->rhs);
}

/* Notes that the node's value, if it is a number, lies from `low` to `high`. */
static void bound(CodePoint *point, const Node *node, double low, double high)
{
    if (node->kind == N_NAME)
        bound_variable(point, node->variable, low, high);
    if (!is_plain_arithmetic(node))
        return;
    const Node *lhs = node->lhs, *rhs = node->rhs;
    Range a = lhs->plan.facts.range, b = rhs->plan.facts.range;
    if (node->op == T_PLUS) {
        bound(point, lhs, low - b.high, high - b.low);
        bound(point, rhs, low - a.high, high - a.low);
    } else if (node->op == T_MINUS) {
        bound(point, lhs, low + b.low, high + b.high);
        bound(point, rhs, a.low - high, a.high - low);
    } else if (lhs->kind == N_NAME && rhs->kind == N_NAME && lhs->variable == rhs->variable) {
        double root = sqrt(fmax(high, 0) + 0x1p-15); /* The square was rounded down. */
        bound(point, lhs, -root, root);
    }
}

/* A number can be compared only with a number, or with a table that has a metamethod. */
static void keep_comparable(CodePoint *point, const Node *node)
{
    if (node->kind != N_NAME)
        return;
    Facts facts = narrowing_facts(point, node->variable);
    facts.types &= MAY_BE_NUMBER | MAY_BE_TABLE;
    narrowing_assign(point, node->variable, facts);
}

static void assume_less(CodePoint *point, const Node *less, const Node *more, bool is_strict)
{
    double gap = is_strict ? 0x1p-16 : 0;
    if (more->plan.facts.types == MAY_BE_NUMBER) {
        keep_comparable(point, less);
        bound(point, less, LOWEST, more->plan.facts.range.high - gap);
    }
    if (less->plan.facts.types == MAY_BE_NUMBER) {
        keep_comparable(point, more);
        bound(point, more, less->plan.facts.range.low + gap, HIGHEST);
    }
}

void narrowing_assume(CodePoint *point, const Node *condition, bool is_true)
{
    TokenKind op =
        condition->kind == N_BINARY || condition->kind == N_UNARY ? condition->op : T_EOF;
    if (op == T_NOT) {
        narrowing_assume(point, condition->operand, !is_true);
    } else if (op == (is_true ? T_AND : T_OR)) {
        narrowing_assume(point, condition->lhs, is_true);
        narrowing_assume(point, condition->rhs, is_true);
    } else if (op >= T_LESS && op <= T_AT_LEAST) {
        bool is_left_less = (op == T_LESS || op == T_AT_MOST) == is_true;
        assume_less(point, is_left_less ? condition->lhs : condition->rhs,
                    is_left_less ? condition->rhs : condition->lhs,
                    (op == T_LESS || op == T_GREATER) == is_true);
    } else if (condition->kind == N_NAME) {
        Facts facts = narrowing_facts(point, condition->variable);
        facts.types &= is_true ? ~MAY_BE_FALSY : MAY_BE_FALSY;
        narrowing_assign(point, condition->variable, facts);
    }
}

/* Where paths meet */

void narrowing_enter_loop(CodePoint *point, const Node *loop)
{
    for (int i = 0; i < point->count; i++) {
        const VariableFacts *known = &point->locals[i].variable->known;
        if (known->last_assignment >= loop->start && known->first_assignment < loop->end)
            point->locals[i].facts = known->value.facts;
    }
}

void narrowing_pass_label(CodePoint *point)
{
    point->is_reached = true;
    for (int i = 0; i < point->count; i++)
        point->locals[i].facts = point->locals[i].variable->known.value.facts;
}

void narrowing_copy(CodePoint *to, const CodePoint *from)
{
    memcpy(to, from, offsetof(CodePoint, locals) + (size_t)from->count * sizeof *from->locals);
}

void narrowing_join(CodePoint *point, const CodePoint *other)
{
    if (!point->is_reached) {
        narrowing_copy(point, other);
        return;
    }
    for (int i = 0; other->is_reached && i < point->count; i++)
        point->locals[i].facts = facts_union(point->locals[i].facts, other->locals[i].facts);
}
