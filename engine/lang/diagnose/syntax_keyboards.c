/* Code that was typed with a Japanese, Chinese or Korean input method still switched on. */
#include <string.h>

#include "base/charset.h"
#include "lang/diagnose/syntax.h"

enum { LONGEST_RUN = 20, FIRST_JAMO = 0x3131, LAST_JAMO = 0x3163 };
enum { FIRST_SYLLABLE = 0xac00, LAST_SYLLABLE = 0xd7a3, VOWELS = 21, FINALS = 28 };

static const struct {
    const char *signs, *plain, *cause;
} look_alikes[] = {
    {"、､", ",", "this is a Japanese comma, and code needs a plain one"},
    {"。｡", ".", "this is a Japanese full stop, and code needs a plain one"},
    {"ーｰ", "-", "this is a long vowel mark, and not a minus sign"},
    {"ㅡ一―─", "-", "this looks like a minus sign, but is another character"},
    {"「」『』｢｣〝〟", "\"", "this is a Japanese quotation mark, and code needs a straight quote"},
    {"【〔", "[", "this is a full-width bracket, and code needs a plain one"},
    {"】〕", "]", "this is a full-width bracket, and code needs a plain one"},
    {"〈《", "<", "this is a full-width bracket, and not a 'less than' sign"},
    {"〉》", ">", "this is a full-width bracket, and not a 'greater than' sign"},
    {"≧", ">=", "this is a sign from mathematics, and code needs two plain ones"},
    {"≦", "<=", "this is a sign from mathematics, and code needs two plain ones"},
    {"※", "--", "this mark starts a note in Japanese or Korean, but not in code"},
    {"・･", "/", "this is a Japanese middle dot, which the / key gives in kana mode"},
    {"〜", "~", "this is a wave dash, and code needs a plain tilde"},
    {"¥￥₩￦", "\\", "this is a currency sign, and not a backslash"},
};

static bool is_syllable(int32_t code)
{
    return code >= FIRST_SYLLABLE && code <= LAST_SYLLABLE;
}

static bool is_jamo(int32_t code)
{
    return code >= FIRST_JAMO && code <= LAST_JAMO;
}

static bool is_east_asian_letter(int32_t code)
{
    return (code >= 0x3041 && code <= 0x30ff && code != 0x30fb) || is_jamo(code) ||
           (code >= 0x4e00 && code <= 0x9fff) || is_syllable(code) ||
           (code >= 0xff66 && code <= 0xff9f);
}

static bool is_full_width(int32_t code)
{
    return charset_plain_form(code) != code;
}

/* The characters from the lexer's place on that pass the test. Returns how many there are. */
static int take_run(const Parser *parser, bool (*test)(int32_t), int32_t *codes, Token *run)
{
    int count = 0;
    *run = (Token){.start = parser->at, .end = parser->at};
    for (; count < LONGEST_RUN && run->end < parser->size; count++) {
        size_t size = utf8_decode(parser->text + run->end, parser->size - run->end, &codes[count]);
        if (!test(codes[count]))
            break;
        run->end += (uint32_t)size;
    }
    return count;
}

static void spot_full_width(Parser *parser)
{
    int32_t codes[LONGEST_RUN];
    char plain[LONGEST_RUN + 1] = "";
    Token run;
    int count = take_run(parser, is_full_width, codes, &run);
    if (count == 0)
        return;
    for (int i = 0; i < count; i++)
        plain[i] = (char)charset_plain_form(codes[i]);
    Phrase typed = syntax_token_text(parser, &run);
    if (strspn(plain, "0123456789.") == (size_t)count && plain[0] != '.')
        syntax_blame(parser, &run, &run, "'%s' is in full-width digits, and code needs plain ones",
                     typed.text);
    else
        syntax_blame(parser, &run, &run,
                     "'%s' is in full-width characters, and code needs plain ones", typed.text);
    syntax_fail_with_fix(parser, "Type %s instead, with the keyboard switched to English letters.",
                         plain);
}

