/* Follows blocks, brackets and declarations through words that may not make a program. */
#include "lang/services/outline.h"

typedef struct {
    const Outline *outline;
    Word *words;
    int opener, locals;
    int pending;      /* the first name of a `local` or a `for` that is not in scope yet */
    int pending_in;   /* the opener that it was written in */
    int short_if;     /* the line of an `if` that has had no `then` */
    int method_table; /* what `self` means */
} Scopes;

static bool is_bracket(TokenKind token)
{
    return token == T_OPEN_ROUND || token == T_OPEN_SQUARE || token == T_OPEN_CURLY;
}

static void declare(Scopes *scopes, int name)
{
    scopes->words[name].previous = scopes->locals;
    scopes->locals = name;
}

/* Returns the name after this one in a list such as `a <const>, b`, or 0. */
static int next_name(const Word *words, int name)
{
    int after = name + 1;
    if (span_is(words[after].text, "<") && words[after + 1].token == T_NAME)
        after += span_is(words[after + 2].text, ">") ? 3 : 0;
    return words[after].token == T_COMMA && words[after + 1].token == T_NAME ? after + 1 : 0;
}

static int mark_locals(Word *words, int first)
{
    if (words[first].token != T_NAME)
        return 0;
    for (int name = first; name; name = next_name(words, name)) {
        words[name].role = ROLE_LOCAL;
        words[name].is_set = true;
    }
    return first;
}

static void declare_pending(Scopes *scopes)
{
    for (int name = scopes->pending; name; name = next_name(scopes->words, name))
        declare(scopes, name);
    scopes->pending = 0;
}

static void begin_names(Scopes *scopes, int first)
{
    declare_pending(scopes);
    scopes->pending = mark_locals(scopes->words, first);
    scopes->pending_in = scopes->opener;
}

static void open_at(Scopes *scopes, int word)
{
    scopes->words[word].previous = scopes->opener;
    scopes->opener = word;
}

/* A keyword that cannot stand in brackets shows that they were left open. */
static void leave_brackets(Scopes *scopes)
{
    while (is_bracket(scopes->words[scopes->opener].token))
        scopes->opener = scopes->words[scopes->opener].previous;
}

static void close_block(Scopes *scopes)
{
    leave_brackets(scopes);
    if (!scopes->opener)
        return;
    if (scopes->pending > scopes->opener)
        scopes->pending = 0;
    scopes->locals = scopes->words[scopes->opener].locals;
    scopes->opener = scopes->words[scopes->opener].previous;
}

static bool is_at_margin(const Scopes *scopes, const Word *word)
{
    return word->text.at == scopes->outline->cart->files[word->file].text.at ||
           word->text.at[-1] == '\n';
}

/* The name that `name = ` before this word gives a value to, or 0. */
static int assigned_name(const Word *words, int value)
{
    return words[value - 1].token == T_ASSIGN && words[value - 2].token == T_NAME ? value - 2 : 0;
}

static void open_function(Scopes *scopes, int at)
{
    Word *words = scopes->words;
    bool is_local = words[at - 1].token == T_LOCAL, has_name = words[at + 1].token == T_NAME;
    /* A function at the margin shows that the one before it lacks an `end`. */
    while (has_name && scopes->opener && is_at_margin(scopes, &words[at - is_local]))
        close_block(scopes);
    int name = has_name ? at + 1 : assigned_name(words, at), bracket = at + 1 + has_name;
    while (has_name && (words[bracket].token == T_DOT || words[bracket].token == T_COLON) &&
           words[bracket + 1].token == T_NAME) {
        name = bracket + 1;
        bracket += 2;
    }
    if (is_local && has_name) {
        words[name].role = ROLE_LOCAL;
        declare(scopes, name);
    }
    words[at].locals = scopes->locals;
    open_at(scopes, at);
    if (name) {
        words[name].is_set = true;
        words[name].parameters = words[bracket].token == T_OPEN_ROUND ? bracket : 0;
        if (has_name ? name > at + 1 : words[name].owner)
            scopes->method_table = has_name ? name - 2 : words[name].owner;
    }
    if (words[bracket].token == T_OPEN_ROUND)
        for (int part = mark_locals(words, bracket + 1); part; part = next_name(words, part))
            declare(scopes, part);
}

