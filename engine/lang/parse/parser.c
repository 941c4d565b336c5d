/* The parser's entry, and what its rules share: tokens, nodes and scopes. */
#include <stdio.h>

#include "lang/parse/reader.h"

Node *parser_new_node(Reader *reader, NodeKind kind, const Token *first)
{
    Node *node = syntax_require_memory(reader, arena_take(&reader->tree->arena, sizeof *node));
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

/* Whatever walks the tree calls itself for each level, so the height has a limit. */
Node *parser_finish_node(Reader *reader, Node *node)
{
    node->end = reader->token[-1].end;
    node_each_child(node, note_height, node);
    if (node->height > MAX_CHAIN)
        syntax_fail_at(reader, node->mark.offset, node->mark.offset + node->mark.size,
                       "more than %d operations in a row; split them into several statements",
                       MAX_CHAIN);
    return node;
}

bool parser_accept(Reader *reader, TokenKind kind)
{
    if (reader->token->kind != kind)
        return false;
    reader->token++;
    return true;
}

void parser_expect(Reader *reader, TokenKind kind)
{
    if (parser_accept(reader, kind))
        return;
    char wanted[16];
    snprintf(wanted, sizeof wanted, "'%s'", token_spelling(kind));
    syntax_fail_expected(reader, wanted);
}

void parser_expect_closing(Reader *reader, const Token *opener, TokenKind closer)
{
    if (!parser_accept(reader, closer))
        syntax_fail_unclosed(reader, opener, closer);
    ((Token *)opener)->reach = (int)(reader->token - 1 - opener);
}

Name *parser_expect_name(Reader *reader)
{
    if (!parser_accept(reader, T_NAME))
        syntax_fail_no_name(reader);
    return reader->token[-1].name;
}

bool parser_at_one_line_end(const Reader *reader)
{
    return reader->one_line && reader->token->starts_line;
}

void parser_enter_level(Reader *reader)
{
    if (++reader->depth > MAX_NESTING)
        syntax_fail_at(reader, reader->token->start, reader->token->end,
                       "this is nested more than %d levels deep", MAX_NESTING);
    if (reader->depth > reader->tree->most_depth) {
        reader->tree->most_depth = reader->depth;
        reader->tree->deepest = reader->token->start;
    }
}

static Variable *new_variable(Reader *reader, Name *name, const Token *token)
{
    Variable *variable =
        syntax_require_memory(reader, arena_take(&reader->tree->arena, sizeof *variable));
    variable->name = name;
    variable->first_use = token->start;
    return variable;
}

Node *parser_name_node(Reader *reader, Name *name, const Token *token)
{
    Tree *tree = reader->tree;
    if (!name->local && !name->global) {
        name->global = new_variable(reader, name, token);
        name->global->is_global = true;
        name->global->previous = tree->globals;
        tree->globals = name->global;
    }
    tree->uses_env |= name == reader->env;
    Node *node = parser_new_node(reader, N_NAME, token);
    node->variable = name->local ? name->local : name->global;
    node->variable->readings++;
    node->in_local_env = !name->local && reader->env->local;
    return node;
}

Node *parser_local_node(Reader *reader, Name *name, const Token *token)
{
    reader->tree->uses_env |= name == reader->env;
    Node *node = parser_new_node(reader, N_NAME, token);
    node->variable = new_variable(reader, name, token);
    node->variable->function = reader->function;
    return node;
}

void parser_declare_locals(Reader *reader, Node *names)
{
    for (; names; names = names->next) {
        Variable *variable = names->variable;
        variable->shadowed = variable->name->local;
        variable->previous = reader->locals;
        variable->name->local = reader->locals = variable;
        reader->local_count++;
    }
    reader->function->most_locals = max_int(reader->function->most_locals, reader->local_count);
}

void parser_close_scope(Reader *reader, Variable *outer)
{
    for (; reader->locals != outer; reader->locals = reader->locals->previous) {
        reader->locals->name->local = reader->locals->shadowed;
        reader->local_count--;
    }
}

static void read_tree(Reader *reader)
{
    Tree *tree = reader->tree;
    tree->bucket_count = reader->size / 32 + 127;
    tree->buckets = syntax_require_memory(
        reader, arena_take(&tree->arena, tree->bucket_count * sizeof(void *)));
    reader->env = syntax_require_memory(reader, tree_name(tree, "_ENV", 4));
    lex_all(reader);
    reader->token = (const Token *)tree->tokens.data;
    tree->main = reader->function = parser_new_node(reader, N_FUNCTION, reader->token);
    tree->main->op = T_DOTS;
    reader->depth = -1; /* the file itself is no level */
    tree->main->body = parse_block(reader);
    tree->main->end = tree->main->body->end;
    if (reader->token->kind != T_EOF)
        syntax_fail_no_statement(reader);
    if (reader->after_return)
        syntax_fail_after_return(reader);
}

static bool read_protected(Reader *reader)
{
    if (setjmp(reader->failed))
        return false;
    read_tree(reader);
    return true;
}

bool tree_parse(Tree *tree, const Source *source, Dialect dialect, KabeMessage *error)
{
    *tree = (Tree){.source = source, .dialect = dialect};
    Reader reader = {.tree = tree,
                     .text = buffer_text(&source->text),
                     .size = (uint32_t)source->text.size,
                     .pico8 = dialect == DIALECT_PICO8,
                     .error = error,
                     .line = 1};
    bool parsed = read_protected(&reader);
    buffer_free(&reader.scratch);
    return parsed;
}
