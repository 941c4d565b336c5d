/* Files on a POSIX system. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "platform/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/text.h"
#include "ports/posix/temporary.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#define DATA_IN_HOME "Library/Application Support"
#else
#define DATA_IN_HOME ".local/share"
#endif

static const char *describe(int error)
{
    switch (error) {
    case 0: return NULL;
    case ENOENT: return "there is no such file or folder";
    case EACCES: return "permission is denied";
    case EISDIR: return "it is a folder";
    case ENOSPC: return "the disk is full";
    default: return strerror(error);
    }
}

EntryKind platform_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == EACCES || errno == ELOOP ? ENTRY_SPECIAL : ENTRY_MISSING;
    if (S_ISDIR(status.st_mode))
        return ENTRY_FOLDER;
    return S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_SPECIAL;
}

bool platform_is_marked_hidden(const char *path)
{
    (void)path;
    return false;
}

uint64_t platform_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const uint64_t parts[] = {status.st_ino,         status.st_size,
                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stamp = (stamp ^ parts[i]) * 0x9e3779b97f4a7c15U + 1;
    return stamp ? stamp : 1;
}

bool platform_resolve(const char *path, char resolved[PLATFORM_PATH_SIZE])
{
    char head[PLATFORM_PATH_SIZE];
    size_t size = strlen(path);
    if (size >= sizeof head)
        return false;
    memcpy(head, path, size + 1);
    char *real;
    while (!(real = realpath(size ? head : path[0] == '/' ? "/" : ".", NULL))) {
        if (!size)
            return false;
        while (--size > 0 && head[size] != '/')
            continue;
        head[size] = '\0';
    }
    const char *tail = path + size + (path[size] == '/');
    const char *slash = *tail && real[1] ? "/" : "";
    int length = snprintf(resolved, PLATFORM_PATH_SIZE, "%s%s%s", real, slash, tail);
    free(real);
    return length < PLATFORM_PATH_SIZE;
}

static const char *read_all(int file, Buffer *out)
{
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size > PLATFORM_READ_LIMIT)
        return PLATFORM_OVER_READ_LIMIT;
    for (size_t total = 0; total <= PLATFORM_READ_LIMIT;) {
        char block[16384];
        ssize_t count = read(file, block, sizeof block);
        if (count == 0)
            return out->failed ? describe(ENOMEM) : NULL;
        if (count < 0 && errno != EINTR)
            return describe(errno);
        if (count > 0) {
            buffer_append(out, block, (size_t)count);
            total += (size_t)count;
        }
    }
    return PLATFORM_OVER_READ_LIMIT;
}

const char *platform_read(const char *path, Buffer *out)
{
    /* Opened without waiting, so that a pipe with no writer reads as empty and does not hang. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return describe(errno);
    fcntl(file, F_SETFL, 0);
    const char *why = read_all(file, out);
    close(file);
    return why;
}

/* Returns 0 or an errno. */
static int write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t count = write(file, bytes, size);
        if (count < 0 && errno != EINTR)
            return errno;
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return 0;
}

/* These may lead to an ordinary file, which the shell has open and others write to as well. */
static bool names_a_stream(const char *path)
{
    return text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/") ||
           text_starts_with(path, "/proc/self/fd/");
}

/* A device or a pipe cannot be replaced. */
static const char *write_in_place(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return describe(errno);
    int error = write_all(file, bytes, size);
    close(file);
    return describe(error);
}

const char *platform_write(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || names_a_stream(path)))
        return write_in_place(path, bytes, size);
    if (exists && access(path, W_OK) != 0)
        return describe(errno);
    char target[PLATFORM_PATH_SIZE], temporary[PLATFORM_PATH_SIZE + 64];
    if (!platform_resolve(path, target))
        return describe(ENAMETOOLONG);
    int file = temporary_open(target, temporary, sizeof temporary);
    if (file < 0)
        return describe(errno);
    if (exists)
        fchmod(file, old.st_mode & 0777);
    int error = write_all(file, bytes, size);
    if (!error && fsync(file) != 0 && errno != EINVAL)
        error = errno;
    if (close(file) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return describe(error);
}

const char *platform_append(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        return describe(errno);
    off_t end = lseek(file, 0, SEEK_END);
    int error = write_all(file, bytes, size);
    if (error && end >= 0 && ftruncate(file, end) != 0)
        error = errno;
    close(file);
    return describe(error);
}

const char *platform_make_runnable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return describe(errno);
    mode_t mode = status.st_mode & 0777;
    /* A disk such as a memory stick has no permissions to change. */
    return chmod(path, mode | (mode & 0444) >> 2) == 0 || errno == EPERM ? NULL : describe(errno);
}

static const char *make_parent(const char *path)
{
    char folder[PLATFORM_PATH_SIZE];
    if (!path_parent(folder, sizeof folder, path))
        return describe(ENAMETOOLONG);
    return *folder ? platform_make_folder(folder) : NULL;
}

const char *platform_make_folder(const char *path)
{
    if (platform_kind(path) == ENTRY_FOLDER)
        return NULL;
    const char *why = make_parent(path);
    if (why || mkdir(path, 0777) == 0)
        return why;
    if (errno != EEXIST)
        return describe(errno);
    return platform_kind(path) == ENTRY_FOLDER ? NULL : "a file stands where a folder is needed";
}

const char *platform_remove(const char *path)
{
    return remove(path) == 0 ? NULL : describe(errno);
}

const char *platform_list(const char *folder, Listing *listing)
{
    *listing = (Listing){0};
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries)
        return describe(errno);
    Buffer names = {0};
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char *name = entry->d_name[0] == '.' ? NULL : strdup(entry->d_name);
        if (name)
            buffer_append(&names, &name, sizeof name);
        if (names.failed)
            free(name);
    }
    closedir(entries);
    *listing = listing_sorted(&names);
    return names.failed ? describe(ENOMEM) : NULL;
}

bool platform_data_folder(char folder[PLATFORM_PATH_SIZE])
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    /* The XDG specification says to ignore a relative path. */
    if (data && *data == '/')
        return snprintf(folder, PLATFORM_PATH_SIZE, "%s/kabe", data) < PLATFORM_PATH_SIZE;
    return home && *home &&
           snprintf(folder, PLATFORM_PATH_SIZE, "%s/" DATA_IN_HOME "/kabe", home) <
               PLATFORM_PATH_SIZE;
}

/* The user can reach every file here already. */
void platform_hand_over(const char *path)
{
    (void)path;
}
