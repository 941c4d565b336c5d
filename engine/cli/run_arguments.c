#include "cli/run_arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "base/text.h"
#include "platform/platform.h"
#include "ui/terminal.h"

enum { LARGEST_SCALE = 32 };

const char run_arguments_help[] =
    "  --headless             no window and no sound device, at full speed\n"
    "  --frames N             stop after N frames\n"
    "  --seed N               the seed of rnd()\n"
    "  --date DATE            the date that stat() gives: now, or as in 2026-03-14T15:09\n"
    "  --input FILE           play the input in FILE\n"
    "  --record FILE          write the input to FILE\n"
    "  --screenshot FILE.png  write the last frame\n"
    "  --gif FILE             write every frame\n"
    "  --wav FILE             write the sound\n"
    "  --scale N              enlarge the window, the screenshot and the GIF\n"
    "  --profile              with --headless: print the time that each function took\n"
    "  --timeout SECONDS      how long one frame may take (default 5; 0 for no limit)\n"
    "  --allow FOLDER         let the cart read this folder too\n";

static bool read_whole(const char *name, const char *text, long long low, long long high,
                       long long *value)
{
    char *end;
    *value = strtoll(text, &end, 10);
    if (end > text && !*end && *value >= low && *value <= high)
        return true;
    terminal_printf(STREAM_ERROR, "kabe: %s needs a whole number from %lld to %lld, not \"%s\"\n",
                    name, low, high, text);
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

static bool read_date(RunOptions *options, const char *text)
{
    options->date_choice = strcmp(text, "now") == 0 ? DATE_NOW : DATE_GIVEN;
    if (options->date_choice == DATE_NOW || date_parse(text, &options->date))
        return true;
    terminal_printf(STREAM_ERROR,
                    "kabe: --date needs now, or a date such as 2026-03-14 or "
                    "2026-03-14T15:09:26+01:00, not \"%s\"\n",
                    text);
    return false;
}

static bool read_timeout(RunOptions *options, const char *text)
{
    char *end;
    options->timeout = strtod(text, &end);
    if (end > text && !*end && options->timeout >= 0)
        return true;
    terminal_printf(STREAM_ERROR, "kabe: --timeout needs a number of seconds, or 0, not \"%s\"\n",
                    text);
    return false;
}

static bool read_allowed(RunOptions *options, const char *folder)
{
    if (platform_kind(folder) != ENTRY_FOLDER) {
        terminal_printf(STREAM_ERROR, "kabe: --allow needs a folder, and \"%s\" is not one\n",
                        folder);
        return false;
    }
    for (int i = 0; i < MOST_ALLOWED; i++)
        if (!options->allowed[i]) {
            options->allowed[i] = folder;
            return true;
        }
    terminal_printf(STREAM_ERROR, "kabe: --allow can be given at most %d times\n", MOST_ALLOWED);
    return false;
}

static bool has_value(const char *name, const char *value)
{
    if (*value && !text_starts_with(value, "--"))
        return true;
    terminal_printf(STREAM_ERROR, "kabe: %s needs a value after it\n", name);
    return false;
}

static bool read_option(RunOptions *options, Arguments *arguments)
{
    const struct {
        const char *name, **path;
    } paths[] = {{"--input", &options->input},
                 {"--record", &options->record},
                 {"--gif", &options->gif},
                 {"--screenshot", &options->screenshot},
                 {"--wav", &options->wav}};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (arguments_take_option(arguments, paths[i].name, paths[i].path))
            return has_value(paths[i].name, *paths[i].path);
    char name[32];
    const char *value;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(arguments->word, "="), arguments->word);
    if (arguments_take_option(arguments, "--frames", &value))
        return has_value(name, value) && read_count(name, value, INT32_MAX, &options->frames);
    if (arguments_take_option(arguments, "--scale", &value))
        return has_value(name, value) && read_count(name, value, LARGEST_SCALE, &options->scale);
    if (arguments_take_option(arguments, "--allow", &value))
        return has_value(name, value) && read_allowed(options, value);
    if (arguments_take_option(arguments, "--seed", &value))
        return has_value(name, value) && read_seed(options, value);
    if (arguments_take_option(arguments, "--date", &value))
        return has_value(name, value) && read_date(options, value);
    if (arguments_take_option(arguments, "--timeout", &value))
        return has_value(name, value) && read_timeout(options, value);
    terminal_printf(STREAM_ERROR, "kabe: there is no option %s; kabe --help lists them\n", name);
    return false;
}

static bool read_cart(RunOptions *options, const char *word)
{
    if (options->bundle) {
        terminal_printf(
            STREAM_ERROR,
            "kabe: this program plays its own game, and \"%s\" is no option; --help lists them\n",
            word);
        return false;
    }
    if (options->cart) {
        terminal_printf(STREAM_ERROR,
                        "kabe: one cart runs at a time, but \"%s\" and \"%s\" were given\n"
                        "  Put a name that has spaces in quotes.\n",
                        options->cart, word);
        return false;
    }
    options->cart = word;
    return true;
}

bool run_arguments_add(Arguments *arguments, RunOptions *options)
{
    bool read = true;
    while (read && arguments_next(arguments)) {
        if (arguments_is_flag(arguments, "--headless"))
            options->headless = true;
        else if (arguments_is_flag(arguments, "--profile"))
            options->profiles = true;
        else if (arguments->is_option)
            read = read_option(options, arguments);
        else
            read = read_cart(options, arguments->word);
    }
    if (read && options->profiles && !options->headless) {
        terminal_printf(STREAM_ERROR,
                        "kabe: --profile needs --headless; in the window, F3 shows the profile\n");
        return false;
    }
    if (read && !options->cart)
        terminal_printf(STREAM_ERROR, "kabe: name a cart to run, as in: kabe run maze\n");
    return read && options->cart;
}

bool run_arguments_parse(Arguments *arguments, RunOptions *options)
{
    *options = run_options_default(NULL);
    return run_arguments_add(arguments, options);
}
