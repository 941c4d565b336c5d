/* The four editors, worked by mouse and keys. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "editors/presets.h"
#include "play.h"

enum { UNDO = WITH_CTRL | 'z', REDO = WITH_CTRL | 'y', SAVE = WITH_CTRL | 's' };

static Editors *editors_of(void **state)
{
    return ((Bench *)*state)->editors;
}

/* The top rows of sprite 1, in hexadecimal, with a dot for 0 and a space after each row. */
static void assert_sprite(Editors *editors, const char *wanted)
{
    char rows[9 * 8 + 1] = "";
    for (size_t i = 0; i < strlen(wanted); i++) {
        int colour = cells_sheet_pixel(editors_context(editors)->document.rom, 8 + i % 9, i / 9);
        rows[i] = i % 9 == 8 ? ' ' : ".123456789abcdef"[colour];
    }
    assert_string_equal(rows, wanted);
}

static void draw(Editors *editors, int x0, int y0, int x1, int y1)
{
    drag(editors, at_pixel(x0, y0), at_pixel(x1, y1));
}

static void paint(Editors *editors, int x0, int y0, int x1, int y1)
{
    drag(editors, at_cell(editors, x0, y0), at_cell(editors, x1, y1));
}

static void tools_draw_their_shapes(void **state)
{
    Editors *editors = editors_of(state);
    press(editors, 'e');
    draw(editors, 0, 0, 7, 7);
    press(editors, 'f');
    press(editors, WITH_SHIFT | '4');
    draw(editors, 3, 3, 3, 3);
    assert_sprite(editors,
                  "..7777.. .7cccc7. 7cccccc7 7cccccc7 7cccccc7 7cccccc7 .7cccc7. ..7777..");

    press(editors, KEY_DELETE);
    press(editors, 'r');
    draw(editors, 3, 2, 0, 0);
    press(editors, WITH_SHIFT | 'f');
    draw(editors, 5, 0, 12, 2);
    press(editors, 'l');
    press(editors, '1');
    draw(editors, 0, 3, 7, 4);
    assert_sprite(editors, "cccc.ccc c..c.ccc cccc.ccc 1111.... ....1111");
    assert_int_equal(cells_sheet_pixel(editors_context(editors)->document.rom, 16, 0), 0);

    press(editors, 'i');
    draw(editors, 0, 0, 0, 0);
    draw(editors, 4, 0, 4, 3);
    assert_sprite(editors, "cccccccc c..ccccc cccccccc 1111c...");
}

static void a_selection_moves_without_leaving_marks(void **state)
{
    Editors *editors = editors_of(state);
    draw(editors, 0, 0, 1, 0);
    press(editors, '3');
    draw(editors, 0, 1, 0, 1);
    draw(editors, 3, 0, 3, 2);
    press(editors, 's');
    draw(editors, 0, 0, 1, 1);
    draw(editors, 0, 0, 2, 0);
    assert_sprite(editors, "..77.... ..33.... ...3....");
    for (int i = 0; i < 3; i++)
        press(editors, KEY_RIGHT);
    assert_sprite(editors, "...3.77. ...3.3.. ...3....");
    press(editors, 'h');
    assert_sprite(editors, "...3.77. ...3..3. ...3....");
    press(editors, 'v');
    assert_sprite(editors, "...3..3. ...3.77. ...3....");
    press(editors, 't');
    assert_sprite(editors, "...3.7.. ...3.73. ...3....");
    press(editors, WITH_CTRL | 'x');
    press(editors, WITH_CTRL | 'v');
    assert_sprite(editors, "7..3.... 73.3.... ...3....");
}

static void a_large_sprite_is_drawn_flagged_and_copied_whole(void **state)
{
    Editors *editors = editors_of(state);
    const uint8_t *rom = editors_context(editors)->document.rom;
    press(editors, WITH_CTRL | WITH_SHIFT | '4');
    click(editors, (Spot){356, 285}); /* pixel 31, 30 */
    press(editors, WITH_CTRL | '2');
    press(editors, WITH_CTRL | 'c');
    press(editors, KEY_RIGHT);
    press(editors, WITH_CTRL | 'v');
    assert_int_equal(cells_sheet_pixel(rom, 39, 30), 7);
    assert_int_equal(cells_sheet_pixel(rom, 71, 30), 7);
    assert_memory_equal(rom + MEM_FLAGS + 48, ((uint8_t[]){0, 4, 4, 4, 4, 0}), 6);
}

