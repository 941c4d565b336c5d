#include "cli/arguments.h"

#include <string.h>

static const char *take_word(Arguments *arguments)
{
    arguments->count--;
    return *arguments->words++;
}

bool arguments_next(Arguments *arguments)
{
    if (arguments->count <= 0)
        return false;
    arguments->word = take_word(arguments);
    arguments->is_option = arguments->word[0] == '-' && !arguments->options_have_ended;
    if (!arguments_is_flag(arguments, "--"))
        return true;
    arguments->options_have_ended = true;
    return arguments_next(arguments);
}

bool arguments_is_flag(const Arguments *arguments, const char *name)
{
    return arguments->is_option && strcmp(arguments->word, name) == 0;
}

bool arguments_take_option(Arguments *arguments, const char *name, const char **value)
{
    const char *word = arguments->word;
    size_t size = strcspn(word, "=");
    if (!arguments->is_option || size != strlen(name) || memcmp(word, name, size) != 0)
        return false;
    *value = word[size] ? word + size + 1 : arguments->count > 0 ? take_word(arguments) : "";
    return true;
}
