#define _XOPEN_SOURCE 700

#include "runaway.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

/* Ticks are of processor time, so a busy machine changes nothing. */
enum { TICK_MICROSECONDS = 4000, TICKS_ALLOWED = 2, TICKS_OF_A_HANG = 5000 };

static Kabe *volatile watched;
static volatile sig_atomic_t ticks;
static int first_tick_asked;

static void on_tick(int signal_number)
{
    (void)signal_number;
    if (++ticks > TICKS_OF_A_HANG)
        abort();
    if (watched)
        kabe_interrupt(watched);
}

static const char *on_overdue(void *user)
{
    const Play *play = user;
    if (play->printed.size == 0)
        return NULL;
    if (first_tick_asked < 0)
        first_tick_asked = ticks;
    return ticks - first_tick_asked >= TICKS_ALLOWED ? "too slow" : NULL;
}

static void set_timer(int microseconds)
{
    struct timeval period = {.tv_usec = microseconds};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}

Play *play_overdue(Dialect dialect, const char *code, bool polls)
{
    Play *play =
        play_create_with((KabeHost){.overdue = on_overdue}, &(KabeOptions){.polls = polls});
    if (!play_load_code(play, dialect, code))
        fail_msg("%s", buffer_text(&play->error));
    watched = polls ? NULL : play->kabe;
    ticks = 0;
    first_tick_asked = -1;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    set_timer(TICK_MICROSECONDS);
    play_frames(play, 1);
    set_timer(0);
    return play;
}
