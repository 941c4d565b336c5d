#include "unoptimised.h"

#include <string.h>

#include "console/console.h"
#include "lang/diagnose/tree_search.h"
#include "lang/optimise/builtins.h"
#include "script/vm/state.h"

typedef struct {
    const Tree *tree;
    const Node *function;
    Buffer out;
} PlainWriter;

static void put_node(PlainWriter *writer, const Node *node);

static void put_list(PlainWriter *writer, const Node *list, const char *between)
{
    for (; list; list = list->next) {
        put_node(writer, list);
        buffer_puts(&writer->out, list->next ? between : "");
    }
}

/* In the pattern, A, B and C are the node's lists of children, M is its name and O its operator. */
static void put(PlainWriter *writer, const Node *node, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern >= 'A' && *pattern <= 'C')
            put_list(writer, node->children[*pattern - 'A'], ",");
        else if (*pattern == 'M')
            buffer_puts(&writer->out, node->name->text);
        else if (*pattern == 'O')
            buffer_puts(&writer->out, node->op == T_BACKSLASH ? "//"
                                      : node->op == T_XOR     ? "~"
                                                              : token_spelling(node->op));
        else
            buffer_put(&writer->out, *pattern);
    }
}

static bool is_pico8_code(const PlainWriter *writer)
{
    return writer->tree->dialect == DIALECT_PICO8;
}

static void put_binary(PlainWriter *writer, const Node *node)
{
    static const char *const helpers[T_DOTS + 1] = {
        [T_STAR] = "mul",  [T_SLASH] = "div",      [T_BACKSLASH] = "idiv", [T_PERCENT] = "mod",
        [T_CARET] = "pow", [T_AMPERSAND] = "band", [T_BAR] = "bor",        [T_XOR] = "bxor",
        [T_SHL] = "shl",   [T_SHR] = "shr",        [T_LSHR] = "lshr",      [T_ROTL] = "rotl",
        [T_ROTR] = "rotr"};
    const Node *left = node_without_brackets(node->lhs);
    if (!is_pico8_code(writer) || node->op > T_CONCAT) {
        put(writer, node, "(A O B)");
    } else if (helpers[node->op]) {
        /* Lua's own operators read a local only after their right side. */
        bool is_local = left->kind == N_NAME && left->variable->function == writer->function;
        buffer_printf(&writer->out, "ops.%s", helpers[node->op]);
        put(writer, node, is_local ? "(ops.swap(B,A))" : "(A,(B))");
    } else {
        put(writer, node, node->op == T_CONCAT ? "ops.join(A,(B))" : "ops.wrap((A O B))");
    }
}

static void put_unary(PlainWriter *writer, const Node *node)
{
    put(writer, node,
        !is_pico8_code(writer) || node->op == T_NOT ? "(O A)"
        : node->op == T_TILDE                       ? "ops.complement((A))"
        : node->op == T_AT                          ? "ops.peek((A))"
                                                    : "ops.wrap(O A)");
}

static void put_concat(PlainWriter *writer, const Node *node)
{
    buffer_puts(&writer->out, is_pico8_code(writer) ? "ops.join((" : "((");
    put_list(writer, node->parts, is_pico8_code(writer) ? "),(" : ")..(");
    buffer_puts(&writer->out, "))");
}

static bool is_path(const Node *node)
{
    if (node->kind == N_FIELD || node->kind == N_INDEX)
        return is_path(node->object) && (!node->key || is_path(node->key));
    return node->kind == N_NAME || node->kind == N_NUMBER;
}

/* a+=b is a=a+(b), but the table and key are evaluated once if they are more than a path. */
static void put_compound(PlainWriter *writer, const Node *node)
{
    Variable table = {.name = &(Name){.text = "held_table"}};
    Variable key = {.name = &(Name){.text = "held_key"}};
    Node table_name = {N_NAME, .variable = &table}, key_name = {N_NAME, .variable = &key};
    Node target = *node->lhs, operation = *node;
    buffer_puts(&writer->out, "do ");
    if (!is_path(&target)) {
        put(writer, &target, target.key ? "local held_table,held_key=A,B;" : "local held_table=A;");
        target.object = &table_name;
        target.key = target.key ? &key_name : NULL;
    }
    operation.lhs = &target;
    put(writer, &operation, "A=");
    put_binary(writer, &operation);
    buffer_puts(&writer->out, " end");
}

static void put_function(PlainWriter *writer, const Node *node)
{
    const Node *outer = writer->function;
    writer->function = node;
    put(writer, node, node->op != T_DOTS ? "(A)" : node->parameters ? "(A,...)" : "(...)");
    put(writer, node, "C end");
    writer->function = outer;
}

