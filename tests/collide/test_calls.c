/* The collision calls, as carts and the tools use them. */
#include <stdlib.h>
#include <string.h>

#include "collide/walls.h"
#include "play.h"

static void check_rules(Dialect dialect)
{
    static const char *const files[] = {"tests/collide/rules.lua", "tests/collide/scenes.lua"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Buffer rules = read_project_file(files[i]);
        assert_prints(dialect, rules.data, "all ok\n");
        buffer_free(&rules);
    }
}

static void the_rules_hold_in_a_lua_cart(void **state)
{
    (void)state;
    check_rules(DIALECT_LUA);
}

static void the_rules_hold_in_a_p8_cart(void **state)
{
    (void)state;
    check_rules(DIALECT_PICO8);
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"boxmove({X=1,y=2})", "test.lua:1: boxmove: the box has no x (it has X)"},
        {"boxmove()", "boxmove: the box should be a table such as {x=0,y=0}, but it is nil"},
        {"boxmove({x=0,y=0,dx=0/0})", "boxmove: dx of the box should be a number, but it is NaN"},
        {"boxmove({x=0,y=1/0})", "y of the box should be a number, but it is infinity"},
        {"boxmove({x=0,y=0,w=-1})", "w of the box should not be negative"},
        {"boxmove({x=0,y=0,bounce=true})", "bounce of the box should be a number, but it is true"},
        {"boxmove({x=0,y=0},{{x=0,y=0},{x=1}})", "boxmove: solid 2 has no y"},
        {"boxmove({x=0,y=0},3)", "solids should be a box or a list of boxes, but it is a number"},
        {"boxmove({x=0,y=0},{},{})", "fn should be a function, but it is a table"},
        {"boxhit({x=0,y=0},{X=0,Y=0})", "boxhit: the other box has no x (it has X)"},
        {"boxhit({x=0,y=0},8)", "the sprite flag should be from 0 to 7, but it is 8"},
        {"boxcarry({x=0,y=0},{5})", "boxcarry: body 1 should be a table"},
        {"boxcolor({x=0,y=0})", "boxcolor: color should be a number, but it is nil"},
        {"sprhit({x=0,y=0,sprite=1},{})", "sprhit: the first box has no spr (it has sprite)"},
        {"boxray(0,0,'far',0)", "boxray: x1 should be a number, but it is text"},
        {"boxpairs({})", "boxpairs: fn should be a function"},
        {"boxnew(0,0,-2)", "boxnew: w should not be negative"},
        {"boxnew(0,0).right=nil", "right: the new value should be a number, but it is nil"},
        {"wallcheck(0,0,1)", "wallcheck: dy should be a number, but it is nil"},
        {"ballmove{x=0,y=0,radius=2}", "ballmove: the ball has no r (it has radius)"},
        {"ballhit({x=0,y=0,r=1},{{x=0,y=0,r=-1}})", "r of other box 1 should be from 0 to 8192"},
        {"boxshove({x=0,y=0},{{y=1}})", "boxshove: movable 1 has no x"},
        {"boxshoot{x=0}", "boxshoot: the shot has no y"},
        {"wallpath({x=0,y=0},{x=5,y=5})", "wallpath: x should be a number, but it is a table"},
        {"wallpath({x=0,y=0},1e20,0)", "wallpath: the path is too far out"},
        {"s={} for i=1,2000 do s[i]={x=i*9.5,y=i*9.5} end wallpath({x=0,y=0},2e4,2e4,s)",
         "wallpath: the walls and solids have too many different edges"},
        {"mapboxes(9)", "mapboxes: give a list of tiles, as in mapboxes({9}), or a sprite flag"},
        {"s={} s[1]=s boxmove({x=0,y=0},{s})", "solids has lists in lists more than 8 deep"},
        {"wallnew(3)", "wallnew: the settings go in a table, as in wallnew{flag=1}"},
        {"wallset{tile=3}", "wallset: there is no setting tile"},
        {"wallset{3}", "wallset: each setting needs its name"},
        {"wallset(3)", "wallset: the settings go in a table"},
        {"wallset{colors={16}}", "each of colors should be from 0 to 15, but it is 16"},
        {"wallset{outside='wall'}", "outside should be \"open\" or \"solid\""},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_fails(DIALECT_LUA, mistakes[i][0], mistakes[i][1]);
}

static void numbers_keep_their_kind(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "b={x=0.1,y=0.5,dx=0.2,dy=1.5} boxmove(b)\n"
                  "printh(b.x==0.1+0.2) printh(math.type(b.y))",
                  "true\ninteger\n");
    assert_prints(DIALECT_PICO8,
                  "b={x=32767,y=0,dx=2,dy=3.3,bounce=0.7} boxmove(b,{x=32767,y=9,w=99})\n"
                  "printh(b.x) printh(b.dy==-3.3*0.7) printh(b.y&-0x.0001==b.y)",
                  "-32767\ntrue\ntrue\n");
}

