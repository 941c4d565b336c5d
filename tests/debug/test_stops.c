/* The debugger of kabe_debug.h. Each test runs in both dialects, with and without polling. Lines
 * count from the start of the code, in a .p8 cart too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

static Dialect dialect;
static bool polls;
static Play *play;
static Buffer text;

static const char *never_overdue(void *user)
{
    (void)user;
    return NULL;
}

static int header_lines(void)
{
    return dialect == DIALECT_PICO8 ? 3 : 0;
}

static void start(const char *code)
{
    play = play_create_with((KabeHost){.overdue = never_overdue}, &(KabeOptions){.polls = polls});
    assert_true(kabe_debug_attach(play->kabe, KABE_DEBUGGER_ON));
    assert_true(play_load_code(play, dialect, code));
}

static int finish(void **state)
{
    (void)state;
    play_destroy(play);
    buffer_free(&text);
    return 0;
}

static void break_at(int line, const char *condition)
{
    KabeBreakpoint breakpoint = {dialect == DIALECT_PICO8 ? "test.p8" : "./test.lua",
                                 line + header_lines(), condition};
    assert_true(kabe_debug_set_breakpoints(play->kabe, &breakpoint, line > 0));
}

/* Returns the line of the next stop, or 0 if there is none within a few frames. */
static int move(KabeMove how)
{
    kabe_debug_move(play->kabe, how);
    KabeStatus status = KABE_RUNNING;
    for (int i = 0; i < 4 && status == KABE_RUNNING; i++)
        status = kabe_step(play->kabe, NULL);
    KabeCall call;
    return status == KABE_STOPPED && kabe_debug_call(play->kabe, 0, &call)
               ? call.line - header_lines()
               : 0;
}

static const char *lines_of(KabeMove how, int count)
{
    buffer_truncate(&text, 0);
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "%s%d", i ? " " : "", move(how));
    return buffer_text(&text);
}

static const char *calls(void)
{
    buffer_truncate(&text, 0);
    KabeCall call;
    for (int level = 0; kabe_debug_call(play->kabe, level, &call); level++)
        buffer_printf(&text, "%s:%d%s ", call.function, call.line - header_lines(),
                      call.in_coroutine ? "*" : "");
    return buffer_text(&text);
}

static KabeSlot last_slot;

static int write_variable(void *depth, const KabeVariable *variable)
{
    buffer_printf(&text, "%.*s%s=%s ", variable->depth, ">>>>", variable->name, variable->value);
    last_slot = variable->slot;
    return variable->depth < *(int *)depth ? variable->field_count : 0;
}

static const char *variables(int level, KabeVariables which, int depth)
{
    buffer_truncate(&text, 0);
    kabe_debug_variables(play->kabe, level, which, (KabeVisitor){write_variable, &depth});
    return buffer_text(&text);
}

static const char *watch(const char *expression)
{
    KabeMessage error;
    buffer_truncate(&text, 0);
    if (!kabe_debug_watch(play->kabe, 0, expression, (KabeVisitor){write_variable, &(int){0}},
                          &error))
        buffer_puts(&text, error.text);
    return buffer_text(&text);
}

static void assign(int level, const char *code)
{
    char *shown;
    KabeMessage error;
    assert_int_equal(kabe_debug_eval_in(play->kabe, level, code, &shown, &error),
                     KABE_EVAL_STATEMENT);
}

static const char game[] = "local gravity = 2\n"                         /* 1 */
                           "hero = {y = 0, bag = {'key'}}\n"             /* 2 */
                           "function fall(body, by)\n"                   /* 3 */
                           "  local speed = by * gravity\n"              /* 4 */
                           "  body.y += speed\n"                         /* 5 */
                           "  return speed\n"                            /* 6 */
                           "end\n"                                       /* 7 */
                           "function _update()\n"                        /* 8 */
                           "  -- two falls\n"                            /* 9 */
                           "  for i = 1, 2 do\n"                         /* 10 */
                           "    last = fall(hero,\n"                     /* 11 */
                           "                i)\n"                        /* 12 */
                           "  end\n"                                     /* 13 */
                           "  if hero.y > 0 then\n"                      /* 14 */
                           "    printh('y ' .. hero.y .. ' ' .. last)\n" /* 15 */
                           "  else\n"                                    /* 16 */
                           "    printh('never')\n"                       /* 17 */
                           "  end\n"                                     /* 18 */
                           "end\n"                                       /* 19 */
                           "function _draw()\n"                          /* 20 */
                           "  cls(1)\n"                                  /* 21 */
                           "  pset(0, 0, 8)\n"                           /* 22 */
                           "end\n";

