/* The bundled games. NAME.input beside this file is a recorded win; to replace one, play with
 * `kabe run NAME --record tests/games/NAME.input`. */
#include <stdio.h>
#include <string.h>

#include "play.h"
#include "play/demos.h"
#include "play/recording.h"

typedef struct {
    const char *name;
    const char *always;  /* a Lua condition that no input may break */
    const char *to_lose; /* a statement after which doing nothing loses */
} Game;

static const Game games[] = {
    {"walls", "hero.cx == mid(0, hero.cx, 128) and hero.cy == mid(8, hero.cy, 128)",
     "lives, sparks[1].x, sparks[1].y = 1, hero.x, hero.y"},
    {"house",
     "girl.x == mid(0, girl.x, place.x + place.w * 8 - 8) and not boxhit(girl) and "
     "girl.y == mid(0, girl.y, place.y + place.h * 8 - 16)",
     "daylight = 9"},
    {"bricks", "not boxhit(ball) and (ball.y > 110 or ball.y >= 16 and not boxhit(ball, solids))",
     "balls_left, ball.held, ball.x, ball.dy = 1, false, 16, 1"},
    {"maze", "not boxhit(mouse)", "lives, cats[1].x, cats[1].y = 1, 24, 16 cats[1].dx = -0.5"},
    {"hopper", "rabbit.life ~= 'alive' or not boxhit(rabbit, 0)",
     "lives, beetles[1].x, beetles[1].y = 1, rabbit.x + 20, rabbit.y"},
    {"climb", "hero.x == mid(-1, hero.x, 121) and hero.y < HEIGHT * 8",
     "lives, hero.x, hero.y = 1, 64, 290"},
};

/* It cannot be lost, so only some of the tests apply to it. */
static const Game lantern = {
    "lantern", "not boxhit(hero) and not boxhit(hero, room.solids) and hero.hearts >= 0", NULL};

static Play *start(const Game *game, uint32_t seed)
{
    char path[64];
    Play *play = play_create();
    for (const EmbeddedFile *file = bundled_carts; file->path; file++)
        if (strncmp(file->path, game->name, strlen(game->name)) == 0)
            play_file(play, file->path, file->bytes);
    snprintf(path, sizeof path, "%s/main.lua", game->name);
    if (!play_find_file(play, path))
        snprintf(path, sizeof path, "%s.p8", game->name);
    play->seed = seed;
    kabe_debug_allow_assignments(play->kabe, true);
    assert_true(play_load(play, path));
    return play;
}

static void step(Play *play, int buttons, int frames)
{
    play->input.buttons[0] = (uint8_t)buttons;
    if (!play_frames(play, frames))
        fail_msg("%s", buffer_text(&play->error));
}

static void evaluate(Play *play, const char *code, const char *wanted)
{
    char *shown;
    KabeMessage error;
    if (kabe_debug_eval(play->kabe, code, &shown, &error) == KABE_EVAL_FAILED)
        fail_msg("%s: %s", code, error.text);
    if (strncmp(shown ? shown : "", wanted, strlen(wanted)) != 0)
        fail_msg("%s is %s", code, shown ? shown : "");
    free(shown);
}

/* Plays the recorded win, or with `until` above 0 that many of its frames. */
static Play *play_recording(const Game *game, int until)
{
    char path[64];
    snprintf(path, sizeof path, "tests/games/%s.input", game->name);
    Buffer text = read_project_file(path);
    Recording recording = {0};
    KabeMessage error;
    assert_true(recording_parse(&recording, path, text.data, text.size, &error));
    Play *play = start(game, recording.seed);
    for (int frame = 1; frame <= (until ? until : recording.frames); frame++) {
        step(play, recording_input(&recording, frame).buttons[0], 1);
        if (frame == 1)
            evaluate(play, "state == 'title'", "true");
    }
    assert_string_equal(buffer_text(&play->notices), "");
    recording_free(&recording);
    buffer_free(&text);
    return play;
}

static void each_recorded_run_wins(void **state)
{
    (void)state;
    for (const Game *game = games; game < games + COUNT_OF(games); game++) {
        Play *play = play_recording(game, 0);
        evaluate(play, "state == 'won' and best == 0 and dget(0) > 0", "true");
        step(play, 0, 30);
        step(play, KABE_O, 1);
        evaluate(play, "best > 0", "true");
        play_destroy(play);
    }
}

