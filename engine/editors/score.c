#include "editors/score.h"

#include <assert.h>
#include <stdlib.h>

#include "base/palette.h"

enum { VOLUME_STEP = 5, NAMES_HEIGHT = 2 * LINE_HEIGHT, EFFECTS_HEIGHT = 13, SAMPLES = 64 };

typedef enum { LANE_PITCH, LANE_VOLUME, LANE_EFFECT, LANE_SAMPLE } ScoreLane;

Colour score_wave_colour(int wave)
{
    static const int colours[WAVE_CUSTOM] = {8, 9, 10, 11, 12, 13, 6, 14};
    return palette_rgb[wave < WAVE_CUSTOM ? colours[wave] : 26];
}

bool score_is_silent(const uint8_t *sfx)
{
    for (int i = 0; i < SFX_NOTES; i++)
        if (sfx_note(sfx, i).volume)
            return false;
    return true;
}

void score_select_all(Score *score)
{
    score->selecting = true;
    score->anchor = SFX_NOTES - 1;
    score->cursor = 0;
}

static Rect note_column(Rect area, int index)
{
    return ui_column(area, index, SFX_NOTES, 0);
}

static int column_under(const Ui *ui, Rect area, int count)
{
    return clamp_int(((ui->x - area.x) * count + count - 1) / area.w, 0, count - 1);
}

/* Which of `count` equal levels the mouse is at, from the bottom. */
static int level_under(const Ui *ui, Rect area, int count)
{
    return clamp_int((area.y + area.h - 1 - ui->y) * count / area.h, 0, count - 1);
}

static int pitch_y(Rect area, int pitch)
{
    return area.y + area.h - 1 - (2 * pitch + 1) * area.h / (2 * PITCH_COUNT);
}

/* Bands of four notes make the beat easy to see, and notes that are never played are dimmed. */
static void draw_beats(Canvas *canvas, Rect area, const uint8_t *sfx, int playing)
{
    int end = sfx_loops(sfx) ? SFX_NOTES : sfx_length(sfx);
    for (int i = 0; i < SFX_NOTES; i++) {
        Colour colour = i >= end ? THEME_PANEL : i / 4 % 2 ? 0x131627 : THEME_WELL;
        canvas_fill(canvas, note_column(area, i), i == playing ? THEME_HOVER : colour);
    }
}

static void draw_loop(Canvas *canvas, Rect area, const uint8_t *sfx)
{
    if (!sfx_loops(sfx) || sfx[SFX_LOOP_START] >= SFX_NOTES)
        return;
    int left = note_column(area, sfx[SFX_LOOP_START]).x;
    int right = note_column(area, min_int(sfx[SFX_LOOP_END], SFX_NOTES)).x;
    canvas_fill(canvas, (Rect){left, area.y, right - left, 2}, THEME_INFO);
    canvas_tint(canvas, (Rect){left, area.y, 1, area.h}, THEME_INFO, 140);
    canvas_tint(canvas, (Rect){right - 1, area.y, 1, area.h}, THEME_INFO, 140);
}

void score_draw_strip(Canvas *canvas, Rect area, const uint8_t *sfx, int playing)
{
    draw_beats(canvas, area, sfx, playing);
    canvas_frame(canvas, area, THEME_CONTROL);
    draw_loop(canvas, area, sfx);
    for (int i = 0; i < SFX_NOTES && !sfx_is_waveform(sfx); i++) {
        Note note = sfx_note(sfx, i);
        Rect column = note_column(area, i);
        Rect mark = {column.x + 1, pitch_y(area, note.pitch) - 1, column.w - 2, 2};
        if (note.volume)
            canvas_tint(canvas, mark, i == playing ? THEME_TEXT : score_wave_colour(note.wave),
                        115 + 20 * note.volume);
    }
}

static void draw_pitches(Canvas *canvas, Rect area, const uint8_t *sfx, int playing)
{
    draw_beats(canvas, area, sfx, playing);
    for (int pitch = 0; pitch < PITCH_COUNT; pitch += 12) {
        int y = pitch_y(area, pitch);
        canvas_tint(canvas, (Rect){area.x, y, area.w, 1}, THEME_FAINT, 50);
        if (y - 10 >= area.y)
            letter_printf(canvas, area.x + area.w - 14, y - 10, THEME_HOVER, "C%d", pitch / 12);
    }
    draw_loop(canvas, area, sfx);
    for (int i = 0; i < SFX_NOTES; i++) {
        Note note = sfx_note(sfx, i);
        Rect column = note_column(area, i);
        int y = pitch_y(area, note.pitch);
        if (!note.volume)
            continue;
        canvas_tint(canvas, (Rect){column.x + 3, y, column.w - 6, area.y + area.h - y},
                    score_wave_colour(note.wave), 50);
        canvas_round(canvas, (Rect){column.x + 1, y - 1, column.w - 2, 4},
                     i == playing ? THEME_TEXT : score_wave_colour(note.wave));
    }
}

