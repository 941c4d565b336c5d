/* The grammar of statements, one function a rule. */
#include "lang/parse/reader.h"

enum { LOOP_LOCALS = 4 }; /* that Lua keeps out of sight for each loop */

static Node *parse_statement(Reader *reader);

static bool at_block_end(const Reader *reader)
{
    TokenKind kind = reader->token->kind;
    return kind == T_EOF || kind == T_END || kind == T_ELSE || kind == T_ELSEIF ||
           kind == T_UNTIL || parser_at_one_line_end(reader);
}

/* statements = {statement | ";"} [return]; their locals stay in scope. */
static Node *parse_statements(Reader *reader)
{
    Node *block = parser_new_node(reader, N_BLOCK, reader->token), **tail = &block->statements;
    parser_enter_level(reader);
    for (bool returned = false; !at_block_end(reader);) {
        if (parser_accept(reader, T_SEMICOLON))
            continue;
        if (returned && !reader->after_return) /* told last, as an `end` may be missing */
            reader->after_return = reader->token;
        *tail = parse_statement(reader);
        returned = (*tail)->kind == N_RETURN;
        tail = &(*tail)->next;
    }
    reader->depth--;
    block->end = block->start;
    return block->statements ? parser_finish_node(reader, block) : block;
}

static Node *parse_scoped(Reader *reader, Node *names, bool one_line)
{
    Variable *outer = reader->locals;
    bool outer_one_line = reader->one_line, in_table = reader->in_table;
    reader->one_line = one_line;
    reader->in_table = false;
    parser_declare_locals(reader, names);
    Node *block = parse_statements(reader);
    reader->one_line = outer_one_line;
    reader->in_table = in_table;
    parser_close_scope(reader, outer);
    return block;
}

Node *parse_block(Reader *reader)
{
    return parse_scoped(reader, NULL, false);
}

/* The one-line form has its condition in brackets, and something after it on the line. */
static bool starts_one_line(const Reader *reader, const Node *condition)
{
    return reader->text[condition->start] == '(' && reader->token[-1].kind == T_CLOSE_ROUND &&
           !reader->token->starts_line && reader->token->kind != T_EOF;
}

/* clause = ("if" | "elseif") expression ("then" | "do") block | "if" "(" expression ")" line */
static Node *parse_clause(Reader *reader, bool may_be_short)
{
    Node *clause = parser_new_node(reader, N_CLAUSE, reader->token++);
    clause->cond = parse_expression(reader);
    parser_mark_node(clause, reader->token);
    clause->op = reader->token->kind;
    if (!parser_accept(reader, T_THEN) && !parser_accept(reader, T_DO)) {
        if (!may_be_short || !starts_one_line(reader, clause->cond))
            syntax_fail_no_keyword(reader, T_THEN);
        clause->is_short = true;
    }
    clause->body = parse_scoped(reader, NULL, clause->is_short);
    return parser_finish_node(reader, clause);
}

/* if = clause {clause} ["else" block] "end", or all on one line with no "end" */
static Node *parse_if(Reader *reader)
{
    const Token *opener = reader->token;
    Node *node = parser_new_node(reader, N_IF, opener),
         *last = node->clauses = parse_clause(reader, true);
    node->is_short = last->is_short;
    while (!node->is_short && reader->token->kind == T_ELSEIF)
        last = last->next = parse_clause(reader, false);
    if (reader->token->kind == T_ELSE && !(node->is_short && reader->token->starts_line)) {
        last = last->next = parser_new_node(reader, N_CLAUSE, reader->token++);
        last->body = parse_scoped(reader, NULL, node->is_short);
        parser_finish_node(reader, last);
    }
    if (!node->is_short)
        parser_expect_closing(reader, opener, T_END);
    return node;
}

/* while = "while" expression "do" block "end" | "while" "(" expression ")" line */
static Node *parse_while(Reader *reader)
{
    const Token *opener = reader->token++;
    Node *node = parser_new_node(reader, N_WHILE, opener);
    node->cond = parse_expression(reader);
    node->is_short = !parser_accept(reader, T_DO);
    if (node->is_short && !starts_one_line(reader, node->cond))
        syntax_fail_no_keyword(reader, T_DO);
    node->body = parse_scoped(reader, NULL, node->is_short);
    if (!node->is_short)
        parser_expect_closing(reader, opener, T_END);
    return node;
}

