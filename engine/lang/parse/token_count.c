#include "lang/parse/tree.h"

static bool ends_value(TokenKind kind)
{
    return kind == T_NAME || kind == T_NUMBER || kind == T_STRING || kind == T_CLOSE_ROUND ||
           kind == T_CLOSE_SQUARE || kind == T_CLOSE_CURLY || kind == T_SEMICOLON || kind == T_END;
}

int token_count_for_pico8(const Tree *tree)
{
    static const bool is_free[T_DOTS + 1] = {
        [T_COMMA] = true,        [T_DOT] = true,         [T_COLON] = true,
        [T_SEMICOLON] = true,    [T_LABEL_MARK] = true,  [T_CLOSE_ROUND] = true,
        [T_CLOSE_SQUARE] = true, [T_CLOSE_CURLY] = true, [T_END] = true,
        [T_LOCAL] = true,
    };
    int count = 0;
    TokenKind before = T_EOF;
    for (const Token *token = (const Token *)tree->tokens.data; token->kind != T_EOF; token++) {
        bool is_sign = (token->kind == T_MINUS || token->kind == T_TILDE) && !ends_value(before) &&
                       token[1].kind == T_NUMBER && token[1].start == token->end;
        count += !is_free[token->kind] && !is_sign;
        before = token->kind;
    }
    return count;
}
