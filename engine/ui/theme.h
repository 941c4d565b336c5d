/* The colours that every tool shares. */
#ifndef KABE_THEME_H
#define KABE_THEME_H

enum {
    THEME_WELL = 0x0d0f1a,     /* behind code, and what is being edited */
    THEME_BACKDROP = 0x161929, /* the window */
    THEME_PANEL = 0x21263d,
    THEME_CONTROL = 0x323a5a, /* a button */
    THEME_HOVER = 0x475180,   /* a button under the mouse, and borders */
    THEME_FAINT = 0x6f789f,   /* what is switched off */
    THEME_DIM = 0xa3abcc,     /* labels and tips */
    THEME_TEXT = 0xf4f0e8,
    THEME_ACCENT = 0xffb340, /* what is chosen; write on it in THEME_WELL */
    THEME_INFO = 0x62c3ff,
    THEME_GOOD = 0x62e08a,
    THEME_WARNING = 0xffe066,
    THEME_ERROR = 0xff6680
};

#endif
