/* The 64 numbers of cartdata(). docs/saved-data.md describes their file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/host_file.h"
#include "console/console.h"

#define HEADING "kabe saved data "

enum { DIGITS = 2 * CARTDATA_SIZE, SAVE_INTERVAL = 30 };

typedef enum { DATA_WHOLE, DATA_DAMAGED, DATA_NEWER } Condition;

/* Each number is written with its highest digit first, and lies in memory lowest byte first. */
static int byte_of_digit(int digit)
{
    return digit / 2 ^ 3;
}

static void format(const uint8_t *numbers, Buffer *out)
{
    buffer_puts(out, HEADING "1\n");
    for (int digit = 0; digit < DIGITS; digit += 2) {
        const char *after = digit % 64 == 62 ? "\n" : digit % 8 == 6 ? " " : "";
        buffer_printf(out, "%02x%s", numbers[byte_of_digit(digit)], after);
    }
}

/* Without the heading, this is the format of PICO-8's own files. */
static Condition parse(Span text, uint8_t *numbers)
{
    Span heading;
    if (span_starts(text, HEADING) && span_take_line(&text, &heading, false) &&
        !span_is(span_trim(heading), HEADING "1"))
        return strtol(heading.at + strlen(HEADING), NULL, 10) > 1 ? DATA_NEWER : DATA_DAMAGED;
    int digits = 0;
    for (size_t size; text.size; text = span_after(text, size)) {
        size = text.at[0] == '\n' ? 1 : span_space(text);
        if (size)
            continue;
        int value = hex_value((uint8_t)text.at[0]);
        if (value < 0 || digits == DIGITS)
            return DATA_DAMAGED;
        numbers[byte_of_digit(digits)] |= value << (digits % 2 ? 0 : 4);
        digits++;
        size = 1;
    }
    return digits == DIGITS ? DATA_WHOLE : DATA_DAMAGED;
}

static void path_of(const Cartdata *data, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, KABE_CARTDATA_PREFIX "%s.txt", data->id);
}

/* A file that cannot be understood is never simply overwritten. */
static void set_aside(Kabe *kabe, const char *path, Span file, KabeMessage *why)
{
    char copy[PATH_SIZE];
    snprintf(copy, sizeof copy, "%s.damaged", path);
    if (storage_write(kabe, copy, file.at, file.size, WRITE_SAVE, why) == STORAGE_DONE)
        message_fail(why, "", 0,
                     "the saved data in %s is damaged; the cart starts afresh, and %s is a copy",
                     path, copy);
    else
        kabe->state.storage.cartdata.read_only = true;
}

static bool read_numbers(Kabe *kabe, Cartdata *data, KabeMessage *why)
{
    char path[PATH_SIZE];
    path_of(data, path);
    KabeFile file;
    KabeRead result = host_read(&kabe->host, KABE_FILE_DATA, path, &file);
    Buffer text = {0};
    Condition condition = DATA_DAMAGED;
    if (result == KABE_READ_OK && text_read(span_of_file(&file), path, &text, why))
        condition = parse(span_of(&text), data->written);
    if (result == KABE_READ_FAILED || condition == DATA_NEWER) {
        data->read_only = true;
        message_fail(why, "", 0, "cannot read the saved data in %s: %s", path,
                     condition == DATA_NEWER ? "a later version of Kabe wrote it" : file.why);
        message_set_fix(why, "It is left as it is, and this run saves nothing.");
    } else if (result == KABE_READ_OK && condition == DATA_DAMAGED) {
        set_aside(kabe, path, span_of_file(&file), why);
    }
    buffer_free(&text);
    free(file.bytes);
    return condition == DATA_WHOLE;
}

static bool is_valid(const char *id)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-. ";
    size_t size = strspn(id, allowed);
    return !id[size] && size < DATA_NAME_SIZE && id[0] != '.';
}

StorageResult storage_open_cartdata(void *console, const char *id, KabeMessage *why)
{
    if (!is_valid(id)) {
        message_fail(why, "", 0,
                     "cartdata() cannot use the id '%.200s': it takes up to 64 of a to z, 0 to 9 "
                     "and _",
                     id);
        return STORAGE_REFUSED;
    }
    Kabe *kabe = console;
    Cartdata *data = &kabe->state.storage.cartdata;
    storage_save_cartdata(kabe, true);
    *data = (Cartdata){0};
    path_plain_name(data->id, sizeof data->id, id);
    bool found = read_numbers(kabe, data, why);
    if (!found)
        memset(data->written, 0, CARTDATA_SIZE);
    memcpy(kabe->state.machine.ram + MEM_CARTDATA, data->written, CARTDATA_SIZE);
    return found ? STORAGE_DONE : STORAGE_NOT_DONE;
}

void storage_save_cartdata(Kabe *kabe, bool now)
{
    Cartdata *data = &kabe->state.storage.cartdata;
    const uint8_t *numbers = kabe->state.machine.ram + MEM_CARTDATA;
    if (!now && data->frames_to_wait > 0 && --data->frames_to_wait > 0)
        return;
    if (!data->id[0] || data->read_only || memcmp(data->written, numbers, CARTDATA_SIZE) == 0)
        return;
    data->frames_to_wait = SAVE_INTERVAL;
    char path[PATH_SIZE];
    path_of(data, path);
    Buffer text = {0};
    format(numbers, &text);
    KabeMessage why = {.text = "could not save: out of memory"};
    bool saved = !text.failed &&
                 storage_write(kabe, path, text.data, text.size, WRITE_SAVE, &why) == STORAGE_DONE;
    buffer_free(&text);
    if (saved)
        memcpy(data->written, numbers, CARTDATA_SIZE);
    else if (!data->warned)
        message_warn(&kabe->host, kabe->state.path, 0, "%s; what was saved before is unchanged",
                     why.text);
    data->warned = !saved;
}
