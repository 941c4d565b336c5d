/* Rewind, replay and the prompt, on real files; and the window's controllers and dropped files. */
#define _XOPEN_SOURCE 700

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "console/console.h"
#include "play/demos.h"
#include "play/timeline.h"
#include "ports/sdl/sdl.h"
#include "studio/overlay.h"
#include "studio/panel.h"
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
    Live live;
    RunOptions options;
    CollisionTrace trace;
} Bench;

static Bench *start(const char *cart)
{
    Bench *bench = calloc(1, sizeof *bench);
    bench->options = options_default(cart);
    bench->options.has_seed = true;
    bench->options.headless =
        true; /* keeps no pictures for a GIF, which would be most of the work */
    bench->options.record = "played.input";
    bench->options.timeout = 0;
    assert_true(session_open(&bench->live.session, &bench->options, NULL));
    bench->live.session.trace = &bench->trace;
    live_restart(&bench->live);
    assert_int_equal(bench->live.session.status, KABE_RUNNING);
    return bench;
}

static void finish(Bench *bench)
{
    live_close(&bench->live);
    free(bench);
}

static KabeInput input_at(int frame)
{
    Dice dice = {(uint64_t)frame / 7 + 1};
    return (KabeInput){.buttons = {dice_bits(&dice) >> 8 & 63}};
}

