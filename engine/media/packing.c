#include "media/packing.h"

#include <string.h>
#include <zlib.h>

void packing_base64(Buffer *out, Span bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; bytes.size > 0; bytes = span_after(bytes, 3)) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < bytes.size ? (uint8_t)bytes.at[i] : 0);
        for (size_t i = 0; i < 4; i++)
            buffer_put(out, i <= bytes.size ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
}

void packing_deflate(Buffer *out, Span bytes)
{
    size_t start = out->size;
    uLongf size = compressBound((uLong)bytes.size);
    Bytef *room = buffer_extend(out, size);
    if (room && compress(room, &size, (const Bytef *)bytes.at, (uLong)bytes.size) == Z_OK)
        buffer_truncate(out, start + size);
    else
        out->failed = true;
}
