#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/packed_code.h"
#include "cli/commands.h"
#include "console/console.h"
#include "play/demos.h"
#include "play/run_options.h"
#include "script/errors/cart_check.h"
#include "ui/terminal.h"

enum { PICO8_TOKENS = 8192 };

typedef struct {
    Files files;
    bool is_loading; /* what loading says of the code, the review says again and in full */
    int hints;
} Check;

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    return files_read(&((Check *)user)->files, use, path, file);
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

static void add_pico8_figures(Buffer *line, const Source *source, int tokens)
{
    Buffer code = {0}, packed = {0};
    p8scii_from_utf8(&code, buffer_text(&source->text), source->text.size);
    if (code.size > 0 && code.data[code.size - 1] == '\n')
        buffer_truncate(&code, code.size - 1);
    add_figure(line, (size_t)tokens, PICO8_TOKENS, "tokens");
    add_figure(line, code.size, PACKED_CHARACTERS, "characters");
    if (code.size <= PACKED_CHARACTERS && strlen(buffer_text(&code)) == code.size) {
        pxa_pack(span_of(&code), &packed);
        add_figure(line, packed.size, PACKED_ROOM, "bytes compressed");
    }
    buffer_free(&code);
    buffer_free(&packed);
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
    Findings findings = {.errors = 1};
    if (loaded)
        findings = cart_check_thoroughly(kabe->script, &kabe->code);
    else if (found)
        terminal_message(kabe_error(kabe));
    else
        terminal_printf(stderr, "%s: %s\n", cart, kabe ? "the path is too long" : "out of memory");

    Buffer line = {0};
    add_count(&line, findings.errors, "error");
    if (loaded) {
        buffer_puts(&line, ", ");
        add_count(&line, check->hints, "hint");
    }
    if (loaded && kabe->state.dialect == DIALECT_PICO8)
        add_pico8_figures(&line, &kabe->code, findings.tokens);
    terminal_printf(stdout, "%s: %s\n", cart, buffer_text(&line));
    buffer_free(&line);
    kabe_destroy(kabe);
    return findings.errors == 0;
}

static bool is_allow(const char *word)
{
    return strcmp(word, "--allow") == 0;
}

/* Returns NULL, or what is wrong with the command. */
static const char *read_options(Files *files, int argc, char **argv)
{
    int carts = 0;
    for (int i = 1; i < argc; i++) {
        if (is_allow(argv[i])) {
            if (++i == argc || !files_allow(files, argv[i]))
                return "--allow takes a folder that exists";
        } else if (argv[i][0] == '-') {
            return "the only option is --allow";
        } else {
            carts++;
        }
    }
    return carts ? NULL : "name one cart or more";
}

int command_check(int argc, char **argv)
{
    Files files = {0};
    const char *wrong = read_options(&files, argc, argv);
    files_free(&files);
    if (wrong) {
        terminal_printf(stderr, "kabe check: %s\n  Usage: kabe check CART...\n", wrong);
        return EXIT_USAGE;
    }
    bool clean = true;
    for (int i = 1; i < argc; i++) {
        if (is_allow(argv[i])) {
            i++;
            continue;
        }
        Check check = {0}; /* each cart may reach its own folder alone */
        read_options(&check.files, argc, argv);
        clean &= check_cart(&check, argv[i]);
        files_free(&check.files);
    }
    return clean ? 0 : EXIT_CART;
}
