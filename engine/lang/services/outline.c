#include "lang/services/outline.h"

#include <stdio.h>
#include <string.h>

#include "lang/services/lua_docs.h"

bool outline_same_text(Span a, Span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}

void outline_copy_text(char *to, size_t capacity, const Buffer *text)
{
    size_t size = text->size < capacity ? text->size : capacity - 1;
    while (size > 0 && size < text->size && (text->data[size] & 0xc0) == 0x80)
        size--;
    memcpy(to, buffer_text(text), size);
    to[size] = '\0';
}

static void add_word(Outline *outline, Word word)
{
    buffer_append(&outline->storage, &word, sizeof word);
    outline->count++;
}

/* `cursor` is the cursor's place in this line, and may lie outside it. */
static void read_line(Outline *outline, Scan *scan, Word word, ptrdiff_t cursor)
{
    bool continues_prose = scan->state != 0;
    outline->in_prose |= continues_prose && cursor == 0;
    for (ScanPiece piece; scan_next(scan, &piece);) {
        ptrdiff_t start = (ptrdiff_t)piece.start, end = (ptrdiff_t)piece.end;
        bool is_directive = piece.kind == CODE_DIRECTIVE;
        bool is_prose = piece.kind == CODE_COMMENT || piece.kind == CODE_STRING || is_directive;
        outline->in_prose |=
            is_prose && start < cursor && cursor < end + (piece.is_open || is_directive);
        outline->has_includes |= is_directive;
        if (piece.kind == CODE_COMMENT)
            continue;
        if (start < cursor)
            outline->at = outline->count;
        word.text = (Span){scan->line.at + start, piece.end - piece.start};
        word.token = piece.token;
        add_word(outline, word);
    }
}

static void read_file(Outline *outline, int file)
{
    Span text = outline->cart->files[file].text, rest = text;
    Scan scan = {.dialect = outline->cart->language.dialect};
    bool has_cursor = file == outline->cursor.file;
    if (has_cursor)
        outline->at = outline->count;
    add_word(outline, (Word){{text.at, 0}, T_EOF, .file = file});
    int line = 1;
    for (; span_take_line(&rest, &scan.line, false); line++) {
        ptrdiff_t cursor = has_cursor ? text.at + outline->cursor.offset - scan.line.at : -1;
        scan.at = 0;
        read_line(outline, &scan, (Word){.file = file, .line = line}, cursor);
    }
    outline->in_prose |= has_cursor && scan.state != 0 && outline->cursor.offset == text.size;
    add_word(outline, (Word){{text.at, 0}, T_EOF, .file = file, .line = line});
}

bool outline_read(Outline *outline, const CodeCart *cart, CodeCursor cursor)
{
    *outline = (Outline){.cart = cart, .cursor = cursor};
    if (cursor.file < 0 || cursor.file >= cart->file_count ||
        cursor.offset > cart->files[cursor.file].text.size)
        return false;
    add_word(outline, (Word){.token = T_EOF});
    for (int file = 0; file < cart->file_count; file++)
        read_file(outline, file);
    add_word(outline, (Word){.token = T_EOF});
    if (outline->storage.failed)
        return false;
    outline->words = (Word *)outline->storage.data;
    outline_find_scopes(outline);
    return true;
}

void outline_free(Outline *outline)
{
    buffer_free(&outline->storage);
}

CodeRange outline_range(const Outline *outline, int word)
{
    const Word *found = &outline->words[word];
    uint32_t start = (uint32_t)(found->text.at - outline->cart->files[found->file].text.at);
    return (CodeRange){found->file, start, start + (uint32_t)found->text.size};
}

int outline_word_at_cursor(const Outline *outline)
{
    uint32_t offset = outline->cursor.offset;
    for (int word = outline->at + 1; word >= outline->at; word--) {
        TokenKind token = outline->words[word].token;
        if (token != T_NAME && token != T_STRING && (token < T_AND || token > T_WHILE))
            continue;
        CodeRange range = outline_range(outline, word);
        if (range.start <= offset && offset <= range.end)
            return word;
    }
    return 0;
}

