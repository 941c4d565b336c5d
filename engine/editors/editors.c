/* The frame round the tabs: their buttons, undo, the line at the foot, and the screen itself. */
#include "editors/editors.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "editors/editor_tab.h"

static const EditorTab *const tabs[] = {&sprite_editor_tab, &map_editor_tab, &sound_editor_tab,
                                        &music_editor_tab, &code_editor_tab};

/* The code editor is last, as it may be left out, but its button stands first. */
enum { TAB_COUNT = sizeof tabs / sizeof(const EditorTab *), CODE_TAB = TAB_COUNT - 1 };
enum { BAR_HEIGHT = EDITORS_BAR_HEIGHT, FOOT_HEIGHT = 16, SYNC_TICKS = EDITOR_RATE / 3 };

struct Editors {
    Screen screen;
    EditContext context;
    Saving saving;
    Questions questions;
    Canvas empty_canvas; /* The controls draw on this while they handle an event. */
    void *tab_states[TAB_COUNT];
};

static bool send_to(Editors *editors, int tab, EditMessage message)
{
    assert(tab >= 0 && tab < TAB_COUNT);
    return editors->tab_states[tab] && tabs[tab]->receive &&
           tabs[tab]->receive(editors->tab_states[tab], &message);
}

/* Returns the tab that asked to be shown, or -1. */
static int send_to_all(Editors *editors, EditMessage message)
{
    int wanted = -1;
    for (int tab = 0; tab < TAB_COUNT; tab++)
        if (send_to(editors, tab, message))
            wanted = tab;
    return wanted;
}

static void show_tab(Editors *editors, int tab)
{
    editors->context.place.tab = tab;
    send_to_all(editors, (EditMessage){.type = EDIT_DESELECT});
    preview_stop(&editors->context.preview);
}

static void deliver_posted(Editors *editors)
{
    EditMessage message = editors->context.posted;
    editors->context.posted.type = EDIT_NO_MESSAGE;
    int wanted = message.type == EDIT_NO_MESSAGE ? -1 : send_to_all(editors, message);
    if (wanted >= 0)
        show_tab(editors, wanted);
}

static void sync_with_disk(Editors *editors)
{
    saving_sync(&editors->saving);
    deliver_posted(editors);
}

static ButtonState history_state(Editors *editors, int direction)
{
    int tab = editors->context.place.tab;
    bool can_step = tabs[tab]->can_step ? tabs[tab]->can_step(editors->tab_states[tab], direction)
                    : direction < 0     ? document_can_undo(&editors->context.document)
                                        : document_can_redo(&editors->context.document);
    return can_step ? BUTTON_PLAIN : BUTTON_DISABLED;
}

/* Undoes (-1) or redoes (1) a step, and shows the place where that step was made. */
static void step_history(Editors *editors, int direction)
{
    EditContext *context = &editors->context;
    int tab_before = context->place.tab;
    if (tabs[tab_before]->step) {
        tabs[tab_before]->step(editors->tab_states[tab_before], direction);
        return;
    }
    uint8_t before[ROM_SIZE];
    memcpy(before, context->document.rom, ROM_SIZE);
    (direction < 0 ? document_undo : document_redo)(&context->document, &context->place);
    if (context->place.tab != tab_before)
        preview_stop(&context->preview);
    send_to_all(editors, (EditMessage){.type = EDIT_DESELECT});
    send_to(editors, context->place.tab, (EditMessage){EDIT_HISTORY_MOVED, .before = before});
}

static void history_buttons(Editors *editors, Rect *bar)
{
    static const Control undo = {"Undo", ICON_UNDO, WITH_CTRL | REPEATING | 'z',
                                 "Take back the last change"},
                         redo = {"Redo", ICON_REDO, WITH_CTRL | REPEATING | 'y',
                                 "Make the undone change again"};
    Ui *ui = &editors->context.ui;
    if (ui_button(ui, ui_cut_right(bar, ui_button_width(redo, 48), 1), redo,
                  history_state(editors, 1)) ||
        ui_key(ui, WITH_CTRL | WITH_SHIFT | REPEATING | 'z'))
        step_history(editors, 1);
    if (ui_button(ui, ui_cut_right(bar, ui_button_width(undo, 48), GAP), undo,
                  history_state(editors, -1)))
        step_history(editors, -1);
}

