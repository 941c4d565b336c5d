#include "machine/print_job.h"

#include <assert.h>

#include "machine/font.h"

/* The first bytes of a custom font. */
enum {
    CUSTOM_WIDTH = MEM_FONT,
    CUSTOM_WIDE_WIDTH,
    CUSTOM_HEIGHT,
    CUSTOM_OFFSET_X,
    CUSTOM_OFFSET_Y,
    CUSTOM_FLAGS,
    CUSTOM_TAB
};
enum { CUSTOM_ADJUSTS = 1, CUSTOM_TABS_FROM_HOME = 2 };

enum {
    CYCLES_PER_CHARACTER = 16,
    STEPS_AT_A_TIME = 1024,
    LONGEST_RUN = 256,
    DEFAULT_TAB = 16,
    FARTHEST = 1 << 19 /* keeps the cursor from overflowing in a very long text */
};

static int size_or(int size, int otherwise)
{
    return size >= 0 ? size : otherwise;
}

static int unless_zero(int nibble)
{
    return nibble ? nibble : -1;
}

static void set_default_style(TextStyle *style, const uint8_t *ram)
{
    const uint8_t *sizes = ram + REG_TEXT_SIZES;
    int modes = ram[REG_TEXT_STYLE] & 1 ? ram[REG_TEXT_STYLE] & ~1 : TEXT_PADDED;
    style->modes = modes | (ram[REG_OPTIONS] & OPTION_WRAP_TEXT ? TEXT_WRAPPED : 0);
    if (sizes[0] | sizes[1] | sizes[2]) {
        style->width = unless_zero(sizes[0] & 15);
        style->height = unless_zero(sizes[0] >> 4);
        style->wide_width = unless_zero(sizes[1] & 15);
        style->tab = unless_zero((sizes[1] >> 4) * 4);
        style->offset = (Pixel){sizes[2] & 15, sizes[2] >> 4};
    }
}

void print_begin(const Machine *machine, Printer *printer, const Pixel *at, bool utf8)
{
    static const Printer fresh = {.style = {.width = -1, .wide_width = -1, .height = -1, .tab = -1},
                                  .last_width = FONT_WIDTH,
                                  .wrap_edge = KABE_WIDTH};
    const uint8_t *ram = machine->ram;
    Pixel cursor = at ? *at : (Pixel){ram[REG_CURSOR], ram[REG_CURSOR + 1]};
    memcpy(printer, &fresh, sizeof fresh);
    set_default_style(&printer->style, ram);
    printer->utf8 = utf8;
    printer->scrolls = !at && !(ram[REG_OPTIONS] & OPTION_NO_SCROLL);
    printer->ends_line = !(ram[REG_OPTIONS] & OPTION_NO_NEWLINE);
    printer->reach = printer->cursor = cursor;
    printer->home = (Pixel){at ? at->x : ram[REG_MARGIN], cursor.y};
}

static bool uses_custom_font(const PrintJob *job)
{
    return job->printer->style.modes & TEXT_CUSTOM_FONT;
}

static Glyph built_in_glyph(const TextStyle *style, int character)
{
    int width = size_or(style->width, FONT_WIDTH);
    if (character >= FIRST_WIDE_CHARACTER)
        width = size_or(style->wide_width, width + FONT_WIDE_WIDTH - FONT_WIDTH);
    return (Glyph){font_shapes[character], width, size_or(style->height, FONT_HEIGHT), {0}, false};
}

static Glyph custom_glyph(const uint8_t *ram, const TextStyle *style, int character)
{
    int width = size_or(style->width, ram[CUSTOM_WIDTH]);
    if (character >= FIRST_WIDE_CHARACTER)
        width = size_or(style->wide_width, size_or(style->width, ram[CUSTOM_WIDE_WIDTH]));
    /* A nibble for each character: a signed change of width, and a bit that lifts it. */
    int adjustment =
        ram[CUSTOM_FLAGS] & CUSTOM_ADJUSTS ? ram[MEM_FONT + character / 2] >> character % 2 * 4 : 0;
    return (Glyph){
        load_word(ram + MEM_FONT + character * 8),
        max_int(width + (adjustment & 3) - (adjustment & 4), 0),
        size_or(style->height, ram[CUSTOM_HEIGHT]),
        {(int8_t)ram[CUSTOM_OFFSET_X], (int8_t)ram[CUSTOM_OFFSET_Y] - (adjustment >> 3 & 1)},
        false};
}

/* The rows by which small letters move down, to stand on the same line as tall ones. */
static int drop_of(const PrintJob *job)
{
    const Printer *printer = job->printer;
    bool drops = printer->is_tall && printer->style.height < 0 && !uses_custom_font(job);
    return drops ? FONT_TALL_HEIGHT - FONT_HEIGHT : 0;
}

static void lower_among_tall(const PrintJob *job, Glyph *glyph)
{
    glyph->shape <<= 8 * drop_of(job);
    glyph->height += drop_of(job);
}

static Glyph glyph_of(const PrintJob *job, int character)
{
    const TextStyle *style = &job->printer->style;
    if (uses_custom_font(job))
        return custom_glyph(job->machine->ram, style, character);
    Glyph glyph = built_in_glyph(style, character);
    lower_among_tall(job, &glyph);
    return glyph;
}

