/* Typing notes. */
#include "editors/score.h"

/* Two rows of the keyboard are a piano. They go by USB key position, so any layout has it. */
static const uint8_t lower_keys[] = {29, 22, 27, 7, 6, 25, 10, 5, 11, 17, 13, 16};
static const uint8_t upper_keys[] = {20, 31, 26, 32, 8,  21, 34, 23, 35,
                                     28, 36, 24, 12, 38, 18, 39, 19};

/* Semitones above the chosen octave's C, or -1. */
static int piano_key(const Ui *ui)
{
    const UiEvent *event = ui->event;
    if (!event || ui->covered || ui->held.w || event->type != UI_KEY_DOWN || event->ctrl ||
        event->shift)
        return -1;
    for (int i = 0; i < (int)COUNT_OF(upper_keys); i++) {
        if (i < 12 && event->position == lower_keys[i])
            return i;
        if (event->position == upper_keys[i])
            return 12 + i;
    }
    return -1;
}

static void move_cursor(SoundEditor *sound, int to, bool selecting)
{
    if (selecting && !sound->selecting)
        sound->anchor = sound->cursor;
    sound->selecting = selecting;
    sound->cursor = clamp_int(to, 0, SFX_NOTES - 1);
}

static void sound_cursor_note(Editors *editors)
{
    preview_note(&editors->preview, editors->document.rom, editors->place.sfx,
                 editors->sound.cursor);
}

static void type_note(Editors *editors, int semitones)
{
    SoundEditor *sound = &editors->sound;
    Note note = sound->style;
    note.pitch = min_int(sound->octave * 12 + semitones, PITCH_COUNT - 1);
    sfx_set_note(edited_sfx(editors), sound->cursor, note);
    sound_cursor_note(editors);
    move_cursor(sound, (sound->cursor + 1) % SFX_NOTES, false);
}

static void raise_selection(Editors *editors, int pitch, int volume)
{
    uint8_t *sfx = edited_sfx(editors);
    for (int i = first_selected(&editors->sound); i <= last_selected(&editors->sound); i++) {
        Note note = sfx_note(sfx, i);
        if (!note.volume)
            continue;
        note.pitch = clamp_int(note.pitch + pitch, 0, PITCH_COUNT - 1);
        note.volume = clamp_int(note.volume + volume, 1, VOLUME_MAX);
        sfx_set_note(sfx, i, note);
    }
    sound_cursor_note(editors);
}

static void erase_selection(Editors *editors)
{
    for (int i = first_selected(&editors->sound); i <= last_selected(&editors->sound); i++)
        sfx_set_note(edited_sfx(editors), i, (Note){0});
}

static void cursor_keys(Editors *editors)
{
    Ui *ui = &editors->ui;
    SoundEditor *sound = &editors->sound;
    int dx, dy;
    ui_hint(ui, "← →", "Move the cursor");
    ui_hint(ui, "↓ ↑", "Pitch");
    ui_hint(ui, "Shift+← →", "Select notes");
    ui_hint(ui, "Shift+↓ ↑", "Volume");
    for (int shift = 0; shift <= 1; shift++) {
        if (!ui_arrow(ui, shift * WITH_SHIFT, &dx, &dy))
            continue;
        if (dx)
            move_cursor(sound, sound->cursor + dx, shift);
        else
            raise_selection(editors, shift ? 0 : -dy, shift ? -dy : 0);
    }
    if (ui_key(ui, KEY_HOME))
        move_cursor(sound, 0, false);
    if (ui_key(ui, KEY_END))
        move_cursor(sound, SFX_NOTES - 1, false);
    if (ui_key(ui, KEY_ESCAPE))
        sound->selecting = false;
    ui_hint(ui, "Ctrl+A", "Select all");
    if (ui_key(ui, WITH_CTRL | 'a'))
        select_all_notes(sound);
}

void score_keys(Editors *editors)
{
    Ui *ui = &editors->ui;
    SoundEditor *sound = &editors->sound;
    if (sfx_is_waveform(edited_sfx(editors)))
        return;
    ui_hint(ui, "Z to M, Q to P", "Type notes");
    if (piano_key(ui) >= 0)
        type_note(editors, piano_key(ui));
    cursor_keys(editors);
    ui_hint(ui, "Del", "Type a rest");
    if (ui_key(ui, KEY_DELETE | REPEATING)) {
        erase_selection(editors);
        move_cursor(sound, sound->selecting ? first_selected(sound) : sound->cursor + 1, false);
    }
    if (ui_key(ui, KEY_BACKSPACE | REPEATING)) {
        if (!sound->selecting)
            move_cursor(sound, sound->cursor - 1, false);
        erase_selection(editors);
    }
}
