#include <string.h>

#include "base/message.h"
#include "cart/cart_assets.h"

enum { COLUMNS = 128, OWN_ROWS = 32, ALL_ROWS = 64, NOT_A_NUMBER = -2, TOO_LARGE = 1 << 20 };

/* Goes through the rows of a table, passing over blank lines and remarks. */
typedef struct {
    Span rest, line;
    char separator;
    bool lone_cr;
    int number, y;
} Rows;

static bool is_row(Span line)
{
    Span trimmed = span_trim(line);
    if (!trimmed.size) /* Tabs alone are a row of empty cells. */
        return memchr(line.at, '\t', line.size) != NULL;
    return !span_starts(trimmed, "# ") && !span_starts(trimmed, "sep=") &&
           !span_starts(trimmed, "\"sep=") && !span_starts(trimmed, "```") &&
           !span_is(trimmed, "\x1a");
}

static bool next_row(Rows *rows)
{
    while (span_take_line(&rows->rest, &rows->line, rows->lone_cr)) {
        rows->number++;
        if (is_row(rows->line)) {
            rows->y++;
            return true;
        }
    }
    return false;
}

static Rows rows_of(Span text)
{
    Rows rows = {text, .separator = ',', .lone_cr = text_has_lone_cr(text), .y = -1};
    for (Rows ahead = rows; next_row(&ahead);) {
        Span line = span_trim(ahead.line);
        /* A comma is also a decimal sign, so the other separators are tried first. */
        for (const char *separator = ";\t|, "; *separator; separator++) {
            if (memchr(line.at, *separator, line.size)) {
                rows.separator = *separator;
                return rows;
            }
        }
    }
    return rows;
}

/* Takes the next cell off `rest`, without the spaces round it. A NULL `rest->at` ends the row. */
static bool take_cell(Span *rest, char separator, Span *cell)
{
    if (!rest->at)
        return false;
    if (separator == ' ')
        *rest = span_trim(*rest);
    const char *end = memchr(rest->at, separator, rest->size);
    *cell = span_trim((Span){rest->at, end ? (size_t)(end - rest->at) : rest->size});
    *rest = end ? span_after(*rest, (size_t)(end - rest->at) + 1) : (Span){0};
    return true;
}

static bool take_word(Span *text, const char *word)
{
    bool found = span_starts(*text, word);
    *text = span_after(*text, found ? strlen(word) : 0);
    return found;
}

/* Adds digits to the end of `value`, which stops growing when it is huge. Returns how many. */
static int take_digits(Span *text, int64_t *value)
{
    int count = 0;
    for (; text->size && text->at[0] >= '0' && text->at[0] <= '9'; count++) {
        *value = *value < INT64_MAX / 100 ? *value * 10 + text->at[0] - '0' : *value;
        *text = span_after(*text, 1);
    }
    return count;
}

/* A spreadsheet may show 30 as 30.00 or 3.0E+01; but 3.000 could as well be three thousand. */
static int whole_number(Span text)
{
    int64_t value = 0, exponent = 0;
    if (!take_digits(&text, &value))
        return NOT_A_NUMBER;
    int places = take_word(&text, ".") || take_word(&text, ",") ? take_digits(&text, &value) : 0;
    bool scientific =
        (take_word(&text, "e+") || take_word(&text, "e")) && take_digits(&text, &exponent);
    if (text.size || places > 15 || (places == 3 && !scientific))
        return NOT_A_NUMBER;
    for (; places > exponent && value % 10 == 0; places--)
        value /= 10;
    for (; places < exponent && value && value < TOO_LARGE; places++)
        value *= 10;
    return places > exponent ? NOT_A_NUMBER : value < TOO_LARGE ? (int)value : TOO_LARGE;
}

