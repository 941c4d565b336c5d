#include <string.h>

#include "editors/presets.h"
#include "editors/score.h"

enum { SIDE_WIDTH = 136, LIST_COLUMNS = 8, LIST_ROW = 15, CHOICES = 8, NOTE_SIZE = 2 };

static void play(Editors *editors)
{
    preview_sfx(&editors->preview, editors->document.rom, editors->place.sfx);
}

/* New notes take after the sound's first one. */
void choose_sfx(Editors *editors, int number)
{
    editors->place.sfx = clamp_int(number, 0, SFX_COUNT - 1);
    editors->sound.selecting = false;
    editors->sound.cursor = 0;
    preview_stop(&editors->preview);
    const uint8_t *sfx = edited_sfx(editors);
    for (int i = SFX_NOTES - 1; i >= 0 && !sfx_is_waveform(sfx); i--)
        if (sfx_note(sfx, i).volume)
            editors->sound.style = sfx_note(sfx, i);
}

static void sound_list(Editors *editors, Rect area)
{
    Ui *ui = &editors->ui;
    ui_hint(ui, "PgUp PgDn", "Next sound");
    int step = ui_key(ui, KEY_PAGE_DOWN | REPEATING) - ui_key(ui, KEY_PAGE_UP | REPEATING);
    if (step)
        choose_sfx(editors, editors->place.sfx + step);
    for (int number = 0; number < SFX_COUNT; number++) {
        Rect row = {area.x, area.y + number / LIST_COLUMNS * LIST_ROW, area.w, LIST_ROW - 1};
        Rect cell = column_of(row, number % LIST_COLUMNS, LIST_COLUMNS, 1);
        bool used = !sfx_is_silent(editors->document.rom + sfx_address(number));
        if (ui_slot(ui, cell, number, number == editors->place.sfx, used,
                    "Choose a sound. The lighter ones have notes"))
            choose_sfx(editors, number);
    }
}

static void preset_buttons(Editors *editors, Rect *area)
{
    Ui *ui = &editors->ui;
    SoundEditor *sound = &editors->sound;
    Rect heading = cut_top(area, LINE_HEIGHT, 2), row = {0};
    letter_text(ui->canvas, heading.x, heading.y, THEME_DIM, "Start from a preset");
    ui_hint(ui, "Ctrl+Shift+1-8", "Presets");
    for (int i = 0; i < PRESET_COUNT; i++) {
        row = i % 2 ? row : cut_top(area, BUTTON_HEIGHT + 2, 2);
        Control control = {preset_name(i), ICON_NONE, WITH_CTRL | WITH_SHIFT | ('1' + i),
                           "Replace this sound with the preset. Click again for a variation"};
        if (!ui_choice(ui, column_of(row, i % 2, 2, 2), control, false))
            continue;
        uint8_t *sfx = edited_sfx(editors), last[SFX_SIZE];
        preset_make(last, i, sound->variation);
        sound->variation = memcmp(last, sfx, SFX_SIZE) == 0 ? sound->variation + 1 : 0;
        preset_make(sfx, i, sound->variation);
        sound->style = sfx_note(sfx, 0);
        select_all_notes(sound);
        play(editors);
    }
}

/* With notes selected these act on them, and otherwise on the whole sound. */
static void clipboard_controls(Editors *editors, Rect area)
{
    static const Control copy = {"Copy", ICON_COPY, WITH_CTRL | 'c',
                                 "Copy the selected notes, or the whole sound"},
                         paste = {"Paste", ICON_PASTE, WITH_CTRL | 'v',
                                  "Paste notes at the cursor, or a whole sound over this one"},
                         clear = {"Clear sound", ICON_CLEAR, WITH_SHIFT | KEY_DELETE,
                                  "Empty this sound"};
    Ui *ui = &editors->ui;
    SoundEditor *sound = &editors->sound;
    uint8_t *sfx = edited_sfx(editors);
    int first = first_selected(sound), count = last_selected(sound) - first + 1;
    if (ui_button(ui, cut_bottom(&area, BUTTON_HEIGHT, 2), clear, BUTTON_PLAIN)) {
        memset(sfx, 0, SFX_SIZE);
        sfx[SFX_SPEED] = 16;
    }
    Rect row = cut_bottom(&area, BUTTON_HEIGHT, 2);
    if (ui_button(ui, column_of(row, 0, 2, 2), copy, BUTTON_PLAIN)) {
        bool whole = !sound->selecting || count == SFX_NOTES;
        sound->copied = whole ? SFX_SIZE : count * NOTE_SIZE;
        memcpy(sound->clipboard, sfx + (whole ? 0 : first * NOTE_SIZE), sound->copied);
    }
    if (!ui_button(ui, column_of(row, 1, 2, 2), paste,
                   sound->copied ? BUTTON_PLAIN : BUTTON_DISABLED))
        return;
    if (sound->copied == SFX_SIZE)
        memcpy(sfx, sound->clipboard, SFX_SIZE);
    else
        memcpy(sfx + first * NOTE_SIZE, sound->clipboard,
               min_int(sound->copied, (SFX_NOTES - first) * NOTE_SIZE));
}

