#include "project/call_docs.h"

#include <string.h>

enum { FOR_PICO8 = DOC_PICO8, FOR_LUA = DOC_LUA, FOR_BOTH = DOC_PICO8 | DOC_LUA };

#define GROUP(title) {.summary = (title)},
#define CALL(name, function, ...) {#name, __VA_ARGS__},
#define CALL_ELSEWHERE(name, ...) {#name, __VA_ARGS__},

const CallDoc call_docs[] = {
#include "project/callbacks.def"
#include "script/api/calls.def"
    {0}};

bool call_take_field(const char **list, CallField *field)
{
    const char *start = *list, *end = start;
    for (int depth = 0; *end && (*end != ',' || depth); end++)
        depth += (strchr("(<{", *end) != NULL) - (strchr(")>}", *end) != NULL);
    *list = end + (*end == ',');
    Span whole = span_trim((Span){start, (size_t)(end - start)});
    const char *colon = memchr(whole.at, ':', whole.size);
    size_t size = colon ? (size_t)(colon - whole.at) : whole.size;
    field->optional = size && whole.at[size - 1] == '?';
    field->name = (Span){whole.at, size - field->optional};
    field->type = span_trim(span_after(whole, size + 1));
    return whole.size;
}

static void put_names(const char *list, Buffer *out)
{
    const char *comma = "";
    for (CallField field; call_take_field(&list, &field); comma = ", ")
        buffer_printf(out, field.optional ? "%s[%.*s]" : "%s%.*s", comma, (int)field.name.size,
                      field.name.at);
}

void call_signature(const CallDoc *call, Buffer *out)
{
    buffer_printf(out, "%s(", call->name);
    put_names(call->parameters, out);
    buffer_puts(out, call->results[0] ? ") -> " : ")");
    put_names(call->results, out);
}

void call_put_lines(Buffer *out, const char *prefix, const char *text, size_t width)
{
    while (*text) {
        size_t size = strcspn(text, "\n");
        for (size_t cut = width; size > width && cut > 0; cut--)
            if (text[cut] == ' ')
                size = cut;
        Span lead = {prefix, strlen(prefix)};
        while (!size && lead.size && prefix[lead.size - 1] == ' ')
            lead.size--;
        buffer_printf(out, "%.*s%.*s\n", (int)lead.size, prefix, (int)size, text);
        text += size + (text[size] != '\0');
    }
}
