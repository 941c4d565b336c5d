#include "studio/launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/palette.h"
#include "cart/cart.h"
#include "platform/platform.h"
#include "play/demos.h"
#include "play/timeout.h"
#include "studio/player.h"
#include "studio/shelf.h"

enum { PREVIEW_FRAMES = 45 };
#define PREVIEW_SECONDS 0.3

typedef struct {
    Shelf shelf;
    Window *window;
    Screen *player; /* while a cart plays */
    Buffer items;   /* ShelfItem */
    bool *previewed;
    CartFiles files; /* of the cart that is being previewed */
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
static KabeHost preview_host(Launcher *launcher)
{
    return (KabeHost){.user = &launcher->files,
                      .read = cart_files_read_without_saves,
                      .overdue = timeout_overdue};
}

static void run_for_picture(Launcher *launcher, const char *path, ShelfItem *item)
{
    double deadline = platform_now() + PREVIEW_SECONDS;
    bool running = kabe_load(launcher->kabe, path, 0);
    if (!running)
        snprintf(item->about, sizeof item->about, "%s", kabe_error(launcher->kabe)->text);
    for (int i = 0; running && i < PREVIEW_FRAMES && platform_now() < deadline; i++)
        running = timeout_step(launcher->kabe, NULL, PREVIEW_SECONDS) == KABE_RUNNING;
    kabe_pixels(launcher->kabe, item->picture);
}

static void preview(Launcher *launcher, ShelfItem *item)
{
    char path[PATH_SIZE];
    Cart cart = {0};
    KabeMessage error = {0};
    launcher->files = (CartFiles){0};
    KabeHost host = preview_host(launcher);
    bool read =
        demo_resolve(&launcher->files, item->cart, path) && cart_load(&cart, &host, path, &error);
    if (!read)
        snprintf(item->about, sizeof item->about, "%s", error.text);
    else if (!item->bundled)
        first_comment(buffer_text(&cart.code.text), item->about, sizeof item->about);
    item->picture = read ? malloc(sizeof(Colour[KABE_WIDTH * KABE_HEIGHT])) : NULL;
    if (item->picture && cart.has_label)
        for (size_t i = 0; i < COUNT_OF(cart.label); i++)
            item->picture[i] = palette_rgb[cart.label[i] % COUNT_OF(palette_rgb)];
    else if (item->picture)
        run_for_picture(launcher, path, item);
    cart_free(&cart);
    cart_files_free(&launcher->files);
}

/* It makes only a few at a time, and only for what is on show, so that a full folder does not hold
 * up the keys. */
static void make_previews(Screen *screen)
{
    Launcher *launcher = (Launcher *)screen;
    Shelf *shelf = &launcher->shelf;
    double enough = platform_now() + 0.1;
    for (int i = 0; i < shelf->count; i++) {
        if (launcher->previewed[i] || !shelf_shows(shelf, i) || platform_now() > enough)
            continue;
        launcher->previewed[i] = true;
        preview(launcher, &shelf->items[i]);
    }
}

static void play(Shelf *shelf, const char *cart)
{
    Launcher *launcher = (Launcher *)shelf;
    PlayerOptions options = {.run = run_options_default(cart), .can_leave = true};
    shelf->screen.opened = launcher->player = player_open(launcher->window, &options);
}

static void close_player(Launcher *launcher)
{
    if (launcher->player)
        player_close(launcher->player);
    launcher->player = NULL;
    window_set_title(launcher->window, "Kabe");
}

static void on_player_ended(Screen *screen, ScreenOutcome outcome)
{
    close_player((Launcher *)screen);
    if (outcome == SCREEN_QUIT)
        screen->outcome = SCREEN_QUIT;
}

Screen *launcher_open(Window *window)
{
    Launcher *launcher = calloc(1, sizeof *launcher);
    if (!launcher)
        return NULL;
    launcher->window = window;
    window_set_title(window, "Kabe");
    list_carts(&launcher->items);
    int count = (int)(launcher->items.size / sizeof(ShelfItem));
    shelf_init(&launcher->shelf, (ShelfItem *)(void *)launcher->items.data, count, play);
    launcher->shelf.screen.resume = on_player_ended;
    launcher->previewed = calloc((size_t)count + 1, sizeof *launcher->previewed);
    KabeHost host = preview_host(launcher);
    launcher->kabe = timeout_create_console(&host);
    if (launcher->kabe && launcher->previewed)
        launcher->shelf.screen.tick = make_previews;
    return &launcher->shelf.screen;
}

int launcher_close(Screen *screen)
{
    Launcher *launcher = (Launcher *)screen;
    close_player(launcher);
    for (int i = 0; i < launcher->shelf.count; i++)
        free(launcher->shelf.items[i].picture);
    free(launcher->previewed);
    buffer_free(&launcher->items);
    kabe_destroy(launcher->kabe);
    free(launcher);
    return 0;
}
