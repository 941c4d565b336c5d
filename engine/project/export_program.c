#include "project/export_program.h"

#include "base/message.h"
#include "platform/platform.h"
#include "play/attached_game.h"

static bool write_program(const Export *job, const char *player, KabeMessage *error)
{
    Buffer program = {0};
    bool done = export_read_player(player, &program, error);
    attached_game_put(&program, job->packed);
    done = done && export_write(job, &program, error);
    buffer_free(&program);
    const char *why = done ? platform_make_runnable(job->path) : NULL;
    return why ? message_fail(error, job->path, 0, "cannot make this file runnable: %s", why)
               : done;
}

bool export_program_windows(const Export *job, KabeMessage *error)
{
    return write_program(job, "windows.exe", error);
}

bool export_program_linux(const Export *job, KabeMessage *error)
{
    return write_program(job, "linux.bin", error);
}
