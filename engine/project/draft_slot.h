/* Where one window keeps its unsaved work on one cart. Windows that edit the same cart at once each
 * have their own, so that none takes another's draft for what a crash left. */
#ifndef KABE_DRAFT_SLOT_H
#define KABE_DRAFT_SLOT_H

#include "platform/platform.h"

typedef struct {
    char path[PLATFORM_PATH_SIZE]; /* empty if there can be no draft */
    bool has_company;              /* Another window is editing this cart. */
    PlatformLock *lock;
} DraftSlot;

/* Whether any of the editors has a draft for this path. */
bool draft_slot_any_left(const char *cart);
/* Takes a slot that no window has, and for choice one in which a draft was left. `kind` is the
 * file's ending, such as "draft". */
void draft_slot_open(DraftSlot *slot, const char *cart, const char *kind);
/* Replaces the draft, or removes it if the size is 0. Returns NULL, or why it failed. */
const char *draft_slot_keep(const DraftSlot *slot, const void *bytes, size_t size);
/* The draft stays, for the next window to find. */
void draft_slot_close(DraftSlot *slot);

#endif
