/* Choosing, for each arithmetic operation, the cheapest form that is exact for its operands. */
#include <assert.h>
#include <math.h>

#include "lang/optimise/analysis.h"

/* A double holds 53 bits, and 16 of them come after the point. */
#define RAW_LIMIT 0x1p35
/* No string or list that fits in a cart's memory is longer than this. */
#define LONGEST 0x1p31

/* The ranges of the operands after wrapping (a, b) and before it (raw_a, raw_b). */
typedef struct {
    Range a, b, raw_a, raw_b;
    bool b_is_constant, no_strings, same;
} Operands;

typedef struct {
    Form form;
    Range raw;
    bool raw_operands, may_rise, may_fall;
} FormChoice;

static double magnitude(Range range)
{
    return -range.low > range.high ? -range.low : range.high;
}

static double power_of_two(int exponent)
{
    assert(exponent >= 0 && exponent < 63);
    return (double)((int64_t)1 << exponent);
}

static Range between_corners(double a, double b, double c, double d, int places)
{
    Range ab = range_union((Range){a, a, 0}, (Range){b, b, 0});
    return range_union(ab, range_union((Range){c, c, places}, (Range){d, d, 0}));
}

static Range product_of(Range a, Range b)
{
    return between_corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high,
                           a.places + b.places);
}

/* Widens a range so that it holds its values whether they are rounded up or down. */
static Range rounded(Range range, int places)
{
    if (range.places <= places)
        return range;
    double scale = power_of_two(places);
    return (Range){floor(range.low * scale) / scale, ceil(range.high * scale) / scale, places};
}

static Range floored(Range range)
{
    return (Range){floor(range.low), floor(range.high), 0};
}

static FormChoice by_helper(Range range)
{
    return (FormChoice){FORM_HELPER, range, .raw_operands = true};
}

static FormChoice choose_sum(const Operands *x, double sign)
{
    bool raw = magnitude(x->raw_a) + magnitude(x->raw_b) <= RAW_LIMIT;
    Range a = raw ? x->raw_a : x->a, b = product_of(raw ? x->raw_b : x->b, (Range){sign, sign, 0});
    Range sum = {a.low + b.low, a.high + b.high, max_int(a.places, b.places)};
    return (FormChoice){FORM_NATIVE, sum, .raw_operands = raw};
}

static FormChoice choose_product(const Operands *x)
{
    /* Wrapping subtracts a multiple of 65536. Times a whole number that is still such a multiple,
     * so one side may stay unwrapped if the other is whole. */
    bool raw = (range_fits(x->raw_a) || x->b.places == 0) &&
               (range_fits(x->raw_b) || x->a.places == 0) &&
               magnitude(x->raw_a) * magnitude(x->raw_b) <= RAW_LIMIT;
    Range product = raw ? product_of(x->raw_a, x->raw_b) : product_of(x->a, x->b);
    if (x->same && product.low < 0)
        product.low = 0;
    if (product.places <= 16)
        return (FormChoice){FORM_NATIVE, product, .raw_operands = raw};
    if (magnitude(product) * power_of_two(product.places) <= 0x1p53)
        return (FormChoice){FORM_ROUNDED, rounded(product, 16), .raw_operands = raw};
    return (FormChoice){FORM_PRODUCT, range_full(16), .may_rise = product.high > HIGHEST,
                        .may_fall = product.low < LOWEST};
}

/* The quotient's range, or false if it may overflow or divide by zero. */
static bool bound_quotient(const Operands *x, Range *quotient)
{
    Range a = x->a, b = x->b;
    if (b.low <= 0 && b.high >= 0)
        return false;
    *quotient = between_corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high, 17);
    bool by_one_or_more = b.low >= 1; /* -32768/1 alone is that low without overflowing */
    return quotient->high <= HIGHEST && (quotient->low > LOWEST || by_one_or_more);
}

/* Returns n if the range is the one number 2^n, and otherwise 99. */
static int exponent_of(Range range)
{
    int exponent;
    return range.low == range.high && frexp(range.low, &exponent) == 0.5 ? exponent - 1 : 99;
}

