/* cmocka with the headers it needs, and the seeded generator of the property tests. */
#ifndef KABE_TESTING_H
#define KABE_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/base.h"

typedef struct {
    uint64_t state;
} Dice;

uint32_t dice_bits(Dice *dice);
/* From low to high, both included. */
int dice_between(Dice *dice, int low, int high);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