static void test_a_stop_shows_calls_and_variables(void **state)
{
    (void)state;
    start(game);
    break_at(5, NULL);
    assert_int_equal(move(KABE_GO_ON), 5);
    assert_int_equal(kabe_debug_stop(play->kabe)->reason, KABE_STOP_BREAKPOINT);
    assert_string_equal(calls(), "fall:5 _update:11 ");
    assert_string_equal(variables(0, KABE_LOCALS, 0), "body={bag={…}, y=0} by=1 speed=2 ");
    assert_string_equal(variables(0, KABE_UPVALUES, 0), "gravity=2 ");
    assert_string_equal(variables(1, KABE_LOCALS, 0), "i=1 ");
    assert_string_equal(variables(1, KABE_TOP_LEVEL_LOCALS, 0), "gravity=2 ");
    assert_string_equal(variables(0, KABE_GLOBALS, 2),
                        "hero={bag={…}, y=0} >bag={\"key\"} >>[1]=\"key\" >y=0 ");
    assert_string_equal(watch("speed + by"), "speed + by=3 ");
    assert_string_equal(watch("fall"), "fall=function fall ");
    assert_contains(watch("nothing.x"), "nothing");
}

static void test_steps_follow_the_authors_lines(void **state)
{
    (void)state;
    start(game);
    break_at(9, NULL);
    assert_int_equal(move(KABE_GO_ON), 10);
    break_at(0, NULL);
    assert_string_equal(lines_of(KABE_STEP_OVER, 9), "11 10 11 10 14 15 21 22 10");
    assert_string_equal(lines_of(KABE_STEP_INTO, 6), "11 4 5 6 10 11");
    assert_int_equal(move(KABE_STEP_INTO), 4);
    assert_int_equal(move(KABE_STEP_OUT), 11);
    assert_string_equal(calls(), "_update:11 ");
    assert_int_equal(move(KABE_STEP_OUT), 21);
    assert_int_equal(move(KABE_GO_ON), 0);
}

static void test_breakpoints_stop_once_for_each_run_of_a_statement(void **state)
{
    (void)state;
    start(game);
    break_at(17, NULL);
    assert_int_equal(move(KABE_GO_ON), 0);
    break_at(12, NULL);
    assert_int_equal(move(KABE_GO_ON), 11);
    assert_int_equal(move(KABE_GO_ON), 11);
    assert_string_equal(watch("i"), "i=2 ");
    break_at(3, NULL);
    assert_int_equal(move(KABE_GO_ON), 4);
}

static void test_a_loop_on_one_line_stops_at_each_turn(void **state)
{
    (void)state;
    start("s = ''\nwhile #s < 2 do s = s .. #s end\nprinth(s)\n");
    assert_string_equal(lines_of(KABE_STEP_OVER, 6), "1 2 2 2 3 0");
}

static void test_steps_go_on_after_a_built_in_that_calls_others(void **state)
{
    (void)state;
    start("a = table and table.concat(setmetatable({1}, {__index = {2}}), '', 1, 1)\n"
          "b = 2\n"
          "c = 3\n");
    assert_string_equal(lines_of(KABE_STEP_OVER, 3), "1 2 3");
}

static void test_the_picture_is_half_drawn(void **state)
{
    (void)state;
    start(game);
    break_at(22, NULL);
    assert_int_equal(move(KABE_GO_ON), 22);
    assert_int_equal(play_pixel(play, 0, 0), 1);
    assert_int_equal(kabe_step(play->kabe, NULL), KABE_RUNNING);
    assert_int_equal(play_pixel(play, 0, 0), 8);
}

