#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/p8_text.h"

/* Counts the rows up to the last one that differs between the two. */
static int rows_needed(Section section, const uint8_t *rom, const uint8_t *other)
{
    int rows = p8_section_shapes[section].rows;
    while (rows > 0 && p8_row_equal(section, rows - 1, rom, other))
        rows--;
    return rows;
}

void p8_write(const Cart *cart, Span code, Buffer *out)
{
    uint8_t blank[ROM_SIZE];
    cart_blank_rom(blank);
    buffer_printf(out, "pico-8 cartridge // http://www.pico-8.com\nversion %d\n__lua__\n",
                  cart->version);
    buffer_append(out, code.at, code.size);
    for (Section section = SECTION_GFX; section < SECTION_OTHER; section++) {
        bool is_label = section == SECTION_LABEL;
        int rows = is_label ? cart->has_label * SHEET_SIDE : rows_needed(section, cart->rom, blank);
        if (rows)
            buffer_printf(out, "%s\n", p8_section_shapes[section].heading);
        for (int row = 0; row < rows; row++) {
            p8_row_format(section, row, is_label ? cart->label : cart->rom, out);
            buffer_put(out, '\n');
        }
    }
    buffer_append(out, cart->other_sections.data, cart->other_sections.size);
}

typedef struct {
    const uint8_t *old, *rom;
    Section section;
    const char *newline;
    const char *copied; /* how much of the text has been appended */
    Buffer out;
} SectionRewrite;

static void copy_up_to(SectionRewrite *rewrite, const char *end)
{
    buffer_append(&rewrite->out, rewrite->copied, (size_t)(end - rewrite->copied));
    rewrite->copied = end;
}

/* Map rows below the 32nd repeat the lower half of the sprites, and belong with those. */
static Section owner_of_row(const P8Walk *walk)
{
    int rows = p8_section_shapes[walk->section].rows;
    if (walk->row < rows)
        return walk->section;
    return walk->section == SECTION_MAP && walk->row < 2 * rows ? SECTION_GFX : SECTION_NONE;
}

/* Replaces the row's digits, keeping its indentation and any note after them. */
static void replace_row(SectionRewrite *rewrite, const P8Walk *walk)
{
    Span line = span_trim(walk->line);
    copy_up_to(rewrite, line.at);
    p8_row_format(walk->section, walk->row, rewrite->rom, &rewrite->out);
    size_t size = 0;
    for (int digits = 0; size < line.size && digits < p8_section_shapes[walk->section].digits;
         size++)
        digits += hex_value((uint8_t)line.at[size]) >= 0;
    rewrite->copied = line.at + size;
}

/* Adds, after the line that ends at `end`, the rows from `first` on, and a heading if it is -1. */
static void add_rows(SectionRewrite *rewrite, const char *end, int first)
{
    int rows = rows_needed(rewrite->section, rewrite->rom, rewrite->old);
    if (rows <= max_int(first, 0))
        return;
    copy_up_to(rewrite, end);
    for (int row = first; row < rows; row++) {
        buffer_puts(&rewrite->out, rewrite->newline);
        if (row < 0)
            buffer_puts(&rewrite->out, p8_section_shapes[rewrite->section].heading);
        else
            p8_row_format(rewrite->section, row, rewrite->rom, &rewrite->out);
    }
}

/* Finds the end of the section's last row. For a missing section, it is the end of the last line
 * before the place that PICO-8 would give it, and `rows` is -1. */
static const char *find_section_end(Span text, Section section, int *rows)
{
    P8Walk walk = {.rest = text, .section = SECTION_NONE, .lone_cr = text_has_lone_cr(text)};
    const char *end = text.at;
    *rows = -1;
    while (p8_walk(&walk)) {
        bool is_within = walk.section == section && (walk.is_heading || walk.row >= 0);
        bool is_before = *rows < 0 && (walk.section < section || walk.section == SECTION_NONE);
        if (is_within)
            *rows = walk.row + 1;
        if (is_within || is_before)
            end = walk.line.at + walk.line.size;
        else if (end == text.at && !walk.rest.size)
            return walk.line.at + walk.line.size;
    }
    return end;
}

static void rewrite_text(SectionRewrite *rewrite, Span text)
{
    int rows;
    const char *section_end = find_section_end(text, rewrite->section, &rows);
    P8Walk walk = {.rest = text, .section = SECTION_NONE, .lone_cr = text_has_lone_cr(text)};
    rewrite->copied = text.at;
    rewrite->newline = text_newline(text);
    while (p8_walk(&walk)) {
        if (walk.row >= 0 && owner_of_row(&walk) == rewrite->section &&
            !p8_row_equal(walk.section, walk.row, rewrite->old, rewrite->rom))
            replace_row(rewrite, &walk);
        if (walk.line.at + walk.line.size == section_end)
            add_rows(rewrite, section_end, rows);
    }
    copy_up_to(rewrite, text.at + text.size);
}

bool p8_rewrite(const uint8_t *rom, Section section, const char *name, Span file, Buffer *out,
                KabeMessage *error)
{
    Cart *old = malloc(sizeof *old);
    if (!old)
        return message_fail(error, name, 0, "not enough memory to save this file");
    bool done = cart_read_assets(old, NULL, name, file.at, file.size, error);
    if (done && old->form != CART_P8)
        done = message_fail(error, name, 0, "only a .p8 text file can be changed in place");
    Buffer text = {0};
    SectionRewrite rewrite = {old->rom, rom, .section = section};
    text_decode(file, &text);
    if (done && !rows_needed(section, rom, old->rom)) {
        buffer_append(out, file.at, file.size);
    } else if (done) {
        if (!text.size)
            p8_write(old, span_of(&text), &text);
        rewrite_text(&rewrite, span_of(&text));
        done = text_replace(file, span_of(&rewrite.out), name, out, error);
    }
    out->failed |= text.failed || rewrite.out.failed;
    buffer_free(&text);
    buffer_free(&rewrite.out);
    cart_free(old);
    free(old);
    return done;
}
