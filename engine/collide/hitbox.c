/* Products of two coordinates need 128 bits, which C11 and 32-bit compilers lack. */
#include "collide/hitbox.h"

#include <assert.h>

typedef struct {
    uint64_t high, low;
} WideProduct;

static WideProduct multiply(uint64_t a, uint64_t b)
{
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * b_high + (uint32_t)first;
    return (WideProduct){a_high * b_high + (first >> 32) + (second >> 32), a * b};
}

/* Long division, for a quotient that fits. */
static uint64_t divide(WideProduct value, uint64_t divisor, uint64_t *remainder)
{
    if (value.high == 0) {
        *remainder = value.low % divisor;
        return value.low / divisor;
    }
    uint64_t quotient = 0, rest = value.high;
    for (int bit = 63; bit >= 0; bit--) {
        rest = rest << 1 | (value.low >> bit & 1);
        quotient = quotient << 1 | (rest >= divisor);
        if (rest >= divisor)
            rest -= divisor;
    }
    *remainder = rest;
    return quotient;
}

Coord coord_scale(Coord value, Coord part, Coord whole, bool *exact)
{
    assert(part >= 0 && whole > 0);
    if ((coord_abs(value) | part) < 1 << 30) { /* as nearly always */
        if (exact)
            *exact = value * part % whole == 0;
        return value * part / whole;
    }
    const uint64_t most = 4 * COORD_LIMIT;
    WideProduct product = multiply(coord_abs(value), part);
    uint64_t remainder = 0;
    uint64_t size = product.high < (uint64_t)whole ? divide(product, whole, &remainder) : most;
    if (size > most)
        size = most;
    if (exact)
        *exact = remainder == 0;
    return value < 0 ? -(Coord)size : (Coord)size;
}

int coord_compare_products(Coord a, Coord b, Coord c, Coord d)
{
    assert((a | b | c | d) >= 0);
    if ((a | b | c | d) < 1 << 30)
        return (a * b > c * d) - (a * b < c * d);
    WideProduct left = multiply(a, b), right = multiply(c, d);
    if (left.high != right.high)
        return left.high < right.high ? -1 : 1;
    return (left.low > right.low) - (left.low < right.low);
}
