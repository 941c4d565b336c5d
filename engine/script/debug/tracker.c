#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/debug/eval.h"
#include "script/debug/inspect.h"
#include "script/debug/tools.h"

enum { SLOT_NONE, SLOT_FIELD, SLOT_UPVALUE, SLOT_LOCAL };
enum { GRAIN = 8, LEVELS_SEARCHED = 200 };

/* The registry keeps the slot's owner, and the value that was last seen, under these addresses. */
static const char OWNER, LAST_VALUE;

/* Slots */

KabeSlot slot_of_field(lua_State *L, int object, int key)
{
    KabeSlot slot = {.kind = SLOT_FIELD, .key_type = lua_type(L, key)};
    size_t size = slot.key_type == LUA_TSTRING ? lua_rawlen(L, key) : 0;
    if (!lua_istable(L, object) || slot.key_type > LUA_TSTRING || size >= sizeof slot.text)
        return (KabeSlot){0};
    slot.owner = script_object_birth(L, object);
    slot.index = slot.key_type == LUA_TSTRING ? (int)size : lua_toboolean(L, key);
    if (slot.key_type == LUA_TSTRING)
        memcpy(slot.text, lua_tostring(L, key), size);
    else
        slot.number = lua_tonumber(L, key);
    return slot;
}

KabeSlot slot_of_binding(lua_State *L, const ScopeBinding *binding)
{
    KabeSlot slot = {.kind = SLOT_UPVALUE, .index = binding->index};
    if (binding->kind == BOUND_UPVALUE) {
        slot.owner = script_object_birth(L, -1);
        return slot;
    }
    lua_State *thread = binding->scope.thread;
    slot.kind = SLOT_LOCAL;
    slot.owner = heap_birth(script_of(L)->heap, lua_getextraspace(thread));
    slot.depth = scope_depth_of(thread) - binding->scope.level;
    snprintf(slot.text, sizeof slot.text, "%s",
             lua_getlocal(thread, &binding->scope.call, binding->index));
    lua_pop(thread, 1);
    return slot;
}

/* Finding an object by its number. Those that wait to be searched lie on the stack. */

typedef struct {
    lua_State *L;
    uint8_t *seen; /* a bit for each grain of the heap */
    size_t extent;
    int waiting;
} ObjectSearch;

/* Pops a value. If it is a new object, it goes below the `kept` values on top of the stack. */
static void offer(ObjectSearch *search, int kept)
{
    lua_State *L = search->L;
    size_t at = (uintptr_t)lua_topointer(L, -1) - (uintptr_t)script_of(L)->heap;
    uint8_t bit = (uint8_t)(1 << at / GRAIN % 8);
    if (lua_type(L, -1) < LUA_TTABLE || at >= search->extent ||
        search->seen[at / GRAIN / 8] & bit || !lua_checkstack(L, LUA_MINSTACK)) {
        lua_pop(L, 1);
        return;
    }
    search->seen[at / GRAIN / 8] |= bit;
    search->waiting++;
    lua_insert(L, -kept - 1);
}

static void offer_contents_of_thread(ObjectSearch *search, lua_State *thread)
{
    lua_Debug call;
    for (int level = 0;
         level < LEVELS_SEARCHED && lua_checkstack(thread, 1) && lua_getstack(thread, level, &call);
         level++) {
        lua_getinfo(thread, "f", &call);
        /* Pushing on the running thread lengthens its innermost call, which has 255 slots at most.
         */
        int most = thread == search->L && level == 0 ? UINT8_MAX : INT32_MAX, n = 0;
        do {
            lua_xmove(thread, search->L, 1);
            offer(search, 1);
        } while (n < most && lua_getlocal(thread, &call, ++n));
    }
    if (!lua_getstack(thread, 0, &call) && lua_gettop(thread) > 0 && lua_checkstack(thread, 1)) {
        lua_pushvalue(thread, 1); /* the function of a coroutine that has not begun */
        lua_xmove(thread, search->L, 1);
        offer(search, 1);
    }
}

/* Of the object on top of the stack. */
static void offer_contents(ObjectSearch *search)
{
    lua_State *L = search->L;
    if (lua_getmetatable(L, -1))
        offer(search, 1);
    if (lua_istable(L, -1)) {
        for (lua_pushnil(L); lua_next(L, -2);) {
            offer(search, 2);
            lua_pushvalue(L, -1);
            offer(search, 2);
        }
    } else if (lua_isfunction(L, -1)) {
        for (int n = 1; lua_getupvalue(L, -1, n); n++)
            offer(search, 1);
    } else if (lua_isthread(L, -1) && lua_tothread(L, -1) != script_of(L)->main) {
        offer_contents_of_thread(search, lua_tothread(L, -1));
    }
}

