#include "script/errors/reword.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "script/errors/culprit.h"

typedef struct {
    lua_State *thread;
    const char *text;
    Scene scene, caller_space;
    Scene *caller; /* NULL if there is none in the cart */
    Tree other;    /* of another file */
    Fault fault;
    KabeMessage told; /* it has no text until there is something to tell */
} Inquiry;

/* obj.move() for obj:move() */

static bool find_dotted_call(const Node *node, void *name)
{
    return node->kind == N_CALL && node->a->kind == N_FIELD && node->a->name == name;
}

static bool find_definition(const Node *node, void *function)
{
    return (node->kind == N_ASSIGN || node->kind == N_PAIR) && node->b == function;
}

/* After `return obj.move()` the caller is gone from the stack, so the text must tell. */
static const Node *tail_call_to(const Tree *tree, const Node *function)
{
    const Node *definition = tree_find(tree->main, find_definition, (void *)function);
    const Node *named = definition && definition->kind == N_ASSIGN ? definition->a : definition;
    bool has_name = named && (named->kind == N_FIELD || (named->kind == N_PAIR && !named->a));
    return has_name ? tree_find(tree->main, find_dotted_call, named->name) : NULL;
}

static bool tell_missing_self(Inquiry *inquiry)
{
    Scene *scene = &inquiry->scene;
    const Node *function = function_round(&scene->tree, inquiry->fault.operation),
               *self = function->a;
    const Node *culprit = inquiry->fault.culprit;
    if (!self)
        return false;
    bool is_table = scene_type(scene, self) == LUA_TTABLE;
    bool is_indexed = inquiry->fault.kind == FAULT_INDEX && culprit->kind == N_NAME &&
                      culprit->variable == self->variable;
    if (!is_named(self, "self") && !is_named(self, "this") && !is_indexed)
        return false;
    const Tree *tree =
        scene->call.istailcall || !inquiry->caller ? &scene->tree : &inquiry->caller->tree;
    const Node *call = scene->call.istailcall ? tail_call_to(tree, function)
                                              : call_between(inquiry->caller, scene);
    if (!call || call->kind != N_CALL || call->a->kind != N_FIELD)
        return false;
    bool is_one_short = node_count(call->b) + 1 == node_count(function->a);
    bool passes_itself =
        call->b && strcmp(node_text(tree, call->b).text, node_text(tree, call->a->a).text) == 0;
    if (passes_itself || (!is_one_short && (is_table || !is_named(self, "self"))) ||
        (is_table && call->b && is_named(call->b, "self")))
        return false;
    tell_dot_for_colon(tree, call, &inquiry->told);
    return true;
}

/* map = 3, and then map() */

/* Where a global is given something other than a function, in any of the cart's files. */
static Phrase where_replaced(Inquiry *inquiry, const char *name)
{
    Scene *scene = &inquiry->scene;
    for (const Chunk *chunk = script_of(scene->L)->chunks; chunk; chunk = chunk->next) {
        KabeMessage unused;
        const Tree *tree = chunk == scene->site.chunk ? &scene->tree : &inquiry->other;
        tree_free(&inquiry->other);
        if (tree != &scene->tree &&
            !tree_parse(&inquiry->other, &chunk->source, scene->tree.dialect, &unused))
            continue;
        const Variable *global = global_named(tree, name);
        const Node *target = global ? find_assignment(tree, global, true).target : NULL;
        if (target)
            return line_phrase(tree->source, target->start, inquiry->told.file);
    }
    return (Phrase){""};
}

static bool tell_replacement(Inquiry *inquiry)
{
    const Fault *fault = &inquiry->fault;
    const Tree *tree = &inquiry->scene.tree;
    const Node *use = fault->culprit;
    if (fault->kind != FAULT_CALL || use->kind != N_NAME ||
        !is_built_in(inquiry->scene.L, last_name(use)))
        return false;
    point_at_node(tree, use, &inquiry->told);
    Phrase where = use->variable->is_global
                       ? where_replaced(inquiry, last_name(use))
                       : line_phrase(tree->source, use->variable->first_use, inquiry->told.file);
    if (where.text[0])
        tell_replaced(use, where.text, type_phrase(fault->type), &inquiry->told);
    return where.text[0];
}

