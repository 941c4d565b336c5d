#include "editors/draft.h"

#include <string.h>

#include "base/hash.h"

static const char signature[] = "kabe draft ", version[] = "1\n";

enum { SIGNATURE_SIZE = sizeof signature - 1, HEADER_SIZE = SIGNATURE_SIZE + sizeof version - 1 };
enum { CHECK_SIZE = 4, END_OF_DRAFT = 0xff };

/* FNV-1a of the part as the disk holds it, lowest byte first. */
static void check_disk(const Document *document, Asset asset, uint8_t check[CHECK_SIZE])
{
    uint32_t hash =
        hash_fnv32(document->disk + document_regions[asset].start, document_regions[asset].size);
    for (int i = 0; i < CHECK_SIZE; i++)
        check[i] = hash >> i * 8;
}

void draft_write(const Document *document, Buffer *out)
{
    buffer_puts(out, signature);
    buffer_puts(out, version);
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        if (!document_has_changed(document, asset))
            continue;
        uint8_t check[CHECK_SIZE] = {0};
        if (!document->disputed[asset])
            check_disk(document, asset, check);
        buffer_put(out, asset);
        buffer_append(out, check, CHECK_SIZE);
        buffer_append(out, document->rom + document_regions[asset].start,
                      document_regions[asset].size);
    }
    buffer_put(out, END_OF_DRAFT);
}

/* Finds where each part's check starts. False unless the draft is whole. */
static bool find_parts(const uint8_t *bytes, size_t size, const uint8_t *parts[ASSET_COUNT])
{
    size_t at = HEADER_SIZE;
    while (at < size && bytes[at] < ASSET_COUNT) {
        parts[bytes[at]] = bytes + at + 1;
        at += 1 + CHECK_SIZE + document_regions[bytes[at]].size;
    }
    return at == size - 1 && bytes[at] == END_OF_DRAFT;
}

const char *draft_restore(Document *document, const void *bytes, size_t size)
{
    const uint8_t *parts[ASSET_COUNT] = {0};
    if (size < HEADER_SIZE || memcmp(bytes, signature, SIGNATURE_SIZE) != 0)
        return "it is not a draft";
    if (memcmp((const char *)bytes + SIGNATURE_SIZE, version, sizeof version - 1) != 0)
        return "a later version of Kabe wrote it";
    if (!find_parts(bytes, size, parts))
        return "it is damaged";
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        if (!parts[asset])
            continue;
        uint8_t check[CHECK_SIZE];
        check_disk(document, asset, check);
        document->disputed[asset] = memcmp(check, parts[asset], CHECK_SIZE) != 0;
        memcpy(document->rom + document_regions[asset].start, parts[asset] + CHECK_SIZE,
               document_regions[asset].size);
    }
    return NULL;
}
