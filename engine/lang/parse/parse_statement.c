/* The grammar of statements, one function a rule. */
#include "lang/parse/parser.h"

enum { LOOP_LOCALS = 4 }; /* Lua adds this many hidden locals for each loop. */

static Node *parse_statement(Parser *parser);

static bool at_block_end(const Parser *parser)
{
    TokenKind kind = parser->token->kind;
    return kind == T_EOF || kind == T_END || kind == T_ELSE || kind == T_ELSEIF ||
           kind == T_UNTIL || parser_at_one_line_end(parser);
}

/* statements = {statement | ";"} [return]; their locals stay in scope. */
static Node *parse_statements(Parser *parser)
{
    Node *block = parser_new_node(parser, N_BLOCK, parser->token), **tail = &block->statements;
    parser_enter_level(parser);
    for (bool returned = false; !at_block_end(parser);) {
        if (parser_accept(parser, T_SEMICOLON))
            continue;
        if (returned &&
            !parser->after_return) /* reported last, as a missing `end` may be the cause */
            parser->after_return = parser->token;
        *tail = parse_statement(parser);
        returned = (*tail)->kind == N_RETURN;
        tail = &(*tail)->next;
    }
    parser->depth--;
    block->end = block->start;
    return block->statements ? parser_finish_node(parser, block) : block;
}

static Node *parse_scoped(Parser *parser, Node *names, bool one_line)
{
    Variable *outer = parser->locals;
    bool outer_one_line = parser->one_line, in_table = parser->in_table;
    parser->one_line = one_line;
    parser->in_table = false;
    parser_declare_locals(parser, names);
    Node *block = parse_statements(parser);
    parser->one_line = outer_one_line;
    parser->in_table = in_table;
    parser_close_scope(parser, outer);
    return block;
}

Node *parse_block(Parser *parser)
{
    return parse_scoped(parser, NULL, false);
}

/* A word such as a misspelt `then`, or a brace, is better reported as a missing keyword. */
static bool may_start_statement(const Token *token)
{
    if (token->kind == T_NAME)
        return !token[1].starts_line && (token[1].kind >= T_PLUS || token[1].kind == T_COMPOUND ||
                                         token[1].kind == T_STRING);
    return token->kind != T_OPEN_CURLY && token->kind != T_COLON && token->kind != T_ASSIGN &&
           token->kind != T_COMMA;
}

/* The one-line form has a condition that starts with a bracket, as in `if (a) b()` or `if (a)<3
 * b()`, and something after it on the line. */
static bool starts_one_line(const Parser *parser, const Node *condition)
{
    const Token *token = parser->token;
    return parser->text[condition->start] == '(' && !token->starts_line && token->kind != T_EOF &&
           (token[-1].kind == T_CLOSE_ROUND || may_start_statement(token));
}

/* clause = ("if" | "elseif") expression ("then" | "do") block | "if" "(" expression ")" line */
static Node *parse_clause(Parser *parser, bool may_be_short)
{
    Node *clause = parser_new_node(parser, N_CLAUSE, parser->token++);
    clause->cond = parse_expression(parser);
    parser_mark_node(clause, parser->token);
    clause->op = parser->token->kind;
    if (!parser_accept(parser, T_THEN) && !parser_accept(parser, T_DO)) {
        if (!may_be_short || !starts_one_line(parser, clause->cond))
            syntax_fail_no_keyword(parser, T_THEN);
        clause->is_short = true;
    }
    clause->body = parse_scoped(parser, NULL, clause->is_short);
    return parser_finish_node(parser, clause);
}

/* if = clause {clause} ["else" block] "end", or all on one line with no "end" */
static Node *parse_if(Parser *parser)
{
    const Token *opener = parser->token;
    Node *node = parser_new_node(parser, N_IF, opener),
         *last = node->clauses = parse_clause(parser, true);
    node->is_short = last->is_short;
    while (!node->is_short && parser->token->kind == T_ELSEIF)
        last = last->next = parse_clause(parser, false);
    if (parser->token->kind == T_ELSE && !(node->is_short && parser->token->starts_line)) {
        last = last->next = parser_new_node(parser, N_CLAUSE, parser->token++);
        last->body = parse_scoped(parser, NULL, node->is_short);
        parser_finish_node(parser, last);
    }
    if (!node->is_short)
        parser_expect_closing(parser, opener, T_END);
    return node;
}

/* while = "while" expression "do" block "end" | "while" "(" expression ")" line */
static Node *parse_while(Parser *parser)
{
    const Token *opener = parser->token++;
    Node *node = parser_new_node(parser, N_WHILE, opener);
    node->cond = parse_expression(parser);
    node->is_short = !parser_accept(parser, T_DO);
    if (node->is_short && !starts_one_line(parser, node->cond))
        syntax_fail_no_keyword(parser, T_DO);
    node->body = parse_scoped(parser, NULL, node->is_short);
    if (!node->is_short)
        parser_expect_closing(parser, opener, T_END);
    return node;
}

