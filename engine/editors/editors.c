/* The frame round the four editors: the tabs, undo, the tip line, and the screen itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "editors/workbench.h"

enum { BAR_HEIGHT = 20, FOOT_HEIGHT = 16, NEWS_TICKS = 3 * EDITOR_RATE };
enum { CATCH_UP_TICKS = EDITOR_RATE / 3 };

static const struct {
    Control control;
    void (*work)(Editors *editors, Rect area);
} tabs[TAB_COUNT] = {
    [TAB_SPRITES] = {{"Sprites", ICON_NONE, KEY_F5, "Draw sprites and set their flags"},
                     sprite_editor},
    [TAB_MAP] = {{"Map", ICON_NONE, KEY_F6, "Paint the map with sprites"}, map_editor},
    [TAB_SOUND] = {{"Sound", ICON_NONE, KEY_F7, "Make sounds and tunes"}, sound_editor},
    [TAB_MUSIC] = {{"Music", ICON_NONE, KEY_F8, "Arrange sounds into music"}, music_editor},
};

void editors_say(Editors *editors, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editors->news, sizeof editors->news, format, arguments);
    va_end(arguments);
    editors->news_ticks_left = NEWS_TICKS + 3 * (int)strlen(editors->news);
}

void editors_detail(Editors *editors, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editors->detail, sizeof editors->detail, format, arguments);
    va_end(arguments);
}

void editors_deselect(Editors *editors)
{
    painter_deselect(&editors->sprites.painter);
    painter_deselect(&editors->map.painter);
}

void editors_show_tab(Editors *editors, int tab)
{
    editors->place.tab = tab;
    editors_deselect(editors);
    preview_stop(&editors->preview);
}

/* Undoes or redoes a step, and shows where that was. */
static void travel(Editors *editors, void (*step)(Document *document, EditPlace *place))
{
    EditPlace place = editors->place;
    uint8_t before[ROM_SIZE];
    memcpy(before, editors->document.rom, ROM_SIZE);
    step(&editors->document, &place);
    if (place.tab != editors->place.tab)
        editors_show_tab(editors, place.tab);
    editors->place = place;
    editors_deselect(editors);
    if (place.tab == TAB_MAP)
        map_show_change(editors, before);
}

static void history_buttons(Editors *editors, Rect *bar)
{
    static const Control undo = {"Undo", ICON_UNDO, WITH_CTRL | REPEATING | 'z',
                                 "Take back the last change, in whichever editor it was"},
                         redo = {"Redo", ICON_REDO, WITH_CTRL | REPEATING | 'y',
                                 "Make the undone change again"};
    Ui *ui = &editors->ui;
    const Document *document = &editors->document;
    if (ui_button(ui, cut_right(bar, 48, 1), redo,
                  document_can_redo(document) ? BUTTON_PLAIN : BUTTON_DISABLED) ||
        ui_key(ui, WITH_CTRL | WITH_SHIFT | REPEATING | 'z'))
        travel(editors, document_redo);
    if (ui_button(ui, cut_right(bar, 48, GAP), undo,
                  document_can_undo(document) ? BUTTON_PLAIN : BUTTON_DISABLED))
        travel(editors, document_undo);
}

static void top_bar(Editors *editors, Rect bar)
{
    static const Control play = {"Play", ICON_PLAY, KEY_EDITORS,
                                 "Go to the game with these changes, saved or not"},
                         save = {"Save", ICON_NONE, WITH_CTRL | 's',
                                 "Write the changes to the cart. Its code is never touched"},
                         keys = {"Keys", ICON_NONE, KEY_F1, "List this editor's shortcuts"};
    Ui *ui = &editors->ui;
    canvas_fill(ui->canvas, bar, THEME_PANEL);
    bar = (Rect){bar.x + 8, bar.y + 2, bar.w - 16, bar.h - 4};
    for (int tab = 0; tab < TAB_COUNT; tab++)
        if (ui_button(ui, cut_left(&bar, 52, 1), tabs[tab].control,
                      tab == editors->place.tab ? BUTTON_CHOSEN : BUTTON_PLAIN))
            editors_show_tab(editors, tab);
    if (ui_button(ui, cut_right(&bar, 48, GAP), play, BUTTON_PLAIN))
        editors->screen.outcome = SCREEN_LEAVE;
    if (ui_button(ui, cut_right(&bar, 36, 1), keys, BUTTON_PLAIN))
        editors->question = ASK_KEYS;
    if (ui_button(ui, cut_right(&bar, 36, GAP), save, BUTTON_PLAIN))
        keeping_save(editors);
    history_buttons(editors, &bar);

    const char *state = document_is_unsaved(&editors->document) ? " (unsaved)" : "";
    int x = letter_fitted(ui->canvas, bar.x + 8, bar.y + 2, bar.w - 8 - letter_width(state),
                          THEME_DIM, editors->store->name);
    letter_text(ui->canvas, x, bar.y + 2, THEME_WARNING, state);
}

static void draw_foot(Editors *editors, Rect foot)
{
    const Ui *ui = &editors->ui;
    int x = foot.x + 8, y = foot.y + 2;
    int right = foot.x + foot.w - 8 - letter_width(editors->detail);
    canvas_fill(ui->canvas, foot, THEME_PANEL);
    letter_text(ui->canvas, right, y, THEME_INFO, editors->detail);
    if (editors->news_ticks_left) {
        letter_fitted(ui->canvas, x, y, right - x, THEME_GOOD, editors->news);
    } else if (ui->tip.text) {
        x = letter_keycap(ui->canvas, x, y, ui->tip.keys, "");
        letter_fitted(ui->canvas, x, y, right - x, THEME_DIM, ui->tip.text);
    } else if (editors->question == ASK_NOTHING) {
        letter_text(ui->canvas, x, y, THEME_FAINT, "Point at anything to see what it does");
    }
}

