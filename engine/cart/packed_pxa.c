/* The compression of PICO-8 since 0.2.0: a stream of bits, the lowest of each byte first.
 *
 *   1  n ones, 0, 4+n bits       a character, by its rank among those most recently used
 *   0  11, 5 bits  | 10, 10 bits | 0, 15 bits
 *                                a copy from that far back, less one; then its length, less three,
 *                                as a sum of 3-bit parts that ends with one below 7
 *   0  10, ten zeros             plain bytes, up to a zero byte
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "cart/packed_code.h"

enum { SHORTEST = 3, DISTANCE_CLASSES = 3 };

static const int distance_bits[DISTANCE_CLASSES] = {5, 10, 15};

typedef struct {
    uint8_t order[256];
} Recent;

static void recent_init(Recent *recent)
{
    for (int i = 0; i < 256; i++)
        recent->order[i] = (uint8_t)i;
}

static int recent_rank(const Recent *recent, char character)
{
    return (int)((const uint8_t *)memchr(recent->order, character, 256) - recent->order);
}

/* Moves the character of this rank to the front, and returns it. */
static int recent_use(Recent *recent, int rank)
{
    uint8_t character = recent->order[rank];
    memmove(recent->order + 1, recent->order, (size_t)rank);
    return recent->order[0] = character;
}

static int first_rank(int ones)
{
    return 16 * ((1 << ones) - 1);
}

static int ones_for_rank(int rank)
{
    int ones = 0;
    while (rank >= first_rank(ones + 1))
        ones++;
    return ones;
}

/* Reading */

typedef struct {
    Span bytes;
    size_t at; /* in bits; past the end, they read as zero */
} BitReader;

static int take_bits(BitReader *reader, int count)
{
    int value = 0;
    for (int i = 0; i < count; i++, reader->at++)
        if (reader->at / 8 < reader->bytes.size)
            value |= ((uint8_t)reader->bytes.at[reader->at / 8] >> reader->at % 8 & 1) << i;
    return value;
}

static bool unpack_character(BitReader *reader, Recent *recent, Buffer *code)
{
    int ones = 0;
    while (ones < 5 && take_bits(reader, 1))
        ones++;
    int rank = first_rank(ones) + take_bits(reader, 4 + ones);
    if (rank < 256)
        buffer_put(code, recent_use(recent, rank));
    return rank < 256;
}

static bool unpack_run(BitReader *reader, Buffer *code)
{
    int bits = !take_bits(reader, 1) ? 15 : take_bits(reader, 1) ? 5 : 10;
    size_t distance = (size_t)take_bits(reader, bits) + 1, count = SHORTEST;
    if (bits == 10 && distance == 1) {
        for (int byte; (byte = take_bits(reader, 8));)
            buffer_put(code, byte);
        return true;
    }
    for (int part = 7; part == 7; count += (size_t)part)
        part = take_bits(reader, 3);
    return packed_repeat(code, distance, count);
}

bool pxa_unpack(Span packed, Buffer *code)
{
    if (packed.size < PACKED_HEADER)
        return false;
    size_t size = packed_size_at(packed, 4), end = packed_size_at(packed, 6);
    BitReader reader = {{packed.at, end < packed.size ? end : packed.size}, PACKED_HEADER * 8UL};
    Recent recent;
    recent_init(&recent);
    while (code->size < size) {
        bool done = take_bits(&reader, 1) ? unpack_character(&reader, &recent, code)
                                          : unpack_run(&reader, code);
        if (!done || code->failed || reader.at > reader.bytes.size * 8)
            return false;
    }
    buffer_truncate(code, size);
    return true;
}

/* Writing. Carts are often within bytes of the limit, so this seeks the cheapest path through the
 * code, where a greedy choice would not fit what PICO-8 did. */

enum {
    AS_CHARACTER = 0,
    AS_PLAIN = -1,
    PLAIN_OPENING = 13,
    HASH_SIZE = 1 << 14,
    CANDIDATES = 2000, /* earlier places tried for each match */
    LONG_MATCH = 200   /* one this long is taken without weighing others */
};

/* The cheapest way found to reach one place in the code. */
typedef struct {
    int cost, from, distance; /* in bits; the previous step; a distance or AS_... */
    int next;                 /* the following step on the chosen path */
    int same_hash;            /* the last earlier place that starts alike, or -1 */
    Recent recent;
} PackStep;

typedef struct {
    Span code;
    PackStep *steps;
    int latest[HASH_SIZE];
} Packing;

static int distance_class(int distance)
{
    return (distance > 1 << distance_bits[0]) + (distance > 1 << distance_bits[1]);
}

static int copy_cost(int distance, int count)
{
    static const int opening[DISTANCE_CLASSES] = {8, 13, 17};
    return opening[distance_class(distance)] + 3 * ((count - SHORTEST) / 7 + 1);
}

static void offer(PackStep *steps, int from, int to, int distance, int bits)
{
    int cost = steps[from].cost + bits;
    if (!steps[to].cost || cost < steps[to].cost) {
        steps[to].cost = cost;
        steps[to].from = from;
        steps[to].distance = distance;
    }
}

