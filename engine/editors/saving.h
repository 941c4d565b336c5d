/* Saving the data and the code, taking in changes from the disk, and drafts that outlast a crash.
 */
#ifndef KABE_SAVING_H
#define KABE_SAVING_H

#include "editors/edit_context.h"
#include "editors/edit_store.h"
#include "project/draft_slot.h"

/* Start from {context, store}. */
typedef struct {
    EditContext *context;
    EditStore *store;
    KabeMessage failure;       /* why the last save failed */
    Buffer offered_draft;      /* empty unless the author has yet to answer about it */
    uint32_t drafted_revision; /* of the document, when the draft was last written */

    /* The same for the code, if the context has any. */
    const DraftSlot *code_draft;
    Buffer offered_code;
    uint64_t drafted_code; /* 0 until the draft is first brought up to date */
} Saving;

typedef enum { SAVING_DONE, SAVING_CONFLICT, SAVING_FAILED } SavingResult;

void saving_free(Saving *saving);

/* Takes in changes from the disk, and brings the draft up to date. */
void saving_sync(Saving *saving);
bool saving_is_needed(const Saving *saving);
SavingResult saving_save(Saving *saving);
/* Returns everything to what the disk holds. */
void saving_discard(Saving *saving);

/* Sets offered_draft if the draft differs from the disk. Returns NULL, or why it cannot be read. */
const char *saving_offer_draft(Saving *saving, const void *bytes, size_t size);
const char *saving_offer_code_draft(Saving *saving, Span draft);
/* One answer serves for both. */
void saving_answer_draft(Saving *saving, bool restore);

#endif
