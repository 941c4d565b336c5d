/* Conditions that always give the same answer. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "lang/diagnose/survey.h"

/* Before the cart has started, a name may still be nil, and testing that is no mistake. */
static bool may_be_unset(const Survey *survey, const NodeSite *spot, const Node *node)
{
    const Slot *slot = survey_slot(survey, node);
    if (!slot || slot->local || !slot->writes || spot->phase == PHASE_UPDATE ||
        spot->phase == PHASE_DRAW)
        return false;
    const NodeSite *first = &slot->writes->spot;
    return first->is_conditional || first->phase > PHASE_INIT || first->tree != spot->tree ||
           (spot->phase <= PHASE_INIT &&
            (first->phase > spot->phase || first->node->start > node->start));
}

static void hint_number_tested(Survey *survey, const Tree *tree, const Node *node, bool is_negated)
{
    Phrase text = node_text(tree, node);
    if (is_negated)
        hint_begin(survey, tree, node,
                   "'not %s' is never true, because every number counts as true in Lua, even 0",
                   text.text);
    else
        hint_begin(survey, tree, node,
                   "'%s' is always true, because every number counts as true in Lua, even 0",
                   text.text);
    hint_send(survey, "Compare it, as in: %s %s 0", text.text, is_negated ? "==" : "~=");
}

/* btn(0) or 1. The same slip after an '==' has its hint in hints.c, for carts of any length. */
static void check_lone_value(Survey *survey, const Tree *tree, const Node *node)
{
    if (node->op != T_OR || (node->rhs->kind != N_NUMBER && node->rhs->kind != N_STRING) ||
        node->lhs->op == T_EQUAL)
        return;
    hint_begin(survey, tree, node->rhs, "this is always true, because %s on its own counts as true",
               node_text(tree, node->rhs).text);
    hint_send(survey, "Write a whole test on each side of the 'or', as in: btn(0) or btn(1)");
}

static void check_literal(Survey *survey, const Tree *tree, const Node *node)
{
    if (node->kind != N_NUMBER && node->kind != N_STRING)
        return;
    hint_begin(survey, tree, node, "this is always true, because %s on its own counts as true",
               node_text(tree, node).text);
    hint_send(survey, "An 'if' needs a test, such as btn(0) or x == 1.");
}

static void check_truth(Survey *survey, const NodeSite *spot, const Node *node, bool is_negated)
{
    const Tree *tree = spot->tree;
    node = node_without_brackets(node);
    if (node->kind == N_UNARY && node->op == T_NOT) {
        check_truth(survey, spot, node->operand, true);
        return;
    }
    if (node->kind == N_BINARY && node->op < T_PLUS) {
        check_lone_value(survey, tree, node);
        check_truth(survey, spot, node->lhs, false);
        check_truth(survey, spot, node->rhs, false);
        return;
    }
    unsigned kinds = node->kind < N_NAME ? KIND_ANY : value_kinds(survey, node);
    if (kinds & (KIND_NIL | KIND_BOOLEAN) || may_be_unset(survey, spot, node) ||
        survey->hints_left <= 0)
        return;
    Phrase text = node_text(tree, node);
    if (kinds == KIND_FUNCTION && node->kind == N_NAME) {
        hint_begin(survey, tree, node, "'%s' is a function, and without brackets it is always true",
                   text.text);
        hint_send(survey, "Call it, as in: %s(%s)", text.text,
                  spelling_is_among(text.text, " btn btnp ") ? "0" : "");
    } else if (kinds == KIND_NUMBER) {
        hint_number_tested(survey, tree, node, is_negated);
    } else if (kinds == KIND_TABLE) {
        hint_begin(survey, tree, node,
                   "'%s' is a table, which counts as true even when it is empty", text.text);
        hint_send(survey, "Count its items, as in: #%s %s 0", text.text, is_negated ? "==" : ">");
    } else if (kinds == KIND_STRING) {
        hint_begin(survey, tree, node, "'%s' is text, which counts as true whatever it says",
                   text.text);
        hint_send(survey, "Compare it with '==', or give it true and false without quotes.");
    }
}

/* The numbers for which a comparison with a constant holds. */
typedef struct {
    const Node *subject;
    TokenKind op;
    double limit;
    bool is_of_text; /* the limit is then a hash, which serves for == and ~= */
} Test;

static bool read_test(const Survey *survey, const Tree *tree, const Node *node, Test *test)
{
    node = node_without_brackets(node);
    if (!node_is_comparison(node) || (node->lhs->kind != N_NAME && node->lhs->kind != N_FIELD))
        return false;
    *test = (Test){node->lhs, node->op, 0, node->rhs->kind == N_STRING};
    Span text;
    if (test->is_of_text && value_text(survey, tree, node->rhs, &text)) {
        test->limit = hash_fnv32(text.at, text.size);
        return node->op == T_EQUAL || node->op == T_UNEQUAL;
    }
    return (node->rhs->kind == N_NUMBER || node->rhs->kind == N_UNARY) &&
           value_number(survey, tree, node->rhs, &test->limit);
}

