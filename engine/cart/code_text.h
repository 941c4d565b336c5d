/* Turning the lines of a file into a cart's code: characters, tabs and #include. */
#ifndef KABE_CODE_TEXT_H
#define KABE_CODE_TEXT_H

#include "base/plain_text.h"
#include "base/source.h"

/* Follows strings and comments from line to line. Start from {0}. */
typedef struct {
    enum { IN_CODE, IN_QUOTES, IN_LONG_STRING, IN_LONG_COMMENT, IN_COMMENT } within;
    char quote;
    size_t level;      /* of a long bracket */
    bool skips_spaces; /* after \z */
} CodeScanner;

/* Scans one line. With `out`, also appends it as clean UTF-8: bytes that are not UTF-8 count as
 * P8SCII or, in Lua, as Windows-1252, and unusual spaces become plain ones. */
void code_scan_line(CodeScanner *scanner, Span line, Dialect dialect, Buffer *out);

/* Appends `text`, which starts at `line` of `path`, with each #include replaced. */
bool code_append(Source *code, const KabeHost *host, Dialect dialect, const char *path, int line,
                 Span text, KabeMessage *error);

#endif
