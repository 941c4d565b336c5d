/* The words that the reader and the writer of recordings share. */
#ifndef KABE_RECORDING_WORDS_H
#define KABE_RECORDING_WORDS_H

/* In the order of their bits. */
static const char *const button_words[] = {"left", "right", "up", "down", "o", "x", "pause"};
static const char *const click_words[] = {"click", "rightclick", "middleclick"};

/* Keys in the order of their USB HID codes, from FIRST_NAMED_KEY. */
enum { FIRST_NAMED_KEY = 4 };
static const char *const key_words[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i",     "j",      "k",         "l",   "m",    "n",
    "o", "p", "q", "r", "s", "t", "u", "v", "w",     "x",      "y",         "z",   "1",    "2",
    "3", "4", "5", "6", "7", "8", "9", "0", "enter", "escape", "backspace", "tab", "space"};

#endif
