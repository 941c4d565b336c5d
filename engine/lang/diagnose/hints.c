#include "lang/diagnose/hints.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "lang/diagnose/tree_search.h"

/* In a cart of more than LONG_CART tokens, a name that is never set often means nil on purpose. */
enum { LONG_CART = 1500, MOST_HINTS = 5, MOST_HINTS_IF_THOROUGH = 30, WORDS_SEARCHED = 2000000 };

typedef struct {
    const HintRequest *request;
    const Tree *tree;
    int hints_left;
    ptrdiff_t words_left; /* a budget of tokens to search, which keeps the time linear */
    bool globals_are_known;
    const Node *function; /* the callback or main function that always reaches this node, or NULL */
    bool each_frame;
    bool is_unused; /* nothing names the function that this is in */
    KabeMessage message;
} Hinter;

static const char *const callbacks[] = {"_init", "_update", "_update60", "_draw"};

static void send(Hinter *hinter)
{
    const KabeHost *host = hinter->request->host;
    hinter->message.severity = KABE_HINT;
    if (hinter->hints_left-- > 0)
        host->notice(host->user, &hinter->message);
}

PRINTF_LIKE(3, 4) static void begin(Hinter *hinter, const Node *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    hinter->message = (KabeMessage){0};
    vsnprintf(hinter->message.text, sizeof hinter->message.text, format, arguments);
    va_end(arguments);
    tree_point_at_node(hinter->tree, place, &hinter->message);
}

static bool may_search(Hinter *hinter)
{
    if (hinter->hints_left <= 0 || hinter->words_left <= 0)
        return false;
    for (int i = 0; i < hinter->request->tree_count; i++)
        hinter->words_left -= (ptrdiff_t)(hinter->request->trees[i]->tokens.size / sizeof(Token));
    return true;
}

static bool is_built_in(const HintRequest *request, const char *name)
{
    for (int i = 0; i < request->built_in_count; i++)
        if (request->built_ins[i][0] == name[0] && strcmp(request->built_ins[i], name) == 0)
            return true;
    return false;
}

static bool is_set(const HintRequest *request, const char *name)
{
    for (int i = 0; i < request->tree_count; i++) {
        const Variable *global = tree_global_named(request->trees[i], name);
        if (global && global->is_given_value)
            return true;
    }
    return false;
}

/* Callbacks */

/* The callback that a name is, or could be a slip for; or NULL. */
static const char *callback_meant(const char *name)
{
    char letters[WORD_SIZE] = "_";
    size_t size = 1;
    for (const char *at = name; *at && size + 1 < sizeof letters; at++)
        if (*at != '_')
            letters[size++] = *at;
    Guess guess = {.typed = letters};
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        if (strcmp(letters, callbacks[i]) == 0)
            return callbacks[i];
        spelling_offer(&guess, callbacks[i], true);
    }
    for (size_t i = 0; i < COUNT_OF(callbacks); i++)
        if (strcmp(guess.best, callbacks[i]) == 0 && guess.cost < (name[0] == '_' ? 12 : 8))
            return callbacks[i];
    return NULL;
}

static bool has_callback(const HintRequest *request, const char *callback)
{
    if (text_starts_with(callback, "_update"))
        return is_set(request, "_update") || is_set(request, "_update60");
    return is_set(request, callback);
}

static bool is_ever_read(const HintRequest *request, const Variable *variable)
{
    for (int i = 0; variable->is_global && i < request->tree_count; i++) {
        const Variable *global = tree_global_named(request->trees[i], variable->name->text);
        if (global && global->readings > 0)
            return true;
    }
    return variable->readings > 0;
}

static void check_definition(Hinter *hinter, const Node *target)
{
    const Variable *variable = target->variable;
    const char *name = variable->name->text;
    const char *meant = is_ever_read(hinter->request, variable) ? NULL : callback_meant(name);
    if (!meant || has_callback(hinter->request, meant))
        return;
    if (strcmp(name, meant) != 0) {
        begin(hinter, target, "nothing ever calls '%s', and the cart has no %s",
              node_text(hinter->tree, target).text, meant);
        message_set_fix(&hinter->message, "Kabe looks for that exact name: did you mean '%s'?",
                        meant);
        send(hinter);
    } else if (hinter->tree->dialect == DIALECT_LUA) {
        begin(hinter, target, "this %s is local, so Kabe cannot find it", name);
        message_set_fix(&hinter->message, "Take out the word 'local'.");
        send(hinter);
    }
}

/* Names */

/* Names that stand for nil, or for a switch that is off, by custom. */
static bool is_nil_on_purpose(const Node *node, const Node *parent)
{
    const char *name = node_last_name(node), *callback = callback_meant(name);
    return name[strspn(name, "_")] == '\0' || strstr(name, "debug") || strstr(name, "DEBUG") ||
           parent->kind == N_REPEAT || (callback && strcmp(callback, name) == 0);
}