/* repeat = "repeat" block "until" expression, which sees the block's locals */
static Node *parse_repeat(Reader *reader)
{
    const Token *opener = reader->token++;
    Node *node = parser_new_node(reader, N_REPEAT, opener);
    Variable *outer = reader->locals;
    bool one_line = reader->one_line;
    reader->one_line = false;
    node->repeat_body = parse_statements(reader);
    reader->one_line = one_line;
    parser_expect_closing(reader, opener, T_UNTIL);
    node->until = parse_expression(reader);
    parser_close_scope(reader, outer);
    return node;
}

/* names = name [attribute] {"," name [attribute]}; attribute = "<" name ">" */
static Node *parse_new_names(Reader *reader, bool with_attributes)
{
    Node *names = NULL, **tail = &names;
    do {
        const Token *token = reader->token;
        *tail = parser_local_node(reader, parser_expect_name(reader), token);
        tail = &(*tail)->next;
        if (with_attributes && parser_accept(reader, T_LESS)) {
            parser_expect_name(reader);
            parser_expect(reader, T_GREATER);
        }
    } while (parser_accept(reader, T_COMMA));
    return names;
}

/* bounds = expression "," expression ["," expression] */
static Node *parse_bounds(Reader *reader)
{
    Node *first = parse_expression(reader);
    if (!parser_accept(reader, T_COMMA))
        syntax_fail_no_keyword(reader, T_COMMA);
    first->next = parse_expression(reader);
    if (parser_accept(reader, T_COMMA))
        first->next->next = parse_expression(reader);
    return first;
}

/* for = "for" (name "=" bounds | names "in" expressions) "do" block "end" */
static Node *parse_for(Reader *reader)
{
    const Token *opener = reader->token++;
    Node *node = parser_new_node(reader, N_FOR, opener);
    node->targets = parse_new_names(reader, false);
    if (!node->targets->next && parser_accept(reader, T_ASSIGN)) {
        node->bounds = parse_bounds(reader);
    } else if (parser_accept(reader, T_IN)) {
        node->kind = N_FOR_IN;
        node->values = parse_expressions(reader);
    } else {
        syntax_fail_expected(reader, node->targets->next ? "'in'" : "'=' or 'in'");
    }
    if (!parser_accept(reader, T_DO))
        syntax_fail_no_keyword(reader, T_DO);
    reader->local_count += LOOP_LOCALS;
    node->body = parse_scoped(reader, node->targets, false);
    reader->local_count -= LOOP_LOCALS;
    parser_expect_closing(reader, opener, T_END);
    return node;
}

/* do = "do" block "end" */
static Node *parse_do(Reader *reader)
{
    const Token *opener = reader->token++;
    Node *block = parse_block(reader);
    parser_expect_closing(reader, opener, T_END);
    block->start = opener->start;
    parser_mark_node(block, opener);
    return block;
}

static Node *as_target(Reader *reader, Node *target)
{
    if (target->kind == N_NAME) {
        bool needs_value = reader->token->kind == T_COMPOUND;
        target->variable->is_given_value |= !needs_value;
        target->variable->readings -= !needs_value;
        target->variable->assigned = true;
        target->variable->assigned_in_call |= target->variable->function != reader->function;
    } else if (target->kind != N_FIELD && target->kind != N_INDEX) {
        syntax_fail_not_target(reader, target);
    }
    return target;
}

/* function = "function" name {"." name} [":" name] body */
static Node *parse_function(Reader *reader)
{
    const Token *opener = reader->token++, *first = reader->token;
    Node *node = parser_new_node(reader, N_ASSIGN, opener);
    Node *target = parser_name_node(reader, parser_expect_name(reader), first);
    bool is_method = false;
    while (!is_method &&
           (parser_accept(reader, T_DOT) || (is_method = parser_accept(reader, T_COLON)))) {
        Node *field = parser_new_node(reader, N_FIELD, reader->token);
        field->start = first->start;
        field->object = target;
        field->name = parser_expect_name(reader);
        field->name->names_method |= is_method;
        target = parser_finish_node(reader, field);
    }
    node->op = T_FUNCTION;
    node->targets = as_target(reader, target);
    node->values = parse_function_body(reader, opener, is_method);
    return node;
}

/* PICO-8 reads `local i += 1` as `local i = i + (1)`. */
static Node *parse_local_compound(Reader *reader)
{
    const Token *name = reader->token - 1, *sign = reader->token++;
    Node *node = parser_new_node(reader, sign->operation == T_CONCAT ? N_CONCAT : N_BINARY, sign);
    node->start = name->start;
    node->lhs = parser_name_node(reader, name->name, name);
    Node *value = parser_new_node(reader, N_PAREN, reader->token);
    value->operand = parse_expression(reader);
    *(node->kind == N_CONCAT ? &node->parts->next : &node->rhs) = parser_finish_node(reader, value);
    node->op = sign->operation;
    return parser_finish_node(reader, node);
}

