/* What the four editors share. */
#ifndef KABE_WORKBENCH_H
#define KABE_WORKBENCH_H

#include "editors/document.h"
#include "editors/editors.h"
#include "editors/painter.h"
#include "editors/preview.h"
#include "editors/test_box.h"
#include "editors/widgets.h"

enum { TAB_SPRITES, TAB_MAP, TAB_SOUND, TAB_MUSIC, TAB_COUNT };
enum { EDITOR_RATE = 60, TOOLBOX_WIDTH = 80 };

typedef enum {
    ASK_NOTHING,
    ASK_KEYS, /* the list of shortcuts */
    ASK_QUIT,
    ASK_CONFLICT,
    ASK_RESTORE,
    ASK_SHARED,
    ASK_FAILED
} Question;

typedef struct {
    Painter painter;
    int tiles; /* along each side of what is edited */
    bool grid;
    bool animating;
    int first_frame, frames, frame_rate;
} SpriteEditor;

typedef struct {
    Painter painter;
    Rect stamp_source; /* the tiles of the sheet that were last chosen */
    Spot sheet_anchor;
    Rect view;   /* on the canvas */
    Spot scroll; /* of the view, in its own pixels */
    Spot grip;   /* the point of the map held while panning */
    int zoom;
    bool grid, show_walls;
    bool shared_allowed, trespassed; /* on the rows that share the sprites' memory */
    TestBox box;
} MapEditor;

typedef struct {
    Note style;         /* the wave, volume and effect of new notes */
    int cursor, anchor; /* the selection runs between them */
    bool selecting;
    int octave;
    Spot last;  /* of a drag: a note and its value */
    int copied; /* bytes */
    uint8_t clipboard[SFX_SIZE];
    int variation; /* of the last preset */
} SoundEditor;

typedef struct {
    int channel;
    bool copied;
    uint8_t clipboard[SOUND_CHANNELS];
} MusicEditor;

struct Editors {
    Screen screen;
    EditStore *store;
    Document document;
    EditPlace place;
    WallSettings walls;
    Preview preview;
    Ui ui;
    Canvas nowhere; /* what events draw on */
    Rect bounds;
    unsigned ticks;

    Question question;
    bool quit_after_saving;
    KabeMessage failure;
    Buffer offered_draft;
    uint32_t drafted_revision;

    char news[256];
    int news_ticks_left;
    char detail[64]; /* about what is under the mouse */

    SpriteEditor sprites;
    MapEditor map;
    SoundEditor sound;
    MusicEditor music;
};

/* Each works and draws one editor's controls within `area`. */
void sprite_editor(Editors *editors, Rect area);
void map_editor(Editors *editors, Rect area);
void sound_editor(Editors *editors, Rect area);
void music_editor(Editors *editors, Rect area);

/* Makes the map's stamp those tiles of the sheet. */
void map_choose_stamp(MapEditor *map, Rect tiles);
/* Scrolls to what differs from `before`, unless some of that is in view. */
void map_show_change(Editors *editors, const uint8_t *before);
void map_editor_tick(Editors *editors);
void choose_sfx(Editors *editors, int number);
void music_editor_tick(Editors *editors);

PRINTF_LIKE(2, 3) void editors_detail(Editors *editors, const char *format, ...);
void editors_show_tab(Editors *editors, int tab);
/* For when the data has changed under the tools. */
void editors_deselect(Editors *editors);

/* keeping.c */

/* Takes in changes from the disk, and brings the draft up to date. */
void keeping_catch_up(Editors *editors);
void keeping_save(Editors *editors);
void keeping_discard(Editors *editors);
void keeping_answer_draft(Editors *editors, bool restore);

/* questions.c */

/* Works and draws the open question over everything else. */
void question_box(Editors *editors);

#endif
