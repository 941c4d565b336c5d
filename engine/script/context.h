/* The part of a script that cart calls may use. */
#ifndef KABE_CONTEXT_H
#define KABE_CONTEXT_H

#include "base/source.h"
#include "collide/level_walls.h"
#include "machine/machine.h"
#include "machine/pause_menu.h"

/* What kabe_set_date() sets. It runs on through load() and behind the pause menu. */
typedef struct {
    bool is_set, was_read;
    int64_t sixtieths; /* of a second, since 1970 began */
    int zone;
} WallClock;

typedef struct Context {
    Machine *machine;
    const KabeHost *host;
    Dialect dialect;
    bool hints_due;  /* the next code to start is new to the author, so it gets its hints */
    bool lacks_data; /* only the code is being checked, so blank sprites mean nothing */
    int frame_rate;
    uint32_t frame;         /* frames begun since the cart started */
    Fix time;               /* in seconds, as time() gives it */
    int64_t drawing_budget; /* The frame is forced to end when Machine.cycles passes this. */
    int64_t unseen_calls;   /* since the last drawing call; see forced_note_unseen_call() */
    void *console;          /* for the calls that the console serves */
    void *collision_trace;  /* where collision calls note what they do, or NULL */
    struct Tools *tools;    /* the debugger's and the profiler's, or NULL */
    /* Reads the code that require(name) means. */
    bool (*read_module)(void *console, const char *name, Source *code, KabeMessage *error);
    const struct StorageServices *storage;
    bool pause_requested; /* by extcmd("pause"), in this frame */
    PauseMenu menu;
    WallClock clock;
    LevelWalls levels; /* for the map editor */
} Context;

#endif
