/* A small frontend that loads the built core, and keeps what it shows, plays and says. */
#ifndef KABE_RIG_H
#define KABE_RIG_H

#include <libretro.h>

#include "base/buffer.h"
#include "kabe.h"

// clang-format off
#define RIG_CALLS(X) \
    X(set_environment) X(set_video_refresh) X(set_audio_sample_batch) X(set_input_poll) \
    X(set_input_state) X(init) X(deinit) X(load_game) X(unload_game) X(run) X(reset) \
    X(serialize_size) X(serialize) X(unserialize)
// clang-format on

typedef struct {
#define RIG_POINTER(name) __typeof__(retro_##name) *name; // NOLINT(bugprone-macro-parentheses)
    RIG_CALLS(RIG_POINTER)
#undef RIG_POINTER

    /* For the test to set. */
    uint16_t pads[KABE_PLAYERS]; /* a bit for each RETRO_DEVICE_ID_JOYPAD */
    int16_t sticks[2][2], mouse[8], pointer[3];
    bool runs_ahead;
    const char *timeout;

    uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    unsigned width;
    Buffer samples; /* of the left channel */
    Buffer printed, warned, told;
    uint64_t quirks;
    bool was_shut_down;
} Rig;

extern Rig rig;

/* cmocka's set-up and tear-down. A test runs in an empty folder, and saves go to saves/ in it. */
int rig_set_up(void **state);
int rig_tear_down(void **state);
bool rig_load(const char *path);
/* Writes the code as game.lua, and loads that. */
bool rig_load_code(const char *code);
void rig_run(int frames);

#endif
