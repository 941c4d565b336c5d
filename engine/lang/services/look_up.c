/* A call's signature, a word's help, and where a name is defined. */
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "lang/services/lua_docs.h"
#include "lang/services/outline.h"

/* Returns the line that ends just before `line`, which starts a line of the text. */
static Span line_above(Span text, const char *line)
{
    const char *end = line > text.at ? line - 1 : line, *start = end;
    while (start > text.at && start[-1] != '\n')
        start--;
    return (Span){start, (size_t)(end - start)};
}

static bool is_note(Span line)
{
    line = span_trim(line);
    return span_starts(line, "--") && !span_starts(line, "-->8") && !span_starts(line, "--[[");
}

/* Appends the comment lines that stand straight above a word, as one paragraph. */
static void put_comment_above(const Outline *outline, const Word *word, Buffer *out)
{
    Span text = outline->cart->files[word->file].text;
    const char *own = word->text.at;
    while (own > text.at && own[-1] != '\n')
        own--;
    const char *first = own;
    while (is_note(line_above(text, first)))
        first = line_above(text, first).at;
    for (Span rest = {first, (size_t)(own - first)}, line; span_take_line(&rest, &line, false);) {
        for (line = span_trim(line); span_starts(line, "-");)
            line = span_after(line, 1);
        line = span_trim(line);
        if (line.size && line.at[0] != '@')
            buffer_printf(out, "%s%.*s", out->size ? " " : "", (int)line.size, line.at);
    }
}

/* A callback is the console's even though the cart defines it, and so is a library's function
 * even if the cart has a field of that name. */
static const CallDoc *built_in_meant(const Outline *outline, int word, int definition)
{
    const Word *name = &outline->words[word];
    bool is_callback = name->role == ROLE_VARIABLE && name->text.at[0] == '_';
    return !definition || is_callback || name[-1].token == T_DOT ? outline_built_in(outline, word)
                                                                 : NULL;
}

/* Returns whether the name is known. `skipped` is the number of parameters that a colon fills. */
static bool describe(const Outline *outline, int word, CodeHelp *help, int *skipped)
{
    int definition = outline_definition(outline, word);
    const CallDoc *call = built_in_meant(outline, word, definition);
    const Word *defined = &outline->words[definition];
    Buffer signature = {0}, summary = {0};
    *skipped = outline->words[word - 1].token == T_COLON;
    if (call) {
        if (call->parameters)
            call_signature(call, &signature);
        else
            buffer_puts(&signature, call->name);
        buffer_puts(&summary, call->summary);
        help->example = call->example;
    } else if (definition) {
        if (defined->parameters)
            outline_signature(outline, definition, &signature);
        else
            buffer_append(&signature, defined->text.at, defined->text.size);
        if (defined->role != ROLE_LOCAL || defined[-1].token == T_LOCAL || defined->parameters)
            put_comment_above(outline, defined, &summary);
        *skipped -= defined[-1].token == T_COLON;
    }
    help->name = outline_range(outline, word);
    outline_copy_text(help->signature, sizeof help->signature, &signature);
    outline_copy_text(help->summary, sizeof help->summary, &summary);
    buffer_free(&signature);
    buffer_free(&summary);
    return call || definition;
}

/* Every argument from the place of `...` on belongs to it. */
static void mark_parameter(CodeHelp *help, int place)
{
    const char *at = strchr(help->signature, '(') + 1;
    for (; place > 0 && *at != '.' && at[strcspn(at, ",)")] == ','; place--)
        at += strcspn(at, ",") + 1 + (at[strcspn(at, ",") + 1] == ' ');
    if (place != 0 && *at != '.')
        return;
    help->parameter_start = (uint32_t)(at - help->signature);
    help->parameter_end = help->parameter_start + (uint32_t)strcspn(at, ",)");
}

static bool opens_call(const Word *bracket)
{
    return bracket->token == T_OPEN_ROUND && bracket[-1].token == T_NAME;
}

