/* Lua has no way to test a value inside an expression and keep it. So where the order of evaluation
 * allows, an operation that may leave the range is done first, into a local, and mended there in
 * the rare case that it must be. Elsewhere it takes a slower form that needs no test. */
#include <assert.h>
#include <string.h>

#include "lang/emit/product_sum.h"
#include "lang/optimise/builtins.h"

enum { FRAME_LOCALS = MAX_TEMPORARIES + 4 };

typedef struct {
    Emitter *emitter;
    Node *node;
    const Name *name; /* the author's local that receives the result, or NULL */
    int temporary;
    bool declares;
    bool raw;     /* the result need not be wrapped */
    bool held[2]; /* whether each operand is in one of our locals */
} CheckedOperation;

static bool frame_has_room(const FunctionLocals *frame)
{
    return frame->node->most_locals + FRAME_LOCALS <= LUA_MAX_LOCALS;
}

/* Whether writing the operand a second time costs nothing and gives the same value. */
static bool is_free_to_repeat(const Emitter *emitter, const Node *operand)
{
    if (operand->plan.temporary || operand->plan.form == FORM_CONSTANT)
        return true;
    return operand->kind == N_NAME && operand->variable->function == emitter->frame.node;
}

static void put_result(CheckedOperation *checked)
{
    Emitter *emitter = checked->emitter;
    emit_text(emitter, checked->declares ? "local " : "");
    checked->declares = false;
    if (checked->name)
        emit_name(emitter, checked->name);
    else
        emit_temporary(emitter, checked->temporary);
}

static Node *operand_of(const Node *node, int index)
{
    if (node->kind == N_CALL)
        return index ? node->arguments->next : node->arguments;
    return index ? node->rhs : node->lhs;
}

static void put_operand(const CheckedOperation *checked, int index, Binding needed)
{
    if (checked->held[index])
        emit_text(checked->emitter, index ? LANG_PREFIX "b" : LANG_PREFIX "a");
    else
        emit_expression(checked->emitter, operand_of(checked->node, index), needed, false);
}

/* In the pattern, X is the checked, A and B are the operands, H and L are the ends of the range, E
 * is the smallest step, F is the helper, W wraps and R is the raw result. */
static void put_pattern(CheckedOperation *checked, const char *pattern)
{
    Emitter *emitter = checked->emitter;
    for (; *pattern; pattern++) {
        switch (*pattern) {
        case 'X': put_result(checked); break;
        case 'A': put_operand(checked, 0, BINDS_PRODUCT); break;
        case 'B': put_operand(checked, 1, BINDS_UNARY); break;
        case 'R': emit_expression(emitter, checked->node, BINDS_ANY, true); break;
        case 'E': emit_text(emitter, "0x1p-16"); break;
        case 'W': emit_text(emitter, LANG_PREFIX "wrap"); break;
        case 'F':
            emit_text(emitter, LANG_PREFIX);
            emit_text(emitter, emit_helper_name(checked->node));
            break;
        case 'H':
        case 'L': emit_limit(emitter, *pattern == 'H'); break;
        default: {
            size_t size = strcspn(pattern, "XABREFHLW");
            buffer_append(&emitter->out->lua, pattern, size);
            pattern += size - 1;
        }
        }
    }
}

static const char *comparison_pattern(const Node *call)
{
    switch (builtin_called(call)->gives) {
    case GIVES_LEAST: return "X=A if X>B then X=B end;";
    case GIVES_MOST: return "X=A if X<B then X=B end;";
    default:
        return call->arguments->plan.facts.range.low > LOWEST
                   ? "X=A if X<0 then X=-X end;"
                   : "X=A if X<0 then X=-X if X>=H then X=H-E end end;";
    }
}

