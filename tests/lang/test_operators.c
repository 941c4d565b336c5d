/* Random expressions, compiled in every form that the emitter can choose, against 16.16 arithmetic
 * written here on its own. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"
#include "play.h"

enum { CARTS = 150, CASES = 120 };

/* Code, and the bits that it must give. */
typedef struct {
    Dice dice;
    Buffer before, text;
    int locals;
} Maker;

static int32_t wrap(int64_t bits)
{
    return (int32_t)(uint32_t)bits;
}

static int64_t floor_by(int64_t value, int64_t unit)
{
    return value / unit - (value % unit < 0);
}

static int32_t whole_part(int64_t value)
{
    return wrap(floor_by(value, 65536) * 65536);
}

static int32_t size_of(int64_t value)
{
    return value == INT32_MIN ? INT32_MAX : (int32_t)llabs(value);
}

static int32_t divide(int64_t a, int64_t b)
{
    int64_t quotient = b ? a * 65536 / b : INT64_MAX;
    if (b == 65536 || llabs(quotient) <= INT32_MAX)
        return (int32_t)quotient;
    return (a < 0) == (b < 0) ? INT32_MAX : -INT32_MAX;
}

static int32_t shift(int32_t value, int64_t left, bool keeps_sign)
{
    for (int64_t i = 0; i < llabs(left) && i < 40; i++)
        value = left > 0 ? wrap(value * (int64_t)2)
                         : wrap(floor_by(keeps_sign ? (int64_t)value : (uint32_t)value, 2));
    return value;
}

static int32_t rotate(int32_t value, int64_t left)
{
    for (int64_t i = 0; i < (left % 32 + 32) % 32; i++)
        value = wrap(value * (int64_t)2 + (value < 0));
    return value;
}

static const char *const binaries[] = {"(A+B)",     "(A- B)",   "(A*B)",     "(A/B)",    "(A\\B)",
                                       "(A%B)",     "(A&B)",    "(A|B)",     "(A^^B)",   "(A<<B)",
                                       "(A>>B)",    "(A>>>B)",  "(A<<>B)",   "(A>><B)",  "flr(A/B)",
                                       "band(A,B)", "bor(A,B)", "bxor(A,B)", "shl(A,B)", "shr(A,B)",
                                       "lshr(A,B)", "min(A,B)", "max(A,B)"};

static int32_t binary_result(int which, int64_t a, int64_t b)
{
    static const int same_as[] = {4, 6, 7, 8, 9, 10, 11};
    int64_t count = floor_by(b, 65536);
    switch (which >= 14 && which <= 20 ? same_as[which - 14] : which) {
    case 0: return wrap(a + b);
    case 1: return wrap(a - b);
    case 2: return wrap(floor_by(a * b, 65536));
    case 3: return divide(a, b);
    case 4: return whole_part(divide(a, b));
    case 5: return b ? wrap(a - floor_by(a, size_of(b)) * size_of(b)) : 0;
    case 6: return wrap(a & b);
    case 7: return wrap(a | b);
    case 8: return wrap(a ^ b);
    case 9: return shift((int32_t)a, count, false);
    case 10: return shift((int32_t)a, -count, true);
    case 11: return shift((int32_t)a, -count, false);
    case 12: return rotate((int32_t)a, count);
    case 13: return rotate((int32_t)a, -count);
    case 21: return wrap(a < b ? a : b);
    default: return wrap(a > b ? a : b);
    }
}

static const char *const unaries[] = {"(- A)",   "(~A)",   "flr(A)",           "abs(A)",
                                      "ceil(A)", "sgn(A)", "(yes and A or 1)", "same(A)",
                                      "(A^2)"};

static int32_t unary_result(int which, int64_t a)
{
    const int32_t results[] = {wrap(-a),
                               wrap(~a),
                               whole_part(a),
                               size_of(a),
                               whole_part(a + 65535),
                               a < 0 ? -65536 : 65536,
                               wrap(a),
                               wrap(a),
                               wrap(floor_by(a * a, 65536))};
    return results[which];
}

static int32_t edge_value(Dice *dice)
{
    static const int32_t edges[] = {0,       1,       0x8000,   0xffff,     0x10000,    0x10001,
                                    0x20000, 0x30000, 0x80000,  0xb50000,   0x1000000,  0x1f0000,
                                    0x199a,  0xf0000, 0x100000, 0x40000000, 0x7fff0000, INT32_MAX};
    int32_t edge = edges[dice_between(dice, 0, COUNT_OF(edges) - 1)];
    int32_t any = wrap(dice_bits(dice));
    switch (dice_between(dice, 0, 9)) {
    case 0: return wrap(-(int64_t)edge);
    case 1: return ~edge;
    case 2: return any;
    case 3: return any >> dice_between(dice, 0, 20);
    case 4: return whole_part(any >> dice_between(dice, 0, 14));
    case 5: return dice_between(dice, 0, 3) ? dice_between(dice, -2, 34) * 65536 : INT32_MIN;
    default: return edge;
    }
}