/* Any other value of the wrong type */

static void put_consequence(const Fault *fault, const Tree *tree, Buffer *out)
{
    const Node *node = fault->operation;
    Phrase mark = excerpt(tree->source, node->mark.offset, node->mark.offset + node->mark.size);
    switch (fault->kind) {
    case FAULT_INDEX:
        if (node->kind == N_INDEX)
            buffer_puts(out, "so it has no items to pick with [ ]");
        else
            buffer_printf(out, "so it has no %s '%s'", node->kind == N_FIELD ? "field" : "method",
                          mark.text);
        break;
    case FAULT_CALL: buffer_puts(out, "so it cannot be called"); break;
    case FAULT_ARITHMETIC: buffer_printf(out, "but '%s' needs a number", mark.text); break;
    case FAULT_JOIN: buffer_printf(out, "so '%s' cannot join it to text", mark.text); break;
    case FAULT_COMPARE:
        buffer_printf(out, "so '%s' cannot compare it with %s", mark.text,
                      type_phrase(fault->other_type));
        break;
    case FAULT_LENGTH: buffer_puts(out, "so '#' cannot measure it"); break;
    case FAULT_BOUND: buffer_puts(out, "but 'for' needs numbers to count with"); break;
    case FAULT_WALKER: buffer_puts(out, "which 'for ... in' cannot go through on its own"); break;
    case FAULT_KEY: buffer_puts(out, "so nothing can be stored under it"); break;
    default:
        buffer_printf(out, "but %s() needs %s there", node_text(tree, node->a).text,
                      fault->other_type == LUA_TNONE ? "something else"
                                                     : type_phrase(fault->other_type));
    }
}

static void tell_wrong_type(Inquiry *inquiry)
{
    const Fault *fault = &inquiry->fault;
    const Tree *tree = &inquiry->scene.tree;
    const Node *culprit = fault->culprit;
    KabeMessage *told = &inquiry->told;
    bool is_method = culprit == fault->operation;
    Phrase subject = excerpt(tree->source, culprit->start,
                             is_method ? culprit->mark.offset + culprit->mark.size : culprit->end);
    const char *quote = culprit->kind == N_STRING ? "" : "'";
    Buffer consequence = {0};
    put_consequence(fault, tree, &consequence);
    message_fail(told, "", 0, "%s%s%s is %s%s, %s", quote, subject.text, quote,
                 type_phrase(fault->type), fault->type == LUA_TNIL ? " (it has no value)" : "",
                 buffer_text(&consequence));
    buffer_free(&consequence);
    if (is_method || culprit->kind == N_FIELD)
        point_at_mark(tree, culprit, told);
    else
        point_at_node(tree, culprit, told);
    advise_on_fault(fault, &inquiry->scene, inquiry->caller, told);
}

static void tell(Inquiry *inquiry)
{
    const Fault *fault = &inquiry->fault;
    const Tree *tree = &inquiry->scene.tree;
    const Node *operation = fault->operation;
    if (!fault->culprit) {
        message_fail(&inquiry->told, "", 0, "%s() needs %s as value number %d in its brackets",
                     node_text(tree, operation->a).text, type_phrase(fault->other_type),
                     fault->position);
        point_at_node(tree, operation, &inquiry->told);
    } else if (fault->kind == FAULT_COMPARE && is_chained_comparison(operation)) {
        tell_chained_comparison(tree, operation, &inquiry->told);
    } else if (fault->kind == FAULT_ARITHMETIC && fault->type == LUA_TSTRING &&
               operation->op == T_PLUS) {
        tell_text_in_sum(tree, operation, fault->culprit, &inquiry->told);
    } else if (!tell_missing_self(inquiry) && !tell_replacement(inquiry)) {
        tell_wrong_type(inquiry);
    }
}

/* Dividing by 0. Before 5.4.5 Lua names the line of some earlier step, so the whole call is
 * searched. */

typedef struct {
    Scene *scene;
    TokenKind op;
    const Node *likeliest;
} DivisionSearch;

