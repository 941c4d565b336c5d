#include "editors/preview.h"

#include <assert.h>
#include <string.h>

enum { SAMPLE_SFX = SFX_COUNT - 1, SAMPLE_TICKS = 20 };

static void start_afresh(Preview *preview, const uint8_t *rom)
{
    preview_stop(preview);
    memcpy(preview->ram, rom, ROM_SIZE);
}

void preview_stop(Preview *preview)
{
    sound_music(&preview->sound, preview->ram, -1, 0, 0);
    sound_sfx(&preview->sound, preview->ram, SFX_STOP, CHANNEL_ANY, 0, 0);
    preview->sampling = false;
}

void preview_sfx(Preview *preview, const uint8_t *rom, int number)
{
    start_afresh(preview, rom);
    sound_sfx(&preview->sound, preview->ram, number, 0, 0, 0);
}

void preview_music(Preview *preview, const uint8_t *rom, int pattern)
{
    start_afresh(preview, rom);
    sound_music(&preview->sound, preview->ram, pattern, 0, 0);
}

void preview_note(Preview *preview, const uint8_t *rom, int number, int index)
{
    if (!preview->sampling && sound_heard(&preview->sound, 0)->playing)
        return;
    start_afresh(preview, rom);
    const uint8_t *sfx = rom + sfx_address(number);
    uint8_t *sample = preview->ram + sfx_address(SAMPLE_SFX);
    Note note = sfx_note(sfx, index);
    note.effect = EFFECT_FADE_OUT;
    memset(sample, 0, SFX_SIZE);
    sfx_set_note(sample, 0, note);
    sample[SFX_FILTERS] = sfx[SFX_FILTERS];
    sample[SFX_SPEED] = SAMPLE_TICKS;
    sound_sfx(&preview->sound, preview->ram, SAMPLE_SFX, 0, 0, 0);
    preview->sampling = true;
}

int preview_place(const Preview *preview, int channel, int number)
{
    const Track *track = sound_heard(&preview->sound, channel);
    if (preview->sampling || !track->playing || track->head.sfx != number)
        return -1;
    return track_place(track, preview->ram);
}

void preview_render(Preview *preview, const uint8_t *rom, size_t count)
{
    assert(count <= COUNT_OF(preview->samples));
    if (!preview->sampling)
        memcpy(preview->ram + MEM_MUSIC, rom + MEM_MUSIC, ROM_SIZE - MEM_MUSIC);
    sound_render(&preview->sound, preview->ram, preview->samples, count);
}
