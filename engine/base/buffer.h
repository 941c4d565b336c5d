/* Growable bytes. Start from {0}. When memory runs out, `failed` is set and later appends do
 * nothing, so a writer checks once at the end. */
#ifndef KABE_BUFFER_H
#define KABE_BUFFER_H

#include <stdarg.h>

#include "base/base.h"

typedef struct {
    char *data; /* NULL, or followed by a zero byte */
    size_t size, capacity;
    bool failed;
} Buffer;

/* Adds `size` bytes for the caller to fill. NULL when memory runs out. */
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_put(Buffer *buffer, int byte);
void buffer_puts(Buffer *buffer, const char *text);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
void buffer_truncate(Buffer *buffer, size_t size);
/* The contents as a C string; never NULL. */
const char *buffer_text(const Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