static void go_to_game(Editors *editors)
{
    const EditStage *stage = editors->context.stage;
    if (stage && stage->saves_to_play && saving_is_needed(&editors->saving))
        questions_save(&editors->questions);
    if (editors->questions.open == QUESTION_NONE)
        editors->screen.outcome = SCREEN_LEAVE;
}

static void top_bar(Editors *editors, Rect bar)
{
    static const Control play = {"Play", ICON_PLAY, KEY_EDITORS,
                                 "Go to the game with these changes, saved or not"},
                         save = {"Save", ICON_NONE, WITH_CTRL | 's',
                                 "Write the changes to the cart, and run it again"},
                         keys = {"Keys", ICON_NONE, KEY_F1, "List this editor's shortcuts"};
    Ui *ui = &editors->context.ui;
    canvas_fill(ui->canvas, bar, THEME_PANEL);
    bar = (Rect){bar.x + 8, bar.y + 2, bar.w - 16, bar.h - 4};
    for (int i = 0; i < TAB_COUNT; i++) {
        int tab = (i + CODE_TAB) % TAB_COUNT;
        if (editors->tab_states[tab] &&
            ui_button(ui, ui_cut_left(&bar, 52, 1), tabs[tab]->button,
                      tab == editors->context.place.tab ? BUTTON_CHOSEN : BUTTON_PLAIN))
            show_tab(editors, tab);
    }
    if (ui_button(ui, ui_cut_right(&bar, ui_button_width(play, 48), GAP), play, BUTTON_PLAIN))
        go_to_game(editors);
    if (ui_button(ui, ui_cut_right(&bar, ui_button_width(keys, 36), 1), keys, BUTTON_PLAIN))
        editors->questions.open = QUESTION_KEYS;
    if (ui_button(ui, ui_cut_right(&bar, ui_button_width(save, 36), GAP), save, BUTTON_PLAIN))
        questions_save(&editors->questions);
    history_buttons(editors, &bar);

    const char *state = saving_is_needed(&editors->saving) ? " (unsaved)" : "";
    int x = letter_literal_fitted(ui->canvas, bar.x + 8, bar.y + 2, bar.w - 8 - letter_width(state),
                                  THEME_DIM, editors->saving.store->name);
    letter_text(ui->canvas, x, bar.y + 2, THEME_WARNING, state);
}

static void draw_foot(Editors *editors, Rect foot)
{
    const Ui *ui = &editors->context.ui;
    int x = foot.x + 8, y = foot.y + 2;
    int right = foot.x + foot.w - 8 - letter_width(editors->context.detail);
    canvas_fill(ui->canvas, foot, THEME_PANEL);
    letter_text(ui->canvas, right, y, THEME_INFO, editors->context.detail);
    if (editors->context.status_ticks_left) {
        letter_fitted(ui->canvas, x, y, right - x, THEME_GOOD, editors->context.status);
    } else if (ui->tip.text) {
        x = letter_keycap(ui->canvas, x, y, ui->tip.keys, "");
        letter_fitted(ui->canvas, x, y, right - x, THEME_DIM, ui->tip.text);
    } else if (editors->questions.open == QUESTION_NONE) {
        letter_text(ui->canvas, x, y, THEME_FAINT, "Point at anything to see what it does");
    }
}

static void work_question(Editors *editors)
{
    int tab = editors->context.place.tab;
    if (editors->questions.open == QUESTION_OF_TAB) {
        assert(tabs[tab]->ask);
        if (tabs[tab]->ask(editors->tab_states[tab]))
            editors->questions.open = QUESTION_NONE;
    }
    questions_work(&editors->questions);
}

