#include "ports/libretro/outbox.h"

#include <string.h>

#include "ui/terminal.h"

/* RetroArch runs at most 12 frames ahead. */
enum { LONGEST_GUESS = 16, MOST_HELD = 1 << 20 };

/* In the buffer, the path and then the bytes follow it. Printed text has an empty path. */
typedef struct {
    size_t path_size, size;
    Stream stream;
    bool append;
} OutboxItem;

static bool hold(Outbox *outbox, OutboxItem item, const char *path, const void *bytes)
{
    if (outbox->held.size > MOST_HELD)
        outbox_send(outbox);
    item.path_size = strlen(path) + 1;
    size_t size = sizeof item + item.path_size + item.size;
    char *to = outbox->frames_to_hold ? buffer_extend(&outbox->held, size) : NULL;
    if (!to)
        return false;
    memcpy(to, &item, sizeof item);
    memcpy(to + sizeof item, path, item.path_size);
    if (item.size)
        memcpy(to + sizeof item + item.path_size, bytes, item.size);
    return true;
}

void outbox_print(Outbox *outbox, Stream stream, const char *text, size_t size)
{
    if (!hold(outbox, (OutboxItem){.size = size, .stream = stream}, "", text))
        terminal_line(stream, text, size);
}

const char *outbox_write(Outbox *outbox, const char *path, const void *bytes, size_t size,
                         bool append)
{
    if (hold(outbox, (OutboxItem){.size = size, .append = append}, path, bytes))
        return NULL;
    return cart_files_write(outbox->files, path, bytes, size, append);
}

static void send_item(const Outbox *outbox, OutboxItem item, const char *path)
{
    const char *bytes = path + item.path_size;
    if (!*path) {
        terminal_line(item.stream, bytes, item.size);
        return;
    }
    const char *why = cart_files_write(outbox->files, path, bytes, item.size, item.append);
    if (why)
        terminal_printf(STREAM_ERROR, "kabe: could not save %s: %s\n", path, why);
}

void outbox_send(Outbox *outbox)
{
    OutboxItem item;
    for (size_t at = 0; at < outbox->held.size; at += sizeof item + item.path_size + item.size) {
        memcpy(&item, outbox->held.data + at, sizeof item);
        send_item(outbox, item, outbox->held.data + at + sizeof item);
    }
    outbox_drop(outbox);
}

void outbox_drop(Outbox *outbox)
{
    buffer_free(&outbox->held);
    outbox->frames_to_hold = 0;
}

void outbox_hold(Outbox *outbox)
{
    outbox_send(outbox);
    outbox->frames_to_hold = LONGEST_GUESS;
}

void outbox_end_frame(Outbox *outbox)
{
    if (outbox->frames_to_hold && --outbox->frames_to_hold == 0)
        outbox_send(outbox);
}
