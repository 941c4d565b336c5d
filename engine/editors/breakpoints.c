#include "editors/breakpoints.h"

#include <stdio.h>
#include <string.h>

static int index_of(const Breakpoints *list, const char *file, int line)
{
    int i = 0;
    while (i < list->count && (list->at[i].line != line || strcmp(list->at[i].file, file) != 0))
        i++;
    return i;
}

const Breakpoint *breakpoints_find(const Breakpoints *list, const char *file, int line)
{
    int i = index_of(list, file, line);
    return i < list->count ? &list->at[i] : NULL;
}

bool breakpoints_set(Breakpoints *list, const char *file, int line, const char *condition)
{
    int i = index_of(list, file, line);
    if (i == MOST_BREAKPOINTS)
        return false;
    Breakpoint point = {.line = line};
    snprintf(point.file, sizeof point.file, "%s", file);
    snprintf(point.condition, sizeof point.condition, "%s", condition);
    list->at[i] = point;
    list->count += i == list->count;
    list->revision++;
    return true;
}

void breakpoints_remove(Breakpoints *list, const char *file, int line)
{
    int i = index_of(list, file, line);
    if (i == list->count)
        return;
    list->count--;
    memmove(&list->at[i], &list->at[i + 1], (size_t)(list->count - i) * sizeof(Breakpoint));
    list->revision++;
}
