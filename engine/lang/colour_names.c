#include "lang/colour_names.h"

const char *const colour_names[NAMED_COLOURS] = {
    "black", "dark blue", "purple", "dark green", "brown", "dark grey", "grey", "white",
    "red",   "orange",    "yellow", "green",      "blue",  "lavender",  "pink", "peach"};

static bool is_spelling_of(Span name, const char *known)
{
    for (size_t i = 0; i < name.size; i++) {
        if (name.at[i] == ' ' || name.at[i] == '_')
            continue;
        known += *known == ' ';
        bool is_gray = (name.at[i] | 0x20) == 'a' && known[0] == 'e' && known[1] == 'y';
        if ((name.at[i] | 0x20) != *known && !is_gray)
            return false;
        known++;
    }
    return *known == '\0';
}

int colour_named(Span name)
{
    for (int colour = 0; colour < NAMED_COLOURS; colour++)
        if (is_spelling_of(name, colour_names[colour]))
            return colour;
    return -1;
}
