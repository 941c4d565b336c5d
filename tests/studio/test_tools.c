/* Recordings, pacing and the pieces of the window's screens. */
#include <math.h>
#include <string.h>

#include "play/recording.h"
#include "studio/pacer.h"
#include "studio/prompt.h"
#include "studio/shelf.h"
#include "testing.h"
#include "ui/lettering.h"
#include "ui/message_view.h"

static KabeInput random_input(Dice *dice)
{
    KabeInput input = {.mouse_x = (int16_t)dice_bits(dice),
                       .mouse_y = (int16_t)dice_between(dice, 0, 1),
                       .mouse_buttons = dice_between(dice, 0, 7),
                       .wheel = (int8_t)dice_between(dice, -1, 1)};
    input.buttons[dice_between(dice, 0, KABE_PLAYERS - 1)] = dice_between(dice, 0, 127);
    input.keys[dice_between(dice, 0, 31)] = dice_between(dice, 0, 255);
    for (int i = 0, count = dice_between(dice, -15, 15); i < count; i++)
        input.typed[i] = (char)dice_between(dice, 1, 255);
    return input;
}

static void any_input_survives_being_written_and_read(void **state)
{
    (void)state;
    Dice dice = {1};
    KabeInput inputs[400] = {0};
    Recording written = {.seed = UINT32_MAX}, read;
    for (int frame = 1; frame < (int)COUNT_OF(inputs); frame++) {
        inputs[frame] = dice_between(&dice, 0, 1) ? inputs[frame - 1] : random_input(&dice);
        recording_put(&written, frame, &inputs[frame]);
    }
    Buffer text = {0};
    KabeMessage error;
    recording_format(&written, &text);
    assert_true(recording_parse(&read, "a.input", text.data, text.size, &error));
    assert_true(read.seed == UINT32_MAX && read.frames == written.frames);
    for (int frame = 1; frame < (int)COUNT_OF(inputs); frame++) {
        KabeInput input = recording_input(&read, frame);
        assert_memory_equal(&input, &inputs[frame], sizeof input);
    }
    buffer_free(&text);
    recording_free(&written);
    recording_free(&read);
}

#define BYTES(text) text, sizeof(text) - 1

static void input_files_as_people_save_them(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
    } forms[] = {{BYTES("2 up x\n4\n")},
                 {BYTES("\xef\xbb\xbf"
                        "2 up x\r\n4")},
                 {BYTES("2 up x\r4\r")},
                 {BYTES("\xff\xfe"
                        "2\0 \0u\0p\0 \0x\0\r\0\n\0"
                        "4\0")},
                 {BYTES("# caf\xe9\n\n  2\tUP\xc2\xa0X  # jump\n\n4 \n\n")},
                 {BYTES("```text\n2: up, x\n4:\n```\n")},
                 {BYTES("\"2\";\"up x\"\n4;\n;\n")},
                 {BYTES("####\n## up\n#TODO!\n#1,left\n#NB, a jump\n# #REF!\n2 up x #GO!\n4")},
                 {BYTES("frame,buttons\n2,up x\n4,\n")}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Recording recording;
        KabeMessage error;
        if (!recording_parse(&recording, "a.input", forms[i].bytes, forms[i].size, &error))
            fail_msg("form %zu: %s", i, error.text);
        for (int frame = 1; frame <= 5; frame++)
            assert_int_equal(recording_input(&recording, frame).buttons[0],
                             frame == 2 || frame == 3 ? KABE_UP | KABE_X : 0);
        recording_free(&recording);
    }
}

