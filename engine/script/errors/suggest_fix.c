/* Why a value is what it is, and so what would mend it. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "script/errors/culprit.h"

enum { FIELDS_LISTED = 6, MOST_PARENTS = 8 };

const char *phrase_of_type(int type)
{
    switch (type) {
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return "a boolean (true or false)";
    case LUA_TNUMBER: return "a number";
    case LUA_TSTRING: return "a string";
    case LUA_TTABLE: return "a table";
    case LUA_TFUNCTION: return "a function";
    case LUA_TTHREAD: return "a coroutine";
    default: return "not a number";
    }
}

bool culprit_is_built_in(lua_State *L, const char *name)
{
    static const char *const calls[] = {
#define CALL(name, function, carts, parameters, results, summary, example) #name,
#define CALL_ELSEWHERE(name, carts, parameters, results, summary, example) #name,
#define GROUP(title)
#include "script/api/calls.def"
    };
    static const char *const of_lua[] = {"string", "table",  "math",  "utf8",    "coroutine",
                                         "error",  "xpcall", "pcall", "tonumber"};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(calls[i], name) == 0)
            return true;
    for (size_t i = 0; i < COUNT_OF(of_lua) && !is_pico8(L); i++)
        if (strcmp(of_lua[i], name) == 0)
            return true;
    return false;
}

typedef struct {
    CallFrame *caller;
    const Node *found;
} CallSearch;

/* The function that was called is on top of the stack. */
static void note_call(const Node *node, void *user)
{
    CallSearch *search = user;
    lua_State *L = search->caller->L;
    if (node->kind != N_CALL && node->kind != N_METHOD)
        return;
    call_frame_peek(search->caller, node->callee);
    if (node->kind == N_METHOD) {
        lua_pushstring(L, node->name->text);
        call_frame_peek_field(L);
    }
    if (lua_rawequal(L, -1, -2) &&
        (!search->found || (node->kind == N_CALL && search->found->kind == N_METHOD)))
        search->found = node;
    lua_pop(L, 1);
}

const Node *call_frame_call_between(CallFrame *caller, CallFrame *frame)
{
    if (!caller)
        return NULL;
    CallSearch search = {caller, NULL};
    lua_Debug call = frame->call;
    lua_getinfo(frame->thread, "f", &call);
    lua_xmove(frame->thread, frame->L, 1);
    call_frame_each_node(caller, note_call, &search);
    lua_pop(frame->L, 1);
    return search.found;
}

static bool is_wanted(lua_State *L, const Fault *fault)
{
    if (fault->kind == FAULT_CALL || fault->other_type == LUA_TFUNCTION)
        return lua_type(L, -1) == LUA_TFUNCTION || lua_istable(L, -1);
    return !lua_iscfunction(L, -1);
}

/* Offers the names in the table on top of the stack, and those that it inherits. Pops it. */
static void offer_fields(lua_State *L, const Fault *fault, Guess *guess)
{
    for (int parents = 0; parents < MOST_PARENTS; parents++) {
        for (lua_pushnil(L); lua_istable(L, -2) && lua_next(L, -2); lua_pop(L, 1))
            if (lua_type(L, -2) == LUA_TSTRING && is_wanted(L, fault))
                spelling_offer(guess, lua_tostring(L, -2), !lua_iscfunction(L, -1));
        lua_pop(L, !lua_istable(L, -1));
        if (luaL_getmetafield(L, -1, "__index") == LUA_TNIL)
            break;
        lua_remove(L, -2);
    }
    lua_pop(L, 1);
}

/* Lists the first few field names, in alphabetical order, of the table on top of the stack. */
static void list_fields(lua_State *L, Buffer *out)
{
    const char *last = "";
    for (int count = 0; count <= FIELDS_LISTED; count++) {
        const char *next = NULL;
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
            next = strcmp(key, last) > 0 && strlen(key) < 20 && (!next || strcmp(key, next) < 0)
                       ? key
                       : next;
        }
        if (!next)
            return;
        buffer_printf(out, "%s%s", count ? ", " : "",
                      count < FIELDS_LISTED ? phrase_of_name(next, context_of(L)->dialect).text
                                            : "...");
        last = next;
    }
}

