#include "project/gathering.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart.h"
#include "cart/host_file.h"
#include "kabe_debug.h"
#include "play/bundle.h"
#include "project/named_files.h"
#include "ui/terminal.h"

enum { DEEPEST_FOLDER = 8 };

/* A cart whose code has been read. Its modules count as part of it. */
typedef struct {
    char path[PATH_SIZE];
    NamedFiles named;
    size_t followed[WANT_KINDS]; /* how much of each list of names has been dealt with */
    Buffer modules;              /* a run of their paths */
} GatheredCart;

static size_t cart_count(const Gathering *gathering)
{
    return gathering->carts.size / sizeof(GatheredCart *);
}

static GatheredCart *cart_at(const Gathering *gathering, size_t index)
{
    return ((GatheredCart **)(void *)gathering->carts.data)[index];
}

/* Adds the text to a run of strings, unless it is there. */
static bool add_if_new(Buffer *run, const char *text)
{
    for (size_t at = 0; at < run->size; at += strlen(run->data + at) + 1)
        if (strcmp(run->data + at, text) == 0)
            return false;
    buffer_append(run, text, strlen(text) + 1);
    return !run->failed;
}

/* Reading */

static void keep(Gathering *gathering, const char *path, const KabeFile *file)
{
    EmbeddedFile kept;
    for (Span rest = span_of(&gathering->kept); bundle_take_file(&rest, &kept);)
        if (strcmp(kept.path, path) == 0)
            return;
    gathering->is_too_large |= gathering->kept.size + file->size > BUNDLE_LIMIT;
    if (!gathering->is_too_large)
        bundle_put_file(&gathering->kept, path, span_of_file(file));
}

KabeRead gathering_read(Gathering *gathering, KabeFileUse use, const char *path, KabeFile *file)
{
    char tidy[PATH_SIZE], on_disk[PATH_SIZE];
    if (use == KABE_FILE_DATA || !path_tidy(tidy, path) ||
        !path_beside(on_disk, gathering->home, tidy))
        return KABE_READ_MISSING;
    /* The first cart's folder confines all the others, as it does in play. */
    if (use == KABE_FILE_CART && strcmp(on_disk, gathering->home) != 0)
        use = KABE_FILE_BESIDE;
    KabeRead result = cart_files_read(gathering->files, use, on_disk, file);
    if (result == KABE_READ_OK && strcmp(path_name(tidy), KABE_LISTING_NAME) != 0)
        keep(gathering, tidy, file);
    return result;
}

static KabeRead on_read(void *gathering, KabeFileUse use, const char *path, KabeFile *file)
{
    return gathering_read(gathering, use, path, file);
}

static KabeHost host_of(Gathering *gathering)
{
    return (KabeHost){.user = gathering, .read = on_read};
}

void gathering_locate(const Gathering *gathering, KabeMessage *message)
{
    char on_disk[PATH_SIZE];
    if (message->file[0] && path_beside(on_disk, gathering->home, message->file))
        snprintf(message->file, sizeof message->file, "%s", on_disk);
}

static void warn(const Gathering *gathering, KabeMessage *message, const char *consequence)
{
    message->severity = KABE_WARNING;
    message_set_fix(message, "%s", consequence);
    gathering_locate(gathering, message);
    terminal_message(message);
}

/* Checking */

typedef struct {
    Gathering *gathering;
    KabeMessage *error;
    bool has_error;
} GatherCheck;

static KabeRead on_check_read(void *check, KabeFileUse use, const char *path, KabeFile *file)
{
    return gathering_read(((GatherCheck *)check)->gathering, use, path, file);
}

static void on_check_notice(void *user, const KabeMessage *message)
{
    GatherCheck *check = user;
    if (message->severity == KABE_ERROR && !check->has_error)
        *check->error = *message;
    check->has_error |= message->severity == KABE_ERROR;
}

static bool check_cart(Gathering *gathering, const char *path, KabeMessage *error)
{
    GatherCheck check = {.gathering = gathering, .error = error};
    Kabe *kabe =
        kabe_create(&(KabeHost){.user = &check, .read = on_check_read, .notice = on_check_notice});
    if (!kabe)
        return message_fail(error, path, 0, "there is not enough memory for a console");
    if (kabe_load(kabe, path, 0))
        kabe_debug_check(kabe);
    else
        on_check_notice(&check, kabe_error(kabe));
    kabe_destroy(kabe);
    return !check.has_error;
}

