/* The code, sprite, map, sound and music editors, as one screen. They work on their own copy of a
 * cart's code and data, and never see its Lua state. */
#ifndef KABE_EDITORS_H
#define KABE_EDITORS_H

#include "editors/edit_context.h"
#include "editors/edit_store.h"
#include "editors/questions.h"
#include "ui/screen.h"

typedef struct Editors Editors;

/* The store must outlive the editors. NULL on failure. */
Editors *editors_open(EditStore *store, KabeMessage *error);
/* Adds the code editor. What it is given must outlive the editors. False when memory runs out. */
bool editors_add_code(Editors *editors, Sources *sources, const DraftSlot *draft, EditStage *stage);
void editors_close(Editors *editors);
Screen *editors_screen(Editors *editors);
EditContext *editors_context(Editors *editors);
Question editors_question(const Editors *editors);
/* Why saving failed, while the question is QUESTION_SAVE_FAILED. */
const KabeMessage *editors_save_failure(const Editors *editors);

/* Call it each time the screen is about to be shown. */
void editors_enter(Editors *editors, const WallSettings *walls);
/* Asks the author whether to take back a draft. Returns NULL, or why it cannot be read. */
const char *editors_offer_draft(Editors *editors, const void *bytes, size_t size);
const char *editors_offer_code_draft(Editors *editors, const void *bytes, size_t size);
/* Shows the code editor, if there is one: at a line of a file, unless `file` is NULL. */
void editors_show_code(Editors *editors, const char *file, int line);
/* Shows a line at the foot of the screen for a few seconds. */
PRINTF_LIKE(2, 3) void editors_say(Editors *editors, const char *format, ...);
/* The data to play the cart with, or NULL if the disk holds all of it. */
const uint8_t *editors_unsaved_rom(Editors *editors);
/* Saves what is finished without a word, unless saving needs an answer or fails. */
void editors_save_quietly(Editors *editors);

/* The height of the row of tabs and buttons at the top. */
enum { EDITORS_BAR_HEIGHT = 20 };

#endif
