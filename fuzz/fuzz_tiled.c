/* Any bytes as a map.tmx, which is also every tileset and template that it names. */
#include "cart/cart_assets.h"
#include "cart/map_objects.h"
#include "fuzzing.h"

static KabeRead read_same(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    (void)use, (void)path;
    const Span *bytes = user;
    file->size = bytes->size;
    file->bytes = memcpy(malloc(bytes->size + 1), bytes->at, bytes->size);
    return KABE_READ_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Span bytes = {(const char *)data, size};
    KabeHost host = {.user = &bytes, .read = read_same};
    Cart cart;
    KabeMessage error = {0};
    cart_init(&cart);
    REQUIRE(tiled_map_read(&cart, &host, "map.tmx", bytes, &error) || error.text[0]);
    int depth = 0;
    Span rest = span_of(&cart.objects);
    for (MapField field; map_field_take(&rest, &field);)
        depth += (field.kind == MAP_FIELD_TABLE) - (field.kind == MAP_FIELD_END);
    REQUIRE(depth == 0);
    cart_free(&cart);
    return 0;
}