static void put_for(PlainWriter *writer, const Node *node)
{
    Node bounds = {.children = {node->bounds, node->bounds->next, node->bounds->next->next}};
    put(writer, node, "for A=");
    put_node(writer, bounds.children[0]);
    buffer_puts(&writer->out, ",");
    put_node(writer, bounds.children[1]);
    if (bounds.body)
        put(writer, &bounds, is_pico8_code(writer) ? ",ops.step((C))" : ",C");
    put(writer, node, " do C end");
}

static void put_literal(PlainWriter *writer, const Node *node)
{
    if (node->kind == N_NUMBER && is_pico8_code(writer))
        buffer_printf(&writer->out, "(%d/65536)", node->number);
    else
        buffer_append(&writer->out, writer->tree->source->text.data + node->start,
                      node->end - node->start);
}

static void put_node(PlainWriter *writer, const Node *node)
{
    switch (node->kind) {
    case N_NAME: buffer_puts(&writer->out, node->variable->name->text); break;
    case N_FIELD: put(writer, node, "A.M"); break;
    case N_INDEX: put(writer, node, "A[B]"); break;
    case N_CALL: put(writer, node, "A(B)"); break;
    case N_METHOD: put(writer, node, "A:M(B)"); break;
    case N_TABLE: put(writer, node, "{A}"); break;
    case N_PAIR: put(writer, node, node->pair_key ? "[A]=B" : "M=B"); break;
    case N_PAREN: put(writer, node, "(A)"); break;
    case N_UNARY: put_unary(writer, node); break;
    case N_BINARY: put_binary(writer, node); break;
    case N_CONCAT: put_concat(writer, node); break;
    case N_FUNCTION:
        buffer_puts(&writer->out, "function");
        put_function(writer, node);
        break;
    case N_LOCAL_FUNCTION:
        put(writer, node, "local function A");
        put_function(writer, node->values);
        break;
    case N_BLOCK:
        buffer_puts(&writer->out, " do ");
        put_list(writer, node->statements, ";\n");
        buffer_puts(&writer->out, " end ");
        break;
    case N_LOCAL: put(writer, node, node->values ? "local A=B" : "local A"); break;
    case N_ASSIGN: put(writer, node, "A=B"); break;
    case N_COMPOUND: put_compound(writer, node); break;
    case N_IF:
        put_list(writer, node->clauses, "else");
        buffer_puts(&writer->out, "end");
        break;
    case N_CLAUSE: put(writer, node, node->cond ? "if A then C" : " C"); break;
    case N_WHILE: put(writer, node, "while A do C end"); break;
    case N_REPEAT:
        buffer_puts(&writer->out, "repeat ");
        put_list(writer, node->repeat_body->statements, ";\n");
        put(writer, node, " until B");
        break;
    case N_FOR: put_for(writer, node); break;
    case N_FOR_IN: put(writer, node, "for A in B do C end"); break;
    case N_RETURN: put(writer, node, "return B"); break;
    case N_GOTO: put(writer, node, "goto M"); break;
    case N_LABEL: put(writer, node, "::M::"); break;
    default: put_literal(writer, node);
    }
}

/* The chunk takes the table of operators and returns the cart's main function. */
static Buffer compile_plainly(Dialect dialect, const char *code)
{
    Source source = {0};
    source_mark(&source, "program", 1);
    buffer_puts(&source.text, code);
    Tree tree;
    KabeMessage error;
    if (!tree_parse(&tree, &source, dialect, &error))
        fail_msg("line %d: %s\n%s", error.line, error.text, error.excerpt);
    PlainWriter writer = {.tree = &tree};
    for (const Variable *global = tree.globals; global; global = global->previous) {
        const Builtin *builtin = builtin_named(global->name->text);
        if (dialect == DIALECT_PICO8 && builtin && builtin->traits & IS_LOCAL)
            buffer_printf(&writer.out, "local %s=%s ", builtin->name, builtin->name);
    }
    buffer_puts(&writer.out, "local ops=... return ");
    put_node(&writer, tree.main);
    tree_free(&tree);
    source_free(&source);
    return writer.out;
}

/* A polling console asks every few hundred instructions. */
static int polls_left;

static const char *stop_endless_program(void *user)
{
    (void)user;
    return --polls_left > 0 ? NULL : UNOPTIMISED_ENDLESS;
}

Play *play_unoptimised(Dialect dialect, const char *code)
{
    polls_left = 200000;
    Play *play = play_create_with((KabeHost){.overdue = stop_endless_program},
                                  &(KabeOptions){.polls = true});
    assert_true(play_load_code(play, dialect, "_ENV['program']()"));
    lua_State *L = play->kabe->script->main;
    Buffer lua = compile_plainly(dialect, code);
    if (luaL_loadbuffer(L, lua.data, lua.size, "=unoptimised") != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
    operators_push(L);
    lua_call(L, 1, 1);
    lua_setglobal(L, "program");
    buffer_free(&lua);
    play_frames(play, 1);
    return play;
}
