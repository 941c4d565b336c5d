#include "script/errors/reword.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "script/errors/culprit.h"
#include "script/vm/kept_globals.h"

typedef struct {
    lua_State *thread;
    const char *text;
    CallFrame frame, caller_space;
    CallFrame *caller; /* NULL if there is none in the cart */
    Tree other;        /* of another file */
    Fault fault;
    KabeMessage message; /* its text is empty until a better wording is found */
} Rewording;

/* The author wrote obj.move() for obj:move(). */

static bool find_dotted_call(const Node *node, void *name)
{
    return node->kind == N_CALL && node->callee->kind == N_FIELD && node->callee->name == name;
}

static bool find_definition(const Node *node, void *function)
{
    return (node->kind == N_ASSIGN || node->kind == N_PAIR) && node->value == function;
}

/* After `return obj.move()` the caller is gone from the stack, so the text must show it. */
static const Node *tail_call_to(const Tree *tree, const Node *function)
{
    const Node *definition = tree_find(tree->main, find_definition, (void *)function);
    const Node *named =
        definition && definition->kind == N_ASSIGN ? definition->targets : definition;
    bool has_name =
        named && (named->kind == N_FIELD || (named->kind == N_PAIR && !named->pair_key));
    return has_name ? tree_find(tree->main, find_dotted_call, named->name) : NULL;
}

static bool describe_missing_self(Rewording *rewording)
{
    CallFrame *frame = &rewording->frame;
    const Node *function = tree_enclosing_function(&frame->tree, rewording->fault.operation),
               *self = function->parameters;
    const Node *culprit = rewording->fault.culprit;
    if (!self)
        return false;
    bool is_table = call_frame_type(frame, self) == LUA_TTABLE;
    bool is_indexed = rewording->fault.kind == FAULT_INDEX && culprit->kind == N_NAME &&
                      culprit->variable == self->variable;
    if (!node_is_named(self, "self") && !node_is_named(self, "this") && !is_indexed)
        return false;
    const Tree *tree =
        frame->call.istailcall || !rewording->caller ? &frame->tree : &rewording->caller->tree;
    const Node *call = frame->call.istailcall ? tail_call_to(tree, function)
                                              : call_frame_call_between(rewording->caller, frame);
    if (!call || call->kind != N_CALL || call->callee->kind != N_FIELD)
        return false;
    bool is_one_short = node_count(call->arguments) + 1 == node_count(function->parameters);
    bool passes_itself = call->arguments && strcmp(node_text(tree, call->arguments).text,
                                                   node_text(tree, call->callee->object).text) == 0;
    if (passes_itself || (!is_one_short && (is_table || !node_is_named(self, "self"))) ||
        (is_table && call->arguments && node_is_named(call->arguments, "self")))
        return false;
    hint_dot_for_colon(tree, call, &rewording->message);
    return true;
}

/* The author replaced a built-in and then called it: map = 3, and then map(). */

/* Where a global is given something other than a function, in any of the cart's files. */
static Phrase where_replaced(Rewording *rewording, const char *name)
{
    CallFrame *frame = &rewording->frame;
    for (const Chunk *chunk = script_of(frame->L)->chunks; chunk; chunk = chunk->next) {
        KabeMessage unused;
        const Tree *tree = chunk == frame->site.chunk ? &frame->tree : &rewording->other;
        tree_free(&rewording->other);
        if (tree != &frame->tree &&
            !tree_parse(&rewording->other, &chunk->source, frame->tree.dialect, &unused))
            continue;
        const Variable *global = tree_global_named(tree, name);
        const Node *target = global ? tree_find_assignment(tree, global, true).target : NULL;
        if (target)
            return phrase_of_line(tree->source, target->start, rewording->message.file);
    }
    return (Phrase){""};
}

static bool describe_replaced_built_in(Rewording *rewording)
{
    const Fault *fault = &rewording->fault;
    const Tree *tree = &rewording->frame.tree;
    const Node *use = fault->culprit;
    if (fault->kind != FAULT_CALL || use->kind != N_NAME ||
        !culprit_is_built_in(rewording->frame.L, node_last_name(use)))
        return false;
    tree_point_at_node(tree, use, &rewording->message);
    Phrase where = use->variable->is_global ? where_replaced(rewording, node_last_name(use))
                                            : phrase_of_line(tree->source, use->variable->first_use,
                                                             rewording->message.file);
    if (where.text[0])
        hint_replaced(use, where.text, phrase_of_type(fault->type), &rewording->message);
    return where.text[0];
}

/* Any other value has the wrong type. */

