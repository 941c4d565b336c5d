/* Finds what each variable and expression can hold. A variable's facts cover every value that is
 * assigned to it anywhere, so the tree is walked until they stop growing. On the way, narrowing.c
 * says which of those values a function's own locals can have at each point. */
#include "lang/optimise/analysis.h"

#include <math.h>
#include <stdlib.h>

#include "base/charset.h"
#include "lang/optimise/builtins.h"
#include "lang/optimise/narrowing.h"

enum {
    GROWTHS_BEFORE_WIDENING = 2,
    LAST_PATIENT_PASS = 4,
    MOST_PASSES = 14, /* after these, every variable may hold anything */
    MOST_POINTS = 2 * MAX_NESTING + 4
};

/* A function at the top level, which need not be walked again until a variable in it changes. */
typedef struct {
    uint32_t walked_at;
    size_t first_name, end_name; /* places in `names` */
} Walk;

typedef struct {
    const Tree *tree;
    bool knows_globals, is_open;
    int pass;
    uint32_t clock;      /* counts the changes to variables' facts */
    bool changed;        /* in this pass, for a variable that may have been read already */
    Buffer walks, names; /* of Walk, and of Variable * */
    size_t walks_passed;
    Node *function;
    CodePoint *here;
    CodePoint *points; /* a stack, for the other ways through the blocks that are open */
    int points_used;
} Analysis;

static CodePoint *push_point(Analysis *analysis)
{
    assert(analysis->points_used < MOST_POINTS);
    CodePoint *point = &analysis->points[analysis->points_used++];
    point->is_reached = false;
    point->count = 0;
    return point;
}

/* A bound that grows in every pass, as a counter's does, would never settle, so it jumps to the
 * limit. With patience it first tries a size at which two squares still add up in range, in case a
 * test in the loop holds it there. */
static Range widen(Range old, Range grown, bool is_patient)
{
    enum { SMALL = 127 };
    bool is_small = is_patient && grown.low > -SMALL && grown.high < SMALL;
    if (grown.places > old.places)
        grown.places = 16;
    if (grown.low < old.low)
        grown.low = grown.low >= 0 ? 0 : is_small ? -SMALL : LOWEST;
    if (grown.high > old.high)
        grown.high = is_small ? SMALL : range_full(grown.places).high;
    return grown;
}

static bool is_same_range(Range a, Range b)
{
    return a.low == b.low && a.high == b.high && a.places == b.places;
}

/* The flow is one of the variable's. */
static void flow_into(Analysis *analysis, Variable *variable, Flow *flow, Facts value,
                      bool is_patient)
{
    Facts old = flow->facts, grown = facts_union(old, value);
    bool moved = old.types & MAY_BE_NUMBER && !is_same_range(grown.range, old.range);
    if (moved && flow->last_pass != analysis->pass) {
        flow->last_pass = analysis->pass;
        flow->growths++;
    }
    if (moved && flow->growths >= GROWTHS_BEFORE_WIDENING)
        grown.range =
            widen(old.range, grown.range, is_patient && analysis->pass <= LAST_PATIENT_PASS);
    flow->facts = grown;
    if (moved || grown.types != old.types) {
        analysis->changed = true;
        variable->known.changed_at = ++analysis->clock;
    }
}

static bool may_be_set_from_outside(const Analysis *analysis, const Variable *variable)
{
    return analysis->tree->is_debugged ||
           (analysis->is_open && variable->function == analysis->tree->main);
}

static bool can_follow(const Analysis *analysis, const Variable *variable)
{
    return !variable->is_global && !variable->assigned_in_call &&
           !may_be_set_from_outside(analysis, variable);
}

/* A variable that is set only where it is declared is not read before that, so its facts are simply
 * those of its value in this pass. */
static void note_value(Analysis *analysis, Variable *variable, Facts value)
{
    if (may_be_set_from_outside(analysis, variable))
        value = facts_anything();
    Flow *flow = &variable->known.value;
    if (variable->assigned) {
        flow_into(analysis, variable, flow, value, can_follow(analysis, variable));
        return;
    }
    if (variable->function == analysis->tree->main &&
        (value.types != flow->facts.types || !is_same_range(value.range, flow->facts.range)))
        variable->known.changed_at = ++analysis->clock;
    flow->facts = value;
}

static void declare(Analysis *analysis, Variable *variable, Facts value)
{
    note_value(analysis, variable, value);
    if (can_follow(analysis, variable))
        narrowing_declare(analysis->here, variable, value);
}

/* One statement may name a variable twice, and Lua does not say which value it then gets. So all
 * the targets are cleared first, and each then gains its values. */
