/* Any bytes as a cart. What follows a byte 0xfe is every other file that the cart asks for. */
#include "cart/cart_parts.h"
#include "fuzzing.h"

static KabeRead read_other(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    const Buffer *other = user;
    if (!other->size || (use == KABE_FILE_BESIDE && !path_ends_with(path, ".csv")))
        return KABE_READ_MISSING;
    file->size = other->size;
    file->bytes = memcpy(malloc(other->size), other->data, other->size);
    return KABE_READ_OK;
}

/* Saving changes nothing, and an edit is saved or refused. */
static void check_part(const Cart *cart, CartPart part, const void *file, size_t size)
{
    uint8_t rom[ROM_SIZE];
    memcpy(rom, cart->rom, ROM_SIZE);
    KabeMessage error = {0};
    Buffer out = {0};
    REQUIRE(cart_part_rewrite(cart, part, file, size, rom, &out, &error));
    REQUIRE(same_bytes(&out, file, size));
    buffer_truncate(&out, 0);
    rom[cart_part_shapes[part].address + size * 37 % cart_part_shapes[part].size] ^= 0x11;
    REQUIRE(cart_part_rewrite(cart, part, file, size, rom, &out, &error) || error.text[0]);
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *split = size > 2 ? memchr(data + 2, 0xfe, size - 2) : NULL;
    size_t cart_size = split ? (size_t)(split - data) : size;
    Buffer other = {0};
    if (split)
        buffer_append(&other, split + 1, size - cart_size - 1);
    KabeHost host = {.user = &other, .read = read_other};
    Cart cart;
    KabeMessage error = {0};
    if (!cart_load_bytes(&cart, &host, size % 2 ? "cart.p8" : "cart.lua", data, cart_size, &error))
        REQUIRE(error.file[0] && error.text[0]);
    else if (cart.form == CART_P8)
        check_part(&cart, (CartPart)(size % PART_COUNT), data, cart_size);
    else if (cart.has_map_csv)
        check_part(&cart, PART_MAP, other.data, other.size);
    cart_free(&cart);
    buffer_free(&other);
    return 0;
}
