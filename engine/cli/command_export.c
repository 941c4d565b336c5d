#include <string.h>

#include "cli/commands.h"
#include "play/run_options.h"
#include "project/export.h"
#include "ui/terminal.h"

/* These return NULL, or what is wrong with the command. */

static const char *parse_option(BundleRequest *request, Arguments *arguments)
{
    const char *value;
    if (arguments_take_option(arguments, "--allow", &value))
        return cart_files_allow(request->files, value) ? NULL
                                                       : "--allow takes a folder that exists";
    if (arguments_take_option(arguments, "--title", &request->title))
        return request->title[0] ? NULL : "--title takes the game's title";
    if (arguments_take_option(arguments, "--id", &request->id))
        return bundle_is_id(request->id) ? NULL : "--id takes up to 64 of a to z, 0 to 9, - and _";
    if (!arguments_take_option(arguments, "--with", &value))
        return "the options are --title, --id, --with and --allow";
    buffer_append(&request->extras, value, strlen(value) + 1);
    return value[0] ? NULL : "--with takes a file, named from the cart's folder";
}

static const char *parse(BundleRequest *request, const char **out, Arguments *arguments)
{
    while (arguments_next(arguments)) {
        const char *wrong = NULL;
        if (arguments->is_option)
            wrong = parse_option(request, arguments);
        else if (*out)
            wrong = "it takes one cart at a time";
        else
            *(request->cart ? out : &request->cart) = arguments->word;
        if (wrong)
            return wrong;
    }
    if (!*out)
        return "name the cart, and the file to write";
    return export_format_of(*out) ? NULL : "the ending of OUT must be one of these";
}

static void print_usage(const char *wrong)
{
    terminal_printf(STREAM_ERROR, "kabe export: %s\n  Usage: kabe export CART OUT\n", wrong);
    for (const ExportFormat *format = export_formats; format->ending; format++)
        terminal_printf(STREAM_ERROR, "    game%-8s %s\n", format->ending, format->summary);
}

int command_export(Invocation *invocation)
{
    CartFiles files = {0};
    BundleRequest request = {.files = &files};
    KabeMessage error;
    const char *out = NULL, *wrong = parse(&request, &out, &invocation->arguments);
    bool done = !wrong && export_game(&request, export_format_of(out), out, &error);
    if (wrong)
        print_usage(wrong);
    else if (!done)
        terminal_message(&error);
    buffer_free(&request.extras);
    cart_files_free(&files);
    return wrong ? EXIT_USAGE : done ? 0 : EXIT_CART;
}