static FormChoice choose_quotient(const Operands *x)
{
    Range quotient;
    if (!bound_quotient(x, &quotient))
        return (FormChoice){FORM_QUOTIENT, range_full(16), .may_rise = true, .may_fall = true};
    int places = x->a.places + exponent_of(x->b);
    if (places <= 16)
        return (FormChoice){.form = FORM_NATIVE, {quotient.low, quotient.high, max_int(places, 0)}};
    return (FormChoice){.form = quotient.low >= 0 ? FORM_ROUNDED : FORM_QUOTIENT,
                        rounded(quotient, 16)};
}

/* PICO-8 first rounds the quotient towards zero, which lifts one just below a negative whole
 * number up to it. Operands with few places cannot come that close. */
static FormChoice choose_floor_quotient(const Operands *x)
{
    Range quotient;
    if (!bound_quotient(x, &quotient))
        return (FormChoice){FORM_FLOOR_QUOTIENT, range_full(0), .may_rise = true, .may_fall = true};
    bool coarse = magnitude(x->b) * power_of_two(max_int(x->a.places, x->b.places)) <= 65536;
    Form form = quotient.low >= 0 || coarse ? FORM_NATIVE : FORM_FLOOR_QUOTIENT;
    return (FormChoice){.form = form, floored(rounded(quotient, 16))};
}

static FormChoice choose_remainder(const Operands *x)
{
    int places = max_int(x->a.places, x->b.places);
    Range rest = {0, fmax(magnitude(x->b) - 1 / power_of_two(places), 0), places};
    if (x->b.low <= 0) /* As a divisor, -32768 counts as the highest number. */
        return by_helper(x->b.low == LOWEST ? (Range){0, HIGHEST, 16} : rest);
    return (FormChoice){FORM_NATIVE, rest, .raw_operands = exponent_of(x->b) != 99};
}

static Range bits_of(const Operands *x, TokenKind op)
{
    Range a = x->a, b = x->b;
    if (op == T_AMPERSAND) {
        Range both = range_full(min_int(a.places, b.places));
        double high = fmin(a.low >= 0 ? a.high : HIGHEST, b.low >= 0 ? b.high : HIGHEST);
        return a.low >= 0 || b.low >= 0 ? (Range){0, high, both.places} : both;
    }
    Range either = range_full(max_int(a.places, b.places));
    if (a.low >= 0 && b.low >= 0)
        either = (Range){0, fmin(a.high + b.high, either.high), either.places};
    return either;
}

static FormChoice choose_bits(const Operands *x, TokenKind op)
{
    /* A mask that is not negative also takes off whatever wrapping would. */
    bool masks = op == T_AMPERSAND && x->b_is_constant && x->b.low >= 0;
    Form form = FORM_SCALED_BITS;
    if (x->no_strings && x->a.places == 0 && x->b.places == 0)
        form = FORM_NATIVE;
    else if (op == T_AMPERSAND && x->b_is_constant && x->b.places == 0)
        form = FORM_MASK;
    return (FormChoice){form, bits_of(x, op), .raw_operands = masks};
}

static FormChoice choose_shift(const Operands *x, TokenKind op)
{
    int count = (int)floor(x->b.low);
    if (!x->b_is_constant || count < 1 || count > (op == T_SHL ? 20 : 31))
        return by_helper(range_full(op == T_SHL && x->b.low >= 0 ? x->a.places : 16));
    double scale = power_of_two(count);
    if (op == T_SHL) {
        Range a = x->a;
        return (FormChoice){.form = FORM_SHIFT,
                            {a.low * scale, a.high * scale, max_int(a.places - count, 0)}};
    }
    Range a = op == T_LSHR && x->a.low < 0 ? (Range){0, 65536 - 0x1p-16, x->a.places} : x->a;
    Range shifted = {floor(a.low / scale * 65536) / 65536, floor(a.high / scale * 65536) / 65536,
                     min_int(a.places + count, 16)};
    return (FormChoice){.form = FORM_SHIFT, shifted};
}

static FormChoice choose_binary(const Operands *x, TokenKind op)
{
    switch (op) {
    case T_PLUS: return choose_sum(x, 1);
    case T_MINUS: return choose_sum(x, -1);
    case T_STAR: return choose_product(x);
    case T_SLASH: return choose_quotient(x);
    case T_BACKSLASH: return choose_floor_quotient(x);
    case T_PERCENT: return choose_remainder(x);
    case T_AMPERSAND:
    case T_BAR:
    case T_XOR: return choose_bits(x, op);
    case T_SHL:
    case T_SHR:
    case T_LSHR: return choose_shift(x, op);
    default: return by_helper(range_full(16));
    }
}

