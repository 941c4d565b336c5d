#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "course/syllabus.h"
#include "media/packing.h"
#include "play/run_options.h"
#include "project/export.h"
#include "ui/terminal.h"

/* Returns NULL, or what is wrong with the command. */
static const char *parse(Arguments *arguments, const char **out, const char **course)
{
    while (arguments_next(arguments)) {
        if (arguments_take_option(arguments, "--course", course))
            continue;
        if (arguments->is_option)
            return "the only option is --course";
        if (*out)
            return "it writes one page; put quotes round a name with spaces";
        *out = arguments->word;
    }
    if (*course && !**course)
        return "--course takes a folder of lessons";
    bool is_page = !*out || path_ends_with(*out, ".html") || path_ends_with(*out, ".htm");
    return is_page ? NULL : "the page's name must end in .html";
}

/* The page gets the course's name and its lessons, in base64, with a space between. */
static bool put_course(Buffer *page, const char *folder, KabeMessage *error)
{
    char resolved[PLATFORM_PATH_SIZE];
    Syllabus *syllabus = syllabus_open(folder, error);
    if (!syllabus)
        return false;
    const char *name = path_name(platform_resolve(folder, resolved) ? resolved : folder);
    Buffer zip = {0};
    syllabus_pack(syllabus, &zip);
    packing_base64(page, (Span){name, strlen(name)});
    buffer_put(page, ' ');
    packing_base64(page, span_of(&zip));
    page->failed |= zip.failed;
    buffer_free(&zip);
    syllabus_close(syllabus);
    return true;
}

static bool write_page(const char *path, const char *course, KabeMessage *error)
{
    static const char element[] = "<script type=\"application/octet-stream\" id=\"course\">";
    Buffer built = {0}, page = {0};
    bool done = export_read_player("studio.html", &built, error);
    if (!done) {
        message_fail(error, "", 0, "this copy of Kabe has no players/studio.html");
        message_set_fix(error,
                        "In Kabe's source, scripts/run studio builds it. The packages hold it.");
    }
    const char *mark = strstr(buffer_text(&built), element);
    size_t start = mark ? (size_t)(mark - built.data) + strlen(element) : built.size;
    buffer_append(&page, built.data, start);
    done = done && (!course || put_course(&page, course, error));
    buffer_puts(&page, buffer_text(&built) + start);
    done = done && export_write(&(Export){.path = path}, &page, error);
    buffer_free(&built);
    buffer_free(&page);
    return done;
}

/* Some browsers keep a file's storage under its path, so the page always opens from one place. */
static bool open_page(const char *course, KabeMessage *error)
{
    char folder[PLATFORM_PATH_SIZE], path[PLATFORM_PATH_SIZE];
    if (!platform_data_folder(folder))
        return message_fail(error, "", 0, "there is no home folder to keep the studio in");
    snprintf(path, sizeof path, "%s/studio.html", folder);
    if (!write_page(path, course, error))
        return false;
    const char *why = platform_browse(path);
    if (why) {
        message_fail(error, path, 0, "cannot start a browser: %s", why);
        message_set_fix(error, "Open that file in one yourself.");
        return false;
    }
    terminal_printf(STREAM_OUT, "Opening the studio in your browser. If none appears, open %s\n",
                    path);
    return true;
}

int command_studio(Invocation *invocation)
{
    const char *out = NULL, *course = NULL;
    const char *wrong = parse(&invocation->arguments, &out, &course);
    if (wrong) {
        terminal_printf(STREAM_ERROR,
                        "kabe studio: %s\n  Usage: kabe studio [OUT.html] [--course FOLDER]\n",
                        wrong);
        return EXIT_USAGE;
    }
    KabeMessage error;
    if (!(out ? write_page(out, course, &error) : open_page(course, &error))) {
        terminal_message(&error);
        return EXIT_CART;
    }
    if (out)
        terminal_printf(STREAM_OUT,
                        "Wrote %s. It works from a disk, a shared drive or any web host.\n", out);
    return 0;
}
