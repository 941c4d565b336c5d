/* print's \a code: a tune written as text, such as "\as4x5ceg". */
#include <string.h>

#include "machine/sound.h"

enum { FIRST_SPARE_SFX = 60, DEFAULT_SPEED = 4 };

typedef struct {
    const uint8_t *text;
    size_t size, at;
    uint8_t sfx[SFX_SIZE];
    int notes, octave;
    Note style; /* the wave, volume and effect of the notes to come */
} Tune;

static int next_byte(const Tune *tune)
{
    return tune->at < tune->size ? tune->text[tune->at] : 0;
}

static bool take_if(Tune *tune, int wanted)
{
    bool found = next_byte(tune) == wanted;
    tune->at += found;
    return found;
}

/* Takes a digit, or gives -1 if none comes next. */
static int read_digit(Tune *tune)
{
    return next_byte(tune) >= '0' && next_byte(tune) <= '9' ? tune->text[tune->at++] - '0' : -1;
}

/* A parameter is one hexadecimal digit that goes on past f: g is 16. */
static int read_parameter(Tune *tune)
{
    int c = next_byte(tune);
    tune->at += c != 0;
    return c >= 'a' ? c - 'a' + 10 : clamp_int(c - '0', 0, 9);
}

static int read_sfx_number(Tune *tune)
{
    int first = read_digit(tune), second = first < 0 ? -1 : read_digit(tune);
    return second < 0 ? first : min_int(first * 10 + second, SFX_COUNT - 1);
}

static void add_note(Tune *tune, Note note)
{
    if (tune->notes < SFX_NOTES)
        sfx_set_note(tune->sfx, tune->notes++, note);
}

static void read_note(Tune *tune, int letter)
{
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    int pitch = semitones[letter - 'a'];
    if (take_if(tune, '#'))
        pitch++;
    else if (take_if(tune, '-'))
        pitch--;
    int octave = read_digit(tune);
    if (octave >= 0)
        tune->octave = octave;
    Note note = tune->style;
    note.pitch = clamp_int(tune->octave * 12 + pitch, 0, PITCH_COUNT - 1);
    add_note(tune, note);
}

static void read_command(Tune *tune)
{
    int command = tune->text[tune->at++];
    switch (command) {
    case 's': tune->sfx[SFX_SPEED] = read_parameter(tune); break;
    case 'z': tune->sfx[SFX_FILTERS] = read_parameter(tune); break;
    case 'l':
        tune->sfx[SFX_LOOP_START] = read_parameter(tune) & 0x7f;
        tune->sfx[SFX_LOOP_END] = read_parameter(tune);
        break;
    case 'i': tune->style.wave = read_parameter(tune) & 15; break;
    case 'v': tune->style.volume = min_int(read_parameter(tune), VOLUME_MAX); break;
    case 'x': tune->style.effect = read_parameter(tune) & 7; break;
    case '<': tune->style.volume = max_int(tune->style.volume - 1, 0); break;
    case '>': tune->style.volume = min_int(tune->style.volume + 1, VOLUME_MAX); break;
    case '.': add_note(tune, (Note){0}); break;
    default:
        if (command >= 'a' && command <= 'g')
            read_note(tune, command);
    }
}

static bool is_playing(const Sound *sound, int number)
{
    for (int i = 0; i < SOUND_CHANNELS; i++) {
        const Track *track = sound_heard(sound, i);
        if (track->playing && track->head.sfx == number)
            return true;
    }
    return false;
}

static int spare_sfx(const Sound *sound)
{
    int number = SFX_COUNT - 1;
    while (number > FIRST_SPARE_SFX && is_playing(sound, number))
        number--;
    return number;
}

size_t sound_play_code(Sound *sound, uint8_t ram[MEM_SIZE], const uint8_t *text, size_t size)
{
    Tune tune = {.text = text,
                 .size = size,
                 .sfx = {[SFX_SPEED] = DEFAULT_SPEED},
                 .octave = 2,
                 .style = {PITCH_C2, WAVE_ORGAN, 5, EFFECT_PLAIN}};
    int number = read_sfx_number(&tune);
    while (next_byte(&tune) > ' ')
        read_command(&tune);
    take_if(&tune, ' ');

    if (number < 0) {
        number = spare_sfx(sound);
        if (!tune.notes)
            add_note(&tune, tune.style); /* a beep */
    }
    if (tune.notes)
        memcpy(ram + sfx_address(number), tune.sfx, SFX_SIZE);
    sound_sfx(sound, ram, number, CHANNEL_ANY, 0, 0);
    return tune.at;
}