static void stamps_keep_in_step(void **state)
{
    Editors *editors = editors_of(state);
    const uint8_t *map = editors_context(editors)->document.rom + MEM_MAP;
    press(editors, KEY_F6);
    drag(editors, (Spot){400, 30}, (Spot){416, 46});
    paint(editors, 1, 0, 4, 1);
    assert_memory_equal(map, ((uint8_t[]){0, 1, 2, 1, 2, 0}), 6);
    assert_memory_equal(map + MAP_COLUMNS, ((uint8_t[]){0, 17, 18, 17, 18, 0}), 6);

    drag_with(editors, MOUSE_RIGHT, at_cell(editors, 2, 0), at_cell(editors, 2, 1));
    press(editors, 'f');
    paint(editors, 9, 4, 9, 4);
    assert_int_equal(cells_tile_at(editors_context(editors)->document.rom, 127, 30), 2);
    assert_int_equal(cells_tile_at(editors_context(editors)->document.rom, 127, 31), 18);
    assert_int_equal(cells_tile_at(editors_context(editors)->document.rom, 127, 32), 0);
    assert_int_equal(editors_question(editors), QUESTION_NONE);
}

static void zoom_keeps_the_cell_under_the_mouse(void **state)
{
    Editors *editors = editors_of(state);
    press(editors, KEY_F6);
    press(editors, 't');
    drag_with(editors, MOUSE_MIDDLE, at_cell(editors, 20, 12), at_cell(editors, 4, 2));
    Spot at = at_cell(editors, 30, 15);
    send_event(editors, (UiEvent){UI_WHEEL, .x = at.x, .y = at.y, .wheel = 1});
    click(editors, at);
    assert_int_equal(at_cell(editors, 1, 0).x - at_cell(editors, 0, 0).x, 3 * TILE_PIXELS);
    assert_int_equal(cells_tile_at(editors_context(editors)->document.rom, 30, 15), 1);
}

static void the_shared_rows_are_asked_about_first(void **state)
{
    Editors *editors = editors_of(state);
    press(editors, KEY_F6);
    for (int i = 0; i < 12; i++)
        press(editors, KEY_DOWN);
    paint(editors, 3, 31, 3, 33);
    assert_int_equal(editors_question(editors), QUESTION_OF_TAB);
    assert_int_equal(cells_tile_at(editors_context(editors)->document.rom, 3, 31), 1);
    press(editors, KEY_ESCAPE);
    assert_false(document_has_changed(&editors_context(editors)->document, ASSET_SHARED));

    paint(editors, 3, 32, 3, 32);
    press(editors, 'a');
    paint(editors, 3, 32, 3, 32);
    assert_int_equal(editors_context(editors)->document.rom[MEM_SHARED + 3], 1);
}

static void hold(Editors *editors, int key, int ticks)
{
    send_event(editors, (UiEvent){UI_KEY_DOWN, .key = key});
    wait_ticks(editors, ticks);
    send_event(editors, (UiEvent){UI_KEY_UP, .key = key});
}

static long box_top(Editors *editors)
{
    const char *comma = strchr(detail_at(editors, (Spot){0}), ',');
    return comma ? strtol(comma + 1, NULL, 10) : -1;
}

static void the_test_box_meets_the_carts_walls(void **state)
{
    Editors *editors = editors_of(state);
    WallSettings walls = {.wall_flags = 1 << 3, .oneway_flags = 1 << 1, .cell_count = {-1, -1}};
    editors_enter(editors, &walls);
    press(editors, WITH_CTRL | '3');
    press(editors, KEY_RIGHT);
    press(editors, WITH_CTRL | '1');
    press(editors, KEY_F6);
    paint(editors, 0, 8, 9, 8);
    press(editors, WITH_SHIFT | KEY_LEFT);
    paint(editors, 6, 0, 6, 7);

    Spot start = at_cell(editors, 2, 2);
    press(editors, 'b');
    click(editors, start);
    hold(editors, KEY_RIGHT, 100);
    assert_contains(detail_at(editors, (Spot){0}), "box at 40, ");
    press(editors, 'y');
    wait_ticks(editors, 100);
    assert_int_equal(box_top(editors), 7 * TILE_PIXELS);
    hold(editors, KEY_UP, 15);
    assert_true(box_top(editors) < 5 * TILE_PIXELS);
    hold(editors, KEY_DOWN, 100);
    assert_true(box_top(editors) > 9 * TILE_PIXELS);
}