/* The tile, with 0 for an empty cell and for Tiled's -1; or NOT_A_NUMBER or TOO_LARGE. */
static int tile_in(Span cell)
{
    while (take_word(&cell, "=") || take_word(&cell, "\"") || take_word(&cell, "'"))
        continue;
    while (cell.size && strchr("\"'", cell.at[cell.size - 1]))
        cell.size--;
    cell = span_trim(cell);
    if (!cell.size)
        return 0;
    bool negative = !take_word(&cell, "+") && (take_word(&cell, "-") || take_word(&cell, "\u2212"));
    int value = whole_number(cell);
    if (!negative || value == TOO_LARGE)
        return value;
    return value == 0 || value == 1 ? 0 : NOT_A_NUMBER;
}

static bool check_tile(const Rows *rows, int x, Span cell, const char *name, KabeMessage *error)
{
    int tile = tile_in(cell);
    if (tile < 0 || tile > 255) {
        message_fail(error, name, rows->number,
                     "'%.*s' in column %d is not a sprite number from 0 to 255",
                     min_int((int)cell.size, 40), cell.at, x + 1);
        if (tile == TOO_LARGE)
            message_set_fix(error, "Tiled writes such numbers for flipped or turned tiles, which "
                                   "the map cannot hold.");
        else if (tile < 0)
            message_set_fix(error, "The file holds numbers alone, with no title or heading row. "
                                   "-1, 0 or nothing is an empty cell.");
        return false;
    }
    if (tile && (x >= COLUMNS || rows->y >= ALL_ROWS))
        return message_fail(error, name, rows->number,
                            "the tile in row %d, column %d lies beyond the map's 128x64 cells",
                            rows->y + 1, x + 1);
    return true;
}

static bool read_rows(uint8_t *rom, const KabeHost *host, const char *name, Span text,
                      KabeMessage *error)
{
    if (text_is_binary(text)) {
        message_fail(error, name, 0, "this is not a text file");
        message_set_fix(error, "Export it as CSV; renaming a spreadsheet is not enough.");
        return false;
    }
    bool warned = !host;
    memset(rom + MEM_MAP, 0, MEM_FLAGS - MEM_MAP);
    for (Rows rows = rows_of(text); next_row(&rows);) {
        Span rest = rows.line, cell;
        for (int x = 0; take_cell(&rest, rows.separator, &cell); x++) {
            if (!check_tile(&rows, x, cell, name, error))
                return false;
            int tile = tile_in(cell);
            if (!tile) /* Empty cells below the 32nd row must leave the sprites alone. */
                continue;
            uint8_t *place = rom + cart_map_address(x, rows.y);
            if (*place && *place != tile && !warned) {
                message_warn(host, name, rows.number,
                             "rows below the 32nd share memory with sprites 128 to 255, and this "
                             "one overwrites some");
                warned = true;
            }
            *place = (uint8_t)tile;
        }
    }
    return true;
}

bool map_csv_read(uint8_t *rom, const KabeHost *host, const char *name, Span file,
                  KabeMessage *error)
{
    Buffer text = {0};
    bool done =
        text_read(file, name, &text, error) && read_rows(rom, host, name, span_of(&text), error);
    buffer_free(&text);
    return done;
}

/* How the file is written, so that what is added looks like the rest. */
typedef struct {
    const uint8_t *rom;
    const char *empty, *newline;
    char separator;
    int width, height; /* in cells, enough to hold every tile */
    Buffer out;
} CsvRewrite;

static void put_tile(CsvRewrite *rewrite, int x, int y)
{
    int tile = rewrite->rom[cart_map_address(x, y)];
    if (tile)
        buffer_printf(&rewrite->out, "%d", tile);
    else
        buffer_puts(&rewrite->out, rewrite->empty);
}

static void put_cells(CsvRewrite *rewrite, int from, int y)
{
    for (int x = from; x < rewrite->width; x++) {
        if (x)
            buffer_put(&rewrite->out, rewrite->separator);
        put_tile(rewrite, x, y);
    }
}