static bool suggest(const Guess *guess, CallFrame *frame, KabeMessage *message)
{
    if (guess->best[0])
        message_set_fix(message, "Check the spelling: did you mean '%s'?",
                        phrase_of_name(guess->best, frame->tree.dialect).text);
    return guess->best[0];
}

static void advise_on_field(const Fault *fault, CallFrame *frame, KabeMessage *message)
{
    lua_State *L = frame->L;
    const Node *field = fault->culprit;
    Phrase owner = node_text(&frame->tree, field->object);
    Phrase name = phrase_of_name(field->name->text, frame->tree.dialect);
    Guess guess = {.typed = field->name->text};
    int type = call_frame_peek(frame, field->object);
    lua_pushvalue(L, -1);
    offer_fields(L, fault, &guess);
    if (spelling_is_among(name.text, " length len size ") && !guess.best[0]) {
        message_set_fix(message,
                        "'%s' has no '%s'. For the length of a list or a string, write #%s",
                        owner.text, name.text, owner.text);
    } else if (spelling_is_among(name.text, " push append add insert ") &&
               fault->kind == FAULT_CALL) {
        message_set_fix(message, "To put an item in a list, write add(%s, item).", owner.text);
    } else if (fault->kind == FAULT_CALL && !guess.best[0] &&
               spelling_foreign_method_advice(name.text)) {
        message_set_fix(message, "%s", spelling_foreign_method_advice(name.text));
    } else if (type == LUA_TSTRING && is_pico8(L)) {
        message_set_fix(message,
                        "'%s' is a string, and in a .p8 cart those have no methods. Use calls such "
                        "as sub(%s, 1, 2).",
                        owner.text, owner.text);
    } else if (!suggest(&guess, frame, message)) {
        Buffer fields = {0};
        if (type == LUA_TTABLE)
            list_fields(L, &fields);
        if (fields.size)
            message_set_fix(message, "'%s' has no '%s' (it has %s). Give it one where it is made.",
                            owner.text, name.text, buffer_text(&fields));
        else
            message_set_fix(message, "'%s' has no '%s'. Give it one where it is made.", owner.text,
                            name.text);
        buffer_free(&fields);
    }
}

static void advise_on_item(const Fault *fault, CallFrame *frame, KabeMessage *message)
{
    lua_State *L = frame->L;
    const Node *item = fault->culprit;
    Phrase list = node_text(&frame->tree, item->object), key = node_text(&frame->tree, item->key);
    bool is_table = call_frame_peek(frame, item->object) == LUA_TTABLE;
    int type = call_frame_peek(frame, item->key), count = is_table ? (int)lua_rawlen(L, -2) : 0;
    double place = lua_tonumber(L, -1);
    const char *shown =
        type == LUA_TNUMBER || type == LUA_TSTRING ? script_push_text(L, -1, NULL) : NULL;
    if (type == LUA_TNIL)
        message_set_fix(message,
                        "'%s', between the square brackets, is nil too. Give it a value first.",
                        key.text);
    else if (!shown || !is_table)
        message_set_fix(message, "'%s' has nothing at [%s]. Put something there first.", list.text,
                        key.text);
    else if (type == LUA_TSTRING)
        message_set_fix(message, "'%s' has nothing at [\"%s\"]. Put something there first.",
                        list.text, phrase_of_name(shown, frame->tree.dialect).text);
    else if (count == 0)
        message_set_fix(message, "'%s' has nothing at [%s]. Put something there first.", list.text,
                        shown);
    else if (place == 0)
        message_set_fix(message, "This asks for item 0, but lists start at 1.");
    else if (place > 0 && place < count + 1 && place != (int)place)
        message_set_fix(message,
                        "This asks for item %s, which is not a whole number. flr() rounds it down.",
                        shown);
    else if (count == 1)
        message_set_fix(message, "This asks for item %s, but '%s' has 1 item.", shown, list.text);
    else
        message_set_fix(message, "This asks for item %s, but '%s' has %d items.", shown, list.text,
                        count);
}