static void moves_make_no_garbage(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "local solids, ball = {}, {x=20,y=20,dx=3.1,dy=1.7,bounce=1}\n"
                  "for i=1,100 do solids[i]={x=i*9,y=40} end\n"
                  "wallset{w=8,h=8,outside='solid'}\n"
                  "local function touch() end\n"
                  "local function run() for _=1,500 do boxmove(ball,solids,touch) end end\n"
                  "collectgarbage('stop') run()\n"
                  "local before=collectgarbage('count') run()\n"
                  "printh(collectgarbage('count')==before)",
                  "true\n");
}

/* The test's own time limit is what would catch a loop over these distances. */
static void enormous_arguments_are_clipped(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "mset(5,0,1) fset(1,0,true) wallset{colors={8}}\n"
                  "for _,far in ipairs{1e9,1e15,1e300} do\n"
                  "  assert(wallcheck(0,0,far,0)==32 and wallcheck(0,50,far,far)==far)\n"
                  "  assert(boxray(-far,4,far,4)==40 and not boxray(0,50,far,far))\n"
                  "  assert(boxhit{x=-far,y=-far,w=2*far,h=2*far}==1)\n"
                  "  local huge={x=-far,y=-far,w=2*far,h=2*far,dx=far,dy=-far,step=far,nudge=far}\n"
                  "  boxmove(huge) boxpush(huge) boxcarry(huge,{{x=0,y=0}})\n"
                  "  local ball={x=0,y=0,dx=far,bounce=far}\n"
                  "  boxmove(ball,{x=-8,y=0})\n"
                  "  assert(ball.x>=0 and ball.x<=32)\n"
                  "end printh('ok')",
                  "ok\n");
}

static void boxes_end_flush_as_far_out_as_the_stated_limit(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "for power=30,40 do for _=1,200 do\n"
                  "  local way, far = rnd{-1,1}, rnd{-1,1}*2^power-rnd(60)\n"
                  "  local wall={x=far+way*30,y=far-50,w=1+rnd(9),h=200}\n"
                  "  local b={x=rnd{far,far,far-way*2^39},y=far,w=1+rnd(9),ox=rnd(3)}\n"
                  "  b.dx=far+way*60-b.x\n"
                  "  assert(boxmove(b,wall)==wall and not boxhit(b,wall))\n"
                  "  local gap=way>0 and wall.x-b.x-b.ox-b.w or b.x+b.ox-wall.x-wall.w\n"
                  "  assert(abs(gap)<0.001)\n"
                  "  local lift={x=far,y=far*0.9+40,w=30,dx=rnd(2),dy=-rnd(2)}\n"
                  "  local rider={x=far+9,y=far*0.9,h=1+rnd(9),dy=90}\n"
                  "  boxmove(rider,lift) boxcarry(lift,rider)\n"
                  "  assert(abs(rider.x-lift.x-9)+abs(rider.y+rider.h-lift.y)<0.002)\n"
                  "  wallset{x=far,y=far,w=4,h=4,outside='solid'}\n"
                  "  local p={x=far+8,y=far+8,w=1+rnd(9)}\n"
                  "  p.x=p.x+wallcheck(p.x,p.y,way*99,0,p.w)\n"
                  "  assert(not boxhit(p)) wallset{}\n"
                  "end end printh('ok')",
                  "ok\n");
    assert_fails(DIALECT_LUA, "boxmove({x=2^45,y=0,dx=30},{x=2^45+20,y=0})",
                 "boxmove: the solid is too far out: collision reaches 2^40 pixels each way");
    assert_prints(DIALECT_LUA, "printh(boxhit({x=0,y=0},{{x=1e30,y=0},{x=2e30,y=0}}))", "[nil]\n");
}

/* The test's own time limit is what would catch riders times solids. */
static void a_lift_carries_a_crowd_among_many_solids(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "local all={} for i=1,30000 do all[i]={x=i*9,y=-8} end\n"
                  "for _=1,5 do boxcarry({x=0,y=0,w=3e5,dx=2},all,all) end\n"
                  "printh(all[30000].x)",
                  "270010\n");
}

/* The test's own time limit is what would catch each crate looking at all the rest. */
static void a_shove_gathers_a_long_chain(void **state)
{
    (void)state;
    assert_prints(DIALECT_LUA,
                  "local all={} for i=1,30000 do all[i]={x=i*9,y=-8} end\n"
                  "local hero={x=0,y=-8,dx=1e6} boxshove(hero,all,{x=5e5,y=-8})\n"
                  "printh(hero.x..' '..all[30000].x)",
                  "259992 499992\n");
}

