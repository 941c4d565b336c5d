/* A sound's notes: shown, drawn with the mouse, and typed. */
#ifndef KABE_SCORE_H
#define KABE_SCORE_H

#include "editors/workbench.h"

Colour wave_colour(int wave);
bool sfx_is_silent(const uint8_t *sfx);
/* A small picture of the notes, with the note `playing` (or -1) marked. */
void draw_score_strip(Canvas *canvas, Rect area, const uint8_t *sfx, int playing);

static inline uint8_t *edited_sfx(Editors *editors)
{
    return editors->document.rom + sfx_address(editors->place.sfx);
}

/* The selected notes, or else the one at the cursor. */
static inline int first_selected(const SoundEditor *sound)
{
    return sound->selecting ? min_int(sound->cursor, sound->anchor) : sound->cursor;
}

static inline int last_selected(const SoundEditor *sound)
{
    return sound->selecting ? max_int(sound->cursor, sound->anchor) : sound->cursor;
}

void select_all_notes(SoundEditor *sound);
/* The pitches, names, volumes and effects, one column a note. */
void score_view(Editors *editors, Rect area);
/* The piano keys, and the keys that move the cursor. */
void score_keys(Editors *editors);

#endif
