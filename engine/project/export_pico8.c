#include "project/export_pico8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/map_objects.h"
#include "cart/packed_code.h"
#include "lang/diagnose/tree_search.h"
#include "play/demos.h"
#include "play/disk.h"
#include "project/cart_save.h"
#include "project/pico8_library.h"

enum { MOST_FILES = 128 };

typedef struct {
    char name[PATH_SIZE]; /* as require() has it */
    Source code;
    Tree tree;
} ExportedCode;

typedef struct {
    KabeHost host;
    Cart cart;
    ExportedCode *files[MOST_FILES];   /* the main one, then the modules */
    const Tree *trees[MOST_FILES + 1]; /* theirs, and then that of the objects */
    int file_count;
    ExportedCode objects;
    Pico8Library library;
    int complaints;
} Pico8Export;

static void complain(void *user, const KabeMessage *message)
{
    ((Pico8Export *)user)->complaints++;
    terminal_message(message);
}

/* Reading */

static ExportedCode *add_file(Pico8Export *job, const char *name, KabeMessage *error)
{
    ExportedCode *file = job->file_count < MOST_FILES ? calloc(1, sizeof *file) : NULL;
    if (!file) {
        message_fail(error, job->cart.path, 0, "this cart requires too many files for PICO-8");
        return NULL;
    }
    snprintf(file->name, sizeof file->name, "%s", name);
    job->trees[job->file_count] = &file->tree;
    return job->files[job->file_count++] = file;
}

typedef struct {
    Pico8Export *job;
    const Tree *tree;
    KabeMessage *error;
} RequireSearch;

static bool read_module(const RequireSearch *search, const char *name)
{
    Pico8Export *job = search->job;
    for (int i = 1; i < job->file_count; i++)
        if (strcmp(job->files[i]->name, name) == 0)
            return true;
    ExportedCode *file = add_file(job, name, search->error);
    return file && cart_load_module(&file->code, &job->host, job->cart.path, name, search->error) &&
           tree_parse(&file->tree, &file->code, DIALECT_LUA, search->error);
}

/* Returns true, which ends the search, for an error. */
static bool follow_require(const Node *node, void *user)
{
    const RequireSearch *search = user;
    char name[PATH_SIZE];
    if (node->kind != N_CALL || !pico8_name_of(node->callee, name) || strcmp(name, "require") != 0)
        return false;
    const Node *argument = node->arguments;
    const char *text = search->tree->source->text.data + (argument ? argument->start : 0);
    if (!argument || argument->kind != N_STRING || *text == '[') {
        KabeMessage message;
        message_fail(&message, "", 0, "only a module that is named in quotes can go to PICO-8");
        tree_point_at_node(search->tree, node, &message);
        complain(search->job, &message);
        return false;
    }
    snprintf(name, sizeof name, "%.*s", (int)(argument->end - argument->start - 2), text + 1);
    bool done = read_module(search, name);
    if (!done && !search->error->file[0])
        tree_point_at_node(search->tree, node, search->error);
    return !done;
}

static bool read_code(Pico8Export *job, KabeMessage *error)
{
    ExportedCode *first = add_file(job, "", error);
    if (!first)
        return false;
    first->code = job->cart.code;
    job->cart.code = (Source){0};
    if (!tree_parse(&first->tree, &first->code, job->cart.dialect, error))
        return false;
    for (int i = 0; job->cart.dialect == DIALECT_LUA && i < job->file_count; i++)
        if (tree_find(job->trees[i]->main, follow_require,
                      &(RequireSearch){job, job->trees[i], error}))
            return false;
    return true;
}

/* The map's objects */

static bool write_value(Buffer *out, const MapField *field)
{
    if (field->kind == MAP_FIELD_TEXT)
        return pico8_write_string(out, field->text);
    if (field->kind == MAP_FIELD_NUMBER)
        return pico8_write_number(out, field->number);
    buffer_puts(out, field->kind == MAP_FIELD_TABLE ? "{" : field->number != 0 ? "true" : "false");
    return true;
}

