#include "machine/ram.h"

#include <assert.h>

/* Memory is mapped in blocks of one picture, so a range is handled in pieces within blocks. */

static int room_after(unsigned address)
{
    return PICTURE_BYTES - address % PICTURE_BYTES;
}

static int room_before(unsigned end)
{
    return (end - 1) % PICTURE_BYTES + 1;
}

static void copy_piece(Machine *machine, unsigned to, unsigned from, int size)
{
    assert(size <= room_after(to) && size <= room_after(from));
    memmove(machine->ram + ram_index(machine, to), machine->ram + ram_index(machine, from), size);
}

void ram_copy(Machine *machine, unsigned to, unsigned from, int size)
{
    size = clamp_int(size, 0, MEM_SIZE);
    machine->cycles += size;
    bool from_the_end = (uint16_t)(to - from) < size;
    for (int piece; size > 0; size -= piece) {
        if (from_the_end) {
            piece = min_int(size, min_int(room_before(to + size), room_before(from + size)));
            copy_piece(machine, to + size - piece, from + size - piece, piece);
        } else {
            piece = min_int(size, min_int(room_after(to), room_after(from)));
            copy_piece(machine, to, from, piece);
            to += piece;
            from += piece;
        }
    }
}

void ram_fill(Machine *machine, unsigned to, int value, int size)
{
    size = clamp_int(size, 0, MEM_SIZE);
    machine->cycles += size / 2;
    for (int piece; size > 0; size -= piece, to += piece) {
        piece = min_int(size, room_after(to));
        memset(machine->ram + ram_index(machine, to), value & 0xff, piece);
    }
}
