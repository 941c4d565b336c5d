/* Lua's patterns, matched in a way that the timeout can stop. */
#ifndef KABE_PATTERN_H
#define KABE_PATTERN_H

#include "script/vm/state.h"

enum { CAPTURES_MAX = 32 };

typedef struct {
    const char *start;
    size_t size;
    bool is_position;
} Capture;

/* Fill in the first five fields. */
typedef struct {
    lua_State *L;
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* without a leading ^ */
    int capture_count;
    uint32_t unclosed; /* a bit for each capture */
    Capture captures[CAPTURES_MAX];
} Matcher;

/* Where a match that starts exactly at `at` ends, or NULL. Raises if the pattern is malformed. */
const char *pattern_match(Matcher *matcher, const char *at);

#endif
