/* A cart that never names a metamethod cannot have one, and needs no code for it. */
#include <string.h>

#include "base/text.h"
#include "lang/optimise/analysis.h"

static const struct {
    const char *event;
    TokenKind op;
} events[] = {
    {"add", T_PLUS},      {"sub", T_MINUS},      {"unm", T_MINUS},   {"mul", T_STAR},
    {"div", T_SLASH},     {"idiv", T_BACKSLASH}, {"mod", T_PERCENT}, {"pow", T_CARET},
    {"and", T_AMPERSAND}, {"or", T_BAR},         {"xor", T_XOR},     {"not", T_TILDE},
    {"shl", T_SHL},       {"shr", T_SHR},        {"lshr", T_LSHR},   {"rotl", T_ROTL},
    {"rotr", T_ROTR},     {"concat", T_CONCAT},  {"len", T_HASH},    {"pairs", T_COMMA},
};

static Overloads named_in(Text text)
{
    Overloads found = 0;
    const char *end = text.bytes + text.size;
    for (const char *at = text.bytes; (at = memchr(at, '_', (size_t)(end - at))); at++)
        for (size_t i = 0; at[1] == '_' && i < COUNT_OF(events); i++)
            if (text_starts_with(at + 2, events[i].event))
                found |= overloads_bit(events[i].op);
    return found;
}

Overloads analysis_find_overloads(const Tree *tree)
{
    Overloads found = 0;
    for (const Token *token = (const Token *)tree->tokens.data; token->kind != T_EOF; token++) {
        if (token->kind == T_NAME && token->name->text[0] == '_')
            found |= named_in((Text){token->name->text, strlen(token->name->text)});
        if (token->kind != T_STRING)
            continue;
        if (strcmp(token->string.bytes, "__") == 0)
            return ~(Overloads)0; /* it may build the names: "__"..name */
        found |= named_in(token->string);
    }
    return found;
}
