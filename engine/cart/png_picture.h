/* PNG files as rows of red, green, blue and alpha bytes, with no gamma or colour correction. */
#ifndef KABE_PNG_PICTURE_H
#define KABE_PNG_PICTURE_H

#include <assert.h>

#include "base/span.h"
#include "kabe.h"

typedef struct {
    int width, height;
    uint8_t *rgba;   /* from malloc() */
    bool opaque;     /* The writer leaves out the alpha channel, and marks the colours as sRGB. */
    Buffer sections; /* a cart's other sections, which text chunks of Kabe's own hold */
    bool lost_sections; /* One of those chunks is damaged or too large to read. */
    Buffer other_texts; /* every other text chunk, byte for byte */
} PngPicture;

bool png_picture_recognise(Span file);
/* Reads the size, and the pixels if it is at most `side` both ways. Call png_picture_free() either
 * way. */
bool png_picture_read(PngPicture *picture, Span file, int side, const char *name,
                      KabeMessage *error);
void png_picture_write(const PngPicture *picture, Buffer *out);
void png_picture_free(PngPicture *picture);

static inline uint8_t *png_picture_at(const PngPicture *picture, int x, int y)
{
    assert(x >= 0 && x < picture->width && y >= 0 && y < picture->height);
    return picture->rgba + ((size_t)y * picture->width + x) * 4;
}

/* Makes a pixel this opaque 0xRRGGBB. */
void png_pixel_set(uint8_t *pixel, uint32_t rgb);
/* The nearest of the palette's first `count` colours. `exact` may be NULL. */
int png_pixel_nearest(const uint8_t *pixel, int count, bool *exact);

#endif
