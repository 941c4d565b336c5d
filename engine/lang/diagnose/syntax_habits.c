/* Whole phrases of Scratch, Python, JavaScript and C, known by their shape. */
#include <stdio.h>
#include <string.h>

#include "base/span.h"
#include "lang/diagnose/syntax.h"

enum { MOST_PARTS = 3, TOKENS_SEARCHED = 40 };

/* A shape is a list of words, each with its alternatives between bars. In it, NAME and NUMBER are
 * one such token and ANY is one or more, and these give the $1, $2 and $3 of the messages. START
 * and END are the edges of a statement. A shape counts only if it lies where the parser stopped. */
static const struct {
    const char *shape, *cause, *fix;
} habits[] = {
    {"START set ANY to ANY END", "'set ... to' is Scratch, and Lua has no such words",
     "To give a value, write: $1 = $2"},
    {"START change ANY by ANY END", "'change ... by' is Scratch, and Lua has no such words",
     "To change a number, write: $1 += $2"},
    {"START add ANY to ANY END", "'add ... to' is Scratch, and Lua has no such words",
     "To put an item in a list, write: add($2, $1)"},
    {"START repeat NUMBER", "Lua's 'repeat' takes no count, as Scratch's does",
     "To do something $1 times, write: for i = 1, $1 do ... end"},
    {"START repeat ( NUMBER )", "Lua's 'repeat' takes no count, as Scratch's does",
     "To do something $1 times, write: for i = 1, $1 do ... end"},
    {"START repeat NAME times", "Lua's 'repeat' takes no count, as Scratch's does",
     "To do something $1 times, write: for i = 1, $1 do ... end"},
    {"START forever END|do|:|{", "'forever' is Scratch, and a cart needs no such loop",
     "Put the lines in a function that is called in every frame: function _update() ... end"},
    {"START when green|flag|clicked|started", "'when ... clicked' is Scratch",
     "Put what happens at the start in: function _init() ... end"},
    {"START when ANY pressed", "'when ... pressed' is Scratch",
     "Ask about a button in _update, as in: if btn(0) then ... end"},
    {"if|while|and|or key ANY pressed", "'key ... pressed' is Scratch",
     "Ask about a button by its number, as in: if btn(0) then ... end"},
    {"if|while|and|or touching NAME", "'touching' is Scratch",
     "Compare the places of the two things, or see 'kabe help boxhit'."},
    {"START move ANY steps", "'move ... steps' is Scratch",
     "Keep the place in a variable, and change that: x += $1"},
    {"START turn ANY degrees", "'turn ... degrees' is Scratch",
     "Keep an angle in a variable, in turns, and use sin() and cos() of it."},
    {"START go|glide ANY x :", "'go to' is Scratch",
     "Keep the place in two variables, and set them: x, y = 60, 60"},
    {"START wait|sleep NUMBER|NAME|until", "a cart has no 'wait', as Scratch has",
     "Count frames in _update: 30 of them make a second. 'kabe help wait' shows how."},
    {"START say|think NAME|NUMBER", "'say' is Scratch", "To show text, write: print(\"hello\")"},
    {"START play|start sound", "'play sound' is Scratch", "Play a sound by its number: sfx(0)"},
    {"START broadcast|define NAME", "that is Scratch, and Lua uses functions for it",
     "Make one with 'function $1() ... end', and call it with '$1()'."},
    {"NAME|NUMBER|) mod NAME|NUMBER", "'mod' is Scratch",
     "For what is left after dividing, write '%' instead."},
    {"pick random ANY to NUMBER|NAME", "'pick random' is Scratch",
     "For a whole number from 1 to 10, write: flr(rnd(10)) + 1"},

    {"START for NAME in range ( ANY ) :", "'in range()' is Python",
     "To count from 1 to 10, write: for $1 = 1, 10 do ... end"},
    {"START for NAME in|of NAME :|END", "that is another language's way to walk through a list",
     "Write: for $1 in all($2) do ... end"},
    {"START for NAME of NAME", "'for ... of' is JavaScript", "Write: for $1 in all($2) do ... end"},
    {"START for each NAME in NAME", "Lua has no 'for each'", "Write: for $1 in all($2) do ... end"},
    {"START import random|math|time|pygame|turtle|sys", "'import' is Python",
     "Take the line out: rnd(), flr(), time() and the other calls are always there."},
    {"START from ANY import", "'from ... import' is Python",
     "Take the line out: rnd(), flr(), time() and the other calls are always there."},
    {"START pass END", "'pass' is Python", "Take it out: a block may be empty in Lua."},
    {"START try|except|catch :|{", "Lua has no 'try'", "Test the value with an 'if' first."},
    {"START del NAME", "'del' needs brackets in a cart",
     "To take an item out of a list, write del(list, item). To forget a value, set it to nil."},
    {"START print NAME|NUMBER", "print needs brackets round what it shows", "Write: print($1)"},
    {"START if|elseif|while ANY is not", "'is not' is Python", "Write '~=' instead."},
    {"START if|elseif|while ANY is NAME|NUMBER|nil|true|false", "'is' is Python",
     "Write '==' instead."},
    {"START if|elseif|while NAME|NUMBER|STRING not in NAME", "only a 'for' has an 'in' in Lua",
     "To ask whether a list lacks an item, write: count($2, $1) == 0"},
    {"START if|elseif|while NAME|NUMBER|STRING in NAME", "only a 'for' has an 'in' in Lua",
     "To ask whether a list has an item, write: count($2, $1) > 0"},
    {"= NAME|NUMBER|STRING if NAME ANY else NAME|NUMBER|STRING END", "'a if test else b' is Python",
     "Write an 'if' round two assignments, or: test and a or b"},
    {"STRING . format (", "'.format()' is Python",
     "Join text with two dots, as in: \"score \" .. score"},
    {"START \"\" STRING \"\"", "three quotes are Python's way to write a note",
     "A long comment goes between --[[ and ]]."},
    {"START NAME +=|-=|*= NUMBER , NUMBER END",
     "a comma separates two values, and is no decimal point",
     "Write a decimal with a point: $2.$3"},
    {"START if|elseif|while ANY NUMBER , NUMBER then|do|and|or",
     "a comma separates two values, and is no decimal point",
     "Write a decimal with a point: $2.$3"},
    {"NUMBER f END", "a number has no 'f' after it in Lua, as it has in C", "Write: $1"},
    {"lambda ANY : NAME|NUMBER|(", "'lambda' is Python",
     "Write a function, as in: function(x) return x * 2 end"},
    {"[ NUMBER : NUMBER|]", "Lua has no slices, as Python has",
     "For a part of a text, write sub(text, 1, 3). For a part of a list, use a 'for'."},
    {"= ( NUMBER|NAME|STRING , ANY )", "round brackets cannot hold several values in Lua",
     "Make a list, with curly ones: {$1, $2}"},

    {"= ANY ? ANY : NAME|NUMBER|STRING|true|false|-", "Lua has no '? :'",
     "Write an 'if' round two assignments, or: $1 and $2 or ..."},
    {") = >", "'=>' makes a function in JavaScript, but not in Lua",
     "Write it with 'function' and 'end', as in: function(x) return x * 2 end"},
    {"(|, new NAME (", "Lua has no 'new'", "Make a table, as in {x = 0, y = 0}, or {} for a list."},
    {"if|=|( typeof NAME (|==|)|~=|!=", "'typeof' is JavaScript", "Write: type($1)"},
    {"NAME - > NAME", "'->' is C", "Pick a field with a dot: $1.$2"},
    {"START # define NAME ANY END", "'#define' is C", "Give the name a value instead: $1 = $2"},
    {"START int|void|float|bool|double NAME (", "a function has no type in Lua, as it has in C",
     "Write: function $1() ... end"},
    {"START struct|enum|typedef NAME", "Lua has tables in place of C's types",
     "Make one like this: player = {x = 0, y = 0}"},
    {"START int|float|double|char|long|string|bool|boolean NAME [",
     "a list has no type or size in Lua, as it has in C", "Start with an empty one: $1 = {}"},
    {"START double|char|long|short|string|boolean|auto NAME =",
     "a variable has no type in Lua, as it has in C",
     "Leave the type out, or write: local $1 = ..."},
    {"function NAME ( NAME =", "a parameter cannot have a default value in Lua",
     "Give it one in the function's first line: $2 = $2 or ..."},
    {"function NAME ( ANY , NAME =", "a parameter cannot have a default value in Lua",
     "Give it one in the function's first line: $3 = $3 or ..."},
    {"function NAME ( int|float|double|char|bool|string NAME",
     "a parameter has no type in Lua, as it has in C", "Write only its name: $2"},
};

