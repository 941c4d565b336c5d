#include "project/language_help.h"

#include <string.h>

#include "base/palette.h"
#include "lang/colour_names.h"
#include "lang/diagnose/spelling.h"
#include "lang/services/lua_docs.h"
#include "project/call_docs.h"

enum { COLOURS_IN_A_ROW = 4, NAME_WIDTH = 13 };

/* A row starts with at most one space, since the shells complete the words of indented lines. */
static void put_colours(Buffer *out, bool has_swatches)
{
    buffer_puts(out, "Colours\n");
    for (int colour = 0; colour < NAMED_COLOURS; colour++) {
        uint32_t rgb = palette_rgb[colour];
        buffer_printf(out, "%2d ", colour);
        if (has_swatches)
            buffer_printf(out, "\033[48;2;%u;%u;%um  \033[0m ", rgb >> 16, rgb >> 8 & 255,
                          rgb & 255);
        if ((colour + 1) % COLOURS_IN_A_ROW == 0)
            buffer_printf(out, "%s\n", colour_names[colour]);
        else
            buffer_printf(out, "%-*s", NAME_WIDTH, colour_names[colour]);
    }
}

void language_help_list(Buffer *out, bool has_swatches)
{
    Buffer names = {0};
    for (const LanguageTopic *topic = language_topics; topic->name; topic++)
        buffer_printf(&names, "%s ", topic->name);
    buffer_puts(&names, "colours");
    buffer_puts(out, "The language\n");
    call_put_lines(out, "  ", buffer_text(&names), CALL_DOCS_WIDTH);
    buffer_free(&names);
    put_colours(out, has_swatches);
}

static void explain_colours(Buffer *out, bool has_swatches)
{
    put_colours(out, has_swatches);
    buffer_puts(out, "\n");
    call_put_lines(out, "  ",
                   "A colour is a number. It is the last value that a drawing call takes; without "
                   "one, the call uses the colour that was used last. In a sprite, colour 0 is "
                   "see-through.",
                   CALL_DOCS_WIDTH);
    buffer_puts(out, "\nExample:\n  cls(12)\n  circfill(64, 64, 20, 10)\n");
}

static void explain_topic(const LanguageTopic *topic, Buffer *out)
{
    buffer_printf(out, "%s\n\n", topic->name);
    call_put_lines(out, "  ", topic->summary, CALL_DOCS_WIDTH);
    buffer_puts(out, "\nExample:\n");
    call_put_lines(out, "  ", topic->example, SIZE_MAX);
}

void language_help_explain(const char *word, Buffer *out, bool has_swatches)
{
    Span name = {word, strlen(word)};
    const LanguageTopic *topic = language_topic_for(word);
    const CallDoc *call = call_find(lua_library_docs, name, DIALECT_LUA);
    if (topic)
        explain_topic(topic, out);
    else if (spelling_is_among(word, " colours colors colour palette ") || colour_named(name) >= 0)
        explain_colours(out, has_swatches);
    else if (spelling_is_among(word, " lua language "))
        language_help_list(out, has_swatches);
    else if (call)
        call_docs_explain(call, out);
}