static void test_conditions(void **state)
{
    (void)state;
    start(game);
    break_at(5, "by == 2 and body.y >= 8 and hero.bag[1] ~= 'map'");
    assert_int_equal(move(KABE_GO_ON), 5);
    assert_string_equal(watch("hero.y"), "hero.y=8 ");
    break_at(5, "fall(hero, 100) > 0 and by * 3 == 6");
    assert_int_equal(move(KABE_GO_ON), 5);
    assert_string_equal(watch("hero.y"), "hero.y=14 ");
    break_at(5, "body.z > 1");
    assert_int_equal(move(KABE_GO_ON), 5);
    assert_int_equal(kabe_debug_stop(play->kabe)->reason, KABE_STOP_BAD_CONDITION);
    assert_contains(kabe_debug_stop(play->kabe)->problem.text, "nil");
}

static void test_debugging_changes_no_result(void **state)
{
    static const char code[] = "cartdata('steps')\n"
                               "co = cocreate(function()\n"
                               "  for i = 1, 9 do\n"
                               "    printh('co ' .. i .. ' ' .. rnd(1))\n"
                               "    yield()\n"
                               "  end\n"
                               "end)\n"
                               "function _update()\n"
                               "  coresume(co)\n"
                               "  dset(0, dget(0) + 1)\n"
                               "  foreach({1, 2}, function(n) printh(n + dget(0) + time()) end)\n"
                               "  printh('line', 'log')\n"
                               "end\n";
    (void)state;
    Play *plain = play_create();
    assert_true(play_load_code(plain, dialect, code) && play_frames(plain, 3));
    start(code);
    break_at(4, "rnd(1) < 0");
    int stops = 0;
    for (int frames = 0; frames < 3; stops++) {
        kabe_debug_move(play->kabe, KABE_STEP_INTO);
        frames += kabe_step(play->kabe, NULL) == KABE_RUNNING;
        watch("rnd(1) + #tostr(printh('watched'))");
    }
    assert_in_range(stops, 25, 40);
    assert_string_equal(buffer_text(&play->printed), buffer_text(&plain->printed));
    assert_string_equal(buffer_text(play_find_file(play, "data:logs/log.p8l")),
                        "line\nline\nline\n");
    play_destroy(plain);
}

static void test_an_assignment_at_a_stop_lasts(void **state)
{
    (void)state;
    start("function twice(a)\n"
          "  local b = 2\n"
          "  return a * b\n"
          "end\n"
          "do local c = 1\n"
          "printh(twice(3) + c) end\n");
    break_at(3, NULL);
    assert_int_equal(move(KABE_GO_ON), 3);
    assign(0, "b = 10 printh('set')");
    assign(1, "c = 5");
    assert_int_equal(move(KABE_STEP_OUT), 6);
    assert_int_equal(move(KABE_GO_ON), 0);
    assert_string_equal(buffer_text(&play->printed), "set\n35\n");
}

static void test_coroutines(void **state)
{
    (void)state;
    start("function scene()\n"
          "  local line = 'hello'\n"
          "  yield()\n"
          "  line = 'bye'\n"
          "end\n"
          "co = cocreate(scene)\n"
          "function _update()\n"
          "  coresume(co)\n"
          "  ticks = 1\n"
          "end\n");
    break_at(3, NULL);
    assert_int_equal(move(KABE_GO_ON), 3);
    assert_string_equal(calls(), "scene:3* _update:8 ");
    assert_string_equal(variables(0, KABE_LOCALS, 0), "line=\"hello\" ");
    assert_string_equal(lines_of(KABE_STEP_OVER, 2), "4 9");
}

static void test_it_stops_where_lua_could_not_yield(void **state)
{
    (void)state;
    start("t = setmetatable({}, {__tostring = function(self)\n"
          "  local word = 'shown'\n"
          "  return word\n"
          "end})\n"
          "printh(tostr(t))\n");
    break_at(3, NULL);
    assert_int_equal(move(KABE_GO_ON), 3);
    assert_string_equal(calls(), "__tostring:3 (top level):5 ");
    assert_int_equal(move(KABE_GO_ON), 0);
    assert_string_equal(buffer_text(&play->printed), "shown\n");
}

