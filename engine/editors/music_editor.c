/* The tab in which sounds are arranged into patterns of music. */
#include <string.h>

#include "editors/editor_tab.h"
#include "editors/score.h"

enum { LIST_COLUMNS = 32, SLOT_HEIGHT = 15, MARK_HEIGHT = 10, CONTROLS_WIDTH = 136 };

typedef struct {
    EditContext *context;
    int channel; /* the one that the keys act on */
    bool copied;
    uint8_t clipboard[SOUND_CHANNELS];
} MusicEditor;

static const Control marks[] = {
    [MARK_LOOP_START] = {"Loop start", ICON_LOOP_START, 'l', "A loop goes back to this pattern"},
    [MARK_LOOP_BACK] = {"Loop back", ICON_LOOP_BACK, 'b',
                        "After this pattern, go back to the last loop start"},
    [MARK_STOP] = {"End", ICON_STOP, 'e', "The music stops after this pattern"}};

static uint8_t *pattern_at(MusicEditor *music, int number)
{
    return music->context->document.rom + pattern_address(number);
}

static bool is_used(const uint8_t *pattern)
{
    return !(pattern[0] & pattern[1] & pattern[2] & pattern[3] & PATTERN_MUTED);
}

static void play(MusicEditor *music)
{
    preview_music(&music->context->preview, music->context->document.rom,
                  music->context->place.pattern);
}

