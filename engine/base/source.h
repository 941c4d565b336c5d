/* A cart's code as one text, remembering the file and line that each line came from. */
#ifndef KABE_SOURCE_H
#define KABE_SOURCE_H

#include "base/buffer.h"
#include "kabe.h"

typedef enum {
    DIALECT_PICO8, /* PICO-8's language, with 16.16 numbers and P8SCII strings */
    DIALECT_LUA    /* Lua 5.4 and the shorthand, with Lua's numbers and UTF-8 strings */
} Dialect;

/* Start from {0}. Neither buffer holds pointers, so both can be copied as bytes. */
typedef struct {
    Buffer text;    /* UTF-8, with PICO-8's glyphs in their Unicode spellings */
    Buffer origins; /* Only source.c reads this. */
} Source;

typedef struct {
    const char *file; /* lives as long as the source is unchanged */
    int line;
} Place;

/* Says that the text appended from now on starts at this line of this file. */
void source_mark(Source *source, const char *file, int line);
Place source_place(const Source *source, size_t offset);
/* The same for offsets that never go back, in one pass over the text. Start the walk from {0}. */
typedef struct {
    size_t offset, origin;
    Place place;
} SourceWalk;
Place source_walk_to(const Source *source, SourceWalk *walk, size_t offset);
/* Where a line of the whole text starts, counting from 1. */
size_t source_line_offset(const Source *source, int line);
/* Sets the message's file, line and excerpt, and marks `size` bytes from `offset` (0: no mark). */
void source_point(const Source *source, size_t offset, size_t size, KabeMessage *message);
bool source_copy(Source *to, const Source *from);
void source_free(Source *source);

#endif
