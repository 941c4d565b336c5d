/* A cart's data while it is edited: what it is now, how it got there, and what the disk holds. */
#ifndef KABE_DOCUMENT_H
#define KABE_DOCUMENT_H

#include "base/buffer.h"
#include "base/layout.h"

/* Changes from the disk are merged one part at a time. Drafts store these numbers. */
typedef enum {
    ASSET_SPRITES,
    ASSET_SHARED,
    ASSET_MAP,
    ASSET_FLAGS,
    ASSET_MUSIC,
    ASSET_SOUNDS,
    ASSET_COUNT
} Asset;

typedef struct {
    const char *name;
    int start, size;
} AssetRegion;

extern const AssetRegion document_regions[ASSET_COUNT];

/* What the author was looking at, so that undo can show what it changes. */
typedef struct {
    int tab, sprite, sfx, pattern;
} EditPlace;

/* Write to `rom` freely, then commit: whatever differs becomes one step of the history. */
typedef struct {
    uint8_t rom[ROM_SIZE];
    uint8_t committed[ROM_SIZE];
    uint8_t disk[ROM_SIZE];
    bool disputed[ASSET_COUNT]; /* changed both here and on the disk */
    Buffer changes, steps;
    size_t steps_done;
    uint32_t revision; /* goes up whenever `committed` or `disk` changes */
} Document;

void document_open(Document *document, const uint8_t rom[ROM_SIZE]);
void document_close(Document *document);

void document_commit(Document *document, EditPlace place);
bool document_can_undo(const Document *document);
bool document_can_redo(const Document *document);
/* These move `place` to where the step was made. */
void document_undo(Document *document, EditPlace *place);
void document_redo(Document *document, EditPlace *place);

bool document_is_unsaved(const Document *document);
bool document_has_changed(const Document *document, Asset asset);
/* Takes in what the disk holds now. A part changed only there is adopted; one changed on both
 * sides is disputed. Returns whether `rom` changed. */
bool document_merge(Document *document, const uint8_t disk[ROM_SIZE]);
/* The first disputed part, or ASSET_COUNT. */
Asset document_dispute(const Document *document);
void document_settle(Document *document, Asset asset, bool keep_mine);
void document_mark_saved(Document *document);

#endif
