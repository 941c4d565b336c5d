/* Bytes in the wrappings that travel on the web. These append, and set out->failed if they fail. */
#ifndef KABE_PACKING_H
#define KABE_PACKING_H

#include "base/plain_text.h"

void packing_base64(Buffer *out, Span bytes);
/* In zlib's format, which a browser calls "deflate". */
void packing_deflate(Buffer *out, Span bytes);
/* A ZIP archive of one file. `out` must be empty. */
void packing_zip(Buffer *out, const char *name, Span bytes);

#endif
