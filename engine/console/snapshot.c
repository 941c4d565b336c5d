/* Copying a console's whole state. */
#include <string.h>

#include "console/console.h"

/* Then come the console's state, its code and the script. The script is last because its size
 * changes, and rewind stores the difference between one snapshot and the next. */
typedef struct {
    const Kabe *owner;
    size_t size, text_size, origins_size;
} SnapshotHeader;

static char *put(char *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
    return to + size;
}

static size_t take_snapshot(const Kabe *kabe, void *bytes, size_t capacity)
{
    const Source *code = &kabe->code;
    SnapshotHeader header = {kabe, 0, code->text.size, code->origins.size};
    header.size = sizeof header + sizeof kabe->state + header.text_size + header.origins_size +
                  script_snapshot_size(kabe->script);
    if (header.size > capacity)
        return header.size;
    char *to = put(bytes, &header, sizeof header);
    to = put(to, &kabe->state, sizeof kabe->state);
    to = put(to, code->text.data, header.text_size);
    to = put(to, code->origins.data, header.origins_size);
    script_snapshot(kabe->script, to);
    return header.size;
}

size_t kabe_snapshot(const Kabe *kabe, void *bytes, size_t capacity)
{
    const Buffer *start = debugging_frame_start(kabe);
    if (!start)
        return take_snapshot(kabe, bytes, capacity);
    if (start->size <= capacity)
        put(bytes, start->data, start->size);
    return start->size;
}

bool console_keep(const Kabe *kabe, Buffer *snapshot)
{
    size_t size = take_snapshot(kabe, NULL, 0);
    buffer_truncate(snapshot, 0);
    void *room = buffer_extend(snapshot, size);
    if (room)
        take_snapshot(kabe, room, size);
    else
        buffer_free(snapshot);
    return room;
}

bool console_restore(Kabe *kabe, const void *bytes, size_t size)
{
    SnapshotHeader header;
    if (size < sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (header.owner != kabe || header.size != size)
        return false;
    char *state = (char *)bytes + sizeof header, *text = state + sizeof kabe->state;
    char *origins = text + header.text_size, *script = origins + header.origins_size;
    Source stored = {{.data = text, .size = header.text_size},
                     {.data = origins, .size = header.origins_size}};
    Source code;
    if (!source_copy(&code, &stored)) {
        source_free(&code);
        return false;
    }
    source_free(&kabe->code);
    kabe->code = code;
    memcpy(&kabe->state, state, sizeof kabe->state);
    script_restore(kabe->script, script, size - (size_t)(script - (const char *)bytes));
    return true;
}

bool kabe_restore(Kabe *kabe, const void *bytes, size_t size)
{
    bool restored = console_restore(kabe, bytes, size);
    if (restored)
        console_clear_trace(kabe);
    if (restored && kabe->debugging)
        debugging_forget_step(kabe);
    return restored;
}
