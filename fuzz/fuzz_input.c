/* Any bytes as an input file. One that is accepted must be written and read back the same. */
#include "fuzzing.h"
#include "play/recording.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Recording first = {0}, second = {0};
    Buffer text = {0};
    KabeMessage error = {0};
    if (recording_parse(&first, "input", data, size, &error)) {
        recording_format(&first, &text);
        REQUIRE(recording_parse(&second, "again", buffer_text(&text), text.size, &error));
        for (size_t i = 0; i < recording_change_count(&first); i++) {
            int frame = recording_changes(&first)[i].frame;
            KabeInput a = recording_input(&first, frame), b = recording_input(&second, frame);
            REQUIRE(memcmp(a.buttons, b.buttons, sizeof a.buttons) == 0);
            REQUIRE(memcmp(a.keys, b.keys, sizeof a.keys) == 0);
            REQUIRE(a.mouse_x == b.mouse_x && a.mouse_y == b.mouse_y && a.wheel == b.wheel);
            REQUIRE(a.mouse_buttons == b.mouse_buttons && strcmp(a.typed, b.typed) == 0);
        }
    } else {
        REQUIRE(error.text[0]);
    }
    recording_free(&first);
    recording_free(&second);
    buffer_free(&text);
    return 0;
}