static bool divides_by_zero(const Node *node, void *user)
{
    DivisionSearch *search = user;
    Scene *scene = search->scene;
    bool is_in_call = scene->call.linedefined == 0 || (node->line >= scene->call.linedefined &&
                                                       node->line <= scene->call.lastlinedefined);
    if ((node->kind != N_BINARY && node->kind != N_COMPOUND) || node->op != search->op ||
        !is_in_call)
        return false;
    bool is_known = scene_peek(scene, node->b) != LUA_TNONE;
    bool is_zero = lua_isinteger(scene->L, -1) && lua_tointeger(scene->L, -1) == 0;
    lua_pop(scene->L, 1);
    if (!is_known && !search->likeliest && node->end > scene->line_start)
        search->likeliest = node;
    return is_zero;
}

static void tell_division(Inquiry *inquiry, TokenKind op)
{
    const Tree *tree = &inquiry->scene.tree;
    DivisionSearch search = {&inquiry->scene, op, NULL};
    const Node *node = tree_find(tree->main, divides_by_zero, &search);
    node = node ? node : search.likeliest;
    if (!node)
        return;
    message_fail(&inquiry->told, "", 0, "'%s' is 0, and a whole number cannot be divided by 0",
                 node_text(tree, node->b).text);
    message_set_fix(&inquiry->told, "Use an 'if' to make sure that it is not 0.");
    point_at_node(tree, node->b, &inquiry->told);
}

static bool failed_in_runtime(lua_State *thread)
{
    lua_Debug call;
    return lua_getstack(thread, 0, &call) && lua_getinfo(thread, "S", &call) &&
           strcmp(call.short_src, RUNTIME_CHUNK) == 0;
}

static int inquire(lua_State *L)
{
    Inquiry *inquiry = lua_touserdata(L, 1);
    lua_State *thread = inquiry->thread;
    const char *text = inquiry->text;
    bool is_remainder = strstr(text, "attempt to perform 'n%") == text;
    bool divides = is_remainder || strcmp(text, "attempt to divide by zero") == 0 ||
                   strcmp(text, "attempt to perform 'n//0'") == 0;
    if (divides && !is_pico8(L) && scene_open(&inquiry->scene, L, thread, 0))
        tell_division(inquiry, is_remainder ? T_PERCENT : T_BACKSLASH);
    inquiry->fault = fault_read(L, inquiry->text, failed_in_runtime(thread));
    if (inquiry->fault.kind == FAULT_NONE || !scene_open(&inquiry->scene, L, thread, 0) ||
        !fault_find(&inquiry->fault, &inquiry->scene))
        return 0;
    if (scene_open(&inquiry->caller_space, L, thread, inquiry->scene.level + 1))
        inquiry->caller = &inquiry->caller_space;
    tell(inquiry);
    return 0;
}

size_t size_without_internals(const char *text)
{
    const char *detail = strrchr(text, '(');
    bool is_internal = strstr(text, "attempt to ") && detail && detail > text &&
                       (strstr(detail, " '_k_") || strstr(detail, "(operand "));
    return is_internal ? (size_t)(detail - 1 - text) : strlen(text);
}

/* Errors that need no looking into. */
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
    message->text[size_without_internals(message->text)] = '\0';
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (!strstr(message->text, plain[i].lua_says) ||
            (plain[i].lua_says[0] == '(' && message->line))
            continue;
        if (plain[i].text)
            snprintf(message->text, sizeof message->text, "%s", plain[i].text);
        message_set_fix(message, "%s", plain[i].fix);
    }
}

void explain_error(lua_State *thread, const char *text, KabeMessage *message)
{
    lua_State *L = script_of(thread)->main;
    Inquiry inquiry = {.thread = thread, .text = text};
    bool finished = thread != L && lua_checkstack(L, 2);
    if (finished) {
        lua_pushcfunction(L, inquire);
        lua_pushlightuserdata(L, &inquiry);
        finished = lua_pcall(L, 1, 0, 0) == LUA_OK;
        lua_pop(L, !finished);
    }
    if (finished && inquiry.told.text[0]) {
        memcpy(inquiry.told.calls, message->calls, sizeof message->calls);
        *message = inquiry.told;
    } else {
        add_plain_advice(message);
    }
    tree_free(&inquiry.scene.tree);
    tree_free(&inquiry.caller_space.tree);
    tree_free(&inquiry.other);
}