typedef struct {
    const Parser *parser;
    const Token *first, *limit; /* the match starts at the one, and stays before the other */
    const Token *last;
    SourceRange parts[MOST_PARTS];
} HabitMatch;

static bool starts_statement(const Parser *parser, const Token *token)
{
    TokenKind before = syntax_token_before(parser, token)->kind;
    return token->starts_line || before == T_EOF || before == T_THEN || before == T_DO ||
           before == T_ELSE || before == T_CLOSE_ROUND || before == T_SEMICOLON;
}

static bool ends_statement(const HabitMatch *match, const Token *token)
{
    return token == match->limit || token->kind == T_END || token->kind == T_SEMICOLON;
}

static bool is_word(Span word, const char *text)
{
    return word.size == strlen(text) && memcmp(word.at, text, word.size) == 0;
}

/* A phrase may start with a capital, as a sentence does. */
static bool is_spelt(const HabitMatch *match, const Token *token, Span word)
{
    const char *text = match->parser->text + token->start;
    return word.size == token->end - token->start &&
           (*text == *word.at || (token->kind == T_NAME && (*text | 0x20) == *word.at)) &&
           memcmp(word.at + 1, text + 1, word.size - 1) == 0;
}

static bool is_of_class(const Token *token, Span word)
{
    return is_word(word, token->kind == T_NAME     ? "NAME"
                         : token->kind == T_NUMBER ? "NUMBER"
                         : token->kind == T_STRING ? "STRING"
                                                   : "");
}

