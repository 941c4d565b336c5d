#include <assert.h>
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/palette.h"
#include "media/media.h"
#include "ui/canvas.h"

enum {
    COLOUR_BITS = 5,
    SHORTEST_FRAME = 2, /* in sixtieths: viewers slow down anything shorter */
    LONGEST_FRAME = 600 * 60
};

/* A frame is written when a different one arrives, since only then is its duration known. */
struct Animation {
    GifFileType *gif;
    Buffer file;
    int scale;
    Picture written, waiting;
    bool has_written;
    int64_t waiting_since, now; /* in sixtieths of a second */
    GifPixelType row[];
};

static int on_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    Animation *animation = gif->UserData;
    buffer_append(&animation->file, bytes, size);
    return size;
}

static void check(Animation *animation, int result)
{
    animation->file.failed |= result != GIF_OK;
}

static void put_header(Animation *animation)
{
    GifColorType colours[COUNT_OF(palette_rgb)];
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        colours[i] = (GifColorType){palette_rgb[i] >> 16, palette_rgb[i] >> 8, palette_rgb[i]};
    ColorMapObject map = {
        .ColorCount = COUNT_OF(colours), .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    GifFileType *gif = animation->gif;
    int size = KABE_WIDTH * animation->scale;
    EGifSetGifVersion(gif, true);
    check(animation, EGifPutScreenDesc(gif, size, size, 8, 0, &map));
    check(animation, EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    check(animation, EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
    check(animation, EGifPutExtensionBlock(gif, 3, "\1\0\0")); /* The animation loops for ever. */
    check(animation, EGifPutExtensionTrailer(gif));
}

Animation *animation_begin(int scale)
{
    Animation *animation = calloc(1, sizeof *animation + (size_t)KABE_WIDTH * scale);
    int error;
    if (!animation || !(animation->gif = EGifOpen(animation, on_bytes, &error))) {
        free(animation);
        return NULL;
    }
    animation->scale = scale;
    put_header(animation);
    return animation;
}

static Rect changed_area(const Animation *animation)
{
    if (!animation->has_written)
        return (Rect){0, 0, KABE_WIDTH, KABE_HEIGHT};
    int left = KABE_WIDTH, top = KABE_HEIGHT, right = -1, bottom = -1;
    for (int i = 0; i < PICTURE_PIXELS; i++) {
        if (animation->waiting.pixels[i] == animation->written.pixels[i])
            continue;
        left = min_int(left, i % KABE_WIDTH);
        right = max_int(right, i % KABE_WIDTH);
        top = min_int(top, i / KABE_WIDTH);
        bottom = i / KABE_WIDTH;
    }
    return right < 0 ? (Rect){0, 0, 1, 1} : (Rect){left, top, right - left + 1, bottom - top + 1};
}

static void put_waiting(Animation *animation)
{
    int hundredths = (int)(animation->now * 100 / 60 - animation->waiting_since * 100 / 60);
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = max_int(hundredths, 2),
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType block[4];
    int size = (int)EGifGCBToExtension(&control, block), scale = animation->scale;
    check(animation, EGifPutExtension(animation->gif, GRAPHICS_EXT_FUNC_CODE, size, block));
    Rect area = changed_area(animation);
    check(animation, EGifPutImageDesc(animation->gif, area.x * scale, area.y * scale,
                                      area.w * scale, area.h * scale, false, NULL));
    for (int y = 0; y < area.h * scale; y++) {
        const uint8_t *from = animation->waiting.pixels + (area.y + y / scale) * KABE_WIDTH;
        for (int x = 0; x < area.w * scale; x++)
            animation->row[x] = from[area.x + x / scale];
        check(animation, EGifPutLine(animation->gif, animation->row, area.w * scale));
    }
    animation->written = animation->waiting;
    animation->has_written = true;
    animation->waiting_since = animation->now;
}

void animation_add(Animation *animation, const Picture *picture, int rate)
{
    if (!animation)
        return;
    int64_t waited = animation->now - animation->waiting_since;
    bool differs = memcmp(picture, &animation->waiting, sizeof *picture) != 0;
    if ((differs && waited >= SHORTEST_FRAME) || waited >= LONGEST_FRAME)
        put_waiting(animation);
    animation->waiting = *picture;
    animation->now += 60 / rate;
}

size_t animation_size(const Animation *animation)
{
    return animation ? animation->file.size : 0;
}

void animation_end(Animation *animation, Buffer *out)
{
    assert(out->size == 0);
    if (!animation) {
        out->failed = true;
        return;
    }
    put_waiting(animation);
    int error;
    check(animation, EGifCloseFile(animation->gif, &error));
    *out = animation->file;
    free(animation);
}
