/* The table of calls for people to read: in a terminal, and as docs/reference.md. */
#include <string.h>

#include "project/call_docs.h"

enum { PAGE_WIDTH = 100, NO_WRAPPING = 1000 };

static const char *restriction(const CallDoc *call)
{
    if (call->carts == DOC_PICO8)
        return "Only in .p8 carts.";
    return call->carts == DOC_LUA ? "Only in .lua carts." : NULL;
}

/* Whether a title has any call under it. */
static bool starts_group(const CallDoc *row)
{
    return !row->name && row[1].name;
}

void call_docs_list(Buffer *out)
{
    for (const CallDoc *row = call_docs; row->summary; row++) {
        if (!starts_group(row))
            continue;
        Buffer names = {0};
        for (const CallDoc *call = row + 1; call->name; call++)
            buffer_printf(&names, "%s%s", names.size ? " " : "", call->name);
        buffer_printf(out, "%s\n", row->summary);
        call_put_lines(out, "  ", buffer_text(&names), CALL_DOCS_WIDTH);
        buffer_free(&names);
    }
}

void call_docs_explain(const CallDoc *call, Buffer *out)
{
    if (call->parameters)
        call_signature(call, out);
    else
        buffer_puts(out, call->name);
    buffer_puts(out, "\n\n");
    call_put_lines(out, "  ", call->summary, CALL_DOCS_WIDTH);
    if (restriction(call))
        call_put_lines(out, "  ", restriction(call), CALL_DOCS_WIDTH);
    if (call->example[0])
        buffer_puts(out, "\nExample:\n");
    call_put_lines(out, "  ", call->example, NO_WRAPPING);
}

static void put_index(Buffer *out)
{
    buffer_puts(out, "| Topic | Calls |\n|---|---|\n");
    for (const CallDoc *row = call_docs; row->summary; row++) {
        if (!starts_group(row))
            continue;
        buffer_printf(out, "| %s |", row->summary);
        for (const CallDoc *call = row + 1; call->name; call++)
            buffer_printf(out, " [`%s`](#%s)", call->name, call->name);
        buffer_puts(out, " |\n");
    }
}

static void put_entry(const CallDoc *call, Buffer *out)
{
    buffer_printf(out, "\n### %s\n\n`", call->name);
    call_signature(call, out);
    buffer_puts(out, "`\n\n");
    call_put_lines(out, "", call->summary, PAGE_WIDTH);
    if (restriction(call))
        call_put_lines(out, "", restriction(call), PAGE_WIDTH);
    buffer_puts(out, "\n```lua\n");
    call_put_lines(out, "", call->example, NO_WRAPPING);
    buffer_puts(out, "```\n");
}

void call_docs_reference(Buffer *out)
{
    buffer_puts(out,
                "<!-- Made from engine/script/api/calls.def: "
                "kabe help --reference > docs/reference.md -->\n\n"
                "# Reference\n\n"
                "Every call that a cart can make. Arguments in [brackets] may be left out, and "
                "results follow `->`.\nEach example is a whole cart. `kabe help CALL` shows an "
                "entry in the terminal.\n\n");
    put_index(out);
    for (const CallDoc *row = call_docs; row->summary; row++) {
        if (starts_group(row))
            buffer_printf(out, "\n## %s\n", row->summary);
        else if (row->name)
            put_entry(row, out);
    }
}
