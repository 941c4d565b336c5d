/* One file of a cart's code while it is edited: its text, and what the disk holds. */
#ifndef KABE_SOURCE_FILE_H
#define KABE_SOURCE_FILE_H

#include "base/paths.h"
#include "editors/code/text_buffer.h"

typedef struct {
    char path[PATH_SIZE];
    TextBuffer text; /* of a .p8 file, its code alone */
    Buffer disk;     /* the same part, as last read */
    uint64_t stamp;
    int first_line; /* the number that the text's first line has in the file */
    bool disputed;  /* changed both here and on the disk */
    int top, left;  /* the first line in view, and the first pixel of a very long one */
} SourceFile;

/* A file that is missing opens empty. Call source_file_close() either way. */
bool source_file_open(SourceFile *file, const char *path, CodeLanguage language,
                      KabeMessage *error);
void source_file_close(SourceFile *file);

bool source_file_is_unsaved(const SourceFile *file);
/* Reads the disk. A change there is taken in as a step of the history, unless the text has changed
 * too, which makes it disputed. */
bool source_file_merge(SourceFile *file, KabeMessage *error);
void source_file_settle(SourceFile *file, bool keep_mine);
/* Appends the file as the disk holds it, with the text in place of its code. */
bool source_file_compose(const SourceFile *file, Buffer *out, KabeMessage *error);
bool source_file_save(SourceFile *file, KabeMessage *error);

#endif
