/* Compiled pieces of the cart, and the way back from their lines to the author's. */
#ifndef KABE_CHUNK_H
#define KABE_CHUNK_H

#include "lang/lang.h"
#include "script/vm/state.h"

/* What Lua calls the files of runtime/. */
#define RUNTIME_CHUNK "[kabe]"
/* The name of a line from the prompt, as a chunk and as a file. */
#define PROMPT_FILE "prompt"

/* Lives in the Lua heap, buffers and all. */
struct Chunk {
    Chunk *next;
    char name[LUA_IDSIZE]; /* as Lua writes it before an error */
    Source source;
    Buffer line_sources;
};

typedef struct {
    const Chunk *chunk; /* NULL for nowhere */
    int line;           /* of the compiled code */
} Site;

/* Compiles the code and pushes it as a function. A NULL name is for the cart's main code. */
bool chunk_load(lua_State *L, const Source *code, const char *name, KabeMessage *error);

/* The source behind a site: an operation, or with size 0 just somewhere on the right line. */
SourceRange site_source_range(Site site);
/* Where the call described by lua_getinfo's "Sl" is, if it is in the cart. */
Site site_of_call(const Script *script, const lua_Debug *call);
/* The innermost place in the cart's own code on this thread's stack. */
Site site_of_thread(lua_State *thread);
/* Reads the `name:line: ` before an error's text, and moves past it. */
Site site_from_text(const Script *script, const char **text);

#endif