/* Keeps the object in the registry, if the cart can reach it. */
static void find_owner(lua_State *L, uint32_t birth)
{
    size_t extent = heap_extent(script_of(L)->heap);
    ObjectSearch search = {L, calloc(extent / GRAIN / 8 + 1, 1), extent, 0};
    if (!search.seen)
        return;
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    offer(&search, 0);
    for (; search.waiting > 0 && script_object_birth(L, -1) != birth; search.waiting--) {
        offer_contents(&search);
        lua_pop(L, 1);
    }
    free(search.seen);
    if (search.waiting > 0) {
        lua_rawsetp(L, LUA_REGISTRYINDEX, &OWNER);
        lua_pop(L, search.waiting - 1);
    }
}

static bool push_owner(lua_State *L, Tracker *tracker)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &OWNER) != LUA_TNIL)
        return true;
    if (tracker->has_searched || heap_births(script_of(L)->heap) < tracker->slot.owner)
        return false;
    tracker->has_searched = true;
    find_owner(L, tracker->slot.owner);
    return lua_rawgetp(L, LUA_REGISTRYINDEX, &OWNER) != LUA_TNIL;
}

/* Reading the variable. Each function pushes its value if it exists. */

static bool push_local(lua_State *L, const KabeSlot *slot)
{
    lua_State *thread = lua_tothread(L, -1);
    int level = thread ? scope_depth_of(thread) - slot->depth : -1;
    lua_Debug call;
    if (level < 0 || !lua_getstack(thread, level, &call) || !lua_checkstack(thread, 1))
        return false;
    const char *name = lua_getlocal(thread, &call, slot->index);
    lua_xmove(thread, L, name != NULL);
    return name && strcmp(name, slot->text) == 0;
}

static bool push_field(lua_State *L, const KabeSlot *slot)
{
    if (!lua_istable(L, -1))
        return false;
    if (slot->key_type == LUA_TSTRING)
        lua_pushlstring(L, slot->text, (size_t)slot->index);
    else if (slot->key_type == LUA_TNUMBER)
        lua_pushnumber(L, slot->number);
    else
        lua_pushboolean(L, slot->index);
    lua_rawget(L, -2);
    return true;
}

static bool push_variable(lua_State *L, Tracker *tracker)
{
    const KabeSlot *slot = &tracker->slot;
    if (!push_owner(L, tracker))
        return false;
    if (slot->kind == SLOT_UPVALUE)
        return lua_getupvalue(L, -1, slot->index);
    return slot->kind == SLOT_LOCAL ? push_local(L, slot) : push_field(L, slot);
}

/* Looking */

/* NaN is not equal to itself. */
static bool is_same_value(lua_State *L)
{
    return lua_rawequal(L, -1, -2) || (!lua_rawequal(L, -1, -1) && !lua_rawequal(L, -2, -2));
}

/* The new value and then the old one are on top of the stack. */
static void note_change(lua_State *L, Tracker *tracker, int64_t position, bool is_by_hand)
{
    KabeChange *change = &tracker->change;
    change->position = position > 0 ? position : 1;
    change->is_by_hand = is_by_hand;
    change->is_new = !tracker->was_there;
    change->is_captured = change->is_new && tracker->slot.kind == SLOT_UPVALUE;
    inspect_describe(L, -1, change->before);
    inspect_describe(L, -2, change->after);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LAST_VALUE);
}

void tracker_look(lua_State *L, int64_t position, bool is_by_hand)
{
    Tracker *tracker = &tools_of(L)->tracker;
    int top = lua_gettop(L);
    bool is_there = push_variable(L, tracker);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LAST_VALUE);
    if (is_there && (!tracker->was_there || !is_same_value(L)))
        note_change(L, tracker, position, is_by_hand);
    tracker->was_there = is_there;
    lua_settop(L, top);
}

static int look_protected(lua_State *L)
{
    tracker_look(L, tools_of(L)->stepper.position, false);
    return 0;
}

void tracker_look_between_frames(Script *script)
{
    if (script->cart && script->status != KABE_INTERRUPTED)
        eval_aside(script, look_protected, NULL);
}

/* The value that a frame starts with is no change. */
void tracker_begin_frame(Script *script)
{
    Tracker *tracker = &script->context.tools->tracker;
    *tracker = (Tracker){.slot = tracker->slot};
    tracker_look_between_frames(script);
    KabeChange first = {0};
    memcpy(first.after, tracker->change.after, sizeof first.after);
    tracker->change = first;
}
