#include "play/debug_rows.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"

enum { FIELDS_AT_A_TIME = 50, MOST_CALLS = 50, DEEPEST = 20, MOST_ROWS = 4000 };

/* A row that the author has pressed. */
typedef struct {
    uint64_t key;
    int shown; /* how many of its fields; for a heading, 0 or not */
} Fold;

static Fold *find_fold(const DebugRows *rows, uint64_t key)
{
    Fold *folds = (Fold *)rows->folds.data;
    for (size_t i = 0; i < rows->folds.size / sizeof *folds; i++)
        if (folds[i].key == key)
            return &folds[i];
    return NULL;
}

int debug_rows_count(const DebugRows *rows)
{
    return (int)(rows->rows.size / sizeof(DebugRow));
}

const DebugRow *debug_rows_at(const DebugRows *rows, int index)
{
    bool exists = index >= 0 && index < debug_rows_count(rows);
    return exists ? (const DebugRow *)rows->rows.data + index : NULL;
}

/* Reading */

typedef struct {
    DebugRows *rows;
    int watch; /* or -1 */
    /* For the heading and each table that is being listed: its key, and the fields left out. */
    uint64_t keys[DEEPEST];
    int hidden[DEEPEST];
    int depth;
} RowReader;

static uint64_t key_within(uint64_t parent, const char *name)
{
    return parent * 31 + hash_fnv64(name, strlen(name));
}

static bool has_changed(const DebugRows *rows, const DebugRow *row)
{
    const DebugRow *earlier = (const DebugRow *)rows->earlier.data;
    for (size_t i = 0; i < rows->earlier.size / sizeof *earlier; i++)
        if (earlier[i].key == row->key && earlier[i].kind == row->kind)
            return strcmp(earlier[i].value, row->value) != 0;
    return false;
}

static void add_row(DebugRows *rows, const DebugRow *row)
{
    buffer_append(&rows->rows, row, sizeof *row);
}

/* Ends the tables that lie deeper than this. */
static void close_tables(RowReader *reader, int depth)
{
    for (; reader->depth > depth; reader->depth--) {
        DebugRow more = {DEBUG_ROW_MORE, reader->depth + 1, .key = reader->keys[reader->depth]};
        snprintf(more.name, sizeof more.name, "%d more…", reader->hidden[reader->depth]);
        if (reader->hidden[reader->depth] > 0)
            add_row(reader->rows, &more);
    }
}

/* `local function jump` tells nothing as a variable. */
static bool is_definition(const KabeVariable *variable)
{
    const char *name = text_after_prefix(variable->value, "function ");
    return variable->depth == 0 && name && strcmp(name, variable->name) == 0;
}

static int add_variable(void *user, const KabeVariable *variable)
{
    RowReader *reader = user;
    if (reader->watch < 0 && is_definition(variable))
        return 0;
    close_tables(reader, variable->depth);
    DebugRow row = {DEBUG_ROW_VARIABLE, variable->depth + 1, .type = variable->type,
                    .slot = variable->slot};
    memcpy(row.name, variable->name, sizeof row.name);
    memcpy(row.value, variable->value, sizeof row.value);
    row.key = key_within(reader->keys[variable->depth], row.name);
    row.is_watch = reader->watch >= 0 && variable->depth == 0;
    row.index = reader->watch;
    row.has_changed = has_changed(reader->rows, &row);
    row.can_unfold = variable->field_count > 0 && row.depth < KABE_DEEPEST_FIELD &&
                     debug_rows_count(reader->rows) < MOST_ROWS;
    const Fold *fold = row.can_unfold ? find_fold(reader->rows, row.key) : NULL;
    int shown = fold ? fold->shown : 0;
    row.is_unfolded = shown > 0;
    add_row(reader->rows, &row);
    if (row.is_unfolded) {
        reader->keys[++reader->depth] = row.key;
        reader->hidden[reader->depth] = variable->field_count - shown;
    }
    return shown;
}

/* Returns whether it is unfolded. */
static bool add_heading(RowReader *reader, const char *title)
{
    DebugRow row = {DEBUG_ROW_HEADING, .can_unfold = true, .key = key_within(0, title)};
    const Fold *fold = find_fold(reader->rows, row.key);
    row.is_unfolded = !fold || fold->shown;
    snprintf(row.name, sizeof row.name, "%s", title);
    add_row(reader->rows, &row);
    reader->keys[0] = row.key;
    return row.is_unfolded;
}

