/* The table of calls for the Lua language server and for luacheck. */
#include <string.h>

#include "project/call_docs.h"

enum { WIDTH = 92, NO_WRAPPING = 1000 };

static bool is_callback(const CallDoc *call)
{
    const CallDoc *row = call_docs + 1;
    while (row->name && row != call)
        row++;
    return row->name != NULL;
}

static bool is_lua_call(const CallDoc *row)
{
    return row->name && (row->carts & DOC_LUA) && !is_callback(row);
}

/* The language server has more exact types for the calls that are Lua's own. */
static bool is_standard(const CallDoc *call)
{
    static const char *const names[] = {
        "assert",       "collectgarbage", "error",    "getmetatable", "ipairs", "next",    "pairs",
        "pcall",        "rawequal",       "rawget",   "rawlen",       "rawset", "require", "select",
        "setmetatable", "tonumber",       "tostring", "type",         "xpcall"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(call->name, names[i]) == 0)
            return true;
    return false;
}

static void put_definition(const CallDoc *call, Buffer *out)
{
    buffer_put(out, '\n');
    call_put_lines(out, "---", call->summary, WIDTH);
    buffer_puts(out, "---\n---```lua\n");
    call_put_lines(out, "---", call->example, NO_WRAPPING);
    buffer_puts(out, "---```\n");
    CallField field;
    for (const char *list = call->parameters; call_take_field(&list, &field);)
        buffer_printf(out, "---@param %.*s%s %.*s\n", (int)field.name.size, field.name.at,
                      field.optional && field.name.at[0] != '.' ? "?" : "", (int)field.type.size,
                      field.type.at);
    for (const char *list = call->results; call_take_field(&list, &field);)
        buffer_printf(out, "---@return %.*s%s %.*s\n", (int)field.type.size, field.type.at,
                      field.optional ? "?" : "", (int)field.name.size, field.name.at);
    buffer_printf(out, "function %s(", call->name);
    const char *comma = "";
    for (const char *list = call->parameters; call_take_field(&list, &field); comma = ", ")
        buffer_printf(out, "%s%.*s", comma, (int)field.name.size, field.name.at);
    buffer_puts(out, ") end\n");
}

void call_docs_definitions(Buffer *out)
{
    buffer_puts(out, "---@meta\n-- Kabe's calls, for completion and hover help. "
                     "To renew: kabe help --definitions\n");
    for (const CallDoc *row = call_docs; row->summary; row++)
        if (is_lua_call(row) && !is_standard(row))
            put_definition(row, out);
}

void call_docs_luarc(Buffer *out)
{
    buffer_puts(out, "{\n"
                     "  \"runtime.version\": \"Lua 5.4\",\n"
                     "  \"runtime.nonstandardSymbol\": [\"+=\", \"-=\", \"*=\", \"/=\", \"%=\", "
                     "\"//=\", \"^=\",\n"
                     "    \"|=\", \"&=\", \"<<=\", \">>=\", \"!=\"],\n"
                     "  \"runtime.unicodeName\": true,\n"
                     "  \"runtime.builtin\": {\"debug\": \"disable\", \"io\": \"disable\", "
                     "\"os\": \"disable\"},\n"
                     "  \"workspace.library\": [\".kabe\"],\n"
                     "  \"diagnostics.disable\": [\"lowercase-global\"]\n"
                     "}\n");
}

static void put_names(Buffer *out, const char *setting, bool callbacks)
{
    Buffer names = {0};
    for (const CallDoc *row = call_docs; row->summary; row++)
        if (callbacks ? is_callback(row) : is_lua_call(row) && !is_standard(row))
            buffer_printf(&names, "%s\"%s\",", names.size ? " " : "", row->name);
    buffer_printf(out, "%s = {\n", setting);
    call_put_lines(out, "  ", buffer_text(&names), WIDTH);
    buffer_puts(out, "}\n");
    out->failed |= names.failed;
    buffer_free(&names);
}

void call_docs_luacheckrc(Buffer *out)
{
    buffer_puts(out, "-- What a Kabe cart can use. To renew: kabe help --luacheck\n"
                     "std = \"lua54\"\n"
                     "allow_defined = true\n"
                     "ignore = {\"131/_.*\"} -- the callbacks are not unused: Kabe calls them\n"
                     "exclude_files = {\".kabe\"}\n"
                     "not_globals = {\"debug\", \"dofile\", \"io\", \"loadfile\", \"os\", "
                     "\"package\"}\n");
    put_names(out, "globals", true);
    put_names(out, "read_globals", false);
}
