/* 16.16 numbers to and from text. */
#include "base/fix.h"

#include <math.h>

size_t fix_format(Fix value, char text[FIX_TEXT_SIZE])
{
    uint32_t size = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    uint32_t scaled = (size & 0xffff) * 10000;
    /* PICO-8 rounds the fourth place, but within 0.0001 of a whole number it writes that. */
    uint32_t places = scaled < FIX_ONE           ? 0
                      : scaled > 9999U * FIX_ONE ? 10000
                                                 : (scaled + FIX_ONE / 2) >> 16;
    uint32_t whole = (size >> 16) + places / 10000;
    places %= 10000;

    char *at = text;
    if (value < 0)
        *at++ = '-';
    for (uint32_t unit = 10000; unit > 0; unit /= 10)
        if (whole >= unit || unit == 1)
            *at++ = (char)('0' + whole / unit % 10);
    if (places)
        *at++ = '.';
    for (; places; places = places % 1000 * 10)
        *at++ = (char)('0' + places / 1000);
    *at = '\0';
    return (size_t)(at - text);
}

typedef struct {
    const char *at, *end;
} NumeralReader;

static bool take(NumeralReader *reader, char lower_case)
{
    bool letter = lower_case >= 'a';
    bool found = reader->at < reader->end && (*reader->at | (letter ? 0x20 : 0)) == lower_case;
    reader->at += found;
    return found;
}

static int take_digit(NumeralReader *reader, int base)
{
    int digit = reader->at < reader->end ? hex_value(*reader->at) : -1;
    if (digit < 0 || digit >= base)
        return -1;
    reader->at++;
    return digit;
}

static bool take_minus(NumeralReader *reader)
{
    return !take(reader, '+') && take(reader, '-');
}

static void skip_spaces(NumeralReader *reader)
{
    while (reader->at < reader->end &&
           (*reader->at == ' ' || (*reader->at >= '\t' && *reader->at <= '\r')))
        reader->at++;
}

static int take_base(NumeralReader *reader)
{
    NumeralReader after = *reader;
    int base = !take(&after, '0') ? 10 : take(&after, 'x') ? 16 : take(&after, 'b') ? 2 : 10;
    if (base != 10)
        *reader = after;
    return base;
}

static bool take_exponent(NumeralReader *reader, double *size)
{
    bool negative = take_minus(reader);
    const char *first = reader->at;
    int exponent = 0;
    for (int digit; (digit = take_digit(reader, 10)) >= 0;)
        exponent = min_int(exponent * 10 + digit, 99);
    *size = negative ? *size / pow(10, exponent) : *size * pow(10, exponent);
    return reader->at > first;
}

static bool take_unsigned(NumeralReader *reader, Fix *value)
{
    int base = take_base(reader), digits = 0;
    uint32_t whole = 0;
    for (int digit; (digit = take_digit(reader, base)) >= 0; digits++)
        whole = whole * (uint32_t)base + (uint32_t)digit;
    /* Sixteen decimal places spell any fraction exactly, and still fit when shifted by a byte. */
    uint64_t above = 0, below = 1;
    bool has_point = take(reader, '.');
    for (int digit; has_point && (digit = take_digit(reader, base)) >= 0; digits++) {
        if (below < 10000000000000000U / (uint64_t)base + 1) {
            above = above * (uint64_t)base + (uint64_t)digit;
            below *= (uint64_t)base;
        }
    }
    if (base == 10 && take(reader, 'e')) {
        double size = whole + (double)above / (double)below;
        bool complete = take_exponent(reader, &size);
        *value = fix_from_double(size);
        return complete && digits > 0;
    }
    uint64_t fraction = (above << 8) / below << 8 | ((above << 8) % below << 8) / below;
    *value = fix_from_int(whole) | (Fix)fraction;
    return digits > 0;
}

bool fix_parse(const char *text, size_t size, Fix *value)
{
    NumeralReader reader = {text, text + size};
    skip_spaces(&reader);
    bool negative = take_minus(&reader);
    if (!take_unsigned(&reader, value))
        return false;
    if (negative)
        *value = fix_sub(0, *value);
    skip_spaces(&reader);
    return reader.at == reader.end;
}
