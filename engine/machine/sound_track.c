#include "machine/sound_track.h"

#include <assert.h>

/* This is a note at one tick, with its effect applied. Pitch and volume are in 256ths. */
typedef struct {
    int pitch, volume;
    int bend; /* a factor on the frequency, in 65536ths */
    int wave;
} NoteAtTick;

static const uint8_t *data_of(const Playhead *head, const uint8_t *ram)
{
    return ram + sfx_address(head->sfx);
}

static int place_of(const Playhead *head, const uint8_t *ram)
{
    return head->tick / sfx_speed(data_of(head, ram));
}

/* Past the last note there is silence. */
static Note note_at(const Playhead *head, const uint8_t *ram)
{
    int place = place_of(head, ram);
    return place < SFX_NOTES ? sfx_note(data_of(head, ram), place) : (Note){0};
}

/* Returns whether a new note begins. */
static bool advance_playhead(Playhead *head, const uint8_t *ram, bool may_loop)
{
    const uint8_t *sfx = data_of(head, ram);
    int speed = sfx_speed(sfx);
    bool new_note = (head->tick + 1) % speed == 0;
    if (new_note)
        head->previous = note_at(head, ram);
    head->tick = min_int(head->tick + 1, UINT16_MAX);
    if (may_loop && sfx_loops(sfx) && head->tick >= sfx[SFX_LOOP_END] * speed)
        head->tick = sfx[SFX_LOOP_START] * speed;
    return new_note;
}

static int arpeggio_pitch(const Playhead *head, const uint8_t *sfx, int ticks_each)
{
    int speed = sfx_speed(sfx);
    int group = head->tick / speed & ~3;
    return sfx_note(sfx, group + head->tick / (speed <= 8 ? ticks_each / 2 : ticks_each) % 4).pitch;
}

static NoteAtTick note_at_tick(const Playhead *head, const uint8_t *ram, bool may_drop)
{
    static const int8_t vibrato[] = {0, 1, 2, 1, 0, -1, -2, -1};
    const uint8_t *sfx = data_of(head, ram);
    Note note = note_at(head, ram);
    int speed = sfx_speed(sfx), done = head->tick % speed, left = speed - done;
    NoteAtTick now = {note.pitch * 256, note.volume * 256, 0x10000, note.wave};
    switch (note.effect) {
    case EFFECT_SLIDE: {
        Note from = head->tick < speed ? (Note){PITCH_C2, .volume = note.volume} : head->previous;
        now.pitch = (from.pitch * left + note.pitch * done) * 256 / speed;
        now.volume = (from.volume * left + note.volume * done) * 256 / speed;
        break;
    }
    case EFFECT_VIBRATO: now.bend += vibrato[head->tick / 2 % 8] * 512; break;
    case EFFECT_DROP: now.bend = may_drop ? now.bend * left / speed : now.bend; break;
    case EFFECT_FADE_IN: now.volume = now.volume * done / speed; break;
    case EFFECT_FADE_OUT: now.volume = now.volume * left / speed; break;
    case EFFECT_FAST_ARPEGGIO: now.pitch = arpeggio_pitch(head, sfx, 4) * 256; break;
    case EFFECT_SLOW_ARPEGGIO: now.pitch = arpeggio_pitch(head, sfx, 8) * 256; break;
    default: break;
    }
    return now;
}

static bool is_waveform(const uint8_t *ram, int wave)
{
    return wave >= WAVE_CUSTOM && sfx_is_waveform(ram + sfx_address(wave - WAVE_CUSTOM));
}

static bool instrument_is_over(const Track *track, const uint8_t *ram)
{
    const uint8_t *sfx = data_of(&track->instrument, ram);
    return !sfx_loops(sfx) && place_of(&track->instrument, ram) >= sfx_length(sfx);
}

/* An instrument restarts with each new note, but not when a note repeats or slides. The drop effect
 * makes it do the opposite. */
static bool restarts_instrument(const Track *track, const uint8_t *ram, Note note)
{
    Note previous = track->head.previous;
    if (!track->has_instrument || note.wave != previous.wave)
        return true;
    bool changed = track->head.tick == 0 || note.pitch != previous.pitch || !previous.volume;
    bool restarts = (changed && note.effect != EFFECT_SLIDE) || instrument_is_over(track, ram);
    return restarts != (note.effect == EFFECT_DROP);
}

