#include <string.h>

#include "cli/commands.h"
#include "lang/diagnose/spelling.h"
#include "lang/services/lua_docs.h"
#include "play/run_options.h"
#include "project/call_docs.h"
#include "project/language_help.h"
#include "ui/terminal.h"

static const struct {
    const char *option;
    void (*write)(Buffer *);
} documents[] = {{"--reference", call_docs_reference},
                 {"--definitions", call_docs_definitions},
                 {"--luacheck", call_docs_luacheckrc}};

static bool mentions(const char *text, const char *word)
{
    for (Span rest = {text, strlen(text)}; rest.size; rest = span_after(rest, 1))
        if (span_starts(rest, word))
            return true;
    return false;
}

static void say_unknown(const char *name)
{
    enum { MOST_RELATED = 12 };
    Guess guess = {.typed = name};
    Buffer related = {0};
    int count = 0;
    for (const CallDoc *row = call_docs; row->summary; row++) {
        if (!row->name)
            continue;
        spelling_offer(&guess, row->name, false);
        if (strlen(name) > 2 && (mentions(row->name, name) || mentions(row->summary, name)) &&
            count++ < MOST_RELATED)
            buffer_printf(&related, " %s", row->name);
    }
    for (const LanguageTopic *topic = language_topics; topic->name; topic++)
        spelling_offer(&guess, topic->name, false);
    terminal_printf(STREAM_ERROR, "kabe help: there is no call or topic named \"%s\"\n", name);
    if (guess.best[0])
        terminal_printf(STREAM_ERROR, "  Did you mean %s?\n", guess.best);
    if (count)
        terminal_printf(STREAM_ERROR, "  These mention it:%s\n", buffer_text(&related));
    if (strchr(name, '.'))
        terminal_printf(STREAM_ERROR,
                        "  For Lua's own libraries, see https://www.lua.org/manual/5.4/\n");
    terminal_printf(STREAM_ERROR, "  kabe help lists the calls, and kabe --help the commands.\n");
    buffer_free(&related);
}

/* Takes `spr`, `SPR` and `spr()` alike. */
static bool write_topic(const char *topic, Buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        if (strcmp(topic, documents[i].option) == 0) {
            documents[i].write(out);
            return true;
        }
    }
    char name[64] = "";
    for (size_t i = 0; i + 1 < sizeof name && topic[i] && topic[i] != '('; i++)
        name[i] = (char)(topic[i] >= 'A' && topic[i] <= 'Z' ? topic[i] - 'A' + 'a' : topic[i]);
    for (const CallDoc *row = call_docs; row->summary; row++)
        if (row->name && strcmp(row->name, name) == 0)
            call_docs_explain(row, out);
    if (strcmp(name, "color") == 0) {
        buffer_put(out, '\n');
        language_help_explain("colours", out, platform_shows_colour());
    }
    if (!out->size)
        language_help_explain(name, out, platform_shows_colour());
    if (!out->size)
        say_unknown(name);
    return out->size;
}

int command_help(Invocation *invocation)
{
    const Arguments *arguments = &invocation->arguments;
    if (arguments->count > 1) {
        terminal_printf(STREAM_ERROR,
                        "kabe help: name one call or topic at a time\n  Usage: kabe help [WORD]\n");
        return EXIT_USAGE;
    }
    Buffer text = {0};
    if (arguments->count == 0) {
        call_docs_list(&text);
        language_help_list(&text, platform_shows_colour());
        buffer_puts(
            &text,
            "\nkabe help WORD explains one, with an example. kabe --help lists the commands.\n");
    }
    bool known = arguments->count == 0 || write_topic(arguments->words[0], &text);
    platform_log(STREAM_OUT, buffer_text(&text), text.size);
    buffer_free(&text);
    return known ? 0 : EXIT_USAGE;
}
