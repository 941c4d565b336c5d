#include <string.h>

#include "cli/commands.h"
#include "play/demos.h"
#include "play/run_options.h"
#include "project/cart_save.h"
#include "project/scaffold.h"
#include "ui/terminal.h"

extern const EmbeddedFile starter_files[];

/* Returns NULL, or what is wrong with the command. */
static const char *parse(Arguments *arguments, const char **folder, const char **from)
{
    while (arguments_next(arguments)) {
        if (arguments_take_option(arguments, "--from", from))
            continue;
        if (arguments->is_option)
            return "the only option is --from";
        if (*folder)
            return "it takes one name; put quotes round one with spaces";
        *folder = arguments->word;
    }
    if (!*folder || !**folder)
        return "give the new game a name";
    bool like_a_file = path_ends_with(*folder, ".p8") || path_ends_with(*folder, ".lua") ||
                       path_ends_with(*folder, ".png") || path_ends_with(*folder, ".rom");
    return like_a_file ? "it makes a folder, so leave the ending off the name" : NULL;
}

static bool find_demo(const char *name, Demo *demo)
{
    Buffer names = {0};
    bool found = false;
    for (int i = 0; !found && demo_at(i, demo); i++) {
        found = strcmp(demo->name, name) == 0;
        buffer_printf(&names, " %s", demo->name);
    }
    if (!found)
        terminal_printf(STREAM_ERROR, "kabe new: no bundled game is called \"%s\"\n  They are:%s\n",
                        name, buffer_text(&names));
    buffer_free(&names);
    return found;
}

static bool copy_demo(const Demo *demo, const char *folder, KabeMessage *error)
{
    const EmbeddedFile *code = demo->code;
    if (path_name(code->path) != code->path) {
        char prefix[PATH_SIZE];
        path_beside(prefix, code->path, "");
        return scaffold_claim(folder, error) && scaffold_copy(bundled_carts, prefix, folder, error);
    }
    Cart cart;
    bool done = cart_load_bytes(&cart, NULL, code->path, code->bytes, code->size, error) &&
                cart_save(&cart, folder, PACK_PXA, error);
    cart_free(&cart);
    return done;
}

static void say_what_next(const char *folder)
{
    const char *quote = strpbrk(folder, " '()&;") ? "\"" : "";
    char code[PATH_SIZE];
    path_join(code, folder, "main.lua");
    terminal_printf(STREAM_OUT,
                    "Made a game. Its code is %s; the window follows each save.\n"
                    "  kabe run %s%s%s    play it\n"
                    "  kabe edit %s%s%s   draw its sprites and map, and make its sounds\n",
                    code, quote, folder, quote, quote, folder, quote);
}

int command_new(Invocation *invocation)
{
    const char *folder = NULL, *from = NULL, *wrong = parse(&invocation->arguments, &folder, &from);
    if (wrong) {
        terminal_printf(STREAM_ERROR, "kabe new: %s\n  Usage: kabe new NAME [--from DEMO]\n",
                        wrong);
        return EXIT_USAGE;
    }
    Demo demo;
    if (from && !find_demo(from, &demo))
        return EXIT_USAGE;
    KabeMessage error;
    bool made =
        from ? copy_demo(&demo, folder, &error)
             : scaffold_claim(folder, &error) && scaffold_copy(starter_files, "", folder, &error);
    if (!made || !scaffold_editor_help(folder, &error)) {
        terminal_message(&error);
        return EXIT_CART;
    }
    say_what_next(folder);
    return 0;
}
