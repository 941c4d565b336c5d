/* What stat(0) answers: the memory that a cart holds once its garbage is gone. */
#include "script/vm/state.h"

enum { BYTES_SEARCHED_FREELY = 32 << 20 };

/* A full collection takes time in proportion to the heap. Once a frame has spent its allowance on
 * them, they are spaced ever further apart. The spacing counts calls and not garbage, because the
 * amount of garbage differs from run to run. */
size_t script_collect_and_count(lua_State *L)
{
    MemoryQueries *queries = &script_of(L)->memory_queries;
    if (queries->frame != context_of(L)->frame)
        *queries = (MemoryQueries){.frame = context_of(L)->frame};
    uint64_t call = queries->calls++;
    if (queries->bytes_searched > BYTES_SEARCHED_FREELY && call < queries->next_collecting_call)
        return queries->last_answer;
    lua_gc(L, LUA_GCCOLLECT);
    const Heap *heap = script_of(L)->heap;
    queries->last_answer = heap_limit(heap) - heap_room(heap);
    queries->bytes_searched += queries->last_answer;
    queries->next_collecting_call = call + call / 4 + 1;
    return queries->last_answer;
}
