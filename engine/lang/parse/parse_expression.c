/* The grammar of expressions, one function a rule. */
#include "lang/parse/reader.h"

enum { CONCAT_RANK = 9, UNARY_RANK = 12, POWER_RANK = 14 };

/* How tightly a binary operator binds, or 0. */
static int rank_of(TokenKind kind)
{
    static const uint8_t ranks[T_DOTS + 1] = {
        [T_OR] = 1,
        [T_AND] = 2,
        [T_EQUAL] = 3,
        [T_UNEQUAL] = 3,
        [T_LESS] = 3,
        [T_AT_MOST] = 3,
        [T_GREATER] = 3,
        [T_AT_LEAST] = 3,
        [T_BAR] = 4,
        [T_XOR] = 5,
        [T_TILDE] = 5,
        [T_AMPERSAND] = 6,
        [T_SHL] = 7,
        [T_SHR] = 7,
        [T_LSHR] = 7,
        [T_ROTL] = 7,
        [T_ROTR] = 7,
        [T_CONCAT] = CONCAT_RANK,
        [T_PLUS] = 10,
        [T_MINUS] = 10,
        [T_STAR] = 11,
        [T_SLASH] = 11,
        [T_BACKSLASH] = 11,
        [T_PERCENT] = 11,
        [T_CARET] = POWER_RANK,
    };
    return ranks[kind];
}

/* A node that continues `left`, marked at the next token. */
static Node *extend(Reader *reader, NodeKind kind, Node *left)
{
    Node *node = parser_new_node(reader, kind, reader->token);
    node->start = left->start;
    node->lhs = left;
    return node;
}

/* Between brackets, the end of a line does not end a one-line if. */
static bool open_bracket(Reader *reader)
{
    bool one_line = reader->one_line;
    reader->one_line = false;
    reader->token++;
    return one_line;
}

static Node *parse_bracketed(Reader *reader, TokenKind closer, Node *(*inside)(Reader *))
{
    const Token *opener = reader->token;
    bool one_line = open_bracket(reader), in_table = reader->in_table;
    reader->in_table = closer == T_CLOSE_CURLY;
    parser_enter_level(reader);
    Node *node = inside(reader);
    reader->depth--;
    parser_expect_closing(reader, opener, closer);
    reader->in_table = in_table;
    reader->one_line = one_line;
    return node;
}

/* item = "[" expression "]" "=" expression | name "=" expression | expression */
static Node *parse_item(Reader *reader)
{
    const Token *first = reader->token;
    if (first->kind != T_OPEN_SQUARE && (first->kind != T_NAME || first[1].kind != T_ASSIGN))
        return parse_expression(reader);
    Node *pair = parser_new_node(reader, N_PAIR, first);
    if (first->kind == T_NAME)
        pair->name = parser_expect_name(reader);
    else
        pair->pair_key = parse_bracketed(reader, T_CLOSE_SQUARE, parse_expression);
    parser_expect(reader, T_ASSIGN);
    pair->value = parse_expression(reader);
    return parser_finish_node(reader, pair);
}

/* items = [item {("," | ";") item} ["," | ";"]] */
static Node *parse_items(Reader *reader)
{
    Node *items = NULL, **tail = &items;
    while (reader->token->kind != T_CLOSE_CURLY && reader->token->kind != T_EOF) {
        *tail = parse_item(reader);
        tail = &(*tail)->next;
        if (!parser_accept(reader, T_COMMA) && !parser_accept(reader, T_SEMICOLON))
            break;
    }
    return items;
}

/* table = "{" items "}" */
static Node *parse_table(Reader *reader)
{
    Node *table = parser_new_node(reader, N_TABLE, reader->token);
    table->items = parse_bracketed(reader, T_CLOSE_CURLY, parse_items);
    return parser_finish_node(reader, table);
}

/* parameters = [name {"," name} ["," "..."] | "..."] */
static void parse_parameters(Reader *reader, Node **tail)
{
    if (reader->token->kind == T_CLOSE_ROUND)
        return;
    do {
        if (parser_accept(reader, T_DOTS)) {
            reader->function->op = T_DOTS;
            return;
        }
        const Token *token = reader->token;
        *tail = parser_local_node(reader, parser_expect_name(reader), token);
        tail = &(*tail)->next;
    } while (parser_accept(reader, T_COMMA));
}