static void begin_note(Track *track, const uint8_t *ram)
{
    Note note = note_at(&track->head, ram);
    bool has_instrument = note.wave >= WAVE_CUSTOM && !is_waveform(ram, note.wave);
    if (has_instrument && restarts_instrument(track, ram, note))
        track->instrument = (Playhead){.sfx = note.wave - WAVE_CUSTOM};
    track->has_instrument = has_instrument;
}

void track_start(Track *track, const uint8_t *ram, int sfx, int offset, int length)
{
    assert(sfx >= 0 && sfx < SFX_COUNT && offset >= 0 && offset < SFX_NOTES);
    const uint8_t *data = ram + sfx_address(sfx);
    *track = (Track){.playing = true,
                     .ticks_left = length * sfx_speed(data),
                     .head = {.tick = offset * sfx_speed(data), .sfx = sfx}};
    if (offset > 0)
        track->head.previous = sfx_note(data, offset - 1);
    begin_note(track, ram);
}

static void add_filters(SfxFilters *filters, const uint8_t *sfx)
{
    SfxFilters more = sfx_filters(sfx);
    filters->noise |= more.noise;
    filters->buzz |= more.buzz;
    filters->detune = max_int(filters->detune, more.detune);
    filters->reverb = max_int(filters->reverb, more.reverb);
    filters->dampen = max_int(filters->dampen, more.dampen);
}

static void apply_instrument(NoteAtTick *now, const Track *track, const uint8_t *ram)
{
    NoteAtTick inner = note_at_tick(&track->instrument, ram, true);
    now->pitch += inner.pitch - PITCH_C2 * 256;
    now->volume = instrument_is_over(track, ram) ? 0 : now->volume * inner.volume / TONE_FULL;
    now->bend = (int)((int64_t)now->bend * inner.bend >> 16);
    now->wave = inner.wave;
}

Tone track_tone(const Track *track, const uint8_t *ram)
{
    const uint8_t *sfx = data_of(&track->head, ram);
    if (!track->playing || sfx_is_waveform(sfx))
        return (Tone){0};
    SfxFilters filters = sfx_filters(sfx);
    NoteAtTick now = note_at_tick(&track->head, ram, !track->has_instrument);
    if (track->has_instrument) {
        apply_instrument(&now, track, ram);
        add_filters(&filters, data_of(&track->instrument, ram));
    }
    if (is_waveform(ram, now.wave)) {
        const uint8_t *waveform = ram + sfx_address(now.wave - WAVE_CUSTOM);
        bool bass = waveform[SFX_SPEED] & 1;
        now.pitch -= bass * 12 * 256;
        add_filters(&filters, waveform);
    } else {
        now.wave %= WAVE_CUSTOM; /* instruments do not nest */
    }
    return (Tone){.step = (uint32_t)((uint64_t)wave_step(now.pitch) * now.bend >> 16),
                  .volume = now.volume,
                  .wave = now.wave,
                  .pitch = clamp_int(now.pitch / 256, 0, PITCH_COUNT - 1),
                  .filters = filters};
}

/* A sound frees its channel as soon as nothing more of it can be heard. */
static bool is_inaudible_from_here(const Track *track, const uint8_t *ram)
{
    const uint8_t *sfx = data_of(&track->head, ram);
    if (track->in_music || (sfx_loops(sfx) && !track->released))
        return false;
    int place = track_place(track, ram), end = min_int(sfx_length(sfx), SFX_NOTES);
    if (place < end && sfx_note(sfx, place).effect == EFFECT_SLIDE)
        return false;
    while (place < end && !sfx_note(sfx, place).volume)
        place++;
    return place >= end;
}

void track_advance(Track *track, const uint8_t *ram)
{
    if (!track->playing)
        return;
    if (track->has_instrument)
        advance_playhead(&track->instrument, ram, true);
    if (advance_playhead(&track->head, ram, !track->released)) {
        begin_note(track, ram);
        track->playing = !is_inaudible_from_here(track, ram);
    }
    if (track->ticks_left && --track->ticks_left == 0)
        track->playing = false;
}

int track_place(const Track *track, const uint8_t *ram)
{
    return place_of(&track->head, ram);
}
