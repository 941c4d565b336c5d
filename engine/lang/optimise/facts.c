#include "lang/optimise/facts.h"

Range range_of_constant(double value)
{
    int64_t bits = (int64_t)(value * 65536);
    int places = bits % 65536 ? 16 : 0;
    for (; places > 0 && bits % 2 == 0; bits /= 2)
        places--;
    return (Range){value, value, places};
}

Range range_union(Range a, Range b)
{
    return (Range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                   max_int(a.places, b.places)};
}

Range range_as_operand(Facts facts)
{
    if (facts.types & MAY_BE_STRING)
        return range_full(16);
    return facts.types & MAY_BE_NUMBER ? facts.range : (Range){0};
}

Facts facts_union(Facts a, Facts b)
{
    Range range = a.types & MAY_BE_NUMBER ? a.range : b.range;
    if (b.types & MAY_BE_NUMBER)
        range = range_union(range, b.range);
    return (Facts){range, a.types | b.types};
}
