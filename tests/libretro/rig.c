#include "rig.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scratch.h"
#include "testing.h"

Rig rig;
static void *library;

PRINTF_LIKE(2, 3) static void on_log(enum retro_log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(level == RETRO_LOG_INFO ? &rig.printed : &rig.warned, format, arguments);
    va_end(arguments);
}

static bool give_option(struct retro_variable *option)
{
    option->value = !strcmp(option->key, "kabe_seed")      ? "1"
                    : !strcmp(option->key, "kabe_timeout") ? rig.timeout
                                                           : NULL;
    return option->value;
}

static bool on_environment(unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT: return *(int *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return give_option(data);
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY: *(const char **)data = "saves"; return true;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
        *(int *)data = rig.runs_ahead ? 7 : 3;
        return true;
    case RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS: rig.quirks = *(uint64_t *)data; return true;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        buffer_printf(&rig.told, "%s\n", ((struct retro_message *)data)->msg);
        return true;
    case RETRO_ENVIRONMENT_SHUTDOWN: rig.was_shut_down = true; return true;
    default: return false;
    }
}

static void on_picture(const void *pixels, unsigned width, unsigned height, size_t pitch)
{
    assert_int_equal(pitch, 4 * width);
    rig.width = width;
    if (width == KABE_WIDTH && height == KABE_HEIGHT)
        memcpy(rig.pixels, pixels, sizeof rig.pixels);
}

static size_t on_sound(const int16_t *stereo, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(stereo[2 * i], stereo[2 * i + 1]);
        buffer_append(&rig.samples, &stereo[2 * i], sizeof *stereo);
    }
    return count;
}

static void on_poll(void)
{
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    switch (device) {
    case RETRO_DEVICE_JOYPAD: return rig.pads[port] >> id & 1;
    case RETRO_DEVICE_ANALOG: return port ? 0 : rig.sticks[index][id];
    case RETRO_DEVICE_MOUSE: return rig.mouse[id];
    case RETRO_DEVICE_POINTER: return rig.pointer[id];
    default: return 0;
    }
}

static void find(void *pointer, const char *name)
{
    void *function = dlsym(library, name);
    assert_non_null(function);
    memcpy(pointer, &function, sizeof function);
}

int rig_set_up(void **state)
{
    /* CI also names the packaged core. */
    const char *packaged = getenv("KABE_CORE");
    library = dlopen(packaged ? packaged : KABE_CORE, RTLD_NOW);
    assert_non_null(library);
    rig = (Rig){0};
#define RIG_FIND(name) find(&rig.name, "retro_" #name);
    RIG_CALLS(RIG_FIND)
    rig.set_environment(on_environment);
    rig.set_video_refresh(on_picture);
    rig.set_audio_sample_batch(on_sound);
    rig.set_input_poll(on_poll);
    rig.set_input_state(on_input);
    rig.init();
    return scratch_enter(state);
}

int rig_tear_down(void **state)
{
    rig.unload_game();
    rig.deinit();
    buffer_free(&rig.samples);
    buffer_free(&rig.printed);
    buffer_free(&rig.warned);
    buffer_free(&rig.told);
    return dlclose(library) || scratch_leave(state);
}

bool rig_load(const char *path)
{
    rig.unload_game();
    return rig.load_game(&(struct retro_game_info){.path = path});
}

bool rig_load_code(const char *code)
{
    FILE *file = fopen("game.lua", "wb");
    assert_non_null(file);
    fputs(code, file);
    fclose(file);
    return rig_load("game.lua");
}

void rig_run(int frames)
{
    while (frames-- > 0)
        rig.run();
}