/* body = "(" parameters ")" block "end" */
Node *parse_function_body(Reader *reader, const Token *opener, bool is_method)
{
    Node *outer = reader->function, *function = parser_new_node(reader, N_FUNCTION, opener);
    Variable *outer_locals = reader->locals;
    int outer_count = reader->local_count;
    bool one_line = reader->one_line;
    reader->function = function;
    reader->local_count = 0;
    reader->one_line = false;

    const Token *bracket = reader->token;
    parser_expect(reader, T_OPEN_ROUND);
    if (is_method)
        function->parameters = parser_local_node(
            reader, syntax_require_memory(reader, tree_name(reader->tree, "self", 4)), bracket);
    parse_parameters(reader, is_method ? &function->parameters->next : &function->parameters);
    parser_expect_closing(reader, bracket, T_CLOSE_ROUND);
    parser_declare_locals(reader, function->parameters);
    function->body = parse_block(reader);
    parser_expect_closing(reader, opener, T_END);

    parser_close_scope(reader, outer_locals);
    reader->function = outer;
    reader->local_count = outer_count;
    reader->one_line = one_line;
    return parser_finish_node(reader, function);
}

static Node *parse_literal(Reader *reader, NodeKind kind)
{
    const Token *token = reader->token++;
    Node *node = parser_new_node(reader, kind, token);
    if (kind == N_NUMBER)
        node->number = token->number;
    else if (kind == N_STRING)
        node->string = &token->string;
    else if (kind == N_VARARG && reader->function->op != T_DOTS)
        syntax_fail_at(reader, token->start, token->end,
                       "... needs a function that has ... as a parameter");
    return node;
}

static Node *parse_optional_expressions(Reader *reader)
{
    return reader->token->kind == T_CLOSE_ROUND ? NULL : parse_expressions(reader);
}

/* arguments = "(" [expressions] ")" | table | string */
static Node *parse_arguments(Reader *reader)
{
    switch (reader->token->kind) {
    case T_OPEN_ROUND: return parse_bracketed(reader, T_CLOSE_ROUND, parse_optional_expressions);
    case T_OPEN_CURLY: return parse_table(reader);
    case T_STRING: return parse_literal(reader, N_STRING);
    default: syntax_fail_expected(reader, "'(' (a colon is for calls, and a dot for fields)");
    }
}

/* primary = name | "(" expression ")" */
static Node *parse_primary(Reader *reader)
{
    const Token *first = reader->token;
    if (parser_accept(reader, T_NAME))
        return parser_name_node(reader, first->name, first);
    if (first->kind != T_OPEN_ROUND)
        syntax_fail_no_value(reader);
    Node *node = parser_new_node(reader, N_PAREN, first);
    node->operand = parse_bracketed(reader, T_CLOSE_ROUND, parse_expression);
    return parser_finish_node(reader, node);
}

/* suffix = "." name | ":" name arguments | "[" expression "]" | arguments */
static Node *parse_suffix(Reader *reader, Node *left)
{
    Node *node;
    TokenKind kind = reader->token->kind;
    if (parser_accept(reader, T_DOT) || parser_accept(reader, T_COLON)) {
        node = extend(reader, kind == T_DOT ? N_FIELD : N_METHOD, left);
        node->name = parser_expect_name(reader);
        node->arguments = kind == T_COLON ? parse_arguments(reader) : NULL;
    } else if (kind == T_OPEN_SQUARE) {
        node = extend(reader, N_INDEX, left);
        node->key = parse_bracketed(reader, T_CLOSE_SQUARE, parse_expression);
    } else if ((kind == T_OPEN_ROUND || kind == T_OPEN_CURLY || kind == T_STRING) &&
               !parser_at_one_line_end(reader)) {
        node = extend(reader, N_CALL, left);
        node->arguments = parse_arguments(reader);
    } else {
        return NULL;
    }
    return parser_finish_node(reader, node);
}

