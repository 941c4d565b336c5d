/* Types into the middle of a file of 10,000 lines, in the whole studio at 1280x720 but without a
 * display, and prints the processor time from each key to its finished picture.
 *   cmake --build build --target bench_typing && build/tests/bench_typing */
#include <stdio.h>
#include <time.h>

#include "ports/null/null.h"
#include "studio/studio.h"

enum { LINES = 10000, ROUNDS = 10, FRAMES_A_KEY = 7, PAUSE_FRAMES = 180, MOST_SAMPLES = 8192 };

typedef struct {
    double ms[MOST_SAMPLES];
    int count;
} Samples;

static Studio *studio;
static Samples keys, between, pauses;

/* Returns the milliseconds that the event, which may be NULL, and the next frame take. */
static double show_frame(const UiEvent *event)
{
    StudioFrame frame;
    clock_t began = clock();
    if (event)
        studio_event(studio, event);
    if (null_system.now < studio_due(studio))
        null_system.now = studio_due(studio);
    studio_frame(studio, null_system.now, 1280, 720, &frame);
    return (double)(clock() - began) * 1000 / CLOCKS_PER_SEC;
}

static void type(const char *text)
{
    for (; *text; text++) {
        char letter[] = {*text, 0};
        UiEvent key = {*text == '\r' ? UI_KEY_DOWN : UI_TEXT, *text, .text = letter};
        keys.ms[keys.count++] = show_frame(&key);
        for (int i = 1; i < FRAMES_A_KEY; i++)
            between.ms[between.count++] = show_frame(NULL);
    }
}

/* The longest frame of a pause is the one that looks for errors and hints. */
static void pause_typing(void)
{
    double longest = 0;
    for (int i = 0; i < PAUSE_FRAMES; i++) {
        double ms = show_frame(NULL);
        longest = ms > longest ? ms : longest;
    }
    pauses.ms[pauses.count++] = longest;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, Samples *samples)
{
    int count = samples->count;
    qsort(samples->ms, (size_t)count, sizeof(double), compare);
    printf("  %-16s median %5.1f, 99%% %5.1f, most %5.1f ms (of %d)\n", name,
           samples->ms[count / 2], samples->ms[count - 1 - count / 100], samples->ms[count - 1],
           count);
    samples->count = 0;
}

static void measure(const char *cart)
{
    Buffer code = {0};
    for (int i = 0; i < LINES / 5; i++)
        buffer_printf(&code,
                      "function move_%d(hero, speed)\n  local x = hero.x + speed * %d -- a step\n"
                      "  if x > 120 then print(\"edge\", x, hero.y, 7) end\n"
                      "  return mid(0, x, 127)\nend\n",
                      i, i % 9);
    platform_write(cart, code.data, code.size);
    studio = studio_open(&(StudioOptions){.mode = STUDIO_EDIT, .run = run_options_default(cart)});
    show_frame(NULL);
    show_frame(&(UiEvent){UI_KEY_DOWN, .key = KEY_F4});
    show_frame(&(UiEvent){UI_KEY_DOWN, 'g', .ctrl = true});
    show_frame(&(UiEvent){.type = UI_KEY_UP});
    type("5002\r");
    for (int round = 0; round < ROUNDS; round++) {
        type("circfill(hero.x, hero.y, move_12(hero, speed), 8)\r");
        pause_typing();
    }
    printf("%s, %d lines, %zu KiB\n", cart, LINES, code.size >> 10);
    report("a key", &keys);
    report("between keys", &between);
    report("after a pause", &pauses);
    studio_close(studio);
    buffer_free(&code);
}

int main(void)
{
    measure("big.lua");
    measure("big.p8");
    return 0;
}
