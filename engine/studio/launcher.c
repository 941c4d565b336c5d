#include "studio/launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/palette.h"
#include "console/console.h"
#include "play/demos.h"
#include "play/timeout.h"
#include "ports/posix/clock.h"
#include "studio/panel.h"
#include "studio/shelf.h"

enum { PREVIEW_FRAMES = 45 };
#define PREVIEW_SECONDS 0.3

typedef struct {
    Shelf shelf;
    Buffer items; /* ShelfItem */
    bool *previewed;
    Files files; /* these two are for the preview being made */
    Kabe *kabe;
} Launcher;

static bool is_cart(const char *name)
{
    char main_file[PATH_SIZE];
    if (platform_kind(name) == ENTRY_FOLDER)
        return path_join(main_file, name, "main.lua") && platform_kind(main_file) == ENTRY_FILE;
    if (platform_kind(name) != ENTRY_FILE || !strcmp(name, "assets.p8"))
        return false;
    /* Beside a main.lua, other Lua files are its modules. */
    if (path_ends_with(name, ".lua"))
        return !strcmp(name, "main.lua") || platform_kind("main.lua") == ENTRY_MISSING;
    return path_ends_with(name, ".p8") || path_ends_with(name, ".p8.png") ||
           path_ends_with(name, ".p8.rom");
}

static void list_carts(Buffer *items)
{
    Demo demo;
    for (int i = 0; demo_at(i, &demo); i++) {
        ShelfItem item = {.bundled = true};
        snprintf(item.cart, sizeof item.cart, DEMO_PREFIX "%s", demo.name);
        snprintf(item.name, sizeof item.name, "%s", demo.name);
        snprintf(item.about, sizeof item.about, "%s", demo.about);
        buffer_append(items, &item, sizeof item);
    }
    Listing listing;
    platform_list(".", &listing);
    for (size_t i = 0; i < listing.count; i++) {
        ShelfItem item = {0};
        snprintf(item.cart, sizeof item.cart, "%s", listing.names[i]);
        snprintf(item.name, sizeof item.name, "%s", listing.names[i]);
        if (is_cart(listing.names[i]))
            buffer_append(items, &item, sizeof item);
    }
    listing_free(&listing);
}

/* A preview sees no saved data and, as the host has no write(), leaves none. */
static KabeRead read_for_preview(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    Launcher *launcher = user;
    return use == KABE_FILE_DATA ? KABE_READ_MISSING
                                 : files_read(&launcher->files, use, path, file);
}

static const char *end_preview(void *user)
{
    (void)user;
    return watchdog_verdict();
}

static void run_for_picture(Launcher *launcher, const Cart *cart, ShelfItem *item)
{
    double deadline = clock_now() + PREVIEW_SECONDS;
    bool running = console_start(launcher->kabe, cart, 0);
    if (!running)
        snprintf(item->about, sizeof item->about, "%s", kabe_error(launcher->kabe)->text);
    for (int i = 0; running && i < PREVIEW_FRAMES && clock_now() < deadline; i++)
        running = watchdog_step(launcher->kabe, NULL, PREVIEW_SECONDS) == KABE_RUNNING;
    kabe_pixels(launcher->kabe, item->picture);
}

static void preview(Launcher *launcher, ShelfItem *item)
{
    char path[PATH_SIZE];
    Cart cart = {0};
    KabeMessage error = {0};
    launcher->files = (Files){0};
    bool read = demo_resolve(&launcher->files, item->cart, path) &&
                cart_load(&cart, &launcher->kabe->host, path, &error);
    if (!read)
        snprintf(item->about, sizeof item->about, "%s", error.text);
    else if (!item->bundled)
        first_comment(buffer_text(&cart.code.text), item->about, sizeof item->about);
    item->picture = read ? malloc(sizeof(Colour[KABE_WIDTH * KABE_HEIGHT])) : NULL;
    if (item->picture && cart.has_label)
        for (size_t i = 0; i < COUNT_OF(cart.label); i++)
            item->picture[i] = palette_rgb[cart.label[i] % COUNT_OF(palette_rgb)];
    else if (item->picture)
        run_for_picture(launcher, &cart, item);
    cart_free(&cart);
    files_free(&launcher->files);
}

/* Only for what is on show, and a few at a time, so that a full folder does not hold up the keys.
 */
static void make_previews(Screen *screen)
{
    Launcher *launcher = (Launcher *)screen;
    Shelf *shelf = &launcher->shelf;
    double enough = clock_now() + 0.1;
    for (int i = 0; i < shelf->count; i++) {
        if (launcher->previewed[i] || !shelf_shows(shelf, i) || clock_now() > enough)
            continue;
        launcher->previewed[i] = true;
        preview(launcher, &shelf->items[i]);
    }
}

static void run_shelf(Launcher *launcher, Window *window)
{
    for (;;) {
        window_set_title(window, "Kabe");
        if (window_run(window, &launcher->shelf.screen) == SCREEN_QUIT)
            return;
        RunOptions options = options_default(launcher->shelf.picked);
        if (play_in_window(window, &options, NULL, true).outcome == SCREEN_QUIT)
            return;
    }
}

int launcher_run(void)
{
    Window *window = window_open(0, true, "maze");
    if (!window)
        return EXIT_CART;
    Launcher launcher = {0};
    list_carts(&launcher.items);
    int count = (int)(launcher.items.size / sizeof(ShelfItem));
    shelf_init(&launcher.shelf, (ShelfItem *)(void *)launcher.items.data, count);
    launcher.previewed = calloc((size_t)count + 1, sizeof *launcher.previewed);
    launcher.kabe = kabe_create(
        &(KabeHost){.user = &launcher, .read = read_for_preview, .overdue = end_preview});
    if (launcher.kabe && launcher.previewed)
        launcher.shelf.screen.tick = make_previews;
    run_shelf(&launcher, window);

    for (int i = 0; i < count; i++)
        free(launcher.shelf.items[i].picture);
    free(launcher.previewed);
    buffer_free(&launcher.items);
    kabe_destroy(launcher.kabe);
    window_close(window);
    return 0;
}
