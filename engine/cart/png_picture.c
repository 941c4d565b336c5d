#include "cart/png_picture.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/palette.h"

#define SECTIONS_KEY "PICO-8 sections"

enum { SIDE_LIMIT = 4096, SIGNATURE_SIZE = 8, SIZE_OFFSET = 16 };
/* A chunk is its length, its type, its data and a checksum. */
enum { CHUNK_TYPE = 4, CHUNK_DATA = 8, EMPTY_CHUNK_SIZE = 12 };

bool png_picture_recognise(Span file)
{
    return file.size >= 4 && memcmp(file.at, "\x89PNG", 4) == 0;
}

static void on_error(png_structp png, png_const_charp text)
{
    KabeMessage *error = png_get_error_ptr(png);
    if (error)
        message_fail(error, error->file, 0, "this PNG picture is damaged: %s", text);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp text)
{
    (void)png;
    (void)text;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    Span *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "the file is cut short");
    memcpy(bytes, rest->at, size);
    *rest = span_after(*rest, size);
}

/* Takes the next chunk off `rest`. Returns false if no whole chunk is left. */
static bool take_chunk(Span *rest, Span *chunk)
{
    if (rest->size < EMPTY_CHUNK_SIZE)
        return false;
    size_t length = png_get_uint_32((png_const_bytep)rest->at);
    if (length > rest->size - EMPTY_CHUNK_SIZE)
        return false;
    *chunk = (Span){rest->at, length + EMPTY_CHUNK_SIZE};
    *rest = span_after(*rest, chunk->size);
    return true;
}

static bool chunk_is(Span chunk, const char *type)
{
    return memcmp(chunk.at + CHUNK_TYPE, type, CHUNK_DATA - CHUNK_TYPE) == 0;
}

static bool holds_sections(Span text_chunk)
{
    return text_chunk.size >= EMPTY_CHUNK_SIZE + sizeof SECTIONS_KEY &&
           memcmp(text_chunk.at + CHUNK_DATA, SECTIONS_KEY, sizeof SECTIONS_KEY) == 0;
}

/* Copies the file for libpng with the sections straight after the header, so that they are read
 * wherever they stood. Other text chunks are set aside, since libpng keeps only so many. Returns
 * how many chunks hold sections. */
static int sort_chunks(Span file, Buffer *sorted, Buffer *other_texts)
{
    Span rest = span_after(file, SIGNATURE_SIZE), chunk;
    take_chunk(&rest, &chunk);
    buffer_append(sorted, file.at, file.size - rest.size);
    Buffer image = {0};
    int count = 0;
    while (take_chunk(&rest, &chunk)) {
        bool is_text =
            chunk_is(chunk, "tEXt") || chunk_is(chunk, "zTXt") || chunk_is(chunk, "iTXt");
        Buffer *to = !is_text ? &image : holds_sections(chunk) ? sorted : other_texts;
        buffer_append(to, chunk.at, chunk.size);
        count += to == sorted;
    }
    buffer_append(sorted, image.data, image.size);
    buffer_append(sorted, rest.at, rest.size);
    sorted->failed |= image.failed || other_texts->failed;
    buffer_free(&image);
    return count;
}

static void read_pixels(png_structp png, png_infop info, PngPicture *picture)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->rgba = calloc((size_t)picture->width * picture->height, 4);
    if (!picture->rgba)
        png_error(png, "not enough memory");
    while (passes-- > 0)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, png_picture_at(picture, 0, y), NULL);
}

static bool read_guarded(png_structp png, png_infop info, PngPicture *picture, int side)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_chunk_cache_max(png, 16); /* Compressed text could otherwise fill the memory. */
    png_set_chunk_malloc_max(png, 4 << 20);
    png_read_info(png, info);
    picture->width = (int)png_get_image_width(png, info);
    picture->height = (int)png_get_image_height(png, info);
    if (picture->width <= side && picture->height <= side)
        read_pixels(png, info, picture);
    return true;
}

static void read_sections(png_structp png, png_infop info, int chunk_count, PngPicture *picture)
{
    png_textp texts;
    int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        buffer_puts(&picture->sections, texts[i].text);
        if (*texts[i].text && texts[i].text[strlen(texts[i].text) - 1] != '\n')
            buffer_put(&picture->sections, '\n');
    }
    picture->lost_sections = count < chunk_count || picture->sections.failed;
}

bool png_picture_read(PngPicture *picture, Span file, int side, const char *name,
                      KabeMessage *error)
{
    *picture = (PngPicture){0};
    if (file.size >= SIZE_OFFSET + 8 && memcmp(file.at + SIZE_OFFSET - 4, "IHDR", 4) == 0) {
        png_const_bytep sizes = (png_const_bytep)file.at + SIZE_OFFSET;
        unsigned width = png_get_uint_32(sizes), height = png_get_uint_32(sizes + 4);
        if (width > SIDE_LIMIT || height > SIDE_LIMIT)
            return message_fail(error, name, 0, "this picture is %ux%u, and the limit is 4096x4096",
                                width, height);
    }
    message_fail(error, name, 0, "not enough memory to read this picture");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    Buffer sorted = {0};
    int section_chunks = sort_chunks(file, &sorted, &picture->other_texts);
    Span rest = span_of(&sorted);
    png_set_read_fn(png, &rest, take_bytes);
    bool done = info && !sorted.failed && read_guarded(png, info, picture, side);
    if (done)
        read_sections(png, info, section_chunks, picture);
    png_destroy_read_struct(&png, &info, NULL);
    buffer_free(&sorted);
    return done;
}

static void put_bytes(png_structp png, png_bytep bytes, size_t size)
{
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool write_guarded(png_structp png, png_infop info, const PngPicture *picture)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 picture->opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture->opaque)
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    char key[] = SECTIONS_KEY;
    png_text text = {.compression = PNG_ITXT_COMPRESSION_NONE, .key = key};
    text.text = picture->sections.data;
    png_set_text(png, info, &text, picture->sections.size > 0);
    png_write_info(png, info);
    buffer_append(png_get_io_ptr(png), picture->other_texts.data, picture->other_texts.size);
    if (picture->opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, png_picture_at(picture, 0, y));
    png_write_end(png, NULL);
    return true;
}

void png_picture_write(const PngPicture *picture, Buffer *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, put_bytes, flush_nothing);
    if (!info || !picture->rgba || !write_guarded(png, info, picture))
        out->failed = true;
    png_destroy_write_struct(&png, &info);
}

void png_picture_free(PngPicture *picture)
{
    free(picture->rgba);
    buffer_free(&picture->sections);
    buffer_free(&picture->other_texts);
    *picture = (PngPicture){0};
}

void png_pixel_set(uint8_t *pixel, uint32_t rgb)
{
    pixel[0] = rgb >> 16 & 0xff;
    pixel[1] = rgb >> 8 & 0xff;
    pixel[2] = rgb & 0xff;
    pixel[3] = 0xff;
}

int png_pixel_nearest(const uint8_t *pixel, int count, bool *exact)
{
    int nearest = 0, least = INT_MAX;
    for (int colour = 0; colour < count && least; colour++) {
        int distance = 0;
        for (int i = 0; i < 3; i++) {
            int difference = pixel[i] - (int)(palette_rgb[colour] >> (16 - 8 * i) & 0xff);
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            nearest = colour;
        }
    }
    if (exact)
        *exact = least == 0;
    return nearest;
}
