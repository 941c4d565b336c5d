/* Unsaved work as bytes, to be offered back after a crash. docs/editors.md gives the format. */
#ifndef KABE_DRAFT_H
#define KABE_DRAFT_H

#include "editors/document.h"

void draft_write(const Document *document, Buffer *out);
/* Lays the draft over the document; a part that has changed on the disk since is disputed.
 * Returns NULL, or why it cannot be read, and then changes nothing. */
const char *draft_restore(Document *document, const void *bytes, size_t size);

#endif