static void clear_for(Analysis *analysis, Variable *variable, Facts value)
{
    note_value(analysis, variable, value);
    narrowing_assign(analysis->here, variable, (Facts){0});
}

static void assign(Analysis *analysis, Variable *variable, Facts value)
{
    Facts so_far = narrowing_facts(analysis->here, variable);
    narrowing_assign(analysis->here, variable, facts_union(so_far, value));
}

static void pass_to(Analysis *analysis, Variable *parameter, Facts value)
{
    flow_into(analysis, parameter, &parameter->known.value, value, false);
}

/* The variable that holds a function whose every call can be seen, or NULL. */
static VariableFacts *if_only_called(const Analysis *analysis, Variable *variable)
{
    bool seen = variable && variable->known.function && !variable->known.escapes;
    return seen && !analysis->is_open ? &variable->known : NULL;
}

static void give_values(Analysis *analysis, const Node *targets, const Node *values,
                        void (*give)(Analysis *, Variable *, Facts))
{
    Facts rest = {.types = MAY_BE_FALSY};
    for (; targets; targets = targets->next) {
        Facts value = values ? values->plan.facts : rest;
        if (targets->kind == N_NAME)
            give(analysis, targets->variable, value);
        if (values && !values->next && node_is_multiple(values))
            rest = facts_anything();
        values = values ? values->next : NULL;
    }
}

static Facts counter_facts(const Node *first)
{
    const Node *step = first->next->next;
    Range from = range_as_operand(first->plan.facts),
          to = range_as_operand(first->next->plan.facts);
    Range by = step ? range_as_operand(step->plan.facts) : range_of_constant(1);
    Range range = range_union(from, to);
    if (by.low > 0)
        range = (Range){from.low, fmax(to.high, from.low), 0};
    if (by.high < 0)
        range = (Range){fmin(to.low, from.high), from.high, 0};
    range.places = max_int(from.places, by.places);
    return facts_number(range);
}

static void plan_constant(Node *node, Fix value)
{
    node->plan.form = FORM_CONSTANT;
    node->plan.raw = range_of_constant(fix_to_double(value));
    node->plan.facts = facts_number(node->plan.raw);
}

static bool is_glyph(const Name *name)
{
    uint8_t first = (uint8_t)name->text[0];
    return first >= FIRST_GLYPH && first <= LAST_GLYPH && !name->text[1];
}

static Effect index_effect(const Analysis *analysis)
{
    return overloads_has(analysis->tree, OVERLOAD_INDEX) ? DOES_WRITE : DOES_READ;
}

static void plan_name(Analysis *analysis, Node *node)
{
    const Variable *variable = node->variable;
    if (analysis->pass == 1)
        buffer_append(&analysis->names, (const void *)&variable, sizeof(Variable *));
    bool settled = analysis->pass <= MOST_PASSES;
    node->plan.facts = settled ? narrowing_facts(analysis->here, variable) : facts_anything();
    bool ours = variable->function == analysis->function && !variable->assigned_in_call;
    bool steady =
        variable->is_global ? variable->known.builtin != NULL : ours || !variable->assigned;
    node->plan.effect = steady ? DOES_NOTHING : DOES_READ;
    if (!steady && variable->is_global && !analysis->knows_globals)
        node->plan.effect = (uint8_t)index_effect(analysis);
    if (analysis->knows_globals && !variable->assigned && variable->is_global &&
        is_glyph(variable->name))
        plan_constant(node, glyph_value((uint8_t)variable->name->text[0]));
}

static bool is_overloaded(const Analysis *analysis, TokenKind op, const Node *operands)
{
    for (; operands; operands = operands->next)
        if (operands->plan.facts.types & MAY_BE_TABLE && overloads_has(analysis->tree, op))
            return true;
    return false;
}

static void plan_as(Node *node, Facts facts, Effect effect)
{
    node->plan.facts = facts;
    node->plan.effect = (uint8_t)effect;
}

/* A global that is not assigned first may still hold a built-in when it is called. */
static bool holds_only_cart_values(const Variable *variable)
{
    return !variable->is_global || variable->known.is_set_first;
}

static void plan_own_call(Analysis *analysis, Node *node)
{
    Variable *callee =
        node->kind == N_CALL && node->callee->kind == N_NAME ? node->callee->variable : NULL;
    const VariableFacts *known = if_only_called(analysis, callee);
    if (known)
        give_values(analysis, known->function->parameters, node->arguments, pass_to);
    bool gives = known && holds_only_cart_values(callee) && analysis->pass <= MOST_PASSES;
    plan_as(node, gives ? known->result.facts : facts_anything(), DOES_WRITE);
}

