/* Lua's heap, by itself and as a cart sees it. */
#include <stdlib.h>
#include <string.h>

#include "play.h"
#include "script/vm/heap.h"

typedef struct {
    uint8_t *bytes;
    size_t size;
    uint8_t fill;
} Block;

static void resize_block(Heap *heap, Block *block, size_t size, uint8_t fill)
{
    uint8_t *bytes = heap_allocate(heap, block->bytes, block->size, size);
    assert_true(bytes || size == 0);
    assert_int_equal((uintptr_t)bytes % 8, 0);
    for (size_t i = 0; i < size && i < block->size; i++)
        if (bytes[i] != block->fill)
            fail_msg("byte %zu of a block of %zu changed", i, block->size);
    if (size) {
        assert_true(bytes + size <= (uint8_t *)heap + heap_extent(heap));
        memset(bytes, fill, size);
    }
    *block = (Block){bytes, size, fill};
}

static void the_heap_keeps_blocks_apart_and_reuses_them(void **state)
{
    (void)state;
    static const int scales[] = {0, 0, 24, 64, 300, 300, 2000, 40000};
    Dice dice = {6};
    Block blocks[500] = {0};
    Heap *heap = heap_create(64 << 20);
    for (int i = 0; i < 60000; i++) {
        Block *block = &blocks[dice_between(&dice, 0, COUNT_OF(blocks) - 1)];
        int size = dice_between(&dice, 0, scales[dice_between(&dice, 0, COUNT_OF(scales) - 1)]);
        resize_block(heap, block, block->size, block->fill);
        resize_block(heap, block, (size_t)size, (uint8_t)i);
    }
    assert_in_range(heap_extent(heap), 1, 6 << 20); /* about 1.3 MiB is in use at any time */
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        resize_block(heap, &blocks[i], 0, 0);
    assert_null(heap_allocate(heap, NULL, 0, heap_limit(heap) + 1));
    assert_null(heap_allocate(heap, NULL, 0, SIZE_MAX));
    assert_non_null(heap_allocate(heap, NULL, 0, heap_limit(heap)));
    assert_null(heap_allocate(heap, NULL, 0, 1));
    free(heap);
}

static void freed_small_blocks_serve_every_other_size(void **state)
{
    (void)state;
    enum { LIMIT = 2 << 20, HELD = LIMIT / 2, SMALLEST = 16 };
    Block *blocks = calloc(HELD / SMALLEST, sizeof *blocks);
    assert_non_null(blocks);
    Heap *heap = heap_create(LIMIT);
    for (size_t size = SMALLEST; size <= 320; size += 8) {
        size_t count = HELD / size;
        for (size_t i = 0; i < count; i++)
            resize_block(heap, &blocks[i], size, (uint8_t)i);
        assert_in_range(heap_extent(heap), HELD, 2 * HELD);
        for (size_t i = 0; i < count; i++) {
            resize_block(heap, &blocks[i], size, blocks[i].fill);
            resize_block(heap, &blocks[i], 0, 0);
        }
    }
    assert_non_null(heap_allocate(heap, NULL, 0, LIMIT));
    free(heap);
    free(blocks);
}

static Play *play_in_heap(int mebibytes, const char *code)
{
    Play *play = play_create_with((KabeHost){0}, &(KabeOptions){.heap_mebibytes = mebibytes});
    assert_true(play_load_code(play, DIALECT_LUA, code));
    return play;
}

static void a_snapshot_is_right_while_blocks_change_their_size(void **state)
{
    (void)state;
    Play *play = play_in_heap(2, "local kept, length = {}, 20\n"
                                 "function _update()\n"
                                 "  local t, pad = {}, ('x'):rep(length)\n"
                                 "  for i = 1, 7e5 // (length + 50) do t[i] = pad .. i end\n"
                                 "  add(kept, rnd(t)) length += 8\n"
                                 "  printh(table.concat(kept):gsub('x', '') .. '')\n"
                                 "end");
    assert_true(play_frames(play, 8));
    size_t size = kabe_snapshot(play->kabe, NULL, 0);
    void *snapshot = malloc(size);
    kabe_snapshot(play->kabe, snapshot, size);
    buffer_free(&play->printed);
    assert_true(play_frames(play, 16));
    Buffer first = play->printed;
    play->printed = (Buffer){0};
    assert_true(kabe_restore(play->kabe, snapshot, size));
    assert_true(play_frames(play, 16));
    assert_string_equal(first.data, play->printed.data);
    buffer_free(&first);
    free(snapshot);
    play_destroy(play);
}

static void the_heaps_size_is_a_choice(void **state)
{
    (void)state;
    static const char holds_70_mib[] = "t = {}\nfor i = 1, 70 do t[i] = ('x'):rep(2^20) end";
    Play *play = play_in_heap(1, holds_70_mib);
    assert_false(play_frames(play, 1));
    assert_contains(play->error.data, "test.lua:2: out of memory: a cart may use 1 MiB");
    assert_true(play_load_code(play, DIALECT_PICO8, "function _draw() cls(rnd(16)) end"));
    assert_true(play_frames(play, 3));
    play_destroy(play);
    play = play_in_heap(0, holds_70_mib);
    assert_false(play_frames(play, 1));
    assert_contains(play->error.data, "a cart may use 64 MiB");
    play_destroy(play);
    play = play_in_heap(512, holds_70_mib);
    assert_true(play_frames(play, 1));
    play_destroy(play);
    assert_null(kabe_create_with(NULL, &(KabeOptions){.heap_mebibytes = -1}));
    assert_null(kabe_create_with(NULL, &(KabeOptions){.heap_mebibytes = 513}));
}

static void code_that_does_not_fit_the_heap_is_refused(void **state)
{
    (void)state;
    Buffer code = {0};
    for (int i = 0; i < 30000; i++)
        buffer_printf(&code, "x = 'a text that is different each time, %d'\n", i);
    Play *play = play_create_with((KabeHost){0}, &(KabeOptions){.heap_mebibytes = 1});
    assert_false(play_load_code(play, DIALECT_LUA, code.data));
    assert_contains(play->error.data, "memory");
    play_destroy(play);
    buffer_free(&code);
}

static void stat_0_counts_no_garbage_and_stays_cheap(void **state)
{
    (void)state;
    Play *play = play_in_heap(0, "local before, big = stat(0), ('x'):rep(2^20)\n"
                                 "assert(stat(0) > before + 1000) big = nil\n"
                                 "assert(stat(0) < before + 10)\n"
                                 "local collections, t = 0, {}\n"
                                 "local function count() collections += 1\n"
                                 "  setmetatable({}, {__gc = count}) end count()\n"
                                 "for i = 1, 65000 do stat(0) end\n"
                                 "assert(collections < 2000)\n"
                                 "while stat(0) < 2048 do add(t, {}) end\n"
                                 "flip() t = nil\n"
                                 "assert(stat(0) < before + 10) printh('done')");
    play_frames(play, 2);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), "done\n");
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heap_keeps_blocks_apart_and_reuses_them),
        cmocka_unit_test(freed_small_blocks_serve_every_other_size),
        cmocka_unit_test(a_snapshot_is_right_while_blocks_change_their_size),
        cmocka_unit_test(the_heaps_size_is_a_choice),
        cmocka_unit_test(code_that_does_not_fit_the_heap_is_refused),
        cmocka_unit_test(stat_0_counts_no_garbage_and_stays_cheap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