static void advise_on_global(const Fault *fault, CallFrame *frame, KabeMessage *message)
{
    const Tree *tree = &frame->tree;
    const Node *name = fault->culprit;
    Assignment first = tree_find_assignment(tree, name->variable, false);
    Guess guess = {.typed = node_last_name(name)};
    lua_pushglobaltable(frame->L);
    offer_fields(frame->L, fault, &guess);
    bool feeds_itself = first.value && first.value->start <= name->start &&
                        name->end <= first.value->end && first.value->kind != N_FUNCTION;
    if (first.target && !feeds_itself) {
        Phrase where = phrase_of_line(tree->source, first.target->start, message->file);
        if (first.target->start > name->start &&
            tree_enclosing_function(tree, first.target) == tree_enclosing_function(tree, name))
            message_set_fix(
                message,
                "It gets its value on %s, which has not run yet. Move that above this line.",
                where.text);
        else
            message_set_fix(message,
                            "It is set on %s. Has that line run yet, and did it give a value?",
                            where.text);
    } else if (!hint_unset_global(tree, name, &guess, message)) {
        bool wants_table = fault->kind == FAULT_INDEX || fault->kind == FAULT_LENGTH ||
                           fault->other_type == LUA_TTABLE;
        if (fault->kind == FAULT_CALL || fault->other_type == LUA_TFUNCTION)
            message_set_fix(message,
                            "No function has that name. Make one, or see the list in 'kabe help'.");
        else
            message_set_fix(message, "Give it a value before this runs, as in: %s = %s",
                            node_text(tree, name).text, wants_table ? "{}" : "0");
    }
}

static int parameter_place(const Node *function, const Variable *variable)
{
    int place = 0;
    for (const Node *parameter = function->parameters; parameter;
         parameter = parameter->next, place++)
        if (parameter->variable == variable)
            return place;
    return -1;
}

static void advise_on_parameter(const Fault *fault, CallFrame *frame, CallFrame *caller,
                                KabeMessage *message)
{
    const Variable *variable = fault->culprit->variable;
    const Node *call = call_frame_call_between(caller, frame);
    Phrase name = node_text(&frame->tree, fault->culprit);
    if (!call) {
        message_set_fix(
            message,
            node_is_named(fault->culprit, "self")
                ? "'%s' comes from the call, which needs a colon: player:move(), not player.move()."
                : "'%s' comes from the call to this function. Look at what that passes.",
            name.text);
        return;
    }
    Phrase where = phrase_of_line(caller->tree.source, call->start, message->file);
    int place = parameter_place(variable->function, variable) - (call->kind == N_METHOD);
    const Node *argument = place < 0 ? call->object : node_at(call->arguments, place);
    if (place < 0 && !node_is_named(fault->culprit, "self"))
        message_set_fix(message,
                        "The call on %s has a colon, which passes '%s' as '%s'. Try a dot there.",
                        where.text, node_text(&caller->tree, argument).text, name.text);
    else if (argument)
        message_set_fix(message, "The call on %s passes '%s' as '%s'.", where.text,
                        node_text(&caller->tree, argument).text, name.text);
    else
        message_set_fix(message, "The call on %s passes no value for '%s'. Add one there.",
                        where.text, name.text);
}

static void advise_on_local(const Fault *fault, CallFrame *frame, CallFrame *caller,
                            KabeMessage *message)
{
    const Tree *tree = &frame->tree;
    const Variable *variable = fault->culprit->variable;
    Assignment first = tree_find_assignment(tree, variable, false);
    if (parameter_place(variable->function, variable) >= 0 && !variable->is_given_value) {
        advise_on_parameter(fault, frame, caller, message);
    } else if (first.target && first.target->start == variable->first_use &&
               !variable->is_given_value && first.value) {
        message_set_fix(message, "It got that from '%s' on %s.", node_text(tree, first.value).text,
                        phrase_of_line(tree->source, first.target->start, message->file).text);
    } else {
        message_set_fix(message,
                        "It is made on %s. Make sure it has the right value before this line.",
                        phrase_of_line(tree->source, variable->first_use, message->file).text);
    }
}

/* Advises on a value that is not nil but has the wrong type. Returns false if it has nothing to
 * say. */
