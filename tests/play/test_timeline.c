/* Rewind, replay and the prompt. */
#include <stdlib.h>
#include <string.h>

#include "kabe_debug.h"
#include "play/demos.h"
#include "play/timeline.h"
#include "ports/null/null.h"
#include "studio/overlay.h"
#include "testing.h"

static const char closures_and_coroutines[] =
    "local function counter() local n = 0 return function() n += 1 return n end end\n"
    "local tick, sparks = counter(), {}\n"
    "local walker = cocreate(function()\n"
    "  local x = 64\n"
    "  while true do x += btn(1) and 1 or btn(0) and -1 or 0 yield(x) end\n"
    "end)\n"
    "poke(0x3200, 33, 14, 40, 14) poke(0x3241, 9)\n"
    "function _update60()\n"
    "  local _, x = coresume(walker)\n"
    "  if btnp(4) then sfx(0) end\n"
    "  add(sparks, {x = x, y = rnd(128), born = tick()})\n"
    "  if #sparks > 40 then deli(sparks, 1) end\n"
    "end\n"
    "function _draw() cls() for s in all(sparks) do circ(s.x, s.y, 2, s.born) end end\n";

static void save(const char *path, const char *before, const char *text)
{
    Buffer file = {0};
    buffer_printf(&file, "%s%s", before, text);
    assert_null(platform_write(path, file.data, file.size));
    buffer_free(&file);
}

typedef struct {
    Timeline timeline;
    RunOptions options;
} Bench;

static Bench *start(const char *cart)
{
    Bench *bench = calloc(1, sizeof *bench);
    bench->options = run_options_default(cart);
    bench->options.has_seed = true;
    /* A headless run keeps no pictures for a GIF, which would be most of the work. */
    bench->options.headless = true;
    bench->options.record = "played.input";
    bench->options.timeout = 0;
    assert_true(session_open(&bench->timeline.session, &bench->options, NULL));
    assert_true(kabe_debug_trace_collision(bench->timeline.session.kabe, true));
    timeline_restart(&bench->timeline);
    assert_int_equal(bench->timeline.session.status, KABE_RUNNING);
    return bench;
}

static void finish(Bench *bench)
{
    timeline_close(&bench->timeline);
    free(bench);
}

static KabeInput input_at(int frame)
{
    Dice dice = {(uint64_t)frame / 7 + 1};
    return (KabeInput){.buttons = {dice_bits(&dice) >> 8 & 63}};
}

static void play_until(Timeline *timeline, int frame)
{
    while (timeline->session.frame < frame) {
        KabeInput input = input_at(timeline->session.frame + 1);
        assert_true(timeline_step(timeline, &input));
    }
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at + sizeof hash <= size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = ((hash ^ word) * 0x9e3779b97f4a7c15U) ^ hash >> 29;
    }
    return hash;
}

/* Of all the memory, and so the picture, and of the sound. */
static uint64_t fingerprint(const Timeline *timeline)
{
    size_t count;
    const int16_t *samples = kabe_samples(timeline->session.kabe, &count);
    return mix(mix(0, kabe_debug_memory(timeline->session.kabe), KABE_MEMORY_SIZE), samples,
               2 * count);
}

static void assert_value(Timeline *timeline, const char *code, const char *value)
{
    char *shown;
    KabeMessage error;
    assert_true(timeline_evaluate(timeline, code, &shown, &error));
    assert_string_equal(shown ? shown : "", value);
    free(shown);
}

static void check_rewind(const char *cart, int length)
{
    enum { BACK = 300 };
    uint64_t seen[BACK + 1];
    Bench *bench = start(cart);
    Timeline *timeline = &bench->timeline;
    for (int i = 0; i <= BACK; i++) {
        play_until(timeline, length - BACK + i);
        seen[i] = fingerprint(timeline);
    }
    assert_int_equal(history_start(&timeline->history), 0);
    assert_true(history_bytes(&timeline->history) <= HISTORY_BYTES);
    for (int i = BACK, stride = 1; i > 0; stride = min_int(stride + 1, i)) {
        assert_true(timeline_rewind(timeline, stride));
        i -= stride;
        assert_true(fingerprint(timeline) == seen[i]);
    }
    for (int i = 0; i <= BACK; i++) {
        play_until(timeline, length - BACK + i);
        assert_true(fingerprint(timeline) == seen[i]);
    }
    finish(bench);
}

static void rewinding_and_playing_on_gives_the_same_frames(void **state)
{
    (void)state;
    save("sparks.lua", "", closures_and_coroutines);
    save("sparks.p8", "pico-8 cartridge\nversion 42\n__lua__\n", closures_and_coroutines);
    check_rewind("sparks.lua", 350);
    check_rewind("sparks.p8", 350);
}

static void each_bundled_game_rewinds_thirty_seconds_within_the_budget(void **state)
{
    (void)state;
    Demo demo;
    for (int i = 0; demo_at(i, &demo); i++)
        check_rewind(demo.name, 30 * 60);
}

static void a_large_changing_heap_is_kept_less_often_not_less_long(void **state)
{
    (void)state;
    save("large.lua", "",
         "big, n = {}, 0\n"
         "function _update60() n += 1 big[n % 8] = string.rep(chr(n % 250 + 1), 100000) end");
    Bench *bench = start("large.lua");
    while (bench->timeline.session.frame < 2400) {
        play_until(&bench->timeline, bench->timeline.session.frame + 1);
        assert_true(history_bytes(&bench->timeline.history) <= HISTORY_BYTES);
    }
    assert_true(timeline_rewind(&bench->timeline, 1800));
    assert_value(&bench->timeline, "n", "600");
    finish(bench);
}