static void the_tools_see_balls_and_paths(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "function _update()\n"
                                        "  ballmove{x=4,y=4,r=3,dx=2} wallpath({x=0,y=0},10,20)\n"
                                        "end");
    assert_true(kabe_debug_trace_collision(play->kabe, true));
    assert_true(play_frames(play, 1));
    KabeMark ball, path;
    assert_true(kabe_debug_mark(play->kabe, 0, &ball) && kabe_debug_mark(play->kabe, 2, &path));
    assert_true(ball.kind == KABE_MARK_SWEEP && ball.round && ball.low[0] == 1);
    assert_true(path.kind == KABE_MARK_PATH && path.low[0] == 4 && path.move[1] == 20);
    play_destroy(play);
}

static void wallcheck_without_walls_gives_one_hint(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "function _update() wallcheck(0,0,1,0) end");
    assert_true(play_frames(play, 3));
    assert_contains(play->notices.data, "test.lua:1: hint: wallcheck lets everything through");
    assert_null(strstr(strstr(play->notices.data, "hint:") + 1, "hint:"));
    play_destroy(play);
    play = play_code(DIALECT_LUA, "wallset{tiles={3}} wallcheck(0,0,1,0)");
    assert_int_equal(play->notices.size, 0);
    play_destroy(play);
}

static void a_carts_own_function_wins(void **state)
{
    (void)state;
    assert_prints(DIALECT_PICO8, "function wallcheck() return 7 end printh(wallcheck())", "7\n");
    for (Dialect dialect = DIALECT_PICO8; dialect <= DIALECT_LUA; dialect++) {
        assert_prints(
            dialect,
            "was=ballhit ballmove=(ballmove or 0)+1 printh(type(was)..ballmove) ballhit=true",
            "nil1\n");
        assert_prints(dialect,
                      "local old=boxshoot function boxshoot(o) return old(o,{x=0,y=0}) end "
                      "printh(boxshoot{x=1,y=1}.x)",
                      "0\n");
    }
}

static void a_snapshot_holds_the_settings_and_a_callback_under_way(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "wallset{flag=3}\n"
                                        "boxpairs({{x=0,y=0},{x=1,y=0},{x=2,y=0}},function(a,b)\n"
                                        "  printh(a.x..b.x) flip() wallset{}\n"
                                        "end)");
    size_t size = kabe_snapshot(play->kabe, NULL, 0);
    void *snapshot = malloc(size);
    kabe_snapshot(play->kabe, snapshot, size);
    assert_true(play_frames(play, 2));
    assert_int_equal(kabe_debug_wall_settings(play->kabe)->wall_flags, 1);
    assert_true(kabe_restore(play->kabe, snapshot, size));
    assert_int_equal(kabe_debug_wall_settings(play->kabe)->wall_flags, 8);
    assert_true(play_frames(play, 2));
    assert_string_equal(play->printed.data, "01\n02\n12\n02\n12\n");
    free(snapshot);
    play_destroy(play);
}

static void the_tools_see_walls_sweeps_and_contacts(void **state)
{
    (void)state;
    Play *play = play_code(DIALECT_LUA, "mset(2,0,1) mset(3,0,2) fset(2,2)\n"
                                        "wallset{tiles={1},oneway=1}\n"
                                        "function _update() boxmove{x=0,y=0,dx=20} end");
    assert_true(kabe_debug_trace_collision(play->kabe, true));
    assert_true(play_frames(play, 1));
    KabeMark contact, sweep;
    assert_true(kabe_debug_mark(play->kabe, 0, &contact));
    assert_int_equal(contact.kind, KABE_MARK_CONTACT);
    assert_int_equal(contact.side, KABE_SIDE_RIGHT);
    assert_true(kabe_debug_mark(play->kabe, 1, &sweep));
    assert_int_equal(sweep.kind, KABE_MARK_SWEEP);
    assert_true(sweep.move[0] == 8);
    assert_false(kabe_debug_mark(play->kabe, 2, &sweep));
    uint8_t walls[8][10];
    kabe_debug_walls(play->kabe, 15, 0, 10, 8, *walls);
    assert_int_equal(walls[0][0], KABE_WALL_NONE);
    assert_int_equal(walls[7][1], KABE_WALL_SOLID);
    assert_int_equal(walls[0][9], KABE_WALL_ONEWAY);
    play_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_hold_in_a_lua_cart),
        cmocka_unit_test(the_rules_hold_in_a_p8_cart),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(numbers_keep_their_kind),
        cmocka_unit_test(moves_make_no_garbage),
        cmocka_unit_test(enormous_arguments_are_clipped),
        cmocka_unit_test(boxes_end_flush_as_far_out_as_the_stated_limit),
        cmocka_unit_test(a_lift_carries_a_crowd_among_many_solids),
        cmocka_unit_test(a_shove_gathers_a_long_chain),
        cmocka_unit_test(the_tools_see_balls_and_paths),
        cmocka_unit_test(wallcheck_without_walls_gives_one_hint),
        cmocka_unit_test(a_carts_own_function_wins),
        cmocka_unit_test(a_snapshot_holds_the_settings_and_a_callback_under_way),
        cmocka_unit_test(the_tools_see_walls_sweeps_and_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