static bool matches(HabitMatch *match, const char *shape, const Token *token, int part);

/* Whether one alternative matches here, and the rest of the shape after it. */
static bool matches_word(HabitMatch *match, Span word, const char *rest, const Token *token,
                         int part)
{
    if (is_word(word, "START"))
        return starts_statement(match->parser, token) && matches(match, rest, token, part);
    if (is_word(word, "END"))
        return ends_statement(match, token) && matches(match, rest, token, part);
    bool is_any = is_word(word, "ANY");
    for (const Token *last = token; last < match->limit && (is_any || last == token); last++) {
        if (!is_any && !is_of_class(token, word))
            return is_spelt(match, token, word) && matches(match, rest, token + 1, part);
        if (part < MOST_PARTS)
            match->parts[part] = (SourceRange){token->start, last->end - token->start};
        if (matches(match, rest, last + 1, part + 1))
            return true;
    }
    return false;
}

static bool matches(HabitMatch *match, const char *shape, const Token *token, int part)
{
    match->last = token - 1;
    if (!*shape)
        return true;
    const char *end = shape + strcspn(shape, " "), *rest = end + (*end == ' ');
    for (size_t size; shape < end; shape += size + 1) {
        size = strcspn(shape, "| ");
        if (matches_word(match, (Span){shape, size}, rest, token, part))
            return true;
    }
    return false;
}

static _Noreturn void fail_habit(Parser *parser, const HabitMatch *match, size_t habit)
{
    Buffer fix = {0};
    for (const char *at = habits[habit].fix; *at; at++) {
        if (*at != '$') {
            buffer_put(&fix, *at);
            continue;
        }
        SourceRange part = match->parts[*++at - '1'];
        buffer_puts(
            &fix, phrase_excerpt(parser->tree->source, part.offset, part.offset + part.size).text);
    }
    Phrase whole;
    snprintf(whole.text, sizeof whole.text, "%s", buffer_text(&fix));
    buffer_free(&fix);
    syntax_blame(parser, match->first, match->last, "%s", habits[habit].cause);
    syntax_fail_with_fix(parser, "%s", whole.text);
}

void syntax_spot_habit_near(Parser *parser, const Token *near)
{
    const Token *first = syntax_first_on_line(parser, near), *limit = near + 1;
    first = near - first > TOKENS_SEARCHED ? near - TOKENS_SEARCHED : first;
    while (limit->kind != T_EOF && !limit->starts_line && limit - near < TOKENS_SEARCHED)
        limit++;
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        for (HabitMatch match = {parser, first, .limit = limit}; match.first <= near; match.first++)
            if (matches(&match, habits[i].shape, match.first, 0) && match.last + 1 >= near)
                fail_habit(parser, &match, i);
    }
}

/* Returns the bracket that is open at the token, on its own line or one before; or NULL. */
static const Token *open_bracket(const Parser *parser, const Token *token)
{
    const Token *at = syntax_token_before(parser, token);
    for (int depth = 0; at->kind != T_EOF; at = syntax_token_before(parser, at)) {
        depth += at->kind == T_CLOSE_ROUND || at->kind == T_CLOSE_CURLY;
        if ((at->kind == T_OPEN_ROUND || at->kind == T_OPEN_CURLY) && depth-- == 0)
            return at;
    }
    return NULL;
}

/* circfill(x=60, y=60). With one value, as in assert(x = 1), '==' is as likely meant. */
static void spot_named_argument(Parser *parser)
{
    const Token *token = parser->token, *name = syntax_token_before(parser, token);
    if (token->kind != T_ASSIGN || name->kind != T_NAME)
        return;
    const Token *open = open_bracket(parser, name), *before = syntax_token_before(parser, name);
    if (!open || open->kind != T_OPEN_ROUND || (before != open && before->kind != T_COMMA))
        return;
    const Token *called = syntax_token_before(parser, open);
    if (called->kind != T_NAME || spelling_is_among(called->name->text, " assert elif elsif "))
        return;
    syntax_blame(parser, name, token, "Lua has no named arguments, as Python has");
    syntax_fail_with_fix(parser,
                         "Leave out the names and the '=', and give %s() its values in order.",
                         syntax_token_text(parser, called).text);
}

void syntax_spot_habit(Parser *parser)
{
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    if (before->kind != T_EOF && (token->starts_line || token->kind == T_EOF))
        syntax_spot_habit_near(parser, before);
    if (token->kind != T_EOF)
        syntax_spot_habit_near(parser, token);
    spot_named_argument(parser);
}
