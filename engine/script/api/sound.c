#include "script/api/bind.h"

/* This is more frames than a quick press lasts, so music() under btn() gets no hint. */
enum { RESTARTS_BEFORE_HINT = 8 };
enum { SERIAL_PCM = 0x808 };

int call_sfx(lua_State *L)
{
    Machine *machine = machine_of(L);
    return push_int(L, sound_sfx(&machine->sound, machine->ram, arg_int(L, 1),
                                 opt_int(L, 2, CHANNEL_ANY), arg_int(L, 3), arg_int(L, 4)));
}

static void notice_restarts(lua_State *L, int pattern)
{
    MusicRestarts *restarts = &machine_of(L)->sound.restarts;
    uint32_t frame = context_of(L)->frame;
    if (pattern != restarts->pattern || frame - restarts->frame > 1)
        restarts->streak = 0;
    restarts->streak += frame != restarts->frame;
    restarts->frame = frame;
    restarts->pattern = pattern;
    if (restarts->streak == RESTARTS_BEFORE_HINT)
        script_notice_once(
            L, KABE_HINT, "Call music() once: in _init, or at the moment the tune changes.",
            "music(%d) restarts in every frame, so it never gets past its first note", pattern);
}

int call_music(lua_State *L)
{
    Machine *machine = machine_of(L);
    int pattern = arg_int(L, 1);
    sound_music(&machine->sound, machine->ram, pattern, arg_int(L, 2), arg_int(L, 3));
    if (pattern >= 0)
        notice_restarts(L, pattern);
    return 0;
}

int call_serial(lua_State *L)
{
    Machine *machine = machine_of(L);
    if (arg_int(L, 1) != SERIAL_PCM)
        return push_int(L, 0);
    return push_int(L, sound_queue_pcm(&machine->sound, machine->ram, fix_to_int(arg_bits(L, 2)),
                                       arg_int(L, 3)));
}
