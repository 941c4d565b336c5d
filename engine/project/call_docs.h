/* The table of calls as documents: help, the reference page, and files for editors. */
#ifndef KABE_CALL_DOCS_H
#define KABE_CALL_DOCS_H

#include "script/api/call_table.h"

enum { CALL_DOCS_WIDTH = 76 }; /* of a line in a terminal */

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
