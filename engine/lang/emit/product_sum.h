/* A sum such as a*b-c*d+e needs only one repair if it leaves the range, not one for each product.
 * A product too large for a double to round exactly takes the whole sum out of range, unless
 * another cancels it. So the products that could do that are tested too, at one end of the range.
 */
#ifndef KABE_PRODUCT_SUM_H
#define KABE_PRODUCT_SUM_H

#include "lang/emit/emitter.h"

enum { MOST_TERMS = 6 };

typedef struct {
    Node *node;
    bool is_subtracted, is_product;
    bool is_tested; /* a product that another may cancel */
    int unrounded;  /* the temporary that holds such a product */
} Term;

typedef struct {
    int count;
    Term terms[MOST_TERMS]; /* in the order of the source */
    bool may_fall;          /* below the range */
} ProductSum;

/* Returns false unless the node is such a sum, and runs none of the cart's code. */
bool product_sum_gather(Node *node, ProductSum *sum);
/* Whether one of the terms or factors is a variable of this name. */
bool product_sum_names(const ProductSum *sum, const Name *name);

/* For these two, each factor and each other term must be free to repeat. */

/* Writes the sum, which is exact unless a test says otherwise. */
void product_sum_emit(Emitter *emitter, const ProductSum *sum);
/* Writes `test or ` for each product that is tested. */
void product_sum_emit_tests(Emitter *emitter, const ProductSum *sum);

#endif
