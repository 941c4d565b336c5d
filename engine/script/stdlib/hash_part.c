#include "script/stdlib/hash_part.h"

#include <string.h>

enum { WORDS_SEARCHED = 6 };

static const void *word_at(const void *table, size_t offset)
{
    const void *word;
    memcpy((void *)&word, (const char *)table + offset, sizeof word);
    return word;
}

HashPartProbe hash_part_probe(const Heap *heap, const void *empty, const void *keyed)
{
    for (size_t offset = 0; offset < WORDS_SEARCHED * sizeof(void *); offset += sizeof(void *)) {
        const void *none = word_at(empty, offset);
        if (none && !heap_holds(heap, none) && heap_holds(heap, word_at(keyed, offset)))
            return (HashPartProbe){offset, none};
    }
    return (HashPartProbe){0};
}

bool hash_part_is_absent(const HashPartProbe *probe, const void *table)
{
    return probe->none && word_at(table, probe->offset) == probe->none;
}
