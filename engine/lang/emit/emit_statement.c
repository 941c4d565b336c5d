/* Statements, functions and the chunk round a .p8 cart. */
#include <assert.h>
#include <string.h>

#include "lang/emit/emitter.h"
#include "lang/optimise/builtins.h"

/* Below this depth an if may become several, well inside Lua's limit on nesting. */
enum { SPLIT_DEPTH = 40 };

static void emit_statement(Emitter *emitter, Node *node);

/* PICO-8 lets a label hide one of the same name, and Lua 5.4 does not. */
static void put_label(Emitter *emitter, const Name *name)
{
    emit_name(emitter, name);
    if (name->labels > 1) {
        emit_text(emitter, LANG_PREFIX);
        emit_number(emitter, name->labels);
    }
}

static void count_labels(const Node *block, int change)
{
    for (const Node *node = block->statements; node; node = node->next)
        if (node->kind == N_LABEL)
            node->name->labels += change;
}

static void emit_block(Emitter *emitter, const Node *block)
{
    emitter->depth++;
    count_labels(block, 1);
    for (Node *node = block->statements; node; node = node->next)
        emit_statement(emitter, node);
    count_labels(block, -1);
    if (emitter->tree->is_debugged)
        emit_line_after_block(emitter);
    emitter->depth--;
}

static void put_names(Emitter *emitter, const Node *names)
{
    for (; names; names = names->next) {
        emit_name(emitter, names->variable->name);
        emit_text(emitter, names->next ? "," : "");
    }
}

static void hoist_values(Emitter *emitter, Node *values)
{
    Effect seen = DOES_NOTHING;
    emitter->frame.temporaries = 0;
    hoist_list(emitter, values, &seen);
}

static bool is_single(const Node *assignment)
{
    return !assignment->targets->next && assignment->values && !assignment->values->next;
}

static void emit_local(Emitter *emitter, Node *node)
{
    if (is_single(node) && hoist_into(emitter, node->targets, node->values, true))
        return;
    hoist_values(emitter, node->values);
    emit_text(emitter, "local ");
    put_names(emitter, node->targets);
    emit_text(emitter, node->values ? "=" : "");
    emit_list(emitter, node->values, false);
}

static void emit_assignment(Emitter *emitter, Node *node)
{
    if (is_single(node) && hoist_into(emitter, node->targets, node->values, false))
        return;
    Effect seen = DOES_NOTHING;
    for (Node *target = node->targets; target; target = target->next) {
        hoist_list(emitter, target->object, &seen);
        hoist_list(emitter, target->key, &seen);
    }
    hoist_list(emitter, node->values, &seen);
    bool may_change = !is_single(node) || node->values->plan.effect == DOES_WRITE;
    for (Node *target = node->targets; target; target = target->next) {
        if (target->kind == N_NAME)
            emit_expression(emitter, target, BINDS_ANY, false);
        else
            emit_indexing(emitter, target, may_change);
        emit_text(emitter, target->next ? "," : "");
    }
    emit_text(emitter, "=");
    emit_list(emitter, node->values, false);
}

static bool may_split(const Emitter *emitter, const Node *condition)
{
    return condition->plan.has_check && emitter->depth < SPLIT_DEPTH;
}

/* Writes `if condition then`. With nothing to do otherwise, `a and b` can be two ifs, and b then
 * gets statements before it too. Each if adds to the depth. */
static void open_if(Emitter *emitter, Node *condition, bool has_else)
{
    emitter->depth++;
    if (!has_else && condition->kind == N_BINARY && condition->op == T_AND &&
        may_split(emitter, condition)) {
        open_if(emitter, condition->lhs, false);
        emitter->depth--;
        open_if(emitter, condition->rhs, false);
        return;
    }
    hoist_values(emitter, condition);
    emit_text(emitter, "if ");
    emit_list(emitter, condition, false);
    emit_text(emitter, " then ");
}