/* Handles the event with every control or, without an event, draws them all. */
static void work_controls(Editors *editors, Canvas *canvas, const UiEvent *event)
{
    EditContext *context = &editors->context;
    Ui *ui = &context->ui;
    Rect area = context->bounds, foot = ui_cut_bottom(&area, FOOT_HEIGHT, 0);
    ui_begin(ui, canvas, event);
    *context->detail = 0;
    canvas_fill(canvas, area, THEME_BACKDROP);
    ui->covered = editors->questions.open != QUESTION_NONE;
    top_bar(editors, ui_cut_top(&area, BAR_HEIGHT, 0));
    int tab = context->place.tab;
    tabs[tab]->work(editors->tab_states[tab],
                    (Rect){area.x + 8, area.y + 3, area.w - 16, area.h - 6});
    if (context->tab_has_question)
        editors->questions.open = QUESTION_OF_TAB;
    context->tab_has_question = false;
    if (ui->covered) {
        ui->covered = false;
        work_question(editors);
    }
    draw_foot(editors, foot);
    ui_end(ui);
    deliver_posted(editors);
    if (editors->questions.quit)
        editors->screen.outcome = SCREEN_QUIT;
    editors->questions.quit = false;
}

static bool stage_takes(Editors *editors, const UiEvent *event)
{
    EditStage *stage = editors->context.stage;
    return editors->context.place.tab == CODE_TAB && editors->questions.open == QUESTION_NONE &&
           stage->event && stage->event(stage, event);
}

static void on_event(Screen *screen, const UiEvent *event)
{
    Editors *editors = (Editors *)screen;
    EditContext *context = &editors->context;
    if (event->type == UI_QUIT) {
        context->ui.held = (Rect){0};
        if (saving_is_needed(&editors->saving))
            editors->questions.open = QUESTION_QUIT;
        else
            screen->outcome = SCREEN_QUIT;
    } else if (!stage_takes(editors, event)) {
        send_to_all(editors, (EditMessage){EDIT_INPUT, .event = event});
        work_controls(editors, &editors->empty_canvas, event);
    }
    /* One click, one drag or one key is one step of the history, whatever it changed. */
    if (!context->ui.held.w)
        document_commit(&context->document, context->place);
    if (screen->outcome != SCREEN_STAY)
        sync_with_disk(editors);
}

static void on_tick(Screen *screen)
{
    Editors *editors = (Editors *)screen;
    EditContext *context = &editors->context;
    context->ticks++;
    context->status_ticks_left -= context->status_ticks_left > 0;
    if (context->ticks % SYNC_TICKS == 0 && !context->ui.held.w)
        sync_with_disk(editors);
    screen->samples = context->preview.samples;
    screen->sample_count = (KABE_SAMPLE_RATE + context->ticks % 2 * EDITOR_RATE) / EDITOR_RATE;
    preview_render(&context->preview, context->document.rom, screen->sample_count);
    int tab = context->place.tab;
    if (tabs[tab]->tick)
        tabs[tab]->tick(editors->tab_states[tab], editors->questions.open != QUESTION_NONE);
    deliver_posted(editors);
    if (context->stage && context->stage->wants_window) {
        context->stage->wants_window = false;
        go_to_game(editors);
    }
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    Editors *editors = (Editors *)screen;
    editors->context.bounds =
        (Rect){0, 0, max_int(canvas->width, WIDE_WIDTH), max_int(canvas->height, WIDE_HEIGHT)};
    screen->reads_text = false;
    work_controls(editors, canvas, NULL);
}

static bool open_tab(Editors *editors, int tab)
{
    editors->tab_states[tab] = calloc(1, tabs[tab]->state_size);
    if (editors->tab_states[tab])
        tabs[tab]->open(editors->tab_states[tab], &editors->context);
    return editors->tab_states[tab];
}

