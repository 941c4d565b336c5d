/* Lua reads an upvalue sooner than a global, and a field of one in a single instruction. So where
 * nothing but the cart's own code can assign its globals, the busiest live in locals of the chunk.
 * script/vm/kept_globals.h is how errors and tools still find them. */
#include <stdlib.h>
#include <string.h>

#include "lang/emit/emitter.h"

enum { LUA_MAX_UPVALUES = 255, LOOP_WEIGHT = 4, MOST_WEIGHT = 256 };

typedef struct {
    int weight;  /* of one use of a variable here */
    int visible; /* the most locals that this function and those round it have */
    int *most_outside;
} Weigher;

static void weigh(Node *node, void *user)
{
    Weigher inner = *(const Weigher *)user;
    if (node->kind == N_NAME) {
        node->variable->known.weight += (uint32_t)inner.weight;
        return;
    }
    if (node->kind == N_FUNCTION) {
        *inner.most_outside = max_int(*inner.most_outside, inner.visible);
        inner.weight = max_int(inner.weight, inner.visible > 0);
        inner.visible += node->most_locals;
    } else if (node->kind >= N_WHILE && node->kind <= N_FOR_IN) {
        inner.weight = clamp_int(inner.weight * LOOP_WEIGHT, 1, MOST_WEIGHT);
    }
    node_each_child(node, weigh, &inner);
}

static bool may_be_kept(const Variable *global)
{
    static const char *const sought_by_console[] = {"_init", "_update", "_update60", "_draw",
                                                    "flip"};
    for (size_t i = 0; i < COUNT_OF(sought_by_console); i++)
        if (strcmp(global->name->text, sought_by_console[i]) == 0)
            return false;
    return global->assigned && global->known.weight > 0 && emit_is_lua_name(global->name);
}

static int compare_weights(const void *a, const void *b)
{
    const Variable *first = *(Variable *const *)a, *second = *(Variable *const *)b;
    if (first->known.weight != second->known.weight)
        return first->known.weight > second->known.weight ? -1 : 1;
    return first->first_use < second->first_use ? -1 : 1;
}

/* A function may come to need every local of the chunk, and of the functions round it, and _ENV. */
static int room_left(Tree *tree, int chunk_locals)
{
    int most_outside = 0;
    weigh(tree->main, &(Weigher){.most_outside = &most_outside});
    return min_int(LUA_MAX_LOCALS, LUA_MAX_UPVALUES - 1 - most_outside) - chunk_locals;
}

void kept_globals_emit(Emitter *emitter, Tree *tree, int chunk_locals)
{
    Buffer candidates = {0}, names = {0};
    int room = tree->owns_globals ? room_left(tree, chunk_locals) : 0;
    for (Variable *global = tree->globals; global; global = global->previous)
        if (may_be_kept(global))
            buffer_append(&candidates, (void *)&global, sizeof(Variable *));
    Variable **globals = (Variable **)candidates.data;
    int count = (int)(candidates.size / sizeof(Variable *));
    if (count > 1)
        qsort((void *)globals, (size_t)count, sizeof(Variable *), compare_weights);
    for (int i = 0; i < count && i < room; i++) {
        const char *name = globals[i]->name->text;
        globals[i]->known.is_kept = true;
        buffer_printf(&emitter->out->lua, "local %s=%s;", name, name);
        buffer_printf(&names, "%s%s", i ? "," : "", name);
    }
    /* Objects show their number in order of creation, so this one is made even if it is empty. */
    buffer_printf(&emitter->out->lua, "(...).keep(function()return %s end);", buffer_text(&names));
    emitter->out->lua.failed |= candidates.failed || names.failed;
    buffer_free(&candidates);
    buffer_free(&names);
}