static void spot_look_alike(Parser *parser, int32_t code)
{
    int32_t ignored;
    char sign[8] = "";
    size_t size = utf8_decode(parser->text + parser->at, parser->size - parser->at, &ignored);
    const Token whole = {.start = parser->at, .end = parser->at + (uint32_t)size};
    memcpy(sign, parser->text + parser->at, size);
    for (size_t i = 0; code >= 0x80 && i < COUNT_OF(look_alikes); i++) {
        if (!strstr(look_alikes[i].signs, sign))
            continue;
        syntax_blame(parser, &whole, &whole, "%s", look_alikes[i].cause);
        syntax_fail_with_fix(parser,
                             "Type %s instead, with the keyboard switched to English letters.",
                             look_alikes[i].plain);
    }
}

/* Appends the keys of the standard Korean keyboard that give this character. */
static void append_keys(char *keys, int32_t code)
{
    static const char jamo[][3] = {"r",  "R",  "rt", "s",  "sw", "sg", "e",  "E",  "f",  "fr", "fa",
                                   "fq", "ft", "fx", "fv", "fg", "a",  "q",  "Q",  "qt", "t",  "T",
                                   "d",  "w",  "W",  "c",  "z",  "x",  "v",  "g",  "k",  "o",  "i",
                                   "O",  "j",  "p",  "u",  "P",  "h",  "hk", "ho", "hl", "y",  "n",
                                   "nj", "np", "nl", "b",  "m",  "ml", "l"};
    static const uint8_t initials[] = {0,  1,  3,  6,  7,  8,  16, 17, 18, 20,
                                       21, 22, 23, 24, 25, 26, 27, 28, 29};
    static const uint8_t finals[] = {0,  1,  2,  3,  4,  5,  6,  8,  9,  10, 11, 12, 13, 14,
                                     15, 16, 17, 19, 20, 21, 22, 23, 25, 26, 27, 28, 29};
    if (is_jamo(code)) {
        memcpy(keys + strlen(keys), jamo[code - FIRST_JAMO], sizeof *jamo);
        return;
    }
    code -= FIRST_SYLLABLE;
    append_keys(keys, FIRST_JAMO + initials[code / FINALS / VOWELS]);
    append_keys(keys, LAST_JAMO + 1 - VOWELS + code / FINALS % VOWELS);
    if (code % FINALS > 0)
        append_keys(keys, FIRST_JAMO + finals[code % FINALS - 1]);
}

/* No Korean word has a letter outside a syllable, so such a word was meant to be English. */
static _Noreturn void fail_word(Parser *parser, const int32_t *codes, int count, const Token *run)
{
    char keys[6 * LONGEST_RUN + 3] = "";
    bool has_loose_letter = false;
    for (int i = 0; i < count && (is_jamo(codes[i]) || is_syllable(codes[i])); i++) {
        has_loose_letter |= is_jamo(codes[i]);
        append_keys(keys, codes[i]);
    }
    Phrase typed = syntax_token_text(parser, run);
    if (has_loose_letter) {
        syntax_blame(parser, run, run, "'%s' was typed with the keyboard in Korean mode",
                     typed.text);
        syntax_fail_with_fix(
            parser, "Type %s instead, with the keyboard switched to English letters.", keys);
    }
    syntax_blame(parser, run, run, "'%s' cannot be a name, which is made of a to z, digits and _",
                 typed.text);
    syntax_fail_with_fix(parser, "Spell it in English letters. Text goes between quotes, and a "
                                 "comment after two minus signs: --");
}

/* In a .p8 cart, kana may be part of a name, so the lexer may be in the middle of a word. */
static bool follows_letter(const Parser *parser)
{
    enum { LETTER_SIZE = 3 };
    int32_t code = 0;
    if (parser->at >= LETTER_SIZE)
        utf8_decode(parser->text + parser->at - LETTER_SIZE, LETTER_SIZE, &code);
    return is_east_asian_letter(code);
}

void syntax_spot_keyboard(Parser *parser)
{
    int32_t codes[LONGEST_RUN];
    Token run;
    spot_full_width(parser);
    int count = take_run(parser, is_east_asian_letter, codes, &run);
    /* No word starts with a long vowel mark, so two of them were meant to start a comment. */
    bool is_one_sign = count == 1 || (count > 1 && (codes[0] == 0x30fc || codes[0] == 0xff70));
    if (count == 0 || (is_one_sign && !follows_letter(parser)))
        spot_look_alike(parser, codes[0]);
    if (count > 0)
        fail_word(parser, codes, count, &run);
}