static const char *pattern_for(const Node *node)
{
    bool overflows = node->plan.may_rise || node->plan.may_fall;
    switch ((Form)node->plan.form) {
    case FORM_COMPARISON: return comparison_pattern(node);
    case FORM_PRODUCT:
        return node->plan.may_fall ? "X=A*B//E*E if X>=H or X<L then X=F(A,B) end;"
                                   : "X=A*B//E*E if X>=H then X=F(A,B) end;";
    /* X>=H is also true if a metamethod gave something other than a number; see operators.c. */
    case FORM_OBJECT: return "X=R if X>=H or X<L then X=W(X) end;";
    case FORM_OBJECT_PRODUCT:
        return "X=A*B if X>=H or X<L then X=" LANG_PREFIX "remul(X,A,B) else X=X//E*E end;";
    case FORM_OBJECT_QUOTIENT:
        return "X=A/B if X>=H or not(X>L) then X=" LANG_PREFIX "rediv(X,A,B) "
               "elseif X<0 then X=X//-E*-E else X=X//E*E end;";
    case FORM_QUOTIENT:
        if (!overflows && node->rhs->plan.form == FORM_CONSTANT && node->rhs->plan.raw.low > 0)
            return "X=A//(B*E)*E if X<0 then X=A//(B*-E)*-E end;";
        return overflows ? "X=A/B if X<0 then if X<=L then X=F(A,B) else X=X//-E*-E end "
                           "elseif not(X<H) then X=F(A,B) else X=X//E*E end;"
                         : "X=A/B if X<0 then X=X//-E*-E else X=X//E*E end;";
    case FORM_FLOOR_QUOTIENT:
        return overflows ? "X=A/B//1 if not(X>=0 and X<H) then X=F(A,B) end;"
                         : "X=A//B if X<0 then X=F(A,B) end;";
    default:
        if (node->plan.raw.low >= LOWEST)
            return "X=R if X>=H then X=W(X) end;";
        if (node->plan.raw.high <= HIGHEST)
            return "X=R if X<L then X=W(X) end;";
        return "X=R if X>=H or X<L then X=W(X) end;";
    }
}

/* Puts operands in locals, for a pattern that names them twice. */
static void hold_operands(CheckedOperation *checked)
{
    Emitter *emitter = checked->emitter;
    Node *operands[] = {operand_of(checked->node, 0), operand_of(checked->node, 1)};
    bool is_reversed = emit_reads_lhs_last(emitter, checked->node);
    for (int turn = 0; turn < 2; turn++) {
        int i = is_reversed ? 1 - turn : turn;
        bool may_change = i == 0 && !is_reversed && node_is_shared_local(operands[0]) &&
                          operands[1]->plan.effect == DOES_WRITE;
        bool overwritten =
            operands[i]->kind == N_NAME && operands[i]->variable->name == checked->name;
        if (is_free_to_repeat(emitter, operands[i]) && !overwritten && !may_change)
            continue;
        emit_text(emitter, i ? LANG_PREFIX "b=" : LANG_PREFIX "a=");
        emit_expression(emitter, operands[i], BINDS_ANY, false);
        emit_text(emitter, ";");
        checked->held[i] = emitter->frame.uses_operands = true;
    }
    if (checked->held[0] || checked->held[1])
        emit_site_of(emitter, checked->node);
}

static bool needs_test(const Node *node, bool raw)
{
    return plan_needs_check(node) || (!raw && !plan_is_wrapped(node));
}

static bool is_rounded(const Node *node)
{
    Form form = node->plan.form;
    return form == FORM_ROUNDED || form == FORM_PRODUCT || form == FORM_QUOTIENT;
}

static void put_checked(CheckedOperation *checked)
{
    const Node *node = checked->node;
    const char *pattern = needs_test(node, checked->raw) ? pattern_for(node) : "X=R;";
    checked->emitter->frame.tests_floats |=
        is_rounded(node) ||
        (node->kind == N_BINARY && (is_rounded(node->lhs) || is_rounded(node->rhs)));
    emit_line_of(checked->emitter, checked->node);
    if (strchr(pattern, 'B') != strrchr(pattern, 'B'))
        hold_operands(checked);
    put_pattern(checked, pattern);
}

