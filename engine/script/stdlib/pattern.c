/* A pattern has no alternatives, so the only choices are how often each item repeats. They are kept
 * on a stack, and a failure revises the latest. */
#include "script/stdlib/pattern.h"

#include <ctype.h>
#include <string.h>

enum { CHOICES_MAX = 200 };

/* What stands for one character: itself, a dot, a class such as %a, or a set in brackets. */
typedef struct {
    const char *start, *end;
} Item;

typedef struct {
    Item item;          /* its end is at the sign that repeats it */
    const char *fewest; /* where the text stands after as few repeats as are allowed */
    const char *at;     /* and after as many as are being tried */
    int capture_count;
    uint32_t unclosed;
} Choice;

typedef struct {
    const char *pattern, *at;
    int choice_count;
    Choice choices[CHOICES_MAX];
} Attempt;

static void keep_time(const Matcher *matcher)
{
    const Script *script = script_of(matcher->L);
    if (script->interrupted || script->polls_host)
        script_poll_overdue(matcher->L);
}

static bool in_class(int c, int letter)
{
    bool inside;
    switch (letter | 0x20) {
    case 'a': inside = isalpha(c); break;
    case 'c': inside = iscntrl(c); break;
    case 'd': inside = isdigit(c); break;
    case 'g': inside = isgraph(c); break;
    case 'l': inside = islower(c); break;
    case 'p': inside = ispunct(c); break;
    case 's': inside = isspace(c); break;
    case 'u': inside = isupper(c); break;
    case 'w': inside = isalnum(c); break;
    case 'x': inside = isxdigit(c); break;
    case 'z': inside = c == 0; break;
    default: return c == letter;
    }
    return (inside && c < 128) == (letter >= 'a');
}

static bool in_set(int c, Item set)
{
    const uint8_t *at = (const uint8_t *)set.start + 1, *last = (const uint8_t *)set.end - 1;
    bool negated = *at == '^', found = false;
    for (at += negated; at < last && !found;) {
        if (*at == '%') {
            found = in_class(c, at[1]);
            at += 2;
        } else if (at[1] == '-' && at + 2 < last) {
            found = c >= at[0] && c <= at[2];
            at += 3;
        } else {
            found = c == *at++;
        }
    }
    return found != negated;
}

static bool item_fits(const Matcher *matcher, Item item, const char *at)
{
    if (at >= matcher->text_end)
        return false;
    switch (*item.start) {
    case '.': return true;
    case '%': return in_class((uint8_t)*at, (uint8_t)item.start[1]);
    case '[': keep_time(matcher); return in_set((uint8_t)*at, item);
    default: return *at == *item.start;
    }
}

static Item read_item(const Matcher *matcher, const char *start)
{
    const char *end = matcher->pattern_end;
    if (*start == '%' && start + 1 == end)
        luaL_error(matcher->L, "malformed pattern (ends with '%%')");
    if (*start != '[')
        return (Item){start, start + 1 + (*start == '%')};
    const char *first = start + 1 + (start[1] == '^'), *at = first;
    while (at < end && (*at != ']' || at == first))
        at += *at == '%' ? 2 : 1;
    if (at >= end)
        luaL_error(matcher->L, "malformed pattern (missing ']')");
    return (Item){start, at + 1};
}

static bool step_item(const Matcher *matcher, Attempt *attempt)
{
    Item item = read_item(matcher, attempt->pattern);
    char sign = *item.end; /* a Lua string ends with a zero byte */
    bool repeats = sign == '*' || sign == '+' || sign == '-' || sign == '?';
    attempt->pattern = item.end + repeats;
    if (!item_fits(matcher, item, attempt->at))
        return repeats && sign != '+';
    const char *fewest = attempt->at + (sign == '+');
    attempt->at += sign != '-';
    if (!repeats)
        return true;
    while ((sign == '*' || sign == '+') && item_fits(matcher, item, attempt->at))
        attempt->at++;
    if (attempt->choice_count == CHOICES_MAX)
        luaL_error(matcher->L, "pattern too complex");
    attempt->choices[attempt->choice_count++] =
        (Choice){item, fewest, attempt->at, matcher->capture_count, matcher->unclosed};
    return true;
}

static bool open_capture(Matcher *matcher, Attempt *attempt)
{
    if (matcher->capture_count == CAPTURES_MAX)
        luaL_error(matcher->L, "too many captures");
    bool is_position = attempt->pattern[1] == ')';
    matcher->unclosed |= (uint32_t)!is_position << matcher->capture_count;
    matcher->captures[matcher->capture_count++] = (Capture){attempt->at, 0, is_position};
    attempt->pattern += 1 + is_position;
    return true;
}

