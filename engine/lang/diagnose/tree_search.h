/* Questions about a tree as its author wrote it, for hints and for explaining errors. */
#ifndef KABE_TREE_SEARCH_H
#define KABE_TREE_SEARCH_H

#include "lang/diagnose/spelling.h"
#include "lang/parse/tree.h"

/* The first node at or under `root`, parents first, that passes the test; or NULL. */
Node *tree_find(Node *root, bool (*test)(const Node *node, void *user), void *user);

const Node *node_without_brackets(const Node *node);
/* The item at this place of a list, from 0, or NULL. */
const Node *node_at(const Node *list, int index);
/* Returns the name of the variable, field or method that the node ends in, or NULL. */
const char *node_last_name(const Node *node);
bool node_is_named(const Node *node, const char *name);
bool node_is_comparison(const Node *node);
Phrase node_text(const Tree *tree, const Node *node);
void tree_point_at_node(const Tree *tree, const Node *node, KabeMessage *message);
void tree_point_at_mark(const Tree *tree, const Node *node, KabeMessage *message);

/* The global of that name, or NULL if the code never names it. */
Variable *tree_global_named(const Tree *tree, const char *name);

typedef struct {
    const Node *target, *value; /* both NULL for none; the value is NULL if it is unknown */
} Assignment;

/* Finds the first assignment to the variable. With `of_no_function`, those of a function are
 * skipped. */
Assignment tree_find_assignment(const Tree *tree, const Variable *variable, bool of_no_function);
/* Whether the code takes the global for its own ends: it assigns it, other than to put a function
 * of its own round a copy of the one that was there. */
bool tree_takes_global(const Tree *tree, const char *name);
/* The innermost function round a node, which may be tree->main. */
const Node *tree_enclosing_function(const Tree *tree, const Node *node);

/* Sets the fix for a global that nothing gives a value. The guess already holds the nearest name
 * from outside the tree. Returns whether there was a particular cause to name. */
bool hint_unset_global(const Tree *tree, const Node *name, Guess *guess, KabeMessage *message);

/* Each function below writes the whole message for one mistake. Hints and run-time errors share
 * them. */

/* a < x < b */
bool node_is_chained_comparison(const Node *node);
void hint_chained_comparison(const Tree *tree, const Node *node, KabeMessage *message);
/* "score" + n; `sum` is an N_BINARY or an N_COMPOUND. */
void hint_text_in_sum(const Tree *tree, const Node *sum, const Node *text, KabeMessage *message);
/* obj.move() for obj:move() */
void hint_dot_for_colon(const Tree *tree, const Node *call, KabeMessage *message);
/* map = 3, and then map(). `where` is as from phrase_of_line(). */
void hint_replaced(const Node *use, const char *where, const char *kind, KabeMessage *message);

#endif
