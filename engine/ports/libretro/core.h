/* The loaded game. libretro's calls take no handle, so there is one. */
#ifndef KABE_CORE_H
#define KABE_CORE_H

#include "base/paths.h"
#include "ports/libretro/outbox.h"
#include "ports/libretro/retro_input.h"
#include "ui/canvas.h"

/* What a state holds besides the console. */
typedef struct {
    RetroInput input;
    bool is_mid_frame; /* A frame at 30 a second lasts for two of the frontend's. */
} CoreProgress;

typedef struct {
    Kabe *kabe; /* NULL until a game is loaded */
    CoreProgress progress;
    char cart[PATH_SIZE], data_folder[PLATFORM_PATH_SIZE];
    CartFiles files;
    Outbox outbox;
    Canvas error_screen;

    size_t state_size;
    uint64_t session; /* tells this load's states from all others */
    bool has_outgrown_states;
} Core;

extern Core core;

#endif
