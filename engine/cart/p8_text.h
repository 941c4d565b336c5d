/* The .p8 format: code and data as text, in sections. */
#ifndef KABE_P8_TEXT_H
#define KABE_P8_TEXT_H

#include "base/plain_text.h"
#include "cart/p8_rows.h"

/* Goes through a file line by line. Start from {.rest = text, .section = SECTION_NONE}. */
typedef struct {
    Span rest, line;
    Section section;
    bool lone_cr;
    int number;      /* of the line, from 1 */
    bool is_heading; /* the line starts `section` */
    int row;         /* the row of data that the line holds, or -1 */

    int rows_seen;
    bool indented, fenced;
} P8Walk;

/* Moves to the next line. False at the end of the cart, which may be a closing Markdown fence. */
bool p8_walk(P8Walk *walk);

/* These take text from text_read(). */

bool p8_recognise(Span text);
/* The code, and the line on which it starts. */
Span p8_code(Span text, int *line);
/* Reads everything but the code into a cart made by cart_init(). */
bool p8_read_data(Cart *cart, const KabeHost *host, const char *name, Span text,
                  KabeMessage *error);

/* Appends a whole .p8 file. `code` ends in a newline, or is empty. */
void p8_write(const Cart *cart, Span code, Buffer *out);
/* Appends `file`, as it is on the disk, changing only the rows of `section` that differ in `rom`.
 */
bool p8_rewrite(const uint8_t *rom, Section section, const char *name, Span file, Buffer *out,
                KabeMessage *error);

#endif
