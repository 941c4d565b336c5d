/* A cart's watches, calls and variables, as a list of rows for any screen to draw. */
#ifndef KABE_DEBUG_ROWS_H
#define KABE_DEBUG_ROWS_H

#include "base/buffer.h"
#include "kabe_debug.h"

enum { MOST_WATCHES = 16, WATCH_SIZE = 256 };

typedef enum {
    DEBUG_ROW_HEADING,
    DEBUG_ROW_CALL,     /* Its value is its place, and `index` its level. */
    DEBUG_ROW_VARIABLE, /* or a field, or a watch */
    DEBUG_ROW_FAILED,   /* a watch, whose value is why it has none */
    DEBUG_ROW_MORE      /* the fields that are not shown yet */
} DebugRowKind;

typedef struct {
    DebugRowKind kind;
    int depth; /* 0 for a heading */
    char name[KABE_VALUE_SIZE], value[KABE_VALUE_SIZE];
    const char *type; /* of a variable */
    bool can_unfold, is_unfolded;
    bool has_changed; /* since the cart last moved */
    bool is_watch;    /* `index` is its place among the watches */
    int index;
    uint64_t key; /* The same row has the same key at the next stop. */
    KabeSlot slot;
} DebugRow;

/* A DEBUG_ROW_MORE has its table's key. This tells the two apart. */
static inline uint64_t debug_row_identity(const DebugRow *row)
{
    return row->key + (row->kind == DEBUG_ROW_MORE);
}

/* Start from {0}. */
typedef struct {
    char watches[MOST_WATCHES][WATCH_SIZE];
    int watch_count;
    int level;            /* of the call whose variables are shown */
    Buffer rows, earlier; /* of DebugRow */
    Buffer folds;
} DebugRows;

/* Reads them all afresh. A watch runs the cart's code, so the caller puts a time limit on this. */
void debug_rows_read(DebugRows *rows, Kabe *kabe, bool has_moved);
int debug_rows_count(const DebugRows *rows);
/* NULL past either end. */
const DebugRow *debug_rows_at(const DebugRows *rows, int index);

/* These take effect at the next reading. */

/* Folds or unfolds a heading or a table, shows more of a table, or chooses a call. */
void debug_rows_press(DebugRows *rows, int index);
/* False if the list is full. */
bool debug_rows_add_watch(DebugRows *rows, const char *expression);
void debug_rows_remove_watch(DebugRows *rows, int index);
void debug_rows_free(DebugRows *rows);

#endif
