#include "project/bundle_make.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/message.h"
#include "base/palette.h"
#include "base/text.h"
#include "media/media.h"
#include "play/bundle.h"
#include "play/demos.h"
#include "play/disk.h"
#include "play/timeout.h"
#include "project/cart_save.h"
#include "project/gathering.h"
#include "ui/terminal.h"

#define TITLE_SECTION "__meta:title__"

enum { TITLE_SIZE = 160, LONGEST_COMMENT_TITLE = 64, TRIAL_FRAMES = 60, TRIAL_SECONDS = 2 };

typedef struct {
    Gathering gathering;
    Cart cart;
    char name[PATH_SIZE];
    char title[TITLE_SIZE];
    uint32_t icon[PICTURE_PIXELS];
} Making;

/* The name, the id and the title */

static void take_name(Making *making)
{
    static const char *const endings[] = {".png", ".rom", ".p8", ".lua"};
    char home[PLATFORM_PATH_SIZE], *name = making->name;
    disk_cart_home(making->cart.path, home);
    snprintf(name, sizeof making->name, "%s", path_name(home));
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strlen(name) > strlen(endings[i]) && path_ends_with(name, endings[i]))
            name[strlen(name) - strlen(endings[i])] = '\0';
}

/* The size of a name such as "snake_v1.2" without its version. */
static size_t size_without_version(const char *name)
{
    size_t size = strlen(name), end = size;
    while (end > 0 && (isdigit((unsigned char)name[end - 1]) || name[end - 1] == '.'))
        end--;
    if (end == size)
        return size;
    end -= end > 0 && tolower((unsigned char)name[end - 1]) == 'v';
    return end > 1 && strchr("-_ ", name[end - 1]) ? end - 1 : size;
}

/* Players' saved data is found by this, so the same name must always give the same id. */
static void id_of_name(char id[BUNDLE_ID_SIZE], const char *name)
{
    enum { MOST_KEPT = 48 };
    size_t size = size_without_version(name), kept = 0;
    for (size_t i = 0; i < size && kept < MOST_KEPT; i++) {
        char letter[] = {(char)tolower((unsigned char)name[i]), '\0'};
        if (bundle_is_id(letter))
            id[kept++] = letter[0];
    }
    id[kept] = '\0';
    /* The hash keeps names apart that differ only in what was left out. */
    if (kept < size || kept == 0)
        snprintf(id + kept, BUNDLE_ID_SIZE - kept, "-%08x", (unsigned)hash_fnv32(name, size));
}

static Span first_line(const char *text)
{
    return span_trim((Span){text, strcspn(text, "\r\n")});
}

/* By PICO-8's custom, a comment on the first line is the title. A sentence there is not. */
static Span title_in_comment(const char *code)
{
    if (!text_starts_with(code, "--"))
        return (Span){"", 0};
    Span line = first_line(code + strspn(code, "-[=*# "));
    while (line.size > 0 && strchr("-]=*# ", line.at[line.size - 1]))
        line.size--;
    bool is_title =
        line.size > 0 && line.size <= LONGEST_COMMENT_TITLE && line.at[line.size - 1] != '.';
    return is_title ? line : (Span){"", 0};
}

static void set_title(Making *making, Span title)
{
    if (title.size == 0)
        return;
    Buffer clean = {0};
    terminal_clean(&clean, title.at, title.size);
    size_t size = clean.size < TITLE_SIZE ? clean.size : TITLE_SIZE - 1;
    while (size > 0 && (clean.data[size] & 0xc0) == 0x80)
        size--; /* That would be half a character. */
    snprintf(making->title, TITLE_SIZE, "%.*s", (int)size, buffer_text(&clean));
    buffer_free(&clean);
}

/* Each of these replaces the one before. */
static void take_title(Making *making)
{
    set_title(making, first_line(making->name));
    set_title(making, title_in_comment(buffer_text(&making->cart.code.text)));
    const char *section = strstr(buffer_text(&making->cart.other_sections), TITLE_SECTION);
    if (section && (section = strchr(section, '\n')))
        set_title(making, first_line(section + 1));
}

/* A short run with no input shows the game's first picture, and what it reads as it starts. */

static KabeRead on_read(void *making, KabeFileUse use, const char *path, KabeFile *file)
{
    return gathering_read(&((Making *)making)->gathering, use, path, file);
}

