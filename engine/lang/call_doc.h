/* One row of the table of calls. The table itself is `call_docs`, in script/api/call_table.h. */
#ifndef KABE_CALL_DOC_H
#define KABE_CALL_DOC_H

#include "base/plain_text.h"
#include "base/source.h"

enum { DOC_PICO8 = 1 << DIALECT_PICO8, DOC_LUA = 1 << DIALECT_LUA };

/* A call, or with no name, the title of the calls that follow. A table ends with a NULL summary. */
typedef struct {
    const char *name;
    int carts;
    const char *parameters, *results, *summary, *example;
} CallDoc;

/* One of "x: number, colour?: integer". */
typedef struct {
    Span name, type; /* the name is without its question mark */
    bool optional;
} CallField;

/* Returns the call of that name which this kind of cart has, or NULL. */
const CallDoc *call_find(const CallDoc *table, Span name, Dialect dialect);
/* Takes the first field off a list of parameters or results. False at the end. */
bool call_take_field(const char **list, CallField *field);
/* `name(x, y, [colour]) -> result` */
void call_signature(const CallDoc *call, Buffer *out);

#endif
