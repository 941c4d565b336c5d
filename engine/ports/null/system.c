#include "ports/null/null.h"

NullSystem null_system;

void null_reset(void)
{
    null_forget_files();
    buffer_free(&null_system.log[STREAM_OUT]);
    buffer_free(&null_system.log[STREAM_ERROR]);
    buffer_free(&null_system.clipboard);
    buffer_free(&null_system.handed_over);
    null_system = (NullSystem){0};
}

void platform_hand_over(const char *path)
{
    buffer_printf(&null_system.handed_over, "%s\n", path);
}

const char *platform_browse(const char *path)
{
    platform_hand_over(path);
    return NULL;
}

void platform_log(Stream stream, const char *text, size_t size)
{
    buffer_append(&null_system.log[stream], text, size);
}

bool platform_shows_colour(void)
{
    return false;
}

void platform_copy(const char *text)
{
    buffer_truncate(&null_system.clipboard, 0);
    buffer_puts(&null_system.clipboard, text);
}

void platform_paste(Buffer *out)
{
    buffer_puts(out, buffer_text(&null_system.clipboard));
}

double platform_now(void)
{
    return null_system.now += null_system.seconds_a_reading;
}

uint32_t platform_seed(void)
{
    return (uint32_t)(uint64_t)(null_system.now * 1e6);
}

PlatformDate platform_date(void)
{
    return (PlatformDate){null_system.date.seconds + (int64_t)null_system.now,
                          null_system.date.zone};
}

bool platform_start_timer(bool (*tick)(void))
{
    (void)tick;
    return false;
}

bool platform_run_abandonable(void (*work)(void *user), void *user)
{
    work(user);
    return true;
}

const char *platform_language(void)
{
    return null_system.language ? null_system.language : "";
}
