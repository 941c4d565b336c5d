/* Everything that the program prints passes through here, so that no text from a cart or a file
 * name can send a control sequence to a terminal. */
#ifndef KABE_TERMINAL_H
#define KABE_TERMINAL_H

#include "base/buffer.h"
#include "kabe.h"
#include "platform/platform.h"

/* Keeps newlines and tabs. Other controls, and bytes that are not UTF-8, become visible. */
void terminal_clean(Buffer *out, const char *text, size_t size);
/* The columns that a line takes. A Japanese or Korean character takes two, and an accent none. */
int terminal_width(const char *text);
/* How many bytes of the text fit in so many columns. */
size_t terminal_fitting(const char *text, int columns);
void terminal_line(Stream stream, const char *text, size_t size);
PRINTF_LIKE(2, 3) void terminal_printf(Stream stream, const char *format, ...);
/* The same for Kabe's own sentences, which it translates. */
PRINTF_LIKE(2, 3) void terminal_say(Stream stream, const char *format, ...);
/* To STREAM_ERROR, as `file:line: cause`. */
void terminal_message(const KabeMessage *message);

#endif
