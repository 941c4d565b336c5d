/* What is known about values before a .p8 cart runs, and how each operation will be written.
 *
 * Every number that the cart can see is a multiple of 1/65536 in [-32768, 32768). An operation's
 * raw result may lie outside that range, and is wrapped only when something depends on it. */
#ifndef KABE_FACTS_H
#define KABE_FACTS_H

#include "base/base.h"

#define LOWEST (-32768.0)
#define HIGHEST (32768.0 - 0x1p-16)

typedef struct {
    double low, high;
    int places; /* binary places after the point, at most; 0 for whole numbers */
} Range;

enum {
    MAY_BE_NUMBER = 1,
    MAY_BE_STRING = 2,
    MAY_BE_FALSY = 4, /* nil or false */
    MAY_BE_TABLE = 8,
    MAY_BE_OTHER = 16,
    MAY_BE_ANYTHING = 31
};

typedef struct {
    Range range; /* its range, if it is a number */
    int types;
} Facts;

/* A bit for each operator whose metamethod the cart may define. */
typedef uint64_t Overloads;
#define ALL_OVERLOADS (~(Overloads)0)

/* Everything that has been seen to flow into one place. */
typedef struct {
    Facts facts;
    int last_pass; /* the last pass in which the range grew */
    int growths;   /* the number of passes in which the range grew */
} Flow;

typedef struct {
    Flow value;
    Flow result;                   /* the first value that its function returns */
    struct Node *function;         /* the function that is assigned to it */
    const struct Builtin *builtin; /* if the name is sure to mean the built-in */
    bool escapes;                  /* it is used for more than holding and calling that function */
    bool is_set_first;             /* a global that is never seen without a value of the cart's */
    bool is_existing_key;          /* it only ever holds a key that pairs() gave */
    bool in_chunk_local;           /* a global that lives in a local of the compiled chunk */
    bool is_kept;                  /* the same, for one that the cart assigns; see kept_globals.c */
    uint8_t followed_at;           /* its place in a CodePoint */
    uint32_t changed_at;           /* when its facts last changed, by the analysis's clock */
    uint32_t weight;               /* how often it is used, with more for uses in loops */
    uint32_t first_assignment, last_assignment; /* offsets in the source, or 0 */
} VariableFacts;

typedef enum {
    FORM_PLAIN,           /* no arithmetic: as the author wrote it */
    FORM_CONSTANT,        /* worked out already */
    FORM_NATIVE,          /* Lua's operator is exact */
    FORM_ROUNDED,         /* Lua's operator, rounded down to 1/65536 */
    FORM_PRODUCT,         /* FORM_ROUNDED, redone by the helper if it leaves the range */
    FORM_QUOTIENT,        /* Lua's division, rounded towards zero */
    FORM_FLOOR_QUOTIENT,  /* Lua's floor division, done again by the helper if negative */
    FORM_MASK,            /* the whole part, and-ed with a whole number */
    FORM_SCALED_BITS,     /* a bit operation on both sides times 65536 */
    FORM_SHIFT,           /* a product or quotient with a power of two */
    FORM_COMPARISON,      /* abs, min or max as a test in place of a call */
    FORM_OBJECT,          /* Lua's operator, for a metamethod, then wrapped if it gave a number */
    FORM_OBJECT_PRODUCT,  /* FORM_PRODUCT, for operands that may have a metamethod */
    FORM_OBJECT_QUOTIENT, /* FORM_QUOTIENT, likewise */
    FORM_HELPER,          /* a call into C */
    FORM_COUNT
} Form;

/* What evaluating an expression does, which decides what it may be moved past. One that may fail
 * counts as reading, and one that may run any of the cart's code counts as writing. */
typedef enum { DOES_NOTHING, DOES_READ, DOES_WRITE } Effect;

typedef struct {
    Facts facts;
    Range raw;
    struct Variable *holder; /* the variable that an N_FUNCTION is assigned to */
    uint8_t form, effect;
    bool raw_operands;       /* its operands or arguments need no wrapping */
    bool may_rise, may_fall; /* the result may be above, or below, the range */
    bool has_check;          /* it, or something in it, is cheaper as a statement of its own */
    uint8_t temporary;       /* the number of the local that holds it, or 0 */
} NodePlan;

static inline Range range_full(int places)
{
    return (Range){LOWEST, places ? HIGHEST : 32767, places};
}

static inline bool range_fits(Range range)
{
    return range.low >= LOWEST && range.high <= HIGHEST;
}

static inline Facts facts_anything(void)
{
    return (Facts){range_full(16), MAY_BE_ANYTHING};
}

static inline Facts facts_number(Range range)
{
    return (Facts){range, MAY_BE_NUMBER};
}

Range range_of_constant(double value);
Range range_union(Range a, Range b);
/* Returns the range of numbers that the value may stand for in arithmetic. */
Range range_as_operand(Facts facts);
Facts facts_union(Facts a, Facts b);

#endif
