/* The code in a file, as the browser studio edits it: in UTF-8, with LF at the end of each line. */
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/code_text.h"
#include "editors/code/source_file.h"
#include "ports/web/studio_reply.h"
#include "script/api/call_table.h"

static bool is_utf8(Span text)
{
    int32_t code = 0;
    while (text.size && code >= 0)
        text = span_after(text, utf8_decode(text.at, text.size, &code));
    return code >= 0;
}

/* Bytes that are not UTF-8 become the characters that the compiler takes them for. */
static void put_line(Buffer *out, Span line, Dialect dialect)
{
    if (is_utf8(line)) {
        buffer_append(out, line.at, line.size);
        buffer_put(out, '\n');
    } else {
        code_scan_line(&(CodeScanner){0}, line, dialect, out);
    }
}

STUDIO_CALL(source_read, const char *path, bool is_pico8)
{
    CodeLanguage language = {is_pico8 ? DIALECT_PICO8 : DIALECT_LUA, call_docs};
    SourceFile file;
    KabeMessage error;
    Buffer text = {0};
    bool done = source_file_open(&file, path, language, &error);
    for (int line = 0; done && line < text_buffer_line_count(&file.text); line++)
        put_line(&text, text_buffer_line(&file.text, line), language.dialect);
    reply_begin();
    reply_span("text", (Span){text.data, text.size - (text.size > 0)});
    reply_number("firstLine", max_int(file.first_line, 1));
    if (!done)
        reply_message("error", &error);
    bool failed = text.failed;
    source_file_close(&file);
    buffer_free(&text);
    return failed ? NULL : reply_end();
}

static bool replace_text(SourceFile *file, const char *code, KabeMessage *error)
{
    Buffer text = {0};
    for (const char *end; (end = strchr(code, '\n')); code = end + 1) {
        buffer_append(&text, code, (size_t)(end - code));
        buffer_puts(&text, file->text.newline);
    }
    buffer_puts(&text, code);
    bool done = !text.failed && text_buffer_become(&file->text, span_of(&text));
    buffer_free(&text);
    return done || message_fail(error, file->path, 0, "this file would be over the limit of 4 MiB");
}

STUDIO_CALL(source_write, const char *path, const char *code)
{
    SourceFile file;
    KabeMessage error;
    bool done = source_file_open(&file, path, (CodeLanguage){DIALECT_LUA, call_docs}, &error) &&
                replace_text(&file, code, &error) && source_file_save(&file, &error);
    source_file_close(&file);
    reply_begin();
    if (!done)
        reply_message("error", &error);
    return reply_end();
}
