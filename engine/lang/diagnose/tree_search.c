#include "lang/diagnose/tree_search.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "lang/colour_names.h"

Node *tree_find(Node *root, bool (*test)(const Node *node, void *user), void *user)
{
    if (test(root, user))
        return root;
    Node *found = NULL;
    for (size_t i = 0; i < CHILD_LISTS; i++)
        for (Node *child = root->children[i]; child && !found; child = child->next)
            found = tree_find(child, test, user);
    return found;
}

const Node *node_without_brackets(const Node *node)
{
    while (node->kind == N_PAREN)
        node = node->operand;
    return node;
}

const Node *node_at(const Node *list, int index)
{
    for (; list && index > 0; index--)
        list = list->next;
    return list;
}

const char *node_last_name(const Node *node)
{
    if (node->kind == N_NAME)
        return node->variable->name->text;
    return node->kind == N_FIELD || node->kind == N_METHOD ? node->name->text : NULL;
}

bool node_is_named(const Node *node, const char *name)
{
    return node && node_last_name(node) && strcmp(node_last_name(node), name) == 0;
}

bool node_is_comparison(const Node *node)
{
    return node->kind == N_BINARY && node->op >= T_EQUAL && node->op <= T_AT_LEAST;
}

Phrase node_text(const Tree *tree, const Node *node)
{
    return phrase_excerpt(tree->source, node->start, node->end);
}

void tree_point_at_node(const Tree *tree, const Node *node, KabeMessage *message)
{
    source_point(tree->source, node->start, node->end - node->start, message);
}

void tree_point_at_mark(const Tree *tree, const Node *node, KabeMessage *message)
{
    source_point(tree->source, node->mark.offset, node->mark.size, message);
}

Variable *tree_global_named(const Tree *tree, const char *name)
{
    const Name *found = tree_find_name(tree, name, strlen(name));
    return found ? found->global : NULL;
}

typedef struct {
    const Variable *variable;
    bool of_no_function;
    Assignment found;
} AssignmentSearch;

static bool assigns(const Node *node, void *user)
{
    AssignmentSearch *search = user;
    if (node->kind != N_ASSIGN && node->kind != N_LOCAL && node->kind != N_LOCAL_FUNCTION)
        return false;
    const Node *value = node->values;
    for (const Node *target = node->targets; target; target = target->next) {
        bool skipped = search->of_no_function && value && value->kind == N_FUNCTION;
        if (target->kind == N_NAME && target->variable == search->variable && node->values &&
            !skipped) {
            search->found = (Assignment){target, value};
            return true;
        }
        value = value ? value->next : NULL;
    }
    return false;
}

Assignment tree_find_assignment(const Tree *tree, const Variable *variable, bool of_no_function)
{
    AssignmentSearch search = {variable, of_no_function, {0}};
    tree_find(tree->main, assigns, &search);
    return search.found;
}

typedef struct {
    const Node *inside, *function;
} FunctionSearch;

static void note_function(Node *node, void *user)
{
    FunctionSearch *search = user;
    if (node->kind == N_FUNCTION) {
        if (node->body->start > search->inside->start || node->end < search->inside->end)
            return;
        search->function = node;
    }
    node_each_child(node, note_function, user);
}

const Node *tree_enclosing_function(const Tree *tree, const Node *node)
{
    FunctionSearch search = {node, tree->main};
    node_each_child(tree->main, note_function, &search);
    return search.function;
}

/* Collects the locals that are in scope at a place, and the nearest one of the wanted name that is
 * not. */
typedef struct {
    const Node *use;
    Guess *guess;
    const Node *namesake;
    bool sees_self;
} Scope;

static void note_locals(Scope *scope, const Node *names, uint32_t from, uint32_t to)
{
    for (uint32_t place = scope->use->start; names; names = names->next) {
        if (from <= place && place < to) {
            spelling_offer(scope->guess, node_last_name(names), true);
            scope->sees_self |= node_is_named(names, "self");
        } else if (names->variable->name == scope->use->variable->name &&
                   (!scope->namesake || names->start < place)) {
            scope->namesake = names;
        }
    }
}

static bool note_scope(const Node *node, void *user)
{
    if (node->kind == N_FUNCTION || node->kind == N_FOR || node->kind == N_FOR_IN)
        note_locals(user, node->kind == N_FUNCTION ? node->parameters : node->targets, node->start,
                    node->end);
    for (const Node *child = node->kind == N_BLOCK ? node->statements : NULL; child;
         child = child->next)
        if (child->kind == N_LOCAL || child->kind == N_LOCAL_FUNCTION)
            note_locals(user, child->targets, child->kind == N_LOCAL ? child->end : child->start,
                        node->end);
    return false;
}

static bool is_field_called(const Node *node, void *name)
{
    return (node->kind == N_PAIR && !node->pair_key && node->name == name) ||
           (node->kind == N_FIELD && node->name == name && node_is_named(node->object, "self"));
}

typedef struct {
    const Node *use, *function, *owner;
} OwnerSearch;

static bool is_use_of(const Node *node, void *variable)
{
    return node->kind == N_NAME && node->variable == variable;
}

/* Finds `owner = {name = ...}`, for an owner that the function works with. */
static bool makes_owner(const Node *node, void *user)
{
    OwnerSearch *search = user;
    if ((node->kind != N_ASSIGN && node->kind != N_LOCAL) || node->targets->kind != N_NAME ||
        !node->values || node->values->kind != N_TABLE)
        return false;
    for (const Node *item = node->values->items; item; item = item->next)
        if (item->kind == N_PAIR && is_field_called(item, search->use->variable->name) &&
            tree_find((Node *)search->function, is_use_of, node->targets->variable))
            search->owner = node->targets;
    return search->owner;
}