static bool is_plain_name(const Tree *tree, const char *name)
{
    const Name *known = tree_find_name(tree, name, strlen(name));
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")] && (!known || known->kind == T_NAME);
}

/* They become one more file of code, so that their properties count as words of the cart. */
static bool read_objects(Pico8Export *job, KabeMessage *error)
{
    Buffer *out = &job->objects.code.text;
    bool is_whole = true;
    int depth = 0;
    source_mark(&job->objects.code, "map.tmx", 1);
    buffer_puts(out, "function kabe_objects() return {\n");
    Span rest = span_of(&job->cart.objects);
    for (MapField field; map_field_take(&rest, &field);) {
        if (field.kind == MAP_FIELD_END) {
            buffer_puts(out, --depth ? "}," : "},\n");
            continue;
        }
        if (*field.name && is_plain_name(job->trees[0], field.name)) {
            buffer_printf(out, "%s=", field.name);
        } else if (*field.name) {
            buffer_put(out, '[');
            is_whole &= pico8_write_string(out, field.name);
            buffer_puts(out, "]=");
        }
        is_whole &= write_value(out, &field);
        depth += field.kind == MAP_FIELD_TABLE;
        buffer_puts(out, field.kind == MAP_FIELD_TABLE ? "" : ",");
    }
    buffer_puts(out, "} end\n");
    if (!is_whole) {
        message_fail(error, "map.tmx", 0,
                     "PICO-8 cannot hold some numbers or characters of these objects");
        complain(job, error);
    }
    job->trees[job->file_count] = &job->objects.tree;
    return tree_parse(&job->objects.tree, &job->objects.code, DIALECT_PICO8, error);
}

static bool choose_pieces(Pico8Export *job, KabeMessage *error)
{
    Buffer found = {0};
    pico8_find_lacks(job->trees, job->file_count, &found);
    const NameUse *uses = (const NameUse *)found.data;
    size_t count = found.size / sizeof *uses;
    bool has_objects = false;
    for (size_t i = 0; i < count; i++)
        has_objects |= strcmp(uses[i].name, "mapobjects") == 0;
    bool done = (!has_objects || read_objects(job, error)) &&
                pico8_library_open(&job->library, job->trees, job->file_count + has_objects, error);
    for (size_t i = 0; done && i < count; i++) {
        if (pico8_library_want(&job->library, uses[i].name))
            continue;
        KabeMessage message;
        message_fail(&message, "", 0, "PICO-8 lacks %s, and Kabe has no version of it to add",
                     uses[i].name);
        tree_point_at_node(uses[i].tree, uses[i].node, &message);
        complain(job, &message);
    }
    buffer_free(&found);
    return done;
}

/* Writing */

/* What is added goes in a tab of its own, below the comments that PICO-8 puts on a label. */
static void write_code(Pico8Export *job, const char *path, CodeLayout layout, bool complains)
{
    Source *code = &job->cart.code;
    source_free(code);
    source_mark(code, path, 1);
    Pico8Writer writer = {&code->text, layout, complains ? complain : NULL, job};
    pico8_write_heading(&writer, job->trees[0]);
    size_t before = code->text.size;
    pico8_library_write(&job->library, writer.out,
                        layout == LAYOUT_TIGHT ? layout : LAYOUT_WITHOUT_COMMENTS);
    if (pico8_library_wants(&job->library, "mapobjects"))
        pico8_write_node(&writer, &job->objects.tree, job->objects.tree.main);
    for (int i = 1; i < job->file_count; i++) {
        buffer_puts(writer.out, "kabe_modules[");
        pico8_write_string(writer.out, job->files[i]->name);
        buffer_puts(writer.out, "]=function(...)\n");
        pico8_write_node(&writer, job->trees[i], job->trees[i]->main);
        buffer_puts(writer.out, "end\n");
    }
    buffer_puts(writer.out, code->text.size > before ? "-->8\n" : "");
    pico8_write_node(&writer, job->trees[0], job->trees[0]->main);
}

static bool is_too_long(Pico8Size size, const char *path)
{
    return size.characters > PACKED_CHARACTERS ||
           (path_ends_with(path, ".png") && size.packed > PACKED_ROOM);
}

