#include "console/review.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/code_text.h"
#include "console/console.h"

typedef struct {
    const ReviewRequest *request;
    ReviewNote *notes;
    int count, most, first_line;
} Review;

static int file_named(const CodeCart *cart, const char *path)
{
    char wanted[PATH_SIZE], own[PATH_SIZE];
    for (int i = 0; path_tidy(wanted, path) && i < cart->file_count; i++)
        if (path_tidy(own, cart->files[i].path) && strcmp(own, wanted) == 0)
            return i;
    return -1;
}

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    const ReviewRequest *request = ((Review *)user)->request;
    const KabeHost *host = request->host;
    int index = file_named(&request->cart, path);
    if (index < 0)
        return host && host->read ? host->read(host->user, use, path, file) : KABE_READ_MISSING;
    Span text = request->cart.files[index].text;
    Buffer copy = {0};
    buffer_append(&copy, text.at, text.size);
    *file = (KabeFile){copy.data, copy.size, "out of memory"};
    return copy.failed ? KABE_READ_FAILED : KABE_READ_OK;
}

static Span line_numbered(Span text, int number)
{
    Span line = {text.at, 0};
    while (number-- > 0 && span_take_line(&text, &line, false))
        continue;
    return line;
}

static Span after_characters(Span text, int count)
{
    for (int32_t code; count > 0 && text.size; count--)
        text = span_after(text, utf8_decode(text.at, text.size, &code));
    return text;
}

/* An excerpt has a space for each tab. */
static bool starts_with_excerpt(Span text, const char *excerpt)
{
    for (; *excerpt && text.size; excerpt++, text = span_after(text, 1))
        if (*excerpt != *text.at && *excerpt != ' ')
            return false;
    return !*excerpt;
}

/* The excerpt of a long line starts part of the way along it. */
static Span from_excerpt(Span line, const char *excerpt)
{
    for (Span rest = line; rest.size; rest = span_after(rest, 1))
        if (starts_with_excerpt(rest, excerpt))
            return rest;
    return span_trim(line);
}

static CodeRange range_of(const Review *review, const KabeMessage *message)
{
    const CodeCart *cart = &review->request->cart;
    int file = file_named(cart, message->file);
    if (file < 0 || cart->files[file].text.size == 0)
        return (CodeRange){file, 0, 0};
    Span text = cart->files[file].text,
         line = line_numbered(text, message->line - (file == 0 ? review->first_line - 1 : 0));
    Span marked = span_trim(line);
    if (message->column > 0) {
        marked = after_characters(from_excerpt(line, message->excerpt), message->column - 1);
        marked.size -= after_characters(marked, message->width).size;
    }
    uint32_t start = (uint32_t)(marked.at - text.at);
    return (CodeRange){file, start, start + (uint32_t)marked.size};
}

static void on_notice(void *user, const KabeMessage *message)
{
    Review *review = user;
    if (review->count < review->most)
        review->notes[review->count++] = (ReviewNote){range_of(review, message), *message};
}

static bool read_cart(Cart *cart, const Review *review, const KabeHost *host, KabeMessage *error)
{
    const ReviewRequest *request = review->request;
    const CodeFile *main = &request->cart.files[0];
    cart_init(cart);
    cart->dialect = request->cart.language.dialect;
    snprintf(cart->path, sizeof cart->path, "%s", main->path);
    if (request->rom)
        memcpy(cart->rom, request->rom, ROM_SIZE);
    Buffer text = {0};
    bool read = text_read(main->text, main->path, &text, error);
    if (span_starts(span_of(&text), "#!"))
        memset(text.data, '-', 2);
    read = read && code_append(&cart->code, host, cart->dialect, main->path, review->first_line,
                               span_of(&text), error);
    buffer_free(&text);
    return read;
}

/* Nothing runs, so the heap holds only the compiled code and a copy of its text. */
static Kabe *create_console(const KabeHost *host, const Cart *cart)
{
    enum { LEAST_MEBIBYTES = 16, MOST_MEBIBYTES = 64 };
    int mebibytes = min_int(LEAST_MEBIBYTES + (int)(cart->code.text.size >> 16), MOST_MEBIBYTES);
    return kabe_create_with(host, &(KabeOptions){.heap_mebibytes = mebibytes});
}

int review_cart(const ReviewRequest *request, ReviewNote *notes, int most)
{
    return review_cart_from(request, 1, notes, most);
}

int review_cart_from(const ReviewRequest *request, int first_line, ReviewNote *notes, int most)
{
    Review review = {request, notes, 0, most, first_line};
    KabeHost host = {.user = &review, .read = on_read, .notice = on_notice};
    Cart *cart = request->cart.file_count > 0 ? calloc(1, sizeof *cart) : NULL;
    if (!cart)
        return 0;
    KabeMessage error;
    Kabe *kabe = NULL;
    if (!read_cart(cart, &review, &host, &error)) {
        on_notice(&review, &error);
    } else if ((kabe = create_console(&host, cart))) {
        script_context(kabe->script)->lacks_data = !request->rom;
        if (console_boot(kabe, cart, false))
            kabe_debug_check(kabe);
        else
            on_notice(&review, kabe_error(kabe));
    }
    kabe_destroy(kabe);
    cart_free(cart);
    free(cart);
    return review.count;
}
