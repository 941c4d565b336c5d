/* A lexer for one line, which never fails. */
#ifndef KABE_SCAN_H
#define KABE_SCAN_H

#include "lang/parse/token.h"
#include "lang/services/services.h"

typedef struct {
    Dialect dialect;
    CodeState state;
    Span line;
    size_t at;
} Scan;

typedef struct {
    CodeKind kind;   /* every name is CODE_PLAIN */
    TokenKind token; /* T_PLUS stands for every sign that gives code no structure */
    size_t start, end;
    bool is_open; /* a string or a comment that goes on to the end of the line */
} ScanPiece;

/* Returns false at the end of the line, when `state` is that of the next. */
bool scan_next(Scan *scan, ScanPiece *piece);

#endif
