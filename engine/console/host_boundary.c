/* What happens whenever control passes between the host and the console. Each side runs in its own
 * locale, and a host's function may not start anything that would pull the running cart away. */
#include <assert.h>

#include "console/console.h"

bool console_enter(Kabe *kabe)
{
    if (kabe->is_busy) {
        kabe->has_refused = true;
        return false;
    }
    kabe->is_busy = true;
    c_locale_enter(kabe->locale);
    return true;
}

void console_leave(Kabe *kabe)
{
    c_locale_leave(kabe->locale);
    kabe->is_busy = kabe->has_refused = false;
}

const KabeMessage *console_refusal(void)
{
    static const KabeMessage refusal = {
        .text = "this call cannot be made from inside one of the host's functions",
        .fix = "Make it after the call that is under way, such as kabe_step(), has returned."};
    return &refusal;
}

static const KabeHost *begin_host_call(Kabe *kabe)
{
    assert(kabe->is_busy);
    c_locale_leave(kabe->locale);
    return &kabe->given_host;
}

static void end_host_call(Kabe *kabe)
{
    kabe->has_refused = false;
    c_locale_enter(kabe->locale);
}

static KabeRead forward_read(void *kabe, KabeFileUse use, const char *path, KabeFile *file)
{
    const KabeHost *host = begin_host_call(kabe);
    KabeRead result = host->read(host->user, use, path, file);
    end_host_call(kabe);
    return result;
}

static const char *forward_write(void *kabe, const char *path, const void *bytes, size_t size,
                                 bool append)
{
    const KabeHost *host = begin_host_call(kabe);
    const char *failure = host->write(host->user, path, bytes, size, append);
    end_host_call(kabe);
    return failure;
}

static void forward_print(void *kabe, const char *text, size_t size)
{
    const KabeHost *host = begin_host_call(kabe);
    host->print(host->user, text, size);
    end_host_call(kabe);
}

static void forward_notice(void *kabe, const KabeMessage *message)
{
    const KabeHost *host = begin_host_call(kabe);
    host->notice(host->user, message);
    end_host_call(kabe);
}

static void forward_command(void *kabe, const char *name, const char *argument)
{
    const KabeHost *host = begin_host_call(kabe);
    host->command(host->user, name, argument);
    end_host_call(kabe);
}

static const char *forward_overdue(void *kabe)
{
    const KabeHost *host = begin_host_call(kabe);
    const char *reason = host->overdue(host->user);
    end_host_call(kabe);
    return reason;
}

void console_set_host(Kabe *kabe, const KabeHost *host)
{
    kabe->given_host = *host;
    kabe->host = (KabeHost){.user = kabe,
                            .read = host->read ? forward_read : NULL,
                            .write = host->write ? forward_write : NULL,
                            .print = host->print ? forward_print : NULL,
                            .notice = host->notice ? forward_notice : NULL,
                            .command = host->command ? forward_command : NULL,
                            .overdue = host->overdue ? forward_overdue : NULL};
}
