/* Bytes and files on their way between the page and the port. */
#include "play/disk.h"
#include "ports/null/null.h"
#include "ports/web/web.h"

void *web_allocate(size_t size)
{
    return malloc(size);
}

void web_free(void *bytes)
{
    free(bytes);
}

const char *web_write_file(const char *path, const void *bytes, size_t size)
{
    const char *why = disk_make_parent(path);
    return why ? why : platform_write(path, bytes, size);
}

const char *web_remove_file(const char *path)
{
    return platform_remove(path);
}

const char *web_read_file(const char *path)
{
    Buffer content = {0};
    const char *why = platform_read(path, &content);
    if (!why)
        page_file(path, content.data, content.size);
    buffer_free(&content);
    return why;
}

double web_files_since(double stamp)
{
    return (double)null_visit_files_since((uint64_t)stamp, page_file);
}
