#include "lang/diagnose/hints.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "lang/diagnose/tree_search.h"

/* In more words than LONG_CART, authors often use a name that is never set to mean nil. */
enum { LONG_CART = 1500, MOST_HINTS = 5, MOST_HINTS_IF_THOROUGH = 30, WORDS_SEARCHED = 2000000 };

typedef struct {
    const Review *review;
    const Tree *tree;
    int hints_left;
    ptrdiff_t words_left; /* to search, so that time grows in step with the code */
    bool globals_are_known;
    const Node *function; /* the callback, or the main function, whose every run gets here */
    bool each_frame;
    bool is_unused; /* nothing names the function that this is in */
    KabeMessage message;
} Reviewer;

static const char *const callbacks[] = {"_init", "_update", "_update60", "_draw"};

static void send(Reviewer *reviewer)
{
    const KabeHost *host = reviewer->review->host;
    reviewer->message.severity = KABE_HINT;
    if (reviewer->hints_left-- > 0)
        host->notice(host->user, &reviewer->message);
}

PRINTF_LIKE(3, 4) static void begin(Reviewer *reviewer, const Node *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reviewer->message = (KabeMessage){0};
    vsnprintf(reviewer->message.text, sizeof reviewer->message.text, format, arguments);
    va_end(arguments);
    tree_point_at_node(reviewer->tree, place, &reviewer->message);
}

static bool may_search(Reviewer *reviewer)
{
    if (reviewer->hints_left <= 0 || reviewer->words_left <= 0)
        return false;
    for (int i = 0; i < reviewer->review->tree_count; i++)
        reviewer->words_left -=
            (ptrdiff_t)(reviewer->review->trees[i]->tokens.size / sizeof(Token));
    return true;
}

static bool is_built_in(const Review *review, const char *name)
{
    for (int i = 0; i < review->built_in_count; i++)
        if (review->built_ins[i][0] == name[0] && strcmp(review->built_ins[i], name) == 0)
            return true;
    return false;
}

static bool is_set(const Review *review, const char *name)
{
    for (int i = 0; i < review->tree_count; i++) {
        const Variable *global = tree_global_named(review->trees[i], name);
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
        guess_offer(&guess, callbacks[i], true);
    }
    for (size_t i = 0; i < COUNT_OF(callbacks); i++)
        if (strcmp(guess.best, callbacks[i]) == 0 && guess.cost < (name[0] == '_' ? 12 : 8))
            return callbacks[i];
    return NULL;
}

static bool has_callback(const Review *review, const char *callback)
{
    if (strncmp(callback, "_update", 7) == 0)
        return is_set(review, "_update") || is_set(review, "_update60");
    return is_set(review, callback);
}

static bool is_ever_read(const Review *review, const Variable *variable)
{
    for (int i = 0; variable->is_global && i < review->tree_count; i++) {
        const Variable *global = tree_global_named(review->trees[i], variable->name->text);
        if (global && global->readings > 0)
            return true;
    }
    return variable->readings > 0;
}

static void review_definition(Reviewer *reviewer, const Node *target)
{
    const Variable *variable = target->variable;
    const char *name = variable->name->text;
    const char *meant = is_ever_read(reviewer->review, variable) ? NULL : callback_meant(name);
    if (!meant || has_callback(reviewer->review, meant))
        return;
    if (strcmp(name, meant) != 0) {
        begin(reviewer, target, "nothing ever calls '%s', and the cart has no %s",
              node_text(reviewer->tree, target).text, meant);
        message_set_fix(&reviewer->message, "Kabe looks for that exact name: did you mean '%s'?",
                        meant);
        send(reviewer);
    } else if (reviewer->tree->dialect == DIALECT_LUA) {
        begin(reviewer, target, "this %s is local, so Kabe cannot find it", name);
        message_set_fix(&reviewer->message, "Take out the word 'local'.");
        send(reviewer);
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
    case N_INDEX: return child == parent->a;
    case N_BINARY: return parent->op >= T_PLUS && parent->op != T_EQUAL && parent->op != T_UNEQUAL;
    case N_UNARY: return parent->op != T_NOT;
    default: return parent->kind == N_CONCAT || parent->kind == N_COMPOUND || parent->kind == N_FOR;
    }
}

