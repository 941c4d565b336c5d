/* Each pixel of a .p8.png hides one byte in the two lowest bits of its alpha, red, green and blue.
 */
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/palette.h"
#include "cart/cart_packed.h"
#include "cart/png_picture.h"

enum { WIDTH = 160, HEIGHT = 205, LABEL_X = 16, LABEL_Y = 24, NO_VERSION = 0xc0 };

/* Where red, green, blue and alpha go in the byte. */
static const int shifts[4] = {4, 2, 0, 6};

static bool fail_as_altered(KabeMessage *error)
{
    message_set_fix(error, "A cart hides in the exact pixels of its .p8.png. Download the original "
                           "file, not a screenshot or a preview.");
    return false;
}

static bool read_picture(Cart *cart, const PngPicture *picture, KabeMessage *error)
{
    if (picture->width != WIDTH || picture->height != HEIGHT) {
        message_fail(error, cart->path, 0,
                     "this picture is %dx%d, and a cart is %dx%d: it was resized, or is no cart",
                     picture->width, picture->height, WIDTH, HEIGHT);
        return fail_as_altered(error);
    }
    uint8_t bytes[WIDTH * HEIGHT] = {0};
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        bytes[i / 4] |= (picture->rgba[i] & 3) << shifts[i % 4];
    if (bytes[PACKED_CART_SIZE] >= NO_VERSION) {
        message_fail(error, cart->path, 0,
                     "this picture holds no cart: it was saved again without its alpha channel, or "
                     "never had one");
        return fail_as_altered(error);
    }
    for (int i = 0; i < SHEET_SIDE * SHEET_SIDE; i++) {
        uint8_t *pixel =
            png_picture_at(picture, LABEL_X + i % SHEET_SIDE, LABEL_Y + i / SHEET_SIDE);
        cart->label[i] = (uint8_t)png_pixel_nearest(pixel, COUNT_OF(palette_rgb), NULL);
        cart->has_label |= cart->label[i] != 0;
    }
    buffer_append(&cart->other_sections, picture->sections.data, picture->sections.size);
    buffer_append(&cart->png_texts, picture->other_texts.data, picture->other_texts.size);
    return rom_read(cart, (Span){(const char *)bytes, sizeof bytes}, error);
}

bool cart_png_read(Cart *cart, const KabeHost *host, Span file, KabeMessage *error)
{
    PngPicture picture;
    bool done = png_picture_read(&picture, file, HEIGHT, cart->path, error) &&
                read_picture(cart, &picture, error);
    if (done && picture.lost_sections && host)
        message_warn(host, cart->path, 0,
                     "sections such as __meta:title__ are left out: the text chunk that holds them "
                     "is damaged or too large");
    png_picture_free(&picture);
    cart->form = CART_PNG;
    return done;
}

static bool inside(int x, int y, int left, int top, int width, int height)
{
    return x >= left && x < left + width && y >= top && y < top + height;
}

/* The cartridge: a slate shell with grip lines, the label in a frame, and a brick wall below. */
static int colour_at(const Cart *cart, int x, int y)
{
    enum {
        SHELL = 1,
        SHADE = 17,
        LIGHT = 13,
        MORTAR = 18,
        BRICK = 4,
        BRICK_TOP = 25,
        WALL_Y = 164
    };
    if (inside(x, y, LABEL_X, LABEL_Y, SHEET_SIDE, SHEET_SIDE))
        return cart->label[(y - LABEL_Y) * SHEET_SIDE + x - LABEL_X];
    if (inside(x, y, LABEL_X - 2, LABEL_Y - 2, SHEET_SIDE + 4, SHEET_SIDE + 4))
        return LIGHT;
    if (inside(x, y, LABEL_X - 2, WALL_Y, SHEET_SIDE + 4, 29)) {
        int course = (y - WALL_Y) / 7, down = (y - WALL_Y) % 7;
        if (down == 0 || (x + course % 2 * 8) % 16 == 0)
            return MORTAR;
        return down == 1 ? BRICK_TOP : BRICK;
    }
    if (inside(x, y, LABEL_X - 2, 7, SHEET_SIDE + 4, 10) && y % 4 == 0)
        return SHADE;
    if (!inside(x, y, 0, 0, WIDTH - 2, HEIGHT - 2))
        return SHADE;
    return x < 1 || y < 1 ? LIGHT : SHELL;
}

bool cart_png_write(const Cart *cart, CodePacking packing, Buffer *out, KabeMessage *error)
{
    Buffer bytes = {0};
    bool done = rom_write(cart, packing, &bytes, error);
    /* The trailer's checksum is optional, and is left zero. */
    char trailer[PACKED_TRAILER_SIZE] = {(char)min_int(cart->version, NO_VERSION - 1)};
    buffer_append(&bytes, trailer, sizeof trailer);
    PngPicture picture = {WIDTH, HEIGHT, .sections = cart->other_sections,
                          .other_texts = cart->png_texts};
    picture.rgba = done && !bytes.failed ? malloc((size_t)WIDTH * HEIGHT * 4) : NULL;
    for (int i = 0; picture.rgba && i < WIDTH * HEIGHT; i++) {
        uint8_t *pixel = picture.rgba + i * 4;
        png_pixel_set(pixel, palette_rgb[colour_at(cart, i % WIDTH, i / WIDTH)]);
        for (int c = 0; c < 4; c++)
            pixel[c] = (pixel[c] & ~3) | ((uint8_t)bytes.data[i] >> shifts[c] & 3);
    }
    if (done)
        png_picture_write(&picture, out);
    free(picture.rgba);
    buffer_free(&bytes);
    return done;
}
