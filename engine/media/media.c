#include "media/media.h"

#include <png.h>
#include <stdlib.h>

#include "base/palette.h"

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
    uint8_t guesses[256] = {0}; /* by a hash of the colour */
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
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = size, .height = size, .format = PNG_FORMAT_RGB};
    png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *rows = malloc((size_t)size * size * 3), *to = rows;
    size_t start = out->size;
    void *file = buffer_extend(out, bytes);
    for (int i = 0; rows && i < size * size; i++) {
        uint32_t colour = rgb[i / size / scale * KABE_WIDTH + i % size / scale];
        for (int shift = 16; shift >= 0; shift -= 8)
            *to++ = (uint8_t)(colour >> shift);
    }
    if (rows && file && png_image_write_to_memory(&image, file, &bytes, 0, rows, 0, NULL))
        buffer_truncate(out, start + bytes);
    else
        out->failed = true;
    free(rows);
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
