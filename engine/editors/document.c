#include "editors/document.h"

#include <assert.h>
#include <string.h>

const AssetRegion document_regions[ASSET_COUNT] = {
    [ASSET_SPRITES] = {"sprites", MEM_SPRITES, MEM_SHARED - MEM_SPRITES},
    [ASSET_SHARED] = {"sprites from 128 (map rows from 32)", MEM_SHARED, MEM_MAP - MEM_SHARED},
    [ASSET_MAP] = {"map", MEM_MAP, MEM_FLAGS - MEM_MAP},
    [ASSET_FLAGS] = {"sprite flags", MEM_FLAGS, MEM_MUSIC - MEM_FLAGS},
    [ASSET_MUSIC] = {"music", MEM_MUSIC, MEM_SFX - MEM_MUSIC},
    [ASSET_SOUNDS] = {"sounds", MEM_SFX, ROM_SIZE - MEM_SFX},
};

/* A change is stored as the bits that it flips, so one record serves for undo and redo. */
typedef struct {
    uint16_t address, bits;
} ByteChange;

typedef struct {
    size_t first, end; /* the range of its changes */
    EditPlace place;
} HistoryStep;

static const HistoryStep *step_at(const Document *document, size_t index)
{
    assert(index < document->steps.size / sizeof(HistoryStep));
    return (const HistoryStep *)document->steps.data + index;
}

void document_open(Document *document, const uint8_t rom[ROM_SIZE])
{
    memset(document, 0, sizeof *document);
    memcpy(document->rom, rom, ROM_SIZE);
    memcpy(document->committed, rom, ROM_SIZE);
    memcpy(document->disk, rom, ROM_SIZE);
}

void document_close(Document *document)
{
    buffer_free(&document->changes);
    buffer_free(&document->steps);
    document->steps_done = 0;
}

void document_commit(Document *document, EditPlace place)
{
    if (memcmp(document->rom, document->committed, ROM_SIZE) == 0)
        return;
    size_t done = document->steps_done;
    HistoryStep step = {.first = done ? step_at(document, done - 1)->end : 0, .place = place};
    buffer_truncate(&document->steps, done * sizeof(HistoryStep));
    buffer_truncate(&document->changes, step.first * sizeof(ByteChange));
    for (int address = 0; address < ROM_SIZE; address++) {
        ByteChange change = {address, document->rom[address] ^ document->committed[address]};
        if (change.bits)
            buffer_append(&document->changes, &change, sizeof change);
    }
    step.end = document->changes.size / sizeof(ByteChange);
    buffer_append(&document->steps, &step, sizeof step);
    document->steps_done++;
    memcpy(document->committed, document->rom, ROM_SIZE);
    document->revision++;
    /* When memory runs out, the history is dropped so that the work itself is kept. */
    if (document->changes.failed || document->steps.failed)
        document_close(document);
}

bool document_can_undo(const Document *document)
{
    return document->steps_done > 0;
}

bool document_can_redo(const Document *document)
{
    return document->steps_done < document->steps.size / sizeof(HistoryStep);
}

static EditPlace flip_step(Document *document, size_t index)
{
    const HistoryStep *step = step_at(document, index);
    const ByteChange *changes = (const ByteChange *)document->changes.data;
    for (size_t i = step->first; i < step->end; i++)
        document->committed[changes[i].address] ^= changes[i].bits;
    memcpy(document->rom, document->committed, ROM_SIZE);
    document->revision++;
    return step->place;
}

void document_undo(Document *document, EditPlace *place)
{
    if (document_can_undo(document))
        *place = flip_step(document, --document->steps_done);
}

void document_redo(Document *document, EditPlace *place)
{
    if (document_can_redo(document))
        *place = flip_step(document, document->steps_done++);
}

static bool differ(const uint8_t *a, const uint8_t *b, Asset asset)
{
    AssetRegion region = document_regions[asset];
    return memcmp(a + region.start, b + region.start, region.size) != 0;
}

static void copy_asset(uint8_t *to, const uint8_t *from, Asset asset)
{
    AssetRegion region = document_regions[asset];
    memcpy(to + region.start, from + region.start, region.size);
}

bool document_is_unsaved(const Document *document)
{
    return memcmp(document->rom, document->disk, ROM_SIZE) != 0;
}

bool document_has_changed(const Document *document, Asset asset)
{
    return differ(document->rom, document->disk, asset);
}

bool document_merge(Document *document, const uint8_t disk[ROM_SIZE])
{
    bool adopted = false;
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        if (!differ(disk, document->disk, asset))
            continue;
        if (!document_has_changed(document, asset)) {
            copy_asset(document->rom, disk, asset);
            adopted = true;
        }
        copy_asset(document->disk, disk, asset);
        document->disputed[asset] = document_has_changed(document, asset);
        document->revision++;
    }
    return adopted;
}

Asset document_dispute(const Document *document)
{
    Asset asset = 0;
    while (asset < ASSET_COUNT &&
           !(document->disputed[asset] && document_has_changed(document, asset)))
        asset++;
    return asset;
}

void document_settle(Document *document, Asset asset, bool keep_mine)
{
    if (!keep_mine)
        copy_asset(document->rom, document->disk, asset);
    document->disputed[asset] = false;
}

void document_mark_saved(Document *document)
{
    memcpy(document->disk, document->rom, ROM_SIZE);
    memset(document->disputed, 0, sizeof document->disputed);
    document->revision++;
}
