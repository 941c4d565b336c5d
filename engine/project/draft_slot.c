#include "project/draft_slot.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"
#include "play/disk.h"

enum { MOST_SLOTS = 32 };

typedef struct {
    char data_folder[PLATFORM_PATH_SIZE];
    unsigned long long hash;
    const char *kind;
} SlotNames;

/* The name is a hash of the code's real path, so it is the same however the cart was named. */
static bool find_names(SlotNames *names, const char *cart)
{
    char code[PATH_SIZE], real[PLATFORM_PATH_SIZE];
    bool is_folder = platform_kind(cart) == ENTRY_FOLDER && path_join(code, cart, "main.lua");
    if (!platform_resolve(is_folder ? code : cart, real))
        return false;
    names->hash = hash_fnv64(real, strlen(real));
    return platform_data_folder(names->data_folder);
}

static void slot_path(const SlotNames *names, int number, bool of_lock,
                      char path[PLATFORM_PATH_SIZE])
{
    char suffix[16] = "";
    if (number > 1)
        snprintf(suffix, sizeof suffix, "-%d", number);
    snprintf(path, PLATFORM_PATH_SIZE, "%s/%s/%016llx%s.%s%s", names->data_folder,
             of_lock ? "locks" : "drafts", names->hash, suffix, names->kind,
             of_lock ? ".lock" : "");
}

static bool take(DraftSlot *slot, const SlotNames *names, int number, bool needs_draft)
{
    char path[PLATFORM_PATH_SIZE], lock_path[PLATFORM_PATH_SIZE];
    slot_path(names, number, false, path);
    if (needs_draft && platform_kind(path) != ENTRY_FILE)
        return false;
    slot_path(names, number, true, lock_path);
    disk_make_parent(lock_path);
    if (!platform_lock(lock_path, false, &slot->lock)) {
        slot->has_company = true;
        return false;
    }
    memcpy(slot->path, path, sizeof path);
    return true;
}

static bool take_first(DraftSlot *slot, const SlotNames *names, bool needs_draft)
{
    for (int number = 1; number <= MOST_SLOTS; number++)
        if (take(slot, names, number, needs_draft))
            return true;
    return false;
}

static bool any_left(const char *cart, const char *kind)
{
    char path[PLATFORM_PATH_SIZE];
    SlotNames names = {.kind = kind};
    if (!find_names(&names, cart))
        return false;
    for (int number = 1; number <= MOST_SLOTS; number++) {
        slot_path(&names, number, false, path);
        if (platform_kind(path) == ENTRY_FILE)
            return true;
    }
    return false;
}

bool draft_slot_any_left(const char *cart)
{
    return any_left(cart, "draft") || any_left(cart, "code");
}

void draft_slot_open(DraftSlot *slot, const char *cart, const char *kind)
{
    SlotNames names = {.kind = kind};
    *slot = (DraftSlot){0};
    if (find_names(&names, cart) && !take_first(slot, &names, true))
        take_first(slot, &names, false);
}

const char *draft_slot_keep(const DraftSlot *slot, const void *bytes, size_t size)
{
    if (!size)
        return platform_kind(slot->path) == ENTRY_MISSING ? NULL : platform_remove(slot->path);
    if (!*slot->path)
        return slot->has_company ? "too many windows have this cart open"
                                 : "there is no data folder";
    const char *why = disk_make_parent(slot->path);
    return why ? why : platform_write(slot->path, bytes, size);
}

void draft_slot_close(DraftSlot *slot)
{
    platform_unlock(slot->lock);
    slot->lock = NULL;
}