static void put_literal(Buffer *out, int32_t value)
{
    buffer_printf(out, "0x%x.%04x", (uint32_t)value >> 16, value & 0xffff);
}

static void put_pattern(Buffer *out, const char *pattern, const char *a, const char *b)
{
    for (; *pattern; pattern++) {
        if (*pattern == 'A' || *pattern == 'B')
            buffer_puts(out, *pattern == 'A' ? a : b);
        else
            buffer_put(out, *pattern);
    }
}

/* The same value, with more or less of it known to the compiler. */
static int32_t make_leaf(Maker *maker, Buffer *out)
{
    static const char *const disguises[] = {"A",
                                            "A",
                                            "A",
                                            "unknown(A)",
                                            "({A})[1]",
                                            "'A'",
                                            "mid(A,unknown(A),B)",
                                            "(no and B or A)",
                                            "(no and B or A)"};
    int32_t value = edge_value(&maker->dice);
    Buffer a = {0}, b = {0};
    put_literal(&a, value);
    put_literal(&b, edge_value(&maker->dice));
    put_pattern(out, disguises[dice_between(&maker->dice, 0, COUNT_OF(disguises) - 1)], a.data,
                b.data);
    buffer_free(&a);
    buffer_free(&b);
    return value;
}

static int32_t make_operation(Maker *maker, Buffer *out, int depth);

/* Sometimes by way of a local, a global or a function of its own. */
static int32_t make_operand(Maker *maker, Buffer *out, int depth)
{
    static const char *const holders[][2] = {
        {"local A=B\n", "A"},
        {"A=B\n", "A"},
        {"local A=0 A=B\n", "A"},
        {"function A() return B end\n", "A()"},
        {"local function A(v) return v end A(1)\n", "A(B)"},
        {"local function A() if no then return 1 end return B end\n", "A()"}};
    Buffer text = {0};
    bool is_leaf = depth == 0 || dice_between(&maker->dice, 0, 2) == 0;
    int32_t value = is_leaf ? make_leaf(maker, &text) : make_operation(maker, &text, depth - 1);
    int holder = dice_between(&maker->dice, 0, 2 * COUNT_OF(holders));
    if (holder < (int)COUNT_OF(holders)) {
        char name[16];
        snprintf(name, sizeof name, "v%d", maker->locals++);
        put_pattern(&maker->before, holders[holder][0], name, text.data);
        put_pattern(out, holders[holder][1], name, text.data);
    } else {
        buffer_puts(out, text.data);
    }
    buffer_free(&text);
    return value;
}

static int32_t make_operation(Maker *maker, Buffer *out, int depth)
{
    Buffer a = {0}, b = {0};
    int32_t value = make_operand(maker, &a, depth);
    /* The four commonest operators come up most. */
    int last = dice_between(&maker->dice, 0, 2) ? COUNT_OF(binaries) + COUNT_OF(unaries) - 1 : 4;
    int which = dice_between(&maker->dice, 0, last);
    if (which < (int)COUNT_OF(binaries)) {
        value = binary_result(which, value, make_operand(maker, &b, depth));
        put_pattern(out, binaries[which], a.data, b.data);
    } else {
        value = unary_result(which - (int)COUNT_OF(binaries), value);
        put_pattern(out, unaries[which - COUNT_OF(binaries)], a.data, "");
    }
    buffer_free(&a);
    buffer_free(&b);
    return value;
}

/* Where an expression stands decides whether it is hoisted, wrapped in place or left raw. */
static void make_case(Maker *maker)
{
    static const char *const places[] = {
        "check(A,B)",
        "local r=A check(r,B)",
        "local r=0 r=A check(r,B)",
        "check(yes and A,B)",
        "poke4(0x4300,A) check($0x4300,B)",
        "local t={} t[unknown(1)]=A check(t[1],B)",
        "repeat until check(A,B)",
        "while not check(A,B) do end",
        "while yes and not check(A,B) do end",
        "if no then elseif yes and check(A,B) then end",
    };
    Buffer code = {0}, wanted = {0};
    buffer_truncate(&maker->before, 0);
    put_literal(&wanted, make_operation(maker, &code, dice_between(&maker->dice, 0, 3)));
    put_pattern(&maker->before, places[dice_between(&maker->dice, 0, COUNT_OF(places) - 1)],
                code.data, wanted.data);
    /* More is known of a global that is set at the top level. */
    bool needs_block = strstr(maker->before.data, "local");
    buffer_printf(&maker->text, needs_block ? "do %s end\n" : "%s\n", maker->before.data);
    buffer_free(&code);
    buffer_free(&wanted);
}

