#include <string.h>

#include "editors/score.h"

enum { LIST_COLUMNS = 32, SLOT_HEIGHT = 15, MARK_HEIGHT = 10, CONTROLS_WIDTH = 136 };

static const Control marks[] = {
    [MARK_LOOP_START] = {"Loop start", ICON_LOOP_START, 'l', "A loop goes back to this pattern"},
    [MARK_LOOP_BACK] = {"Loop back", ICON_LOOP_BACK, 'b',
                        "After this pattern, go back to the last loop start"},
    [MARK_STOP] = {"End", ICON_STOP, 'e', "The music stops after this pattern"}};

static uint8_t *pattern_at(Editors *editors, int number)
{
    return editors->document.rom + pattern_address(number);
}

static bool is_used(const uint8_t *pattern)
{
    return !(pattern[0] & pattern[1] & pattern[2] & pattern[3] & PATTERN_MUTED);
}

static void play(Editors *editors)
{
    preview_music(&editors->preview, editors->document.rom, editors->place.pattern);
}

static void choose_pattern(Editors *editors, int number)
{
    editors->place.pattern = clamp_int(number, 0, PATTERN_COUNT - 1);
    if (editors->preview.sound.music.playing)
        play(editors);
}

static void draw_marks(Canvas *canvas, Rect slot, const uint8_t *pattern)
{
    int y = slot.y + slot.h + 1;
    if (pattern_has(pattern, MARK_LOOP_START))
        icon_draw(canvas, slot.x - 1, y, ICON_LOOP_START, THEME_INFO);
    if (pattern_has(pattern, MARK_STOP))
        icon_draw(canvas, slot.x + slot.w - ICON_SIZE + 1, y, ICON_STOP, THEME_ERROR);
    else if (pattern_has(pattern, MARK_LOOP_BACK))
        icon_draw(canvas, slot.x + slot.w - ICON_SIZE + 1, y, ICON_LOOP_BACK, THEME_INFO);
}

static void pattern_list(Editors *editors, Rect area)
{
    Ui *ui = &editors->ui;
    const Music *music = &editors->preview.sound.music;
    ui_hint(ui, "PgUp PgDn", "Next pattern");
    int step = ui_key(ui, KEY_PAGE_DOWN | REPEATING) - ui_key(ui, KEY_PAGE_UP | REPEATING);
    if (step)
        choose_pattern(editors, editors->place.pattern + step);
    for (int number = 0; number < PATTERN_COUNT; number++) {
        Rect row = {area.x, area.y + number / LIST_COLUMNS * (SLOT_HEIGHT + MARK_HEIGHT + 1),
                    area.w, SLOT_HEIGHT};
        Rect slot = column_of(row, number % LIST_COLUMNS, LIST_COLUMNS, 1);
        const uint8_t *pattern = pattern_at(editors, number);
        if (ui_slot(ui, slot, number, number == editors->place.pattern, is_used(pattern),
                    "Choose a pattern. Music plays them one after another"))
            choose_pattern(editors, number);
        draw_marks(ui->canvas, slot, pattern);
        if (music->playing && music->pattern == number)
            canvas_fill(
                ui->canvas,
                (Rect){slot.x, slot.y + slot.h - 2, slot.w * music->tick / music->length, 2},
                THEME_WELL);
    }
}

static void clipboard_controls(Editors *editors, Rect row)
{
    static const Control copy = {"Copy", ICON_COPY, WITH_CTRL | 'c', "Copy this pattern"},
                         paste = {"Paste", ICON_PASTE, WITH_CTRL | 'v', "Paste over this pattern"},
                         clear = {"Clear", ICON_CLEAR, KEY_DELETE,
                                  "Empty this pattern. Its sounds stay as they are"};
    Ui *ui = &editors->ui;
    MusicEditor *music = &editors->music;
    uint8_t *pattern = pattern_at(editors, editors->place.pattern);
    if (ui_button(ui, column_of(row, 0, 3, 2), copy, BUTTON_PLAIN)) {
        memcpy(music->clipboard, pattern, SOUND_CHANNELS);
        music->copied = true;
    }
    if (ui_button(ui, column_of(row, 1, 3, 2), paste,
                  music->copied ? BUTTON_PLAIN : BUTTON_DISABLED))
        memcpy(pattern, music->clipboard, SOUND_CHANNELS);
    if (ui_button(ui, column_of(row, 2, 3, 2), clear, BUTTON_PLAIN))
        for (int channel = 0; channel < SOUND_CHANNELS; channel++)
            pattern[channel] = PATTERN_MUTED + channel + 1;
}

