#include "project/export_web.h"

#include <string.h>

#include "base/text.h"
#include "media/archive.h"
#include "media/packing.h"

static void put_as_text(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_put(out, *text);
    }
}

/* The cart's files go in as base64, in which nothing can end an element. */
static void put_game(Buffer *out, Span packed)
{
    Buffer deflated = {0};
    packing_deflate(&deflated, packed);
    packing_base64(out, span_of(&deflated));
    out->failed |= deflated.failed;
    buffer_free(&deflated);
}

void export_web_fill(Buffer *out, const char *player, const Bundle *bundle, Span packed)
{
    for (const char *mark; (mark = strstr(player, "{{"));) {
        buffer_append(out, player, (size_t)(mark - player));
        if ((player = text_after_prefix(mark, "{{title}}"))) {
            put_as_text(out, bundle->title);
        } else if ((player = text_after_prefix(mark, "{{id}}"))) {
            put_as_text(out, bundle->id);
        } else if ((player = text_after_prefix(mark, "{{icon}}"))) {
            packing_base64(out, bundle->icon);
        } else if ((player = text_after_prefix(mark, "{{game}}"))) {
            put_game(out, packed);
        } else {
            buffer_put(out, '{');
            player = mark + 1;
        }
    }
    buffer_puts(out, player);
}

static bool make_page(const Export *job, Buffer *page, KabeMessage *error)
{
    Buffer player = {0};
    bool done = export_read_player("web.html", &player, error);
    if (done)
        export_web_fill(page, buffer_text(&player), job->bundle, job->packed);
    buffer_free(&player);
    return done;
}

bool export_web_page(const Export *job, KabeMessage *error)
{
    Buffer page = {0};
    bool done = make_page(job, &page, error) && export_write(job, &page, error);
    buffer_free(&page);
    return done;
}

bool export_web_zip(const Export *job, KabeMessage *error)
{
    Buffer page = {0}, zip = {0};
    bool done = make_page(job, &page, error);
    archive_write(&zip, (EmbeddedFile[]){{"index.html", page.data, page.size}, {0}});
    zip.failed |= page.failed;
    done = done && export_write(job, &zip, error);
    buffer_free(&page);
    buffer_free(&zip);
    return done;
}
