/* PICO-8's numbers: 16.16 fixed point, wrapping on overflow. */
#ifndef KABE_FIX_H
#define KABE_FIX_H

#include "base/base.h"

typedef int32_t Fix;

enum { FIX_ONE = 0x10000, FIX_MAX = INT32_MAX, FIX_TEXT_SIZE = 16 };

static inline Fix fix_wrap(int64_t bits)
{
    return (Fix)(uint32_t)bits;
}

static inline Fix fix_from_int(int64_t whole)
{
    return (Fix)((uint32_t)whole << 16);
}

/* Rounds down. */
static inline int fix_to_int(Fix value)
{
    return value >> 16;
}

static inline double fix_to_double(Fix value)
{
    return value * 0x1p-16;
}

/* Rounds down to 1/65536 and wraps. NaN, and what is too large to have low bits, gives 0. */
static inline Fix fix_from_double(double value)
{
    double scaled = value * FIX_ONE;
    if (!(scaled > -0x1p63 && scaled < 0x1p63))
        return 0;
    int64_t bits = (int64_t)scaled;
    return fix_wrap(bits - ((double)bits > scaled));
}

static inline Fix fix_add(Fix a, Fix b)
{
    return fix_wrap((int64_t)a + b);
}

static inline Fix fix_sub(Fix a, Fix b)
{
    return fix_wrap((int64_t)a - b);
}

static inline Fix fix_mul(Fix a, Fix b)
{
    return fix_wrap((int64_t)a * b >> 16);
}

static inline Fix fix_and(Fix a, Fix b)
{
    return a & b;
}

static inline Fix fix_or(Fix a, Fix b)
{
    return a | b;
}

static inline Fix fix_xor(Fix a, Fix b)
{
    return a ^ b;
}

static inline Fix fix_floor(Fix value)
{
    return value & ~0xffff;
}

/* Rounds towards zero. On overflow it gives the largest number of that sign, and does not wrap. */
Fix fix_div(Fix a, Fix b);
Fix fix_floor_div(Fix a, Fix b);
/* The result is never negative, and is 0 when b is 0. */
Fix fix_mod(Fix a, Fix b);
Fix fix_pow(Fix base, Fix exponent);
Fix fix_abs(Fix value);
Fix fix_sqrt(Fix value);

/* Angles are in turns, anticlockwise on a screen whose y points down. */
Fix fix_sin(Fix angle);
Fix fix_cos(Fix angle);
Fix fix_atan2(Fix dx, Fix dy);

Fix fix_shl(Fix value, Fix count);
Fix fix_shr(Fix value, Fix count);
Fix fix_lshr(Fix value, Fix count);
Fix fix_rotl(Fix value, Fix count);
Fix fix_rotr(Fix value, Fix count);

/* Writes a decimal with at most four places. Returns the length. */
size_t fix_format(Fix value, char text[FIX_TEXT_SIZE]);
/* Reads a text that is one decimal, 0x or 0b numeral, with an optional sign and spaces round it. */
bool fix_parse(const char *text, size_t size, Fix *value);

#endif