static FormChoice choose_unary(const Operands *x, TokenKind op)
{
    Range a = x->raw_a;
    switch (op) {
    case T_MINUS:
        return (FormChoice){FORM_NATIVE, {-a.high, -a.low, a.places}, .raw_operands = true};
    case T_TILDE:
        return (FormChoice){
            FORM_NATIVE, {-a.high - 0x1p-16, -a.low - 0x1p-16, 16}, .raw_operands = true};
    case T_BACKSLASH: return (FormChoice){FORM_NATIVE, floored(a), .raw_operands = true};
    case T_HASH: return (FormChoice){.form = FORM_NATIVE, {0, LONGEST, 0}};
    case T_AT: return by_helper((Range){0, 255, 0});
    default: return by_helper(range_full(op == T_PERCENT ? 0 : 16));
    }
}

static Fix fold_binary(TokenKind op, Fix a, Fix b)
{
    static Fix (*const operations[])(Fix, Fix) = {
        [T_PLUS] = fix_add,
        [T_MINUS] = fix_sub,
        [T_STAR] = fix_mul,
        [T_SLASH] = fix_div,
        [T_BACKSLASH] = fix_floor_div,
        [T_PERCENT] = fix_mod,
        [T_CARET] = fix_pow,
        [T_AMPERSAND] = fix_and,
        [T_BAR] = fix_or,
        [T_XOR] = fix_xor,
        [T_SHL] = fix_shl,
        [T_SHR] = fix_shr,
        [T_LSHR] = fix_lshr,
        [T_ROTL] = fix_rotl,
        [T_ROTR] = fix_rotr,
    };
    return operations[op](a, b);
}

static bool fold(const Node *node, Fix *result)
{
    if (node->lhs->plan.form != FORM_CONSTANT ||
        (node->rhs && node->rhs->plan.form != FORM_CONSTANT))
        return false;
    Fix a = fix_from_double(node->lhs->plan.raw.low);
    if (node->rhs) {
        *result = fold_binary(node->op, a, fix_from_double(node->rhs->plan.raw.low));
        return true;
    }
    *result = node->op == T_MINUS ? fix_sub(0, a) : node->op == T_TILDE ? ~a : fix_floor(a);
    return node->op == T_MINUS || node->op == T_TILDE || node->op == T_BACKSLASH;
}

bool operation_is_arithmetic(const Node *node)
{
    if (node->kind == N_UNARY)
        return node->op != T_NOT;
    return node->kind == N_BINARY && node->op >= T_PLUS && node->op < T_CONCAT;
}

static Range raw_operand(const Node *node)
{
    return plan_is_wrapped(node) ? range_as_operand(node->plan.facts) : node->plan.raw;
}

/* Returns the metamethods that the operator's cheap forms would call on a table by mistake, because
 * they are written with other operators. */
static Overloads borrowed_overloads(TokenKind op)
{
    Overloads divisions = overloads_bit(T_SLASH) | overloads_bit(T_BACKSLASH);
    switch (op) {
    case T_SLASH:
    case T_BACKSLASH: return divisions;
    case T_TILDE: return overloads_bit(T_MINUS);
    case T_AMPERSAND:
    case T_BAR:
    case T_XOR:
    case T_SHL: return overloads_bit(T_STAR) | overloads_bit(T_BACKSLASH);
    case T_SHR:
    case T_LSHR: return divisions | overloads_bit(T_PERCENT);
    default: return 0;
    }
}

/* Whether the form would use its left operand at another moment than the source does, and the right
 * operand could show it. A call reads a local before its next argument, an operator reads it after
 * its right side, and neither can fail until both sides are evaluated. */
static bool changes_order(const Node *node, Form form)
{
    if (!node->rhs || node->rhs->plan.effect != DOES_WRITE)
        return false;
    if (node_is_shared_local(node->lhs))
        return node->name || form == FORM_SCALED_BITS;
    return form == FORM_SCALED_BITS && node->lhs->plan.facts.types != MAY_BE_NUMBER;
}

