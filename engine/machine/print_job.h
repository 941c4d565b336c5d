/* What print.c, which lays text out, shares with print_codes.c, which obeys control codes. */
#ifndef KABE_PRINT_JOB_H
#define KABE_PRINT_JOB_H

#include "machine/glyph.h"

enum { FIRST_PRINTABLE = 16 };

typedef struct {
    Machine *machine;
    Printer *printer;
    Surface surface;
    const char *text;
    size_t size;
} PrintJob;

/* Draws at the cursor and moves it on. */
void print_glyph(PrintJob *job, const Glyph *glyph);
void print_newline(PrintJob *job);
void print_tab(PrintJob *job);

/* Obeys a character below FIRST_PRINTABLE, and takes its parameters from the text. */
void print_control_code(PrintJob *job, int code);

#endif
