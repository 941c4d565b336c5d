#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cli/commands.h"
#include "play/demos.h"
#include "play/disk.h"
#include "play/run_options.h"
#include "project/cart_save.h"
#include "project/pico8_names.h"
#include "ui/terminal.h"

typedef struct {
    const char *in, *out;
    CodePacking packing;
    CartFiles files;
} Conversion;

static bool choose_packing(Conversion *conversion, const char *name)
{
    static const char *const names[] = {
        [PACK_PXA] = "new", [PACK_OLD] = "old", [PACK_PLAIN] = "none"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            conversion->packing = (CodePacking)i;
            return true;
        }
    }
    return false;
}

/* A name with another ending is more likely a slip than a folder. */
static bool names_a_form(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return !dot || dot == name || dot[1] < 'A' || platform_kind(path) == ENTRY_FOLDER ||
           path_ends_with(name, ".p8") || path_ends_with(name, ".png") ||
           path_ends_with(name, ".rom");
}

/* Returns NULL, or what is wrong with the command. */
static const char *parse(Conversion *conversion, Arguments *arguments)
{
    for (const char *value; arguments_next(arguments);) {
        if (arguments_take_option(arguments, "--allow", &value)) {
            if (!cart_files_allow(&conversion->files, value))
                return "--allow takes a folder that exists";
        } else if (arguments_take_option(arguments, "--compression", &value)) {
            if (!choose_packing(conversion, value))
                return "--compression takes new, old or none";
        } else if (arguments->is_option) {
            return "the options are --compression and --allow";
        } else if (conversion->out) {
            return "it takes one cart at a time";
        } else {
            *(conversion->in ? &conversion->out : &conversion->in) = arguments->word;
        }
    }
    if (!conversion->out || !conversion->out[0])
        return "name the cart, and what it is to become";
    return names_a_form(conversion->out) ? NULL
                                         : "OUT ends in .p8, .p8.png or .p8.rom, or names a folder";
}

static bool convert(Conversion *conversion, KabeMessage *error)
{
    char path[PATH_SIZE];
    if (!demo_resolve(&conversion->files, conversion->in, path))
        return message_fail(error, path, 0, "the path is too long");
    KabeHost host = cart_files_host(&conversion->files);
    Cart cart;
    bool done = cart_load(&cart, &host, path, error) && cart_restore_label(&cart, error);
    if (done && disk_is_same_file(cart.path, conversion->out))
        done =
            message_fail(error, conversion->out, 0, "this is the cart itself; name another file");
    done = done && cart_save(&cart, conversion->out, conversion->packing, error);
    if (done && cart.dialect == DIALECT_PICO8)
        pico8_tell_lacks(STREAM_ERROR, conversion->out, span_of(&cart.code.text));
    cart_free(&cart);
    return done;
}

int command_convert(Invocation *invocation)
{
    Conversion conversion = {0};
    KabeMessage error;
    const char *wrong = parse(&conversion, &invocation->arguments);
    bool done = !wrong && convert(&conversion, &error);
    if (wrong)
        terminal_printf(STREAM_ERROR, "kabe convert: %s\n  Usage: kabe convert IN OUT\n", wrong);
    else if (!done)
        terminal_message(&error);
    cart_files_free(&conversion.files);
    return wrong ? EXIT_USAGE : done ? 0 : EXIT_CART;
}
