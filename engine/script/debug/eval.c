#include "script/debug/eval.h"

#include "base/charset.h"
#include "script/debug/tools.h"
#include "script/errors/report.h"

bool eval_aside(Script *script, lua_CFunction function, void *job)
{
    lua_State *L = script->main, *running = script->running;
    KabeStatus status = script->status;
    script->status = KABE_RUNNING;
    script->yield_barriers++;
    tools_step_aside(script, 1);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, job);
    bool has_raised = lua_pcall(L, 1, 0, 0) != LUA_OK;
    lua_pop(L, has_raised);
    tools_step_aside(script, -1);
    script->yield_barriers--;
    script->status = status;
    script->running = running;
    return !has_raised;
}

static bool load_line(lua_State *L, const char *prefix, const char *code, KabeMessage *error)
{
    Source source = {0};
    source_mark(&source, PROMPT_FILE, 0);
    buffer_printf(&source.text, "%s\n%s\n", prefix, code);
    bool loaded = chunk_load(L, &source, PROMPT_FILE, error);
    source_free(&source);
    return loaded;
}

static int push_showing_function(lua_State *L)
{
    script_load_runtime(L, "show.lua");
    lua_insert(L, -2);
    lua_pushcfunction(L, call_tostr);
    lua_pushcfunction(L, call_pairs);
    lua_pushcfunction(L, call_type);
    lua_pushcfunction(L, call_pack);
    return 5;
}

/* Runs the line on top of the stack, and pushes its first value, or all of them as text. */
static bool run_line(lua_State *L, const CallScope *scope, bool as_text, KabeMessage *error)
{
    CallScope *seen = scope_give_to_function(L, scope);
    lua_State *thread = lua_newthread(L);
    lua_insert(L, -2);
    int arguments = as_text ? push_showing_function(L) : 0, results;
    lua_xmove(L, thread, arguments + 1);
    int outcome = thread_resume(thread, NULL, arguments, &results);
    seen->thread = NULL; /* A function that the line has made may outlive the call. */
    if (outcome == LUA_YIELD) {
        message_fail(error, PROMPT_FILE, 1, "the prompt cannot wait for another frame");
    } else if (outcome != LUA_OK) {
        report_describe(thread, outcome, error);
    } else {
        lua_settop(thread, 1);
        lua_xmove(thread, L, 1);
    }
    return outcome == LUA_OK;
}

bool eval_push(lua_State *L, const CallScope *scope, const char *expression, KabeMessage *error)
{
    return load_line(L, "return", expression, error) && run_line(L, scope, false, error);
}

typedef struct {
    CallScope scope;
    const char *code;
    KabeEval result;
    Buffer *shown;
    bool holds;
    KabeMessage *error;
} Evaluation;

static int evaluate_line(lua_State *L)
{
    Evaluation *job = lua_touserdata(L, 1);
    bool is_expression = load_line(L, "return", job->code, job->error);
    if ((!is_expression && !load_line(L, "", job->code, job->error)) ||
        !run_line(L, &job->scope, true, job->error))
        return 0;
    size_t size = 0;
    const char *text = is_expression ? lua_tolstring(L, -1, &size) : "";
    if (is_pico8(L))
        p8scii_to_utf8(job->shown, text, size);
    else
        buffer_append(job->shown, text, size);
    job->result = is_expression ? KABE_EVAL_EXPRESSION : KABE_EVAL_STATEMENT;
    return 0;
}

static int evaluate_condition(lua_State *L)
{
    Evaluation *job = lua_touserdata(L, 1);
    if (eval_push(L, &job->scope, job->code, job->error)) {
        job->holds = lua_toboolean(L, -1);
        job->result = KABE_EVAL_EXPRESSION;
    }
    return 0;
}

static void evaluate(Script *script, lua_CFunction function, Evaluation *job)
{
    message_fail(job->error, PROMPT_FILE, 0, script->cart ? "out of memory" : "no cart is running");
    if (script->cart)
        eval_aside(script, function, job);
}

KabeEval script_eval(Script *script, int level, const char *code, Buffer *shown, KabeMessage *error)
{
    Evaluation job = {scope_at(script, level), code, .shown = shown, .error = error};
    evaluate(script, evaluate_line, &job);
    return job.result;
}

bool eval_condition(Script *script, const char *condition, bool *holds, KabeMessage *error)
{
    Evaluation job = {scope_at(script, 0), condition, .error = error};
    evaluate(script, evaluate_condition, &job);
    *holds = job.holds;
    return job.result != KABE_EVAL_FAILED;
}