static bool ends_value(TokenKind token)
{
    return token == T_NAME || token == T_NUMBER || token == T_STRING || token == T_END ||
           token == T_TRUE || token == T_FALSE || token == T_NIL || token == T_DOTS ||
           token == T_CLOSE_ROUND || token == T_CLOSE_SQUARE || token == T_CLOSE_CURLY;
}

/* A local is in scope from the end of its statement, so that `local x = x` reads the outer one. */
static bool ends_declaration(const Scopes *scopes, const Word *word)
{
    return scopes->pending && word >= &scopes->words[scopes->pending] &&
           scopes->opener == scopes->pending_in && ends_value(word->token) &&
           scopes->words[scopes->pending - 1].token == T_LOCAL && word[1].token != T_AND &&
           word[1].token != T_OR && (word[1].token < T_PLUS || word[1].token == T_SEMICOLON);
}

/* Whether the name is among the targets of an assignment, as in `a, b.c = 1, 2`. */
static bool is_target(const Word *name, bool in_brackets)
{
    enum { MOST_WORDS = 60 };
    const Word *after = name + 1;
    if (after->token == T_COMMA && !in_brackets)
        while (after - name < MOST_WORDS && (after->token == T_COMMA || after->token == T_DOT) &&
               after[1].token == T_NAME)
            after += 2;
    return after->token == T_ASSIGN;
}

static void read_name(Scopes *scopes, int at)
{
    Word *words = scopes->words, *name = &words[at];
    TokenKind before = name[-1].token, within = words[scopes->opener].token;
    if (name->role == ROLE_LOCAL || before == T_GOTO || span_is(name[-1].text, "::"))
        return;
    name->is_set |= is_target(name, is_bracket(within));
    if (before == T_DOT || before == T_COLON) {
        name->role = ROLE_FIELD;
        name->owner = name[-2].token == T_NAME ? at - 2 : 0;
    } else if (within == T_OPEN_CURLY && name->is_set) {
        name->role = ROLE_FIELD;
        name->owner = assigned_name(words, scopes->opener);
    } else {
        name->role = ROLE_VARIABLE;
        name->owner = span_is(name->text, "self") ? scopes->method_table : 0;
    }
}

static void open_body(Scopes *scopes, int at)
{
    leave_brackets(scopes);
    scopes->short_if = 0;
    bool is_loop = scopes->pending && scopes->words[scopes->pending - 1].token == T_FOR;
    if (!is_loop)
        declare_pending(scopes);
    scopes->words[at].locals = scopes->locals;
    open_at(scopes, at);
    declare_pending(scopes);
}

static void read_word(Scopes *scopes, int at)
{
    Word *word = &scopes->words[at];
    const Word *opener = &scopes->words[scopes->opener];
    switch (word->token) {
    case T_NAME: read_name(scopes, at); break;
    case T_FUNCTION: open_function(scopes, at); break;
    case T_LOCAL:
    case T_FOR:
        leave_brackets(scopes);
        begin_names(scopes, at + 1);
        break;
    case T_IF:
        scopes->short_if = word->line;
        leave_brackets(scopes);
        break;
    case T_WHILE:
    case T_RETURN: leave_brackets(scopes); break;
    case T_ELSE:
        if (scopes->short_if != word->line) {
            close_block(scopes);
            open_body(scopes, at);
        }
        break;
    case T_THEN:
    case T_DO:
    case T_REPEAT: open_body(scopes, at); break;
    case T_ELSEIF:
    case T_UNTIL:
    case T_END: close_block(scopes); break;
    case T_OPEN_CURLY:
    case T_OPEN_ROUND:
    case T_OPEN_SQUARE:
        if (word->token == T_OPEN_CURLY && assigned_name(scopes->words, at))
            word[-2].has_table = true;
        open_at(scopes, at);
        break;
    case T_CLOSE_CURLY:
    case T_CLOSE_ROUND:
    case T_CLOSE_SQUARE:
        scopes->opener = is_bracket(opener->token) ? opener->previous : scopes->opener;
        break;
    default: break;
    }
}

void outline_find_scopes(Outline *outline)
{
    Scopes scopes = {.outline = outline, .words = outline->words};
    for (int at = 1; at < outline->count - 1; at++) {
        Word *word = &outline->words[at];
        word->locals = scopes.locals;
        read_word(&scopes, at);
        word->opener = scopes.opener;
        if (ends_declaration(&scopes, word))
            declare_pending(&scopes);
        word->locals_after = scopes.locals;
        if (word->token == T_EOF)
            scopes = (Scopes){.outline = outline, .words = outline->words};
    }
}
