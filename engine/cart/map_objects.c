#include "cart/map_objects.h"

#include <string.h>

static void put_text(Buffer *fields, const char *text)
{
    buffer_puts(fields, text ? text : "");
    buffer_put(fields, 0);
}

void map_field_put(Buffer *fields, MapField field)
{
    buffer_put(fields, field.kind);
    put_text(fields, field.name);
    put_text(fields, field.text);
    buffer_append(fields, &field.number, sizeof field.number);
}

bool map_field_take(Span *rest, MapField *field)
{
    if (rest->size == 0)
        return false;
    field->kind = (MapFieldKind)rest->at[0];
    field->name = rest->at + 1;
    field->text = field->name + strlen(field->name) + 1;
    const char *number = field->text + strlen(field->text) + 1;
    memcpy(&field->number, number, sizeof field->number);
    *rest = span_after(*rest, (size_t)(number - rest->at) + sizeof field->number);
    return true;
}
