/* Building and printing what the author is told. */
#ifndef KABE_MESSAGE_H
#define KABE_MESSAGE_H

#include "base/buffer.h"
#include "kabe.h"

/* Starts an error afresh. Line 0 means the whole file. Returns false, for `return message_fail`. */
PRINTF_LIKE(4, 5)
bool message_fail(KabeMessage *message, const char *file, int line, const char *format, ...);
PRINTF_LIKE(2, 3) void message_set_fix(KabeMessage *message, const char *format, ...);
/* Sends a warning to the host. */
PRINTF_LIKE(4, 5)
void message_warn(const KabeHost *host, const char *file, int line, const char *format, ...);
/* Appends the text for a terminal: `file:line: cause`, the marked line, the fix and the calls. */
void message_format(const KabeMessage *message, Buffer *out);
/* The same, with each of its sentences put through `translate`. */
void message_format_in(const KabeMessage *message, const char *(*translate)(const char *),
                       Buffer *out);

#endif