static bool advise_on_type(const Fault *fault, CallFrame *frame, KabeMessage *message)
{
    Phrase text = node_text(&frame->tree, fault->culprit);
    bool wants_number = fault->kind == FAULT_ARITHMETIC || fault->kind == FAULT_BOUND ||
                        fault->kind == FAULT_COMPARE;
    bool is_variable = fault->culprit->kind == N_NAME && fault->culprit->variable->is_global &&
                       fault->culprit->variable->assigned &&
                       culprit_is_built_in(frame->L, text.text);
    const char *field = fault->kind == FAULT_INDEX ? node_last_name(fault->operation) : NULL;
    if (field && fault->type != LUA_TNIL && spelling_foreign_method_advice(field))
        message_set_fix(message, "%s", spelling_foreign_method_advice(field));
    else if (fault->type == LUA_TFUNCTION && is_variable)
        message_set_fix(message,
                        "'%s' is a built-in until you give it a value. Set it first (%s = 0), or "
                        "choose another name.",
                        text.text, text.text);
    else if (fault->type == LUA_TFUNCTION)
        message_set_fix(message, "To use what it gives back, call it: %s()", text.text);
    else if (fault->type == LUA_TTABLE && fault->kind == FAULT_ITERATOR)
        message_set_fix(message,
                        "Write all(%s) for its items, or pairs(%s) for its keys and values.",
                        text.text, text.text);
    else if (fault->type == LUA_TNUMBER && fault->kind == FAULT_ITERATOR)
        message_set_fix(message, "To count, write: for i = 1, %s do", text.text);
    else if (fault->type == LUA_TTABLE && fault->kind == FAULT_CALL)
        message_set_fix(message, "To pick an item of a table, use square brackets: %s[1]",
                        text.text);
    else if (fault->type == LUA_TTABLE && (wants_number || fault->kind == FAULT_JOIN))
        message_set_fix(message, "Pick a part of it, such as %s.x, or write #%s for its length.",
                        text.text, text.text);
    else if (fault->culprit->kind == N_STRING && fault->operation->op == T_PERCENT)
        message_set_fix(message,
                        "That is Python. Join text with two dots, as in: \"score \" .. score");
    else if (fault->type == LUA_TSTRING && wants_number)
        message_set_fix(message,
                        "Text is not a number, even if it has digits. tonum(%s) turns it into one.",
                        text.text);
    else if (fault->type == LUA_TBOOLEAN && fault->kind == FAULT_JOIN)
        message_set_fix(message, "Turn it into text first: tostr(%s)", text.text);
    else if (fault->culprit->kind == N_UNARY && fault->culprit->op == T_NOT)
        message_set_fix(message,
                        "'not' takes only what comes right after it. Use brackets: not (a < b)");
    else if (fault->type == LUA_TBOOLEAN && wants_number)
        message_set_fix(message, "Use an 'if' to choose between two numbers.");
    else if (fault->type == LUA_TNUMBER && fault->kind == FAULT_CALL)
        message_set_fix(message, "To multiply, write '*' before the bracket.");
    else
        return false;
    return true;
}

static void advise_on_source(const Fault *fault, CallFrame *frame, CallFrame *caller,
                             KabeMessage *message)
{
    const Node *culprit = fault->culprit;
    bool is_nil = fault->type == LUA_TNIL;
    if (culprit->kind == N_NAME && !culprit->variable->is_global)
        advise_on_local(fault, frame, caller, message);
    else if (culprit->kind == N_NAME && is_nil)
        advise_on_global(fault, frame, message);
    else if (is_nil && (culprit->kind == N_FIELD || culprit == fault->operation))
        advise_on_field(fault, frame, message);
    else if (is_nil && culprit->kind == N_INDEX)
        advise_on_item(fault, frame, message);
    else if (is_nil && (culprit->kind == N_CALL || culprit->kind == N_METHOD))
        message_set_fix(
            message,
            "That call gave nothing back. If the function is yours, does it reach a 'return'?");
    else
        message_set_fix(message, "Look for the line that made it %s.", phrase_of_type(fault->type));
}

void suggest_fix(const Fault *fault, CallFrame *frame, CallFrame *caller, KabeMessage *message)
{
    int top = lua_gettop(frame->L);
    const Node *culprit = fault->culprit;
    assert(culprit);
    bool from_colon = culprit->kind == N_NAME && fault->type == LUA_TTABLE &&
                      !culprit->variable->is_global &&
                      parameter_place(culprit->variable->function, culprit->variable) == 0 &&
                      !node_is_named(culprit, "self") && call_frame_call_between(caller, frame) &&
                      call_frame_call_between(caller, frame)->kind == N_METHOD;
    if (from_colon || !advise_on_type(fault, frame, message))
        advise_on_source(fault, frame, caller, message);
    lua_settop(frame->L, top);
}
