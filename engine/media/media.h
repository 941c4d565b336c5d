/* Pictures, animations and sound from a run, as the bytes of PNG, GIF and WAV files. */
#ifndef KABE_MEDIA_H
#define KABE_MEDIA_H

#include "base/buffer.h"
#include "kabe.h"

enum { PICTURE_PIXELS = KABE_WIDTH * KABE_HEIGHT };

/* Each pixel is an index into palette_rgb. */
typedef struct {
    uint8_t pixels[PICTURE_PIXELS];
} Picture;

void picture_from_rgb(Picture *picture, const uint32_t rgb[PICTURE_PIXELS]);
/* These set out->failed when they fail. */
void media_png(Buffer *out, const uint32_t rgb[PICTURE_PIXELS], int scale);
void media_wav(Buffer *out, const int16_t *samples, size_t count);

typedef struct Animation Animation;

/* NULL when memory runs out; the calls below accept that. */
Animation *animation_begin(int scale);
/* Adds a frame that is shown for 1/rate seconds. */
void animation_add(Animation *animation, const Picture *picture, int rate);
/* How many bytes the GIF has so far. */
size_t animation_size(const Animation *animation);
/* Moves the GIF to `out`, which must be empty, and frees the animation. */
void animation_end(Animation *animation, Buffer *out);

/* A film is a Buffer of compressed frames. */
void film_add(Buffer *film, const Picture *picture, int rate);
/* It stops as soon as the GIF has more than `limit` bytes. */
void film_gif(const Buffer *film, int scale, size_t limit, Buffer *out);

/* The last seconds of play. Start from {0}. */
typedef struct {
    Picture *ring;
    int next, count;
    int sixtieths; /* of a second that the ring has not yet accounted for */
} Clip;

enum { CLIP_SECONDS = 8 };

void clip_add(Clip *clip, const uint32_t rgb[PICTURE_PIXELS], int rate);
void clip_gif(const Clip *clip, int scale, Buffer *out);
void clip_free(Clip *clip);

#endif
