#include "carts.h"

#include <string.h>

#include "base/message.h"

static Cart loaded;

Play *shared_play(void)
{
    static Play *play;
    if (!play)
        play = play_create();
    kabe_load_bytes(play->kabe, "idle.lua", "--", 2, 0); /* the last cart saves its data now */
    for (int i = 0; i < PLAY_FILES; i++) {
        play->files[i].path[0] = '\0';
        buffer_truncate(&play->files[i].bytes, 0);
    }
    buffer_truncate(&play->printed, 0);
    buffer_truncate(&play->notices, 0);
    return play;
}

void put_file(Play *play, const char *path, Span bytes)
{
    play_file(play, path, "");
    buffer_append((Buffer *)play_find_file(play, path), bytes.at, bytes.size);
}

Span text_span(const char *text)
{
    return (Span){text, strlen(text)};
}

const Cart *load_cart(Play *play, const char *path)
{
    KabeMessage error;
    cart_free(&loaded);
    if (!cart_load(&loaded, &play->host, path, &error))
        fail_msg("%s:%d: %s", error.file, error.line, error.text);
    return &loaded;
}

const Cart *load_bytes(const char *name, Span bytes)
{
    KabeMessage error;
    cart_free(&loaded);
    if (!cart_load_bytes(&loaded, NULL, name, bytes.at, bytes.size, &error))
        fail_msg("%s:%d: %s", error.file, error.line, error.text);
    return &loaded;
}

static void assert_message(bool was_read, const KabeMessage *error, const char *part)
{
    if (was_read)
        fail_msg("this was read, and not refused with: %s", part);
    Buffer text = {0};
    message_format(error, &text);
    assert_contains(buffer_text(&text), part);
    buffer_free(&text);
}

void assert_refused(Play *play, const char *path, const char *part)
{
    KabeMessage error;
    cart_free(&loaded);
    assert_message(cart_load(&loaded, &play->host, path, &error), &error, part);
}

void assert_bytes_refused(const char *name, Span bytes, const char *part)
{
    KabeMessage error;
    cart_free(&loaded);
    assert_message(cart_load_bytes(&loaded, NULL, name, bytes.at, bytes.size, &error), &error,
                   part);
}

void fill_cart(Cart *cart, Dice *dice)
{
    cart_init(cart);
    for (int i = 0; i < ROM_SIZE; i++)
        cart->rom[i] = (uint8_t)dice_bits(dice);
    for (size_t i = 0; i < sizeof cart->label; i++)
        cart->label[i] = (uint8_t)dice_between(dice, 0, 31);
    cart->has_label = true;
}

void replace_all(Buffer *text, const char *from, const char *to)
{
    Buffer out = {0};
    const char *rest = buffer_text(text);
    for (const char *found; *from && (found = strstr(rest, from)); rest = found + strlen(from)) {
        buffer_append(&out, rest, (size_t)(found - rest));
        buffer_puts(&out, to);
    }
    buffer_puts(&out, rest);
    buffer_free(text);
    *text = out;
}
