/* The tab in which sounds are made. score.c shows and edits the notes themselves. */
#include <string.h>

#include "editors/editor_tab.h"
#include "editors/presets.h"
#include "editors/score.h"

enum { SIDE_WIDTH = 136, LIST_COLUMNS = 8, LIST_ROW = 15, CHOICES = 8, NOTE_SIZE = 2 };

typedef struct {
    EditContext *context;
    Score score;
    int copied; /* bytes in the clipboard */
    uint8_t clipboard[SFX_SIZE];
    int variation; /* of the last preset */
} SoundEditor;

static void play(SoundEditor *sound)
{
    preview_sfx(&sound->context->preview, sound->context->document.rom, sound->context->place.sfx);
}

/* New notes get the wave, volume and effect of the sound's first audible note. */
static void choose_sfx(SoundEditor *sound, int number)
{
    sound->context->place.sfx = clamp_int(number, 0, SFX_COUNT - 1);
    sound->score.selecting = false;
    sound->score.cursor = 0;
    preview_stop(&sound->context->preview);
    const uint8_t *sfx = score_sfx(&sound->score);
    for (int i = SFX_NOTES - 1; i >= 0 && !sfx_is_waveform(sfx); i--)
        if (sfx_note(sfx, i).volume)
            sound->score.style = sfx_note(sfx, i);
}

static void sound_list(SoundEditor *sound, Rect area)
{
    Ui *ui = &sound->context->ui;
    ui_hint(ui, "PgUp PgDn", "Next sound");
    int step = ui_key(ui, KEY_PAGE_DOWN | REPEATING) - ui_key(ui, KEY_PAGE_UP | REPEATING);
    if (step)
        choose_sfx(sound, sound->context->place.sfx + step);
    for (int number = 0; number < SFX_COUNT; number++) {
        Rect row = {area.x, area.y + number / LIST_COLUMNS * LIST_ROW, area.w, LIST_ROW - 1};
        Rect cell = ui_column(row, number % LIST_COLUMNS, LIST_COLUMNS, 1);
        bool used = !score_is_silent(sound->context->document.rom + sfx_address(number));
        if (ui_slot(ui, cell, number, number == sound->context->place.sfx, used,
                    "Choose a sound. The lighter ones have notes"))
            choose_sfx(sound, number);
    }
}

static void preset_buttons(SoundEditor *sound, Rect *area)
{
    Ui *ui = &sound->context->ui;
    Rect heading = ui_cut_top(area, LINE_HEIGHT, 2), row = {0};
    letter_text(ui->canvas, heading.x, heading.y, THEME_DIM, "Start from a preset");
    ui_hint(ui, "Ctrl+Shift+1-8", "Presets");
    for (int i = 0; i < PRESET_COUNT; i++) {
        row = i % 2 ? row : ui_cut_top(area, BUTTON_HEIGHT + 2, 2);
        Control control = {preset_name(i), ICON_NONE, WITH_CTRL | WITH_SHIFT | ('1' + i),
                           "Replace this sound with the preset. Click again for a variation"};
        if (!ui_choice(ui, ui_column(row, i % 2, 2, 2), control, false))
            continue;
        uint8_t *sfx = score_sfx(&sound->score), last[SFX_SIZE];
        preset_make(last, i, sound->variation);
        sound->variation = memcmp(last, sfx, SFX_SIZE) == 0 ? sound->variation + 1 : 0;
        preset_make(sfx, i, sound->variation);
        sound->score.style = sfx_note(sfx, 0);
        score_select_all(&sound->score);
        play(sound);
    }
}

/* With notes selected these act on them, and otherwise on the whole sound. */
static void clipboard_controls(SoundEditor *sound, Rect area)
{
    static const Control copy = {"Copy", ICON_COPY, WITH_CTRL | 'c',
                                 "Copy the selected notes, or the whole sound"},
                         paste = {"Paste", ICON_PASTE, WITH_CTRL | 'v',
                                  "Paste notes at the cursor, or a whole sound over this one"},
                         clear = {"Clear sound", ICON_CLEAR, WITH_SHIFT | KEY_DELETE,
                                  "Empty this sound"};
    Ui *ui = &sound->context->ui;
    uint8_t *sfx = score_sfx(&sound->score);
    int first = score_first_selected(&sound->score),
        count = score_last_selected(&sound->score) - first + 1;
    if (ui_button(ui, ui_cut_bottom(&area, BUTTON_HEIGHT, 2), clear, BUTTON_PLAIN)) {
        memset(sfx, 0, SFX_SIZE);
        sfx[SFX_SPEED] = 16;
    }
    Rect row = ui_cut_bottom(&area, BUTTON_HEIGHT, 2);
    if (ui_button(ui, ui_column(row, 0, 2, 2), copy, BUTTON_PLAIN)) {
        bool whole = !sound->score.selecting || count == SFX_NOTES;
        sound->copied = whole ? SFX_SIZE : count * NOTE_SIZE;
        memcpy(sound->clipboard, sfx + (whole ? 0 : first * NOTE_SIZE), sound->copied);
    }
    if (!ui_button(ui, ui_column(row, 1, 2, 2), paste,
                   sound->copied ? BUTTON_PLAIN : BUTTON_DISABLED))
        return;
    if (sound->copied == SFX_SIZE)
        memcpy(sfx, sound->clipboard, SFX_SIZE);
    else
        memcpy(sfx + first * NOTE_SIZE, sound->clipboard,
               min_int(sound->copied, (SFX_NOTES - first) * NOTE_SIZE));
}