/* Drives the box to the right from a cell, and says where it stops. */
static const char *drive_from(Editors *editors, Spot start)
{
    click(editors, start);
    hold(editors, KEY_RIGHT, 60);
    return detail_at(editors, (Spot){0});
}

static void the_test_box_meets_the_walls_of_every_level(void **state)
{
    Editors *editors = editors_of(state);
    WallSettings played = {.tiles = {1 << 1}, .first_cell = {0, 4}, .cell_count = {5, 4}};
    WallSettings newest = {.cell_count = {5, 4}, .solid_outside = true};
    editors_enter(editors, &played);
    editors_enter(editors, &newest);
    press(editors, KEY_F6);
    paint(editors, 3, 0, 3, 7);
    Spot starts[] = {at_cell(editors, 1, 1), at_cell(editors, 1, 5), at_cell(editors, 6, 1)};
    press(editors, 'b');
    assert_contains(drive_from(editors, starts[0]), "box at 32, ");
    assert_contains(drive_from(editors, starts[1]), "box at 16, ");
    assert_contains(drive_from(editors, starts[2]), "box at 72, ");
}

static bool is_heard(Editors *editors)
{
    wait_ticks(editors, 2);
    for (size_t i = 0; i < editors_screen(editors)->sample_count; i++)
        if (editors_screen(editors)->samples[i])
            return true;
    return false;
}

static void a_preset_is_one_click(void **state)
{
    Editors *editors = editors_of(state);
    const uint8_t *sfx = editors_context(editors)->document.rom + sfx_address(0);
    uint8_t jump[SFX_SIZE];
    preset_make(jump, 0, 0);
    press(editors, KEY_F7);
    assert_false(is_heard(editors));
    click(editors, (Spot){40, 198});
    assert_memory_equal(sfx, jump, SFX_SIZE);
    assert_true(is_heard(editors));
    click(editors, (Spot){40, 198});
    assert_memory_not_equal(sfx, jump, SFX_SIZE);
    press(editors, WITH_SHIFT | '7');
    assert_int_equal(sfx_note(sfx, 9).wave, WAVE_NOISE);
}

static void notes_are_typed_and_drawn(void **state)
{
    Editors *editors = editors_of(state);
    press(editors, KEY_F7);
    press(editors, KEY_PAGE_DOWN);
    const uint8_t *sfx = editors_context(editors)->document.rom + sfx_address(1);
    press(editors, WITH_SHIFT | '3');
    press(editors, WITH_CTRL | '6');
    press(editors, 'n');
    assert_true(is_heard(editors));
    press(editors, KEY_DELETE);
    press(editors, 'q');
    press(editors, KEY_LEFT);
    press(editors, KEY_UP);
    press(editors, WITH_SHIFT | KEY_UP);
    const Note wanted[] = {
        {33, WAVE_SAW, 5, EFFECT_FADE_OUT}, {0}, {37, WAVE_SAW, 6, EFFECT_FADE_OUT}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        Note note = sfx_note(sfx, i);
        assert_memory_equal(&note, &wanted[i], sizeof note);
    }
    press(editors, WITH_SHIFT | 'q');
    press(editors, WITH_SHIFT | 's');
    press(editors, WITH_SHIFT | 'x');
    press(editors, WITH_SHIFT | 'x');
    press(editors, WITH_SHIFT | 'r');
    assert_memory_equal(sfx + SFX_FILTERS, ((uint8_t[]){24, 15, 1, 2}), 4);

    drag(editors, (Spot){155, 195}, (Spot){630, 46});
    for (int i = 1; i < SFX_NOTES; i++)
        assert_true(sfx_note(sfx, i).volume && sfx_note(sfx, i).pitch > sfx_note(sfx, i - 1).pitch);
    drag(editors, (Spot){155, 222}, (Spot){630, 259});
    assert_int_equal(sfx_note(sfx, 0).volume, 7);
    assert_int_equal(sfx_note(sfx, 31).volume, 0);
}

