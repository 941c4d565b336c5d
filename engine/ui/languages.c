#include "ui/languages.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "platform/platform.h"
#include "ui/words.h"

extern const EmbeddedFile language_catalogues[];

const Language languages_all[LANGUAGE_COUNT] = {
    {"en", "English"}, {"es", "Español"}, {"ja", "日本語"}, {"ko", "한국어"}};

static const Language *in_use = languages_all;

const Language *language_named(const char *tag)
{
    Span code = {tag, strcspn(tag, "_-.@: \r\n")};
    for (int i = 0; i < LANGUAGE_COUNT; i++)
        if (span_is(code, languages_all[i].code))
            return &languages_all[i];
    return NULL;
}

const Language *language_in_use(void)
{
    return in_use;
}

void language_use(const Language *language)
{
    char name[16];
    in_use = language ? language : languages_all;
    snprintf(name, sizeof name, "%s.mo", in_use->code);
    const EmbeddedFile *file = embedded_find(language_catalogues, name);
    words_use(file ? (Span){file->bytes, file->size} : (Span){0});
}

static bool choice_path(char folder[PLATFORM_PATH_SIZE], char path[PLATFORM_PATH_SIZE])
{
    return platform_data_folder(folder) &&
           snprintf(path, PLATFORM_PATH_SIZE, "%s/language.txt", folder) < PLATFORM_PATH_SIZE;
}

void language_start(void)
{
    char folder[PLATFORM_PATH_SIZE], path[PLATFORM_PATH_SIZE];
    Buffer saved = {0};
    if (choice_path(folder, path))
        platform_read(path, &saved);
    const Language *chosen = language_named(buffer_text(&saved));
    language_use(chosen ? chosen : language_named(platform_language()));
    buffer_free(&saved);
}

const char *language_choose(const Language *language)
{
    char folder[PLATFORM_PATH_SIZE], path[PLATFORM_PATH_SIZE];
    language_use(language ? language : language_named(platform_language()));
    if (!choice_path(folder, path))
        return "there is no folder for saved data";
    const char *code = language ? language->code : "auto", *why = platform_make_folder(folder);
    return why ? why : platform_write(path, code, strlen(code));
}

void language_choose_next(void)
{
    language_choose(&languages_all[(in_use - languages_all + 1) % LANGUAGE_COUNT]);
}