static bool needs_value(const Node *parent, const Node *child)
{
    switch (parent->kind) {
    case N_CALL:
    case N_METHOD:
    case N_FIELD:
    case N_INDEX: return child == parent->object;
    case N_BINARY: return parent->op >= T_PLUS && parent->op != T_EQUAL && parent->op != T_UNEQUAL;
    case N_UNARY: return parent->op != T_NOT;
    default: return parent->kind == N_CONCAT || parent->kind == N_COMPOUND || parent->kind == N_FOR;
    }
}

static void check_global(Hinter *hinter, const Node *node, const Node *parent)
{
    const HintRequest *request = hinter->request;
    const char *name = node_last_name(node);
    bool fatal = needs_value(parent, node);
    bool is_long = hinter->tree->tokens.size > LONG_CART * sizeof(Token);
    if (!hinter->globals_are_known || (is_long && hinter->is_unused))
        return;
    node->variable->was_hinted = true;
    if (is_long && !fatal && strlen(name) <= 4)
        return;
    bool fails_at_once =
        fatal && hinter->function; /* The run-time error will then say more than a hint can. */
    if (is_built_in(request, name) || is_set(request, name) || is_nil_on_purpose(node, parent) ||
        (fails_at_once && !request->is_thorough) || !may_search(hinter))
        return;
    Guess guess = {.typed = name};
    for (int i = 0; i < request->built_in_count && fatal; i++)
        spelling_offer(&guess, request->built_ins[i], false);
    for (int i = 0; i < request->tree_count; i++)
        for (const Variable *other = request->trees[i]->globals; other; other = other->previous)
            if (other->is_given_value)
                spelling_offer(&guess, other->name->text, true);
    Phrase text = node_text(hinter->tree, node);
    begin(hinter, node, "'%s' is read here but never set, so it is always nil", text.text);
    if (!hint_unset_global(hinter->tree, node, &guess, &hinter->message))
        message_set_fix(&hinter->message, "Give it a value first, as in: %s = ...", text.text);
    if (!is_long || fatal || guess.best[0])
        send(hinter);
}

static const char *kind_of_literal(const Node *node)
{
    switch (node ? node->kind : N_NIL) {
    case N_NUMBER: return "a number";
    case N_STRING: return "a string";
    case N_TABLE: return "a table";
    case N_TRUE:
    case N_FALSE: return "a boolean";
    default: return NULL;
    }
}

static void check_replacement(Hinter *hinter, const Node *called)
{
    const Variable *variable = called->variable;
    if (!is_built_in(hinter->request, variable->name->text) || !may_search(hinter))
        return;
    Assignment first = tree_find_assignment(hinter->tree, variable, false);
    if (!kind_of_literal(first.value) || (first.value->kind == N_TABLE && !variable->is_global))
        return;
    begin(hinter, called, "%s", "");
    Phrase where = phrase_of_line(hinter->tree->source, first.target->start, hinter->message.file);
    hint_replaced(called, where.text, kind_of_literal(first.value), &hinter->message);
    send(hinter);
}

/* Calls and operators */

static bool defines_method(const Node *node, void *user)
{
    const Node *field = user;
    return node->kind == N_ASSIGN && node->targets->kind == N_FIELD &&
           node->targets->name == field->name && node->targets->object->kind == N_NAME &&
           node->targets->object->variable == field->object->variable &&
           node->values->kind == N_FUNCTION && node_is_named(node->values->parameters, "self") &&
           node->values->parameters->variable->readings > 0;
}

/* Gives, ahead of time, the messages that these calls would give when they run. */
static void check_call(Hinter *hinter, const Node *call)
{
    const Node *called = call->callee, *first = call->arguments;
    if (called->kind == N_FIELD && called->name->names_method && called->object->kind == N_NAME &&
        !first && may_search(hinter) &&
        tree_find(hinter->tree->main, defines_method, (void *)called)) {
        hint_dot_for_colon(hinter->tree, call, &hinter->message);
        send(hinter);
    }
    if (called->kind != N_NAME || !called->variable->is_global || called->in_local_env)
        return;
    if (called->variable->is_given_value) {
        if (!called->variable->was_hinted)
            check_replacement(hinter, called);
        called->variable->was_hinted = true;
    } else if ((node_is_named(called, "btn") || node_is_named(called, "btnp")) && first &&
               first->kind == N_STRING && (node_text(hinter->tree, first).text[1] | 0x20) >= 'a') {
        begin(hinter, first, "a button is a number, not a name");
        message_set_fix(&hinter->message,
                        "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.");
        send(hinter);
    } else if (node_is_named(called, "music") && hinter->each_frame && first &&
               first->kind == N_NUMBER) {
        begin(hinter, call,
              "this restarts the music in every frame, so it never gets past its first note");
        message_set_fix(&hinter->message, "Call music() once: in _init, or when the tune changes.");
        send(hinter);
    }
}