static void header(Editors *editors, Rect row)
{
    static const Stepper speed = {"Speed",
                                  WITH_SHIFT | 'q',
                                  WITH_SHIFT | 'w',
                                  1,
                                  255,
                                  "How long each note lasts, in 120ths of a second: 1 is fastest",
                                  "Speed"},
                         loop_end = {"to",
                                     WITH_SHIFT | 'z',
                                     WITH_SHIFT | 'x',
                                     0,
                                     SFX_NOTES,
                                     "The note at which the sound goes back. 0 for no loop",
                                     "Loop end"},
                         octave = {"Octave",
                                   WITH_CTRL | KEY_DOWN,
                                   WITH_CTRL | KEY_UP,
                                   0,
                                   4,
                                   "The octave of the Z key, when you type notes",
                                   "Octave"};
    Ui *ui = &editors->ui;
    uint8_t *sfx = edited_sfx(editors);
    if (sfx_is_waveform(sfx)) {
        letter_centred(ui->canvas, row, THEME_DIM,
                       "A waveform instrument, for other sounds to use");
        return;
    }
    bool playing = preview_place(&editors->preview, 0, editors->place.sfx) >= 0;
    Control listen = {playing ? "Stop" : "Listen", playing ? ICON_STOP : ICON_PLAY, ' ',
                      "Play this sound, or stop it"};
    if (ui_button(ui, cut_left(&row, 62, 14), listen, playing ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
        if (playing)
            preview_stop(&editors->preview);
        else
            play(editors);
    }
    bool is_length = sfx[SFX_LOOP_START] && !sfx[SFX_LOOP_END];
    Stepper loop_start = {is_length ? "Length" : "  Loop",
                          WITH_SHIFT | 'a',
                          WITH_SHIFT | 's',
                          0,
                          SFX_NOTES,
                          "The note that a loop goes back to. With no end, the sound's length",
                          "Loop start"};
    sfx[SFX_SPEED] = ui_stepper(ui, cut_left(&row, 86, 14), speed, sfx[SFX_SPEED]);
    sfx[SFX_LOOP_START] = ui_stepper(ui, cut_left(&row, 86, 4), loop_start, sfx[SFX_LOOP_START]);
    sfx[SFX_LOOP_END] = ui_stepper(ui, cut_left(&row, 62, 0), loop_end, sfx[SFX_LOOP_END]);
    editors->sound.octave = ui_stepper(ui, cut_right(&row, 80, 0), octave, editors->sound.octave);
}

/* A new choice is for the notes to come, and for any that are selected. */
static void restyle_selection(Editors *editors, bool wave)
{
    const SoundEditor *sound = &editors->sound;
    uint8_t *sfx = edited_sfx(editors);
    if (!sound->selecting || sfx_is_waveform(sfx))
        return;
    for (int i = first_selected(sound); i <= last_selected(sound); i++) {
        Note note = sfx_note(sfx, i);
        note.wave = wave ? sound->style.wave : note.wave;
        note.effect = wave ? note.effect : sound->style.effect;
        if (note.volume)
            sfx_set_note(sfx, i, note);
    }
    if (preview_place(&editors->preview, 0, editors->place.sfx) < 0)
        play(editors);
}

static void wave_buttons(Editors *editors, Rect row)
{
    static const char *const names[CHOICES][3] = {
        {"Triangle", "Sound 0", "A soft wave, like a flute"},
        {"Tilted", "Sound 1", "A tilted saw wave: warm, good for bass"},
        {"Saw", "Sound 2", "A sharp wave, like brass"},
        {"Square", "Sound 3", "A hollow wave, the classic beep"},
        {"Pulse", "Sound 4", "A thin, nasal wave"},
        {"Organ", "Sound 5", "A full wave, like an organ"},
        {"Noise", "Sound 6", "A hiss, for drums, wind and explosions"},
        {"Phaser", "Sound 7", "A wave that swirls slowly"}};
    Ui *ui = &editors->ui;
    Note *style = &editors->sound.style;
    int custom = style->wave & WAVE_CUSTOM;
    ui_hint(ui, "Shift+1-8", "Waves");
    for (int i = 0; i < CHOICES; i++) {
        Rect rect = column_of(row, i, CHOICES, 2);
        Control control = {names[i][!!custom], ICON_NONE, WITH_SHIFT | ('1' + i),
                           custom ? "Use that sound as the instrument" : names[i][2]};
        if (ui_choice(ui, rect, control, style->wave == custom + i)) {
            style->wave = custom + i;
            restyle_selection(editors, true);
        }
        canvas_fill(ui->canvas, (Rect){rect.x + 1, rect.y + rect.h - 2, rect.w - 2, 2},
                    wave_colour(custom + i));
    }
}

static void effect_buttons(Editors *editors, Rect row)
{
    static const char *const names[CHOICES][2] = {
        {"No effect", "Plain notes"},
        {"Slide", "Glide from the note before"},
        {"Vibrato", "Wobble the pitch"},
        {"Drop", "Let the pitch fall away"},
        {"Fade in", "Grow from silence"},
        {"Fade out", "Die away"},
        {"Arp fast", "Run quickly through the pitches of this group of four notes"},
        {"Arp slow", "Run slowly through the pitches of this group of four notes"}};
    Ui *ui = &editors->ui;
    Note *style = &editors->sound.style;
    ui_hint(ui, "Ctrl+1-8", "Effects");
    for (int i = 0; i < CHOICES; i++) {
        Control control = {names[i][0], ICON_NONE, WITH_CTRL | ('1' + i), names[i][1]};
        if (ui_choice(ui, column_of(row, i, CHOICES, 2), control, style->effect == i)) {
            style->effect = i;
            restyle_selection(editors, false);
        }
    }
}

static void filter_buttons(Editors *editors, Rect row)
{
    static const Control controls[] = {
        {"Hiss", ICON_NONE, WITH_SHIFT | 'h', "Make this sound's noise notes pure white noise"},
        {"Buzz", ICON_NONE, WITH_SHIFT | 'b', "Roughen this sound's waves"},
        {"Detune", ICON_NONE, WITH_SHIFT | 'd', "Add a second voice. Click again for another"},
        {"Reverb", ICON_NONE, WITH_SHIFT | 'r', "Add an echo. Click again for a longer one"},
        {"Dampen", ICON_NONE, WITH_SHIFT | 'm', "Muffle this sound. Click again for more"}};
    static const Control custom = {"Sounds as waves", ICON_NONE, WITH_SHIFT | 'i',
                                   "Use sounds 0 to 7 as instruments, in place of the waves"};
    Ui *ui = &editors->ui;
    SfxFilters filters = sfx_filters(edited_sfx(editors));
    uint8_t *levels[] = {&filters.noise, &filters.buzz, &filters.detune, &filters.reverb,
                         &filters.dampen};
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        Rect rect = column_of(row, i, CHOICES, 2);
        int most = i < 2 ? 1 : 2;
        if (ui_button(ui, rect, controls[i], *levels[i] ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
            *levels[i] = (*levels[i] + 1) % (most + 1);
            sfx_set_filters(edited_sfx(editors), filters);
            play(editors);
        }
        for (int pip = 0; pip < most; pip++)
            canvas_fill(ui->canvas, (Rect){rect.x + rect.w - 6, rect.y + 11 - pip * 6, 3, 4},
                        pip < *levels[i] ? THEME_WELL : THEME_FAINT);
    }
    Note *style = &editors->sound.style;
    if (ui_button(ui, cut_right(&row, row.w / 4 - 2, 0), custom,
                  style->wave >= WAVE_CUSTOM ? BUTTON_CHOSEN : BUTTON_PLAIN))
        style->wave ^= WAVE_CUSTOM;
}

void sound_editor(Editors *editors, Rect area)
{
    Rect side = cut_left(&area, SIDE_WIDTH, 8), title = cut_top(&side, BUTTON_HEIGHT, 4);
    Canvas *canvas = editors->ui.canvas;
    letter_printf(canvas, title.x, title.y + 3, THEME_TEXT, "Sound %d", editors->place.sfx);
    letter_printf(canvas, title.x + title.w - 47, title.y + 3, THEME_DIM, "sfx(%d)",
                  editors->place.sfx);
    score_keys(editors);
    sound_list(editors, cut_top(&side, SFX_COUNT / LIST_COLUMNS * LIST_ROW, 10));
    preset_buttons(editors, &side);
    clipboard_controls(editors, side);

    header(editors, cut_top(&area, BUTTON_HEIGHT, 4));
    filter_buttons(editors, cut_bottom(&area, BUTTON_HEIGHT, GAP));
    effect_buttons(editors, cut_bottom(&area, BUTTON_HEIGHT, 2));
    wave_buttons(editors, cut_bottom(&area, BUTTON_HEIGHT, 4));
    score_view(editors, area);
}
