#include "project/pico8_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/packed_code.h"

typedef struct {
    const Pico8Writer *writer;
    const Tree *tree;
    const char *text;
    const Token *token; /* the first that is not yet written */
    uint32_t done;      /* how much of the source is */
} Copy;

static void complain(const Copy *copy, const Token *token, const char *cause)
{
    KabeMessage message;
    message_fail(&message, "", 0, "%s", cause);
    source_point(copy->tree->source, token->start, token->end - token->start, &message);
    if (copy->writer->complain)
        copy->writer->complain(copy->writer->user, &message);
}

/* Returns false if a character had to become a question mark. */
static bool put_characters(Buffer *out, Span text)
{
    bool is_whole = true;
    while (text.size) {
        int character;
        size_t size = p8scii_decode(text.at, text.size, &character);
        if (character < 0)
            buffer_put(out, '?');
        else
            buffer_append(out, text.at, size);
        is_whole &= character >= 0;
        text = span_after(text, size);
    }
    return is_whole;
}

bool pico8_write_number(Buffer *out, double number)
{
    bool fits = number >= -32768 && number < 32768;
    Fix value = fits         ? (Fix)fmin(round(number * FIX_ONE), FIX_MAX)
                : number < 0 ? INT32_MIN
                             : FIX_MAX;
    char text[32];
    Fix again;
    fix_format(value, text);
    if (fix_parse(text, strlen(text), &again) && again == value)
        buffer_puts(out, text);
    else
        buffer_printf(out, "0x%x.%04x", (uint32_t)value >> 16, (uint32_t)value & 0xffff);
    return fits && (value != 0 || number == 0);
}