static void emit_if(Emitter *emitter, const Node *node)
{
    int depth = emitter->depth;
    for (const Node *clause = node->clauses; clause; clause = clause->next) {
        bool first = clause == node->clauses;
        if (first || !clause->cond || may_split(emitter, clause->cond)) {
            emit_text(emitter, first ? "" : "else ");
            if (clause->cond)
                open_if(emitter, clause->cond, clause->next != NULL);
        } else {
            emit_text(emitter, "elseif ");
            emit_list(emitter, clause->cond, false);
            emit_text(emitter, " then ");
        }
        emit_block(emitter, clause->body);
    }
    for (; emitter->depth > depth; emitter->depth--)
        emit_text(emitter, "end ");
}

/* Each side of `a and b` is tested on its own, so that b gets statements before it too. */
static void break_unless(Emitter *emitter, Node *condition)
{
    if (condition->kind == N_BINARY && condition->op == T_AND) {
        break_unless(emitter, condition->lhs);
        break_unless(emitter, condition->rhs);
        return;
    }
    hoist_values(emitter, condition);
    emit_text(emitter, "if not ");
    emit_expression(emitter, condition, BINDS_UNARY, false);
    emit_text(emitter, " then break end ");
}

static void emit_while(Emitter *emitter, Node *node)
{
    if (node->cond->plan.has_check) {
        emit_text(emitter, "while true do ");
        break_unless(emitter, node->cond);
    } else {
        emit_text(emitter, "while ");
        emit_list(emitter, node->cond, false);
        emit_text(emitter, " do ");
    }
    emit_block(emitter, node->body);
    /* Lua puts the jump back on the line of the last token before `end`. */
    bool marks_jump = emitter->tree->is_debugged && !analysis_ends_in_return(node->body);
    emit_text(emitter, marks_jump ? ";end" : "end");
}

static void emit_for(Emitter *emitter, Node *node)
{
    Node *first = node->bounds, *step = first->next->next;
    hoist_values(emitter, first);
    emit_text(emitter, "for ");
    put_names(emitter, node->targets);
    emit_text(emitter, "=");
    /* A counter that is a Lua integer finds its place in a list sooner. */
    Facts facts = first->plan.facts;
    bool to_integer = facts.types == MAY_BE_NUMBER && facts.range.places == 0 &&
                      first->plan.form != FORM_CONSTANT;
    emit_expression(emitter, first, to_integer ? BINDS_BIT_OR : BINDS_ANY, false);
    emit_text(emitter, to_integer ? "|0," : ",");
    emit_expression(emitter, first->next, BINDS_ANY, false);
    if (step) {
        Range range = range_as_operand(step->plan.facts);
        bool may_be_zero = range.low <= 0 && range.high >= 0;
        emit_text(emitter, may_be_zero ? "," LANG_PREFIX "step(" : ",(");
        emit_single(emitter, step, false);
        emit_text(emitter, ")");
    }
    emit_text(emitter, " do ");
    emit_block(emitter, node->body);
    emit_text(emitter, "end");
}

/* The table of `for item in all(list)` or `for key,value in pairs(t)`, or NULL. */
static Node *walked_by(const Node *loop, Gives walker, int most_names)
{
    const Builtin *builtin = builtin_called(loop->values);
    bool walks = builtin && builtin->gives == walker && !loop->values->next;
    return walks && node_count(loop->targets) <= most_names &&
                   node_count(loop->values->arguments) == 1
               ? loop->values->arguments
               : NULL;
}

/* Writes the text with LANG_PREFIX in place of each backquote. */
static void put_with_prefix(Emitter *emitter, const char *text)
{
    for (const char *mark; (mark = strchr(text, '`')); text = mark + 1) {
        buffer_append(&emitter->out->lua, text, (size_t)(mark - text));
        emit_text(emitter, LANG_PREFIX);
    }
    emit_text(emitter, text);
}

static void emit_walk_body(Emitter *emitter, const Node *loop)
{
    emitter->depth++;
    emit_block(emitter, loop->body);
    emitter->depth--;
    emit_text(emitter, "end end");
}