static void test_a_loop_of_flips_and_a_restart(void **state)
{
    (void)state;
    start("local n = 0\n"
          "repeat\n"
          "  n += 1\n"
          "  flip()\n"
          "until n == 2\n"
          "run()\n");
    assert_string_equal(lines_of(KABE_STEP_OVER, 10), "1 3 4 5 3 4 5 6 1 3");
    assert_string_equal(watch("n"), "n=0 ");
}

static void test_names_are_the_authors_and_the_compilers_are_hidden(void **state)
{
    (void)state;
    bool is_pico8 = dialect == DIALECT_PICO8;
    start(is_pico8 ? "function f(a, ...)\n local ね = a\n local a = sin(a) * sin(a) + a * 0.5\n"
                     " for e in all({7}) do\n  printh(e)\n end\nend\nf(1, 'more')\n"
                   : "function f(a, ...)\n local ne = a\n local a = a * 0.5\n"
                     " for e in all({7}) do\n  printh(e)\n end\nend\nf(1, 'more')\n");
    break_at(5, is_pico8 ? "ね == 1" : "ne == 1");
    assert_int_equal(move(KABE_GO_ON), 5);
    assert_string_equal(variables(0, KABE_LOCALS, 0), is_pico8 ? "ね=1 a=0.5 e=7 ...={\"more\"} "
                                                               : "ne=1 a=0.5 e=7 ...={\"more\"} ");
    assert_string_equal(variables(0, KABE_UPVALUES, 0), "");
}

static void test_the_breakpoint_call(void **state)
{
    static const char code[] = "printh('before')\nbreakpoint()\nprinth('after')\n";
    (void)state;
    assert_prints(dialect, code, "before\nafter\n");
    assert_prints(dialect, "printh(breakpoint == nil) breakpoint = 1", "true\n");
    start(code);
    assert_int_equal(move(KABE_GO_ON), 2);
    assert_int_equal(kabe_debug_stop(play->kabe)->reason, KABE_STOP_CALL);
    assert_int_equal(move(KABE_GO_ON), 0);
    assert_string_equal(buffer_text(&play->printed), "before\nafter\n");
    assert_string_equal(buffer_text(&play->notices), "");

    kabe_debug_attach(play->kabe, KABE_DEBUGGER_WAITING);
    assert_true(play_load_code(play, dialect, code));
    assert_int_equal(kabe_step(play->kabe, NULL), KABE_INTERRUPTED);
    assert_true(kabe_debug_cart_state(play->kabe).wants_debugger);
}

static int run_back_to_change_of(const char *expression)
{
    watch(expression);
    assert_true(kabe_debug_track(play->kabe, &last_slot));
    kabe_step(play->kabe, NULL);
    KabeChange change = kabe_debug_change(play->kabe);
    kabe_debug_track(play->kabe, NULL);
    kabe_debug_run_to(play->kabe, change.position);
    assert_int_equal(kabe_step(play->kabe, NULL), KABE_STOPPED);
    KabeCall call;
    assert_true(kabe_debug_call(play->kabe, 0, &call));
    buffer_truncate(&text, 0);
    buffer_printf(&text, "%s>%s", change.is_new ? "new" : change.before, change.after);
    return call.line - header_lines();
}

static void test_the_last_change_within_a_frame(void **state)
{
    (void)state;
    start(game);
    break_at(21, NULL);
    assert_int_equal(move(KABE_GO_ON), 21);
    assert_int_equal(run_back_to_change_of("last"), 11);
    assert_string_equal(buffer_text(&text), "2>4");
    assert_int_equal(run_back_to_change_of("hero.y"), 5);
    assert_string_equal(buffer_text(&text), "2>6");
    assert_int_equal(run_back_to_change_of("speed"), 4);
    assert_string_equal(buffer_text(&text), "new>4");
    assert_int_equal(run_back_to_change_of("hero.bag[1]"), 2);
}

