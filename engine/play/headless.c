#include "play/headless.h"

#include "play/profile.h"
#include "play/session.h"
#include "ui/terminal.h"

enum { FRAMES_UNLESS_TOLD = 300 };

static void print_profile(const Profile *profile, const Kabe *kabe)
{
    Buffer table = {0};
    profile_format(profile, kabe, &table);
    terminal_printf(STREAM_ERROR, "%s", buffer_text(&table));
    buffer_free(&table);
}

int headless_run(const RunOptions *options)
{
    Session session;
    if (session_open(&session, options, NULL) && session_restart(&session)) {
        int told = options->frames ? options->frames : session.script.frames;
        int frames = told ? told : FRAMES_UNLESS_TOLD;
        Profile profile = {0};
        profile_switch(&profile, session.kabe, options->profiles);
        while (session.frame < frames &&
               (session.status == KABE_RUNNING || (session.status == KABE_ENDED && told))) {
            KabeInput input = recording_input(&session.script, session.frame + 1);
            session_step(&session, &input);
            profile_note_frame(&profile, session.kabe);
        }
        if (options->profiles)
            print_profile(&profile, session.kabe);
        if (!told && session.status == KABE_RUNNING)
            terminal_printf(STREAM_ERROR,
                            "kabe: stopped after %d frames; --frames N sets how many\n", frames);
    }
    return session_close(&session);
}
