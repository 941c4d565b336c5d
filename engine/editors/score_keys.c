/* The keys that type notes and move among them. */
#include "editors/score.h"

/* Two rows of the keyboard are a piano. They go by USB key position, so they work in any layout. */
static const uint8_t lower_keys[] = {29, 22, 27, 7, 6, 25, 10, 5, 11, 17, 13, 16};
static const uint8_t upper_keys[] = {20, 31, 26, 32, 8,  21, 34, 23, 35,
                                     28, 36, 24, 12, 38, 18, 39, 19};

/* Gives the pressed key's semitones above the chosen octave's C, or -1 for any other event. */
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

static void move_cursor(Score *score, int to, bool selecting)
{
    if (selecting && !score->selecting)
        score->anchor = score->cursor;
    score->selecting = selecting;
    score->cursor = clamp_int(to, 0, SFX_NOTES - 1);
}

static void play_cursor_note(Score *score)
{
    preview_note(&score->context->preview, score->context->document.rom, score->context->place.sfx,
                 score->cursor);
}

static void type_note(Score *score, int semitones)
{
    Note note = score->style;
    note.pitch = min_int(score->octave * 12 + semitones, PITCH_COUNT - 1);
    sfx_set_note(score_sfx(score), score->cursor, note);
    play_cursor_note(score);
    move_cursor(score, (score->cursor + 1) % SFX_NOTES, false);
}

static void raise_selection(Score *score, int pitch, int volume)
{
    uint8_t *sfx = score_sfx(score);
    for (int i = score_first_selected(score); i <= score_last_selected(score); i++) {
        Note note = sfx_note(sfx, i);
        if (!note.volume)
            continue;
        note.pitch = clamp_int(note.pitch + pitch, 0, PITCH_COUNT - 1);
        note.volume = clamp_int(note.volume + volume, 1, VOLUME_MAX);
        sfx_set_note(sfx, i, note);
    }
    play_cursor_note(score);
}

static void erase_selection(Score *score)
{
    for (int i = score_first_selected(score); i <= score_last_selected(score); i++)
        sfx_set_note(score_sfx(score), i, (Note){0});
}

static void cursor_keys(Score *score)
{
    Ui *ui = &score->context->ui;
    int dx, dy;
    ui_hint(ui, "← →", "Move the cursor");
    ui_hint(ui, "↓ ↑", "Pitch");
    ui_hint(ui, "Shift+← →", "Select notes");
    ui_hint(ui, "Shift+↓ ↑", "Volume");
    for (int shift = 0; shift <= 1; shift++) {
        if (!ui_arrow(ui, shift * WITH_SHIFT, &dx, &dy))
            continue;
        if (dx)
            move_cursor(score, score->cursor + dx, shift);
        else
            raise_selection(score, shift ? 0 : -dy, shift ? -dy : 0);
    }
    if (ui_key(ui, KEY_HOME))
        move_cursor(score, 0, false);
    if (ui_key(ui, KEY_END))
        move_cursor(score, SFX_NOTES - 1, false);
    if (ui_key(ui, KEY_ESCAPE))
        score->selecting = false;
    ui_hint(ui, "Ctrl+A", "Select all");
    if (ui_key(ui, WITH_CTRL | 'a'))
        score_select_all(score);
}

void score_keys(Score *score)
{
    Ui *ui = &score->context->ui;
    if (sfx_is_waveform(score_sfx(score)))
        return;
    ui_hint(ui, "Z to M, Q to P", "Type notes");
    if (piano_key(ui) >= 0)
        type_note(score, piano_key(ui));
    cursor_keys(score);
    ui_hint(ui, "Del", "Type a rest");
    if (ui_key(ui, KEY_DELETE | REPEATING)) {
        erase_selection(score);
        move_cursor(score, score->selecting ? score_first_selected(score) : score->cursor + 1,
                    false);
    }
    if (ui_key(ui, KEY_BACKSPACE | REPEATING)) {
        if (!score->selecting)
            move_cursor(score, score->cursor - 1, false);
        erase_selection(score);
    }
}