static void music_plays_through_its_patterns(void **state)
{
    Editors *editors = editors_of(state);
    press(editors, KEY_F7);
    press(editors, WITH_CTRL | WITH_SHIFT | '1');
    press(editors, KEY_F8);
    press(editors, KEY_LEFT);
    press(editors, WITH_CTRL | 'c');
    press(editors, KEY_PAGE_DOWN);
    press(editors, WITH_CTRL | 'v');
    press(editors, '2');
    press(editors, 'e');
    assert_memory_equal(editors_context(editors)->document.rom + MEM_MUSIC,
                        ((uint8_t[]){0, 0x42, 0x43, 0x44, 0, 0x42, 0x83, 0x44}), 8);
    press(editors, KEY_PAGE_UP);
    press(editors, ' ');
    assert_true(is_heard(editors));
    wait_ticks(editors, 20);
    assert_int_equal(editors_context(editors)->place.pattern, 1);
    assert_in_range(preview_place(&editors_context(editors)->preview, 0, 0), 11, 13);
    wait_ticks(editors, 20);
    assert_false(editors_context(editors)->preview.sound.music.playing);
}

static void undo_goes_back_through_every_editor(void **state)
{
    Editors *editors = editors_of(state);
    draw(editors, 0, 0, 7, 0);
    press(editors, KEY_F6);
    paint(editors, 0, 0, 5, 5);
    for (int i = 0; i < 20; i++)
        press(editors, KEY_RIGHT);
    press(editors, KEY_F8);
    press(editors, '0');
    for (int tab = TAB_MUSIC; tab >= TAB_SPRITES; tab -= tab == TAB_MUSIC ? 2 : 1) {
        assert_true(document_is_unsaved(&editors_context(editors)->document));
        press(editors, UNDO);
        assert_int_equal(editors_context(editors)->place.tab, tab);
    }
    assert_false(document_is_unsaved(&editors_context(editors)->document));
    press(editors, KEY_F6);
    assert_true(at_cell(editors, 0, 0).x > 0);
    press(editors, REDO);
    draw(editors, 0, 1, 0, 1);
    assert_false(document_can_redo(&editors_context(editors)->document));
    assert_sprite(editors, "77777777 7.......");
}

static void a_choice_in_one_tab_reaches_another(void **state)
{
    Editors *editors = editors_of(state);
    const EditContext *context = editors_context(editors);
    press(editors, KEY_DOWN);
    press(editors, KEY_F6);
    paint(editors, 2, 2, 2, 2);
    assert_int_equal(cells_tile_at(context->document.rom, 2, 2), 17);

    press(editors, KEY_F8);
    press(editors, KEY_RIGHT);
    press(editors, KEY_ENTER);
    assert_int_equal(context->place.tab, TAB_SOUND);
    assert_int_equal(context->place.sfx, 2);
}

static int random_shortcut(Dice *dice)
{
    static const int keys[] = {KEY_LEFT,   KEY_RIGHT,     KEY_UP,    KEY_DOWN,   KEY_PAGE_DOWN, ' ',
                               KEY_DELETE, KEY_BACKSPACE, KEY_ENTER, KEY_ESCAPE, KEY_PAGE_UP};
    static const int modifiers[] = {0, 0, WITH_CTRL, WITH_SHIFT, WITH_CTRL | WITH_SHIFT};
    int kind = dice_between(dice, 0, 12);
    int key = kind == 0  ? KEY_F5 + dice_between(dice, 0, 3)
              : kind < 4 ? keys[dice_between(dice, 0, COUNT_OF(keys) - 1)]
              : kind < 6 ? dice_between(dice, '0', '9')
                         : dice_between(dice, 'a', 'z');
    return kind == 0 ? key : key | modifiers[dice_between(dice, 0, COUNT_OF(modifiers) - 1)];
}

static void random_gesture(Editors *editors, Dice *dice)
{
    Spot from = {dice_between(dice, 0, WIDE_WIDTH), dice_between(dice, 20, WIDE_HEIGHT)};
    int reach = dice_between(dice, 0, 4) ? 60 : 900;
    Spot to = {from.x + dice_between(dice, -reach, reach),
               from.y + dice_between(dice, -reach, reach)};
    switch (dice_between(dice, 0, 9)) {
    case 0: drag_with(editors, dice_between(dice, 1, 2) * 2, from, to); break;
    case 1:
        send_event(editors, (UiEvent){UI_WHEEL, .x = from.x, .y = from.y, .wheel = to.x % 3});
        break;
    case 2: hold(editors, KEY_LEFT + dice_between(dice, 0, 3), 2); break;
    case 3:
    case 4:
    case 5: drag(editors, from, to); break;
    default: press(editors, random_shortcut(dice));
    }
}

