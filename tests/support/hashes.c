#include "hashes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "play.h"

static uint8_t bytes[3 * KABE_WIDTH * KABE_HEIGHT];

void hashes_add_picture(HashRow *row, const uint32_t *pixels)
{
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(pixels[i / 3] >> (16 - i % 3 * 8));
    row->picture = crc32(row->picture, bytes, sizeof bytes);
}

void hashes_add_sound(HashRow *row, const int16_t *samples, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++)
        bytes[i] = (uint8_t)((uint16_t)samples[i / 2] >> i % 2 * 8);
    row->sound = crc32(row->sound, bytes, (unsigned)(2 * count));
}

void hashes_check(void (*play_row)(HashRow *row))
{
    Buffer table = read_project_file("tests/sameness/hashes.txt");
    int rows = 0, wrong = 0;
    for (char *line = strtok(table.data, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '#')
            continue;
        char cart[128], input[128], now[512];
        int end = 0;
        assert_int_equal(sscanf(line, "%127s %127s%n", cart, input, &end), 2);
        HashRow row = {.frames = (int)strtol(line + end, NULL, 10)};
        snprintf(row.cart, sizeof row.cart, "%s/%s", KABE_SOURCE_DIR, cart);
        snprintf(row.input, sizeof row.input, "%s/%s", KABE_SOURCE_DIR, input);
        play_row(&row);
        snprintf(now, sizeof now, "%-28s %-26s %5d %08lx %08lx", cart, input, row.frames,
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