static int scale_of(const Printer *printer, int mode)
{
    return printer->style.modes & mode ? 2 : 1;
}

static inline int line_height(const PrintJob *job)
{
    const Printer *printer = job->printer;
    return printer->line_height ? printer->line_height
                                : glyph_of(job, ' ').height * scale_of(printer, TEXT_TALL);
}

/* Gives the rows by which a line of this height at the cursor would pass the bottom of the screen.
 */
static int overhang(const PrintJob *job, int height)
{
    const Printer *printer = job->printer;
    int bottom = printer->cursor.y + printer->style.offset.y - job->surface.camera.y + height;
    return printer->scrolls ? bottom - KABE_HEIGHT : 0;
}

static void scroll(PrintJob *job, int rows)
{
    assert(rows > 0);
    size_t gone = min_int(rows, KABE_HEIGHT) * ROW_BYTES, kept = PICTURE_BYTES - gone;
    memmove(job->surface.screen, job->surface.screen + gone, kept);
    memset(job->surface.screen + kept, 0, gone);
    job->printer->cursor.y -= rows;
}

void print_newline(PrintJob *job)
{
    Printer *printer = job->printer;
    printer->cursor = (Pixel){printer->home.x, printer->cursor.y + line_height(job)};
    printer->line_height = 0;
}

void print_tab(PrintJob *job)
{
    Printer *printer = job->printer;
    const uint8_t *ram = job->machine->ram;
    bool custom = uses_custom_font(job);
    int tab =
        size_or(printer->style.tab, custom && ram[CUSTOM_TAB] ? ram[CUSTOM_TAB] : DEFAULT_TAB);
    int origin = custom && (ram[CUSTOM_FLAGS] & CUSTOM_TABS_FROM_HOME) ? printer->home.x : 0;
    if (tab > 0)
        printer->cursor.x += tab - ((printer->cursor.x - origin) % tab + tab) % tab;
}

/* Wraps and scrolls as a glyph needs, moves the cursor past it, and gives its place on screen. */
static Pixel place_glyph(PrintJob *job, const Glyph *glyph)
{
    Printer *printer = job->printer;
    Pixel at = {printer->cursor.x + printer->decoration.x,
                printer->cursor.y + printer->decoration.y};
    if (!printer->decorating) {
        int width = glyph->width * scale_of(printer, TEXT_WIDE);
        if ((printer->style.modes & TEXT_WRAPPED) && printer->cursor.x + width > printer->wrap_edge)
            print_newline(job);
        printer->line_height =
            max_int(printer->line_height, glyph->height * scale_of(printer, TEXT_TALL));
        if (overhang(job, printer->line_height) > 0)
            scroll(job, overhang(job, printer->line_height));
        at = printer->cursor;
        printer->cursor.x += width;
        printer->last_width = width;
        printer->reach.y = max_int(printer->reach.y, at.y + printer->line_height);
    }
    printer->decorating = false;
    printer->wait = printer->delay;
    job->machine->cycles += CYCLES_PER_CHARACTER;
    return pixel_on_screen(&job->surface,
                           (Pixel){at.x + printer->style.offset.x, at.y + printer->style.offset.y});
}

void print_glyph(PrintJob *job, const Glyph *glyph)
{
    Pixel at = place_glyph(job, glyph);
    glyph_draw(job->machine, &job->surface, &job->printer->style, glyph, at);
}

static void print_character(PrintJob *job, int character)
{
    if (character < FIRST_PRINTABLE) {
        print_control_code(job, character);
    } else {
        Glyph glyph = glyph_of(job, character);
        print_glyph(job, &glyph);
    }
}

/* The built-in font's capitals fill their line, so an accent goes on the small capital, and takes
 * the gap above the line. At the top of the screen, where there is no gap, both move down. */
static void print_accented(PrintJob *job, const FontLetter *letter)
{
    enum { TOP_ROWS = 0xffff };
    bool above = letter->accent & TOP_ROWS, custom = uses_custom_font(job);
    int character = letter->character, tall = scale_of(job->printer, TEXT_TALL);
    if (above && !custom && character >= 'a' && character <= 'z')
        character += 'A' - 'a';
    Glyph glyph = glyph_of(job, character);
    Pixel at = place_glyph(job, &glyph);
    int drop = drop_of(job);
    if (above && !custom && !drop && at.y == 0)
        at.y += tall;
    TextStyle style = job->printer->style;
    glyph_draw(job->machine, &job->surface, &style, &glyph, at);
    if (style.modes & TEXT_INVERTED)
        return;
    Glyph accent = {letter->accent, 8, 8, glyph.offset, true};
    if (custom) {
        accent.offset.x += max_int(glyph.width - FONT_WIDTH, 0) / 2;
        accent.offset.y += above ? -tall : (glyph.height - FONT_HEIGHT) * tall;
    }
    style.modes &= ~(TEXT_SOLID | TEXT_UNDERLINED);
    glyph_draw(job->machine, &job->surface, &style, &accent,
               (Pixel){at.x, at.y + (drop - 1) * tall});
}

