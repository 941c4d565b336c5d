/* The program that has loaded the core: its callbacks, its log, its messages and its options. */
#ifndef KABE_FRONTEND_H
#define KABE_FRONTEND_H

#include <libretro.h>

#include "base/base.h"

typedef struct {
    retro_environment_t environment;
    retro_video_refresh_t show;
    retro_audio_sample_batch_t play;
    retro_input_poll_t poll;
    retro_input_state_t input;
    retro_log_printf_t log; /* NULL if it has none */
} Frontend;

extern Frontend frontend;

typedef enum { OPTION_STATE_MEBIBYTES, OPTION_TIMEOUT, OPTION_SEED } FrontendOption;

/* The number that the user has chosen, or 0 for a choice that is a word. */
int frontend_option(FrontendOption option);
/* Shows a line over the picture for a few seconds. */
void frontend_tell(const char *text);
/* Whether the state that is now being saved or loaded is one of run-ahead's. */
bool frontend_is_running_ahead(void);
/* Whether this is the copy of the core that RetroArch loads as run-ahead's second instance. */
bool frontend_is_second_instance(void);

#endif