/* Returns false when memory runs out. */
static bool set_up(Editors *editors, EditStore *store, const uint8_t rom[ROM_SIZE])
{
    EditContext *context = &editors->context;
    editors->screen = (Screen){.event = on_event,
                               .tick = on_tick,
                               .draw = on_draw,
                               .min_width = WIDE_WIDTH,
                               .min_height = WIDE_HEIGHT,
                               .rate = EDITOR_RATE,
                               .samples = context->preview.samples};
    editors->saving = (Saving){.context = context, .store = store};
    editors->questions = (Questions){.context = context, .saving = &editors->saving};
    context->bounds = (Rect){0, 0, WIDE_WIDTH, WIDE_HEIGHT};
    context->screen = &editors->screen;
    context->walls = walls_default_settings;
    context->map_is_tiled = store->map_is_tiled;
    document_open(&context->document, rom);
    sound_reset(&context->preview.sound);
    for (int tab = 0; tab < CODE_TAB; tab++)
        if (!open_tab(editors, tab))
            return false;
    return true;
}

Editors *editors_open(EditStore *store, KabeMessage *error)
{
    uint8_t rom[ROM_SIZE];
    if (!store->read(store, rom, error))
        return NULL;
    Editors *editors = calloc(1, sizeof *editors);
    if (editors && set_up(editors, store, rom))
        return editors;
    editors_close(editors);
    message_fail(error, store->name, 0, "out of memory");
    return NULL;
}

bool editors_add_code(Editors *editors, Sources *sources, const DraftSlot *draft, EditStage *stage)
{
    editors->context.sources = sources;
    editors->context.stage = stage;
    editors->saving.code_draft = draft;
    return open_tab(editors, CODE_TAB);
}

void editors_close(Editors *editors)
{
    if (!editors)
        return;
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        if (editors->tab_states[tab] && tabs[tab]->close)
            tabs[tab]->close(editors->tab_states[tab]);
        free(editors->tab_states[tab]);
    }
    document_close(&editors->context.document);
    saving_free(&editors->saving);
    free(editors);
}

Screen *editors_screen(Editors *editors)
{
    return &editors->screen;
}

EditContext *editors_context(Editors *editors)
{
    return &editors->context;
}

Question editors_question(const Editors *editors)
{
    return editors->questions.open;
}

const KabeMessage *editors_save_failure(const Editors *editors)
{
    return &editors->saving.failure;
}

void editors_enter(Editors *editors, const WallSettings *walls)
{
    editors->context.walls = *walls;
    level_walls_note(&editors->context.levels, walls);
    editors->screen.outcome = SCREEN_STAY;
    editors->context.ui.held = (Rect){0};
    send_to_all(editors, (EditMessage){.type = EDIT_ENTERED});
    preview_stop(&editors->context.preview);
    sync_with_disk(editors);
}

const char *editors_offer_draft(Editors *editors, const void *bytes, size_t size)
{
    const char *why = saving_offer_draft(&editors->saving, bytes, size);
    if (editors->saving.offered_draft.size)
        editors->questions.open = QUESTION_RESTORE;
    return why;
}

const char *editors_offer_code_draft(Editors *editors, const void *bytes, size_t size)
{
    const char *why = saving_offer_code_draft(&editors->saving, (Span){bytes, size});
    if (editors->saving.offered_code.size) {
        editors->questions.open = QUESTION_RESTORE;
        show_tab(editors, CODE_TAB);
    }
    return why;
}

void editors_show_code(Editors *editors, const char *file, int line)
{
    if (send_to(editors, CODE_TAB, (EditMessage){EDIT_OPEN_CODE, .file = file, .line = line}))
        show_tab(editors, CODE_TAB);
}

void editors_say(Editors *editors, const char *format, ...)
{
    char text[sizeof editors->context.status];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    edit_context_say(&editors->context, "%s", text);
}

const uint8_t *editors_unsaved_rom(Editors *editors)
{
    sync_with_disk(editors);
    const Document *document = &editors->context.document;
    return document_is_unsaved(document) ? document->rom : NULL;
}

void editors_save_quietly(Editors *editors)
{
    EditContext *context = &editors->context;
    if (context->ui.held.w || editors->questions.open != QUESTION_NONE ||
        !document_is_unsaved(&context->document))
        return;
    char status[sizeof context->status];
    int ticks_left = context->status_ticks_left;
    memcpy(status, context->status, sizeof status);
    questions_save(&editors->questions);
    memcpy(context->status, status, sizeof status);
    context->status_ticks_left = ticks_left;
}
