#include "play/captures.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "play/disk.h"
#include "play/timeout.h"
#include "ui/terminal.h"

enum {
    SHARING_SCALE = 4, /* Pictures that a key or a cart saves are enlarged this much. */
    LARGEST_CART_SCALE = 8,
    LONGEST_VIDEO = 120 * 60,
    WRITE_LIMIT = 16 << 20
};

static bool check_output(const char *path, const char *cart, KabeMessage *error)
{
    char folder[PATH_SIZE];
    if (!path)
        return true;
    if (platform_kind(path) == ENTRY_FOLDER)
        return message_fail(error, path, 0, "cannot write it: it is a folder");
    if (disk_is_same_file(path, cart))
        return message_fail(error, path, 0, "cannot write it: it is the cart itself");
    if (path_beside(folder, path, ".") && platform_kind(folder) != ENTRY_FOLDER)
        return message_fail(error, path, 0, "cannot write it: its folder does not exist");
    return true;
}

bool captures_open(Captures *captures, const RunOptions *options, KabeMessage *error)
{
    *captures = (Captures){.options = options};
    const char *outputs[] = {options->screenshot, options->gif, options->wav, options->record};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (!check_output(outputs[i], options->cart, error))
            return false;
    if (options->gif)
        captures->gif = animation_begin(max_int(options->scale, 1));
    return true;
}

/* Keeps only what is harmless in a file's name, up to the first dot or percent sign. A name that
 * the user gave may be in any script. */
static void set_name(char name[64], const char *from, bool is_users)
{
    size_t size = 0;
    for (; *from && !strchr(".%", *from) && size < 63; from++) {
        bool kept = *from & 0x80 ? is_users : isalnum((unsigned char)*from) || *from == '-';
        name[size++] = kept ? *from : '_';
    }
    for (; is_users && size > 0 && (*from & 0xc0) == 0x80; from--)
        size--; /* That would be half a character. */
    while (size > 0 && name[size - 1] == '_')
        size--;
    name[size] = 0;
    if (size == 0)
        memcpy(name, "kabe", sizeof "kabe");
}

void captures_name(Captures *captures, const char *cart_path)
{
    char whole[PLATFORM_PATH_SIZE];
    disk_cart_home(cart_path, whole);
    set_name(captures->cart_name, path_name(whole), true);
    set_name(captures->name, path_name(whole), false);
}

static void add_picture(Captures *captures, const Kabe *kabe)
{
    uint32_t rgb[PICTURE_PIXELS];
    kabe_pixels(kabe, rgb);
    int rate = kabe_frame_rate(kabe);
    if (!captures->options->headless)
        clip_add(&captures->clip, rgb, rate);
    if (!captures->gif && !captures->is_filming)
        return;
    Picture picture;
    picture_from_rgb(&picture, rgb);
    animation_add(captures->gif, &picture, rate);
    if (captures->is_filming && captures->video_frames++ < LONGEST_VIDEO)
        film_add(&captures->film, &picture, rate);
}

void captures_frame(Captures *captures, const Kabe *kabe)
{
    if (captures->gif || captures->is_filming || !captures->options->headless)
        add_picture(captures, kabe);
    size_t count;
    const int16_t *samples = kabe_samples(kabe, &count);
    if (captures->options->wav)
        buffer_append(&captures->wav, samples, count * sizeof *samples);
    if (captures->hears_audio && captures->audio.size < WRITE_LIMIT / 2)
        buffer_append(&captures->audio, samples, count * sizeof *samples);
}

static Buffer png_of(const Kabe *kabe, int scale)
{
    uint32_t rgb[PICTURE_PIXELS];
    kabe_pixels(kabe, rgb);
    Buffer file = {0};
    media_png(&file, rgb, scale);
    return file;
}

static Buffer wav_of(const Buffer *samples)
{
    Buffer file = {.failed = samples->failed};
    media_wav(&file, (const int16_t *)(void *)samples->data, samples->size / sizeof(int16_t));
    return file;
}

static Buffer gif_of(Animation **animation)
{
    Buffer file = {0};
    animation_end(*animation, &file);
    *animation = NULL;
    return file;
}

static Buffer gif_of_clip(const Clip *clip, int scale)
{
    Buffer file = {0};
    clip_gif(clip, scale, &file);
    return file;
}

static const char *write_and_free(const char *path, Buffer file)
{
    const char *why = file.failed ? "memory ran out" : platform_write(path, file.data, file.size);
    buffer_free(&file);
    return why;
}

static bool write_output(const char *path, Buffer file)
{
    const char *why = write_and_free(path, file);
    if (why)
        terminal_say(STREAM_ERROR, "%s: cannot write it: %s\n", path, why);
    return !why;
}

bool captures_write(Captures *captures, const Kabe *kabe, const Recording *played)
{
    const RunOptions *options = captures->options;
    bool written = true;
    if (options->record) {
        Buffer text = {.failed = played->changes.failed};
        recording_format(played, &text);
        written &= write_output(options->record, text);
    }
    if (options->screenshot)
        written &= write_output(options->screenshot, png_of(kabe, max_int(options->scale, 1)));
    if (options->gif)
        written &= write_output(options->gif, gif_of(&captures->gif));
    if (options->wav)
        written &= write_output(options->wav, wav_of(&captures->wav));
    return written;
}

