/* Unsaved code as bytes, to be offered back after a crash. docs/editors.md gives the format. */
#ifndef KABE_CODE_DRAFT_H
#define KABE_CODE_DRAFT_H

#include "editors/code/sources.h"

void code_draft_write(const Sources *sources, Buffer *out);
/* Opens the draft's files, and says whether it `differs` from them. Returns NULL, or why it cannot
 * be read. */
const char *code_draft_check(Sources *sources, Span draft, bool *differs);
/* Takes a draft that passed the check. A file that has changed on the disk since is disputed. */
void code_draft_restore(Sources *sources, Span draft);

#endif
