/* Lua gives a line, a kind of operation and a type, and often a name. Of the operations on that
 * line, the one at fault is that whose operand fits all of these best. */
#include "script/errors/culprit.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *text_after(const char *text, const char *part)
{
    const char *found = text ? strstr(text, part) : NULL;
    return found ? found + strlen(part) : NULL;
}

static int type_named(lua_State *L, const char *text)
{
    if (!text)
        return LUA_TNONE;
    for (int type = LUA_TNIL; type < LUA_NUMTYPES; type++)
        if (text_starts_with(text, lua_typename(L, type)))
            return type;
    return text_starts_with(text, "no value") ? LUA_TNIL
           : text_starts_with(text, "box")    ? LUA_TTABLE
                                              : LUA_TNONE;
}

static Phrase quoted_name(const char *text)
{
    const char *start = text_after(text, "'");
    Phrase name = {{0}};
    if (start && *start != '?')
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(start, "'"), start);
    return call_frame_authors_name(name.text);
}

static Fault read_comparison(lua_State *L, const char *text)
{
    int first = type_named(L, text_starts_with(text, "two ") ? text_after(text, "two ") : text);
    int second = strstr(text, " with ") ? type_named(L, text_after(text, " with ")) : first;
    bool second_is_odd = first == LUA_TNUMBER || second == LUA_TNIL ||
                         (first == LUA_TSTRING && second != LUA_TNUMBER);
    return (Fault){FAULT_COMPARE, second_is_odd ? second : first,
                   .other_type = second_is_odd ? first : second};
}

static Fault read_attempt(lua_State *L, const char *text)
{
    static const struct {
        const char *words;
        FaultKind kind;
    } attempts[] = {
        {"index a ", FAULT_INDEX},
        {"call a ", FAULT_CALL},
        {"perform arithmetic on a ", FAULT_ARITHMETIC},
        {"perform bitwise operation on a ", FAULT_ARITHMETIC},
        {"concatenate a ", FAULT_JOIN},
        {"get length of a ", FAULT_LENGTH},
    };
    if (text_starts_with(text, "compare "))
        return read_comparison(L, text_after(text, "compare "));
    if (strstr(text, "' with a '")) /* from a string's metamethod */
        return (Fault){FAULT_ARITHMETIC, .type = LUA_TNONE};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        if (!text_starts_with(text, attempts[i].words))
            continue;
        Fault fault = {attempts[i].kind,
                       .type = type_named(L, text_after(text, attempts[i].words))};
        const char *operand = text_after(text, "(operand ");
        fault.position = operand ? (int)strtol(operand, NULL, 10) : 0;
        if (strstr(text, "for iterator"))
            fault.kind = FAULT_ITERATOR;
        else if (!strstr(text, "(constant ") && !strstr(text, "(metamethod ") &&
                 !strstr(text, "'integer index'"))
            fault.name = quoted_name(text);
        if (strstr(text, "'" LANG_LIST_NAME
                         "'")) /* It comes from a loop over all() that is written in line. */
            return (Fault){FAULT_ARGUMENT, fault.type, LUA_TTABLE, 1, .name = {"all"}};
        return fault;
    }
    return (Fault){.kind = FAULT_NONE};
}

Fault culprit_read_error(lua_State *L, const char *text, bool in_runtime)
{
    Fault fault = {.kind = FAULT_NONE};
    if (text_starts_with(text, "attempt to "))
        fault = read_attempt(L, text_after(text, "attempt to "));
    if (in_runtime && fault.kind != FAULT_NONE) {
        bool calls = fault.kind == FAULT_CALL;
        return (Fault){FAULT_ARGUMENT, fault.type, calls ? LUA_TFUNCTION : LUA_TTABLE, 1 + calls,
                       .name = {""}};
    }
    if (text_starts_with(text, "bad argument #") && strstr(text, " expected, got "))
        return (Fault){FAULT_ARGUMENT, type_named(L, text_after(text, " got ")),
                       type_named(L, text_after(text, "' (")),
                       (int)strtol(text_after(text, "#"), NULL, 10), .name = quoted_name(text)};
    if (strstr(text, " needs a table first, not a "))
        return (Fault){FAULT_ARGUMENT, type_named(L, text_after(text, ", not a ")), LUA_TTABLE,
                       .position = 1};
    if (text_starts_with(text, "'for' ") || text_starts_with(text, "bad 'for' "))
        return (Fault){strstr(text, "number") ? FAULT_BOUND : FAULT_NONE, .type = LUA_TNONE};
    if (strcmp(text, "table index is nil") == 0 || strcmp(text, "index is nil") == 0)
        return (Fault){FAULT_KEY, .type = LUA_TNIL};
    return fault;
}

typedef struct {
    const Fault *wanted;
    CallFrame *frame;
    const Node *operation, *culprit;
    int type, score;
    bool is_tied;
} CulpritSearch;

enum { FITS_NAME = 16, FITS_VALUE = 8, FITS_POSITION = 4, FITS_SITE = 2, FITS_LINE = 1 };

/* Whether the value on top of the stack is one that would cause this fault. */
static bool could_cause_fault(lua_State *L, const Fault *fault, int type)
{
    if (fault->type != LUA_TNONE && type != fault->type)
        return false;
    if (fault->kind == FAULT_ARITHMETIC || fault->kind == FAULT_BOUND)
        return !arg_is_number(L, -1) || (type == LUA_TSTRING && fault->kind == FAULT_BOUND);
    return fault->type != LUA_TNONE;
}