static void review_global(Reviewer *reviewer, const Node *node, const Node *parent)
{
    const Review *review = reviewer->review;
    const char *name = node_last_name(node);
    bool fatal = needs_value(parent, node);
    bool is_long = reviewer->tree->tokens.size > LONG_CART * sizeof(Token);
    if (!reviewer->globals_are_known || (is_long && reviewer->is_unused))
        return;
    node->variable->is_reviewed = true;
    if (is_long && !fatal && strlen(name) <= 4)
        return;
    bool fails_at_once = fatal && reviewer->function; /* and the error will tell more */
    if (is_built_in(review, name) || is_set(review, name) || is_nil_on_purpose(node, parent) ||
        (fails_at_once && !review->is_thorough) || !may_search(reviewer))
        return;
    Guess guess = {.typed = name};
    for (int i = 0; i < review->built_in_count && fatal; i++)
        guess_offer(&guess, review->built_ins[i], false);
    for (int i = 0; i < review->tree_count; i++)
        for (const Variable *other = review->trees[i]->globals; other; other = other->previous)
            if (other->is_given_value)
                guess_offer(&guess, other->name->text, true);
    Phrase text = node_text(reviewer->tree, node);
    begin(reviewer, node, "'%s' is read here but never set, so it is always nil", text.text);
    if (!hint_for_unset(reviewer->tree, node, &guess, &reviewer->message))
        message_set_fix(&reviewer->message, "Give it a value first, as in: %s = ...", text.text);
    if (!is_long || fatal || guess.best[0])
        send(reviewer);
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

static void review_replacement(Reviewer *reviewer, const Node *called)
{
    const Variable *variable = called->variable;
    if (!is_built_in(reviewer->review, variable->name->text) || !may_search(reviewer))
        return;
    Assignment first = tree_find_assignment(reviewer->tree, variable, false);
    if (!kind_of_literal(first.value) || (first.value->kind == N_TABLE && !variable->is_global))
        return;
    begin(reviewer, called, "%s", "");
    Phrase where =
        phrase_of_line(reviewer->tree->source, first.target->start, reviewer->message.file);
    hint_replaced(called, where.text, kind_of_literal(first.value), &reviewer->message);
    send(reviewer);
}

/* Calls and operators */

static bool defines_method(const Node *node, void *user)
{
    const Node *field = user;
    return node->kind == N_ASSIGN && node->a->kind == N_FIELD && node->a->name == field->name &&
           node->a->a->kind == N_NAME && node->a->a->variable == field->a->variable &&
           node->b->kind == N_FUNCTION && node_is_named(node->b->a, "self") &&
           node->b->a->variable->readings > 0;
}

/* What the calls themselves say when they are reached. */
static void review_call(Reviewer *reviewer, const Node *call)
{
    const Node *called = call->a, *first = call->b;
    if (called->kind == N_FIELD && called->name->names_method && called->a->kind == N_NAME &&
        !first && may_search(reviewer) &&
        tree_find(reviewer->tree->main, defines_method, (void *)called)) {
        hint_dot_for_colon(reviewer->tree, call, &reviewer->message);
        send(reviewer);
    }
    if (called->kind != N_NAME || !called->variable->is_global || called->in_local_env)
        return;
    if (called->variable->is_given_value) {
        if (!called->variable->is_reviewed)
            review_replacement(reviewer, called);
        called->variable->is_reviewed = true;
    } else if ((node_is_named(called, "btn") || node_is_named(called, "btnp")) && first &&
               first->kind == N_STRING &&
               (node_text(reviewer->tree, first).text[1] | 0x20) >= 'a') {
        begin(reviewer, first, "a button is a number, not a name");
        message_set_fix(&reviewer->message,
                        "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.");
        send(reviewer);
    } else if (node_is_named(called, "music") && reviewer->each_frame && first &&
               first->kind == N_NUMBER) {
        begin(reviewer, call,
              "this restarts the music in every frame, so it never gets past its first note");
        message_set_fix(&reviewer->message,
                        "Call music() once: in _init, or when the tune changes.");
        send(reviewer);
    }
}

static bool is_words(const Tree *tree, const Node *node)
{
    return node->kind == N_STRING && !strpbrk(node_text(tree, node).text, "0123456789");
}

static void review_sure_failure(Reviewer *reviewer, const Node *node)
{
    const Tree *tree = reviewer->tree;
    if (node_is_chained_comparison(node))
        hint_chained_comparison(tree, node, &reviewer->message);
    else if (node->op == T_PLUS && (is_words(tree, node->a) || is_words(tree, node->b)))
        hint_text_in_sum(tree, node, is_words(tree, node->a) ? node->a : node->b,
                         &reviewer->message);
    else
        return;
    send(reviewer);
}

/* x == 1 or 2 */
static void review_condition(Reviewer *reviewer, const Node *condition)
{
    const Node *node = node_without_brackets(condition), *left = node->a;
    if (node->kind != N_BINARY || node->op != T_OR || left->kind != N_BINARY ||
        left->op != T_EQUAL || (node->b->kind != N_NUMBER && node->b->kind != N_STRING) ||
        reviewer->hints_left <= 0)
        return;
    Phrase value = node_text(reviewer->tree, node->b);
    begin(reviewer, node->b, "this is always true, because %s on its own counts as true",
          value.text);
    message_set_fix(&reviewer->message, "Compare both times: %s or %s == %s",
                    node_text(reviewer->tree, left).text, node_text(reviewer->tree, left->a).text,
                    value.text);
    send(reviewer);
}

/* The walk */

static void review_node(Reviewer *reviewer, const Node *node, const Node *parent)
{
    bool thorough = reviewer->review->is_thorough && reviewer->hints_left > 0;
    if (node->kind == N_NAME) {
        const Variable *variable = node->variable;
        if (variable->is_global && !variable->is_given_value && !variable->is_reviewed)
            review_global(reviewer, node, parent);
    } else if (node->kind == N_CLAUSE && node->a) {
        review_condition(reviewer, node->a);
    } else if (node->kind == N_ASSIGN || node->kind == N_LOCAL_FUNCTION) {
        if (node->a->kind == N_NAME && node->b->kind == N_FUNCTION)
            review_definition(reviewer, node->a);
    } else if (node->kind == N_CALL && thorough) {
        review_call(reviewer, node);
    } else if (node->kind == N_BINARY && thorough) {
        review_sure_failure(reviewer, node);
    }
}

static bool defines_callback(const Node *node, size_t from)
{
    for (size_t i = from; node->kind == N_ASSIGN && i < COUNT_OF(callbacks); i++)
        if (node->a->kind == N_NAME && node_is_named(node->a, callbacks[i]))
            return true;
    return false;
}

static void walk(Reviewer *reviewer, const Node *node, const Node *parent)
{
    const Node *function = reviewer->function;
    bool each_frame = reviewer->each_frame, is_unused = reviewer->is_unused;
    if (node->kind == N_FUNCTION) {
        bool is_called = function == reviewer->tree->main && defines_callback(parent, 0);
        bool has_name = (parent->kind == N_ASSIGN || parent->kind == N_LOCAL_FUNCTION) &&
                        parent->a->kind == N_NAME;
        reviewer->is_unused |= has_name && !defines_callback(parent, 0) &&
                               !is_ever_read(reviewer->review, parent->a->variable);
        reviewer->function = is_called ? node : NULL;
        reviewer->each_frame = is_called && defines_callback(parent, 1);
    } else if ((node->kind == N_BLOCK && parent->kind != N_FUNCTION) ||
               (parent->kind == N_BINARY && parent->op < T_PLUS && node == parent->b)) {
        reviewer->function = NULL;
        reviewer->each_frame = false;
    }
    review_node(reviewer, node, parent);
    const Node *lists[] = {node->a, node->b, node->c};
    for (size_t i = 0; i < CHILD_LISTS; i++)
        for (const Node *child = lists[i]; child; child = child->next)
            walk(reviewer, child, node);
    reviewer->function = function;
    reviewer->each_frame = each_frame;
    reviewer->is_unused = is_unused;
}

void hints_give(const Review *review)
{
    Reviewer reviewer = {.review = review,
                         .hints_left = review->is_thorough ? MOST_HINTS_IF_THOROUGH : MOST_HINTS,
                         .words_left = WORDS_SEARCHED,
                         .globals_are_known = review->is_whole};
    for (int i = 0; i < review->tree_count; i++)
        if (review->trees[i]->uses_env || tree_global_named(review->trees[i], "_G"))
            reviewer.globals_are_known = false;
    for (int i = 0; i < review->tree_count; i++) {
        reviewer.tree = review->trees[i];
        reviewer.function = reviewer.tree->main;
        walk(&reviewer, reviewer.tree->main->b, reviewer.tree->main);
    }
}
