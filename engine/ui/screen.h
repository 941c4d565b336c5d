/* What fills the window: the launcher, a game or the editors. The studio feeds the top
 * screen events, ticks it and has it draw. No screen ever waits. */
#ifndef KABE_SCREEN_H
#define KABE_SCREEN_H

#include "ui/canvas.h"

/* A key that types a character is that character in the user's layout, in lower case. If the layout
 * is not of Latin letters, it is the character at that place on a US keyboard. */
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_DELETE = 127,
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1,
    KEY_F2,
    KEY_F3,
    KEY_F4,
    KEY_F5,
    KEY_F6,
    KEY_F7,
    KEY_F8,
    KEY_F9,
    KEY_F10,
    KEY_F11,
    KEY_F12,

    KEY_EDITORS = KEY_F2 /* from the game to the editors, and back */
};

enum { MOUSE_LEFT = 1, MOUSE_RIGHT = 2, MOUSE_MIDDLE = 4 };

/* A controller's buttons, named as on an Xbox pad, and the two axes of its left stick. */
enum {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_START,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_UP,
    PAD_DOWN,
    PAD_BUTTONS
};
enum { PAD_AXIS_X, PAD_AXIS_Y };

typedef enum {
    UI_KEY_DOWN,
    UI_KEY_UP,
    UI_TEXT,
    UI_MOUSE_MOVE,
    UI_MOUSE_DOWN,
    UI_MOUSE_UP,
    UI_WHEEL,
    UI_PAD, /* A controller's button went down. The studio makes this of the five below. */
    UI_PAD_ADDED,
    UI_PAD_REMOVED,
    UI_PAD_DOWN,
    UI_PAD_UP,
    UI_PAD_STICK,
    UI_FOCUS_LOST, /* No more keys will be reported as they go up. */
    UI_DROP,       /* a file was dropped on the window */
    UI_QUIT,       /* the user wants the window closed: set SCREEN_QUIT, now or after asking */
    UI_COMPOSING   /* An input method's unfinished text has changed. It is empty at the end. */
} UiEventType;

/* A screen finds the modifiers and the mouse in every event. A port need only give the modifiers
 * with keys, and the mouse, in the window's pixels, with the mouse's own events. */
typedef struct {
    UiEventType type;
    int key;              /* 0 for one without a name, such as Shift */
    int position;         /* the key's USB HID code, the same in every layout */
    bool repeat;          /* the key is being held */
    bool ctrl, shift;     /* Command counts as Ctrl */
    int x, y;             /* the mouse on the canvas */
    int button;           /* a MOUSE_ or PAD_ name; for UI_PAD, one of KABE_LEFT and the rest */
    int buttons;          /* the MOUSE_ buttons held */
    int wheel;            /* up is positive */
    const char *text;     /* UTF-8, for text and UI_DROP; valid during the call */
    int moved_x, moved_y; /* for UI_MOUSE_MOVE, which a locked pointer also gives */
    int pad;              /* any number that tells one controller from another */
    int tilt;             /* for UI_PAD_STICK, from -32768 to 32767 */
} UiEvent;

typedef enum {
    SCREEN_STAY,
    SCREEN_LEAVE, /* back to whatever opened this screen */
    SCREEN_QUIT   /* close the window */
} ScreenOutcome;

/* The canvas that the launcher, the editors and the course can count on. */
enum { WIDE_WIDTH = 640, WIDE_HEIGHT = 360 };

/* Make it the first member of a screen's own struct. */
typedef struct Screen Screen;
struct Screen {
    void (*event)(Screen *screen, const UiEvent *event);
    void (*tick)(Screen *screen); /* may be NULL */
    /* Paints the whole canvas, which is magnified by a whole number to fill the window. */
    void (*draw)(Screen *screen, Canvas *canvas);
    int min_width, min_height; /* the canvas is never smaller, and often a little larger */
    int rate;                  /* ticks a second */
    const int16_t *samples;    /* set by tick() to play sound: KABE_SAMPLE_RATE / rate of them */
    size_t sample_count;
    ScreenOutcome outcome;
    bool reads_text;  /* Without it no UI_TEXT need come, so that an IME swallows no keys. */
    bool keeps_awake; /* It holds off the screensaver. */
    Rect caret;       /* where text is being typed, for an input method to open beside */

    /* draw() may set `fine` to a canvas at the window's own resolution. It shows wherever
     * `fine_place` is transparent, and is `magnification` times that size. */
    const Canvas *fine;
    Rect fine_place;
    int magnification; /* of the canvas; the window sets it before draw() */

    /* Set `opened` to put another screen on top. This one still owns it, and gets resume() with
     * its outcome when it ends. */
    Screen *opened;
    void (*resume)(Screen *screen, ScreenOutcome outcome);
};

#endif
