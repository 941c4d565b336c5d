/* Carts in memory for the tests of this folder. */
#ifndef KABE_TEST_CARTS_H
#define KABE_TEST_CARTS_H

#include "base/plain_text.h"
#include "play.h"

/* The same Play each time, emptied: under the sanitisers, making a console is slow. */
Play *shared_play(void);
/* play_file() for any bytes. */
void put_file(Play *play, const char *path, Span bytes);
Span text_span(const char *text);

/* Each fails the test with the cart's message if it cannot be read. The cart lasts until the next
 * call of either. */
const Cart *load_cart(Play *play, const char *path);
const Cart *load_bytes(const char *name, Span bytes);
/* Fails the test unless reading fails with this in its message. */
void assert_refused(Play *play, const char *path, const char *part);
void assert_bytes_refused(const char *name, Span bytes, const char *part);

/* Random data in every part, and a label. */
void fill_cart(Cart *cart, Dice *dice);
/* Replaces each `from` in the buffer. */
void replace_all(Buffer *text, const char *from, const char *to);

#endif