static bool passes(const Test *test, double value)
{
    switch (test->op) {
    case T_EQUAL: return value == test->limit;
    case T_UNEQUAL: return value != test->limit;
    case T_LESS: return value < test->limit;
    case T_AT_MOST: return value <= test->limit;
    case T_GREATER: return value > test->limit;
    default: return value >= test->limit;
    }
}

/* Whether two comparisons of one name are known never to give this pair of answers. */
static bool never_gives(const Survey *survey, const Tree *tree, const Node *first, bool first_is,
                        const Node *second, bool second_is)
{
    Test a, b;
    if (!read_test(survey, tree, first, &a) || !read_test(survey, tree, second, &b) ||
        a.is_of_text != b.is_of_text || !node_is_like(tree, a.subject, b.subject))
        return false;
    const double samples[] = {-INFINITY, a.limit, (a.limit + b.limit) / 2, b.limit, INFINITY};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (passes(&a, samples[i]) == first_is && passes(&b, samples[i]) == second_is)
            return false;
    return true;
}

static void check_pair(Survey *survey, const Tree *tree, const Node *node)
{
    bool is_and = node->op == T_AND;
    if (!never_gives(survey, tree, node->lhs, is_and, node->rhs, is_and))
        return;
    if (is_and) {
        hint_begin(survey, tree, node, "this is never true, because no value passes both tests");
        hint_send(survey, "If either one is enough, write 'or'. Otherwise check the < and >.");
    } else {
        hint_begin(survey, tree, node,
                   "this is always true, because every value passes one of the two tests");
        hint_send(survey, "If both must hold, write 'and'.");
    }
}

static bool has_effect(const Node *node, void *survey)
{
    return node->kind == N_METHOD ||
           (node->kind == N_CALL && !survey_calls(survey, node, " btn btnp "));
}

static void check_clauses(Survey *survey, const Tree *tree, const Node *clauses)
{
    enum { MOST_CLAUSES = 20 };
    int count = 0;
    for (const Node *later = clauses->next; later && later->cond && count++ < MOST_CLAUSES;
         later = later->next) {
        for (const Node *earlier = clauses; earlier != later; earlier = earlier->next) {
            bool is_same = node_is_like(tree, earlier->cond, later->cond) &&
                           !tree_find(later->cond, has_effect, survey);
            if (!is_same && !never_gives(survey, tree, earlier->cond, false, later->cond, true))
                continue;
            Phrase line = hint_line(&(NodeSite){tree, later, .parent = NULL},
                                    &(NodeSite){tree, earlier, .parent = NULL});
            hint_begin(
                survey, tree, later->cond,
                "this 'elseif' is never chosen, because the test on line %s holds whenever it does",
                line.text);
            if (is_same)
                hint_send(survey, "The two tests are the same. Change one of them.");
            else
                hint_send(survey,
                          "Only the first test that holds is used: put the narrower first.");
            return;
        }
    }
}

/* Gives a hint for a name that only ever holds certain words, and is compared with another. */
static void check_word(Survey *survey, const Tree *tree, const Node *name, const Node *word)
{
    const Slot *slot = survey_slot(survey, name);
    char typed[WORD_SIZE], other[WORD_SIZE];
    Span text;
    if (!slot || !survey->is_short || word->kind != N_STRING ||
        !value_text(survey, tree, word, &text))
        return;
    snprintf(typed, sizeof typed, "%.*s", (int)text.size, text.at);
    Guess guess = {.typed = typed};
    for (const Write *write = slot->writes; write; write = write->next) {
        if (!value_text(survey, write->spot.tree, write->value, &text))
            return;
        snprintf(other, sizeof other, "%.*s", (int)text.size, text.at);
        if (strcmp(other, typed) == 0)
            return;
        spelling_offer(&guess, other, true);
    }
    if (!guess.best[0])
        return;
    hint_begin(survey, tree, word, "'%s' is never set to \"%s\", so the two are never equal",
               node_text(tree, name).text, typed);
    hint_send(survey, "Check the spelling: did you mean \"%s\"?", guess.best);
}

static void hint_unlike(Survey *survey, const Tree *tree, const Node *node, unsigned left,
                        unsigned right)
{
    Phrase first = node_text(tree, node->lhs), second = node_text(tree, node->rhs);
    hint_begin(survey, tree, node,
               "%s and %s are different kinds of value, so they are never equal", first.text,
               second.text);
    if (node->lhs->kind == N_UNARY && node->lhs->op == T_NOT)
        hint_send(survey, "'not' takes only what comes right after it. Write: %s %s %s",
                  node_text(tree, node->lhs->operand).text,
                  node->op == T_EQUAL ? "~=" : "==", second.text);
    else if (left == KIND_FUNCTION)
        hint_send(survey, "'%s' is a function. Call it, with brackets: %s(...)", first.text,
                  first.text);
    else if (node_is_comparison(node->lhs))
        hint_send(survey, "Comparisons cannot be chained. Make two, and join them with 'and'.");
    else if (left == KIND_BOOLEAN)
        hint_send(survey, "'%s' is true or false already. Test it on its own: if %s then",
                  first.text, first.text);
    else if ((left | right) == (KIND_NUMBER | KIND_STRING))
        hint_send(survey, "A number in quotes is text. Use quotes on both sides, or on neither.");
    else if (left == KIND_TABLE && right == KIND_NUMBER)
        hint_send(survey, "To count its items, write #%s.", first.text);
    else
        hint_send(survey, "Look at the values that '%s' is given.", first.text);
}

