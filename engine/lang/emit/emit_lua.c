/* A .lua cart's code is Lua already: only the shorthand is rewritten, on the same lines. */
#include <string.h>

#include "lang/emit/emit.h"

#define PARTS LANG_PREFIX "parts"
#define LAST LANG_PREFIX "last"

enum { MOST_PARTS_LEFT_TO_LUA = 80 };

typedef struct {
    const char *text;
    Buffer *out;
    uint32_t done;      /* how much of the source is dealt with */
    const Token *token; /* the first token that is not yet dealt with */
} Rewriter;

static void put_token(Rewriter *rewriter, const Token *token)
{
    const char *text = rewriter->text + token->start;
    if (token->kind == T_UNEQUAL)
        buffer_puts(rewriter->out, "~=");
    else if (token->kind == T_BACKSLASH)
        buffer_puts(rewriter->out, "//");
    else if (token->kind == T_NUMBER && (uint8_t)text[0] >= 0x80)
        buffer_printf(rewriter->out, " (%d%s) ", fix_to_int(token->number),
                      token->number & 0xffff ? "+.5" : "");
    else
        buffer_append(rewriter->out, text, token->end - token->start);
}

static void copy_blanks(Rewriter *rewriter, uint32_t end)
{
    if (end > rewriter->done) {
        buffer_append(rewriter->out, rewriter->text + rewriter->done, end - rewriter->done);
        rewriter->done = end;
    }
}

static void copy_to(Rewriter *rewriter, uint32_t end)
{
    for (; rewriter->token->start < end; rewriter->token++) {
        copy_blanks(rewriter, rewriter->token->start);
        put_token(rewriter, rewriter->token);
        rewriter->done = rewriter->token->end;
    }
    copy_blanks(rewriter, end);
}

static void insert_at(Rewriter *rewriter, uint32_t offset, const char *text)
{
    copy_to(rewriter, offset);
    buffer_puts(rewriter->out, text);
}

static void replace_next_token(Rewriter *rewriter, const char *text)
{
    insert_at(rewriter, rewriter->token->start, text);
    rewriter->done = rewriter->token++->end;
}

static void rewrite(Node *node, void *user);

static void rewrite_whole(Rewriter *rewriter, Node *node)
{
    rewrite(node, rewriter);
    copy_to(rewriter, node->end);
}

/* Whether the target can be written twice on one line, which keeps its name in error messages. */
static bool can_repeat(const Node *node)
{
    switch (node->kind) {
    case N_NAME:
    case N_NUMBER: return true;
    case N_FIELD: return can_repeat(node->object);
    case N_INDEX: return can_repeat(node->object) && can_repeat(node->key);
    default: return false;
    }
}

/* Puts the table and key of a target in locals, so that they are evaluated once. Returns the text
 * that then stands for the target. */
static const char *hold_target(Rewriter *rewriter, Node *target)
{
    buffer_puts(rewriter->out, "do local " LANG_PREFIX "table, " LANG_PREFIX "key = ");
    rewrite_whole(rewriter, target->object);
    replace_next_token(rewriter, ",");
    if (target->kind == N_FIELD) {
        buffer_printf(rewriter->out, "'%s'", target->name->text);
        replace_next_token(rewriter, "");
    } else {
        rewrite_whole(rewriter, target->key);
        replace_next_token(rewriter, "");
    }
    return LANG_PREFIX "table[" LANG_PREFIX "key]";
}

static void rewrite_compound(Rewriter *rewriter, Node *node)
{
    Buffer *out = rewriter->out;
    copy_to(rewriter, node->start);
    const Token *first = rewriter->token;
    bool repeats = can_repeat(node->lhs);
    if (repeats) {
        copy_to(rewriter, node->lhs->end);
        buffer_put(out, '=');
        for (const Token *token = first; token < rewriter->token; token++)
            put_token(rewriter, token);
    } else {
        const char *held = hold_target(rewriter, node->lhs);
        buffer_printf(out, "; %s=%s", held, held);
    }
    replace_next_token(rewriter, node->op == T_BACKSLASH ? "//" : token_spelling(node->op));
    buffer_put(out, '(');
    rewrite_whole(rewriter, node->rhs);
    buffer_puts(out, repeats ? ");" : ") end ");
}

/* Lua's parser nests once for each .. and gives up at about 200. This joins the parts in the same
 * order, from the right, in a loop. */
static void rewrite_long_concat(Rewriter *rewriter, Node *node)
{
    insert_at(rewriter, node->start,
              "((function(" PARTS "," LAST ")for i=" LAST "-1,1,-1 do " PARTS "[i]=" PARTS
              "[i].." PARTS "[i+1] " PARTS "[i+1]=nil end return " PARTS "[1] end)({");
    for (Node *part = node->parts; part; part = part->next) {
        rewrite_whole(rewriter, part);
        if (part->next)
            replace_next_token(rewriter, ",");
    }
    buffer_printf(rewriter->out, "},%d))", node_count(node->parts));
}

static void rewrite_guarded(Rewriter *rewriter, Node *node, const char *keyword)
{
    rewrite_whole(rewriter, node->cond);
    if (node->is_short)
        buffer_puts(rewriter->out, keyword);
    else if (node->op == T_DO)
        replace_next_token(rewriter, keyword);
    rewrite(node->body, rewriter);
}

static void rewrite(Node *node, void *user)
{
    Rewriter *rewriter = user;
    if (node->kind == N_COMPOUND) {
        rewrite_compound(rewriter, node);
    } else if (node->kind == N_WHILE || (node->kind == N_CLAUSE && node->cond)) {
        rewrite_guarded(rewriter, node, node->kind == N_WHILE ? " do " : " then ");
    } else if (node->kind == N_CONCAT && node_count(node->parts) > MOST_PARTS_LEFT_TO_LUA) {
        rewrite_long_concat(rewriter, node);
    } else if (node->kind == N_CALL && node->op == T_QUESTION) {
        copy_to(rewriter, node->start);
        replace_next_token(rewriter, " print(");
        node_each_child(node, rewrite, user);
        insert_at(rewriter, node->end, ")");
    } else {
        node_each_child(node, rewrite, user);
    }
    if (node->is_short && node->kind != N_CLAUSE)
        insert_at(rewriter, node->end, " end ");
}

void emit_lua(const Tree *tree, Compiled *out)
{
    Rewriter rewriter = {buffer_text(&tree->source->text), &out->lua, 0,
                         (const Token *)tree->tokens.data};
    if (rewriter.text[0] == '#')
        rewriter.done = (uint32_t)strcspn(rewriter.text, "\n");
    rewrite(tree->main, &rewriter);
    copy_to(&rewriter, (uint32_t)tree->source->text.size);
}
