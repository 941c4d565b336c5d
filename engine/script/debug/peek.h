/* The value of a simple expression, such as `hero.x > 100 and not dead`, found without running any
 * code. Where the answer could differ from the compiled code's, there is none. */
#ifndef KABE_PEEK_H
#define KABE_PEEK_H

#include "lang/parse/tree.h"
#include "script/debug/scope.h"

/* Start from {0}. It must stay where it is once parsed. */
typedef struct {
    Source source;
    Tree tree;
    const Node *node; /* NULL if the text is not one expression */
} Expression;

void expression_parse(Expression *expression, const char *text, Dialect dialect);
void expression_free(Expression *expression);

/* Each pushes one value, and returns whether it is the expression's. The first makes no object. The
 * second also says where the value is kept, if it is a variable's or a field's. */
bool peek_quickly(lua_State *L, const CallScope *scope, const Expression *expression);
bool peek_with_slot(lua_State *L, const CallScope *scope, const Expression *expression,
                    KabeSlot *slot);

#endif
