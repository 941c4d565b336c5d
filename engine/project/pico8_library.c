#include "project/pico8_library.h"

#include <assert.h>
#include <string.h>

#include "base/embedded.h"
#include "lang/diagnose/tree_search.h"
#include "script/api/call_table.h"

#define OPTIONAL_PREFIX "kabe_if_"

extern const EmbeddedFile pico8_files[];

bool pico8_library_open(Pico8Library *library, const Tree *const *cart, int file_count,
                        KabeMessage *error)
{
    library->cart = cart;
    library->file_count = file_count;
    for (const EmbeddedFile *file = pico8_files; file->path; file++) {
        source_mark(&library->source, file->path, 1);
        buffer_append(&library->source.text, file->bytes, file->size);
    }
    if (!tree_parse(&library->tree, &library->source, DIALECT_LUA, error))
        return false;
    for (Node *node = library->tree.main->body->statements; node; node = node->next) {
        assert(node->kind == N_ASSIGN && library->piece_count < MOST_PIECES);
        LibraryPiece *piece = &library->pieces[library->piece_count++];
        piece->statement = node;
        pico8_name_of(node->targets, piece->name);
    }
    return true;
}

void pico8_library_close(Pico8Library *library)
{
    tree_free(&library->tree);
    source_free(&library->source);
}

static int find_piece(const Pico8Library *library, const char *name)
{
    for (int i = 0; i < library->piece_count; i++)
        if (strcmp(library->pieces[i].name, name) == 0)
            return i;
    return -1;
}

/* As a name, or anywhere in a string, since a field may be set by way of one. */
static bool has_word(const Tree *tree, Span word)
{
    const char *text = buffer_text(&tree->source->text);
    for (const Token *token = (const Token *)tree->tokens.data; token->kind != T_EOF; token++) {
        bool may_hold = token->kind == T_STRING || token->end - token->start == word.size;
        for (size_t at = token->start; may_hold && at + word.size <= token->end; at++)
            if (memcmp(text + at, word.at, word.size) == 0)
                return true;
    }
    return false;
}

static bool is_left_out(const Pico8Library *library, const char *name)
{
    if (strncmp(name, OPTIONAL_PREFIX, strlen(OPTIONAL_PREFIX)) != 0)
        return false;
    for (const char *word = name + strlen(OPTIONAL_PREFIX); *word; word += *word == '_') {
        size_t size = strcspn(word, "_");
        for (int i = 0; i < library->file_count; i++)
            if (has_word(library->cart[i], (Span){word, size}))
                return false;
        word += size;
    }
    return true;
}

static void want_piece(Pico8Library *library, int index);

static bool want_named(const Node *node, void *library)
{
    char name[PICO8_NAME_SIZE];
    if (pico8_name_of(node, name))
        want_piece(library, find_piece(library, name));
    return false;
}

static void want_piece(Pico8Library *library, int index)
{
    LibraryPiece *piece = index < 0 ? NULL : &library->pieces[index];
    if (!piece || piece->is_wanted || is_left_out(library, piece->name))
        return;
    piece->is_wanted = true;
    tree_find(piece->statement, want_named, library);
}

/* A cart that names a whole library may reach any field of it. */
bool pico8_library_want(Pico8Library *library, const char *name)
{
    size_t size = strlen(name);
    bool found = false;
    for (int i = 0; i < library->piece_count; i++) {
        LibraryPiece *piece = &library->pieces[i];
        if (strncmp(piece->name, name, size) != 0 ||
            (piece->name[size] && piece->name[size] != '.'))
            continue;
        want_piece(library, i);
        found = piece->is_asked_for = true;
    }
    return found;
}

bool pico8_library_wants(const Pico8Library *library, const char *name)
{
    int index = find_piece(library, name);
    return index >= 0 && library->pieces[index].is_wanted;
}

/* Writing */

static bool names_variable(const Node *node, void *variable)
{
    return node->kind == N_NAME && node->variable == variable;
}

/* Whether the pieces use one of PICO-8's calls whose name the cart takes for something else. */
static bool must_keep(const Pico8Library *library, Variable *global)
{
    const char *name = global->name->text;
    bool is_taken = false, is_used = false;
    for (int i = 0; i < library->file_count; i++) {
        const Variable *same = tree_global_named(library->cart[i], name);
        is_taken |= same && same->is_given_value;
    }
    for (int i = 0; is_taken && i < library->piece_count; i++)
        is_used |= library->pieces[i].is_wanted &&
                   tree_find(library->pieces[i].statement, names_variable, global);
    return is_used && !global->is_given_value &&
           call_find(call_docs, (Span){name, strlen(name)}, DIALECT_PICO8);
}

void pico8_library_write(const Pico8Library *library, Buffer *out, CodeLayout layout)
{
    bool keeps_any = false;
    for (Variable *global = library->tree.globals; global; global = global->previous) {
        if (!must_keep(library, global))
            continue;
        buffer_printf(out, "%slocal %s=%s\n", keeps_any ? "" : "do\n", global->name->text,
                      global->name->text);
        keeps_any = true;
    }
    for (int i = 0; i < library->piece_count; i++)
        if (library->pieces[i].is_wanted)
            pico8_write_node(&(Pico8Writer){.out = out, .layout = layout}, &library->tree,
                             library->pieces[i].statement);
    buffer_puts(out, keeps_any ? "end\n" : "");
}

int pico8_piece_tokens(const Pico8Library *library, const LibraryPiece *piece)
{
    Source code = {0};
    KabeMessage error;
    pico8_write_node(&(Pico8Writer){.out = &code.text, .layout = LAYOUT_TIGHT}, &library->tree,
                     piece->statement);
    int tokens = pico8_count_tokens(&code, &error);
    source_free(&code);
    return tokens;
}