/* Whether this text comes right before the node, spaces apart. */
static bool stands_after(const Tree *tree, const Node *node, const char *text)
{
    const char *code = tree->source->text.data;
    size_t end = node->start, size = strlen(text);
    while (end > 0 && code[end - 1] == ' ')
        end--;
    return end >= size && memcmp(code + end - size, text, size) == 0;
}

bool hint_unset_global(const Tree *tree, const Node *name, Guess *guess, KabeMessage *message)
{
    Scope scope = {name, guess, NULL, false};
    tree_find(tree->main, note_scope, &scope);
    for (const Variable *global = tree->globals; global; global = global->previous)
        if (global->is_given_value)
            spelling_offer(guess, global->name->text, true);
    const char *foreign = spelling_foreign_advice(
        node_last_name(name), tree->source->text.data + name->end, tree->dialect);
    Phrase text = node_text(tree, name);
    int colour = colour_named((Span){text.text, strlen(text.text)});
    OwnerSearch field = {name, tree_enclosing_function(tree, name), NULL};
    if (scope.sees_self && tree_find(tree->main, is_field_called, name->variable->name))
        message_set_fix(message, "For the field of that name, did you mean 'self.%s'?", text.text);
    else if (foreign)
        message_set_fix(message, "%s", foreign);
    else if (scope.namesake && (!guess->best[0] || strlen(guess->typed) > 2))
        message_set_fix(message,
                        "The '%s' on %s is local: only the lines after it, up to its "
                        "block's 'end', can see it.",
                        text.text,
                        phrase_of_line(tree->source, scope.namesake->start, message->file).text);
    else if (tree_find(tree->main, makes_owner, &field))
        message_set_fix(message, "For the field of that name, did you mean '%s.%s'?",
                        node_text(tree, field.owner).text, text.text);
    else if (guess->best[0])
        message_set_fix(message, "Check the spelling: did you mean '%s'?",
                        phrase_of_name(guess->best, tree->dialect).text);
    else if (stands_after(tree, name, "//"))
        message_set_fix(message, "In a .lua cart '//' divides. A comment starts with: --");
    else if (colour >= 0)
        message_set_fix(message, "Colours are numbers: write %d. 'kabe help colours' shows all 16.",
                        colour);
    else if (stands_after(tree, name, "btn(") || stands_after(tree, name, "btnp("))
        message_set_fix(message,
                        "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.");
    else if (stands_after(tree, name, "print("))
        message_set_fix(message,
                        "Give it a value first. To show the word itself, use quotes: \"%s\"",
                        text.text);
    else
        return false;
    return true;
}

bool node_is_chained_comparison(const Node *node)
{
    return node_is_comparison(node) && node->op >= T_LESS && node_is_comparison(node->lhs) &&
           node->lhs->op >= T_LESS;
}

void hint_chained_comparison(const Tree *tree, const Node *node, KabeMessage *message)
{
    Phrase first = node_text(tree, node->lhs);
    message_fail(message, "", 0,
                 "comparisons cannot be chained: '%s' gives true or false, and that is no number",
                 first.text);
    message_set_fix(message, "Make two of them: %s and %s", first.text,
                    phrase_excerpt(tree->source, node->lhs->rhs->start, node->end).text);
    tree_point_at_node(tree, node, message);
}

void hint_text_in_sum(const Tree *tree, const Node *sum, const Node *text, KabeMessage *message)
{
    const char *quote = text->kind == N_STRING ? "" : "'";
    message_fail(message, "", 0, "'+' adds numbers, but %s%s%s is text", quote,
                 node_text(tree, text).text, quote);
    message_set_fix(message, "To join text, write '..' instead: %s %s %s",
                    node_text(tree, sum->lhs).text, sum->kind == N_COMPOUND ? "..=" : "..",
                    node_text(tree, sum->rhs).text);
    tree_point_at_mark(tree, sum, message);
}

void hint_dot_for_colon(const Tree *tree, const Node *call, KabeMessage *message)
{
    const Node *field = call->callee;
    Phrase object = node_text(tree, field->object),
           name = phrase_of_name(field->name->text, tree->dialect);
    message_fail(message, "", 0,
                 "%s.%s() is called with a dot, so it does not get %s as its 'self'", object.text,
                 name.text, object.text);
    message_set_fix(message, "Call it with a colon: %s:%s(%s)", object.text, name.text,
                    call->arguments ? "..." : "");
    tree_point_at_node(tree, field, message);
}

void hint_replaced(const Node *use, const char *where, const char *kind, KabeMessage *message)
{
    const char *name = node_last_name(use);
    snprintf(message->text, sizeof message->text, "%s replaced the built-in '%s' with %s", where,
             name, kind);
    message_set_fix(message, "Give your own '%s' another name, such as 'my_%s'.", name, name);
}

static bool copies_variable(const Node *node, void *variable)
{
    bool assigns = node->kind == N_LOCAL || node->kind == N_ASSIGN;
    for (const Node *value = assigns ? node->values : NULL; value; value = value->next)
        if (value->kind == N_NAME && value->variable == variable)
            return true;
    return false;
}

bool tree_takes_global(const Tree *tree, const char *name)
{
    Variable *global = tree_global_named(tree, name);
    return global && global->assigned &&
           (tree_find_assignment(tree, global, true).target ||
            !tree_find(tree->main, copies_variable, global));
}
