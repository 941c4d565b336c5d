/* Each character passes through UTF-16, which Windows converts to and from its code pages. */
#include "iconv.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 4, FIRST_PAIRED = 0x10000, LAST_CODE = 0x10ffff };

typedef struct {
    const char *name;
    UINT code_page; /* 0 for UTF-16 and UTF-32, which have none outside .NET */
    int unit_size;
    bool is_big_endian;
} Encoding;

static const Encoding encodings[] = {{"UTF-8", CP_UTF8, 1, false}, {"CP1252", 1252, 1, false},
                                     {"UTF-16LE", 0, 2, false},    {"UTF-16BE", 0, 2, true},
                                     {"UTF-32LE", 0, 4, false},    {"UTF-32BE", 0, 4, true}};

struct IconvConverter {
    const Encoding *to, *from;
};

static const Encoding *find_encoding(const char *name)
{
    for (size_t i = 0; i < ARRAYSIZE(encodings); i++)
        if (strcmp(encodings[i].name, name) == 0)
            return &encodings[i];
    return NULL;
}

iconv_t iconv_open(const char *to, const char *from)
{
    struct IconvConverter wanted = {find_encoding(to), find_encoding(from)};
    iconv_t converter = wanted.to && wanted.from ? malloc(sizeof wanted) : NULL;
    if (!converter)
        return (iconv_t)-1; // NOLINT(performance-no-int-to-ptr)
    *converter = wanted;
    return converter;
}

int iconv_close(iconv_t converter)
{
    free(converter);
    return 0;
}

/* Copies between the encoding's order of bytes and the processor's. */
static void copy_units(const Encoding *encoding, void *to, const void *from, int size)
{
    int flip = encoding->is_big_endian ? encoding->unit_size - 1 : 0;
    for (int i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i ^ flip];
}

/* Returns the length of `wide`, or 0 unless the bytes are one whole character. */
static int decode(const Encoding *from, const char *bytes, int size, wchar_t wide[2])
{
    if (from->code_page)
        return MultiByteToWideChar(from->code_page, MB_ERR_INVALID_CHARS, bytes, size, wide, 2);
    uint32_t code = 0;
    copy_units(from, &code, bytes, size);
    if (from->unit_size == 2 && size == 4) {
        memcpy(wide, &code, sizeof code);
        return IS_SURROGATE_PAIR(wide[0], wide[1]) ? 2 : 0;
    }
    if (code < FIRST_PAIRED) {
        wide[0] = (wchar_t)code;
        return !IS_HIGH_SURROGATE(code) && !IS_LOW_SURROGATE(code);
    }
    wide[0] = (wchar_t)(HIGH_SURROGATE_START + (code - FIRST_PAIRED) / 0x400);
    wide[1] = (wchar_t)(LOW_SURROGATE_START + code % 0x400);
    return code <= LAST_CODE ? 2 : 0;
}

static int encode(const Encoding *to, const wchar_t wide[2], int length, char bytes[LONGEST])
{
    if (to->code_page)
        return WideCharToMultiByte(to->code_page, 0, wide, length, bytes, LONGEST, NULL, NULL);
    uint32_t code =
        length == 1 ? wide[0] : FIRST_PAIRED + wide[0] % 0x400 * 0x400 + wide[1] % 0x400;
    int size = to->unit_size == 2 ? 2 * length : 4;
    copy_units(to, bytes, to->unit_size == 2 ? (const void *)wide : &code, size);
    return size;
}

size_t iconv(iconv_t converter, char **in, size_t *in_size, char **out, size_t *room)
{
    while (*in_size) {
        wchar_t wide[2];
        int used = 0, length = 0;
        while (!length && (used += converter->from->unit_size) <= LONGEST &&
               (size_t)used <= *in_size)
            length = decode(converter->from, *in, used, wide);
        char bytes[LONGEST];
        size_t size = length ? (size_t)encode(converter->to, wide, length, bytes) : 0;
        if (!size || size > *room) {
            errno = size ? E2BIG : EILSEQ;
            return (size_t)-1;
        }
        memcpy(*out, bytes, size);
        *in += used;
        *in_size -= (size_t)used;
        *out += size;
        *room -= size;
    }
    return 0;
}