/* Writes a loop over all() in line. It must do just what all() does in runtime/lists.lua, since
 * metamethods can see each step. */
static void emit_list_walk(Emitter *emitter, Node *node, Node *list)
{
    hoist_values(emitter, list);
    put_with_prefix(emitter, "do local `list,`at,`item=");
    emit_expression(emitter, list, BINDS_ANY, false);
    emit_text(emitter, ",1 ");
    emit_site_of(emitter, node->values);
    put_with_prefix(emitter,
                    "if `list and #`list~=0 then "
                    "while true do if `list[`at]==`item then `at=`at+1 end `item=`list[`at] "
                    "if `item==nil then if not(`at<=#`list)then break end "
                    "`item,`at=`skip(`list,`at) if `item==nil then break end end local ");
    put_names(emitter, node->targets);
    put_with_prefix(emitter, "=`item;");
    emitter->depth++;
    emit_walk_body(emitter, node);
    emitter->depth--;
    emit_text(emitter, " end");
}

/* Writes a loop over pairs() that makes no call for the items of the list part. See
 * key_order_walk(). */
static void emit_key_walk(Emitter *emitter, Node *node, Node *table)
{
    hoist_values(emitter, table);
    put_with_prefix(emitter, "do local `list,`stepper=");
    emit_site_of(emitter, node->values);
    put_with_prefix(emitter, "`keys(");
    emit_single(emitter, table, false);
    put_with_prefix(emitter, ")for ");
    const Name *key = node->targets->variable->name, *value = node->targets->next->variable->name;
    emit_name(emitter, key);
    emit_text(emitter, "=1,0x7fffffff do local ");
    emit_name(emitter, value);
    put_with_prefix(emitter, "=`list[");
    emit_name(emitter, key);
    emit_text(emitter, "] if ");
    emit_name(emitter, value);
    put_with_prefix(emitter, "==nil then `list,`stepper,");
    put_names(emitter, node->targets);
    put_with_prefix(emitter, "=`more(`list,`stepper,");
    emit_name(emitter, key);
    emit_text(emitter, ")if ");
    emit_name(emitter, key);
    emit_text(emitter, "==nil then break end end;");
    emit_walk_body(emitter, node);
}

/* The in-line loop reads the list part by plain indexing, so the body must not be able to give the
 * table an __index. */
static bool may_inline_pairs(const Emitter *emitter, const Node *loop)
{
    const Node *key = loop->targets, *value = key->next;
    return value && key->variable->name != value->variable->name &&
           !overloads_has(emitter->tree, OVERLOAD_PAIRS) &&
           !(overloads_has(emitter->tree, OVERLOAD_INDEX) && loop->body->plan.effect == DOES_WRITE);
}

static void emit_for_in(Emitter *emitter, Node *node)
{
    Node *list = walked_by(node, GIVES_LIST_ITERATOR, 1),
         *table = walked_by(node, GIVES_KEY_ITERATOR, 2);
    if (list && emitter->depth < SPLIT_DEPTH) {
        emit_list_walk(emitter, node, list);
        return;
    }
    if (table && may_inline_pairs(emitter, node) && emitter->depth < SPLIT_DEPTH) {
        emit_key_walk(emitter, node, table);
        return;
    }
    hoist_values(emitter, node->values);
    emit_text(emitter, "for ");
    put_names(emitter, node->targets);
    emit_text(emitter, " in ");
    emit_list(emitter, node->values, false);
    emit_text(emitter, " do ");
    emit_block(emitter, node->body);
    emit_text(emitter, "end");
}

static void emit_call_statement(Emitter *emitter, Node *node)
{
    assert(node->kind == N_CALL || node->kind == N_METHOD);
    Node *next = node->next;
    node->next = NULL; /* This makes the statement a list of one expression. */
    hoist_values(emitter, node);
    emit_list(emitter, node, false);
    node->next = next;
}

