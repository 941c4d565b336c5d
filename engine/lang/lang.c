#include "lang/lang.h"

#include "base/message.h"
#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"

static bool emit(Tree *tree, LangOptions options, Compiled *out)
{
    out->deepest = tree->deepest;
    if (options.inspect)
        options.inspect(tree, options.user);
    if (options.dialect == DIALECT_LUA)
        emit_lua(tree, out);
    else if (analysis_run(tree, options))
        emit_pico8(tree, out);
    else
        return false;
    return !out->lua.failed && !out->line_sources.failed;
}

bool lang_compile(const Source *source, LangOptions options, Compiled *out, KabeMessage *error)
{
    Tree tree;
    bool compiled = tree_parse(&tree, source, options.dialect, error) &&
                    (emit(&tree, options, out) ||
                     message_fail(error, source_place(source, 0).file, 0, "out of memory"));
    tree_free(&tree);
    return compiled;
}

void lang_compiled_free(Compiled *compiled)
{
    buffer_free(&compiled->lua);
    buffer_free(&compiled->line_sources);
}