/* Names that are written out */

static bool add_module(Gathering *gathering, GatheredCart *cart, const char *name,
                       KabeMessage *error)
{
    KabeHost host = host_of(gathering);
    Source code = {0};
    /* One that is missing is built in, or else the check has refused the cart. */
    bool done = !add_if_new(&cart->modules, name) ||
                (cart_load_module(&code, &host, cart->path, name, error)
                     ? named_files_add(&cart->named, &gathering->words, &code, DIALECT_LUA, error)
                     : !error->file[0]);
    source_free(&code);
    return done;
}

static bool add_data(Gathering *gathering, const char *path, KabeMessage *error)
{
    KabeHost host = host_of(gathering);
    Cart *data = malloc(sizeof *data);
    if (!data)
        return message_fail(error, path, 0, "not enough memory to read this cart");
    bool done = cart_load_beside(data, &host, path, false, error);
    cart_free(data);
    free(data);
    return done;
}

static bool add_named(Gathering *gathering, GatheredCart *cart, Want want, const char *name,
                      KabeMessage *error)
{
    if (want == WANT_MODULE)
        return add_module(gathering, cart, name, error);
    KabeHost host = host_of(gathering);
    char path[PATH_SIZE];
    KabeRead found = cart_find(&host, cart->path, name, path, error);
    if (found == KABE_READ_OK)
        return want == WANT_CART ? gathering_add_cart(gathering, path, error)
                                 : add_data(gathering, path, error);
    /* cstore() may make a cart that does not exist yet. */
    if (want == WANT_CART || found == KABE_READ_FAILED) {
        snprintf(error->file, sizeof error->file, "%s", cart->path);
        warn(gathering, error, "The game is exported without it.");
    }
    return true;
}

/* Modules add to the lists as they are read. */
static bool follow_names(Gathering *gathering, GatheredCart *cart, KabeMessage *error)
{
    for (Want want = WANT_MODULE; want < WANT_LISTING; want++) {
        const Buffer *names = &cart->named.written[want];
        while (cart->followed[want] < names->size) {
            char name[PATH_SIZE];
            snprintf(name, sizeof name, "%s", names->data + cart->followed[want]);
            cart->followed[want] += strlen(names->data + cart->followed[want]) + 1;
            if (!add_named(gathering, cart, want, name, error))
                return false;
        }
    }
    return true;
}

static bool read_names(Gathering *gathering, GatheredCart *gathered, KabeMessage *error)
{
    KabeHost host = host_of(gathering);
    Cart *cart = malloc(sizeof *cart);
    if (!cart)
        return message_fail(error, gathered->path, 0, "not enough memory to read this cart");
    bool done =
        cart_load(cart, &host, gathered->path, error) &&
        named_files_add(&gathered->named, &gathering->words, &cart->code, cart->dialect, error);
    cart_free(cart);
    free(cart);
    return done;
}

bool gathering_add_cart(Gathering *gathering, const char *path, KabeMessage *error)
{
    char tidy[PATH_SIZE];
    if (!path_tidy(tidy, path))
        return message_fail(error, path, 0, "the path is too long");
    for (size_t i = 0; i < cart_count(gathering); i++)
        if (strcmp(cart_at(gathering, i)->path, tidy) == 0)
            return true;
    if (!check_cart(gathering, tidy, error))
        return false;
    GatheredCart *cart = calloc(1, sizeof *cart);
    if (cart)
        buffer_append(&gathering->carts, (void *)&cart, sizeof(GatheredCart *));
    if (!cart || gathering->carts.failed) {
        free(cart);
        return message_fail(error, path, 0, "not enough memory to read this cart");
    }
    memcpy(cart->path, tidy, sizeof tidy);
    return read_names(gathering, cart, error) && follow_names(gathering, cart, error);
}

/* Names that are computed */

/* Whether the words spell the name, whole or without one of the endings that it has. */
static bool is_spelt(const Gathering *gathering, const char *name, const char *const *endings)
{
    for (; *endings; endings++) {
        if (!path_ends_with(name, *endings))
            continue;
        char stem[PATH_SIZE];
        snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(*endings)), name);
        if (words_spell(&gathering->words, stem) || words_spell(&gathering->words, name))
            return true;
    }
    return false;
}