static bool find_signature(const Outline *outline, CodeHelp *help)
{
    const Word *words = outline->words;
    int bracket = words[outline->at].opener, skipped;
    while (words[bracket].token >= T_OPEN_ROUND && !opens_call(&words[bracket]))
        bracket = words[bracket].previous;
    if (!opens_call(&words[bracket]) || words[bracket - 1].parameters == bracket ||
        !describe(outline, bracket - 1, help, &skipped) || !strchr(help->signature, '('))
        return false;
    help->argument = 0;
    for (int i = bracket; i <= outline->at; i++)
        help->argument += words[i].token == T_COMMA && words[i].opener == bracket;
    mark_parameter(help, help->argument + skipped);
    return true;
}

static bool find_help(const Outline *outline, CodeHelp *help)
{
    int word = outline_word_at_cursor(outline), skipped;
    TokenKind token = outline->words[word].token;
    if (token == T_NAME)
        return describe(outline, word, help, &skipped);
    if (token < T_AND)
        return false;
    const LanguageTopic *topic = language_topic_for(token_spelling(token));
    help->name = outline_range(outline, word);
    snprintf(help->signature, sizeof help->signature, "%s", token_spelling(token));
    snprintf(help->summary, sizeof help->summary, "%s", topic->summary);
    help->example = topic->example;
    return true;
}

static bool ask(const CodeCart *cart, CodeCursor cursor, CodeHelp *help,
                bool (*find)(const Outline *, CodeHelp *))
{
    Outline outline;
    *help = (CodeHelp){.argument = -1, .example = ""};
    bool found = outline_read(&outline, cart, cursor) && find(&outline, help);
    outline_free(&outline);
    return found;
}

bool code_signature(const CodeCart *cart, CodeCursor cursor, CodeHelp *help)
{
    return ask(cart, cursor, help, find_signature);
}

bool code_help(const CodeCart *cart, CodeCursor cursor, CodeHelp *help)
{
    return ask(cart, cursor, help, find_help);
}

/* Writes the path that an #include line or a string after `require` names. */
static bool named_file(const Word *word, char name[PATH_SIZE])
{
    Span text = word->text;
    if (span_starts(text, "#include")) {
        text = span_trim(span_after(text, strlen("#include")));
        snprintf(name, PATH_SIZE, "%.*s", (int)text.size, text.at);
        name[strcspn(name, " :")] = '\0';
        return true;
    }
    if (text.size < 2 || !span_is(word[word[-1].token == T_OPEN_ROUND ? -2 : -1].text, "require"))
        return false;
    snprintf(name, PATH_SIZE, "%.*s.lua", (int)text.size - 2, text.at + 1);
    for (char *dot; (dot = strchr(name, '.')) != strrchr(name, '.');)
        *dot = '/';
    return true;
}

static bool find_file(const CodeCart *cart, const Word *word, CodeRange *found)
{
    char name[PATH_SIZE], joined[PATH_SIZE], wanted[PATH_SIZE], path[PATH_SIZE];
    const int neighbours[] = {word->text.at[0] == '#' ? word->file : 0, 0};
    for (size_t n = 0; n < COUNT_OF(neighbours) && named_file(word, name); n++) {
        if (!path_beside(joined, cart->files[neighbours[n]].path, name) ||
            !path_tidy(wanted, joined))
            continue;
        for (int i = 0; i < cart->file_count; i++) {
            if (path_tidy(path, cart->files[i].path) && strcmp(path, wanted) == 0) {
                *found = (CodeRange){i, 0, 0};
                return true;
            }
        }
    }
    return false;
}

bool code_definition(const CodeCart *cart, CodeCursor cursor, CodeRange *found)
{
    Outline outline;
    int word = outline_read(&outline, cart, cursor) ? outline_word_at_cursor(&outline) : 0;
    int definition = word ? outline_definition(&outline, word) : 0;
    if (definition)
        *found = outline_range(&outline, definition);
    bool is_found = definition || (word && outline.words[word].token == T_STRING &&
                                   find_file(cart, &outline.words[word], found));
    outline_free(&outline);
    return is_found;
}