static void choose_pattern(MusicEditor *music, int number)
{
    music->context->place.pattern = clamp_int(number, 0, PATTERN_COUNT - 1);
    if (music->context->preview.sound.music.playing)
        play(music);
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

static void pattern_list(MusicEditor *music, Rect area)
{
    Ui *ui = &music->context->ui;
    const Music *player = &music->context->preview.sound.music;
    ui_hint(ui, "PgUp PgDn", "Next pattern");
    int step = ui_key(ui, KEY_PAGE_DOWN | REPEATING) - ui_key(ui, KEY_PAGE_UP | REPEATING);
    if (step)
        choose_pattern(music, music->context->place.pattern + step);
    for (int number = 0; number < PATTERN_COUNT; number++) {
        Rect row = {area.x, area.y + number / LIST_COLUMNS * (SLOT_HEIGHT + MARK_HEIGHT + 1),
                    area.w, SLOT_HEIGHT};
        Rect slot = ui_column(row, number % LIST_COLUMNS, LIST_COLUMNS, 1);
        const uint8_t *pattern = pattern_at(music, number);
        if (ui_slot(ui, slot, number, number == music->context->place.pattern, is_used(pattern),
                    "Choose a pattern. Music plays them one after another"))
            choose_pattern(music, number);
        draw_marks(ui->canvas, slot, pattern);
        if (player->playing && player->pattern == number)
            canvas_fill(
                ui->canvas,
                (Rect){slot.x, slot.y + slot.h - 2, slot.w * player->tick / player->length, 2},
                THEME_WELL);
    }
}

static void clipboard_controls(MusicEditor *music, Rect row)
{
    static const Control copy = {"Copy", ICON_COPY, WITH_CTRL | 'c', "Copy this pattern"},
                         paste = {"Paste", ICON_PASTE, WITH_CTRL | 'v', "Paste over this pattern"},
                         clear = {"Clear", ICON_CLEAR, KEY_DELETE,
                                  "Empty this pattern. Its sounds stay as they are"};
    Ui *ui = &music->context->ui;
    uint8_t *pattern = pattern_at(music, music->context->place.pattern);
    if (ui_button(ui, ui_column(row, 0, 3, 2), copy, BUTTON_PLAIN)) {
        memcpy(music->clipboard, pattern, SOUND_CHANNELS);
        music->copied = true;
    }
    if (ui_button(ui, ui_column(row, 1, 3, 2), paste,
                  music->copied ? BUTTON_PLAIN : BUTTON_DISABLED))
        memcpy(pattern, music->clipboard, SOUND_CHANNELS);
    if (ui_button(ui, ui_column(row, 2, 3, 2), clear, BUTTON_PLAIN))
        for (int channel = 0; channel < SOUND_CHANNELS; channel++)
            pattern[channel] = PATTERN_MUTED + channel + 1;
}

static void header(MusicEditor *music, Rect row)
{
    Ui *ui = &music->context->ui;
    int number = music->context->place.pattern;
    uint8_t *pattern = pattern_at(music, number);
    Rect title = ui_cut_left(&row, CONTROLS_WIDTH, 8);
    letter_printf(ui->canvas, title.x, title.y + 3, THEME_TEXT, "Pattern %d", number);
    letter_printf(ui->canvas, title.x + title.w - 59, title.y + 3, THEME_DIM, "music(%d)", number);

    bool playing = music->context->preview.sound.music.playing;
    Control listen = {playing ? "Stop" : "Listen", playing ? ICON_STOP : ICON_PLAY, ' ',
                      "Play the music from this pattern, or stop it"};
    ButtonState state = playing ? BUTTON_CHOSEN : is_used(pattern) ? BUTTON_PLAIN : BUTTON_DISABLED;
    if (ui_button(ui, ui_cut_left(&row, 62, 14), listen, state)) {
        if (playing)
            preview_stop(&music->context->preview);
        else
            play(music);
    }
    for (PatternMark mark = 0; mark < COUNT_OF(marks); mark++)
        if (ui_button(ui, ui_cut_left(&row, letter_width(marks[mark].label) + 22, 2), marks[mark],
                      pattern_has(pattern, mark) ? BUTTON_CHOSEN : BUTTON_PLAIN))
            pattern[mark] ^= PATTERN_MARKED;
    clipboard_controls(music, ui_cut_right(&row, 166, 0));
}

static void edit_sfx(MusicEditor *music, int number)
{
    edit_context_post(music->context, (EditMessage){EDIT_OPEN_SOUND, .sfx = number});
}

static void channel_controls(MusicEditor *music, Rect area, int channel)
{
    static const char *const names[SOUND_CHANNELS] = {"Channel 0", "Channel 1", "Channel 2",
                                                      "Channel 3"};
    Ui *ui = &music->context->ui;
    uint8_t *byte = pattern_at(music, music->context->place.pattern) + channel;
    bool on = !(*byte & PATTERN_MUTED), current = music->channel == channel;
    int number = *byte % SFX_COUNT;
    canvas_round(ui->canvas, area, THEME_PANEL);
    if (current)
        canvas_fill(ui->canvas, (Rect){area.x, area.y + 1, 2, area.h - 2}, THEME_ACCENT);
    area = rect_centred(area, area.w - 2 * GAP, 2 * BUTTON_HEIGHT + 4);
    Rect top = ui_cut_top(&area, BUTTON_HEIGHT, 4);

    Control toggle = {names[channel], ICON_NONE, '0' + channel,
                      "Switch this channel on or off in this pattern"};
    if (ui_choice(ui, ui_cut_left(&top, 84, 2), toggle, on)) {
        *byte ^= PATTERN_MUTED;
        music->channel = channel;
    }
    /* The keys are for the current channel alone. */
    ui->ignores_keys = !current;
    Control edit = {"Edit", ICON_NONE, KEY_ENTER, "Open this channel's sound in the sound editor"};
    if (ui_button(ui, top, edit, on ? BUTTON_PLAIN : BUTTON_DISABLED))
        edit_sfx(music, number);
    Stepper sound = {"Sound",
                     KEY_LEFT,
                     KEY_RIGHT,
                     0,
                     SFX_COUNT - 1,
                     "The sound that this channel plays. ↑ and ↓ choose the channel",
                     "The channel's sound"};
    int chosen = ui_stepper(ui, area, sound, number);
    ui->ignores_keys = false;
    if (chosen != number) {
        *byte = (*byte & PATTERN_MARKED) | chosen;
        music->channel = channel;
    }
}

static void channel_notes(MusicEditor *music, Rect area, int channel)
{
    Ui *ui = &music->context->ui;
    int number = pattern_sfx(pattern_at(music, music->context->place.pattern), channel);
    if (number < 0) {
        canvas_frame(ui->canvas, area, THEME_PANEL);
        letter_centred(ui->canvas, area, THEME_FAINT, "Off: free for the game's sounds");
        return;
    }
    const uint8_t *sfx = music->context->document.rom + sfx_address(number);
    Touch touch = ui_area(ui, area, "Enter", "Click to open these notes in the sound editor");
    if (touch.hovered)
        edit_context_detail(music->context, "sound %d, speed %d", number, sfx_speed(sfx));
    if (touch.pressed) {
        music->channel = channel;
        edit_sfx(music, number);
    }
    score_draw_strip(ui->canvas, area, sfx,
                     preview_place(&music->context->preview, channel, number));
    if (score_is_silent(sfx))
        letter_centred(ui->canvas, area, THEME_DIM,
                       "This sound has no notes yet: click to add some");
}

static void on_work(void *state, Rect area)
{
    MusicEditor *music = state;
    Ui *ui = &music->context->ui;
    header(music, ui_cut_top(&area, BUTTON_HEIGHT, GAP));
    pattern_list(music, ui_cut_top(&area, 2 * (SLOT_HEIGHT + MARK_HEIGHT + 1), 2));
    ui_hint(ui, "0-3", "Channel on or off");
    ui_hint(ui, "↑ ↓", "Next channel");
    int step = ui_key(ui, KEY_DOWN) - ui_key(ui, KEY_UP);
    music->channel = clamp_int(music->channel + step, 0, SOUND_CHANNELS - 1);

    int height = (area.h + 4) / SOUND_CHANNELS - 4;
    for (int channel = 0; channel < SOUND_CHANNELS; channel++) {
        Rect lane = ui_cut_top(&area, height, 4);
        channel_controls(music, ui_cut_left(&lane, CONTROLS_WIDTH, 8), channel);
        channel_notes(music, lane, channel);
    }
}

/* The editor shows the pattern that is playing, except in the middle of a drag. */
static void on_tick(void *state, bool covered)
{
    (void)covered;
    MusicEditor *music = state;
    const Music *player = &music->context->preview.sound.music;
    if (player->playing && !music->context->ui.held.w)
        music->context->place.pattern = player->pattern;
}

static void on_open(void *state, EditContext *context)
{
    MusicEditor *music = state;
    music->context = context;
}

const EditorTab music_editor_tab = {
    .button = {"Music", ICON_NONE, KEY_F8, "Arrange sounds into music"},
    .state_size = sizeof(MusicEditor),
    .open = on_open,
    .work = on_work,
    .tick = on_tick,
};
