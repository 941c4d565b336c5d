/* Characters beyond P8SCII, made from the ones that it has where that can be done. */
#include "machine/font.h"

#include <string.h>

#include "base/charset.h"
#include "base/wide_font.h"

enum { VOICED = 30, HALF_VOICED = 31, LONGEST = 4 };

/* The box for a missing character is wider than any letter, so that it is not taken for a 0. */
#define BOX UINT64_C(0x1f1111111f)

/* In these tables, each character of one string is drawn as the character at the same place in the
 * next. */

typedef struct {
    int32_t combining;
    uint64_t shape;
    const char *accented, *plain;
} Accent;

// clang-format off
static const Accent accents[] = {
    {0x300, 0x201, "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {0x301, 0x204, "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"},
    {0x302, 0x502, "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"},
    {0x303, 0x7, "ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"},
    {0x304, 0x7, "ĀāĒēĪīŌōŪū", "AaEeIiOoUu"},
    {0x306, 0x205, "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"},
    {0x307, 0x2, "ĊċĖėĠġİŻż", "CcEeGgIZz"},
    {0x308, 0x5, "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"},
    {0x30a, 0x202, "ÅåŮů", "AaUu"},
    {0x30b, 0x505, "ŐőŰű", "OoUu"},
    {0x30c, 0x205, "ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz"},
    {0x326, 0x2000000000000, "ȘșȚț", "SsTt"},
    {0x327, 0x2000000000000, "ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt"},
    {0x328, 0x4000000000000, "ĄąĘęĮįŲų", "AaEeIiUu"},
};

static const struct {
    const char *written, *drawn;
    uint8_t follower;
} stand_ins[] = {
    {"がぎぐげござじずぜぞだぢづでどばびぶべぼ", "かきくけこさしすせそたちつてとはひふへほ", VOICED},
    {"ガギグゲゴザジズゼゾダヂヅデドバビブベボヴ", "カキクケコサシスセソタチツテトハヒフヘホウ", VOICED},
    {"ぱぴぷぺぽパピプペポ", "はひふへほハヒフヘホ", HALF_VOICED},
    {"ぁぃぅぇぉゎァィゥェォヮ\u3099\u309a", "あいうえおわアイウエオワ゛゜", 0},
    {"‘’‚´“”„«»‹›", "''''\"\"\"<><>", 0},
    {"‐‑–—−ー〜・·ıª\u00a0\u202f\u3000", "------~••IA   ", 0},
    {"←→↑↓❤☆『』", "⬅➡⬆⬇♥★「」", 0},
};

static const struct {
    const char *written;
    uint64_t shape;
} extras[] = {
    {"¡", 0x202020002},
    {"¿", 0x701030002},
    {"ß", 0x10305030502},
    {"æÆ", 0x503070306},
    {"œŒ", 0x603050306},
    {"øØ", 0x305070506},
    {"łŁ", 0x701030501},
    {"đĐðÐ", 0x305070503},
    {"þÞ", 0x107050701},
    {"€", 0x601070106},
    {"£", 0x702070206},
    {"°º", 0x20502},
    {"×", 0x5020500},
    {"÷", 0x200070002},
    {"±", 0x700020702},
};
// clang-format on

/* Gives the P8SCII character of `drawn` that goes with one of `written`, or -1. */
static int counterpart(const char *written, const char *drawn, int32_t wanted)
{
    while (*written) {
        int32_t code;
        int character;
        written += utf8_decode(written, strlen(written), &code);
        drawn += p8scii_decode(drawn, strlen(drawn), &character);
        if (code == wanted)
            return character;
    }
    return -1;
}

static bool find_accented(int32_t code, FontLetter *letter)
{
    for (size_t i = 0; i < COUNT_OF(accents); i++) {
        int plain = counterpart(accents[i].accented, accents[i].plain, code);
        if (plain >= 0) {
            *letter = (FontLetter){.character = plain, .accent = accents[i].shape};
            return true;
        }
    }
    return false;
}

static bool find_stand_in(int32_t code, FontLetter *letter)
{
    enum { FULL_WIDTH_ASCII = 0xfee0 };
    if (code > FULL_WIDTH_ASCII + ' ' && code <= FULL_WIDTH_ASCII + '~') {
        letter->character = code - FULL_WIDTH_ASCII;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        int drawn = counterpart(stand_ins[i].written, stand_ins[i].drawn, code);
        if (drawn >= 0) {
            *letter = (FontLetter){.character = drawn, .follower = stand_ins[i].follower};
            return true;
        }
    }
    return false;
}

static bool find_extra(const char *text, size_t size, FontLetter *letter)
{
    char spelling[LONGEST + 1] = {0};
    memcpy(spelling, text, size);
    for (size_t i = 0; i < COUNT_OF(extras) && !letter->shape; i++)
        if (strstr(extras[i].written, spelling))
            letter->shape = extras[i].shape;
    return letter->shape;
}

static bool find_tall(int32_t code, FontLetter *letter)
{
    uint16_t rows[WIDE_FONT_MOST_ROWS];
    if (!wide_font_find(&wide_font_small, code, rows))
        return false;
    for (int row = 0; row < wide_font_small.side; row++)
        letter->shape |= (uint64_t)rows[row] << 8 * row;
    return letter->is_tall = true;
}

/* Joiners, variation selectors, the soft hyphen and the byte-order mark draw nothing. */
static bool is_invisible(int32_t code)
{
    return code == 0xad || (code >= 0x200b && code <= 0x200f) || code >> 4 == 0xfe0 ||
           code == 0xfeff;
}

static size_t read_combining_accent(const char *text, size_t size, FontLetter *letter)
{
    int32_t code = 0;
    size_t used = size ? utf8_decode(text, size, &code) : 0;
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        if (accents[i].combining == code) {
            letter->accent = accents[i].shape;
            return used;
        }
    return 0;
}

size_t font_read_letter(const char *text, size_t size, bool among_tall, FontLetter *letter)
{
    int32_t code;
    size_t used = utf8_decode(text, size, &code);
    *letter = (FontLetter){0};
    if (code < 0x80) {
        letter->character = (uint8_t)text[0];
        return used + read_combining_accent(text + used, size - used, letter);
    }
    if (among_tall && find_tall(code, letter))
        return used;
    int character;
    p8scii_decode(text, used, &character);
    if (character >= 0)
        letter->character = character;
    else if (!is_invisible(code) && !find_accented(code, letter) && !find_stand_in(code, letter) &&
             !find_extra(text, used, letter) && !find_tall(code, letter))
        *letter = (FontLetter){.shape = BOX, .missing = code};
    return used;
}

bool font_has_tall_letters(const char *text, size_t size)
{
    enum { FIRST_TALL_BYTE = 0xe3 };
    FontLetter letter = {0};
    for (size_t at = 0; at < size && !letter.is_tall;)
        at += (uint8_t)text[at] < FIRST_TALL_BYTE
                  ? 1
                  : font_read_letter(text + at, size - at, false, &letter);
    return letter.is_tall;
}
