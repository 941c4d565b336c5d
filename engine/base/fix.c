#include "base/fix.h"

#include <math.h>

static const double TAU = 6.283185307179586;

Fix fix_div(Fix a, Fix b)
{
    if (b == FIX_ONE)
        return a;
    /* A double holds this quotient closely enough that truncating it is exact. */
    double quotient = b ? (double)a * FIX_ONE / b : 0x1p31;
    if (quotient > -0x1p31 && quotient < 0x1p31)
        return (Fix)quotient;
    return (a < 0) == (b < 0) ? FIX_MAX : -FIX_MAX;
}

Fix fix_floor_div(Fix a, Fix b)
{
    return fix_floor(fix_div(a, b));
}

Fix fix_mod(Fix a, Fix b)
{
    if (b == 0)
        return 0;
    Fix size = fix_abs(b);
    Fix rest = a % size;
    return rest < 0 ? rest + size : rest;
}

Fix fix_pow(Fix base, Fix exponent)
{
    if (exponent == 2 * FIX_ONE)
        return fix_mul(base, base);
    double power = pow(fix_to_double(base), fix_to_double(exponent));
    return power < 0 ? fix_sub(0, fix_from_double(-power)) : fix_from_double(power);
}

Fix fix_abs(Fix value)
{
    return value == INT32_MIN ? FIX_MAX : value < 0 ? -value : value;
}

Fix fix_sqrt(Fix value)
{
    return value > 0 ? (Fix)sqrt((double)value * FIX_ONE) : 0;
}

/* The sine of a quarter turn in 4,096 steps. The series needs no libm, so every machine agrees. */
static Fix quarter_sine(int step)
{
    double x = step * (TAU / 16384), x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    /* The terms are grouped in pairs, which the processor can work on side by side. */
    double low = (1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040));
    double high = (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                  x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000));
    return (Fix)((low + x8 * high) * (x * FIX_ONE) + 0.5);
}

Fix fix_sin(Fix angle)
{
    int within = angle & 0x3fff;
    if (angle & 0x4000)
        within = 0x3fff - within;
    Fix height = quarter_sine((within + 2) / 4);
    return angle & 0x8000 ? height : -height;
}

Fix fix_cos(Fix angle)
{
    return fix_sin(fix_sub(angle, FIX_ONE / 4));
}

/* Gives the angle of a slope from 0 to 1, which PICO-8 cuts to eleven bits. */
static Fix eighth_arctangent(int64_t slope)
{
    return (Fix)lrint(atan((double)(slope >> 5) / 2048) / TAU * FIX_ONE);
}

Fix fix_atan2(Fix dx, Fix dy)
{
    Fix angle = FIX_ONE / 4;
    if (dx != 0) {
        int64_t slope = (int64_t)(fabs((double)dy) * FIX_ONE / fabs((double)dx));
        if (slope <= FIX_ONE)
            angle = eighth_arctangent(slope);
        else
            angle -= eighth_arctangent(((int64_t)1 << 32) / slope);
    }
    if (dx < 0)
        angle = FIX_ONE / 2 - angle;
    /* PICO-8 negates dy first, and -32768 is its own negative. */
    bool below = dy > 0 || (dy == INT32_MIN && dx != 0);
    return below ? -angle & 0xffff : angle;
}

/* Zeroes come in from either side; a negative count goes right. */
static Fix shift_left(Fix value, int count)
{
    if (count <= -32 || count >= 32)
        return 0;
    return (Fix)(count < 0 ? (uint32_t)value >> -count : (uint32_t)value << count);
}

Fix fix_shl(Fix value, Fix count)
{
    return shift_left(value, fix_to_int(count));
}

Fix fix_shr(Fix value, Fix count)
{
    int bits = fix_to_int(count);
    return bits < 0 ? shift_left(value, -bits) : value >> min_int(bits, 31);
}

Fix fix_lshr(Fix value, Fix count)
{
    return shift_left(value, -fix_to_int(count));
}

Fix fix_rotl(Fix value, Fix count)
{
    int bits = fix_to_int(count) & 31;
    return shift_left(value, bits) | shift_left(value, bits - 32);
}

Fix fix_rotr(Fix value, Fix count)
{
    return fix_rotl(value, fix_from_int(-fix_to_int(count)));
}
