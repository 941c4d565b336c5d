/* Finds the metamethods that a cart may have. The emitter needs no code for the others. */
#include <string.h>

#include "base/text.h"
#include "lang/diagnose/tree_search.h"
#include "lang/optimise/analysis.h"

/* PICO-8 has no __band, __bor or __bxor, but Lua's own operators would call them. */
static const struct {
    const char *name;
    TokenKind op;
} events[] = {
    {"__add", T_PLUS},
    {"__sub", T_MINUS},
    {"__unm", T_MINUS},
    {"__mul", T_STAR},
    {"__div", T_SLASH},
    {"__idiv", T_BACKSLASH},
    {"__mod", T_PERCENT},
    {"__pow", T_CARET},
    {"__and", T_AMPERSAND},
    {"__or", T_BAR},
    {"__xor", T_XOR},
    {"__not", T_TILDE},
    {"__band", T_AMPERSAND},
    {"__bor", T_BAR},
    {"__bxor", T_XOR},
    {"__shl", T_SHL},
    {"__shr", T_SHR},
    {"__lshr", T_LSHR},
    {"__rotl", T_ROTL},
    {"__rotr", T_ROTR},
    {"__concat", T_CONCAT},
    {"__len", T_HASH},
    {"__pairs", OVERLOAD_PAIRS},
    {"__index", OVERLOAD_INDEX},
    {"__eq", T_EQUAL},
    {"__lt", T_LESS},
    {"__le", T_LESS},
};

static bool may_set_metatables(const Tree *tree)
{
    return tree->uses_env || tree_global_named(tree, "setmetatable");
}

static Overloads named_in(Text text)
{
    Overloads found = 0;
    const char *end = text.bytes + text.size;
    for (const char *at = text.bytes; (at = memchr(at, '_', (size_t)(end - at))); at++)
        for (size_t i = 0; at[1] == '_' && i < COUNT_OF(events); i++)
            if (text_starts_with(at, events[i].name))
                found |= overloads_bit(events[i].op);
    return found;
}

Overloads overloads_find_named(const Tree *tree)
{
    Overloads found = 0;
    if (!may_set_metatables(tree))
        return found;
    for (const Token *token = (const Token *)tree->tokens.data; token->kind != T_EOF; token++) {
        if (token->kind == T_NAME && token->name->text[0] == '_')
            found |= named_in((Text){token->name->text, strlen(token->name->text)});
        else if (token->kind == T_STRING)
            found |= named_in(token->string);
    }
    return found;
}

static bool may_be_piece_of_event(const Node *part)
{
    if (part->kind != N_STRING)
        return part->plan.facts.types != MAY_BE_NUMBER;
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (strstr(events[i].name, part->string->bytes))
            return true;
    return false;
}

/* Whether the key may be the name of a metamethod that is nowhere in the text or in a table. */
static bool may_be_new_event(const Tree *tree, const Node *key)
{
    if (!(key->plan.facts.types & MAY_BE_STRING) || key->kind == N_STRING)
        return false;
    if (key->kind == N_NAME)
        return !key->variable->known.is_existing_key || overloads_has(tree, OVERLOAD_PAIRS);
    if (key->kind != N_CONCAT || overloads_has(tree, T_CONCAT))
        return true;
    for (const Node *part = key->parts; part; part = part->next)
        if (!may_be_piece_of_event(part))
            return false;
    return true;
}

static bool may_store_new_event(const Node *node, void *user)
{
    const Tree *tree = user;
    switch (node->kind) {
    case N_PAIR: return node->pair_key && may_be_new_event(tree, node->pair_key);
    case N_ASSIGN:
        for (const Node *target = node->targets; target; target = target->next)
            if (target->kind == N_INDEX && may_be_new_event(tree, target->key))
                return true;
        return false;
    default: return false;
    }
}

/* rawset() stores under any key, and _ENV may give it without its name being in the text. */
bool overloads_are_unbounded(const Tree *tree)
{
    return tree->uses_env || (may_set_metatables(tree) && tree_global_named(tree, "rawset"));
}

bool overloads_may_be_built(const Tree *tree)
{
    return may_set_metatables(tree) && tree_find(tree->main, may_store_new_event, (void *)tree);
}
