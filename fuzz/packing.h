/* The body of the two targets for compressed code. */
#ifndef KABE_FUZZ_PACKING_H
#define KABE_FUZZ_PACKING_H

#include "cart/packed_code.h"
#include "fuzzing.h"

/* Unpacks the bytes as they are; then takes their start as code, which must survive packing. */
static inline void check_packing(const uint8_t *data, size_t size, bool (*unpack)(Span, Buffer *),
                                 void (*pack)(Span, Buffer *))
{
    Buffer code = {0}, packed = {0}, again = {0};
    if (unpack((Span){(const char *)data, size}, &code))
        REQUIRE(code.size <= PACKED_CHARACTERS);
    buffer_truncate(&code, 0);
    for (size_t i = 0; i < size && i < 300; i++)
        buffer_put(&code, data[i] ? data[i] : ' ');
    pack(span_of(&code), &packed);
    REQUIRE(unpack(span_of(&packed), &again));
    REQUIRE(same_bytes(&again, code.data, code.size));
    buffer_free(&code);
    buffer_free(&packed);
    buffer_free(&again);
}

#endif
