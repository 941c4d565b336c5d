/* The boxes that stop the author to ask something. */
#include <stdio.h>

#include "editors/workbench.h"

enum { BOX_WIDTH = 400, PADDING = 12, NO_ANSWER = -1 };

static Rect open_box(Editors *editors, int width, int height, const char *title)
{
    Canvas *canvas = editors->ui.canvas;
    Rect box = rect_centred(editors->bounds, width, height + LINE_HEIGHT + 3 * PADDING - 4);
    canvas_tint(canvas, editors->bounds, THEME_WELL, 170);
    canvas_round(canvas, rect_inset(box, -1), THEME_HOVER);
    canvas_round(canvas, box, THEME_PANEL);
    box = rect_inset(box, PADDING);
    letter_fitted(canvas, box.x, box.y, box.w, THEME_ACCENT, title);
    cut_top(&box, LINE_HEIGHT, PADDING - 4);
    return box;
}

/* Closes the question when it is answered, and returns which answer it was. */
static int ask(Editors *editors, const char *title, const char *text, const Control *answers,
               int count)
{
    Ui *ui = &editors->ui;
    int height = letter_wrapped(NULL, 0, 0, BOX_WIDTH - 2 * PADDING, 0, text);
    Rect box = open_box(editors, BOX_WIDTH, height + PADDING + BUTTON_HEIGHT + 2, title);
    letter_wrapped(ui->canvas, box.x, box.y, box.w, THEME_TEXT, text);
    Rect row = cut_bottom(&box, BUTTON_HEIGHT + 2, 0);
    int answer = NO_ANSWER;
    for (int i = count - 1; i >= 0; i--) {
        char keys[KEYS_SIZE], label[64];
        shortcut_name(answers[i].shortcut, keys);
        snprintf(label, sizeof label, "%s (%s)", answers[i].label, keys);
        Control control = answers[i];
        control.label = label;
        if (ui_choice(ui, cut_right(&row, letter_width(label) + 14, GAP), control,
                      control.shortcut == KEY_ENTER))
            answer = i;
    }
    if (answer != NO_ANSWER)
        editors->question = ASK_NOTHING;
    return answer;
}

static void ask_quit(Editors *editors)
{
    enum { SAVE, DISCARD };
    static const Control answers[] = {
        [SAVE] = {"Save", ICON_NONE, KEY_ENTER, "Save, then leave"},
        [DISCARD] = {"Discard", ICON_NONE, 'd', "Leave, and lose the changes"},
        {"Stay", ICON_NONE, KEY_ESCAPE, "Go on editing"}};
    char text[600];
    snprintf(text, sizeof text, "%s has changes that are not saved.", editors->store->name);
    int answer = ask(editors, "Save before leaving?", text, answers, COUNT_OF(answers));
    if (answer == SAVE) {
        editors->quit_after_saving = true;
        keeping_save(editors);
    } else if (answer == DISCARD) {
        keeping_discard(editors);
        editors->screen.outcome = SCREEN_QUIT;
    }
}

static void ask_conflict(Editors *editors)
{
    enum { MINE, THEIRS };
    static const Control answers[] = {
        [MINE] = {"Keep mine", ICON_NONE, 'm', "Write what is here over the disk's version"},
        [THEIRS] = {"Take the disk's", ICON_NONE, 'd', "Use the disk's. Undo brings yours back"},
        {"Cancel", ICON_NONE, KEY_ESCAPE, "Save nothing for now"}};
    Document *document = &editors->document;
    Asset asset = document_dispute(document);
    if (asset == ASSET_COUNT) {
        keeping_save(editors);
        return;
    }
    char text[256];
    snprintf(text, sizeof text,
             "Another program changed the %s while you were editing the same here. Which should "
             "be kept?",
             asset_regions[asset].name);
    int answer = ask(editors, "Changed here and on the disk", text, answers, COUNT_OF(answers));
    if (answer == MINE || answer == THEIRS) {
        document_settle(document, asset, answer == MINE);
        document_commit(document, editors->place);
        editors_deselect(editors);
        keeping_save(editors);
    }
}

static void ask_restore(Editors *editors)
{
    static const Control answers[] = {
        {"Restore", ICON_NONE, KEY_ENTER, "Bring the changes back. You can still undo that"},
        {"Discard", ICON_NONE, 'd', "Forget them for good"}};
    int answer =
        ask(editors, "Restore unsaved work?",
            "Kabe last stopped before your changes here were saved.", answers, COUNT_OF(answers));
    if (answer != NO_ANSWER)
        keeping_answer_draft(editors, answer == 0);
}

static void ask_shared(Editors *editors)
{
    static const Control answers[] = {
        {"Allow it", ICON_NONE, 'a', "Let the tools paint on rows 32 to 63 from now on"},
        {"Leave them", ICON_NONE, KEY_ESCAPE, "Keep to rows 0 to 31"}};
    if (ask(editors, "These rows are also sprites",
            "Rows 32 to 63 of the map and sprites 128 to 255 are the same memory, so painting "
            "there overwrites those sprites. Nothing has been painted there yet.",
            answers, COUNT_OF(answers)) == 0)
        editors->map.shared_allowed = true;
}

static void tell_failure(Editors *editors)
{
    static const Control answer = {"Close", ICON_NONE, KEY_ENTER, "Go on editing"};
    const KabeMessage *failure = &editors->failure;
    char line[16] = "", text[1200];
    if (failure->line)
        snprintf(line, sizeof line, ":%d", failure->line);
    snprintf(text, sizeof text, "%s%s: %s\n\nYour work is still here. Mend that, and save again.",
             failure->file, line, failure->text);
    ask(editors, "Not saved", text, &answer, 1);
    if (ui_key(&editors->ui, KEY_ESCAPE))
        editors->question = ASK_NOTHING;
}

/* Lists the shortcuts of the controls that lie under it. */
static void list_keys(Editors *editors)
{
    enum { COLUMNS = 3, ROW = KEYCAP_HEIGHT + 3 };
    Ui *ui = &editors->ui;
    int rows = (ui->hint_count + COLUMNS - 1) / COLUMNS;
    Rect box = open_box(editors, WIDE_WIDTH - 2 * PADDING, rows * ROW, "Keys in this editor");
    for (int i = 0; i < ui->hint_count; i++)
        letter_keycap(ui->canvas, column_of(box, i / rows, COLUMNS, 0).x, box.y + i % rows * ROW,
                      ui->hints[i].keys, ui->hints[i].text);
    const UiEvent *event = ui->event;
    if (event && (event->type == UI_MOUSE_DOWN || (event->type == UI_KEY_DOWN && !event->repeat)))
        editors->question = ASK_NOTHING;
}

void question_box(Editors *editors)
{
    switch (editors->question) {
    case ASK_KEYS: list_keys(editors); break;
    case ASK_QUIT: ask_quit(editors); break;
    case ASK_CONFLICT: ask_conflict(editors); break;
    case ASK_RESTORE: ask_restore(editors); break;
    case ASK_SHARED: ask_shared(editors); break;
    case ASK_FAILED: tell_failure(editors); break;
    default: break;
    }
    if (editors->question == ASK_NOTHING)
        editors->quit_after_saving = false;
}
