#include "play/attached_game.h"

#include <string.h>
#include <zlib.h>

#define MARK_TEXT "kabe game 1\n"

enum {
    NUMBER_SIZE = 4,
    TEXT_START = 2 * NUMBER_SIZE,
    MARK_SIZE = TEXT_START + sizeof MARK_TEXT - 1
};
enum { LONGEST_SIGNATURE = 64 << 10 };

static uint32_t checksum_of(Span bytes)
{
    return (uint32_t)crc32_z(0, (const Bytef *)bytes.at, bytes.size);
}

static void put_number(Buffer *out, uint32_t number)
{
    for (int i = 0; i < NUMBER_SIZE; i++)
        buffer_put(out, (int)(number >> 8 * i & 0xff));
}

static uint32_t number_at(const char *bytes)
{
    uint32_t number = 0;
    for (int i = 0; i < NUMBER_SIZE; i++)
        number |= (uint32_t)(uint8_t)bytes[i] << 8 * i;
    return number;
}

void attached_game_put(Buffer *program, Span packed)
{
    buffer_append(program, packed.at, packed.size);
    put_number(program, (uint32_t)packed.size);
    put_number(program, checksum_of(packed));
    buffer_puts(program, MARK_TEXT);
}

bool attached_game_find(Span program, Span *packed)
{
    for (size_t after = 0; after <= LONGEST_SIGNATURE && after + MARK_SIZE <= program.size;
         after++) {
        size_t before = program.size - after - MARK_SIZE;
        const char *mark = program.at + before;
        if (memcmp(mark + TEXT_START, MARK_TEXT, MARK_SIZE - TEXT_START) != 0)
            continue;
        size_t size = number_at(mark);
        if (size > before)
            return false;
        *packed = (Span){mark - size, size};
        return checksum_of(*packed) == number_at(mark + NUMBER_SIZE);
    }
    return false;
}
