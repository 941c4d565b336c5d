#include "studio/new_game.h"

#include <stdio.h>
#include <string.h>

#include "editors/code/text_field.h"
#include "editors/widgets.h"
#include "platform/platform.h"
#include "project/own_carts.h"

enum { BOX_WIDTH = 320, BOX_HEIGHT = 128, PADDING = 12, LONGEST_NAME = 60 };

/* Returns NULL, or what is wrong with the name. */
static const char *check_name(const char *name)
{
    if (!*name)
        return "Type a name for the game.";
    if (strpbrk(name, "/\\:*?\"<>|.\t"))
        return "A name cannot have any of these: / \\ : * ? \" < > | .";
    if (strlen(name) > LONGEST_NAME)
        return "That name is too long.";
    return platform_kind(name) == ENTRY_MISSING ? NULL : "That name is taken. Choose another.";
}

static void make(NewGame *box)
{
    char name[TEXT_FIELD_LIMIT + 1];
    Span typed = span_trim(span_of(&box->name.bytes));
    snprintf(name, sizeof name, "%.*s", (int)typed.size, typed.at);
    const char *wrong = check_name(name);
    KabeMessage error;
    if (!wrong && own_carts_start(name, box->made, &error)) {
        box->screen.outcome = SCREEN_LEAVE;
        return;
    }
    *box->made = 0;
    snprintf(box->problem, sizeof box->problem, "%s", wrong ? wrong : error.text);
}

static bool chooses(const UiEvent *event, int key, Rect button)
{
    return (event->type == UI_KEY_DOWN && event->key == key && !event->repeat) ||
           (event->type == UI_MOUSE_DOWN && rect_holds(button, event->x, event->y));
}

static void on_event(Screen *screen, const UiEvent *event)
{
    NewGame *box = (NewGame *)screen;
    if (event->type == UI_COMPOSING || event->type == UI_TEXT)
        snprintf(box->composing, sizeof box->composing, "%s",
                 event->type == UI_COMPOSING ? event->text : "");
    if (event->type == UI_KEY_DOWN && *box->composing)
        return;
    if (event->type == UI_QUIT)
        screen->outcome = SCREEN_QUIT;
    else if (chooses(event, KEY_ESCAPE, box->cancel_button))
        screen->outcome = SCREEN_LEAVE;
    else if (chooses(event, KEY_ENTER, box->make_button))
        make(box);
    else if (text_field_event(&box->name, event))
        *box->problem = 0;
}

static Rect draw_button(Canvas *canvas, Rect *row, const char *label, Colour face, Colour ink)
{
    Rect button = ui_cut_right(row, letter_width(label) + 14, GAP);
    canvas_round(canvas, button, face);
    letter_centred(canvas, button, ink, label);
    return button;
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    NewGame *box = (NewGame *)screen;
    box->below->draw(box->below, canvas);
    Rect area = rect_centred(canvas_bounds(canvas), BOX_WIDTH, BOX_HEIGHT);
    canvas_tint(canvas, canvas_bounds(canvas), THEME_WELL, 170);
    canvas_round(canvas, rect_inset(area, -1), THEME_HOVER);
    canvas_round(canvas, area, THEME_PANEL);
    area = rect_inset(area, PADDING);
    letter_text(canvas, area.x, area.y, THEME_ACCENT, "What is your game called?");
    ui_cut_top(&area, LINE_HEIGHT, GAP);
    screen->caret = text_field_draw(&box->name, canvas, ui_cut_top(&area, BUTTON_HEIGHT + 2, GAP),
                                    "Name", box->composing);
    letter_wrapped(canvas, area.x, area.y, area.w, *box->problem ? THEME_ERROR : THEME_DIM,
                   *box->problem ? box->problem
                                 : "It starts as a small game that you can change. You will find "
                                   "it here again, after the bundled games.");
    Rect row = ui_cut_bottom(&area, BUTTON_HEIGHT + 2, 0);
    box->cancel_button = draw_button(canvas, &row, "Cancel (Esc)", THEME_CONTROL, THEME_TEXT);
    box->make_button = draw_button(canvas, &row, "Make it (Enter)", THEME_ACCENT, THEME_WELL);
}

Screen *new_game_open(NewGame *box, Screen *below)
{
    *box = (NewGame){.screen = {.event = on_event,
                                .draw = on_draw,
                                .min_width = WIDE_WIDTH,
                                .min_height = WIDE_HEIGHT,
                                .rate = 60,
                                .reads_text = true},
                     .below = below};
    char name[32] = "mygame";
    for (int number = 2; platform_kind(name) != ENTRY_MISSING; number++)
        snprintf(name, sizeof name, "mygame%d", number);
    if (!text_buffer_open(&box->name, (Span){name, strlen(name)},
                          (CodeLanguage){DIALECT_LUA, NULL}))
        return NULL;
    text_buffer_select(&box->name, 0, text_buffer_size(&box->name));
    return &box->screen;
}

void new_game_close(NewGame *box)
{
    text_buffer_free(&box->name);
}