static Operands operands_of(const Node *node)
{
    const Node *a = node->lhs, *b = node->rhs ? node->rhs : a;
    return (Operands){range_as_operand(a->plan.facts),
                      range_as_operand(b->plan.facts),
                      raw_operand(a),
                      raw_operand(b),
                      b->plan.form == FORM_CONSTANT,
                      !((a->plan.facts.types | b->plan.facts.types) & MAY_BE_STRING),
                      a->kind == N_NAME && b->kind == N_NAME && a->variable == b->variable &&
                          a->plan.effect != DOES_WRITE};
}

/* Plans an operation that may call a metamethod, which must be given wrapped operands and may
 * return anything. Lua's operator will do if it calls the same metamethod as PICO-8's. */
static void plan_overloaded(Node *node)
{
    Operands x = operands_of(node);
    x.raw_a = x.a;
    x.raw_b = x.b;
    FormChoice choice = node->rhs ? choose_binary(&x, node->op) : choose_unary(&x, node->op);
    node->plan = (NodePlan){facts_anything(), range_full(16), .form = FORM_HELPER, DOES_WRITE};
    if (choice.form == FORM_NATIVE && (node->op <= T_PERCENT || node->op == T_HASH)) {
        node->plan.form = FORM_OBJECT;
        node->plan.raw = range_union(choice.raw, range_full(16));
    } else if (node->op == T_STAR || node->op == T_SLASH) {
        node->plan.form = node->op == T_STAR ? FORM_OBJECT_PRODUCT : FORM_OBJECT_QUOTIENT;
    }
}

static FormChoice choose(const Node *node, int types, Overloads overloads)
{
    Operands x = operands_of(node);
    /* A built-in takes anything that is no number as 0, where an operator would fail. */
    bool lenient = node->name && types != MAY_BE_NUMBER;
    if (lenient) {
        x.a = x.raw_a = range_union(x.a, (Range){0});
        x.b = x.raw_b = x.b_is_constant ? x.b : range_union(x.b, (Range){0});
    }
    FormChoice choice = node->rhs ? choose_binary(&x, node->op) : choose_unary(&x, node->op);
    bool borrows = types & MAY_BE_TABLE && overloads & borrowed_overloads(node->op);
    if (lenient || borrows || changes_order(node, choice.form))
        return by_helper(range_fits(choice.raw) ? choice.raw : range_full(choice.raw.places));
    return choice;
}

/* Adding a 16.16 number commutes with rounding down, if a double holds the sum's 32 places. */
bool operation_defer_rounding(Node *node)
{
    NodePlan *plan = &node->plan;
    if (node->kind != N_BINARY || magnitude(plan->raw) > 0x1p20)
        return false;
    if (plan->form == FORM_ROUNDED && node->op == T_STAR) {
        plan->form = FORM_NATIVE;
        return true;
    }
    if (plan->form != FORM_NATIVE || !plan->raw_operands)
        return false;
    return node->op == T_PLUS
               ? operation_defer_rounding(node->lhs) || operation_defer_rounding(node->rhs)
               : node->op == T_MINUS && operation_defer_rounding(node->lhs);
}

void operation_plan(Node *node, Overloads overloads)
{
    NodePlan *plan = &node->plan;
    int types = node->lhs->plan.facts.types | (node->rhs ? node->rhs->plan.facts.types : 0);
    bool peeks = !node->rhs && (node->op == T_AT || node->op == T_PERCENT || node->op == T_DOLLAR);
    Fix constant;
    FormChoice choice;
    if (fold(node, &constant)) {
        choice = (FormChoice){.form = FORM_CONSTANT, range_of_constant(fix_to_double(constant))};
    } else if (types & MAY_BE_TABLE && overloads & overloads_bit(node->op) && !node->name &&
               !peeks) {
        plan_overloaded(node);
        return;
    } else {
        choice = choose(node, types, overloads);
    }
    assert(choice.raw.low <= choice.raw.high && choice.raw.places <= 16);
    plan->form = (uint8_t)choice.form;
    plan->raw = choice.raw;
    plan->facts = facts_number(range_fits(choice.raw) ? choice.raw : range_full(choice.raw.places));
    plan->raw_operands = choice.raw_operands;
    plan->may_rise = choice.may_rise;
    plan->may_fall = choice.may_fall;
    bool may_fail = types != MAY_BE_NUMBER && !node->name;
    plan->effect = peeks || may_fail || node->op == T_HASH ? DOES_READ : DOES_NOTHING;
    if (!node->rhs && node->op == T_BACKSLASH && choice.form == FORM_NATIVE)
        operation_defer_rounding(node->lhs);
}
