#include "play/completion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kabe_debug.h"
#include "lang/services/services.h"
#include "script/api/call_table.h"

/* In seconds. */
#define LOOKING_LIMIT 0.5

enum { MOST_FILES = 64, MOST_CHOICES = 512, MOST_FIELDS = 2000 };

typedef struct {
    Completions *found;
    Kabe *kabe;
    int level;
    const char *line, *word;
    int depth; /* of the variables whose names count */
} Completer;

static bool is_name_byte(char c)
{
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
           c & 0x80;
}

static void offer(const Completer *completer, const char *name)
{
    Completions *found = completer->found;
    if (strncmp(name, completer->word, found->typed) != 0 || !is_name_byte(name[0]) ||
        strlen(name) >= COMPLETION_SIZE)
        return;
    for (int i = 0; i < found->count; i++)
        if (strcmp(found->names[i], name) == 0)
            return;
    size_t shared = found->count ? 0 : strlen(name);
    while (found->count && name[shared] && name[shared] == found->shared[shared])
        shared++;
    while (shared > 0 && (name[shared] & 0xc0) == 0x80)
        shared--;
    snprintf(found->shared, COMPLETION_SIZE, "%.*s", (int)shared, name);
    if (found->count < MOST_COMPLETIONS)
        snprintf(found->names[found->count++], COMPLETION_SIZE, "%s", name);
}

static int offer_variable(void *user, const KabeVariable *variable)
{
    const Completer *completer = user;
    if (variable->depth == completer->depth)
        offer(completer, variable->name);
    return variable->depth < completer->depth ? MOST_FIELDS : 0;
}

static void offer_live_names(void *user)
{
    Completer *completer = user;
    KabeVisitor visitor = {offer_variable, completer};
    const char *dot = completer->word > completer->line ? completer->word - 1 : "", *start = dot;
    if (*dot != '.' && *dot != ':') {
        for (KabeVariables which = KABE_LOCALS; which <= KABE_GLOBALS; which++)
            kabe_debug_variables(completer->kabe, completer->level, which, visitor);
        return;
    }
    while (start > completer->line && (is_name_byte(start[-1]) || strchr(".[]", start[-1])))
        start--;
    char table[256];
    KabeMessage error;
    snprintf(table, sizeof table, "%.*s", (int)(dot - start), start);
    completer->depth = 1;
    kabe_debug_watch(completer->kabe, completer->level, table, visitor, &error);
}

/* The line is put at the end of the main code, where it sees the top-level locals. */
static void offer_names_in_code(const Completer *completer, size_t cursor)
{
    CodeFile files[MOST_FILES] = {0};
    int count = 0;
    for (Span *text; count < MOST_FILES; count++) {
        text = &files[count].text;
        files[count].path = "";
        if (!(text->at = kabe_debug_code(completer->kabe, count, &text->size)))
            break;
    }
    Buffer main = {0};
    buffer_append(&main, files[0].text.at, files[0].text.size);
    buffer_printf(&main, "\n%.*s", (int)cursor, completer->line);
    files[0].text = span_of(&main);
    Dialect dialect = kabe_debug_cart_state(completer->kabe).is_pico8 ? DIALECT_PICO8 : DIALECT_LUA;
    CodeCart cart = {{dialect, call_docs}, files, max_int(count, 1)};
    CodeChoice *choices = malloc(MOST_CHOICES * sizeof *choices);
    CodeRange replaced;
    int offered = choices ? code_complete(&cart, (CodeCursor){0, (uint32_t)main.size}, &replaced,
                                          choices, MOST_CHOICES)
                          : 0;
    for (int i = 0; i < offered; i++)
        offer(completer, choices[i].name);
    free(choices);
    buffer_free(&main);
}

void completions_find(Completions *found, Timeline *timeline, int level, const char *line,
                      size_t cursor)
{
    Completer completer = {found, timeline->session.kabe, level, line, line + cursor, 0};
    while (completer.word > line && is_name_byte(completer.word[-1]))
        completer.word--;
    *found = (Completions){.typed = (size_t)(line + cursor - completer.word)};
    timeline_run_aside(timeline, LOOKING_LIMIT, offer_live_names, &completer);
    /* A table that exists knows its fields better than the code does. */
    if (completer.depth == 0 || found->count == 0)
        offer_names_in_code(&completer, cursor);
}
