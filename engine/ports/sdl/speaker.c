#include "ports/sdl/speaker.h"

#include "kabe.h"
#include "ports/sdl/sdl.h"

enum {
    DEVICE_BLOCK = 512,
    CUSHION = 2 * DEVICE_BLOCK, /* what should still be waiting when a frame's samples come */
    FAR_BEHIND = KABE_SAMPLE_RATE / 4,
    CORRECTION_SPACING = 245 /* one sample in so many is at most 7 cents of pitch */
};

void speaker_open(Speaker *speaker)
{
    SDL_AudioSpec wanted = {
        .freq = KABE_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_BLOCK};
    *speaker = (Speaker){0};
    if (sdl.InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = sdl.OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (speaker->device)
        sdl.PauseAudioDevice(speaker->device, 0);
}

static void queue(const Speaker *speaker, const int16_t *samples, size_t count)
{
    sdl.QueueAudio(speaker->device, samples, (Uint32)(count * sizeof *samples));
}

void speaker_play(Speaker *speaker, const int16_t *samples, size_t count)
{
    static const int16_t silence[CUSHION];
    if (!speaker->device || count == 0)
        return;
    size_t waiting = sdl.GetQueuedAudioSize(speaker->device) / sizeof *samples;
    if (waiting > FAR_BEHIND)
        return;
    speaker->queued += ((double)waiting - speaker->queued) / 32;
    if (waiting == 0) {
        queue(speaker, silence, CUSHION);
        speaker->queued = CUSHION;
    }
    /* The device's clock is not the frames': repeat or skip a sample now and then to follow it. */
    int correction = (speaker->queued < CUSHION * 0.75) - (speaker->queued > CUSHION * 1.5);
    for (; correction && count > CORRECTION_SPACING; count -= CORRECTION_SPACING) {
        queue(speaker, samples, (size_t)CORRECTION_SPACING + correction);
        samples += CORRECTION_SPACING;
    }
    queue(speaker, samples, count);
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device)
        sdl.CloseAudioDevice(speaker->device);
    speaker->device = 0;
}
