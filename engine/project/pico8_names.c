#include "project/pico8_names.h"

#include <stdio.h>
#include <string.h>

#include "lang/diagnose/tree_search.h"
#include "script/api/call_table.h"

/* `words` has a space before and after each. */
static bool is_among(const char *words, const char *name)
{
    char word[PICO8_NAME_SIZE + 2];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(words, word) != NULL;
}

static bool is_library(const char *name)
{
    return is_among(" coroutine math string table utf8 ", name);
}

static bool is_lacking(const char *name, Dialect dialect)
{
    const char *group = "";
    for (const CallDoc *call = call_docs; call->summary; call++) {
        group = call->name ? group : call->summary;
        if (call->name && strcmp(call->name, name) == 0 && strcmp(group, "Collision") == 0)
            return true;
    }
    return is_among(" mapobjects breakpoint ", name) ||
           (dialect == DIALECT_LUA &&
            (is_library(name) ||
             is_among(" _G _VERSION collectgarbage error pcall require tonumber warn xpcall ",
                      name)));
}

static const char *global_name(const Node *node)
{
    return node->kind == N_NAME && node->variable->is_global ? node->variable->name->text : NULL;
}

bool pico8_name_of(const Node *node, char name[PICO8_NAME_SIZE])
{
    const char *library = node->kind == N_FIELD ? global_name(node->object) : NULL;
    if (library && is_library(library))
        snprintf(name, PICO8_NAME_SIZE, "%s.%s", library, node->name->text);
    else if (global_name(node))
        snprintf(name, PICO8_NAME_SIZE, "%s", global_name(node));
    else
        return false;
    return true;
}

typedef struct {
    const Tree *const *trees;
    int count;
    const Tree *tree;
    Buffer *uses;
    Buffer defined; /* " name name ": lacking names that have been given a value so far */
} NameSearch;

static bool defines_field(const Node *node, void *name)
{
    if (node->kind == N_PAIR && !node->pair_key)
        return strcmp(node->name->text, name) == 0;
    for (const Node *target = node->kind == N_ASSIGN ? node->targets : NULL; target;
         target = target->next)
        if (target->kind == N_FIELD && strcmp(target->name->text, name) == 0)
            return true;
    return false;
}

/* Whether the cart has a function of its own for this global, or for this field of any table. */
static bool is_own(const NameSearch *search, const char *name, bool is_field)
{
    for (int i = 0; i < search->count; i++)
        if (is_field ? tree_find(search->trees[i]->main, defines_field, (void *)name) != NULL
                     : tree_takes_global(search->trees[i], name))
            return true;
    return false;
}

static bool is_settled(const NameSearch *search, const char *name)
{
    const NameUse *uses = (const NameUse *)search->uses->data;
    for (size_t i = 0; i < search->uses->size / sizeof *uses; i++)
        if (strcmp(uses[i].name, name) == 0)
            return true;
    return is_among(buffer_text(&search->defined), name);
}

static void add_use(NameSearch *search, const char *name, const Node *node)
{
    NameUse use = {.tree = search->tree, .node = node};
    snprintf(use.name, sizeof use.name, "%s", name);
    if (!is_settled(search, name))
        buffer_append(search->uses, &use, sizeof use);
}

static bool names_a_lack(const NameSearch *search, const Node *node, char name[PICO8_NAME_SIZE])
{
    return pico8_name_of(node, name) &&
           is_lacking(global_name(node->kind == N_FIELD ? node->object : node),
                      search->tree->dialect);
}

static void note_name(NameSearch *search, const Node *node, const char *name)
{
    if (is_settled(search, name))
        return;
    if (is_own(search, global_name(node->kind == N_FIELD ? node->object : node), false))
        buffer_printf(&search->defined, " %s ", name);
    else
        add_use(search, name, node);
}

/* On PICO-8 a string has no methods. */
static void note_method(NameSearch *search, const Node *node)
{
    char name[PICO8_NAME_SIZE];
    snprintf(name, sizeof name, ":%s", node->name->text);
    if (search->tree->dialect != DIALECT_LUA || is_settled(search, name) ||
        !is_among(" byte find format gmatch gsub len lower match rep reverse sub upper ", name + 1))
        return;
    if (node_without_brackets(node->object)->kind == N_STRING || !is_own(search, name + 1, true))
        add_use(search, name, node);
}

static void note_trigger(NameSearch *search, const Node *call)
{
    const char *name = global_name(call->callee);
    if (name && is_among(" wallset wallnew ", name) && call->arguments &&
        !is_own(search, name, false) &&
        tree_find(call->arguments, defines_field, (char[]){"trigger"}))
        add_use(search, "wallset{trigger}", call);
}

static void search_node(Node *node, void *user);

static void search_assignment(NameSearch *search, Node *node)
{
    char name[PICO8_NAME_SIZE];
    for (Node *value = node->values; value; value = value->next)
        search_node(value, search);
    for (Node *target = node->targets; target; target = target->next) {
        if (!names_a_lack(search, target, name)) {
            search_node(target, search);
            continue;
        }
        if (target->kind == N_FIELD) /* The library must be there to take it. */
            note_name(search, target, global_name(target->object));
        if (!is_settled(search, name))
            buffer_printf(&search->defined, " %s ", name);
    }
}

static void search_node(Node *node, void *user)
{
    NameSearch *search = user;
    char name[PICO8_NAME_SIZE];
    if (names_a_lack(search, node, name)) {
        note_name(search, node, name);
    } else if (node->kind == N_ASSIGN) {
        search_assignment(search, node);
    } else {
        node_each_child(node, search_node, search);
        if (node->kind == N_METHOD)
            note_method(search, node);
        else if (node->kind == N_CALL)
            note_trigger(search, node);
    }
}

void pico8_find_lacks(const Tree *const *trees, int count, Buffer *uses)
{
    NameSearch search = {.trees = trees, .count = count, .uses = uses};
    /* Modules come first, as they have run by the time that the main file uses what they define. */
    for (int i = count - 1; i >= 0; i--) {
        search.tree = trees[i];
        node_each_child(trees[i]->main, search_node, &search);
    }
    buffer_free(&search.defined);
}

void pico8_tell_lacks(Stream stream, const char *path, Span code)
{
    Source source = {0};
    Tree tree;
    KabeMessage error;
    Buffer uses = {0}, names = {0};
    source_mark(&source, path, 1);
    buffer_append(&source.text, code.at, code.size);
    if (tree_parse(&tree, &source, DIALECT_PICO8, &error))
        pico8_find_lacks(&(const Tree *){&tree}, 1, &uses);
    for (size_t i = 0; i < uses.size / sizeof(NameUse); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", ((const NameUse *)uses.data)[i].name);
    if (names.size)
        terminal_say(stream,
                     "%s: PICO-8 lacks these calls: %s\n"
                     "  For a cart that PICO-8 plays, use: kabe export CART game.p8\n",
                     path, names.data);
    buffer_free(&names);
    buffer_free(&uses);
    tree_free(&tree);
    source_free(&source);
}