static void note(Effect *seen, Effect effect)
{
    *seen = effect > *seen ? effect : *seen;
}

static bool may_pass(Effect moved, Effect passed)
{
    return moved == DOES_NOTHING || passed == DOES_NOTHING ||
           (moved == DOES_READ && passed == DOES_READ);
}

static int take_temporary(FunctionLocals *frame)
{
    assert(frame->temporaries < MAX_TEMPORARIES);
    frame->most_temporaries = max_int(frame->most_temporaries, ++frame->temporaries);
    return frame->temporaries;
}

/* In a.x+b.x*c.x the product may not pass a.x if that can call __index. Hoisting a.x too clears the
 * way. Returns whether it did. */
static bool hoist_blocking_lhs(Emitter *emitter, const Node *node, Effect before)
{
    Node *lhs = node->lhs;
    bool blocks = node->rhs->plan.has_check && !may_pass(node->rhs->plan.effect, lhs->plan.effect);
    if (!blocks || lhs->plan.temporary || !plan_is_wrapped(lhs) ||
        emit_is_read_late(emitter, lhs) || !may_pass(lhs->plan.effect, before) ||
        emitter->frame.temporaries >= MAX_TEMPORARIES)
        return false;
    CheckedOperation checked = {emitter, lhs, .temporary = take_temporary(&emitter->frame)};
    put_pattern(&checked, "X=R;");
    lhs->plan.temporary = (uint8_t)checked.temporary;
    return true;
}

static void hoist(Emitter *emitter, Node *node, bool raw, Effect *seen);

static void hoist_children(Emitter *emitter, Node *node, Effect *seen)
{
    if (node->kind == N_TABLE)
        note(
            seen,
            DOES_READ); /* The table is made before its items, and pairs() orders objects by age. */
    bool raw = node->plan.raw_operands;
    Effect before = *seen;
    for (Node *child = node->children[0]; child; child = child->next)
        hoist(emitter, child, raw && node->kind != N_CALL, seen);
    if (node->kind == N_METHOD) /* The method is looked up before its arguments are evaluated. */
        note(seen, overloads_has(emitter->tree, OVERLOAD_INDEX) ? DOES_WRITE : DOES_READ);
    if (node->kind == N_BINARY && (node->op == T_AND || node->op == T_OR))
        return; /* the right side may not be reached */
    if (node->kind == N_BINARY && hoist_blocking_lhs(emitter, node, before))
        *seen = before;
    for (Node *child = node->children[1]; child; child = child->next)
        hoist(emitter, child, raw, seen);
}

static void hoist_now(Emitter *emitter, Node *node, bool raw);

static void hold_term(Emitter *emitter, Node *node, bool raw)
{
    if (!is_free_to_repeat(emitter, node))
        hoist_now(emitter, node, raw);
}

static void hold_product(Emitter *emitter, Term *term)
{
    hold_term(emitter, term->node->lhs, false);
    hold_term(emitter, term->node->rhs, false);
    if (!term->is_tested)
        return;
    term->unrounded = take_temporary(&emitter->frame);
    emit_line_of(emitter, term->node);
    put_pattern(&(CheckedOperation){emitter, term->node, .temporary = term->unrounded}, "X=A*B;");
}

static void put_product_sum(CheckedOperation *checked, ProductSum *sum)
{
    Emitter *emitter = checked->emitter;
    for (Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (term->is_product)
            hold_product(emitter, term);
        else
            hold_term(emitter, term->node, true);
    }
    emitter->frame.tests_floats = true;
    emit_line_of(emitter, checked->node);
    put_pattern(checked, "X=");
    product_sum_emit(emitter, sum);
    emit_text(emitter, " if ");
    product_sum_emit_tests(emitter, sum);
    put_pattern(checked, sum->may_fall ? "X>=H or X<L" : "X>=H");
    put_pattern(checked, " then X=W(R) end;");
}

