#include "play/bundle.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "kabe bundle 1\n"

enum { SIZE_BYTES = 4 };

static void put_text(Buffer *out, const char *name, const char *text)
{
    bundle_put_file(out, name, (Span){text, strlen(text)});
}

void bundle_put_head(Buffer *out, const Bundle *bundle)
{
    buffer_puts(out, HEADING);
    put_text(out, "cart", bundle->cart);
    put_text(out, "title", bundle->title);
    put_text(out, "id", bundle->id);
    bundle_put_file(out, "icon", bundle->icon);
}

void bundle_put_file(Buffer *out, const char *path, Span content)
{
    buffer_append(out, path, strlen(path) + 1);
    for (int i = 0; i < SIZE_BYTES; i++)
        buffer_put(out, (uint8_t)(content.size >> 8 * i));
    buffer_append(out, content.at, content.size);
    buffer_put(out, 0);
}

bool bundle_take_file(Span *rest, EmbeddedFile *file)
{
    const char *name_end = memchr(rest->at, 0, rest->size);
    Span sized = span_after(*rest, name_end ? (size_t)(name_end + 1 - rest->at) : rest->size);
    if (sized.size < SIZE_BYTES)
        return false;
    size_t size = 0;
    for (int i = 0; i < SIZE_BYTES; i++)
        size |= (size_t)(uint8_t)sized.at[i] << 8 * i;
    Span content = span_after(sized, SIZE_BYTES);
    if (size >= content.size || content.at[size] != '\0')
        return false;
    *file = (EmbeddedFile){rest->at, content.at, size};
    *rest = span_after(content, size + 1);
    return true;
}

bool bundle_open(Bundle *bundle, Span bytes)
{
    *bundle = (Bundle){0};
    Span rest = span_after(bytes, strlen(HEADING));
    EmbeddedFile cart, title, id, icon;
    if (!span_starts(bytes, HEADING) || !bundle_take_file(&rest, &cart) ||
        !bundle_take_file(&rest, &title) || !bundle_take_file(&rest, &id) ||
        !bundle_take_file(&rest, &icon) || !bundle_is_id(id.bytes))
        return false;
    Buffer table = {0};
    for (EmbeddedFile file; bundle_take_file(&rest, &file);)
        buffer_append(&table, &file, sizeof file);
    buffer_append(&table, &(EmbeddedFile){0}, sizeof(EmbeddedFile));
    *bundle = (Bundle){cart.bytes, title.bytes, id.bytes, (Span){icon.bytes, icon.size},
                       (EmbeddedFile *)(void *)table.data};
    return !table.failed && rest.size == 0;
}

void bundle_close(Bundle *bundle)
{
    free(bundle->files);
    *bundle = (Bundle){0};
}

bool bundle_is_id(const char *text)
{
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return size > 0 && size < BUNDLE_ID_SIZE && !text[size];
}
