/* Runs back through the history to the line that last changed a variable. It plays the kept
 * stretches again, the latest first, a little at a time. */
#ifndef KABE_CHANGE_SEARCH_H
#define KABE_CHANGE_SEARCH_H

#include "kabe_debug.h"
#include "play/timeline.h"

typedef enum {
    SEARCH_IDLE,
    SEARCH_RUNNING,
    SEARCH_FOUND,    /* The cart has stopped on that line, before the change. */
    SEARCH_BY_HAND,  /* The author changed it in `frame`, and the cart is where it was. */
    SEARCH_UNCHANGED /* as far back as `frame`; likewise */
} SearchState;

/* Start from {0}. */
typedef struct {
    SearchState state;
    int frame;
    KabeChange change;

    char value[KABE_VALUE_SIZE]; /* that the variable has now */
    int present, stretch_end;
    KabeStatus present_status;
    KabeMessage present_error;
    HistoryCursor cursor;
} ChangeSearch;

/* While it runs, the console holds past frames, and nothing else may use the timeline. */
void change_search_begin(ChangeSearch *search, Timeline *timeline, const KabeSlot *slot);
/* Searches for about this long at most. */
void change_search_continue(ChangeSearch *search, Timeline *timeline, double seconds);
/* Returns to the present, if it is running. */
void change_search_cancel(ChangeSearch *search, Timeline *timeline);

#endif