static void undoing_any_run_of_edits_restores_every_byte(void **state)
{
    enum { RUNS = 15, GESTURES = 250 };
    Bench *bench = *state;
    Canvas canvas = {0};
    uint8_t(*states)[ROM_SIZE] = malloc(sizeof *states * (3 * GESTURES + 1));
    size_t all_steps = 0;
    for (int seed = 1; seed <= RUNS; seed++) {
        Dice dice = {seed};
        for (int i = 0; i < ROM_SIZE; i++)
            states[0][i] = bench->disk[i] =
                dice_between(&dice, 0, 3) < seed % 5 ? dice_bits(&dice) : 0;
        bench_reopen(bench);
        Editors *editors = bench->editors;
        const Document *document = &editors_context(editors)->document;
        canvas_resize(&canvas, dice_between(&dice, 640, 1000), dice_between(&dice, 360, 600));
        for (int i = 0; i < GESTURES; i++) {
            if (i % 60 == 59)
                editors_screen(editors)->draw(editors_screen(editors), &canvas);
            size_t before = document->steps_done;
            random_gesture(editors, &dice);
            if (document->steps_done > before)
                memcpy(states[document->steps_done], document->rom, ROM_SIZE);
            assert_true(document->steps_done <= before + 1);
            assert_true(memcmp(document->rom, states[document->steps_done], ROM_SIZE) == 0);
        }
        press(editors, KEY_ESCAPE);
        size_t steps = document->steps_done;
        for (size_t i = 1; i <= 2 * steps; i++) {
            press(editors, i <= steps ? UNDO : REDO);
            size_t step = i <= steps ? steps - i : i - steps;
            assert_true(memcmp(document->rom, states[step], ROM_SIZE) == 0);
        }
        all_steps += steps;
    }
    assert_true(all_steps > RUNS * GESTURES / 10);
    free(states);
    canvas_free(&canvas);
}

/* Whatever a click changes has a tip that names its keys. */
static void every_control_has_a_tip(void **state)
{
    Editors *editors = editors_of(state);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        int controls = 0;
        for (int i = 0; i < 40 * 30; i++) {
            Spot at = {i % 40 * 16 + 2, i / 40 * 12 + 3};
            if (editors_question(editors) != QUESTION_NONE)
                press(editors, KEY_ESCAPE);
            editors_context(editors)->place.tab = tab;
            send_event(editors, (UiEvent){UI_MOUSE_MOVE, .x = at.x, .y = at.y});
            KeyHint tip = editors_context(editors)->ui.tip;
            send_event(editors, (UiEvent){UI_MOUSE_DOWN, .x = at.x, .y = at.y, .button = MOUSE_LEFT,
                                          .buttons = MOUSE_LEFT});
            if (editors_context(editors)->ui.held.w) {
                assert_true(tip.text && *tip.text && *tip.keys);
                assert_true(letter_width(tip.text) + letter_width(tip.keys) < WIDE_WIDTH - 30);
                controls++;
            }
            editors_context(editors)->ui.held = (Rect){0};
        }
        assert_true(controls > 500);
    }
}

static void a_change_on_the_disk_is_taken_in_or_asked_about(void **state)
{
    Bench *bench = *state;
    Editors *editors = bench->editors;
    draw(editors, 0, 0, 0, 0);
    press(editors, WITH_CTRL | '0');
    bench->disk[MEM_MAP] = 9;
    bench->disk[MEM_FLAGS + 5] = 9;
    bench->disk[MEM_SPRITES] = 9;
    bench->changed = true;
    wait_ticks(editors, EDITOR_RATE);
    assert_int_equal(editors_context(editors)->document.rom[MEM_MAP], 9);

    press(editors, SAVE);
    assert_int_equal(editors_question(editors), QUESTION_CONFLICT);
    press(editors, KEY_ESCAPE);
    assert_int_equal(cells_sheet_pixel(bench->disk, 8, 0), 0);
    press(editors, SAVE);
    press(editors, 'm');
    assert_int_equal(document_dispute(&editors_context(editors)->document), ASSET_FLAGS);
    press(editors, 'd');
    assert_int_equal(editors_question(editors), QUESTION_NONE);
    assert_int_equal(cells_sheet_pixel(bench->disk, 8, 0), 7);
    assert_int_equal(bench->disk[MEM_SPRITES], 0);
    assert_int_equal(bench->disk[MEM_MAP], 9);
    assert_memory_equal(bench->disk + MEM_FLAGS, ((uint8_t[]){0, 0, 0, 0, 0, 9}), 6);
    press(editors, UNDO);
    assert_int_equal(editors_context(editors)->document.rom[MEM_FLAGS + 1], 1);
}

