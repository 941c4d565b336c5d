#include "editors/saving.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "editors/draft.h"

static bool merge_disk(Saving *saving, KabeMessage *error)
{
    uint8_t disk[ROM_SIZE];
    if (!saving->store->read(saving->store, disk, error))
        return false;
    saving->context->map_is_tiled = saving->store->map_is_tiled;
    if (document_merge(&saving->context->document, disk)) {
        document_commit(&saving->context->document, saving->context->place);
        edit_context_post(saving->context, (EditMessage){.type = EDIT_DESELECT});
        edit_context_say(saving->context, "Took in a change from the disk");
    }
    return true;
}

static void update_draft(Saving *saving)
{
    const Document *document = &saving->context->document;
    /* A draft that is on offer stays until the author has answered. */
    if (document->revision == saving->drafted_revision || saving->offered_draft.size)
        return;
    Buffer draft = {0};
    if (document_is_unsaved(document))
        draft_write(document, &draft);
    const char *why = draft.failed
                          ? "out of memory"
                          : saving->store->write_draft(saving->store, draft.data, draft.size);
    if (why)
        edit_context_say(saving->context,
                         "Save soon: unsaved work cannot be kept against a crash (%s)", why);
    saving->drafted_revision = document->revision;
    buffer_free(&draft);
}

void saving_sync(Saving *saving)
{
    /* Another program may be halfway through writing the file, so an error is not shown here. If
     * it lasts, the next save reports it. */
    KabeMessage ignored;
    if (saving->store->changed(saving->store))
        merge_disk(saving, &ignored);
    update_draft(saving);
}

SavingResult saving_save(Saving *saving)
{
    Document *document = &saving->context->document;
    if (!merge_disk(saving, &saving->failure))
        return SAVING_FAILED;
    if (document_dispute(document) != ASSET_COUNT)
        return SAVING_CONFLICT;
    if (!saving->store->write(saving->store, document->rom, &saving->failure))
        return SAVING_FAILED;
    document_mark_saved(document);
    update_draft(saving);
    edit_context_say(saving->context, "Saved");
    return SAVING_DONE;
}

void saving_discard(Saving *saving)
{
    Document *document = &saving->context->document;
    memcpy(document->rom, document->disk, ROM_SIZE);
    document_commit(document, saving->context->place);
    update_draft(saving);
}

const char *saving_offer_draft(Saving *saving, const void *bytes, size_t size)
{
    Document *trial = malloc(sizeof *trial);
    if (!trial)
        return "out of memory";
    document_open(trial, saving->context->document.disk);
    const char *why = draft_restore(trial, bytes, size);
    if (!why && document_is_unsaved(trial))
        buffer_append(&saving->offered_draft, bytes, size);
    free(trial);
    return why;
}

void saving_answer_draft(Saving *saving, bool restore)
{
    assert(saving->offered_draft.size > 0);
    Document *document = &saving->context->document;
    if (restore)
        draft_restore(document, saving->offered_draft.data, saving->offered_draft.size);
    buffer_free(&saving->offered_draft);
    document_commit(document, saving->context->place);
    document->revision++; /* This has the draft rewritten or removed even if nothing changed. */
    update_draft(saving);
}

void saving_free(Saving *saving)
{
    buffer_free(&saving->offered_draft);
}
