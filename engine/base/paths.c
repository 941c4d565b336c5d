#include "base/paths.h"

#include <stdio.h>
#include <string.h>

#include "base/plain_text.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_ends_with(const char *path, const char *ending)
{
    size_t size = strlen(path), wanted = strlen(ending);
    return size >= wanted && span_is((Span){path + size - wanted, wanted}, ending);
}

bool path_is_absolute(const char *path)
{
    bool has_drive = (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z' && path[1] == ':';
    return path[has_drive ? 2 : 0] == '/';
}

bool path_parent(char *out, size_t capacity, const char *path)
{
    const char *slash = strrchr(path, '/');
    return (size_t)snprintf(out, capacity, "%.*s", slash ? (int)(slash - path) : 0, path) <
           capacity;
}

bool path_join(char out[PATH_SIZE], const char *folder, const char *name)
{
    const char *slash = *path_name(folder) ? "/" : "";
    return snprintf(out, PATH_SIZE, "%s%s%s", folder, slash, name) < PATH_SIZE;
}

bool path_beside(char out[PATH_SIZE], const char *file, const char *name)
{
    int kept = path_is_absolute(name) ? 0 : (int)(path_name(file) - file);
    return snprintf(out, PATH_SIZE, "%.*s%s", kept, file, name) < PATH_SIZE;
}

bool path_tidy(char out[PATH_SIZE], const char *path)
{
    if (strlen(path) >= PATH_SIZE)
        return false;
    size_t root = path[0] == '/' || path[0] == '\\', size = root;
    out[0] = '/';
    out[size] = '\0';
    while (*path) {
        Span part = {path, strcspn(path, "/\\")};
        path += part.size + (path[part.size] != '\0');
        const char *last = path_name(out);
        if (span_is(part, "..") && *last && strcmp(last, "..") != 0) {
            size = (size_t)(last - out);
            size -= size > root;
        } else if (part.size && !span_is(part, ".")) {
            if (size > root)
                out[size++] = '/';
            memcpy(out + size, part.at, part.size);
            size += part.size;
        }
        out[size] = '\0';
    }
    return true;
}

void path_plain_name(char *plain, size_t capacity, const char *name)
{
    size_t size = 0;
    for (; name[size] && size < capacity - 1; size++) {
        char c = name[size];
        if (c >= 'A' && c <= 'Z')
            c += 'a' - 'A';
        bool kept = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' ||
                    (c == '.' && size && name[size - 1] != '.');
        plain[size] = kept ? c : '_';
    }
    plain[size] = '\0';
}
