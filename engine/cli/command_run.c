/* The commands that play or edit a cart. */
#include <string.h>

#include "cli/commands.h"
#include "cli/run_arguments.h"
#include "play/headless.h"
#include "ui/terminal.h"

bool command_run_studio(const Invocation *invocation, const StudioOptions *options,
                        const char *cart, int *status)
{
    const char *why = invocation->run_window(options, status);
    const char *quote = strpbrk(cart, " ()&;") ? "\"" : "";
    if (why)
        terminal_printf(STREAM_ERROR,
                        "kabe: cannot open a window: %s\n"
                        "  To run a cart without one, and get a picture of it:\n"
                        "  kabe run %s%s%s --headless --frames 60 --screenshot picture.png\n",
                        why, quote, cart, quote);
    return !why;
}

static int run_in_window(const Invocation *invocation, const StudioOptions *options,
                         const char *cart)
{
    int status;
    return command_run_studio(invocation, options, cart, &status) ? status : EXIT_CART;
}

int command_launch(Invocation *invocation)
{
    return run_in_window(invocation, &(StudioOptions){.mode = STUDIO_LAUNCHER}, "maze");
}

int command_run(Invocation *invocation)
{
    StudioOptions options = {.mode = STUDIO_PLAY};
    if (!run_arguments_parse(&invocation->arguments, &options.run))
        return EXIT_USAGE;
    return options.run.headless ? headless_run(&options.run)
                                : run_in_window(invocation, &options, options.run.cart);
}

int command_edit(Invocation *invocation)
{
    StudioOptions options = {.mode = STUDIO_EDIT};
    if (invocation->arguments.count == 0) {
        terminal_printf(STREAM_ERROR, "kabe: edit needs a cart: kabe edit CART\n"
                                      "  To start a new one: kabe new NAME\n");
        return EXIT_USAGE;
    }
    if (!run_arguments_parse(&invocation->arguments, &options.run))
        return EXIT_USAGE;
    if (options.run.headless) {
        terminal_printf(STREAM_ERROR,
                        "kabe: the editors need a window, so edit takes no --headless\n");
        return EXIT_USAGE;
    }
    return run_in_window(invocation, &options, options.run.cart);
}
