/* The services that look at one line. */
#include <string.h>

#include "lang/services/lua_docs.h"
#include "lang/services/scan.h"

static Span text_of(const Scan *scan, size_t start, size_t end)
{
    return (Span){scan->line.at + start, end - start};
}

/* `before` holds the two pieces before the name, the nearer one first. */
static CodeKind kind_of_name(CodeLanguage language, const Scan *scan, const ScanPiece *name,
                             const ScanPiece before[2])
{
    bool is_field = before[0].token == T_DOT || before[0].token == T_COLON;
    size_t start = is_field && before[1].token == T_NAME ? before[1].start : name->start;
    Span whole = text_of(scan, start, name->end), rest = span_after(scan->line, name->end);
    while (rest.size && *rest.at == ' ')
        rest = span_after(rest, 1);
    bool is_assigned = span_starts(rest, "=") && !span_starts(rest, "==");
    if (!is_assigned && before[0].token != T_LOCAL && (!is_field || start != name->start) &&
        (call_find(language.calls, whole, language.dialect) ||
         call_find(lua_library_docs, whole, language.dialect)))
        return CODE_BUILT_IN;
    return span_starts(rest, "(") || before[0].token == T_FUNCTION ? CODE_FUNCTION : CODE_PLAIN;
}

CodeState code_colour_line(CodeLanguage language, CodeState state, Span line, uint8_t *kinds)
{
    Scan scan = {language.dialect, state, line, 0};
    ScanPiece piece, before[2] = {{.token = T_EOF}, {.token = T_EOF}};
    if (kinds)
        memset(kinds, CODE_PLAIN, line.size);
    while (scan_next(&scan, &piece)) {
        if (!kinds)
            continue;
        if (piece.token == T_NAME)
            piece.kind = kind_of_name(language, &scan, &piece, before);
        memset(kinds + piece.start, (int)piece.kind, piece.end - piece.start);
        before[1] = before[0];
        before[0] = piece;
    }
    return scan.state;
}

static bool closes(TokenKind kind)
{
    return kind == T_END || kind == T_UNTIL || kind == T_ELSE || kind == T_ELSEIF ||
           kind == T_CLOSE_ROUND || kind == T_CLOSE_SQUARE || kind == T_CLOSE_CURLY;
}

static bool opens(TokenKind kind)
{
    return kind == T_THEN || kind == T_DO || kind == T_ELSE || kind == T_REPEAT ||
           kind == T_FUNCTION || kind == T_OPEN_ROUND || kind == T_OPEN_SQUARE ||
           kind == T_OPEN_CURLY;
}

CodeIndent code_indent_line(CodeLanguage language, CodeState state, Span line)
{
    Scan scan = {language.dialect, state, line, 0};
    CodeIndent indent = {0};
    int depth = 0, count = 0;
    bool in_short_if = false;
    for (ScanPiece piece; scan_next(&scan, &piece); count++) {
        TokenKind kind = piece.token;
        in_short_if = kind == T_IF || (in_short_if && kind != T_THEN && kind != T_DO);
        indent.closes |= count == 0 && closes(kind);
        if (kind != T_ELSE || !in_short_if)
            depth = max_int(depth - closes(kind), 0) + opens(kind);
    }
    indent.opens = depth > 0;
    return indent;
}