static void header(SoundEditor *sound, Rect row)
{
    static const Stepper speed = {"Speed",
                                  WITH_SHIFT | 'q',
                                  WITH_SHIFT | 'w',
                                  1,
                                  255,
                                  "How long each note lasts, in 120ths of a second: 1 is fastest",
                                  "Speed"},
                         loop_end = {"→",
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
    Ui *ui = &sound->context->ui;
    uint8_t *sfx = score_sfx(&sound->score);
    if (sfx_is_waveform(sfx)) {
        letter_centred(ui->canvas, row, THEME_DIM,
                       "A waveform instrument, for other sounds to use");
        return;
    }
    bool playing = preview_place(&sound->context->preview, 0, sound->context->place.sfx) >= 0;
    Control listen = {playing ? "Stop" : "Listen", playing ? ICON_STOP : ICON_PLAY, ' ',
                      "Play this sound, or stop it"};
    if (ui_button(ui, ui_cut_left(&row, 62, 14), listen, playing ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
        if (playing)
            preview_stop(&sound->context->preview);
        else
            play(sound);
    }
    bool is_length = sfx[SFX_LOOP_START] && !sfx[SFX_LOOP_END];
    Stepper loop_start = {is_length ? "Length" : "  Loop",
                          WITH_SHIFT | 'a',
                          WITH_SHIFT | 's',
                          0,
                          SFX_NOTES,
                          "The note that a loop goes back to. With no end, the sound's length",
                          "Loop start"};
    int speed_width = letter_width(speed.label) + 56;
    sfx[SFX_SPEED] = ui_stepper(ui, ui_cut_left(&row, speed_width, 14), speed, sfx[SFX_SPEED]);
    sfx[SFX_LOOP_START] = ui_stepper(ui, ui_cut_left(&row, 86, 4), loop_start, sfx[SFX_LOOP_START]);
    sfx[SFX_LOOP_END] = ui_stepper(ui, ui_cut_left(&row, 62, 0), loop_end, sfx[SFX_LOOP_END]);
    sound->score.octave = ui_stepper(ui, ui_cut_right(&row, 80, 0), octave, sound->score.octave);
}

/* Gives the selected notes the wave or the effect that was just chosen for new notes. */
static void restyle_selection(SoundEditor *sound, bool wave)
{
    uint8_t *sfx = score_sfx(&sound->score);
    if (!sound->score.selecting || sfx_is_waveform(sfx))
        return;
    for (int i = score_first_selected(&sound->score); i <= score_last_selected(&sound->score);
         i++) {
        Note note = sfx_note(sfx, i);
        note.wave = wave ? sound->score.style.wave : note.wave;
        note.effect = wave ? note.effect : sound->score.style.effect;
        if (note.volume)
            sfx_set_note(sfx, i, note);
    }
    if (preview_place(&sound->context->preview, 0, sound->context->place.sfx) < 0)
        play(sound);
}

static void wave_buttons(SoundEditor *sound, Rect row)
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
    Ui *ui = &sound->context->ui;
    Note *style = &sound->score.style;
    int custom = style->wave & WAVE_CUSTOM;
    ui_hint(ui, "Shift+1-8", "Waves");
    for (int i = 0; i < CHOICES; i++) {
        Rect rect = ui_column(row, i, CHOICES, 2);
        Control control = {names[i][!!custom], ICON_NONE, WITH_SHIFT | ('1' + i),
                           custom ? "Use that sound as the instrument" : names[i][2]};
        if (ui_choice(ui, rect, control, style->wave == custom + i)) {
            style->wave = custom + i;
            restyle_selection(sound, true);
        }
        canvas_fill(ui->canvas, (Rect){rect.x + 1, rect.y + rect.h - 2, rect.w - 2, 2},
                    score_wave_colour(custom + i));
    }
}

static void effect_buttons(SoundEditor *sound, Rect row)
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
    Ui *ui = &sound->context->ui;
    Note *style = &sound->score.style;
    ui_hint(ui, "Ctrl+1-8", "Effects");
    for (int i = 0; i < CHOICES; i++) {
        Control control = {names[i][0], ICON_NONE, WITH_CTRL | ('1' + i), names[i][1]};
        if (ui_choice(ui, ui_column(row, i, CHOICES, 2), control, style->effect == i)) {
            style->effect = i;
            restyle_selection(sound, false);
        }
    }
}

