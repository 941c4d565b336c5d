/* Frames kept compressed, for a GIF whose scale is not known until the filming ends. */
#include <assert.h>
#include <string.h>
#include <zlib.h>

#include "media/media.h"

/* This comes before each frame's bytes. */
typedef struct {
    int rate;
    uint32_t size;
} FrameHeader;

void film_add(Buffer *film, const Picture *picture, int rate)
{
    Bytef packed[PICTURE_PIXELS + PICTURE_PIXELS / 64];
    uLongf size = sizeof packed;
    if (compress2(packed, &size, picture->pixels, PICTURE_PIXELS, Z_BEST_SPEED) != Z_OK) {
        film->failed = true;
        return;
    }
    buffer_append(film, &(FrameHeader){rate, (uint32_t)size}, sizeof(FrameHeader));
    buffer_append(film, packed, size);
}

void film_gif(const Buffer *film, int scale, size_t limit, Buffer *out)
{
    Animation *animation = animation_begin(scale);
    bool failed = film->failed;
    for (size_t at = 0; !failed && at < film->size && animation_size(animation) <= limit;) {
        FrameHeader header;
        memcpy(&header, film->data + at, sizeof header);
        at += sizeof header;
        assert(header.size <= film->size - at);
        Picture picture;
        uLongf size = PICTURE_PIXELS;
        failed = uncompress(picture.pixels, &size, (Bytef *)film->data + at, header.size) != Z_OK;
        if (!failed)
            animation_add(animation, &picture, header.rate);
        at += header.size;
    }
    animation_end(animation, out);
    out->failed |= failed;
}
