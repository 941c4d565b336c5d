/* The emitted text, and the source behind each of its lines. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lang/emit/emitter.h"

static void put_digits(Emitter *emitter, uint64_t value, unsigned base)
{
    char digits[24], *first = digits + sizeof digits;
    do
        *--first = "0123456789abcdef"[value % base];
    while (value /= base);
    buffer_append(&emitter->out->lua, first, (size_t)(digits + sizeof digits - first));
}

/* A fraction is written in hexadecimal, which is exact and does not depend on the locale. */
void emit_number(Emitter *emitter, double value)
{
    assert(value * 65536 == floor(value * 65536));
    emit_text(emitter, value < 0 ? " -" : "");
    uint64_t bits = (uint64_t)(fabs(value) * 65536);
    bool whole = bits % 65536 == 0;
    emit_text(emitter, whole ? "" : "0x");
    put_digits(emitter, whole ? bits / 65536 : bits, whole ? 10 : 16);
    emit_text(emitter, whole ? "" : "p-16");
}

void emit_string(Emitter *emitter, Text text)
{
    Buffer *lua = &emitter->out->lua;
    buffer_put(lua, '"');
    size_t done = 0;
    for (size_t at = 0; at < text.size; at++) {
        char c = text.bytes[at];
        if (c != '"' && c != '\\' && c != '\n' && c != '\r')
            continue;
        buffer_append(lua, text.bytes + done, at - done);
        buffer_put(lua, '\\');
        buffer_put(lua, c == '\n' ? 'n' : c == '\r' ? 'r' : c);
        done = at + 1;
    }
    buffer_append(lua, text.bytes + done, text.size - done);
    buffer_put(lua, '"');
}

void emit_temporary(Emitter *emitter, int number)
{
    emit_text(emitter, LANG_PREFIX);
    put_digits(emitter, (uint64_t)number, 10);
}

void emit_limit(Emitter *emitter, bool is_high)
{
    emit_text(emitter, is_high ? LANG_PREFIX "high" : LANG_PREFIX "low");
    *(is_high ? &emitter->frame.uses_high : &emitter->frame.uses_low) = true;
}

static void start_line(Emitter *emitter, SourceRange source, int line)
{
    buffer_put(&emitter->out->lua, '\n');
    buffer_append(&emitter->out->line_sources, &source, sizeof source);
    emitter->line = line;
}

void emit_line_of(Emitter *emitter, const Node *node)
{
    if (node->line != emitter->line)
        start_line(emitter, (SourceRange){node->mark.offset, 0}, node->line);
}

void emit_site_of(Emitter *emitter, const Node *node)
{
    start_line(emitter, node->mark, 0);
}

void emit_line_after_block(Emitter *emitter)
{
    const Buffer *sources = &emitter->out->line_sources;
    SourceRange last = {0};
    if (sources->size >= sizeof last)
        memcpy(&last, sources->data + sources->size - sizeof last, sizeof last);
    start_line(emitter, (SourceRange){last.offset, last.size | LANG_AFTER_BLOCK}, 0);
}

static bool is_plain(char c)
{
    return (uint8_t)c >= '0' && (uint8_t)c < 0x80;
}

bool emit_is_lua_name(const Name *name)
{
    for (const char *at = name->text; *at; at++)
        if (!is_plain(*at))
            return false;
    return !text_starts_with(name->text, LANG_PREFIX);
}

void emit_name(Emitter *emitter, const Name *name)
{
    if (emit_is_lua_name(name)) {
        emit_text(emitter, name->text);
        return;
    }
    emit_text(emitter, LANG_HEX_NAME_PREFIX);
    for (const char *at = name->text; *at; at++)
        put_digits(emitter, (uint8_t)*at, 16);
}

void emit_field(Emitter *emitter, const Name *name)
{
    if (emit_is_lua_name(name)) {
        emit_text(emitter, ".");
        emit_text(emitter, name->text);
        return;
    }
    emit_text(emitter, "[");
    emit_string(emitter, (Text){name->text, strlen(name->text)});
    emit_text(emitter, "]");
}
