/* All of platform.h but the files. A worker has no timer, so its consoles poll. */
#include "ports/null/null.h"
#include "ports/web/web.h"

NullSystem null_system;

void web_set_clipboard(const char *text)
{
    buffer_truncate(&null_system.clipboard, 0);
    buffer_puts(&null_system.clipboard, text);
}

void platform_copy(const char *text)
{
    web_set_clipboard(text);
    page_copy(text);
}

/* A page learns the clipboard only when the user pastes, and passes it on before that key. */
void platform_paste(Buffer *out)
{
    buffer_puts(out, buffer_text(&null_system.clipboard));
}

void platform_hand_over(const char *path)
{
    page_hand_over(path);
}

const char *platform_browse(const char *path)
{
    (void)path;
    return "this is a browser already";
}

void platform_log(Stream stream, const char *text, size_t size)
{
    page_log((int)stream, text, size);
}

bool platform_shows_colour(void)
{
    return false;
}

double platform_now(void)
{
    return page_now();
}

uint32_t platform_seed(void)
{
    return page_seed();
}

PlatformDate platform_date(void)
{
    return (PlatformDate){(int64_t)page_date(), page_zone()};
}

bool platform_start_timer(bool (*tick)(void))
{
    (void)tick;
    return false;
}

/* Work that is stuck is ended by the page, with the whole worker. */
bool platform_run_abandonable(void (*work)(void *user), void *user)
{
    work(user);
    return true;
}

/* The page knows the browser's language, and the user's choice. */
const char *platform_language(void)
{
    return null_system.language ? null_system.language : "";
}
