/* The grammar of expressions, one function a rule. */
#include "lang/parse/parser.h"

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
static Node *extend(Parser *parser, NodeKind kind, Node *left)
{
    Node *node = parser_new_node(parser, kind, parser->token);
    node->start = left->start;
    node->lhs = left;
    return node;
}

/* Between brackets, the end of a line does not end a one-line if. */
static bool open_bracket(Parser *parser)
{
    bool one_line = parser->one_line;
    parser->one_line = false;
    parser->token++;
    return one_line;
}

static Node *parse_bracketed(Parser *parser, TokenKind closer, Node *(*inside)(Parser *))
{
    const Token *opener = parser->token;
    bool one_line = open_bracket(parser), in_table = parser->in_table;
    parser->in_table = closer == T_CLOSE_CURLY;
    parser_enter_level(parser);
    Node *node = inside(parser);
    parser->depth--;
    parser_expect_closing(parser, opener, closer);
    parser->in_table = in_table;
    parser->one_line = one_line;
    return node;
}

/* item = "[" expression "]" "=" expression | name "=" expression | expression */
static Node *parse_item(Parser *parser)
{
    const Token *first = parser->token;
    if (first->kind != T_OPEN_SQUARE && (first->kind != T_NAME || first[1].kind != T_ASSIGN))
        return parse_expression(parser);
    Node *pair = parser_new_node(parser, N_PAIR, first);
    if (first->kind == T_NAME)
        pair->name = parser_expect_name(parser);
    else
        pair->pair_key = parse_bracketed(parser, T_CLOSE_SQUARE, parse_expression);
    parser_expect(parser, T_ASSIGN);
    pair->value = parse_expression(parser);
    return parser_finish_node(parser, pair);
}

/* items = [item {("," | ";") item} ["," | ";"]] */
static Node *parse_items(Parser *parser)
{
    Node *items = NULL, **tail = &items;
    while (parser->token->kind != T_CLOSE_CURLY && parser->token->kind != T_EOF) {
        *tail = parse_item(parser);
        tail = &(*tail)->next;
        if (!parser_accept(parser, T_COMMA) && !parser_accept(parser, T_SEMICOLON))
            break;
    }
    return items;
}

/* table = "{" items "}" */
static Node *parse_table(Parser *parser)
{
    Node *table = parser_new_node(parser, N_TABLE, parser->token);
    table->items = parse_bracketed(parser, T_CLOSE_CURLY, parse_items);
    return parser_finish_node(parser, table);
}

/* parameters = [name {"," name} ["," "..."] | "..."] */
static void parse_parameters(Parser *parser, Node **tail)
{
    if (parser->token->kind == T_CLOSE_ROUND)
        return;
    do {
        if (parser_accept(parser, T_DOTS)) {
            parser->function->op = T_DOTS;
            return;
        }
        const Token *token = parser->token;
        *tail = parser_local_node(parser, parser_expect_name(parser), token);
        tail = &(*tail)->next;
    } while (parser_accept(parser, T_COMMA));
}

/* body = "(" parameters ")" block "end" */
Node *parse_function_body(Parser *parser, const Token *opener, bool is_method)
{
    Node *outer = parser->function, *function = parser_new_node(parser, N_FUNCTION, opener);
    Variable *outer_locals = parser->locals;
    int outer_count = parser->local_count;
    bool one_line = parser->one_line;
    parser->function = function;
    parser->local_count = 0;
    parser->one_line = false;

    const Token *bracket = parser->token;
    parser_expect(parser, T_OPEN_ROUND);
    if (is_method)
        function->parameters = parser_local_node(
            parser, syntax_require_memory(parser, tree_name(parser->tree, "self", 4)), bracket);
    parse_parameters(parser, is_method ? &function->parameters->next : &function->parameters);
    parser_expect_closing(parser, bracket, T_CLOSE_ROUND);
    parser_declare_locals(parser, function->parameters);
    function->body = parse_block(parser);
    parser_expect_closing(parser, opener, T_END);

    parser_close_scope(parser, outer_locals);
    parser->function = outer;
    parser->local_count = outer_count;
    parser->one_line = one_line;
    return parser_finish_node(parser, function);
}

static Node *parse_literal(Parser *parser, NodeKind kind)
{
    const Token *token = parser->token++;
    Node *node = parser_new_node(parser, kind, token);
    if (kind == N_NUMBER)
        node->number = token->number;
    else if (kind == N_STRING)
        node->string = &token->string;
    else if (kind == N_VARARG && parser->function->op != T_DOTS)
        syntax_fail_at(parser, token->start, token->end,
                       "... needs a function that has ... as a parameter");
    return node;
}

static Node *parse_optional_expressions(Parser *parser)
{
    return parser->token->kind == T_CLOSE_ROUND ? NULL : parse_expressions(parser);
}

/* arguments = "(" [expressions] ")" | table | string */
static Node *parse_arguments(Parser *parser)
{
    switch (parser->token->kind) {
    case T_OPEN_ROUND: return parse_bracketed(parser, T_CLOSE_ROUND, parse_optional_expressions);
    case T_OPEN_CURLY: return parse_table(parser);
    case T_STRING: return parse_literal(parser, N_STRING);
    default: syntax_fail_expected(parser, "'(' (a colon is for calls, and a dot for fields)");
    }
}