static void name_lane(Canvas *canvas, Rect area, const char *name)
{
    letter_text(canvas, area.x + area.w - 2 - letter_width(name), area.y + 1, THEME_HOVER, name);
}

static void draw_volumes(Canvas *canvas, Rect area, const uint8_t *sfx)
{
    draw_beats(canvas, area, sfx, -1);
    name_lane(canvas, area, "Volume");
    for (int i = 0; i < SFX_NOTES; i++) {
        Rect column = note_column(area, i);
        for (int level = 1; level <= sfx_note(sfx, i).volume; level++)
            canvas_fill(canvas,
                        (Rect){column.x + 2, area.y + area.h - (level + 1) * VOLUME_STEP + 1,
                               column.w - 4, VOLUME_STEP - 1},
                        THEME_FAINT);
        canvas_fill(canvas, (Rect){column.x + 2, area.y + area.h - 3, column.w - 4, 1},
                    THEME_CONTROL);
    }
}

static void draw_effects(Canvas *canvas, Rect area, const uint8_t *sfx)
{
    draw_beats(canvas, area, sfx, -1);
    if (!(sfx_note(sfx, 29).effect | sfx_note(sfx, 30).effect | sfx_note(sfx, 31).effect))
        name_lane(canvas, area, "Effect");
    for (int i = 0; i < SFX_NOTES; i++) {
        Note note = sfx_note(sfx, i);
        Rect place = rect_centred(note_column(area, i), ICON_SIZE, ICON_SIZE);
        if (note.effect)
            icon_draw(canvas, place.x, place.y, ICON_SLIDE + note.effect - EFFECT_SLIDE,
                      note.volume ? THEME_INFO : THEME_CONTROL);
    }
}

