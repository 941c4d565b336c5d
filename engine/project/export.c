#include "project/export.h"

#include <stdio.h>

#include "base/message.h"
#include "base/paths.h"
#include "play/disk.h"
#include "project/export_pico8.h"
#include "project/export_program.h"
#include "project/export_web.h"
#include "ui/terminal.h"

const ExportFormat export_formats[] = {
    {".html", "one page, which plays offline in a browser", export_web_page},
    {".zip", "that page as index.html, ready for itch.io", export_web_zip},
    {".exe", "one program for Windows", export_program_windows},
    {".bin", "one program for Linux", export_program_linux},
    {".p8", "a cart for PICO-8 itself", export_pico8},
    {".p8.png", "that cart as a picture", export_pico8},
    {0},
};

const ExportFormat *export_format_of(const char *path)
{
    for (const ExportFormat *format = export_formats; format->ending; format++)
        if (path_ends_with(path, format->ending))
            return format;
    return NULL;
}

bool export_read_player(const char *name, Buffer *out, KabeMessage *error)
{
    static const char *const places[] = {"players", "../share/kabe/players"};
    char program[PLATFORM_PATH_SIZE], folder[PLATFORM_PATH_SIZE], path[PLATFORM_PATH_SIZE];
    bool is_known = platform_program_path(program) && path_parent(folder, sizeof folder, program);
    for (size_t i = 0; is_known && i < COUNT_OF(places); i++) {
        snprintf(path, sizeof path, "%s/%s/%s", folder, places[i], name);
        if (platform_kind(path) != ENTRY_FILE)
            continue;
        const char *why = platform_read(path, out);
        return !why || message_fail(error, path, 0, "cannot read this player: %s", why);
    }
    message_fail(error, "", 0, "this copy of Kabe has no players/%s to put the game in", name);
    message_set_fix(error, "In Kabe's source, scripts/run export builds it. The packages hold it.");
    return false;
}

bool export_write(const Export *job, const Buffer *content, KabeMessage *error)
{
    const char *why = content->failed ? "there is not enough memory" : disk_make_parent(job->path);
    if (!why)
        why = platform_write(job->path, content->data, content->size);
    return !why || message_fail(error, job->path, 0, "cannot write this file: %s", why);
}

static void print_contents(const Export *job)
{
    const Bundle *bundle = job->bundle;
    terminal_printf(STREAM_OUT, "Wrote %s\n  title  %s\n  id     %s\n", job->path, bundle->title,
                    bundle->id);
    for (const EmbeddedFile *file = bundle->files; file->path; file++)
        terminal_printf(STREAM_OUT, "  %-6s %s\n", file == bundle->files ? "files" : "",
                        file->path);
}

bool export_game(const BundleRequest *request, const ExportFormat *format, const char *path,
                 KabeMessage *error)
{
    if (format->write == export_pico8)
        return export_pico8(&(Export){.request = request, .path = path}, error);
    Buffer packed = {0};
    Bundle bundle = {0};
    bool done = bundle_make(request, &packed, error) &&
                (bundle_open(&bundle, span_of(&packed)) ||
                 message_fail(error, path, 0, "not enough memory to pack this game"));
    Export job = {request, &bundle, span_of(&packed), path};
    done = done && format->write(&job, error);
    if (done)
        print_contents(&job);
    bundle_close(&bundle);
    buffer_free(&packed);
    return done;
}
