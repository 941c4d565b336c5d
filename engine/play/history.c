#include "play/history.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD = sizeof(uint64_t),
    SHORTEST_STRIDE = 8,
    LONGEST_STRIDE = 600,
    PROMISED_FRAMES = 30 * 60, /* States are kept further apart until this many frames fit. */
    LARGEST_STATE = HISTORY_BYTES * 3 / 8
};

/* Runs of words, each after one word that holds its start and its length. */
struct Delta {
    Delta *older, *newer;
    int frame;
    bool unrepeatable;
    size_t state_size, word_count;
    uint64_t words[];
};

static size_t words_for(size_t size)
{
    return (size + WORD - 1) / WORD;
}

static size_t bytes_of(const Delta *delta)
{
    return sizeof *delta + delta->word_count * WORD;
}

static bool reserve(HistoryState *state, size_t size)
{
    if (size <= state->capacity)
        return true;
    size_t capacity = words_for(size + size / 16) * WORD;
    uint64_t *words = realloc(state->words, capacity);
    if (!words)
        return false;
    state->words = words;
    state->capacity = capacity;
    return true;
}

static bool capture(HistoryState *state, const Kabe *kabe, int frame)
{
    size_t size = kabe_snapshot(kabe, state->words, state->capacity);
    if (size > state->capacity) {
        if (size > LARGEST_STATE || !reserve(state, size))
            return false;
        kabe_snapshot(kabe, state->words, state->capacity);
    }
    memset((char *)state->words + size, 0, words_for(size) * WORD - size);
    state->size = size;
    state->frame = frame;
    return true;
}

/* Writes the runs that turn `newer` into `older`, and counts their words. `runs` may be NULL. */
static size_t find_runs(const HistoryState *older, const HistoryState *newer, uint64_t *runs)
{
    size_t end = words_for(older->size), shared = words_for(newer->size), count = 0;
    const uint64_t *a = older->words, *b = newer->words;
    for (size_t at = 0; at < end; at++) {
        size_t start = at;
        while (at < end && (at >= shared || a[at] != b[at]))
            at++;
        if (at == start)
            continue;
        if (runs) {
            runs[count] = (uint64_t)start << 32 | (at - start);
            memcpy(runs + count + 1, a + start, (at - start) * WORD);
        }
        count += 1 + at - start;
    }
    return count;
}

static void drop(History *history, Delta *delta)
{
    *(delta->newer ? &delta->newer->older : &history->newest) = delta->older;
    *(delta->older ? &delta->older->newer : &history->oldest) = delta->newer;
    history->delta_bytes -= bytes_of(delta);
    free(delta);
}

static void make_room(History *history, size_t bytes)
{
    int too_old = history->spare.frame - HISTORY_FRAMES;
    while (history->oldest &&
           (history_bytes(history) + bytes > HISTORY_BYTES || history->oldest->frame < too_old))
        drop(history, history->oldest);
}

static void adapt_stride(History *history, size_t bytes)
{
    size_t room = HISTORY_BYTES - history->key.capacity - history->spare.capacity;
    uint64_t needed = (uint64_t)bytes * PROMISED_FRAMES * 3 / 2 / room + 1;
    history->stride =
        needed > LONGEST_STRIDE ? LONGEST_STRIDE : max_int((int)needed, SHORTEST_STRIDE);
}

/* Keeps the key frame as its difference from the spare. */
static void push_delta(History *history)
{
    size_t count = find_runs(&history->key, &history->spare, NULL);
    size_t bytes = sizeof(Delta) + count * WORD;
    adapt_stride(history, bytes);
    make_room(history, bytes);
    Delta *delta = history_bytes(history) + bytes <= HISTORY_BYTES ? malloc(bytes) : NULL;
    if (!delta) {
        make_room(history,
                  HISTORY_BYTES); /* Without this difference, no older state can be rebuilt. */
        return;
    }
    *delta = (Delta){.older = history->newest,
                     .frame = history->key.frame,
                     .unrepeatable = history->key.unrepeatable,
                     .state_size = history->key.size,
                     .word_count = count};
    find_runs(&history->key, &history->spare, delta->words);
    *(delta->older ? &delta->older->newer : &history->oldest) = delta;
    history->newest = delta;
    history->delta_bytes += bytes;
}

void history_note(History *history, const Kabe *kabe, int frame, bool regardless)
{
    bool due = history->key.size == 0 || frame - history->key.frame >= history->stride;
    if (!due && !regardless)
        return;
    if (!capture(&history->spare, kabe, frame)) {
        history_free(history);
        return;
    }
    history->spare.unrepeatable = regardless;
    if (history->key.size > 0)
        push_delta(history);
    HistoryState older = history->key;
    history->key = history->spare;
    history->spare = older;
}

static bool apply_delta(HistoryState *state, const Delta *delta)
{
    if (!reserve(state, delta->state_size))
        return false;
    for (size_t at = 0; at < delta->word_count;) {
        size_t start = delta->words[at] >> 32, length = (uint32_t)delta->words[at];
        memcpy(state->words + start, delta->words + at + 1, length * WORD);
        at += 1 + length;
    }
    state->size = delta->state_size;
    state->frame = delta->frame;
    state->unrepeatable = delta->unrepeatable;
    return true;
}

int history_restore(History *history, Kabe *kabe, int frame)
{
    int start = history_start(history);
    if (start < 0 || frame < start)
        return -1;
    while (history->key.frame > frame) {
        if (!apply_delta(&history->key, history->newest))
            return -1;
        drop(history, history->newest);
    }
    return kabe_restore(kabe, history->key.words, history->key.size) ? history->key.frame : -1;
}

int history_cursor_restore(HistoryCursor *cursor, const History *history, Kabe *kabe, int frame)
{
    HistoryState *state = &cursor->state;
    int start = history_start(history);
    if (start < 0 || frame < start || !reserve(state, history->key.size))
        return -1;
    if (state->size == 0) {
        memcpy(state->words, history->key.words, words_for(history->key.size) * WORD);
        state->size = history->key.size;
        state->frame = history->key.frame;
        cursor->older = history->newest;
    }
    for (; state->frame > frame; cursor->older = cursor->older->older)
        if (!apply_delta(state, cursor->older))
            return -1;
    return kabe_restore(kabe, state->words, state->size) ? state->frame : -1;
}

void history_cursor_close(HistoryCursor *cursor)
{
    free(cursor->state.words);
    *cursor = (HistoryCursor){0};
}

bool history_can_retrace(const History *history, int frame)
{
    if (history->key.frame <= frame)
        return history->key.frame < frame || !history->key.unrepeatable;
    const Delta *delta = history->newest;
    while (delta && delta->frame > frame)
        delta = delta->older;
    return delta && (delta->frame < frame || !delta->unrepeatable);
}

int history_start(const History *history)
{
    if (history->key.size == 0)
        return -1;
    return history->oldest ? history->oldest->frame : history->key.frame;
}

size_t history_bytes(const History *history)
{
    return history->key.capacity + history->spare.capacity + history->delta_bytes;
}

void history_free(History *history)
{
    while (history->oldest)
        drop(history, history->oldest);
    free(history->key.words);
    free(history->spare.words);
    *history = (History){0};
}
