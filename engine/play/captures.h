/* The screenshots, GIFs, sound and recordings that options, keys and extcmd() ask for. */
#ifndef KABE_CAPTURES_H
#define KABE_CAPTURES_H

#include "media/media.h"
#include "platform/platform.h"
#include "play/recording.h"
#include "play/run_options.h"

typedef struct {
    const RunOptions *options;
    Animation *gif; /* for --gif */
    Buffer wav;     /* samples for --wav */
    Clip clip;      /* only in a window */
    char cart_name[64];

    /* For extcmd() */
    char name[64];
    Buffer film;
    bool is_filming;
    int video_frames;
    Buffer audio;
    bool hears_audio, refused;
    size_t written; /* by the cart, to logs and captures */
} Captures;

/* Fails at once for a file that could not be written at the end. */
bool captures_open(Captures *captures, const RunOptions *options, KabeMessage *error);
/* Names later captures after the cart. */
void captures_name(Captures *captures, const char *cart_path);
void captures_frame(Captures *captures, const Kabe *kabe);
/* Writes the files that the options ask for, and prints what goes wrong. */
bool captures_write(Captures *captures, const Kabe *kabe, const Recording *played);
void captures_free(Captures *captures);

/* For keys: these write a new file in the current folder, and return NULL or why they failed. */
const char *captures_screenshot(Captures *captures, const Kabe *kabe,
                                char path[PLATFORM_PATH_SIZE]);
const char *captures_clip(Captures *captures, char path[PLATFORM_PATH_SIZE]);

/* Serves extcmd(), in the data folder. Returns whether there is a warning to give. */
bool captures_command(Captures *captures, const Kabe *kabe, const char *name, const char *argument,
                      KabeMessage *warning);

#endif