static void play_until(Live *live, int frame)
{
    while (live->session.frame < frame) {
        KabeInput input = input_at(live->session.frame + 1);
        assert_true(live_step(live, &input));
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
static uint64_t fingerprint(const Live *live)
{
    size_t count;
    const int16_t *samples = kabe_samples(live->session.kabe, &count);
    return mix(mix(0, live->session.kabe->state.machine.ram, MEM_SIZE), samples, 2 * count);
}

static void assert_value(Live *live, const char *code, const char *value)
{
    Buffer shown = {0};
    KabeMessage error;
    assert_true(live_evaluate(live, code, &shown, &error));
    assert_string_equal(buffer_text(&shown), value);
    buffer_free(&shown);
}

static void check_rewind(const char *cart, int length)
{
    enum { BACK = 300 };
    uint64_t seen[BACK + 1];
    Bench *bench = start(cart);
    Live *live = &bench->live;
    for (int i = 0; i <= BACK; i++) {
        play_until(live, length - BACK + i);
        seen[i] = fingerprint(live);
    }
    assert_int_equal(history_start(&live->history), 0);
    assert_true(history_bytes(&live->history) <= HISTORY_BYTES);
    for (int i = BACK, stride = 1; i > 0; stride = min_int(stride + 1, i)) {
        assert_true(live_rewind(live, stride));
        i -= stride;
        assert_true(fingerprint(live) == seen[i]);
    }
    for (int i = 0; i <= BACK; i++) {
        play_until(live, length - BACK + i);
        assert_true(fingerprint(live) == seen[i]);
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
    while (bench->live.session.frame < 2400) {
        play_until(&bench->live, bench->live.session.frame + 1);
        assert_true(history_bytes(&bench->live.history) <= HISTORY_BYTES);
    }
    assert_true(live_rewind(&bench->live, 1800));
    assert_value(&bench->live, "n", "600");
    finish(bench);
}

static void an_error_rewinds_and_an_assignment_survives_it(void **state)
{
    (void)state;
    save("fuse.lua", "", "n, limit = 0, 20 function _update() n += 1 assert(n < limit) end");
    Bench *bench = start("fuse.lua");
    Live *live = &bench->live;
    play_until(live, 20);
    assert_true(session_has_error(&live->session));
    assert_true(live_rewind(live, 1));
    assert_value(live, "n", "19");
    assert_value(live, "limit = 99", "");
    play_until(live, 22);
    assert_true(live_rewind(live, 3));
    assert_value(live, "limit", "99");
    assert_true(live_rewind(live, 1));
    assert_value(live, "limit", "20");
    assert_true(live_rewind(live, 1000));
    assert_false(live_rewind(live, 1));
    finish(bench);
}

static void replay(Live *live)
{
    live_replay(live);
    while (live_is_replaying(live))
        live_catch_up(live, 1);
}

static void a_replay_has_the_same_input_seed_and_saved_data(void **state)
{
    (void)state;
    static const char code[] = "cartdata('runs') found = dget(0) dset(0, found + 1) sum = 0\n"
                               "function _update() sum += gain * (btn() + flr(rnd(9))) end";
    save("sum.lua", "gain = 1\n", code);
    Bench *bench = start("sum.lua");
    Live *live = &bench->live;
    bench->options.has_seed = bench->options.headless = false;
    live_restart(live);
    play_until(live, 100);
    Buffer doubled = {0};
    KabeMessage error;
    assert_true(live_evaluate(live, "2 * sum", &doubled, &error));

    save("sum.lua", "gain = 2\n", code);
    replay(live);
    assert_int_equal(live->session.frame, 100);
    assert_value(live, "sum", doubled.data);
    assert_value(live, "found", "0");

    live_restart(live);
    live_step(live, &(KabeInput){0});
    assert_value(live, "found", "1");
    replay(live); /* nothing was pressed since the restart, so it is the run before that */
    assert_value(live, "sum", doubled.data);
    buffer_free(&doubled);
    finish(bench);
}

static void the_overlay_and_the_prompt_change_nothing(void **state)
{
    (void)state;
    save("fall.lua", "",
         "fset(1, 0, true) mset(2, 5, 1) p = {x = 16, y = 0, dy = 3}\n"
         "function _update() boxmove(p) p.dy = 3 pset(rnd(128), 0, 7) end");
    Bench *plain = start("fall.lua"), *watched = start("fall.lua");
    plain->live.session.trace = NULL;
    Canvas picture = {0};
    assert_true(canvas_resize(&picture, 4 * KABE_WIDTH, 4 * KABE_HEIGHT));
    for (int frame = 1; frame <= 20; frame++) {
        play_until(&plain->live, frame);
        play_until(&watched->live, frame);
        canvas_fill(&picture, picture.clip, 0);
        overlay_mark(&picture, watched->live.session.kabe, &watched->trace, 100, 100);
        assert_value(&watched->live, "rnd(1) < 1 and not cls(5)", "true");
        assert_true(fingerprint(&plain->live) == fingerprint(&watched->live));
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

/* SDL's functions that only a test needs. */
#define LOAD_SDL(name)                                                                             \
    __typeof__(SDL_##name) *name; /* NOLINT(bugprone-macro-parentheses) */                         \
    *(void **)&(name) = dlsym(dlopen(KABE_SDL_NAME, RTLD_NOW), "SDL_" #name)

static void ignore_event(Screen *screen, const UiEvent *event)
{
    (void)screen;
    (void)event;
}

static void draw_nothing(Screen *screen, Canvas *canvas)
{
    (void)screen;
    canvas_fill(canvas, canvas->clip, 0);
}

static KabeInput next_frame(Window *window)
{
    KabeInput input;
    window_refresh(window,
                   &(Screen){ignore_event, NULL, draw_nothing, .min_width = 1, .min_height = 1});
    window_take_input(window, &input);
    return input;
}

static void controllers_come_and_go(void **state)
{
    (void)state;
    Window *window = window_open(1, false, "");
    assert_non_null(window);
    LOAD_SDL(JoystickAttachVirtual);
    LOAD_SDL(JoystickDetachVirtual);
    LOAD_SDL(JoystickOpen);
    LOAD_SDL(JoystickSetVirtualButton);
    LOAD_SDL(JoystickSetVirtualAxis);
    next_frame(window);
    int first = JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0);
    int second = JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0);
    next_frame(window);
    JoystickSetVirtualButton(JoystickOpen(first), SDL_CONTROLLER_BUTTON_A, 1);
    JoystickSetVirtualButton(JoystickOpen(first), SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    JoystickSetVirtualAxis(JoystickOpen(second), SDL_CONTROLLER_AXIS_LEFTX, -30000);
    KabeInput input = next_frame(window);
    assert_int_equal(input.buttons[first], KABE_O | KABE_UP);
    assert_int_equal(input.buttons[second], KABE_LEFT);
    JoystickDetachVirtual(first);
    input = next_frame(window);
    assert_int_equal(input.buttons[first], 0);
    assert_int_equal(input.buttons[second], KABE_LEFT);
    window_close(window);
}

static void a_dropped_cart_runs(void **state)
{
    (void)state;
    save("first.lua", "", "function _draw() end");
    save("dropped.lua", "", "extcmd('shutdown')");
    Window *window = window_open(1, false, "");
    LOAD_SDL(PushEvent);
    __typeof__(SDL_strdup) *copy;
    *(void **)&copy = dlsym(dlopen(KABE_SDL_NAME, RTLD_NOW), "SDL_strdup");
    PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = copy("dropped.lua")}});
    RunOptions options = options_default("first.lua");
    options.frames = 5;
    assert_int_equal(play_in_window(window, &options, NULL, true).outcome, SCREEN_LEAVE);
    window_close(window);
}

/* SDL leaves this in the system's D-Bus library. */
KABE_API const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus";
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

int main(void)
{
    char folder[] = "/tmp/kabe-test-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    setenv("XDG_DATA_HOME", folder, 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_and_playing_on_gives_the_same_frames),
        cmocka_unit_test(each_bundled_game_rewinds_thirty_seconds_within_the_budget),
        cmocka_unit_test(a_large_changing_heap_is_kept_less_often_not_less_long),
        cmocka_unit_test(an_error_rewinds_and_an_assignment_survives_it),
        cmocka_unit_test(a_replay_has_the_same_input_seed_and_saved_data),
        cmocka_unit_test(the_overlay_and_the_prompt_change_nothing),
        cmocka_unit_test(controllers_come_and_go),
        cmocka_unit_test(a_dropped_cart_runs),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed;
}