static void header(Editors *editors, Rect row)
{
    Ui *ui = &editors->ui;
    int number = editors->place.pattern;
    uint8_t *pattern = pattern_at(editors, number);
    Rect title = cut_left(&row, CONTROLS_WIDTH, 8);
    letter_printf(ui->canvas, title.x, title.y + 3, THEME_TEXT, "Pattern %d", number);
    letter_printf(ui->canvas, title.x + title.w - 59, title.y + 3, THEME_DIM, "music(%d)", number);

    bool playing = editors->preview.sound.music.playing;
    Control listen = {playing ? "Stop" : "Listen", playing ? ICON_STOP : ICON_PLAY, ' ',
                      "Play the music from this pattern, or stop it"};
    ButtonState state = playing ? BUTTON_CHOSEN : is_used(pattern) ? BUTTON_PLAIN : BUTTON_DISABLED;
    if (ui_button(ui, cut_left(&row, 62, 14), listen, state)) {
        if (playing)
            preview_stop(&editors->preview);
        else
            play(editors);
    }
    for (PatternMark mark = 0; mark < COUNT_OF(marks); mark++)
        if (ui_button(ui, cut_left(&row, letter_width(marks[mark].label) + 22, 2), marks[mark],
                      pattern_has(pattern, mark) ? BUTTON_CHOSEN : BUTTON_PLAIN))
            pattern[mark] ^= PATTERN_MARKED;
    clipboard_controls(editors, cut_right(&row, 166, 0));
}

static void edit_sfx(Editors *editors, int number)
{
    choose_sfx(editors, number);
    editors_show_tab(editors, TAB_SOUND);
}

static void channel_controls(Editors *editors, Rect area, int channel)
{
    static const char *const names[SOUND_CHANNELS] = {"Channel 0", "Channel 1", "Channel 2",
                                                      "Channel 3"};
    Ui *ui = &editors->ui;
    uint8_t *byte = pattern_at(editors, editors->place.pattern) + channel;
    bool on = !(*byte & PATTERN_MUTED), current = editors->music.channel == channel;
    int number = *byte % SFX_COUNT;
    canvas_round(ui->canvas, area, THEME_PANEL);
    if (current)
        canvas_fill(ui->canvas, (Rect){area.x, area.y + 1, 2, area.h - 2}, THEME_ACCENT);
    area = rect_centred(area, area.w - 2 * GAP, 2 * BUTTON_HEIGHT + 4);
    Rect top = cut_top(&area, BUTTON_HEIGHT, 4);

    Control toggle = {names[channel], ICON_NONE, '0' + channel,
                      "Switch this channel on or off in this pattern"};
    if (ui_choice(ui, cut_left(&top, 84, 2), toggle, on)) {
        *byte ^= PATTERN_MUTED;
        editors->music.channel = channel;
    }
    /* The keys are for the current channel alone. */
    ui->deaf = !current;
    Control edit = {"Edit", ICON_NONE, KEY_ENTER, "Open this channel's sound in the sound editor"};
    if (ui_button(ui, top, edit, on ? BUTTON_PLAIN : BUTTON_DISABLED))
        edit_sfx(editors, number);
    Stepper sound = {"Sound",
                     KEY_LEFT,
                     KEY_RIGHT,
                     0,
                     SFX_COUNT - 1,
                     "The sound that this channel plays. ↑ and ↓ choose the channel",
                     "The channel's sound"};
    int chosen = ui_stepper(ui, area, sound, number);
    ui->deaf = false;
    if (chosen != number) {
        *byte = (*byte & PATTERN_MARKED) | chosen;
        editors->music.channel = channel;
    }
}

static void channel_notes(Editors *editors, Rect area, int channel)
{
    Ui *ui = &editors->ui;
    int number = pattern_sfx(pattern_at(editors, editors->place.pattern), channel);
    if (number < 0) {
        canvas_frame(ui->canvas, area, THEME_PANEL);
        letter_centred(ui->canvas, area, THEME_FAINT, "Off: free for the game's sounds");
        return;
    }
    const uint8_t *sfx = editors->document.rom + sfx_address(number);
    Touch touch = ui_area(ui, area, "Enter", "Click to open these notes in the sound editor");
    if (touch.hovered)
        editors_detail(editors, "sound %d, speed %d", number, sfx_speed(sfx));
    if (touch.pressed) {
        editors->music.channel = channel;
        edit_sfx(editors, number);
    }
    draw_score_strip(ui->canvas, area, sfx, preview_place(&editors->preview, channel, number));
    if (sfx_is_silent(sfx))
        letter_centred(ui->canvas, area, THEME_DIM,
                       "This sound has no notes yet: click to add some");
}

void music_editor(Editors *editors, Rect area)
{
    Ui *ui = &editors->ui;
    header(editors, cut_top(&area, BUTTON_HEIGHT, GAP));
    pattern_list(editors, cut_top(&area, 2 * (SLOT_HEIGHT + MARK_HEIGHT + 1), 2));
    ui_hint(ui, "0-3", "Channel on or off");
    ui_hint(ui, "↑ ↓", "Next channel");
    int step = ui_key(ui, KEY_DOWN) - ui_key(ui, KEY_UP);
    editors->music.channel = clamp_int(editors->music.channel + step, 0, SOUND_CHANNELS - 1);

    int height = (area.h + 4) / SOUND_CHANNELS - 4;
    for (int channel = 0; channel < SOUND_CHANNELS; channel++) {
        Rect lane = cut_top(&area, height, 4);
        channel_controls(editors, cut_left(&lane, CONTROLS_WIDTH, 8), channel);
        channel_notes(editors, lane, channel);
    }
}

/* The editor follows the music, but not in the middle of a drag. */
void music_editor_tick(Editors *editors)
{
    const Music *music = &editors->preview.sound.music;
    if (music->playing && !editors->ui.held.w)
        editors->place.pattern = music->pattern;
}
