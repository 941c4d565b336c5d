#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "ports/posix/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/platform.h"

#define PREFIX ".kabe-"
#define SUFFIX ".tmp"

enum { LONGEST_WRITE_SECONDS = 600 };

/* The process that made a temporary file of this name, or 0 for any other name. */
static pid_t writer_of(const char *name)
{
    const char *numbers = text_after_prefix(name, PREFIX);
    if (!numbers || strcmp(numbers + strspn(numbers, "0123456789-"), SUFFIX) != 0)
        return 0;
    long writer = strtol(numbers, NULL, 10);
    return writer > 0 && writer <= INT32_MAX ? (pid_t)writer : 0;
}

/* A process's number is used again in time, and means nothing on another computer that shares the
 * folder, so the file's age and its writer's lock count too. */
static bool is_abandoned(int file, pid_t writer)
{
    struct stat status;
    if (fstat(file, &status) != 0 || (flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK))
        return false;
    return time(NULL) - status.st_mtime > LONGEST_WRITE_SECONDS || writer == getpid() ||
           (kill(writer, 0) != 0 && errno == ESRCH);
}

static void sweep(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        pid_t writer = writer_of(entry->d_name);
        int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
        int file = writer ? openat(dirfd(entries), entry->d_name, flags) : -1;
        if (file < 0)
            continue;
        if (is_abandoned(file, writer))
            unlinkat(dirfd(entries), entry->d_name, 0);
        close(file);
    }
    closedir(entries);
}

/* Reading a large folder at every save would make many saves slow. */
static void sweep_once(const char *folder)
{
    static uint64_t swept[16];
    static size_t count;
    uint64_t hash = hash_fnv64(folder, strlen(folder));
    for (size_t i = 0; i < COUNT_OF(swept); i++)
        if (swept[i] == hash)
            return;
    swept[count++ % COUNT_OF(swept)] = hash;
    sweep(folder);
}

int temporary_open(const char *target, char *name, size_t capacity)
{
    char folder[PLATFORM_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s/", (int)(strrchr(target, '/') - target), target);
    sweep_once(folder);
    int file = -1;
    for (int attempt = 0; attempt < 100; attempt++) {
        snprintf(name, capacity, "%s" PREFIX "%ld-%d" SUFFIX, folder, (long)getpid(), attempt);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST)
            break;
    }
    if (file >= 0)
        flock(file, LOCK_EX | LOCK_NB);
    return file;
}