static bool is_comparison(const Builtin *builtin, const Node *arguments)
{
    bool of_two = builtin->gives == GIVES_LEAST || builtin->gives == GIVES_MOST;
    if ((!of_two && builtin->gives != GIVES_SIZE) || node_count(arguments) != 1 + of_two)
        return false;
    for (; arguments; arguments = arguments->next)
        if (arguments->plan.facts.types != MAY_BE_NUMBER)
            return false;
    return true;
}

static void plan_call(Analysis *analysis, Node *node)
{
    const Builtin *builtin = builtin_called(node);
    if (!builtin) {
        plan_own_call(analysis, node);
        return;
    }
    plan_as(node, builtin_result(builtin, node->arguments),
            builtin->traits & IS_PURE ? DOES_READ : DOES_WRITE);
    if (is_comparison(builtin, node->arguments))
        node->plan.form = FORM_COMPARISON;
    else
        node->plan.raw_operands = builtin->traits & WRAPS_INPUT;
    for (Node *argument = node->arguments; argument && node->plan.raw_operands;
         argument = argument->next)
        operation_defer_rounding(argument);
}

static void note_result(Analysis *analysis, Facts result)
{
    VariableFacts *known = if_only_called(analysis, analysis->function->plan.holder);
    if (known && holds_only_cart_values(analysis->function->plan.holder))
        flow_into(analysis, analysis->function->plan.holder, &known->result, result, false);
}

/* Replaces a variable that has one known value by that value. This is done only for operands:
 * elsewhere an error message may need the name. */
static void use_known_value(Node *operand, void *unused)
{
    (void)unused;
    Facts facts = operand->plan.facts;
    if (operand->kind == N_NAME && facts.types == MAY_BE_NUMBER &&
        facts.range.low == facts.range.high)
        plan_constant(operand, fix_from_double(facts.range.low));
}

static void plan_arithmetic(const Analysis *analysis, Node *node)
{
    node_each_child(node, use_known_value, NULL);
    operation_plan(node, analysis->tree->overloads);
}

static void plan_concat(const Analysis *analysis, Node *node)
{
    int types = 0;
    for (const Node *part = node->parts; part; part = part->next)
        types |= part->plan.facts.types;
    bool may_fail = types & ~(MAY_BE_NUMBER | MAY_BE_STRING);
    if (is_overloaded(analysis, T_CONCAT, node->parts))
        plan_as(node, facts_anything(), DOES_WRITE);
    else
        plan_as(node, (Facts){.types = MAY_BE_STRING}, may_fail ? DOES_READ : DOES_NOTHING);
}

static Effect comparison_effect(const Analysis *analysis, const Node *node)
{
    int left = node->lhs->plan.facts.types, right = node->rhs->plan.facts.types;
    if (node->op == T_EQUAL || node->op == T_UNEQUAL)
        return left & right & MAY_BE_TABLE && overloads_has(analysis->tree, T_EQUAL) ? DOES_WRITE
                                                                                     : DOES_NOTHING;
    if ((left | right) & MAY_BE_TABLE && overloads_has(analysis->tree, T_LESS))
        return DOES_WRITE;
    return (left | right) == MAY_BE_NUMBER ? DOES_NOTHING : DOES_READ;
}

static void plan_operator(const Analysis *analysis, Node *node)
{
    Facts left = node->lhs->plan.facts, boolean = {.types = MAY_BE_FALSY | MAY_BE_OTHER};
    if (operation_is_arithmetic(node)) {
        plan_arithmetic(analysis, node);
    } else if (node->op == T_AND || node->op == T_OR) {
        left.types &= node->op == T_AND ? MAY_BE_FALSY : ~MAY_BE_FALSY;
        plan_as(node, facts_union(left, node->rhs->plan.facts), DOES_NOTHING);
    } else {
        node_each_child(node, use_known_value, NULL);
        plan_as(node, boolean, node->rhs ? comparison_effect(analysis, node) : DOES_NOTHING);
    }
}