/* repeat = "repeat" block "until" expression, which sees the block's locals */
static Node *parse_repeat(Parser *parser)
{
    const Token *opener = parser->token++;
    Node *node = parser_new_node(parser, N_REPEAT, opener);
    Variable *outer = parser->locals;
    bool one_line = parser->one_line;
    parser->one_line = false;
    node->repeat_body = parse_statements(parser);
    parser->one_line = one_line;
    parser_expect_closing(parser, opener, T_UNTIL);
    node->until = parse_expression(parser);
    parser_close_scope(parser, outer);
    return node;
}

/* names = name [attribute] {"," name [attribute]}; attribute = "<" name ">" */
static Node *parse_new_names(Parser *parser, bool with_attributes)
{
    Node *names = NULL, **tail = &names;
    do {
        const Token *token = parser->token;
        *tail = parser_local_node(parser, parser_expect_name(parser), token);
        tail = &(*tail)->next;
        if (with_attributes && parser_accept(parser, T_LESS)) {
            parser_expect_name(parser);
            parser_expect(parser, T_GREATER);
        }
    } while (parser_accept(parser, T_COMMA));
    return names;
}

/* bounds = expression "," expression ["," expression] */
static Node *parse_bounds(Parser *parser)
{
    Node *first = parse_expression(parser);
    if (!parser_accept(parser, T_COMMA))
        syntax_fail_no_keyword(parser, T_COMMA);
    first->next = parse_expression(parser);
    if (parser_accept(parser, T_COMMA))
        first->next->next = parse_expression(parser);
    return first;
}

/* for = "for" (name "=" bounds | names "in" expressions) "do" block "end" */
static Node *parse_for(Parser *parser)
{
    const Token *opener = parser->token++;
    Node *node = parser_new_node(parser, N_FOR, opener);
    node->targets = parse_new_names(parser, false);
    if (!node->targets->next && parser_accept(parser, T_ASSIGN)) {
        node->bounds = parse_bounds(parser);
    } else if (parser_accept(parser, T_IN)) {
        node->kind = N_FOR_IN;
        node->values = parse_expressions(parser);
    } else {
        syntax_fail_expected(parser, node->targets->next ? "'in'" : "'=' or 'in'");
    }
    if (!parser_accept(parser, T_DO))
        syntax_fail_no_keyword(parser, T_DO);
    parser->local_count += LOOP_LOCALS;
    node->body = parse_scoped(parser, node->targets, false);
    parser->local_count -= LOOP_LOCALS;
    parser_expect_closing(parser, opener, T_END);
    return node;
}

/* do = "do" block "end" */
static Node *parse_do(Parser *parser)
{
    const Token *opener = parser->token++;
    Node *block = parse_block(parser);
    parser_expect_closing(parser, opener, T_END);
    block->start = opener->start;
    parser_mark_node(block, opener);
    return block;
}

static Node *as_target(Parser *parser, Node *target)
{
    if (target->kind == N_NAME) {
        bool needs_value = parser->token->kind == T_COMPOUND;
        target->variable->is_given_value |= !needs_value;
        target->variable->readings -= !needs_value;
        target->variable->assigned = true;
        target->variable->assigned_in_call |= target->variable->function != parser->function;
    } else if (target->kind != N_FIELD && target->kind != N_INDEX) {
        syntax_fail_not_target(parser, target);
    }
    return target;
}

/* function = "function" name {"." name} [":" name] body */
static Node *parse_function(Parser *parser)
{
    const Token *opener = parser->token++, *first = parser->token;
    Node *node = parser_new_node(parser, N_ASSIGN, opener);
    Node *target = parser_name_node(parser, parser_expect_name(parser), first);
    bool is_method = false;
    while (!is_method &&
           (parser_accept(parser, T_DOT) || (is_method = parser_accept(parser, T_COLON)))) {
        Node *field = parser_new_node(parser, N_FIELD, parser->token);
        field->start = first->start;
        field->object = target;
        field->name = parser_expect_name(parser);
        field->name->names_method |= is_method;
        target = parser_finish_node(parser, field);
    }
    node->op = T_FUNCTION;
    node->targets = as_target(parser, target);
    node->values = parse_function_body(parser, opener, is_method);
    return node;
}

