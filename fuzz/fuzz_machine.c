/* Turns bytes into a cart that pokes the machine's state and makes its calls with any arguments. No
 * such cart may fail. With KABE_FUZZ_SHOW set, the cart is printed. */
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "fuzzing.h"
#include "kabe.h"

typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool pico8;
    Buffer code;
} Writer;

static unsigned take(Writer *writer, int count)
{
    unsigned value = 0;
    for (; count > 0 && writer->left > 0; count--, writer->left--)
        value = value << 8 | *writer->bytes++;
    return value;
}

static void write_string(Writer *writer)
{
    buffer_put(&writer->code, '"');
    for (unsigned size = take(writer, 1) % 48; size > 0; size--)
        buffer_printf(&writer->code, "\\%03u", take(writer, 1));
    buffer_put(&writer->code, '"');
}

static void write_argument(Writer *writer)
{
    /* The last five are for .lua carts only. */
    static const char *const odd[] = {
        "nil",         "true",   "false",     "{}",       "{1,[0]=200,[-3.5]=4,x=9}",
        "print",       "'12.5'", "'0b11'",    "32767.99", "-32768",
        "32767+32767", "0x1800", "0x1f8c.a5", "1/0",      "-1/0",
        "0/0",         "1e9",    "-1e300",    "1e-300",   "1 << 63",
        "2^31"};
    Buffer *code = &writer->code;
    unsigned kind = take(writer, 1);
    if (kind < 128) {
        buffer_printf(code, "%d", (int)kind * 2 - 60 + (int)kind / 4 % 2);
    } else if (kind < 176) {
        buffer_printf(code, "%d", (int)kind % 16);
    } else if (kind < 192) {
        buffer_printf(code, "%.3f", (int8_t)take(writer, 1) / 8.0);
    } else if (kind < 216) {
        buffer_printf(code, "%.5f", (int32_t)take(writer, 4) / 65536.0);
    } else if (kind < 248) {
        buffer_puts(code, odd[take(writer, 1) % (COUNT_OF(odd) - (writer->pico8 ? 5 : 0))]);
    } else {
        write_string(writer);
    }
}

static void write_call(Writer *writer, const char *name, bool starts_with_text)
{
    buffer_printf(&writer->code, "%s(", name);
    if (starts_with_text)
        write_string(writer);
    for (unsigned i = 0, count = take(writer, 1) % 12; i < count; i++) {
        if (i > 0 || starts_with_text)
            buffer_put(&writer->code, ',');
        write_argument(writer);
    }
    buffer_puts(&writer->code, ")\n");
}

static void write_poke(Writer *writer, unsigned base)
{
    unsigned address = base + take(writer, 1) % 128;
    buffer_printf(&writer->code, "poke(%u,%u)\n", address, take(writer, 1));
}

static void write_statement(Writer *writer)
{
    static const char *const calls[] = {
        "cls",   "pset",     "pget",  "line",     "rect", "rectfill", "rrect", "rrectfill",
        "circ",  "circfill", "oval",  "ovalfill", "spr",  "sspr",     "sget",  "sset",
        "fget",  "fset",     "color", "camera",   "clip", "pal",      "palt",  "fillp",
        "print", "cursor",   "map",   "mget",     "mset", "tline",    "peek",  "peek2",
        "peek4", "poke",     "poke2", "poke4",    "stat", "memcpy",   "reset", "memset",
        "sfx",   "music",    "btn",   "btnp",     "flip"};
    unsigned kind = take(writer, 1) % 64;
    if (kind < COUNT_OF(calls))
        write_call(writer, calls[kind], false);
    else if (kind < 50)
        write_call(writer, "print", true);
    else if (kind < 52)
        write_poke(writer, 0x5600);
    else if (kind < 53)
        buffer_printf(&writer->code, "memset(0,%u,0x5f00)\n", take(writer, 1));
    else
        write_poke(writer, 0x5f00);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_FRAMES = 4 };
    Writer writer = {.bytes = data, .left = size};
    writer.pico8 = take(&writer, 1) % 2;
    buffer_puts(&writer.code, writer.pico8 ? "pico-8 cartridge\nversion 42\n__lua__\n" : "");
    buffer_puts(&writer.code, "memset(0,0x21,0x3000)\n");
    while (writer.left > 0)
        write_statement(&writer);
    if (getenv("KABE_FUZZ_SHOW"))
        fputs(writer.code.data, stderr);

    static Kabe *kabe; /* kept, as the sanitiser takes long over a new one's heap */
    kabe = kabe ? kabe : kabe_create(NULL);
    kabe_load_bytes(kabe, writer.pico8 ? "fuzz.p8" : "fuzz.lua", writer.code.data, writer.code.size,
                    1);
    KabeStatus status = KABE_RUNNING;
    for (int frame = 0; frame < MOST_FRAMES && status == KABE_RUNNING; frame++)
        status = kabe_step(kabe, NULL);
    if (kabe_error(kabe)) {
        fprintf(stderr, "line %d: %s\n", kabe_error(kabe)->line, kabe_error(kabe)->text);
        abort();
    }
    uint32_t pixels[KABE_WIDTH * KABE_HEIGHT];
    if (size % 8 == 0) /* it costs more than most carts do */
        kabe_pixels(kabe, pixels);
    buffer_free(&writer.code);
    return 0;
}
