#include "play/mounted_files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/paths.h"
#include "base/plain_text.h"

/* What follows `start` in `path`, in either case; or NULL. */
static const char *part_after(const char *path, const char *start)
{
    for (; *start; start++, path++)
        if (tolower((unsigned char)*path) != tolower((unsigned char)*start))
            return NULL;
    return path;
}

/* What follows the folder and its slash, or NULL if the path lies elsewhere. */
static const char *part_inside(const char *path, const char *folder)
{
    const char *rest = part_after(path, folder);
    if (!*folder)
        return strchr("./", *path) ? NULL : path;
    return rest && *rest == '/' ? rest + 1 : NULL;
}

static int compare_names(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    int order = memcmp(a->at, b->at, a->size < b->size ? a->size : b->size);
    return order ? order : (int)a->size - (int)b->size;
}

/* A name is kept without its slash, so that the order is that of platform_list(). */
static void list_folder(const EmbeddedFile *table, const char *folder, Buffer *out)
{
    Buffer list = {0};
    for (; table->path; table++) {
        const char *rest = part_inside(table->path, folder);
        if (rest)
            buffer_append(&list, &(Span){rest, strcspn(rest, "/")}, sizeof(Span));
    }
    Span *names = (Span *)(void *)list.data;
    size_t count = list.size / sizeof(Span);
    if (count > 0)
        qsort(names, count, sizeof(Span), compare_names);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_names(&names[i - 1], &names[i]) == 0)
            continue;
        buffer_append(out, names[i].at, names[i].size);
        buffer_puts(out, names[i].at[names[i].size] == '/' ? "/\n" : "\n");
    }
    out->failed |= list.failed;
    buffer_free(&list);
}

static const EmbeddedFile *find_file(const EmbeddedFile *table, const char *name)
{
    const EmbeddedFile *found = embedded_find(table, name);
    for (; !found && table->path; table++) {
        const char *rest = part_after(table->path, name);
        if (rest && !*rest)
            found = table;
    }
    return found;
}

static bool is_folder(const EmbeddedFile *table, const char *name)
{
    for (; table->path; table++)
        if (part_inside(table->path, name))
            return true;
    return false;
}

KabeRead mounted_files_read(const EmbeddedFile *table, const char *path, KabeFile *file)
{
    char name[PATH_SIZE], folder[PATH_SIZE];
    if (!path_tidy(name, path) || !path_parent(folder, sizeof folder, name))
        return KABE_READ_MISSING;
    Buffer content = {0};
    const EmbeddedFile *found = find_file(table, name);
    if (found)
        buffer_append(&content, found->bytes, found->size);
    else if (strcmp(path_name(name), KABE_LISTING_NAME) == 0)
        list_folder(table, folder, &content);
    else
        return is_folder(table, name) ? KABE_READ_FOLDER : KABE_READ_MISSING;
    if (!content.failed) {
        *file = (KabeFile){.bytes = content.data, .size = content.size};
        return KABE_READ_OK;
    }
    buffer_free(&content);
    *file = (KabeFile){.why = "there is not enough memory"};
    return KABE_READ_FAILED;
}