static bool is_product_sum(const Emitter *emitter, Node *node, ProductSum *sum)
{
    if (emitter->tree->is_debugged || !product_sum_gather(node, sum))
        return false;
    int needed = 0;
    for (int i = 0; i < sum->count; i++)
        needed += 1 + sum->terms[i].is_product + sum->terms[i].is_tested;
    return emitter->frame.temporaries + needed <= MAX_TEMPORARIES;
}

/* Writes the statements for the whole operation. Its operands' locals are then free again. */
static void put_operation(CheckedOperation *checked)
{
    Emitter *emitter = checked->emitter;
    int temporaries = emitter->frame.temporaries;
    ProductSum sum;
    if (is_product_sum(emitter, checked->node, &sum)) {
        put_product_sum(checked, &sum);
    } else {
        if (checked->node->plan.has_check)
            hoist_children(emitter, checked->node, &(Effect){DOES_NOTHING});
        put_checked(checked);
    }
    emitter->frame.temporaries = temporaries;
}

static void hoist_now(Emitter *emitter, Node *node, bool raw)
{
    int temporary = take_temporary(&emitter->frame);
    put_operation(&(CheckedOperation){emitter, node, .temporary = temporary, .raw = raw});
    node->plan.temporary = (uint8_t)temporary;
}

static void hoist(Emitter *emitter, Node *node, bool raw, Effect *seen)
{
    const FunctionLocals *frame = &emitter->frame;
    if (node->plan.has_check && frame_has_room(frame) && frame->temporaries < MAX_TEMPORARIES) {
        if (needs_test(node, raw) && may_pass(node->plan.effect, *seen)) {
            hoist_now(emitter, node, raw);
            return;
        }
        hoist_children(emitter, node, seen);
    }
    note(seen, node->plan.effect);
}

void hoist_list(Emitter *emitter, Node *list, Effect *seen)
{
    for (; list; list = list->next)
        hoist(emitter, list, false, seen);
}

bool hoist_into(Emitter *emitter, const Node *name, Node *value, bool declares)
{
    if (!needs_test(value, false) || !frame_has_room(&emitter->frame) || name->kind != N_NAME ||
        name->variable->function != emitter->frame.node)
        return false;
    ProductSum sum;
    if (is_product_sum(emitter, value, &sum) && product_sum_names(&sum, name->variable->name))
        return false; /* A repair needs the variable's old value. */
    put_operation(&(CheckedOperation){emitter, value, name->variable->name, .declares = declares});
    return true;
}

/* The locals are declared as extra parameters where possible, because Lua sets those to nil without
 * running an instruction. */
static void list_scratch_locals(const FunctionLocals *frame, Buffer *out)
{
    const char *start = frame->node->op == T_DOTS ? ")local " : frame->node->parameters ? "," : "";
    if (frame->uses_operands)
        buffer_printf(out, "%s" LANG_PREFIX "a," LANG_PREFIX "b", start);
    for (int i = 1; i <= frame->most_temporaries; i++)
        buffer_printf(out, "%s" LANG_PREFIX "%d", out->size ? "," : start, i);
    buffer_puts(out, out->size && frame->node->op == T_DOTS ? ";" : ")");
}

void hoist_declare_locals(Emitter *emitter, size_t at)
{
    const FunctionLocals *frame = &emitter->frame;
    Buffer text = {0}, *lua = &emitter->out->lua;
    list_scratch_locals(frame, &text);
    const char *end = frame->tests_floats ? ".0;" : ";";
    if (frame->uses_high)
        buffer_printf(&text, "local " LANG_PREFIX "high=32768%s", end);
    if (frame->uses_low)
        buffer_printf(&text, "local " LANG_PREFIX "low=-32768%s", end);
    size_t body_size = lua->size - at;
    lua->failed |= text.failed;
    if (buffer_extend(lua, text.size)) {
        memmove(lua->data + at + text.size, lua->data + at, body_size);
        memcpy(lua->data + at, text.data, text.size);
    }
    buffer_free(&text);
}
