#include "script/errors/cart_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/diagnose/hints.h"
#include "lang/diagnose/tree_search.h"
#include "script/api/call_table.h"
#include "script/vm/chunk.h"

enum { MOST_FILES = 128, MOST_BUILT_INS = 512 };

typedef struct {
    Phrase name;
    Source code;
    Tree tree;
} Module;

typedef struct {
    Script *script;
    HintRequest request;
    const Tree *trees[MOST_FILES];
    Module *modules[MOST_FILES];
    int module_count, errors;
    const Tree *searched;
    int requires_followed;
    const char *built_ins[MOST_BUILT_INS];
} CartCheck;

/* Before the cart has run, its globals are the console's. The walk allocates nothing. */
static void list_built_ins(CartCheck *check)
{
    lua_State *L = check->script->main;
    HintRequest *request = &check->request;
    check->built_ins[request->built_in_count++] = "breakpoint"; /* It is given on demand. */
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && request->built_in_count < MOST_BUILT_INS)
            check->built_ins[request->built_in_count++] = lua_tostring(L, -2);
    lua_pop(L, 1);
    request->built_ins = check->built_ins;
}

/* Lua has a few rules of its own beyond the grammar. */
static bool is_loadable(Script *script, Module *module, KabeMessage *error)
{
    bool loaded = chunk_load(script->main, &module->code, module->name.text, error);
    lua_pop(script->main, loaded);
    return loaded;
}

static void read_module(CartCheck *check, Module *module, const Node *call)
{
    const Context *context = &check->script->context;
    HintRequest *request = &check->request;
    KabeMessage error;
    if (context->read_module(context->console, module->name.text, &module->code, &error) &&
        tree_parse(&module->tree, &module->code, context->dialect, &error) &&
        (!request->is_thorough || is_loadable(check->script, module, &error))) {
        check->trees[request->tree_count++] = &module->tree;
        return;
    }
    request->is_whole = false;
    check->errors++;
    if (!error.file[0])
        tree_point_at_node(check->searched, call, &error);
    if (request->is_thorough)
        request->host->notice(request->host->user, &error);
}

static bool is_known_module(const CartCheck *check, const char *name)
{
    static const char *const libraries[] = {"string", "table", "math", "utf8", "coroutine"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (strcmp(libraries[i], name) == 0)
            return true;
    for (int i = 0; i < check->module_count; i++)
        if (strcmp(check->modules[i]->name.text, name) == 0)
            return true;
    return false;
}

static bool follow_require(const Node *node, void *user)
{
    CartCheck *check = user;
    if (node->kind != N_CALL || node->callee->kind != N_NAME ||
        !node_is_named(node->callee, "require") || !node->callee->variable->is_global ||
        !node->arguments || node->arguments->kind != N_STRING)
        return false;
    const char *quoted = check->searched->source->text.data + node->arguments->start;
    Phrase name;
    size_t size = node->arguments->end - node->arguments->start - 2;
    if (*quoted == '[' || size >= sizeof name.text || memchr(quoted, '\\', size + 1))
        return false;
    snprintf(name.text, sizeof name.text, "%.*s", (int)size, quoted + 1);
    if (!is_known_module(check, name.text)) {
        Module *module = check->module_count < MOST_FILES - 1 ? calloc(1, sizeof *module) : NULL;
        if (!module)
            return false;
        module->name = name;
        check->modules[check->module_count++] = module;
        read_module(check, module, node);
    }
    check->requires_followed++;
    return false;
}

static int check_cart(Script *script, const Tree *main, bool is_thorough)
{
    CartCheck check = {.script = script, .trees = {main}};
    HintRequest *request = &check.request;
    const Context *context = &script->context;
    *request = (HintRequest){check.trees,
                             1,
                             true,
                             .is_thorough = is_thorough,
                             context->host,
                             call_docs,
                             context->lacks_data ? NULL : context->machine->ram};
    for (int i = 0; main->dialect == DIALECT_LUA && i < request->tree_count; i++) {
        const Variable *require = tree_global_named(check.trees[i], "require");
        check.searched = check.trees[i];
        check.requires_followed = 0;
        if (require)
            tree_find(check.searched->main, follow_require, &check);
        request->is_whole &= !require || check.requires_followed == require->readings;
    }
    list_built_ins(&check);
    hints_give(request);
    for (int i = 0; i < check.module_count; i++) {
        tree_free(&check.modules[i]->tree);
        source_free(&check.modules[i]->code);
        free(check.modules[i]);
    }
    return check.errors;
}

void cart_check_at_start(const Tree *main, void *script)
{
    Context *context = script_context(script);
    if (context->hints_due && context->host->notice)
        check_cart(script, main, false);
    context->hints_due = false;
}

Findings cart_check_thoroughly(Script *script, const Source *code)
{
    Tree tree;
    KabeMessage error;
    Findings findings = {.errors = 1};
    if (tree_parse(&tree, code, script->context.dialect, &error))
        findings = (Findings){check_cart(script, &tree, true), token_count_for_pico8(&tree)};
    tree_free(&tree);
    return findings;
}
