/* The parser's entry, and what its rules share: tokens, nodes and scopes. */
#include <assert.h>
#include <stdio.h>

#include "lang/parse/parser.h"

Node *parser_new_node(Parser *parser, NodeKind kind, const Token *first)
{
    Node *node = syntax_require_memory(parser, arena_take(&parser->tree->arena, sizeof *node));
    node->kind = kind;
    node->start = first->start;
    node->end = first->end;
    parser_mark_node(node, first);
    return node;
}

void parser_mark_node(Node *node, const Token *token)
{
    node->mark = (SourceRange){token->start, token->end - token->start};
    node->line = token->line;
}

static void note_height(Node *child, void *user)
{
    Node *node = user;
    node->height = (uint16_t)max_int(node->height, child->height + 1);
}

static _Noreturn void fail_long_chain(Parser *parser, const Node *node)
{
    syntax_fail_at(parser, node->mark.offset, node->mark.offset + node->mark.size,
                   "more than %d operations in a row; split them into several statements",
                   MAX_CHAIN);
}

/* Whatever walks the tree calls itself for each level, so the height has a limit. */
Node *parser_finish_node(Parser *parser, Node *node)
{
    node->end = parser->token[-1].end;
    node_each_child(node, note_height, node);
    if (node->height > MAX_HEIGHT)
        fail_long_chain(parser, node);
    return node;
}

void parser_count_link(Parser *parser, const Node *node, int *links)
{
    if (++*links > MAX_CHAIN)
        fail_long_chain(parser, node);
}

bool parser_accept(Parser *parser, TokenKind kind)
{
    if (parser->token->kind != kind)
        return false;
    parser->token++;
    return true;
}

void parser_expect(Parser *parser, TokenKind kind)
{
    if (parser_accept(parser, kind))
        return;
    char wanted[16];
    snprintf(wanted, sizeof wanted, "'%s'", token_spelling(kind));
    syntax_fail_expected(parser, wanted);
}

void parser_expect_closing(Parser *parser, const Token *opener, TokenKind closer)
{
    if (!parser_accept(parser, closer))
        syntax_fail_unclosed(parser, opener, closer);
    ((Token *)opener)->reach = (int)(parser->token - 1 - opener);
}

Name *parser_expect_name(Parser *parser)
{
    if (!parser_accept(parser, T_NAME))
        syntax_fail_no_name(parser);
    return parser->token[-1].name;
}

bool parser_at_one_line_end(const Parser *parser)
{
    return parser->one_line && parser->token->starts_line;
}

void parser_enter_level(Parser *parser)
{
    if (++parser->depth > MAX_NESTING)
        syntax_fail_at(parser, parser->token->start, parser->token->end,
                       "this is nested more than %d levels deep", MAX_NESTING);
    if (parser->depth > parser->tree->most_depth) {
        parser->tree->most_depth = parser->depth;
        parser->tree->deepest = parser->token->start;
    }
}

static Variable *new_variable(Parser *parser, Name *name, const Token *token)
{
    Variable *variable =
        syntax_require_memory(parser, arena_take(&parser->tree->arena, sizeof *variable));
    variable->name = name;
    variable->first_use = token->start;
    return variable;
}

Node *parser_name_node(Parser *parser, Name *name, const Token *token)
{
    Tree *tree = parser->tree;
    if (!name->local && !name->global) {
        name->global = new_variable(parser, name, token);
        name->global->is_global = true;
        name->global->previous = tree->globals;
        tree->globals = name->global;
    }
    tree->uses_env |= name == parser->env;
    Node *node = parser_new_node(parser, N_NAME, token);
    node->variable = name->local ? name->local : name->global;
    node->variable->readings++;
    node->in_local_env = !name->local && parser->env->local;
    return node;
}

Node *parser_local_node(Parser *parser, Name *name, const Token *token)
{
    parser->tree->uses_env |= name == parser->env;
    Node *node = parser_new_node(parser, N_NAME, token);
    node->variable = new_variable(parser, name, token);
    node->variable->function = parser->function;
    return node;
}

void parser_declare_locals(Parser *parser, Node *names)
{
    for (; names; names = names->next) {
        Variable *variable = names->variable;
        variable->shadowed = variable->name->local;
        variable->previous = parser->locals;
        variable->name->local = parser->locals = variable;
        parser->local_count++;
    }
    parser->function->most_locals = max_int(parser->function->most_locals, parser->local_count);
}

void parser_close_scope(Parser *parser, Variable *outer)
{
    for (; parser->locals != outer; parser->locals = parser->locals->previous) {
        assert(parser->locals && parser->locals->name->local == parser->locals);
        parser->locals->name->local = parser->locals->shadowed;
        parser->local_count--;
    }
}

static void read_tree(Parser *parser)
{
    Tree *tree = parser->tree;
    tree->bucket_count = parser->size / 32 + 127;
    tree->buckets = syntax_require_memory(
        parser, arena_take(&tree->arena, tree->bucket_count * sizeof(void *)));
    parser->env = syntax_require_memory(parser, tree_name(tree, "_ENV", 4));
    lex_all(parser);
    parser->token = (const Token *)tree->tokens.data;
    tree->main = parser->function = parser_new_node(parser, N_FUNCTION, parser->token);
    tree->main->op = T_DOTS;
    parser->depth = -1; /* the file itself is no level */
    tree->main->body = parse_block(parser);
    tree->main->end = tree->main->body->end;
    assert(parser->depth == -1 && !parser->locals && parser->local_count == 0);
    if (parser->token->kind != T_EOF)
        syntax_fail_no_statement(parser);
    if (parser->after_return)
        syntax_fail_after_return(parser);
}

static bool read_protected(Parser *parser)
{
    if (setjmp(parser->failed))
        return false;
    read_tree(parser);
    return true;
}

bool tree_parse(Tree *tree, const Source *source, Dialect dialect, KabeMessage *error)
{
    *tree = (Tree){.source = source, .dialect = dialect};
    Parser parser = {.tree = tree,
                     .text = buffer_text(&source->text),
                     .size = (uint32_t)source->text.size,
                     .pico8 = dialect == DIALECT_PICO8,
                     .error = error,
                     .line = 1};
    bool parsed = read_protected(&parser);
    buffer_free(&parser.scratch);
    return parsed;
}