int outline_next_local(const Outline *outline, LocalWalk *walk)
{
    while (!walk->local && outline->has_includes && ++walk->file_end < outline->count) {
        const Word *end = &outline->words[walk->file_end];
        if (end->token == T_EOF && end->file != outline->cursor.file)
            walk->local = end->locals;
    }
    int local = walk->local;
    walk->local = outline->words[local].previous;
    return local;
}

Span outline_table_name(const Outline *outline, int word)
{
    const Word *name = &outline->words[word];
    return name->role == ROLE_VARIABLE && name->owner ? outline->words[name->owner].text
                                                      : name->text;
}

static int find_local(const Outline *outline, int word)
{
    LocalWalk walk = {outline->words[word].locals, 0};
    for (int local; (local = outline_next_local(outline, &walk));)
        if (outline_same_text(outline->words[local].text, outline->words[word].text))
            return local;
    return 0;
}

bool outline_is_local(const Outline *outline, const Word *word)
{
    enum { MOST_LOCALS = 1000 }; /* Lua allows fewer, and the limit keeps the time linear. */
    const Word *local = &outline->words[word->locals];
    for (int i = 0; i < MOST_LOCALS && local->role; i++, local = &outline->words[local->previous])
        if (outline_same_text(local->text, word->text))
            return true;
    return false;
}

/* How good a definition of `use` this word of the same name is, or 0 if it is none. */
static int merit_of(const Outline *outline, const Word *word, const Word *use)
{
    if (use->role == ROLE_FIELD) {
        bool same_table = use->owner && outline_same_text(outline_table_name(outline, use->owner),
                                                          outline_table_name(outline, word->owner));
        return 1 + (word->parameters != 0) + 2 * same_table;
    }
    if (outline_is_local(outline, word))
        return 0;
    const Word *block = &outline->words[word->opener];
    bool in_init = block->token == T_FUNCTION && span_is(block[1].text, "_init");
    return word->parameters ? 4 : !word->opener ? 3 : 1 + in_init;
}

int outline_definition(const Outline *outline, int word)
{
    const Word *use = &outline->words[word];
    if (use->role == ROLE_LOCAL || use->role == ROLE_NONE)
        return use->role == ROLE_LOCAL ? word : 0;
    int best = use->role == ROLE_VARIABLE ? find_local(outline, word) : 0, best_merit = 0;
    if (best || (use->role == ROLE_VARIABLE && use->owner))
        return best ? best : use->owner;
    for (int i = 1; i < outline->count; i++) {
        const Word *other = &outline->words[i];
        if (!other->is_set || other->role != use->role ||
            !outline_same_text(other->text, use->text))
            continue;
        int merit = merit_of(outline, other, use);
        best = merit > best_merit ? i : best;
        best_merit = max_int(merit, best_merit);
    }
    return best;
}

const CallDoc *outline_built_in(const Outline *outline, int word)
{
    CodeLanguage language = outline->cart->language;
    const Word *name = &outline->words[word];
    if (name->role == ROLE_VARIABLE) {
        const CallDoc *call = call_find(language.calls, name->text, language.dialect);
        return call ? call : call_find(lua_library_docs, name->text, language.dialect);
    }
    if (name->role != ROLE_FIELD)
        return NULL;
    Span table = name[-1].token == T_COLON ? (Span){"string", strlen("string")}
                                           : outline->words[name->owner].text;
    char whole[64];
    snprintf(whole, sizeof whole, "%.*s.%.*s", (int)table.size, table.size ? table.at : "",
             (int)name->text.size, name->text.at);
    return call_find(lua_library_docs, (Span){whole, strlen(whole)}, language.dialect);
}

void outline_signature(const Outline *outline, int word, Buffer *out)
{
    const Word *name = &outline->words[word];
    buffer_printf(out, "%.*s(", (int)name->text.size, name->text.at);
    for (const Word *part = &outline->words[name->parameters + 1];
         part->role == ROLE_LOCAL || part->token == T_DOTS; part += 2) {
        buffer_append(out, part->text.at, part->text.size);
        if (part[1].token != T_COMMA)
            break;
        buffer_puts(out, ", ");
    }
    buffer_put(out, ')');
}
