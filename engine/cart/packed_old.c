/* The compression of PICO-8 before 0.2.0. A byte is one of 59 common characters, or 0 before any
 * other character, or the first of two that copy 2 to 17 earlier ones. */
#include <assert.h>
#include <string.h>

#include "cart/packed_code.h"

static const char common[] = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";

enum { FIRST_COPY = 0x3c, FARTHEST = (256 - FIRST_COPY) * 16 - 1, LONGEST = 17 };

bool old_code_unpack(Span packed, Buffer *code)
{
    if (packed.size < PACKED_HEADER)
        return false;
    size_t size = packed_size_at(packed, 4);
    for (size_t at = PACKED_HEADER; code->size < size && !code->failed;) {
        if (at >= packed.size)
            return false;
        int first = (uint8_t)packed.at[at++];
        if (first > 0 && first < FIRST_COPY) {
            buffer_put(code, common[first - 1]);
            continue;
        }
        if (at >= packed.size)
            return false;
        int second = (uint8_t)packed.at[at++];
        if (first == 0 && second == 0) /* Some versions count a final zero in the size. */
            return code->size + 1 == size;
        if (first == 0)
            buffer_put(code, second);
        else if (!packed_repeat(code, (first - FIRST_COPY) * 16 + second % 16, second / 16 + 2))
            return false;
    }
    buffer_truncate(code, size);
    return !code->failed;
}

/* PICO-8 copies with memcpy(), so a match must not overlap what it repeats. */
static size_t longest_match(Span code, size_t at, size_t *distance)
{
    size_t best = 0;
    for (size_t back = 2; back <= FARTHEST && back <= at && best < LONGEST; back++) {
        size_t count = 0;
        while (count < LONGEST && count < back && at + count < code.size &&
               code.at[at + count] == code.at[at + count - back])
            count++;
        if (count > best) {
            best = count;
            *distance = back;
        }
    }
    return best;
}

void old_code_pack(Span code, Buffer *packed)
{
    assert(code.size <= PACKED_CHARACTERS && packed->size == 0);
    buffer_append(packed, OLD_MARK, 4);
    packed_put_size(packed, code.size);
    packed_put_size(packed, 0);
    for (size_t at = 0; at < code.size;) {
        size_t distance = 0, count = longest_match(code, at, &distance);
        const char *known = strchr(common, code.at[at]);
        if (count > (known ? 2U : 1U)) {
            buffer_put(packed, FIRST_COPY + (int)(distance / 16));
            buffer_put(packed, (int)((count - 2) * 16 + distance % 16));
            at += count;
            continue;
        }
        buffer_put(packed, known ? (int)(known - common) + 1 : 0);
        if (!known)
            buffer_put(packed, code.at[at]);
        at++;
    }
}
