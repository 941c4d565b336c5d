/* States: a header, the console's snapshot, and zeros up to a fixed size. A snapshot holds
 * addresses, so a state serves only the load that made it. */
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "ports/libretro/core.h"
#include "ports/libretro/frontend.h"
#include "ui/terminal.h"

typedef struct {
    uint64_t session;
    size_t size; /* of the progress and the snapshot, which follow */
    unsigned long checksum;
} StateHeader;

enum { SNAPSHOT_START = sizeof(StateHeader) + sizeof(CoreProgress) };

static unsigned long checksum_of(const void *state, size_t size)
{
    return adler32_z(1, (const Bytef *)state + sizeof(StateHeader), size);
}

static bool refuse(const char *why)
{
    terminal_printf(STREAM_ERROR, "kabe: %s\n", why);
    frontend_tell(why);
    return false;
}

static bool refuse_large_game(size_t needed)
{
    if (core.has_outgrown_states)
        return false;
    core.has_outgrown_states = true;
    char why[128];
    snprintf(why, sizeof why,
             "This game needs states of %zu MiB. Raise their size in the core's options.",
             (needed >> 20) + 1);
    return refuse(why);
}

size_t retro_serialize_size(void)
{
    return core.state_size;
}

bool retro_serialize(void *state, size_t capacity)
{
    if (!core.kabe || capacity < core.state_size)
        return false;
    char *bytes = state;
    memset(bytes, 0, sizeof(StateHeader));
    size_t room = core.state_size - SNAPSHOT_START;
    size_t end = SNAPSHOT_START + kabe_snapshot(core.kabe, bytes + SNAPSHOT_START, room);
    if (end > core.state_size)
        return refuse_large_game(end);
    memcpy(bytes + sizeof(StateHeader), &core.progress, sizeof core.progress);
    StateHeader header = {.session = core.session, .size = end - sizeof header};
    /* Run-ahead saves in every frame, and its states never leave memory. */
    if (frontend_is_running_ahead()) {
        outbox_hold(&core.outbox);
    } else {
        header.checksum = checksum_of(state, header.size);
        memset(bytes + end, 0, core.state_size - end);
    }
    memcpy(bytes, &header, sizeof header);
    return true;
}

bool retro_unserialize(const void *state, size_t size)
{
    StateHeader header;
    if (!core.kabe || size < SNAPSHOT_START)
        return false;
    memcpy(&header, state, sizeof header);
    if (!header.size)
        return false; /* Rewind keeps even the states that could not be saved. */
    if (header.session != core.session)
        return refuse("This state is from an earlier run. Kabe's last until the game is closed.");
    bool undoes_a_guess = frontend_is_running_ahead();
    if (header.size > size - sizeof header || header.size < sizeof core.progress ||
        (header.checksum && header.checksum != checksum_of(state, header.size)))
        return refuse("This state is damaged.");
    const char *bytes = state;
    if (!kabe_restore(core.kabe, bytes + SNAPSHOT_START, header.size - sizeof core.progress))
        return false;
    memcpy(&core.progress, bytes + sizeof header, sizeof core.progress);
    if (undoes_a_guess)
        outbox_drop(&core.outbox);
    else
        outbox_send(&core.outbox);
    return true;
}