static void count_forms(Node *node, void *user)
{
    ((int(*)[2])user)[node->plan.form][node->plan.temporary > 0]++;
    node_each_child(node, count_forms, user);
}

static void note_forms(const Buffer *code, int counts[FORM_COUNT][2])
{
    Source source = {.text = *code};
    Tree tree;
    Compiled compiled = {0};
    KabeMessage error;
    assert_true(tree_parse(&tree, &source, DIALECT_PICO8, &error));
    assert_true(analysis_run(&tree, (LangOptions){0}, 0));
    emit_pico8(&tree, &compiled);
    count_forms(tree.main, counts);
    lang_compiled_free(&compiled);
    tree_free(&tree);
}

static void every_form_is_exact(void **state)
{
    (void)state;
    int counts[FORM_COUNT][2] = {0};
    int carts = getenv("KABE_LONG_TESTS") ? 100 * CARTS : CARTS;
    for (int cart = 0; cart < carts; cart++) {
        Maker maker = {.dice = {(uint64_t)cart}};
        buffer_puts(
            &maker.text,
            "yes,no=true,false checked=0\n"
            "function unknown(v) return ({v})[1] end function same(v) return v+0 end\n"
            "function check(got,wanted) checked+=1\n"
            "return assert(tonum(got)==wanted,tostr(got,1)..' for '..tostr(wanted,1)) end\n");
        if (cart % 5 == 0)
            buffer_puts(&maker.text,
                        "setmetatable({},{__add=max,__mul=max,__div=max,__unm=max})\n");
        for (int i = 0; i < CASES; i++)
            make_case(&maker);
        buffer_puts(&maker.text, "printh(checked)");
        Play *play = play_code(DIALECT_PICO8, maker.text.data);
        if (play->status == KABE_FAILED)
            fail_msg("cart %d: %s", cart, play->error.data);
        assert_int_equal(strtol(buffer_text(&play->printed), NULL, 10), CASES);
        play_destroy(play);
        note_forms(&maker.text, counts);
        buffer_free(&maker.text);
        buffer_free(&maker.before);
    }
    for (int form = 0; form < FORM_COUNT; form++) {
        assert_true(counts[form][false] >= 30);
        assert_true(counts[form][true] >= 30 ||
                    !plan_needs_check(&(Node){.plan.form = (uint8_t)form}));
    }
}

/* Each product a*b is so large, and so little below a multiple of 1/65536, that a double rounds it
 * up. The product c*d nearly cancels it. */
static void products_that_cancel_are_exact(void **state)
{
    (void)state;
    static const struct {
        const char *code;
        int first, second;
    } sums[] = {{"a*b-c*d+e", 1, -1},
                {"e-a*b+c*d", -1, 1},
                {"c*d+(e-a*b)", -1, 1},
                {"e+a*b+-c*d", 1, 0},
                {"e-(c*d-a*b)+f*f", 1, -1}};
    Dice dice = {1};
    for (int i = 0; i < 40 * (int)COUNT_OF(sums); i++) {
        int64_t a = (wrap(dice_bits(&dice)) >> 1) | 1, b = wrap(dice_bits(&dice)) >> 1;
        while ((a * b & 0xffff) != 0xffff)
            b++;
        const int64_t inputs[] = {a, b, a, b + dice_between(&dice, -999, 999), edge_value(&dice)};
        int first = sums[i % COUNT_OF(sums)].first, second = sums[i % COUNT_OF(sums)].second;
        int64_t other =
            second ? second * floor_by(a * inputs[3], 65536) : floor_by(-a * inputs[3], 65536);
        Buffer code = {0};
        buffer_puts(&code, "local a,b,c,d,e,f=unpack{");
        for (size_t n = 0; n < COUNT_OF(inputs); n++) {
            put_literal(&code, (int32_t)inputs[n]);
            buffer_put(&code, ',');
        }
        buffer_printf(&code, "0} local sum=%s printh(sum==", sums[i % COUNT_OF(sums)].code);
        put_literal(&code, wrap(first * floor_by(a * b, 65536) + other + inputs[4]));
        buffer_put(&code, ')');
        Play *play = play_code(DIALECT_PICO8, code.data);
        if (strcmp(buffer_text(&play->printed), "true\n") != 0)
            fail_msg("%s", code.data);
        play_destroy(play);
        buffer_free(&code);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_form_is_exact),
                                       cmocka_unit_test(products_that_cancel_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
