#include "cli/commands.h"
#include "play/session.h"
#include "studio/panel.h"
#include "ui/terminal.h"

enum { FRAMES_UNLESS_TOLD = 300 };

int play_headless(const RunOptions *options)
{
    Session session;
    if (session_open(&session, options, NULL) && session_restart(&session)) {
        int told = options->frames ? options->frames : session.script.frames;
        int frames = told ? told : FRAMES_UNLESS_TOLD;
        while (session.frame < frames &&
               (session.status == KABE_RUNNING || (session.status == KABE_ENDED && told))) {
            KabeInput input = recording_input(&session.script, session.frame + 1);
            session_step(&session, &input);
        }
        if (!told && session.status == KABE_RUNNING)
            terminal_printf(stderr, "kabe: stopped after %d frames; --frames N sets how many\n",
                            frames);
    }
    return session_close(&session);
}

int play_cart(const RunOptions *options)
{
    if (options->headless)
        return play_headless(options);
    Window *window = window_open(options->scale, options->edit, options->cart);
    if (!window)
        return EXIT_CART;
    Played played = play_in_window(window, options, NULL, false);
    window_close(window);
    return played.status;
}

int command_run(int argc, char **argv)
{
    RunOptions options;
    return options_parse(&options, argc - 1, argv + 1) ? play_cart(&options) : EXIT_USAGE;
}
