#include "cart/p8_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/code_text.h"

static Section section_named(Span line)
{
    if (line.size < 5 || !span_starts(line, "__") ||
        !span_is(span_after(line, line.size - 2), "__"))
        return SECTION_NONE;
    for (Section section = SECTION_LUA; section < SECTION_OTHER; section++)
        if (span_is(line, p8_section_shapes[section].heading))
            return section;
    if (span_starts(line, "__meta:"))
        return SECTION_OTHER;
    for (size_t i = 2; i + 2 < line.size; i++)
        if ((line.at[i] < 'a' || line.at[i] > 'z') && hex_value(line.at[i]) < 0)
            return SECTION_NONE;
    return SECTION_OTHER;
}

static bool holds_rows(Section section)
{
    return section > SECTION_LUA && section < SECTION_OTHER;
}

/* People comment rows out as they would code. */
static bool is_remark(Span line)
{
    return span_starts(line, "--") || span_starts(line, "->") || span_starts(line, "]]") ||
           span_starts(line, "//");
}

bool p8_walk(P8Walk *walk)
{
    Span before = walk->rest;
    if (!span_take_line(&walk->rest, &walk->line, walk->lone_cr))
        return false;
    walk->number++;
    walk->row = -1;
    Span line = span_trim(walk->line);
    if (span_starts(line, "```") || span_starts(line, "~~~")) {
        if (holds_rows(walk->section) || (walk->fenced && walk->section != SECTION_NONE)) {
            walk->rest = before;
            return false;
        }
        walk->fenced = walk->section == SECTION_NONE;
    }
    /* In code, a heading is indented only if the whole cart is. */
    Section named = section_named(line);
    bool indented = line.at != walk->line.at;
    walk->is_heading =
        named != SECTION_NONE && (walk->section != SECTION_LUA || !indented || walk->indented);
    if (walk->is_heading) {
        walk->section = named;
        walk->indented = indented;
        walk->rows_seen = 0;
    } else if (holds_rows(walk->section) && line.size && !is_remark(line)) {
        walk->row = walk->rows_seen++;
    }
    return true;
}

static bool is_banner(Span line)
{
    return span_starts(line, "pico-8") && span_starts(span_trim(span_after(line, 6)), "cartridge");
}

/* The number on a `version 42` line, or -1. */
static int version_on(Span line)
{
    Span number = span_trim(span_after(line, 7));
    if (!span_starts(line, "version") || !number.size || number.size > 3 ||
        strspn(number.at, "0123456789") != number.size)
        return -1;
    return (int)strtol(number.at, NULL, 10);
}

bool p8_recognise(Span text)
{
    CodeScanner scanner = {0};
    for (Span line; span_take_line(&text, &line, false);) {
        line = span_trim(line);
        if (scanner.within == IN_CODE && (is_banner(line) || section_named(line) < SECTION_OTHER))
            return true;
        code_scan_line(&scanner, line, DIALECT_LUA, NULL);
    }
    return false;
}

Span p8_code(Span text, int *line)
{
    /* With no __lua__ heading, the code is what stands before the first section. */
    P8Walk walk = {.rest = text, .section = SECTION_NONE};
    Section wanted = SECTION_NONE;
    Span code = {text.at, 0};
    *line = 1;
    while (p8_walk(&walk)) {
        Span trimmed = span_trim(walk.line);
        bool starts = walk.section == SECTION_NONE ? is_banner(trimmed) || version_on(trimmed) >= 0
                                                   : walk.is_heading && walk.section == SECTION_LUA;
        if (wanted == SECTION_LUA && walk.is_heading)
            break;
        if (starts) {
            wanted = walk.section;
            code = (Span){walk.rest.at, 0};
            *line = walk.number + 1;
        } else if (walk.section == wanted) {
            code.size = (size_t)(walk.rest.at - code.at);
        }
    }
    return code;
}

typedef struct {
    Cart *cart;
    const KabeHost *host;
    const char *name;
    KabeMessage *error;
    P8Walk walk;
    bool seen[SECTION_OTHER], warned;
} Reading;

static int digit_value(Section section, char c)
{
    char lower = (char)(c | 0x20);
    if (section == SECTION_LABEL && lower >= 'g' && lower <= 'v')
        return lower - 'a' + 10;
    return hex_value((uint8_t)c);
}

static bool fail_at_digit(Reading *reading, Span rest)
{
    int32_t code;
    size_t size = utf8_decode(rest.at, rest.size, &code);
    Span shown = code > ' ' ? (Span){rest.at, size} : (Span){"?", 1};
    message_fail(reading->error, reading->name, reading->walk.number,
                 "'%.*s' cannot stand in the %s section, which holds hexadecimal digits",
                 (int)shown.size, shown.at, p8_section_shapes[reading->walk.section].heading);
    message_set_fix(reading->error, "Use 0 to 9 and a to f. Code belongs under __lua__.");
    return false;
}

static void warn_of_excess(Reading *reading)
{
    const SectionShape *shape = &p8_section_shapes[reading->walk.section];
    if (!reading->warned && reading->host)
        message_warn(reading->host, reading->name, reading->walk.number,
                     "%s holds %d rows of %d digits; what lies beyond them is ignored",
                     shape->heading, shape->rows, shape->digits);
    reading->warned = true;
}

static bool read_row(Reading *reading)
{
    Section section = reading->walk.section;
    int row = reading->walk.row, wanted = p8_section_shapes[section].digits, count = 0;
    bool fits = row < (section == SECTION_MAP ? 64 : p8_section_shapes[section].rows), any = false;
    uint8_t digits[ROW_DIGITS_MAX] = {0};
    Span rest = reading->walk.line;
    while (rest.size && count < wanted) {
        int value = digit_value(section, rest.at[0]);
        size_t size = value < 0 ? span_space(rest) : 1;
        if (!size)
            return fail_at_digit(reading, rest);
        if (value >= 0)
            digits[count++] = (uint8_t)value;
        any |= value > 0;
        rest = span_after(rest, size);
    }
    /* After a space, the rest of a full row is a note of the author's. */
    size_t zeros = rest.size ? strspn(rest.at, "0") : 0;
    if ((any && !fits) || (zeros < rest.size && hex_value(rest.at[zeros]) > 0))
        warn_of_excess(reading);
    if (fits)
        p8_row_store(section, row, digits,
                     section == SECTION_LABEL ? reading->cart->label : reading->cart->rom);
    reading->cart->has_label |= section == SECTION_LABEL;
    return true;
}

static bool read_line(Reading *reading)
{
    const P8Walk *walk = &reading->walk;
    if (walk->section == SECTION_NONE) {
        int version = version_on(span_trim(walk->line));
        if (version >= 0)
            reading->cart->version = version;
    } else if (walk->section == SECTION_OTHER) {
        Span line = walk->is_heading ? span_trim(walk->line) : walk->line;
        buffer_append(&reading->cart->other_sections, line.at, line.size);
        buffer_put(&reading->cart->other_sections, '\n');
    } else if (walk->is_heading) {
        if (reading->seen[walk->section])
            return message_fail(reading->error, reading->name, walk->number,
                                "this is a second %s section, and a cart has only one",
                                p8_section_shapes[walk->section].heading);
        reading->seen[walk->section] = true;
    }
    return walk->row < 0 || read_row(reading);
}

bool p8_read_data(Cart *cart, const KabeHost *host, const char *name, Span text, KabeMessage *error)
{
    Reading reading = {cart, host, name, error, .walk = {.rest = text, .section = SECTION_NONE}};
    while (p8_walk(&reading.walk))
        if (!read_line(&reading))
            return false;
    return true;
}