static void discard(Animation **animation)
{
    Buffer file = gif_of(animation);
    buffer_free(&file);
}

void captures_free(Captures *captures)
{
    discard(&captures->gif);
    buffer_free(&captures->film);
    buffer_free(&captures->wav);
    buffer_free(&captures->audio);
    clip_free(&captures->clip);
}

/* Writes STEM_N.ENDING with the first N that is free. */
static const char *write_numbered(const char *stem, const char *ending, Buffer file,
                                  char path[PLATFORM_PATH_SIZE])
{
    int number = 0;
    do
        snprintf(path, PLATFORM_PATH_SIZE, "%s_%d.%s", stem, number++, ending);
    while (platform_stamp(path) != 0);
    disk_make_parent(path);
    return write_and_free(path, file);
}

static const char *save_for_user(const Captures *captures, const char *ending, Buffer file,
                                 char path[PLATFORM_PATH_SIZE])
{
    const char *why = write_numbered(captures->cart_name, ending, file, path);
    if (!why)
        platform_hand_over(path);
    return why;
}

const char *captures_screenshot(Captures *captures, const Kabe *kabe, char path[PLATFORM_PATH_SIZE])
{
    return save_for_user(captures, "png", png_of(kabe, SHARING_SCALE), path);
}

const char *captures_clip(Captures *captures, char path[PLATFORM_PATH_SIZE])
{
    return save_for_user(captures, "gif", gif_of_clip(&captures->clip, SHARING_SCALE), path);
}

static const char *save_for_cart(Captures *captures, const char *ending, Buffer file)
{
    enum { DISK_BLOCK = 4096 }; /* so that tiny files count for the room they take */
    char folder[PLATFORM_PATH_SIZE], stem[PLATFORM_PATH_SIZE], path[PLATFORM_PATH_SIZE];
    captures->written += file.size + DISK_BLOCK;
    const char *why = captures->written > WRITE_LIMIT ? "the cart has written its limit of 16 MiB"
                      : !platform_data_folder(folder) ? "neither XDG_DATA_HOME nor HOME is set"
                                                      : NULL;
    if (why) {
        buffer_free(&file);
        return why;
    }
    snprintf(stem, sizeof stem, "%s/captures/%s", folder, captures->name);
    why = write_numbered(stem, ending, file, path);
    if (why)
        return why;
    terminal_say(STREAM_ERROR, "kabe: the cart saved %s\n", path);
    platform_hand_over(path);
    return NULL;
}

static int scale_asked_for(const char *argument)
{
    long scale = strtol(argument, NULL, 10);
    return scale < 1 ? SHARING_SCALE : scale > LARGEST_CART_SCALE ? LARGEST_CART_SCALE : (int)scale;
}

static const char *save_video(Captures *captures, int scale)
{
    Buffer file = {0};
    if (captures->is_filming) {
        timeout_pause(); /* A long film takes seconds to encode, which is not the cart's fault. */
        film_gif(&captures->film, scale, WRITE_LIMIT, &file);
        timeout_resume();
        buffer_free(&captures->film);
        captures->is_filming = false;
    } else if (captures->clip.count > 0) {
        file = gif_of_clip(&captures->clip, scale);
    } else {
        return "nothing was filmed; call extcmd(\"rec\") first";
    }
    return save_for_cart(captures, "gif", file);
}

static const char *serve(Captures *captures, const Kabe *kabe, const char *name,
                         const char *argument)
{
    if (!strcmp(name, "screen") || !strcmp(name, "label"))
        return save_for_cart(captures, "png",
                             png_of(kabe, *name == 'l' ? 1 : scale_asked_for(argument)));
    if (!strcmp(name, "video"))
        return save_video(captures, scale_asked_for(argument));
    if (!strcmp(name, "audio_end") && captures->hears_audio) {
        captures->hears_audio = false;
        return save_for_cart(captures, "wav", wav_of(&captures->audio));
    }
    char folder[PLATFORM_PATH_SIZE];
    if (!strcmp(name, "rec") || !strcmp(name, "rec_frames")) {
        buffer_free(&captures->film);
        captures->is_filming = true;
        captures->video_frames = 0;
    } else if (!strcmp(name, "audio_rec")) {
        buffer_truncate(&captures->audio, 0);
        captures->hears_audio = true;
    } else if (!strcmp(name, "set_filename")) {
        set_name(captures->name, argument, false);
    } else if (!strcmp(name, "folder") && platform_data_folder(folder)) {
        terminal_say(STREAM_ERROR, "kabe: the cart's files are in %s\n", folder);
    }
    return NULL;
}

bool captures_command(Captures *captures, const Kabe *kabe, const char *name, const char *argument,
                      KabeMessage *warning)
{
    const char *why = captures->written > WRITE_LIMIT && captures->refused
                          ? NULL
                          : serve(captures, kabe, name, argument);
    if (!why || captures->refused)
        return false;
    captures->refused = true;
    message_fail(warning, "", 0, "extcmd(\"%s\") saved nothing: %s", name, why);
    warning->severity = KABE_WARNING;
    return true;
}
