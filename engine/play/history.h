/* Past states of a console, for rewinding. The newest is kept whole as the key frame, and each
 * older one as its difference from the next. Only some frames are kept: a frame depends on the
 * input alone, so those between are played again from the one before. */
#ifndef KABE_HISTORY_H
#define KABE_HISTORY_H

#include "base/buffer.h"
#include "kabe.h"

enum {
    HISTORY_BYTES = 64 << 20,
    HISTORY_FRAMES = 7200 /* two minutes at 60 a second */
};

typedef struct {
    uint64_t *words;
    size_t size, capacity; /* in bytes */
    int frame;
    bool unrepeatable; /* kept `regardless` */
} HistoryState;

typedef struct Delta Delta;

/* Start from {0}. */
typedef struct {
    HistoryState key, spare;
    Delta *newest, *oldest;
    size_t delta_bytes;
    int stride; /* frames from one kept state to the next */
} History;

/* Call it after each frame, and with frame 0 after loading. It keeps the state when one is due, or
 * `regardless`, for a frame that cannot be played again or would be slow to. */
void history_note(History *history, const Kabe *kabe, int frame, bool regardless);
/* Restores the last kept state at or before `frame`, forgets the later ones, and returns its frame.
 * Returns -1, and changes nothing, when the history does not reach so far. */
int history_restore(History *history, Kabe *kabe, int frame);
/* A way back through a history that leaves it whole. Start from {0}. */
typedef struct {
    HistoryState state;
    const Delta *older;
} HistoryCursor;

/* Like history_restore(). The frames must go down, and the history must not change meanwhile. */
int history_cursor_restore(HistoryCursor *cursor, const History *history, Kabe *kabe, int frame);
void history_cursor_close(HistoryCursor *cursor);

/* Whether playing up to this frame from an earlier state gives the same as restoring it. */
bool history_can_retrace(const History *history, int frame);
/* The earliest frame that can be restored, or -1. */
int history_start(const History *history);
size_t history_bytes(const History *history);
void history_free(History *history);

#endif