/* Appends a row with its changed cells replaced. `widen` also pads it to the new width. */
static void rewrite_row(CsvRewrite *rewrite, const Rows *rows, bool widen)
{
    const char *copied = rows->line.at;
    Span rest = rows->line, cell;
    int x = 0, y = rows->y;
    for (; take_cell(&rest, rows->separator, &cell); x++) {
        int tile = tile_in(cell);
        /* An empty cell in the shared rows stays empty, as that memory is saved with the sprites.
         */
        if (x >= COLUMNS || (y >= OWN_ROWS && !tile) ||
            tile == rewrite->rom[cart_map_address(x, y)])
            continue;
        buffer_append(&rewrite->out, copied, (size_t)(cell.at - copied));
        put_tile(rewrite, x, y);
        copied = cell.at + cell.size;
    }
    buffer_append(&rewrite->out, copied, (size_t)(rows->line.at + rows->line.size - copied));
    for (int beyond = x; y < OWN_ROWS && beyond < COLUMNS; beyond++)
        widen |= rewrite->rom[cart_map_address(beyond, y)] != 0;
    if (widen && y < OWN_ROWS)
        put_cells(rewrite, x, y);
}

static int widest_row(Span text)
{
    int widest = 0;
    for (Rows rows = rows_of(text); next_row(&rows);) {
        int count = 0;
        for (Span rest = rows.line, cell; take_cell(&rest, rows.separator, &cell);)
            count++;
        widest = max_int(widest, count);
    }
    return min_int(widest, COLUMNS);
}

static void rewrite_rows(CsvRewrite *rewrite, Span text)
{
    int old_width = rewrite->width = widest_row(text);
    for (int i = 0; i < COLUMNS * OWN_ROWS; i++) {
        if (rewrite->rom[MEM_MAP + i]) {
            rewrite->width = max_int(rewrite->width, i % COLUMNS + 1);
            rewrite->height = i / COLUMNS + 1;
        }
    }
    Rows rows = rows_of(text);
    rewrite->separator = rows.separator;
    const char *copied = text.at;
    while (next_row(&rows)) {
        buffer_append(&rewrite->out, copied, (size_t)(rows.line.at - copied));
        rewrite_row(rewrite, &rows, rewrite->width > old_width);
        copied = rows.line.at + rows.line.size;
    }
    for (int y = rows.y + 1; y < rewrite->height; y++) {
        if (y)
            buffer_puts(&rewrite->out, rewrite->newline);
        put_cells(rewrite, 0, y);
    }
    if (rows.y < 0 && rewrite->height)
        buffer_puts(&rewrite->out, rewrite->newline);
    buffer_append(&rewrite->out, copied, (size_t)(text.at + text.size - copied));
}

/* `read` comes from this file alone, so its empty cells in the shared rows are not compared. */
static bool cells_agree(const uint8_t *read, const uint8_t *rom)
{
    for (int at = MEM_SHARED; at < MEM_FLAGS; at++)
        if (read[at] != rom[at] && (read[at] || at >= MEM_MAP))
            return false;
    return true;
}

bool map_csv_rewrite(const uint8_t *rom, const char *name, Span file, Buffer *out,
                     KabeMessage *error)
{
    uint8_t old[ROM_SIZE] = {0};
    Buffer text = {0};
    text_decode(file, &text);
    bool done = map_csv_read(old, NULL, name, file, error);
    CsvRewrite rewrite = {rom, .empty = strstr(buffer_text(&text), "-1") ? "-1" : "0",
                          .newline = text_newline(span_of(&text))};
    if (done && cells_agree(old, rom)) {
        buffer_append(out, file.at, file.size);
    } else if (done) {
        Span all = span_of(&text), rows = text_body(all);
        size_t start = (size_t)(rows.at - all.at), end = start + rows.size;
        buffer_append(&rewrite.out, all.at, start);
        rewrite_rows(&rewrite, rows);
        buffer_append(&rewrite.out, all.at + end, all.size - end);
        done = text_replace(file, span_of(&rewrite.out), name, out, error);
    }
    out->failed |= text.failed || rewrite.out.failed;
    buffer_free(&text);
    buffer_free(&rewrite.out);
    return done;
}
