#include "base/message.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"

PRINTF_LIKE(4, 0)
static void begin(KabeMessage *message, const char *file, int line, const char *format,
                  va_list arguments)
{
    /* The arguments may point into `message`, so it is overwritten last. */
    KabeMessage fresh = {.line = line};
    snprintf(fresh.file, sizeof fresh.file, "%s", file);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    *message = fresh;
}

bool message_fail(KabeMessage *message, const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin(message, file, line, format, arguments);
    va_end(arguments);
    return false;
}

void message_set_fix(KabeMessage *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->fix, sizeof message->fix, format, arguments);
    va_end(arguments);
}

void message_warn(const KabeHost *host, const char *file, int line, const char *format, ...)
{
    if (!host->notice)
        return;
    KabeMessage message;
    va_list arguments;
    va_start(arguments, format);
    begin(&message, file, line, format, arguments);
    va_end(arguments);
    message.severity = KABE_WARNING;
    host->notice(host->user, &message);
}

static void format_excerpt(const KabeMessage *message, Buffer *out)
{
    buffer_printf(out, "%5d | %s\n", message->line, message->excerpt);
    if (message->column < 1)
        return;
    buffer_puts(out, "      | ");
    const char *at = message->excerpt;
    for (int column = 1; column < message->column + max_int(message->width, 1); column++) {
        int32_t code = ' ';
        at += *at ? utf8_decode(at, strlen(at), &code) : 0;
        for (int cells = 1 + charset_is_wide(code); cells > 0; cells--)
            buffer_put(out, column < message->column ? ' ' : '^');
    }
    buffer_put(out, '\n');
}

static const char *in_english(const char *text)
{
    return text;
}

void message_format(const KabeMessage *message, Buffer *out)
{
    message_format_in(message, in_english, out);
}

void message_format_in(const KabeMessage *message, const char *(*translate)(const char *),
                       Buffer *out)
{
    static const char *const labels[] = {"", "warning: ", "hint: "};
    buffer_puts(out, message->file[0] ? message->file : "kabe");
    if (message->line > 0)
        buffer_printf(out, ":%d", message->line);
    buffer_printf(out, ": %s%s\n", labels[message->severity], translate(message->text));
    if (message->excerpt[0])
        format_excerpt(message, out);
    if (message->fix[0])
        buffer_printf(out, "  %s\n", translate(message->fix));
    for (const char *call = translate(message->calls); *call;) {
        size_t size = strcspn(call, "\n");
        buffer_printf(out, "    %.*s\n", (int)size, call);
        call += size + (call[size] == '\n');
    }
}
