/* Prefix tests for C strings. They tell upper case from lower. */
#ifndef KABE_TEXT_H
#define KABE_TEXT_H

#include <stdbool.h>
#include <string.h>

/* What follows `prefix` in `text`, or NULL if the text does not start with it. */
static inline const char *text_after_prefix(const char *text, const char *prefix)
{
    size_t size = strlen(prefix);
    return strncmp(text, prefix, size) == 0 ? text + size : NULL;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return text_after_prefix(text, prefix) != NULL;
}

#endif
