/* Explanations look at the tokens round a mistake, and the shortest code has the fewest. */
#include "lang/parse/tree.h"
#include "testing.h"

static const char *const words[] = {
    "",       "x",     "1",  "'a'", "end", "else", "elseif", "until",  "if",
    "then",   "for",   "do", "in",  "or",  "not",  "goto",   "::",     "local",
    "return", "while", "=",  "==",  "+=",  "+",    ".",      ":",      ",",
    "(",      ")",     "{",  "}",   "[",   "!",    "\n",     "repeat", "function"};

static void any_three_words_are_read_or_refused(void **state)
{
    (void)state;
    const size_t count = COUNT_OF(words);
    int refused = 0;
    for (size_t i = 0; i < count * count * count; i++) {
        Source source = {0};
        source_mark(&source, "cart", 1);
        buffer_printf(&source.text, "%s %s %s", words[i % count], words[i / count % count],
                      words[i / count / count]);
        Tree tree;
        KabeMessage error;
        if (!tree_parse(&tree, &source, i % 5 < 2 ? DIALECT_LUA : DIALECT_PICO8, &error)) {
            if (!error.text[0] || error.line < 1)
                fail_msg("no cause or no line for: %s", source.text.data);
            refused++;
        }
        tree_free(&tree);
        source_free(&source);
    }
    assert_true(refused > 40000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_three_words_are_read_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
