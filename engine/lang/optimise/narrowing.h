/* What a function's own locals hold at one point in its code. That is often less than all they ever
 * hold: just after an assignment, say, or inside an `if` that has compared them. */
#ifndef KABE_NARROWING_H
#define KABE_NARROWING_H

#include "lang/parse/tree.h"

enum { MOST_FOLLOWED = 48 };

typedef struct {
    bool is_reached;
    int count;
    struct {
        const Variable *variable;
        Facts facts;
    } locals[MOST_FOLLOWED];
} CodePoint;

/* Starts to follow a local that no call can assign, if there is room. */
void narrowing_declare(CodePoint *point, Variable *variable, Facts value);
void narrowing_assign(CodePoint *point, const Variable *variable, Facts value);
/* For a variable that is not followed, this is all that it ever holds. */
Facts narrowing_facts(const CodePoint *point, const Variable *variable);

/* Takes the analysed condition to have come out true, or false. */
void narrowing_assume(CodePoint *point, const Node *condition, bool is_true);
/* Forgets what may not hold on a later turn of the loop. */
void narrowing_enter_loop(CodePoint *point, const Node *loop);
/* Forgets everything, as a goto may come from anywhere. */
void narrowing_pass_label(CodePoint *point);

void narrowing_copy(CodePoint *to, const CodePoint *from);
/* Allows for control coming from the other point too. Both have the same locals in scope. */
void narrowing_join(CodePoint *point, const CodePoint *other);

#endif