static const char *pitch_name(int pitch)
{
    static const char *const names[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    return names[pitch % 12];
}

static void draw_names(Canvas *canvas, Rect area, const uint8_t *sfx, const Score *score)
{
    for (int i = 0; i < SFX_NOTES; i++) {
        Note note = sfx_note(sfx, i);
        Rect column = note_column(area, i);
        bool selected = i >= score_first_selected(score) && i <= score_last_selected(score);
        canvas_fill(canvas, column, selected && score->selecting ? THEME_HOVER : THEME_PANEL);
        if (i == score->cursor)
            canvas_frame(canvas, column, THEME_ACCENT);
        if (!note.volume) {
            letter_centred(canvas, column, THEME_FAINT, "-");
            continue;
        }
        char octave[] = {'0' + note.pitch / 12, 0};
        letter_centred(canvas, (Rect){column.x, column.y + 1, column.w, LINE_HEIGHT}, THEME_TEXT,
                       pitch_name(note.pitch));
        letter_centred(canvas, (Rect){column.x, column.y + 11, column.w, LINE_HEIGHT}, THEME_DIM,
                       octave);
    }
}

static void set_value(Score *score, ScoreLane lane, int index, int value)
{
    assert(index >= 0 && index < (lane == LANE_SAMPLE ? SAMPLES : SFX_NOTES));
    uint8_t *sfx = score_sfx(score);
    if (lane == LANE_SAMPLE) {
        sfx[index] = value - 128;
        return;
    }
    Note note = sfx_note(sfx, index), style = score->style;
    if (lane == LANE_PITCH) {
        note = note.volume ? note : style;
        note.wave = style.wave;
        note.pitch = value;
    } else if (lane == LANE_VOLUME) {
        if (!note.volume && !note.pitch && value)
            note = (Note){PITCH_C2, style.wave, .effect = style.effect};
        note.volume = value;
    } else {
        note.effect = value;
    }
    sfx_set_note(sfx, index, note);
}

/* A fast drag skips columns, so this draws a line from where it last was. */
static void drag_lane(Score *score, ScoreLane lane, Touch touch, Spot to)
{
    if (!touch.dragged)
        return;
    Spot from = touch.pressed ? to : score->last;
    int steps = abs(to.x - from.x);
    for (int step = 1; step < steps; step++)
        set_value(score, lane, from.x + (to.x - from.x) * step / steps,
                  from.y + (to.y - from.y) * step / steps);
    set_value(score, lane, to.x, to.y);
    score->last = to;
    if (lane == LANE_SAMPLE)
        return;
    score->cursor = to.x;
    score->selecting = false;
    if (touch.pressed || to.x != from.x || to.y != from.y)
        preview_note(&score->context->preview, score->context->document.rom,
                     score->context->place.sfx, to.x);
}

static void work_lanes(Score *score, Rect pitches, Rect volumes, Rect effects)
{
    Ui *ui = &score->context->ui;
    int index = column_under(ui, pitches, SFX_NOTES), pitch = level_under(ui, pitches, PITCH_COUNT);
    Touch touch = ui_area(ui, pitches, "Z to M, Q to P",
                          "play notes. Or drag to draw them; the "
                          "right button rubs out");
    if (touch.hovered)
        edit_context_detail(score->context, "note %d: %s%d", index, pitch_name(pitch), pitch / 12);
    if (touch.button == MOUSE_RIGHT)
        drag_lane(score, LANE_VOLUME, touch, (Spot){index, 0});
    else
        drag_lane(score, LANE_PITCH, touch, (Spot){index, pitch});

    int volume = level_under(ui, volumes, VOLUME_MAX + 1);
    touch = ui_area(ui, volumes, "Shift+↓ ↑", "Volume: drag to draw it. At 0 a note is silent");
    if (touch.hovered)
        edit_context_detail(score->context, "note %d: volume %d", index, volume);
    drag_lane(score, LANE_VOLUME, touch, (Spot){index, touch.button == MOUSE_RIGHT ? 0 : volume});

    touch = ui_area(ui, effects, "Ctrl+1-8",
                    "Effects: drag to give notes the one chosen below; the right button rubs out");
    int effect = touch.button == MOUSE_RIGHT ? EFFECT_PLAIN : score->style.effect;
    drag_lane(score, LANE_EFFECT, touch, (Spot){index, effect});
}

static void work_names(Score *score, Rect area)
{
    Ui *ui = &score->context->ui;
    Touch touch = ui_area(ui, area, "Shift+← →", "Select notes, then choose their wave or effect");
    if (touch.dragged) {
        score->cursor = column_under(ui, area, SFX_NOTES);
        score->anchor = touch.pressed ? score->cursor : score->anchor;
        score->selecting = true;
    }
}

static void waveform_view(Score *score, Rect area)
{
    Ui *ui = &score->context->ui;
    Touch touch = ui_area(ui, area, "Drag", "to draw one cycle of this waveform instrument");
    drag_lane(score, LANE_SAMPLE, touch,
              (Spot){column_under(ui, area, SAMPLES), level_under(ui, area, 256)});
    canvas_fill(ui->canvas, area, THEME_WELL);
    for (int i = 0; i < SAMPLES; i++) {
        Rect column = ui_column(area, i, SAMPLES, 1);
        int height = sfx_sample(score_sfx(score), i) * area.h / 256, middle = area.y + area.h / 2;
        canvas_fill(
            ui->canvas,
            (Rect){column.x, middle - max_int(height, 0), column.w, max_int(abs(height), 1)},
            score_wave_colour(WAVE_CUSTOM));
    }
}

void score_view(Score *score, Rect area)
{
    Canvas *canvas = score->context->ui.canvas;
    const uint8_t *sfx = score_sfx(score);
    if (sfx_is_waveform(sfx)) {
        waveform_view(score, area);
        return;
    }
    Rect effects = ui_cut_bottom(&area, EFFECTS_HEIGHT, 2);
    Rect volumes = ui_cut_bottom(&area, (VOLUME_MAX + 1) * VOLUME_STEP, 0);
    Rect names = ui_cut_bottom(&area, NAMES_HEIGHT, 0);
    work_lanes(score, area, volumes, effects);
    work_names(score, names);
    if (!score->context->ui.drawing)
        return;
    draw_pitches(canvas, area, sfx,
                 preview_place(&score->context->preview, 0, score->context->place.sfx));
    draw_names(canvas, names, sfx, score);
    draw_volumes(canvas, volumes, sfx);
    draw_effects(canvas, effects, sfx);
    if (score_is_silent(sfx))
        letter_centred(canvas, area, THEME_DIM,
                       "Drag here to draw a sound, type notes, or start from a preset");
}
