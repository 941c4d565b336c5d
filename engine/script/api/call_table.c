#include "script/api/call_table.h"

enum { FOR_PICO8 = DOC_PICO8, FOR_LUA = DOC_LUA, FOR_BOTH = DOC_PICO8 | DOC_LUA };

#define GROUP(title) {.summary = (title)},
#define CALL(name, function, ...) {#name, __VA_ARGS__},
#define CALL_ELSEWHERE(name, ...) {#name, __VA_ARGS__},

const CallDoc call_docs[] = {
#include "script/api/callbacks.def"
#include "script/api/calls.def"
    {0}};
