#include "ui/terminal.h"

#include <string.h>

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

/* wcwidth() is not on every port, and its answer depends on the locale. */
static int columns_of(int32_t code)
{
    static const struct {
        int32_t first, last;
        int columns;
    } ranges[] = {{0x300, 0x36f, 0},     {0x1100, 0x115f, 2},   {0x1160, 0x11ff, 0},
                  {0x200b, 0x200f, 0},   {0x3099, 0x309a, 0},   {0x2e80, 0xa4cf, 2},
                  {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0},
                  {0xfe30, 0xfe6f, 2},   {0xff01, 0xff60, 2},   {0xffe0, 0xffe6, 2},
                  {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}, {0xe0100, 0xe01ef, 0}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return ranges[i].columns;
    return 1;
}

int terminal_width(const char *text)
{
    int width = 0;
    for (size_t at = 0, size = strlen(text); at < size;) {
        int32_t code;
        at += utf8_decode(text + at, size - at, &code);
        width += columns_of(code);
    }
    return width;
}

size_t terminal_fitting(const char *text, int columns)
{
    size_t at = 0;
    for (size_t size = strlen(text), used; at < size; at += used) {
        int32_t code;
        used = utf8_decode(text + at, size - at, &code);
        columns -= columns_of(code);
        if (columns < 0)
            break;
    }
    return at;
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

void terminal_say(Stream stream, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    terminal_printf(stream, "%s", words_for(buffer_text(&text)));
    buffer_free(&text);
}

void terminal_message(const KabeMessage *message)
{
    Buffer text = {0};
    message_format_in(message, words_for, &text);
    write_clean(STREAM_ERROR, text.data, text.size, "");
    buffer_free(&text);
}
