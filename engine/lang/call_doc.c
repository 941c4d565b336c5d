#include "lang/call_doc.h"

#include <string.h>

const CallDoc *call_find(const CallDoc *table, Span name, Dialect dialect)
{
    for (const CallDoc *row = table; name.size && row->summary; row++)
        if (row->name && row->name[0] == name.at[0] && row->carts & 1 << dialect &&
            strlen(row->name) == name.size && memcmp(row->name, name.at, name.size) == 0)
            return row;
    return NULL;
}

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
