#include "ports/sdl/speaker.h"

#include "kabe.h"
#include "platform/platform.h"
#include "ports/sdl/sdl.h"
#include "ports/system.h"

enum {
    DEVICE_BLOCK = 512,
    CUSHION = 2 * DEVICE_BLOCK, /* what should still be waiting when a frame's samples come */
    FAR_BEHIND = KABE_SAMPLE_RATE / 4,
    CORRECTION_SPACING = 245 /* one sample in so many is at most 7 cents of pitch */
};

#define RETRY_SECONDS 1.0

void speaker_open(Speaker *speaker)
{
    SDL_AudioSpec wanted = {
        .freq = KABE_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_BLOCK};
    double began = platform_now();
    int saved = system_begin_quiet();
    *speaker = (Speaker){.has_subsystem = sdl.InitSubSystem(SDL_INIT_AUDIO) == 0};
    if (speaker->has_subsystem)
        speaker->device = sdl.OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    system_end_quiet(saved);
    if (speaker->device)
        sdl.PauseAudioDevice(speaker->device, 0);
    /* Where looking for a device is slow, it is done seldom, so that the game keeps its pace. */
    double ended = platform_now();
    speaker->retry_at = ended + RETRY_SECONDS + (speaker->device ? 0 : 100 * (ended - began));
}

static bool is_working(const Speaker *speaker)
{
    return speaker->device && sdl.GetAudioDeviceStatus(speaker->device) != SDL_AUDIO_STOPPED;
}

/* The whole subsystem starts again, because it may be the sound server that was lost. */
static bool reopen(Speaker *speaker)
{
    if (platform_now() < speaker->retry_at)
        return false;
    speaker_close(speaker);
    speaker_open(speaker);
    return is_working(speaker);
}

static bool is_silence(const int16_t *samples, size_t count)
{
    while (count > 0 && samples[count - 1] == 0)
        count--;
    return count == 0;
}

static void queue(const Speaker *speaker, const int16_t *samples, size_t count)
{
    sdl.QueueAudio(speaker->device, samples, (Uint32)(count * sizeof *samples));
}

void speaker_play(Speaker *speaker, const int16_t *samples, size_t count)
{
    static const int16_t silence[CUSHION];
    if (count == 0 || (!is_working(speaker) && (is_silence(samples, count) || !reopen(speaker))))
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
    if (speaker->has_subsystem)
        sdl.QuitSubSystem(SDL_INIT_AUDIO);
    *speaker = (Speaker){0};
}
