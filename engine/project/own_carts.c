#include "project/own_carts.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "base/plain_text.h"
#include "play/disk.h"
#include "project/scaffold.h"

enum { MOST_RECENT = 100 };

extern const EmbeddedFile starter_files[];

static bool in_data_folder(const char *name, char path[PATH_SIZE])
{
    char folder[PLATFORM_PATH_SIZE];
    return platform_data_folder(folder) && path_join(path, folder, name);
}

bool own_carts_spare_path(const char *name, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    return in_data_folder("carts", folder) && !platform_make_folder(folder) &&
           path_join(path, folder, name);
}

bool own_carts_make_folder(const char *name, char path[PATH_SIZE], KabeMessage *error)
{
    const char *why = path_join(path, "", name) ? platform_make_folder(path) : "it is too long";
    return !why || (own_carts_spare_path(name, path) && !platform_make_folder(path)) ||
           message_fail(error, name, 0, "cannot make this folder: %s", why);
}

bool own_carts_start(const char *name, char path[PATH_SIZE], KabeMessage *error)
{
    return own_carts_make_folder(name, path, error) && scaffold_claim(path, error) &&
           scaffold_copy(starter_files, "", path, error) && scaffold_editor_help(path, error);
}

static bool list_path(RecentKind kind, char path[PATH_SIZE])
{
    return in_data_folder(kind == RECENT_CART ? "recent-carts.txt" : "recent-courses.txt", path);
}

/* A path stays listed while it is missing, as it may be on a drive that will come back. */
static void read_list(const char *list, Buffer *text)
{
    Buffer file = {0};
    KabeMessage ignored;
    if (platform_kind(list) == ENTRY_FILE && !platform_read(list, &file))
        text_read(span_of(&file), list, text, &ignored);
    buffer_free(&file);
}

void own_carts_remember(RecentKind kind, const char *path)
{
    char list[PATH_SIZE], home[PLATFORM_PATH_SIZE];
    if (!list_path(kind, list))
        return;
    disk_cart_home(path, home);
    Buffer old = {0}, text = {0};
    read_list(list, &old);
    buffer_printf(&text, "%s\n", home);
    Span rest = span_of(&old), line;
    for (int count = 1; count < MOST_RECENT && span_take_line(&rest, &line, false); count++)
        if (line.size != strlen(home) || memcmp(line.at, home, line.size) != 0)
            buffer_printf(&text, "%.*s\n", (int)line.size, line.at);
    if (!text.failed && strcmp(text.data, buffer_text(&old)) != 0 && !disk_make_parent(list))
        platform_write(list, text.data, text.size);
    buffer_free(&old);
    buffer_free(&text);
}

void own_carts_recall(RecentKind kind, Buffer *paths)
{
    char path[PATH_SIZE];
    Buffer text = {0};
    if (list_path(kind, path))
        read_list(path, &text);
    Span rest = span_of(&text), line;
    for (int count = 0; count < MOST_RECENT && span_take_line(&rest, &line, false); count++) {
        snprintf(path, sizeof path, "%.*s", (int)line.size, line.at);
        if (line.size > 0 && line.size < sizeof path && platform_kind(path) != ENTRY_MISSING)
            buffer_append(paths, path, strlen(path) + 1);
    }
    buffer_free(&text);
}
