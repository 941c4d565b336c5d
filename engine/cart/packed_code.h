/* The ways in which .p8.png and .p8.rom carts store their code, which is P8SCII. */
#ifndef KABE_PACKED_CODE_H
#define KABE_PACKED_CODE_H

#include "base/plain_text.h"

enum {
    PACKED_ROOM = 0x3d00,      /* bytes that a cart has for its code */
    PACKED_CHARACTERS = 65535, /* the most that either compression can hold */
    PACKED_HEADER = 8          /* a four-byte mark, then two big-endian sizes */
};

#define PXA_MARK "\0pxa"
#define OLD_MARK ":c:\0"

/* Each takes the bytes from the mark on, and returns false if they are damaged. */
bool pxa_unpack(Span packed, Buffer *code);
bool old_code_unpack(Span packed, Buffer *code);

/* Each takes at most PACKED_CHARACTERS, none of them zero, and appends to an empty buffer. */
void pxa_pack(Span code, Buffer *packed);
void old_code_pack(Span code, Buffer *packed);

static inline size_t packed_size_at(Span packed, size_t at)
{
    return (size_t)((uint8_t)packed.at[at] << 8 | (uint8_t)packed.at[at + 1]);
}

static inline void packed_put_size(Buffer *packed, size_t size)
{
    buffer_put(packed, (int)(size >> 8 & 0xff));
    buffer_put(packed, (int)(size & 0xff));
}

/* Appends `count` bytes from `distance` back, which may overlap them. False if there are none. */
static inline bool packed_repeat(Buffer *code, size_t distance, size_t count)
{
    char *added = distance && distance <= code->size ? buffer_extend(code, count) : NULL;
    for (size_t i = 0; added && i < count; i++)
        added[i] = *(added + i - distance);
    return added != NULL;
}

#endif
