/* A sound's notes: shown, drawn with the mouse, and typed. */
#ifndef KABE_SCORE_H
#define KABE_SCORE_H

#include "editors/cells.h"
#include "editors/edit_context.h"

/* The notes are those of the sound that context->place names. */
typedef struct {
    EditContext *context;
    Note style;         /* the wave, volume and effect of new notes */
    int cursor, anchor; /* The selection runs from one to the other. */
    bool selecting;
    int octave;
    Spot last; /* the note and the value that a drag last set */
} Score;

Colour score_wave_colour(int wave);
bool score_is_silent(const uint8_t *sfx);
/* Draws a small picture of the notes, with the note `playing` (or -1) marked. */
void score_draw_strip(Canvas *canvas, Rect area, const uint8_t *sfx, int playing);

static inline uint8_t *score_sfx(const Score *score)
{
    return score->context->document.rom + sfx_address(score->context->place.sfx);
}

/* These give the ends of the selection, or the note at the cursor if nothing is selected. */
static inline int score_first_selected(const Score *score)
{
    return score->selecting ? min_int(score->cursor, score->anchor) : score->cursor;
}

static inline int score_last_selected(const Score *score)
{
    return score->selecting ? max_int(score->cursor, score->anchor) : score->cursor;
}

void score_select_all(Score *score);
/* Handles and draws the pitches, names, volumes and effects, one column a note. */
void score_view(Score *score, Rect area);
/* Handles the piano keys, and the keys that move the cursor. */
void score_keys(Score *score);

#endif