static void lantern_can_be_won_with_every_pearl(void **state)
{
    (void)state;
    Play *play = play_recording(&lantern, 0);
    evaluate(play, "state == 'won' and quest.pearls == 8 and quest.most_hearts == 6", "true");
    evaluate(play, "quest.best_time() > 0 and not quest.is_saved()", "true");
    play_destroy(play);
}

static void lantern_goes_on_from_its_saved_game(void **state)
{
    (void)state;
    Play *play = play_recording(&lantern, 2700);
    assert_true(play_load(play, "lantern/main.lua"));
    step(play, 0, 1);
    step(play, KABE_O, 1);
    evaluate(play, "room.place.name .. quest.keys .. quest.pearls", "\"the cistern11");
    evaluate(play, "quest.has(quest.SOLVED, 20) and not room.solved", "true");

    Dice dice = {1};
    for (int press = 0; press < 400; press++) {
        step(play, dice_between(&dice, 0, 63), dice_between(&dice, 1, 30));
        evaluate(play, lantern.always, "true");
    }
    play_destroy(play);
}

static void each_can_be_lost_and_started_again(void **state)
{
    (void)state;
    for (const Game *game = games; game < games + COUNT_OF(games); game++) {
        Play *play = start(game, 1);
        step(play, KABE_O, 2);
        evaluate(play, game->to_lose, "");
        step(play, 0, 150);
        evaluate(play, "state == 'lost'", "true");
        step(play, KABE_O, 1);
        evaluate(play, "state == 'playing'", "true");
        play_destroy(play);
    }
}

static void each_shows_what_it_is_for(void **state)
{
    (void)state;
    enum { WALLS, HOUSE, BRICKS, MAZE, HOPPER, CLIMB };
    static const struct {
        int game;
        const char *setup;
        int buttons, frames;
        const char *outcome;
    } scenes[] = {
        {WALLS, "hero.cy = 36", KABE_LEFT, 9, "hero.left == walls[1].right"},
        {WALLS, "hero.cx = 2", KABE_LEFT, 1, "hero.cx == 127"},
        {WALLS, "hero.x = 60", KABE_X | KABE_LEFT, 9, "state == 'paused' and hero.x == 60"},
        {HOUSE, "girl.x = 60", KABE_UP, 30, "girl.y + girl.oy == place.y + 24"},
        {HOUSE, "girl.x = 60", KABE_DOWN, 30, "place == GARDEN"},
        {BRICKS, "speed, ball.held, ball.dy = 30, false, -1", KABE_X, 1, "score == 10"},
        {MAZE, "mode = 1", KABE_RIGHT, 1, "mouse.x == 17"},
        {MAZE, "mode = 2", KABE_RIGHT | KABE_UP, 30, "mouse.x == 34 and mouse.y == 16"},
        {MAZE, "mode = 3", KABE_DOWN, 1, "mouse.y == 41"},
        {HOPPER, "beetles[1].x, beetles[1].y, rabbit.y = rabbit.x + 4, 96, 70", 0, 14,
         "#squashed == 1 and rabbit.life == 'alive'"},
        {HOPPER, "beetles[1].x, beetles[1].y = rabbit.x + 9, 96", 0, 9, "rabbit.life == 'dying'"},
        {CLIMB, "hero.x, hero.y = 52, 232", 0, 80, "lives == 4"},
        {CLIMB, "hero.x, hero.y = 24, 112", 0, 45, "lives == 4"},
        {CLIMB, "hero.x, hero.y = 84, 88", 0, 90, "lives == 5"},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Play *play = start(&games[scenes[i].game], 1);
        step(play, KABE_O, 2);
        evaluate(play, scenes[i].setup, "");
        step(play, scenes[i].buttons, scenes[i].frames);
        evaluate(play, scenes[i].outcome, "true");
        play_destroy(play);
    }
}

static void each_survives_random_input(void **state)
{
    (void)state;
    Dice dice = {1};
    for (const Game *game = games; game < games + COUNT_OF(games); game++) {
        Play *play = start(game, 2);
        for (int frame = 0; frame < 10000;) {
            for (int press = 0; press < 4; press++) {
                int frames = dice_between(&dice, 1, 20);
                step(play, dice_between(&dice, 0, 63), frames);
                frame += frames;
            }
            evaluate(play, game->always, "true");
        }
        play_destroy(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_recorded_run_wins),
        cmocka_unit_test(lantern_can_be_won_with_every_pearl),
        cmocka_unit_test(lantern_goes_on_from_its_saved_game),
        cmocka_unit_test(each_can_be_lost_and_started_again),
        cmocka_unit_test(each_shows_what_it_is_for),
        cmocka_unit_test(each_survives_random_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
