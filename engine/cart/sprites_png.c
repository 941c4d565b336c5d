#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/palette.h"
#include "cart/cart_assets.h"
#include "cart/png_picture.h"

static bool read_sheet(PngPicture *picture, const char *name, Span file, KabeMessage *error)
{
    *picture = (PngPicture){0};
    if (!png_picture_recognise(file)) {
        message_fail(error, name, 0, "this file is %s", file.size ? "not a PNG picture" : "empty");
        message_set_fix(error, "Export it as PNG from an image editor; renaming is not enough.");
        return false;
    }
    if (!png_picture_read(picture, file, SHEET_SIDE, name, error))
        return false;
    if (picture->rgba)
        return true;
    message_fail(error, name, 0, "this picture is %dx%d, and the sprite sheet is at most 128x128",
                 picture->width, picture->height);
    message_set_fix(error, "If it was enlarged, export it at its true size; otherwise crop it.");
    return false;
}

/* Pixels that are mostly transparent, or beyond the picture, are colour 0. */
static int colour_at(const PngPicture *picture, int x, int y, bool *exact)
{
    *exact = true;
    if (x >= picture->width || y >= picture->height || png_picture_at(picture, x, y)[3] < 0x80)
        return 0;
    return png_pixel_nearest(png_picture_at(picture, x, y), 16, exact);
}

bool sprites_png_read(uint8_t *rom, const KabeHost *host, const char *name, Span file,
                      KabeMessage *error)
{
    PngPicture picture;
    bool done = read_sheet(&picture, name, file, error);
    int strays = 0, first = 0;
    for (int i = 0; done && i < SHEET_SIDE * SHEET_SIDE; i++) {
        bool exact;
        int colour = colour_at(&picture, i % SHEET_SIDE, i / SHEET_SIDE, &exact);
        rom[MEM_SPRITES + i / 2] = i % 2 ? rom[MEM_SPRITES + i / 2] | colour << 4 : colour;
        if (!exact && !strays++)
            first = i;
    }
    if (strays && host)
        message_warn(host, name, 0,
                     "pixels off the 16-colour palette became the nearest colour (%d of them, the "
                     "first at %d,%d)",
                     strays, first % SHEET_SIDE, first / SHEET_SIDE);
    png_picture_free(&picture);
    return done;
}

bool sprites_png_rewrite(const uint8_t *rom, const char *name, Span file, Buffer *out,
                         KabeMessage *error)
{
    PngPicture old = {0};
    bool done = !file.size || read_sheet(&old, name, file, error), changed = !file.size;
    PngPicture sheet = {.width = SHEET_SIDE, .height = SHEET_SIDE};
    buffer_append(&sheet.other_texts, old.other_texts.data, old.other_texts.size);
    sheet.rgba = calloc((size_t)SHEET_SIDE * SHEET_SIDE, 4);
    for (int i = 0; done && sheet.rgba && i < SHEET_SIDE * SHEET_SIDE; i++) {
        int x = i % SHEET_SIDE, y = i / SHEET_SIDE;
        int colour = rom[MEM_SPRITES + i / 2] >> (i % 2 * 4) & 15;
        bool exact, same = colour_at(&old, x, y, &exact) == colour;
        if (same && x < old.width && y < old.height)
            memcpy(png_picture_at(&sheet, x, y), png_picture_at(&old, x, y), 4);
        else
            png_pixel_set(png_picture_at(&sheet, x, y), palette_rgb[colour]);
        changed |= !same;
    }
    if (done && (changed || !sheet.rgba))
        png_picture_write(&sheet, out);
    else if (done)
        buffer_append(out, file.at, file.size);
    png_picture_free(&old);
    png_picture_free(&sheet);
    return done;
}
