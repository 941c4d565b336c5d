/* The shapes of the tools' font. */
#ifndef KABE_TYPEFACE_H
#define KABE_TYPEFACE_H

#include "base/base.h"

/* Two rows for a capital's accent, seven for the capital, and two below the line. */
enum { LETTER_ROWS = 11 };

typedef struct {
    uint16_t rows[LETTER_ROWS]; /* the lowest bit is the leftmost pixel */
    int advance;
} Letterform;

/* A box for a character that the font lacks. */
Letterform typeface_letter(int32_t code);

#endif
