/* FNV-1a. The names of stored files and the checks in drafts are made from these values, so they
 * must never change. */
#ifndef KABE_HASH_H
#define KABE_HASH_H

#include "base/base.h"

static inline uint32_t hash_fnv32(const void *bytes, size_t size)
{
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x01000193;
    return hash;
}

static inline uint64_t hash_fnv64(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

#endif
