#include "ui/line_break.h"

#include <string.h>

#include "base/charset.h"

static const uint32_t never_first[] =
    U"、。，．・：；？！）」』】〕ー〜々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;?!)";
static const uint32_t never_last[] = U"（「『【〔(";

static bool is_among(int32_t code, const uint32_t *codes)
{
    while (*codes && *codes != (uint32_t)code)
        codes++;
    return *codes;
}

/* Korean has spaces between its words, and keeps each word whole. */
static bool is_unspaced(int32_t code)
{
    enum { FIRST_HANGUL = 0xac00, LAST_HANGUL = 0xd7a3 };
    return charset_is_wide(code) && !(code >= FIRST_HANGUL && code <= LAST_HANGUL);
}

static bool may_break(int32_t before, int32_t after)
{
    return after == ' ' || after == '\n' || after == '\0' ||
           ((is_unspaced(before) || is_unspaced(after)) && !is_among(after, never_first) &&
            !is_among(before, never_last));
}

size_t line_break_before(const char *text, size_t fits)
{
    enum { LONGEST_CHARACTER = 4 };
    size_t best = fits;
    int32_t before = 0, after = 0;
    for (size_t at = 0, used; at <= fits; at += used, before = after) {
        size_t left = 1;
        while (left < LONGEST_CHARACTER && text[at + left - 1])
            left++;
        used = utf8_decode(text + at, left, &after);
        if (at > 0 && may_break(before, after))
            best = at;
    }
    return best;
}