/* primary = name | "(" expression ")" */
static Node *parse_primary(Parser *parser)
{
    const Token *first = parser->token;
    if (parser_accept(parser, T_NAME))
        return parser_name_node(parser, first->name, first);
    if (first->kind != T_OPEN_ROUND)
        syntax_fail_no_value(parser);
    Node *node = parser_new_node(parser, N_PAREN, first);
    node->operand = parse_bracketed(parser, T_CLOSE_ROUND, parse_expression);
    return parser_finish_node(parser, node);
}

/* suffix = "." name | ":" name arguments | "[" expression "]" | arguments */
static Node *parse_suffix(Parser *parser, Node *left)
{
    Node *node;
    TokenKind kind = parser->token->kind;
    if (parser_accept(parser, T_DOT) || parser_accept(parser, T_COLON)) {
        node = extend(parser, kind == T_DOT ? N_FIELD : N_METHOD, left);
        node->name = parser_expect_name(parser);
        node->arguments = kind == T_COLON ? parse_arguments(parser) : NULL;
    } else if (kind == T_OPEN_SQUARE) {
        node = extend(parser, N_INDEX, left);
        node->key = parse_bracketed(parser, T_CLOSE_SQUARE, parse_expression);
    } else if ((kind == T_OPEN_ROUND || kind == T_OPEN_CURLY || kind == T_STRING) &&
               !parser_at_one_line_end(parser)) {
        node = extend(parser, N_CALL, left);
        node->arguments = parse_arguments(parser);
    } else {
        return NULL;
    }
    return parser_finish_node(parser, node);
}

/* suffixed = primary {suffix} */
Node *parse_suffixed(Parser *parser)
{
    Node *node = parse_primary(parser);
    int links = 0;
    for (Node *longer; (longer = parse_suffix(parser, node)); node = longer)
        parser_count_link(parser, longer, &links);
    return node;
}

/* print = "?" [expressions], up to the end of the line */
Node *parse_short_print(Parser *parser)
{
    const Token *mark = parser->token++;
    bool one_line = parser->one_line;
    parser->one_line = true;
    parser_enter_level(parser);
    Node *call = parser_new_node(parser, N_CALL, mark);
    call->op = T_QUESTION;
    call->callee = parser_name_node(
        parser, syntax_require_memory(parser, tree_name(parser->tree, "print", 5)), mark);
    if (!parser->token->starts_line && parser->token->kind != T_EOF)
        call->arguments = parse_expressions(parser);
    parser->depth--;
    parser->one_line = one_line;
    return parser_finish_node(parser, call);
}

/* simple = literal | table | "function" body | print | suffixed */
static Node *parse_simple(Parser *parser)
{
    switch (parser->token->kind) {
    case T_NIL: return parse_literal(parser, N_NIL);
    case T_TRUE: return parse_literal(parser, N_TRUE);
    case T_FALSE: return parse_literal(parser, N_FALSE);
    case T_NUMBER: return parse_literal(parser, N_NUMBER);
    case T_STRING: return parse_literal(parser, N_STRING);
    case T_DOTS: return parse_literal(parser, N_VARARG);
    case T_OPEN_CURLY: return parse_table(parser);
    case T_QUESTION: return parse_short_print(parser);
    case T_FUNCTION: return parse_function_body(parser, parser->token++, false);
    default: return parse_suffixed(parser);
    }
}

static Node *parse_above(Parser *parser, int rank);

static Node *parse_nested(Parser *parser, int rank)
{
    parser_enter_level(parser);
    Node *node = parse_above(parser, rank);
    parser->depth--;
    return node;
}

/* operand = ("not" | "-" | "#" | "~" | "@" | "%" | "$") operand | simple */
static Node *parse_operand(Parser *parser)
{
    TokenKind kind = parser->token->kind;
    bool peeks = kind == T_AT || kind == T_DOLLAR || (kind == T_PERCENT && parser->pico8);
    if (kind != T_NOT && kind != T_MINUS && kind != T_HASH && kind != T_TILDE && !peeks)
        return parse_simple(parser);
    Node *node = parser_new_node(parser, N_UNARY, parser->token++);
    node->op = kind;
    node->operand = parse_nested(parser, UNARY_RANK);
    return parser_finish_node(parser, node);
}

/* A whole chain of .. is one node. */
static Node *parse_concat(Parser *parser, Node *first)
{
    Node *node = extend(parser, N_CONCAT, first);
    int links = 0;
    for (Node *last = first; parser_accept(parser, T_CONCAT); last = last->next) {
        last->next = parse_above(parser, CONCAT_RANK);
        parser_count_link(parser, last->next, &links);
    }
    return node;
}

/* operand {operator operand}, for the operators that bind more tightly than `rank` */
static Node *parse_above(Parser *parser, int rank)
{
    Node *left = parse_operand(parser);
    int links = 0;
    for (int next; (next = rank_of(parser->token->kind)) > rank; parser_finish_node(parser, left)) {
        if (next == CONCAT_RANK) {
            left = parse_concat(parser, left);
            continue;
        }
        left = extend(parser, N_BINARY, left);
        parser_count_link(parser, left, &links);
        left->op = parser->token->kind == T_TILDE ? T_XOR : parser->token->kind;
        parser->token++;
        left->rhs = next == POWER_RANK ? parse_nested(parser, next - 1) : parse_above(parser, next);
    }
    return left;
}

Node *parse_expression(Parser *parser)
{
    return parse_above(parser, 0);
}

/* expressions = expression {"," expression} */
Node *parse_expressions(Parser *parser)
{
    Node *first = parse_expression(parser);
    for (Node *last = first; parser_accept(parser, T_COMMA); last = last->next)
        last->next = parse_expression(parser);
    return first;
}
