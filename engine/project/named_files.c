#include "project/named_files.h"

#include <ctype.h>
#include <string.h>

#include "base/paths.h"
#include "base/plain_text.h"
#include "lang/diagnose/tree_search.h"

/* With more pieces, a cart that holds the alphabet would spell every file's name. */
enum { MOST_PIECES = 5 };

static const struct {
    const char *call;
    int place; /* of the name among the arguments, from 0 */
    Want want;
} calls[] = {{"require", 0, WANT_MODULE},
             {"load", 0, WANT_CART},
             {"reload", 3, WANT_DATA},
             {"cstore", 3, WANT_DATA},
             {"ls", 0, WANT_LISTING}};

typedef struct {
    NamedFiles *named;
    Buffer *words;
    const Tree *tree;
    int times_called[COUNT_OF(calls)];
} NamedFileSearch;

/* Of the escapes, only those that occur in names and lists of names are undone. */
static void put_string(Buffer *out, const Tree *tree, const Node *string)
{
    const char *text = tree->source->text.data + string->start;
    bool is_long = text[0] == '[';
    size_t quote = is_long ? strspn(text + 1, "=") + 2 : 1;
    for (size_t i = quote; i + quote < string->end - string->start; i++) {
        bool is_escape = !is_long && text[i] == '\\';
        i += is_escape;
        buffer_put(out, is_escape && text[i] == 'n' ? '\n' : text[i]);
    }
}

static void add_word(Buffer *words, Span word)
{
    if (word.size > 0 && word.size < PATH_SIZE) {
        buffer_append(words, word.at, word.size);
        buffer_put(words, 0);
    }
}

/* A string may be a list for split(), or a format with places for numbers. */
static void add_words(Buffer *words, const char *text)
{
    while (*text) {
        Span word = {text, strcspn(text, ",;|=#%\n")}, trimmed = span_trim(word);
        add_word(words, word);
        if (trimmed.size < word.size)
            add_word(words, trimmed);
        text += word.size;
        if (*text == '%')
            text += 1 + strspn(text + 1, "0123456789.");
        text += *text != '\0';
    }
}

static void read_call(NamedFileSearch *reading, const Node *call, size_t row)
{
    Want want = calls[row].want;
    Buffer *written = &reading->named->written[want];
    const Node *name = node_at(call->arguments, calls[row].place);
    const Node *last = node_at(call->arguments, node_count(call->arguments) - 1);
    reading->times_called[row]++;
    if (name && node_without_brackets(name)->kind == N_STRING) {
        put_string(written, reading->tree, node_without_brackets(name));
        buffer_put(written, 0);
    } else if (name || (last && node_is_multiple(last))) {
        reading->named->computes[want] = true;
    } else if (want == WANT_LISTING) {
        buffer_put(written, 0);
    }
}

static bool read_node(const Node *node, void *user)
{
    NamedFileSearch *reading = user;
    if (node->kind == N_STRING) {
        Buffer text = {0};
        put_string(&text, reading->tree, node);
        add_words(reading->words, buffer_text(&text));
        buffer_free(&text);
    }
    if (node->kind == N_PAIR && !node->pair_key && node->name)
        add_words(reading->words, node->name->text);
    if (node->kind == N_CALL && node->callee && node->callee->kind == N_NAME &&
        node->callee->variable->is_global)
        for (size_t row = 0; row < COUNT_OF(calls); row++)
            if (node_is_named(node->callee, calls[row].call))
                read_call(reading, node, row);
    return false;
}

/* A call that is passed on, as in pcall(require, name), may get any name. */
static void note_calls_passed_on(const NamedFileSearch *reading)
{
    for (size_t row = 0; row < COUNT_OF(calls); row++) {
        const Variable *global = tree_global_named(reading->tree, calls[row].call);
        if (global && !global->is_given_value && global->readings > reading->times_called[row])
            reading->named->computes[calls[row].want] = true;
    }
}

bool named_files_add(NamedFiles *named, Buffer *words, const Source *code, Dialect dialect,
                     KabeMessage *error)
{
    Tree tree;
    bool parsed = tree_parse(&tree, code, dialect, error);
    if (parsed) {
        NamedFileSearch reading = {.named = named, .words = words, .tree = &tree};
        tree_find(tree.main, read_node, &reading);
        note_calls_passed_on(&reading);
    }
    tree_free(&tree);
    return parsed;
}

void named_files_free(NamedFiles *named)
{
    for (int want = 0; want < WANT_KINDS; want++)
        buffer_free(&named->written[want]);
}

/* How many characters the word and the path have in common at their start. */
static size_t common_size(const char *word, const char *path)
{
    size_t size = 0;
    while (word[size] && (path[size] == '/' ? strchr("/.\\", word[size]) != NULL
                                            : tolower((unsigned char)word[size]) ==
                                                  tolower((unsigned char)path[size])))
        size++;
    return size;
}

/* Where the word ends if it is put at `at`, or 0 if it does not fit there. */
static size_t word_end(const char *word, const char *path, size_t at, bool may_go_on)
{
    size_t size = common_size(word, path + at), end = at + size;
    if (word[size])
        return may_go_on && !path[end] ? end : 0;
    bool is_last_folder = size > 1 && path + end == path_name(path);
    return is_last_folder ? strlen(path) : end;
}

static void reach(uint8_t *pieces, size_t from, size_t to)
{
    if (to > from && pieces[from] + 1 < pieces[to])
        pieces[to] = pieces[from] + 1;
}

static bool spells(const Buffer *words, const char *path, bool may_go_on)
{
    uint8_t pieces[PATH_SIZE]; /* the fewest that spell the path up to each place */
    size_t size = strlen(path);
    if (size >= PATH_SIZE)
        return false;
    memset(pieces, MOST_PIECES + 1, sizeof pieces);
    pieces[0] = 0;
    for (size_t at = 0; at < size; at++) {
        if (pieces[at] >= MOST_PIECES)
            continue;
        reach(pieces, at, at + strspn(path + at, "0123456789"));
        for (size_t word = 0; word < words->size; word += strlen(words->data + word) + 1)
            reach(pieces, at, word_end(words->data + word, path, at, may_go_on));
    }
    return pieces[size] <= MOST_PIECES;
}

bool words_spell(const Buffer *words, const char *path)
{
    return spells(words, path, false);
}

bool words_reach_into(const Buffer *words, const char *folder)
{
    char inside[PATH_SIZE];
    return path_join(inside, folder, "") && spells(words, inside, true);
}
