#include "ports/web/studio_reply.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "ui/words.h"

static Buffer json;
static char closers[16];
static size_t depth;
static bool needs_comma;

static void put_string(Span text)
{
    buffer_put(&json, '"');
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.at[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            buffer_printf(&json, "\\u%04x", byte);
        else
            buffer_put(&json, byte);
    }
    buffer_put(&json, '"');
}

static void put_key(const char *key)
{
    if (needs_comma)
        buffer_put(&json, ',');
    if (key)
        buffer_printf(&json, "\"%s\":", key);
    needs_comma = true;
}

static void open_with(const char *key, const char brackets[2])
{
    assert(depth < sizeof closers);
    put_key(key);
    buffer_put(&json, brackets[0]);
    closers[depth++] = brackets[1];
    needs_comma = false;
}

void reply_object(const char *key)
{
    open_with(key, "{}");
}

void reply_list(const char *key)
{
    open_with(key, "[]");
}

void reply_close(void)
{
    assert(depth > 0);
    buffer_put(&json, closers[--depth]);
    needs_comma = true;
}

void reply_begin(void)
{
    buffer_free(&json);
    depth = 0;
    needs_comma = false;
    reply_object(NULL);
}

const char *reply_end(void)
{
    while (depth > 0)
        reply_close();
    return json.failed ? NULL : json.data;
}

const char *reply_nothing(void)
{
    return "{}";
}

void reply_number(const char *key, double number)
{
    put_key(key);
    buffer_printf(&json, "%.10g", isfinite(number) ? number : 0);
}

void reply_flag(const char *key, bool flag)
{
    put_key(key);
    buffer_puts(&json, flag ? "true" : "false");
}

void reply_span(const char *key, Span text)
{
    put_key(key);
    put_string(text);
}

void reply_text(const char *key, const char *text)
{
    reply_span(key, (Span){text, strlen(text)});
}

void reply_words(const char *key, const char *english)
{
    reply_text(key, words_for(english));
}

void reply_bytes(const char *key, const void *bytes, size_t size)
{
    put_key(key);
    buffer_printf(&json, "{\"address\":%zu,\"size\":%zu}", (size_t)(uintptr_t)bytes, size);
}

void reply_message(const char *key, const KabeMessage *message)
{
    static const char *const severities[] = {
        [KABE_ERROR] = "error", [KABE_WARNING] = "warning", [KABE_HINT] = "hint"};
    reply_object(key);
    reply_text("severity", severities[message->severity]);
    reply_text("file", message->file);
    reply_number("line", message->line);
    reply_words("text", message->text);
    reply_words("fix", message->fix);
    reply_text("excerpt", message->excerpt);
    reply_words("calls", message->calls);
    reply_close();
}