static void an_error_rewinds_and_an_assignment_survives_it(void **state)
{
    (void)state;
    save("fuse.lua", "", "n, limit = 0, 20 function _update() n += 1 assert(n < limit) end");
    Bench *bench = start("fuse.lua");
    Timeline *timeline = &bench->timeline;
    play_until(timeline, 20);
    assert_true(session_has_error(&timeline->session));
    assert_true(timeline_rewind(timeline, 1));
    assert_value(timeline, "n", "19");
    assert_value(timeline, "limit = 99", "");
    play_until(timeline, 22);
    assert_true(timeline_rewind(timeline, 3));
    assert_value(timeline, "limit", "99");
    assert_true(timeline_rewind(timeline, 1));
    assert_value(timeline, "limit", "20");
    assert_true(timeline_rewind(timeline, 1000));
    assert_false(timeline_rewind(timeline, 1));
    finish(bench);
}

static void replay(Timeline *timeline)
{
    timeline_replay(timeline);
    while (timeline_is_replaying(timeline))
        timeline_catch_up(timeline, 1);
}

static void a_replay_has_the_same_input_seed_and_saved_data(void **state)
{
    (void)state;
    static const char code[] = "cartdata('runs') found = dget(0) dset(0, found + 1) sum = 0\n"
                               "function _update() sum += gain * (btn() + flr(rnd(9))) end";
    save("sum.lua", "gain = 1\n", code);
    Bench *bench = start("sum.lua");
    Timeline *timeline = &bench->timeline;
    bench->options.has_seed = bench->options.headless = false;
    timeline_restart(timeline);
    play_until(timeline, 100);
    char *doubled;
    KabeMessage error;
    assert_true(timeline_evaluate(timeline, "2 * sum", &doubled, &error));

    save("sum.lua", "gain = 2\n", code);
    replay(timeline);
    assert_int_equal(timeline->session.frame, 100);
    assert_value(timeline, "sum", doubled);
    assert_value(timeline, "found", "0");

    timeline_restart(timeline);
    timeline_step(timeline, &(KabeInput){0});
    assert_value(timeline, "found", "1");
    replay(timeline); /* nothing was pressed since the restart, so it is the run before that */
    assert_value(timeline, "sum", doubled);
    free(doubled);
    finish(bench);
}

static void the_overlay_and_the_prompt_change_nothing(void **state)
{
    (void)state;
    save("fall.lua", "",
         "fset(1, 0, true) mset(2, 5, 1) p = {x = 16, y = 0, dy = 3}\n"
         "function _update() boxmove(p) p.dy = 3 pset(rnd(128), 0, 7) end");
    Bench *plain = start("fall.lua"), *watched = start("fall.lua");
    kabe_debug_trace_collision(plain->timeline.session.kabe, false);
    Canvas picture = {0};
    assert_true(canvas_resize(&picture, 4 * KABE_WIDTH, 4 * KABE_HEIGHT));
    for (int frame = 1; frame <= 20; frame++) {
        play_until(&plain->timeline, frame);
        play_until(&watched->timeline, frame);
        canvas_fill(&picture, picture.clip, 0);
        overlay_mark(&picture, watched->timeline.session.kabe, 100, 100);
        assert_value(&watched->timeline, "rnd(1) < 1 and not cls(5)", "true");
        assert_true(fingerprint(&plain->timeline) == fingerprint(&watched->timeline));
    }
    const Colour *column = picture.pixels + 4 * 18;
    size_t row = picture.width;
    assert_int_equal(column[(4 * 40 - 1) * row], 0xffff40); /* the box's foot is in contact */
    assert_true(column[4 * 45 * row] >> 16 > 0);            /* with a wall, in red */
    assert_int_equal(column[4 * 60 * row], 0);
    canvas_free(&picture);
    finish(plain);
    finish(watched);
}

static void the_prompt_has_a_pico8_cart_compiled_again(void **state)
{
    (void)state;
    save("sum.p8", "__lua__\n",
         "gain=1 sum=0 function twice(x) return x*2 end\n"
         "function _update() sum+=gain*twice(1) poke(0x4300,sum,rnd(99)) end");
    Bench *bench = start("sum.p8");
    Timeline *timeline = &bench->timeline;
    play_until(timeline, 50);
    assert_false(kabe_debug_cart_state(timeline->session.kabe).takes_assignments);
    uint64_t before = fingerprint(timeline);
    assert_value(timeline, "twice(sum)", "200");
    assert_int_equal(timeline->session.frame, 50);
    assert_true(fingerprint(timeline) == before);
    assert_value(timeline, "gain=0.25", "");
    play_until(timeline, 52);
    assert_value(timeline, "sum", "101");
    assert_true(timeline_rewind(timeline, 12));
    assert_value(timeline, "sum", "80");
    finish(bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_and_playing_on_gives_the_same_frames),
        cmocka_unit_test(each_bundled_game_rewinds_thirty_seconds_within_the_budget),
        cmocka_unit_test(a_large_changing_heap_is_kept_less_often_not_less_long),
        cmocka_unit_test(an_error_rewinds_and_an_assignment_survives_it),
        cmocka_unit_test(a_replay_has_the_same_input_seed_and_saved_data),
        cmocka_unit_test(the_prompt_has_a_pico8_cart_compiled_again),
        cmocka_unit_test(the_overlay_and_the_prompt_change_nothing),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    null_reset();
    return failed;
}
