#include <string.h>

#include "base/date.h"
#include "play/recording.h"
#include "play/recording_words.h"

enum { BYTES_A_LINE = 32 };

static void put_escaped(Buffer *out, const char *text, size_t limit)
{
    for (size_t i = 0; i < limit && text[i]; i++) {
        uint8_t c = (uint8_t)text[i];
        bool plain = c > ' ' && c < 0x7f && !strchr("%#,;\"'`", c);
        buffer_printf(out, plain ? "%c" : "%%%02x", c);
    }
}

static void put_saved(Buffer *out, const SavedFile *file)
{
    buffer_puts(out, "saved ");
    put_escaped(out, file->path, SIZE_MAX);
    for (size_t i = 0; i < file->bytes.size; i++)
        buffer_printf(out, "%s%02x", i % BYTES_A_LINE ? "" : "\ndata ",
                      (uint8_t)file->bytes.data[i]);
    buffer_put(out, '\n');
}

static void put_buttons(Buffer *out, const KabeInput *input)
{
    for (int player = 0; player < KABE_PLAYERS; player++)
        for (size_t bit = 0; bit < COUNT_OF(button_words); bit++) {
            if (!(input->buttons[player] >> bit & 1))
                continue;
            buffer_printf(out, player ? " p%d:" : " ", player + 1);
            buffer_puts(out, button_words[bit]);
        }
}

static void put_mouse(Buffer *out, const KabeInput *input, const KabeInput *before)
{
    if (input->mouse_x != before->mouse_x || input->mouse_y != before->mouse_y)
        buffer_printf(out, " mouse:%d:%d", input->mouse_x, input->mouse_y);
    for (size_t bit = 0; bit < COUNT_OF(click_words); bit++)
        if (input->mouse_buttons >> bit & 1)
            buffer_printf(out, " %s", click_words[bit]);
    if (input->wheel)
        buffer_printf(out, " wheel:%d", input->wheel);
}

static void put_keys(Buffer *out, const KabeInput *input)
{
    for (size_t key = 0; key < 8 * sizeof input->keys; key++) {
        if (!(input->keys[key / 8] >> key % 8 & 1))
            continue;
        if (key >= FIRST_NAMED_KEY && key < FIRST_NAMED_KEY + COUNT_OF(key_words))
            buffer_printf(out, " key:%s", key_words[key - FIRST_NAMED_KEY]);
        else
            buffer_printf(out, " code:%zu", key);
    }
    if (input->typed[0]) {
        buffer_puts(out, " type:");
        put_escaped(out, input->typed, sizeof input->typed - 1);
    }
}

static void put_date(Buffer *out, const DateChange *change)
{
    char text[DATE_TEXT_SIZE];
    date_format(change->date, text);
    buffer_printf(out, change->frame > 1 ? "date %s %d\n" : "date %s\n", text, change->frame);
}

void recording_format(const Recording *recording, Buffer *out)
{
    size_t dates = recording->needs_dates ? recording_date_count(recording) : 0;
    out->failed |= recording->dates.failed;
    buffer_printf(out, "kabe recording %d\nseed %lu\nframes %d\n", RECORDING_VERSION,
                  (unsigned long)recording->seed, recording->frames);
    for (size_t i = 0; i < dates; i++)
        put_date(out, &recording_dates(recording)[i]);
    for (const SavedFile *file = recording->saves; file; file = file->next)
        if (file->exists)
            put_saved(out, file);
    KabeInput before = {0};
    for (size_t i = 0; i < recording_change_count(recording); i++) {
        const InputChange *change = &recording_changes(recording)[i];
        buffer_printf(out, "%d", change->frame);
        put_buttons(out, &change->input);
        put_mouse(out, &change->input, &before);
        put_keys(out, &change->input);
        buffer_put(out, '\n');
        before = change->input;
    }
}
