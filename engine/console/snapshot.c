/* Copying a console's whole state. */
#include <string.h>

#include "console/console.h"

/* A snapshot is full of addresses. The serial number tells apart the consoles of one process, and
 * the addresses those of different processes. */
typedef struct {
    uintptr_t serial, console, script, heap, program;
} SnapshotOwner;

/* After the header come the console's state, its code and the script. The script is last because
 * its size changes, and rewind stores the difference between one snapshot and the next. */
typedef struct {
    SnapshotOwner owner;
    size_t size, text_size, origins_size;
} SnapshotHeader;

static SnapshotOwner owner_of(const Kabe *kabe)
{
    return (SnapshotOwner){kabe->serial, (uintptr_t)kabe, (uintptr_t)kabe->script,
                           script_heap_address(kabe->script), (uintptr_t)&storage_services};
}

static char *put(char *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
    return to + size;
}

static size_t take_snapshot(const Kabe *kabe, void *bytes, size_t capacity)
{
    const Source *code = &kabe->code;
    SnapshotHeader header = {owner_of(kabe), 0, code->text.size, code->origins.size};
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
    if (kabe->is_busy)
        return 0;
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

static bool has_same_bytes(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

/* It needs memory only if another cart has been loaded since the snapshot. */
static bool restore_code(Kabe *kabe, const Source *stored)
{
    if (has_same_bytes(&kabe->code.text, &stored->text) &&
        has_same_bytes(&kabe->code.origins, &stored->origins))
        return true;
    Source code;
    bool copied = source_copy(&code, stored);
    source_free(copied ? &kabe->code : &code);
    if (copied)
        kabe->code = code;
    return copied;
}

bool console_restore(Kabe *kabe, const void *bytes, size_t size)
{
    SnapshotHeader header;
    SnapshotOwner owner = owner_of(kabe);
    if (size < sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (memcmp(&header.owner, &owner, sizeof owner) != 0 || header.size != size)
        return false;
    char *state = (char *)bytes + sizeof header, *text = state + sizeof kabe->state;
    char *origins = text + header.text_size, *script = origins + header.origins_size;
    Source stored = {{.data = text, .size = header.text_size},
                     {.data = origins, .size = header.origins_size}};
    if (!restore_code(kabe, &stored))
        return false;
    memcpy(&kabe->state, state, sizeof kabe->state);
    script_restore(kabe->script, script, size - (size_t)(script - (const char *)bytes));
    return true;
}

bool kabe_restore(Kabe *kabe, const void *bytes, size_t size)
{
    if (!console_enter(kabe))
        return false;
    bool restored = console_restore(kabe, bytes, size);
    if (restored)
        console_clear_trace(kabe);
    if (restored && kabe->debugging)
        debugging_forget_step(kabe);
    console_leave(kabe);
    return restored;
}
