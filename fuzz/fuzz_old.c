#include "packing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_packing(data, size, old_code_unpack, old_code_pack);
    return 0;
}