static bool is_words(const Tree *tree, const Node *node)
{
    return node->kind == N_STRING && !strpbrk(node_text(tree, node).text, "0123456789");
}

static void check_sure_failure(Hinter *hinter, const Node *node)
{
    const Tree *tree = hinter->tree;
    if (node_is_chained_comparison(node))
        hint_chained_comparison(tree, node, &hinter->message);
    else if (node->op == T_PLUS && (is_words(tree, node->lhs) || is_words(tree, node->rhs)))
        hint_text_in_sum(tree, node, is_words(tree, node->lhs) ? node->lhs : node->rhs,
                         &hinter->message);
    else
        return;
    send(hinter);
}

/* Gives a hint for `x == 1 or 2`, which is always true. */
static void check_condition(Hinter *hinter, const Node *condition)
{
    const Node *node = node_without_brackets(condition), *left = node->lhs;
    if (node->kind != N_BINARY || node->op != T_OR || left->kind != N_BINARY ||
        left->op != T_EQUAL || (node->rhs->kind != N_NUMBER && node->rhs->kind != N_STRING) ||
        hinter->hints_left <= 0)
        return;
    Phrase value = node_text(hinter->tree, node->rhs);
    begin(hinter, node->rhs, "this is always true, because %s on its own counts as true",
          value.text);
    message_set_fix(&hinter->message, "Compare both times: %s or %s == %s",
                    node_text(hinter->tree, left).text, node_text(hinter->tree, left->lhs).text,
                    value.text);
    send(hinter);
}

/* The walk */

static void check_node(Hinter *hinter, const Node *node, const Node *parent)
{
    bool thorough = hinter->request->is_thorough && hinter->hints_left > 0;
    if (node->kind == N_NAME) {
        const Variable *variable = node->variable;
        if (variable->is_global && !variable->is_given_value && !variable->was_hinted)
            check_global(hinter, node, parent);
    } else if (node->kind == N_CLAUSE && node->cond) {
        check_condition(hinter, node->cond);
    } else if (node->kind == N_ASSIGN || node->kind == N_LOCAL_FUNCTION) {
        if (node->targets->kind == N_NAME && node->values->kind == N_FUNCTION)
            check_definition(hinter, node->targets);
    } else if (node->kind == N_CALL && thorough) {
        check_call(hinter, node);
    } else if (node->kind == N_BINARY && thorough) {
        check_sure_failure(hinter, node);
    }
}

static bool defines_callback(const Node *node, size_t from)
{
    for (size_t i = from; node->kind == N_ASSIGN && i < COUNT_OF(callbacks); i++)
        if (node->targets->kind == N_NAME && node_is_named(node->targets, callbacks[i]))
            return true;
    return false;
}

static void walk(Hinter *hinter, const Node *node, const Node *parent)
{
    const Node *function = hinter->function;
    bool each_frame = hinter->each_frame, is_unused = hinter->is_unused;
    if (node->kind == N_FUNCTION) {
        bool is_called = function == hinter->tree->main && defines_callback(parent, 0);
        bool has_name = (parent->kind == N_ASSIGN || parent->kind == N_LOCAL_FUNCTION) &&
                        parent->targets->kind == N_NAME;
        hinter->is_unused |= has_name && !defines_callback(parent, 0) &&
                             !is_ever_read(hinter->request, parent->targets->variable);
        hinter->function = is_called ? node : NULL;
        hinter->each_frame = is_called && defines_callback(parent, 1);
    } else if ((node->kind == N_BLOCK && parent->kind != N_FUNCTION) ||
               (parent->kind == N_BINARY && parent->op < T_PLUS && node == parent->rhs)) {
        hinter->function = NULL;
        hinter->each_frame = false;
    }
    check_node(hinter, node, parent);
    for (size_t i = 0; i < CHILD_LISTS; i++)
        for (const Node *child = node->children[i]; child; child = child->next)
            walk(hinter, child, node);
    hinter->function = function;
    hinter->each_frame = each_frame;
    hinter->is_unused = is_unused;
}

void hints_give(const HintRequest *request)
{
    Hinter hinter = {.request = request,
                     .hints_left = request->is_thorough ? MOST_HINTS_IF_THOROUGH : MOST_HINTS,
                     .words_left = WORDS_SEARCHED,
                     .globals_are_known = request->is_whole};
    for (int i = 0; i < request->tree_count; i++)
        if (request->trees[i]->uses_env || tree_global_named(request->trees[i], "_G"))
            hinter.globals_are_known = false;
    for (int i = 0; i < request->tree_count; i++) {
        hinter.tree = request->trees[i];
        hinter.function = hinter.tree->main;
        walk(&hinter, hinter.tree->main->body, hinter.tree->main);
    }
    hints_give_on_logic(request, hinter.globals_are_known, hinter.hints_left);
}
