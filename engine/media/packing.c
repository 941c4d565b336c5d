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

static void put_number(Buffer *out, size_t number, int size)
{
    for (int i = 0; i < size; i++, number >>= 8)
        buffer_put(out, (uint8_t)number);
}

/* The fields that a file's own header shares with its entry in the archive's directory. The date
 * is always the earliest, so that the same game gives the same archive. */
static void put_description(Buffer *out, const char *name, Span bytes, Span stream)
{
    enum { VERSION = 20, DEFLATED = 8, FIRST_OF_1980 = 1 << 5 | 1 };
    put_number(out, VERSION, 2);
    put_number(out, 0, 2); /* flags */
    put_number(out, DEFLATED, 2);
    put_number(out, 0, 2); /* time */
    put_number(out, FIRST_OF_1980, 2);
    put_number(out, crc32(0, (const Bytef *)bytes.at, (uInt)bytes.size), 4);
    put_number(out, stream.size, 4);
    put_number(out, bytes.size, 4);
    put_number(out, strlen(name), 2);
    put_number(out, 0, 2); /* the size of the extra field */
}

static void put_directory(Buffer *out, const char *name, Span bytes, Span stream)
{
    size_t start = out->size;
    buffer_puts(out, "PK\1\2");
    put_number(out, 20, 2); /* the version that made it */
    put_description(out, name, bytes, stream);
    put_number(out, 0, 14); /* no comment and no attributes, on disk 0 at offset 0 */
    buffer_puts(out, name);
    size_t size = out->size - start;
    buffer_puts(out, "PK\5\6");
    put_number(out, 0, 4); /* disk 0 */
    put_number(out, 1, 2); /* files on this disk */
    put_number(out, 1, 2); /* files in all */
    put_number(out, size, 4);
    put_number(out, start, 4);
    put_number(out, 0, 2); /* no comment */
}

void packing_zip(Buffer *out, const char *name, Span bytes)
{
    enum { ZLIB_HEAD = 2, ZLIB_TAIL = 4 };
    Buffer deflated = {0};
    packing_deflate(&deflated, bytes);
    out->failed |= deflated.failed;
    if (!out->failed) {
        Span stream = {deflated.data + ZLIB_HEAD, deflated.size - ZLIB_HEAD - ZLIB_TAIL};
        buffer_puts(out, "PK\3\4");
        put_description(out, name, bytes, stream);
        buffer_puts(out, name);
        buffer_append(out, stream.at, stream.size);
        put_directory(out, name, bytes, stream);
    }
    buffer_free(&deflated);
}
