#include "lang/optimise/builtins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In alphabetical order. */
static const Builtin builtins[] = {
    {"abs", IS_PURE | WRAPS_INPUT, GIVES_SIZE, T_EOF},
    {"add", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"all", 0, GIVES_LIST_ITERATOR, T_EOF},
    {"atan2", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_UNIT, T_EOF},
    {"band", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_AMPERSAND},
    {"bnot", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_EOF},
    {"bor", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_BAR},
    {"bxor", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_XOR},
    {"camera", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"ceil", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_WHOLE, T_EOF},
    {"chr", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_STRING, T_EOF},
    {"circ", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"circfill", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"clip", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"cls", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"color", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"cos", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_UNIT, T_EOF},
    {"count", 0, GIVES_WHOLE, T_EOF},
    {"del", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"deli", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"fget", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"fillp", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"flr", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_WHOLE, T_BACKSLASH},
    {"foreach", 0, GIVES_ANYTHING, T_EOF},
    {"fset", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"ipairs", 0, GIVES_ANYTHING, T_EOF},
    {"line", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"lshr", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_LSHR},
    {"map", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"max", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_MOST, T_EOF},
    {"memcpy", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"memset", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"mget", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_BYTE, T_EOF},
    {"mid", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_MIDDLE, T_EOF},
    {"min", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_LEAST, T_EOF},
    {"mset", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"ord", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"oval", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"ovalfill", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"pairs", 0, GIVES_KEY_ITERATOR, T_EOF},
    {"pal", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"palt", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"peek", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_PEEKED, T_EOF},
    {"peek2", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"peek4", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"pget", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_BYTE, T_EOF},
    {"poke", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"poke2", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"poke4", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"print", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"pset", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"rect", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"rectfill", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"rnd", WRAPS_INPUT, GIVES_RANDOM, T_EOF},
    {"rotl", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_EOF},
    {"rotr", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_EOF},
    {"rrect", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"rrectfill", WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"setmetatable", 0, GIVES_ANYTHING, T_EOF},
    {"sget", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_BYTE, T_EOF},
    {"sgn", IS_PURE | WRAPS_INPUT, GIVES_SIGN, T_EOF},
    {"shl", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_SHL},
    {"shr", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_NUMBER, T_SHR},
    {"sin", IS_LOCAL | IS_PURE | WRAPS_INPUT, GIVES_UNIT, T_EOF},
    {"spr", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"sqrt", IS_PURE | WRAPS_INPUT, GIVES_ROOT, T_EOF},
    {"srand", IS_LOCAL, GIVES_ANYTHING, T_EOF},
    {"sset", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"sspr", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"sub", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"t", IS_PURE, GIVES_NUMBER, T_EOF},
    {"time", IS_LOCAL | IS_PURE, GIVES_NUMBER, T_EOF},
    {"tline", IS_LOCAL | WRAPS_INPUT, GIVES_ANYTHING, T_EOF},
    {"tonum", IS_LOCAL | IS_PURE, GIVES_ANYTHING, T_EOF},
    {"tostr", IS_LOCAL, GIVES_STRING, T_EOF},
    {"type", IS_PURE, GIVES_ANYTHING, T_EOF},
    {"unpack", 0, GIVES_ANYTHING, T_EOF},
};

static int compare_name(const void *name, const void *builtin)
{
    return strcmp(name, ((const Builtin *)builtin)->name);
}

const Builtin *builtin_named(const char *name)
{
    return bsearch(name, builtins, COUNT_OF(builtins), sizeof *builtins, compare_name);
}

const Builtin *builtin_called(const Node *call)
{
    if (call->kind != N_CALL || call->callee->kind != N_NAME)
        return NULL;
    return call->callee->variable->known.builtin;
}

/* What a built-in takes an argument to be: 0 if it is left out or no number. */
static Range argument_range(const Node *arguments, int index)
{
    for (; arguments && index > 0; index--, arguments = arguments->next)
        if (!arguments->next && node_is_multiple(arguments))
            return range_full(16);
    if (!arguments)
        return (Range){0};
    Range range = range_as_operand(arguments->plan.facts);
    return arguments->plan.facts.types == MAY_BE_NUMBER ? range : range_union(range, (Range){0});
}

static Range least(Range a, Range b)
{
    return (Range){fmin(a.low, b.low), fmin(a.high, b.high), max_int(a.places, b.places)};
}

static Range most(Range a, Range b)
{
    return (Range){fmax(a.low, b.low), fmax(a.high, b.high), max_int(a.places, b.places)};
}

static Range size_of(Range range)
{
    if (range.low == LOWEST)
        return (Range){0, HIGHEST, 16};
    return (Range){0, fmax(-range.low, range.high), range.places};
}

static Facts random_result(const Node *limit)
{
    if (limit && limit->plan.facts.types & MAY_BE_TABLE)
        return facts_anything();
    Range range = argument_range(limit, 0);
    return facts_number(range.low < 0 ? range_full(16) : (Range){0, fmax(range.high, 1), 16});
}

Facts builtin_result(const Builtin *builtin, const Node *arguments)
{
    Range a = argument_range(arguments, 0), b = argument_range(arguments, 1);
    bool one_argument = arguments && !arguments->next && !node_is_multiple(arguments);
    switch (builtin->gives) {
    case GIVES_NUMBER: return facts_number(range_full(16));
    case GIVES_WHOLE: return facts_number(range_full(0));
    case GIVES_BYTE: return facts_number((Range){0, 255, 0});
    case GIVES_PEEKED: return one_argument ? facts_number((Range){0, 255, 0}) : facts_anything();
    case GIVES_UNIT: return facts_number((Range){-1, 1, 16});
    case GIVES_SIGN: return facts_number((Range){-1, 1, 0});
    case GIVES_ROOT: return facts_number((Range){0, 182, 16});
    case GIVES_SIZE: return facts_number(size_of(a));
    case GIVES_LEAST: return facts_number(least(a, b));
    case GIVES_MOST: return facts_number(most(a, b));
    case GIVES_MIDDLE:
        return facts_number(most(least(a, b), least(most(a, b), argument_range(arguments, 2))));
    case GIVES_RANDOM: return random_result(arguments);
    case GIVES_STRING: return (Facts){.types = MAY_BE_STRING};
    default: return facts_anything();
    }
}