static void emit_statement(Emitter *emitter, Node *node)
{
    emit_line_of(emitter, node);
    emitter->frame.temporaries = 0;
    switch (node->kind) {
    case N_BLOCK:
        emit_text(emitter, "do ");
        emit_block(emitter, node);
        emit_text(emitter, "end");
        break;
    case N_LOCAL: emit_local(emitter, node); break;
    case N_LOCAL_FUNCTION:
        emit_text(emitter, "local function ");
        put_names(emitter, node->targets);
        emit_function(emitter, node->values);
        break;
    case N_ASSIGN: emit_assignment(emitter, node); break;
    case N_IF: emit_if(emitter, node); break;
    case N_WHILE: emit_while(emitter, node); break;
    case N_REPEAT:
        emit_text(emitter, "repeat ");
        emit_block(emitter, node->repeat_body);
        emit_text(emitter, "until ");
        emit_list(emitter, node->until, false);
        break;
    case N_FOR: emit_for(emitter, node); break;
    case N_FOR_IN: emit_for_in(emitter, node); break;
    case N_RETURN:
        hoist_values(emitter, node->values);
        emit_text(emitter, "return ");
        emit_list(emitter, node->values, false);
        break;
    case N_BREAK: emit_text(emitter, "break"); break;
    case N_GOTO:
    case N_LABEL:
        emit_text(emitter, node->kind == N_GOTO ? "goto " : "::");
        put_label(emitter, node->name);
        emit_text(emitter, node->kind == N_GOTO ? "" : "::");
        break;
    default: emit_call_statement(emitter, node);
    }
    emit_text(emitter, ";");
}

static void emit_open_function(Emitter *emitter, Node *function)
{
    FunctionLocals outer = emitter->frame;
    emitter->frame = (FunctionLocals){.node = function};
    emit_text(emitter, "(");
    put_names(emitter, function->parameters);
    emit_text(emitter, function->op != T_DOTS ? "" : function->parameters ? ",..." : "...");
    size_t after_parameters = emitter->out->lua.size;
    emit_block(emitter, function->body);
    hoist_declare_locals(emitter, after_parameters);
    emitter->frame = outer;
}

void emit_function(Emitter *emitter, Node *function)
{
    emit_open_function(emitter, function);
    if (emitter->tree->is_debugged) /* Lua makes the closure on the line of its `end`. */
        emit_line_of(emitter, function);
    emit_text(emitter, "end");
}

static void emit_prologue(Emitter *emitter, Tree *tree)
{
    static const char *const helpers[] = {
        "mul",  "div",  "idiv", "mod",        "pow",  "band",  "bor",   "bxor",   "shl",  "shr",
        "lshr", "rotl", "rotr", "complement", "peek", "peek2", "peek4", "wrap",   "step", "join",
        "skip", "keys", "add",  "sub",        "swap", "remul", "chain", "unpack", "more", "rediv"};
    Buffer *lua = &emitter->out->lua;
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        buffer_printf(lua, "local " LANG_PREFIX "%s=(...).%s;", helpers[i], helpers[i]);
    int locals = COUNT_OF(helpers);
    for (const Variable *global = tree->globals; global; global = global->previous) {
        if (global->known.in_chunk_local)
            buffer_printf(lua, "local %s=%s;", global->name->text, global->name->text);
        locals += global->known.in_chunk_local;
    }
    kept_globals_emit(emitter, tree, locals);
}

void emit_pico8(Tree *tree, Compiled *out)
{
    Emitter emitter = {.tree = tree, .out = out};
    buffer_append(&out->line_sources, &(SourceRange){0}, sizeof(SourceRange));
    emit_prologue(&emitter, tree);
    emit_text(&emitter, "return function");
    emit_open_function(&emitter, tree->main);
    assert(emitter.depth == 0);
    emit_line_after_block(&emitter);
    if (!analysis_ends_in_return(tree->main->body)) /* see runtime/main.lua */
        emit_text(&emitter, "return function() return _init,_update,_update60,_draw end ");
    emit_text(&emitter, "end");
}