/* Each is a whole sentence, so that it can be translated. */
static void say_wrong_type(const Fault *fault, const Tree *tree, const char *subject,
                           KabeMessage *out)
{
    const Node *node = fault->operation;
    Phrase mark =
        phrase_excerpt(tree->source, node->mark.offset, node->mark.offset + node->mark.size);
    const char *is =
        fault->type == LUA_TNIL ? "nil (it has no value)" : phrase_of_type(fault->type);
    const char *other =
        fault->other_type == LUA_TNONE ? "something else" : phrase_of_type(fault->other_type);
#define SAY(...) message_fail(out, "", 0, __VA_ARGS__)
    switch (fault->kind) {
    case FAULT_INDEX:
        if (node->kind == N_INDEX)
            SAY("%s is %s, so it has no items to pick with [ ]", subject, is);
        else if (node->kind == N_FIELD)
            SAY("%s is %s, so it has no field '%s'", subject, is, mark.text);
        else
            SAY("%s is %s, so it has no method '%s'", subject, is, mark.text);
        break;
    case FAULT_CALL: SAY("%s is %s, so it cannot be called", subject, is); break;
    case FAULT_ARITHMETIC: SAY("%s is %s, but '%s' needs a number", subject, is, mark.text); break;
    case FAULT_JOIN: SAY("%s is %s, so '%s' cannot join it to text", subject, is, mark.text); break;
    case FAULT_COMPARE:
        SAY("%s is %s, so '%s' cannot compare it with %s", subject, is, mark.text, other);
        break;
    case FAULT_LENGTH: SAY("%s is %s, so '#' cannot measure it", subject, is); break;
    case FAULT_BOUND: SAY("%s is %s, but 'for' needs numbers to count with", subject, is); break;
    case FAULT_ITERATOR:
        SAY("%s is %s, which 'for ... in' cannot go through on its own", subject, is);
        break;
    case FAULT_KEY: SAY("%s is %s, so nothing can be stored under it", subject, is); break;
    default:
        SAY("%s is %s, but %s() needs %s there", subject, is, node_text(tree, node->callee).text,
            other);
    }
#undef SAY
}

static void describe_wrong_type(Rewording *rewording)
{
    const Fault *fault = &rewording->fault;
    const Tree *tree = &rewording->frame.tree;
    const Node *culprit = fault->culprit;
    KabeMessage *message = &rewording->message;
    bool is_method = culprit == fault->operation;
    Phrase subject =
        phrase_excerpt(tree->source, culprit->start,
                       is_method ? culprit->mark.offset + culprit->mark.size : culprit->end);
    char quoted[sizeof subject.text + 2];
    snprintf(quoted, sizeof quoted, "'%s'", subject.text);
    say_wrong_type(fault, tree, culprit->kind == N_STRING ? subject.text : quoted, message);
    if (is_method || culprit->kind == N_FIELD)
        tree_point_at_mark(tree, culprit, message);
    else
        tree_point_at_node(tree, culprit, message);
    suggest_fix(fault, &rewording->frame, rewording->caller, message);
}

static void describe_fault(Rewording *rewording)
{
    const Fault *fault = &rewording->fault;
    const Tree *tree = &rewording->frame.tree;
    const Node *operation = fault->operation;
    if (!fault->culprit) {
        message_fail(&rewording->message, "", 0, "%s() needs %s as value number %d in its brackets",
                     node_text(tree, operation->callee).text, phrase_of_type(fault->other_type),
                     fault->position);
        tree_point_at_node(tree, operation, &rewording->message);
    } else if (fault->kind == FAULT_COMPARE && node_is_chained_comparison(operation)) {
        hint_chained_comparison(tree, operation, &rewording->message);
    } else if (fault->kind == FAULT_ARITHMETIC && fault->type == LUA_TSTRING &&
               operation->op == T_PLUS) {
        hint_text_in_sum(tree, operation, fault->culprit, &rewording->message);
    } else if (!describe_missing_self(rewording) && !describe_replaced_built_in(rewording)) {
        describe_wrong_type(rewording);
    }
}

/* The author divided by 0. Before 5.4.5 Lua names the line of some earlier step, so the whole call
 * is searched. */

typedef struct {
    CallFrame *frame;
    TokenKind op;
    const Node *likeliest;
} DivisionSearch;

static bool divides_by_zero(const Node *node, void *user)
{
    DivisionSearch *search = user;
    CallFrame *frame = search->frame;
    bool is_in_call = frame->call.linedefined == 0 || (node->line >= frame->call.linedefined &&
                                                       node->line <= frame->call.lastlinedefined);
    if ((node->kind != N_BINARY && node->kind != N_COMPOUND) || node->op != search->op ||
        !is_in_call)
        return false;
    bool is_known = call_frame_peek(frame, node->rhs) != LUA_TNONE;
    bool is_zero = lua_isinteger(frame->L, -1) && lua_tointeger(frame->L, -1) == 0;
    lua_pop(frame->L, 1);
    if (!is_known && !search->likeliest && node->end > frame->line_start)
        search->likeliest = node;
    return is_zero;
}

