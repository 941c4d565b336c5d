/* Plays each row of hashes.txt, and prints the rows that come out otherwise. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "play.h"
#include "play/session.h"

typedef struct {
    char cart[128], input[128];
    int frames;
    unsigned long picture, sound;
} Row;

static void hash_frame(Row *row, const Kabe *kabe)
{
    static uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    static uint8_t bytes[3 * COUNT_OF(pixels)];
    kabe_pixels(kabe, pixels);
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(pixels[i / 3] >> (16 - i % 3 * 8));
    row->picture = crc32(row->picture, bytes, sizeof bytes);
    size_t count;
    const int16_t *samples = kabe_samples(kabe, &count);
    for (size_t i = 0; i < 2 * count; i++)
        bytes[i] = (uint8_t)((uint16_t)samples[i / 2] >> i % 2 * 8);
    row->sound = crc32(row->sound, bytes, (unsigned)(2 * count));
}

static void play_row(Row *row)
{
    char cart[512], input[512];
    snprintf(cart, sizeof cart, "%s/%s", KABE_SOURCE_DIR, row->cart);
    snprintf(input, sizeof input, "%s/%s", KABE_SOURCE_DIR, row->input);
    RunOptions options = {.cart = cart, .input = input, .headless = true};
    Session session;
    assert_true(session_open(&session, &options, NULL) && session_restart(&session));
    while (session.frame < row->frames) {
        KabeInput held = recording_input(&session.script, session.frame + 1);
        session_step(&session, &held);
        hash_frame(row, session.kabe);
    }
    assert_int_equal(session_close(&session), 0);
}

static void frames_and_sound_are_as_listed(void **state)
{
    (void)state;
    Buffer table = read_project_file("tests/sameness/hashes.txt");
    int rows = 0, wrong = 0;
    for (char *line = strtok(table.data, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '#')
            continue;
        Row row = {0};
        char now[512];
        int end = 0;
        assert_int_equal(sscanf(line, "%127s %127s%n", row.cart, row.input, &end), 2);
        row.frames = (int)strtol(line + end, NULL, 10);
        play_row(&row);
        snprintf(now, sizeof now, "%-28s %-26s %5d %08lx %08lx", row.cart, row.input, row.frames,
                 row.picture, row.sound);
        if (strcmp(now, line) != 0)
            print_message("listed: %s\nplayed: %s\n", line, now);
        wrong += strcmp(now, line) != 0;
        rows++;
    }
    buffer_free(&table);
    assert_true(rows > 0);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_and_sound_are_as_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
