#include "media/media.h"

#include <stdlib.h>

#include "base/palette.h"
#include "cart/png_picture.h"

enum { CLIP_RATE = 30, CLIP_FRAMES = CLIP_SECONDS * CLIP_RATE };

static uint8_t index_of(uint32_t colour)
{
    uint8_t index = COUNT_OF(palette_rgb) - 1;
    while (index > 0 && palette_rgb[index] != colour)
        index--;
    return index;
}

void picture_from_rgb(Picture *picture, const uint32_t rgb[PICTURE_PIXELS])
{
    uint8_t guesses[256] = {0}; /* the last index found for each hash of a colour */
    for (int i = 0; i < PICTURE_PIXELS; i++) {
        uint8_t *guess = &guesses[rgb[i] * 0x9e3779b1U >> 24];
        if (palette_rgb[*guess] != rgb[i])
            *guess = index_of(rgb[i]);
        picture->pixels[i] = *guess;
    }
}

void media_png(Buffer *out, const uint32_t rgb[PICTURE_PIXELS], int scale)
{
    int size = KABE_WIDTH * scale;
    PngPicture picture = {size, size, malloc((size_t)size * size * 4), .opaque = true};
    for (int y = 0; picture.rgba && y < size; y++)
        for (int x = 0; x < size; x++)
            png_pixel_set(png_picture_at(&picture, x, y), rgb[y / scale * KABE_WIDTH + x / scale]);
    png_picture_write(&picture, out);
    png_picture_free(&picture);
}

static void put_little_endian(Buffer *out, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        buffer_put(out, (int)(value >> 8 * i & 255));
}

void media_wav(Buffer *out, const int16_t *samples, size_t count)
{
    enum { HEADER_REST = 36, FORMAT_SIZE = 16, PCM = 1, CHANNELS = 1, SAMPLE_SIZE = 2 };
    buffer_puts(out, "RIFF");
    put_little_endian(out, (uint32_t)(HEADER_REST + count * SAMPLE_SIZE), 4);
    buffer_puts(out, "WAVEfmt ");
    put_little_endian(out, FORMAT_SIZE, 4);
    put_little_endian(out, PCM, 2);
    put_little_endian(out, CHANNELS, 2);
    put_little_endian(out, KABE_SAMPLE_RATE, 4);
    put_little_endian(out, KABE_SAMPLE_RATE * SAMPLE_SIZE, 4);
    put_little_endian(out, SAMPLE_SIZE, 2);
    put_little_endian(out, 8 * SAMPLE_SIZE, 2);
    buffer_puts(out, "data");
    put_little_endian(out, (uint32_t)(count * SAMPLE_SIZE), 4);
    uint8_t *to = buffer_extend(out, count * SAMPLE_SIZE);
    for (size_t i = 0; to && i < count; i++) {
        *to++ = (uint8_t)samples[i];
        *to++ = (uint8_t)((uint16_t)samples[i] >> 8);
    }
}

void clip_add(Clip *clip, const uint32_t rgb[PICTURE_PIXELS], int rate)
{
    if (!clip->ring)
        clip->ring = malloc(CLIP_FRAMES * sizeof *clip->ring);
    clip->sixtieths += 60 / rate;
    if (!clip->ring || clip->sixtieths < 60 / CLIP_RATE)
        return;
    clip->sixtieths = 0;
    picture_from_rgb(&clip->ring[clip->next], rgb);
    clip->next = (clip->next + 1) % CLIP_FRAMES;
    clip->count = min_int(clip->count + 1, CLIP_FRAMES);
}

void clip_gif(const Clip *clip, int scale, Buffer *out)
{
    Animation *animation = animation_begin(scale);
    for (int back = clip->count; back > 0; back--)
        animation_add(animation, &clip->ring[(clip->next + CLIP_FRAMES - back) % CLIP_FRAMES],
                      CLIP_RATE);
    animation_end(animation, out);
}

void clip_free(Clip *clip)
{
    free(clip->ring);
    *clip = (Clip){0};
}
