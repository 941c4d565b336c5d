/* print(): text, with the P8SCII control codes. Some of those wait for later frames, so printing
 * can be suspended and resumed. */
#ifndef KABE_PRINT_H
#define KABE_PRINT_H

#include "machine/draw.h"

/* The modes up to 0x80 are also the bits of REG_TEXT_STYLE. */
enum {
    TEXT_PADDED = 0x02,
    TEXT_WIDE = 0x04,
    TEXT_TALL = 0x08,
    TEXT_SOLID = 0x10,
    TEXT_INVERTED = 0x20,
    TEXT_DOTTED = 0x40, /* Every other row and column of enlarged text is left out. */
    TEXT_CUSTOM_FONT = 0x80,
    TEXT_UNDERLINED = 0x100,
    TEXT_HOLLOW = 0x200,
    TEXT_WRAPPED = 0x400,
    TEXT_STRIPED =
        0x800 /* Every other row is left out, or every other column if it is only wide. */
};

typedef struct {
    int modes;
    int width, wide_width, height, tab; /* each -1 for the font's own */
    Pixel offset;
    int background;
    int outline;        /* one bit for each of a pixel's eight neighbours */
    int outline_colour; /* -1 for the pen's */
} TextStyle;

typedef struct {
    /* For the caller to read */
    Pixel reach;     /* the right and bottom edges of what has been printed */
    int wait;        /* frames to let pass before going on; the caller counts them down */
    int32_t missing; /* the first character that had no glyph, or 0 */

    TextStyle style;
    bool utf8, scrolls, ends_line;
    bool is_tall; /* The text has kanji or Hangul, so its lines are higher. */
    size_t next;  /* in the text */
    int repeats;  /* how many more times to print the next character */
    int delay;    /* frames after each character */
    Pixel cursor, home;
    int line_height; /* of the tallest character on this line so far */
    int last_width;
    int wrap_edge;
    bool decorating;
    Pixel decoration; /* from the cursor */
} Printer;

/* Starts at a position, or with NULL at the text cursor, from where the screen may scroll. */
void print_begin(const Machine *machine, Printer *printer, const Pixel *at, bool utf8);
/* Prints some more of the text, and returns true when it is finished. Give it the same text each
 * time. */
bool print_some(Machine *machine, Printer *printer, const char *text, size_t size);

#endif
