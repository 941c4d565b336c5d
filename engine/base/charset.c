#include "base/charset.h"

#include <string.h>

#define EMOJI "\xef\xb8\x8f" /* the variation selector, which editors add and drop at will */

// clang-format off
static const char spellings[256][8] = {
    "", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "\t", "\n", "ᵇ", "ᶜ", "\r", "ᵉ", "ᶠ",
    "▮", "■", "□", "⁙", "⁘", "‖", "◀", "▶", "「", "」", "¥", "•", "、", "。", "゛", "゜",
    " ", "!", "\"", "#", "$", "%", "&", "'", "(", ")", "*", "+", ",", "-", ".", "/",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ":", ";", "<", "=", ">", "?",
    "@", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O",
    "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "[", "\\", "]", "^", "_",
    "`", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o",
    "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "{", "|", "}", "~", "○",
    "█", "▒", "🐱", "⬇\ufe0f", "░", "✽", "●", "♥",
    "☉", "웃", "⌂", "⬅\ufe0f", "😐", "♪", "🅾\ufe0f", "◆",
    "…", "➡\ufe0f", "★", "⧗", "⬆\ufe0f", "ˇ", "∧", "❎",
    "▤", "▥", "あ", "い", "う", "え", "お", "か",
    "き", "く", "け", "こ", "さ", "し", "す", "せ", "そ", "た", "ち", "つ", "て", "と", "な", "に",
    "ぬ", "ね", "の", "は", "ひ", "ふ", "へ", "ほ", "ま", "み", "む", "め", "も", "や", "ゆ", "よ",
    "ら", "り", "る", "れ", "ろ", "わ", "を", "ん", "っ", "ゃ", "ゅ", "ょ", "ア", "イ", "ウ", "エ",
    "オ", "カ", "キ", "ク", "ケ", "コ", "サ", "シ", "ス", "セ", "ソ", "タ", "チ", "ツ", "テ", "ト",
    "ナ", "ニ", "ヌ", "ネ", "ノ", "ハ", "ヒ", "フ", "ヘ", "ホ", "マ", "ミ", "ム", "メ", "モ", "ヤ",
    "ユ", "ヨ", "ラ", "リ", "ル", "レ", "ロ", "ワ", "ヲ", "ン", "ッ", "ャ", "ュ", "ョ", "◜", "◝",
};
// clang-format on

/* PICO-8 copies its small capitals to the clipboard as these italic letters. */
enum { ITALIC_A = 0x1d622 };

size_t utf8_decode(const char *text, size_t size, int32_t *code)
{
    static const int32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)text[0];
    *code = first < 0x80 ? first : -1;
    size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    if (first < 0xc2 || first > 0xf4 || length > size)
        return 1;
    int32_t value = first & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (text[i] & 0x3f);
    }
    if (value < lowest[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *code = value;
    return length;
}

void utf8_append(Buffer *out, int32_t code)
{
    static const int leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_put(out, leads[more] | code >> 6 * more);
    while (more-- > 0)
        buffer_put(out, 0x80 | (code >> 6 * more & 0x3f));
}

const char *p8scii_spelling(uint8_t character)
{
    return spellings[character];
}

static int find_spelling(const char *text, size_t size)
{
    for (int character = 1; character < 256; character++)
        if (spellings[character][size - 1] == text[size - 1] &&
            memcmp(spellings[character], text, size) == 0)
            return character;
    return -1;
}

size_t p8scii_decode(const char *text, size_t size, int *character)
{
    int32_t code;
    size_t used = utf8_decode(text, size, &code);
    if (code < 0x80)
        *character = code;
    else if (code >= ITALIC_A && code < ITALIC_A + 26)
        *character = 'A' + code - ITALIC_A;
    else
        *character = find_spelling(text, used);
    bool selector_follows = size - used >= 3 && memcmp(text + used, EMOJI, 3) == 0;
    return code >= 0x80 && *character >= 0 && selector_follows ? used + 3 : used;
}

void p8scii_to_utf8(Buffer *out, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i])
            buffer_puts(out, spellings[(uint8_t)text[i]]);
        else
            buffer_put(out, 0);
    }
}

bool p8scii_from_utf8(Buffer *out, const char *text, size_t size)
{
    bool all_known = true;
    for (size_t at = 0, used; at < size; at += used) {
        int character;
        used = p8scii_decode(text + at, size - at, &character);
        if (character >= 0)
            buffer_put(out, character);
        else
            buffer_append(out, text + at, used);
        all_known &= character >= 0;
    }
    return all_known;
}

int32_t glyph_value(int character)
{
    static const uint32_t values[] = {
        0x00008000, 0x5a5a8000, 0x511f8000, 3 << 16,    0x7d7d8000, 0xb81d8000, 0xf99f8000,
        0x51bf8000, 0xb5bf8000, 0x999f8000, 0xb11f8000, 0 << 16,    0xa0e08000, 0x9b3f8000,
        4 << 16,    0xb1bf8000, 0xf5ff8000, 1 << 16,    0xb15f8000, 0x1b1f8000, 2 << 16,
        0xf5bf8000, 0x7adf8000, 5 << 16,    0x0f0f8000, 0x55558000,
    };
    return (int32_t)values[character - FIRST_GLYPH];
}

int32_t charset_plain_form(int32_t code)
{
    return code >= 0xff01 && code <= 0xff5e ? code - 0xff01 + '!' : code;
}

bool charset_is_wide(int32_t code)
{
    return (code >= 0x2e80 && code <= 0xa4cf) || (code >= 0xac00 && code <= 0xd7a3) ||
           (code >= 0xff01 && code <= 0xff60) || (code >= 0xffe0 && code <= 0xffe6);
}