static void read_variables(DebugRows *rows, Kabe *kabe, const char *title, KabeVariables which)
{
    RowReader reader = {rows, .watch = -1};
    size_t before = rows->rows.size;
    if (!add_heading(&reader, title))
        return;
    kabe_debug_variables(kabe, rows->level, which, (KabeVisitor){add_variable, &reader});
    close_tables(&reader, 0);
    if (rows->rows.size == before + sizeof(DebugRow))
        buffer_truncate(&rows->rows, before);
}

static void read_watches(DebugRows *rows, Kabe *kabe)
{
    RowReader reader = {.rows = rows};
    if (rows->watch_count == 0 || !add_heading(&reader, "Watches"))
        return;
    for (; reader.watch < rows->watch_count; reader.watch++) {
        const char *watch = rows->watches[reader.watch];
        KabeMessage error;
        if (kabe_debug_watch(kabe, rows->level, watch, (KabeVisitor){add_variable, &reader},
                             &error)) {
            close_tables(&reader, 0);
            continue;
        }
        DebugRow row = {DEBUG_ROW_FAILED, 1, .is_watch = true, .index = reader.watch};
        snprintf(row.name, sizeof row.name, "%.*s", KABE_VALUE_SIZE - 1, watch);
        snprintf(row.value, sizeof row.value, "%.*s", KABE_VALUE_SIZE - 1, error.text);
        row.key = key_within(reader.keys[0], row.name);
        add_row(rows, &row);
    }
}

static void read_calls(DebugRows *rows, Kabe *kabe)
{
    RowReader reader = {.rows = rows};
    KabeCall call;
    if (!kabe_debug_call(kabe, 0, &call) || !add_heading(&reader, "Calls"))
        return;
    for (int level = 0; level < MOST_CALLS && kabe_debug_call(kabe, level, &call); level++) {
        DebugRow row = {DEBUG_ROW_CALL, 1, .index = level, .key = reader.keys[0] + 1 + level};
        snprintf(row.name, sizeof row.name, call.in_coroutine ? "%.100s (coroutine)" : "%.100s",
                 call.function);
        snprintf(row.value, sizeof row.value, "%.100s:%d", path_name(call.file), call.line);
        add_row(rows, &row);
    }
}

void debug_rows_read(DebugRows *rows, Kabe *kabe, bool has_moved)
{
    if (has_moved) {
        buffer_free(&rows->earlier);
        rows->earlier = rows->rows;
        rows->rows = (Buffer){0};
        rows->level = 0;
    }
    buffer_free(&rows->rows);
    read_watches(rows, kabe);
    read_calls(rows, kabe);
    read_variables(rows, kabe, "Locals", KABE_LOCALS);
    read_variables(rows, kabe, "Upvalues", KABE_UPVALUES);
    read_variables(rows, kabe, "Top-level locals", KABE_TOP_LEVEL_LOCALS);
    read_variables(rows, kabe, "Globals", KABE_GLOBALS);
}

/* Changing what is shown */

void debug_rows_press(DebugRows *rows, int index)
{
    const DebugRow *row = debug_rows_at(rows, index);
    if (row && row->kind == DEBUG_ROW_CALL)
        rows->level = row->index;
    if (!row || (!row->can_unfold && row->kind != DEBUG_ROW_MORE))
        return;
    if (!find_fold(rows, row->key))
        buffer_append(&rows->folds, &(Fold){.key = row->key}, sizeof(Fold));
    Fold *fold = find_fold(rows, row->key);
    if (fold && row->kind == DEBUG_ROW_MORE)
        fold->shown *= 2;
    else if (fold)
        fold->shown = row->is_unfolded ? 0 : FIELDS_AT_A_TIME;
}

bool debug_rows_add_watch(DebugRows *rows, const char *expression)
{
    if (rows->watch_count == MOST_WATCHES)
        return false;
    snprintf(rows->watches[rows->watch_count++], WATCH_SIZE, "%s", expression);
    return true;
}

void debug_rows_remove_watch(DebugRows *rows, int index)
{
    if (index < 0 || index >= rows->watch_count)
        return;
    rows->watch_count--;
    memmove(rows->watches[index], rows->watches + index + 1,
            (size_t)(rows->watch_count - index) * WATCH_SIZE);
}

void debug_rows_free(DebugRows *rows)
{
    buffer_free(&rows->rows);
    buffer_free(&rows->earlier);
    buffer_free(&rows->folds);
}