static void on_command(void *making, const char *name, const char *argument)
{
    if (strcmp(name, "set_title") == 0)
        set_title(making, first_line(argument));
}

static void run_trial(Making *making, const char *cart)
{
    Kabe *kabe = timeout_create_console(&(KabeHost){
        .user = making, .read = on_read, .command = on_command, .overdue = timeout_overdue});
    if (kabe && kabe_load(kabe, cart, 0)) {
        double end = platform_now() + TRIAL_SECONDS;
        for (int frame = 0; frame < TRIAL_FRAMES && platform_now() < end; frame++)
            if (timeout_step(kabe, NULL, TRIAL_SECONDS) != KABE_RUNNING)
                break;
        kabe_pixels(kabe, making->icon);
    }
    kabe_destroy(kabe);
}

static void take_label(Making *making)
{
    for (size_t i = 0; making->cart.has_label && i < PICTURE_PIXELS; i++)
        making->icon[i] = palette_rgb[making->cart.label[i]];
}

/* The files */

static bool add_extra(Gathering *gathering, const char *name, KabeMessage *error)
{
    KabeFile file = {0};
    KabeRead result = gathering_read(gathering, KABE_FILE_BESIDE, name, &file);
    free(file.bytes);
    if (result != KABE_READ_OK)
        return message_fail(error, name, 0, "cannot add this to the game: %s",
                            result == KABE_READ_FAILED   ? file.why
                            : result == KABE_READ_FOLDER ? "it is a folder; name its files"
                                                         : "there is no such file");
    bool has_code = path_ends_with(name, ".lua") || path_ends_with(name, ".p8") ||
                    path_ends_with(name, ".p8.png") || path_ends_with(name, ".p8.rom");
    return !has_code || gathering_add_cart(gathering, name, error);
}

static bool gather(Making *making, const Buffer *extras, KabeMessage *error)
{
    Gathering *gathering = &making->gathering;
    const char *cart = path_name(gathering->home);
    bool done = gathering_add_cart(gathering, cart, error);
    for (size_t at = 0; done && at < extras->size; at += strlen(extras->data + at) + 1)
        done = add_extra(gathering, extras->data + at, error);
    if (!done) {
        gathering_locate(gathering, error);
        return false;
    }
    gathering_guess(gathering);
    run_trial(making, cart);
    if (gathering->is_too_large)
        return message_fail(error, gathering->home, 0,
                            "this game's files are over the limit of 32 MiB for an export");
    if (gathering->has_guessed)
        terminal_say(STREAM_ERROR,
                     "kabe: this game computes the names of some files as it runs. If one is "
                     "missing from the list, add it with --with FILE.\n");
    return true;
}

static bool pack(Making *making, const BundleRequest *request, Buffer *out, KabeMessage *error)
{
    char id[BUNDLE_ID_SIZE];
    id_of_name(id, making->name);
    if (request->title)
        set_title(making, first_line(request->title));
    take_label(making);
    Buffer icon = {0};
    const Buffer *files = &making->gathering.kept;
    media_png(&icon, making->icon, 1);
    bundle_put_head(out, &(Bundle){.cart = path_name(making->cart.path),
                                   .title = making->title,
                                   .id = request->id ? request->id : id,
                                   .icon = span_of(&icon)});
    buffer_append(out, files->data, files->size);
    bool failed = icon.failed || files->failed || out->failed;
    buffer_free(&icon);
    return !failed || message_fail(error, request->cart, 0, "not enough memory to pack this game");
}

bool bundle_make(const BundleRequest *request, Buffer *out, KabeMessage *error)
{
    char path[PATH_SIZE];
    if (!demo_resolve(request->files, request->cart, path))
        return message_fail(error, path, 0, "the path is too long");
    Making *making = calloc(1, sizeof *making);
    if (!making)
        return message_fail(error, path, 0, "not enough memory to pack this game");
    KabeHost host = cart_files_host(request->files);
    bool done =
        cart_load(&making->cart, &host, path, error) && cart_restore_label(&making->cart, error);
    if (done) {
        making->gathering.files = request->files;
        memcpy(making->gathering.home, making->cart.path, PATH_SIZE);
        take_name(making);
        take_title(making);
        done = gather(making, &request->extras, error) && pack(making, request, out, error);
    }
    gathering_free(&making->gathering);
    cart_free(&making->cart);
    free(making);
    return done;
}
