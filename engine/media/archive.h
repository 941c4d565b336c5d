/* ZIP archives in memory, by way of minizip. */
#ifndef KABE_ARCHIVE_H
#define KABE_ARCHIVE_H

#include "base/embedded.h"
#include "base/span.h"

/* What archives may still unpack to. Those inside one another share one. */
typedef struct {
    size_t bytes, files;
} ArchiveRoom;

bool archive_is_zip(Span bytes);
/* Gives each file to `take`, with a tidy path that stays inside the archive's folder. Returns NULL,
 * or why the archive is refused; some of its files may have been given by then. */
const char *archive_read(Span bytes, ArchiveRoom *room,
                         void (*take)(void *user, const char *path, Span content), void *user);
/* The same files always give the same bytes. `out` must be empty, and has `failed` set if this
 * fails. */
void archive_write(Buffer *out, const EmbeddedFile *files);

#endif
