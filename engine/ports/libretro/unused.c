/* The calls that every core must have, and that Kabe has no use for. */
#include "ports/libretro/frontend.h"

void retro_set_audio_sample(retro_audio_sample_t play)
{
    (void)play;
}

void retro_set_controller_port_device(unsigned port, unsigned device)
{
    (void)port, (void)device;
}

void retro_cheat_reset(void)
{
}

void retro_cheat_set(unsigned index, bool enabled, const char *code)
{
    (void)index, (void)enabled, (void)code;
}

bool retro_load_game_special(unsigned type, const struct retro_game_info *files, size_t count)
{
    (void)type, (void)files, (void)count;
    return false;
}

unsigned retro_get_region(void)
{
    return RETRO_REGION_NTSC;
}

void *retro_get_memory_data(unsigned id)
{
    (void)id;
    return NULL;
}

size_t retro_get_memory_size(unsigned id)
{
    (void)id;
    return 0;
}
