#include "editors/saving.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "editors/code/code_draft.h"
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

static void warn_of_no_draft(Saving *saving, const char *why)
{
    if (why)
        edit_context_say(saving->context,
                         "Save soon: unsaved work cannot be kept against a crash (%s)", why);
}

static void update_code_draft(Saving *saving)
{
    const Sources *sources = saving->context->sources;
    if (!sources || saving->offered_code.size)
        return;
    bool is_unsaved = sources_are_unsaved(sources);
    uint64_t state = is_unsaved ? sources_revision(sources) + 2 : 1;
    if (state == saving->drafted_code)
        return;
    saving->drafted_code = state;
    Buffer draft = {0};
    if (is_unsaved)
        code_draft_write(sources, &draft);
    warn_of_no_draft(saving, draft.failed
                                 ? "out of memory"
                                 : draft_slot_keep(saving->code_draft, draft.data, draft.size));
    buffer_free(&draft);
}

static void update_draft(Saving *saving)
{
    update_code_draft(saving);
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
    warn_of_no_draft(saving, why);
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
    if (saving->context->sources && sources_sync(saving->context->sources))
        edit_context_say(saving->context, "Took in a change from the disk");
    update_draft(saving);
}

bool saving_is_needed(const Saving *saving)
{
    const EditContext *context = saving->context;
    return document_is_unsaved(&context->document) ||
           (context->sources && sources_are_unsaved(context->sources));
}

SavingResult saving_save(Saving *saving)
{
    Document *document = &saving->context->document;
    Sources *sources = saving->context->sources;
    /* Code alone can be saved even while a file of the cart's data is damaged. */
    bool saves_data = !sources || document_is_unsaved(document);
    if ((saves_data && !merge_disk(saving, &saving->failure)) ||
        (sources && !sources_prepare(sources, &saving->failure)))
        return SAVING_FAILED;
    if (document_dispute(document) != ASSET_COUNT || (sources && sources_dispute(sources)))
        return SAVING_CONFLICT;
    if ((sources && !sources_save(sources, &saving->failure)) ||
        (saves_data && !saving->store->write(saving->store, document->rom, &saving->failure)))
        return SAVING_FAILED;
    document_mark_saved(document);
    if (saving->context->stage)
        saving->context->stage->request(saving->context->stage, STAGE_RELOAD);
    update_draft(saving);
    edit_context_say(saving->context, "Saved");
    return SAVING_DONE;
}

void saving_discard(Saving *saving)
{
    Document *document = &saving->context->document;
    memcpy(document->rom, document->disk, ROM_SIZE);
    if (saving->context->sources)
        sources_discard(saving->context->sources);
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

const char *saving_offer_code_draft(Saving *saving, Span draft)
{
    bool differs;
    const char *why = code_draft_check(saving->context->sources, draft, &differs);
    if (!why && differs)
        buffer_append(&saving->offered_code, draft.at, draft.size);
    return why;
}

void saving_answer_draft(Saving *saving, bool restore)
{
    assert(saving->offered_draft.size > 0 || saving->offered_code.size > 0);
    Document *document = &saving->context->document;
    if (restore && saving->offered_code.size)
        code_draft_restore(saving->context->sources, span_of(&saving->offered_code));
    buffer_free(&saving->offered_code);
    if (restore && saving->offered_draft.size)
        draft_restore(document, saving->offered_draft.data, saving->offered_draft.size);
    buffer_free(&saving->offered_draft);
    document_commit(document, saving->context->place);
    document->revision++; /* This has the draft rewritten or removed even if nothing changed. */
    update_draft(saving);
}

void saving_free(Saving *saving)
{
    buffer_free(&saving->offered_draft);
    buffer_free(&saving->offered_code);
}