/* PICO-8 reads `local i += 1` as `local i = i + (1)`. */
static Node *parse_local_compound(Parser *parser)
{
    const Token *name = parser->token - 1, *sign = parser->token++;
    Node *node = parser_new_node(parser, sign->operation == T_CONCAT ? N_CONCAT : N_BINARY, sign);
    node->start = name->start;
    node->lhs = parser_name_node(parser, name->name, name);
    Node *value = parser_new_node(parser, N_PAREN, parser->token);
    value->operand = parse_expression(parser);
    *(node->kind == N_CONCAT ? &node->parts->next : &node->rhs) = parser_finish_node(parser, value);
    node->op = sign->operation;
    return parser_finish_node(parser, node);
}

/* local = "local" "function" name body | "local" names ["=" expressions] */
static Node *parse_local(Parser *parser)
{
    Node *node = parser_new_node(parser, N_LOCAL, parser->token++);
    const Token *opener = parser->token;
    if (parser_accept(parser, T_FUNCTION)) {
        node->kind = N_LOCAL_FUNCTION;
        node->targets = parser_local_node(parser, parser_expect_name(parser), opener + 1);
        parser_declare_locals(parser, node->targets);
        node->values = parse_function_body(parser, opener, false);
        return node;
    }
    node->targets = parse_new_names(parser, !parser->pico8);
    if (parser_accept(parser, T_ASSIGN))
        node->values = parse_expressions(parser);
    else if (parser->pico8 && !node->targets->next && parser->token->kind == T_COMPOUND)
        node->values = parse_local_compound(parser);
    parser_declare_locals(parser, node->targets);
    return node;
}

/* Whether no expression can start like this, and a statement can. */
static bool at_statement(const Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind == T_NAME)
        return token->starts_line && (token[1].kind == T_ASSIGN || token[1].kind == T_COMPOUND);
    return token->kind == T_IF || token->kind == T_FOR || token->kind == T_WHILE ||
           token->kind == T_LOCAL || token->kind == T_RETURN ||
           (token->kind == T_FUNCTION && token[1].kind == T_NAME);
}

/* return = "return" [expressions] */
static Node *parse_return(Parser *parser)
{
    Node *node = parser_new_node(parser, N_RETURN, parser->token++);
    if (!at_block_end(parser) && parser->token->kind != T_SEMICOLON && !at_statement(parser))
        node->values = parse_expressions(parser);
    return node;
}

/* jump = "goto" name | "::" name "::" */
static Node *parse_jump(Parser *parser, NodeKind kind)
{
    Node *node = parser_new_node(parser, kind, parser->token++);
    parser_mark_node(node, parser->token);
    node->name = parser_expect_name(parser);
    if (kind == N_LABEL)
        parser_expect(parser, T_LABEL_MARK);
    return node;
}

/* assignment = suffixed {"," suffixed} "=" expressions | suffixed compound expression | call */
static Node *parse_assignment(Parser *parser)
{
    const Token *first = parser->token;
    if (first->kind != T_NAME && first->kind != T_OPEN_ROUND)
        syntax_fail_no_statement(parser);
    Node *target = parse_suffixed(parser);
    TokenKind kind = parser->token->kind;
    if (kind != T_ASSIGN && kind != T_COMMA && kind != T_COMPOUND) {
        if (target->kind != N_CALL && target->kind != N_METHOD)
            syntax_fail_not_statement(parser, target);
        return target;
    }
    Node *node = parser_new_node(parser, kind == T_COMPOUND ? N_COMPOUND : N_ASSIGN, first);
    node->targets = as_target(parser, target);
    for (; parser_accept(parser, T_COMMA); target = target->next)
        target->next = as_target(parser, parse_suffixed(parser));
    parser_mark_node(node, parser->token);
    if (kind == T_COMPOUND) {
        node->op = parser->token++->operation;
        node->rhs = parse_expression(parser);
    } else {
        parser_expect(parser, T_ASSIGN);
        node->values = parse_expressions(parser);
    }
    return node;
}

static Node *parse_unfinished_statement(Parser *parser)
{
    if (parser->token->kind != T_NAME && parser->token[1].kind == T_ASSIGN)
        syntax_fail_no_statement(parser);
    switch (parser->token->kind) {
    case T_IF: return parse_if(parser);
    case T_WHILE: return parse_while(parser);
    case T_REPEAT: return parse_repeat(parser);
    case T_FOR: return parse_for(parser);
    case T_DO: return parse_do(parser);
    case T_FUNCTION: return parse_function(parser);
    case T_LOCAL: return parse_local(parser);
    case T_RETURN: return parse_return(parser);
    case T_BREAK: return parser_new_node(parser, N_BREAK, parser->token++);
    case T_GOTO: return parse_jump(parser, N_GOTO);
    case T_LABEL_MARK: return parse_jump(parser, N_LABEL);
    case T_QUESTION: return parse_short_print(parser);
    default: return parse_assignment(parser);
    }
}

static Node *parse_statement(Parser *parser)
{
    return parser_finish_node(parser, parse_unfinished_statement(parser));
}
