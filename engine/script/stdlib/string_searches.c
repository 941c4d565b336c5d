#include <string.h>

#include "script/stdlib/library.h"
#include "script/stdlib/pattern.h"

enum { TEXT = 1, PATTERN, REPLACEMENT };

typedef struct {
    const char *start, *end;
} Match;

/* A search that goes on from one match to the next. */
typedef struct {
    Matcher matcher;
    const char *from; /* NULL when there is nowhere left to look */
    const char *last_end;
    bool anchored;
} StringSearch;

static void begin_search(lua_State *L, StringSearch *search)
{
    size_t text_size, pattern_size;
    Matcher *matcher = &search->matcher;
    matcher->L = L;
    matcher->text = luaL_checklstring(L, TEXT, &text_size);
    matcher->text_end = matcher->text + text_size;
    matcher->pattern = luaL_checklstring(L, PATTERN, &pattern_size);
    matcher->pattern_end = matcher->pattern + pattern_size;
    search->from = matcher->text;
    search->last_end = NULL;
    search->anchored = false;
}

static void take_anchor(StringSearch *search)
{
    search->anchored = *search->matcher.pattern == '^';
    search->matcher.pattern += search->anchored;
}

/* The third argument says where to start, counting from the end if it is negative. */
static void take_start(lua_State *L, StringSearch *search)
{
    lua_Integer size = search->matcher.text_end - search->matcher.text;
    lua_Integer first = luaL_optinteger(L, 3, 1);
    if (first > size + 1)
        search->from = NULL;
    else if (first != 0 && first >= -size)
        search->from += first > 0 ? first - 1 : size + first;
}

static bool next_match(StringSearch *search, Match *match)
{
    for (const char *at = search->from; at; at++) {
        const char *end = pattern_match(&search->matcher, at);
        if (end && end != search->last_end) {
            *match = (Match){at, end};
            search->last_end = end;
            search->from = search->anchored ? NULL : end;
            return true;
        }
        if (search->anchored || at == search->matcher.text_end)
            break;
    }
    search->from = NULL;
    return false;
}

/* A pattern without captures has the whole match as its first. */
static void push_capture(const Matcher *matcher, Match match, int index)
{
    lua_State *L = matcher->L;
    const Capture *capture = &matcher->captures[index];
    if (index >= max_int(matcher->capture_count, 1))
        luaL_error(L, "invalid capture index %%%d in replacement string", index + 1);
    else if (matcher->capture_count == 0)
        lua_pushlstring(L, match.start, (size_t)(match.end - match.start));
    else if (matcher->unclosed >> index & 1)
        luaL_error(L, "unfinished capture");
    else if (capture->is_position)
        lua_pushinteger(L, capture->start - matcher->text + 1);
    else
        lua_pushlstring(L, capture->start, capture->size);
}

static int push_captures(const Matcher *matcher, Match match, int at_least)
{
    int count = max_int(matcher->capture_count, at_least);
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, match, i);
    return count;
}

static bool is_literal(const Matcher *matcher)
{
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return false;
    return true;
}

static bool next_literal(StringSearch *search, Match *match)
{
    Matcher *matcher = &search->matcher;
    ptrdiff_t size = matcher->pattern_end - matcher->pattern;
    matcher->capture_count = 0;
    for (const char *at = search->from; at && matcher->text_end - at >= size; at++) {
        if (size > 0)
            at = memchr(at, *matcher->pattern, (size_t)(matcher->text_end - at - size + 1));
        if (!at)
            break;
        if (memcmp(at, matcher->pattern, (size_t)size) == 0) {
            *match = (Match){at, at + size};
            return true;
        }
        script_poll_overdue(matcher->L);
    }
    return false;
}

static int push_no_match(lua_State *L)
{
    lua_pushnil(L);
    return 1;
}

static int string_find(lua_State *L)
{
    StringSearch search;
    Match match;
    begin_search(L, &search);
    take_start(L, &search);
    bool literal = lua_toboolean(L, 4) || is_literal(&search.matcher);
    if (!literal)
        take_anchor(&search);
    if (!(literal ? next_literal : next_match)(&search, &match))
        return push_no_match(L);
    lua_pushinteger(L, match.start - search.matcher.text + 1);
    lua_pushinteger(L, match.end - search.matcher.text);
    return 2 + push_captures(&search.matcher, match, 0);
}

static int string_match(lua_State *L)
{
    StringSearch search;
    Match match;
    begin_search(L, &search);
    take_start(L, &search);
    take_anchor(&search);
    return next_match(&search, &match) ? push_captures(&search.matcher, match, 1)
                                       : push_no_match(L);
}

/* Upvalues: the text and the pattern, to keep them alive, and the search. */
static int step_gmatch(lua_State *L)
{
    StringSearch *search = lua_touserdata(L, lua_upvalueindex(3));
    Match match;
    search->matcher.L = L;
    return next_match(search, &match) ? push_captures(&search->matcher, match, 1) : 0;
}

static int string_gmatch(lua_State *L)
{
    StringSearch search = {0};
    begin_search(L, &search);
    take_start(L, &search);
    lua_settop(L, PATTERN);
    *(StringSearch *)lua_newuserdatauv(L, sizeof search, 0) = search;
    lua_pushcclosure(L, step_gmatch, 3);
    return 1;
}

static void add_match(luaL_Buffer *out, Match match)
{
    luaL_addlstring(out, match.start, (size_t)(match.end - match.start));
}

static void add_template(luaL_Buffer *out, const Matcher *matcher, Match match)
{
    size_t size;
    const char *at = lua_tolstring(matcher->L, REPLACEMENT, &size), *end = at + size;
    for (; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            add_match(out, match);
        } else if (*at >= '1' && *at <= '9') {
            push_capture(matcher, match, *at - '1');
            luaL_addvalue(out);
            script_poll_overdue(matcher->L);
        } else {
            luaL_error(matcher->L, "invalid use of '%%' in replacement string");
        }
    }
}

/* Returns false if the match stays as it was. */
static bool add_replacement(luaL_Buffer *out, const Matcher *matcher, Match match)
{
    lua_State *L = matcher->L;
    if (lua_isstring(L, REPLACEMENT)) {
        add_template(out, matcher, match);
        return true;
    }
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, match, 0);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, match, 1), 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        add_match(out, match);
        return false;
    }
    if (!lua_isstring(L, -1))
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    luaL_addvalue(out);
    return true;
}

static int string_gsub(lua_State *L)
{
    StringSearch search;
    begin_search(L, &search);
    take_anchor(&search);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    if (!lua_isstring(L, REPLACEMENT) && !lua_istable(L, REPLACEMENT) &&
        !lua_isfunction(L, REPLACEMENT))
        luaL_typeerror(L, REPLACEMENT, "string/function/table");
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    const char *copied = search.matcher.text;
    bool changed = false;
    for (Match match; count < most && next_match(&search, &match); count++) {
        add_match(&out, (Match){copied, match.start});
        changed |= add_replacement(&out, &search.matcher, match);
        copied = match.end;
    }
    if (changed) {
        add_match(&out, (Match){copied, search.matcher.text_end});
        luaL_pushresult(&out);
    } else {
        lua_pushvalue(L, TEXT);
    }
    lua_pushinteger(L, count);
    return 2;
}

void stdlib_replace_string_searches(lua_State *L)
{
    static const luaL_Reg ours[] = {
        {"find", string_find},
        {"match", string_match},
        {"gmatch", string_gmatch},
        {"gsub", string_gsub},
        {NULL, NULL},
    };
    luaL_setfuncs(L, ours, 0);
}
