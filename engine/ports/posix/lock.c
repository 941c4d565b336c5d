#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.h"

struct PlatformLock {
    int file;
    char path[];
};

static bool is_still_at(int file, const char *path)
{
    struct stat held, named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* Returns the locked file, or -1 and sets errno. */
static int open_locked(const char *path, bool waits)
{
    for (;;) {
        int file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (file < 0)
            return -1;
        int error = flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        /* The last holder removes the file, so the one that was opened may have lost its name. */
        if (!error && is_still_at(file, path))
            return file;
        close(file);
        errno = error;
        if (error && error != EINTR)
            return -1;
    }
}

bool platform_lock(const char *path, bool waits, PlatformLock **lock)
{
    size_t size = strlen(path) + 1;
    *lock = NULL;
    int file = open_locked(path, waits);
    if (file < 0)
        return errno != EWOULDBLOCK;
    *lock = malloc(sizeof **lock + size);
    if (!*lock) {
        close(file);
        return true;
    }
    (*lock)->file = file;
    memcpy((*lock)->path, path, size);
    return true;
}

void platform_unlock(PlatformLock *lock)
{
    if (!lock)
        return;
    unlink(lock->path);
    close(lock->file);
    free(lock);
}