static void test_modules_and_includes(void **state)
{
    (void)state;
    start("return");
    play_file(play, "lib/part.lua", "function part()\n  local n = 7\n  printh(n)\nend\n");
    assert_true(play_load_code(play, dialect,
                               dialect == DIALECT_PICO8 ? "#include lib/part.lua\npart()\n"
                                                        : "require 'lib.part'\npart()\n"));
    kabe_debug_set_breakpoints(play->kabe, &(KabeBreakpoint){"lib/part.lua", 3, ""}, 1);
    assert_int_equal(kabe_step(play->kabe, NULL), KABE_STOPPED);
    KabeCall call;
    assert_true(kabe_debug_call(play->kabe, 0, &call));
    assert_string_equal(call.file, "lib/part.lua");
    assert_int_equal(call.line, 3);
    size_t size;
    const char *line = kabe_debug_line(play->kabe, call.file, call.line, &size);
    assert_int_equal(size, strlen("  printh(n)"));
    assert_memory_equal(line, "  printh(n)", size);
    play_file(play, "lib/part.lua", "error('changed on the disk')");
    assert_int_equal(move(KABE_GO_ON), 0);
    assert_string_equal(buffer_text(&play->printed), "7\n");
}

/* The clock is the machine's count of cycles, which only drawing moves. */
static double cycles(void)
{
    return kabe_debug_cart_state(play->kabe).load;
}

static void test_the_profiler_charges_built_ins_to_their_caller(void **state)
{
    (void)state;
    start("function sky()\n  cls()\n  rectfill(0, 0, 127, 127)\nend\n"
          "function dot() pset(1, 1) end\n"
          "function _update() circfill(9, 9, 9) end\n"
          "function _draw() sky() sky() dot() end\n");
    kabe_debug_profile(play->kabe, cycles);
    assert_true(play_frames(play, 5));
    KabeCost costs[8];
    assert_int_equal(kabe_debug_dearest(play->kabe, KABE_COST_OF_FUNCTIONS, costs, 8), 5);
    assert_string_equal(costs[0].function, "sky");
    assert_int_equal(costs[0].calls, 10);
    assert_string_equal(costs[1].function, "_update");
    KabeFrameTime time = kabe_debug_frame_time(play->kabe);
    assert_true(time.update > 0 && time.draw > time.update);
    assert_int_equal(kabe_debug_dearest(play->kabe, KABE_COST_OF_LINES, costs, 2), 2);
    assert_int_equal(costs[0].line + costs[1].line - 2 * header_lines(), 2 + 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_a_stop_shows_calls_and_variables, finish),
        cmocka_unit_test_teardown(test_steps_follow_the_authors_lines, finish),
        cmocka_unit_test_teardown(test_breakpoints_stop_once_for_each_run_of_a_statement, finish),
        cmocka_unit_test_teardown(test_a_loop_on_one_line_stops_at_each_turn, finish),
        cmocka_unit_test_teardown(test_steps_go_on_after_a_built_in_that_calls_others, finish),
        cmocka_unit_test_teardown(test_the_picture_is_half_drawn, finish),
        cmocka_unit_test_teardown(test_conditions, finish),
        cmocka_unit_test_teardown(test_debugging_changes_no_result, finish),
        cmocka_unit_test_teardown(test_an_assignment_at_a_stop_lasts, finish),
        cmocka_unit_test_teardown(test_coroutines, finish),
        cmocka_unit_test_teardown(test_it_stops_where_lua_could_not_yield, finish),
        cmocka_unit_test_teardown(test_a_loop_of_flips_and_a_restart, finish),
        cmocka_unit_test_teardown(test_names_are_the_authors_and_the_compilers_are_hidden, finish),
        cmocka_unit_test_teardown(test_the_breakpoint_call, finish),
        cmocka_unit_test_teardown(test_the_last_change_within_a_frame, finish),
        cmocka_unit_test_teardown(test_modules_and_includes, finish),
        cmocka_unit_test_teardown(test_the_profiler_charges_built_ins_to_their_caller, finish),
    };
    int failed = 0;
    for (int round = 0; round < 4; round++) {
        dialect = round % 2 ? DIALECT_LUA : DIALECT_PICO8;
        polls = round / 2;
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failed;
}
