/* A person's seat at the whole studio, on the null port: keys, clicks and time go in, and what
 * the window shows comes out. The window is WIDE_WIDTH by WIDE_HEIGHT. */
#ifndef KABE_SEAT_H
#define KABE_SEAT_H

#include "kabe.h"
#include "ports/null/null.h"
#include "studio/studio.h"
#include "testing.h"

typedef struct {
    Studio *studio;
    StudioFrame frame; /* the last one */
    bool has_ended;
    size_t loud_samples; /* in all frames so far */
    /* It is sent once, in the middle of the next slow frame, if its key is set. */
    UiEvent while_slow;
} Seat;

/* Add these to a key to press it with Ctrl or Shift. */
enum { SEAT_CTRL = 1 << 24, SEAT_SHIFT = 1 << 25 };

/* Opens the studio and shows its first frame. The seat must stay where it is. */
void seat_open(Seat *seat, StudioOptions options);
void seat_play(Seat *seat, StudioMode mode, const char *cart);
/* Returns the exit status. */
int seat_close(Seat *seat);

/* Turns the clock on by this many ticks of the top screen. */
void seat_wait(Seat *seat, int ticks);
/* These wait two ticks after their events. */
void seat_send(Seat *seat, UiEvent event);
void seat_press(Seat *seat, int key);
void seat_click(Seat *seat, int x, int y);
void seat_type(Seat *seat, const char *text);

/* Whether this stands on one line of the screen, in the studio's lettering. */
bool seat_reads(const Seat *seat, const char *text);
/* A pixel of the game, as 0xRRGGBB. */
uint32_t seat_game_pixel(const Seat *seat, int x, int y);

void seat_put_file(const char *path, const char *text);
/* Empty if there is no such file. It lasts until the next call. */
const char *seat_file(const char *path);
/* All that was written to the stream. */
const char *seat_log(Stream stream);

/* For cmocka_unit_test_teardown(): forgets every file, and turns the clock back. */
int seat_reset(void **state);

#endif