static void plan_node(Analysis *analysis, Node *node)
{
    switch (node->kind) {
    case N_NIL:
    case N_FALSE: node->plan.facts.types = MAY_BE_FALSY; break;
    case N_TRUE: node->plan.facts.types = MAY_BE_OTHER; break;
    case N_STRING: node->plan.facts.types = MAY_BE_STRING; break;
    case N_NUMBER: plan_constant(node, node->number); break;
    case N_NAME: plan_name(analysis, node); break;
    case N_TABLE: plan_as(node, (Facts){.types = MAY_BE_TABLE}, DOES_READ); break;
    case N_FIELD:
    case N_INDEX: plan_as(node, facts_anything(), index_effect(analysis)); break;
    case N_PAREN: node->plan.facts = node->operand->plan.facts; break;
    case N_CALL:
    case N_METHOD: plan_call(analysis, node); break;
    case N_UNARY:
    case N_BINARY: plan_operator(analysis, node); break;
    case N_CONCAT: plan_concat(analysis, node); break;
    case N_LOCAL: give_values(analysis, node->targets, node->values, declare); break;
    case N_ASSIGN:
        give_values(analysis, node->targets, node->values, clear_for);
        give_values(analysis, node->targets, node->values, assign);
        break;
    case N_LABEL: narrowing_pass_label(analysis->here); break;
    case N_BREAK:
    case N_GOTO: analysis->here->is_reached = false; break;
    case N_RETURN:
        note_result(analysis,
                    node->values ? node->values->plan.facts : (Facts){.types = MAY_BE_FALSY});
        analysis->here->is_reached = false;
        break;
    default: plan_as(node, facts_anything(), DOES_READ);
    }
}

static void visit(Node *node, void *user);

static void visit_function(Analysis *analysis, Node *node)
{
    Node *outer = analysis->function;
    CodePoint *outside = analysis->here;
    analysis->function = node;
    analysis->here = push_point(analysis);
    analysis->here->is_reached = true;
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next) {
        Variable *variable = parameter->variable;
        if (!if_only_called(analysis, node->plan.holder))
            variable->known.value.facts = facts_anything();
        if (can_follow(analysis, variable))
            narrowing_declare(analysis->here, variable, variable->known.value.facts);
    }
    visit(node->body, analysis);
    if (!analysis_ends_in_return(node->body))
        note_result(analysis, (Facts){.types = MAY_BE_FALSY});
    analysis->function = outer;
    analysis->here = outside;
    analysis->points_used--;
    plan_as(node, (Facts){.types = MAY_BE_OTHER}, DOES_READ);
}

static bool is_stale(const Analysis *analysis, const Walk *walk)
{
    const Variable *const *names = (const Variable *const *)analysis->names.data;
    for (size_t i = walk->first_name; i < walk->end_name; i++)
        if (names[i]->known.changed_at > walk->walked_at)
            return true;
    return analysis->pass > MOST_PASSES;
}

static void visit_top_function(Analysis *analysis, Node *node)
{
    uint32_t now = analysis->clock;
    if (analysis->pass == 1) {
        size_t first = analysis->names.size / sizeof(Variable *);
        visit_function(analysis, node);
        Walk walk = {now, first, analysis->names.size / sizeof(Variable *)};
        buffer_append(&analysis->walks, &walk, sizeof walk);
        return;
    }
    Walk *walk = (Walk *)analysis->walks.data + analysis->walks_passed++;
    if (is_stale(analysis, walk)) {
        walk->walked_at = now;
        visit_function(analysis, node);
    }
}

/* What holds at the start of every turn also holds after the loop. */
static void enter_loop(Analysis *analysis, const Node *loop)
{
    narrowing_enter_loop(analysis->here, loop);
    narrowing_copy(push_point(analysis), analysis->here);
}

static void leave_loop(Analysis *analysis)
{
    narrowing_copy(analysis->here, &analysis->points[--analysis->points_used]);
}

static void visit_for(Analysis *analysis, Node *node)
{
    for (Node *value = node->values; value; value = value->next)
        visit(value, analysis);
    enter_loop(analysis, node);
    for (const Node *name = node->targets; name; name = name->next)
        declare(analysis, name->variable,
                node->kind == N_FOR ? counter_facts(node->bounds) : facts_anything());
    const Builtin *iterator = node->kind == N_FOR_IN ? builtin_called(node->values) : NULL;
    Variable *first = node->targets->variable;
    first->known.is_existing_key =
        iterator && iterator->gives == GIVES_KEY_ITERATOR && !first->assigned;
    visit(node->body, analysis);
    leave_loop(analysis);
    plan_as(node, facts_anything(), DOES_WRITE);
}

typedef struct {
    Analysis *analysis;
    uint8_t effect;
    bool has_check;
} Children;

static void visit_child(Node *child, void *user)
{
    Children *children = user;
    visit(child, children->analysis);
    children->effect = (uint8_t)max_int(children->effect, child->plan.effect);
    children->has_check |= child->plan.has_check;
}

