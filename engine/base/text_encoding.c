#include "base/text_encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/charset.h"

/* Each name states the byte order, since iconv's implementations differ on a bare "UTF-16". */
static const struct {
    const char *name;
    size_t unit_size;
    Span mark;
} charsets[] = {[TEXT_UTF8] = {"UTF-8", 1, {"\xef\xbb\xbf", 3}},
                [TEXT_UTF16LE] = {"UTF-16LE", 2, {"\xff\xfe", 2}},
                [TEXT_UTF16BE] = {"UTF-16BE", 2, {"\xfe\xff", 2}},
                [TEXT_UTF32LE] = {"UTF-32LE", 4, {"\xff\xfe\0\0", 4}},
                [TEXT_UTF32BE] = {"UTF-32BE", 4, {"\0\0\xfe\xff", 4}}};

/* Without a mark, UTF-16 shows by ASCII letters that alternate with zero bytes. */
static bool alternates_with_zeros(Span file, size_t zero_at)
{
    if (file.size < 8 || file.size % 2)
        return false;
    for (size_t i = 0; i < 8; i++)
        if (i % 2 == zero_at ? file.at[i] != 0 : file.at[i] < '\t')
            return false;
    return true;
}

TextEncoding text_encoding(Span file)
{
    /* UTF-32 is tried first, as its little-endian mark starts with UTF-16's. */
    for (int i = (int)COUNT_OF(charsets) - 1; i >= 0; i--) {
        Span mark = charsets[i].mark;
        if (file.size >= mark.size && memcmp(file.at, mark.at, mark.size) == 0)
            return (TextEncoding){(TextCharset)i, true};
    }
    if (alternates_with_zeros(file, 0) || alternates_with_zeros(file, 1))
        return (TextEncoding){file.at[0] == 0 ? TEXT_UTF16BE : TEXT_UTF16LE, false};
    return (TextEncoding){TEXT_UTF8, false};
}

/* Appends the converted text, with `stand_in` for each unit that iconv refuses. */
static void convert(Span text, const char *from, size_t unit_size, const char *to, Span stand_in,
                    Buffer *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        out->failed = true;
        return;
    }
    while (text.size >= unit_size) {
        char piece[4096], *end = piece;
        size_t room = sizeof piece;
        /* The input is `char **` in some headers and `const char **` in others. */
        size_t result = iconv(converter, (void *)&text.at, &text.size, &end, &room);
        bool refused = result == (size_t)-1 && errno != E2BIG && text.size >= unit_size;
        buffer_append(out, piece, (size_t)(end - piece));
        if (refused) {
            buffer_append(out, stand_in.at, stand_in.size);
            text = span_after(text, unit_size);
        }
    }
    iconv_close(converter);
}

void text_decode(Span file, Buffer *out)
{
    TextEncoding encoding = text_encoding(file);
    TextCharset charset = encoding.charset;
    Span text = span_after(file, encoding.has_mark ? charsets[charset].mark.size : 0);
    if (charset == TEXT_UTF8)
        buffer_append(out, text.at, text.size);
    else
        convert(text, charsets[charset].name, charsets[charset].unit_size, "UTF-8",
                (Span){"\xef\xbf\xbd", 3}, out);
}

void text_encode(Span text, TextEncoding encoding, Buffer *out)
{
    Span mark = charsets[encoding.charset].mark;
    if (encoding.has_mark)
        buffer_append(out, mark.at, mark.size);
    if (encoding.charset == TEXT_UTF8)
        buffer_append(out, text.at, text.size);
    else
        convert(text, "UTF-8", 1, charsets[encoding.charset].name, (Span){"", 0}, out);
}

void text_decode_windows_1252(char byte, Buffer *out)
{
    size_t start = out->size;
    convert((Span){&byte, 1}, "CP1252", 1, "UTF-8", (Span){"", 0}, out);
    /* Five bytes are unassigned. Windows and musl keep their numbers, and glibc refuses them. */
    if (out->size == start)
        utf8_append(out, (uint8_t)byte);
}