static bool close_capture(Matcher *matcher, Attempt *attempt)
{
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        if (matcher->unclosed >> i & 1) {
            matcher->unclosed ^= 1U << i;
            matcher->captures[i].size = (size_t)(attempt->at - matcher->captures[i].start);
            attempt->pattern++;
            return true;
        }
    }
    return luaL_error(matcher->L, "invalid pattern capture");
}

/* %1 to %9 */
static bool step_same_again(const Matcher *matcher, Attempt *attempt)
{
    int index = attempt->pattern[1] - '1';
    if (index < 0 || index >= matcher->capture_count || matcher->unclosed >> index & 1)
        return luaL_error(matcher->L, "invalid capture index %%%d", index + 1);
    Capture capture = matcher->captures[index];
    if (capture.is_position || capture.size > (size_t)(matcher->text_end - attempt->at) ||
        memcmp(capture.start, attempt->at, capture.size) != 0)
        return false;
    attempt->at += capture.size;
    attempt->pattern += 2;
    return true;
}

/* %bxy */
static bool step_balanced(const Matcher *matcher, Attempt *attempt)
{
    if (matcher->pattern_end - attempt->pattern < 4)
        return luaL_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    char opener = attempt->pattern[2], closer = attempt->pattern[3];
    attempt->pattern += 4;
    if (attempt->at == matcher->text_end || *attempt->at++ != opener)
        return false;
    size_t depth = 1;
    for (; depth > 0 && attempt->at < matcher->text_end; attempt->at++)
        depth += *attempt->at == closer ? (size_t)-1 : *attempt->at == opener;
    return depth == 0;
}

/* %f[set] */
static bool step_frontier(const Matcher *matcher, Attempt *attempt)
{
    if (attempt->pattern[2] != '[')
        return luaL_error(matcher->L, "missing '[' after '%%f' in pattern");
    Item set = read_item(matcher, attempt->pattern + 2);
    attempt->pattern = set.end;
    int before = attempt->at > matcher->text ? (uint8_t)attempt->at[-1] : 0;
    return !in_set(before, set) && in_set((uint8_t)*attempt->at, set);
}

static bool step(Matcher *matcher, Attempt *attempt)
{
    const char *pattern = attempt->pattern;
    if (*pattern == '(')
        return open_capture(matcher, attempt);
    if (*pattern == ')')
        return close_capture(matcher, attempt);
    if (*pattern == '$' && pattern + 1 == matcher->pattern_end) {
        attempt->pattern++;
        return attempt->at == matcher->text_end;
    }
    if (*pattern == '%' && pattern[1] == 'b')
        return step_balanced(matcher, attempt);
    if (*pattern == '%' && pattern[1] == 'f')
        return step_frontier(matcher, attempt);
    if (*pattern == '%' && pattern[1] >= '0' && pattern[1] <= '9')
        return step_same_again(matcher, attempt);
    return step_item(matcher, attempt);
}

/* Tries the latest choice that can still change with one repeat fewer, or for `-` one more. */
static bool revise(Matcher *matcher, Attempt *attempt)
{
    for (; attempt->choice_count > 0; attempt->choice_count--) {
        Choice *choice = &attempt->choices[attempt->choice_count - 1];
        bool lazy = *choice->item.end == '-';
        if (lazy ? !item_fits(matcher, choice->item, choice->at) : choice->at == choice->fewest)
            continue;
        attempt->at = choice->at += lazy ? 1 : -1;
        attempt->pattern = choice->item.end + 1;
        attempt->choice_count -= *choice->item.end == '?';
        matcher->capture_count = choice->capture_count;
        matcher->unclosed = choice->unclosed;
        return true;
    }
    return false;
}

const char *pattern_match(Matcher *matcher, const char *at)
{
    Attempt attempt; /* its choices are written before they are read */
    attempt.pattern = matcher->pattern;
    attempt.at = at;
    attempt.choice_count = 0;
    matcher->capture_count = 0;
    matcher->unclosed = 0;
    for (;;) {
        keep_time(matcher);
        if (attempt.pattern == matcher->pattern_end)
            return attempt.at;
        if (!step(matcher, &attempt) && !revise(matcher, &attempt))
            return NULL;
    }
}
