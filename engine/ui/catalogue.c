#include "ui/catalogue.h"

#include <string.h>

/* The places in a .mo file's header. */
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16 };
enum { MOST_VALUES = 9, DEEPEST = 3, LONGEST_MATCHED = 2000 };

typedef struct {
    Span values[MOST_VALUES];
    bool is_quoted[MOST_VALUES], follows_the[MOST_VALUES];
    int count;
    size_t fixed_size; /* of what matched letter for letter; the best match has the most */
    const char *translation;
} EntryMatch;

static size_t number_at(Span mo, size_t offset)
{
    const uint8_t *bytes = (const uint8_t *)mo.at + offset;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static Span string_at(Span mo, size_t table, size_t index)
{
    size_t entry = number_at(mo, table) + 8 * index;
    return (Span){mo.at + number_at(mo, entry + 4), number_at(mo, entry)};
}

const char *catalogue_find(Span mo, Span original)
{
    /* The first entry, whose original is empty, is the header. */
    for (size_t low = 1, high = number_at(mo, MO_COUNT); low < high;) {
        size_t middle = (low + high) / 2;
        Span other = string_at(mo, MO_ORIGINALS, middle);
        int order = strncmp(original.at, other.at, original.size);
        if (order == 0 && original.size == other.size)
            return string_at(mo, MO_TRANSLATIONS, middle).at;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool is_placeholder(const char *pattern)
{
    return pattern[0] == '%' && pattern[1] != '%';
}

/* Takes the pattern's letters, up to its next placeholder, off both. False if they differ. */
static bool take_fixed(const char **pattern, Span *text)
{
    for (; **pattern && !is_placeholder(*pattern); *text = span_after(*text, 1)) {
        if (!text->size || text->at[0] != **pattern)
            return false;
        *pattern += **pattern == '%' ? 2 : 1;
    }
    return true;
}

/* The size of the author's string at the start of the text, whose words are not Kabe's, or 0. */
static size_t string_size(Span text)
{
    const char *end =
        text.size && text.at[0] == '"' ? memchr(text.at + 1, '"', text.size - 1) : NULL;
    return end ? (size_t)(end - text.at) + 1 : 0;
}

/* Takes the shortest value after which the pattern's next letters follow, and those letters. */
static bool take_value(const char **pattern, Span *text, Span *value)
{
    bool is_number = (*pattern)[1] == 'd';
    for (size_t size = is_number ? 1 : string_size(*text); size <= text->size; size++) {
        if (is_number && !strchr("-0123456789", text->at[size - 1]))
            return false;
        const char *rest = *pattern + 2;
        Span after = span_after(*text, size);
        if (take_fixed(&rest, &after) && (*rest || !after.size)) {
            *value = (Span){text->at, size};
            *pattern = rest;
            *text = after;
            return true;
        }
    }
    return false;
}

static bool matches(const char *pattern, Span text, EntryMatch *match)
{
    const char *start = pattern;
    match->count = 0;
    match->fixed_size = text.size;
    if (!take_fixed(&pattern, &text))
        return false;
    for (; *pattern && match->count < MOST_VALUES; match->count++) {
        match->is_quoted[match->count] = pattern > start && strchr("'\"`", pattern[-1]);
        match->follows_the[match->count] = pattern - start >= 4 && !strncmp(pattern - 4, "the ", 4);
        if (!take_value(&pattern, &text, &match->values[match->count]))
            return false;
        match->fixed_size -= match->values[match->count].size;
    }
    return !*pattern && !text.size;
}

static EntryMatch best_match(Span mo, Span text)
{
    EntryMatch best = {.translation = catalogue_find(mo, text)}, match;
    size_t count = best.translation || text.size > LONGEST_MATCHED ? 0 : number_at(mo, MO_COUNT);
    best.fixed_size = best.translation ? text.size : 0;
    for (size_t i = 1; i < count; i++) {
        Span original = string_at(mo, MO_ORIGINALS, i);
        if (original.size > best.fixed_size && matches(original.at, text, &match) &&
            match.fixed_size > best.fixed_size) {
            best = match;
            best.translation = string_at(mo, MO_TRANSLATIONS, i).at;
        }
    }
    return best;
}

static bool translate(Span mo, Span text, int depth, Buffer *out);

/* A value may be a phrase of Kabe's own, such as "a table". Anything in quotes is the author's,
 * and so is one word, unless it follows "the". Returns false for a phrase that the catalogue lacks.
 */
static bool put_value(Span mo, const EntryMatch *match, int index, int depth, Buffer *out)
{
    Span value = match->values[index];
    if (depth < DEEPEST && !match->is_quoted[index] && !string_size(value) &&
        memchr(value.at, ' ', value.size))
        return translate(mo, value, depth + 1, out);
    const char *word = match->follows_the[index] && value.size ? catalogue_find(mo, value) : NULL;
    buffer_append(out, word ? word : value.at, word ? strlen(word) : value.size);
    return true;
}

/* A translation may take its values in another order, as in %2$s. A pattern with as few letters as
 * "the %s" fits much that is not Kabe's, so it is refused unless its values are understood too. */
static bool put_match(Span mo, const EntryMatch *match, int depth, Buffer *out)
{
    enum { TELLING_SIZE = 10 };
    size_t start = out->size;
    bool is_understood = true;
    int next = 0;
    for (const char *at = match->translation; *at; at++) {
        if (!is_placeholder(at)) {
            buffer_put(out, *at);
            at += *at == '%';
            continue;
        }
        bool is_numbered = at[1] >= '1' && at[1] <= '9';
        int index = is_numbered ? at[1] - '1' : next++;
        at += is_numbered ? 3 : 1;
        if (index < match->count)
            is_understood &= put_value(mo, match, index, depth, out);
    }
    if (is_understood || match->fixed_size >= TELLING_SIZE)
        return true;
    buffer_truncate(out, start);
    return false;
}

static bool is_gap(Span text, size_t at)
{
    return at == text.size || text.at[at] == ' ' || text.at[at] == '\n';
}

/* The size of the text up to the end of the sentence, line or column that goes on at `from`. */
static size_t sentence_end(Span text, size_t from)
{
    for (size_t at = from + 1; at < text.size; at++)
        if (text.at[at] == '\n' || (text.at[at] == ' ' && !is_gap(text, at - 1) &&
                                    (strchr(".?!", text.at[at - 1]) || is_gap(text, at + 1))))
            return at;
    return text.size;
}

/* Whether no value holds the end of a sentence, which would mean that the match spans too much. */
static bool is_tight(const EntryMatch *match)
{
    for (int i = 0; i < match->count; i++)
        if (!match->is_quoted[i] && sentence_end(match->values[i], 0) < match->values[i].size)
            return false;
    return true;
}

/* Translates the most sentences from the start that are one entry, or else copies one. */
static size_t put_sentences(Span mo, Span text, int depth, bool *is_whole, Buffer *out)
{
    enum { MOST_SENTENCES = 6 };
    size_t taken = sentence_end(text, 0), size = taken;
    EntryMatch best = best_match(mo, (Span){text.at, size});
    /* A message has no full stop of its own, but gets one when its fix follows it. */
    EntryMatch bare =
        size > 1 && text.at[size - 1] == '.' ? best_match(mo, (Span){text.at, size - 1}) : best;
    if (bare.fixed_size > best.fixed_size) {
        best = bare;
        taken--;
    }
    for (int count = 1; size < text.size && count < MOST_SENTENCES; count++) {
        size = sentence_end(text, size);
        EntryMatch longer = best_match(mo, (Span){text.at, size});
        if (longer.translation &&
            (!best.translation || (longer.fixed_size > best.fixed_size && is_tight(&longer)))) {
            best = longer;
            taken = size;
        }
    }
    if (!best.translation || !put_match(mo, &best, depth, out)) {
        buffer_append(out, text.at, taken);
        *is_whole = false;
    }
    return taken;
}

/* The size of a place such as "main.lua:3:", or a call's name such as "boxmove:", at the start of
 * the text; or 0. Entries may start with "kabe:" or with a word like "Write:". */
static size_t place_size(Span text)
{
    const char *space = memchr(text.at, ' ', text.size);
    size_t size = space ? (size_t)(space - text.at) : 0;
    if (!size || space[-1] != ':')
        return 0;
    bool is_call = text.at[0] >= 'a' && text.at[0] <= 'z' && !span_starts(text, "kabe:");
    return is_call || memchr(text.at, '.', size) || memchr(text.at, '/', size) ? size : 0;
}

static bool translate(Span mo, Span text, int depth, Buffer *out)
{
    EntryMatch whole = {.translation = catalogue_find(mo, text)};
    if (whole.translation)
        return put_match(mo, &whole, depth, out);
    bool is_whole = true;
    buffer_append(out, text.at, place_size(text));
    text = span_after(text, place_size(text));
    while (text.size) {
        if (is_gap(text, 0) || (text.at[0] == '.' && is_gap(text, 1))) {
            buffer_put(out, text.at[0]);
            text = span_after(text, 1);
        } else {
            text = span_after(text, put_sentences(mo, text, depth, &is_whole, out));
        }
    }
    return is_whole;
}

bool catalogue_translate(Span mo, Span english, Buffer *out)
{
    return translate(mo, english, 0, out);
}
