#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "ports/libretro/frontend.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "platform/platform.h"

Frontend frontend;

/* The first choice of each is its default. */
static const struct retro_variable options[] = {
    [OPTION_STATE_MEBIBYTES] = {"kabe_state_size", "Size of a state in MiB (on next load); "
                                                   "4|8|16|32|64|144|1|2"},
    [OPTION_TIMEOUT] = {"kabe_timeout", "Seconds that one frame may take; 5|20|60"},
    [OPTION_SEED] = {"kabe_seed", "Seed of random numbers (on restart); random|1|2|3"},
    {0}};

int frontend_option(FrontendOption option)
{
    struct retro_variable chosen = {.key = options[option].key};
    if (!frontend.environment(RETRO_ENVIRONMENT_GET_VARIABLE, &chosen) || !chosen.value)
        chosen.value = strchr(options[option].value, ';') + 1;
    return (int)strtol(chosen.value, NULL, 10);
}

void frontend_tell(const char *text)
{
    enum { FRAMES_SHOWN = 6 * 60 };
    frontend.environment(RETRO_ENVIRONMENT_SET_MESSAGE,
                         &(struct retro_message){text, FRAMES_SHOWN});
}

bool frontend_is_running_ahead(void)
{
    enum { FAST_STATES = 4 };
    int wishes = 0;
    return frontend.environment(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wishes) &&
           wishes & FAST_STATES;
}

/* libretro has no question for this, but RetroArch always makes the copy in such a folder. */
bool frontend_is_second_instance(void)
{
    Dl_info library;
    return dladdr(&frontend, &library) && strstr(library.dli_fname, "/retroarch_temp/");
}

void platform_log(Stream stream, const char *text, size_t size)
{
    if (frontend.log) {
        frontend.log(stream == STREAM_OUT ? RETRO_LOG_INFO : RETRO_LOG_WARN, "%.*s", (int)size,
                     text);
        return;
    }
    FILE *file = stream == STREAM_OUT ? stdout : stderr;
    fwrite(text, 1, size, file);
    fflush(file);
}

/* A timer would need a signal, and those are the frontend's. The console polls instead. */
bool platform_start_timer(bool (*tick)(void))
{
    (void)tick;
    return false;
}

bool platform_run_abandonable(void (*work)(void *user), void *user)
{
    work(user);
    return true;
}

void retro_set_environment(retro_environment_t environment)
{
    frontend.environment = environment;
    environment(RETRO_ENVIRONMENT_SET_VARIABLES, (void *)options);
}

void retro_init(void)
{
    struct retro_log_callback log = {0};
    frontend.log = frontend.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &log) ? log.log : NULL;
}

void retro_set_video_refresh(retro_video_refresh_t show)
{
    frontend.show = show;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t play)
{
    frontend.play = play;
}

void retro_set_input_poll(retro_input_poll_t poll)
{
    frontend.poll = poll;
}

void retro_set_input_state(retro_input_state_t input)
{
    frontend.input = input;
}
