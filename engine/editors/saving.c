/* Keeping the work safe: saving, following the disk, and the draft. */
#include <stdlib.h>
#include <string.h>

#include "editors/draft.h"
#include "editors/workbench.h"

static bool merge_disk(Editors *editors, KabeMessage *error)
{
    uint8_t disk[ROM_SIZE];
    if (!editors->store->read(editors->store, disk, error))
        return false;
    if (document_merge(&editors->document, disk)) {
        document_commit(&editors->document, editors->place);
        editors_deselect(editors);
        editors_say(editors, "Took in a change from the disk");
    }
    return true;
}

static void update_draft(Editors *editors)
{
    const Document *document = &editors->document;
    /* A draft that is on offer stays until the author has answered. */
    if (document->revision == editors->drafted_revision || editors->offered_draft.size)
        return;
    Buffer draft = {0};
    if (document_is_unsaved(document))
        draft_write(document, &draft);
    const char *why = draft.failed
                          ? "out of memory"
                          : editors->store->keep_draft(editors->store, draft.data, draft.size);
    if (why)
        editors_say(editors, "Save soon: unsaved work cannot be kept against a crash (%s)", why);
    editors->drafted_revision = document->revision;
    buffer_free(&draft);
}

void keeping_catch_up(Editors *editors)
{
    /* A file that cannot be read just now may be half saved. Saving will say so if it lasts. */
    KabeMessage ignored;
    if (editors->store->changed(editors->store))
        merge_disk(editors, &ignored);
    update_draft(editors);
}

/* Returns what must be asked before the work is on the disk. */
static Question try_saving(Editors *editors)
{
    Document *document = &editors->document;
    if (!merge_disk(editors, &editors->failure))
        return ASK_FAILED;
    if (document_dispute(document) != ASSET_COUNT)
        return ASK_CONFLICT;
    if (!editors->store->write(editors->store, document->rom, &editors->failure))
        return ASK_FAILED;
    return ASK_NOTHING;
}

void keeping_save(Editors *editors)
{
    editors->question = try_saving(editors);
    if (editors->question != ASK_NOTHING)
        return;
    document_mark_saved(&editors->document);
    update_draft(editors);
    editors_say(editors, "Saved");
    if (editors->quit_after_saving)
        editors->screen.outcome = SCREEN_QUIT;
}

void keeping_discard(Editors *editors)
{
    Document *document = &editors->document;
    memcpy(document->rom, document->disk, ROM_SIZE);
    document_commit(document, editors->place);
    update_draft(editors);
}

const char *editors_offer_draft(Editors *editors, const void *bytes, size_t size)
{
    Document *trial = malloc(sizeof *trial);
    if (!trial)
        return "out of memory";
    document_open(trial, editors->document.disk);
    const char *why = draft_restore(trial, bytes, size);
    if (!why && document_is_unsaved(trial)) {
        buffer_append(&editors->offered_draft, bytes, size);
        editors->question = ASK_RESTORE;
    }
    free(trial);
    return why;
}

void keeping_answer_draft(Editors *editors, bool restore)
{
    Document *document = &editors->document;
    if (restore)
        draft_restore(document, editors->offered_draft.data, editors->offered_draft.size);
    buffer_free(&editors->offered_draft);
    document_commit(document, editors->place);
    document->revision++;
    update_draft(editors);
}

const uint8_t *editors_unsaved_rom(Editors *editors)
{
    keeping_catch_up(editors);
    return document_is_unsaved(&editors->document) ? editors->document.rom : NULL;
}
