/* What the debugger and the profiler know about a chunk's lines. A map lies outside the Lua heap,
 * so that making one changes nothing for the cart. */
#ifndef KABE_CODE_MAP_H
#define KABE_CODE_MAP_H

#include "base/span.h"
#include "script/vm/chunk.h"

typedef struct {
    double own, total; /* of the function that starts on the line */
    uint64_t calls, last_sample;
    int dearest_line;
    double here; /* of the line itself */
} LineCosts;

/* One line of the chunk's whole text, includes and all. */
typedef struct {
    uint32_t offset;
    Place place;
    int statement;  /* the first line of the statement that it is part of, or 0 */
    int function;   /* the first line of the innermost function round it, or 0 */
    int name;       /* where `names` has that of the function that starts here, or 0 */
    bool is_header; /* A named function starts here. */
    bool has_inner; /* A function starts here, and so does one of its statements. */
    bool has_loop;  /* A loop starts here. */
    bool has_breakpoint;
    LineCosts costs;
} MapLine;

typedef struct CodeMap CodeMap;
struct CodeMap {
    CodeMap *next;
    const Chunk *chunk; /* NULL until it is matched with one again */
    Source source;
    Buffer line_sources, names;
    Buffer compiled; /* an int for each compiled line: its line, negated after a block */
    MapLine *lines;  /* Line 0 stands for the top level. */
    int line_count;
    bool knows_breakpoints;
};

/* Where a call is. */
typedef struct {
    CodeMap *map; /* NULL outside the cart's own code */
    int line, function, compiled_line;
    bool is_after_block; /* It is in the jump or the return that ends a block. */
} CodeSpot;

/* Finds or makes a chunk's map. NULL for a line from the prompt, or when memory runs out. */
CodeMap *code_map_of(CodeMap **maps, const Chunk *chunk, Dialect dialect);
/* Call it whenever the heap may hold other chunks. */
void code_maps_unmatch(CodeMap *maps);
void code_maps_free(CodeMap **maps);

/* For a call that lua_getinfo's "Sl" has described. */
CodeSpot code_map_spot(CodeMap **maps, const Script *script, const lua_Debug *call);
/* The first line of the statement that is running at the spot, or 0 between statements. */
int code_map_statement(CodeSpot spot);
/* The name of the function that starts on this line. */
const char *code_map_function_name(const CodeMap *map, int line);
/* The map's line for this line of a file, or 0. The file may be named from the cart's folder. */
int code_map_find(const CodeMap *map, const char *cart, const char *file, int line);
/* The statement at which a breakpoint on this line stops, or 0. */
int code_map_stopping_line(const CodeMap *map, int line);
Span code_map_text(const CodeMap *map, int line);

#endif