static void describe_division(Rewording *rewording, TokenKind op)
{
    const Tree *tree = &rewording->frame.tree;
    DivisionSearch search = {&rewording->frame, op, NULL};
    const Node *node = tree_find(tree->main, divides_by_zero, &search);
    node = node ? node : search.likeliest;
    if (!node)
        return;
    message_fail(&rewording->message, "", 0, "'%s' is 0, and a whole number cannot be divided by 0",
                 node_text(tree, node->rhs).text);
    message_set_fix(&rewording->message, "Use an 'if' to make sure that it is not 0.");
    tree_point_at_node(tree, node->rhs, &rewording->message);
}

static bool failed_in_runtime(lua_State *thread)
{
    lua_Debug call;
    return lua_getstack(thread, 0, &call) && lua_getinfo(thread, "S", &call) &&
           strcmp(call.short_src, RUNTIME_CHUNK) == 0;
}

static int reword_protected(lua_State *L)
{
    Rewording *rewording = lua_touserdata(L, 1);
    lua_State *thread = rewording->thread;
    const char *text = rewording->text;
    kept_globals_publish(L);
    bool is_remainder = text_starts_with(text, "attempt to perform 'n%");
    bool divides = is_remainder || strcmp(text, "attempt to divide by zero") == 0 ||
                   strcmp(text, "attempt to perform 'n//0'") == 0;
    if (divides && !is_pico8(L) && call_frame_open(&rewording->frame, L, thread, 0))
        describe_division(rewording, is_remainder ? T_PERCENT : T_BACKSLASH);
    rewording->fault = culprit_read_error(L, rewording->text, failed_in_runtime(thread));
    if (rewording->fault.kind == FAULT_NONE || !call_frame_open(&rewording->frame, L, thread, 0) ||
        !culprit_find(&rewording->fault, &rewording->frame))
        return 0;
    if (call_frame_open(&rewording->caller_space, L, thread, rewording->frame.level + 1))
        rewording->caller = &rewording->caller_space;
    describe_fault(rewording);
    return 0;
}

size_t reword_size_without_internals(const char *text)
{
    const char *detail = strrchr(text, '(');
    bool is_internal = strstr(text, "attempt to ") && detail && detail > text &&
                       (strstr(detail, " '" LANG_PREFIX) || strstr(detail, "(operand "));
    return is_internal ? (size_t)(detail - 1 - text) : strlen(text);
}

/* Adds fixed advice to the errors whose text alone tells the cause. */
static void add_plain_advice(KabeMessage *message)
{
    static const struct {
        const char *lua_says, *text, *fix;
    } plain[] = {
        {"has no integer representation", NULL,
         "A whole number is needed here. flr(x) rounds down."},
        {"'for' step is zero", NULL, "The third number of a 'for' is how far to count each time."},
        {"cannot resume dead coroutine", NULL,
         "It has finished. costatus() tells you that beforehand."},
        {"attempt to yield from outside", NULL, "To wait for the next frame, call flip()."},
        {"(local 'init')", "_init is not a function", "Write it as: function _init() ... end"},
        {"(local 'update')", "_update is not a function",
         "Write it as: function _update() ... end"},
        {"(local 'draw')", "_draw is not a function", "Write it as: function _draw() ... end"},
    };
    message->text[reword_size_without_internals(message->text)] = '\0';
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (!strstr(message->text, plain[i].lua_says) ||
            (plain[i].lua_says[0] == '(' && message->line))
            continue;
        if (plain[i].text)
            snprintf(message->text, sizeof message->text, "%s", plain[i].text);
        message_set_fix(message, "%s", plain[i].fix);
    }
}

void reword_error(lua_State *thread, const char *text, KabeMessage *message)
{
    lua_State *L = script_of(thread)->main;
    Rewording rewording = {.thread = thread, .text = text};
    bool finished = thread != L && lua_checkstack(L, 2);
    if (finished) {
        lua_pushcfunction(L, reword_protected);
        lua_pushlightuserdata(L, &rewording);
        finished = lua_pcall(L, 1, 0, 0) == LUA_OK;
        lua_pop(L, !finished);
    }
    if (finished && rewording.message.text[0]) {
        memcpy(rewording.message.calls, message->calls, sizeof message->calls);
        *message = rewording.message;
    } else {
        add_plain_advice(message);
    }
    tree_free(&rewording.frame.tree);
    tree_free(&rewording.caller_space.tree);
    tree_free(&rewording.other);
}
