#include "play/headless.h"

#include "play/session.h"
#include "ui/terminal.h"

enum { FRAMES_UNLESS_TOLD = 300 };

int headless_run(const RunOptions *options)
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
            terminal_printf(STREAM_ERROR,
                            "kabe: stopped after %d frames; --frames N sets how many\n", frames);
    }
    return session_close(&session);
}
