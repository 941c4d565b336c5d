/* Finding places in a text: characters, words and matches. */
#ifndef KABE_TEXT_MOTION_H
#define KABE_TEXT_MOTION_H

#include "editors/code/text_buffer.h"

/* The direction is -1 or 1. A line's ending, and a glyph such as ⬅️, each count as one
 * character.
 */
int text_motion_character(const TextBuffer *text, int offset, int direction);
int text_motion_word(const TextBuffer *text, int offset, int direction);
/* The start or the end of the word that the place is in or beside. */
int text_motion_word_edge(const TextBuffer *text, int offset, int direction);
bool text_motion_is_word(char byte);

/* Whether `wanted` stands at this place. Without a capital in it, it matches either case. */
bool text_motion_matches(const TextBuffer *text, int offset, Span wanted);
/* The nearest match that starts at the place or beyond it in that direction, or -1. */
int text_motion_find(const TextBuffer *text, int offset, int direction, Span wanted);

#endif
