/* The browser studio's files, its bundled games, and the commands of `kabe` that it runs. */
#include <string.h>

#include "cli/cli.h"
#include "play/demos.h"
#include "play/timeout.h"
#include "ports/null/null.h"
#include "ports/web/studio_reply.h"
#include "ui/languages.h"
#include "ui/words.h"

STUDIO_CALL(forget_files, void)
{
    null_forget_files();
    return reply_nothing();
}

/* Takes up the language if Kabe speaks it, and lists those that it does. */
STUDIO_CALL(language, const char *tag)
{
    const Language *named = language_named(tag);
    null_system.language = named ? named->code : NULL;
    language_use(named);
    reply_begin();
    reply_text("code", named ? named->code : "");
    reply_list("all");
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        reply_object(NULL);
        reply_text("code", languages_all[i].code);
        reply_text("name", languages_all[i].own_name);
        reply_close();
    }
    return reply_end();
}

STUDIO_CALL(translate, const char *format)
{
    reply_begin();
    reply_text("format", words_format(format));
    return reply_end();
}

static void reply_demo_files(const Demo *demo)
{
    size_t folder = (size_t)(path_name(demo->code->path) - demo->code->path);
    reply_list("files");
    for (const EmbeddedFile *file = bundled_carts; file->path; file++) {
        if (folder ? strncmp(file->path, demo->code->path, folder) != 0 : file != demo->code)
            continue;
        reply_object(NULL);
        reply_text("path", file->path + folder);
        reply_bytes("bytes", file->bytes, file->size);
        reply_close();
    }
    reply_close();
}

STUDIO_CALL(demos, void)
{
    Demo demo;
    reply_begin();
    reply_list("demos");
    for (int i = 0; demo_at(i, &demo); i++) {
        reply_object(NULL);
        reply_text("name", demo.name);
        reply_words("about", demo.about);
        reply_text("main", path_name(demo.code->path));
        reply_demo_files(&demo);
        reply_close();
    }
    return reply_end();
}

static const char *no_window(const StudioOptions *options, int *status)
{
    (void)options;
    *status = EXIT_USAGE;
    return "a command has no window here";
}

/* The words, from "kabe" on, each end in a zero byte, and an empty one follows the last. */
STUDIO_CALL(command, char *words)
{
    enum { MOST_WORDS = 1024 };
    static char *argv[MOST_WORDS + 1];
    int argc = 0;
    for (; *words && argc < MOST_WORDS; words += strlen(words) + 1)
        argv[argc++] = words;
    argv[argc] = NULL;
    timeout_omit_option();
    int status = cli_main(argc, argv, no_window);
    reply_begin();
    reply_number("status", status);
    return reply_end();
}
