#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "base/message.h"
#include "base/plain_text.h"
#include "play/recording.h"
#include "play/recording_words.h"

enum { LAST_FRAME = 2000000000 };

typedef struct {
    Recording *recording;
    KabeMessage *error;
    const char *name;
    int line;
    char *rest;       /* of the line */
    int frame;        /* of the last line that had one */
    int frames;       /* as the file states it, or 0 */
    int date_frame;   /* of the last date */
    SavedFile *saved; /* what `data` lines add to */
} RecordingReader;

PRINTF_LIKE(3, 4)
static bool fail(RecordingReader *reader, const char *fix, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    message_fail(reader->error, reader->name, reader->line, "%s", text);
    message_set_fix(reader->error, "%s", fix);
    return false;
}

/* A spreadsheet's commas and quotes count as spaces. */
static const char separators[] = " \t\f\v,;\"";

/* Returns "" at the end of the line. */
static char *next_word(RecordingReader *reader)
{
    char *word = reader->rest + strspn(reader->rest, separators);
    reader->rest = word + strcspn(word, separators);
    if (*reader->rest)
        *reader->rest++ = 0;
    return word;
}

/* What follows a lower-case prefix, written in either case; or NULL. */
static char *after(char *word, const char *prefix)
{
    for (; *prefix; prefix++, word++)
        if (tolower((unsigned char)*word) != *prefix)
            return NULL;
    return word;
}

static bool is_word(char *word, const char *name)
{
    const char *rest = after(word, name);
    return rest && !*rest;
}

static int find_word(char *word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is_word(word, names[i]))
            return (int)i;
    return -1;
}

static bool read_number(RecordingReader *reader, const char *word, const char *what, long long low,
                        long long high, long long *value)
{
    char *end;
    double number = strtod(word, &end); /* a spreadsheet may write 12.0 */
    bool fits = end > word && !*end && number >= (double)low && number <= (double)high;
    *value = fits ? (long long)number : 0;
    if (fits && (double)*value == number)
        return true;
    return fail(reader, "", "%s must be a whole number from %lld to %lld, not \"%.40s\"", what, low,
                high, word);
}

/* Turns each %XX into its byte, in place. */
static char *unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        bool escaped = *from == '%' && hex_value(from[1]) >= 0 && hex_value(from[2]) >= 0;
        *to = (char)(escaped ? hex_value(from[1]) << 4 | hex_value(from[2]) : *from);
        from += escaped ? 2 : 0;
    }
    *to = 0;
    return text;
}

static bool read_mouse(RecordingReader *reader, char *place, KabeInput *input)
{
    char *colon = strchr(place, ':');
    if (!colon)
        return fail(reader, "Write it as mouse:64:32.", "the mouse needs an x and a y");
    *colon = 0;
    long long x, y;
    if (!read_number(reader, place, "the mouse's x", INT16_MIN, INT16_MAX, &x) ||
        !read_number(reader, colon + 1, "the mouse's y", INT16_MIN, INT16_MAX, &y))
        return false;
    input->mouse_x = (int16_t)x;
    input->mouse_y = (int16_t)y;
    return true;
}

static bool read_typed(RecordingReader *reader, char *escaped, KabeInput *input)
{
    const char *text = unescape(escaped);
    size_t used = strlen(input->typed);
    if (used + strlen(text) >= sizeof input->typed)
        return fail(reader, "Spread the text over several frames.",
                    "one frame can type at most %zu bytes", sizeof input->typed - 1);
    memcpy(input->typed + used, text, strlen(text) + 1);
    return true;
}

static bool read_named_key(RecordingReader *reader, char *name, KabeInput *input)
{
    int index = find_word(name, key_words, COUNT_OF(key_words));
    if (index < 0)
        return fail(reader,
                    "Use a letter, a digit, enter, escape, backspace, tab or space, or code:N.",
                    "there is no key called \"%.40s\"", name);
    int key = FIRST_NAMED_KEY + index;
    input->keys[key / 8] |= 1 << key % 8;
    return true;
}

static bool read_button(RecordingReader *reader, char *word, KabeInput *input)
{
    bool numbered = after(word, "p") && word[1] >= '1' && word[1] <= '8' && word[2] == ':';
    int bit = find_word(numbered ? word + 3 : word, button_words, COUNT_OF(button_words));
    if (bit < 0)
        return fail(reader,
                    "The buttons are left, right, up, down, o, x and pause; p2:left is the second "
                    "player's.",
                    "there is no button called \"%.40s\"", word);
    input->buttons[numbered ? word[1] - '1' : 0] |= 1 << bit;
    return true;
}

