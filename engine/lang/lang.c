#include "lang/lang.h"

#include "base/message.h"
#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"

static bool fail_for_memory(const Source *source, KabeMessage *error)
{
    return message_fail(error, source_place(source, 0).file, 0, "out of memory");
}

/* Whether a cart may build a metamethod's name is known only after an analysis, which rewrites the
 * tree. If it may, the work starts again from the text, allowing for every metamethod. */
static bool analyse(Tree *tree, LangOptions options, KabeMessage *error)
{
    const Source *source = tree->source;
    bool is_unbounded = options.is_fragment || overloads_are_unbounded(tree);
    if (!analysis_run(tree, options, is_unbounded ? ALL_OVERLOADS : 0))
        return fail_for_memory(source, error);
    if (is_unbounded || !overloads_may_be_built(tree))
        return true;
    tree_free(tree);
    return tree_parse(tree, source, options.dialect, error) &&
           (analysis_run(tree, options, ALL_OVERLOADS) || fail_for_memory(source, error));
}

static bool emit(Tree *tree, LangOptions options, Compiled *out, KabeMessage *error)
{
    out->deepest = tree->deepest;
    if (options.inspect)
        options.inspect(tree, options.user);
    if (options.dialect == DIALECT_LUA)
        emit_lua(tree, out);
    else if (analyse(tree, options, error))
        emit_pico8(tree, out);
    else
        return false;
    return (!out->lua.failed && !out->line_sources.failed) || fail_for_memory(tree->source, error);
}

bool lang_compile(const Source *source, LangOptions options, Compiled *out, KabeMessage *error)
{
    Tree tree;
    bool compiled =
        tree_parse(&tree, source, options.dialect, error) && emit(&tree, options, out, error);
    tree_free(&tree);
    return compiled;
}

void lang_compiled_free(Compiled *compiled)
{
    buffer_free(&compiled->lua);
    buffer_free(&compiled->line_sources);
}