/* local = "local" "function" name body | "local" names ["=" expressions] */
static Node *parse_local(Reader *reader)
{
    Node *node = parser_new_node(reader, N_LOCAL, reader->token++);
    const Token *opener = reader->token;
    if (parser_accept(reader, T_FUNCTION)) {
        node->kind = N_LOCAL_FUNCTION;
        node->targets = parser_local_node(reader, parser_expect_name(reader), opener + 1);
        parser_declare_locals(reader, node->targets);
        node->values = parse_function_body(reader, opener, false);
        return node;
    }
    node->targets = parse_new_names(reader, !reader->pico8);
    if (parser_accept(reader, T_ASSIGN))
        node->values = parse_expressions(reader);
    else if (reader->pico8 && !node->targets->next && reader->token->kind == T_COMPOUND)
        node->values = parse_local_compound(reader);
    parser_declare_locals(reader, node->targets);
    return node;
}

/* Whether no expression can start like this, and a statement can. */
static bool at_statement(const Reader *reader)
{
    const Token *token = reader->token;
    if (token->kind == T_NAME)
        return token->starts_line && (token[1].kind == T_ASSIGN || token[1].kind == T_COMPOUND);
    return token->kind == T_IF || token->kind == T_FOR || token->kind == T_WHILE ||
           token->kind == T_LOCAL || token->kind == T_RETURN ||
           (token->kind == T_FUNCTION && token[1].kind == T_NAME);
}

/* return = "return" [expressions] */
static Node *parse_return(Reader *reader)
{
    Node *node = parser_new_node(reader, N_RETURN, reader->token++);
    if (!at_block_end(reader) && reader->token->kind != T_SEMICOLON && !at_statement(reader))
        node->values = parse_expressions(reader);
    return node;
}

/* jump = "goto" name | "::" name "::" */
static Node *parse_jump(Reader *reader, NodeKind kind)
{
    Node *node = parser_new_node(reader, kind, reader->token++);
    parser_mark_node(node, reader->token);
    node->name = parser_expect_name(reader);
    if (kind == N_LABEL)
        parser_expect(reader, T_LABEL_MARK);
    return node;
}

/* assignment = suffixed {"," suffixed} "=" expressions | suffixed compound expression | call */
static Node *parse_assignment(Reader *reader)
{
    const Token *first = reader->token;
    if (first->kind != T_NAME && first->kind != T_OPEN_ROUND)
        syntax_fail_no_statement(reader);
    Node *target = parse_suffixed(reader);
    TokenKind kind = reader->token->kind;
    if (kind != T_ASSIGN && kind != T_COMMA && kind != T_COMPOUND) {
        if (target->kind != N_CALL && target->kind != N_METHOD)
            syntax_fail_not_statement(reader, target);
        return target;
    }
    Node *node = parser_new_node(reader, kind == T_COMPOUND ? N_COMPOUND : N_ASSIGN, first);
    node->targets = as_target(reader, target);
    for (; parser_accept(reader, T_COMMA); target = target->next)
        target->next = as_target(reader, parse_suffixed(reader));
    parser_mark_node(node, reader->token);
    if (kind == T_COMPOUND) {
        node->op = reader->token++->operation;
        node->rhs = parse_expression(reader);
    } else {
        parser_expect(reader, T_ASSIGN);
        node->values = parse_expressions(reader);
    }
    return node;
}

static Node *parse_unfinished_statement(Reader *reader)
{
    if (reader->token->kind != T_NAME && reader->token[1].kind == T_ASSIGN)
        syntax_fail_no_statement(reader);
    switch (reader->token->kind) {
    case T_IF: return parse_if(reader);
    case T_WHILE: return parse_while(reader);
    case T_REPEAT: return parse_repeat(reader);
    case T_FOR: return parse_for(reader);
    case T_DO: return parse_do(reader);
    case T_FUNCTION: return parse_function(reader);
    case T_LOCAL: return parse_local(reader);
    case T_RETURN: return parse_return(reader);
    case T_BREAK: return parser_new_node(reader, N_BREAK, reader->token++);
    case T_GOTO: return parse_jump(reader, N_GOTO);
    case T_LABEL_MARK: return parse_jump(reader, N_LABEL);
    case T_QUESTION: return parse_short_print(reader);
    default: return parse_assignment(reader);
    }
}

static Node *parse_statement(Reader *reader)
{
    return parser_finish_node(reader, parse_unfinished_statement(reader));
}