static int peek_method(CallFrame *frame, const Node *method)
{
    if (call_frame_peek(frame, method->object) == LUA_TNONE)
        return LUA_TNONE;
    lua_pushstring(frame->L, method->name->text);
    int type = call_frame_peek_field(frame->L);
    return type == LUA_TNONE && call_frame_type(frame, method->object) == LUA_TSTRING ? LUA_TNIL
                                                                                      : type;
}

/* Whether the node's value may have any type. Arithmetic that did not fail gives a number. */
static bool could_be_anything(const Node *node)
{
    return node_is_multiple(node) || node->kind == N_NAME || node->kind == N_FIELD ||
           node->kind == N_INDEX || (node->kind == N_BINARY && node->op < T_PLUS);
}

static void consider(CulpritSearch *search, const Node *operation, const Node *operand,
                     int position)
{
    const Fault *fault = search->wanted;
    CallFrame *frame = search->frame;
    const Node *culprit = operand ? node_without_brackets(operand) : NULL;
    int top = lua_gettop(frame->L);
    int type = !culprit               ? LUA_TNIL
               : culprit == operation ? peek_method(frame, culprit)
                                      : call_frame_peek(frame, culprit);
    bool fits = type != LUA_TNONE ? could_cause_fault(frame->L, fault, type)
                                  : could_be_anything(culprit) || fault->type == LUA_TNUMBER ||
                                        (culprit->kind == N_CONCAT && fault->type == LUA_TSTRING);
    lua_settop(frame->L, top);
    const Node *named = fault->kind == FAULT_ARGUMENT ? operation->callee : culprit;
    SourceRange site = site_source_range(frame->site);
    int score = 1 + FITS_NAME * (fault->name.text[0] && node_is_named(named, fault->name.text)) +
                FITS_VALUE * (type != LUA_TNONE) + FITS_POSITION * (position == fault->position) +
                FITS_SITE * (site.size && site.offset == operation->mark.offset) +
                FITS_LINE * call_frame_is_on_line(frame, operation);
    if (!fits || score < search->score)
        return;
    search->is_tied = score == search->score;
    if (!search->is_tied)
        *search = (CulpritSearch){fault, frame, operation, culprit, type, score, false};
}

static void consider_list(CulpritSearch *search, const Node *operation, const Node *list)
{
    for (int position = 1; list; list = list->next)
        consider(search, operation, list, position++);
}

static void consider_operands(CulpritSearch *search, const Node *operation)
{
    consider(search, operation, operation->lhs, 1);
    if (operation->rhs)
        consider(search, operation, operation->rhs, 2);
}

static bool is_calculation(const Node *node)
{
    bool operates = node->kind == N_UNARY || node->kind == N_BINARY || node->kind == N_COMPOUND;
    return operates && ((node->op >= T_PLUS && node->op < T_CONCAT) || node->op == T_TILDE);
}

/* A built-in that is written in Lua is known by its name alone. */
static bool may_be_built_in(const CulpritSearch *search, const Node *call)
{
    CallFrame *frame = search->frame;
    call_frame_peek(frame, call->callee);
    bool is_c = lua_iscfunction(frame->L, -1);
    lua_pop(frame->L, 1);
    return is_c || node_is_named(call->callee, "all") || node_is_named(call->callee, "foreach");
}

static void visit(const Node *node, void *user)
{
    CulpritSearch *search = user;
    FaultKind kind = search->wanted->kind;
    NodeKind is = node->kind;
    if ((kind == FAULT_INDEX && (is == N_FIELD || is == N_INDEX || is == N_METHOD)) ||
        (kind == FAULT_CALL && is == N_CALL) ||
        (kind == FAULT_KEY && is == N_PAIR && node->pair_key) ||
        (kind == FAULT_LENGTH && is == N_UNARY && node->op == T_HASH)) {
        consider(search, node, node->children[0], 1);
    } else if (kind == FAULT_CALL && is == N_METHOD) {
        consider(search, node, node, 1);
    } else if ((kind == FAULT_ARITHMETIC && is_calculation(node)) ||
               (kind == FAULT_COMPARE && node_is_comparison(node) && node->op >= T_LESS) ||
               (kind == FAULT_JOIN && is == N_COMPOUND && node->op == T_CONCAT)) {
        consider_operands(search, node);
    } else if (kind == FAULT_JOIN && is == N_CONCAT) {
        consider_list(search, node, node->parts);
    } else if (kind == FAULT_BOUND && is == N_FOR) {
        consider_list(search, node, node->bounds);
    } else if ((kind == FAULT_ITERATOR && is == N_FOR_IN)) {
        consider(search, node, node->values, 1);
    } else if (kind == FAULT_KEY && (is == N_ASSIGN || is == N_COMPOUND)) {
        for (const Node *target = node->targets; target; target = target->next)
            if (target->kind == N_INDEX)
                consider(search, target, target->key, 1);
    } else if (kind == FAULT_ARGUMENT && is == N_CALL && may_be_built_in(search, node)) {
        consider(search, node, node_at(node->arguments, search->wanted->position - 1), 0);
    }
}

bool culprit_find(Fault *fault, CallFrame *frame)
{
    assert(fault->kind != FAULT_NONE);
    CulpritSearch search = {fault, frame, .score = 0};
    call_frame_each_node(frame, visit, &search);
    bool is_sure = !search.is_tied || search.score > FITS_VALUE;
    if (!search.operation || !is_sure ||
        (search.type == LUA_TNONE && fault->type == LUA_TNONE && fault->kind != FAULT_BOUND))
        return false;
    fault->operation = search.operation;
    fault->culprit = search.culprit;
    fault->type = search.type != LUA_TNONE ? search.type : fault->type;
    return true;
}