static void filter_buttons(SoundEditor *sound, Rect row)
{
    static const Control controls[] = {
        {"Hiss", ICON_NONE, WITH_SHIFT | 'h', "Make this sound's noise notes pure white noise"},
        {"Buzz", ICON_NONE, WITH_SHIFT | 'b', "Roughen this sound's waves"},
        {"Detune", ICON_NONE, WITH_SHIFT | 'd', "Add a second voice. Click again for another"},
        {"Reverb", ICON_NONE, WITH_SHIFT | 'r', "Add an echo. Click again for a longer one"},
        {"Dampen", ICON_NONE, WITH_SHIFT | 'm', "Muffle this sound. Click again for more"}};
    static const Control custom = {"Sounds as waves", ICON_NONE, WITH_SHIFT | 'i',
                                   "Use sounds 0 to 7 as instruments, in place of the waves"};
    Ui *ui = &sound->context->ui;
    SfxFilters filters = sfx_filters(score_sfx(&sound->score));
    uint8_t *levels[] = {&filters.noise, &filters.buzz, &filters.detune, &filters.reverb,
                         &filters.dampen};
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        Rect rect = ui_column(row, i, CHOICES, 2);
        int most = i < 2 ? 1 : 2;
        if (ui_button(ui, rect, controls[i], *levels[i] ? BUTTON_CHOSEN : BUTTON_PLAIN)) {
            *levels[i] = (*levels[i] + 1) % (most + 1);
            sfx_set_filters(score_sfx(&sound->score), filters);
            play(sound);
        }
        for (int pip = 0; pip < most; pip++)
            canvas_fill(ui->canvas, (Rect){rect.x + rect.w - 6, rect.y + 11 - pip * 6, 3, 4},
                        pip < *levels[i] ? THEME_WELL : THEME_FAINT);
    }
    Note *style = &sound->score.style;
    if (ui_button(ui, ui_cut_right(&row, row.w / 4 - 2, 0), custom,
                  style->wave >= WAVE_CUSTOM ? BUTTON_CHOSEN : BUTTON_PLAIN))
        style->wave ^= WAVE_CUSTOM;
}

static void on_work(void *state, Rect area)
{
    SoundEditor *sound = state;
    Rect side = ui_cut_left(&area, SIDE_WIDTH, 8), title = ui_cut_top(&side, BUTTON_HEIGHT, 4);
    Canvas *canvas = sound->context->ui.canvas;
    letter_printf(canvas, title.x, title.y + 3, THEME_TEXT, "Sound %d", sound->context->place.sfx);
    letter_printf(canvas, title.x + title.w - 47, title.y + 3, THEME_DIM, "sfx(%d)",
                  sound->context->place.sfx);
    score_keys(&sound->score);
    sound_list(sound, ui_cut_top(&side, SFX_COUNT / LIST_COLUMNS * LIST_ROW, 10));
    preset_buttons(sound, &side);
    clipboard_controls(sound, side);

    header(sound, ui_cut_top(&area, BUTTON_HEIGHT, 4));
    filter_buttons(sound, ui_cut_bottom(&area, BUTTON_HEIGHT, GAP));
    effect_buttons(sound, ui_cut_bottom(&area, BUTTON_HEIGHT, 2));
    wave_buttons(sound, ui_cut_bottom(&area, BUTTON_HEIGHT, 4));
    score_view(&sound->score, area);
}

static void on_open(void *state, EditContext *context)
{
    SoundEditor *sound = state;
    sound->context = context;
    sound->score = (Score){context, .style.volume = 5, .octave = 2};
    choose_sfx(sound, 0);
}

static bool on_message(void *state, const EditMessage *message)
{
    if (message->type != EDIT_OPEN_SOUND)
        return false;
    choose_sfx(state, message->sfx);
    return true;
}

const EditorTab sound_editor_tab = {
    .button = {"Sound", ICON_NONE, KEY_F7, "Make sounds and tunes"},
    .state_size = sizeof(SoundEditor),
    .open = on_open,
    .work = on_work,
    .receive = on_message,
};