static void print_letter(PrintJob *job, const FontLetter *letter)
{
    const TextStyle *style = &job->printer->style;
    if (letter->is_tall) {
        print_glyph(job, &(Glyph){letter->shape, size_or(style->wide_width, FONT_WIDE_WIDTH),
                                  .height = size_or(style->height, FONT_TALL_HEIGHT)});
    } else if (letter->shape) {
        Glyph glyph = built_in_glyph(style, ' ');
        glyph.shape = letter->shape;
        lower_among_tall(job, &glyph);
        glyph.width += letter->missing ? 2 : 0;
        print_glyph(job, &glyph);
    } else if (letter->accent && letter->character >= FIRST_PRINTABLE) {
        print_accented(job, letter);
    } else if (letter->character) {
        print_character(job, letter->character);
    }
    if (letter->follower)
        print_character(job, letter->follower);
    if (!job->printer->missing)
        job->printer->missing = letter->missing;
}

static void print_next(PrintJob *job)
{
    Printer *printer = job->printer;
    size_t start = printer->next;
    int character = (uint8_t)job->text[start], repeats = printer->repeats;
    printer->repeats = 0;
    if (printer->utf8 && character >= FIRST_PRINTABLE) {
        FontLetter letter;
        printer->next +=
            font_read_letter(job->text + start, job->size - start, printer->is_tall, &letter);
        print_letter(job, &letter);
    } else {
        printer->next++;
        print_character(job, character);
    }
    if (repeats > 1) {
        printer->repeats = repeats - 1;
        printer->next = start;
    }
    printer->cursor.x = clamp_int(printer->cursor.x, -FARTHEST, FARTHEST);
    printer->cursor.y = clamp_int(printer->cursor.y, -FARTHEST, FARTHEST);
    printer->reach.x = max_int(printer->reach.x, printer->cursor.x);
}

/* Most text has no style, so its characters need only be stamped side by side. */
static bool is_plain(const PrintJob *job)
{
    const Printer *printer = job->printer;
    const TextStyle *style = &printer->style;
    return !((style->modes & ~TEXT_PADDED) | style->outline | style->offset.x | style->offset.y |
             printer->repeats | printer->delay | printer->decorating | printer->is_tall) &&
           style->width < 0 && style->height < 0 && printer->line_height <= FONT_HEIGHT &&
           overhang(job, FONT_HEIGHT) <= 0;
}

/* Does what print_next() would for the narrow characters that come next, if there are any and they
 * are plain. Returns whether it did. */
static bool print_plain_run(PrintJob *job)
{
    Printer *printer = job->printer;
    const uint8_t *text = (const uint8_t *)job->text + printer->next;
    size_t left = job->size - printer->next, count = 0;
    while (count < left && count < LONGEST_RUN && text[count] >= FIRST_PRINTABLE &&
           text[count] < FIRST_WIDE_CHARACTER)
        count++;
    if (count > 0 && count < left && printer->utf8 && text[count] >= FIRST_WIDE_CHARACTER)
        count--; /* an accent may combine with the last */
    if (count == 0 || printer->cursor.x > FARTHEST / 2 || !is_plain(job))
        return false;
    Brush ink = plain_brush(job->machine, &job->surface, job->machine->ram[REG_PEN]);
    glyph_stamp_run(&job->surface, &ink, text, (int)count,
                    pixel_on_screen(&job->surface, printer->cursor));
    printer->next += count;
    printer->cursor.x += (int)count * FONT_WIDTH;
    printer->last_width = FONT_WIDTH;
    printer->line_height = FONT_HEIGHT;
    printer->reach.x = max_int(printer->reach.x, printer->cursor.x);
    printer->reach.y = max_int(printer->reach.y, printer->cursor.y + FONT_HEIGHT);
    job->machine->cycles += count * CYCLES_PER_CHARACTER;
    return true;
}

static void finish(PrintJob *job)
{
    Printer *printer = job->printer;
    printer->reach.y = max_int(printer->reach.y, printer->cursor.y + line_height(job));
    if (printer->ends_line) {
        print_newline(job);
        if (overhang(job, FONT_HEIGHT) > 0)
            scroll(job, max_int(overhang(job, 0), FONT_HEIGHT));
    }
    uint8_t *ram = job->machine->ram;
    ram[REG_MARGIN] = (uint8_t)printer->home.x;
    ram[REG_CURSOR] = (uint8_t)printer->cursor.x;
    ram[REG_CURSOR + 1] = (uint8_t)printer->cursor.y;
}

bool print_some(Machine *machine, Printer *printer, const char *text, size_t size)
{
    PrintJob job = {machine, printer, surface_of(machine), text, size};
    if (printer->utf8 && printer->next == 0)
        printer->is_tall = font_has_tall_letters(text, size);
    for (int done = 0; printer->next < size; done++) {
        if (done == STEPS_AT_A_TIME)
            return false;
        if (!print_plain_run(&job))
            print_next(&job);
        if (printer->wait)
            return false;
    }
    finish(&job);
    return true;
}
