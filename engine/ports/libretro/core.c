/* Loading a game and running it, at 60 of the frontend's frames a second. */
#define _XOPEN_SOURCE 700

#include "ports/libretro/core.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "base/message.h"
#include "kabe_debug.h"
#include "play/timeout.h"
#include "ports/libretro/frontend.h"
#include "ui/message_view.h"
#include "ui/terminal.h"

enum { RATE = 60, ERROR_SIDE = 3 * KABE_WIDTH, MOST_SAMPLES = KABE_SAMPLE_RATE / RATE + 1 };

Core core;

/* The console's host */

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    (void)user;
    if (use == KABE_FILE_DATA && core.outbox.held.size)
        outbox_send(&core.outbox); /* A cart must find what it has just saved. */
    return cart_files_read(&core.files, use, path, file);
}

static const char *on_write(void *user, const char *path, const void *bytes, size_t size,
                            bool append)
{
    (void)user;
    timeout_pause();
    const char *why = outbox_write(&core.outbox, path, bytes, size, append);
    timeout_resume();
    return why;
}

static void on_print(void *user, const char *text, size_t size)
{
    (void)user;
    outbox_print(&core.outbox, STREAM_OUT, text, size);
}

static void log_message(const KabeMessage *message)
{
    Buffer text = {0};
    message_format(message, &text);
    if (text.size)
        outbox_print(&core.outbox, STREAM_ERROR, text.data, text.size - 1);
    buffer_free(&text);
}

/* A hint is for the author, but a player too must know of a save that failed. */
static void on_notice(void *user, const KabeMessage *message)
{
    (void)user;
    log_message(message);
    if (message->severity == KABE_WARNING)
        frontend_tell(message->text);
}

static const char *on_overdue(void *user)
{
    return timeout_overdue(user)
               ? "this frame has taken too long (the core's options set the limit)"
               : NULL;
}

/* A frontend may have chosen a locale in which a half is written 0,5. */
static void in_plain_locale(void (*work)(void))
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    work();
    uselocale(before);
    if (plain)
        freelocale(plain);
}

/* Loading */

static void start_cart(void)
{
    outbox_send(&core.outbox);
    core.progress = (CoreProgress){0};
    int seed = frontend_option(OPTION_SEED);
    if (!kabe_load(core.kabe, core.cart, seed ? (uint32_t)seed : platform_seed()))
        log_message(kabe_error(core.kabe));
}

/* Where the frontend has no folder for saves, they lie with the desktop's. */
static void choose_data_folder(void)
{
    const char *saves = NULL;
    if (frontend.environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &saves) && saves && *saves) {
        snprintf(core.data_folder, sizeof core.data_folder, "%s/kabe", saves);
        core.files.data_folder = core.data_folder;
    }
}

static void declare_states(void)
{
    uint64_t quirks = RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION |
                      RETRO_SERIALIZATION_QUIRK_ENDIAN_DEPENDENT |
                      RETRO_SERIALIZATION_QUIRK_PLATFORM_DEPENDENT;
    frontend.environment(RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS, &quirks);
    core.state_size = (size_t)clamp_int(frontend_option(OPTION_STATE_MEBIBYTES), 1, 256) << 20;
    core.session = (uint64_t)platform_date().seconds << 32 | platform_seed();
}

static bool fail_to_load(const char *text)
{
    frontend_tell(text);
    retro_unload_game();
    return false;
}

bool retro_load_game(const struct retro_game_info *game)
{
    /* A second instance could not take the first one's states. Refused, RetroArch runs ahead
     * without it. */
    enum retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    if (!game || !game->path || frontend_is_second_instance() ||
        !frontend.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format))
        return false;
    retro_unload_game();
    if (!path_join(core.cart, "", game->path))
        return fail_to_load("The cart's path is too long.");
    core.outbox.files = &core.files;
    choose_data_folder();
    core.kabe = timeout_create_console(&(KabeHost){.read = on_read,
                                                   .write = on_write,
                                                   .print = on_print,
                                                   .notice = on_notice,
                                                   .overdue = on_overdue});
    if (!core.kabe)
        return fail_to_load("There is not enough memory.");
    in_plain_locale(start_cart);
    if (kabe_error(core.kabe))
        return fail_to_load(kabe_error(core.kabe)->text);
    declare_states();
    retro_input_describe();
    return true;
}

void retro_reset(void)
{
    in_plain_locale(start_cart);
}

void retro_unload_game(void)
{
    outbox_send(&core.outbox);
    kabe_destroy(core.kabe);
    cart_files_free(&core.files);
    canvas_free(&core.error_screen);
    core = (Core){0};
}

void retro_deinit(void)
{
    retro_unload_game();
}

/* Running */

static void step_cart(void)
{
    KabeInput input = retro_input_take(&core.progress.input);
    bool had_failed = kabe_error(core.kabe);
    timeout_step(core.kabe, &input, frontend_option(OPTION_TIMEOUT));
    if (!had_failed && kabe_error(core.kabe))
        log_message(kabe_error(core.kabe));
}

static void show(void)
{
    static uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    const KabeMessage *error = kabe_error(core.kabe);
    Canvas *screen = &core.error_screen;
    if (error && canvas_resize(screen, ERROR_SIDE, ERROR_SIDE)) {
        message_view_full(screen, canvas_bounds(screen), error, "Restart the game, or rewind it.");
        frontend.show(screen->pixels, ERROR_SIDE, ERROR_SIDE, ERROR_SIDE * sizeof *pixels);
        return;
    }
    kabe_pixels(core.kabe, pixels);
    frontend.show(pixels, KABE_WIDTH, KABE_HEIGHT, KABE_WIDTH * sizeof *pixels);
}

/* Frontends pace themselves by the sound, so a cart that has stopped still sends silence. */
static void play(bool is_second_half)
{
    size_t count;
    const int16_t *samples = kabe_samples(core.kabe, &count);
    size_t start = is_second_half ? count / 2 : 0;
    size_t end = core.progress.is_mid_frame ? count / 2 : count;
    int16_t stereo[2 * MOST_SAMPLES] = {0};
    for (size_t i = start; i < end; i++)
        stereo[2 * (i - start)] = stereo[2 * (i - start) + 1] = samples[i];
    frontend.play(stereo, count ? end - start : MOST_SAMPLES);
}

void retro_run(void)
{
    CoreProgress *progress = &core.progress;
    if (kabe_status(core.kabe) == KABE_QUIT && !core.outbox.frames_to_hold)
        frontend.environment(RETRO_ENVIRONMENT_SHUTDOWN, NULL);
    retro_input_read(&progress->input, kabe_debug_cart_state(core.kabe).locks_pointer);
    bool is_second_half = progress->is_mid_frame;
    if (!is_second_half)
        in_plain_locale(step_cart);
    progress->is_mid_frame = !is_second_half && kabe_frame_rate(core.kabe) < RATE;
    show();
    play(is_second_half);
    outbox_end_frame(&core.outbox);
}

/* What the core is */

unsigned retro_api_version(void)
{
    return RETRO_API_VERSION;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){.library_name = "Kabe",
                                       .library_version = KABE_VERSION,
                                       .valid_extensions = "p8|png|rom|lua",
                                       .need_fullpath = true};
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){{KABE_WIDTH, KABE_HEIGHT, ERROR_SIDE, ERROR_SIDE, 1},
                                          {RATE, KABE_SAMPLE_RATE}};
}