static bool read_held(RecordingReader *reader, char *word, KabeInput *input)
{
    long long number;
    char *rest;
    if ((rest = after(word, "mouse:")))
        return read_mouse(reader, rest, input);
    if ((rest = after(word, "type:")))
        return read_typed(reader, rest, input);
    if ((rest = after(word, "key:")))
        return read_named_key(reader, rest, input);
    if ((rest = after(word, "code:"))) {
        if (!read_number(reader, rest, "a key's code", 0, 255, &number))
            return false;
        input->keys[number / 8] |= 1 << number % 8;
        return true;
    }
    if ((rest = after(word, "wheel:"))) {
        if (!read_number(reader, rest, "the wheel", INT8_MIN, INT8_MAX, &number))
            return false;
        input->wheel = (int8_t)number;
        return true;
    }
    int click = find_word(word, click_words, COUNT_OF(click_words));
    if (click < 0)
        return read_button(reader, word, input);
    input->mouse_buttons |= 1 << click;
    return true;
}

static bool read_frame(RecordingReader *reader, char *word)
{
    if (word[strlen(word) - 1] == ':')
        word[strlen(word) - 1] = 0;
    long long frame;
    if (!read_number(reader, word, "a frame", 1, LAST_FRAME, &frame))
        return false;
    if (frame <= reader->frame)
        return fail(reader, "Give each frame one line, in rising order.",
                    "frame %lld comes after frame %d", frame, reader->frame);
    KabeInput before = recording_input(reader->recording, reader->frame);
    KabeInput input = {.mouse_x = before.mouse_x, .mouse_y = before.mouse_y};
    while (*(word = next_word(reader)))
        if (!read_held(reader, word, &input))
            return false;
    reader->frame = (int)frame;
    recording_put(reader->recording, reader->frame, &input);
    return true;
}

static bool read_version(RecordingReader *reader)
{
    long long version;
    if (!is_word(next_word(reader), "recording"))
        return fail(reader, "", "a recording starts with \"kabe recording\" and its version");
    if (!read_number(reader, next_word(reader), "the version", 1, INT32_MAX, &version))
        return false;
    if (version > RECORDING_VERSION)
        return fail(reader, "Play it with a newer Kabe.",
                    "this recording is of version %lld, and this Kabe reads up to version %d",
                    version, RECORDING_VERSION);
    reader->recording->has_saves = true;
    return true;
}

static bool read_saved(RecordingReader *reader)
{
    const char *path = unescape(next_word(reader));
    reader->saved = *path ? saved_add(&reader->recording->saves, path) : NULL;
    if (!reader->saved)
        return fail(reader, "", "\"saved\" needs the name of a file");
    reader->saved->exists = reader->recording->has_saves = true;
    buffer_truncate(&reader->saved->bytes, 0);
    return true;
}

static bool read_data(RecordingReader *reader)
{
    if (!reader->saved)
        return fail(reader, "", "\"data\" needs a \"saved\" line before it");
    for (const char *hex = next_word(reader); *hex; hex += 2) {
        if (hex_value(hex[0]) < 0 || hex_value(hex[1]) < 0)
            return fail(reader, "", "saved data must be pairs of hexadecimal digits");
        buffer_put(&reader->saved->bytes, hex_value(hex[0]) << 4 | hex_value(hex[1]));
    }
    return true;
}

static bool read_date(RecordingReader *reader)
{
    KabeDate date;
    const char *word = next_word(reader);
    if (!date_parse(word, &date))
        return fail(reader, "Write it as 2026-03-14T15:09:26+01:00.",
                    "\"%.40s\" is not a date from 1970 to 9999", word);
    long long frame = 1;
    word = next_word(reader);
    if (*word && !read_number(reader, word, "a date's frame", 1, LAST_FRAME, &frame))
        return false;
    if (frame <= reader->date_frame)
        return fail(reader, "Put its frame after each later date, in rising order.",
                    "a date for frame %lld comes after one for frame %d", frame,
                    reader->date_frame);
    reader->date_frame = (int)frame;
    recording_add_date(reader->recording, reader->date_frame, date);
    return true;
}

static bool read_setting(RecordingReader *reader, char *word)
{
    long long number;
    if (is_word(word, "kabe"))
        return read_version(reader);
    if (is_word(word, "saved"))
        return read_saved(reader);
    if (is_word(word, "data"))
        return read_data(reader);
    if (is_word(word, "date"))
        return read_date(reader);
    if (is_word(word, "seed")) {
        reader->recording->has_seed =
            read_number(reader, next_word(reader), "the seed", 0, UINT32_MAX, &number);
        reader->recording->seed = (uint32_t)number;
        return reader->recording->has_seed;
    }
    if (is_word(word, "frames")) {
        if (!read_number(reader, next_word(reader), "the length", 0, LAST_FRAME, &number))
            return false;
        reader->frames = (int)number;
        return true;
    }
    return fail(reader, "Write a line such as \"10 right x\", or start a comment with #.",
                "a line starts with a frame number, not \"%.40s\"", word);
}

