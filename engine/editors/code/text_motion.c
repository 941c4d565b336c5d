#include "editors/code/text_motion.h"

#include "base/charset.h"

static const char variation_selector[] = "\xef\xb8\x8f";

static int after_character(const TextBuffer *text, int offset)
{
    Span rest = span_after(span_of(&text->bytes), offset);
    if (!rest.size)
        return offset;
    int32_t code;
    size_t size = span_starts(rest, "\r\n") ? 2 : utf8_decode(rest.at, rest.size, &code);
    if (size > 2 && span_starts(span_after(rest, size), variation_selector))
        size += sizeof variation_selector - 1;
    return offset + (int)size;
}

int text_motion_character(const TextBuffer *text, int offset, int direction)
{
    enum { LONGEST = 7 };
    if (direction > 0)
        return after_character(text, offset);
    for (int start = max_int(offset - LONGEST, 0); start < offset; start++)
        if (after_character(text, start) == offset)
            return start;
    return max_int(offset - 1, 0);
}

bool text_motion_is_word(char byte)
{
    int lower = byte | 0x20;
    return (uint8_t)byte >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
           (lower >= 'a' && lower <= 'z');
}

typedef enum { SORT_EDGE, SORT_SPACE, SORT_WORD, SORT_SIGN } CharacterSort;

static CharacterSort sort_beside(const TextBuffer *text, int offset, int direction)
{
    offset -= direction < 0;
    if (offset < 0 || offset >= text_buffer_size(text))
        return SORT_EDGE;
    char byte = text->bytes.data[offset];
    if (byte == '\n' || byte == '\r')
        return SORT_EDGE;
    if (byte == ' ' || byte == '\t')
        return SORT_SPACE;
    return text_motion_is_word(byte) ? SORT_WORD : SORT_SIGN;
}

static int skip(const TextBuffer *text, int offset, int direction, CharacterSort sort)
{
    while (sort != SORT_EDGE && sort_beside(text, offset, direction) == sort)
        offset += direction;
    return offset;
}

int text_motion_word(const TextBuffer *text, int offset, int direction)
{
    if (sort_beside(text, offset, direction) == SORT_EDGE)
        return text_motion_character(text, offset, direction);
    offset = skip(text, offset, direction, SORT_SPACE);
    return skip(text, offset, direction, sort_beside(text, offset, direction));
}

int text_motion_word_edge(const TextBuffer *text, int offset, int direction)
{
    return skip(text, offset, direction, SORT_WORD);
}

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

bool text_motion_matches(const TextBuffer *text, int offset, Span wanted)
{
    if (!wanted.size || offset + wanted.size > text->bytes.size)
        return false;
    const char *here = text->bytes.data + offset;
    bool has_capital = false, differs_in_case = false;
    for (size_t i = 0; i < wanted.size; i++) {
        bool same = here[i] == wanted.at[i];
        if (!same && !(is_capital(here[i]) && (here[i] | 0x20) == wanted.at[i]))
            return false;
        differs_in_case |= !same;
        has_capital |= is_capital(wanted.at[i]);
    }
    return !(has_capital && differs_in_case);
}

int text_motion_find(const TextBuffer *text, int offset, int direction, Span wanted)
{
    for (int size = text_buffer_size(text); offset >= 0 && offset <= size; offset += direction)
        if (text_motion_matches(text, offset, wanted))
            return offset;
    return -1;
}
