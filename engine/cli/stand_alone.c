#include "cli/stand_alone.h"

#include <string.h>

#include "base/paths.h"
#include "cli/run_arguments.h"
#include "platform/platform.h"
#include "play/attached_game.h"
#include "play/bundle.h"
#include "play/headless.h"
#include "ui/terminal.h"

typedef struct {
    char path[PLATFORM_PATH_SIZE];
    Buffer program;
    Bundle bundle;
} Game;

/* Returns NULL, or why there is no game. */
static const char *open_game(Game *game)
{
    if (!platform_program_path(game->path))
        return "its own file cannot be found";
    const char *why = platform_read(game->path, &game->program);
    Span packed;
    if (!why && !(attached_game_find(span_of(&game->program), &packed) &&
                  bundle_open(&game->bundle, packed)))
        return "the game in this file is missing or damaged; get a new copy";
    return why;
}

static void print_usage(const Game *game)
{
    terminal_printf(STREAM_OUT,
                    "%s, made with Kabe " KABE_VERSION "\nUsage: %s [options]\n\n%s"
                    "  --licences             show the licences of Kabe and its libraries\n",
                    game->bundle.title, path_name(game->path), run_arguments_help);
}

static int play(const Game *game, Arguments *arguments, WindowRunner *run_window)
{
    /* As the cart, the program is kept from being overwritten by a screenshot. */
    StudioOptions options = {.mode = STUDIO_GAME, .run = run_options_default(game->path)};
    options.run.bundle = &game->bundle;
    if (!run_arguments_add(arguments, &options.run))
        return EXIT_USAGE;
    if (options.run.headless)
        return headless_run(&options.run);
    int status = EXIT_CART;
    const char *why = run_window(&options, &status);
    if (why)
        terminal_printf(STREAM_ERROR, "kabe: cannot open a window: %s\n", why);
    return status;
}

int stand_alone_main(int argc, char **argv, WindowRunner *run_window, const char *licences)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (!strcmp(first, "--licences") || !strcmp(first, "--licenses")) {
        terminal_line(STREAM_OUT, licences, strlen(licences));
        return 0;
    }
    Game game = {0};
    int status = 0;
    const char *why = open_game(&game);
    if (why) {
        terminal_printf(STREAM_ERROR, "%s: cannot start: %s\n", path_name(game.path), why);
        status = EXIT_CART;
    } else if (!strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "--version")) {
        print_usage(&game);
    } else {
        status = play(&game, &(Arguments){.count = argc - 1, .words = argv + 1}, run_window);
    }
    bundle_close(&game.bundle);
    buffer_free(&game.program);
    return status;
}
