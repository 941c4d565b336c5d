#include "play/run_options.h"

#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"
#include "ui/terminal.h"

enum { DEFAULT_TIMEOUT = 5, LARGEST_SCALE = 32 };

RunOptions options_default(const char *cart)
{
    return (RunOptions){.cart = cart, .timeout = DEFAULT_TIMEOUT};
}

static bool read_whole(const char *name, const char *text, long long low, long long high,
                       long long *value)
{
    char *end;
    *value = strtoll(text, &end, 10);
    if (end > text && !*end && *value >= low && *value <= high)
        return true;
    terminal_printf(stderr, "kabe: %s needs a whole number from %lld to %lld, not \"%s\"\n", name,
                    low, high, text);
    return false;
}

static bool read_count(const char *name, const char *text, int high, int *count)
{
    long long value;
    if (!read_whole(name, text, 1, high, &value))
        return false;
    *count = (int)value;
    return true;
}

static bool read_seed(RunOptions *options, const char *text)
{
    long long value;
    options->has_seed = read_whole("--seed", text, INT32_MIN, UINT32_MAX, &value);
    options->seed = (uint32_t)value;
    return options->has_seed;
}

static bool read_timeout(RunOptions *options, const char *text)
{
    char *end;
    options->timeout = strtod(text, &end);
    if (end > text && !*end && options->timeout >= 0)
        return true;
    terminal_printf(stderr, "kabe: --timeout needs a number of seconds, or 0, not \"%s\"\n", text);
    return false;
}

static bool read_allowed(RunOptions *options, const char *folder)
{
    if (platform_kind(folder) != ENTRY_FOLDER) {
        terminal_printf(stderr, "kabe: --allow needs a folder, and \"%s\" is not one\n", folder);
        return false;
    }
    for (int i = 0; i < MOST_ALLOWED; i++)
        if (!options->allowed[i]) {
            options->allowed[i] = folder;
            return true;
        }
    terminal_printf(stderr, "kabe: --allow can be given at most %d times\n", MOST_ALLOWED);
    return false;
}

static const char **path_option(RunOptions *options, const char *name)
{
    const struct {
        const char *name, **path;
    } paths[] = {{"--input", &options->input},
                 {"--record", &options->record},
                 {"--gif", &options->gif},
                 {"--screenshot", &options->screenshot},
                 {"--wav", &options->wav}};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (!strcmp(paths[i].name, name))
            return paths[i].path;
    return NULL;
}

static bool has_value(const char *name, const char *value)
{
    if (value && *value && strncmp(value, "--", 2) != 0)
        return true;
    terminal_printf(stderr, "kabe: %s needs a value after it\n", name);
    return false;
}

static bool read_option(RunOptions *options, const char *name, const char *value)
{
    const char **path = path_option(options, name);
    if (path)
        return has_value(name, *path = value);
    if (!strcmp(name, "--frames"))
        return has_value(name, value) && read_count(name, value, INT32_MAX, &options->frames);
    if (!strcmp(name, "--scale"))
        return has_value(name, value) && read_count(name, value, LARGEST_SCALE, &options->scale);
    if (!strcmp(name, "--allow"))
        return has_value(name, value) && read_allowed(options, value);
    if (!strcmp(name, "--seed"))
        return has_value(name, value) && read_seed(options, value);
    if (!strcmp(name, "--timeout"))
        return has_value(name, value) && read_timeout(options, value);
    terminal_printf(stderr, "kabe: there is no option %s; kabe --help lists them\n", name);
    return false;
}

static bool read_cart(RunOptions *options, const char *word)
{
    if (options->cart) {
        terminal_printf(stderr,
                        "kabe: one cart runs at a time, but \"%s\" and \"%s\" were given\n"
                        "  Put a name that has spaces in quotes.\n",
                        options->cart, word);
        return false;
    }
    options->cart = word;
    return true;
}

bool options_parse(RunOptions *options, int count, char **words)
{
    *options = options_default(NULL);
    bool only_carts = false, read = true;
    for (int i = 0; i < count && read; i++) {
        char *word = words[i], *equals = strchr(word, '=');
        if (only_carts || word[0] != '-') {
            read = read_cart(options, word);
        } else if (!strcmp(word, "--")) {
            only_carts = true;
        } else if (!strcmp(word, "--headless")) {
            options->headless = true;
        } else if (equals) {
            char name[32];
            snprintf(name, sizeof name, "%.*s", (int)(equals - word), word);
            read = read_option(options, name, equals + 1);
        } else {
            i++;
            read = read_option(options, word, i < count ? words[i] : NULL);
        }
    }
    if (read && !options->cart)
        terminal_printf(stderr, "kabe: name a cart to run, as in: kabe run maze\n");
    return read && options->cart;
}
