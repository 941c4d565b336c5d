#include "studio/pacer.h"

#include <math.h>

enum { MOST_CAUGHT_UP = 4 };

int pacer_frames(Pacer *pacer, double now, int rate)
{
    if (now < pacer->due)
        return 0;
    double late = (now - pacer->due) * rate;
    if (pacer->due == 0 || late >= MOST_CAUGHT_UP) {
        pacer->due = now + 1.0 / rate;
        return 1;
    }
    int frames = 1 + (int)late;
    pacer->due += (double)frames / rate;
    return frames;
}

/* Where frames and refreshes keep step, a frame that is finished just as a refresh begins is shown
 * now early and now late, which stutters. So frames drift, too slowly to notice, towards the middle
 * between two refreshes; that also absorbs a display at 59.94 Hz. */
void pacer_shown(Pacer *pacer, double waited, int rate, int refresh_rate)
{
    bool in_step = refresh_rate > 0 && (refresh_rate + 1) % rate <= 1;
    if (!in_step || waited < 0.001)
        return;
    double most = 0.003 / rate;
    pacer->due += fmax(-most, fmin(most, waited - 0.5 / refresh_rate));
}
