#include <string.h>

#include "base/message.h"
#include "cart/packed_code.h"
#include "cli/commands.h"
#include "kabe_debug.h"
#include "play/demos.h"
#include "play/run_options.h"
#include "play/stray_maps.h"
#include "project/pico8_names.h"
#include "project/pico8_text.h"
#include "ui/terminal.h"

typedef struct {
    CartFiles files;
    bool is_loading; /* Its hints are left out, as the check gives them all again. */
    int hints;
} Check;

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    return cart_files_read(&((Check *)user)->files, use, path, file);
}

static void on_notice(void *user, const KabeMessage *message)
{
    Check *check = user;
    if (check->is_loading && message->severity == KABE_HINT)
        return;
    check->hints += message->severity != KABE_ERROR;
    terminal_message(message);
}

static void add_figure(Buffer *line, size_t used, int most, const char *unit)
{
    buffer_printf(line, "; %zu/%d %s%s", used, most, unit,
                  used > (size_t)most ? " (too many for PICO-8, fine for Kabe)" : "");
}

static void add_pico8_figures(Buffer *line, const KabeCheck *checked)
{
    Pico8Size size = pico8_measure((Span){checked->code, checked->code_size});
    add_figure(line, (size_t)checked->tokens, PICO8_TOKENS, "tokens");
    add_figure(line, size.characters, PACKED_CHARACTERS, "characters");
    if (size.packed)
        add_figure(line, size.packed, PACKED_ROOM, "bytes compressed");
}

static void add_count(Buffer *line, int count, const char *thing)
{
    if (count == 0)
        buffer_printf(line, "no %ss", thing);
    else
        buffer_printf(line, "%d %s%s", count, thing, count == 1 ? "" : "s");
}

/* Returns whether it has no errors. */
static bool check_cart(Check *check, const char *cart)
{
    char path[PATH_SIZE];
    Kabe *kabe = kabe_create(&(KabeHost){.user = check, .read = on_read, .notice = on_notice});
    bool found = kabe && demo_resolve(&check->files, cart, path);
    check->is_loading = true;
    bool loaded = found && kabe_load(kabe, path, 0);
    check->is_loading = false;
    if (loaded)
        stray_maps_warn(path, &(KabeHost){.user = check, .notice = on_notice});
    KabeCheck findings = {.errors = 1};
    if (loaded)
        findings = kabe_debug_check(kabe);
    else if (found)
        terminal_message(kabe_error(kabe));
    else
        terminal_printf(STREAM_ERROR, "%s: %s\n", cart,
                        kabe ? "the path is too long" : "out of memory");

    Buffer line = {0};
    add_count(&line, findings.errors, "error");
    if (loaded) {
        buffer_puts(&line, ", ");
        add_count(&line, check->hints, "hint");
    }
    if (loaded && kabe_debug_cart_state(kabe).is_pico8)
        add_pico8_figures(&line, &findings);
    terminal_printf(STREAM_OUT, "%s: %s\n", cart, buffer_text(&line));
    if (loaded && kabe_debug_cart_state(kabe).is_pico8)
        pico8_tell_lacks(STREAM_OUT, cart, (Span){findings.code, findings.code_size});
    buffer_free(&line);
    kabe_destroy(kabe);
    return findings.errors == 0;
}

/* Returns NULL, or what is wrong with the command. */
static const char *read_options(CartFiles *files, Arguments arguments)
{
    int carts = 0;
    for (const char *folder; arguments_next(&arguments);) {
        if (arguments_take_option(&arguments, "--allow", &folder)) {
            if (!cart_files_allow(files, folder))
                return "--allow takes a folder that exists";
        } else if (arguments.is_option) {
            return "the only option is --allow";
        } else {
            carts++;
        }
    }
    return carts ? NULL : "name one cart or more";
}

int command_check(Invocation *invocation)
{
    Arguments arguments = invocation->arguments;
    CartFiles files = {0};
    const char *wrong = read_options(&files, arguments);
    cart_files_free(&files);
    if (wrong) {
        terminal_printf(STREAM_ERROR, "kabe check: %s\n  Usage: kabe check CART...\n", wrong);
        return EXIT_USAGE;
    }
    bool clean = true;
    for (const char *folder; arguments_next(&arguments);) {
        if (arguments_take_option(&arguments, "--allow", &folder))
            continue;
        Check check = {0}; /* Each cart may reach its own folder alone. */
        read_options(&check.files, invocation->arguments);
        clean &= check_cart(&check, arguments.word);
        cart_files_free(&check.files);
    }
    return clean ? 0 : EXIT_CART;
}
