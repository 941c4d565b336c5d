/* Reading a file through the host. */
#ifndef KABE_HOST_FILE_H
#define KABE_HOST_FILE_H

#include "base/plain_text.h"

/* The host may be NULL. `file->bytes` is for free(), whatever the result. */
static inline KabeRead host_read(const KabeHost *host, KabeFileUse use, const char *path,
                                 KabeFile *file)
{
    *file = (KabeFile){0};
    return host && host->read ? host->read(host->user, use, path, file) : KABE_READ_MISSING;
}

static inline Span span_of_file(const KabeFile *file)
{
    return (Span){file->bytes ? (const char *)file->bytes : "", file->size};
}

#endif