/* suffixed = primary {suffix} */
Node *parse_suffixed(Reader *reader)
{
    Node *node = parse_primary(reader);
    for (Node *longer; (longer = parse_suffix(reader, node));)
        node = longer;
    return node;
}

/* print = "?" [expressions], up to the end of the line */
Node *parse_short_print(Reader *reader)
{
    const Token *mark = reader->token++;
    bool one_line = reader->one_line;
    reader->one_line = true;
    parser_enter_level(reader);
    Node *call = parser_new_node(reader, N_CALL, mark);
    call->op = T_QUESTION;
    call->callee = parser_name_node(
        reader, syntax_require_memory(reader, tree_name(reader->tree, "print", 5)), mark);
    if (!reader->token->starts_line && reader->token->kind != T_EOF)
        call->arguments = parse_expressions(reader);
    reader->depth--;
    reader->one_line = one_line;
    return parser_finish_node(reader, call);
}

/* simple = literal | table | "function" body | print | suffixed */
static Node *parse_simple(Reader *reader)
{
    switch (reader->token->kind) {
    case T_NIL: return parse_literal(reader, N_NIL);
    case T_TRUE: return parse_literal(reader, N_TRUE);
    case T_FALSE: return parse_literal(reader, N_FALSE);
    case T_NUMBER: return parse_literal(reader, N_NUMBER);
    case T_STRING: return parse_literal(reader, N_STRING);
    case T_DOTS: return parse_literal(reader, N_VARARG);
    case T_OPEN_CURLY: return parse_table(reader);
    case T_QUESTION: return parse_short_print(reader);
    case T_FUNCTION: return parse_function_body(reader, reader->token++, false);
    default: return parse_suffixed(reader);
    }
}

static Node *parse_above(Reader *reader, int rank);

static Node *parse_nested(Reader *reader, int rank)
{
    parser_enter_level(reader);
    Node *node = parse_above(reader, rank);
    reader->depth--;
    return node;
}

/* operand = ("not" | "-" | "#" | "~" | "@" | "%" | "$") operand | simple */
static Node *parse_operand(Reader *reader)
{
    TokenKind kind = reader->token->kind;
    bool peeks = kind == T_AT || kind == T_DOLLAR || (kind == T_PERCENT && reader->pico8);
    if (kind != T_NOT && kind != T_MINUS && kind != T_HASH && kind != T_TILDE && !peeks)
        return parse_simple(reader);
    Node *node = parser_new_node(reader, N_UNARY, reader->token++);
    node->op = kind;
    node->operand = parse_nested(reader, UNARY_RANK);
    return parser_finish_node(reader, node);
}

/* A whole chain of .. is one node. */
static Node *parse_concat(Reader *reader, Node *first)
{
    Node *node = extend(reader, N_CONCAT, first);
    for (Node *last = first; parser_accept(reader, T_CONCAT); last = last->next)
        last->next = parse_above(reader, CONCAT_RANK);
    return node;
}

/* operand {operator operand}, for the operators that bind more tightly than `rank` */
static Node *parse_above(Reader *reader, int rank)
{
    Node *left = parse_operand(reader);
    for (int next; (next = rank_of(reader->token->kind)) > rank; parser_finish_node(reader, left)) {
        if (next == CONCAT_RANK) {
            left = parse_concat(reader, left);
            continue;
        }
        left = extend(reader, N_BINARY, left);
        left->op = reader->token->kind == T_TILDE ? T_XOR : reader->token->kind;
        reader->token++;
        left->rhs = next == POWER_RANK ? parse_nested(reader, next - 1) : parse_above(reader, next);
    }
    return left;
}

Node *parse_expression(Reader *reader)
{
    return parse_above(reader, 0);
}

/* expressions = expression {"," expression} */
Node *parse_expressions(Reader *reader)
{
    Node *first = parse_expression(reader);
    for (Node *last = first; parser_accept(reader, T_COMMA); last = last->next)
        last->next = parse_expression(reader);
    return first;
}