static void index_place(Packing *packing, int at)
{
    const uint8_t *text = (const uint8_t *)packing->code.at + at;
    packing->steps[at].same_hash = -1;
    if (at + SHORTEST > (int)packing->code.size)
        return;
    int *latest = &packing->latest[(text[0] * 1089 + text[1] * 33 + text[2]) % HASH_SIZE];
    packing->steps[at].same_hash = *latest - 1;
    *latest = at + 1;
}

/* Nearer matches come first and cost less, so only lengths not yet reached are offered. */
static int offer_copies(Packing *packing, int at)
{
    const char *text = packing->code.at;
    int longest = SHORTEST - 1, room = (int)packing->code.size - at;
    int earlier = packing->steps[at].same_hash;
    for (int tried = 0; tried < CANDIDATES && earlier >= 0 && at - earlier < 1 << 15; tried++) {
        int count = 0, distance = at - earlier;
        if (longest < room && text[earlier + longest] == text[at + longest])
            while (count < room && text[earlier + count] == text[at + count])
                count++;
        while (longest < count) {
            longest++;
            offer(packing->steps, at, at + longest, distance, copy_cost(distance, longest));
        }
        earlier = packing->steps[earlier].same_hash;
    }
    return longest;
}

static void find_path(Packing *packing)
{
    PackStep *steps = packing->steps;
    int size = (int)packing->code.size, plain_from = 0, resume = 0;
    recent_init(&steps[0].recent);
    for (int at = 0; at < size; at++) {
        index_place(packing, at);
        if (at < resume)
            continue;
        PackStep *step = &steps[at];
        step->recent = steps[step->from].recent;
        if (at && step->distance == AS_CHARACTER)
            recent_use(&step->recent, recent_rank(&step->recent, packing->code.at[at - 1]));
        int rank = recent_rank(&step->recent, packing->code.at[at]);
        offer(steps, at, at + 1, AS_CHARACTER, 6 + 2 * ones_for_rank(rank));
        if (step->cost <= steps[plain_from].cost + 8 * (at - plain_from))
            plain_from = at;
        offer(steps, plain_from, at + 1, AS_PLAIN, PLAIN_OPENING + 8 * (at + 2 - plain_from));
        int longest = offer_copies(packing, at);
        if (longest >= LONG_MATCH)
            resume = at + longest;
    }
    for (int at = size; at > 0; at = steps[at].from)
        steps[steps[at].from].next = at;
}

typedef struct {
    Buffer *out;
    int used; /* bits of the last byte */
} BitWriter;

static void put_bits(BitWriter *writer, int value, int count)
{
    for (int i = 0; i < count; i++, writer->used = (writer->used + 1) % 8) {
        if (!writer->used)
            buffer_put(writer->out, 0);
        if (!writer->out->failed && (value >> i & 1))
            ((uint8_t *)writer->out->data)[writer->out->size - 1] |= 1 << writer->used;
    }
}

static void put_character(BitWriter *writer, int rank)
{
    int ones = ones_for_rank(rank);
    put_bits(writer, (2 << ones) - 1, ones + 2);
    put_bits(writer, rank - first_rank(ones), 4 + ones);
}

static void put_plain(BitWriter *writer, const char *text, int count)
{
    put_bits(writer, 2, PLAIN_OPENING);
    for (int i = 0; i < count; i++)
        put_bits(writer, (uint8_t)text[i], 8);
    put_bits(writer, 0, 8);
}

static void put_copy(BitWriter *writer, int distance, int count)
{
    int bits = distance_bits[distance_class(distance)];
    put_bits(writer, bits == 5 ? 6 : bits == 10 ? 2 : 0, bits == 15 ? 2 : 3);
    put_bits(writer, distance - 1, bits);
    for (count -= SHORTEST; count >= 0; count -= 7)
        put_bits(writer, min_int(count, 7), 3);
}

static void put_path(const Packing *packing, Buffer *packed)
{
    const PackStep *steps = packing->steps;
    const char *text = packing->code.at;
    int size = (int)packing->code.size;
    buffer_append(packed, PXA_MARK, 4);
    packed_put_size(packed, packing->code.size);
    packed_put_size(packed, PACKED_HEADER + ((size_t)steps[size].cost + 7) / 8);
    BitWriter writer = {packed, 0};
    for (int at = 0; at < size; at = steps[at].next) {
        int distance = steps[steps[at].next].distance, count = steps[at].next - at;
        if (distance == AS_CHARACTER)
            put_character(&writer, recent_rank(&steps[at].recent, text[at]));
        else if (distance == AS_PLAIN)
            put_plain(&writer, text + at, count);
        else
            put_copy(&writer, distance, count);
    }
}

void pxa_pack(Span code, Buffer *packed)
{
    assert(code.size <= PACKED_CHARACTERS && packed->size == 0);
    Packing *packing = calloc(1, sizeof *packing);
    PackStep *steps = calloc(code.size + 1, sizeof *steps);
    if (packing && steps) {
        packing->code = code;
        packing->steps = steps;
        find_path(packing);
        put_path(packing, packed);
    } else {
        packed->failed = true;
    }
    free(steps);
    free(packing);
}
