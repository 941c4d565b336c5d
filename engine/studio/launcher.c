#include "studio/launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/palette.h"
#include "cart/cart.h"
#include "course/course.h"
#include "platform/platform.h"
#include "play/demos.h"
#include "play/disk.h"
#include "play/timeout.h"
#include "project/own_carts.h"
#include "studio/course_screen.h"
#include "studio/new_game.h"
#include "studio/player.h"
#include "studio/shelf.h"
#include "ui/terminal.h"

enum { PREVIEW_FRAMES = 45 };
#define PREVIEW_SECONDS 0.3

typedef struct {
    Shelf shelf;
    Window *window;
    Screen *above; /* a player or the course, while one is open */
    int (*close_above)(Screen *above);
    NewGame new_game;
    char course[PATH_SIZE];
    char latest[PATH_SIZE]; /* the cart that was edited last */
    Buffer items;           /* ShelfItem */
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

static void add_own_cart(Buffer *items, const char *cart)
{
    char home[PLATFORM_PATH_SIZE];
    ShelfItem item = {0};
    disk_cart_home(cart, home);
    snprintf(item.cart, sizeof item.cart, "%s", cart);
    snprintf(item.name, sizeof item.name, "%s", path_name(cart));
    snprintf(item.home, sizeof item.home, "%s", home);
    buffer_append(items, &item, sizeof item);
}

static bool is_in_current_folder(const char *cart)
{
    return disk_is_same_file(cart, ".") ||
           (is_cart(path_name(cart)) && disk_is_same_file(cart, path_name(cart)));
}

static void list_carts(Buffer *items, const Buffer *recent)
{
    Demo demo;
    for (int i = 0; demo_at(i, &demo); i++) {
        ShelfItem item = {.bundled = true};
        snprintf(item.cart, sizeof item.cart, DEMO_PREFIX "%s", demo.name);
        snprintf(item.name, sizeof item.name, "%s", demo.name);
        snprintf(item.about, sizeof item.about, "%s", demo.about);
        buffer_append(items, &item, sizeof item);
    }
    for (size_t at = 0; at < recent->size; at += strlen(recent->data + at) + 1)
        if (!is_in_current_folder(recent->data + at))
            add_own_cart(items, recent->data + at);
    Listing listing;
    platform_list(".", &listing);
    for (size_t i = 0; i < listing.count; i++)
        if (is_cart(listing.names[i]))
            add_own_cart(items, listing.names[i]);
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
    for (int i = 0; launcher->kabe && launcher->previewed && i < shelf->count; i++) {
        if (launcher->previewed[i] || !shelf_shows(shelf, i) || platform_now() > enough)
            continue;
        launcher->previewed[i] = true;
        preview(launcher, &shelf->items[i]);
    }
}

static void empty_shelf(Launcher *launcher)
{
    for (int i = 0; i < launcher->shelf.count; i++)
        free(launcher->shelf.items[i].picture);
    free(launcher->previewed);
    buffer_free(&launcher->items);
}

/* If the cart that was edited last is another than before, it becomes the selected one. */
static void fill_shelf(Launcher *launcher)
{
    Shelf *shelf = &launcher->shelf;
    Buffer recent = {0};
    own_carts_recall(RECENT_CART, &recent);
    empty_shelf(launcher);
    list_carts(&launcher->items, &recent);
    shelf->items = (ShelfItem *)(void *)launcher->items.data;
    shelf->count = (int)(launcher->items.size / sizeof(ShelfItem));
    shelf->selected = min_int(shelf->selected, max_int(shelf->count - 1, 0));
    launcher->previewed = calloc((size_t)shelf->count + 1, sizeof *launcher->previewed);
    bool is_news = recent.size && strcmp(recent.data, launcher->latest) != 0;
    snprintf(launcher->latest, sizeof launcher->latest, "%s", buffer_text(&recent));
    for (int i = 0; is_news && i < shelf->count; i++)
        if (strcmp(shelf->items[i].home, launcher->latest) == 0)
            shelf->selected = i;
    buffer_free(&recent);
}

static void play(Launcher *launcher, const char *cart, bool edits)
{
    PlayerOptions options = {
        .run = run_options_default(cart), .edits = edits, .codes = edits, .can_leave = true};
    launcher->shelf.screen.opened = launcher->above = player_open(launcher->window, &options);
    launcher->close_above = player_close;
}

/* A course in the current folder comes first, and then the one that was last opened from here. */
static bool find_course(char folder[PATH_SIZE], KabeMessage *error)
{
    Buffer recent = {0};
    own_carts_recall(RECENT_COURSE, &recent);
    const char *known = course_is_in(".")             ? "."
                        : course_is_in(COURSE_FOLDER) ? COURSE_FOLDER
                                                      : recent.data;
    bool found =
        known ? path_join(folder, "", known) : own_carts_make_folder(COURSE_FOLDER, folder, error);
    buffer_free(&recent);
    return found;
}

static void tell_of_no_course(Launcher *launcher)
{
    launcher->shelf.problem = "The course's folder cannot be read or written.";
}

static void learn(Launcher *launcher)
{
    KabeMessage error;
    if (!find_course(launcher->course, &error)) {
        terminal_message(&error);
        tell_of_no_course(launcher);
        return;
    }
    own_carts_remember(RECENT_COURSE, launcher->course);
    launcher->shelf.screen.opened = launcher->above =
        course_screen_open(launcher->window, launcher->course, -1, true);
    launcher->close_above = course_screen_close;
    if (launcher->above && launcher->above->outcome != SCREEN_STAY)
        tell_of_no_course(launcher);
}

static void on_pick(Shelf *shelf, ShelfAction action, const char *cart)
{
    Launcher *launcher = (Launcher *)shelf;
    shelf->problem = NULL;
    if (action == SHELF_NEW)
        shelf->screen.opened = new_game_open(&launcher->new_game, &shelf->screen);
    else if (action == SHELF_LEARN)
        learn(launcher);
    else
        play(launcher, cart, action == SHELF_EDIT);
}

static void close_above(Launcher *launcher)
{
    if (launcher->above)
        launcher->close_above(launcher->above);
    launcher->above = NULL;
    new_game_close(&launcher->new_game);
    window_set_title(launcher->window, "Kabe");
}

static void on_resume(Screen *screen, ScreenOutcome outcome)
{
    Launcher *launcher = (Launcher *)screen;
    bool has_made_game = !launcher->above && *launcher->new_game.made;
    close_above(launcher);
    if (outcome == SCREEN_QUIT)
        screen->outcome = SCREEN_QUIT;
    else if (has_made_game)
        play(launcher, launcher->new_game.made, true);
    else
        fill_shelf(launcher);
}

Screen *launcher_open(Window *window)
{
    Launcher *launcher = calloc(1, sizeof *launcher);
    if (!launcher)
        return NULL;
    launcher->window = window;
    window_set_title(window, "Kabe");
    shelf_init(&launcher->shelf, NULL, 0, on_pick);
    fill_shelf(launcher);
    launcher->shelf.screen.resume = on_resume;
    launcher->shelf.screen.tick = make_previews;
    KabeHost host = preview_host(launcher);
    launcher->kabe = timeout_create_console(&host);
    return &launcher->shelf.screen;
}

int launcher_close(Screen *screen)
{
    Launcher *launcher = (Launcher *)screen;
    close_above(launcher);
    empty_shelf(launcher);
    kabe_destroy(launcher->kabe);
    free(launcher);
    return 0;
}
