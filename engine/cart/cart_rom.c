#include <assert.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/cart_packed.h"
#include "cart/packed_code.h"

enum { TRIMMED_ZEROS = 4 };

static bool has_mark(Span bytes, const char *mark)
{
    return bytes.size >= 4 && memcmp(bytes.at, mark, 4) == 0;
}

static bool is_compressed(Span code)
{
    return has_mark(code, PXA_MARK) || has_mark(code, OLD_MARK);
}

/* PICO-8 loads a file that fits in the code's room as code alone. */
static bool is_code_alone(Span file)
{
    return file.size <= PACKED_ROOM;
}

bool rom_recognise(Span file)
{
    if (is_code_alone(file))
        return is_compressed(file);
    Span code = span_after(file, ROM_SIZE);
    if (file.size < PACKED_CART_SIZE)
        return is_compressed(code);
    if (file.size != PACKED_CART_SIZE && file.size != PACKED_CART_SIZE + PACKED_TRAILER_SIZE)
        return false;
    /* Plain code is followed by zeros, which no text has in pairs. */
    return is_compressed(code) || (code.at[PACKED_ROOM - 1] == 0 && code.at[PACKED_ROOM - 2] == 0);
}

bool rom_can_be_short(Span file)
{
    /* Plain code cannot start with a control character, and a cart's data is never text. */
    if (is_code_alone(file))
        return file.size && ((uint8_t)file.at[0] >= ' ' || span_space(file) || file.at[0] == '\n');
    return file.size < PACKED_CART_SIZE && text_is_binary(file);
}

/* PICO-8 0.1.8 to 0.1.12 ended the code with one of these lines, so that older versions could
 * run it. PICO-8 removes the line on loading. */
static void drop_60_fps_shim(Buffer *code)
{
    static const char *const shims[] = {
        "if(_update60)_update=function()_update60()_update60()end",
        "if(_update60)_update=function()_update60()_update_buttons()_update60()end"};
    for (size_t i = 0; i < COUNT_OF(shims); i++) {
        size_t size = strlen(shims[i]);
        if (code->size >= size && strcmp(code->data + code->size - size, shims[i]) == 0)
            buffer_truncate(code, code->size - size);
    }
}

static bool unpack(Span packed, Buffer *code)
{
    bool whole = true;
    if (has_mark(packed, PXA_MARK))
        whole = pxa_unpack(packed, code);
    else if (has_mark(packed, OLD_MARK))
        whole = old_code_unpack(packed, code);
    else
        buffer_append(code, packed.at, packed.size);
    buffer_truncate(code, strlen(buffer_text(code)));
    if (!has_mark(packed, PXA_MARK))
        drop_60_fps_shim(code);
    return whole && !code->failed;
}

bool rom_read(Cart *cart, Span file, KabeMessage *error)
{
    assert(cart->code.text.size == 0);
    cart->form = CART_ROM;
    if (file.size > PACKED_CART_SIZE)
        cart->version = (uint8_t)file.at[PACKED_CART_SIZE];
    char padded[PACKED_CART_SIZE] = {0};
    if (!is_code_alone(file)) {
        memcpy(padded, file.at, file.size < sizeof padded ? file.size : sizeof padded);
        memcpy(cart->rom, padded, ROM_SIZE);
        /* Compressed code may end in a few zeros that were trimmed. If it needs more than that,
         * the file was cut short. */
        size_t size = span_after(file, ROM_SIZE).size + TRIMMED_ZEROS;
        file = (Span){padded + ROM_SIZE, size < PACKED_ROOM ? size : PACKED_ROOM};
    }
    Buffer code = {0};
    bool whole = unpack(file, &code);
    source_mark(&cart->code, cart->path, 1);
    buffer_put(&code, '\n');
    for (Span rest = span_of(&code), line; span_take_line(&rest, &line, false);) {
        p8scii_to_utf8(&cart->code.text, line.at, line.size);
        buffer_put(&cart->code.text, '\n');
    }
    buffer_free(&code);
    if (whole && !cart->code.text.failed)
        return true;
    message_fail(error, cart->path, 0, "the cart's compressed code is damaged");
    message_set_fix(error, "Get the original file again, and do not open it in an image editor.");
    return false;
}

/* The code as P8SCII, without the newline that ends its last line. */
static bool spell_code(const Cart *cart, Buffer *code, KabeMessage *error)
{
    Span text = span_of(&cart->code.text);
    for (size_t at = 0, size; at < text.size; at += size) {
        int character;
        size = p8scii_decode(text.at + at, text.size - at, &character);
        if (character <= 0) {
            message_fail(
                error, "", 0,
                "PICO-8 has no such character, so only a .p8 file or a folder can hold it");
            source_point(&cart->code, at, size, error);
            return false;
        }
        if (character != '\n' || at + 1 < text.size)
            buffer_put(code, character);
    }
    if (code->size > PACKED_CHARACTERS)
        return message_fail(error, cart->path, 0,
                            "the code has %zu characters, and this form of cart holds %d",
                            code->size, PACKED_CHARACTERS);
    return true;
}

bool rom_write(const Cart *cart, CodePacking packing, Buffer *out, KabeMessage *error)
{
    Buffer code = {0}, packed = {0};
    bool done = spell_code(cart, &code, error);
    if (done && packing == PACK_PXA)
        pxa_pack(span_of(&code), &packed);
    else if (done && packing == PACK_OLD)
        old_code_pack(span_of(&code), &packed);
    else
        buffer_append(&packed, code.data, code.size);
    if (packing != PACK_PXA) /* Two zeros end the other kinds. */
        packed_put_size(&packed, 0);
    if (done && packed.size > PACKED_ROOM)
        done = message_fail(
            error, cart->path, 0,
            packing == PACK_PLAIN
                ? "the code takes %zu bytes uncompressed, and this form of cart has room for %d"
                : "the code takes %zu bytes compressed, and this form of cart has room for %d",
            packed.size, PACKED_ROOM);
    char *bytes = done ? buffer_extend(out, PACKED_CART_SIZE) : NULL;
    if (bytes) {
        memset(bytes, 0, PACKED_CART_SIZE);
        memcpy(bytes, cart->rom, ROM_SIZE);
        memcpy(bytes + ROM_SIZE, buffer_text(&packed), packed.size);
    }
    out->failed |= code.failed || packed.failed;
    buffer_free(&code);
    buffer_free(&packed);
    return done;
}
