/* What every fuzz target shares. */
#ifndef KABE_FUZZING_H
#define KABE_FUZZING_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A property that must hold for every input. */
#define REQUIRE(condition) require((condition), #condition)

static inline void require(bool holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
}

static inline bool same_bytes(const Buffer *buffer, const void *bytes, size_t size)
{
    return buffer->size == size && (!size || memcmp(buffer->data, bytes, size) == 0);
}

#endif