static void print_tokens(const Pico8Export *job, int total, Pico8Size size)
{
    int shared = 0, own = total;
    for (int i = 0; i < job->library.piece_count; i++) {
        const LibraryPiece *piece = &job->library.pieces[i];
        int tokens = piece->is_wanted ? pico8_piece_tokens(&job->library, piece) : 0;
        if (piece->is_asked_for)
            terminal_printf(STREAM_OUT, "  %5d tokens  %s\n", tokens, piece->name);
        shared += piece->is_asked_for ? 0 : tokens;
        own -= tokens;
    }
    if (shared)
        terminal_printf(STREAM_OUT, "  %5d tokens  what those are built from\n", shared);
    terminal_printf(STREAM_OUT, "  %5d tokens  the game itself\n", own);
    terminal_printf(STREAM_OUT, "  %5d/%d tokens; %zu/%d characters; %zu/%d bytes compressed\n",
                    total, PICO8_TOKENS, size.characters, PACKED_CHARACTERS, size.packed,
                    PACKED_ROOM);
}

static bool write_cart(Pico8Export *job, const char *path, KabeMessage *error)
{
    Cart *cart = &job->cart;
    write_code(job, path, LAYOUT_AS_WRITTEN, true);
    bool is_tight = is_too_long(pico8_measure(span_of(&cart->code.text)), path);
    if (is_tight)
        write_code(job, path, LAYOUT_TIGHT, false);
    Pico8Size size = pico8_measure(span_of(&cart->code.text));
    int tokens = pico8_count_tokens(&cart->code, error);
    bool was_lua = cart->dialect == DIALECT_LUA;
    cart->dialect = DIALECT_PICO8;
    buffer_truncate(&cart->objects, 0);
    if (tokens < 0 || !cart_save(cart, path, PACK_PXA, error))
        return false;
    terminal_printf(STREAM_OUT, "Wrote %s\n", path);
    print_tokens(job, tokens, size);
    if (is_tight)
        terminal_printf(STREAM_OUT, "Comments were left out, to make room.\n");
    if (was_lua)
        terminal_printf(STREAM_OUT, "Its numbers now wrap round at 32768, so play it through.\n");
    if (tokens > PICO8_TOKENS || is_too_long(size, path))
        return message_fail(error, path, 0, "this cart is too large for PICO-8");
    return job->complaints == 0 ||
           message_fail(error, path, 0, "this cart is not ready for PICO-8, for the reasons above");
}

static bool read_cart(Pico8Export *job, const Export *order, KabeMessage *error)
{
    const BundleRequest *request = order->request;
    char path[PATH_SIZE];
    if (request->title || request->id || request->extras.size)
        return message_fail(error, order->path, 0,
                            "--title, --id and --with mean nothing for a PICO-8 cart");
    if (!demo_resolve(request->files, request->cart, path))
        return message_fail(error, path, 0, "the path is too long");
    job->host = cart_files_host(request->files);
    if (!cart_load(&job->cart, &job->host, path, error) || !cart_restore_label(&job->cart, error))
        return false;
    return !disk_is_same_file(job->cart.path, order->path) ||
           message_fail(error, order->path, 0, "this is the cart itself; name another file");
}

static void free_file(ExportedCode *file)
{
    tree_free(&file->tree);
    source_free(&file->code);
}

bool export_pico8(const Export *order, KabeMessage *error)
{
    Pico8Export *job = calloc(1, sizeof *job);
    if (!job)
        return message_fail(error, order->path, 0, "not enough memory to pack this game");
    bool done = read_cart(job, order, error) && read_code(job, error) && choose_pieces(job, error);
    const char *why = done ? disk_make_parent(order->path) : NULL;
    done = done && (why ? message_fail(error, order->path, 0, "cannot write this file: %s", why)
                        : write_cart(job, order->path, error));
    for (int i = 0; i < job->file_count; i++) {
        free_file(job->files[i]);
        free(job->files[i]);
    }
    free_file(&job->objects);
    pico8_library_close(&job->library);
    cart_free(&job->cart);
    free(job);
    return done;
}
