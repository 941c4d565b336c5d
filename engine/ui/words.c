#include "ui/words.h"

#include <string.h>

#include "base/hash.h"
#include "ui/catalogue.h"

/* A screen asks for the same words in every frame, so recent answers are kept. */
enum { ANSWERS_KEPT = 512 };

typedef struct {
    uint64_t hash, last_used;
    Buffer text;
} Translation;

static Span catalogue;
static Translation answers[ANSWERS_KEPT];
static uint64_t questions;

void words_use(Span chosen)
{
    catalogue = chosen;
    for (int i = 0; i < ANSWERS_KEPT; i++)
        answers[i].hash = 0;
}

/* The answer with this hash, or else the one that was used longest ago. */
static Translation *find_answer(uint64_t hash)
{
    Translation *oldest = answers;
    for (Translation *answer = answers; answer < answers + ANSWERS_KEPT; answer++) {
        if (answer->hash == hash)
            return answer;
        oldest = answer->last_used < oldest->last_used ? answer : oldest;
    }
    return oldest;
}

static void translate_prose(Span prose, Buffer *out)
{
    for (Span line; prose.size; prose = span_after(prose, line.size)) {
        line = (Span){prose.at, prose.at[0] == '\n' ? 1 : strcspn(prose.at, "\n")};
        const char *found = catalogue_find(catalogue, line);
        buffer_append(out, found ? found : line.at, found ? strlen(found) : line.size);
    }
}

static const char *answer_for(const char *english, bool is_prose)
{
    if (!catalogue.size || !*english)
        return english;
    Span text = {english, strlen(english)};
    uint64_t hash = hash_fnv64(text.at, text.size) + is_prose;
    Translation *answer = find_answer(hash);
    answer->last_used = ++questions;
    if (answer->hash != hash) {
        Buffer translated = {0};
        if (is_prose)
            translate_prose(text, &translated);
        else
            catalogue_translate(catalogue, text, &translated);
        buffer_free(&answer->text);
        *answer = (Translation){hash, questions, translated};
    }
    return answer->text.failed ? english : buffer_text(&answer->text);
}

const char *words_for(const char *english)
{
    return answer_for(english, false);
}

const char *words_for_prose(const char *english)
{
    return answer_for(english, true);
}

const char *words_format(const char *format)
{
    const char *found =
        catalogue.size ? catalogue_find(catalogue, (Span){format, strlen(format)}) : NULL;
    return found ? found : format;
}