static void a_wrong_input_file_names_its_line_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"#\n0 left", "from 1 to"},
        {"5 up\n5 x", "frame 5 comes after frame 5"},
        {"1\n2.5 up", "whole number"},
        {"1\n#REF!", "\"#REF!\" is a spreadsheet's error, not a frame"},
        {"1,up\n\"#N/A\",\"left x\"", "\"#N/A\" is"},
        {"1;up\n#BEZUG!;left", "\"#BEZUG!\" is"},
        {"1 up\n#¡VALOR! left", "\"#¡VALOR!\" is"},
        {"1\tup\n#NV\t", "\"#NV\" is"},
        {"1,up\n####,left", "\"####\" is"},
        {"1,up\n2,#VALUE!", "not a button"},
        {"1,up\nErr:502,left", "not \"Err:502\""},
        {"1,up\n,left", "starts with a frame number"},
        {"1\nleft", "starts with a frame number"},
        {"1\n2 p9:up", "no button called \"p9:up\""},
        {"1\n2 mouse:3", "an x and a y"},
        {"1\n2 key:shout", "no key called"},
        {"1\n2 type:0123456789abcdef", "at most 15 bytes"},
        {"saved a\ndata 123", "pairs of hexadecimal"},
        {"#\nkabe recording 2", "of version 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Recording recording;
        KabeMessage error;
        assert_false(
            recording_parse(&recording, "a.input", cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(error.line, 2);
        recording_free(&recording);
    }
}

/* Plays a minute on a simulated display, with frames of uneven cost. After the first ten seconds,
 * each frame must stay for between `fewest` and `most` refreshes. */
static void check_pacing(double hertz, int rate, int fewest, int most)
{
    for (int phase = 0; phase < 10; phase++) {
        Dice dice = {(uint64_t)phase + 1};
        double now = phase / 10.0 / hertz, last_refresh = 0;
        Pacer pacer = {.due = now};
        int frames = 0;
        while (now < 60) {
            now = fmax(now, pacer.due) + dice_between(&dice, 0, 500) * 1e-6;
            frames += pacer_frames(&pacer, now, rate);
            now += dice_between(&dice, 500, 2500) * 1e-6;
            double refresh = fmax(ceil(now * hertz), last_refresh + 1);
            if (now > 10)
                assert_in_range((int)(refresh - last_refresh), fewest, most);
            pacer_shown(&pacer, refresh / hertz - now, rate, (int)hertz);
            now = refresh / hertz;
            last_refresh = refresh;
        }
        assert_in_range(frames, 60 * rate - 8, 60 * rate + 8);
    }
}

static void frames_are_steady_on_common_displays(void **state)
{
    (void)state;
    check_pacing(60, 60, 1, 1);
    check_pacing(59.94, 60, 1, 1);
    check_pacing(60, 30, 2, 2);
    check_pacing(120, 60, 2, 2);
    check_pacing(144, 60, 2, 3);
    check_pacing(144, 30, 4, 6);
    Pacer pacer = {0};
    assert_int_equal(pacer_frames(&pacer, 100, 60), 1);
    assert_int_equal(pacer_frames(&pacer, 100.01, 60), 0);
}

static void press(Prompt *prompt, int key)
{
    prompt_event(prompt, &(UiEvent){.type = UI_KEY_DOWN, .key = key});
}

static void the_prompt_edits_whole_characters_and_remembers(void **state)
{
    (void)state;
    Prompt prompt = {0};
    char code[PROMPT_LINE_SIZE];
    prompt_event(&prompt, &(UiEvent){.type = UI_TEXT, .text = "añño"});
    const int keys[] = {KEY_LEFT, KEY_BACKSPACE, KEY_HOME, KEY_DELETE, KEY_ENTER, KEY_UP, KEY_UP};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        press(&prompt, keys[i]);
    assert_true(prompt_take(&prompt, code));
    assert_string_equal(code, "ño");
    assert_false(prompt_take(&prompt, code));
    assert_string_equal(prompt.line, "ño");
    for (int i = 0; i < 20000; i++)
        prompt_add(&prompt, PROMPT_PRINTED, BYTES("a line from printh"));
    assert_true(prompt.log.size < 64 << 10);
    prompt_free(&prompt);
}

static void a_message_of_any_bytes_stays_within_its_area(void **state)
{
    (void)state;
    Dice dice = {2};
    Canvas canvas = {0};
    assert_true(canvas_resize(&canvas, 200, 200));
    for (int round = 0; round < 50; round++) {
        KabeMessage message = {.column = dice_between(&dice, 0, 600), .width = round, .line = 1};
        char *parts[] = {message.file, message.text, message.fix, message.excerpt, message.calls};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            for (int i = dice_between(&dice, 0, 254); i >= 0; i--)
                parts[part][i] = (char)dice_between(&dice, 1, 255);
        Rect area = {10, 10, dice_between(&dice, 1, 180), dice_between(&dice, 1, 180)};
        canvas_fill(&canvas, canvas.clip, COLOUR_CLEAR);
        message_view_full(&canvas, area, &message, "");
        for (int i = 0; i < 200 * 200; i++)
            assert_true((canvas.pixels[i] != COLOUR_CLEAR) == rect_holds(area, i % 200, i / 200));
    }
    assert_int_equal(letter_wrapped(NULL, 0, 0, 5 * LETTER_WIDTH, 0, "añejo is\nlongerword"),
                     4 * LINE_HEIGHT);
    canvas_free(&canvas);
}

static const char *picked;

static void note_pick(Shelf *shelf, ShelfAction action, const char *cart)
{
    (void)shelf;
    assert_int_equal(action, SHELF_PLAY);
    picked = cart;
}

static void a_controller_picks_from_the_shelf(void **state)
{
    (void)state;
    ShelfItem items[8] = {[7] = {.cart = "last.p8"}};
    Shelf shelf;
    Canvas canvas = {0};
    assert_true(canvas_resize(&canvas, WIDE_WIDTH, WIDE_HEIGHT));
    shelf_init(&shelf, items, COUNT_OF(items), note_pick);
    const int buttons[] = {KABE_LEFT, KABE_RIGHT, KABE_RIGHT, KABE_DOWN, KABE_DOWN, KABE_O};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        shelf.screen.event(&shelf.screen, &(UiEvent){.type = UI_PAD, .button = buttons[i]});
        shelf.screen.draw(&shelf.screen, &canvas);
    }
    assert_string_equal(picked, "last.p8");
    assert_true(shelf_shows(&shelf, 7) && !shelf_shows(&shelf, 0));
    canvas_free(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_survives_being_written_and_read),
        cmocka_unit_test(input_files_as_people_save_them),
        cmocka_unit_test(a_wrong_input_file_names_its_line_and_cause),
        cmocka_unit_test(frames_are_steady_on_common_displays),
        cmocka_unit_test(the_prompt_edits_whole_characters_and_remembers),
        cmocka_unit_test(a_message_of_any_bytes_stays_within_its_area),
        cmocka_unit_test(a_controller_picks_from_the_shelf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