static void visit_clauses(const Node *clause, Children *children)
{
    Analysis *analysis = children->analysis;
    CodePoint *here = analysis->here, *after = push_point(analysis);
    CodePoint *otherwise = push_point(analysis);
    for (; clause; clause = clause->next) {
        if (clause->cond) {
            visit_child(clause->cond, children);
            narrowing_copy(otherwise, here);
            narrowing_assume(otherwise, clause->cond, false);
            narrowing_assume(here, clause->cond, true);
        } else {
            otherwise->is_reached = false;
        }
        visit_child(clause->body, children);
        narrowing_join(after, here);
        narrowing_copy(here, otherwise);
    }
    narrowing_join(here, after);
    analysis->points_used -= 2;
}

static void visit_children(Node *node, Children *children)
{
    Analysis *analysis = children->analysis;
    int locals = analysis->here->count;
    if (node->kind == N_IF) {
        visit_clauses(node->clauses, children);
    } else if (node->kind == N_WHILE) {
        enter_loop(analysis, node);
        visit_child(node->cond, children);
        narrowing_assume(analysis->here, node->cond, true);
        visit_child(node->body, children);
        leave_loop(analysis);
    } else if (node->kind == N_REPEAT) {
        enter_loop(analysis, node);
        node_each_child(node, visit_child, children);
        leave_loop(analysis);
    } else {
        node_each_child(node, visit_child, children);
    }
    analysis->here->count = locals;
}

static void visit(Node *node, void *user)
{
    Analysis *analysis = user;
    if (node->kind == N_FUNCTION && analysis->function == analysis->tree->main) {
        visit_top_function(analysis, node);
    } else if (node->kind == N_FUNCTION) {
        visit_function(analysis, node);
    } else if (node->kind == N_FOR || node->kind == N_FOR_IN) {
        visit_for(analysis, node);
    } else {
        if (node->kind == N_LOCAL_FUNCTION)
            declare(analysis, node->targets->variable, (Facts){.types = MAY_BE_OTHER});
        Children children = {analysis, DOES_NOTHING, false};
        visit_children(node, &children);
        node->plan = (NodePlan){0};
        plan_node(analysis, node);
        node->plan.effect = (uint8_t)max_int(node->plan.effect, children.effect);
        node->plan.has_check =
            children.has_check || plan_needs_check(node) || !plan_is_wrapped(node);
    }
}

bool analysis_ends_in_return(const Node *block)
{
    const Node *last = block->statements;
    while (last && last->next)
        last = last->next;
    return last && last->kind == N_RETURN;
}

static void init_global_facts(const Tree *tree, LangOptions options, Variable *global)
{
    const Builtin *builtin = options.is_fragment ? NULL : builtin_named(global->name->text);
    bool pico8_local = builtin && builtin->traits & IS_LOCAL;
    if (builtin && !global->assigned && (pico8_local || !tree->uses_env))
        global->known.builtin = builtin;
    global->known.in_chunk_local = global->known.builtin || (pico8_local && tree->uses_env);
    bool hidden = tree->uses_env || options.open_globals || options.is_fragment;
    /* Until it is assigned it is nil, or a built-in function. */
    bool only_cart_values = global->assigned && !hidden && !is_glyph(global->name);
    global->known.escapes = !only_cart_values;
    int at_first = global->known.is_set_first ? 0 : MAY_BE_FALSY | MAY_BE_OTHER;
    global->known.value.facts = only_cart_values ? (Facts){.types = at_first} : facts_anything();
}

static bool walk_until_settled(Analysis *analysis)
{
    analysis->points = malloc(MOST_POINTS * sizeof *analysis->points);
    bool has_memory = analysis->points != NULL;
    analysis->changed = true;
    while (has_memory && analysis->changed && analysis->pass <= MOST_PASSES) {
        analysis->pass++;
        analysis->changed = false;
        analysis->walks_passed = 0;
        visit(analysis->tree->main, analysis);
        has_memory = !analysis->walks.failed && !analysis->names.failed;
    }
    free(analysis->points);
    buffer_free(&analysis->walks);
    buffer_free(&analysis->names);
    return has_memory;
}

bool analysis_run(Tree *tree, LangOptions options, Overloads assumed)
{
    tree->overloads = assumed | overloads_find_named(tree);
    tree->is_debugged = options.is_debugged;
    Analysis analysis = {.tree = tree,
                         .is_open = options.open_globals,
                         .knows_globals = !tree->uses_env && !options.is_fragment};
    tree->owns_globals = analysis.knows_globals && !options.open_globals;
    analysis_find_first_values(tree);
    for (Variable *global = tree->globals; global; global = global->previous)
        init_global_facts(tree, options, global);
    if (!simplify_tree(tree) || (!options.is_debugged && !simplify_share_angles(tree)))
        return false;
    analysis_find_callers(tree);
    return walk_until_settled(&analysis);
}