static void check_equality(Survey *survey, const NodeSite *spot)
{
    const Tree *tree = spot->tree;
    const Node *node = spot->node;
    unsigned left = value_kinds(survey, node->lhs) & ~(unsigned)KIND_NIL;
    unsigned right = value_kinds(survey, node->rhs) & ~(unsigned)KIND_NIL;
    if (node->rhs->kind == N_TABLE && !survey->has_metatables) {
        hint_begin(survey, tree, node, "{ } makes a new table, which is never equal to another");
        hint_send(survey, "Compare their parts. To test for an empty list, write: #%s == 0",
                  node_text(tree, node->lhs).text);
    } else if (!survey->is_short) {
        return;
    } else if (left && right && !(left & right)) {
        hint_unlike(survey, tree, node, left, right);
    } else if (survey_calls(survey, node->lhs, " rnd ") && left == KIND_NUMBER) {
        hint_begin(survey, tree, node,
                   "rnd() gives a number with a fraction, so it is hardly ever equal to this");
        hint_send(survey, "Round it down first: flr(%s)", node_text(tree, node->lhs).text);
    } else if (node->op == T_EQUAL && node->lhs->kind >= N_NAME && node->lhs->kind <= N_FIELD &&
               node_is_like(tree, node->lhs, node->rhs) && left != KIND_FUNCTION) {
        hint_begin(survey, tree, node, "this compares '%s' with itself, so it is always true",
                   node_text(tree, node->lhs).text);
        hint_send(survey, "One side should probably name something else.");
    } else if (left == KIND_STRING) {
        check_word(survey, tree, node->lhs, node->rhs);
    }
}

/* rnd(1) > 50, and flr(rnd(6)) == 6 */
static bool check_chance(Survey *survey, const Tree *tree, const Node *node)
{
    const Node *call = survey_calls(survey, node->lhs, " flr ") ? node->lhs->arguments : node->lhs;
    double top = 1, limit;
    if (!survey_calls(survey, call, " rnd ") || node->rhs->kind != N_NUMBER ||
        (node->op != T_GREATER && node->op != T_AT_LEAST && node->op != T_EQUAL) ||
        (call->arguments && !value_number(survey, tree, call->arguments, &top)) ||
        !value_number(survey, tree, node->rhs, &limit) || top <= 0 || limit < top ||
        node_count(call->arguments) > 1)
        return false;
    hint_begin(survey, tree, node, "this is never true, because %s is always below %g",
               node_text(tree, call).text, top);
    hint_send(survey, "Compare it with a smaller number, or give rnd() a larger one.");
    return true;
}

/* #coins < 0, and abs(dx) < 0 */
static void check_below_zero(Survey *survey, const Tree *tree, const Node *node)
{
    bool is_count = node->lhs->kind == N_UNARY && node->lhs->op == T_HASH;
    double limit;
    if (!survey->is_short || survey->has_metatables || node->rhs->kind != N_NUMBER ||
        !(is_count || survey_calls(survey, node->lhs, " abs count ")) ||
        !value_number(survey, tree, node->rhs, &limit) || limit != 0)
        return;
    Phrase text = node_text(tree, node->lhs);
    hint_begin(survey, tree, node, "this is never true, because %s is never below 0", text.text);
    hint_send(survey, "Compare it, as in: %s %s 0", text.text, "==");
}

void logic_check_condition(Survey *survey, const NodeSite *spot)
{
    const Node *node = spot->node;
    if (node->kind == N_CLAUSE && node->cond && survey->is_short)
        check_literal(survey, spot->tree, node_without_brackets(node->cond));
    if ((node->kind == N_CLAUSE || node->kind == N_WHILE) && node->cond && survey->is_short)
        check_truth(survey, spot, node->cond, false);
    else if (node->kind == N_IF)
        check_clauses(survey, spot->tree, node->clauses);
    else if (node->kind == N_BINARY && node->op < T_PLUS)
        check_pair(survey, spot->tree, node);
    else if (node_is_comparison(node) && check_chance(survey, spot->tree, node))
        return;
    else if (node->kind == N_BINARY && node->op == T_LESS)
        check_below_zero(survey, spot->tree, node);
    else if (node->kind == N_BINARY && (node->op == T_EQUAL || node->op == T_UNEQUAL) &&
             !survey_uses(survey, " assert "))
        check_equality(survey, spot);
}
