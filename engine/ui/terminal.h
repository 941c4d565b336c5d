/* Everything that the program prints passes through here, so that no text from a cart or a file
 * name can send a control sequence to a terminal. */
#ifndef KABE_TERMINAL_H
#define KABE_TERMINAL_H

#include <stdio.h>

#include "base/buffer.h"
#include "kabe.h"

/* Keeps newlines and tabs. Other controls, and bytes that are not UTF-8, become visible. */
void terminal_clean(Buffer *out, const char *text, size_t size);
/* These flush, so that a pipe gets each line when it is printed. */
void terminal_line(FILE *stream, const char *text, size_t size);
PRINTF_LIKE(2, 3) void terminal_printf(FILE *stream, const char *format, ...);
/* To stderr, as `file:line: cause`. */
void terminal_message(const KabeMessage *message);

#endif
