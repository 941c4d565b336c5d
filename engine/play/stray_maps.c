#include "play/stray_maps.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "platform/platform.h"

static bool lies_in(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, folder, name) && platform_kind(path) == ENTRY_FILE;
}

/* Tiled exports several layers as MAP_LAYER.csv. An input file has words in it, and these none. */
static bool is_layer_csv(const char *path)
{
    if (!path_ends_with(path, ".csv") || !strchr(path_name(path), '_'))
        return false;
    Buffer text = {0};
    bool is_layer = !platform_read(path, &text) && strchr(buffer_text(&text), ',') &&
                    strspn(text.data, "0123456789-,\r\n") == text.size;
    buffer_free(&text);
    return is_layer;
}

/* Gives what to say about the file, or NULL. */
static const char *advice_for(const char *path, bool has_tmx, bool has_csv)
{
    const char *name = path_name(path);
    bool is_tmx = path_ends_with(name, ".tmx");
    if (has_csv || strcmp(name, "map.tmx") == 0)
        return NULL;
    if (has_tmx)
        return is_tmx ? "this map is not used, as a cart has one map, map.tmx; put the levels side "
                        "by side in that"
                      : NULL;
    if (is_tmx)
        return "this map is not used; to use it, rename it to map.tmx";
    if (path_ends_with(name, ".tmj") || strcmp(name, "map.json") == 0)
        return "this map is not used, as Kabe does not read Tiled's JSON; in Tiled, save it as "
               "map.tmx";
    if (is_layer_csv(path))
        return "this layer is not used; in Tiled, save the whole map as map.tmx, and Kabe merges "
               "its layers";
    return NULL;
}

static void warn_in_folder(const char *folder, const KabeHost *host)
{
    Listing listing = {0};
    bool has_tmx = lies_in(folder, "map.tmx"), has_csv = lies_in(folder, "map.csv");
    const char *advice = NULL;
    char path[PATH_SIZE];
    platform_list(*folder ? folder : ".", &listing);
    for (size_t i = 0; !advice && i < listing.count; i++)
        if (path_join(path, folder, listing.names[i]))
            advice = advice_for(path, has_tmx, has_csv);
    if (advice)
        message_warn(host, path, 0, "%s", advice);
    listing_free(&listing);
}

/* Many .p8 carts may share a folder, so only a map that is named for this one counts. */
static void warn_beside_pico8(const char *cart, const KabeHost *host)
{
    char own[PATH_SIZE], path[PATH_SIZE];
    snprintf(own, sizeof own, "%.*s.tmx", (int)strcspn(path_name(cart), "."), path_name(cart));
    const char *const names[] = {"map.tmx", own};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (path_beside(path, cart, names[i]) && platform_kind(path) == ENTRY_FILE) {
            message_warn(host, path, 0,
                         "this map is not used, as a .p8 cart holds its own; make a folder with "
                         "kabe convert, and put "
                         "map.tmx there in place of map.csv");
            return;
        }
    }
}

void stray_maps_warn(const char *cart, const KabeHost *host)
{
    char folder[PATH_SIZE];
    EntryKind kind = platform_kind(cart);
    if (kind == ENTRY_FOLDER)
        warn_in_folder(cart, host);
    else if (kind == ENTRY_FILE && !path_ends_with(cart, ".lua"))
        warn_beside_pico8(cart, host);
    else if (kind == ENTRY_FILE && path_parent(folder, sizeof folder, cart))
        warn_in_folder(folder, host);
}
