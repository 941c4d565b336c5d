/* Preparing a .p8 cart's tree for the emitter. */
#ifndef KABE_ANALYSIS_H
#define KABE_ANALYSIS_H

#include <assert.h>

#include "lang/parse/tree.h"

/* These tokens stand for the metamethods that have no operator. T_LESS stands for __le too. */
#define OVERLOAD_INDEX T_DOT
#define OVERLOAD_PAIRS T_COMMA

static inline Overloads overloads_bit(TokenKind op)
{
    assert(op >= T_PLUS && op <= T_DOTS);
    return (Overloads)1 << (op - T_PLUS);
}

static inline bool overloads_has(const Tree *tree, TokenKind op)
{
    return tree->overloads & overloads_bit(op);
}

/* Whether the node names a local that a call may change. */
static inline bool node_is_shared_local(const Node *node)
{
    return node->kind == N_NAME && !node->variable->is_global && node->variable->assigned_in_call;
}

/* Whether the node's raw result is sure to be in range, and so needs no wrapping. */
static inline bool plan_is_wrapped(const Node *node)
{
    return range_fits(node->plan.raw);
}

/* Whether the node's form needs an `if` after the operation, which only a statement can have. */
static inline bool plan_needs_check(const Node *node)
{
    Form form = node->plan.form;
    return form == FORM_PRODUCT || form == FORM_QUOTIENT || form == FORM_FLOOR_QUOTIENT ||
           form == FORM_COMPARISON || form == FORM_OBJECT_PRODUCT || form == FORM_OBJECT_QUOTIENT;
}

/* overloads.c: finds the metamethods whose names are in the text. */
Overloads overloads_find_named(const Tree *tree);
/* Whether the names that the cart uses are enough to show that it may have any metamethod. */
bool overloads_are_unbounded(const Tree *tree);
/* For an analysed tree: whether the cart may give a table a metamethod by a name that it builds. */
bool overloads_may_be_built(const Tree *tree);

/* simplify.c: spells out += and its like, and turns calls such as flr(x) into operators, which keep
 * the built-in's name. Returns false when memory runs out. */
bool simplify_tree(Tree *tree);

/* share_angles.c: gives a repeated sin(a) or cos(a) a local. Returns false when memory runs out. */
bool simplify_share_angles(Tree *tree);

/* first_values.c: sets `is_set_first` for each global that cannot be read before it is assigned. */
void analysis_find_first_values(const Tree *tree);

/* callers.c: sets each variable's `function` and `escapes`, and where it is assigned. */
void analysis_find_callers(Tree *tree);

/* operations.c: fills the plan of an arithmetic N_UNARY or N_BINARY from its operands'. */
void operation_plan(Node *node, Overloads overloads);
bool operation_is_arithmetic(const Node *node);
/* Call this for a value that its user rounds down anyway: one product in it may then skip its own
 * rounding. Returns whether there was such a product. */
bool operation_defer_rounding(Node *node);

/* analysis.c: fills every plan, for a cart that has the metamethods it names and those in
 * `assumed`. Returns false when memory runs out. */
bool analysis_run(Tree *tree, LangOptions options, Overloads assumed);
bool analysis_ends_in_return(const Node *block);

#endif
