/* Bytes in the wrappings that travel on the web. These append, and set out->failed if they fail. */
#ifndef KABE_PACKING_H
#define KABE_PACKING_H

#include "base/plain_text.h"

void packing_base64(Buffer *out, Span bytes);
/* In zlib's format, which a browser calls "deflate". */
void packing_deflate(Buffer *out, Span bytes);

#endif