/* Goes through every control, to work it or to draw it. */
static void go_through(Editors *editors, Canvas *canvas, const UiEvent *event)
{
    Ui *ui = &editors->ui;
    Rect area = editors->bounds, foot = cut_bottom(&area, FOOT_HEIGHT, 0);
    ui_begin(ui, canvas, event);
    *editors->detail = 0;
    canvas_fill(canvas, area, THEME_BACKDROP);
    ui->covered = editors->question != ASK_NOTHING;
    top_bar(editors, cut_top(&area, BAR_HEIGHT, 0));
    tabs[editors->place.tab].work(editors, (Rect){area.x + 8, area.y + 3, area.w - 16, area.h - 6});
    if (ui->covered) {
        ui->covered = false;
        question_box(editors);
    }
    draw_foot(editors, foot);
    ui_end(ui);
}

static void note_arrows(TestBox *box, const UiEvent *event)
{
    static const Side sides[] = {SIDE_LEFT, SIDE_RIGHT, SIDE_UP, SIDE_DOWN};
    bool is_key = event->type == UI_KEY_DOWN || event->type == UI_KEY_UP;
    if (is_key && event->key >= KEY_LEFT && event->key <= KEY_DOWN)
        box->arrows[sides[event->key - KEY_LEFT]] = event->type == UI_KEY_DOWN;
}

static void on_event(Screen *screen, const UiEvent *event)
{
    Editors *editors = (Editors *)screen;
    if (event->type == UI_QUIT) {
        editors->ui.held = (Rect){0};
        if (document_is_unsaved(&editors->document))
            editors->question = ASK_QUIT;
        else
            screen->outcome = SCREEN_QUIT;
    } else {
        note_arrows(&editors->map.box, event);
        go_through(editors, &editors->nowhere, event);
    }
    /* One click, one drag or one key is one step of the history, whatever it changed. */
    if (!editors->ui.held.w)
        document_commit(&editors->document, editors->place);
    if (screen->outcome != SCREEN_STAY)
        keeping_catch_up(editors);
}

static void on_tick(Screen *screen)
{
    Editors *editors = (Editors *)screen;
    editors->ticks++;
    editors->news_ticks_left -= editors->news_ticks_left > 0;
    if (editors->ticks % CATCH_UP_TICKS == 0 && !editors->ui.held.w)
        keeping_catch_up(editors);
    screen->sample_count = (KABE_SAMPLE_RATE + editors->ticks % 2 * EDITOR_RATE) / EDITOR_RATE;
    preview_render(&editors->preview, editors->document.rom, screen->sample_count);
    music_editor_tick(editors);
    if (editors->place.tab == TAB_MAP && editors->question == ASK_NOTHING)
        map_editor_tick(editors);
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    Editors *editors = (Editors *)screen;
    editors->bounds =
        (Rect){0, 0, max_int(canvas->width, WIDE_WIDTH), max_int(canvas->height, WIDE_HEIGHT)};
    go_through(editors, canvas, NULL);
}

static void set_defaults(Editors *editors)
{
    editors->bounds = (Rect){0, 0, WIDE_WIDTH, WIDE_HEIGHT};
    editors->walls = walls_default_settings;
    editors->place.sprite = 1;
    sound_reset(&editors->preview.sound);

    SpriteEditor *sprites = &editors->sprites;
    sprites->tiles = 1;
    sprites->grid = true;
    sprites->frames = 2;
    sprites->frame_rate = 6;
    patch_single(&sprites->painter.brush, 7);

    MapEditor *map = &editors->map;
    map->zoom = 2;
    map->grid = map->show_walls = true;
    map->box.width = map->box.height = TILE_PIXELS;
    map_choose_stamp(map, (Rect){1, 0, 1, 1});

    editors->sound.style.volume = 5;
    editors->sound.octave = 2;
    choose_sfx(editors, 0);
}

Editors *editors_open(EditStore *store, KabeMessage *error)
{
    uint8_t rom[ROM_SIZE];
    if (!store->read(store, rom, error))
        return NULL;
    Editors *editors = calloc(1, sizeof *editors);
    if (!editors) {
        message_fail(error, store->name, 0, "out of memory");
        return NULL;
    }
    editors->screen = (Screen){.event = on_event,
                               .tick = on_tick,
                               .draw = on_draw,
                               .min_width = WIDE_WIDTH,
                               .min_height = WIDE_HEIGHT,
                               .rate = EDITOR_RATE,
                               .samples = editors->preview.samples};
    editors->store = store;
    document_open(&editors->document, rom);
    set_defaults(editors);
    return editors;
}

void editors_close(Editors *editors)
{
    if (!editors)
        return;
    document_close(&editors->document);
    buffer_free(&editors->offered_draft);
    free(editors);
}

Screen *editors_screen(Editors *editors)
{
    return &editors->screen;
}

void editors_enter(Editors *editors, const WallSettings *walls)
{
    editors->walls = *walls;
    editors->screen.outcome = SCREEN_STAY;
    editors->ui.held = (Rect){0};
    memset(editors->map.box.arrows, 0, sizeof editors->map.box.arrows);
    preview_stop(&editors->preview);
    keeping_catch_up(editors);
}
