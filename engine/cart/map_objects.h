/* The objects of a level as a flat run of fields, so that they can be copied as bytes. */
#ifndef KABE_MAP_OBJECTS_H
#define KABE_MAP_OBJECTS_H

#include "base/span.h"

/* The name under which a running cart keeps them; see script_keep(). */
#define MAP_OBJECTS_KEY "kabe.objects"

/* A table's fields follow it, up to its MAP_FIELD_END. Each object is a table without a name. */
typedef enum {
    MAP_FIELD_TABLE,
    MAP_FIELD_END,
    MAP_FIELD_TEXT,
    MAP_FIELD_NUMBER,
    MAP_FIELD_FLAG
} MapFieldKind;

typedef struct {
    MapFieldKind kind;
    const char *name; /* empty for the next entry of a list; a later field replaces its namesake */
    const char *text; /* UTF-8 */
    double number;    /* 0 or 1 for a flag */
} MapField;

/* A NULL name or text is an empty one. */
void map_field_put(Buffer *fields, MapField field);
/* Takes the first field off `rest`. False at the end. */
bool map_field_take(Span *rest, MapField *field);

#endif
