#include "ui/terminal.h"

#include "base/charset.h"
#include "base/message.h"
#include "ui/words.h"

static bool is_control(int32_t code)
{
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
}

void terminal_clean(Buffer *out, const char *text, size_t size)
{
    for (size_t at = 0, used; at < size; at += used) {
        int32_t code;
        used = utf8_decode(text + at, size - at, &code);
        if (is_control(code))
            buffer_printf(out, "\\x%02x", code < 0 ? (uint8_t)text[at] : (unsigned)code);
        else
            buffer_append(out, text + at, used);
    }
}

static void write_clean(Stream stream, const char *text, size_t size, const char *ending)
{
    Buffer clean = {0};
    terminal_clean(&clean, text, size);
    buffer_puts(&clean, ending);
    platform_log(stream, buffer_text(&clean), clean.size);
    buffer_free(&clean);
}

void terminal_line(Stream stream, const char *text, size_t size)
{
    write_clean(stream, text, size, "\n");
}

void terminal_printf(Stream stream, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    write_clean(stream, text.data, text.size, "");
    buffer_free(&text);
}

void terminal_message(const KabeMessage *message)
{
    Buffer text = {0};
    message_format_in(message, words_for, &text);
    write_clean(STREAM_ERROR, text.data, text.size, "");
    buffer_free(&text);
}
