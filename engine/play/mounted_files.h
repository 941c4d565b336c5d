/* A table of files in memory, read as a cart reads a folder on the disk. */
#ifndef KABE_MOUNTED_FILES_H
#define KABE_MOUNTED_FILES_H

#include "base/embedded.h"
#include "kabe.h"

/* A name may be in any case, and KABE_LISTING_NAME lists a folder. */
KabeRead mounted_files_read(const EmbeddedFile *table, const char *path, KabeFile *file);

#endif