static bool is_listed(const Gathering *gathering, const GatheredCart *cart, const char *name)
{
    if (!path_ends_with(name, ".p8") && !path_ends_with(name, ".p8.png") &&
        !path_ends_with(name, ".p8.rom"))
        return false;
    char folder[PATH_SIZE], listed[PATH_SIZE];
    path_parent(folder, sizeof folder, name);
    const Buffer *names = &cart->named.written[WANT_LISTING];
    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1)
        if (path_tidy(listed, names->data + at) && strcmp(listed, folder) == 0)
            return true;
    return cart->named.computes[WANT_LISTING] && words_spell(&gathering->words, folder);
}

static void add_guess(Gathering *gathering, GatheredCart *cart, Want want, const char *name)
{
    char guess[3 * PATH_SIZE];
    snprintf(guess, sizeof guess, "%d\n%s\n%s", (int)want, cart->path, name);
    if (!add_if_new(&gathering->guesses, guess))
        return;
    KabeMessage error;
    size_t size_before = gathering->kept.size, carts_before = cart_count(gathering);
    if (add_named(gathering, cart, want, name, &error) && follow_names(gathering, cart, &error))
        return;
    if (cart_count(gathering) == carts_before)
        buffer_truncate(&gathering->kept, size_before);
    warn(gathering, &error, "The game will fail if it asks for this file.");
}

static void guess_file(Gathering *gathering, GatheredCart *cart, const char *name)
{
    static const char *const module_endings[] = {".lua", "/init.lua", NULL};
    static const char *const cart_endings[] = {".p8",  ".p8.png",   ".p8.rom",
                                               ".lua", "/main.lua", NULL};
    const bool *computes = cart->named.computes;
    char module[PATH_SIZE];
    /* With "./" before it, a dot in the name is not taken for a slash. */
    if (computes[WANT_MODULE] && is_spelt(gathering, name, module_endings) &&
        path_join(module, ".", name))
        add_guess(gathering, cart, WANT_MODULE, module);
    if ((computes[WANT_CART] || computes[WANT_DATA]) &&
        (is_spelt(gathering, name, cart_endings) || is_listed(gathering, cart, name)))
        add_guess(gathering, cart, computes[WANT_CART] ? WANT_CART : WANT_DATA, name);
}

/* `folder` is named from the cart's own. */
static void guess_in_folder(Gathering *gathering, GatheredCart *cart, const char *folder, int depth)
{
    char pattern[PATH_SIZE], path[PATH_SIZE];
    KabeFile listing = {0};
    if (depth < DEEPEST_FOLDER && path_join(pattern, folder, KABE_LISTING_NAME) &&
        path_beside(path, cart->path, pattern))
        gathering_read(gathering, KABE_FILE_BESIDE, path, &listing);
    for (Span rest = span_of_file(&listing), line; span_take_line(&rest, &line, false);) {
        char entry[PATH_SIZE], name[PATH_SIZE];
        bool is_folder = line.size > 0 && line.at[line.size - 1] == '/';
        snprintf(entry, sizeof entry, "%.*s", (int)line.size - is_folder, line.at);
        if (!path_join(name, folder, entry))
            continue;
        if (!is_folder)
            guess_file(gathering, cart, name);
        else if (words_spell(&gathering->words, name) || words_reach_into(&gathering->words, name))
            guess_in_folder(gathering, cart, name, depth + 1);
    }
    free(listing.bytes);
}

/* Each file that is added brings more words, so this goes round until it finds nothing new. */
void gathering_guess(Gathering *gathering)
{
    size_t size_before;
    do {
        size_before = gathering->guesses.size;
        for (size_t i = 0; i < cart_count(gathering); i++) {
            GatheredCart *cart = cart_at(gathering, i);
            const bool *computes = cart->named.computes;
            if (computes[WANT_MODULE] || computes[WANT_CART] || computes[WANT_DATA]) {
                gathering->has_guessed = true;
                guess_in_folder(gathering, cart, "", 0);
            }
        }
    } while (gathering->guesses.size > size_before && !gathering->is_too_large);
}

void gathering_free(Gathering *gathering)
{
    for (size_t i = 0; i < cart_count(gathering); i++) {
        GatheredCart *cart = cart_at(gathering, i);
        named_files_free(&cart->named);
        buffer_free(&cart->modules);
        free(cart);
    }
    buffer_free(&gathering->carts);
    buffer_free(&gathering->kept);
    buffer_free(&gathering->words);
    buffer_free(&gathering->guesses);
}
