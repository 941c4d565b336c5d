#include "lang/diagnose/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/charset.h"

enum { FAR = 9, EXCERPT_SIZE = 40 };

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Counts the letters added, dropped, changed or swapped, ignoring case. Returns FAR if there are
 * more than `most`. */
static int edits_between(const char *a, const char *b, int most)
{
    for (; *a && same_letter(*a, *b); a++)
        b++;
    if (!*a && !*b)
        return 0;
    if (most == 0)
        return FAR;
    int fewest = *a ? edits_between(a + 1, b, most - 1) : FAR;
    if (*b)
        fewest = min_int(fewest, edits_between(a, b + 1, most - 1));
    if (*a && *b)
        fewest = min_int(fewest, edits_between(a + 1, b + 1, most - 1));
    if (*a && *b && same_letter(a[0], b[1]) && same_letter(a[1], b[0]))
        fewest = min_int(fewest, edits_between(a + 2, b + 2, most - 1));
    return min_int(fewest + 1, FAR);
}

/* Any two short names are a letter or two apart, so those must match more closely. */
static int distance(const char *typed, const char *name)
{
    int typed_size = (int)strlen(typed), size = (int)strlen(name);
    int shorter = min_int(typed_size, size), longer = max_int(typed_size, size);
    int most = shorter < 2 || longer < 3 ? 0 : shorter < 6 ? 1 : 2;
    if (longer >= WORD_SIZE || longer - shorter > most || strcmp(typed, name) == 0)
        return FAR;
    return edits_between(typed, name, most);
}

void spelling_offer(Guess *guess, const char *name, bool is_authors)
{
    int edits = distance(guess->typed, name);
    int cost = 4 * edits + 2 * !is_authors + !same_letter(name[0], guess->typed[0]);
    bool better = !guess->best[0] || cost < guess->cost ||
                  (cost == guess->cost && strcmp(name, guess->best) < 0);
    if (edits < FAR && better) {
        snprintf(guess->best, sizeof guess->best, "%s", name);
        guess->cost = cost;
    }
}

bool spelling_is_among(const char *word, const char *words)
{
    size_t size = strlen(word);
    for (const char *at = words; size > 0 && *at && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

Phrase phrase_of_name(const char *name, Dialect dialect)
{
    Buffer spelled = {0};
    if (dialect == DIALECT_PICO8)
        p8scii_to_utf8(&spelled, name, (size_t)min_int((int)strlen(name), WORD_SIZE / 2));
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", spelled.size ? spelled.data : name);
    buffer_free(&spelled);
    return phrase;
}

Phrase phrase_excerpt(const Source *source, uint32_t start, uint32_t end)
{
    const char *text = buffer_text(&source->text) + start;
    int whole = (int)(end - start), size = 0;
    while (size < whole && text[size] != '\n' &&
           (size < EXCERPT_SIZE || (text[size] & 0xc0) == 0x80))
        size++;
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.*s%s", size, text, size < whole ? "..." : "");
    return phrase;
}

Phrase phrase_of_line(const Source *source, uint32_t offset, const char *from_file)
{
    Place place = source_place(source, offset);
    const char *slash = strrchr(place.file, '/');
    Phrase phrase;
    if (strcmp(place.file, from_file) == 0)
        snprintf(phrase.text, sizeof phrase.text, "line %d", place.line);
    else
        snprintf(phrase.text, sizeof phrase.text, "line %d of %s", place.line,
                 slash ? slash + 1 : place.file);
    return phrase;
}

static bool is_name_part(char c)
{
    return c == '_' || isalnum((unsigned char)c);
}

void spelling_mark_word(KabeMessage *message, const char *word)
{
    const char *line = message->excerpt, *found = NULL;
    size_t size = strlen(word);
    for (const char *at = line; size > 0 && (at = strstr(at, word)); at++) {
        if ((at > line && is_name_part(at[-1])) || is_name_part(at[size]))
            continue;
        if (found)
            return;
        found = at;
    }
    message->width = found ? (int)size : 0;
    message->column = 0;
    for (const char *at = line; found && at <= found; at++)
        message->column += (*at & 0xc0) != 0x80;
}
