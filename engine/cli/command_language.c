#include <string.h>

#include "cli/commands.h"
#include "play/run_options.h"
#include "ui/languages.h"
#include "ui/terminal.h"

static void list_languages(Stream stream)
{
    for (const Language *language = languages_all; language < languages_all + LANGUAGE_COUNT;
         language++)
        terminal_printf(stream, "%c %s  %s\n", language == language_in_use() ? '*' : ' ',
                        language->code, language->own_name);
}

int command_language(Invocation *invocation)
{
    const Arguments *arguments = &invocation->arguments;
    const char *word = arguments->count == 1 ? arguments->words[0] : "";
    const Language *language = language_named(word);
    if (arguments->count > 0 && !language && strcmp(word, "auto") != 0) {
        terminal_printf(STREAM_ERROR,
                        "kabe language: name one of these, or auto to follow the system\n");
        list_languages(STREAM_ERROR);
        return EXIT_USAGE;
    }
    const char *why = arguments->count > 0 ? language_choose(language) : NULL;
    if (why)
        terminal_printf(STREAM_ERROR, "kabe language: cannot save the choice: %s\n", why);
    else
        list_languages(STREAM_OUT);
    return why ? EXIT_CART : 0;
}
