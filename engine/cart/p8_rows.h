/* The rows of digits in which a .p8 file keeps a cart's data. */
#ifndef KABE_P8_ROWS_H
#define KABE_P8_ROWS_H

#include "cart/cart.h"

/* In the order in which PICO-8 writes them. */
typedef enum {
    SECTION_LUA,
    SECTION_GFX,
    SECTION_LABEL,
    SECTION_GFF,
    SECTION_MAP,
    SECTION_SFX,
    SECTION_MUSIC,
    SECTION_OTHER,
    SECTION_NONE /* before the first heading */
} Section;

typedef struct {
    const char *heading;
    int digits, rows;
} SectionShape;

enum { ROW_DIGITS_MAX = 256 };

extern const SectionShape p8_section_shapes[SECTION_OTHER];

/* `data` is the label for SECTION_LABEL, and otherwise the ROM. A digit is a number, not a
 * character. The map may have 64 rows, of which the last 32 share the sprites' memory. */
void p8_row_store(Section section, int row, const uint8_t *digits, uint8_t *data);
void p8_row_fetch(Section section, int row, const uint8_t *data, uint8_t *digits);
bool p8_row_equal(Section section, int row, const uint8_t *a, const uint8_t *b);
/* Appends a row as text, without a newline. */
void p8_row_format(Section section, int row, const uint8_t *data, Buffer *out);

#endif
