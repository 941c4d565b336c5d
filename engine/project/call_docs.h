/* The table of calls as documents: help, the reference page, and files for editors. */
#ifndef KABE_CALL_DOCS_H
#define KABE_CALL_DOCS_H

#include "base/plain_text.h"

enum { DOC_PICO8 = 1, DOC_LUA = 2 };

/* A call, or with no name, the title of the calls that follow. */
typedef struct {
    const char *name;
    int carts;
    const char *parameters, *results, *summary, *example;
} CallDoc;

/* The callbacks come first. The table ends with a NULL summary. */
extern const CallDoc call_docs[];

/* One of "x: number, colour?: integer". */
typedef struct {
    Span name, type; /* the name is without its question mark */
    bool optional;
} CallField;

/* Takes the first field off a list of parameters or results. False at the end. */
bool call_take_field(const char **list, CallField *field);
/* `name(x, y, [colour]) -> result` */
void call_signature(const CallDoc *call, Buffer *out);
/* Appends each line of `text` after `prefix`, breaking at spaces those wider than `width`. */
void call_put_lines(Buffer *out, const char *prefix, const char *text, size_t width);

/* call_docs_pages.c */
void call_docs_list(Buffer *out);
void call_docs_explain(const CallDoc *call, Buffer *out);
void call_docs_reference(Buffer *out);

/* call_docs_editors.c */
void call_docs_definitions(Buffer *out);
void call_docs_luarc(Buffer *out);
void call_docs_luacheckrc(Buffer *out);

#endif