bool pico8_write_string(Buffer *out, const char *text)
{
    bool is_whole = true;
    buffer_put(out, '"');
    while (*text) {
        size_t plain = 0;
        while ((uint8_t)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        is_whole &= put_characters(out, (Span){text, plain});
        text += plain;
        if (*text)
            buffer_printf(out, "\\%03d", *text++);
    }
    buffer_put(out, '"');
    return is_whole;
}

/* Tokens */

/* A numeral that PICO-8 can read stays as it is. Those up to 65535 wrap round, which is right for
 * an address or a pattern in hexadecimal. */
static void put_numeral(const Copy *copy, const Token *token, Span text)
{
    char *end;
    double number = strtod(text.at, &end);
    bool is_hex = text.size > 1 && (text.at[1] | 0x20) == 'x';
    bool has_exponent = strcspn(text.at, is_hex ? "pP" : "eE") < text.size;
    bool is_plain =
        !has_exponent && number < (is_hex ? 65536 : 32768) && (number == 0 || number >= 0x1p-16);
    if (end == text.at || is_plain) /* The first is for a glyph. */
        buffer_append(copy->writer->out, text.at, text.size);
    else if (!pico8_write_number(copy->writer->out, number))
        complain(copy, token,
                 "PICO-8's numbers go from 0.00002 to 32767, so it cannot hold this one");
}

static bool has_unicode_escape(Span text)
{
    for (size_t i = 0; text.at[0] != '[' && i + 1 < text.size; i++)
        if (text.at[i] == '\\' && text.at[++i] == 'u')
            return true;
    return false;
}

static void put_lua_token(Copy *copy, const Token *token, Span text)
{
    Buffer *out = copy->writer->out;
    if (token->kind == T_NUMBER) {
        put_numeral(copy, token, text);
    } else if (token->kind == T_BACKSLASH) {
        buffer_put(out, '\\');
    } else if (token->kind == T_COMPOUND && token->operation == T_BACKSLASH) {
        buffer_puts(out, "\\=");
    } else if (token->kind == T_STRING && has_unicode_escape(text)) {
        buffer_puts(out, "\"?\"");
        complain(copy, token, "PICO-8 has no \\u in its strings");
    } else if (!put_characters(out, text)) {
        complain(copy, token, "PICO-8 lacks some characters of this text");
    }
}

static void put_blanks(Copy *copy)
{
    Buffer *out = copy->writer->out;
    const Token *token = copy->token;
    if (token->start <= copy->done)
        return;
    if (copy->writer->layout == LAYOUT_AS_WRITTEN) {
        put_characters(out, (Span){copy->text + copy->done, token->start - copy->done});
    } else if (token->starts_line) {
        uint32_t line = token->start;
        while (copy->writer->layout != LAYOUT_TIGHT && copy->text[line - 1] == ' ')
            line--;
        buffer_printf(out, "\n%*s", (int)(token->start - line) / 2, "");
    } else {
        buffer_put(out, ' ');
    }
    copy->done = token->start;
}

static void replace_token(Copy *copy, const char *text)
{
    put_blanks(copy);
    buffer_puts(copy->writer->out, text);
    copy->done = copy->token++->end;
}

static void copy_to(Copy *copy, uint32_t end)
{
    while (copy->token->kind != T_EOF && copy->token->start < end) {
        const Token *token = copy->token;
        Span text = {copy->text + token->start, token->end - token->start};
        replace_token(copy, "");
        if (copy->tree->dialect == DIALECT_LUA)
            put_lua_token(copy, token, text);
        else
            buffer_append(copy->writer->out, text.at, text.size);
    }
}

/* Nodes */

static void copy_node(Node *node, void *user);

static void copy_whole(Copy *copy, Node *node)
{
    copy_node(node, copy);
    copy_to(copy, node->end);
}

/* PICO-8's ~ and >> reach into the fraction, which Lua's integers do not have. */
static void copy_rounded(Copy *copy, Node *node)
{
    copy_to(copy, node->start);
    put_blanks(copy);
    buffer_puts(copy->writer->out, "((");
    node_each_child(node, copy_node, copy);
    copy_to(copy, node->end);
    buffer_puts(copy->writer->out, ")\\1)");
}

static void copy_shifting_assignment(Copy *copy, Node *node)
{
    copy_whole(copy, node->lhs);
    replace_token(copy, "\\=1<<(");
    copy_whole(copy, node->rhs);
    buffer_puts(copy->writer->out, ");");
}

static void copy_local(Copy *copy, Node *node)
{
    for (Node *target = node->targets; target; target = target->next) {
        copy_to(copy, target->end);
        if (copy->token->kind != T_LESS)
            continue;
        if (strcmp(copy->token[1].name->text, "close") == 0)
            complain(copy, copy->token + 1, "PICO-8 has no variables that are to be closed");
        copy->done = copy->token[2].end;
        copy->token += 3;
    }
    for (Node *value = node->values; value; value = value->next)
        copy_node(value, copy);
}

static void copy_node(Node *node, void *user)
{
    Copy *copy = user;
    if ((node->kind == N_BINARY && node->op == T_SHR) ||
        (node->kind == N_UNARY && node->op == T_TILDE)) {
        copy_rounded(copy, node);
    } else if (node->kind == N_BINARY && (node->op == T_TILDE || node->op == T_XOR)) {
        copy_whole(copy, node->lhs);
        replace_token(copy, "^^");
        copy_node(node->rhs, copy);
    } else if (node->kind == N_COMPOUND && node->op == T_SHR) {
        copy_shifting_assignment(copy, node);
    } else if (node->kind == N_LOCAL) {
        copy_local(copy, node);
    } else {
        node_each_child(node, copy_node, copy);
    }
}

static void end_line(Buffer *out)
{
    if (out->size && out->data[out->size - 1] != '\n')
        buffer_put(out, '\n');
}

void pico8_write_node(const Pico8Writer *writer, const Tree *tree, Node *node)
{
    Copy copy = {writer, tree, buffer_text(&tree->source->text), (const Token *)tree->tokens.data,
                 0};
    bool is_main = node == tree->main;
    while (!is_main && copy.token->start < node->start)
        copy.token++;
    copy.done = copy.token->start;
    if (tree->dialect == DIALECT_LUA)
        copy_node(node, &copy);
    copy_to(&copy, is_main ? UINT32_MAX : node->end);
    if (is_main && writer->layout == LAYOUT_AS_WRITTEN)
        put_blanks(&copy);
    end_line(writer->out);
}

void pico8_write_heading(const Pico8Writer *writer, const Tree *tree)
{
    Span heading = {buffer_text(&tree->source->text), ((const Token *)tree->tokens.data)->start};
    if (heading.at[0] == '#')
        heading = span_after(heading, strcspn(heading.at, "\n"));
    if (writer->layout == LAYOUT_AS_WRITTEN)
        put_characters(writer->out, heading);
    end_line(writer->out);
}

/* Measuring */

Pico8Size pico8_measure(Span text)
{
    Buffer code = {0}, packed = {0};
    p8scii_from_utf8(&code, text.at, text.size);
    if (code.size > 0 && code.data[code.size - 1] == '\n')
        buffer_truncate(&code, code.size - 1);
    if (code.size <= PACKED_CHARACTERS && strlen(buffer_text(&code)) == code.size)
        pxa_pack(span_of(&code), &packed);
    Pico8Size size = {code.size, packed.size};
    buffer_free(&code);
    buffer_free(&packed);
    return size;
}

int pico8_count_tokens(const Source *code, KabeMessage *error)
{
    Tree tree;
    int tokens = tree_parse(&tree, code, DIALECT_PICO8, error) ? token_count_for_pico8(&tree) : -1;
    tree_free(&tree);
    return tokens;
}