static void quitting_with_unsaved_work_asks(void **state)
{
    Bench *bench = *state;
    Editors *editors = bench->editors;
    draw(editors, 0, 0, 0, 0);
    send_event(editors, (UiEvent){.type = UI_QUIT});
    press(editors, KEY_ESCAPE);
    assert_int_equal(editors_screen(editors)->outcome, SCREEN_STAY);

    bench->full = true;
    send_event(editors, (UiEvent){.type = UI_QUIT});
    press(editors, KEY_ENTER);
    assert_int_equal(editors_question(editors), QUESTION_SAVE_FAILED);
    press(editors, KEY_ENTER);
    bench->full = false;
    press(editors, SAVE);
    assert_int_equal(editors_screen(editors)->outcome, SCREEN_STAY);
    assert_null(editors_unsaved_rom(editors));

    draw(editors, 1, 0, 1, 0);
    press(editors, KEY_EDITORS);
    assert_int_equal(editors_screen(editors)->outcome, SCREEN_LEAVE);
    assert_int_equal(cells_sheet_pixel(editors_unsaved_rom(editors), 9, 0), 7);
    assert_true(bench->draft.size > 0);
    send_event(editors, (UiEvent){.type = UI_QUIT});
    press(editors, 'd');
    assert_int_equal(editors_screen(editors)->outcome, SCREEN_QUIT);
    assert_int_equal(bench->disk[MEM_SPRITES + 4], 0x07);
    assert_int_equal(bench->draft.size, 0);
}

static void work_comes_back_after_a_crash(void **state)
{
    Bench *bench = *state;
    draw(bench->editors, 0, 0, 2, 0);
    press(bench->editors, WITH_CTRL | '0');
    wait_ticks(bench->editors, EDITOR_RATE);
    bench->disk[MEM_FLAGS] = 1;
    bench_reopen(bench);
    Editors *editors = bench->editors;
    for (size_t size = 0; size < bench->draft.size; size += 97)
        assert_non_null(editors_offer_draft(editors, bench->draft.data, size));
    assert_null(editors_offer_draft(editors, bench->draft.data, bench->draft.size));
    wait_ticks(editors, EDITOR_RATE);
    assert_true(bench->draft.size > 0);
    press(editors, KEY_ENTER);
    assert_sprite(editors, "777.....");
    assert_int_equal(document_dispute(&editors_context(editors)->document), ASSET_FLAGS);
}

static void a_draft_of_version_1_still_opens(void **state)
{
    Editors *editors = editors_of(state);
    Buffer draft = read_project_file("tests/editors/version1.draft");
    assert_null(editors_offer_draft(editors, draft.data, draft.size));
    press(editors, KEY_ENTER);
    for (Asset asset = 0; asset < ASSET_COUNT; asset++)
        assert_int_equal(editors_context(editors)->document.rom[document_regions[asset].start + 1],
                         0x11 * (asset + 1));
    assert_int_equal(document_dispute(&editors_context(editors)->document), ASSET_COUNT);

    draft.data[strlen("kabe draft ")] = '2';
    assert_contains(editors_offer_draft(editors, draft.data, draft.size), "later version");
    buffer_free(&draft);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, bench_set_up, bench_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tools_draw_their_shapes),
        TEST(a_selection_moves_without_leaving_marks),
        TEST(a_large_sprite_is_drawn_flagged_and_copied_whole),
        TEST(stamps_keep_in_step),
        TEST(zoom_keeps_the_cell_under_the_mouse),
        TEST(the_shared_rows_are_asked_about_first),
        TEST(the_test_box_meets_the_carts_walls),
        TEST(the_test_box_meets_the_walls_of_every_level),
        TEST(a_preset_is_one_click),
        TEST(notes_are_typed_and_drawn),
        TEST(music_plays_through_its_patterns),
        TEST(undo_goes_back_through_every_editor),
        TEST(a_choice_in_one_tab_reaches_another),
        TEST(undoing_any_run_of_edits_restores_every_byte),
        TEST(every_control_has_a_tip),
        TEST(a_change_on_the_disk_is_taken_in_or_asked_about),
        TEST(quitting_with_unsaved_work_asks),
        TEST(work_comes_back_after_a_crash),
        TEST(a_draft_of_version_1_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
