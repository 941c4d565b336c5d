/* The language services, for the browser studio's code pane. */
#include <string.h>

#include "cart/cart.h"
#include "console/review.h"
#include "play/cart_files.h"
#include "ports/web/studio_reply.h"
#include "script/api/call_table.h"

enum { MOST_CHOICES = 200, MOST_NOTES = 50 };

static CodeLanguage language_of(bool is_pico8)
{
    return (CodeLanguage){is_pico8 ? DIALECT_PICO8 : DIALECT_LUA, call_docs};
}

static Span whole(const char *text)
{
    return (Span){text, strlen(text)};
}

STUDIO_CALL(code_line, bool is_pico8, CodeState state, const char *line)
{
    static Buffer kinds;
    buffer_truncate(&kinds, 0);
    uint8_t *room = buffer_extend(&kinds, strlen(line));
    CodeIndent indent = code_indent_line(language_of(is_pico8), state, whole(line));
    reply_begin();
    reply_number("state", code_colour_line(language_of(is_pico8), state, whole(line), room));
    reply_bytes("kinds", room, kinds.size);
    reply_flag("opens", indent.opens);
    reply_flag("closes", indent.closes);
    return reply_end();
}

/* The cart that the calls below are about. Its files point into `texts`. */
static CodeCart cart;
static Buffer texts, files;

/* `packed` has each file's path and then its text, all ending in a zero byte. */
STUDIO_CALL(code_cart, bool is_pico8, const char *packed, size_t size)
{
    buffer_free(&texts);
    buffer_free(&files);
    buffer_append(&texts, packed, size);
    for (const char *at = texts.data; at && at < texts.data + texts.size;) {
        CodeFile file = {at, whole(at + strlen(at) + 1)};
        buffer_append(&files, &file, sizeof file);
        at = file.text.at + file.text.size + 1;
    }
    cart = (CodeCart){language_of(is_pico8), (const CodeFile *)(void *)files.data,
                      (int)(files.size / sizeof(CodeFile))};
    return reply_nothing();
}

static void reply_range(const char *key, CodeRange range)
{
    reply_object(key);
    reply_number("file", range.file);
    reply_number("start", range.start);
    reply_number("end", range.end);
    reply_close();
}

STUDIO_CALL(code_complete, int file, uint32_t offset)
{
    static CodeChoice choices[MOST_CHOICES];
    CodeRange replaced = {0};
    int count = code_complete(&cart, (CodeCursor){file, offset}, &replaced, choices, MOST_CHOICES);
    reply_begin();
    reply_range("replaced", replaced);
    reply_list("choices");
    for (int i = 0; i < count; i++) {
        reply_object(NULL);
        reply_number("kind", choices[i].kind);
        reply_text("name", choices[i].name);
        reply_text("detail", choices[i].detail);
        reply_text("summary", choices[i].summary);
        reply_close();
    }
    return reply_end();
}

/* About the call that the cursor is in, or else the word that it is on. */
STUDIO_CALL(code_help, int file, uint32_t offset, bool of_call)
{
    CodeHelp help;
    if (!(of_call ? code_signature : code_help)(&cart, (CodeCursor){file, offset}, &help))
        return reply_nothing();
    Span signature = whole(help.signature);
    reply_begin();
    reply_object("help");
    reply_range("name", help.name);
    reply_span("before", (Span){signature.at, help.parameter_start});
    reply_span("parameter", (Span){signature.at + help.parameter_start,
                                   help.parameter_end - help.parameter_start});
    reply_span("after", span_after(signature, help.parameter_end));
    reply_text("summary", help.summary);
    reply_text("example", help.example);
    return reply_end();
}

STUDIO_CALL(code_definition, int file, uint32_t offset)
{
    CodeRange found;
    reply_begin();
    if (code_definition(&cart, (CodeCursor){file, offset}, &found))
        reply_range("found", found);
    return reply_end();
}

/* Reads a cart without its code, and lets `host` read the files beside it. */
static bool read_data(Cart *data, CartFiles *beside, KabeHost *host, const char *path)
{
    KabeMessage ignored;
    KabeFile file = {0};
    *host = cart_files_host(beside);
    host->notice = NULL;
    cart_files_read(beside, KABE_FILE_CART, path, &file);
    free(file.bytes);
    return cart_load_beside(data, host, path, false, &ignored);
}

STUDIO_CALL(code_dialect, const char *path)
{
    static Cart data;
    CartFiles beside = {0};
    KabeHost host;
    read_data(&data, &beside, &host, path);
    reply_begin();
    reply_flag("isPico8", data.dialect == DIALECT_PICO8);
    cart_free(&data);
    cart_files_free(&beside);
    return reply_end();
}

STUDIO_CALL(code_review, void)
{
    static ReviewNote notes[MOST_NOTES];
    static Cart data;
    CartFiles beside = {0};
    KabeHost host;
    bool has_data = cart.file_count > 0 && read_data(&data, &beside, &host, cart.files[0].path);
    ReviewRequest request = {cart, &host, has_data ? data.rom : NULL};
    int count = review_cart(&request, notes, MOST_NOTES);
    cart_free(&data);
    cart_files_free(&beside);
    reply_begin();
    reply_list("notes");
    for (int i = 0; i < count; i++) {
        reply_object(NULL);
        reply_range("place", notes[i].place);
        reply_message("message", &notes[i].message);
        reply_close();
    }
    return reply_end();
}

STUDIO_CALL(code_reference, bool is_pico8)
{
    reply_begin();
    reply_list("calls");
    for (const CallDoc *call = call_docs; call->summary; call++) {
        if (call->name && !(call->carts & (is_pico8 ? DOC_PICO8 : DOC_LUA)))
            continue;
        Buffer signature = {0};
        if (call->name)
            call_signature(call, &signature);
        reply_object(NULL);
        reply_text("signature", buffer_text(&signature));
        reply_text("summary", call->summary);
        reply_text("example", call->example ? call->example : "");
        reply_close();
        buffer_free(&signature);
    }
    return reply_end();
}