static bool read_line(RecordingReader *reader)
{
    char *word = next_word(reader);
    if (!*word)
        return true;
    if (is_word(word, "frame") && reader->frame == 0) {
        const char *second = next_word(reader);
        return !isdigit((unsigned char)*second) || /* it is a spreadsheet's heading */
               fail(reader, "Leave out the word \"frame\".", "a line starts with the number");
    }
    if (isdigit((unsigned char)*word) || *word == '-')
        return read_frame(reader, word);
    if (!read_setting(reader, word))
        return false;
    word = next_word(reader);
    return !*word || fail(reader, "", "\"%.40s\" does not belong on this line", word);
}

static bool is_english_error(Span word)
{
    static const char *const errors[] = {
        "#ref!",     "#n/a",    "#value!",   "#div/0!",  "#name?",       "#num!",
        "#null!",    "#spill!", "#calc!",    "#error!",  "#field!",      "#blocked!",
        "#connect!", "#busy!",  "#unknown!", "#python!", "#getting_data"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (span_is(word, errors[i]))
            return true;
    return false;
}

/* Counts the words of `text`, which it overwrites. Returns -1 unless they are all input. */
static int count_held(char *text)
{
    KabeMessage ignored;
    KabeInput input = {0};
    RecordingReader trial = {.error = &ignored, .name = ""};
    trial.rest = text;
    int count = 0;
    for (char *word; *(word = next_word(&trial)); count++)
        if (!read_held(&trial, word, &input))
            return -1;
    return count;
}

/* Other languages have other errors (#BEZUG!, #NV), and a narrow column is saved as ####. Such a
 * word differs from a comment in that it has no small letters, and the rest of a row follows it. */
static bool starts_a_row(char *word, size_t size)
{
    if (size < 2 || isdigit((unsigned char)word[1]) ||
        strcspn(word, "abcdefghijklmnopqrstuvwxyz") < size)
        return false;
    bool ends_cell = word[size] && word[size] != ' ';
    bool ends_as_error = word[size - 1] == '!' || word[size - 1] == '?';
    return ends_cell ? count_held(word + size) >= 0 : ends_as_error && count_held(word + size) > 0;
}

/* A spreadsheet's errors start with # too. Taking one for a comment would lose its row. */
static bool cut_comment(RecordingReader *reader)
{
    char *comment = strchr(reader->rest, '#');
    if (!comment)
        return true;
    size_t size = strcspn(comment, separators);
    bool is_first = comment == reader->rest + strspn(reader->rest, separators);
    if (is_english_error((Span){comment, size}) || (is_first && starts_a_row(comment, size)))
        return fail(
            reader,
            "Correct that cell and export again. If it is a comment, put a space after the #.",
            "\"%.*s\" is a spreadsheet's error, not %s", (int)(size < 40 ? size : 40), comment,
            is_first ? "a frame number" : "a button");
    *comment = 0;
    return true;
}

static bool read_lines(RecordingReader *reader, char *text, size_t size)
{
    /* Word processors and web pages bring spaces of other kinds, and exports pad with zeros. */
    for (size_t at = 0; at < size; at++)
        if (!text[at] || (uint8_t)text[at] >= 0x80)
            memset(text + at, ' ', text[at] ? span_space((Span){text + at, size - at}) : 1);
    while (*text) {
        reader->line++;
        reader->rest = text;
        text += strcspn(text, "\n");
        if (*text)
            *text++ = 0;
        if (!cut_comment(reader) || !read_line(reader))
            return false;
    }
    return true;
}

bool recording_parse(Recording *recording, const char *name, const void *bytes, size_t size,
                     KabeMessage *error)
{
    *recording = (Recording){0};
    RecordingReader reader = {.recording = recording, .error = error, .name = name};
    Buffer text = {0};
    bool read = text_read((Span){bytes, size}, name, &text, error);
    if (read && text_is_binary(span_of(&text)))
        read = message_fail(error, name, 0, "this is not text, so it cannot be an input file");
    if (read && text.size > 0)
        read = read_lines(&reader, text.data, text.size);
    if (read && (text.failed || recording->changes.failed || recording->dates.failed))
        read = message_fail(error, name, 0, "there is not enough memory to read it");
    recording->frames = max_int(reader.frames, reader.frame);
    buffer_free(&text);
    return read;
}
